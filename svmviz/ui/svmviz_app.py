"""The file that the `svmviz` command hands to Streamlit, which finds its config beside it."""

import streamlit as st

from svmviz.ui.page import page
from svmviz.ui.server import server_options

app = st.App(page, **server_options())
