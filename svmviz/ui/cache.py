"""Visitors' points and warm starts, under one limit on their bytes for the whole process."""

import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager

from svmviz.protocol.visitor import Visitor

MAX_BYTES = 600_000_000  # three Gram matrices of 5,000 points


class VisitorCache:
    """The least recently used go first. One that is lent out is not shared, so needs no lock."""

    def __init__(self, max_bytes: int = MAX_BYTES) -> None:
        self._max_bytes = max_bytes
        self._kept: OrderedDict[str, tuple[Visitor, int]] = OrderedDict()
        self._lock = threading.Lock()
        self.nbytes = 0

    @contextmanager
    def lend(self, name: str) -> Iterator[Visitor]:
        visitor = self.take(name)
        yield visitor
        size = visitor.nbytes
        with self._lock:
            self.nbytes += size - self._kept.get(name, (None, 0))[1]
            self._kept[name] = (visitor, size)
            while self.nbytes > self._max_bytes:
                self.nbytes -= self._kept.popitem(last=False)[1][1]

    def take(self, name: str) -> Visitor:
        """Remove a visitor from the cache."""
        with self._lock:
            visitor, size = self._kept.pop(name, (Visitor(), 0))
            self.nbytes -= size
        return visitor


CACHE = VisitorCache()
