"""The squared hinge and a fixed b, each rewritten as the usual problem on a changed Gram matrix.

The squared hinge, C_k ξ_k², is the hard margin under K + diag(1 / 2C_k). A fixed b is one more
point, at the origin of feature space, with the two constraints f ≥ b and f ≤ b.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from svmviz.core.arrays import Floats, Ints
from svmviz.core.errors import NotSeparableError, PrecisionError, UserError
from svmviz.core.kernels.catalog import PRECOMPUTED, gram, is_psd_on, kernel_of, largest_value
from svmviz.core.linear_algebra import MOST_DECOMPOSED, nonnegative_least_squares
from svmviz.core.model import Model
from svmviz.core.solver.certificate import EPSILON, MARGIN_TOLERANCE
from svmviz.core.solver.dual import DualSpace
from svmviz.core.solver.hard_margin import C_FACTOR, LARGEST_ALPHA, TOO_THIN, UNDECIDED
from svmviz.core.solver.problem import Problem
from svmviz.core.solver.separability import coordinates
from svmviz.core.solver.solve import Result, solve
from svmviz.core.solver.working_set import Start


def is_reformulated(model: Model) -> bool:
    return model.bias is not None or (model.hinge == "squared" and math.isfinite(model.C))


@dataclass(frozen=True, eq=False)
class _Problem(Problem):
    pinned: bool = False  # whether the last two constraints fix b

    def resolution_at(self, noise: float) -> float:
        """The bounds are far above the optimal α, and the gap would multiply rounding by them."""
        return min(64 * EPSILON + 8 * noise, MARGIN_TOLERANCE)

    def reduced(self, alpha: Floats) -> Floats:
        return np.r_[alpha[:-2], alpha[-2:] - alpha[-2:].min()] if self.pinned else alpha


@dataclass(frozen=True, eq=False)
class Reformulated:
    coefficients: Floats
    f: Floats
    norm: float  # ‖w‖
    result: Result
    start: Start  # for the next fit of as many points


def solve_reformulated(
    X: Floats, y: Floats, penalties: Floats, model: Model, start: Start | None
) -> Reformulated:
    K = X if model.kernel == PRECOMPUTED else gram(model, X, X)
    size, rows = largest_value(K) or 1.0, penalties.nonzero()[0]
    if not is_psd_on(model, K):
        raise UserError.of_terms(
            "The squared hinge and a fixed {b} need a positive semi-definite kernel."
        )
    C, changed = penalties[rows], np.pad(K, (0, int(model.bias is not None)))
    K, diagonal = changed[: len(y), : len(y)], K.diagonal().copy()  # so that only one is kept
    if math.isinf(model.C):
        problem, result = _hard_margin(changed, y, rows, model, size)
    else:
        if model.hinge == "squared":
            changed[rows, rows] += 1 / (2 * C)
            # α = 2 C ξ, and no C ξ² exceeds the objective at w = 0.
            at_zero = C @ np.maximum(1 - y[rows] * (model.bias or 0), 0) ** 2
            C = 4 * np.sqrt(C * (at_zero or 1))
        problem = _problem(y, rows, C, model.bias)
        if start and len(start.alpha) == len(problem.bounds):
            start = replace(start, alpha=np.minimum(start.alpha, problem.bounds))
        else:
            start = None
        result = solve(DualSpace(Model(PRECOMPUTED), changed), problem, start)
    candidate, b = result.candidate, result.b if model.bias is None else model.bias
    coefficients = problem.coefficients(candidate.alpha)[: len(y)]
    np.fill_diagonal(K, diagonal)
    g = K @ coefficients
    squared_norm = max(float(coefficients @ g), 0.0)
    flat = np.ptp(np.r_[g, [] if model.bias is None else [0]]) <= 64 * candidate.noise
    again = Start(candidate.alpha, problem.residual(candidate.g + result.b))
    result = replace(result, b=b, flat=bool(flat), b_half_range=0.0)
    return Reformulated(coefficients, g + b, 0.0 if flat else squared_norm**0.5, result, again)


def _problem(y: Floats, rows: Ints, bounds: Floats, bias: float | None) -> _Problem:
    n, signs = len(y), y[rows]
    if bias is None:
        return _Problem(n, rows, signs, signs, bounds)
    enough = 2 * bounds.sum()  # more than all the points together can pull on b
    both = np.r_[rows, n, n], np.r_[signs, 1, -1], np.r_[signs, bias, bias]
    return _Problem(n + 1, *both, np.r_[bounds, enough, enough], pinned=True)


def _hard_margin(
    K: Floats, y: Floats, rows: Ints, model: Model, size: float
) -> tuple[_Problem, Result]:
    """With a fixed b. C is raised until no α is on its bound."""
    assert model.bias is not None
    provable = not kernel_of(model).definite and len(rows) <= MOST_DECOMPOSED
    phi = coordinates(K[np.ix_(rows, rows)] / size) if provable else None
    if phi is not None:
        # By Farkas' lemma, no w has every y·w·φ ≥ 1 − y·b if some mixture of these constraints,
        # with weights ≥ 0, says that 0 ≥ 1.
        columns = np.vstack([phi.T * y[rows], 1 - y[rows] * model.bias])
        if np.linalg.norm(nonnegative_least_squares(columns, np.eye(len(columns))[-1])[1]) < 1e-12:
            raise NotSeparableError.of_terms(
                "With {b} fixed at {bias:g}, no boundary separates the two classes, so there is no "
                "hard margin.",
                bias=model.bias,
            )
    space, C = DualSpace(Model(PRECOMPUTED), K), C_FACTOR / size
    while C * size <= LARGEST_ALPHA:
        problem = _problem(y, rows, np.full(len(rows), C), model.bias)
        result = solve(space, problem, None)
        if result.candidate.alpha[:-2].max() < C:
            return problem, result
        C *= C_FACTOR
    raise PrecisionError(TOO_THIN if kernel_of(model).definite else UNDECIDED)
