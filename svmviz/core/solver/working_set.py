"""The search for the optimum, by a working-set method.

A constraint is free if 0 < α < C, and it is then active: e = 0. An interior-point method optimises
a working set of constraints while the others keep their α. Active-set steps then solve the free
constraints' KKT equations exactly, and the result is certified on all of them.
"""

import math
from dataclasses import dataclass

import numpy as np

from svmviz.core.arrays import Bools, Floats, Ints
from svmviz.core.linear_algebra import solve_semidefinite
from svmviz.core.solver.certificate import CERTIFIED_GAP, MARGIN_TOLERANCE, Candidate, Certificate
from svmviz.core.solver.interior_point import dual_iterates
from svmviz.core.solver.problem import Problem, best_b
from svmviz.core.solver.space import FeatureSpace

FIRST_BATCH = 12  # KKT violators, and as many points near the margin, in the first working set
MAX_ROUNDS = 30
ACTIVE_SET_STEPS = 4
SMALL_C_CHANGE = 0.04  # above it, more points change their role than active-set steps can follow
COSTLY_FIT = 4e9  # multiplications after which the search stops at an acceptable answer
STEPS_PER_PROGRAM = 20  # factorisations in a typical interior-point solve


@dataclass(frozen=True, eq=False)
class Start:
    """An α within its bounds, and an estimate of each e at the optimum."""

    alpha: Floats
    residual: Floats
    log_C_change: float = 0.0  # how far C or ν has moved, as |log of its ratio|

    @property
    def batch(self) -> int:
        """How many points to add to the working set: the further C has moved, the more."""
        share = min(self.log_C_change, 2) ** 0.5 / 4
        return FIRST_BATCH + int(np.count_nonzero(self.alpha) * share)


@dataclass
class Budget:
    """Multiplications for one fit. Work is counted, not timed, so that results repeat."""

    limit: float = 1.5e11
    spent: float = 0.0

    @property
    def exhausted(self) -> bool:
        return self.spent > self.limit


