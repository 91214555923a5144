"""Opening a user's table on the stage."""

from dataclasses import replace

import streamlit as st

from svmviz.state.source import own_scene
from svmviz.ui.dialogs import close_dialog, dialog_button
from svmviz.ui.session import Session
from svmviz.ui.text import plain
from svmviz.ui.upload import choose_data


def own_data_controls(session: Session) -> None:
    table, selection = st.session_state.get("own_confirmed", (None, None))
    is_own = session.settings.dataset == "own"
    if is_own and len(session.data.y):
        data, facts = session.data, []
        if table and table.name == data.name and selection.features == data.features:
            facts += [f"{selection.dropped:,} dropped for missing values"] * bool(selection.dropped)
            if selection.sampled_from:
                facts.append(f"a seeded, stratified sample of {selection.sampled_from:,}")
        size = f"{len(data.y):,} rows, {len(data.features):,} features"
        st.caption(plain(f"{data.name or 'Points'}: {'; '.join([size, *facts])}."))
    label = "Columns or file…" if is_own and table else "Your own data…"
    dialog_button(label, "Your own data", "large", lambda: _dialog(session))


def _dialog(session: Session) -> None:
    if chosen := choose_data(st.session_state.get("own_table")):
        settings = session.settings
        if settings.kernel == "lift" or len(chosen[1].features) == 3:  # a line or a plane first
            settings = replace(settings, kernel="linear")
        session.open(*own_scene(settings, *chosen))
        close_dialog()
