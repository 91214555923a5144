"""Soft and hard margins, each reduced to a search that is well scaled."""

import math
from dataclasses import replace

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.certificate import CERTIFIED_GAP, Certificate, certify
from svmviz.core.errors import NotSeparableError
from svmviz.core.primal import PrimalSpace
from svmviz.core.space import Space
from svmviz.core.working_set import Budget, Search, Start

WARM_PASSES = 1
LADDER = [10.0**power for power in range(2, 15, 2)]  # values of C × the kernel's size
FLAT_SPREAD = 1e-7  # an f that varies by more than this is never taken for a constant

TOO_THIN = (
    "If these classes can be separated at all, the margin is thinner than double precision "
    "resolves, so there is no hard margin to show."
)


def soft_margin(
    space: Space, y: Floats, bounds: Floats, start: Start | None
) -> tuple[Certificate, bool]:
    """The optimum for finite bounds, and whether its w is 0."""
    # While |g| ≤ ½ for every feasible α, the optimal α is proportional to C. So a tiny problem
    # is solved at that size, where f's variation is not lost beside the 1 of the margin.
    reach = space.size * float(bounds.sum())
    boost = 2.0 ** math.floor(-math.log2(2 * reach)) if 1e-280 < reach < 0.25 else 1.0
    if start and boost > 1:
        start = Start(start.alpha * boost, start.excess)
    best = _search(space, y, bounds * boost, start, Budget())
    candidate = best.candidate
    flat = bool(np.ptp(candidate.g) <= FLAT_SPREAD) and space.cancels(candidate)
    if flat and candidate.w is not None:
        candidate = space.candidate(y, candidate.alpha, np.zeros_like(candidate.w))
    elif flat:
        norm = math.sqrt(candidate.squared_norm)
        candidate = replace(candidate, g=np.zeros(len(y)), squared_norm=0.0, mismatch=norm)
    if flat or boost > 1:
        best = certify(candidate.scaled(1 / boost), y, bounds)
    return best, flat


def _search(
    space: Space, y: Floats, bounds: Floats, start: Start | None, budget: Budget
) -> Certificate:
    search = Search(space, y, bounds, budget)
    if start:
        search.clean(start.alpha, WARM_PASSES)
        if not search.settled:
            search.run(start)
    if search.best is None or (search.best.gap > CERTIFIED_GAP and budget.left > 0):
        search.run(None)
    assert search.best is not None
    return search.best


def hard_margin(space: Space, y: Floats, start: Start | None, shape: str) -> Certificate:
    """The optimum without slack. `shape` names the boundary, for when none separates.

    Any separator bounds the optimal α, and with that bound as C the margin is a soft one.
    """
    search = Search(space, y, np.full(len(y), np.inf), Budget())
    if start:
        search.clean(start.alpha, WARM_PASSES)
    if math.isinf(search.ceiling) and isinstance(space, PrimalSpace):
        w = space.separator(y)
        if w is None:
            raise NotSeparableError(
                f"No {shape} separates the two classes, so there is no hard margin."
            )
        search.offer(space.candidate(y, np.zeros(len(y)), w))
    elif math.isinf(search.ceiling):
        start = _climb(search)
    if math.isinf(search.ceiling):
        raise NotSeparableError(TOO_THIN)
    if not search.settled:
        search.run(start)
    assert search.best is not None
    return search.best


def _climb(search: Search) -> Start | None:
    """Raise C until a soft margin separates the classes."""
    space, y = search.space, search.y
    start = None
    for rung in LADDER:
        bounds = np.full(len(y), rung / (space.size or 1))
        if start:
            start = Start(np.minimum(start.alpha * (LADDER[1] / LADDER[0]), bounds), start.excess)
        soft = _search(space, y, bounds, start, search.budget)
        start = Start(soft.candidate.alpha, soft.excess)
        search.offer(soft.candidate)
        if math.isfinite(search.ceiling) or search.budget.left < 0 or soft.gap > 0.1:
            break
    return start
