"""Regression: the curve or surface in its tube, and each point on its loss.

Heights are fitted in the space of the data set's Z, and shown in the target's own units.
"""

from dataclasses import replace
from functools import partial

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.regression import Regression
from svmviz.drawing.boxes import around, clip_path, inside
from svmviz.drawing.marks import (
    Area,
    Mark,
    Mesh,
    Offer,
    Panel,
    Panel3D,
    Path,
    Points,
    Readout,
    Slide,
    joined,
    label,
    segments,
)
from svmviz.drawing.notation import count, number
from svmviz.drawing.plane import plane_panel
from svmviz.drawing.points import faintness
from svmviz.drawing.portrayal import (
    Facts,
    Portrayal,
    by_row,
    first_features,
    machine_notes,
    ringed,
    role_column,
    role_rings,
)
from svmviz.drawing.situation import Situation
from svmviz.drawing.surface import cut_off
from svmviz.drawing.views import Second
from svmviz.state.controls import EPSILON
from svmviz.state.viewpoint import Camera

SAMPLES = 301  # of the curve
LINES = 25  # of the surface, along each axis
ROLES = ("inside the tube", "on the tube's edge", "outside the tube")


def _spread(now: Situation) -> float:
    """The target's own units in one that is fitted."""
    return float(now.data.units.spread[-1])


def _predictions(now: Situation, fit: Regression) -> Floats:
    """f at every row, in the target's own units."""
    data = now.data
    f = fit.decision(data.Z[:, :-1]) if len(data.held) else fit.f
    return np.asarray(f * _spread(now) + data.units.center[-1])


def _tube(now: Situation, curve: Floats, epsilon: float, box: Floats) -> list[Mark]:
    """The band of half-width ε above and under a curve, with its two edges."""
    if not now.shows("margins"):
        return []
    upper, lower = curve + np.array([0, epsilon]), curve - np.array([0, epsilon])
    band = np.vstack([upper, lower[::-1]]).clip(*box)
    edges = clip_path(joined([upper, lower]), box)
    return [Area("area-tube", band, name="tube"), Path("tube", edges)]


def _slacks(now: Situation, fit: Regression, at: Floats, unit: float = 1) -> list[Mark]:
    """From each point outside the tube, straight up or down to its edge."""
    over = fit.role_codes == 2
    starts = at[now.rows[over]]
    ends = starts.copy()
    ends[:, -1] -= unit * (np.sign(fit.y - fit.f) * fit.slack)[over]
    slacks = Path("slack", segments(starts, ends), name="slack ξ", alpha=faintness(len(ends) / 2))
    return [slacks] * (now.shows("slack") and bool(len(ends)))


def main(now: Situation, fit: Regression | None) -> Panel:
    if not now.data.planar:
        return _against_f(now, fit) if fit else first_features(now, partial(ringed, now, None))
    if not fit:
        return replace(plane_panel(now), note="")
    Z, wide = now.data.Z, around(now.visible, 0.1)
    held_by = fit.X[(fit.role_codes == 1) & (fit.coefficients != 0), 0][:SAMPLES]
    xs = np.union1d(np.linspace(wide[0, 0], wide[1, 0], SAMPLES), held_by.clip(*wide[:, 0]))
    curve = np.column_stack([xs, fit.decision(xs[:, None])])
    under = [*_tube(now, curve, fit.model.epsilon, wide), *_slacks(now, fit, Z)]
    over = [*role_rings(now, fit, Z), Path("curve", clip_path(curve, wide), name="f")]
    return replace(plane_panel(now, under, [*over, *_handle(now, fit, curve)]), note="")


def _handle(now: Situation, fit: Regression, curve: Floats) -> list[Mark]:
    """A grip on the tube's upper edge, as far right as the curve is well in view."""
    room = now.visible + np.outer([1, -1], 0.1 * np.ptp(now.visible, axis=0))
    room[:, 1] = now.visible[0, 1], now.visible[:, 1] @ [0.25, 0.75]
    places = curve[inside(curve, room)]
    if not len(places) or not now.shows("margins") or now.settings.compare:
        return []
    x, f = places[-1]
    at = np.array([[x, f + fit.model.epsilon]])
    origin = float(f * _spread(now) + now.data.units.center[-1])
    slide = Slide(origin, _spread(now), EPSILON.low, EPSILON.high)
    return [
        Points("handle", at, 0.85, knob="epsilon", slide=slide),
        label("own", at[0], "ε", (1.9, 1.2)),
    ]


def _against_f(now: Situation, fit: Regression) -> Panel:
    """With several features: the target against f, where the tube lies along the diagonal."""
    at = np.column_stack([_predictions(now, fit), now.data.X[:, -1]])
    box = around(at.reshape(-1, 1)).repeat(2, axis=1)
    wide = around(box, 1)
    marks = [
        *_tube(now, wide, fit.model.epsilon * _spread(now), around(wide, 1)),
        *_slacks(now, fit, at, _spread(now)),
        *ringed(now, fit, at),
        Path("curve", wide, name="target = f"),
    ]
    return Panel(marks, box, ("f(x)", now.data.features[-1]))


def _has_surface(now: Situation) -> bool:
    return len(now.data.features) == 3


