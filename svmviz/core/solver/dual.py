"""A feature space known through its Gram matrix, and solved in the dual."""

from dataclasses import replace

import numpy as np

from svmviz.core.arrays import Floats, Ints, bands, by_bands
from svmviz.core.kernels.catalog import PRECOMPUTED, gram, kernel_of, largest_value, shifted_gram
from svmviz.core.kernels.feature_maps import FeatureMap
from svmviz.core.linear_algebra import solve_semidefinite
from svmviz.core.model import Model
from svmviz.core.models.decision import Decision, Expansion, Lookup, Plane
from svmviz.core.solver import accelerators
from svmviz.core.solver.active_set import active_set_program
from svmviz.core.solver.certificate import EPSILON, ON_MARGIN, Candidate, Certificate
from svmviz.core.solver.interior_point import dual_program
from svmviz.core.solver.problem import Problem, best_b
from svmviz.core.solver.smo import smo
from svmviz.core.solver.space import FeatureSpace

EASY_FOR_SMO = 100.0  # below this C × size, SMO converges within the steps that it is given
SINGLE_PRECISION_RANGE = (1e-20, 1e20)  # libsvm caches kernel values as 32-bit floats


class DualSpace(FeatureSpace):
    max_working = 1500

    def __init__(self, model: Model, X: Floats, features: FeatureMap | None = None) -> None:
        self.model, self.X, self.features = model, X, features
        self.constant = 0.0
        if kernel_of(model).shifted and features is None:
            x = X[:1]
            self.constant = (gram(model, x, x) - shifted_gram(model, x, x)).item()
        self.K = X if model.kernel == PRECOMPUTED else self._whole_gram()
        self.size = largest_value(self.K)

    def _whole_gram(self) -> Floats:
        """Block by block, since φ of all points would be one more copy of X."""
        if self.features is None:
            return self._gram(slice(None))
        K, runs = np.empty((len(self.X),) * 2), bands(*self.X.shape)
        for k, run in enumerate(runs):
            phi = self.features(self.X[run])
            np.matmul(phi, phi.T, out=K[run, run])
            for other in runs[:k]:
                np.matmul(phi, self.features(self.X[other]).T, out=K[run, other])
                K[other, run] = K[run, other].T
        return K

    def _gram(self, rows: Ints | slice) -> Floats:
        if self.features is None:
            return shifted_gram(self.model, self.X[rows], self.X)
        phi = self.features(self.X)
        return phi[rows] @ phi.T

    @property
    def nbytes(self) -> int:
        return self.K.nbytes

    def move(self, X: Floats, rows: Ints) -> None:
        self.X = X
        values = self._gram(rows)
        self.K[rows], self.K[:, rows] = values, values.T
        if kernel_of(self.model).bump_width:  # a bump is bounded, so an old maximum does no harm
            self.size = max(self.size, largest_value(values))
        else:
            self.size = largest_value(self.K)

    def guess(self, problem: Problem) -> tuple[Floats, Floats]:
        low, high = SINGLE_PRECISION_RANGE
        if low < self.size < high or self.size == 0:
            K, unit = self.K, 1.0
        else:
            K, unit = self.K / self.size, self.size
        bounds, limits = problem.bounds, np.minimum(problem.bounds * unit, 1e100)
        scaled = replace(problem, bounds=limits, delta=problem.delta * unit)
        alpha = _smo(K, scaled, 5 * len(bounds), 1e-4)
        if np.count_nonzero((alpha > 0) & (alpha < limits)) > self.max_working / 2:
            # So many points on the margin mean a narrow kernel, which is where SMO is at its best.
            alpha = _smo(K, scaled, 20 * len(bounds), 1e-8)
        alpha = np.where(alpha == bounds * unit, bounds, alpha / unit)
        g = self._times(problem.coefficients(alpha))
        return alpha, problem.residual(g + best_b(g, problem)[0])

    def prefers_cold_start(self, alpha: Floats, bounds: Floats) -> bool:
        narrow = 3 * np.count_nonzero((alpha > 0) & (alpha < bounds)) > len(alpha)
        return bool(narrow or bounds.max() * self.size < EASY_FOR_SMO)

    def squared_lengths(self) -> Floats:
        return np.full(len(self.K), self.size) if self.constant else np.abs(self.K.diagonal())

    def part(self, rows: Ints) -> "DualSpace":
        """The space of some of the points."""
        part = DualSpace(Model(PRECOMPUTED), self.K[np.ix_(rows, rows)])
        part.size = self.size
        return part

    def cost(self, count: int) -> float:
        return count**3 / 3

    def _times(self, signed: Floats) -> Floats:
        support = signed.nonzero()[0]
        if 4 * len(support) < len(signed):
            return signed[support] @ self.K[support]
        return self.K @ signed

    def candidate(self, problem: Problem, alpha: Floats, w: Floats | None = None) -> Candidate:
        coefficients = problem.coefficients(alpha)
        g, shift = self._times(coefficients), self.constant * problem.delta
        squared_norm = max(float(coefficients @ g) + shift * problem.delta, 0.0)
        noise = EPSILON * self.size * float(alpha @ alpha) ** 0.5
        return Candidate(alpha, g, squared_norm, noise, shift=shift)

    def rounding_error(self, problem: Problem, certificate: Certificate) -> float:
        candidate = certificate.candidate
        if candidate.noise <= ON_MARGIN:
            return candidate.noise
        support, alpha = problem.points[candidate.alpha > 0], candidate.alpha[candidate.alpha > 0]
        runs = bands(len(support), len(self.K))
        squares = sum(np.square(self.K[support[run]] * alpha[run, None]).sum(0) for run in runs)
        errors = problem.per_constraint(EPSILON * np.sqrt(squares))
        return float((errors / np.maximum(1, np.abs(certificate.residual))).max())

    def flattened(self, problem: Problem, candidate: Candidate) -> Candidate | None:
        # Where Δ = 0, ‖w‖² = Σ α s g is 0 for any constant g.
        g, rounding = candidate.g, 64 * candidate.noise
        if problem.delta and abs(g[0] + candidate.shift) > rounding:
            return None
        if not (np.abs(g + candidate.shift).max() if problem.delta else np.ptp(g)) <= rounding:
            return None
        norm, zero = candidate.squared_norm**0.5, rounding * problem.delta
        return Candidate(candidate.alpha, 0 * g, 0.0, candidate.noise, mismatch=norm, zero=zero)

    def decision(self, problem: Problem, candidate: Candidate, b: float) -> Decision:
        coefficients = problem.coefficients(candidate.alpha)
        support = coefficients.nonzero()[0]
        weights = coefficients[support]
        if self.features is not None:
            runs = bands(len(support), self.X.shape[1]) or [slice(0)]
            parts = (weights[run] @ self.features(self.X[support[run]]) for run in runs)
            return Plane(self.features, np.asarray(sum(parts)), b)
        if self.model.kernel == PRECOMPUTED:
            return Lookup(support, weights, b)
        return Expansion(self.model, self.X[support], weights, b)

    def _local(self, problem: Problem, signed: Floats, chosen: Ints) -> tuple[Floats, Floats]:
        """The chosen constraints' own block of K, and their t − g."""
        points = problem.points[chosen]
        coefficients, g = problem.per_point(signed), np.empty(len(points))

        def band(run: slice) -> Floats:
            rows = self.K[points[run]]
            g[run] = rows @ coefficients
            return rows.take(points, axis=1)

        block = by_bands(len(points), len(points), band)
        return block, problem.targets[chosen] - g

    def solve_kkt(
        self, problem: Problem, alpha: Floats, free: Ints
    ) -> tuple[Floats, Floats | None]:
        # The first free constraint keeps Σ α s at Δ, and the others are measured from it.
        signed = alpha * problem.signs
        first, others = free[0], free[1:]
        signed[first] -= signed.sum() - problem.delta
        if len(others):
            block, residual = self._local(problem, signed, free)
            block -= block[0].copy()
            block -= block[:, :1].copy()
            step = solve_semidefinite(block[1:, 1:], residual[1:] - residual[0], self.size)
            signed[others] += step
            signed[first] -= step.sum()
        return signed * problem.signs + 0.0, None

    def optimise(
        self, problem: Problem, alpha: Floats, working: Ints, expected: Floats
    ) -> tuple[Floats, Floats, Floats | None]:
        signs, present, limits = problem.signs[working], alpha[working], problem.bounds[working]
        signed = alpha * problem.signs
        block, residual = self._local(problem, signed, working)
        if not accelerators.INSTALLED:
            targets = residual + block @ signed[working]
            delta = problem.delta - signed.sum() + signed[working].sum()
            rows = np.arange(len(working))
            part = Problem(
                len(rows), rows, signs, targets - targets.mean(), limits, delta, problem.unit
            )
            size = self.size or 1
            found = active_set_program(block, size, part, present)
            return *(found or dual_program(block, size, part, present)), None
        means = block.mean(axis=0)
        block -= means
        block -= (means - means.mean())[:, None]
        block.flat[:: len(block) + 1] += 4 * EPSILON * self.size * len(block) ** 0.5
        # The unknowns are the steps in α s, as multiples of a typical α.
        unit = min(float(limits.max()), max(float(alpha.max()), 1 / (self.size or 1)))
        gain = 1 / min(1, unit * self.size or 1)  # keeps the curvature above PIQP's own damping
        block *= unit * gain
        down, up = -present / unit, (limits - present) / unit
        tolerance = gain * max(1e-10, 4 * EPSILON * self.size * unit * len(block) ** 0.5)
        low, high = np.where(signs > 0, down, -up), np.where(signs > 0, up, -down)
        cost, total = (residual.mean() - residual) * gain, (problem.delta - signed.sum()) / unit
        steps, multipliers = accelerators.box_program(block, cost, total, low, high, tolerance)
        return present + signs * steps * unit, signs * multipliers / gain, None


def _smo(K: Floats, problem: Problem, steps: int, tolerance: float) -> Floats:
    if accelerators.INSTALLED and problem.as_estimator():
        return accelerators.libsvm(K, problem, steps, tolerance)
    return smo(K, problem, steps, tolerance)[0]
