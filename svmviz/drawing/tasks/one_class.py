"""One class: the region that encloses the points, and the two shares that ν lies between."""

from functools import partial

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.models.one_class import OneClass
from svmviz.document.viewpoint import Camera
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import (
    Area,
    Mark,
    Mesh,
    Offer,
    Panel,
    Panel3D,
    Path,
    Readout,
    Second,
    Tooltips,
)
from svmviz.drawing.marks.boxes import around, inside
from svmviz.drawing.plane.contours import NOTHING, Contours
from svmviz.drawing.plane.model import plane_panel
from svmviz.drawing.space.lift import at_height
from svmviz.drawing.space.planes import plane_marks
from svmviz.drawing.space.surface import HEIGHT, LINES, cut_off
from svmviz.drawing.tasks.shared import (
    by_row,
    cells,
    first_features,
    machine_notes,
    ringed,
    role_column,
    role_rings,
    surface_or_chart,
)
from svmviz.drawing.text.details import Details, certified_details
from svmviz.drawing.text.narration import Saying, warning
from svmviz.drawing.text.numbers import number, percent

ROLES = ("inside the region", "on the region's edge", "outside: an outlier")
MOST_EXTRA = 150  # grid lines through points on the edge


def shares(fit: OneClass) -> tuple[float, float]:
    """The shares of the points' weight that lie outside, and that are support vectors."""
    total = fit.bounds.sum()
    outside, support = fit.bounds[fit.role_codes == 2], fit.bounds[fit.support]
    return float(outside.sum() / total), float(support.sum() / total)


def region(fit: OneClass, box: Floats, count: int) -> tuple[Floats, Floats]:
    """Its area and its edge. A grid node on each point of the edge makes the edge meet it."""
    if fit.flat:
        return NOTHING, NOTHING
    on_edge = fit.X[(fit.role_codes == 1) & inside(fit.X, box)][:MOST_EXTRA]
    xs, ys = map(np.union1d, np.linspace(box[0], box[1], count + 1).T, on_edge.T)
    f = fit.grid(xs, ys) - fit.threshold
    contours = Contours(xs, ys, f)
    return contours.positive_area(), contours.curve()


def _f(context: FrameContext, fit: OneClass) -> Floats:
    return fit.decision(context.data.Z) if len(context.data.held) else fit.f


def main(context: FrameContext, fit: OneClass | None) -> Panel:
    if not context.data.planar:
        return first_features(context, partial(ringed, context, fit))
    if not fit:
        return plane_panel(context)
    area, edge = region(fit, context.visible, cells(context))
    under = [Area("area-positive", area, name="f ≥ 0")] if context.shows("fill") else []
    return plane_panel(
        context, under, [*role_rings(context, fit, context.data.Z), Path("border", edge)]
    )


def side(context: FrameContext, fit: OneClass | None) -> Second:
    if fit and context.data.planar and context.settings.view != "chart":
        return partial(surface, context, fit)
    return rank_chart(context, fit)


def rank_chart(context: FrameContext, fit: OneClass | None) -> Panel:
    """The points in the order of f, which passes 0 at the share ν."""
    titles = ("share of the points, in the order of f, %", "f")
    if not fit:
        return Panel([], np.array([[0.0, -1], [100, 1]]), titles, None)
    f, weights = _f(context, fit), np.nan_to_num(by_row(context, fit.bounds))
    order, at = np.argsort(f), np.column_stack([f, f])
    at[order, 0] = 100 * (weights[order].cumsum() - weights[order] / 2) / weights.sum()
    box = around(np.vstack([at, [[0, 0], [100, 0]]]), 0.04)
    marks = [
        Path("text", box * [1, 0], name="f = 0"),
        Path("own-margin", box * [0, 1] + [100 * fit.model.nu, 0], name="ν"),
        *ringed(context, fit, at),
    ]
    return Panel(marks, box, titles, None)


def surface(context: FrameContext, fit: OneClass) -> Panel3D:
    data, floor, f = context.data, around(context.data.Z), _f(context, fit)
    xs, ys = np.linspace(floor[0], floor[1], LINES).T
    height = fit.grid(xs, ys)
    reach = np.r_[f, 0, height.ravel() if fit.kernel.bump_width else []]
    box = np.column_stack([floor, around(reach[:, None], 0.1)])
    net = cut_off(np.dstack([*np.meshgrid(xs, ys), height]), *box[:, 2])
    shade = np.tanh(3 * np.nan_to_num(height) / (np.abs(f).max() or 1)).ravel()
    edge = region(fit, floor, 60)[1]
    marks: list[Mark] = [
        Mesh("relief", net.reshape(-1, 3), LINES, shade),
        *plane_marks(np.array([0, 0, 1.0]), float(box[:, 2].mean()), box, False),
        *ringed(context, fit, at_height(data.Z, f)),
        Path("border", at_height(edge, 0)),
    ]
    titles, note = (data.features[0], data.features[1], "f"), "The region is where f rises above 0."
    return Panel3D(marks, box, titles, 0.8 * HEIGHT, data.scaling, note, Camera(-104, 20))


def views(context: FrameContext, _: OneClass | None) -> list[Offer]:
    return surface_or_chart(context, context.data.planar, "Ranks", "The points in the order of f")


def readouts(context: FrameContext, fit: OneClass) -> list[Readout]:
    if fit.flat:
        return []
    outside, support = shares(fit)
    of = "the points" if context.data.weights is None else "the points' weight"
    return [
        Readout("outside", f"{percent(outside)} ≤ ν", "slack", f"At most ν of {of} lies outside."),
        Readout(
            "support vectors", f"{percent(support)} ≥ ν", help=f"At least ν of {of} has α > 0."
        ),
    ]


def sentence(context: FrameContext, fit: OneClass) -> Saying:
    return warning(fit, context.notation) or _state(context, fit), None


def _state(context: FrameContext, fit: OneClass) -> str:
    if fit.flat:
        return (
            f"The best {context.notation.w} is 0: the points surround the origin, so there is no "
            "region. Try rbf."
        )
    if context.data.weights is not None:
        return "ν is a share of the weight: at most that lies outside, and at least that has α > 0."
    outside, n = int((fit.role_codes == 2).sum()), len(fit.f)
    return (
        f"ν·n = {number(fit.model.nu * n, 4)}: at most that many points lie outside ({outside:,}), "
        f"and at least that many are support vectors ({len(fit.support):,})."
    )


def tooltips(context: FrameContext, fit: OneClass) -> Tooltips:
    columns: Tooltips = {
        "f": _f(context, fit),
        "α": by_row(context, fit.alpha),
        "ξ": by_row(context, fit.slack),
    }
    return columns if fit.flat else {**columns, "role": role_column(context, fit, ROLES)}


def probe(_: FrameContext, fit: OneClass, at: Floats) -> list[str]:
    if fit.flat:
        return ["f = 0 everywhere"]
    f = float(fit.decision(at[None])[0])
    return [f"f = {number(f, 4)}", f"a new point here: {ROLES[2 * (f <= fit.threshold)]}"]


def details(context: FrameContext, fit: OneClass) -> Details:
    return certified_details(fit, machine_notes(fit, context.notation), context.notation)


held_chart = rank_chart  # one class has no score, so held-out rows only take their rank
