"""Visitors' warm starts, under one limit on their bytes for the whole process."""

import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager

from svmviz.drawing.situation import Workspaces

MAX_BYTES = 600_000_000  # three Gram matrices of 5,000 points


class WorkspaceCache:
    """The least recently used go first. One that is lent out is not shared, so needs no lock."""

    def __init__(self, max_bytes: int = MAX_BYTES) -> None:
        self._max_bytes = max_bytes
        self._kept: OrderedDict[str, tuple[Workspaces, int]] = OrderedDict()
        self._lock = threading.Lock()
        self.nbytes = 0

    @contextmanager
    def lend(self, visitor: str) -> Iterator[Workspaces]:
        workspaces = self.take(visitor)
        yield workspaces
        size = workspaces.nbytes
        with self._lock:
            self.nbytes += size - self._kept.get(visitor, (None, 0))[1]
            self._kept[visitor] = (workspaces, size)
            while self.nbytes > self._max_bytes:
                self.nbytes -= self._kept.popitem(last=False)[1][1]

    def take(self, visitor: str) -> Workspaces:
        """Remove a visitor's workspaces from the cache."""
        with self._lock:
            workspaces, size = self._kept.pop(visitor, (Workspaces(), 0))
            self.nbytes -= size
        return workspaces


CACHE = WorkspaceCache()
