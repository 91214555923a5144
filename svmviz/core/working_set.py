"""The search for the optimum: PIQP on the points that matter, cleaned and certified on all."""

import math
from dataclasses import dataclass

import numpy as np

from svmviz.core.arrays import Bools, Floats, Ints
from svmviz.core.certificate import CERTIFIED_GAP, Candidate, Certificate, best_b, certify
from svmviz.core.space import FeatureSpace

FIRST_REACH = 12  # violators, and points near the margin, that join the first working set
MAX_ROUNDS = 30
CLEANING_PASSES = 4
SMALL_LEAP = 0.04  # when C moves further, too many roles change for cleaning alone to follow
PATIENCE = 4e9  # multiplications after which an adequate answer will do
STEPS_PER_PROGRAM = 20  # factorisations in a typical interior-point solve


@dataclass(frozen=True, eq=False)
class Start:
    """An α within its bounds, and an estimate of each y·f − 1 at the optimum."""

    alpha: Floats
    excess: Floats
    leap: float = 0.0  # how far C has moved, as |log of its ratio|

    @property
    def reach(self) -> int:
        """The further C has moved, the more support vectors will change their role."""
        return FIRST_REACH + int(np.count_nonzero(self.alpha) * min(self.leap, 2) ** 0.5 / 4)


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

    def __init__(self, space: FeatureSpace, y: Floats, bounds: Floats, budget: Budget) -> None:
        self.space, self.y, self.bounds, self.budget = space, y, bounds, budget
        self.best: Certificate | None = None
        self.ceiling = math.inf  # the lowest primal value seen, which no optimal α exceeds

    def offer(self, candidate: Candidate) -> Candidate:
        certificate = certify(candidate, self.y, self.bounds)
        self.ceiling = min(self.ceiling, certificate.primal)
        if self.best is None or certificate.rank < self.best.rank:
            self.best = certificate
        return candidate

    @property
    def finished(self) -> bool:
        """Whether more work could gain nothing, or nothing worth its cost."""
        if self.best is None:
            return False
        if self.budget.spent > PATIENCE and self.best.adequate:
            return True
        tolerance = self.best.candidate.tolerance
        blurred = self.best.violation <= tolerance and tolerance > 10 * CERTIFIED_GAP
        return self.best.settled or blurred or self.budget.exhausted

    def run(self, start: Start | None) -> None:
        """Improve until the answer is settled, progress stops or the budget is spent."""
        y, n = self.y, len(self.y)
        if start:
            alpha, prior, reach = start.alpha, start.excess, start.reach
        elif guess := self.space.guess(y, self._capped()):
            (alpha, prior), reach = guess, 2 * FIRST_REACH
        else:
            alpha, prior, reach = np.zeros(n), np.zeros(n), n
        if alpha.any():
            self.clean(alpha, 1 if start and start.leap > SMALL_LEAP else CLEANING_PASSES)
        if self.finished:
            return
        alpha, excess = _balanced(alpha, y, self.bounds, prior), prior
        stalls = 0
        for _ in range(MAX_ROUNDS):
            bounds = self._capped()
            if (alpha > bounds).any():
                alpha = alpha * (bounds.max() / alpha.max() / 2)
            working = _choose(alpha, bounds, excess, prior, reach, self.space.max_working)
            self.budget.spent += STEPS_PER_PROGRAM * self.space.cost(len(working))
            found = self._optimise(alpha, bounds, working, excess)
            if self.finished:
                break
            alpha, excess = found.alpha, _excess(found, y, bounds)
            outside = _violation(alpha, bounds, excess) > found.tolerance
            outside[working] = False
            rescaled = self._capped().max() < bounds.max() / 10
            if not outside.any() and not rescaled:  # only rounding is left to gain on
                stalls += 1
                if stalls > (1 if self.best and self.best.gap <= CERTIFIED_GAP else 2):
                    break
            reach = min(2 * reach, n)

    def _capped(self) -> Floats:
        """Bounds with the same optimum, on the scale of α even where C is huge or infinite."""
        return np.minimum(self.bounds, 2 * self.ceiling)

    def _optimise(
        self, alpha: Floats, bounds: Floats, working: Ints, expected: Floats
    ) -> Candidate:
        values, excess, w = self.space.optimise(self.y, alpha, bounds, working, expected)
        if not np.isfinite(values @ excess):
            return self.offer(self.space.candidate(self.y, alpha))
        # An interior point is never on a bound. Of α's distance to one and y·f's distance to 1,
        # one is 0 at the optimum: take it to be the smaller.
        limits = bounds[working]
        values = np.clip(values, 0, limits)
        unit = values.max()
        snapped = alpha.copy()
        snapped[working] = np.where(
            values < unit * excess, 0, np.where(limits - values < -unit * excess, limits, values)
        )
        self.clean(snapped, CLEANING_PASSES)
        if self.best and self.finished:
            return self.best.candidate
        estimate = np.zeros(len(alpha))
        estimate[working] = excess
        snapped = _balanced(snapped, self.y, bounds, estimate)
        return self.offer(self.space.candidate(self.y, snapped, w))

    def clean(self, alpha: Floats, passes: int) -> None:
        """Solve the margin's linear equations, taking α's word for which points are on it.

        A further pass corrects the few points that this shows to have been misjudged.
        """
        y, bounds = self.y, self.bounds
        free: Bools = (alpha > 0) & (alpha < bounds)
        for _ in range(passes):
            points, w = free.nonzero()[0], None
            if len(points):
                self.budget.spent += self.space.cost(len(points))
                alpha, w = self.space.equalise(y, alpha, points)
                values, limits = alpha[points], bounds[points]
                dust = self._dust(alpha, values)
                if not math.isfinite(dust):
                    break
                low, high = values <= dust, values >= limits - dust
                if low.any() or high.any():
                    alpha[points] = np.where(low, 0, np.where(high, limits, values))
                    free[points[low | high]] = False
                    if values.min() < -dust or (values - limits).max() > dust:
                        continue
            if abs(alpha @ y) > 1e-12 * alpha.sum():
                break
            candidate = self.offer(self.space.candidate(y, alpha, w))
            if self.finished:
                break
            worst = _violation(alpha, bounds, _excess(candidate, y, bounds)).argmax()
            if free[worst]:
                break
            free[worst] = True

    def _dust(self, alpha: Floats, free_values: Floats) -> float:
        """An α this near a bound is rounding: beside the other α, and in its effect on f."""
        harmless = min(1e-12 * float(alpha.max()), 1e-10 / (self.space.size or 1))
        return max(1e-13 * float(np.abs(free_values).max()), harmless)


