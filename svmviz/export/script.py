"""A scikit-learn script that refits the model on the stage."""

import math
import textwrap
from collections.abc import Mapping

from svmviz.core.arrays import Floats, Ints
from svmviz.core.fitting import NONCONVEX_ITERATIONS
from svmviz.core.kernels import kernel_of, parameter_values
from svmviz.core.model import Model
from svmviz.core.solution import Solution
from svmviz.data.dataset import Dataset
from svmviz.drawing.situation import Situation
from svmviz.state.tasks import Fit

CHECKED = 30  # rows whose f the script compares with ours
TOLERANCE, MAX_ITERATIONS = 1e-8, 20_000_000


def array(name: str, values: Floats | Ints) -> str:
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


def heading(estimator: str, features: tuple[str, ...]) -> list[str]:
    return [
        '"""Refits a model from svmviz. Needs NumPy and scikit-learn."""',
        "",
        "import numpy as np",
        f"from sklearn.svm import {estimator}",
        "",
        f"feature_names = {list(features)!r}",
    ]


def feature_lines(data: Dataset, model: Model, columns: int) -> list[str]:
    """The function `features` of the first columns, unless they are fitted as they are."""
    lines, steps = [], []
    if data.scaling:
        lines = [array(name, values[:columns]) for name, values in vars(data.scaling).items()]
        steps.append("X = (X - center) / spread")
    if features := kernel_of(model).sklearn.features:
        steps.append(f"X = {features}  # the feature map")
    function = ["", "", "def features(X):", *("    " + step for step in steps), "    return X", ""]
    return lines + function * bool(steps)


def estimator(name: str, fit: Fit, options: dict[str, object]) -> list[str]:
    """The lines that make `model`, from the task's own options and the kernel's."""
    spelling, parameters = kernel_of(fit.model).sklearn, parameter_values(fit.model)
    if spelling.name:
        lines, kernel = [], repr(spelling.name)
        options = options | parameters
    else:
        signature = ", ".join(["A", "B", *_keywords(parameters)])
        lines = ["", f"def kernel({signature}):", f"    return {spelling.gram}", "", ""]
        kernel = "kernel"
    if name == "SVC" and math.isinf(fit.model.C):
        lines.append(
            "# SVC has no hard margin, but any C above the largest alpha gives the same fit."
        )
    if fit.gap is None:
        lines.append(
            "# This problem is not convex, so its answer depends on the solver's settings."
        )
        options = options | {"max_iter": NONCONVEX_ITERATIONS}
    else:
        lines.append(
            f"# With a large C, {name} can be slow and miss the optimum: see the last line."
        )
        options = options | {"tol": TOLERANCE, "max_iter": MAX_ITERATIONS}
    arguments = ", ".join([f"kernel={kernel}", *_keywords(options)])
    return [*lines, f"model = {name}({arguments})"]


def _options(solution: Solution, weights: Floats | None) -> dict[str, object]:
    model = solution.model
    if math.isinf(model.C):
        lightest = 1 if weights is None else weights[weights > 0].min()
        return {"C": float(f"{2 * solution.alpha.max() / lightest:.2g}")}
    return {"C": model.C, "class_weight": "balanced"} if model.balanced else {"C": model.C}


def script(now: Situation, solution: Solution) -> str:
    """Users' names appear only inside string literals, never in comments or identifiers."""
    data = now.data
    lines = [
        *heading("SVC", data.features),
        f"class_names = {dict(zip((-1, 1), data.classes, strict=True))!r}",
        array("X", data.X[data.training]),
        array("y", data.y[data.training]),
    ]
    if len(data.held):
        lines += [array("X_held", data.X[data.held]), array("y_held", data.y[data.held])]
    if (weights := data.training_weights) is not None:
        lines.append(array("weights", weights))
    steps = feature_lines(data, solution.model, len(data.features))
    lines += steps
    inputs = "features({})" if steps else "{}"
    training = inputs.format("X")
    lines += [
        "",
        *estimator("SVC", solution, _options(solution, weights)),
        f"model.fit({training}, y{', sample_weight=weights' * (weights is not None)})",
        f"f = model.decision_function({training})",
        'print("support vectors:", len(model.support_), " b:", model.intercept_[0])',
        f'print("training accuracy:", model.score({training}, y))',
    ]
    if len(data.held):
        lines.append(f'print("held-out accuracy:", model.score({inputs.format("X_held")}, y_held))')
    lines += [
        array("f_in_svmviz", solution.f[:CHECKED].round(6)),
        'print("largest difference in f:", abs(f[: len(f_in_svmviz)] - f_in_svmviz).max())',
    ]
    return "\n".join(lines) + "\n"
