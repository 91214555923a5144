"""The duality gap wherever the controls can go, from scratch and after an edit."""

import argparse
import itertools
import math
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from sklearn.datasets import load_diabetes

from benchmarks.solver import CURVES, clusters, curve, fit
from svmviz.core.arrays import Floats, Ints
from svmviz.core.errors import NotSeparableError, UndecidedError
from svmviz.core.fitting import Workspace
from svmviz.core.model import Model
from svmviz.core.scaling import Scaling
from svmviz.data.bundled import BUNDLED, load
from svmviz.data.generated import GENERATORS, generate

TASKS = ("two classes", "several classes", "regression", "one class")
SIZES = [(10, 0.15), (60, 0.5), (400, 0.15), (400, 0.0), (2000, 0.15)]  # (points, noise)


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    gap: float = 0.0
    drift: float = 0.0  # between a warm f and a cold one, relative to max(1, |f|)
    seconds: float = 0.0


def tables(task: str, random: np.random.Generator) -> Iterator[tuple[str, str, Floats, Any]]:
    """(group, name, X, y)."""
    if task == "two classes":
        yield from two_class_tables(random)
    elif task == "regression":
        for name, (n, noise) in itertools.product(CURVES, SIZES):
            yield "generated", f"{name} {n=} {noise=}", *curve(name, n, noise, random)
        X, z = load_diabetes(return_X_y=True)
        yield "real, standardised", "diabetes", Scaling.standard(X).apply(X)[:, [2, 8]], z
    else:
        for name, (n, noise) in itertools.product(("blobs", "rings"), SIZES):
            count = int(random.integers(3, 9))
            X, y = clusters(name, n, count, noise, random)
            yield "generated", f"{count} {name} {n=} {noise=}", X, y


def two_class_tables(random: np.random.Generator) -> Iterator[tuple[str, str, Floats, Ints]]:
    for name in GENERATORS:
        for n, noise in [(10, None), (60, 0.5), (400, None), (400, 0.0), (2000, None)]:
            seed = int(random.integers(1000))
            yield "generated", f"{name} {n=} {noise=} {seed=}", *generate(name, n, noise, seed)
    for name, entry in BUNDLED.items():
        bundle = load(name)
        rows = bundle.target >= bundle.target.max() - 1
        X = bundle.X[rows][:, [column - 1 for column in entry.features]]
        y = np.where(bundle.target[rows] == bundle.target.max(), 1, -1)
        yield "real, raw", name, X, y
        yield "real, standardised", name, Scaling.standard(X).apply(X), y


def models(random: np.random.Generator) -> list[Model]:
    """The sliders' corners, and some settings between them."""
    found = []
    for C in (1e-3, 1e4, math.inf):
        found += [Model("linear", C), Model("lift", C)]
        found += [Model("rbf", C, gamma) for gamma in (0.01, 1.0, 100.0)]
        corners = itertools.product((0.01, 10.0), (1, 6), (0.0, 5.0))
        found += [Model("poly", C, *corner) for corner in corners]
    for kernel in ("linear", "lift", "poly", "poly", "poly", "rbf", "rbf", "rbf"):
        C, gamma = 10 ** random.uniform(-3, 4), 10 ** random.uniform(-2, 1 + (kernel == "rbf"))
        degree, coef0 = int(random.integers(1, 7)), random.uniform(0, 5)
        found.append(Model(kernel, C, gamma, degree, coef0, balanced=random.random() < 0.3))
    return found


def task_models(task: str, random: np.random.Generator) -> list[Model]:
    """`models`, with the task's own slider at either end or between them."""
    found = models(random)
    if task == "two classes":
        return found
    return [
        replace(
            model,
            multiclass=str(random.choice(["ovo", "ovr"])),
            epsilon=float(random.choice([0, 0.1, 2, random.uniform(0, 1)])),
            nu=float(random.choice([0.01, 0.1, 1, random.uniform(0.01, 1)])),
        )
        for model in found
        if math.isfinite(model.C)
    ]


