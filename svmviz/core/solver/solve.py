"""The answer to a problem with finite penalties: certified if it is convex, and SMO's if not."""

import math
from dataclasses import dataclass, replace

import numpy as np

from svmviz.core.errors import PrecisionError
from svmviz.core.solver.certificate import (
    CERTIFIED_GAP,
    MARGIN_TOLERANCE,
    ON_MARGIN,
    VISIBLE,
    Candidate,
    Certificate,
)
from svmviz.core.solver.dual import DualSpace
from svmviz.core.solver.primal import PrimalSpace
from svmviz.core.solver.problem import Problem, best_b
from svmviz.core.solver.smo import smo
from svmviz.core.solver.space import FeatureSpace
from svmviz.core.solver.working_set import STEPS_PER_PROGRAM, Budget, Search, Start

FLAT_SPREAD = 1e-7  # an f that varies by more than this is never taken for a constant
UNRESOLVED = 1e-6  # the interior-point method cannot tell an α below this share of C from 0
NONCONVEX_ITERATIONS, NONCONVEX_TOLERANCE = 100_000, 1e-6
INACCURATE = (
    "Double precision cannot give this fit's f to three decimals. Standardise the features, or "
    "{simpler}."
)


@dataclass(frozen=True, eq=False)
class Result:
    """`norm`, `primal` and `gap` are None where the problem is not convex."""

    candidate: Candidate
    b: float
    flat: bool  # f is constant
    b_half_range: float = 0.0
    norm: float | None = None
    primal: float | None = None
    gap: float | None = None
    certified: bool = False

    @classmethod
    def of(cls, best: Certificate, problem: Problem, flat: bool, error: float) -> "Result":
        """`error` is that of f. An answer with a visible one is refused."""
        if not error <= VISIBLE and math.isfinite(best.primal):
            raise PrecisionError.of_terms(INACCURATE)
        candidate, half_range = best.candidate, (best.b_range[1] - best.b_range[0]) / 2
        if not half_range > MARGIN_TOLERANCE * problem.unit + candidate.noise:
            half_range = 0.0
        norm = math.sqrt(candidate.squared_norm)
        certified = error <= ON_MARGIN and best.gap <= CERTIFIED_GAP
        return cls(candidate, best.b, flat, half_range, norm, best.primal, best.gap, certified)


def solve(space: FeatureSpace, problem: Problem, start: Start | None) -> Result:
    """The optimum, found at the scale that suits the search."""
    scaled, factor = problem.rescaled(space.size)
    if start and factor != 1:
        residual = start.residual * (scaled.unit / problem.unit)
        start = replace(start, alpha=start.alpha * factor, residual=residual)
    best, error = verified(space, scaled, search(space, scaled, start, _budget(space)))
    g = best.candidate.g
    flat = space.flattened(scaled, best.candidate) if g.max() - g.min() <= FLAT_SPREAD else None
    if flat or factor != 1:
        best = problem.certify((flat or best.candidate).scaled(1 / factor))
    return Result.of(best, problem, flat is not None, error)


def _budget(space: FeatureSpace) -> Budget:
    """A search in the dual stops once the interior-point method would have been as quick."""
    if not isinstance(space, DualSpace):
        return Budget()
    return Budget(min(Budget.limit, STEPS_PER_PROGRAM * space.cost(len(space.K)) + 1e7))


def verified(space: FeatureSpace, problem: Problem, best: Certificate) -> tuple[Certificate, float]:
    """The search's answer if f is right, or else that of a slower method; and the error in f."""
    error = _error(space, problem, best)
    if (error <= ON_MARGIN and best.gap <= CERTIFIED_GAP) or not math.isfinite(best.primal):
        return best, error
    second = _solve_slowly(space, problem, best)
    second_error = _error(space, problem, second)
    return (second, second_error) if second_error <= max(error, ON_MARGIN) else (best, error)


def _error(space: FeatureSpace, problem: Problem, certificate: Certificate) -> float:
    """The KKT conditions bound the error in f, which a small relative gap does not."""
    error = max(certificate.violation, space.rounding_error(problem, certificate))
    return error / certificate.unit


def _solve_slowly(space: FeatureSpace, problem: Problem, best: Certificate) -> Certificate:
    if isinstance(space, DualSpace):
        search = Search(space, problem, Budget())
        search.consider(best.candidate)
        search.run_interior_point(space.K)
        return search.best or best
    assert isinstance(space, PrimalSpace)
    tightened = problem.tightened(2 * best.primal)
    alpha = np.minimum(best.candidate.alpha, tightened.bounds)
    too_many = np.count_nonzero(alpha) > 4 * space.rows.shape[1]  # each takes a step to undo
    if too_many and alpha.max() < UNRESOLVED * tightened.bounds.max():
        alpha = np.zeros_like(alpha)
    free = ((alpha > 0) & (alpha < tightened.bounds)).nonzero()[0]
    try:
        found = space.in_high_precision(tightened, alpha, free)
    except PrecisionError:
        return best
    assert found
    return problem.certify(found)


def search(
    space: FeatureSpace, problem: Problem, start: Start | None, budget: Budget
) -> Certificate:
    """Search from the start if it is likely to help, and then afresh if need be."""
    search = Search(space, problem, budget)
    if (alpha := problem.closed_form()) is not None:
        search.consider(space.candidate(problem, alpha))
    elif start and start.log_C_change > 1 and space.prefers_cold_start(start.alpha, problem.bounds):
        search.active_set_steps(start.alpha, steps=1)
    elif start:
        search.run(start)
    if alpha is None and not search.finished:
        search.run(None)
    assert search.best is not None
    return search.best


def solve_nonconvex(space: DualSpace, problem: Problem) -> Result:
    """The answer of SMO, which nothing can certify."""
    if (alpha := problem.closed_form()) is not None:
        candidate = space.candidate(problem, alpha)
        b = float(np.mean(best_b(candidate.g, problem)))
    else:
        alpha, b = smo(space.K, problem, NONCONVEX_ITERATIONS, NONCONVEX_TOLERANCE)
        candidate = space.candidate(problem, alpha)
    if flat := space.flattened(problem, candidate):
        return Result(flat, b + float(candidate.g[0]), flat=True)
    return Result(candidate, b, flat=False)
