"""Some workers of one priority, and the queue for them."""

import asyncio
import time
from collections.abc import Callable

from svmviz.server.worker import Worker

STUCK = 1.0  # seconds in one job, after which a worker's other visitors go elsewhere


class Lane:
    def __init__(self, size: int, niceness: int, new_worker: Callable[[], Worker]) -> None:
        self.size, self.niceness, self._new_worker = size, niceness, new_worker
        self.workers: list[Worker] = []
        self._waiting: list[tuple[str, asyncio.Future[Worker]]] = []

    @property
    def has_room(self) -> bool:
        return len(self.workers) < self.size

    def home_of(self, name: str) -> Worker | None:
        return next((worker for worker in self.workers if name in worker.visitors), None)

    async def take(self, name: str) -> Worker:
        """Wait for the visitor's own worker, or for any if it has none. Release or remove it."""
        loop = asyncio.get_running_loop()
        turn: asyncio.Future[Worker] = loop.create_future()
        self._waiting.append((name, turn))
        self._hand_out()
        again = loop.call_later(STUCK, self._hand_out)
        try:
            return await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self.release(turn.result())
            raise
        finally:
            again.cancel()

    def release(self, worker: Worker) -> None:
        worker.busy_since = None
        self._hand_out()

    def remove(self, worker: Worker) -> None:
        self.workers.remove(worker)
        self._hand_out()

    def forget(self, name: str) -> None:
        if home := self.home_of(name):
            home.forget(name)

    def _hand_out(self) -> None:
        waiting, self._waiting = self._waiting, []
        for name, turn in waiting:
            if turn.cancelled():
                continue
            if worker := self._free_for(name):
                worker.busy_since = time.monotonic()
                turn.set_result(worker)
            else:
                self._waiting.append((name, turn))

    def _free_for(self, name: str) -> Worker | None:
        idle = [worker for worker in self.workers if worker.busy_since is None]
        if not idle and not self.has_room:
            return None
        if home := self.home_of(name):
            if home.busy_since is None:
                return home
            if time.monotonic() - home.busy_since < STUCK:
                return None
            home.forget(name)
        worker = min(idle, key=lambda worker: len(worker.visitors), default=None)
        if not worker or (worker.visitors and self.has_room):
            worker = self._new_worker()
            self.workers.append(worker)
        worker.visitors.add(name)
        return worker