def _excess(candidate: Candidate, y: Floats, bounds: Floats) -> Floats:
    """y·f − 1 with the b that the free points ask for. The best b would hide a lone violator."""
    room = np.minimum(candidate.alpha, bounds - candidate.alpha)
    total = room.sum()
    b = room @ (y - candidate.g) / total if total else sum(best_b(candidate.g, y, bounds)) / 2
    return y * (candidate.g + b) - 1


def _violation(alpha: Floats, bounds: Floats, excess: Floats) -> Floats:
    return np.maximum(excess * (alpha > 0), -excess * (alpha < bounds))


def _choose(
    alpha: Floats, bounds: Floats, excess: Floats, prior: Floats, reach: int, limit: int
) -> Ints:
    """The free points, the worst violators and the points nearest the margin.

    Too small a set lets f swing far from the optimum, so nearness at the start counts too.
    """
    n = len(alpha)
    if reach >= n and n <= limit:
        return np.arange(n)
    reach = min(reach, limit // 3, n - 1)
    violation = _violation(alpha, bounds, excess)
    worst = np.argpartition(-violation, reach)[:reach]
    chosen = np.zeros(n, bool)
    chosen[worst[violation[worst] > 0]] = True
    is_free = (alpha > 0) & (alpha < bounds)
    distance = np.where(is_free, np.inf, np.minimum(np.abs(excess), np.abs(prior)))
    chosen[np.argpartition(distance, reach)[:reach]] = True
    free = (is_free & ~chosen).nonzero()[0]
    room = limit - np.count_nonzero(chosen)
    chosen[free if len(free) <= room else free[np.argsort(-violation[free])[:room]]] = True
    return chosen.nonzero()[0]


def _balanced(alpha: Floats, y: Floats, bounds: Floats, excess: Floats) -> Floats:
    """Restore Σ α y = 0: by the free points if they have room, else by those that least need α."""
    surplus = float(alpha @ y)
    if abs(surplus) <= 1e-14 * alpha.sum():
        return alpha
    room = np.minimum(alpha, bounds - alpha)
    if room.sum() > abs(surplus):
        return alpha - y * room * (surplus / room.sum())
    heavy = ((y * surplus > 0) & (alpha > 0)).nonzero()[0]
    heavy = heavy[np.argsort(-excess[heavy])]
    alpha = alpha.copy()
    alpha[heavy] = np.clip(np.cumsum(alpha[heavy]) - abs(surplus), 0, alpha[heavy])
    return alpha
