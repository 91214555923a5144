"""The Explore page."""

import streamlit as st

from svmviz.lessons import LESSONS
from svmviz.ui.address import go_to, publish, show_notices
from svmviz.ui.component import receive, show_stage
from svmviz.ui.exports import export_button
from svmviz.ui.numbers import the_numbers
from svmviz.ui.session import Session
from svmviz.ui.sidebar import data_controls, fitting_controls, layer_controls


def explore_page(session: Session) -> None:
    receive(session)
    publish(session.settings)
    with st.sidebar:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown("### svmviz", anchors=False)
            st.button("Lessons →", on_click=lambda: go_to(next(iter(LESSONS))))
        data_controls(session)
        fitting_controls(session)
        layer_controls(session)
        export_button(session)
    show_notices()
    show_stage(session)
    the_numbers(session)
