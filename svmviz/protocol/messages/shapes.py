"""The larger parts of requests and replies, as they are in JSON: a document, a frame, a layout."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from svmviz.document.viewpoint import Camera
from svmviz.drawing.marks import (
    Assessment,
    ClickTarget,
    HeightScale,
    Offer,
    Reading,
    Readout,
    Stop,
    Writes,
)
from svmviz.drawing.marks.styles import Style
from svmviz.protocol.messages.schema import Sent
from svmviz.protocol.search import Shortcut

Values = dict[str, Any]  # settings, or a lesson's parameters, by name
Pair = list[float]
Box = list[Pair]  # the lower corner and the upper corner
Array = Annotated[Any, Sent("ArrayLike<number>")]  # packed in Python, and a typed array over there
Colors = Mapping[str, Mapping[str, str]]  # for each theme, by name


class Data(TypedDict):
    name: str
    features: list[str]
    classes: list[str]
    X: list[list[float]]
    y: list[float]
    weights: NotRequired[list[float]]  # absent if every row weighs 1
    names: NotRequired[list[str]]  # of the first rows
    held: list[int]  # the rows that are held out
    separate_test: NotRequired[bool]  # whether they came as a test set
    scaling: dict[str, list[float]] | None
    edited: bool


class KnownData(TypedDict):
    """Points that the session has, and the edit since, as `document/points.py` reads it."""

    hash: str
    edit: Values


class Pin(TypedDict):
    paths: list[list[Pair]]
    settings: Values | None
    name: str
    scores: str


class Viewpoint(TypedDict):
    box: Box | None
    stretch: bool
    camera: Camera | None
    pins: list[Pin]
    story: NotRequired[float | None]


class DeckSlide(TypedDict):
    """`decks/slide.py` explains the fields. Browsers store this, so a new one must be optional."""

    deck: str
    id: str
    title: str
    heading: str
    text: str
    solution: str
    notes: str
    macros: str
    equations: NotRequired[list[str]]
    incremental: NotRequired[bool]
    mistakes: list[str]
    choices: list[str]
    right: list[int]
    picture: bool
    second: bool
    settings: Values
    data: Data | None
    viewpoint: Values
    queries: list[str]
    controls: list[str]
    labels: NotRequired[list[list[Any]]]
    ask: str
    about: NotRequired[str]
    reveal: list[str]
    vary: NotRequired[bool]
    student: NotRequired[str]
    another: NotRequired[int]
    example: NotRequired[str]
    polled: NotRequired[bool]
    lesson: str
    steps: list[int]


class Deck(TypedDict):
    version: int
    name: str
    title: str
    slides: list[DeckSlide]
    slots: list[str]  # of the work on each slide
    images: dict[str, str]  # as data addresses, by their files' names
    mistakes: list[str]


class Document(TypedDict):
    """All that a visitor has chosen and made on one page."""

    lesson: str | None
    settings: Values
    data: Data
    knobs: Values
    viewpoint: Viewpoint
    slide: NotRequired[DeckSlide]  # which the lesson is made from


class Choices(TypedDict):
    """What was taken from a table. Browsers store this with the work, so a field that is added
    must be optional."""

    files: list[tuple[str, str]]  # the digest of the cells and the name, then those of a test file
    decimal: str | None
    label: str
    classes: list[str]
    split: float | None
    merged: bool
    columns: list[str]
    at_median: NotRequired[bool]
    # The options of the reading change the digest of the cells, but not that of the `source` bytes.
    encoding: NotRequired[str | None]
    header: NotRequired[bool | None]
    source: NotRequired[str]
    dropped: NotRequired[int]  # rows that lack a value
    sampled_from: NotRequired[int | None]


class Mark(TypedDict):
    """The fields of all the kinds in `drawing/marks`."""

    kind: str
    style: str
    at: Array  # coordinates, point after point
    name: NotRequired[str]
    alpha: NotRequired[float]
    size: NotRequired[float | Array]
    rows: NotRequired[Array | None]
    knob: NotRequired[str]
    scale: NotRequired[HeightScale | None]
    writes: NotRequired[Writes | None]
    text: NotRequired[str]
    side: NotRequired[Pair]
    value: NotRequired[float | None]
    values: NotRequired[Array | None]  # from −127 to 127
    shape: NotRequired[Pair]
    columns: NotRequired[int]


class Panel(TypedDict):
    kind: Literal["Panel"]
    invitation: str
    marks: list[Mark]
    box: Box
    titles: list[str]
    ratio: float | None
    ticks: list[list[tuple[float, str]] | None]
    note: str
    editable: bool
    targets: list[ClickTarget]
    wider: Box | None  # that would take in what has been typed


class Panel3D(TypedDict):
    kind: Literal["Panel3D"]
    marks: list[Mark]
    axes: list[list[Mark]]  # each is a line and its labels
    box: Box
    aspect: list[float]  # how long the box's sides look
    note: str
    titles: list[str]
    camera: Camera
    profile: Camera  # of the Side button
    story: list[Stop]


class Control(TypedDict):
    """The fields of all the kinds in `document/controls.py`, and of a lesson's button."""

    kind: str
    label: str
    name: str
    default: NotRequired[Any]
    help: NotRequired[str]
    setting: NotRequired[bool]  # whether it sets a setting, or else a lesson's parameter
    when: NotRequired[dict[str, list[Any]]]
    low: NotRequired[float]
    high: NotRequired[float]
    step: NotRequired[float]
    log: NotRequired[bool]
    play: NotRequired[bool]
    seconds: NotRequired[float]
    infinite: NotRequired[bool]
    stops: NotRequired[list[float] | None]
    options: NotRequired[dict[str, str]]
    longest: NotRequired[int]
    more: NotRequired[bool]
    common: NotRequired[list[str]]
    keywords: NotRequired[dict[str, str]]
    formula: NotRequired[str]
    formula_at_infinity: NotRequired[str]
    scale: NotRequired[float]
    typed: NotRequired[Pair | None]
    optional: NotRequired[bool]
    variants: NotRequired[list[tuple[dict[str, list[Any]], str]]]
    unit: NotRequired[str]
    inverted: NotRequired[bool]


