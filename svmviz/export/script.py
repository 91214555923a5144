"""A Python script with the data, the model on the stage, and scikit-learn's refit beside it."""

import math

import numpy as np

from svmviz.core.kernels.catalog import gram, in_sklearn
from svmviz.core.models.machine import Machine
from svmviz.core.models.multiclass import Multiclass
from svmviz.core.models.one_class import OneClass
from svmviz.core.models.regression import Regression
from svmviz.core.models.solution import Solution
from svmviz.core.solver.formulations import is_reformulated
from svmviz.document.settings import OBJECTIVES
from svmviz.document.tasks import Fit
from svmviz.drawing.context import FrameContext
from svmviz.export.refit import estimator_name, refit_lines
from svmviz.export.solution_lines import array, kernel_lines, solution_lines

AGREE = 2e-3  # in f
SINGLE = float(np.finfo(np.float32).eps)  # libsvm keeps its kernel values in single precision
IMPORTS = {
    "combinations_with_replacement(": "from itertools import combinations_with_replacement",
    "cdist(": "from scipy.spatial.distance import cdist",
    "clone(": "from sklearn.base import clone",
    "r2_score(": "from sklearn.metrics import r2_score",
    "pairwise_kernels(": "from sklearn.metrics.pairwise import pairwise_kernels",
}


def script(context: FrameContext, fit: Fit) -> str:
    """Users' names appear only inside string literals, never in comments or identifiers."""
    name, several = estimator_name(fit), isinstance(fit, Multiclass)
    machines = fit.machines if isinstance(fit, Multiclass) else (fit,)
    standardised = context.task.numeric and context.data.scaling is not None
    agree = AGREE * (float(context.data.units.spread[-1]) if standardised else 1)
    target = "({}) * y_spread + y_center" if standardised else "{}"
    solving = [
        *_in_notation(context),
        "# The solution that is on svmviz's screen.",
        *solution_lines(machines, several, target),
        *_score(fit),
        "",
        "",
    ]
    refits = not (context.data.classes and is_reformulated(fit.model))
    if refits:
        solving.append("# The same problem, solved by scikit-learn.")
        solving += refit_lines(fit, context.data.training_weights, standardised)
    else:
        solving.append("# SVC has neither the squared hinge nor a fixed b, so there is no refit.")
    if any("kernel(Z" in line or "kernel=kernel" in line for line in solving):
        solving = [*kernel_lines(fit.model)[2:], *solving]
    score = {"SVR": "R2", "OneClassSVM": "share outside"}.get(name, "accuracy")
    report = [f'print("on screen, training {score}:", score(f_on_screen(Z), y))']
    if len(context.data.held):
        held = "score(f_on_screen(features(X_held)), y_held)"
        report.append(f'print("on screen, held-out {score}:", {held})')
    why = "That is your own, as it was fitted." if context.given else _why(name, machines)
    lines = [
        '"""A model from svmviz, beside a refit of it. Needs NumPy and scikit-learn."""',
        "",
        "import numpy as np",
        *(line for call, line in IMPORTS.items() if call in "".join(solving)),
        f"from sklearn.svm import {name}",
        "",
        *_data(context, fit),
        *solving,
        "",
        *report,
    ]
    comparison = [
        f'print("{name}, training {score}:", score(f, y))',
        "difference = abs(f - f_on_screen(Z)).max()",
        'print("largest difference in f:", difference)',
        f"if difference > {agree:.3g}:",
        f"    print({f'The refit is not the model on screen. {why}'!r})",
    ]
    return "\n".join([*lines, *comparison] if refits else lines) + "\n"


def _in_notation(context: FrameContext) -> list[str]:
    """A comment for each value that the screen showed as another."""
    settings, notation, lines = context.settings, context.notation, []
    if (
        (quantity := notation.penalty).unit
        and "C" in context.task.parameters
        and math.isfinite(settings.C)
    ):
        lines.append(
            f"# C = {settings.C:.12g} below is {quantity} = {quantity.shown(settings.C):.12g} in "
            f"{OBJECTIVES[settings.objective]}, whose α are {notation.scale:.12g} times these."
        )
    if (quantity := notation.width).unit and settings.kernel == "rbf":
        gamma = settings.gamma
        lines.append(f"# gamma = {gamma:.12g} below is {quantity} = {quantity.shown(gamma):.12g}.")
    return lines


def _data(context: FrameContext, fit: Fit) -> list[str]:
    """X and y in their own units, and Z, which is what is fitted."""
    data, numeric = context.data, context.task.numeric
    p, weights = len(data.features) - numeric, data.training_weights
    y = data.X[:, p] if numeric else data.y
    lines = [f"feature_names = {list(data.features[:p])!r}"]
    if data.classes:
        lines.append(f"class_names = {dict(zip(data.labels, data.classes, strict=True))!r}")
    elif numeric:
        lines.append(f"target_name = {data.features[p]!r}")
    for suffix, rows in [("", context.rows), ("_held", data.held)]:
        if len(rows):
            lines += [array(f"X{suffix}", data.X[rows, :p]), array(f"y{suffix}", y[rows])]
    if numeric and data.scaling:
        center, spread = float(data.units.center[p]), float(data.units.spread[p])
        lines.append(f"y_center, y_spread = {center!r}, {spread!r}  # the fit standardises y")
    lines.append("weights = None" if weights is None else array("weights", weights))
    result = "X"
    if data.scaling:
        lines += [array(name, values[:p]) for name, values in vars(data.scaling).items()]
        result = "(X - center) / spread"
    if mapped := in_sklearn(fit.model).features:
        lines += ["", "", "def lifted(X):", f"    return {mapped}"]
        result = f"lifted({result})"
    return [*lines, "", "", "def features(X):", f"    return {result}", "", "", "Z = features(X)"]


def _score(fit: Fit) -> list[str]:
    """The function `score` of values of f."""
    define = "def score(f, y):"
    match fit:
        case Solution():
            return [define, "    return np.mean((f > 0) == (y > 0))"]
        case Regression():
            return [define, "    return r2_score(y, f)"]
        case OneClass():
            return [define, f"    return np.mean(f <= {fit.threshold!r})"]
    if fit.model.multiclass == "ovr":
        body = ["    return np.mean(labels[f.argmax(axis=1)] == y)"]
    else:
        body = [
            "    earlier, later = np.triu_indices(len(labels), 1)",
            "    votes = np.where(f > 0, later, earlier)",
            "    return np.mean(labels[[np.bincount(row).argmax() for row in votes]] == y)",
        ]
    return [f"labels = np.array({fit.classes.tolist()!r})", "", "", define, *body]


def _why(name: str, machines: tuple[Machine, ...]) -> str:
    """The likeliest cause of a difference, which shows only when the script is run."""
    if any(machine.gap is None for machine in machines):
        return "The problem is not convex, so its answer depends on the solver."
    largest, rounding = 0.0, 0.0
    for machine in machines:
        centers = machine.X[machine.support]
        values = np.abs(gram(machine.model, centers[:500], centers)).max(initial=0)
        largest = max(largest, values)
        rounding = max(rounding, SINGLE * values * np.abs(machine.coefficients).sum())
    if rounding > AGREE and largest > 1e3:
        return (
            f"{name} keeps only 7 digits of each kernel value. Here these reach {largest:.0e}, and "
            "f is a small difference between them. Standardise the features."
        )
    if any(machine.b_half_range > AGREE for machine in machines):
        return "A whole range of b is optimal, and the two have chosen differently within it."
    return (
        f"{name} has run out of iterations, or of the 7 digits that it keeps of each kernel "
        "value. A large C brings on both."
    )
