"""An orthographic camera that fits a 3D panel into a rectangle, and the panel's axes as marks.

stage/static/camera.js is the camera's twin.
"""

import math
from itertools import product
from typing import Any

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.drawing.marks import Mark, Panel3D, Path, Ticks, label
from svmviz.drawing.names import shortened
from svmviz.drawing.ticks import round_ticks
from svmviz.state.viewpoint import Camera

LONGEST_TITLE = 26


class Projection:
    def __init__(self, panel: Panel3D, camera: Camera, rect: Floats) -> None:
        """`rect` has the top left and the bottom right corner, in pixels."""
        a, e = math.radians(camera.azimuth), math.radians(camera.elevation)
        self.forward = np.array([math.cos(e) * math.cos(a), math.cos(e) * math.sin(a), math.sin(e)])
        self.right = np.array([-math.sin(a), math.cos(a), 0])
        self.above = np.cross(self.forward, self.right)
        self._middle, self._aspect = panel.box.mean(axis=0), panel.aspect
        axes = np.column_stack([self.right, -self.above, self.forward])
        self._axes = (panel.aspect / np.ptp(panel.box, axis=0))[:, None] * axes
        extent = panel.aspect @ np.abs(axes[:, :2])
        self._scale = camera.zoom * float((np.ptp(rect, axis=0) / extent).min())
        self._origin = np.r_[rect.mean(axis=0), 0]

    def __call__(self, at: Floats) -> Floats:
        """For each point its pixel and its nearness, all in pixels."""
        return np.asarray(self._origin + self._scale * (at - self._middle) @ self._axes)

    def for_plotly(self, size: tuple[float, float]) -> dict[str, Any]:
        """The parts of a Plotly scene that put each point on the same pixel."""
        unit = size[1] / 2
        across, down = (np.array(size) / 2 - self._origin[:2]) / unit
        center = across * self.right - down * self.above
        vectors = {"center": center, "eye": center + 2 * self.forward, "up": np.array([0, 0, 1])}
        camera: dict[str, Any] = {name: _named(vector) for name, vector in vectors.items()}
        camera["projection"] = {"type": "orthographic"}
        return {"camera": camera, "aspectratio": _named(self._aspect * self._scale / unit)}


def _named(vector: Floats) -> dict[str, float]:
    return dict(zip("xyz", vector.tolist(), strict=True))


def titles(panel: Panel3D) -> list[str]:
    return shortened(panel.titles, LONGEST_TITLE)


def ticks(panel: Panel3D, axis: int) -> Ticks:
    """Round values in the data's own units, at their places in the box."""
    low, high = panel.box[:, axis].tolist()
    center, spread = 0.0, 1.0
    if panel.units and axis < len(panel.units.center):
        center, spread = float(panel.units.center[axis]), float(panel.units.spread[axis])
    inset = 0.03 * (high - low)  # ticks at the very ends would collide with the next axis's
    found = round_ticks(center + spread * (low + inset), center + spread * (high - inset), 5)
    return [((value - center) / spread, text) for value, text in found]


def axes(panel: Panel3D) -> list[list[Mark]]:
    """Each axis that has a title, as a line and its labels.

    They lie on the edges that the panel's own camera sees best: the height on the left, and the
    others where they meet at the nearest corner of the floor.
    """
    view = Projection(panel, panel.camera, np.array([[0.0, 0], [1, 1]]))
    corners = np.array([[*xy, panel.box[0, 2]] for xy in product(*panel.box[:, :2].T)])
    seen, found = view(corners), []
    for axis in (2, *np.argsort(-np.abs(view.right[:2]))):
        line = np.tile(corners[seen[:, 0].argmin() if axis == 2 else seen[:, 2].argmax()], (2, 1))
        line[:, axis] = panel.box[:, axis]
        middle, outwards = line.mean(axis=0), np.sign(view(line).mean(axis=0)[0] - 0.5)
        title = titles(panel)[axis]
        side: tuple[float, float]
        if axis == 2:
            side, name = (-1, 0), label("cell", line[1], title, (0, 1))
        elif abs(view.right[axis]) > 0.45:
            side, name = (0, -1), label("cell", middle, title, (0, -2.3))
        else:  # it runs into the depth, so only its ends have room
            far, near = line[view(line)[:, 2].argsort()]
            place = (far, 0.6) if len(title) <= 3 else (near, -2.3)
            side, name = (outwards, -0.1), label("cell", place[0], title, (outwards, place[1]))
        numbers = [
            label("tick", np.where(np.arange(3) == axis, value, middle), text, side)
            for value, text in ticks(panel, axis)
        ]
        found += [[Path("axis", line), name, *numbers]] * bool(title)
    return found
