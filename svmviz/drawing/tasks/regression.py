"""Regression: the curve or surface in its tube, and each point on its loss.

Heights are fitted in the space of the data set's Z, and shown in the target's own units.
"""

from dataclasses import replace
from functools import partial

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.models.regression import Regression
from svmviz.document.controls import EPSILON
from svmviz.document.viewpoint import Camera
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import (
    Area,
    HeightScale,
    Mark,
    Mesh,
    Offer,
    Panel,
    Panel3D,
    Path,
    Points,
    Readout,
    Second,
    Tooltips,
    joined,
    label,
    segments,
)
from svmviz.drawing.marks.boxes import around, clip_path, inside
from svmviz.drawing.plane.model import plane_panel
from svmviz.drawing.plane.points import faintness
from svmviz.drawing.space.surface import cut_off
from svmviz.drawing.tasks.shared import (
    by_row,
    first_features,
    machine_notes,
    ringed,
    role_column,
    role_rings,
    surface_or_chart,
)
from svmviz.drawing.text.details import Details, certified_details
from svmviz.drawing.text.narration import Saying, warning
from svmviz.drawing.text.numbers import count, number

SAMPLES = 301  # of the curve
LINES = 25  # of the surface, along each axis
ROLES = ("inside the tube", "on the tube's edge", "outside the tube")


def _spread(context: FrameContext) -> float:
    """The target's own units in one that is fitted."""
    return float(context.data.units.spread[-1])


def _predictions(context: FrameContext, fit: Regression) -> Floats:
    """f at every row, in the target's own units."""
    data = context.data
    f = fit.decision(data.Z[:, :-1]) if len(data.held) else fit.f
    return np.asarray(f * _spread(context) + data.units.center[-1])


def _tube(context: FrameContext, curve: Floats, epsilon: float, box: Floats) -> list[Mark]:
    """The band of half-width ε above and under a curve, with its two edges."""
    if not context.shows("margins"):
        return []
    upper, lower = curve + np.array([0, epsilon]), curve - np.array([0, epsilon])
    band = np.vstack([upper, lower[::-1]]).clip(*box)
    edges = clip_path(joined([upper, lower]), box)
    return [Area("area-tube", band, name="tube"), Path("tube", edges)]


def _slacks(context: FrameContext, fit: Regression, at: Floats, unit: float = 1) -> list[Mark]:
    """From each point outside the tube, straight up or down to its edge."""
    over = fit.role_codes == 2
    starts = at[context.rows[over]]
    ends = starts.copy()
    ends[:, -1] -= unit * (np.sign(fit.y - fit.f) * fit.slack)[over]
    slacks = Path("slack", segments(starts, ends), name="slack ξ", alpha=faintness(len(ends) / 2))
    return [slacks] if context.shows("slack") and len(ends) else []


def main(context: FrameContext, fit: Regression | None) -> Panel:
    if not context.data.planar:
        return (
            _against_f(context, fit)
            if fit
            else first_features(context, partial(ringed, context, None))
        )
    if not fit:
        return replace(plane_panel(context), note="")
    Z, wide = context.data.Z, around(context.visible, 0.1)
    held_by = fit.X[(fit.role_codes == 1) & (fit.coefficients != 0), 0][:SAMPLES]
    xs = np.union1d(np.linspace(wide[0, 0], wide[1, 0], SAMPLES), held_by.clip(*wide[:, 0]))
    curve = np.column_stack([xs, fit.decision(xs[:, None])])
    under = [*_tube(context, curve, fit.model.epsilon, wide), *_slacks(context, fit, Z)]
    over = [*role_rings(context, fit, Z), Path("curve", clip_path(curve, wide), name="f")]
    return replace(plane_panel(context, under, [*over, *_handle(context, fit, curve)]), note="")


def _handle(context: FrameContext, fit: Regression, curve: Floats) -> list[Mark]:
    """A grip on the tube's upper edge, as far right as the curve is well in view."""
    room = context.visible + np.outer([1, -1], 0.1 * np.ptp(context.visible, axis=0))
    room[:, 1] = context.visible[0, 1], context.visible[:, 1] @ [0.25, 0.75]
    places = curve[inside(curve, room)]
    if not len(places) or not context.shows("margins") or context.settings.compare:
        return []
    x, f = places[-1]
    at = np.array([[x, f + fit.model.epsilon]])
    origin = float(f * _spread(context) + context.data.units.center[-1])
    slide = HeightScale(origin, _spread(context), EPSILON.low, EPSILON.high)
    return [
        Points("handle", at, 0.85, knob="epsilon", scale=slide),
        label("own", at[0], "ε", (1.9, 1.2)),
    ]


def _against_f(context: FrameContext, fit: Regression) -> Panel:
    """With several features: the target against f, where the tube lies along the diagonal."""
    at = np.column_stack([_predictions(context, fit), context.data.X[:, -1]])
    box = around(at.reshape(-1, 1)).repeat(2, axis=1)
    wide = around(box, 1)
    marks = [
        *_tube(context, wide, fit.model.epsilon * _spread(context), around(wide, 1)),
        *_slacks(context, fit, at, _spread(context)),
        *ringed(context, fit, at),
        Path("curve", wide, name="target = f"),
    ]
    return Panel(marks, box, ("f(x)", context.data.features[-1]))


def _has_surface(context: FrameContext) -> bool:
    return len(context.data.features) == 3


def side(context: FrameContext, fit: Regression | None) -> Second:
    if _has_surface(context) and context.settings.view != "chart":
        return partial(surface, context, fit)
    return loss_chart(context, fit)


