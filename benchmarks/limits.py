"""Fits at the limits, each in a process of its own: its peak memory, against one Gram matrix."""

import contextlib
import io
import json
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import svmviz
from svmviz import cli
from svmviz.core.arrays import Floats
from svmviz.core.checks import MAX_POINTS
from svmviz.data.reader import MAX_COLUMNS

GRAM = 8 * MAX_POINTS**2  # bytes


def points(rows: int = MAX_POINTS, features: int = 2, classes: int = 2) -> tuple[Floats, Any]:
    """Clouds that overlap, whatever the number of features."""
    generator, y = np.random.default_rng(0), np.arange(rows) % classes
    X = generator.standard_normal((rows, features))
    X += (2.5 / features**0.5 * y)[:, None]
    return X, y


def command(rows: int, features: int, decimals: int, *options: str) -> bool:
    X, y = points(rows, features)
    with tempfile.TemporaryDirectory() as folder, io.StringIO() as output:
        table = np.column_stack([np.abs(X + 2), y])
        np.savetxt(file := Path(folder, "table.csv"), table, f"%.{decimals}f", ",")
        del X, table
        with contextlib.redirect_stdout(output):
            cli.main(["fit", str(file), "--json", "--label", str(features + 1), *options])
        report = json.loads(output.getvalue())
    assert (report["n"], len(report["features"])) == (rows, features)
    return bool(report["certified"])


def regression() -> bool:
    X, _ = points()
    return svmviz.fit_regression(X[:, :1], np.sin(X[:, 0]) + 0.2 * X[:, 1], kernel="rbf").certified


def fit(data: tuple[Floats, Any], **model: Any) -> bool:
    return bool(svmviz.fit(*data, **model).certified)


RBF = ("--kernel", "rbf", "--gamma", "scale")
CASES: dict[str, Callable[[], bool]] = {
    "linear": lambda: fit(points()),
    "rbf": lambda: fit(points(), kernel="rbf"),
    "rbf, every point on the margin": lambda: fit(points(features=20), kernel="rbf", C=10),
    "rbf, C = 10,000": lambda: fit(points(), kernel="rbf", C=1e4),
    "rq, 256 features": lambda: fit(points(features=256), kernel="rq", gamma="scale"),
    "poly, 256 features": lambda: fit(points(features=256), kernel="poly", gamma="scale"),
    "squared hinge": lambda: fit(points(), kernel="rbf", hinge="squared"),
    "fixed b": lambda: fit(points(), kernel="rbf", bias=0),
    "ten classes": lambda: fit(points(classes=10), kernel="rbf"),
    "regression": regression,
    "one class": lambda: svmviz.fit_one_class(points()[0]).certified,
    "rbf, 5,000 features": lambda: fit(points(features=MAX_COLUMNS), kernel="rbf", gamma="scale"),
    "linear, 5,000 features": lambda: fit(points(features=MAX_COLUMNS), C=1e-4),
    "command, 10,000 × 256": lambda: command(MAX_POINTS, 256, 3, *RBF),
    "command, 4,000 × 1,899": lambda: command(4000, 1899, 0, "--C", "0.1"),
    "command, 1,900 × 5,000": lambda: command(1900, MAX_COLUMNS - 1, 0, *RBF),
}


def measure(name: str) -> None:
    began = time.process_time()
    certified = CASES[name]()
    unit = 1 if sys.platform == "darwin" else 1024
    peak = unit * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(
        f"{name}: {peak / 1e6:,.0f} MB, {peak / GRAM:.2f}× the Gram matrix of {MAX_POINTS:,} rows; "
        f"{time.process_time() - began:.0f} s; {'' if certified else 'not '}certified",
        flush=True,
    )


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(sys.argv[1])
    else:
        for case in CASES:
            subprocess.run([sys.executable, "-m", __spec__.name, case], check=True)
