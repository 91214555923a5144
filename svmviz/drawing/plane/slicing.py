"""A slice of a model of many features: f along two of them, with the others at their means."""

from dataclasses import replace

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.models.solution import Solution
from svmviz.drawing.context import FrameContext, once_per_frame
from svmviz.drawing.marks import Heatmap, Mark, Panel
from svmviz.drawing.marks.boxes import around
from svmviz.drawing.plane.contours import Contours
from svmviz.drawing.plane.levels import LEVELS, Levels
from svmviz.drawing.plane.model import curve_marks
from svmviz.drawing.plane.points import class_points

NODES = 61  # along each axis


def is_sliced(context: FrameContext) -> bool:
    return context.settings.view == "slice" and len(context.data.features) > 2


def sliced_features(context: FrameContext) -> list[int]:
    """The two that are chosen, from 0. For one that is not, the most correlated with the class."""
    data, settings = context.data, context.settings
    X, y = data.X[data.training], data.y[data.training]
    strength = np.zeros(X.shape[1])
    if len(y):
        strength = np.abs((y - y.mean()) @ (X - X.mean(axis=0))) / (X.std(axis=0) + 1e-300)
    across, up = (k - 1 if k and k <= X.shape[1] else None for k in (settings.across, settings.up))
    up = None if up == across else up
    spare = (int(k) for k in np.argsort(-strength, kind="stable") if k not in (across, up))
    return [next(spare) if k is None else k for k in (across, up)]


@once_per_frame
def slice_chart(context: FrameContext) -> tuple[Panel, str]:
    """The picture, in the features' own units, and a sentence on how to read it."""
    data, pair = context.data, sliced_features(context)
    center, spread = data.units.center[pair], data.units.spread[pair]
    box = around(data.Z[:, pair]) * spread + center
    titles = (data.features[pair[0]], data.features[pair[1]])
    others = len(data.features) - 2
    rest = f"the other {others:,} features at their means"
    rest = rest if others > 1 else "the third feature at its mean"
    panel = Panel(
        class_points(context, data.X[:, pair]), box, titles, None, note=f"A slice: {rest}."
    )
    if not (solution := context.shown_solution):
        return panel, ""
    found = _levels(context, solution, pair, box)
    fill: list[Mark] = [Heatmap("fill", found.cells, found.shade)] if context.shows("fill") else []
    *margins, boundary = curve_marks(found.curves, context.shows("margins"))
    sentence = f"This is a slice, with {rest}. " + (
        "The points lie off it, so their sides may mislead."
        if len(boundary.at)
        else f"The boundary misses it: all of it is class {data.classes[found.f.max() > 0]}."
    )
    return replace(panel, marks=[*fill, *margins, *panel.marks, boundary]), sentence


def _levels(context: FrameContext, solution: Solution, pair: list[int], box: Floats) -> Levels:
    data = context.data
    xs, ys = np.linspace(box[0], box[1], NODES).T
    at = np.tile(data.X[data.training].mean(axis=0), (NODES**2, 1))
    at[:, pair] = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    f = solution.decision(data.units.apply(at)).reshape(NODES, NODES)
    contours = Contours(xs, ys, f)
    curves = {level: contours.curve(level) for level in LEVELS}
    return Levels(curves, f, box)
