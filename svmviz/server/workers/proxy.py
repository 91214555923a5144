"""One client's requests, in order, each in the queue that suits it."""

import asyncio
import re
from concurrent.futures import Future
from uuid import uuid4

from svmviz.protocol.wire import dumps
from svmviz.server.workers import jobs
from svmviz.server.workers.pool import WorkerPool
from svmviz.server.workers.queue import SHORT, Job, Queue
from svmviz.server.workers.worker import WorkerLostError

GRACE = 0.4  # seconds for an outdated job to end by itself, which keeps the warm start
# A newer request ends one of these.
REPLACEABLE = ("frame", "firstView", "figure", "probe", "chunk", "sheet")
BATCH = ("chunk", "table", "deck", "sheet")  # no hand waits for one of these
# A session changes queues after so many requests in a row that took more, or less, than HEAVY.
HEAVY, TO_MEDIUM, TO_SHORT = 0.04, 5, 20
SMALL = 8_000_000  # bytes of a warm start that is soon made again: 1,000 points under rbf
SPEED = 400_000  # characters a second, to guess a first request's time by its points
LOST = "The server's worker stopped each time that it tried this. It may be short of memory."
# Quotes inside JSON's strings are escaped, so this finds only a key. The stage writes it first.
_ASK = re.compile(r'"ask"\s*:\s*"(\w+)"')


def refusal(cause: str) -> str:
    return dumps({"id": None, "error": cause})


class SessionProxy:
    """Stands for a `Session` that lives in the workers. Any thread can call its public methods."""

    def __init__(self, pool: WorkerPool) -> None:
        self._pool, self._name = pool, uuid4().hex
        self._open: dict[asyncio.Task[str | bytes | None], str] = {}  # each with what it asks
        self._queue = pool.short  # where its warm start is
        self._misplaced = 0  # requests in a row that belonged in another queue
        self._seconds: dict[str, float] = {}  # that the last request of each replaceable kind took

    def ask(self, message: str) -> Future[str | bytes | None]:
        """The reply; None if a newer request took its place, or the session was closed."""
        return self._pool.submit(self._ask(message))

    def close(self) -> None:
        """Stop its jobs and drop its warm start. It can be used again."""
        self._pool.submit(self._close())

    async def _ask(self, message: str) -> str | bytes | None:
        for older, asked in self._open.items():
            if asked in REPLACEABLE:
                asyncio.get_running_loop().call_later(GRACE, older.cancel)
        ask = found[1] if (found := _ASK.search(message)) else ""
        before = [older for older, asked in self._open.items() if asked not in ("chunk", "sheet")]
        task = asyncio.create_task(self._reply(ask, message, before))
        self._open[task] = ask
        task.add_done_callback(self._open.pop)
        await asyncio.wait([task])
        return None if task.cancelled() else task.result()

    async def _reply(
        self, ask: str, message: str, before: list[asyncio.Task[str | bytes | None]]
    ) -> str | bytes | None:
        pool, name = self._pool, self._name
        if before:
            await asyncio.wait(before)
        if ask == "forget":  # every worker does, and one that has no other session ends
            pool.forget(name, *pool.queues)
        expected = self._seconds.get(ask, min(len(message) / SPEED, SHORT))
        # A session's files are in its own worker, and would have to be sent again to another.
        job = Job(name, jobs.answer_for, (name, message), expected, patient=ask == "table")
        try:
            # The export of a slow fit goes to the worker that already has that fit.
            if ask in BATCH or (ask == "export" and self._queue is pool.short):
                queue = pool.long if pool.long.has_idle_worker_of(name) else pool.batch
                answered: jobs.Answered = await pool.run(job, queue)
            else:
                answered = await self._run_interactive(job)
        except WorkerLostError:
            # A refusal has no id, so the stage takes it for the reply to its newest request.
            newest = next(reversed(self._open)) is asyncio.current_task()
            return refusal(LOST) if newest else None
        if ask in REPLACEABLE:
            self._seconds[ask] = min(answered.seconds, pool.medium.budget)
        return answered.reply

    async def _run_interactive(self, job: Job) -> jobs.Answered:
        pool = self._pool
        if self._queue is pool.long and not pool.long.has_idle_worker_of(self._name):
            self._move_to(pool.short)  # no warm start is worth waiting for another's long job
        try:
            answered: jobs.Answered = await pool.run(job, self._queue)
        except asyncio.CancelledError:
            self._move_to(pool.short)  # what it asks next may well be short
            raise
        self._move_to(job.queue or self._queue)
        heavy, in_short = answered.seconds > HEAVY, self._queue is pool.short
        misplaced = heavy if in_short else not heavy and answered.nbytes < SMALL
        self._misplaced = self._misplaced + 1 if misplaced else 0
        if self._misplaced >= (TO_MEDIUM if in_short else TO_SHORT):
            self._move_to(pool.medium if in_short else pool.short)
        return answered

    def _move_to(self, queue: Queue) -> None:
        pool = self._pool
        if queue is not self._queue:
            pool.forget(self._name, *{pool.short, pool.medium, pool.long} - {queue})
            self._queue, self._misplaced = queue, 0

    async def _close(self) -> None:
        for task in self._open:
            task.cancel()
        if self._open:
            await asyncio.wait(self._open)
        self._pool.forget(self._name, *self._pool.queues)
