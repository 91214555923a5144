"""Fitting an SVM: once, or again and again as the problem is edited."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmviz.core.arrays import Floats
from svmviz.core.certificate import MARGIN_TOLERANCE
from svmviz.core.checks import MAX_POINTS, as_gram, as_points, as_signs, check_model, column_names
from svmviz.core.decision import Decision
from svmviz.core.dual import DualSpace
from svmviz.core.errors import NotSeparableError, UndecidedError
from svmviz.core.kernels import PRECOMPUTED, feature_map, is_psd, is_psd_matrix, parameter_values
from svmviz.core.libsvm import run_smo
from svmviz.core.model import Model
from svmviz.core.primal import PrimalSpace
from svmviz.core.solution import Solution
from svmviz.core.solver import hard_margin, soft_margin
from svmviz.core.space import FeatureSpace
from svmviz.core.warm import MAX_NEW_SHARE, carry_over
from svmviz.core.working_set import Start

__all__ = ["MAX_POINTS", "Workspace", "fit"]

MAX_PRIMAL_RANK = 130  # with more dimensions, and more points, the Gram matrix is quicker
MAX_PRIMAL_DIMENSION = 6000
MAX_PRIMAL_WORK = 4e8  # points × features², for a table with many more rows than columns
NONCONVEX_ITERATIONS = 100_000


def fit(
    X: ArrayLike,
    y: ArrayLike,
    C: float = 1.0,
    kernel: str = "linear",
    gamma: float = 1.0,
    degree: int = 3,
    coef0: float = 1.0,
    class_weight: str | None = None,
) -> Solution:
    """The exact SVM for the points X and their labels y, in the units given.

    y holds any two labels, and the one that sorts last is +1. `C=math.inf` is the hard margin,
    and raises NotSeparableError where there is none. The kernel is "linear", "lift", "poly",
    "rbf", "sigmoid", or "precomputed", for which X is the Gram matrix. With
    `class_weight="balanced"` each class's slack is weighted by n / (2 × its size).
    """
    if class_weight not in (None, "balanced"):
        raise ValueError(f'class_weight must be None or "balanced"; got {class_weight!r}.')
    model = Model(kernel, C, gamma, degree, coef0, class_weight is not None)
    solution = Workspace().fit(X, y, model)
    return solution if kernel == PRECOMPUTED else replace(solution, features=column_names(X))


class Workspace:
    """Fits that each start from the one before. It is only a cache, for one thread at a time."""

    def __init__(self) -> None:
        self._solution: Solution | None = None
        self._space: FeatureSpace | None = None
        self._X: Floats = np.empty((0, 0))  # the points and the kernel that `_space` holds
        self._kernel: tuple[object, ...] = ()
        # The last task for which no hard margin was found, and the error's type and message.
        self._refusal: tuple[object, type[ValueError], str] = (None, ValueError, "")

    @property
    def nbytes(self) -> int:
        """The memory held, near enough."""
        space, solution = self._space, self._solution
        arrays = (
            (solution.X, solution.y, solution.alpha, solution.bounds, solution.f)
            if solution
            else ()
        )
        return (space.nbytes if space else 0) + sum(array.nbytes for array in arrays)

    def fit(self, X: ArrayLike, y: ArrayLike, model: Model) -> Solution:
        """The same answer as `svmviz.fit`, found sooner if little has changed."""
        check_model(model)
        points = as_points(X)
        signs, classes = as_signs(y, len(points))
        if math.isfinite(model.C):
            return self._fit(points, signs, classes, model)
        # Finding that there is no hard margin can take long, and leaves no solution to reuse.
        task = (model, hash(points.tobytes()), signs.tobytes())
        refused, error_type, message = self._refusal
        if task == refused:
            raise error_type(message)
        try:
            return self._fit(points, signs, classes, model)
        except (NotSeparableError, UndecidedError) as error:
            self._refusal = (task, type(error), str(error))
            raise

    def _fit(self, points: Floats, signs: Floats, classes: NDArray[Any], model: Model) -> Solution:
        previous = self._solution
        if model.kernel == PRECOMPUTED:
            points, previous = as_gram(points), None
        with np.errstate(all="ignore"):  # overflow is looked for in the results
            if previous and previous.X.shape[1] != points.shape[1]:
                previous = None
            if previous and len(previous.X) == len(points):
                moved = np.count_nonzero(points != previous.X)
                if not moved and _same_task(previous, signs, classes, model):
                    return previous
                if moved > max(MAX_NEW_SHARE * points.size, points.shape[1]):
                    previous = None
            space = self._space_for(points, model)
            bounds = _bounds(signs, model)
            if is_psd_matrix(points) if model.kernel == PRECOMPUTED else is_psd(model):
                start = carry_over(previous, points, signs, model, bounds) if previous else None
                answer = _convex(space, points, signs, model, bounds, start)
            else:
                answer = _nonconvex(space, signs, bounds)
        if not np.isfinite(answer["f"]).all() or answer["primal"] == math.inf:
            raise ValueError(f"The objective overflows at C = {model.C}: rescale C or the data.")
        kept = np.empty((len(points), 0)) if model.kernel == PRECOMPUTED else points
        self._solution = Solution(kept, signs.astype(int), classes, model, bounds=bounds, **answer)
        return self._solution

    def _space_for(self, X: Floats, model: Model) -> FeatureSpace:
        kernel = (model.kernel, *parameter_values(model).values())
        space, self._space = self._space, None  # so that a failure leaves nothing half updated
        same = kernel == self._kernel and X.shape == self._X.shape
        if space and same and model.kernel != PRECOMPUTED:
            rows = (X != self._X).any(axis=1).nonzero()[0]
            if len(rows) > MAX_NEW_SHARE * len(X):
                space = None
            elif len(rows):
                space.move(X, rows)
        else:
            space = None
        self._space, self._X, self._kernel = space or _new_space(X, model), X, kernel
        return self._space


def _same_task(previous: Solution, y: Floats, classes: NDArray[Any], model: Model) -> bool:
    return (
        previous.model == model
        and np.array_equal(previous.y, y)
        and np.array_equal(previous.classes, classes)
    )


def _new_space(X: Floats, model: Model) -> FeatureSpace:
    if phi := feature_map(model):
        size = phi.dimension(model, X.shape[1])
        small = min(size, len(X)) <= MAX_PRIMAL_RANK and size <= MAX_PRIMAL_DIMENSION
        tall = phi.compact and 2 * size <= len(X) and len(X) * size**2 <= MAX_PRIMAL_WORK
        if small or tall:
            return PrimalSpace(phi.amid(model, X), X)
    return DualSpace(model, X)


def _bounds(y: Floats, model: Model) -> Floats:
    n = len(y)
    if not model.balanced:
        return np.full(n, float(model.C))
    positives = np.count_nonzero(y > 0)
    return float(model.C) * (n / (2 * np.where(y > 0, positives, n - positives)))


def _convex(
    space: FeatureSpace, X: Floats, y: Floats, model: Model, bounds: Floats, start: Start | None
) -> dict[str, Any]:
    if math.isinf(model.C):
        _refuse_contradictions(X, y)
        best, flat = hard_margin(space, y, start), False
    else:
        best, flat = soft_margin(space, y, bounds, start)
    candidate = best.candidate
    half_range = (best.b_range[1] - best.b_range[0]) / 2
    decision = space.decision(y, candidate, best.b)
    return {
        "alpha": candidate.alpha,
        "f": candidate.g + best.b,
        "decision": _constant(decision) if flat else decision,
        "b_half_range": half_range if half_range > MARGIN_TOLERANCE + candidate.noise else 0.0,
        "flat": flat,
        "norm": math.sqrt(candidate.squared_norm),
        "primal": best.primal,
        "gap": best.gap,
    }


def _nonconvex(space: FeatureSpace, y: Floats, bounds: Floats) -> dict[str, Any]:
    """libsvm's answer, which nothing can certify."""
    if math.isinf(bounds[0]):
        raise NotSeparableError(
            "This kernel is not positive semi-definite, so it has no hard margin."
        )
    assert isinstance(space, DualSpace)
    alpha, b = run_smo(space.K, y, bounds, NONCONVEX_ITERATIONS)
    candidate = space.candidate(y, alpha)
    flat = space.w_is_zero(candidate)
    if flat:
        b += float(candidate.g[0])
    decision = space.decision(y, candidate, b)
    return {
        "alpha": alpha,
        "f": np.full(len(y), b) if flat else candidate.g + b,
        "decision": _constant(decision) if flat else decision,
        "b_half_range": 0.0,
        "flat": flat,
        "norm": None,
        "primal": None,
        "gap": None,
    }


def _constant(decision: Any) -> Decision:
    return replace(decision, weights=np.zeros_like(decision.weights))


def _refuse_contradictions(X: Floats, y: Floats) -> None:
    positive, negative = X[y > 0] + 0.0, X[y < 0] + 0.0  # adding 0 turns −0 into 0
    if not {row.tobytes() for row in positive}.isdisjoint(row.tobytes() for row in negative):
        raise NotSeparableError(
            "The same point appears with both labels, so there is no hard margin."
        )
