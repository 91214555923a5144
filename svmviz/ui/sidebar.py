"""The data controls and the layers to show."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from svmviz.data.bundled import BUNDLED, load
from svmviz.data.generated import GENERATORS
from svmviz.state.settings import KINDS, LAYERS
from svmviz.state.source import TITLES, bundled_choice
from svmviz.ui.own_data import own_data_controls
from svmviz.ui.session import Session


def bound(name: str, value: Any, on_change: Callable[[Any], None]) -> dict[str, Any]:
    """The arguments that make a widget show `value`, and report a new one."""
    if st.session_state.get(name) != value:
        st.session_state[name] = value
    return {"key": name, "on_change": lambda: on_change(st.session_state[name])}


def _setting(session: Session, name: str, value: Any = None) -> dict[str, Any]:
    shown = getattr(session.settings, name) if value is None else value
    return bound(name, shown, lambda new: session.change(**{name: new}))


def data_controls(session: Session) -> None:
    name = session.settings.dataset
    defaults = dict.fromkeys(("noise", "x", "y", "neg", "pos", "standardize"))
    st.selectbox(
        "Data",
        list(TITLES),
        format_func=TITLES.__getitem__,
        **bound("dataset", name, lambda new: session.change(dataset=new, **defaults)),
    )
    if name in GENERATORS:
        _generated(session)
    elif name in BUNDLED:
        _bundled(session)
    if name not in GENERATORS and name != "empty":
        _standardise(session)
    if session.data.edited and name != "own":
        label = "Clear the canvas" if name == "empty" else "Discard my edits"
        st.button(label, on_click=lambda: session.change(dataset=name), width="stretch")
    own_data_controls(session)


def _generated(session: Session) -> None:
    source, noise = GENERATORS[session.settings.dataset], session.settings.noise
    n = session.settings.n
    sizes = {n, 4, 10, 20, 30, 40, 60, 80, 100, 150, 200, 300, 400, 600, 800, 1000, 1500, 2000}
    st.select_slider("Points", sorted(sizes), **_setting(session, "n"))
    shown = source.noise if noise is None else noise
    st.slider(source.noise_label, 0.0, 1.0, step=0.01, **_setting(session, "noise", shown))
    st.number_input("Seed", 0, int(KINDS["seed"].high), **_setting(session, "seed"))


def _bundled(session: Session) -> None:
    table = load(session.settings.dataset)
    chosen = dict(zip(("x", "y", "neg", "pos"), bundled_choice(session.settings), strict=True))

    def pick(label: str, name: str, other: str, names: tuple[str, ...]) -> None:
        def change(new: int) -> None:  # choosing what the other has swaps the two
            session.change(**{name: new, other: chosen[name if new == chosen[other] else other]})

        key = f"{session.settings.dataset}_{name}"
        options = range(1, len(names) + 1)
        st.selectbox(
            label, options, format_func=lambda k: names[k - 1], **bound(key, chosen[name], change)
        )

    pick("Across", "x", "y", table.features)
    pick("Up", "y", "x", table.features)
    pick("Class −1 (orange)", "neg", "pos", table.classes)
    pick("Class +1 (blue)", "pos", "neg", table.classes)


def _standardise(session: Session) -> None:
    st.toggle(
        "Standardise",
        help="Fit on features with mean 0 and variance 1. The axes keep their own units.",
        disabled=not len(session.data.y),
        **_setting(session, "standardize", session.data.scaling is not None),
    )


def fitting_controls(session: Session) -> None:
    def hold_out(on: bool) -> None:
        view = session.settings.view
        session.change(
            holdout=on, view="held" if on and view != "map" else "auto" if view == "held" else view
        )

    with st.expander("Fitting"):
        st.toggle(
            "Hold out 25%",
            help="A seeded quarter of each class enters neither the fit, the map nor the scaler.",
            disabled=not len(session.data.y) and not session.settings.holdout,
            **bound("holdout", session.settings.holdout, hold_out),
        )
        st.toggle(
            "Balance the classes",
            help="Weigh each class's slack by n / (2 × its size), as scikit-learn's "
            '`class_weight="balanced"` does.',
            **_setting(session, "balanced"),
        )
        if session.settings.dataset in (*GENERATORS, "empty"):
            _standardise(session)


def layer_controls(session: Session) -> None:
    def switch(layer: str) -> Callable[[bool], None]:
        def change(shown: bool) -> None:
            hidden = {*session.settings.hide, layer} - ({layer} if shown else set())
            session.change(hide=tuple(name for name in LAYERS if name in hidden))

        return change

    with st.expander("Show"):
        for layer, title in LAYERS.items():
            shown = layer not in session.settings.hide
            st.checkbox(title, **bound(f"show_{layer}", shown, switch(layer)))
