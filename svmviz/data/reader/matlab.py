"""MATLAB's .mat files: a matrix of points, a vector of labels, and perhaps a test set."""

import io
import math
from dataclasses import replace

import numpy as np
from scipy import sparse
from scipy.io import loadmat, whosmat

from svmviz.data.reader.grid import Cells, Grid, packed, tidy, written
from svmviz.data.reader.limits import TooLargeError, check_cells, check_shape
from svmviz.data.reader.quoting import listed, quoted

_TRAINING = ("", "train", "_train")  # what follows X and y in the arrays' names
_TEST = ("val", "_val", "test", "_test")
_OPAQUE = ("struct", "object", "function", "opaque")

Arrays = dict[str, np.ndarray]


def read_matlab(content: bytes) -> Grid:
    arrays = _arrays(content)
    names = _named(arrays, _TRAINING) or _by_shape(arrays)
    grid = _grid(arrays, *names)
    if test := _named(arrays, _TEST):
        notes = [*grid.notes, f"test rows in {' and '.join(test)}"]
        return replace(grid, notes=notes, test=_grid(arrays, *test, headings=names))
    return grid


def _arrays(content: bytes) -> Arrays:
    if content.startswith(b"MATLAB 7.3"):
        raise ValueError("A MATLAB 7.3 file is not read. Save it again with save(…, '-v7').")
    try:
        shapes = {
            name: shape for name, shape, kind in whosmat(io.BytesIO(content)) if kind not in _OPAQUE
        }
        check_cells(sum(map(math.prod, shapes.values())))
        found = loadmat(io.BytesIO(content), variable_names=list(shapes))
    except TooLargeError:
        raise
    except Exception as error:  # SciPy passes on whatever zlib and its own parser raise
        raise ValueError("The MATLAB file is damaged. Save it again, or as CSV.") from error
    arrays = {name: found[name] for name in shapes if name in found}
    return {name: a.toarray() if sparse.issparse(a) else a for name, a in arrays.items()}


def _named(arrays: Arrays, endings: tuple[str, ...]) -> tuple[str, str] | None:
    names = {name.lower(): name for name in arrays}
    for ending in endings:
        if f"x{ending}" in names and f"y{ending}" in names:
            return names[f"x{ending}"], names[f"y{ending}"]
    return None


def _by_shape(arrays: Arrays) -> tuple[str, str | None]:
    """The only matrix, and the only vector that is as long as it, if there is one."""
    matrices = [name for name, a in arrays.items() if _is_real(a) and min(a.shape) > 1]
    if len(matrices) == 1:
        sizes = arrays[matrices[0]].shape
        vectors = [name for name, a in arrays.items() if _is_vector(a) and a.size in sizes]
        if len(vectors) <= 1:
            return matrices[0], next(iter(vectors), None)
    found = listed(f"{quoted(name)} ({_size(a)})" for name, a in arrays.items()) or "no arrays"
    raise ValueError(f"The MATLAB file has {found}. Save the points as X and the labels as y.")


def _grid(
    arrays: Arrays, points: str, labels: str | None, headings: tuple[str, str | None] | None = None
) -> Grid:
    X, y = arrays[points], arrays[labels] if labels else None
    if not _is_real(X) or not X.size:
        raise ValueError(f"The array {quoted(points)} is not a matrix of real numbers.")
    if y is not None and not (_is_vector(y) and y.size in X.shape):
        raise ValueError(
            f"The array {quoted(points)} is {_size(X)} and {quoted(labels or '')} is {_size(y)}; "
            "there must be one label for each point."
        )
    if y is not None and y.size != len(X):  # a point in each column
        X = X.T
    check_shape(*X.shape)
    stem, label = headings or (points, labels)
    names = [f"{stem}{i}" for i in range(1, X.shape[1] + 1)] + ([label] if label else [])
    columns = [written(column) for column in X.T] + ([] if y is None else [_labels(y)])
    notes = [f"MATLAB file, {' and '.join(filter(None, (points, labels)))}"]
    position = None if y is None else X.shape[1]
    return Grid(names, np.arange(1, len(X) + 1), columns, notes, typed=True, label=position)


def _labels(y: np.ndarray) -> Cells:
    if y.dtype.kind in "biuf":
        return written(y.ravel())
    return packed([tidy("".join(map(str, np.ravel(cell)))) for cell in y.ravel()])


def _is_real(array: np.ndarray) -> bool:
    return array.ndim == 2 and array.dtype.kind in "biuf"


def _is_vector(array: np.ndarray) -> bool:
    return array.size == max(array.shape, default=0)


def _size(array: np.ndarray) -> str:
    return " × ".join(map(str, array.shape))
