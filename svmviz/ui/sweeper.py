"""Gives back the memory of tabs that have expired."""

import asyncio
import ctypes
import gc
import sys
from contextlib import suppress
from typing import Any

import pyarrow as pa
from streamlit import runtime

EVERY = 5  # seconds


async def sweep_expired_tabs() -> None:
    """Streamlit drops an expired session only when another tab closes, and what a session held
    is cyclic garbage, which waits for a full collection."""
    known: set[str] = set()
    while True:
        await asyncio.sleep(EVERY)
        present = _sessions()
        if known - present:
            _give_back()
        known = present


def _sessions() -> set[str]:
    """Streamlit has no public way to list them, or to drop those that have expired."""
    manager: Any = runtime.get_instance()._session_mgr
    with suppress(AttributeError):
        manager._session_storage._cache.expire()
    return {info.session.id for info in manager.list_sessions()}


def _give_back() -> None:
    gc.collect()
    gc.collect()  # a session lets go of its uploads only as the first collection finalises it
    pa.default_memory_pool().release_unused()
    if sys.platform == "linux":
        with suppress(AttributeError):  # only glibc has it
            ctypes.CDLL(None).malloc_trim(0)