def side(now: Situation, fit: Regression | None) -> Second:
    if _has_surface(now) and now.settings.view != "chart":
        return partial(surface, now, fit)
    return loss_chart(now, fit)


def loss_chart(now: Situation, fit: Regression | None) -> Panel:
    epsilon = (fit.model if fit else now.settings).epsilon * _spread(now)
    misses = now.data.X[:, -1] - _predictions(now, fit) if fit else np.zeros(0)
    reach = 1.1 * max(float(np.abs(misses).max(initial=0)), 1.5 * epsilon) or 1.0
    corners = np.array([-reach, -epsilon, epsilon, reach])
    loss = np.column_stack([corners, np.maximum(np.abs(corners) - epsilon, 0)])
    top = 1.15 * (reach - epsilon)
    box = np.array([[-reach, -0.06 * top], [reach, top]])
    band = np.column_stack([corners[[1, 2, 2, 1]], box[[0, 0, 1, 1], 1]])
    marks = [Area("area-tube", band, name="tube: no loss"), Path("text", loss, name="loss")]
    if fit:
        at = np.column_stack([misses, np.maximum(np.abs(misses) - epsilon, 0)])
        marks += [replace(mark, name="") for mark in ringed(now, fit, at)]
    return Panel(marks, box, (f"{now.data.features[-1]} − f(x)", "slack ξ"), None)


def surface(now: Situation, fit: Regression | None) -> Panel3D:
    data, box = now.data, around(now.data.Z, 0.05)
    marks: list[Mark] = []
    if fit:
        epsilon, (xs, ys) = fit.model.epsilon, np.linspace(box[0, :2], box[1, :2], LINES).T
        box[:, 2] = around(np.r_[box[:, 2], fit.f - epsilon, fit.f + epsilon][:, None], 0.02)[:, 0]
        net = np.dstack([*np.meshgrid(xs, ys), fit.grid(xs, ys)])
        shifts = {0.0: "sheet"} | {s * epsilon: "tube-sheet" for s in (-1, 1) if epsilon}
        for shift, style in shifts.items():
            if not shift or now.shows("margins"):
                sheet = cut_off(net + np.array([0, 0, shift]), *box[:, 2])
                lines = [*sheet[::4], *sheet.swapaxes(0, 1)[::4]]
                rim = [sheet[0], sheet[-1], sheet[:, 0], sheet[:, -1]]
                marks.append(Mesh(style, sheet.reshape(-1, 3), LINES))
                marks.append(Path("tube" if shift else "wire", joined(rim if shift else lines, 3)))
        marks += _slacks(now, fit, data.Z)
    x, y, z = data.features
    note = "The surface f, between the two sheets of its tube." * bool(fit)
    points = (mark for mark in ringed(now, fit, data.Z) if isinstance(mark, Points))
    marks += [replace(mark, size=0.65 * mark.size) for mark in points]  # or they hide the surface
    return Panel3D(marks, box, (x, y, z), 0.8, data.scaling, note, Camera(-115, 16))


def views(now: Situation, _: Regression | None) -> list[Offer]:
    raised = _has_surface(now) and now.settings.view != "chart"
    loss = Offer("Loss", {"view": "chart"}, "Each point on the ε-insensitive loss", not raised)
    return [*[Offer("Surface", {"view": "auto"}, shown=raised)] * _has_surface(now), loss]


def readouts(now: Situation, fit: Regression) -> list[Readout]:
    help = "The points on the tube's edge or outside it. No other point affects f."
    found = [Readout("support vectors", f"{len(fit.support):,}", help=help)]
    if now.data.scaling:
        help = "ε counts standard deviations of the target. This is the same in its own units."
        width = f"±{number(fit.model.epsilon * _spread(now))}"
        found.insert(0, Readout("tube", width, "margin", help))
    return found


def sentence(now: Situation, fit: Regression) -> str:
    inside, _, outside = np.bincount(fit.role_codes, minlength=3).tolist()
    if not len(fit.support):
        return "A flat f fits in the tube, so no point pulls on it. Narrow the tube."
    if not fit.model.epsilon:
        return "With ε = 0 there is no tube: every miss is paid for, by its size."
    if not outside:
        return f"Every point fits in the tube, which is held by {count(len(fit.support), 'point')}."
    return f"The tube ignores {count(inside, 'point')} inside it, and pays slack for {outside:,}."


def facts(now: Situation, fit: Regression) -> Facts:
    return {
        "f": _predictions(now, fit),
        "α": by_row(now, np.abs(fit.coefficients)),
        "ξ": by_row(now, fit.slack * _spread(now)),
        "role": role_column(now, fit, ROLES),
    }


def probe(now: Situation, fit: Regression, at: Floats) -> list[str]:
    f = float(fit.decision(at[None, :-1])[0])
    where = ROLES[0 if abs(at[-1] - f) <= fit.model.epsilon else 2]
    shown = f * _spread(now) + now.data.units.center[-1]
    return [f"f = {number(shown, 4)}", f"a new point here: {where}"]


def notes(now: Situation, fit: Regression) -> list[str]:
    total = f"The total slack Σξ is {number(float(fit.slack[fit.role_codes == 2].sum()))}."
    units = " These are of the standardised features and target." * bool(now.data.scaling)
    return [*machine_notes(fit), total + units]


TUBE = Portrayal(main, side, views, readouts, sentence, facts, probe, notes)
