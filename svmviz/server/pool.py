"""Which worker runs a job, and what happens to one that takes long.

Every visitor starts in the quick lane, which has a worker for each core. When a job there outlasts
its budget, the worker goes to the slow lane with it, so no work and no warm start of that visitor
is lost, and a new worker takes its place. Jobs that are known to be long have a third lane. The
system runs the quick lane first, so the other two get only the time that it leaves.

All of this runs on one event loop; `desk.py` is the way in from other threads.
"""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar
from uuid import uuid4
from weakref import WeakSet

from svmviz.server import jobs, starting
from svmviz.server.lane import Lane
from svmviz.server.worker import Worker, WorkerLostError

T = TypeVar("T")

BUDGET = 0.2  # seconds that a job may hold a quick worker
ATTEMPTS = 3  # workers that may die of one job
# A visitor changes lanes after so many requests in a row that took more, or less, than HEAVY.
HEAVY, TO_SLOW, TO_QUICK = 0.04, 5, 20
SMALL = 8_000_000  # bytes of a warm start that is soon made again: 1,000 points under rbf


@dataclass(eq=False)
class Guest:
    """A visitor, as the pool knows it."""

    name: str = field(default_factory=lambda: uuid4().hex)
    slow: bool = False
    misplaced: int = 0  # requests in a row that belonged in the other lane


class _NoRoomError(Exception):
    """A job has outlasted its budget, and must queue for the slow lane."""


class Pool:
    def __init__(self, cores: int, method: str) -> None:
        self._method = method
        self._all: WeakSet[Worker] = WeakSet()
        self._spare = self._start()
        self.quick = Lane(cores, 0, self._new_worker)
        self.slow = Lane(max(4, cores), 5, self._new_worker)
        self.background = Lane(max(2, cores // 2), 19, self._new_worker)
        self.quick.workers += [self._start() for _ in range(cores)]
        self._closed = False

    def _start(self) -> Worker:
        worker = Worker(self._method)
        self._all.add(worker)
        return worker

    def _new_worker(self) -> Worker:
        if self._closed:
            return self._spare
        worker, self._spare = self._spare, self._start()
        return worker

    async def answer(self, guest: Guest, message: str) -> str | bytes:
        try:
            answered = await self.run(guest, None, jobs.answer_for, guest.name, message)
        except asyncio.CancelledError:
            self._send_to(guest, slow=False)  # what it asks next may well be quick
            raise
        heavy = answered.seconds > HEAVY
        misplaced = not heavy and answered.nbytes < SMALL if guest.slow else heavy
        guest.misplaced = guest.misplaced + 1 if misplaced else 0
        if guest.misplaced >= (TO_QUICK if guest.slow else TO_SLOW):
            self._send_to(guest, slow=not guest.slow)
        return answered.reply

    async def run(self, guest: Guest, lane: Lane | None, job: Callable[..., T], *args: Any) -> T:
        """In this lane, or else in the guest's own. Cancelling it stops the job."""
        deaths = 0
        while True:
            try:
                own = self.slow if guest.slow else self.quick
                return await self._attempt(guest, lane or own, job, args)
            except _NoRoomError:
                pass
            except WorkerLostError:
                deaths += 1
                if deaths == ATTEMPTS:
                    raise

    async def _attempt(
        self, guest: Guest, lane: Lane, job: Callable[..., T], args: tuple[Any, ...]
    ) -> T:
        worker = await lane.take(guest.name)
        running: asyncio.Task[T] | None = None
        patience = BUDGET  # for a cancelled job to end by itself, which spares its worker
        try:
            await worker.ready()
            worker.give_way(lane.niceness)
            running = asyncio.create_task(worker.run(job, *args))
            if lane is self.quick and not (await asyncio.wait([running], timeout=BUDGET))[0]:
                guest.slow, guest.misplaced = True, 0
                if not self.slow.has_room:
                    patience = 0
                    raise _NoRoomError
                worker.forget(*worker.visitors - {guest.name})
                worker.give_way(self.slow.niceness)
                self.slow.workers.append(worker)
                self.quick.remove(worker)
                lane = self.slow
            return await asyncio.shield(running)
        finally:
            if running and not running.done():
                asyncio.get_running_loop().call_later(patience, self._finish, lane, worker, running)
            else:
                self._finish(lane, worker, running)

    def _finish(self, lane: Lane, worker: Worker, running: asyncio.Task[Any] | None) -> None:
        if running and (not running.done() or isinstance(running.exception(), WorkerLostError)):
            running.cancel()
            worker.stop()
            lane.remove(worker)
        else:
            lane.release(worker)
            self._retire_unused()

    def _send_to(self, guest: Guest, slow: bool) -> None:
        if slow != guest.slow:
            (self.slow if guest.slow else self.quick).forget(guest.name)
            guest.slow, guest.misplaced = slow, 0
            self._retire_unused()

    def _retire_unused(self) -> None:
        """Only ending a process is sure to give back the memory of its large jobs."""
        for lane in (self.slow, self.background):
            for worker in lane.workers[:]:
                if not worker.visitors and worker.busy_since is None:
                    worker.stop()
                    lane.remove(worker)

    def forget(self, guest: Guest) -> None:
        for lane in (self.quick, self.slow, self.background):
            lane.forget(guest.name)
        self._retire_unused()

    def close(self, seconds: float) -> None:
        """Stop every worker, and wait at most so long for them."""
        self._closed = True
        workers, deadline = list(self._all), time.monotonic() + seconds
        for worker in workers:
            worker.stop()
        if not any(worker.pid for worker in workers):
            starting.end_fork_server()
        for worker in workers:
            worker.thread.join(max(0, deadline - time.monotonic()))
