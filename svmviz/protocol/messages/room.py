"""What a stage and a room say to each other. Each message has its name in `room`."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from svmviz.document.fields import Number, Text
from svmviz.document.viewpoint import Camera
from svmviz.protocol.messages.schema import Sent
from svmviz.protocol.messages.shapes import DeckSlide, Document, Frame, Pin, Values

MAX_SEATS, MAX_ROUNDS = 300, 20
Count = Annotated[int, Number(0, 2**53, whole=True)]


class RoomActivity(TypedDict):
    """A point and its class are three numbers. The others are questions, with a text as answer."""

    kind: Literal["point", "slide", "line", "challenge"]
    round: Count
    open: bool  # whether it still takes answers
    version: NotRequired[Annotated[str, Text(100)]]  # of the slide's question
    pauses: NotRequired[Count]  # in the slide's text, that the lecturer has passed
    lesson: NotRequired[Annotated[str, Text(100)]]  # whose challenge it is


class RoomData(TypedDict):
    classes: list[str]
    features: list[str]
    rows: int


class RoomState(TypedDict):
    """What the lecturer's stage shows, apart from the frame. Only the phones read it."""

    lesson: str | None
    # A frame says all that a slider changes, so only a lesson's controls need their values.
    settings: NotRequired[Values]
    knobs: NotRequired[Values]
    notation: Values
    data: RoomData
    pins: list[Pin]
    camera: Camera | None
    home: Camera  # of the 3D view
    position: float | None  # in its story
    shape: float  # the first view's width over its height
    missing: list[str]  # the seats whose points the lecturer has deleted


@dataclass(frozen=True, kw_only=True)
class OpenRoom:
    page: Annotated[str, Text(300)]  # the app's address, as others reach it
    secret: str | None = None  # of the room that this tab had
    latest: Annotated[str, Text(100)] | None = None  # the secret of another tab's room
    locked: bool | None = None


@dataclass(frozen=True, kw_only=True)
class JoinRoom:
    code: Annotated[str, Text(40)]
    token: Annotated[str, Text(100)]
    seat: Count = 0
    following: bool = True


@dataclass(frozen=True)
class ShowState:
    state: Annotated[object, Sent(RoomState)] = None


@dataclass(frozen=True)
class ShowSlide:
    """A phone has the server check the slide, and make its markup."""

    slide: Any = None
    images: Any = None  # made small, by their files' names


@dataclass(frozen=True)
class OfferDocument:
    doc: Any = None  # for a student who wants a copy


@dataclass(frozen=True)
class SetActivity:
    activity: RoomActivity | None = None


@dataclass(frozen=True)
class LockRoom:
    locked: bool = True


@dataclass(frozen=True)
class GiveAnswer:
    round: Any = None
    values: Any = None  # their number depends on the activity


@dataclass(frozen=True)
class Signal:
    """A message whose name says it all."""


OF_LECTURERS = {
    "state": ShowState,
    "slide": ShowSlide,
    "document": OfferDocument,
    "activity": SetActivity,
    "lock": LockRoom,
    "close": Signal,
}
OF_STUDENTS = {"seen": Signal, "answer": GiveAnswer, "copy": Signal}
ROOM_MESSAGES = {"open": OpenRoom, "join": JoinRoom} | OF_LECTURERS | OF_STUDENTS


class News(TypedDict, total=False):
    """What a room sends. The comments name the news that has each field."""

    what: str  # refused
    cause: str
    secret: str  # opened
    address: str
    squares: list[str]
    locked: bool
    seat: int  # joined
    order: int
    away: bool
    joined: int  # tally
    round: int | None
    answer: list[float] | str  # taken
    answers: dict[int, list[float] | str]
    state: Annotated[Any, Sent(RoomState)]  # state
    slide: Annotated[Any, Sent(DeckSlide)]  # slide
    images: Annotated[Any, Sent(dict[str, str])]
    doc: Annotated[Any, Sent(Document | None)]  # copy
    activity: RoomActivity | None  # activity
    frame: Frame  # the lecturer's, which comes packed and has no name
