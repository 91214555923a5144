"""What a picture is made of. A mark has a style from `styles.py`; one with a `name` is listed in
the legend. Coordinates have two columns in a `Panel` and three in a `Panel3D`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from svmviz.core.arrays import Floats, Ints
from svmviz.core.scaling import Scaling


@dataclass(frozen=True, eq=False)
class Mark:
    style: str
    at: Floats
    name: str = field(default="", kw_only=True)

    def mapped(self, move: Callable[[Floats], Floats]) -> Self:
        return replace(self, at=move(self.at))


@dataclass(frozen=True, eq=False)
class Points(Mark):
    size: float | Floats = 1.0  # times the style's radius
    rows: Ints | None = None  # the data set's row of each point, for hovering
    knob: str = ""  # if set, this one point can be dragged, and sets that knob of a lesson


@dataclass(frozen=True, eq=False)
class Path(Mark):
    """A line through `at`. A row of NaN lifts the pen."""


@dataclass(frozen=True, eq=False)
class Area(Mark):
    """A filled polygon."""


@dataclass(frozen=True, eq=False)
class Arrows(Mark):
    """`at` alternates between a tail and its head."""


@dataclass(frozen=True, eq=False)
class Label(Mark):
    """Text at the one point of `at`, pushed clear of it towards `side` (x right, y up)."""

    text: str
    side: tuple[float, float] = (0, 0)


@dataclass(frozen=True, eq=False)
class Heatmap(Mark):
    """Cells that tile the box `at`, shaded by values in [−1, 1]. Row 0 is the lowest."""

    values: Floats


@dataclass(frozen=True, eq=False)
class Mesh(Mark):
    """Triangles, optionally shaded by a value in [−1, 1] at each vertex."""

    faces: Ints
    values: Floats | None = None


Ticks = Sequence[tuple[float, str]]


@dataclass(frozen=True)
class Target:
    """A place in a chart, and the settings that a click nearest to it selects."""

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
    targets: Sequence[Target] = ()


@dataclass(frozen=True, eq=False)
class Panel3D:
    """A 3D picture inside `box`, at equal scale unless `height` squeezes or stretches z."""

    marks: Sequence[Mark]
    box: Floats
    titles: tuple[str, str, str]
    height: float | None = None  # of the box, as a share of its longer side
    units: Scaling | None = None  # of the leading axes, whose ticks show the original values
    note: str = ""
    rises: bool = False  # whether the points can be played up from the floor
    eye: tuple[float, float, float] = (0.95, -1.55, 0.42)


@dataclass(frozen=True)
class Readout:
    label: str
    value: str
    color: str = "ink"
    help: str = ""


@dataclass(frozen=True)
class Offer:
    """A button beside the sentence, and the settings that it changes."""

    label: str
    settings: Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Frame:
    """Everything on the stage. A `Panel3D` is given as a function: it is built only when shown."""

    main: Panel
    side: Panel | Callable[[], Panel3D] | None = None
    readouts: Sequence[Readout] = ()
    formulas: Sequence[str] = ()  # LaTeX, written by us: never users' text
    sentence: str = ""
    offer: Offer | None = None
    facts: Mapping[str, Floats | Sequence[str]] = field(default_factory=dict)  # hover, by row
    margin: float | None = None
    solved: bool = False  # whether a lesson's challenge is met
    objection: str = ""  # why a challenge whose goal is reached is not met, and what to do
    f: Callable[[Floats], Floats] | None = None  # the f that is drawn, at places in `main`
    # The sliders whose usable range is now narrower than their declared one, with its two ends.
    in_use: Mapping[str, tuple[float, float]] = field(default_factory=dict)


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