class Search:
    """One problem, and the best answer to it so far."""

    def __init__(self, space: FeatureSpace, problem: Problem, budget: Budget) -> None:
        self.space, self.problem, self.budget = space, problem, budget
        self.best: Certificate | None = None
        self.primal_bound = math.inf  # the lowest primal value seen

    def consider(self, candidate: Candidate) -> Candidate:
        """Certify a candidate, and keep it if it is the best so far."""
        if self.problem.delta:  # w = 0 then makes the optimum 0, which rounding in w would hide
            candidate = self.space.flattened(self.problem, candidate) or candidate
        certificate = self.problem.certify(candidate)
        self.primal_bound = min(self.primal_bound, certificate.primal)
        if self.best is None or certificate.sort_key < self.best.sort_key:
            self.best = certificate
        return candidate

    @property
    def finished(self) -> bool:
        """Whether more work could gain nothing, or nothing worth its cost."""
        if self.best is None:
            return False
        if self.budget.spent > COSTLY_FIT and self.best.acceptable:
            return True
        tolerance = self.best.candidate.tolerance
        rounding_limited = self.best.violation <= tolerance and tolerance > 10 * CERTIFIED_GAP
        return self.best.converged or rounding_limited or self.budget.exhausted

    def run(self, start: Start | None) -> None:
        """Improve the answer until it has converged, progress stops or the budget is spent."""
        n = len(self.problem.signs)
        if start:
            alpha, initial_residual, batch = start.alpha, start.residual, start.batch
        elif guess := self.space.guess(self._tightened()):
            (alpha, initial_residual), batch = guess, 2 * FIRST_BATCH
        else:
            alpha, initial_residual, batch = np.zeros(n), np.zeros(n), n
        if np.count_nonzero(alpha):
            far = start and start.log_C_change > SMALL_C_CHANGE
            self.active_set_steps(alpha, 1 if far else ACTIVE_SET_STEPS)
        if self.finished:
            return
        alpha, residual = _restore_equality(alpha, self.problem, initial_residual), initial_residual
        stalls = 0
        for _ in range(MAX_ROUNDS):
            problem = self._tightened()
            bounds = problem.bounds
            if (alpha > bounds).any():
                alpha = _restore_equality(alpha * ((bounds / alpha).min() / 2), problem, residual)
            working = _working_set(
                alpha, bounds, residual, initial_residual, batch, self.space.max_working
            )
            self.budget.spent += STEPS_PER_PROGRAM * self.space.cost(len(working))
            found = self._optimise(problem, alpha, working, residual)
            if self.finished:
                break
            alpha, residual = found.alpha, _residual(found, problem)
            outside = _kkt_violation(alpha, bounds, residual) > found.tolerance
            outside[working] = False
            rescaled = self._tightened().bounds.max() < bounds.max() / 10
            if not outside.any() and not rescaled:  # any violation left is in the working set
                stalls += 1
                if stalls > (1 if self.best and self.best.gap <= CERTIFIED_GAP else 2):
                    break
            batch = min(2 * batch, n)

    def _tightened(self) -> Problem:
        return self.problem.tightened(self.primal_bound)

    def _optimise(
        self, problem: Problem, alpha: Floats, working: Ints, expected: Floats
    ) -> Candidate:
        values, residual, w = self.space.optimise(problem, alpha, working, expected)
        if not np.isfinite(values @ residual):
            return self.consider(self.space.candidate(problem, alpha))
        # An interior-point solver leaves no α exactly on a bound. By complementary slackness,
        # α is on a bound or e = 0, so whichever is nearer to holding is made to hold.
        limits = problem.bounds[working]
        values = np.clip(values, 0, limits)
        unit = values.max()
        snapped = alpha.copy()
        snapped[working] = np.where(
            values < unit * residual,
            0,
            np.where(limits - values < -unit * residual, limits, values),
        )
        snapped = problem.reduced(snapped)
        self.active_set_steps(snapped, ACTIVE_SET_STEPS)
        if self.best and self.finished:
            return self.best.candidate
        estimate = np.zeros(len(alpha))
        estimate[working] = residual
        snapped = _restore_equality(snapped, problem, estimate)
        return self.consider(self.space.candidate(problem, snapped, w))

    def active_set_steps(self, alpha: Floats, steps: int) -> None:
        """Assume that the constraints with 0 < α < C are the free ones, and solve their equations.

        Before each further step, an α that has left its bounds is fixed at the bound. If none has,
        the constraint that most violates the KKT conditions is freed.
        """
        problem, bounds = self.problem, self.problem.bounds
        free: Bools = (alpha > 0) & (alpha < bounds)
        for _ in range(steps):
            points, w = free.nonzero()[0], None
            if len(points):
                self.budget.spent += self.space.cost(len(points))
                alpha, w = self.space.solve_kkt(problem, alpha, points)
                values, limits = alpha[points], bounds[points]
                tolerance = self._bound_tolerance(alpha, values)
                if not math.isfinite(tolerance):
                    break
                low, high = values <= tolerance, values >= limits - tolerance
                if np.count_nonzero(low | high):
                    alpha[points] = np.where(low, 0, np.where(high, limits, values))
                    free[points[low | high]] = False
                    if values.min() < -tolerance or (values - limits).max() > tolerance:
                        continue
            if abs(problem.imbalance(alpha)) > 1e-12 * alpha.sum():
                break
            candidate = self.consider(self.space.candidate(problem, alpha, w))
            if self.finished:
                break
            worst = _kkt_violation(alpha, bounds, _residual(candidate, problem)).argmax()
            if free[worst]:
                break
            free[worst] = True

    def run_interior_point(self, K: Floats) -> None:
        """Optimise all constraints at once, with K as the Gram matrix. It is slow but sure."""
        problem, size = self._tightened(), self.space.size
        bounds, costly = problem.bounds, STEPS_PER_PROGRAM * self.space.cost(len(K)) > COSTLY_FIT
        for alpha, residual in dual_iterates(K, size, problem):
            # Each α goes to the bound that its e points to, once that hardly changes f.
            room = np.where(residual > 0, alpha, bounds - alpha)
            near = room * size <= np.maximum(np.abs(residual), 1e-3 * MARGIN_TOLERANCE)
            snapped = problem.reduced(np.where(near, np.where(residual > 0, 0, bounds), alpha))
            snapped = _compensated(K, size, problem, alpha, snapped)
            self.consider(
                self.space.candidate(problem, _restore_equality(snapped, problem, residual))
            )
            if self.best and (self.best.converged or (costly and self.best.acceptable)):
                return
        self.active_set_steps(snapped, ACTIVE_SET_STEPS)

    def _bound_tolerance(self, alpha: Floats, free_values: Floats) -> float:
        """How near to a bound an α counts as on it: too near to matter to the other α or to f."""
        negligible = min(1e-12 * float(alpha.max()), 1e-10 / (self.space.size or 1))
        return max(1e-13 * float(np.abs(free_values).max()), negligible)


