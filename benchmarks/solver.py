"""First fits and warm refits against scikit-learn's SVC, on 400 points."""

import itertools
import time
import warnings
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import TypeVar

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from svmviz.core.arrays import Floats, Ints
from svmviz.core.fitting import Workspace
from svmviz.core.kernels import KERNELS, is_psd, kernel_of
from svmviz.core.model import Model
from svmviz.data.generated import GENERATORS, generate

CONVEX = tuple(name for name in KERNELS if is_psd(Model(name)))
CS = (0.01, 1.0, 100.0, 1e4)
STEPS = 20
STEP_LENGTH = 0.01  # about two pixels of the stage
Result = TypeVar("Result")


def timed(action: Callable[[], Result]) -> tuple[float, Result]:
    began = time.perf_counter()
    result = action()
    return time.perf_counter() - began, result


def baseline(X: Floats, y: Ints, model: Model) -> float:
    """Seconds for SVC.fit, capped at a million iterations: the best of three where it is quick."""
    entry = kernel_of(model)
    if entry.sklearn.features and entry.features:
        X = entry.features(model, np.zeros(X.shape[1]))(X)
    kernel = entry.sklearn.name or partial(entry.values, model)
    machine = SVC(C=model.C, kernel=kernel, gamma=model.gamma, coef0=model.coef0, max_iter=10**6)
    action = partial(machine.fit, X, y)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        seconds = timed(action)[0]
        return seconds if seconds > 0.05 else min(seconds, timed(action)[0], timed(action)[0])


def drag(X: Floats, y: Ints, model: Model, point: int, angle: float) -> tuple[float, float]:
    """The median seconds for a refit while one point moves in a line, and the worst gap."""
    workspace, moved = Workspace(), X.copy()
    workspace.fit(X, y, model)
    times, gaps = [], []
    for _ in range(STEPS):
        moved[point] += STEP_LENGTH * np.array([np.cos(angle), np.sin(angle)])
        seconds, solution = timed(partial(workspace.fit, moved, y, model))
        assert solution.gap is not None
        times.append(seconds)
        gaps.append(solution.gap)
    return median(times), max(gaps)


def main() -> None:
    random = np.random.default_rng(0)
    theirs, first, gaps = [], [], []
    refits: dict[str, list[float]] = {"a support vector": [], "a random point": []}
    with threadpool_limits(1):
        for name, kernel, C in itertools.product(GENERATORS, CONVEX, CS):
            (X, y), model = generate(name), Model(kernel, C)
            theirs.append(baseline(X, y, model))
            seconds, solution = timed(partial(Workspace().fit, X, y, model))
            assert solution.gap is not None
            first.append(seconds)
            gaps.append(solution.gap)
            points = [random.choice(solution.support), random.integers(len(y))]
            for times, point in zip(refits.values(), points, strict=True):
                seconds, gap = drag(X, y, model, int(point), random.uniform(0, 2 * np.pi))
                times.append(seconds)
                gaps.append(gap)

    print(f"{len(theirs)} settings, 400 points, worst gap {max(gaps):.1e}")
    print(
        f"first fits, summed: {sum(first):.2f} s against {sum(theirs):.2f} s, "
        f"{sum(theirs) / sum(first):.1f}× quicker; "
        f"median {1e3 * median(first):.1f} ms against {1e3 * median(theirs):.1f} ms"
    )
    for dragged, times in refits.items():
        ratios = np.divide(theirs, times)
        print(
            f"refit while {dragged} is dragged: median {1e3 * median(times):.2f} ms, "
            f"median ratio {np.median(ratios):.1f}× quicker, lowest {ratios.min():.1f}×"
        )


if __name__ == "__main__":
    main()
