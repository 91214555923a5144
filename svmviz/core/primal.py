"""A feature space of few dimensions, held as the matrix of φ(x_k) and solved in the primal.

The Gram matrix squares the features' condition number, which at a high degree and a large C is
more than doubles can resolve. Here w is an unknown of its own, and is never summed up from α.
"""

from dataclasses import replace

import numpy as np
from scipy import sparse
from scipy.linalg import lapack
from scipy.optimize import linprog

from svmviz.core import qp
from svmviz.core.arrays import Floats, Ints
from svmviz.core.certificate import EPSILON, Candidate
from svmviz.core.decision import Decision, Plane
from svmviz.core.errors import NotSeparableError, UndecidedError
from svmviz.core.features import FeatureMap
from svmviz.core.kernels import largest_value
from svmviz.core.problem import Problem
from svmviz.core.space import FeatureSpace

DENSE_POINTS = 50  # up to here, dense matrices are quicker than sparse ones
RANK_TOLERANCE = 1e-13
ZERO_SHARE = 1e-11  # a sum that is this small beside its terms is taken for 0


class PrimalSpace(FeatureSpace):
    def __init__(self, features: FeatureMap, X: Floats) -> None:
        self.features = features
        self.constant = features.constant
        self.max_working = 2 * len(X)
        self._load(X)

    def _load(self, X: Floats) -> None:
        phi = self.features(X)
        self.basis: Floats | None = None
        if phi.shape[1] > len(X):  # w lies in the span of the points
            largest_value(phi)
            self.basis = np.linalg.qr(phi.T)[0]
            phi = phi @ self.basis
        self.rows = np.column_stack([phi, np.ones(len(X))])  # f = rows @ (w, b)
        self.phi = self.rows[:, :-1]
        self._measure()

    def _measure(self) -> None:
        self._squared_lengths = np.einsum("ij,ij->i", self.phi, self.phi)
        self.size = largest_value(self._squared_lengths)
        self.extent = np.abs(self.rows.T, order="C").max(axis=1)
        self.extent[self.extent == 0] = 1

    @property
    def nbytes(self) -> int:
        return self.rows.nbytes + (0 if self.basis is None else self.basis.nbytes)

    def move(self, X: Floats, rows: Ints) -> None:
        if self.basis is None:
            self.phi[rows] = self.features(X[rows])
            self._measure()
        else:
            self._load(X)

    def guess(self, problem: Problem) -> None:
        return None

    def prefers_cold_start(self, alpha: Floats, bounds: Floats) -> bool:
        return False

    def cost(self, count: int) -> float:
        return 4.0 * count * self.rows.shape[1] ** 2

    def squared_lengths(self) -> Floats:
        return self._squared_lengths

    def candidate(self, problem: Problem, alpha: Floats, w: Floats | None = None) -> Candidate:
        coefficients = problem.coefficients(alpha)
        total = coefficients @ self.phi
        w = total if w is None else w
        error = w - total
        rounding = EPSILON * float(coefficients**2 @ self._squared_lengths) ** 0.5  # in `total`
        noise = EPSILON * float(np.abs(w) @ self.extent[:-1])
        mismatch = float(error @ error) ** 0.5 + rounding
        shift = self.constant * problem.delta
        squared_norm = float(w @ w) + shift * problem.delta
        return Candidate(alpha, self.phi @ w, squared_norm, noise, w, mismatch, shift)

    def flattened(self, problem: Problem, candidate: Candidate) -> Candidate | None:
        alpha, w = candidate.alpha, candidate.w
        assert w is not None
        if not (np.abs(w) <= ZERO_SHARE * alpha.sum() * self.extent[:-1]).all():
            return None
        flat = self.candidate(problem, alpha, np.zeros_like(w))
        if not problem.delta:
            return flat
        # The support vectors may all be near the origin, where a true w is tiny too.
        rounding = ZERO_SHARE * problem.per_point(alpha) @ np.abs(self.phi)
        if (np.abs(w) > rounding + EPSILON * rounding.max()).any():
            return None
        return replace(flat, zero=float(rounding @ rounding))

    def decision(self, problem: Problem, candidate: Candidate, b: float) -> Decision:
        w = candidate.w
        assert w is not None
        return Plane(self.features, w if self.basis is None else self.basis @ w, b)

    def solve_kkt(
        self, problem: Problem, alpha: Floats, free: Ints
    ) -> tuple[Floats, Floats | None]:
        rows = self.rows[problem.points[free]]
        independent = _independent((rows / self.extent).T)
        free, rows = free[independent], rows[independent]
        signed = alpha * problem.signs
        signed[free] = 0
        # The unknowns are w, b and −α s of the free constraints.
        width = self.rows.shape[1]
        system = np.zeros((width + len(free),) * 2)
        system.flat[: (width - 1) * (len(system) + 1) : len(system) + 1] = 1
        system[width:, :width] = rows
        system[:width, width:] = system[width:, :width].T
        target = np.concatenate([self._pull(problem, signed), problem.targets[free]])
        # Pivots are chosen by size, so the stationarity equations are put in units of α.
        units = self.extent * alpha.max()
        system[:width] /= units[:, None]
        target[:width] /= units
        factors, pivots, unknowns, _ = lapack.dgesv(system, target)
        for _ in range(2):  # refinement makes up for columns of unlike size
            unknowns += lapack.dgetrs(factors, pivots, target - system @ unknowns)[0]
        alpha = alpha.copy()
        alpha[free] = -unknowns[width:] * problem.signs[free]
        return alpha, unknowns[: width - 1]

    def _pull(self, problem: Problem, signed: Floats) -> Floats:
        """Σ α s φ and Σ α s − Δ: how these α pull on w and on b."""
        pull = problem.per_point(signed) @ self.rows
        pull[-1] -= problem.delta
        return pull

    def optimise(
        self, problem: Problem, alpha: Floats, working: Ints, expected: Floats
    ) -> tuple[Floats, Floats, Floats | None]:
        signs, bounds, rows = problem.signs, problem.bounds, problem.per_constraint(self.rows)
        levels = (signs * problem.targets)[working]  # e = s·f − level
        unit = float(bounds.max())
        if problem.delta:  # g grows with the distance from the origin, whatever the guess says
            reach = np.sqrt(self._squared_lengths[problem.points] * bounds.mean())
            expected = np.maximum(np.abs(expected), reach)
        weights = 1 / np.maximum(1, np.abs(expected))  # a far point must not set the scale
        change = _preconditioner(rows * weights[:, None], unit)  # (w, b) = change @ v
        fixed = alpha * signs
        fixed[working] = 0
        sides = (rows[working] @ change) * (signs * weights)[working, None]
        count, width = sides.shape
        # The unknowns are v and the working slacks. The objective is divided by `unit`.
        pull = self._pull(problem, fixed)
        P, G = _matrices(change[:-1].T @ change[:-1] / unit, sides)
        optimum = qp.minimise(
            P=P,
            c=np.concatenate([-pull @ change, (bounds / weights)[working]]) / unit,
            G=G,
            h_l=levels * weights[working],
            x_l=np.concatenate([np.full(width, -np.inf), np.zeros(count)]),
            settings={"max_iter": 200},
        )
        v = optimum.x[:width]
        return (
            optimum.row_multipliers * weights[working] * unit,
            sides @ v / weights[working] - levels,
            change[:-1] @ v,
        )

    def separator(self, points: Ints, y: Floats) -> Floats:
        """Some w that separates these points by their labels, from a linear program.

        Raises NotSeparableError if there is none, and UndecidedError if the program fails.
        """
        scaled = self.phi[points] / self.extent[:-1]
        left, singular, right = np.linalg.svd(scaled - scaled.mean(axis=0), full_matrices=False)
        kept = singular > 10 * EPSILON * singular[0]
        rank = int(kept.sum())
        # Maximise t with y·f ≥ t, over whitened coordinates whose weights lie in a box.
        sides = np.column_stack([left[:, kept] * len(y) ** 0.5, np.ones(len(y))]) * y[:, None]
        result = linprog(
            np.append(np.zeros(rank + 1), -1),
            A_ub=np.column_stack([-sides, np.ones(len(y))]),
            b_ub=np.zeros(len(y)),
            bounds=[(-1, 1)] * rank + [(None, None)] * 2,
            options={
                "primal_feasibility_tolerance": 1e-10,
                "dual_feasibility_tolerance": 1e-10,
                "presolve": False,
                "maxiter": 20_000,
            },
        )
        boundary = self.features.boundary_name
        if not result.success:
            raise UndecidedError(
                f"It is not known whether any {boundary} separates the two classes: the linear "
                f"program that decides it failed with status {result.status}. Use a finite C."
            )
        if result.x[-1] < 1e-12:
            raise NotSeparableError(
                f"No {boundary} separates the two classes, so there is no hard margin."
            )
        return (result.x[:rank] / singular[kept]) @ right[kept] / self.extent[:-1]


