"""What a picture is made of. A mark has a style from `styles.py`; one with a `name` is listed in
the legend. Coordinates have two columns in a `Panel` and three in a `Panel3D`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from svmviz.core.arrays import Floats, Ints
from svmviz.core.scaling import Scaling
from svmviz.document.controls import Control
from svmviz.document.viewpoint import Camera


@dataclass(frozen=True, eq=False)
class Mark:
    style: str
    at: Floats
    name: str = field(default="", kw_only=True)
    alpha: float = field(default=1.0, kw_only=True)  # times the style's opacity

    def mapped(self, move: Callable[[Floats], Floats]) -> Self:
        return replace(self, at=move(self.at))


@dataclass(frozen=True)
class Slide:
    """How a handle's height becomes a number: (height − origin) / unit, from low to high."""

    origin: float
    unit: float
    low: float
    high: float


@dataclass(frozen=True)
class Writes:
    """How a handle's place (x, y) becomes a setting's or knob's text, after `before`."""

    setting: str
    numbers: Sequence[Sequence[float]]  # each is a·x + b·y + c, and is given as (a, b, c)
    before: str = ""
    after: str = ""


@dataclass(frozen=True, eq=False)
class Points(Mark):
    size: float | Floats = 1.0  # times the style's radius
    rows: Ints | None = None  # the data set's row of each point, for hovering
    knob: str = ""  # if set, this one point can be dragged, and sets that knob of a lesson
    slide: Slide | None = None  # if set, `knob` names a setting instead, which this gives
    writes: Writes | None = None  # the same for a setting that is text


@dataclass(frozen=True, eq=False)
class Path(Mark):
    """A line through `at`. A row of NaN lifts the pen."""


@dataclass(frozen=True, eq=False)
class Area(Mark):
    """A filled polygon, or several with rows of NaN between them. In 3D it is flat and convex."""

    value: float | None = None  # from −1 to 1: a shade between the style's two colours


@dataclass(frozen=True, eq=False)
class Arrows(Mark):
    """`at` alternates between a tail and its head."""


@dataclass(frozen=True, eq=False)
class Label(Mark):
    """Text at the one point of `at`, pushed clear of it towards `side` (x right, y up).

    A part of `side` past 1 pushes it that many times as far.
    """

    text: str
    side: tuple[float, float] = (0, 0)


@dataclass(frozen=True, eq=False)
class Heatmap(Mark):
    """Cells that tile the box `at`, shaded by values in [−1, 1]. Row 0 is the lowest."""

    values: Floats


@dataclass(frozen=True, eq=False)
class Mesh(Mark):
    """A curved surface through a grid of vertices, which are listed row by row. It may be shaded
    by a value in [−1, 1] at each. The cells around a vertex of NaN are left out."""

    columns: int
    values: Floats | None = None


FRONT, SIDE = Camera(-102, 9), Camera(-90, 0)
Ticks = Sequence[tuple[float, str]]


@dataclass(frozen=True)
class ClickTarget:
    """A place in a chart, and the settings that a click nearest to it selects.

    In the main view it names a knob that holds a list, and the item that a click adds or takes out.
    """

    at: Sequence[float]
    settings: Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Panel:
    """A 2D picture. `box` is [[x0, y0], [x1, y1]], the region that must be visible."""

    marks: Sequence[Mark]
    box: Floats
    titles: tuple[str, str] = ("", "")
    ratio: float | None = 1.0  # y units to x units over the same length; None fills the plot
    ticks: tuple[Ticks | None, Ticks | None] = (None, None)  # None picks round numbers
    note: str = ""
    editable: bool = False  # whether this is the plane of the data, where points can be moved
    targets: Sequence[ClickTarget] = ()


@dataclass(frozen=True)
class Stop:
    """One picture in a 3D panel's story. The one with no camera and nothing hidden is whole."""

    caption: str
    camera: Camera | None = None
    hidden: Sequence[str] = ()  # styles
    rise: float = 1  # how far everything has risen from the floor


