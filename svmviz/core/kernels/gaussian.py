"""The Gaussian kernel exp(−γ‖x − z‖²), and the quick ways to sum it.

The sums are Σ weight_k (K(center_k, x) − 1), as `minus_one` gives the terms.
"""

import numpy as np

from svmviz.core.arrays import Floats, bilinear
from svmviz.core.kernels.distances import squared_distances
from svmviz.core.kernels.parameters import KernelChoice
from svmviz.core.linear_algebra import product

NEGLIGIBLE = -40  # an exponent below which K is lost beside 1
ROUGH = 0.15  # the error of a sum that is read from a grid
MOST_NODES = 80  # along each axis of that grid
BLOCK = 50_000  # numbers that stay in the processor's cache


def _exponent(model: KernelChoice, A: Floats, B: Floats) -> Floats:
    exponent = squared_distances(A, B)
    exponent *= -model.gamma
    return exponent


def values(model: KernelChoice, A: Floats, B: Floats) -> Floats:
    return np.exp(_exponent(model, A, B))


def minus_one(model: KernelChoice, A: Floats, B: Floats) -> Floats:
    """K − 1. At a small γ every K is close to 1, and only K − 1 keeps the digits that differ."""
    exponent = _exponent(model, A, B)
    return np.expm1(exponent, out=exponent)


def grid_sum(
    model: KernelChoice, centers: Floats, weights: Floats, xs: Floats, ys: Floats
) -> Floats:
    """K is a product over the two axes, (1 + u)(1 + v), so K − 1 = uv + u + v."""
    across = _exponent(model, xs[:, None], centers[:, :1])
    up = _exponent(model, ys[:, None], centers[:, 1:])
    if min(across.min(initial=0), up.min(initial=0)) < -1:
        # Some terms are near −1, so the sum has no small digits to lose, and exp is much quicker.
        u, v = (np.exp(np.maximum(part, NEGLIGIBLE, out=part), out=part) for part in (across, up))
        return product(v * weights, u.T) - weights.sum()
    u, v = np.expm1(across), np.expm1(up) * weights
    return product(v, u.T) + u @ weights + v.sum(axis=1)[:, None]


def rough_sum(
    model: KernelChoice, centers: Floats, weights: Floats, X: Floats, norm: float
) -> tuple[Floats, Floats]:
    """The sums at X, and a bound on their errors. `norm` is ‖w‖, or infinite if it is unknown."""
    if X.shape[1] == 2 and len(X) > MOST_NODES:
        columns = np.ascontiguousarray(X.T)
        low, high = columns.min(axis=1), columns.max(axis=1)
        # No second derivative passes √12 γ ‖w‖, which bounds the error of a bilinear estimate.
        error_of_one_cell = 12**0.5 * model.gamma * norm * float((high - low) @ (high - low)) / 8
        cells = np.ceil((error_of_one_cell / ROUGH) ** 0.5)
        if 0 < cells < MOST_NODES and (high > low).all():
            grid = grid_sum(model, centers, weights, *np.linspace(low, high, int(cells) + 1).T)
            at = (columns - low[:, None]) * (cells / (high - low))[:, None]
            return bilinear(grid, *at), np.full(len(X), ROUGH + 1e-12 * np.abs(weights).sum())
    return _in_single_precision(model, centers, weights, X)


def _in_single_precision(
    model: KernelChoice, centers: Floats, weights: Floats, X: Floats
) -> tuple[Floats, Floats]:
    a, b = ((at - centers[0]) * model.gamma**0.5 for at in (X, centers))
    aa, bb = np.einsum("ij,ij->i", a, a), np.einsum("ij,ij->i", b, b)
    left, right = np.ones((len(a), a.shape[1] + 2), np.float32), np.ones((a.shape[1] + 2, len(b)))
    sums, rows = np.full(len(a), -weights.sum()), max(1, BLOCK // len(b))
    with np.errstate(all="ignore"):
        left[:, :-2], left[:, -2], right[:-2], right[-1] = 2 * a, -aa, b.T, -bb
        right, short = right.astype(np.float32), weights.astype(np.float32)
        for start in range(0, len(a), rows):
            K = left[start : start + rows] @ right
            sums[start : start + rows] += np.exp(np.maximum(K, NEGLIGIBLE, out=K), out=K) @ short
    roundings = 4 * (X.shape[1] + 4) * (aa + bb.max()) + len(b) + 8  # in the worst case
    return sums, np.finfo(np.float32).eps * roundings * np.abs(weights).sum()
