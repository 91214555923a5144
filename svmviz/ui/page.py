"""The script that Streamlit runs: the stage, and a sidebar that is its remote control."""

from pathlib import Path

import streamlit as st

from svmviz.ui.component import receive, show_stage
from svmviz.ui.remote import this_remote
from svmviz.ui.sidebar import sidebar


def page() -> None:
    st.set_page_config("svmviz", "🔷", "wide", 250)
    st.html(Path(__file__).with_name("page.css"))
    remote = this_remote()
    receive(remote)
    with st.sidebar:
        sidebar(remote)
    show_stage(remote)
