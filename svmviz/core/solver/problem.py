"""The one problem behind classification, regression and one class.

Constraint k has a point x_k, a sign s_k = ±1, a target t_k and a penalty C_k. Its residual is
e_k = s_k (f(x_k) − t_k), where f = ⟨w, φ⟩ + b.

    primal   minimise ½‖w‖² + Σ C_k (−e_k)₊ + Δ·b
    dual     maximise Σ α_k s_k t_k − ½‖w‖², with w = Σ α_k s_k φ(x_k),
             0 ≤ α_k ≤ C_k and Σ α_k s_k = Δ
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from svmviz.core.arrays import Floats, Ints
from svmviz.core.solver.certificate import Candidate, Certificate

WELL_SCALED = 16.0  # an f within this factor of 1 needs no rescaling


@dataclass(frozen=True, eq=False)
class Problem:
    """A task gives the constraints, and may override the methods that use what it alone knows."""

    n: int  # the number of points; one of weight 0 has no constraint
    points: Ints  # the row of each constraint's point
    signs: Floats
    targets: Floats
    bounds: Floats  # the penalties C_k, which bound α
    delta: float = 0.0
    unit: float = 1.0  # the typical size of f
    resolution: float = 0.0  # the rounding error of the targets

    @cached_property
    def one_each(self) -> bool:
        """Whether constraint k is that of point k, so that nothing needs to be looked up."""
        return self.points.tobytes() == np.arange(self.n).tobytes()

    @cached_property
    def one_penalty(self) -> bool:
        return not np.count_nonzero(self.bounds != self.bounds[0])

    def per_constraint(self, values: Floats) -> Floats:
        """The value, or the row, of each constraint's point."""
        return values if self.one_each else values.take(self.points, axis=0)

    def per_point(self, values: Floats) -> Floats:
        """The sum over each point's constraints."""
        if self.one_each:
            return values
        return np.asarray(np.bincount(self.points, values, self.n), float)

    def coefficients(self, alpha: Floats) -> Floats:
        """Each point's multiple of φ in w."""
        return self.per_point(alpha * self.signs)

    def imbalance(self, alpha: Floats) -> float:
        """Σ α s − Δ, which is 0 for a feasible α."""
        return float(alpha @ self.signs) - self.delta

    def residual(self, f: Floats) -> Floats:
        """Each constraint's e, from f at the points."""
        return self.signs * (self.per_constraint(f) - self.targets)

    def as_estimator(self) -> tuple[str, dict[str, float], Floats] | None:
        """The name of its class in scikit-learn, that one's options beside C = 1, and its y."""
        return None

    def smo_order(self) -> tuple[Ints, float]:
        """The order in which libsvm holds the constraints, and −1 if it swaps their signs."""
        return np.arange(len(self.signs)), 1.0

    def closed_form(self) -> Floats | None:
        """The optimal α, if it needs no search."""
        return None

    def rescaled(self, size: float) -> tuple[Self, float]:
        """A well scaled problem whose optimal α is a multiple of this one's, and that multiple.

        `size` is the largest inner product between the points.
        """
        if 1 / WELL_SCALED <= self.unit <= WELL_SCALED:
            return self, 1.0
        factor = 2.0 ** -round(math.log2(self.unit))  # a power of 2 adds no rounding
        scaled = replace(
            self,
            targets=self.targets * factor,
            bounds=self.bounds * factor,
            delta=self.delta * factor,
            unit=self.unit * factor,
            resolution=self.resolution * factor,
        )
        return scaled, factor

    def tightened(self, primal: float) -> Self:
        """The problem with the smallest bounds that keep its optimum, given any primal value."""
        return self

    def resolution_at(self, noise: float) -> float:
        """The largest e that counts as 0, where f is known to within `noise`."""
        return self.resolution

    def reduced(self, alpha: Floats) -> Floats:
        """An α with the same w, in which no two constraints cancel each other."""
        return alpha

    def certify(self, candidate: Candidate) -> Certificate:
        return certify(candidate, self)


def best_b(g: Floats, problem: Problem) -> tuple[float, float]:
    """The interval of b that minimises the primal: a weighted quantile of t − g.

    The slope in b starts at Δ − Σ C_k over s = +1, and rises by C_k at each t_k − g_k. Where the
    interval has no lower end, its upper end stands for it.
    """
    breakpoints = problem.targets - problem.per_constraint(g)
    bounds, positive = problem.bounds, problem.signs > 0
    if problem.one_penalty:
        rank = np.count_nonzero(positive) - problem.delta / bounds[0]
        count = round(rank)
        if abs(rank - count) > 1e-11 or not 0 < count < len(bounds):
            count = min(max(int(rank), 0), len(bounds) - 1)
            breakpoints.partition(count)
            return float(breakpoints[count]), float(breakpoints[count])
        breakpoints.partition(count)
        return float(breakpoints[:count].max()), float(breakpoints[count])
    order = breakpoints.argsort()
    slope = (np.cumsum(bounds[order]) + problem.delta) / bounds[positive].sum() - 1
    first, last = order.take(slope.searchsorted([-1e-11, 1e-11]), mode="clip")
    return float(breakpoints[first]), float(breakpoints[last])


def certify(
    candidate: Candidate, problem: Problem, b_range: tuple[float, float] | None = None
) -> Certificate:
    """The candidate's certificate, with the best b unless one is given."""
    alpha, bounds, unit = candidate.alpha, problem.bounds, min(problem.unit, 1)
    b_range = b_range or best_b(candidate.g, problem)
    b = (b_range[0] + b_range[1]) / 2
    residual = problem.residual(candidate.g + b)
    if resolution := max(problem.resolution_at(candidate.noise), candidate.resolution):
        residual[np.abs(residual) <= resolution] = 0
    surplus = np.maximum(residual, 0)
    slack = surplus - residual
    violation = float((surplus * (alpha > 0) + slack * (alpha < bounds)).max())

    # primal − dual, as a sum of terms that are each ≥ 0, so that nothing cancels.
    difference = float(alpha @ surplus) + candidate.mismatch * candidate.mismatch / 2
    primal = candidate.squared_norm / 2 + problem.delta * (b - candidate.shift)
    if np.count_nonzero(slack):  # a penalty may be infinite, and no slack then costs nothing
        primal += float(bounds @ slack)
        difference += float((bounds - alpha) @ slack)
    if not math.isfinite(primal):
        return Certificate(candidate, b_range, residual, violation, math.inf, 1.0, unit)
    larger = max(abs(primal), abs(primal - difference))
    if larger <= candidate.zero and math.isfinite(difference):
        gap = 0.0
    else:
        gap = difference / larger if difference < larger else 1.0
    return Certificate(candidate, b_range, residual, violation, primal, gap, unit)