def loss_chart(context: FrameContext, fit: Regression | None) -> Panel:
    epsilon = (fit.model if fit else context.settings).epsilon * _spread(context)
    misses = context.data.X[:, -1] - _predictions(context, fit) if fit else np.zeros(0)
    reach = 1.1 * max(float(np.abs(misses).max(initial=0)), 1.5 * epsilon) or 1.0
    corners = np.array([-reach, -epsilon, epsilon, reach])
    loss = np.column_stack([corners, np.maximum(np.abs(corners) - epsilon, 0)])
    top = 1.15 * (reach - epsilon)
    box = np.array([[-reach, -0.06 * top], [reach, top]])
    band = np.column_stack([corners[[1, 2, 2, 1]], box[[0, 0, 1, 1], 1]])
    marks = [Area("area-tube", band, name="tube: no loss"), Path("text", loss, name="loss")]
    if fit:
        at = np.column_stack([misses, np.maximum(np.abs(misses) - epsilon, 0)])
        marks += [replace(mark, name="") for mark in ringed(context, fit, at)]
    return Panel(marks, box, (f"{context.data.features[-1]} − f(x)", "slack ξ"), None)


def surface(context: FrameContext, fit: Regression | None) -> Panel3D:
    data, box = context.data, around(context.data.Z, 0.05)
    marks: list[Mark] = []
    if fit:
        epsilon, (xs, ys) = fit.model.epsilon, np.linspace(box[0, :2], box[1, :2], LINES).T
        box[:, 2] = around(np.r_[box[:, 2], fit.f - epsilon, fit.f + epsilon][:, None], 0.02)[:, 0]
        net = np.dstack([*np.meshgrid(xs, ys), fit.grid(xs, ys)])
        shifts = {0.0: "sheet"} | {s * epsilon: "tube-sheet" for s in (-1, 1) if epsilon}
        for shift, style in shifts.items():
            if not shift or context.shows("margins"):
                sheet = cut_off(net + np.array([0, 0, shift]), *box[:, 2])
                lines = [*sheet[::4], *sheet.swapaxes(0, 1)[::4]]
                rim = [sheet[0], sheet[-1], sheet[:, 0], sheet[:, -1]]
                marks.append(Mesh(style, sheet.reshape(-1, 3), LINES))
                marks.append(Path("tube" if shift else "wire", joined(rim if shift else lines, 3)))
        marks += _slacks(context, fit, data.Z)
    x, y, z = data.features
    note = "The surface f, between the two sheets of its tube." if fit else ""
    points = (mark for mark in ringed(context, fit, data.Z) if isinstance(mark, Points))
    marks += [replace(mark, size=0.65 * mark.size) for mark in points]  # or they hide the surface
    return Panel3D(marks, box, (x, y, z), 0.8, data.scaling, note, Camera(-115, 16))


def views(context: FrameContext, _: Regression | None) -> list[Offer]:
    help = "Each point on the ε-insensitive loss"
    return surface_or_chart(context, _has_surface(context), "Loss", help)


def readouts(context: FrameContext, fit: Regression) -> list[Readout]:
    help = "The points on the tube's edge or outside it. No other point affects f."
    found = [Readout("support vectors", f"{len(fit.support):,}", help=help)]
    if context.data.scaling:
        help = "ε counts standard deviations of the target. This is the same in its own units."
        width = f"±{number(fit.model.epsilon * _spread(context))}"
        found.insert(0, Readout("tube", width, "margin", help))
    return found


def sentence(context: FrameContext, fit: Regression) -> Saying:
    return warning(fit, context.notation) or _state(context, fit), None


def _state(context: FrameContext, fit: Regression) -> str:
    inside, _, outside = np.bincount(fit.role_codes, minlength=3).tolist()
    if not len(fit.support):
        return "A flat f fits in the tube, so no point pulls on it. Narrow the tube."
    if not fit.model.epsilon:
        return "With ε = 0 there is no tube: every miss is paid for, by its size."
    if not outside:
        return f"Every point fits in the tube, which is held by {count(len(fit.support), 'point')}."
    return f"The tube ignores {count(inside, 'point')} inside it, and pays slack for {outside:,}."


def tooltips(context: FrameContext, fit: Regression) -> Tooltips:
    return {
        "f": _predictions(context, fit),
        "α": by_row(context, context.notation.scale * np.abs(fit.coefficients)),
        "ξ": by_row(context, fit.slack * _spread(context)),
        "role": role_column(context, fit, ROLES),
    }


def probe(context: FrameContext, fit: Regression, at: Floats) -> list[str]:
    f = float(fit.decision(at[None, :-1])[0])
    where = ROLES[0 if abs(at[-1] - f) <= fit.model.epsilon else 2]
    shown = f * _spread(context) + context.data.units.center[-1]
    return [f"f = {number(shown, 4)}", f"a new point here: {where}"]


def details(context: FrameContext, fit: Regression) -> Details:
    total = f"The total slack Σξ is {number(float(fit.slack[fit.role_codes == 2].sum()))}."
    units = " These are of the standardised features and target." if context.data.scaling else ""
    terms = context.notation
    return certified_details(fit, [*machine_notes(fit, terms), total + units], terms)


def held_chart(context: FrameContext, fit: Regression) -> Panel:
    """The held-out targets against f."""
    data = context.data
    at = np.column_stack([_predictions(context, fit), data.X[:, -1]])[data.held]
    box = around(at.reshape(-1, 1)).repeat(2, axis=1)
    marks = [
        Path("guide", around(box, 1), name="target = f"),
        Points("new-positive", at, rows=data.held, name="held out"),
    ]
    return Panel(marks, box, ("f(x)", data.features[-1]))
