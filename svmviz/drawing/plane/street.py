"""The geometry of a linear boundary: w, the width, the arrows to the margin, and the slacks."""

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.models.solution import ROLES, Solution
from svmviz.document.notation import Notation
from svmviz.drawing.marks import Mark, Path, arrows, label, segments
from svmviz.drawing.marks.boxes import inside
from svmviz.drawing.plane.levels import conic
from svmviz.drawing.plane.points import faintness
from svmviz.drawing.text.numbers import number


def onto_level(solution: Solution, X: Floats, f: Floats | float, level: Floats | float) -> Floats:
    """Points whose values are f, moved along w until their value is `level`."""
    assert solution.w is not None
    return X + np.multiply.outer(level - f, solution.w / (solution.w @ solution.w))


def support_arrows(solution: Solution, X: Floats | None = None) -> Mark:
    """From the boundary, at a right angle, to each support vector on the margin."""
    X = solution.X if X is None else X
    on = (solution.alpha > 0) & (solution.role_codes == ROLES.index("margin"))
    return arrows("alpha", onto_level(solution, X[on], solution.f[on], 0), X[on])


def slack_segments(solution: Solution) -> Mark:
    """From each point that violates the margin to its own margin line: ξ/‖w‖ long."""
    over = solution.violating
    X = solution.X[over]
    ends = onto_level(solution, X, solution.f[over], solution.y[over].astype(float))
    return Path(
        "slack", segments(X, ends), name="slack ξ" if len(X) else "", alpha=faintness(2 * len(X))
    )


def w_and_width(solution: Solution, box: Floats, terms: Notation) -> list[Mark]:
    """The direction of w, and the width across the street, near the boundary's two ends.

    w is in other units than the picture, so its arrow has a fixed length, and its label the norm.
    """
    line = conic(solution, 0, box)
    if not len(line) or solution.w is None or not solution.norm:
        return []
    normal, size = solution.w / solution.norm, float((box[1] - box[0]).min())
    across, reach = normal / solution.norm, 0.17 * size * normal
    foot = _clear_place(line[0], line[-1], [reach + 0.09 * size * normal], box)
    # The label stands past one end of the width, on the side with more room; where the street
    # is wider than the view, it stands beside the arrow. It is always wholly above or below its
    # anchor, because at the plot's edge it slides sideways.
    side = normal * np.copysign(1, normal @ (box.mean(axis=0) - line[-1]))
    end = side / solution.norm
    under_undo = (line[-1] + end)[0] > box[:, 0].mean()  # which stands at the top right
    headroom = end + np.array([0, (0.12 if under_undo else 0.03) * size])
    middle = _clear_place(line[-1], line[0], [-end, end, end + 0.1 * size * side, headroom], box)
    if inside((middle + end)[None], box)[0]:
        anchor, away = middle + end, np.array([side[0], np.copysign(1, side[1])])
    else:
        anchor, away = middle + 0.15 * size * side, np.copysign(1, [side[0], -side[1]])
    width = number(2 * terms.margin_share / solution.norm)
    return [
        arrows("w", foot, foot + reach),
        label("w", foot + reach, terms.w, normal),
        arrows(
            "width", middle, middle + (end if terms.half_margin else np.array([across, -across]))
        ),
        label("width", anchor, f"{terms.margin_name} = {width}", away),
    ]


def _clear_place(start: Floats, end: Floats, offsets: list[Floats], box: Floats) -> Floats:
    """The first place along a line from which these offsets stay well inside the box; if there is
    none, one near its middle."""
    places = start + np.linspace(0.08, 0.6, 27)[:, None] * (end - start)
    inner = box + np.outer([1, -1], 0.04 * (box[1] - box[0]))
    fits = np.all([inside(places + offset, inner) for offset in offsets], axis=0)
    return np.asarray(places[fits.argmax() if fits.any() else 16])
