"""How good a candidate is: its best b, its duality gap, and its largest KKT violation."""

import math
from dataclasses import dataclass

import numpy as np

from svmviz.core.arrays import Floats

EPSILON = float(np.finfo(float).eps)
CERTIFIED_GAP = 1e-6
TARGET_GAP = 1e-7  # the search aims for a smaller gap than the certificate needs
ON_MARGIN = 1e-6  # the largest |y·f − 1| that counts as on the margin
MARGIN_TOLERANCE = 1e-9  # the largest KKT violation, in y·f, at which the search stops


@dataclass(frozen=True, eq=False)
class Candidate:
    """A feasible α and a w. Where φ is explicit, w is stored, and is Σ α y φ only nearly."""

    alpha: Floats
    g: Floats  # ⟨w, φ(x_k)⟩: f without b
    squared_norm: float  # ‖w‖²
    noise: float  # the rounding error of g
    w: Floats | None = None
    mismatch: float = 0.0  # ‖w − Σ α y φ‖

    @property
    def tolerance(self) -> float:
        """The error in y·f that is put down to rounding."""
        return MARGIN_TOLERANCE + 8 * self.noise

    def scaled(self, factor: float) -> "Candidate":
        return Candidate(
            self.alpha * factor,
            self.g * factor,
            self.squared_norm * factor * factor,
            self.noise * factor,
            None if self.w is None else self.w * factor,
            self.mismatch * factor,
        )


@dataclass(frozen=True, eq=False)
class Certificate:
    candidate: Candidate
    b_range: tuple[float, float]
    excess: Floats  # y·f − 1, the surplus in each margin constraint
    violation: float  # of the KKT conditions: the most that any y·f is on the wrong side of 1
    primal: float
    gap: float  # (primal − dual) / primal

    @property
    def b(self) -> float:
        return (self.b_range[0] + self.b_range[1]) / 2

    @property
    def converged(self) -> bool:
        """Optimal, and with every α exactly 0 or at its bound unless it is on the margin."""
        return self.gap <= TARGET_GAP and self.violation <= self.candidate.tolerance

    @property
    def acceptable(self) -> bool:
        """Certified, and with the KKT conditions met closely enough to give each point its role."""
        return self.gap <= CERTIFIED_GAP and self.violation <= ON_MARGIN

    @property
    def sort_key(self) -> tuple[int, float]:
        """Lower is better. Without a certificate, the lower objective is the better classifier."""
        if self.gap > CERTIFIED_GAP:
            return 2, self.primal
        if self.converged:
            return 0, self.gap
        return 1, self.violation


def best_b(g: Floats, y: Floats, bounds: Floats) -> tuple[float, float]:
    """The interval of b that minimises the hinge loss: a weighted quantile of y − g."""
    breakpoints = y - g
    positive = y > 0
    if bounds.min() == bounds.max():
        count = int(np.count_nonzero(positive))
        breakpoints.partition(count)
        return float(breakpoints[:count].max()), float(breakpoints[count])
    order = breakpoints.argsort()
    slope = np.cumsum(bounds[order]) / bounds[positive].sum() - 1
    first, last = order[slope.searchsorted([-1e-11, 1e-11])]
    return float(breakpoints[first]), float(breakpoints[last])


def certify(candidate: Candidate, y: Floats, bounds: Floats) -> Certificate:
    """The candidate's certificate. One that separates the classes may be scaled to y·f ≥ 1."""
    if math.isinf(bounds[0]):
        return _without_slack(candidate, y, bounds) or _with_slack(candidate, y, bounds)
    plain = _with_slack(candidate, y, bounds)
    if plain.gap > 1e-12 and plain.excess.min() > -1:
        # Rounding in the hinge is multiplied by C, and can dwarf a small ½‖w‖².
        scaled = _without_slack(candidate, y, bounds)
        if scaled and scaled.primal < plain.primal and (candidate.alpha < bounds).all():
            return scaled
    return plain


def _with_slack(candidate: Candidate, y: Floats, bounds: Floats) -> Certificate:
    return _certificate(candidate, y, bounds, best_b(candidate.g, y, bounds))


def _without_slack(candidate: Candidate, y: Floats, bounds: Floats) -> Certificate | None:
    low, high = float(candidate.g[y < 0].max()), float(candidate.g[y > 0].min())
    separation = high - low - 4 * (candidate.noise + EPSILON * (abs(high) + abs(low)))
    if not separation > 0:
        return None
    scaled = candidate.scaled(2 / separation)
    if (scaled.alpha > bounds).any():
        return None
    b = -(high + low) / separation
    return _certificate(scaled, y, bounds, (b, b))


def _certificate(
    candidate: Candidate, y: Floats, bounds: Floats, b_range: tuple[float, float]
) -> Certificate:
    alpha = candidate.alpha
    excess = y * (candidate.g + (b_range[0] + b_range[1]) / 2) - 1
    surplus, slack = np.maximum(excess, 0), np.maximum(-excess, 0)
    violation = float((surplus * (alpha > 0) + slack * (alpha < bounds)).max())

    # primal − dual, as a sum of terms that are each ≥ 0, so that nothing cancels.
    difference = float(alpha @ surplus) + candidate.mismatch * candidate.mismatch / 2
    primal = candidate.squared_norm / 2
    if math.isfinite(bounds[0]):
        primal += float(bounds @ slack)
        difference += float((bounds - alpha) @ slack)
    elif slack.any():
        primal = math.inf
    if not 0 < primal < math.inf:
        primal, gap = math.inf, 1.0
    else:
        gap = difference / primal if difference < primal else 1.0  # α = 0 proves dual ≥ 0
    return Certificate(candidate, b_range, excess, violation, primal, gap)
