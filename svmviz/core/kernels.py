"""The kernels K(x, z), as one table."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist

from svmviz.core.arrays import Floats
from svmviz.core.model import Model

# Not in the table, because it has no formula: the caller brings the kernel values.
PRECOMPUTED = "precomputed"

# Kernel values are summed and multiplied by α, which needs room below the largest double.
LARGEST_VALUE = 1e250


@dataclass(frozen=True)
class Kernel:
    """`values(model, A, B)` is the matrix of K(a, b), and reads only the model's `parameters`."""

    values: Callable[[Model, Floats, Floats], Floats]
    parameters: tuple[str, ...] = ()


def lift(X: Floats) -> Floats:
    """φ(x) = (x, ‖x‖²)."""
    return np.column_stack([X, np.square(X).sum(axis=1)])


def _linear(model: Model, A: Floats, B: Floats) -> Floats:
    return A @ B.T


def _lifted(model: Model, A: Floats, B: Floats) -> Floats:
    return lift(A) @ lift(B).T


def _poly(model: Model, A: Floats, B: Floats) -> Floats:
    return (model.gamma * (A @ B.T) + model.coef0) ** model.degree


def _rbf_exponent(model: Model, A: Floats, B: Floats) -> Floats:
    # cdist subtracts before it squares, so distances between timestamps do not cancel.
    exponent = cdist(A, B, "sqeuclidean")
    exponent *= -model.gamma
    return exponent


def _rbf(model: Model, A: Floats, B: Floats) -> Floats:
    return np.exp(_rbf_exponent(model, A, B))


def _sigmoid(model: Model, A: Floats, B: Floats) -> Floats:
    return np.tanh(model.gamma * (A @ B.T) + model.coef0)


KERNELS = {
    "linear": Kernel(_linear),
    "lift": Kernel(_lifted),
    "poly": Kernel(_poly, ("gamma", "degree", "coef0")),
    "rbf": Kernel(_rbf, ("gamma",)),
    "sigmoid": Kernel(_sigmoid, ("gamma", "coef0")),
}


def gram(model: Model, A: Floats, B: Floats) -> Floats:
    """K(a, b) for each row a of A and each row b of B."""
    return KERNELS[model.kernel].values(model, np.asarray(A, float), np.asarray(B, float))


def shifted_gram(model: Model, A: Floats, B: Floats) -> Floats:
    """K minus a constant, which changes no f because Σ α y = 0.

    A wide RBF kernel is 1 in most of its digits, and K − 1 keeps the ones that matter.
    """
    if model.kernel != "rbf":
        return gram(model, A, B)
    exponent = _rbf_exponent(model, A, B)
    return np.expm1(exponent, out=exponent)


def is_psd(model: Model) -> bool:
    """Whether the kernel's formula is positive semi-definite on all data."""
    return model.kernel != "sigmoid" and not (model.kernel == "poly" and model.coef0 < 0)


def is_psd_matrix(K: Floats) -> bool:
    """Whether a symmetric matrix has no negative eigenvalue beyond rounding."""
    padded = K.copy()
    padded.flat[:: len(K) + 1] += 1e-13 * np.abs(K.diagonal()).sum() + np.finfo(float).tiny
    try:
        np.linalg.cholesky(padded)
    except np.linalg.LinAlgError:
        return False
    return True


def largest_value(values: Floats) -> float:
    """The largest magnitude among kernel values, which must not have overflowed."""
    largest = float(max(values.max(), -values.min()))
    if not largest < LARGEST_VALUE:
        raise ValueError(
            "The kernel overflows on these points: standardise them, or lower gamma or the degree."
        )
    return largest
