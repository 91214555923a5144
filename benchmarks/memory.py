"""The server's resident memory over a long drag, and after the tab is closed."""

import asyncio
from contextlib import suppress

import psutil

from benchmarks import harness
from benchmarks.visitor import Visitor, socket_to

MESSAGES, WARM_UP = 10_000, 500


def resident(pid: int) -> float:
    """In MB, with the workers. Where the system can tell, a page that they share counts once."""
    server = psutil.Process(pid)
    sizes = [server.memory_full_info()]
    for worker in server.children(recursive=True):
        with suppress(psutil.NoSuchProcess):  # it has just ended
            sizes.append(worker.memory_full_info())
    return float(sum(getattr(size, "pss", size.uss) for size in sizes) / 1e6)


async def drag(port: int, pid: int, visitor: Visitor, messages: int) -> list[float]:
    """Memory after the warm-up, at the end, and once the socket is closed."""
    sizes = []
    async with socket_to(port) as socket:
        for step in range(1, messages + 1):
            reply = await visitor.ask(socket, step)
            if step in (WARM_UP, messages):
                if not visitor.is_own(step, reply):
                    raise RuntimeError(f"Message {step} did not get its frame.")
                sizes.append(resident(pid))
    await asyncio.sleep(1)
    return [*sizes, resident(pid)]


def main() -> None:
    for n in (400, 4000):
        visitor, port = Visitor(0, n), harness.free_port()
        with harness.listening(harness.streamlit(port), port) as pid:
            idle = asyncio.run(drag(port, pid, visitor, 20))[-1]  # all code is loaded by now
            early, late, closed = asyncio.run(drag(port, pid, visitor, MESSAGES))
        print(
            f"{n:>5} points: after {MESSAGES:,} messages {late / early:.3f}x the memory after "
            f"{WARM_UP} ({late:.0f} MB against {early:.0f} MB); with the tab closed "
            f"{closed / idle:.3f}x that before it opened ({closed:.0f} MB against {idle:.0f} MB)"
        )


if __name__ == "__main__":
    main()
