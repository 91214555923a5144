"""A connection that can drive a room or sit in one. Its room messages start with {"room":."""

import asyncio
import itertools
import json
import re
import time
from typing import Any

from starlette.websockets import WebSocket

from svmviz.core.errors import UserError
from svmviz.document.fields import Choice, refusal
from svmviz.export.qr import qr_squares
from svmviz.protocol.messages import room as messages
from svmviz.protocol.messages import schema
from svmviz.protocol.packing import compressed
from svmviz.server.rooms.registry import ABSENCE, Registry, code_of, new_secret
from svmviz.server.rooms.room import PUSHED, Room, Student, news
from svmviz.server.routes.live import Connection
from svmviz.server.workers import WorkerPool

RATE, BURST = 100, 200  # messages a second, and at once; further ones wait
COSTS = {"open": 50, "copy": 100, "join": 10, "answer": 4}  # in messages, where more than one
WRONG_CODE_WAIT = 1  # second
LONGEST = {"lecturer": 1_500_000, "other": 2000}  # characters of a message
LONGEST_STATE = 100_000
SECRET = re.compile(r"[0-9a-z]?-[0-9a-f]{48}")
_NUMBERS = itertools.count()  # of the connections, in the order in which they were opened


class RoomConnection(Connection):
    def __init__(self, socket: WebSocket, pool: WorkerPool, registry: Registry) -> None:
        super().__init__(socket, pool)
        self._registry = registry
        self._room: Room | None = None
        self._student: Student | None = None
        self._token: str | None = None  # the only one that this connection can join with
        self._number = next(_NUMBERS)
        self._free_at = 0.0  # when all that this connection has sent will have been paid for

    @property
    def _drives(self) -> bool:
        return self._room is not None and self._room.lecturer is self

    def on_frame(self, frame: bytes) -> None:
        if self._room and self._drives:
            self._room.show("frame", PUSHED + compressed(frame))

    def on_close(self) -> None:
        super().on_close()
        self._leave()

    def _leave(self) -> None:
        room = self._room
        if room and self._student:
            room.leave(self._student, self)
        elif room and self._drives:
            room.set_lecturer(None)
            check = self._registry.close_if_abandoned
            asyncio.get_running_loop().call_later(ABSENCE + 1, check, room)
        self._room = self._student = None

    async def on_message(self, message: str) -> None:
        if not message.startswith('{"room":'):
            await super().on_message(message)
            return
        kind = ""
        try:
            given = self._parse(message)
            kind = Choice(messages.ROOM_MESSAGES).read("room", given.pop("room"))
            await self._pay(COSTS.get(kind, 1))
            said = schema.read(messages.ROOM_MESSAGES[kind], "The message", given)
            if kind == "open":
                self._open(said)
            elif kind == "join":
                await self._join(said)
            elif kind in messages.OF_LECTURERS:
                self._drive(said)
            else:
                self._take_part(kind, said)
        except UserError as error:
            await self._pay(1)
            self.send(news("refused", what=kind, cause=str(error)))

    def _parse(self, message: str) -> dict[str, Any]:
        longest = LONGEST["lecturer" if self._drives else "other"]
        if len(message) > longest:
            raise UserError(
                f"The message has {len(message):,} characters; the limit is {longest:,}."
            )
        try:
            return dict(json.loads(message))
        except (ValueError, RecursionError):
            raise UserError("The message is not JSON.") from None

    async def _pay(self, cost: int) -> None:
        now = time.monotonic()
        self._free_at = max(self._free_at, now) + cost / RATE
        if (wait := self._free_at - now - BURST / RATE) > 0:
            await asyncio.sleep(wait)

    def _open(self, given: messages.OpenRoom) -> None:
        prefix = self._socket.headers.get("x-svmviz-seat", "")
        latest = given.latest or ""
        secret = (
            given.secret
            or (self._registry.find(code_of(latest)) and latest)
            or new_secret(prefix if re.fullmatch("[0-9a-z]", prefix) else "")
        )
        if not SECRET.fullmatch(secret):
            raise refusal("secret", "one that this server has given", secret)
        self._leave()
        room = self._room = self._registry.open(secret, bool(given.locked))
        before = room.lecturer
        room.set_lecturer(self)
        if before:
            before.send(news("moved"))
        address = f"{given.page}r/{room.code}"
        squares = qr_squares(address)
        self.send(
            news("opened", secret=secret, address=address, squares=squares, locked=room.locked)
        )

    async def _join(self, given: messages.JoinRoom) -> None:
        """A phone repeats this now and then, to learn whether its connection is alive."""
        room, token = self._registry.find(given.code), given.token
        if not room:
            await asyncio.sleep(WRONG_CODE_WAIT)
            raise UserError("No room is open at this address.")
        if self._token not in (None, token):
            raise UserError("A connection has one seat.")
        if room is not self._room or room.students.get(token) is not self._student or self._drives:
            self._leave()
        before = room.students[token].peer if token in room.students else None
        if isinstance(before, RoomConnection) and before._number > self._number:
            # This was on its way while the phone reloaded, reconnected or opened another tab.
            self.send(news("moved"))
            return
        student = room.join(token, self, given.seat)
        self._room, self._student, self._token = room, student, token
        room.follow(student, given.following)
        self.send(news("joined", seat=student.seat, order=student.order, away=not room.lecturer))
        if before and before is not self:
            before.send(news("moved"))

    def _drive(self, given: object) -> None:
        room = self._room
        if not room or not self._drives:
            raise UserError("Only the lecturer's tab can do that.")
        if isinstance(given, messages.ShowState):
            state = news("state", state=given.state)
            if len(state) > LONGEST_STATE:
                raise UserError("The pins are too many to send to the room.")
            room.show("state", state)
        elif isinstance(given, messages.ShowSlide):
            room.show("slide", news("slide", slide=given.slide, images=given.images))
        elif isinstance(given, messages.OfferDocument):
            room.document = news("copy", doc=given.doc)
        elif isinstance(given, messages.SetActivity):
            room.ask(given.activity)
        elif isinstance(given, messages.LockRoom):
            room.locked = given.locked
        else:
            self._room = None
            self._registry.close(room)

    def _take_part(self, kind: str, given: object) -> None:
        room, student = self._room, self._student
        if not room or not student or student.peer is not self:
            raise UserError("Join a room first.")
        if kind == "seen":
            room.seen(student)
        elif isinstance(given, messages.GiveAnswer):
            room.answer(student, given.round, given.values)
        else:
            self.send(room.document)
