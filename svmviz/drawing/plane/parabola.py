"""Data with one feature, in their own units: on their line, and lifted onto a parabola."""

import math

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.models.solution import Solution
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Heatmap, Mark, Panel, Path, Points, segments
from svmviz.drawing.marks.boxes import around, clip_path
from svmviz.drawing.marks.ticks import round_ticks
from svmviz.drawing.plane.levels import BUMP, LEVELS
from svmviz.drawing.plane.model import curve_marks
from svmviz.drawing.plane.points import CROWD, SIDES, f_by_row, point_size, ringed_points
from svmviz.drawing.text.numbers import number

SAMPLES = 401  # of a curve
MOST_BUMPS = 60  # narrow bumps that get samples of their own
HALVINGS = 24  # of the interval around a crossing
NO_HEIGHTS = [(0.0, "")]  # the ticks of an axis whose values would mean nothing


def f_on_line(context: FrameContext, solution: Solution, x: Floats) -> Floats:
    """f at these values of the feature, which are in the data's own units."""
    return solution.decision(context.data.units.apply(x[:, None]))


def line_panel(context: FrameContext, solution: Solution | None) -> Panel:
    """The points on their axis, and above it the curve of f, under any kernel."""
    x, name = context.data.X[:, 0], context.data.features[0]
    ends, wide = _ranges(context)
    if not solution:
        return bare_line_panel(context, None)
    # Away from the points a polynomial runs off; the view keeps to the range that they span.
    low, high = around(np.r_[f_by_row(context, solution), -1, 1][:, None], 0.12)[:, 0]
    axis = low - 0.1 * (high - low)
    box = _at(ends, np.array([axis - 0.1 * (high - low), high]))
    xs = _samples(context, solution, wide)
    f = f_on_line(context, solution, xs)
    found = {level: _crossings(context, solution, xs, f, level) for level in LEVELS}
    drops = {level: segments(_at(at, level), _at(at, axis)) for level, at in found.items()}
    marks = [
        *_fill(context, solution, _at(wide, box[:, 1])),
        Path("guide", _at(wide, 0)),
        Path("shadow", _at(wide, axis)),
        *curve_marks(drops, context.shows("margins")),
        Path("w", clip_path(_at(xs, f), _at(wide, np.array([low, high]))), name="f"),
        *ringed_points(context, _at(x, axis + 0.06 * (high - low) * _scatter(len(x)))),
        Points("dot", _at(found[0], axis), 1.2, name="boundary"),
    ]
    return Panel(marks, box, (name, "f"), None, (None, round_ticks(low, high)))


def bare_line_panel(context: FrameContext, solution: Solution | None) -> Panel:
    """The points on their axis, with the boundary and the margins across it, on axes that no fit
    changes."""
    x, name = context.data.X[:, 0], context.data.features[0]
    ends, wide = _ranges(context)
    marks: list[Mark] = [Path("shadow", _at(wide, 0))]
    if solution:
        xs = _samples(context, solution, wide)
        f = f_on_line(context, solution, xs)
        found = {level: _crossings(context, solution, xs, f, level) for level in LEVELS}
        across = {level: segments(_at(at, -1), _at(at, 1)) for level, at in found.items()}
        marks += curve_marks(across, context.shows("margins"))
    marks += ringed_points(context, _at(x, 0.1 * _scatter(len(x))))
    return Panel(marks, _at(ends, np.array([-1, 1])), (name, ""), None, (None, NO_HEIGHTS))


def parabola_panel(context: FrameContext, rise: float = 1, about: float = 0) -> Panel:
    """x against x², with the separating line of the `lift` and `linear` kernels.

    `rise` takes every height from the floor, at 0, to its full value, at 1. Far from 0 the
    parabola is nearly straight; `about` makes the height (x − about)², where f is linear too.
    """
    data, solution = context.data, context.shown_solution
    x, name = data.X[:, 0], data.features[0]

    def lift(x: Floats) -> Floats:
        return _at(x, (x - about) ** 2)

    left, right = around(data.X)[:, 0]
    xs = np.linspace(left, right, SAMPLES)
    low, high = around(lift(xs)[:, 1:], 0.03)[:, 0]
    # The floor lies a little under the parabola, where its shadows can be told from the points.
    floor = low - 0.08 * (high - low)
    box = np.array([[left, floor], [right, high]])
    lifted: list[Mark] = [Path("shadow", lift(xs))]
    boundary: Floats = np.zeros(0)
    if solution and solution.w is not None and not solution.flat and rise == 1:
        boundary = _crossings(context, solution, xs, f_on_line(context, solution, xs), 0)
        lines = {level: _line(context, solution, level, box, about) for level in LEVELS}
        lifted += [
            *curve_marks(lines, context.shows("margins")),
            Path("guide", segments(lift(boundary), _at(boundary, floor))),
            Points("dot", lift(boundary), 0.9),
        ]
    lifted += ringed_points(context, lift(x))
    shadows = [
        Points(f"faint-{style}", _at(x[data.y == sign], floor), 1.5 * point_size(len(x)))
        for sign, style in SIDES
    ]
    marks = [
        Path("wire", _at(box[:, 0], floor)),
        *shadows,
        *(m.mapped(lambda at: at * [1, rise] + [0, floor * (1 - rise)]) for m in lifted),
        Points("dot", _at(boundary, floor), 1.2, name="boundary"),
    ]
    view = np.array([[left, 2 * floor - low], [right, high]])
    ticks = round_ticks(low, high) if rise == 1 else NO_HEIGHTS
    return Panel(marks, view, (name, _squared(name, about)), None, (None, ticks))


