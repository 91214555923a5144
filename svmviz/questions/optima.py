"""Whether some optimal α lies within given bounds. f is unique, but α need not be."""

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.kernels.catalog import gram, shifted_gram
from svmviz.core.models.solution import Solution
from svmviz.core.solver.uniqueness import span_of_gram, span_without_constant

TOLERANCE = 1e-7  # as a share of the largest α


def has_alpha_between(solution: Solution, low: Floats, high: Floats) -> bool:
    """Only points on the margin can change their α, and the changes must leave f as it is."""
    alpha, room = solution.alpha, TOLERANCE * solution.alpha.max()
    free = np.zeros(len(alpha), bool)
    free[solution.on_margin] = solution.alpha_unique is False
    if ((alpha < low - room) | (alpha > high + room))[~free].any():
        return False
    if not free.any():
        return True
    low, high = np.maximum(low, 0)[free], np.minimum(high, solution.bounds)[free]
    if (low > high + room).any():
        return False
    X, model = solution.X[free], solution.model
    if solution.fixed_b:
        span = span_without_constant(gram(model, X, X))
    else:
        span = span_of_gram(shifted_gram(model, X, X))
    effects = span.T * solution.y[free]
    return _least_miss(effects, effects @ alpha[free], low, np.maximum(low, high)) <= room


def _least_miss(A: Floats, target: Floats, low: Floats, high: Floats) -> float:
    """The least ‖A x − target‖ for x between the bounds, by Stark and Parker's active sets."""
    x, free = low.copy(), np.zeros(len(low), bool)
    least = 1e-13 * np.abs(target).max()
    for _ in range(10 * len(x)):
        pull = A.T @ (target - A @ x)
        gain = np.where(np.where(pull > 0, x < high, x > low) & ~free, np.abs(pull), 0)
        if gain.max() <= least:
            break
        free[gain.argmax()] = True
        while free.any():  # go towards the best x of the free ones, until one meets its bound
            step = np.zeros(len(x))
            step[free] = np.linalg.lstsq(A[:, free], target - A @ x)[0]
            ends = np.where(step > 0, high, low)
            reach = np.divide(ends - x, step, out=np.full(len(x), np.inf), where=step != 0)
            x = x + min(reach.min(), 1) * step
            if reach.min() >= 1:
                break
            x[reach.argmin()], free[reach.argmin()] = ends[reach.argmin()], False
    return float(np.linalg.norm(A @ x - target))
