"""One worker: a Pebble pool of a single process, so that a visitor can come back to it."""

import asyncio
import os
import pickle
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, TypeVar

import psutil
from pebble import ProcessExpired, ProcessPool

from svmviz.server import jobs, starting

T = TypeVar("T")
PULSE = 0.5  # seconds between looks at whether the process still lives


class WorkerLostError(Exception):
    """The process has died, or could not start."""


class Worker:
    def __init__(self, method: str) -> None:
        self.visitors: set[str] = set()  # those whose points it may hold
        self.busy_since: float | None = None
        self.pid: int | None = None
        self._pool: ProcessPool | None = None
        self._started: Future[None] = Future()
        self._started.set_running_or_notify_cancel()
        self._stopping = threading.Event()
        self.thread = threading.Thread(target=self._live, args=(method,), daemon=True)
        self.thread.start()

    def _live(self, method: str) -> None:
        """Starting and stopping both block, so they have a thread of their own."""
        pool = None
        try:
            starting.shield_from_ctrl_c()
            pool = ProcessPool(1, initializer=jobs.prepare, context=starting.context(method))
            pool.schedule(_load)
            ready = pool.schedule(os.getpid)
            while not self._stopping.is_set() and not self.pid:
                with suppress(TimeoutError):
                    self.pid, self._pool = ready.result(0.05), pool
        except (OSError, EOFError, RuntimeError, pickle.PickleError):
            pass  # `run` reports it
        self._started.set_result(None)
        self._stopping.wait()
        self._pool = None
        if pool:
            pool.stop()
            pool.join()

    async def ready(self) -> None:
        if not self._started.done():
            await asyncio.wrap_future(self._started)

    async def run(self, job: Callable[..., T], *args: Any) -> T:
        await self.ready()
        try:
            if pool := self._pool:
                result = asyncio.wrap_future(pool.schedule(job, args))
                result.add_done_callback(lambda done: done.cancelled() or done.exception())
                # A job that is handed in just as the pool breaks would never be answered.
                while not result.done() and pool.active:
                    await asyncio.wait([result], timeout=PULSE)
                if result.done():
                    return result.result()
        except (ProcessExpired, RuntimeError) as error:
            raise WorkerLostError from error
        raise WorkerLostError

    def forget(self, *names: str) -> None:
        self.visitors.difference_update(names)
        if names and (pool := self._pool):
            with suppress(RuntimeError):
                pool.schedule(jobs.forget, names)

    def give_way(self, niceness: int) -> None:
        """Let the system run other processes first. This cannot be undone."""
        if not (self.pid and niceness):
            return
        if sys.platform == "win32":
            lowest = niceness > 10
            level = psutil.IDLE_PRIORITY_CLASS if lowest else psutil.BELOW_NORMAL_PRIORITY_CLASS
        else:
            level = min(os.nice(0) + niceness, 19)
        with suppress(psutil.Error):
            psutil.Process(self.pid).nice(level)

    def stop(self) -> None:
        """End the process, whatever it is doing."""
        self._stopping.set()


def _load() -> None:
    __import__(starting.PRELOAD)
