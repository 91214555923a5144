"""One visitor's requests, in order: a newer one ends an older one that only draws."""

import asyncio
import re

from svmviz.server import jobs
from svmviz.server.pool import Guest, Pool
from svmviz.server.worker import WorkerLostError
from svmviz.stage.wire import dumps

GRACE = 0.4  # seconds for an outdated job to end by itself, which keeps the warm start
REPLACEABLE = ("frame", "figure", "probe", "piece")
LOST = "The server's worker stopped each time that it tried this. It may be short of memory."
# Quotes inside JSON's strings are escaped, so this finds only a key. The stage writes it first.
_ASK = re.compile(r'"ask"\s*:\s*"(\w+)"')


def ask_of(message: str) -> str:
    """What a request asks for, found without parsing it."""
    found = _ASK.search(message)
    return found[1] if found else ""


def refusal(cause: str) -> str:
    return dumps({"id": None, "error": cause})


class Seat:
    def __init__(self, pool: Pool) -> None:
        self._pool, self._guest = pool, Guest()
        self._open: dict[asyncio.Task[str | bytes], str] = {}  # each with what it asks

    async def ask(self, message: str) -> str | bytes | None:
        """The reply; None if a newer request took its place, or the visitor left."""
        for older, ask in self._open.items():
            if ask in REPLACEABLE:
                asyncio.get_running_loop().call_later(GRACE, older.cancel)
        ask = ask_of(message)
        before = [older for older, asked in self._open.items() if asked != "piece"]
        task = asyncio.create_task(self._answer(ask, message, before))
        self._open[task] = ask
        task.add_done_callback(self._open.pop)
        await asyncio.wait([task])
        return None if task.cancelled() else task.result()

    async def _answer(
        self, ask: str, message: str, before: list[asyncio.Task[str | bytes]]
    ) -> str | bytes:
        pool, guest = self._pool, self._guest
        if before:
            await asyncio.wait(before)
        try:
            # The export of a slow fit goes to the worker that already has that fit.
            if ask == "piece" or (ask == "export" and not guest.slow):
                done = await pool.run(guest, pool.background, jobs.answer_for, guest.name, message)
                return done.reply
            return await pool.answer(guest, message)
        except WorkerLostError:
            return refusal(LOST)

    async def leave(self) -> None:
        for task in self._open:
            task.cancel()
        if self._open:
            await asyncio.wait(self._open)
        self._pool.forget(self._guest)