def _squared(name: str, about: float) -> str:
    if about:
        name += f" {'−' if about > 0 else '+'} {number(abs(about), 4)}"
    return f"({name})²" if " " in name else f"{name}²"


def _scatter(n: int) -> Floats:
    """Heights between −1 and 1 that keep a crowd of points on a line from hiding each other."""
    return np.cos(2.4 * np.arange(n)) * (n > CROWD)


def _at(x: Floats, height: float | Floats) -> Floats:
    return np.column_stack([x, np.broadcast_to(height, len(x))])


def _ranges(context: FrameContext) -> tuple[Floats, Floats]:
    """The ends of the points' range, and of one that also covers the view."""
    ends, box = context.widening(around(context.data.X))[:, 0], context.viewpoint.box
    if box is None:
        return ends, ends
    return ends, np.array([min(ends[0], box[0, 0]), max(ends[1], box[1, 0])])


def _samples(context: FrameContext, solution: Solution, ends: Floats) -> Floats:
    """An even grid, with more places at the support vectors so that narrow bumps show."""
    peaks = solution.X[solution.support]
    if len(peaks) > MOST_BUMPS:  # then only those on a margin need to be met exactly
        peaks = peaks[~solution.violating[solution.support]]
    elif width := solution.kernel.bump_width:
        peaks = peaks + np.r_[-BUMP, 0, BUMP] * width(solution.model)
    extra = context.data.units.undo(peaks.reshape(-1, 1))[:, 0].clip(*ends)
    return np.union1d(np.linspace(ends[0], ends[1], SAMPLES), extra)


def _crossings(
    context: FrameContext, solution: Solution, xs: Floats, f: Floats, level: int
) -> Floats:
    """Where f, which is given at `xs`, passes through a level."""
    # A support vector on a peak of f touches its margin, so the level is taken just inside.
    inner = level * (1 - 1e-9)
    above = f > inner
    k = np.flatnonzero((above[:-1] != above[1:]) & (not solution.flat))
    left, right = xs[k], xs[k + 1]
    for _ in range(HALVINGS if len(k) else 0):
        middle = (left + right) / 2
        before = (f_on_line(context, solution, middle) > inner) == above[k]
        left, right = np.where(before, middle, left), np.where(before, right, middle)
    return np.asarray((left + right) / 2)


def _fill(context: FrameContext, solution: Solution, box: Floats) -> list[Mark]:
    if not context.shows("fill"):
        return []
    edges = np.linspace(box[0, 0], box[1, 0], SAMPLES)
    f = f_on_line(context, solution, (edges[1:] + edges[:-1]) / 2)
    return [Heatmap("fill", box, np.tanh(1.2 * f)[None])]


def _line(
    context: FrameContext, solution: Solution, level: int, box: Floats, about: float
) -> Floats:
    """Where f has a level in the parabola's plane. It is linear there even if x is standardised.

    The line is found in coordinates where the box is [−1, 1]², so a vertical one is no exception.
    """
    assert solution.w is not None
    shift, spread = context.data.units.center[0], context.data.units.spread[0]
    center, half = box.mean(axis=0), (box[1] - box[0]) / 2
    w = np.r_[solution.w, 0]
    bend = w[1] / spread**2
    slope = np.array([w[0] / spread + 2 * (about - shift) * bend, bend]) * half
    above = center[1] - (center[0] - about) ** 2  # how far the centre is over the parabola
    f_at_center = f_on_line(context, solution, center[:1])[0] + bend * above
    foot = slope * (level - f_at_center) / (slope @ slope)
    along = 2 * slope[::-1] * [-1, 1] / math.hypot(*slope)
    return clip_path(center + half * np.array([foot - along, foot + along]), box)