class ControlGroup(TypedDict):
    title: str
    controls: list[Control]


class DataRow(TypedDict):
    """A control of `document/data_controls.py`, with its present value."""

    control: Control
    value: Any
    disabled: bool
    changes: Mapping[str, Mapping[str, Any]]  # the settings that each option changes


class DataSection(TypedDict):
    title: str
    rows: list[DataRow]


class TileValue(TypedDict):
    control: Control
    values: list[float | str]
    index: int
    shown: float | str


class Tile(TypedDict):
    panel: Panel
    name: str
    values: list[TileValue]
    caption: str
    settings: Values
    margin: float | None


class Numbers(TypedDict):
    formulas: list[str]
    notes: list[str]
    tables: list[list[list[str]]]
    exact: dict[str, list[str]]  # in the place of these columns of the tooltips
    latex: str  # a worked solution to copy


class Computation(TypedDict):
    """A long computation that the second view waits for. The stage asks for it chunk by chunk."""

    key: str
    chunks: int


class Converted(TypedDict):
    """A setting's value, and the number that a control with this unit shows for it."""

    value: float | str
    unit: str
    shown: float | str


class Picture(TypedDict):
    main: Panel
    side: Panel | Panel3D | None
    tiles: list[Tile]  # they take the place of both views
    columns: int  # of tiles
    views: Sequence[Sequence[Offer]]  # the second view's choices, then those within the chosen one
    computation: Computation | None
    tooltips: dict[str, Any]  # what hovering on a point says, as a column for each name
    notable: Array  # the rows that the S key visits
    margin: float | str | None
    colors: Colors  # what it changes in the palettes


class Text(TypedDict):
    title: str
    readouts: Sequence[Readout]
    formulas: list[str]  # LaTeX
    sentence: str
    offer: Offer | None
    back: Offer | None
    numbers: Numbers | None
    readings: Mapping[str, Reading]  # of the texts in boxes, by the control's name
    inUse: Mapping[str, Sequence[float]]  # the part of a slider's range that has an effect
    stated: dict[str, Converted]  # the settings that the course states as other numbers


class Frame(Picture, Text):
    assessment: Assessment


class Step(TypedDict):
    html: str
    kind: str
    controls: list[Control]
    story: int | None
    sweeps: bool
    views: str
    tools: bool
    typed: list[str]  # the knobs whose texts a challenge judges once they are submitted
    name: NotRequired[str]  # in the place of its number


class Options(TypedDict):
    label: str
    options: list[str]  # markup


class AnswerPart(TypedDict):
    knob: str  # that holds the answer
    prompt: str  # of the box to type in, if there is one
    example: str
    groups: list[Options]


class AnswerForm(TypedDict):
    parts: list[AnswerPart]
    version: str  # of the question. Answers to another are void


class SlideLayout(TypedDict):
    heading: str  # markup
    order: list[int]  # the steps that the deck shows
    form: AnswerForm | None


class LessonTitle(TypedDict):
    name: str
    title: str


class Lesson(LessonTitle):
    steps: list[Step]
    carries: bool  # whether its points can be opened in Explore
    slide: NotRequired[SlideLayout]


class Rule(TypedDict):
    """Settings that come along when a value is `picked`, `when` others have certain values."""

    picked: Values
    when: Values
    settings: Values


class OfferGroup(TypedDict):
    """Buttons that are shown `when` some settings have certain values."""

    when: Values
    offers: list[Offer]


class Export(TypedDict):
    what: str
    label: str
    help: str


class Words(TypedDict):
    """What the first screen says."""

    title: str
    about: dict[str, str]  # for each task
    invitation: str
    start: str


class Layout(TypedDict):
    """What a page has, apart from its document."""

    palettes: Colors
    styles: dict[str, Style]
    styles3d: dict[str, Style]  # those that differ in 3D
    lesson: Lesson | None
    lessons: list[LessonTitle]
    decks: dict[str, str]  # the titles of those that come with svmviz, by their names
    controls: list[Control]
    exercise: list[ControlGroup]  # of the sheet "For exercises"
    notation: Values  # the settings that its words follow, which hold for every page
    rules: list[Rule]
    words: Words
    tasks: list[Offer]
    datasets: dict[str, list[Offer]]  # for each task
    comparisons: list[OfferGroup]
    shortcuts: list[Shortcut]  # of the search
    classStyles: list[str]
    exports: list[Export]
    defaults: Values
    source: list[str]  # the settings that decide which points there are
    preparation: list[str]  # the settings that decide how they are prepared
    editable: bool
    maxPoints: int
    maxPins: int
    shape: float | None  # width over height, where the frames are fixed beforehand
    # A host may add these.
    following: NotRequired[bool]  # whether the frames are a lecturer's, so that nothing can change
    polled: NotRequired[bool]  # whether a slide's answer goes to a room, and is not checked here
    embedded: NotRequired[bool]  # whether the stage is in another page, and stays on its subject
