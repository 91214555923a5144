"""The stage as a Streamlit component."""

import tempfile
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

from svmviz.core.errors import UserError
from svmviz.katex import files as katex
from svmviz.server.network import shared_host
from svmviz.server.routes.files import plotly_address, stage_address
from svmviz.ui import start
from svmviz.ui.fallback import this_fallback
from svmviz.ui.remote import Remote
from svmviz.ui.site_address import site_address
from svmviz.web.files import PLOTLY, WEB, plotly_folder, plotly_version, stage_fingerprint

KEY = "stage"
STATE = ("copy", "request", "reconnections")  # what the stage can send
LOADER = """
export default function (component) {
  const page = location.origin + location.pathname.replace(/\\/*$/, "/");
  const load = ([source, ...others]) => import(page + source.files + "hosts/streamlit.js")
    .catch((error) => (others.length ? load(others) : Promise.reject(error)));
  import(page + component.data.sources[component.data.sources.length - 1].files + "support.js");
  const loading = load(component.data.sources);
  loading.then((module) => module.render(component, page));
  return () => loading.then((module) => module.unmount(component));
}
"""
routes_are_mounted = False


def _sources() -> list[dict[str, str]]:
    """Where the browser can get the stage's files, Plotly and KaTeX, the best place first."""
    own = {
        "files": stage_address(),
        "plotly": plotly_address(),
        "katex": f"{stage_address()}katex/",
    }
    streamlits = {
        "files": _served(f"stage_{stage_fingerprint()}", WEB),
        "plotly": _served(f"plotly_{plotly_version()}", plotly_folder()) + PLOTLY,
        "katex": _served(f"katex_{stage_fingerprint()}", _katex_folder().name),
    }
    return [own, streamlits] if routes_are_mounted else [streamlits]


@cache
def _katex_folder() -> tempfile.TemporaryDirectory[str]:
    """Streamlit serves only what is on disk. The folder lasts as long as the process."""
    folder = tempfile.TemporaryDirectory(prefix="svmviz-katex-")
    for name, content in katex.files().items():
        Path(folder.name, name).write_bytes(content)
    return folder


def _served(name: str, folder: object) -> str:
    """Have Streamlit serve a folder. This works on hosts that mount no routes of ours."""
    return f"component/{declare_component(name, path=str(folder)).name}/"


def _site() -> str | None:
    try:
        return site_address()
    except UserError as error:
        st.text(str(error))
        return None


def receive(remote: Remote) -> None:
    """Take the stage's latest copy. Call it before anything shows the copy."""
    if copy := st.session_state.get(KEY, {}).get("copy"):
        remote.receive(copy)


def show_stage(remote: Remote) -> None:
    # Where the socket cannot be reached, the stage's request comes as its state instead.
    state = st.session_state.get(KEY, {})
    request = state.get("request")
    data = {
        "sources": _sources(),
        "session": remote.id,
        "reconnections": state.get("reconnections", 0),
        "sharedHost": None if remote.mounted else shared_host(st.get_option("server.address")),
        "site": _site(),
        "lightPages": routes_are_mounted,
        "commands": remote.commands,
        "opening": None if remote.mounted else start.opening(),
        "deck": start.deck(),
        "reply": this_fallback().reply_to(request) if isinstance(request, str) else None,
    }
    stage = st.components.v2.component("svmviz_stage", js=LOADER, isolate_styles=False)
    callbacks: dict[str, Any] = {f"on_{part}_change": _rerun for part in STATE}
    stage(key=KEY, data=data, **callbacks)


def _rerun() -> None:
    """Streamlit keeps only those parts of a component's state that have a callback."""
