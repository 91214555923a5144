"""Carrying a solution over to an edited problem, as a place to start from."""

import numpy as np

from svmviz.core.arrays import Floats, Ints
from svmviz.core.kernels import kernel_of
from svmviz.core.model import Model
from svmviz.core.solution import Solution
from svmviz.core.working_set import Start

MAX_NEW_SHARE = 0.25  # with more new points than this, a fresh guess is the better start
MAX_GAMMA_RATIO = 2.0


def carry_over(
    previous: Solution, X: Floats, y: Floats, model: Model, bounds: Floats
) -> Start | None:
    """The previous α on the new points and within the new bounds, if it is likely to help."""
    if not previous.certified or not _alike(previous.model, model):
        return None
    alpha, old_bounds, excess = previous.alpha, previous.bounds, previous.y * previous.f - 1
    if len(y) == len(alpha):
        new = y != previous.y
    else:
        source = _sources(previous.X, X)
        new = (source < 0) | (y != previous.y[source])
        alpha, old_bounds, excess = alpha[source], old_bounds[source], excess[source]
    if new.any():
        if new.mean() > MAX_NEW_SHARE:
            return None
        alpha = np.where(new, 0, alpha)
        excess[new] = y[new] * previous.decision(X[new]) - 1
    if (alpha == old_bounds).any():
        if np.isinf(model.C):
            return None
        return Start(alpha / old_bounds * bounds, excess, abs(np.log(model.C / previous.model.C)))
    return Start(np.minimum(alpha, bounds), excess, np.log(max(1, alpha.max() / model.C)))


def _alike(old: Model, new: Model) -> bool:
    parameters = kernel_of(new).parameters
    if old.kernel != new.kernel or ("degree" in parameters and old.degree != new.degree):
        return False
    if "gamma" in parameters:
        return 1 / MAX_GAMMA_RATIO <= new.gamma / old.gamma <= MAX_GAMMA_RATIO
    return True


def _sources(old: Floats, new: Floats) -> Ints:
    """For each new point, its row among the old ones, or −1."""
    rows = {point.tobytes(): row for row, point in enumerate(old)}
    return np.array([rows.get(point.tobytes(), -1) for point in new])
