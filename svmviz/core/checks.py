"""Checks of the caller's input. Each failure is a UserError that names its cause."""

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmviz.core.arrays import Floats, Ints
from svmviz.core.errors import UserError
from svmviz.core.kernels.catalog import KERNELS, PRECOMPUTED, is_psd_matrix, kernel_of
from svmviz.core.kernels.typed import check_defined
from svmviz.core.model import Model
from svmviz.core.signs import plus_is_first

MAX_POINTS = 10_000  # whose Gram matrix takes 800 MB, so that there is room for one more
MAX_FRACTIONAL_CLASSES = 8


def as_matrix(X: ArrayLike) -> Floats:
    """A table of finite numbers, which may be X itself."""
    if hasattr(X, "toarray"):
        raise UserError("X must be dense, but it is a sparse matrix: pass X.toarray().")
    try:
        table = np.asarray(X)
    except ValueError:
        raise UserError("X is ragged: every row must have the same number of values.") from None
    for name, dtype in zip(getattr(X, "columns", ()), _dtypes_within(X), strict=False):
        _refuse_times(f"The column {name!r} of X", dtype)
    _refuse_times("X", table.dtype)
    if table.dtype.kind == "c":
        raise UserError("X must hold real numbers, but it holds complex ones.")
    try:
        matrix = np.asarray(table, dtype=float, order="C")
    except (TypeError, ValueError, OverflowError):
        raise UserError(f"X must hold only numbers, but {_first_fault(X, table)}.") from None
    if matrix.ndim != 2:
        if matrix.size == 0:
            raise UserError("X is empty: it needs a row for each point.")
        raise UserError(f"X must be 2D, with a row for each point; its shape is {matrix.shape}.")
    if not np.isfinite(matrix).all():
        row, column = np.argwhere(~np.isfinite(matrix))[0]
        kind = "NaN" if np.isnan(matrix[row, column]) else "infinite"
        raise UserError(f"X must be finite, but {_cell(X, row, column)} is {kind}.")
    return matrix


def _refuse_times(name: str, dtype: object) -> None:
    """NumPy would turn them into ticks of some unit, and a missing one into a number."""
    if (kind := getattr(dtype, "kind", "")) in ("M", "m"):
        raise UserError(
            f"{name} holds {'dates' if kind == 'M' else 'durations'}: turn them into numbers, "
            "such as days since the first."
        )


def _cell(X: object, row: int, column: int) -> str:
    columns = getattr(X, "columns", None)
    if columns is None:
        return f"X[{row}, {column}]"
    return f"row {row} of column {list(columns)[column]!r}"


def _first_fault(X: object, table: NDArray[Any]) -> str:
    """Where the first value that is no number is, and what it is."""
    if table.ndim == 2:
        for (row, column), value in np.ndenumerate(table.astype(object)):
            try:
                float(value)
            except OverflowError:
                return f"{_cell(X, row, column)} is too large"
            except (TypeError, ValueError):
                missing = value is None or repr(value) in ("<NA>", "NaT")
                return f"{_cell(X, row, column)} is {'missing' if missing else repr(value)}"
    return "it is not a table of numbers"


def as_table(X: ArrayLike) -> Floats:
    """A matrix of a size that can be fitted."""
    matrix = as_matrix(X)
    if matrix.size == 0:
        raise UserError(f"X is empty: its shape is {matrix.shape}.")
    if len(matrix) > MAX_POINTS:
        raise UserError(
            f"At most {MAX_POINTS:,} points can be fitted, but X has {len(matrix):,}: "
            "take a sample."
        )
    return matrix


def as_points(X: ArrayLike, model: Model, copy: bool) -> Floats:
    """The training points, or their Gram matrix if the kernel is precomputed."""
    matrix = as_table(X)
    if copy or model.kernel == PRECOMPUTED:
        matrix = matrix.copy()
    if kernel_of(model).text:
        check_defined(model, matrix)
    if model.kernel != PRECOMPUTED:
        return matrix
    K = _symmetric(matrix)
    return _without_rounding(K) if np.asarray(X).dtype == np.float32 else K


