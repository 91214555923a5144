"""The stage as a Streamlit component."""

import hashlib
from functools import cache

import plotly
import streamlit as st
from streamlit.components.v1 import declare_component

from svmviz.stage.assets import STATIC, layout, plotly_folder
from svmviz.ui.live import answer_for
from svmviz.ui.session import Session
from svmviz.ui.text import plain

LOADER = """
export default function (component) {
  const page = location.origin + location.pathname.replace(/\\/*$/, "/");
  const loading = import(page + component.data.files + "streamlit.js");
  loading.then((module) => module.render(component, page));
  return () => loading.then((module) => module.unmount(component));
}
"""


@cache
def _fingerprint() -> str:
    """Part of the files' address, so that a browser never keeps those of another release."""
    content = b"".join(file.read_bytes() for file in sorted(STATIC.iterdir()))
    return hashlib.sha256(content).hexdigest()[:10]


def _served(name: str, folder: object) -> str:
    """Have Streamlit serve a folder. This works on hosts that mount no routes of ours."""
    return f"component/{declare_component(name, path=str(folder)).name}/"


def _key(session: Session) -> str:
    return f"stage-{session.lesson.name if session.lesson else 'explore'}"


def receive(session: Session) -> None:
    """Bring the session up to date with its stage. Call it before anything shows the session."""
    try:
        session.accept(st.session_state.get(_key(session), {}).get("commit"))
    except ValueError as error:
        st.toast(plain(str(error)))


def show_stage(session: Session) -> None:
    # Where the socket cannot be reached, the stage's request comes as its state instead.
    request = st.session_state.get(_key(session), {}).get("request")
    data = {
        "files": _served(f"stage_{_fingerprint()}", STATIC),
        "plotly": _served(f"plotly_{plotly.__version__}", plotly_folder()) + "plotly.min.js",
        "layout": layout(session.lesson),
        "state": session.to_json(),
        "reply": answer_for(session.id, request) if isinstance(request, str) else None,
    }
    stage = st.components.v2.component("svmviz_stage", js=LOADER, isolate_styles=False)
    stage(key=_key(session), data=data, on_commit_change=_rerun, on_request_change=_rerun)


def _rerun() -> None:
    """Streamlit keeps only those parts of a component's state that have a callback."""
