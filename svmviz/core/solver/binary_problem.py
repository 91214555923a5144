"""Two classes as the general problem: s = t = y and Δ = 0, so that e = y·f − 1."""

import math
from dataclasses import replace
from typing import Self

import numpy as np

from svmviz.core.arrays import Floats, Ints
from svmviz.core.solver.certificate import EPSILON, Candidate, Certificate
from svmviz.core.solver.problem import Problem, certify


def balanced_weights(codes: Ints) -> Floats:
    """n / (the number of classes × the size of its class), for each point."""
    sizes = np.bincount(codes)
    return (len(codes) / (len(sizes) * sizes))[codes]


class BinaryProblem(Problem):
    @classmethod
    def of(cls, y: Floats, bounds: Floats) -> Self:
        points = bounds.nonzero()[0]
        signs = y[points]
        return cls(len(y), points, signs, signs, bounds[points])

    def as_estimator(self) -> tuple[str, dict[str, float], Floats]:
        return "SVC", {}, self.signs

    def smo_order(self) -> tuple[Ints, float]:
        return self.signs.argsort(kind="stable"), -1.0

    def rescaled(self, size: float) -> tuple[Self, float]:
        # While |g| ≤ ½ for every feasible α, the optimal α is proportional to C. So a tiny problem
        # is solved at that size, where f's variation is not lost beside the 1 of the margin.
        g_bound = size * float(self.bounds.sum())
        if not 1e-280 < g_bound < 0.25:
            return self, 1.0
        factor = 2.0 ** math.floor(-math.log2(2 * g_bound))
        return replace(self, bounds=self.bounds * factor), factor

    def tightened(self, primal: float) -> Self:
        """No optimal α exceeds the primal optimum, even where C is huge or infinite."""
        return replace(self, bounds=np.minimum(self.bounds, 2 * primal))

    def certify(self, candidate: Candidate) -> Certificate:
        """A candidate that separates the classes may be scaled until every y·f ≥ 1."""
        if math.isinf(self.bounds[0]) and candidate.resolution:
            return certify(candidate, self)
        if math.isinf(self.bounds[0]):
            return self._without_slack(candidate) or certify(candidate, self)
        plain = certify(candidate, self)
        if plain.gap > 1e-12 and plain.residual.min() > -1:
            # Rounding in the hinge is multiplied by C, and can dwarf a small ½‖w‖².
            scaled = self._without_slack(candidate)
            if scaled and scaled.primal < plain.primal and (candidate.alpha < self.bounds).all():
                return scaled
        return plain

    def _without_slack(self, candidate: Candidate) -> Certificate | None:
        g, y = self.per_constraint(candidate.g), self.signs
        low, high = float(g[y < 0].max()), float(g[y > 0].min())
        separation = high - low - 4 * (candidate.noise + EPSILON * (abs(high) + abs(low)))
        if not separation > 0:
            return None
        scaled = candidate.scaled(2 / separation)
        if (scaled.alpha > self.bounds).any():
            return None
        b = -(high + low) / separation
        return certify(scaled, self, (b, b))
