"""The script that Streamlit runs: it reads the address and shows Explore or a lesson."""

from pathlib import Path

import streamlit as st

from svmviz.ui.address import explore_session, requested_lesson
from svmviz.ui.explore_page import explore_page
from svmviz.ui.lesson_page import lesson_page


def page() -> None:
    st.set_page_config("svmviz", "🔷", "wide", 250)
    st.html(Path(__file__).with_name("page.css"))
    session = explore_session()
    if lesson := requested_lesson():
        lesson_page(lesson, session)
    else:
        explore_page(session)
