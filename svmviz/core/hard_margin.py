"""The hard margin between two classes, reduced to a soft one."""

import math
from dataclasses import replace

import numpy as np

from svmviz.core.arrays import Floats, Ints
from svmviz.core.certificate import Certificate
from svmviz.core.dual import DualSpace
from svmviz.core.errors import NotSeparableError, UndecidedError
from svmviz.core.primal import PrimalSpace
from svmviz.core.problem import Problem
from svmviz.core.solver import search as soft_margin
from svmviz.core.space import FeatureSpace
from svmviz.core.two_class import TwoClassProblem
from svmviz.core.working_set import Budget, Search, Start

C_FACTOR = 100.0  # the factor by which C is raised towards a hard margin
LARGEST_ALPHA = 5e11  # in units of 1 / the kernel's size; there, rounding moves f by about 1e-3
TRIAL_SIZES = (100, 400)

TOO_THIN = (
    "If these classes can be separated at all, the margin is thinner than double precision "
    "resolves, so there is no hard margin to show."
)


def hard_margin(
    space: FeatureSpace, X: Floats, problem: Problem, start: Start | None
) -> Certificate:
    """The optimum without slack.

    Any separator gives a bound on the optimal α. With that bound as C, the soft margin is the same.
    """
    points, y = problem.points, problem.signs
    _refuse_contradictions(X[points[y > 0]], X[points[y < 0]])
    search = Search(space, problem, Budget())
    if start:
        search.active_set_steps(start.alpha, steps=1)
    if math.isinf(search.primal_bound) and isinstance(space, PrimalSpace):
        try:
            search.consider(space.candidate(problem, np.zeros(len(y)), space.separator(points, y)))
        except UndecidedError:
            # A soft margin that separates the classes settles the question too.
            if (start := _raise_C(search, start)) is None:
                raise
    elif math.isinf(search.primal_bound) and isinstance(space, DualSpace):
        # More points can only narrow a margin, so if a small subset has none, the whole has none.
        for count in TRIAL_SIZES:
            if start is None and 2 * count <= len(y):
                near = _most_crowded(space.K, points, y, count)
                part = TwoClassProblem.of(y[near], problem.bounds[near])
                trial = Search(space.part(points[near]), part, search.budget)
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
    space, problem = search.space, search.problem
    size = space.size or 1
    C = 4 * float(start.alpha.max()) if start and start.alpha.any() else C_FACTOR / size
    while True:
        soft = soft_margin(
            space, replace(problem, bounds=np.full(len(problem.signs), C)), start, search.budget
        )
        search.consider(soft.candidate)
        if math.isfinite(search.primal_bound):
            return Start(soft.candidate.alpha, soft.excess)
        # The soft margin's objective is a lower bound on the hard margin's, which is ½ Σ α.
        if max(soft.primal * (1 - soft.gap), C) * size > LARGEST_ALPHA or search.budget.exhausted:
            return None
        start = Start(soft.candidate.alpha / C * (C * C_FACTOR), soft.excess, math.log(C_FACTOR))
        C *= C_FACTOR


def _most_crowded(K: Floats, points: Ints, y: Floats, count: int) -> Ints:
    """Which of these points lie where the two classes are most densely mixed."""
    lengths = K.diagonal()
    centers = points[:: 1 + len(y) // 500]
    distances = lengths[centers, None] + lengths[points] - 2 * K[np.ix_(centers, points)]
    classes = [(y == sign).nonzero()[0] for sign in (-1, 1)]
    share = min(count // 3, *map(len, classes))
    radii = [np.partition(distances[:, rows], share - 1)[:, share - 1] for rows in classes]
    distance = distances[np.maximum(*radii).argmin()]
    for rows in classes:  # both classes must be there, however far off
        distance[rows[distance[rows].argmin()]] = -np.inf
    return np.argpartition(distance, count)[:count]


def _refuse_contradictions(positive: Floats, negative: Floats) -> None:
    positive, negative = positive + 0.0, negative + 0.0  # adding 0 turns −0 into 0
    if not {row.tobytes() for row in positive}.isdisjoint(row.tobytes() for row in negative):
        raise NotSeparableError(
            "The same point appears with both labels, so there is no hard margin."
        )
