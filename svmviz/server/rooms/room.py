"""One room, in memory: who is in it, what it shows, and what it has been asked."""

import asyncio
import hmac
import json
import time
from dataclasses import dataclass, field
from typing import Protocol, Unpack

from svmviz.core.errors import UserError
from svmviz.document.fields import Text, read_array, refusal
from svmviz.protocol.messages.room import MAX_SEATS, News, RoomActivity
from svmviz.questions.submitting import LONGEST_ANSWER

BUDGET = 4_000_000  # bytes a second to all phones, since a hall shares one radio
SHORTEST_WAIT = 0.05  # seconds between two frames
TALLY_WAIT = 0.2  # seconds between two tallies
FOLLOWED = ("state", "frame")  # the parts that only a phone that follows gets
PUSHED = b"P"  # the first byte of a frame that nobody has asked for


class Peer(Protocol):
    def send(self, message: str | bytes, topic: str = "") -> None: ...


def news(kind: str, **parts: Unpack[News]) -> str:
    return json.dumps({"room": kind} | parts, separators=(",", ":"))


@dataclass(eq=False)
class Student:
    """A seat outlasts its connection, so that a phone that comes back has its answer still."""

    seat: int
    order: int  # of joining
    peer: Peer | None = None
    following: bool = True
    answer: list[float] | str | None = None
    sent: dict[str, str | bytes] = field(default_factory=dict)
    unseen: int = 0  # messages that the phone has yet to confirm


class Room:
    def __init__(self, code: str, secret: str, locked: bool = False) -> None:
        self.code, self.secret = code, secret
        self.locked = locked  # whether only those who have had a seat can join
        self.lecturer: Peer | None = None
        self.left_at = time.monotonic()  # when the lecturer was last here
        self.students: dict[str, Student] = {}  # by their tokens
        self.document = news("copy", doc=None)  # for a student who wants a copy
        self._activity: RoomActivity | None = None
        self._latest: dict[str, str | bytes] = {}
        self._shown, self._counted = asyncio.Event(), asyncio.Event()
        self._tasks = [asyncio.create_task(loop()) for loop in (self._broadcast, self._tally)]

    @property
    def present(self) -> list[Student]:
        return [student for student in self.students.values() if student.peer]

    @property
    def _round(self) -> int | None:
        return self._activity["round"] if self._activity else None

    def set_lecturer(self, peer: Peer | None) -> None:
        self.lecturer, self.left_at = peer, time.monotonic()
        self._counted.set()

    def show(self, part: str, message: str | bytes) -> None:
        """The latest "slide", "state", "frame" or "activity". A phone gets no earlier one."""
        self._latest[part] = message
        self._shown.set()

    def ask(self, activity: RoomActivity | None) -> None:
        """Start, freeze or end an activity. A new round has no answers yet."""
        if (activity["round"] if activity else None) != self._round:
            self._send_tally()  # or the last answers of the round would be lost
            for student in self.students.values():
                student.answer = None
        self._activity = activity
        self.show("activity", news("activity", activity=activity))
        self._counted.set()

    def join(self, token: str, peer: Peer, seat: int = 0) -> Student:
        """By naming its seat, a phone proves that it was here before the server's restart."""
        if token not in self.students:
            if self.locked and seat != self._seat_of(token):
                raise UserError("The lecturer has locked this room.")
            self._make_space()
            self.students[token] = Student(self._seat_of(token), len(self.students))
        student = self.students[token]
        if student.peer is not peer:
            student.peer, student.sent, student.unseen = peer, {}, 0
            self._shown.set()
            self._counted.set()
        return student

    def _seat_of(self, token: str) -> int:
        """The same after a restart, and never another's, since the lecturer knows answers by it."""
        digest = hmac.digest(self.secret.encode(), token.encode(errors="replace"), "sha256")
        return int.from_bytes(digest[:6])

    def _make_space(self) -> None:
        if len(self.students) < MAX_SEATS:
            return
        for token, student in self.students.items():
            if not student.peer and not student.answer:
                del self.students[token]
                return
        raise UserError(f"This room is full: it has {MAX_SEATS} seats.")

    def leave(self, student: Student, peer: Peer) -> None:
        if student.peer is peer:
            student.peer = None
            self._counted.set()

    def seen(self, student: Student) -> None:
        student.unseen = max(student.unseen - 1, 0)
        self.follow(student, student.following)

    def follow(self, student: Student, following: bool) -> None:
        """A phone that comes back from its own copy gets the picture anew."""
        if following and not student.following:
            student.sent = {k: sent for k, sent in student.sent.items() if k not in FOLLOWED}
        student.following = following
        if not student.unseen and self._missing(student):
            self._shown.set()

    def answer(self, student: Student, round: object, values: object) -> None:
        """One for a round that is over or frozen comes too late, and is left out."""
        activity = self._activity
        if not activity or activity["round"] != round or not activity["open"]:
            return
        if activity["kind"] != "point":
            answer = Text(LONGEST_ANSWER).read("An answer", values)
        elif abs((answer := read_array("An answer", values, (3,)).tolist())[2]) != 1:
            raise refusal("A point's class", "-1 or 1", answer[2])
        student.answer = answer
        self._counted.set()
        if student.peer:
            student.peer.send(news("taken", round=activity["round"], answer=answer), topic="taken")

    def close(self) -> None:
        self._send_tally()
        for task in self._tasks:
            task.cancel()
        for student in self.present:
            if student.peer:
                student.peer.send(news("closed"))

    def _missing(self, student: Student) -> list[str]:
        """An activity comes after the picture that it is about. A phone that is answering gets the
        slide too, which may have been edited."""
        parts = ("slide", *(FOLLOWED if student.following else ()), "activity")
        return [part for part in parts if student.sent.get(part) is not self._latest.get(part)]

    async def _broadcast(self) -> None:
        """A phone gets more only once it has confirmed the last, so a slow one skips frames."""
        while True:
            await self._shown.wait()
            self._shown.clear()
            start, size = time.monotonic(), 0
            for student in self.present:
                for part in [] if student.unseen else self._missing(student):
                    student.sent[part] = message = self._latest[part]
                    student.unseen += 1
                    size += len(message)
                    if student.peer:
                        student.peer.send(message)
                await asyncio.sleep(0)  # the lecturer's next request goes first
            await asyncio.sleep(start + max(size / BUDGET, SHORTEST_WAIT) - time.monotonic())

    async def _tally(self) -> None:
        while True:
            await self._counted.wait()
            self._counted.clear()
            self._send_tally()
            await asyncio.sleep(TALLY_WAIT)

    def _send_tally(self) -> None:
        answers = {s.seat: s.answer for s in self.students.values() if s.answer is not None}
        if self.lecturer:
            tally = news("tally", joined=len(self.present), round=self._round, answers=answers)
            self.lecturer.send(tally, topic=f"tally {self._round}")
