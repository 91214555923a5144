"""What Python replies. Each reply comes merged with an `Envelope`."""

from typing import Any, Literal, NotRequired, TypedDict

from svmviz.protocol.messages.shapes import (
    AnswerForm,
    Choices,
    Data,
    DataSection,
    Deck,
    Document,
    Frame,
    Layout,
    Panel,
    Pin,
    Values,
)


class Envelope(TypedDict, total=False):
    id: int | None  # of the request, if it could be read
    hash: str  # by which the session now knows the request's points
    # Each of these takes the place of the reply.
    error: str  # a sentence for the user
    unknown: bool  # the session has not the points that were named, and needs them whole
    superseded: bool  # the stage's own client has dropped the request for a newer one


class Opening(TypedDict):
    layout: Layout
    doc: Document
    slot: str  # the data set or lesson whose address resumes this work
    name: str
    origin: str | None  # a hash, if the document comes from a table, a file, a link or a lesson
    choices: NotRequired[Choices]  # if it comes from a table
    # Only for an address:
    notices: NotRequired[list[str]]
    present: NotRequired[bool]
    explore: NotRequired[Values]  # the settings of Explore, which a lesson's address keeps


class RepairReply(TypedDict):
    parts: Values | None  # they replace those of the document; a sound one has none


class FrameReply(TypedDict):
    frame: Frame


class FirstViewReply(TypedDict):
    main: Panel
    margin: float | str | None


class FigureReply(TypedDict):
    figure: NotRequired[Any]  # Plotly's, if there is a 3D view


class ProbeReply(TypedDict):
    lines: list[str]


class DataControlsReply(TypedDict):
    sections: list[DataSection]
    thumbnails: dict[str, list[list[float]]]  # by data set: [x, y, label], in the unit square


class NumberReply(TypedDict):
    value: float | str  # of the setting


class ChunkReply(TypedDict):
    chunk: list[float]


class PinReply(TypedDict):
    pin: Pin


class AdaptReply(TypedDict, total=False):
    """The fields that change, if any do."""

    data: Values
    viewpoint: Values


class LessonChange(TypedDict):
    knobs: Values
    settings: Values
    data: NotRequired[Data]


class ChangeReply(TypedDict):
    change: LessonChange
    afresh: bool


class ExportReply(TypedDict):
    name: str  # of the file; a link has none
    text: str


class QrCodeReply(TypedDict):
    squares: list[str]  # rows of 0 and 1


class FormField(TypedDict):
    kind: Literal["toggle", "select", "several", "number", "file"]
    name: str  # under which its value is sent back
    label: str
    value: Any
    options: NotRequired[list[tuple[str, str]]]  # each is a value and its text
    help: NotRequired[str]
    disabled: NotRequired[bool]


class Preview(TypedDict):
    names: list[str]
    rows: list[list[str]]  # each starts with its number in the file


class TableForm(TypedDict, total=False):
    """All that the form for own data shows. A part that is absent is not shown."""

    prompt: str  # in the place of a table
    about: str  # how the file was understood
    preview: Preview
    reading: list[FormField]  # what the file leaves open
    choices: list[FormField]  # what is taken from it
    outcome: str  # what confirming would do. Without it, nothing can be confirmed
    refusal: str


class TableReply(TypedDict, total=False):
    missing: str  # the key of a file whose content is needed
    form: TableForm
    # These close the form. There is no opening if the choices give the points on the stage.
    opening: Opening
    choices: Choices


class DeckReply(TypedDict):
    deck: Deck


class SheetReply(TypedDict):
    """A slide on paper. The texts are markup, but for `key`, and the pictures are SVG."""

    heading: str
    text: str
    points: list[list[str]]
    form: AnswerForm | None
    pictures: list[str]
    # Only the key has these.
    keyPictures: list[str] | None  # in the place of the others
    key: str
    solution: str
    notes: str


class ForgetReply(TypedDict):
    """It says only that the request is done."""
