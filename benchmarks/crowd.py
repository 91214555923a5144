"""Thirty visitors who drag at once on one server, against a lone one."""

import asyncio
import time

import numpy as np

from benchmarks import harness
from benchmarks.visitor import Visitor, socket_to

VISITORS, SECONDS, RATE = 30, 15, 30


async def drag(
    port: int, visitor: Visitor, together: asyncio.Barrier
) -> list[tuple[float, int, str | bytes]]:
    """As the stage does it: the hand moves at its own rate, and one request is in flight."""
    trips = []
    async with socket_to(port) as socket:
        await visitor.ask(socket, 0)
        await together.wait()
        start, step = time.perf_counter(), 0
        while step < SECONDS * RATE:
            step = max(step + 1, int((time.perf_counter() - start) * RATE))
            await asyncio.sleep(start + step / RATE - time.perf_counter())
            sent = time.perf_counter()
            reply = await visitor.ask(socket, step)
            trips.append((time.perf_counter() - sent, step, reply))
    return trips


async def round_trips(port: int, visitors: list[Visitor]) -> tuple[list[float], int]:
    """Their times in ms, and the number of replies that were errors or somebody else's."""
    together = asyncio.Barrier(len(visitors))
    runs = await asyncio.gather(*(drag(port, visitor, together) for visitor in visitors))
    wrong = sum(
        not visitor.is_own(step, reply)
        for visitor, trips in zip(visitors, runs, strict=True)
        for _, step, reply in trips
    )
    return [1e3 * seconds for trips in runs for seconds, _, _ in trips], wrong


def main() -> None:
    visitors, port = [Visitor(seed) for seed in range(VISITORS)], harness.free_port()
    with harness.listening(harness.streamlit(port), port):
        lone, lone_wrong = asyncio.run(round_trips(port, visitors[:1]))
        crowd, wrong = asyncio.run(round_trips(port, visitors))
    usual, slow = np.median(lone), np.percentile(crowd, 95)
    print(
        f"{VISITORS} visitors: 95th percentile {slow / usual:.1f}x a lone visitor's median "
        f"({slow:.0f} ms against {usual:.1f} ms); {len(crowd) / SECONDS:.0f} frames a second in "
        f"all; {wrong + lone_wrong} of {len(crowd) + len(lone)} replies wrong"
    )


if __name__ == "__main__":
    main()
