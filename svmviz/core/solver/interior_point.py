"""An interior-point method: Mehrotra's predictor and corrector, in the dual or in the primal.

It damps its steps no more than rounding needs. So it can follow a Gram matrix that is singular to
rounding, whose smallest eigenvalues decide the fit on noiseless data at a large C.

In `room` and `multipliers`, row 0 is of the bound α ≥ 0 and row 1 of α ≤ C. The multipliers are
each constraint's surplus and slack.
"""

from collections.abc import Callable, Iterator

import numpy as np

from svmviz.core.arrays import Floats, Ints, bands, by_bands
from svmviz.core.linear_algebra import MOST_COPIED, cholesky_solver
from svmviz.core.solver.certificate import EPSILON
from svmviz.core.solver.problem import Problem

MAX_STEPS = 80
CENTERINGS = 3  # Gondzio's corrections in a step, which keep the products alike
LARGE = 100  # unknowns, from which a correction costs little beside the factorisation
TO_BOUNDARY = 0.99  # the share of the way to the nearest bound that a step may go

# It solves Δe + stiffness × Δα = target, and gives Δα and the step in the other unknowns.
Newton = Callable[[Floats], tuple[Floats, Floats]]


class _Centred:
    """K, centred, which changes only b and makes it semi-definite. A constant then moves its
    eigenvalue 0 out of the way. A large one is not stored, but computed band by band."""

    def __init__(self, K: Floats, size: float) -> None:
        self.K, self.constant, self.means = K, size / len(K), K.mean(axis=0)
        self.whole = self._rows(slice(None)) if len(K) <= MOST_COPIED else None

    def _rows(self, rows: slice | Ints) -> Floats:
        means = self.means
        return self.K[rows] - means - (means - means.mean())[rows, None] + self.constant

    def times(self, vector: Floats) -> Floats:
        if self.whole is not None:
            return self.whole @ vector
        return np.concatenate([self._rows(run) @ vector for run in bands(*self.K.shape)])

    def among(self, points: Ints) -> Floats:
        """As a new matrix."""
        if self.whole is not None and len(points) == len(self.K):
            return self.whole.copy()
        count = len(points)
        return by_bands(count, count, lambda run: self._rows(points[run]).take(points, axis=1))


def dual_iterates(
    K: Floats, size: float, problem: Problem, alpha: Floats | None = None
) -> Iterator[tuple[Floats, Floats]]:
    """Ever better α, strictly within their finite bounds as the first must be, each with its e.

    `size` is the largest magnitude in K, which may lack a constant.
    """
    centred = _Centred(K, size)
    alpha = problem.bounds / 2 if alpha is None else alpha
    room = np.array([alpha, problem.bounds - alpha])
    residual = problem.residual(
        centred.times(problem.coefficients(alpha)) + problem.delta * centred.means
    )
    multipliers = np.maximum([residual, -residual], 0)
    multipliers += (np.abs(residual).max() + problem.unit) * room.min(axis=0) / room
    floor = (1e-14 * problem.unit) ** 2 / size  # then each α is on a bound, or its e is 0
    for _ in range(MAX_STEPS):
        yield room[0], residual
        newton = _dual_newton(centred, size, problem, room[0], (multipliers / room).sum(axis=0))
        move, change, rise = _step(newton, room, multipliers, residual, len(K) >= LARGE)
        del newton  # with its factor, before the next takes as much memory
        if not np.isfinite(rise) or (room * multipliers).mean() < floor:
            return
        room, multipliers = room + move, multipliers + change
        # Summing e afresh would add new rounding at each step, which the free α would chase.
        rises = centred.times(problem.coefficients(move[0])) + rise
        residual = residual + problem.signs * problem.per_constraint(rises)


def _dual_newton(
    K: _Centred, size: float, problem: Problem, alpha: Floats, stiffness: Floats
) -> Newton:
    """The other unknown is b. It solves for one unknown a point, also in a regression."""
    signs, points = problem.signs, problem.points if problem.one_each else np.unique(problem.points)
    damping = EPSILON * size * len(points) ** 0.5
    while True:
        give = 1 / (stiffness + damping)
        diagonal = 1 / problem.per_point(give)
        matrix = K.among(points)
        matrix.flat[:: len(points) + 1] += diagonal[points]
        try:
            solve = cholesky_solver(matrix)
            break
        except np.linalg.LinAlgError:
            if not damping < size:
                return lambda target: (target * np.nan, np.array(np.nan))
            damping *= 8
            del matrix
    from_b, imbalance = solve(np.ones(len(points))), problem.imbalance(alpha)

    def newton(target: Floats) -> tuple[Floats, Floats]:
        if problem.one_each:  # the same as below, without its cancellation
            solved = solve(signs * target)
            rise = (solved.sum() + imbalance) / from_b.sum()
            return signs * (solved - rise * from_b), rise
        wanted = problem.coefficients(target * give)
        solved = solve((wanted * diagonal)[points])
        rise = (solved.sum() + imbalance) / from_b.sum()
        found = np.zeros(problem.n)
        found[points] = solved - rise * from_b
        move = give * target
        for _ in range(2):  # the second pass takes up the rounding of the first
            missing = found - problem.coefficients(move)
            move = move + give * signs * problem.per_constraint(missing * diagonal)
        return move, rise

    return newton


