"""The 3D lift φ(x, y) = (x, y, x² + y²), under the `lift` and `linear` kernels."""

from dataclasses import replace

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.kernels.feature_maps import lift
from svmviz.core.models.solution import Solution
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Mark, Mesh, Panel3D, Path, Points, joined
from svmviz.drawing.marks.boxes import around, clip_path, widened
from svmviz.drawing.plane.levels import LEVELS, conic
from svmviz.drawing.plane.model import curve_marks
from svmviz.drawing.plane.points import SIDES, point_size, ringed_points
from svmviz.drawing.space.planes import along, plane_marks
from svmviz.drawing.space.story import with_story

RINGS, SPOKES = 9, 49
HEIGHT = 1.2  # of the box, as a share of its width: a tall bowl shows the gap between the classes


def lift_3d(context: FrameContext) -> Panel3D:
    data = context.data
    box = _box(data.Z, context.stretched)
    marks = _paraboloid(box, data.Z.mean(axis=0) if len(data.Z) else np.zeros(2))
    for sign, style in SIDES:
        shadows = data.Z[data.training & (data.y == sign)]
        marks.append(
            Points("faint-" + style, at_height(shadows, box[0, 2]), point_size(len(data.y)))
        )
    marks += ringed_points(context, lift(data.Z))
    x, y = data.features if max(map(len, data.features)) <= 2 else ("x₁", "x₂")
    height = f"{x}² + {y}²"
    titles = (
        data.features[0],
        data.features[1],
        f"{height} (standardised)" if data.scaling else height,
    )
    note = f"φ({x}, {y}) = ({x}, {y}, {height})"
    panel = Panel3D(marks, box, titles, HEIGHT, data.scaling, note)
    solution = context.shown_solution
    if solution and solution.w is not None and not solution.flat:
        panel = replace(panel, marks=[*marks, *_cut(solution, box, context.settings.planes)])
        panel = along(panel, np.r_[solution.w, 0][:3])
        if solution.kernel.linear:
            panel = replace(panel, note=f"{note}. A line ignores the height: its plane is upright.")
    return with_story(panel, f"Each point rises to the height {height}.", "bowl")


def at_height(points: Floats, z: float | Floats) -> Floats:
    lifted = np.empty((len(points), 3))
    lifted[:, :2], lifted[:, 2] = points, z
    return lifted


def _box(Z: Floats, stretched: bool) -> Floats:
    """Room for the whole bowl where the data surround the origin, else for the part above them."""
    floor = around(Z)
    radius = (1.04 * np.hypot(*Z.T).max() if len(Z) else 0) or float(floor[1, 0])
    if 2 * radius <= 1.8 * (floor[1] - floor[0]).max():
        # The floor lies a little under the bowl, where its shadows can be told from the points.
        return np.array([[-radius, -radius, -0.17 * radius**2], [radius, radius, radius**2]])
    floor = widened(floor, None if stretched else 1, (1, 1))
    low = float((np.clip(0, floor[0], floor[1]) ** 2).sum())
    high = float((Z**2).sum(axis=1).max())
    room = max(0.08 * (high - low), 1e-11 * high)
    return np.column_stack([floor, [low - 2 * room, high + room]])


def _paraboloid(box: Floats, center: Floats) -> list[Mark]:
    """The part of z = x² + y² in the box, meshed by rays from a point under it."""
    if box[0, 0] == -box[1, 0] and box[0, 1] == -box[1, 1]:
        center = np.zeros(2)
    angle = np.linspace(0, 2 * np.pi, SPOKES) + 1e-9
    half = (box[1] - box[0])[:2] / 2
    rays = np.column_stack([np.cos(angle), np.sin(angle)]) * half
    to_wall = ((box[:, None, :2] - center) / rays).max(axis=0).min(axis=1)
    a, b = (rays**2).sum(axis=1), rays @ center
    to_top = (np.sqrt(np.maximum(b**2 + a * (box[1, 2] - center @ center), 0)) - b) / a
    ends = rays * np.minimum(to_wall, to_top)[:, None] * (1 - 1e-6)
    net = lift((center + np.linspace(0, 1, RINGS)[:, None, None] * ends).reshape(-1, 2))
    grid = net.reshape(RINGS, SPOKES, 3)
    return [Mesh("paraboloid", net, SPOKES), Path("bowl", joined(grid[6::2], 3))]


def _cut(solution: Solution, box: Floats, margins: bool) -> list[Mark]:
    """The planes, the curves in which they meet the paraboloid, and the boundary's shadow."""
    assert solution.w is not None
    normal = np.r_[solution.w, 0][:3]
    center = box.mean(axis=0)
    above = center[2] - center[:2] @ center[:2]  # how far the centre is over the paraboloid
    f_at_center = float(solution.decision_function(center[None, :2])[0] + normal[2] * above)
    flat = {level: _sampled(conic(solution, level, box[:, :2])) for level in LEVELS}
    lifted = {level: clip_path(at_height(c, (c**2).sum(axis=1)), box) for level, c in flat.items()}
    return [
        *plane_marks(normal, f_at_center, box, margins),
        *curve_marks(lifted, margins),
        Path("floor-boundary", at_height(flat[0], box[0, 2])),
    ]


def _sampled(curve: Floats) -> Floats:
    """A straight line needs points between its ends, since its lift is a parabola."""
    return np.linspace(curve[0], curve[1], 81) if len(curve) == 2 else curve
