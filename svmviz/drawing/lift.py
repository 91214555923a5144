"""The 3D lift φ(x, y) = (x, y, x² + y²), under the `lift` and `linear` kernels."""

import math

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.features import lift
from svmviz.core.solution import Solution
from svmviz.drawing.boxes import around, clip_path, lattice, widened
from svmviz.drawing.levels import LEVELS, conic
from svmviz.drawing.marks import Mark, Mesh, Panel3D, Path, Points, joined
from svmviz.drawing.plane import curve_marks
from svmviz.drawing.planes import plane_marks
from svmviz.drawing.points import SIDES, ringed_points
from svmviz.drawing.situation import Situation

RINGS, SPOKES = 13, 73


def lift_3d(now: Situation) -> Panel3D:
    Z = now.data.Z
    box = _box(Z, now.stretched)
    marks = _paraboloid(box, Z.mean(axis=0) if len(Z) else np.zeros(2))
    for sign, style in SIDES:
        shadows = Z[now.data.training & (now.data.y == sign)]
        marks.append(Points("faint-" + style, at_height(shadows, box[0, 2])))
    if now.solution and now.shows("model") and not now.solution.flat:
        marks += _cut(now.solution, box, now.shows("margins"))
    marks += ringed_points(now, lift(Z))
    sides = box[1] - box[0]
    true_scale = 0.35 <= sides[2] / sides[:2].max() <= 1.25
    height_title = "x² + y² (std.)" if now.data.scaling else "x² + y²"
    return Panel3D(
        marks,
        box,
        (now.data.features[0], now.data.features[1], height_title),
        height=None if true_scale else 0.8,
        units=now.data.scaling,
        note="φ(x, y) = (x, y, x² + y²)" + ("" if true_scale else ". Height not to scale."),
        rises=True,
        eye=_eye(now.solution),
    )


def _eye(solution: Solution | None) -> tuple[float, float, float]:
    """The first camera looks nearly along a vertical plane, which would else hide the points."""
    if not solution or solution.w is None or not solution.kernel.linear or solution.flat:
        return Panel3D.eye
    angle = (math.atan2(solution.w[1], solution.w[0]) + math.pi / 2) % math.pi - math.pi + 0.25
    reach = math.hypot(*Panel3D.eye[:2])
    return reach * math.cos(angle), reach * math.sin(angle), Panel3D.eye[2]


def at_height(points: Floats, z: float | Floats) -> Floats:
    return np.column_stack([points, np.broadcast_to(z, len(points))])


def _box(Z: Floats, stretched: bool) -> Floats:
    """Room for the whole bowl where the data surround the origin, else for the part above them."""
    floor = around(Z)
    radius = (1.04 * np.hypot(*Z.T).max() if len(Z) else 0) or float(floor[1, 0])
    if 2 * radius <= 1.8 * (floor[1] - floor[0]).max():
        # The floor lies a little under the bowl, where its shadows can be told from the points.
        return np.array([[-radius, -radius, -0.22 * radius**2], [radius, radius, radius**2]])
    floor = widened(floor, None if stretched else 1, (1, 1))
    low = float((np.clip(0, floor[0], floor[1]) ** 2).sum())
    high = float((Z**2).sum(axis=1).max())
    room = max(0.08 * (high - low), 1e-11 * high)
    return np.column_stack([floor, [max(0, low - room), high + room]])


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
    wires = joined([*grid[3::3], *grid.transpose(1, 0, 2)[:-1:6]], 3)
    return [Mesh("paraboloid", net, lattice(RINGS, SPOKES)), Path("bowl", wires)]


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
        Path("shadow", at_height(flat[0], box[0, 2])),
    ]


def _sampled(curve: Floats) -> Floats:
    """A straight line needs points between its ends, since its lift is a parabola."""
    return np.linspace(curve[0], curve[1], 81) if len(curve) == 2 else curve
