"""What the server needs beside the page: our routes, and the workers behind them."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

import streamlit as st
from streamlit import net_util

from svmviz.server.desk import shared_desk
from svmviz.server.files import compress_files, file_routes
from svmviz.server.live import Live
from svmviz.server.network import EVERYWHERE, local_address, shared_host
from svmviz.server.pages import page_routes
from svmviz.server.rooms.member import Member
from svmviz.server.rooms.registry import Registry
from svmviz.ui import component
from svmviz.ui.sweeper import sweep_expired_tabs


@asynccontextmanager
async def _lifespan(app: object) -> AsyncIterator[None]:
    # To judge a foreign origin, Streamlit would ask outside services for this machine's addresses.
    net_util.get_external_ip = net_util.get_internal_ip = local_address  # type: ignore[assignment]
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
    hosts = ["127.0.0.1", shared_host(host)] if host in EVERYWHERE else [host]
    names = (f"[{name}]" if ":" in name else name for name in hosts if name)
    return " and ".join(f"http://{name}:{port}/{path.strip('/')}" for name in names)


def server_options() -> dict[str, Any]:
    """The arguments of `st.App`, which has to be called in the file that Streamlit is given."""
    live = Live(connection=partial(Member, registry=Registry()))
    return {"routes": [*live.routes(), *file_routes(), *page_routes()], "lifespan": _lifespan}
