"""Sequential minimal optimisation, with the choice of pairs that libsvm makes (Fan, Chen and Lin).

It gives a first guess, and the answer where the problem is not convex. There the answer depends on
the path, so the order of the constraints and the breaking of ties follow libsvm too.
"""

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.errors import PrecisionError
from svmviz.core.solver.problem import Problem

LEAST_CURVATURE = 1e-12


def smo(K: Floats, problem: Problem, steps: int, tolerance: float) -> tuple[Floats, float]:
    """α and b, once no pair violates the KKT conditions by `tolerance`, or after so many steps."""
    order, flip = problem.smo_order()
    order = order[::-1]  # libsvm takes the last of equals, and argmax the first
    points, signs, bounds = (
        problem.points[order],
        flip * problem.signs[order],
        problem.bounds[order],
    )
    # The unknowns are α s. The first constraints take up Δ.
    before = np.cumsum(bounds[::-1])[::-1] - bounds
    signed = np.clip(problem.delta - before, 0, bounds)
    low, high = np.minimum(signs * bounds, 0), np.maximum(signs * bounds, 0)
    # For each constraint, the b that would make its residual 0.
    wanted = flip * problem.targets[order] - (K @ np.bincount(points, signed, len(K)))[points]
    # Added to `wanted`, these rule out the constraints that cannot rise, or cannot fall.
    no_rise, no_fall = np.where(signed < high, 0, -np.inf), np.where(signed > low, 0, np.inf)
    diagonal = K.diagonal()[points]
    for _ in range(steps):
        risers = wanted + no_rise
        i = int(risers.argmax())
        slopes = risers[i] - (wanted + no_fall)
        if not slopes.max() >= tolerance:
            break
        row = K[points[i]].take(points)
        curvatures = diagonal - 2 * row + diagonal[i]
        curvatures[curvatures <= 0] = LEAST_CURVATURE
        j = int((np.maximum(slopes, 0) ** 2 / curvatures).argmax())
        up, down = high[i] - signed[i], signed[j] - low[j]
        step = min(slopes[j] / curvatures[j], up, down)
        signed[i] = high[i] if step == up else signed[i] + step
        signed[j] = low[j] if step == down else signed[j] - step
        wanted -= step * (row - K[points[j]].take(points))
        no_rise[i], no_fall[i] = 0 if signed[i] < high[i] else -np.inf, 0
        no_rise[j], no_fall[j] = 0, 0 if signed[j] > low[j] else np.inf
    if not np.isfinite(wanted).all():
        raise PrecisionError.of_terms("The coefficients overflow: rescale {C} or the data.")
    free = (signed > low) & (signed < high)
    ends = np.array([(wanted + no_rise).max(), (wanted + no_fall).min()])
    b = wanted[free].mean() if free.any() else ends[np.isfinite(ends)].mean()
    alpha = np.empty(len(order))
    alpha[order] = np.abs(signed)
    return alpha, flip * float(b)
