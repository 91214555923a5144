"""The page's address: read once when a visitor arrives, then kept up to date."""

from dataclasses import replace

import streamlit as st

from svmviz.data.reader import Selection, Table
from svmviz.lessons import LESSONS
from svmviz.lessons.lesson import Lesson
from svmviz.state.fields import Choice
from svmviz.state.scenefile import Scene, scene_from_link
from svmviz.state.settings import Settings
from svmviz.state.source import dataset_for, prepare
from svmviz.ui.session import Session
from svmviz.ui.text import plain

# What `svmviz open FILE` shows to a visitor whose address asks for nothing else.
opening: Scene | None = None
opening_choice: tuple[Table, Selection] | None = None


def explore_session() -> Session:
    if "explore" not in st.session_state:
        st.session_state["explore"] = _arrive()
    session: Session = st.session_state["explore"]
    return session


def _arrive() -> Session:
    query = st.query_params.to_dict()
    settings, notices = Settings.from_query(query)
    try:
        data = dataset_for(settings)
    except ValueError as error:
        notices.append(f"In the address, {error} The defaults are used.")
        settings = replace(settings, x=None, y=None, neg=None, pos=None)
        data = dataset_for(settings)
    session = Session(settings, data)
    if "scene" in query:
        try:
            session.open(*scene_from_link(query["scene"]))
        except ValueError as error:
            notices.append(str(error))
    elif opening and not query.keys() - {"lesson"}:
        session.open(*opening)
    elif opening and settings.dataset == "own":  # a reload: the browser may have edits to restore
        session = Session(settings, prepare(opening.data, settings))
    if opening_choice:
        st.session_state.update(own_table=opening_choice[0], own_confirmed=opening_choice)
    st.session_state["notices"] = notices
    return session


def requested_lesson() -> Lesson | None:
    if "lesson" not in st.query_params:
        return None
    try:
        return LESSONS[Choice(LESSONS).read("lesson", st.query_params["lesson"])]
    except ValueError as error:
        st.session_state["notices"].append(f"In the address, {error} Explore is shown instead.")
        return None


def go_to(lesson: str | None) -> None:
    """Turn to a lesson, or to Explore. Explore's settings stay in the address, for a reload."""
    page = {"lesson": lesson} if lesson else {}
    st.query_params.from_dict(page | _query(explore_session().settings))


def publish(settings: Settings) -> None:
    if st.query_params.to_dict() != _query(settings):
        st.query_params.from_dict(_query(settings))


def _query(settings: Settings) -> dict[str, str]:
    """An empty address stands for the file that the app was started on, if there is one."""
    return ({"dataset": settings.dataset} if opening else {}) | settings.to_query()


def show_notices() -> None:
    """What was wrong with the address, until it is dismissed."""
    with st.container(key="notices-box"):
        if notices := st.session_state["notices"]:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.warning("  \n".join(map(plain, notices)))
                st.button("Dismiss", on_click=notices.clear)
