"""The stage as a Streamlit component."""

import hashlib
from functools import cache

import plotly
import streamlit as st
from streamlit.components.v1 import declare_component

from svmviz.protocol.opening import brought
from svmviz.stage.assets import STATIC, plotly_folder
from svmviz.ui import start
from svmviz.ui.live import answer_for
from svmviz.ui.remote import Remote

KEY = "stage"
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


def receive(remote: Remote) -> None:
    """Take the stage's latest copy. Call it before anything shows the copy."""
    if copy := st.session_state.get(KEY, {}).get("copy"):
        remote.receive(copy)


def show_stage(remote: Remote) -> None:
    # Where the socket cannot be reached, the stage's request comes as its state instead.
    request = st.session_state.get(KEY, {}).get("request")
    data = {
        "files": _served(f"stage_{_fingerprint()}", STATIC),
        "plotly": _served(f"plotly_{plotly.__version__}", plotly_folder()) + "plotly.min.js",
        "session": remote.id,
        "commands": remote.commands,
        "opening": brought(start.scene) if start.scene and not remote.mounted else None,
        "reply": answer_for(remote.id, request) if isinstance(request, str) else None,
    }
    stage = st.components.v2.component("svmviz_stage", js=LOADER, isolate_styles=False)
    stage(key=KEY, data=data, on_copy_change=_rerun, on_request_change=_rerun)


def _rerun() -> None:
    """Streamlit keeps only those parts of a component's state that have a callback."""
