"""The frame of the Explore page."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from svmviz.core.scaling import Scaling
from svmviz.core.solution import Solution
from svmviz.drawing.boxes import around
from svmviz.drawing.features import (
    edge_on_panel,
    feature_space_3d,
    has_feature_view,
    projected,
    three_feature_3d,
)
from svmviz.drawing.held_out import held_out_chart
from svmviz.drawing.lift import at_height, lift_3d
from svmviz.drawing.marks import Frame, Offer, Panel, Panel3D, Path
from svmviz.drawing.narration import narrate, warning
from svmviz.drawing.plane import model_panel
from svmviz.drawing.points import f_by_row, facts, ringed_points
from svmviz.drawing.readouts import (
    FRESH,
    fresh_accuracy,
    held_accuracy,
    objective_formula,
    readouts,
)
from svmviz.drawing.situation import Situation
from svmviz.drawing.surface import surface_3d
from svmviz.drawing.tuning import tuning_chart

NO_FEATURE_VIEW = "No feature-space view: it needs a positive semi-definite kernel and w ≠ 0."


def explore(now: Situation) -> Frame:
    side: Panel | Callable[[], Panel3D]
    main, side = pictures(now)
    solution, verdict = now.solution, ""
    if now.settings.view == "map":
        side, verdict = tuning_chart(now)
    elif now.settings.view == "held" and solution and len(now.data.held):
        side = held_out_chart(now, solution)
    elif now.settings.view == "held" and now.settings.holdout:
        verdict = "No rows are held out yet: switch “Hold out” off and on to split these points."
    if not solution:
        sentence, offer = narrate(now, None)
        return Frame(main, side, sentence=sentence, offer=offer)
    if not now.shows("model"):
        layers = [layer for layer in now.settings.hide if layer != "model"]
        reveal = Offer("Show it", {"hide": layers})
        return Frame(main, side, sentence="The model is hidden.", offer=reveal)
    fresh, held = fresh_accuracy(now, solution), held_accuracy(now, solution)
    unseen = None if held is None else (held, len(now.data.held))
    if fresh is not None and not now.data.edited:  # edited points are no longer the generator's
        unseen = (fresh, FRESH)
    sentence, offer = (verdict, None) if verdict and not warning(solution) else narrate(now, unseen)
    return Frame(
        main,
        side,
        readouts(solution, {"fresh": fresh, "held out": held}),
        [] if solution.primal is None else [objective_formula(solution)],
        sentence,
        offer,
        facts(now),
        solution.margin,
    )


def pictures(now: Situation) -> tuple[Panel, Callable[[], Panel3D]]:
    """The 2D view, and a function that builds the 3D one."""
    if now.data.planar:
        return model_panel(now), partial(planar_3d, now)
    solution = now.solution if now.shows("model") else None
    three = len(now.data.features) == 3
    if not solution or not has_feature_view(solution):
        return _plain_panel(now, solution), partial(three_feature_3d if three else _raw_3d, now)
    at = projected(now, solution)
    panel = edge_on_panel(now, solution, at)
    if three and solution.model.kernel == "linear" and now.settings.view != "features":
        return panel, partial(three_feature_3d, now)
    return panel, partial(feature_space_3d, now, solution, at)


def planar_3d(now: Situation) -> Panel3D:
    """The 3D view of two features. It never shows the paraboloid under another kernel's model."""
    solution, view = now.solution, now.settings.view
    lifts = now.settings.kernel in ("linear", "lift")
    if not solution or not now.shows("model"):
        return lift_3d(now) if lifts else _raw_3d(now)
    if view == "features" and has_feature_view(solution):
        return feature_space_3d(now, solution, projected(now, solution))
    panel = lift_3d(now) if lifts and view != "surface" else surface_3d(now, solution)
    return replace(panel, note=NO_FEATURE_VIEW) if view == "features" else panel


def _raw_3d(now: Situation) -> Panel3D:
    """The first two features on a floor, for when there is no model to give a height."""
    flat = np.column_stack([now.data.Z, np.zeros(len(now.data.Z))])[:, :2]
    box = np.column_stack([around(flat), [-1, 1]])
    x, y = (*now.data.features, "")[:2]
    scaling = now.data.scaling
    units = scaling and Scaling(scaling.center[:2], scaling.spread[:2])
    note = "" if now.data.planar or not now.shows("model") else NO_FEATURE_VIEW
    return Panel3D(ringed_points(now, at_height(flat, 0)), box, (x, y, ""), 0.7, units, note)


def _plain_panel(now: Situation, solution: Solution | None) -> Panel:
    """Without a feature space: f against the row number, or with no model the first features."""
    data, rows = now.data, np.arange(1.0, len(now.data.y) + 1)
    if solution:
        at = np.column_stack([rows, f_by_row(now, solution)])
        box = around(np.vstack([at, [[1, -1], [1, 1]]]))
        marks = [Path("boundary", box * [1, 0]), *ringed_points(now, at)]
        return Panel(marks, box, ("row", "f"), ratio=None)
    at, titles = np.column_stack([data.X, rows])[:, :2], (*data.features, "row")
    return Panel(ringed_points(now, at), around(at), (titles[0], titles[1]), ratio=None)
