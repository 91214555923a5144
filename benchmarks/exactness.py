"""The duality gap wherever the controls can go, from scratch and after an edit."""

import argparse
import itertools
import math
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from svmviz.core.arrays import Floats, Ints
from svmviz.core.errors import NotSeparableError, UndecidedError
from svmviz.core.fitting import Workspace
from svmviz.core.model import Model
from svmviz.core.scaling import Scaling
from svmviz.core.solution import Solution
from svmviz.data.bundled import BUNDLED, load
from svmviz.data.generated import GENERATORS, generate


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    gap: float = 0.0
    drift: float = 0.0  # between a warm f and a cold one, relative to max(1, |f|)
    seconds: float = 0.0


def tables(random: np.random.Generator) -> Iterator[tuple[str, str, Floats, Ints]]:
    """(group, name, X, y)."""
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


def record(
    tally: Tally, label: str, workspace: Workspace, X: Floats, y: Ints, model: Model
) -> Solution | None:
    began = time.perf_counter()
    try:
        solution = workspace.fit(X, y, model)
    except (NotSeparableError, UndecidedError) as error:
        tally.counts["undecided" if isinstance(error, UndecidedError) else "not separable"] += 1
        return None
    finally:
        tally.seconds = max(tally.seconds, time.perf_counter() - began)
    assert solution.gap is not None
    tally.gap = max(tally.gap, solution.gap)
    tally.counts["certified" if solution.certified else "uncertified"] += 1
    outside, violating = solution.role_codes == 0, solution.violating
    unclean = solution.alpha[outside].any() or (solution.alpha < solution.bounds)[violating].any()
    if solution.certified and unclean:
        tally.counts["α at odds with a role"] += 1
    if label and (unclean or not solution.certified):
        print(f"  gap {solution.gap:.0e}, {label}, {model}", flush=True)
    return solution


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--largest", type=int, default=2000, help="skip data with more points")
    parser.add_argument("--verbose", action="store_true", help="list the fits that fall short")
    options = parser.parse_known_args()[0]
    random = np.random.default_rng(options.seed)
    tallies: dict[str, Tally] = {}
    for group, name, X, y in tables(random):
        if len(X) > options.largest:
            continue
        label = f"{group} {name}" if options.verbose else ""
        for model in models(random):
            margin = "hard" if math.isinf(model.C) else "soft"
            tally = tallies.setdefault(f"{group}, {margin} margin", Tally())
            workspace = Workspace()
            first = record(tally, label, workspace, X, y, model)
            if first is None or not first.certified:
                continue
            moved = X.copy()
            moved[random.choice(first.support)] += 0.05 * X.std(axis=0) * random.normal(size=2)
            edited = replace(model, C=model.C * (1.2 if model.C < 1 else 0.8))
            warm = record(tally, label and f"{label} (warm)", workspace, moved, y, edited)
            cold = record(tally, label and f"{label} (edited)", Workspace(), moved, y, edited)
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


if __name__ == "__main__":
    main()
