"""The data points and their rings, wherever a view puts them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from svmviz.core.arrays import Bools, Floats, Ints
from svmviz.core.models.solution import ROLES, Solution
from svmviz.data.dataset import Dataset
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Mark, Panel, Points
from svmviz.drawing.marks.class_styles import class_style
from svmviz.drawing.text.names import shortened

CROWD = 40  # support vectors
FADED = 0.25  # the opacity of the other points, where that is asked for
LONGEST_NAME = 22  # characters of a class in a legend
SIDES = ((1, "positive"), (-1, "negative"))
ROLE_NAMES = {
    "outside": "outside the margin",
    "margin": "on the margin",
    "inside": "inside the margin",
    "misclassified": "misclassified",
}
RINGS = {"margin": "on-margin", "inside": "inside", "misclassified": "misclassified"}


def point_size(n: int) -> float:
    """Few points are drawn large, and a crowd small."""
    return min(max(float((300 / max(n, 1)) ** 0.25), 0.55), 1.45)


def faintness(n: float) -> float:
    """The opacity of n marks of one kind: the more there are, the less each may cover."""
    return min(max(math.sqrt(12 / max(n, 1)), 0.2), 1.0)


def sizes(data: Dataset, rows: Ints) -> float | Floats:
    """How large these rows are drawn: a heavier point is larger than the median one."""
    size = point_size(len(data.y))
    if data.weights is None:
        return size
    return np.asarray(
        size * ((data.weights[rows] / (np.median(data.weights) or 1)) ** 0.4).clip(0.4, 3.5)
    )


def class_points(context: FrameContext, at: Floats, only: Bools | bool = True) -> list[Mark]:
    """Every row of the data set, or `only` some, at these positions. Held-out rows are hollow."""
    data, marks = context.data, []
    classes = list(
        zip(data.labels, shortened(data.classes, LONGEST_NAME) or ["points"], strict=True)
    )
    groups = [("", "", data.training)]
    if len(data.held) and context.shows("held"):
        groups.append(("new-", ", held out", ~data.training))
    for prefix, suffix, mask in groups:
        for label, name in classes[::-1] if data.two_classes else classes:
            rows, style = (
                (mask & only & (data.y == label)).nonzero()[0],
                prefix + class_style(label),
            )
            # Only for two classes does the legend list each one's held-out points.
            named = name + suffix
            if suffix and not data.two_classes:
                named = "held out" if label == data.labels[0] else ""
            marks.append(Points(style, at.take(rows, axis=0), sizes(data, rows), rows, name=named))
    return list(marks)


def side_points(y: Ints, at: Floats, size: float) -> list[Mark]:
    """The points of two classes in a chart, where the legend need not name them again."""
    groups = ((style, np.flatnonzero(y == sign)) for sign, style in SIDES)
    return [Points(style, at[rows], size, rows) for style, rows in groups]


def rings(solution: Solution, at: Floats, size: float | Floats | None = None) -> list[Mark]:
    """A ring of its role's style around each support vector. `at` has the solution's rows."""
    marks: list[Mark] = []
    support = solution.support
    roles = solution.role_codes[support]
    for role, style in RINGS.items():
        rows, alpha = support[roles == ROLES.index(role)], None
        if role != "margin" and len(support) > CROWD:
            alpha = faintness(len(support) / 5)
        elif len(rows) > CROWD:
            alpha = faintness(len(rows) / 3)
        if len(rows):
            each = size[rows] if isinstance(size, np.ndarray) else point_size(len(at))
            shown, name = f"{style}-thin" if alpha else style, ROLE_NAMES[role]
            if role == "margin" and len(rows) < (solution.role_codes == ROLES.index(role)).sum():
                name += ", with α > 0"  # others lie there too, and have no ring
            marks.append(Points(shown, at.take(rows, axis=0), each, name=name, alpha=alpha or 1.0))
    return marks


def layered(points: Sequence[Mark], others: Sequence[Mark]) -> list[Mark]:
    """The points and then the other marks. A crowd's thin rings lie under the points, or their
    colours would mix with those of the classes."""
    thin = [mark for mark in others if mark.style.endswith("-thin")]
    return [*thin, *points, *(mark for mark in others if not mark.style.endswith("-thin"))]


def ringed_points(context: FrameContext, at: Floats) -> list[Mark]:
    points, solution = class_points(context, at), context.shown_solution
    if not (solution and context.shows("support")):
        return points
    if context.settings.fade:
        held = np.isin(np.arange(len(at)), context.rows[solution.support])
        faded = [replace(mark, alpha=FADED, name="") for mark in class_points(context, at, ~held)]
        points = [*faded, *class_points(context, at, held)]
    return layered(
        points, rings(solution, at.take(context.rows, axis=0), sizes(context.data, context.rows))
    )


def places_of(panel: Panel) -> dict[int, Floats]:
    """Where the panel has each row of the data set."""
    marks = (mark for mark in panel.marks if isinstance(mark, Points))
    return {
        int(row): at
        for mark in marks
        if mark.rows is not None
        for row, at in zip(mark.rows, mark.at, strict=True)
    }


def f_by_row(context: FrameContext, solution: Solution) -> Floats:
    """f at every row of the data set, held-out ones too."""
    f = np.empty(len(context.data.y))
    f[context.rows] = solution.f
    if len(context.data.held):
        f[context.data.held] = solution.decision_function(context.data.Z[context.data.held])
    return f


def drawn_f(context: FrameContext, scale: float = 1) -> Callable[[Floats], Floats] | None:
    """The fitted f times `scale`, at places in the plane of the data; None if there is no fit."""
    solution, units = context.solution, context.data.units
    if not solution:
        return None
    return lambda at: scale * solution.decision(units.apply(at))


def binary_tooltips(context: FrameContext) -> dict[str, Floats | Sequence[str]]:
    """What hovering says of each row. NaN stands for a value that a held-out row does not have."""
    solution, n = context.solution, len(context.data.y)
    if not solution:
        return {}
    alpha, slack, role = np.full(n, np.nan), np.full(n, np.nan), np.full(n, len(ROLES))
    alpha[context.rows], slack[context.rows] = (
        context.notation.scale * solution.alpha,
        solution.slack,
    )
    role[context.rows] = solution.role_codes
    names = np.array([*(ROLE_NAMES[name] for name in ROLES), "held out"], object)
    found = {"f": f_by_row(context, solution), "α": alpha, "ξ": slack, "role": names[role].tolist()}
    return {**found, **alpha_note(context)}


def alpha_note(context: FrameContext) -> dict[str, Floats | Sequence[str]]:
    """What goes beside each α if it is one choice among several."""
    several = context.fit and context.fit.alpha_unique is False
    return {"note": ["α is not unique"] * len(context.data.y)} if several else {}
