"""How good a candidate is: its b, its duality gap, and its largest KKT violation."""

from dataclasses import dataclass

import numpy as np

from svmviz.core.arrays import Floats

EPSILON = float(np.finfo(float).eps)
CERTIFIED_GAP = 1e-6
TARGET_GAP = 1e-7  # the search aims for a smaller gap than the certificate needs
ON_MARGIN = 1e-6  # the largest |e| that counts as on the margin
VISIBLE = 1e-3  # an error in f above this could be seen
MARGIN_TOLERANCE = 1e-9  # the largest KKT violation, in e, at which the search stops


@dataclass(frozen=True, eq=False)
class Candidate:
    """A feasible α and a w. Where φ is explicit, w is stored, and is Σ α s φ only nearly."""

    alpha: Floats
    g: Floats  # ⟨w, φ(x)⟩ − shift at each point: f without b
    squared_norm: float  # ‖w‖²
    noise: float  # the rounding error of g
    w: Floats | None = None
    mismatch: float = 0.0  # ‖w − Σ α s φ‖
    shift: float = 0.0  # what a constant left out of the kernel would add to g
    zero: float = 0.0  # an objective no larger than this is only rounding
    resolution: float = 0.0  # an e no larger than this is known to be 0

    @property
    def tolerance(self) -> float:
        """The error in e that is put down to rounding."""
        return MARGIN_TOLERANCE + 8 * self.noise

    def scaled(self, factor: float) -> "Candidate":
        return Candidate(
            self.alpha * factor,
            self.g * factor,
            self.squared_norm * factor * factor,
            self.noise * factor,
            None if self.w is None else self.w * factor,
            self.mismatch * factor,
            self.shift * factor,
            self.zero * factor * factor,
            self.resolution * factor,
        )


@dataclass(frozen=True, eq=False)
class Certificate:
    candidate: Candidate
    b_range: tuple[float, float]
    residual: Floats  # e, the surplus in each constraint
    violation: float  # of the KKT conditions: the most that any e is on the wrong side of 0
    primal: float
    gap: float  # primal − dual, over the larger of |primal| and |dual|
    unit: float  # of errors in f: its typical size, but at most 1

    @property
    def b(self) -> float:
        return (self.b_range[0] + self.b_range[1]) / 2

    @property
    def converged(self) -> bool:
        """Optimal, and with every α exactly 0 or at its bound unless it is on the margin."""
        return self.gap <= TARGET_GAP and self.violation <= self.candidate.tolerance

    @property
    def acceptable(self) -> bool:
        """Optimal, and with the KKT conditions met closely enough to give each point its role."""
        return self.gap <= CERTIFIED_GAP and self.violation <= ON_MARGIN * self.unit

    @property
    def sort_key(self) -> tuple[int, float]:
        """Lower is better. Without a certificate, the lower objective is the better fit."""
        if self.gap > CERTIFIED_GAP:
            return 2, self.primal
        if self.converged:
            return 0, self.gap
        return 1, self.violation
