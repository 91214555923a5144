"""What the server needs beside the page: the live route, and a process set up for many fits."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import streamlit as st
from threadpoolctl import threadpool_limits

from svmviz.core.qp import use_worker_processes
from svmviz.ui.live import Live


@asynccontextmanager
async def _lifespan(app: object) -> AsyncIterator[None]:
    # Small matrices are slower on several threads, and visitors should not fight over cores.
    with threadpool_limits(1):
        use_worker_processes()
        gc.freeze()  # the libraries stay for good, so no collection need walk through them
        print(f"svmviz is at {_address()}. Ctrl+C ends it.", flush=True)
        yield


def _address() -> str:
    """Streamlit's own welcome is off, since its advice for programmers would reach the page."""
    host, port, path = (st.get_option(f"server.{k}") for k in ("address", "port", "baseUrlPath"))
    host = "127.0.0.1" if host in (None, "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"http://{host}:{port}/{path.strip('/')}"


def server_options() -> dict[str, Any]:
    """The arguments of `st.App`, which has to be called in the file that Streamlit is given."""
    return {"routes": Live().routes(), "lifespan": _lifespan}
