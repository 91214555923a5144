"""A lesson's page: its text beside its stage."""

import re
from dataclasses import replace

import streamlit as st

from svmviz.drawing.situation import Situation
from svmviz.drawing.styles import PALETTES
from svmviz.lessons import LESSONS
from svmviz.lessons.lesson import Lesson
from svmviz.ui.address import go_to
from svmviz.ui.component import receive, show_stage
from svmviz.ui.session import Session
from svmviz.ui.sidebar import bound

# KaTeX takes only literal colours, and Python is not told when the theme changes. So the text has
# the light colours, and these rules exchange them wherever the page is dark.
DARK_SYMBOLS = "<style>{}</style>".format(
    "".join(
        f'.katex [style*="rgb({", ".join(map(str, bytes.fromhex(light[1:])))})"]'
        f"{{color: light-dark({light}, {PALETTES['dark'][name]}) !important}}"
        for name, light in PALETTES["light"].items()
    )
)


def lesson_page(lesson: Lesson, explore: Session) -> None:
    sessions: dict[str, Session] = st.session_state.setdefault("lessons", {})
    if lesson.name not in sessions:
        sessions[lesson.name] = Session(lesson.settings, lesson.data(), lesson)
    session = sessions[lesson.name]
    receive(session)
    st.html(DARK_SYMBOLS)
    words, stage = st.columns([1, 2.65], gap="medium")
    with words, st.container(key="lesson-words"):
        _navigation(lesson)
        key = f"steps_{lesson.name}"
        shown = st.session_state.get(key, 0)  # steps of the derivation, in place of the text
        if shown:
            _derivation(lesson, shown, key)
        else:
            st.markdown(f"### {lesson.title}\n\n{_colored(lesson.text)}", anchors=False)
        with st.container(horizontal=True):
            label = "Back to the text" if shown else "Step by step"
            st.button(label, on_click=st.session_state.update, args=({key: int(not shown)},))
            label = "Open in Explore" if lesson.carries else "Explore"
            st.button(label, on_click=_open_in_explore, args=(lesson, session, explore))
    with stage:
        show_stage(session)


def _colored(text: str) -> str:
    """Markdown in which each symbol has its colour in the pictures, in either theme."""
    return re.sub(
        r"\\textcolor\{(\w+)\}", lambda m: rf"\textcolor{{{PALETTES['light'][m[1]]}}}", text
    )


def _navigation(lesson: Lesson) -> None:
    names = list(LESSONS)
    at = names.index(lesson.name)
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        st.button(
            "←",
            help="Previous",
            key="previous",
            disabled=at == 0,
            on_click=go_to,
            args=(names[at - 1],),
        )
        st.selectbox(
            "Lesson",
            [*names, ""],
            format_func=lambda name: (
                f"{names.index(name) + 1}. {LESSONS[name].title}" if name else "Back to Explore"
            ),
            label_visibility="collapsed",
            **bound("lesson", lesson.name, go_to),
        )
        following = [*names, None][at + 1]
        st.button("Next →", key="next", type="primary", on_click=go_to, args=(following,))


def _derivation(lesson: Lesson, shown: int, key: str) -> None:
    """One step at first, and each further one when the student asks for it."""
    with st.container(height=520, border=False, key="lesson-steps", autoscroll=True):
        for number, step in enumerate(lesson.derivation[:shown], 1):
            st.markdown(f"**{number}.** {_colored(step)}")
        if shown < len(lesson.derivation):
            label = f"Show step {shown + 1} of {len(lesson.derivation)}"
            st.button(label, on_click=st.session_state.update, args=({key: shown + 1},))


def _open_in_explore(lesson: Lesson, session: Session, explore: Session) -> None:
    if lesson.carries:
        receive(session)
        dataset = "empty" if session.data.planar else "own"
        settings = replace(session.settings, dataset=dataset, standardize=False, hide=())
        data = lesson.fitted(Situation(session.settings, session.data, knobs=session.knobs)).data
        explore.open(settings, replace(data, X=data.Z, scaling=None, edited=True))
    go_to(None)
