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
M_MMAP_THRESHOLD = -3  # glibc's name for the size from which a block has pages of its own


async def sweep_expired_tabs() -> None:
    """What a session held is cyclic garbage, which waits for a full collection."""
    _tell_glibc("mallopt", M_MMAP_THRESHOLD, 2**18)  # or a thread's heap keeps an upload's pages
    known: dict[str, Any] = {}
    due = 0
    while True:
        await asyncio.sleep(EVERY)
        # Twice, because a session lets go of some things only after it has been collected.
        due = 2 if empty_expired(runtime.get_instance()._session_mgr, known) else max(due - 1, 0)
        if due:
            gc.collect()
            pa.default_memory_pool().release_unused()
            _tell_glibc("malloc_trim", 0)


def empty_expired(manager: Any, known: dict[str, Any]) -> int:
    """Empty the sessions that have gone since the last call, and count them.

    Streamlit drops an expired session only when another tab closes, and holds on to the last one
    that it served. It has no public way to list its sessions.
    """
    known |= {name: info.session for name, info in manager._session_storage._cache.expire()}
    present = {info.session.id: info.session for info in manager.list_sessions()}
    gone = [known.pop(name) for name in known.keys() - present.keys()]
    known |= present
    for session in gone:
        session.shutdown()
        session.session_state.clear()
    return len(gone)


def _tell_glibc(function: str, *arguments: int) -> None:
    if sys.platform == "linux":
        with suppress(AttributeError):  # another C library
            getattr(ctypes.CDLL(None), function)(*arguments)