@dataclass(frozen=True, eq=False)
class Panel3D:
    """A 3D picture inside `box`, at equal scale unless `height` squeezes or stretches z."""

    marks: Sequence[Mark]
    box: Floats
    titles: tuple[str, str, str]
    height: float | None = None  # of the box, as a share of its longer side
    units: Scaling | None = None  # of the leading axes, whose ticks show the original values
    note: str = ""
    camera: Camera = FRONT
    profile: Camera = SIDE  # from the side, along the plane if there is one
    story: Sequence[Stop] = ()

    @property
    def aspect(self) -> Floats:
        """How long the box's sides look."""
        sides = self.box[1] - self.box[0]
        if self.height is None:
            return np.asarray(sides / sides.max())
        floor = sides[:2] / sides[:2].max()
        # A floor more than ten times as long as it is wide is stretched, as in the 2D view.
        stretched = self.height == 1 or floor.min() < 0.1
        return np.array([*(np.ones(2) if stretched else floor), self.height])


Second = Panel | Callable[[], Panel3D]  # the second view. A 3D one is built only when it is shown.


@dataclass(frozen=True)
class Readout:
    label: str
    value: str
    color: str = "ink"
    help: str = ""
    minor: bool = False  # whether presenter mode leaves it out


@dataclass(frozen=True)
class Offer:
    """A button, and the settings that it changes."""

    label: str
    settings: Mapping[str, Any]
    help: str = ""
    shown: bool | None = None  # for one of several choices, whether it is the present one


@dataclass(frozen=True)
class TileValue:
    """The one of a setting's several values that a tile shows, and that can be changed there."""

    control: Control
    values: Sequence[Any]
    index: int
    shown: Any  # that value in the control's unit


@dataclass(frozen=True, eq=False)
class Tile:
    """One of several small pictures of the same points."""

    panel: Panel
    name: str
    values: Sequence[TileValue]
    caption: str
    settings: Mapping[str, Any]  # those that a click on it selects
    margin: float | None


@dataclass(frozen=True)
class Tally:
    """Of one option of a question."""

    count: int  # of a room's answers
    right: bool  # whether it has been revealed as right


@dataclass(frozen=True)
class Computation:
    """A long computation that a chart waits for. Its key changes with whatever voids its result."""

    key: str
    chunks: int


@dataclass(frozen=True, eq=False)
class Frame:
    """Everything on the stage."""

    main: Panel
    side: Second | None = None
    readouts: Sequence[Readout] = ()
    formulas: Sequence[str] = ()  # LaTeX, written by us: never users' text
    sentence: str = ""
    offer: Offer | None = None
    tooltips: Mapping[str, Floats | Sequence[str]] = field(default_factory=dict)  # hover, by row
    margin: float | None = None
    solved: bool = False  # whether a lesson's challenge is met
    objection: str = ""  # why a challenge whose goal is reached is not met, and what to do
    f: Callable[[Floats], Floats] | None = None  # the f that is drawn, at places in `main`
    probe: Callable[[Floats], list[str]] | None = None  # what hovering says, where f does not
    # The sliders whose usable range is now narrower than their declared one, with its two ends.
    in_use: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    title: str = ""
    views: Sequence[Sequence[Offer]] = ()  # the second view's choices, then those within it
    computation: Computation | None = None
    tiles: Sequence[Tile] = ()  # they take the place of both views
    columns: int = 1  # of tiles
    verdicts: Mapping[str, str] = field(default_factory=dict)  # on a room's answers, by seat
    tally: Sequence[Tally] = ()
    classes: Sequence[str] = ()  # their names, which may decide their colours


def joined(pieces: Iterable[Floats], dimensions: int = 2) -> Floats:
    """Several lines as the coordinates of one `Path`."""
    gap = np.full((1, dimensions), np.nan)
    parts = [part for piece in pieces for part in (gap, piece)][1:]
    return np.vstack(parts) if parts else gap[:0]


def segments(starts: Floats, ends: Floats) -> Floats:
    """Separate straight lines as the coordinates of one `Path`."""
    return np.stack([starts, ends, np.full(starts.shape, np.nan)], 1).reshape(-1, starts.shape[1])


def arrows(style: str, tails: Floats, heads: Floats, name: str = "") -> Arrows:
    tails, heads = np.broadcast_arrays(np.atleast_2d(tails), np.atleast_2d(heads))
    return Arrows(style, np.stack([tails, heads], 1).reshape(-1, tails.shape[1]), name=name)


def label(style: str, at: Floats | Sequence[float], text: str, side: Any = (0, 0)) -> Label:
    return Label(style, np.array([at], float), text, (float(side[0]), float(side[1])))
