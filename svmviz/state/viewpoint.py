"""Where the visitor is looking."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.state.fields import Flag, Number, read_array, read_object, refusal

PIXELS = Number(20, 10_000)
MAX_GHOST = 50_000  # vertices
CAMERA = ("eye", "center", "up")


@dataclass(frozen=True, eq=False)
class Viewpoint:
    """`box` is the region that must be visible, [[x0, y0], [x1, y1]] in the data's own units;
    None asks for the one that fits the points, and for the matching `stretch`."""

    box: Floats | None = None
    stretch: bool = False  # whether the axes may be at unequal scales
    size: tuple[float, float] = (640, 560)  # of the plot, in pixels
    camera: dict[str, list[float]] | None = None
    ghost: tuple[Floats, ...] = ()  # the pieces of a pinned boundary

    def to_json(self) -> dict[str, Any]:
        return {
            "box": None if self.box is None else self.box.tolist(),
            "stretch": self.stretch,
            "size": list(self.size),
            "camera": self.camera,
            "ghost": [piece.tolist() for piece in self.ghost],
        }

    @classmethod
    def from_json(cls, value: object) -> "Viewpoint":
        given = read_object("view", value, vars(cls()))
        size = read_array("size", given.get("size", list(cls.size)), (2,)).tolist()
        return cls(
            _box(given.get("box")),
            Flag().read("stretch", given.get("stretch", False)),
            (PIXELS.read("The width", size[0]), PIXELS.read("The height", size[1])),
            _camera(given.get("camera")),
            _ghost(given.get("ghost", [])),
        )


def _box(value: object) -> Floats | None:
    if value is None:
        return None
    box = read_array("box", value, (2, 2))
    if not (box[1] - box[0] > np.maximum(1e-150, 1e-13 * np.abs(box[0]))).all():
        raise refusal("box", "a lower corner and a distinct upper corner", value)
    return box


def _camera(value: object) -> dict[str, list[float]] | None:
    if value is None:
        return None
    given = read_object("camera", value, CAMERA)
    return {key: read_array(key, given.get(key), (3,)).tolist() for key in CAMERA}


def _ghost(value: object) -> tuple[Floats, ...]:
    if not isinstance(value, list) or len(value) > MAX_GHOST:
        raise refusal("ghost", "a list of paths", value)
    pieces = tuple(read_array("Each path of the ghost", piece, (None, 2)) for piece in value)
    if sum(map(len, pieces)) > MAX_GHOST:
        raise ValueError(f"The ghost has more than {MAX_GHOST:,} vertices.")
    return pieces
