"""The WebSocket route over which the stage sends its requests."""

import asyncio
import json
import uuid
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from svmviz.protocol.answer import answer
from svmviz.ui.cache import CACHE

MAX_CONNECTIONS = 400
MAX_RUNNING = 16  # requests at once; the others wait
# Threads that compete for the interpreter are slower than a queue, so requests take turns. One
# that outlasts its turn (in seconds) goes on in the background, and holds up nobody.
TURN = 0.03
POLICY_VIOLATION, TRY_AGAIN_LATER = 1008, 1013


class Live:
    def __init__(self, max_connections: int = MAX_CONNECTIONS) -> None:
        self._free = max_connections
        self._threads = ThreadPoolExecutor(MAX_RUNNING, "svmviz-fit")
        self._turn = asyncio.Lock()

    def routes(self) -> list[WebSocketRoute]:
        """The route is `svmviz-live` beside the page, under whatever base path the page has."""
        return [WebSocketRoute(p, self.serve) for p in ("/svmviz-live", "/{base:path}/svmviz-live")]

    async def serve(self, socket: WebSocket) -> None:
        if not _from_own_page(socket):
            await socket.close(POLICY_VIOLATION)
            return
        if not self._free:
            await socket.close(TRY_AGAIN_LATER)
            return
        self._free -= 1
        visitor = uuid.uuid4().hex
        try:
            await socket.accept()
            while (event := await socket.receive())["type"] == "websocket.receive":
                await socket.send_text(await self._reply(visitor, event.get("text")))
        except (WebSocketDisconnect, RuntimeError):  # the tab was closed during a fit
            pass
        finally:
            self._free += 1
            CACHE.take(visitor)

    async def _reply(self, visitor: str, message: str | None) -> str:
        if message is None:
            return json.dumps({"id": None, "error": "The message must be text, not bytes."})
        async with self._turn:
            job = asyncio.wrap_future(self._threads.submit(answer_for, visitor, message))
            await asyncio.wait([job], timeout=TURN)
        return await job


def answer_for(name: str, message: str) -> str:
    with CACHE.lend(name) as visitor:
        return answer(message, visitor)


def _from_own_page(socket: WebSocket) -> bool:
    try:
        origin = urlsplit(socket.headers.get("origin", "")).netloc
    except ValueError:
        return False
    return bool(origin) and origin.lower() == socket.headers.get("host", "").lower()
