"""Which pictures the two views show for these data and this kernel, and which they could show."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from svmviz.core.kernels import KERNELS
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
from svmviz.drawing.lift import at_height, lift_3d
from svmviz.drawing.marks import Offer, Panel, Panel3D, Path
from svmviz.drawing.parabola import line_panel, parabola_panel
from svmviz.drawing.plane import model_panel
from svmviz.drawing.points import f_by_row, ringed_points
from svmviz.drawing.situation import Situation
from svmviz.drawing.slicing import is_sliced
from svmviz.drawing.surface import surface_3d
from svmviz.drawing.tuning import chart_name, tuning_choices
from svmviz.state.settings import TUNING
from svmviz.state.viewpoint import Camera

NO_FEATURE_VIEW = "No feature-space view: it needs a positive semi-definite kernel and w ≠ 0."
Second = Panel | Callable[[], Panel3D]


def own_view(now: Situation) -> str | None:
    """The name of the picture in which this kernel's φ can be seen whole, if there is one."""
    kernel, features = KERNELS[now.settings.kernel], len(now.data.features)
    if features == 3 and kernel.linear:
        return "Three features"
    return {1: "Parabola", 2: "Paraboloid"}.get(features) if kernel.lifts else None


def _picture_name(now: Situation) -> str:
    """The second view when it is no chart: "own", "surface" or "features"."""
    view = now.settings.view
    if own_view(now) and view != "features" and not (view == "surface" and now.data.planar):
        return "own"
    return "surface" if now.data.planar and view != "features" else "features"


def choices(now: Situation) -> list[list[Offer]]:
    settings, own = now.settings, own_view(now)
    shown = "map" if settings.view in TUNING else _picture_name(now)
    shown = "held" if settings.view == "held" and now.holds_out else shown
    shown = "slice" if is_sliced(now) else shown
    offers = {}
    if own:
        offers["own"] = Offer(own, {"view": "auto"}, "The points, mapped by φ")
    elif len(now.data.features) <= 2:
        offers["own"] = Offer("Switch to lift", {"view": "auto", "kernel": "lift"})
    if now.data.planar:
        view = "surface" if own else "auto"
        offers["surface"] = Offer("Surface", {"view": view}, "The decision surface z = f(x)")
    offers["features"] = Offer("Feature space", {"view": "features"}, "Where the boundary is flat")
    if len(now.data.features) > 2:
        help = "f along two features, with the others at their means"
        offers["slice"] = Offer("Slice", {"view": "slice"}, help)
    offers["map"] = Offer("Tune", {"view": "map"}, "Choose C and γ by cross-validation")
    if now.holds_out:
        offers["held"] = Offer("Held out", {"view": "held"}, "The ROC curve and confusion matrix")
    marked = [replace(offer, shown=name == shown) for name, offer in offers.items()]
    return [marked, tuning_choices(settings) if chart_name(settings) else []]


def pictures(now: Situation) -> tuple[Panel, Second]:
    """The main view and the second. A 3D one is given as the function that builds it."""
    features = len(now.data.features)
    if features == 2:
        return model_panel(now), partial(_over_the_plane, now)
    if features == 1 and _picture_name(now) == "own":
        x = now.data.X[:, 0]
        # Far from 0 the parabola is nearly straight, and its gap cannot be seen.
        far = len(x) and np.abs(x).min() > np.ptp(x) / 2
        return line_panel(now), parabola_panel(now, about=float(f"{x.mean():.2g}") if far else 0)
    return in_feature_space(now) if features > 1 else (line_panel(now), in_feature_space(now)[1])


def in_feature_space(now: Situation) -> tuple[Panel, Callable[[], Panel3D]]:
    """The views of data that have no plane of their own."""
    solution = now.solution if now.shows("model") else None
    three = len(now.data.features) == 3
    if not solution or not has_feature_view(solution):
        return _plain_panel(now, solution), partial(three_feature_3d if three else _floor_3d, now)
    at = projected(now, solution)
    panel = edge_on_panel(now, solution, at)
    if three and _picture_name(now) == "own":
        return panel, partial(three_feature_3d, now)
    return panel, partial(feature_space_3d, now, solution, at)


def _over_the_plane(now: Situation) -> Panel3D:
    """The 3D view of two features. It never shows the paraboloid under another kernel's model."""
    solution, name = now.solution, _picture_name(now)
    if not solution or not now.shows("model"):
        return lift_3d(now) if own_view(now) and name != "surface" else _floor_3d(now)
    if name == "features" and has_feature_view(solution):
        return feature_space_3d(now, solution, projected(now, solution))
    panel = lift_3d(now) if own_view(now) and name != "surface" else surface_3d(now, solution)
    return replace(panel, note=NO_FEATURE_VIEW) if name == "features" else panel


def _floor_3d(now: Situation) -> Panel3D:
    """The first two features on a floor, for when there is no model to give a height."""
    flat = np.column_stack([now.data.Z, np.zeros(len(now.data.Z))])[:, :2]
    box = np.column_stack([around(flat), [0, 1]])
    x, y = (*now.data.features, "")[:2]
    scaling = now.data.scaling
    units = scaling and Scaling(scaling.center[:2], scaling.spread[:2])
    note = "Without a model, the points have no height."
    note = NO_FEATURE_VIEW if now.solution and now.shows("model") else note
    marks = ringed_points(now, at_height(flat, 0))
    return Panel3D(marks, box, (x, y, ""), 0.05, units, note, Camera(-104, 38))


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