def column_names(X: object) -> tuple[str, ...] | None:
    """Those of a data frame whose columns are all named with text."""
    names = tuple(getattr(X, "columns", ()))
    return names if names and all(isinstance(name, str) for name in names) else None


def as_classes(
    y: ArrayLike, n: int, signed: bool = True, fixed_b: bool = False
) -> tuple[Ints, NDArray[Any]]:
    """Each label's index among the sorted classes, and those classes.

    If `signed`, "+" comes after "-", which it does not in scikit-learn. With a fixed b, the
    labels may all be +1, or all −1.
    """
    try:
        labels = np.asarray(y)
    except ValueError:
        raise UserError("y is ragged: it must hold one label for each point.") from None
    if labels.shape not in ((n,), (n, 1)):
        raise UserError(
            f"y must hold one label for each of the {n} points, but its shape is {labels.shape}."
        )
    labels, kind = labels.ravel(), labels.dtype
    if labels.dtype.kind == "U" and not isinstance(y, np.ndarray):
        labels = np.asarray(y, object).ravel()  # NumPy has made text of any numbers among them
    try:
        if (labels != labels).any():
            raise UserError("y has a missing label (NaN).")
        classes = np.unique(labels)
    except TypeError:
        raise UserError("y has missing labels, or labels of mixed types.") from None
    if fixed_b and kind.kind in "if" and classes.tolist() in ([-1], [1]):
        return (labels > 0).astype(int), np.array([-1, 1], kind)
    if len(classes) == 1:
        raise UserError(f"An SVM needs two classes, but y has only one class: {classes[0]}.")
    codes, classes = classes.searchsorted(labels), classes.astype(kind)
    if signed and plus_is_first(classes[:3].tolist()):
        return 1 - codes, classes[::-1]
    return codes, classes


