"""Which pictures the two views show for these data and this kernel, and which they could show."""

from dataclasses import replace
from functools import partial

import numpy as np

from svmviz.core.kernels.catalog import KERNELS
from svmviz.core.models.solution import Solution
from svmviz.document.viewpoint import Camera
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Offer, Panel, Panel3D, Path, Second
from svmviz.drawing.marks.boxes import around
from svmviz.drawing.plane.model import model_panel
from svmviz.drawing.plane.parabola import line_panel, parabola_panel
from svmviz.drawing.plane.points import f_by_row, ringed_points
from svmviz.drawing.plane.slicing import is_sliced
from svmviz.drawing.space.features import (
    edge_on_panel,
    feature_space_3d,
    has_feature_view,
    three_feature_3d,
)
from svmviz.drawing.space.lift import at_height, lift_3d
from svmviz.drawing.space.mapped import entries, mapped
from svmviz.drawing.space.surface import surface_3d

NO_FEATURE_VIEW = "No feature-space view: it needs a positive semi-definite kernel and {} ≠ 0."


def own_view(context: FrameContext) -> str | None:
    """The name of the picture in which this kernel's φ can be seen whole, if there is one."""
    kernel, features = KERNELS[context.settings.kernel], len(context.data.features)
    if 1 <= entries(context) <= 3:
        return "Mapped by φ"
    if features == 3 and kernel.linear:
        return "Three features"
    return {1: "Parabola", 2: "Paraboloid"}.get(features) if kernel.lifts else None


def _picture_name(context: FrameContext) -> str:
    """The second view when it is no chart: "own", "surface" or "features"."""
    view = context.settings.view
    if own_view(context) and view != "features" and not (view == "surface" and context.data.planar):
        return "own"
    return "surface" if context.data.planar and view != "features" else "features"


def views(context: FrameContext, _: Solution | None) -> list[Offer]:
    own, shown = own_view(context), "slice" if is_sliced(context) else _picture_name(context)
    offers = {}
    if own:
        offers["own"] = Offer(own, {"view": "auto"}, "The points, mapped by φ")
    elif len(context.data.features) <= 2:
        offers["own"] = Offer("Switch to lift", {"view": "auto", "kernel": "lift"})
    if context.data.planar:
        view = "surface" if own else "auto"
        offers["surface"] = Offer("Surface", {"view": view}, "The decision surface z = f(x)")
    offers["features"] = Offer("Feature space", {"view": "features"}, "Where the boundary is flat")
    if len(context.data.features) > 2:
        help = "f along two features, with the others at their means"
        offers["slice"] = Offer("Slice", {"view": "slice"}, help)
    return [replace(offer, shown=name == shown) for name, offer in offers.items()]


def main_view(context: FrameContext, solution: Solution | None) -> Panel:
    features = len(context.data.features)
    if features == 2:
        return model_panel(context)
    if features == 1:
        return line_panel(context, solution)
    if solution and has_feature_view(solution):
        return edge_on_panel(context, solution, context.projected)
    return _plain_panel(context, solution)


def second_view(context: FrameContext, solution: Solution | None) -> Second:
    if entries(context) and _picture_name(context) == "own":
        there = mapped(context)
        if len(there.data.features) == 3:
            return partial(three_feature_3d, there)
        return replace(main_view(there, there.shown_solution), editable=False)
    if context.data.planar:
        return partial(_over_the_plane, context, solution)
    if len(context.data.features) == 1 and _picture_name(context) == "own":
        x = context.data.X[:, 0]
        # Far from 0 the parabola is nearly straight, and its gap cannot be seen.
        far = len(x) and np.abs(x).min() > np.ptp(x) / 2
        return parabola_panel(context, about=float(f"{x.mean():.2g}") if far else 0)
    return partial(_without_a_plane, context, solution)


def _without_a_plane(context: FrameContext, solution: Solution | None) -> Panel3D:
    """The 3D view of one feature, or of more than two."""
    three = len(context.data.features) == 3
    if solution and has_feature_view(solution) and not (three and _picture_name(context) == "own"):
        return feature_space_3d(context, solution, context.projected)
    return three_feature_3d(context) if three else _floor_3d(context, solution)


def _over_the_plane(context: FrameContext, solution: Solution | None) -> Panel3D:
    """The 3D view of two features. It never shows the paraboloid under another kernel's model."""
    name = _picture_name(context)
    lifted = KERNELS[context.settings.kernel].lifts and name != "surface"
    if not solution:
        return lift_3d(context) if lifted else _floor_3d(context, None)
    if name == "features" and has_feature_view(solution):
        return feature_space_3d(context, solution, context.projected)
    panel = lift_3d(context) if lifted else surface_3d(context, solution)
    return (
        replace(panel, note=NO_FEATURE_VIEW.format(context.notation.w))
        if name == "features"
        else panel
    )


def _floor_3d(context: FrameContext, solution: Solution | None) -> Panel3D:
    """The first two features on a floor, for when there is no model to give a height."""
    flat = np.column_stack([context.data.Z, np.zeros(len(context.data.Z))])[:, :2]
    box = np.column_stack([around(flat), [0, 1]])
    x, y = (*context.data.features, "")[:2]
    scaling = context.data.scaling
    units = scaling and scaling.first(2)
    note = "Without a model, the points have no height."
    if solution:
        note = NO_FEATURE_VIEW.format(context.notation.w)
    marks = ringed_points(context, at_height(flat, 0))
    return Panel3D(marks, box, (x, y, ""), 0.05, units, note, Camera(-104, 38))


def _plain_panel(context: FrameContext, solution: Solution | None) -> Panel:
    """Without a feature space: f against the row number, or with no model the first features."""
    data, rows = context.data, np.arange(1.0, len(context.data.y) + 1)
    if solution:
        at = np.column_stack([rows, f_by_row(context, solution)])
        box = around(np.vstack([at, [[1, -1], [1, 1]]]))
        marks = [Path("boundary", box * [1, 0]), *ringed_points(context, at)]
        return Panel(marks, box, ("row", "f"), ratio=None)
    at, titles = np.column_stack([data.X, rows])[:, :2], (*data.features, "row")
    return Panel(ringed_points(context, at), around(at), (titles[0], titles[1]), ratio=None)
