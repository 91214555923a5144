"""Start with `streamlit run app.py`."""

import streamlit as st

from svmviz.ui.page import page
from svmviz.ui.server import server_options

if __name__ == "__main__":  # run as a plain script: by AppTest, or a host that mounts no routes
    page()
else:
    app = st.App(page, **server_options())
