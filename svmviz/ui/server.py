"""What the server needs beside the page: our routes, and the workers behind them."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import streamlit as st

from svmviz.server.desk import shared_desk
from svmviz.server.files import compress_files, file_routes
from svmviz.server.live import Live
from svmviz.ui import component
from svmviz.ui.sweeper import sweep_expired_tabs


@asynccontextmanager
async def _lifespan(app: object) -> AsyncIterator[None]:
    gc.freeze()  # the libraries stay for good, so no collection need walk through them
    desk, sweeper = shared_desk(), asyncio.create_task(sweep_expired_tabs())
    try:
        compress_files()
        component.routes_are_mounted = True
        print(f"svmviz is at {_address()}. Ctrl+C ends it.", flush=True)
        yield
    finally:
        sweeper.cancel()
        desk.close()


def _address() -> str:
    """Streamlit's own welcome is off, since its advice for programmers would reach the page."""
    host, port, path = (st.get_option(f"server.{k}") for k in ("address", "port", "baseUrlPath"))
    host = "127.0.0.1" if host in (None, "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"http://{host}:{port}/{path.strip('/')}"


def server_options() -> dict[str, Any]:
    """The arguments of `st.App`, which has to be called in the file that Streamlit is given."""
    return {"routes": [*Live().routes(), *file_routes()], "lifespan": _lifespan}
