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
    due = 0
    while True:
        await asyncio.sleep(EVERY)
        # Streamlit has no public way to list its sessions, or to drop those that have expired.
        manager: Any = runtime.get_instance()._session_mgr
        known |= {name for name, _ in manager._session_storage._cache.expire()}
        present = {info.session.id for info in manager.list_sessions()}
        # Twice, because a session lets go of some things only after it has been collected.
        due = 2 if known - present else max(due - 1, 0)
        if due:
            _give_back()
        known = present


def _give_back() -> None:
    gc.collect()
    pa.default_memory_pool().release_unused()
    if sys.platform == "linux":
        with suppress(AttributeError):  # only glibc has it
            ctypes.CDLL(None).malloc_trim(0)