def hinge_program(
    P: Floats, c: Floats, sides: Floats, levels: Floats, penalties: Floats
) -> tuple[Floats, Floats]:
    """The v that minimises ½ vᵀP v + c·v + Σ penalty × (level − side·v)₊, and each row's α."""
    v, residual, room = np.zeros(len(c)), -levels, np.array([penalties / 2] * 2)
    multipliers = np.maximum([residual, -residual], 0) + 1
    for _ in range(MAX_STEPS):
        alpha, give = room[0], 1 / (multipliers / room).sum(axis=0)
        unbalanced = alpha @ sides - P @ v - c
        try:
            newton = _primal_newton(P, sides, give, unbalanced)
        except np.linalg.LinAlgError:
            break
        move, change, step = _step(newton, room, multipliers, residual, len(v) >= LARGE)
        if not np.isfinite(step).all():
            break
        room, multipliers, v = room + move, multipliers + change, v + step
        residual = sides @ v - levels
        if _settled(room[0], penalties, residual, 1e-8):
            break
    return v, room[0]


def _primal_newton(P: Floats, sides: Floats, give: Floats, unbalanced: Floats) -> Newton:
    weighted = sides.T * give
    matrix = P + weighted @ sides
    matrix.flat[:: len(matrix) + 1] *= 1 + 4 * EPSILON * len(matrix)
    solve = cholesky_solver(matrix)

    def newton(target: Floats) -> tuple[Floats, Floats]:
        step = solve(unbalanced + weighted @ target)
        return give * (target - sides @ step), step

    return newton


def dual_program(K: Floats, size: float, problem: Problem, start: Floats) -> tuple[Floats, Floats]:
    """The optimal α and e of a working set, nearly enough to tell which constraints are free."""
    bounds = problem.bounds
    inset = np.minimum(bounds / 4, max(float(start.max()) / 4, 1 / size))
    for alpha, residual in dual_iterates(K, size, problem, start.clip(inset, bounds - inset)):
        if (
            _settled(alpha, bounds, residual, 1e-8)
            and abs(problem.imbalance(alpha)) < 1e-8 * alpha.max()
        ):
            break
    return alpha, residual


def _settled(alpha: Floats, bounds: Floats, residual: Floats, tolerance: float) -> bool:
    """Whether each e is nearly 0, or else its α is nearly on the bound that e points to."""
    room = np.where(residual > 0, alpha, bounds - alpha)
    return bool(np.minimum(room / alpha.max(), np.abs(residual)).max() <= tolerance)


def _step(
    newton: Newton, room: Floats, multipliers: Floats, residual: Floats, centre: bool
) -> tuple[Floats, Floats, Floats]:
    """The changes in `room`, in `multipliers` and in the other unknowns."""
    stiffness, ways = multipliers / room, np.array([[1.0], [-1.0]])

    def towards(products: Floats) -> tuple[Floats, Floats, Floats, float]:
        """The direction to these products of room and multiplier, and how far it can be gone."""
        wanted = products / room
        along, others = newton(wanted[0] - wanted[1] - residual)
        move = ways * along
        change = wanted - stiffness * move - multipliers
        steepest = min((move / room).min(), (change / multipliers).min())
        return move, change, others, 1 / max(1.0, -steepest)

    move, change, _, length = towards(0 * room)
    total = np.vdot(room, multipliers)
    reached = np.vdot(room + length * move, multipliers + length * change)
    aim = (reached / total) ** 3 * total / room.size
    # After a short predictor the whole correction would overshoot.
    products = aim - length**2 * move * change
    move, change, others, length = towards(products)
    for _ in range(CENTERINGS if centre or length < 0.5 else 0):
        further = min(1, 2 * length + 0.1)
        trial = (room + further * move) * (multipliers + further * change)
        products = products + np.maximum(np.clip(trial, aim / 10, aim * 10) - trial, -10 * aim)
        if (centred := towards(products))[-1] <= length:
            break
        move, change, others, length = centred
    length *= TO_BOUNDARY
    return length * move, length * change, length * others
