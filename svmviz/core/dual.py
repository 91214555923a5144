"""A feature space known through its Gram matrix, and solved in the dual."""

import numpy as np
from scipy.linalg import lapack

from svmviz.core import qp
from svmviz.core.arrays import Floats, Ints
from svmviz.core.certificate import EPSILON, Candidate, best_b
from svmviz.core.decision import Decision, Expansion, Lookup, Plane
from svmviz.core.kernels import PRECOMPUTED, feature_map, kernel_of, largest_value, shifted_gram
from svmviz.core.libsvm import run_smo
from svmviz.core.model import Model
from svmviz.core.space import FeatureSpace

EASY_FOR_SMO = 100.0  # below this C × size, libsvm converges within the steps that it is given
SINGLE_PRECISION_RANGE = (1e-20, 1e20)  # libsvm caches kernel values as 32-bit floats


class DualSpace(FeatureSpace):
    max_working = 1500

    def __init__(self, model: Model, X: Floats) -> None:
        self.model, self.X = model, X
        phi = feature_map(model)
        self.features = phi.amid(model, X) if phi and phi.compact else None
        self.K = X if model.kernel == PRECOMPUTED else self._gram(slice(None))
        self.size = largest_value(self.K)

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

    def guess(self, y: Floats, bounds: Floats) -> tuple[Floats, Floats]:
        low, high = SINGLE_PRECISION_RANGE
        if low < self.size < high or self.size == 0:
            K, unit = self.K, 1.0
        else:
            K, unit = self.K / self.size, self.size
        limits = np.minimum(bounds * unit, 1e100)
        alpha = run_smo(K, y, limits, 5 * len(y), tolerance=1e-4)[0]
        if np.count_nonzero((alpha > 0) & (alpha < limits)) > self.max_working / 2:
            # So many points on the margin mean a narrow kernel, which is where SMO is at its best.
            alpha = run_smo(K, y, limits, 20 * len(y), tolerance=1e-8)[0]
        alpha = np.where(alpha == bounds * unit, bounds, alpha / unit)
        g = self._times(alpha * y)
        return alpha, y * (g + best_b(g, y, bounds)[0]) - 1

    def prefers_cold_start(self, alpha: Floats, bounds: Floats) -> bool:
        narrow = 3 * np.count_nonzero((alpha > 0) & (alpha < bounds)) > len(alpha)
        return bool(narrow or bounds.max() * self.size < EASY_FOR_SMO)

    def crowded_part(self, y: Floats, count: int) -> tuple["DualSpace", Floats]:
        """The points where the two classes are most densely mixed, and their labels."""
        lengths = self.K.diagonal()
        centers = np.arange(0, len(y), 1 + len(y) // 500)
        distances = lengths[centers, None] + lengths - 2 * self.K[centers]
        classes = [(y == sign).nonzero()[0] for sign in (-1, 1)]
        share = min(count // 3, *map(len, classes))
        radii = [np.partition(distances[:, rows], share - 1)[:, share - 1] for rows in classes]
        distance = distances[np.maximum(*radii).argmin()]
        for rows in classes:  # both classes must be there, however far off
            distance[rows[distance[rows].argmin()]] = -np.inf
        near = np.argpartition(distance, count)[:count]
        part = DualSpace(Model(PRECOMPUTED), self.K[np.ix_(near, near)])
        part.size = self.size
        return part, y[near]

    def cost(self, count: int) -> float:
        return count**3 / 3

    def _times(self, signed: Floats) -> Floats:
        support = signed.nonzero()[0]
        if 4 * len(support) < len(signed):
            return signed[support] @ self.K[support]
        return self.K @ signed

    def candidate(self, y: Floats, alpha: Floats, w: Floats | None = None) -> Candidate:
        signed = alpha * y
        g = self._times(signed)
        noise = EPSILON * self.size * float(np.sqrt(alpha @ alpha))
        return Candidate(alpha, g, max(float(signed @ g), 0.0), noise)

    def w_is_zero(self, candidate: Candidate) -> bool:
        return bool(np.ptp(candidate.g) <= 64 * candidate.noise)

    def decision(self, y: Floats, candidate: Candidate, b: float) -> Decision:
        support = candidate.alpha.nonzero()[0]
        weights = (candidate.alpha * y)[support]
        if self.features is not None:
            return Plane(self.features, weights @ self.features(self.X[support]), b)
        if self.model.kernel == PRECOMPUTED:
            return Lookup(support, weights, b)
        return Expansion(self.model, self.X[support], weights, b)

    def _local(self, y: Floats, signed: Floats, points: Ints) -> tuple[Floats, Floats]:
        """The points' own block of K, and their y − g."""
        rows = self.K[points]
        return rows.take(points, axis=1), y[points] - rows @ signed

    def solve_kkt(self, y: Floats, alpha: Floats, free: Ints) -> tuple[Floats, Floats | None]:
        # The first free point keeps Σ α y at 0, and the others are measured from it.
        signed = alpha * y
        first, others = free[0], free[1:]
        signed[first] -= signed.sum()
        if len(others):
            block, residual = self._local(y, signed, free)
            block -= block[0].copy()
            step = _solve_semidefinite(
                block[1:, 1:] - block[1:, :1], residual[1:] - residual[0], self.size
            )
            signed[others] += step
            signed[first] -= step.sum()
        return signed * y + 0.0, None

    def optimise(
        self, y: Floats, alpha: Floats, bounds: Floats, working: Ints, expected: Floats
    ) -> tuple[Floats, Floats, Floats | None]:
        signs, now, limits = y[working], alpha[working], bounds[working]
        signed = alpha * y
        block, residual = self._local(y, signed, working)
        means = block.mean(axis=0)
        block -= means
        block -= (means - means.mean())[:, None]
        block.flat[:: len(block) + 1] += 4 * EPSILON * self.size * len(block) ** 0.5
        # The unknowns are the steps in α y, as multiples of a typical α.
        unit = min(float(limits.max()), max(float(alpha.max()), 1 / (self.size or 1)))
        gain = 1 / min(1, unit * self.size or 1)  # keeps the curvature above PIQP's own damping
        block *= unit * gain
        down, up = -now / unit, (limits - now) / unit
        tolerance = gain * max(1e-10, 4 * EPSILON * self.size * unit * len(block) ** 0.5)
        optimum = qp.minimise(
            P=block.T,
            c=(residual.mean() - residual) * gain,
            A=np.ones((1, len(working)), order="F"),
            b=np.array([-signed.sum() / unit]),
            x_l=np.where(signs > 0, down, -up),
            x_u=np.where(signs > 0, up, -down),
            settings={"max_iter": 35, "eps_abs": tolerance, "eps_duality_gap_abs": tolerance},
        )
        return now + signs * optimum.x * unit, signs * optimum.bound_multipliers / gain, None


def _solve_semidefinite(matrix: Floats, target: Floats, size: float) -> Floats:
    """A solution that stays small along the directions where the matrix is singular."""
    ridge = 4 * EPSILON * size * len(matrix)
    matrix.flat[:: len(matrix) + 1] += ridge
    try:
        factor = np.linalg.cholesky(matrix).T  # NumPy's lets other threads run; SciPy's does not
    except np.linalg.LinAlgError:
        return np.zeros(len(target))
    step = lapack.dpotrs(factor, target)[0]
    return step + lapack.dpotrs(factor, target - matrix @ step + ridge * step)[0]
