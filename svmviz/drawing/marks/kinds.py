"""The kinds of mark. Coordinates have two columns in a `Panel` and three in a `Panel3D`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from svmviz.core.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Mark:
    style: str
    at: Floats
    name: str = field(default="", kw_only=True)
    alpha: float = field(default=1.0, kw_only=True)  # times the style's opacity

    def mapped(self, move: Callable[[Floats], Floats]) -> Self:
        return replace(self, at=move(self.at))


@dataclass(frozen=True)
class HeightScale:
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
    scale: HeightScale | None = None  # if set, `knob` names a setting instead, which this gives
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
