"""The sidebar's ways to take a scene away, and to bring one back."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from svmviz.export.handout import handout
from svmviz.export.script import script
from svmviz.export.table import table_csv
from svmviz.state.scenefile import Scene, scene_from_file, scene_to_file, scene_to_link
from svmviz.ui.dialogs import close_dialog, dialog_button
from svmviz.ui.session import Session
from svmviz.ui.text import plain


def export_button(session: Session) -> None:
    dialog_button("Export and share…", "Export and share", "medium", lambda: _dialog(session))


def _download(label: str, name: str, make: Callable[[], str | bytes] | None, caption: str) -> None:
    button, words = st.columns([2, 5], vertical_alignment="center")
    button.download_button(
        label, make or b"", name, on_click="ignore", disabled=not make, width="stretch"
    )
    words.caption(caption)


def _dialog(session: Session) -> None:
    now = session.fitted()
    solution = now.solution
    if not solution:
        st.warning(f"There is no model to export. {plain(str(now.outcome))}")
    _download(
        "Handout",
        "svmviz-handout.html",
        partial(handout, now) if solution else None,
        "One HTML file that works offline: both views, and a C slider over exact fits.",
    )
    _download(
        "Python script",
        "svmviz_model.py",
        partial(script, now, solution) if solution else None,
        "Refits this model with scikit-learn. The data are in it.",
    )
    _download(
        "Table",
        "svmviz-points.csv",
        lambda: table_csv(now),
        "CSV of the points with f, α, ξ and role.",
    )
    _share(Scene(session.settings, session.data, session.viewpoint))
    if file := st.file_uploader("Open a scene file", type="json"):
        try:
            session.open(*scene_from_file(file.getvalue()))
        except ValueError as error:
            st.error(plain(str(error)))
        else:
            close_dialog()
    st.caption("For PNG and SVG pictures, use the ↓ button above the 3D view.")


def _share(scene: Scene) -> None:
    try:
        content = scene_to_file(scene)
        _download(
            "Scene file",
            "svmviz-scene.json",
            lambda: content,
            "Brings back the points, the settings and the view.",
        )
        link = f"{(st.context.url or '').rstrip('/')}/?scene={scene_to_link(scene)}"
    except ValueError as error:
        st.info(plain(str(error)))
    else:
        st.caption("The same scene as a link, for anyone who can reach this server:")
        st.code(link, language=None)
