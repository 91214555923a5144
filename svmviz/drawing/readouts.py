"""The numbers under the pictures."""

import math
from functools import lru_cache

import numpy as np

from svmviz.core.arrays import Floats, Ints
from svmviz.core.solution import ROLES, Solution
from svmviz.data.generated import GENERATORS, fresh
from svmviz.drawing.marks import Readout
from svmviz.drawing.notation import color, number, percent, tex
from svmviz.drawing.situation import Situation

FRESH = 1000
_fresh = lru_cache(maxsize=64)(fresh)


def accuracy_on(solution: Solution, X: Floats, y: Ints) -> float:
    return float(np.mean(solution.decision.positive(X) == (y > 0)))


def fresh_accuracy(now: Situation, solution: Solution) -> float | None:
    """On new points from the generator of the data, if they have one."""
    settings = now.settings
    if settings.dataset not in GENERATORS or not now.data.planar:
        return None
    X, y = _fresh(settings.dataset, settings.noise, settings.seed, FRESH)
    return accuracy_on(solution, now.data.units.apply(X), y)


def held_accuracy(now: Situation, solution: Solution) -> float | None:
    held = now.data.held
    return accuracy_on(solution, now.data.Z[held], now.data.y[held]) if len(held) else None


def margin_readout(solution: Solution) -> Readout:
    value = "none" if solution.margin is None else number(solution.margin)
    help = "The full width between f = −1 and f = +1: 2/‖w‖, in feature space."
    return Readout("margin", value, "margin", help)


def support_readout(solution: Solution) -> Readout:
    counts = np.bincount(solution.role_codes[solution.support], minlength=len(ROLES))
    by_role = dict(zip(ROLES, counts, strict=True))
    on = (
        "on" if by_role["inside"] and by_role["misclassified"] else "on the margin"
    )  # as room allows
    parts = {on: "margin", "inside": "inside", "wrong": "misclassified", "outside": "outside"}
    detail = ", ".join(f"{by_role[role]} {word}" for word, role in parts.items() if by_role[role])
    help = "The points with α > 0: on the margin, inside it, or on the wrong side."
    return Readout(
        "support vectors",
        f"{len(solution.support)}" + f" ({detail})" * (not solution.flat),
        help=help,
    )


def slack_readout(solution: Solution) -> Readout:
    total = float(solution.slack[solution.violating].sum())
    return Readout("Σξ", number(total), "slack", "The total slack: Σ max(0, 1 − y·f).")


def certificate_readout(solution: Solution) -> Readout:
    help = "The relative duality gap: no solution's objective is better by more than this share."
    if solution.gap is None:
        return Readout("gap", "no certificate", "alpha", "This kernel has no convex problem.")
    if not solution.certified:
        return Readout("gap", f"{number(solution.gap, 2)}, not certified", "alpha", help)
    shown = "< 1e−12" if solution.gap < 1e-12 else number(solution.gap, 1)
    return Readout("gap", f"{shown} ✓", "w", help)


def readouts(solution: Solution, unseen: dict[str, float | None]) -> list[Readout]:
    """`unseen` gives the accuracy on each kind of point that the fit has not seen."""
    help = "The share of these points that is classified correctly."
    scores = {"train": solution.accuracy} | unseen
    return [
        margin_readout(solution),
        support_readout(solution),
        slack_readout(solution),
        *(Readout(k, percent(v), help=help) for k, v in scores.items() if v is not None),
        certificate_readout(solution),
    ]


def objective_formula(solution: Solution, colored: bool = True) -> str:
    """The primal objective with this solution's numbers in it. Only for a kernel that has one."""
    assert solution.norm is not None and solution.primal is not None
    paint = color if colored else lambda _, latex: latex
    norm = paint("w", r"\| w \|")
    symbols = rf"\tfrac12 {norm}^2"
    numbers = rf"\tfrac12 \cdot {paint('w', _grouped(solution.norm))}^2"
    C = solution.model.C
    if math.isfinite(C):
        over = solution.violating
        total = float(solution.bounds[over] @ solution.slack[over]) / C
        term = r"\sum c_k \xi_k" if solution.model.balanced else r"\sum \xi_k"
        symbols += rf" + C {paint('slack', term)}"
        numbers += rf" + {tex(C, 4)} \cdot {paint('slack', tex(total, 4))}"
    return f"{symbols} = {numbers} = {tex(solution.primal, 4)}"


def _grouped(value: float) -> str:
    """A number that can take an exponent."""
    text = tex(value, 4)
    return f"({text})" if "times" in text else text
