"""The decision surface z = f(x) over the plane of the data."""

from dataclasses import replace
from itertools import product

import numpy as np

from svmviz.core.arrays import Floats, finite
from svmviz.core.models.solution import Solution
from svmviz.document.viewpoint import Camera
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Mark, Mesh, Panel3D, Path
from svmviz.drawing.marks.boxes import around, clip_path, widened
from svmviz.drawing.plane.levels import levels
from svmviz.drawing.plane.model import curve_marks
from svmviz.drawing.plane.points import f_by_row, ringed_points
from svmviz.drawing.space.lift import at_height
from svmviz.drawing.space.planes import along, plane_marks
from svmviz.drawing.space.story import with_story

LINES = 33  # of the mesh, along each axis
MOST_PEAKS = 24
HEIGHT = 1.05


def surface_3d(context: FrameContext, solution: Solution) -> Panel3D:
    floor = around(context.data.Z, 0.06)
    shorter, longer = sorted(floor[1] - floor[0])
    if not context.stretched and shorter < 0.5 * longer:
        floor = widened(floor, 1, (1, 1))
    f = f_by_row(context, solution)
    flat = _curves(context, solution, floor)
    xs, ys = (_lines(floor, solution, axis) for axis in (0, 1))
    height = solution.grid(xs, ys)
    # Away from the points a polynomial runs off; the view keeps to the range that they span.
    low, high = _padded(f.min(initial=-1), f.max(initial=1), 0.2)
    shown = height if solution.kernel.linear else height.clip(low, high)
    shown = np.concatenate([f, shown[np.isfinite(shown)]])
    low, high = _padded(shown.min(initial=-1), shown.max(initial=1), 0.02)
    box = np.column_stack([floor, [low - 0.12 * (high - low), high]])
    net = np.empty((*height.shape, 3))
    net[..., 0], net[..., 1], net[..., 2] = xs, ys[:, None], height
    shades = np.tanh(finite(height)).ravel()
    curves = {level: at_height(curve, level) for level, curve in flat.items()}
    marks: list[Mark] = [
        Mesh("relief", cut_off(net, low, high).reshape(-1, 3), len(xs), shades),
        *plane_marks(np.array([0, 0, 1.0]), float(box[:, 2].mean()), box, context.settings.planes),
        *ringed_points(context, at_height(context.data.Z, f)),
        *curve_marks(curves, context.shows("margins")),
        Path("floor-boundary", at_height(flat[0], box[0, 2])),
    ]
    titles = (context.data.features[0], context.data.features[1], "f")
    note = "z = f(x). The boundary is where it crosses 0."
    panel = Panel3D(marks, box, titles, HEIGHT, context.data.scaling, note, Camera(-104, 16))
    if solution.kernel.linear and solution.w is not None and not solution.flat:
        ramp = along(panel, np.r_[solution.w, -1], 12)
        panel = replace(ramp, note=f"z = f(x) is a ramp, whose slope is ‖{context.notation.w}‖.")
    return with_story(panel, "Each point moves to the height f(x).", "surface")


def _padded(low: float, high: float, share: float) -> tuple[float, float]:
    return low - share * (high - low), high + share * (high - low)


def _curves(context: FrameContext, solution: Solution, floor: Floats) -> dict[int, Floats]:
    """The 2D view's curves will do if it shows the whole floor, and not from afar."""
    sides, room = floor[1] - floor[0], (context.visible - floor) * [[-1], [1]]
    if (room > -1e-9 * sides).all() and room.max() < sides.max() / 2:
        return {level: clip_path(curve, floor) for level, curve in context.levels.curves.items()}
    return levels(solution, floor, 60).curves


def cut_off(net: Floats, low: float, high: float) -> Floats:
    """A vertex beyond these heights slides back towards a neighbour within them, or becomes NaN."""
    z = net[..., 2]
    if (kept := (low <= z) & (z <= high)).all():
        return net
    within = np.where(kept[..., None], net, np.nan)
    cut, padded = within, np.pad(within, [(1, 1), (1, 1), (0, 0)], constant_values=np.nan)
    for i, j in sorted(product((-1, 0, 1), repeat=2), key=lambda step: np.abs(step).sum())[1:]:
        near = padded[1 + i : 1 + i + z.shape[0], 1 + j : 1 + j + z.shape[1]]
        with np.errstate(divide="ignore", invalid="ignore"):
            share = (z.clip(low, high) - near[..., 2]) / (z - near[..., 2])
            cut = np.where(np.isnan(cut), near + share[..., None] * (net - near), cut)
    return cut


def _lines(floor: Floats, solution: Solution, axis: int) -> Floats:
    """An even grid; a few support vectors get lines of their own, so that narrow peaks show."""
    even = np.linspace(floor[0, axis], floor[1, axis], LINES)
    narrow = solution.kernel.bump_width and len(solution.support) <= MOST_PEAKS
    return np.union1d(even, solution.X[solution.support, axis]) if narrow else even
