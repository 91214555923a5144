"""What the stage can ask. Each request also has an `id`, and its name in `ask`."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated, Any

from svmviz.core.arrays import Floats
from svmviz.core.errors import UserError
from svmviz.document.fields import LARGEST, Choice, Number, Text, read_array
from svmviz.document.notation import Stated
from svmviz.document.scenefile import MAX_FILE
from svmviz.document.settings import Settings
from svmviz.document.viewpoint import Viewpoint
from svmviz.drawing.marks.styles import PALETTES
from svmviz.protocol.messages import schema, shapes
from svmviz.protocol.messages.room import MAX_ROUNDS, MAX_SEATS
from svmviz.protocol.messages.schema import Sent
from svmviz.protocol.messages.shapes import Values
from svmviz.questions.submitting import LONGEST_ANSWER

CheckedSettings = Annotated[Settings, Sent(Values, Settings.from_json)]
Points = Annotated[object, Sent(shapes.Data | shapes.KnownData)]  # the session reads them
AnySlide = Annotated[object, Sent(shapes.DeckSlide | None)]  # `decks/slide.py` reads it
EXPORTS = ("main", "side", "handout", "script", "table", "scene", "link", "slide")
Theme = Annotated[str, Choice(PALETTES)]


@dataclass(frozen=True, kw_only=True)
class OpenRequest:
    """A page and its first document. The first of these fields that is given says which."""

    slide: AnySlide = None  # an address beside it still says whether to present
    address: Annotated[str, Text(100_000)] | None = None  # its query
    file: Annotated[str, Text(MAX_FILE)] | None = None  # the text of a scene file
    entry: Values | None = None  # of the storage `svmviz-points-1`
    lesson: str | None = None
    settings: CheckedSettings = field(default_factory=Settings)


@dataclass(frozen=True, kw_only=True)
class RepairRequest:
    """A stored document, any part of which but the points may be damaged."""

    data: Points
    lesson: Any = None
    slide: AnySlide = None
    settings: Any = None
    knobs: Any = None
    viewpoint: Any = None


@dataclass(frozen=True, kw_only=True)
class Poll:
    """What a room has been asked, and those of its answers that are to be shown."""

    question: Annotated[str, Choice(("slide", "line", "challenge"))]
    rounds: list[dict[str, Annotated[str, Text(LONGEST_ANSWER)]]]  # each by seat
    revealed: bool = False  # a slide's step says it for its question

    def __post_init__(self) -> None:
        if len(self.rounds) > MAX_ROUNDS or any(len(each) > MAX_SEATS for each in self.rounds):
            raise UserError(f"A question can have {MAX_ROUNDS} rounds of {MAX_SEATS} answers.")


@dataclass(frozen=True, kw_only=True)
class Progress:
    """The chunks of a long computation that the stage has gathered."""

    key: str = ""
    done: Annotated[object, Sent(list[list[float]])] = None  # its width depends on the chart


@dataclass(frozen=True, kw_only=True)
class DocumentRequest:
    """A request about the document on the stage."""

    settings: CheckedSettings
    data: Points
    lesson: str | None = None
    slide: AnySlide = None
    knobs: Values = field(default_factory=dict)
    viewpoint: Annotated[Viewpoint, Sent(Values, Viewpoint.from_json)] = field(
        default_factory=Viewpoint
    )
    stated: dict[str, Stated] = field(default_factory=dict)  # they take the place of settings
    poll: Poll | None = None
    progress: Progress | None = None


@dataclass(frozen=True, kw_only=True)
class FrameRequest(DocumentRequest):
    numbers: bool = False  # whether the formulas and tables under "Numbers" are wanted
    draft: bool = False  # whether the hand is moving, so that a coarser frame will do
    detail: Annotated[float, Number(0.25, 1)] = 1  # of a draft's curves and surfaces
    side: bool = True  # whether the second view is on the screen, and so is wanted
    after: bool = False  # whether it follows the first view of this very document


@dataclass(frozen=True, kw_only=True)
class FigureRequest(DocumentRequest):
    theme: Theme = "light"
    scale: Annotated[float, Number(0.5, 4)] = 1


@dataclass(frozen=True, kw_only=True)
class ProbeRequest(DocumentRequest):
    at: Annotated[Floats, Sent(shapes.Pair, lambda value: read_array("at", value, (2,)))]


@dataclass(frozen=True, kw_only=True)
class DataControlsRequest(DocumentRequest):
    all: bool = False  # whether every data set is wanted, or only the first few


@dataclass(frozen=True, kw_only=True)
class NumberRequest:
    """What was typed in a box for a number, and the numbers that the box takes."""

    text: Annotated[str, Text(200)]
    label: Annotated[str, Text(200)]
    low: float = -LARGEST
    high: float = LARGEST
    whole: bool = False
    infinite: bool = False
    unit: str = ""  # if it has one, its range is that of the setting
    rows: Annotated[int, Number(0, 1e9, whole=True)] = 0  # that are fitted


@dataclass(frozen=True, kw_only=True)
class ChunkRequest(DocumentRequest):
    chunk: int


@dataclass(frozen=True, kw_only=True)
class AdaptRequest(DocumentRequest):
    to: CheckedSettings


@dataclass(frozen=True, kw_only=True)
class ActRequest(DocumentRequest):
    action: str


@dataclass(frozen=True, kw_only=True)
class TurnRequest(DocumentRequest):
    step: int


@dataclass(frozen=True, kw_only=True)
class ExportRequest(DocumentRequest):
    what: Annotated[str, Choice(EXPORTS)]
    theme: Theme = "light"
    model: bool = True  # whether a picture shows it


@dataclass(frozen=True, kw_only=True)
class AskedQuestion(DocumentRequest):
    title: Annotated[str, Text(500)]
    void: bool = False  # whether the question was changed after these answers


@dataclass(frozen=True, kw_only=True)
class ResultsRequest:
    questions: list[AskedQuestion]


@dataclass(frozen=True, kw_only=True)
class QrCodeRequest:
    address: Annotated[str, Text(10_000)]


@dataclass(frozen=True, kw_only=True)
class TableFile:
    """A file that the visitor has brought. Its content is sent only when a reply asks for it."""

    key: Annotated[str, Text(100)]  # any text that the stage uses for this file alone
    name: Annotated[str, Text(1000)]
    size: int  # in bytes
    content: str | None = None  # in base64


def _stored_choices(value: object) -> shapes.Choices | None:
    """Damaged ones count as none, so that the form still opens."""
    with suppress(UserError):
        choices: shapes.Choices = schema.read(shapes.Choices, "choices", value)
        return choices if choices["files"] else None
    return None


@dataclass(frozen=True, kw_only=True)
class TableRequest:
    """The form for own data, as it stands. Only the files are remembered between requests."""

    settings: CheckedSettings
    file: TableFile | None = None
    test: TableFile | None = None
    values: Values = field(default_factory=dict)  # of the fields that were changed, by name
    shown: str | None = None  # the name of the own data on the stage, if there are any
    before: Annotated[shapes.Choices | None, Sent(shapes.Choices | None, _stored_choices)] = None
    confirm: bool = False


@dataclass(frozen=True, kw_only=True)
class DeckRequest:
    """One that comes with svmviz, or else one in these files."""

    name: Annotated[str, Text(200)] | None = None
    files: dict[str, str] = field(default_factory=dict)  # in base64, by their names


@dataclass(frozen=True, kw_only=True)
class SheetRequest:
    slide: AnySlide


@dataclass(frozen=True)
class ForgetRequest:
    """Drop the session's files, points and warm starts."""
