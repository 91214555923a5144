"""The decision surface z = f(x) over the plane of the data."""

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.solution import Solution
from svmviz.drawing.boxes import around, lattice, widened
from svmviz.drawing.levels import levels
from svmviz.drawing.lift import at_height
from svmviz.drawing.marks import Mark, Mesh, Panel3D, Path
from svmviz.drawing.plane import curve_marks
from svmviz.drawing.planes import plane_marks
from svmviz.drawing.points import f_by_row, ringed_points
from svmviz.drawing.situation import Situation

CELLS = 56


def surface_3d(now: Situation, solution: Solution) -> Panel3D:
    floor = widened(around(now.data.Z, 0.1), None if now.stretched else 1, (1, 1))
    f = f_by_row(now, solution)
    found = levels(solution, floor)
    xs, ys = (_lines(floor, solution, axis) for axis in (0, 1))
    height = solution.grid(xs, ys).ravel()
    # Away from the points a polynomial runs off; the view keeps to the range that they span.
    reach = np.r_[f, -1, 1]
    low, high = around(reach[:, None], 0.25)[:, 0]
    box = np.column_stack([floor, around(np.r_[reach, height.clip(low, high)][:, None], 0.03)])
    net = np.column_stack([*(grid.ravel() for grid in np.meshgrid(xs, ys)), height])
    curves = {level: at_height(curve, level) for level, curve in found.curves.items()}
    marks: list[Mark] = [
        Mesh("relief", net, lattice(len(ys), len(xs)), np.tanh(height)),
        *plane_marks(np.array([0.0, 0.0, 1.0]), float(box[:, 2].mean()), box, margins=False),
        *curve_marks(curves, now.shows("margins")),
        Path("shadow", at_height(found.curves[0], box[0, 2])),
        *ringed_points(now, at_height(now.data.Z, f)),
    ]
    titles = (now.data.features[0], now.data.features[1], "f")
    note = "z = f(x). The boundary is where it crosses 0."
    return Panel3D(marks, box, titles, 0.7, now.data.scaling, note, rises=True)


def _lines(floor: Floats, solution: Solution, axis: int) -> Floats:
    """An even grid; a few support vectors get lines of their own, so that narrow peaks show."""
    peaks = solution.X[solution.support, axis]
    return np.union1d(
        np.linspace(floor[0, axis], floor[1, axis], CELLS), peaks if len(peaks) <= 40 else []
    )
