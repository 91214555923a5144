"""Checks of the caller's input. Each failure is a ValueError that names its cause."""

import math
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from svmviz.core.arrays import Floats
from svmviz.core.kernels import KERNELS, PRECOMPUTED, kernel_of
from svmviz.core.model import Model

MAX_POINTS = 5000


def as_matrix(X: ArrayLike) -> Floats:
    """A table of finite numbers, as a new array."""
    if sparse.issparse(X):
        raise ValueError("X must be dense, but it is a sparse matrix: pass X.toarray().")
    try:
        table = np.asarray(X)
    except ValueError:
        raise ValueError("X is ragged: every row must have the same number of values.") from None
    if table.dtype.kind == "c":
        raise ValueError("X must hold real numbers, but it holds complex ones.")
    try:
        matrix = np.array(table, dtype=float, order="C")
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"X must hold only numbers: {error}.") from None
    if matrix.ndim != 2:
        if matrix.size == 0:
            raise ValueError("X is empty: it needs a row for each point.")
        raise ValueError(f"X must be 2D, with a row for each point; its shape is {matrix.shape}.")
    if not np.isfinite(matrix).all():
        row, column = np.argwhere(~np.isfinite(matrix))[0]
        kind = "NaN" if np.isnan(matrix[row, column]) else "infinite"
        raise ValueError(f"X must be finite, but X[{row}, {column}] is {kind}.")
    return matrix


def as_points(X: ArrayLike) -> Floats:
    matrix = as_matrix(X)
    if matrix.size == 0:
        raise ValueError(f"X is empty: its shape is {matrix.shape}.")
    if len(matrix) > MAX_POINTS:
        raise ValueError(
            f"At most {MAX_POINTS:,} points can be fitted, but X has {len(matrix):,}: "
            "take a sample."
        )
    return matrix


def column_names(X: object) -> tuple[str, ...] | None:
    """Those of a data frame whose columns are all named with text."""
    names = tuple(getattr(X, "columns", ()))
    return names if names and all(isinstance(name, str) for name in names) else None


def as_signs(y: ArrayLike, n: int) -> tuple[Floats, NDArray[Any]]:
    """Labels as ±1, and the two classes. The one that sorts last is +1."""
    try:
        labels = np.asarray(y)
    except ValueError:
        raise ValueError("y is ragged: it must hold one label for each point.") from None
    if labels.shape not in ((n,), (n, 1)):
        raise ValueError(
            f"y must hold one label for each of the {n} points, but its shape is {labels.shape}."
        )
    labels, kind = labels.ravel(), labels.dtype
    if labels.dtype.kind == "U" and not isinstance(y, np.ndarray):
        labels = np.asarray(y, object).ravel()  # NumPy has made text of any numbers among them
    try:
        if (labels != labels).any():
            raise ValueError("y has a missing label (NaN).")
        classes = np.unique(labels)
    except TypeError:
        raise ValueError("y has missing labels, or labels of mixed types.") from None
    if len(classes) != 2:
        found = "only one class" if len(classes) == 1 else f"{len(classes)} classes"
        names = ", ".join(map(str, classes[:5])) + (", …" if len(classes) > 5 else "")
        raise ValueError(f"An SVM needs exactly two classes, but y has {found}: {names}.")
    return np.where(labels == classes[1], 1.0, -1.0), classes.astype(kind)


def check_model(model: Model) -> None:
    """Only the parameters that the kernel reads are checked."""
    names = (*KERNELS, PRECOMPUTED)
    if model.kernel not in names:
        raise ValueError(f"Unknown kernel {model.kernel!r}: choose from {', '.join(names)}.")
    if not (isinstance(model.C, Real) and model.C > 0):
        raise ValueError(f"C must be positive, or inf for a hard margin; got {model.C!r}.")
    used = kernel_of(model).parameters
    if "gamma" in used and not (isinstance(model.gamma, Real) and 0 < model.gamma < math.inf):
        raise ValueError(f"gamma must be a positive, finite number; got {model.gamma!r}.")
    if "degree" in used and not (isinstance(model.degree, Integral) and model.degree >= 1):
        raise ValueError(f"degree must be an integer of at least 1; got {model.degree!r}.")
    if "coef0" in used and not (isinstance(model.coef0, Real) and math.isfinite(model.coef0)):
        raise ValueError(f"coef0 must be a finite number; got {model.coef0!r}.")


def as_gram(K: Floats) -> Floats:
    """A precomputed kernel, made exactly symmetric."""
    if K.shape[0] != K.shape[1]:
        raise ValueError(f"A precomputed kernel must be square, but its shape is {K.shape}.")
    if np.array_equal(K, K.T):
        return K
    if np.abs(K - K.T).max() > 1e-6 * np.abs(K).max():
        raise ValueError("A precomputed kernel must be symmetric, but K[i, j] ≠ K[j, i].")
    return K / 2 + K.T / 2
