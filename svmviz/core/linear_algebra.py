"""The few routines of linear algebra that NumPy lacks.

SciPy has them, but SciPy does not run in a browser. The tests hold each one to SciPy's result.
"""

import sys
from collections.abc import Callable

import numpy as np

from svmviz.core.arrays import Floats, Ints, bands

BLOCK = 32  # rows of a triangle that are solved for at once
MOST_COPIED = 3000  # rows of a matrix that NumPy may factorise, for which it makes two copies
MOST_DECOMPOSED = 5000  # rows of one whose eigenvectors are found, which takes several
KRYLOV_BLOCK = 3  # more than the eigenpairs that are wanted, since symmetry can repeat one
LARGEST_KRYLOV = 240


def product(A: Floats, B: Floats) -> Floats:
    """A @ B. A browser's NumPy has no BLAS, and there `einsum` takes less than half the time."""
    if sys.platform == "emscripten":
        return np.einsum("ik,kj->ij", A, np.ascontiguousarray(B))
    return A @ B


def cholesky(matrix: Floats) -> Floats:
    """A matrix whose lower triangle is the factor. A large one is the matrix itself, in which only
    the part above the diagonal is kept. It raises LinAlgError unless it is positive definite."""
    if len(matrix) <= MOST_COPIED:
        return np.linalg.cholesky(matrix)
    for run in bands(*matrix.shape):
        done, width = matrix[run.start :, : run.start], run.stop - run.start
        panel = matrix[run.start :, run] - done @ done[:width].T
        corner = np.linalg.cholesky(panel[:width])
        np.copyto(matrix[run, run], corner, where=np.tri(width, dtype=bool))
        matrix[run.stop :, run] = np.linalg.solve(corner, panel[width:].T).T
    return matrix


def cholesky_solver(matrix: Floats) -> Callable[[Floats], Floats]:
    """From b to matrix⁻¹ b. It treats the matrix as `cholesky` does."""
    lower = cholesky(matrix)
    if len(lower) <= BLOCK:
        inverse = np.linalg.inv(lower.T)
        return lambda b: inverse @ (b @ inverse)
    spans = [slice(start, start + BLOCK) for start in range(0, len(lower), BLOCK)]
    blocks = [(s, np.linalg.inv(np.tril(lower[s, s]).T), lower[s, : s.start]) for s in spans]

    def solve(b: Floats) -> Floats:
        x = np.empty(len(b))
        for span, inverse, left in blocks:
            x[span] = (b[span] - left @ x[: span.start]) @ inverse
        for span, inverse, left in reversed(blocks):
            x[span] = inverse @ x[span]
            x[: span.start] -= x[span] @ left
        return x

    return solve


def solve_semidefinite(matrix: Floats, target: Floats, size: float) -> Floats:
    """A solution that stays small along the directions where the matrix is singular."""
    ridge = 4 * np.finfo(float).eps * size * len(matrix)
    diagonal = matrix.diagonal().copy()
    matrix.flat[:: len(matrix) + 1] += ridge
    try:
        solve = cholesky_solver(matrix)
    except np.linalg.LinAlgError:
        return np.zeros(len(target))
    step = solve(target)
    if len(matrix) <= MOST_COPIED:
        return step + solve(target - matrix @ step + ridge * step)
    image = diagonal * step
    for run in bands(*matrix.shape):
        upper = np.triu(matrix[run], run.start + 1)
        image += step[run] @ upper
        image[run] += upper @ step
    return step + solve(target - image)


def independent_rows(rows: Floats, tolerance: float) -> Ints:
    """A largest set of rows that are linearly independent, by Gram–Schmidt with pivoting."""
    if len(rows) <= rows.shape[1] and np.linalg.svd(rows, compute_uv=False)[-1] > tolerance:
        return np.arange(len(rows))
    rest, chosen = rows.copy(), []
    for _ in range(min(rows.shape)):
        squares = np.einsum("ij,ij->i", rest, rest)
        if not squares[longest := int(squares.argmax())] > tolerance**2:
            break
        chosen.append(longest)
        direction = rest[longest] / squares[longest] ** 0.5
        rest -= np.outer(rest @ direction, direction)
        rest[longest] = 0
    return np.array(chosen, int)


def nonnegative_least_squares(A: Floats, b: Floats) -> tuple[Floats, Floats]:
    """The x ≥ 0 with the least ‖b − A x‖, and that residual, by Lawson and Hanson's method.

    The columns with x > 0 are linearly independent.
    """
    x, used, residual = np.zeros(A.shape[1]), np.zeros(0, int), b
    Q, R = np.zeros((len(b), 0)), np.zeros((0, 0))
    rounding = 8 * np.finfo(float).eps * np.linalg.norm(A, axis=0).max()
    for _ in range(20 * len(b)):
        gradient, distance = residual @ A, np.linalg.norm(residual)
        gradient[used] = 0
        if distance <= rounding or gradient[new := gradient.argmax()] <= rounding * distance:
            break
        beside = _orthogonal_part(A[:, new], Q)
        if not (length := np.linalg.norm(beside)) > rounding:
            break
        R = np.block([[R, (A[:, new] @ Q)[:, None]], [np.zeros(len(used)), length]])
        Q, used = np.column_stack([Q, beside / length]), np.append(used, new)
        while (wanted := np.linalg.solve(R, b @ Q)).min(initial=1) <= 0:
            # Go towards the unconstrained optimum until an x reaches 0, and drop its column.
            present, falling = x[used], (wanted <= 0).nonzero()[0]
            shares = present[falling] / np.maximum(present - wanted, 1e-300)[falling]
            x[used] += shares.min() * (wanted - present)
            x[used[falling[shares.argmin()]]] = 0
            used = used[x[used] > 0]
            Q, R = np.linalg.qr(A[:, used])
        x[:], x[used] = 0, wanted
        residual = _orthogonal_part(b, Q)
        if new not in used:
            break
    return x, residual


def _orthogonal_part(vectors: Floats, basis: Floats) -> Floats:
    """What is left outside the span of orthonormal columns. A second pass removes the rounding."""
    for _ in range(2):
        vectors = vectors - basis @ (basis.T @ vectors)
    return vectors


def leading_eigenpairs(times: Callable[[Floats], Floats], size: int) -> tuple[Floats, Floats]:
    """The two largest eigenvalues of a semi-definite operator, with their vectors as columns.

    This is the block Lanczos method. Where many eigenvalues are almost equal it stops early, and
    gives orthonormal directions that are nearly as good.
    """
    basis = np.linalg.qr(np.random.RandomState(0).standard_normal((size, KRYLOV_BLOCK)))[0]
    images = times(basis)
    while True:
        values, mixtures = np.linalg.eigh(basis.T @ images)
        values, mixtures = values[:-3:-1], mixtures[:, :-3:-1]
        error = np.linalg.norm(images @ mixtures - basis @ mixtures * values)
        if error <= 1e-9 * values[0] or basis.shape[1] + 2 * KRYLOV_BLOCK > min(
            size, LARGEST_KRYLOV
        ):
            return values, basis @ mixtures
        for _ in range(2):
            block = images[:, -KRYLOV_BLOCK:]
            for _ in range(2):  # normalising a block that has all but vanished magnifies rounding
                block = np.linalg.qr(_orthogonal_part(block, basis))[0]
            basis, images = np.hstack([basis, block]), np.hstack([images, times(block)])
