"""Where the visitor is looking, and the boundaries that they have pinned."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.errors import UserError
from svmviz.document.fields import Flag, Number, Text, read_array, read_object, refusal
from svmviz.document.settings import MODEL, PREPARATION, read_settings, settings_json

PIXELS = Number(20, 10_000)
MAX_PINS = 6
MAX_VERTICES = 50_000  # of one pin
WORDS = Text(200)
PINNED = (*MODEL, *PREPARATION, "seed", "machine")  # the settings that a pin can bring back


@dataclass(frozen=True)
class Camera:
    """An orthographic camera, in degrees. At a zoom of 1 the whole picture just fits."""

    azimuth: float  # of the eye, anticlockwise from the x axis
    elevation: float
    zoom: float = 1


@dataclass(frozen=True, eq=False)
class Pin:
    """A boundary that stays in the picture, with the model that it came from."""

    paths: tuple[Floats, ...]
    settings: dict[str, Any] | None = None
    name: str = "pinned"
    scores: str = ""

    def to_json(self) -> dict[str, Any]:
        settings = self.settings and settings_json(self.settings)
        return vars(self) | {"paths": [path.tolist() for path in self.paths], "settings": settings}


@dataclass(frozen=True, eq=False)
class Viewpoint:
    """`box` is the region that must be visible, [[x0, y0], [x1, y1]] in the data's own units;
    None asks for the one that fits the points, and for the matching `stretch`."""

    box: Floats | None = None
    stretch: bool = False  # whether the axes may be at unequal scales
    size: tuple[float, float] = (640, 560)  # of the plot, in pixels
    camera: Camera | None = None
    pins: tuple[Pin, ...] = ()
    story: float | None = None  # the place in the 3D view's story, counted in stops
    scale: float = 1  # of the plot's text, against the ordinary size

    def to_json(self) -> dict[str, Any]:
        return {
            "box": None if self.box is None else self.box.tolist(),
            "stretch": self.stretch,
            "size": list(self.size),
            "camera": self.camera and vars(self.camera),
            "pins": [pin.to_json() for pin in self.pins],
            "story": self.story,
        }

    @classmethod
    def from_json(cls, value: object) -> "Viewpoint":
        given = read_object("view", value, vars(cls()))
        size = read_array("size", given.get("size", list(cls.size)), (2,)).tolist()
        pins = given.get("pins", [])
        if not isinstance(pins, list) or len(pins) > MAX_PINS:
            raise refusal("pins", f"a list of at most {MAX_PINS}", pins)
        return cls(
            _box(given.get("box")),
            Flag().read("stretch", given.get("stretch", False)),
            (PIXELS.read("The width", size[0]), PIXELS.read("The height", size[1])),
            _camera(given.get("camera")),
            tuple(map(_pin, pins)),
            None if (story := given.get("story")) is None else Number(0, 99).read("story", story),
            Number(0.1, 10).read("scale", given.get("scale", 1)),
        )


def _box(value: object) -> Floats | None:
    if value is None:
        return None
    box = read_array("box", value, (2, 2))
    if not (box[1] - box[0] > np.maximum(1e-150, 1e-13 * np.abs(box[0]))).all():
        raise refusal("box", "a lower corner and a distinct upper corner", value)
    return box


def _camera(value: object) -> Camera | None:
    if value is None:
        return None
    given = read_object("camera", value, ("azimuth", "elevation", "zoom"))
    return Camera(
        Number(-720, 720).read("azimuth", given.get("azimuth")),
        Number(-90, 90).read("elevation", given.get("elevation")),
        Number(0.1, 10).read("zoom", given.get("zoom", 1)),
    )


def _pin(value: object) -> Pin:
    given = read_object("A pin", value, vars(Pin(())))
    paths, settings = given.get("paths"), given.get("settings")
    if not isinstance(paths, list) or len(paths) > MAX_VERTICES:
        raise refusal("A pin's paths", "a list of paths", paths)
    curves = tuple(read_array("Each path of a pin", path, (None, 2)) for path in paths)
    if sum(map(len, curves)) > MAX_VERTICES:
        raise UserError(f"A pin has more than {MAX_VERTICES:,} vertices.")
    return Pin(
        curves,
        None if settings is None else read_settings(settings, PINNED),
        WORDS.read("A pin's name", given.get("name", Pin.name)),
        WORDS.read("A pin's scores", given.get("scores", "")),
    )
