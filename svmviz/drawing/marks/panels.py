"""The views that hold marks, and the small parts that stand around them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.scaling import Scaling
from svmviz.document.controls import Control
from svmviz.document.viewpoint import Camera
from svmviz.drawing.marks.kinds import Mark

FRONT, SIDE = Camera(-102, 9), Camera(-90, 0)
Ticks = Sequence[tuple[float, str]]


@dataclass(frozen=True)
class ClickTarget:
    """A place in a chart, and the settings that a click nearest to it selects.

    In the main view it names a knob that holds a list, and the item that a click adds or takes out.
    """

    at: Sequence[float]
    settings: Mapping[str, Any]
    opens: bool = False  # whether it opens one of several pictures, from which Back leads here


@dataclass(frozen=True, eq=False)
class Panel:
    """A 2D picture. `box` is [[x0, y0], [x1, y1]], the region that must be visible."""

    marks: Sequence[Mark]
    box: Floats
    titles: tuple[str, str] = ("", "")
    ratio: float | None = 1.0  # y units to x units over the same length; None fills the plot
    ticks: tuple[Ticks | None, Ticks | None] = (None, None)  # None picks round numbers
    note: str = ""
    invitation: str = ""  # to click on it, in the place of the x axis's title. An export has none.
    editable: bool = False  # whether this is the plane of the data, where points can be moved
    targets: Sequence[ClickTarget] = ()
    wider: Floats | None = None  # a box that would take in what is typed and out of sight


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
class Computation:
    """A long computation that a chart waits for. Its key changes with whatever voids its result."""

    key: str
    chunks: int
