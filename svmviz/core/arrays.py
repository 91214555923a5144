"""Names for the array types used throughout, and two small operations on them."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]


def finite(values: Floats) -> Floats:
    """As `np.nan_to_num`, which is slow even where it has nothing to do."""
    return values if np.isfinite(values).all() else np.nan_to_num(values)


def bilinear(grid: Floats, x: Floats, y: Floats) -> Floats:
    """A square grid's values between its nodes. x counts columns, and y rows."""
    size = len(grid)
    j, i = np.minimum(x.astype(int), size - 2), np.minimum(y.astype(int), size - 2)
    u, v = (np.expand_dims(share, tuple(range(1, grid.ndim - 1))) for share in (x - j, y - i))
    nodes, first = grid.reshape(size * size, *grid.shape[2:]), i * size + j
    lower, upper = ((1 - u) * nodes[k] + u * nodes[k + 1] for k in (first, first + size))
    return np.asarray((1 - v) * lower + v * upper)


BAND = 2_000_000  # numbers of a large matrix that are worked on at once


def bands(rows: int, columns: int) -> list[slice]:
    """The rows of a matrix in runs, so that what is computed on the way stays small."""
    height = max(1, BAND // max(columns, 1))
    return [slice(start, min(start + height, rows)) for start in range(0, rows, height)]


def by_bands(rows: int, columns: int, band: Callable[[slice], Floats]) -> Floats:
    """The matrix with these runs of rows."""
    if len(runs := bands(rows, columns)) <= 1:
        return band(slice(None))
    matrix = np.empty((rows, columns))
    for run in runs:
        matrix[run] = band(run)
    return matrix
