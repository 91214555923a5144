"""The answer to a problem with finite prices: certified if it is convex, and libsvm's if not."""

import math
from dataclasses import dataclass, replace

import numpy as np

from svmviz.core.certificate import MARGIN_TOLERANCE, Candidate, Certificate, best_b
from svmviz.core.dual import DualSpace
from svmviz.core.problem import Problem
from svmviz.core.space import FeatureSpace
from svmviz.core.working_set import Budget, Search, Start

FLAT_SPREAD = 1e-7  # an f that varies by more than this is never taken for a constant
DESCENT_STEPS = 400
PERSEVERANCE = 1.5e10  # multiplications for the slower ways, once the search has fallen short
NONCONVEX_ITERATIONS = 100_000


@dataclass(frozen=True, eq=False)
class Answer:
    """The last three fields are None where the problem is not convex."""

    candidate: Candidate
    b: float
    flat: bool  # f is constant
    b_half_range: float = 0.0
    norm: float | None = None
    primal: float | None = None
    gap: float | None = None

    @classmethod
    def of(cls, best: Certificate, problem: Problem, flat: bool) -> "Answer":
        candidate, half_range = best.candidate, (best.b_range[1] - best.b_range[0]) / 2
        if not half_range > MARGIN_TOLERANCE * problem.unit + candidate.noise:
            half_range = 0.0
        norm = math.sqrt(candidate.squared_norm)
        return cls(candidate, best.b, flat, half_range, norm, best.primal, best.gap)


def solve(space: FeatureSpace, problem: Problem, start: Start | None) -> Answer:
    """The optimum, found at the scale that suits the search."""
    scaled, factor = problem.rescaled(space.size)
    if start and factor != 1:
        excess = start.excess * (scaled.unit / problem.unit)
        start = replace(start, alpha=start.alpha * factor, excess=excess)
    budget = Budget()
    best = search(space, scaled, start, budget)
    if not best.acceptable and not budget.exhausted and problem.closed_form() is None:
        best = _persevere(space, scaled, best)
    g = best.candidate.g
    flat = space.flattened(scaled, best.candidate) if g.max() - g.min() <= FLAT_SPREAD else None
    if flat or factor != 1:
        best = problem.certify((flat or best.candidate).scaled(1 / factor))
    return Answer.of(best, problem, flat is not None)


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


def _persevere(space: FeatureSpace, problem: Problem, best: Certificate) -> Certificate:
    """Slower ways to the optimum: short active-set steps, from here and from lower prices."""
    budget = Budget(PERSEVERANCE)
    final = Search(space, problem, budget)
    final.consider(best.candidate)
    final.descend(best.candidate.alpha, DESCENT_STEPS)
    for cheaper in problem.cheaper(space.size):
        if (final.best and final.best.acceptable) or budget.exhausted:
            break
        found = final.consider(search(space, cheaper, None, budget).candidate)
        final.descend(found.alpha, DESCENT_STEPS)
    return final.best or best


def solve_nonconvex(space: DualSpace, problem: Problem) -> Answer:
    """libsvm's answer, which nothing can certify."""
    if (alpha := problem.closed_form()) is not None:
        candidate = space.candidate(problem, alpha)
        b = float(np.mean(best_b(candidate.g, problem)))
    else:
        alpha, b = problem.libsvm(space.K, NONCONVEX_ITERATIONS, tolerance=1e-3)
        candidate = space.candidate(problem, alpha)
    if flat := space.flattened(problem, candidate):
        return Answer(flat, b + float(candidate.g[0]), flat=True)
    return Answer(candidate, b, flat=False)
