"""The WebSocket route over which the stage sends its requests."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from svmviz.server.desk import Desk, shared_desk
from svmviz.server.seat import refusal
from svmviz.stage.packing import is_frame

MAX_CONNECTIONS = 800
MAX_OPEN = 8  # requests of one visitor that wait for their replies
POLICY_VIOLATION, TRY_AGAIN_LATER = 1008, 1013


class Connection:
    """One stage's socket. Its methods run on the server's event loop."""

    def __init__(self, socket: WebSocket, desk: Desk) -> None:
        self._socket, self._desk, self._seat = socket, desk, desk.seat()
        self._replying: set[asyncio.Task[None]] = set()

    async def on_message(self, message: str) -> None:
        """Every text message comes through here, on its way to a worker."""
        if len(self._replying) >= MAX_OPEN:
            await self.send(refusal(f"At most {MAX_OPEN} requests can wait for their replies."))
            return
        # It is handed in at once, so that it cannot arrive after the news that its sender has left.
        task = asyncio.create_task(self._reply(self._desk.ask(self._seat, message)))
        self._replying.add(task)
        task.add_done_callback(self._replying.discard)

    def on_frame(self, frame: bytes) -> None:
        """Every frame comes through here. Any stage can draw it from these bytes alone."""

    def on_close(self) -> None:
        self._desk.leave(self._seat)

    async def _reply(self, job: Future[str | bytes | None]) -> None:
        reply = await asyncio.wrap_future(job)
        if reply is not None:
            await self.send(reply)
        if isinstance(reply, bytes) and is_frame(reply):
            self.on_frame(reply)

    async def send(self, reply: str | bytes) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # the tab has just been closed
            if isinstance(reply, bytes):
                await self._socket.send_bytes(reply)
            else:
                await self._socket.send_text(reply)


class Live:
    def __init__(
        self,
        max_connections: int = MAX_CONNECTIONS,
        desk: Callable[[], Desk] = shared_desk,
        connection: Callable[[WebSocket, Desk], Connection] = Connection,
    ) -> None:
        self._free, self._desk, self._connection = max_connections, desk, connection

    def routes(self) -> list[WebSocketRoute]:
        """The route is `svmviz-live` beside the page, under whatever base path the page has."""
        return [WebSocketRoute(p, self.serve) for p in ("/svmviz-live", "/{base:path}/svmviz-live")]

    async def serve(self, socket: WebSocket) -> None:
        if not from_own_page(socket):
            await socket.close(POLICY_VIOLATION)
            return
        if not self._free:
            await socket.close(TRY_AGAIN_LATER)
            return
        connection = self._connection(socket, self._desk())
        self._free -= 1
        try:
            await socket.accept()
            while (event := await socket.receive())["type"] == "websocket.receive":
                if event.get("text") is None:
                    await connection.send(refusal("The message must be text, not bytes."))
                else:
                    await connection.on_message(event["text"])
        except (WebSocketDisconnect, RuntimeError):
            pass
        finally:
            self._free += 1
            connection.on_close()


def from_own_page(socket: WebSocket) -> bool:
    try:
        origin = urlsplit(socket.headers.get("origin", "")).netloc
    except ValueError:
        return False
    return bool(origin) and origin.lower() == socket.headers.get("host", "").lower()
