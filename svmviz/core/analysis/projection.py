"""Feature space seen in three dimensions, with the separator flat and the margin true."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from svmviz.core.arrays import Floats
from svmviz.core.errors import UserError
from svmviz.core.kernels.catalog import PRECOMPUTED, shifted_gram
from svmviz.core.linear_algebra import leading_eigenpairs
from svmviz.core.models.decision import Plane
from svmviz.core.models.solution import Solution

DENSE_EIGEN = 100  # up to this size, all eigenpairs are as quick as two


@dataclass(frozen=True, eq=False, repr=False)
class Projection:
    """Two principal directions orthogonal to w, then the height f/‖w‖."""

    solution: Solution
    points: Floats  # the training points
    _principal: Callable[[Floats, Floats], Floats]  # (X, heights) → the first two coordinates

    def place(self, X: ArrayLike) -> Floats:
        """New points, given as to `decision_function`."""
        queries = self.solution.as_queries(X)
        assert self.solution.norm
        heights = self.solution.decision(queries) / self.solution.norm
        return np.column_stack([self._principal(queries, heights), heights])


def project(solution: Solution, K: ArrayLike | None = None) -> Projection:
    """The orthogonal projection of feature space. A precomputed kernel must be passed as K."""
    if solution.norm is None:
        raise UserError("This kernel is not positive semi-definite, so it has no feature space.")
    if solution.flat or solution.norm == 0:
        raise UserError.of_terms("{w} = 0, so there is no separating plane to look along.")
    heights = solution.f / solution.norm
    if isinstance(solution.decision, Plane):
        principal, place = _from_features(solution.decision, solution.X, solution.norm)
    else:
        principal, place = _from_kernel(solution, K, heights)
    return Projection(solution, np.column_stack([principal, heights]), place)


def _from_features(
    plane: Plane, X: Floats, norm: float
) -> tuple[Floats, Callable[[Floats, Floats], Floats]]:
    phi = plane.features(X)
    mean, normal = phi.mean(axis=0), plane.weights / norm
    phi -= mean
    noise = 1e-24 * float(np.vdot(phi, phi))
    phi -= np.outer(phi @ normal, normal)
    values, axes = _leading(lambda V: phi.T @ (phi @ V), phi.shape[1], noise)
    axes *= values > 0
    axes *= _signs(phi @ axes)
    return phi @ axes, lambda queries, _: (plane.features(queries) - mean) @ axes


def _from_kernel(
    solution: Solution, K: ArrayLike | None, heights: Floats
) -> tuple[Floats, Callable[[Floats, Floats], Floats]]:
    model, n = solution.model, len(heights)

    def rows(queries: Floats) -> Floats:
        return queries if model.kernel == PRECOMPUTED else shifted_gram(model, queries, solution.X)

    if model.kernel == PRECOMPUTED and (K is None or np.shape(K) != (n, n)):
        raise UserError(f"A precomputed kernel needs its {n} × {n} Gram matrix as K.")
    matrix = rows(np.asarray(K, float) if model.kernel == PRECOMPUTED else solution.X)
    level = heights.mean()
    g, means = heights - level, matrix.mean(axis=0)

    def times(V: Floats) -> Floats:  # by the centred K − g gᵀ, which is never formed
        product = matrix @ (V - V.mean(axis=0))
        return product - product.mean(axis=0) - np.multiply.outer(g, g @ V)

    values, vectors = _leading(times, n, 1e-13 * n * max(matrix.max(), -matrix.min()))
    vectors -= vectors.mean(axis=0)
    vectors *= _signs(vectors)
    roots = np.sqrt(values)
    dual_axes = np.divide(vectors, roots, out=np.zeros((n, 2)), where=roots > 0)

    def place(queries: Floats, their_heights: Floats) -> Floats:
        return (rows(queries) - means) @ dual_axes - np.outer(their_heights - level, g @ dual_axes)

    return times(dual_axes), place


def _leading(times: Callable[[Floats], Floats], size: int, noise: float) -> tuple[Floats, Floats]:
    """The top two eigenpairs of a semi-definite operator. An eigenvalue within noise is 0."""
    if size <= DENSE_EIGEN:
        found, directions = np.linalg.eigh(times(np.eye(size)))
    else:
        found, directions = leading_eigenpairs(times, size)
    order = np.argsort(-found)[:2]
    values, vectors = np.zeros(2), np.zeros((size, 2))
    values[: len(order)], vectors[:, : len(order)] = found[order], directions[:, order]
    values[values <= max(noise, 1e-14 * values[0])] = 0
    return values, vectors


def _signs(columns: Floats) -> Floats:
    """Signs that point each axis along one fixed, generic pattern over the points.

    The rule is continuous in the coordinates, so a small edit does not mirror the picture, as it
    would with "the largest entry is positive" on symmetric data.
    """
    pattern = np.random.RandomState(1).standard_normal(len(columns))
    return np.where(pattern @ columns < 0, -1.0, 1.0)
