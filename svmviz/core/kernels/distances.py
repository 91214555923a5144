"""Distances between points."""

import numpy as np

from svmviz.core.arrays import Floats, bands

BLOCK = 32_768  # numbers that stay in the processor's cache
FEW_FEATURES = 8
MANY_STEPS = 20_000_000  # subtractions, from which a product of matrices is far quicker
CANCELLING = 0.05  # a squared distance below this share of the squared lengths has lost digits


def squared_distances(A: Floats, B: Floats) -> Floats:
    """‖a − b‖² for each row a of A and each row b of B.

    It subtracts before it squares, so distances between timestamps do not cancel.
    """
    if A.shape[1] > FEW_FEATURES and len(A) > 100 and len(A) * B.size > MANY_STEPS:
        return _by_products(A, B)
    found, few = np.empty((len(A), len(B))), A.shape[1] <= FEW_FEATURES
    rows = max(1, BLOCK // max(1, len(B) if few else B.size))
    columns = np.ascontiguousarray(B.T)
    for start in range(0, len(A), rows):
        some, block = A[start : start + rows], found[start : start + rows]
        if few:
            np.square(np.subtract(some[:, :1], columns[0], out=block), out=block)
            for feature in range(1, len(columns)):
                step = some[:, feature, None] - columns[feature]
                block += np.square(step, out=step)
        else:
            steps = some[:, None] - B
            np.einsum("ijk,ijk->ij", steps, steps, out=block)
    return found


def _by_products(A: Floats, B: Floats) -> Floats:
    """As ‖a‖² + ‖b‖² − 2 a·b, measured from the mean. Those that would cancel are subtracted."""
    found, mean = np.empty((len(A), len(B))), B.mean(axis=0)
    near = A - mean
    squares = np.einsum("ij,ij->i", near, near)[:, None]
    for run in bands(*B.shape):
        others, part = B[run] - mean, found[:, run]
        lengths = squares + np.einsum("ij,ij->i", others, others)
        part[:] = lengths - 2 * (near @ others.T)
        rows, columns = np.nonzero(~(part > CANCELLING * lengths))
        for some in bands(len(rows), A.shape[1]):
            steps = A[rows[some]] - B[run][columns[some]]
            part[rows[some], columns[some]] = np.einsum("ij,ij->i", steps, steps)
    return found
