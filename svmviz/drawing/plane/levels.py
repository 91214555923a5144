"""The curves on which f is −1, 0 and +1, and the shading between them."""

import math
from dataclasses import dataclass

import numpy as np

from svmviz.core.analysis.rivals import Line
from svmviz.core.arrays import Floats, finite
from svmviz.core.models.solution import Solution
from svmviz.drawing.marks.boxes import clip_path, inside
from svmviz.drawing.plane.contours import NOTHING, Contours

LEVELS = (-1, 0, 1)
CELLS = 80  # along each axis
MOST_CELLS = 240
MOST_EXTRA = 320  # grid lines added along each axis
ARC = np.linspace(-1, 1, 241)  # the vertices of a circle, as shares of its half angle
# Where grid lines are added around a narrow bump, in units of its width.
BUMP = np.array([0.1, 0.25, 0.45, 0.7, 1.0, 1.4, 2.0, 3.0])


@dataclass(frozen=True, eq=False)
class Levels:
    curves: dict[int, Floats]
    f: Floats  # on an even grid whose outer nodes lie on the box
    box: Floats

    @property
    def shade(self) -> Floats:
        """f squeezed into [−1, 1]; a very small f is enlarged so that its sign still shows."""
        f = finite(self.f)  # a typed formula may have no value somewhere
        return np.tanh(1.2 * f / (min(1.0, float(np.abs(f).max())) or 1.0))

    @property
    def cells(self) -> Floats:
        """The box tiled by cells that are centred on the nodes."""
        half = (self.box[1] - self.box[0]) / (np.array(self.f.shape[::-1]) - 1) / 2
        return self.box + np.array([-half, half])


def levels(solution: Solution, box: Floats, cells: int = CELLS) -> Levels:
    if solution.kernel.lifts or solution.flat:
        f = solution.grid(*np.linspace(box[0], box[1], cells // 2).T)
        return Levels(conics(solution, box), f, box)
    even, (xs, ys) = _grid_lines(solution, box, cells)
    f = solution.grid(xs, ys)
    contours = Contours(xs, ys, f)
    # Far from every point narrow bumps leave f = b. If b is a level, the rest is rounding noise.
    curves = {k: contours.curve(k * (1 - 1e-9) or 1e-13 * np.abs(solution.f).max()) for k in LEVELS}
    # Every other grid line is enough for the fill, unless the bumps are narrow.
    coarse = 2 if max(map(len, even)) <= cells + 1 else 1
    rows, columns = ys.searchsorted(even[1][::coarse]), xs.searchsorted(even[0][::coarse])
    return Levels(curves, f[rows[:, None], columns], box)


def conic(solution: Solution, level: float, box: Floats) -> Floats:
    """The line or circle f = level under `linear` or `lift`, from its formula.

    It is traced by arc length from its point nearest the box's centre, so that a huge circle
    passes smoothly into a line.
    """
    if solution.flat or solution.w is None:
        return NOTHING
    center, reach = (box[0] + box[1]) / 2, math.hypot(*(box[1] - box[0]))
    bend = float(solution.w[2]) if len(solution.w) > 2 else 0.0
    gradient = solution.w[:2] + 2 * bend * center
    slope = math.hypot(*gradient)
    offset = float(solution.decision(center[None])[0]) - level
    discriminant = slope**2 - 4 * bend * offset
    if discriminant <= 0:
        return NOTHING
    normal = gradient / slope if slope else np.array([1.0, 0.0])
    nearest = center - normal * 2 * offset / (slope + math.sqrt(discriminant))
    curvature = 2 * bend / math.sqrt(discriminant)
    tangent = np.array([-normal[1], normal[0]])
    if not curvature:
        return clip_path(nearest + np.outer([-reach, reach], tangent), box)
    angle = ARC * min(reach * abs(curvature), math.pi)
    along, across = np.sin(angle) / abs(curvature), -2 * np.sin(angle / 2) ** 2 / curvature
    path = nearest + along[:, None] * tangent + across[:, None] * normal
    return clip_path(path, box)


def conics(solution: Solution, box: Floats, scale: float = 1) -> dict[int, Floats]:
    """The boundary and the margins of f times `scale`."""
    return {level: conic(solution, level / scale, box) for level in LEVELS}


def parallels(line: Line, box: Floats) -> dict[int, Floats]:
    """The same for a line that is no solution."""
    return {level: line_across(Line(line.w, line.b - level), box) for level in LEVELS}


def line_across(line: Line, box: Floats) -> Floats:
    norm, center = math.hypot(*line.w), box.mean(axis=0)
    if norm * np.ptp(box, axis=0).max() < 1e-12:  # The direction of so small a w is rounding noise.
        return NOTHING
    normal = line.w / norm
    foot = center - normal * float(line(center)) / norm
    along = math.hypot(*np.ptp(box, axis=0)) * np.array([-normal[1], normal[0]])
    return clip_path(np.array([foot - along, foot + along]), box)


def _grid_lines(solution: Solution, box: Floats, cells: int) -> tuple[list[Floats], list[Floats]]:
    """An even grid, and the same with more lines where a curve has to be exact.

    A grid node is put on each point that lies on a margin or close to the boundary, so the drawn
    margin passes through the one, and the drawn boundary on the right side of the other.
    """
    f, bump_width = solution.f, solution.kernel.bump_width
    width = bump_width(solution.model) if bump_width else math.inf
    miss = np.minimum(np.abs(np.abs(f) - 1) * 1e4, np.abs(f))
    rows = np.flatnonzero(inside(solution.X, box) & (miss < 0.03))
    rows = rows[np.argsort(miss[rows])]
    even, refined = [], []
    for axis, (low, high) in enumerate(box.T.tolist()):
        count = int(min(max(4 * (high - low) / width, cells), MOST_CELLS))
        extra = solution.X[rows, axis]
        if (high - low) / count > width / 8:
            bumps = solution.X[solution.support][inside(solution.X[solution.support], box), axis]
            room = (MOST_EXTRA - len(extra)) // max(1, 2 * len(bumps))
            if room > 0:
                steps = width * BUMP[len(BUMP) // (2 * room) :: -(-len(BUMP) // room)]
                extra = np.r_[extra, (bumps[:, None] + np.r_[-steps, steps]).ravel()]
        even.append(np.linspace(low, high, count | 1))
        refined.append(np.union1d(even[-1], extra[:MOST_EXTRA].clip(low, high)))
    return even, refined
