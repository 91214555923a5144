"""Soft and hard margins, each reduced to a search that is well scaled."""

import math
from dataclasses import replace

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.certificate import Certificate, certify
from svmviz.core.dual import DualSpace
from svmviz.core.errors import NotSeparableError, UndecidedError
from svmviz.core.primal import PrimalSpace
from svmviz.core.space import FeatureSpace
from svmviz.core.working_set import Budget, Search, Start

C_FACTOR = 100.0  # the factor by which C is raised towards a hard margin
LARGEST_ALPHA = 5e11  # in units of 1 / the kernel's size; there, rounding moves f by about 1e-3
TRIAL_SIZES = (100, 400)
FLAT_SPREAD = 1e-7  # an f that varies by more than this is never taken for a constant

TOO_THIN = (
    "If these classes can be separated at all, the margin is thinner than double precision "
    "resolves, so there is no hard margin to show."
)


def soft_margin(
    space: FeatureSpace, y: Floats, bounds: Floats, start: Start | None
) -> tuple[Certificate, bool]:
    """The optimum for finite bounds, and whether its w is 0."""
    # While |g| ≤ ½ for every feasible α, the optimal α is proportional to C. So a tiny problem
    # is solved at that size, where f's variation is not lost beside the 1 of the margin.
    g_bound = space.size * float(bounds.sum())
    scale = 2.0 ** math.floor(-math.log2(2 * g_bound)) if 1e-280 < g_bound < 0.25 else 1.0
    if start and scale > 1:
        start = replace(start, alpha=start.alpha * scale)
    best = _search(space, y, bounds * scale, start, Budget())
    candidate = best.candidate
    flat = bool(np.ptp(candidate.g) <= FLAT_SPREAD) and space.w_is_zero(candidate)
    if flat and candidate.w is not None:
        candidate = space.candidate(y, candidate.alpha, np.zeros_like(candidate.w))
    elif flat:
        norm = math.sqrt(candidate.squared_norm)
        candidate = replace(candidate, g=np.zeros(len(y)), squared_norm=0.0, mismatch=norm)
    if flat or scale > 1:
        best = certify(candidate.scaled(1 / scale), y, bounds)
    return best, flat


def _search(
    space: FeatureSpace, y: Floats, bounds: Floats, start: Start | None, budget: Budget
) -> Certificate:
    search = Search(space, y, bounds, budget)
    if start and start.log_C_change > 1 and space.prefers_cold_start(start.alpha, bounds):
        search.active_set_steps(start.alpha, steps=1)
    elif start:
        search.run(start)
    if not search.finished:
        search.run(None)
    assert search.best is not None
    return search.best


def hard_margin(space: FeatureSpace, y: Floats, start: Start | None) -> Certificate:
    """The optimum without slack.

    Any separator gives a bound on the optimal α. With that bound as C, the soft margin is the same.
    """
    search = Search(space, y, np.full(len(y), np.inf), Budget())
    if start:
        search.active_set_steps(start.alpha, steps=1)
    if math.isinf(search.primal_bound) and isinstance(space, PrimalSpace):
        try:
            search.consider(space.candidate(y, np.zeros(len(y)), space.separator(y)))
        except UndecidedError:
            # A soft margin that separates the classes settles the question too.
            if (start := _raise_C(search, start)) is None:
                raise
    elif math.isinf(search.primal_bound) and isinstance(space, DualSpace):
        # More points can only narrow a margin, so if a small subset has none, the whole has none.
        for count in TRIAL_SIZES:
            if start is None and 2 * count <= len(y):
                trial = Search(*space.crowded_part(y, count), search.bounds[:count], search.budget)
                if _raise_C(trial, None) is None:
                    raise NotSeparableError(TOO_THIN)
        start = _raise_C(search, start)
    if math.isinf(search.primal_bound):
        raise NotSeparableError(TOO_THIN)
    if not search.finished:
        search.run(start)
    assert search.best is not None
    return search.best


def _raise_C(search: Search, start: Start | None) -> Start | None:
    """Raise C until a soft margin separates the classes, or give up and return None."""
    space, y = search.space, search.y
    size = space.size or 1
    C = 4 * float(start.alpha.max()) if start and start.alpha.any() else C_FACTOR / size
    while True:
        soft = _search(space, y, np.full(len(y), C), start, search.budget)
        search.consider(soft.candidate)
        if math.isfinite(search.primal_bound):
            return Start(soft.candidate.alpha, soft.excess)
        # The soft margin's objective is a lower bound on the hard margin's, which is ½ Σ α.
        if max(soft.primal * (1 - soft.gap), C) * size > LARGEST_ALPHA or search.budget.exhausted:
            return None
        start = Start(soft.candidate.alpha / C * (C * C_FACTOR), soft.excess, math.log(C_FACTOR))
        C *= C_FACTOR
