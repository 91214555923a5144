"""The data points and their rings, wherever a view puts them."""

from collections.abc import Sequence

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.solution import ROLES, Solution
from svmviz.drawing.marks import Mark, Points
from svmviz.drawing.situation import Situation

CROWD = 40  # support vectors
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
    return float(np.clip((300 / max(n, 1)) ** 0.25, 0.55, 1.45))


def class_points(now: Situation, at: Floats) -> list[Mark]:
    """Every row of the data set, at these positions. Held-out rows are hollow."""
    data, marks = now.data, []
    groups = [("", "", data.training)]
    if len(data.held) and now.shows("held"):
        groups.append(("new-", ", held out", ~data.training))
    for prefix, suffix, mask in groups:
        for sign, style in SIDES:
            rows = np.flatnonzero(mask & (data.y == sign))
            name = data.classes[sign > 0] + suffix
            marks.append(Points(prefix + style, at[rows], point_size(len(at)), rows, name=name))
    return list(marks)


def rings(solution: Solution, at: Floats) -> list[Mark]:
    """A ring of its role's style around each support vector. `at` has the solution's rows."""
    marks: list[Mark] = []
    crowded = len(solution.support) > CROWD
    for role, style in RINGS.items():
        chosen = (solution.alpha > 0) & (solution.role_codes == ROLES.index(role))
        if chosen.any():
            size = point_size(len(at)) * (0.85 if role != "margin" and crowded else 1)
            marks.append(Points(style, at[chosen], size, name=ROLE_NAMES[role]))
    return marks


def ringed_points(now: Situation, at: Floats) -> list[Mark]:
    marks = class_points(now, at)
    if now.solution and now.shows("model") and now.shows("support"):
        marks += rings(now.solution, at[now.rows])
    return marks


def f_by_row(now: Situation, solution: Solution) -> Floats:
    """f at every row of the data set, held-out ones too."""
    f = np.empty(len(now.data.y))
    f[now.rows] = solution.f
    if len(now.data.held):
        f[now.data.held] = solution.decision_function(now.data.Z[now.data.held])
    return f


def facts(now: Situation) -> dict[str, Floats | Sequence[str]]:
    """What hovering says of each row. NaN stands for a value that a held-out row does not have."""
    solution, n = now.solution, len(now.data.y)
    if not solution:
        return {}
    alpha, slack, role = np.full(n, np.nan), np.full(n, np.nan), np.full(n, len(ROLES))
    alpha[now.rows], slack[now.rows] = solution.alpha, solution.slack
    role[now.rows] = solution.role_codes
    names = np.array([*(ROLE_NAMES[name] for name in ROLES), "held out"], object)
    return {"f": f_by_row(now, solution), "α": alpha, "ξ": slack, "role": names[role].tolist()}