def _compensated(
    K: Floats, size: float, problem: Problem, alpha: Floats, snapped: Floats
) -> Floats:
    """The snapped α, with the free ones moved so that f is as it was before.

    A thousand small moves to a bound add up, and a large C makes much of their change in f.
    """
    change, bounds = problem.coefficients(snapped) - problem.coefficients(alpha), problem.bounds
    free = (np.minimum(snapped, bounds - snapped) > 10 * np.abs(change).sum()).nonzero()[0]
    if not len(free) or not change.any():
        return snapped
    points = problem.points[free]
    block = K[np.ix_(points, points)]
    block += size  # with this constant, Σ α s is restored too
    moves = solve_semidefinite(block, -(K @ change)[points] - size * change.sum(), 2 * size)
    moved = snapped.copy()
    moved[free] += problem.signs[free] * moves
    return moved if ((moved >= 0) & (moved <= bounds)).all() else snapped


def _residual(candidate: Candidate, problem: Problem) -> Floats:
    """e, with the b that makes the free constraints active.

    The b with the least hinge loss could put a single violator on the margin, and so hide it.
    """
    g, room = candidate.g, np.minimum(candidate.alpha, problem.bounds - candidate.alpha)
    if total := room.sum():
        return problem.residual(g + room @ (problem.targets - problem.per_constraint(g)) / total)
    return problem.residual(g + sum(best_b(g, problem)) / 2)


def _kkt_violation(alpha: Floats, bounds: Floats, residual: Floats) -> Floats:
    return np.maximum(residual * (alpha > 0), -residual * (alpha < bounds))


def _working_set(
    alpha: Floats,
    bounds: Floats,
    residual: Floats,
    initial_residual: Floats,
    batch: int,
    limit: int,
) -> Ints:
    """The free points, the worst violators and the points nearest the margin.

    `initial_excess` is e at the start of the search. Points that were near the margin then
    are chosen too, because without them f can swing far from the optimum.
    """
    n = len(alpha)
    if batch >= n and n <= limit:
        return np.arange(n)
    batch = min(batch, limit // 3, n - 1)
    violation = _kkt_violation(alpha, bounds, residual)
    worst = np.argpartition(-violation, batch)[:batch]
    chosen = np.zeros(n, bool)
    chosen[worst[violation[worst] > 0]] = True
    is_free = (alpha > 0) & (alpha < bounds)
    distance = np.where(is_free, np.inf, np.minimum(np.abs(residual), np.abs(initial_residual)))
    chosen[np.argpartition(distance, batch)[:batch]] = True
    free = (is_free & ~chosen).nonzero()[0]
    room = limit - np.count_nonzero(chosen)
    chosen[free if len(free) <= room else free[np.argsort(-violation[free])[:room]]] = True
    return chosen.nonzero()[0]


def _restore_equality(alpha: Floats, problem: Problem, residual: Floats) -> Floats:
    """Restore Σ α s = Δ by moving the free α, if their bounds leave room.

    Otherwise lower the α of the sign that has too much, starting with the largest e. If that is
    not enough, raise those of the other sign, starting with the smallest e.
    """
    signs, bounds, imbalance = problem.signs, problem.bounds, problem.imbalance(alpha)
    if abs(imbalance) <= 1e-14 * alpha.sum():
        return alpha
    room = np.minimum(alpha, bounds - alpha)
    if room.sum() > abs(imbalance):
        return alpha - signs * room * (imbalance / room.sum())
    lowered = ((signs * imbalance > 0) & (alpha > 0)).nonzero()[0]
    lowered = lowered[np.argsort(-residual[lowered])]
    remainder = abs(imbalance) - alpha[lowered].sum()
    alpha = alpha.copy()
    alpha[lowered] = np.clip(np.cumsum(alpha[lowered]) - abs(imbalance), 0, alpha[lowered])
    if remainder > 1e-14 * abs(imbalance):
        raised = (signs * imbalance < 0).nonzero()[0]
        raised = raised[np.argsort(residual[raised])]
        unfilled = np.maximum(np.cumsum((bounds - alpha)[raised]) - remainder, 0)
        alpha[raised] = np.maximum(bounds[raised] - unfilled, alpha[raised])
    return alpha
