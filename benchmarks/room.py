"""A lecturer's drag with 200 phones following, against alone; and phones that misbehave."""

import asyncio
import json
import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import AsyncExitStack, suppress
from socket import SO_RCVBUF, SOL_SOCKET
from typing import Any

import numpy as np
from websockets.asyncio.client import ClientConnection

from benchmarks import harness
from benchmarks.visit import Traffic
from benchmarks.visitor import Visitor, opened, socket_to

PHONES, SECONDS, RATE, MOVES = 200, 6, 30, 20
LAST = 10**6  # the id of the frame at rest


async def tell(socket: ClientConnection, kind: str, **parts: Any) -> None:
    await socket.send(json.dumps({"room": kind} | parts))


async def phone(port: int, code: str, number: int) -> tuple[float, int]:
    """When the last frame came, and how many did. Asked for a point, it moves that many times."""
    arrived, frames = 0.0, 0
    async with socket_to(port) as socket:
        await tell(socket, "join", code=code, token=str(number))
        async for message in socket:
            news = {} if isinstance(message, bytes) else json.loads(message)
            if news.get("room") == "closed":
                break
            if news.get("room") != "joined":
                await tell(socket, "seen")
            if isinstance(message, bytes):
                frames += 1
                arrived = arrived or time.time() * (
                    len(message) > 11_000 and opened(message)[0]["id"] == LAST
                )
            for move in range(MOVES) if news.get("activity") else ():
                await tell(socket, "answer", round=1, values=[number, move + 1, 1])
                await asyncio.sleep(0.1)
    return arrived, frames


def phones(port: int, code: str) -> list[tuple[float, int]]:
    async def all_of_them() -> list[tuple[float, int]]:
        return await asyncio.gather(*(phone(port, code, k) for k in range(PHONES)))

    return asyncio.run(all_of_them())


class Lecturer:
    """Stands between a visitor and its socket, and keeps the room's news aside."""

    def __init__(self, socket: ClientConnection) -> None:
        self.socket, self.send, self.news = socket, socket.send, dict[str, Any]()
        self.visitor = Visitor(0)

    async def recv(self) -> str | bytes:
        while isinstance(message := await self.socket.recv(), str) and '"room":' in message[:9]:
            self.news |= json.loads(message)
        return message

    async def listen(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self.recv(), seconds)

    async def drag(self, seconds: int = SECONDS) -> float:
        """The median round trip, in ms."""
        trips = []
        for step in range(seconds * RATE):
            sent = time.perf_counter()
            await self.visitor.ask(self, step)  # type: ignore[arg-type]
            trips.append(1e3 * (time.perf_counter() - sent))
            await asyncio.sleep(sent + 1 / RATE - time.perf_counter())
        return float(np.median(trips))


async def lecture(port: int) -> None:
    async with socket_to(port) as socket:
        lecturer = Lecturer(socket)
        await lecturer.drag(1)
        alone = await lecturer.drag()
        await tell(socket, "open", page="")
        await lecturer.listen(0.5)
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as hall:
            seated = asyncio.wrap_future(hall.submit(phones, port, lecturer.news["address"][2:]))
            for _ in range(120):
                await lecturer.listen(0.5)
                if lecturer.news.get("joined") == PHONES:
                    break
            followed = await lecturer.drag()
            await asyncio.sleep(0.25)  # the stage's rest
            await lecturer.visitor.ask(lecturer, LAST, ask="frame")  # type: ignore[arg-type]
            ended = time.time()
            await lecturer.listen(2)
            await tell(socket, "activity", activity={"kind": "point", "round": 1, "open": True})
            answering = await lecturer.drag(2)
            await lecturer.listen(2)
            await tell(socket, "close")
            times, frames = np.array(await seated).T
    final = sum(answer[1] == MOVES for answer in lecturer.news["answers"].values())
    print(
        f"a drag with {PHONES} following: {followed / alone:.1f}x alone ({followed:.1f} ms against "
        f"{alone:.1f} ms); each phone got {frames.mean():.0f} frames; the last frame reached "
        f"{np.count_nonzero(times)} of them within {times.max() - ended:.2f} s\n"
        f"while all move their points: {answering / alone:.1f}x alone; "
        f"{final} of {PHONES} last answers arrived"
    )


async def stop_reading(socket: ClientConnection, code: str) -> None:
    """Ask for copies, and confirm frames, without reading any."""
    socket.transport.get_extra_info("socket").setsockopt(SOL_SOCKET, SO_RCVBUF, 4096)
    socket.transport.pause_reading()
    await tell(socket, "join", code=code, token="stalled")
    for _ in range(60):
        for kind in ("copy", "seen", "seen"):
            await tell(socket, kind)


async def beside_a_stalled_phone(port: int) -> None:
    async def frames_a_second(stall: bool) -> tuple[float, float]:
        """Those of another phone, and the seconds until it hears that the room has closed."""
        async with socket_to(port) as socket, socket_to(port, close_timeout=0) as stalled:
            lecturer = Lecturer(socket)
            await tell(socket, "open", page="")
            await tell(socket, "document", doc="x" * 1_000_000)
            await lecturer.listen(0.5)
            code = lecturer.news["address"][2:]
            if stall:
                await stop_reading(stalled, code)
                await lecturer.drag(4)  # until the system's buffers are full
            following, start = asyncio.create_task(phone(port, code, 0)), time.perf_counter()
            await lecturer.drag()
            await tell(socket, "close")
            closed = time.perf_counter()
            _, frames = await asyncio.wait_for(following, 30)
            return frames / (closed - start), time.perf_counter() - closed

    (alone, _), (beside, closing) = [await frames_a_second(stall) for stall in (False, True)]
    print(
        f"beside a phone that stops reading: {beside / alone:.1f}x the frames ({beside:.0f} a "
        f"second against {alone:.0f}); the room closes in {closing:.2f} s"
    )


async def grab_seats(port: int) -> None:
    async with AsyncExitStack() as stack:
        own, *greedy = [await stack.enter_async_context(socket_to(port)) for _ in range(11)]
        lecturer = Lecturer(own)
        await tell(own, "open", page="")
        await tell(own, "activity", activity={"kind": "challenge", "round": 1, "open": True})
        await lecturer.listen(0.5)
        for k, socket in enumerate(greedy):
            for token in range(30):
                await tell(socket, "join", code=lecturer.news["address"][2:], token=f"{k} {token}")
                await tell(socket, "answer", round=1, values="solved")
        await lecturer.listen(5)
        print(f"10 sockets with 30 tokens each: {len(lecturer.news['answers'])} in the tally")


def weigh_joining(port: int) -> None:
    with harness.chromium() as browser:
        lecturer, student = browser.new_page(), browser.new_page()
        lecturer.goto(f"http://127.0.0.1:{port}/")
        lecturer.get_by_role("button", name="Invite the room").click()
        link = lecturer.get_by_test_id("join-address").filter(visible=True)
        traffic = Traffic(student)
        student.goto(link.get_attribute("href") or "")
        harness.settle(student)
        print(f"joining a room: {traffic.received / 1e3:.0f} kB")


def main() -> None:
    port = harness.free_port()
    with harness.listening(harness.streamlit(port), port):
        asyncio.run(lecture(port))
        asyncio.run(beside_a_stalled_phone(port))
        asyncio.run(grab_seats(port))
        weigh_joining(port)


if __name__ == "__main__":
    main()