def _preconditioner(rows: Floats, unit: float) -> Floats:
    """A change of variables after which neither ‖w‖² nor the constraints have a large term."""
    n, width = rows.shape
    stacked = np.zeros((n + width - 1, width), order="F")
    stacked[:n] = rows
    np.fill_diagonal(stacked[n:], unit**-0.5)
    triangle = np.triu(lapack.dgeqrf(stacked, overwrite_a=True)[0][:width])
    return lapack.dtrtri(triangle)[0] * n**0.5


def _independent(columns: Floats) -> Ints:
    """A largest set of linearly independent columns."""
    triangle, order = lapack.dgeqp3(columns)[:2]
    return order[: np.count_nonzero(np.abs(triangle.diagonal()) > RANK_TOLERANCE)] - 1


def _matrices(
    curvature: Floats, sides: Floats
) -> tuple[Floats, Floats] | tuple[sparse.csc_matrix, sparse.csc_matrix]:
    """P = [curvature 0; 0 0] and G = [sides I]."""
    count, width = sides.shape
    size = width + count
    if count <= DENSE_POINTS:
        P, G = np.zeros((size, size), order="F"), np.eye(count, size, width, order="F")
        P[:width, :width], G[:, :width] = curvature, sides
        return P, G
    columns = np.arange(size + 1)
    full = np.minimum(columns, width)  # how many dense columns come before each column
    curvature_rows = np.tile(np.arange(width), width)
    values = np.concatenate([sides.ravel(order="F"), np.ones(count)])
    side_rows = np.tile(np.arange(count), width + 1)
    return (
        sparse.csc_matrix((curvature.ravel(), curvature_rows, full * width), (size, size)),
        sparse.csc_matrix((values, side_rows, full * count + columns - full), (count, size)),
    )