def check_not_measured(classes: NDArray[Any], n: int) -> None:
    """Fractional labels that are many, or seldom repeat, are the target of a regression."""
    fractional = any(isinstance(label, float) and label % 1 for label in classes.tolist())
    if fractional and len(classes) > max(2, min(MAX_FRACTIONAL_CLASSES, n // 2)):
        raise UserError(
            f"y holds {len(classes):,} different fractional numbers, so it looks measured: use "
            "fit_regression. If they do name classes, pass them as text."
        )


def listed(classes: NDArray[Any]) -> str:
    """The first few classes, for a message."""
    return ", ".join(map(str, classes[:5])) + (", …" if len(classes) > 5 else "")


def as_numbers(values: ArrayLike, n: int, name: str) -> Floats:
    """One finite number for each point, as a new array."""
    column = getattr(values, "name", None)
    for dtype in (getattr(values, "dtype", None), *_dtypes_within(values)):
        _refuse_times(f"The column {column!r} of {name}" if column else name, dtype)
    try:
        numbers = None if np.iscomplexobj(values) else np.array(values, dtype=float)
    except (TypeError, ValueError, OverflowError):
        numbers = None
    if numbers is None:
        raise UserError(f"{name} must hold only real numbers, with none missing.")
    if numbers.shape not in ((n,), (n, 1)):
        raise UserError(
            f"{name} must hold one number for each of the {n} points, "
            f"but its shape is {numbers.shape}."
        )
    numbers = numbers.ravel()
    if not np.isfinite(numbers).all():
        row = np.isfinite(numbers).argmin()
        raise UserError(f"{name} must be finite, but {name}[{row}] is {numbers[row]}.")
    return numbers


def _dtypes_within(values: Any) -> list[object]:
    """Those of a data frame's columns, or that of a list's first item."""
    if hasattr(values, "columns"):
        return list(getattr(values, "dtypes", ()))
    return [getattr(item, "dtype", None) for item in values[:1]] if isinstance(values, list) else []


def as_weights(weights: ArrayLike | None, n: int) -> Floats:
    if weights is None:
        return np.ones(n)
    numbers = as_numbers(weights, n, "sample_weight")
    if numbers.min() < 0:
        row = numbers.argmin()
        raise UserError(f"No weight may be negative, but sample_weight[{row}] is {numbers[row]}.")
    if not numbers.any():
        raise UserError("Every sample_weight is 0, so there is nothing to fit.")
    return numbers


def as_class_weights(class_weight: Mapping[Any, float], classes: NDArray[Any]) -> Floats:
    """Each class's weight, which is 1 if the dictionary lacks the class."""
    labels = classes.tolist()
    unknown = [label for label in class_weight if label not in labels]
    if unknown and any(label not in class_weight for label in labels):
        raise UserError(
            f"class_weight names {unknown[0]!r}, but the classes in y are {listed(classes)}."
        )
    for label, weight in class_weight.items():
        if not (isinstance(weight, Real) and 0 <= float(weight) < math.inf):
            raise UserError(
                f"class_weight[{label!r}] must be a finite number of at least 0; got {weight!r}."
            )
    return np.array([class_weight.get(label, 1) for label in labels], float)


def check_classes_weigh(codes: Ints, classes: NDArray[Any], weights: Floats) -> None:
    totals = np.bincount(codes, weights)
    if not totals.all():
        raise UserError(
            f"Every point of class {classes[totals.argmin()]} has weight 0: "
            "give one a weight, or leave the class out."
        )


def check_model(model: Model) -> None:
    """Only the parameters that the kernel reads are checked."""
    names = (*KERNELS, PRECOMPUTED)
    if model.kernel not in names:
        raise UserError(f"Unknown kernel {model.kernel!r}: choose from {', '.join(names)}.")
    if not (isinstance(model.C, Real) and model.C > 0):
        raise UserError(f"C must be positive, or inf for a hard margin; got {model.C!r}.")
    if model.hinge not in ("plain", "squared"):
        raise UserError(f'hinge must be "plain" or "squared"; got {model.hinge!r}.')
    if not (model.bias is None or (isinstance(model.bias, Real) and math.isfinite(model.bias))):
        raise UserError(f"bias must be a finite number, or None for the best; got {model.bias!r}.")
    for name, parameter in kernel_of(model).parameters.items():
        parameter.check(name, getattr(model, name))


def _symmetric(K: Floats) -> Floats:
    """A precomputed kernel, made exactly symmetric."""
    if K.shape[0] != K.shape[1]:
        raise UserError(f"A precomputed kernel must be square, but its shape is {K.shape}.")
    if np.array_equal(K, K.T):
        return K
    if np.abs(K - K.T).max() > 1e-6 * np.abs(K).max():
        raise UserError("A precomputed kernel must be symmetric, but K[i, j] ≠ K[j, i].")
    return K / 2 + K.T / 2


def _without_rounding(K: Floats) -> Floats:
    """A single-precision Gram matrix without the eigenvalues that only rounding gave it."""
    rounding = 4 * float(np.finfo(np.float32).eps * np.linalg.norm(K))
    if is_psd_matrix(K) or not is_psd_matrix(K, rounding):
        return K
    values, vectors = np.linalg.eigh(K)
    kept = values > 2 * abs(values[0])  # rounding spreads the zeros about as far up as down
    roots = vectors[:, kept] * np.sqrt(values[kept])
    return roots @ roots.T


def as_queries(X: ArrayLike, training: Floats, features: tuple[str, ...] | None) -> Floats:
    """New points, as wide as the training points. Those have no columns if K is precomputed."""
    names = column_names(X)
    if names and features and names != features:
        raise UserError(f"The columns must be {list(features)}; got {list(names)}.")
    points = as_matrix(X)
    if training.shape[1]:
        width, unit = training.shape[1], "features"
    else:
        width, unit = len(training), "kernel values, one for each training point"
    if points.shape[1] != width:
        raise UserError(f"Each row must have {width} {unit}; got {points.shape[1]}.")
    return points