def some_weights(n: int, random: np.random.Generator) -> Floats:
    """From 0 to 16. The first eight points, which may be their classes' only ones, have some."""
    weights = random.choice([0, 1 / 16, 1, 1, 1, 2.5, 16], n)
    weights[:8] += weights[:8] == 0
    return weights


def at_odds(machine: Any) -> bool:
    """Whether a point with room to spare has α > 0, or one with slack has α < C."""
    alpha, roles = np.abs(machine.coefficients), machine.role_codes
    return bool(alpha[roles == 0].any() or (alpha < machine.bounds)[roles > 1].any())


def record(tally: Tally, label: str, task: str, workspace: Workspace, *problem: Any) -> Any:
    """The fit of `problem`, which is X, y, the model and the weights."""
    began = time.perf_counter()
    try:
        solution = fit(task, workspace, *problem)
    except (NotSeparableError, UndecidedError) as error:
        tally.counts["undecided" if isinstance(error, UndecidedError) else "not separable"] += 1
        return None
    finally:
        tally.seconds = max(tally.seconds, time.perf_counter() - began)
    assert solution.gap is not None
    tally.gap = max(tally.gap, solution.gap)
    tally.counts["certified" if solution.certified else "uncertified"] += 1
    unclean = any(map(at_odds, getattr(solution, "machines", [solution])))
    if solution.certified and unclean:
        tally.counts["α at odds with a role"] += 1
    if label and (unclean or not solution.certified):
        print(f"  gap {solution.gap:.0e}, {label}, {solution.model}", flush=True)
    return solution


def sweep(task: str, options: argparse.Namespace) -> None:
    random = np.random.default_rng(options.seed)
    tallies: dict[str, Tally] = {}
    for group, name, X, y in tables(task, random):
        if not options.smallest <= len(X) <= options.largest:
            continue
        for model in task_models(task, random):
            weighted = task != "two classes" and random.random() < 0.3
            weights = some_weights(len(X), random) if weighted else None
            label = f"{group} {name} {weighted=}" if options.verbose else ""
            margin = "hard" if math.isinf(model.C) else "soft"
            tally = tallies.setdefault(f"{task}, {group}, {margin} margin", Tally())
            workspace = Workspace()
            first = record(tally, label, task, workspace, X, y, model, weights)
            if first is None or not first.certified:
                continue
            moved = X.copy()
            point = random.choice(first.support) if len(first.support) else 0
            moved[point] += 0.05 * X.std(axis=0) * random.normal(size=X.shape[1])
            C = model.C * (1.2 if model.C < 1 else 0.8)
            nu = model.nu * (1.2 if model.nu < 0.5 else 0.8)
            edited = (moved, y, replace(model, C=C, nu=nu), weights)
            warm = record(tally, label and f"{label} (warm)", task, workspace, *edited)
            cold = record(tally, label and f"{label} (edited)", task, Workspace(), *edited)
            if warm and cold and warm.certified and cold.certified:
                drift = float((np.abs(warm.f - cold.f) / np.maximum(1, np.abs(cold.f))).max())
                tally.drift = max(tally.drift, drift)
                if label and drift > 1e-6:
                    print(f"  warm differs by {drift:.0e}, {label}, {model}", flush=True)
    for group, tally in sorted(tallies.items()):
        counts = ", ".join(f"{count} {kind}" for kind, count in sorted(tally.counts.items()))
        print(f"{group}: {counts}")
        print(
            f"  worst gap {tally.gap:.1e}, warm against cold {tally.drift:.1e}, "
            f"slowest fit {tally.seconds:.2f} s"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--task", choices=TASKS, action="append", help="by default, all")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--smallest", type=int, default=0, help="skip data with fewer points")
    parser.add_argument("--largest", type=int, default=2000, help="skip data with more points")
    parser.add_argument("--verbose", action="store_true", help="list the fits that fall short")
    options = parser.parse_known_args()[0]
    for task in options.task or TASKS:
        sweep(task, options)


if __name__ == "__main__":
    main()
