"""The data controls and the layers to show."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from svmviz.core.rivals import RIVALS
from svmviz.data.bundled import BUNDLED, load
from svmviz.data.generated import GENERATORS
from svmviz.lessons import LESSONS
from svmviz.state.settings import KINDS, LAYERS
from svmviz.state.source import TITLES, bundled_choice
from svmviz.ui.own_data import own_data_controls
from svmviz.ui.remote import Remote
from svmviz.ui.thumbnails import thumbnail

SIZES = (4, 10, 20, 30, 40, 60, 80, 100, 150, 200, 300, 400, 600, 800, 1000, 1500, 2000)
BOX: dict[str, Any] = {"label_visibility": "collapsed", "width": 64}


def sidebar(remote: Remote) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        st.button(
            "Lessons", on_click=remote.send, args=("lesson", next(iter(LESSONS))), width="stretch"
        )
        st.button("My work", on_click=remote.send, args=("work",), width="stretch")
    _data(remote)
    _fitting(remote)
    _rivals(remote)
    _layers(remote)


def _bound(
    remote: Remote, key: str, value: Any, on_change: Callable[[Any], None]
) -> dict[str, Any]:
    """The arguments that make a widget show `value`, and report a new one.

    While a command is under way the copy is out of date, so widgets keep what they show.
    """
    if key not in st.session_state or (not remote.commands and st.session_state[key] != value):
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: on_change(st.session_state[key])}


def _setting(remote: Remote, name: str, value: Any = None, key: str = "") -> dict[str, Any]:
    shown = getattr(remote.settings, name) if value is None else value
    return _bound(remote, key or name, shown, lambda new: remote.set(**{name: new}))


def _data(remote: Remote) -> None:
    name = remote.settings.dataset
    st.radio(
        "Data",
        [key for key in TITLES if key != "own"],
        index=None,
        format_func=lambda key: f"![]({thumbnail(key)}) {TITLES[key]}",
        horizontal=True,
        label_visibility="collapsed",
        **_bound(
            remote, "dataset", None if name == "own" else name, lambda new: remote.set(dataset=new)
        ),
    )
    own_data_controls(remote)
    if name in GENERATORS:
        _generated(remote)
    elif name in BUNDLED:
        _bundled(remote)
    if name not in GENERATORS and name != "empty":
        _standardise(remote)
    if remote.points.edited and name != "own":
        label = "Clear the canvas" if name == "empty" else "Discard my edits"
        help = "What you made stays in My work."
        st.button(label, help=help, on_click=remote.send, args=("begin",), width="stretch")


def _generated(remote: Remote) -> None:
    """Each slider has a box beside it, where its value can be typed."""
    settings, source = remote.settings, GENERATORS[remote.settings.dataset]
    noise = source.noise if settings.noise is None else settings.noise
    sizes = sorted({settings.n, st.session_state.get("n", settings.n), *SIZES})
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        st.select_slider("Points", sizes, **_setting(remote, "n"))
        typed = _setting(remote, "n", key="typed_n") | BOX
        st.number_input("Number of points", SIZES[0], SIZES[-1], **typed)
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        st.slider(source.noise_label, 0.0, 1.0, step=0.01, **_setting(remote, "noise", noise))
        typed = _setting(remote, "noise", noise, "typed_noise") | BOX
        st.number_input(f"Value of {source.noise_label}", 0.0, 1.0, **typed)
    st.number_input("Seed", 0, int(KINDS["seed"].high), **_setting(remote, "seed"))


def _bundled(remote: Remote) -> None:
    dataset = remote.settings.dataset
    table = load(dataset)
    chosen = dict(zip(("x", "y", "neg", "pos"), bundled_choice(remote.settings), strict=True))

    def pick(label: str, name: str, other: str, names: tuple[str, ...]) -> None:
        def change(new: int) -> None:  # choosing what the other has swaps the two
            remote.set(**{name: new, other: chosen[name if new == chosen[other] else other]})

        bound = _bound(remote, f"{dataset}_{name}", chosen[name], change)
        st.selectbox(label, range(1, len(names) + 1), format_func=lambda k: names[k - 1], **bound)

    pick("Across", "x", "y", table.features)
    pick("Up", "y", "x", table.features)
    pick("Class −1 (orange)", "neg", "pos", table.classes)
    pick("Class +1 (blue)", "pos", "neg", table.classes)


def _standardise(remote: Remote) -> None:
    st.toggle(
        "Standardise",
        help="Fit on features with mean 0 and variance 1. The axes keep their own units.",
        disabled=not remote.points.rows,
        **_setting(remote, "standardize", remote.points.standardized),
    )


def _fitting(remote: Remote) -> None:
    with st.expander("Fitting"):
        st.toggle(
            "Hold out 25%",
            help="A seeded quarter of each class enters neither the fit, the map nor the scaler.",
            disabled=not remote.points.rows and not remote.settings.holdout,
            **_setting(remote, "holdout"),
        )
        st.toggle(
            "Balance the classes",
            help="Weigh each class's slack by n / (2 × its size), as scikit-learn's "
            '`class_weight="balanced"` does.',
            **_setting(remote, "balanced"),
        )
        if remote.settings.dataset in (*GENERATORS, "empty"):
            _standardise(remote)


def _rivals(remote: Remote) -> None:
    def change(_: bool) -> None:
        remote.set(rivals=[name for name in RIVALS if st.session_state[f"rival_{name}"]])

    with st.expander("Rivals"):
        st.caption("Other classifiers of the same points, for two classes only.")
        for name, title in RIVALS.items():
            bound = _bound(remote, f"rival_{name}", name in remote.settings.rivals, change)
            st.checkbox(title.capitalize(), **bound)


def _layers(remote: Remote) -> None:
    def change(_: bool) -> None:
        remote.set(hide=[layer for layer in LAYERS if not st.session_state[f"show_{layer}"]])

    with st.expander("Show"):
        for layer, title in LAYERS.items():
            shown = layer not in remote.settings.hide
            st.checkbox(title, **_bound(remote, f"show_{layer}", shown, change))
        st.checkbox("Margin planes (3D)", **_setting(remote, "planes"))
