"""The Gaussian kernel exp(−γ‖x − z‖²), and the quick ways to sum it.

The sums are Σ weight_k (K(center_k, x) − 1), as `minus_one` gives the terms.
"""

import numpy as np
from scipy.spatial.distance import cdist

from svmviz.core.arrays import Floats
from svmviz.core.model import Model


def _exponent(model: Model, A: Floats, B: Floats) -> Floats:
    # cdist subtracts before it squares, so distances between timestamps do not cancel.
    exponent = cdist(A, B, "sqeuclidean")
    exponent *= -model.gamma
    return exponent


def values(model: Model, A: Floats, B: Floats) -> Floats:
    return np.exp(_exponent(model, A, B))


def minus_one(model: Model, A: Floats, B: Floats) -> Floats:
    """K − 1. At a small γ every K is close to 1, and only K − 1 keeps the digits that differ."""
    exponent = _exponent(model, A, B)
    return np.expm1(exponent, out=exponent)


def grid_sum(model: Model, centers: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
    """K is a product over the two axes, (1 + u)(1 + v), so K − 1 = uv + u + v."""
    u = minus_one(model, xs[:, None], centers[:, :1])
    v = minus_one(model, ys[:, None], centers[:, 1:]) * weights
    return v @ u.T + u @ weights + v.sum(axis=1)[:, None]


def rough_sum(model: Model, centers: Floats, weights: Floats, X: Floats) -> tuple[Floats, Floats]:
    """The sums in single precision, which is several times quicker, and a bound on each error."""
    a, b = ((at - centers[0]) * model.gamma**0.5 for at in (X, centers))
    aa, bb = (a * a).sum(axis=1), (b * b).sum(axis=1)
    left = np.column_stack([2 * a, -aa, np.ones(len(a))])
    right = np.vstack([b.T, np.ones(len(b)), -bb])
    with np.errstate(all="ignore"):
        K = left.astype(np.float32) @ right.astype(np.float32)
        np.exp(np.maximum(K, -40, out=K), out=K)
        sums = K @ weights.astype(np.float32) - weights.sum()
    roundings = 4 * (X.shape[1] + 4) * (aa + bb.max()) + len(b) + 8  # in the worst case
    return sums, np.finfo(np.float32).eps * roundings * np.abs(weights).sum()
