"""A scikit-learn script that refits the model on the stage."""

import math
import textwrap
from collections.abc import Mapping

from svmviz.core.arrays import Floats, Ints
from svmviz.core.fitting import NONCONVEX_ITERATIONS
from svmviz.core.kernels import parameter_values
from svmviz.core.solution import Solution
from svmviz.drawing.situation import Situation

CHECKED = 30  # rows whose f the script compares with ours
TOLERANCE, MAX_ITERATIONS = 1e-8, 20_000_000


def _array(name: str, values: Floats | Ints) -> str:
    """Every digit of every value, on lines that break between rows."""
    items = " ".join(repr(item).replace(" ", "") + "," for item in values.tolist())
    body = textwrap.fill(
        items,
        100,
        initial_indent="    ",
        subsequent_indent="    ",
        break_long_words=False,
        break_on_hyphens=False,
    )
    return f"{name} = np.array([\n{body}\n])"


def _keywords(values: Mapping[str, object]) -> list[str]:
    return [f"{name}={value!r}" for name, value in values.items()]


def _estimator(solution: Solution) -> list[str]:
    model, spelling = solution.model, solution.kernel.sklearn
    parameters = parameter_values(model)
    options: dict[str, object] = {"C": model.C}
    if spelling.name:
        lines, kernel = [], repr(spelling.name)
        options |= parameters
    else:
        signature = ", ".join(["A", "B", *_keywords(parameters)])
        lines = ["", f"def kernel({signature}):", f"    return {spelling.gram}", "", ""]
        kernel = "kernel"
    if math.isinf(model.C):
        lines.append(
            "# SVC has no hard margin, but any C above the largest alpha gives the same fit."
        )
        options["C"] = float(f"{2 * solution.alpha.max():.2g}")
    elif model.balanced:
        options["class_weight"] = "balanced"
    if solution.gap is None:
        lines.append(
            "# This problem is not convex, so its answer depends on the solver's settings."
        )
        options["max_iter"] = NONCONVEX_ITERATIONS
    else:
        lines.append(
            "# With a large C, SVC can be slow and stop short of the optimum: see the last line."
        )
        options |= {"tol": TOLERANCE, "max_iter": MAX_ITERATIONS}
    arguments = ", ".join([f"kernel={kernel}", *_keywords(options)])
    return [*lines, f"model = SVC({arguments})"]


def script(now: Situation, solution: Solution) -> str:
    """Users' names appear only inside string literals, never in comments or identifiers."""
    data = now.data
    lines = [
        '"""Refits a model from svmviz. Needs NumPy and scikit-learn."""',
        "",
        "import numpy as np",
        "from sklearn.svm import SVC",
        "",
        f"feature_names = {list(data.features)!r}",
        f"class_names = {dict(zip((-1, 1), data.classes, strict=True))!r}",
        _array("X", data.X[data.training]),
        _array("y", data.y[data.training]),
    ]
    if len(data.held):
        lines += [_array("X_held", data.X[data.held]), _array("y_held", data.y[data.held])]
    steps = []
    if data.scaling:
        lines += [_array("center", data.scaling.center), _array("spread", data.scaling.spread)]
        steps.append("X = (X - center) / spread")
    if features := solution.kernel.sklearn.features:
        steps.append(f"X = {features}  # the feature map")
    if steps:
        lines += [
            "",
            "",
            "def features(X):",
            *("    " + step for step in steps),
            "    return X",
            "",
        ]
    inputs = "features({})" if steps else "{}"
    training = inputs.format("X")
    lines += [
        "",
        *_estimator(solution),
        f"model.fit({training}, y)",
        f"f = model.decision_function({training})",
        'print("support vectors:", len(model.support_), " b:", model.intercept_[0])',
        f'print("training accuracy:", model.score({training}, y))',
    ]
    if len(data.held):
        lines.append(f'print("held-out accuracy:", model.score({inputs.format("X_held")}, y_held))')
    lines += [
        _array("f_in_svmviz", solution.f[:CHECKED].round(6)),
        'print("largest difference in f:", abs(f[: len(f_in_svmviz)] - f_in_svmviz).max())',
    ]
    return "\n".join(lines) + "\n"
