"""A scikit-learn script that refits a model of several classes, a regression or one class."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.multiclass import Multiclass
from svmviz.core.one_class import OneClass
from svmviz.core.regression import Regression
from svmviz.drawing.situation import Situation
from svmviz.export.script import CHECKED, array, estimator, feature_lines, heading
from svmviz.state.tasks import Fit


class Recipe(NamedTuple):
    """`body` fits the model to `Z`, and leaves its values in `f`."""

    estimator: str
    options: dict[str, object]
    body: list[str]
    f: Floats  # svmviz's own values


def _classes(now: Situation, fit: Multiclass) -> Recipe:
    options: dict[str, object] = {"C": fit.model.C}
    if math.isinf(fit.model.C):  # any C above the largest α gives the hard margin
        largest = max(machine.alpha.max() for machine in fit.machines)
        weights = now.data.training_weights
        lightest = 1 if weights is None else weights[weights > 0].min()
        options["C"] = float(f"{2 * largest / lightest:.2g}")
    elif fit.model.balanced:
        options["class_weight"] = "balanced"
    if fit.model.multiclass == "ovr":
        body = [
            "labels = np.unique(y)  # one machine for each, against the rest",
            "machines = [clone(model).fit(Z, y == k, sample_weight=weights) for k in labels]",
            "f = np.column_stack([machine.decision_function(Z) for machine in machines])",
            'print("training accuracy:", np.mean(labels[f.argmax(axis=1)] == y))',
        ]
        return Recipe("SVC", options, body, fit.f)
    body = [
        "model.fit(Z, y, sample_weight=weights)",
        "f = -model.decision_function(Z)  # for each pair, positive for its later class",
        "f = f if f.ndim == 2 else -f[:, None]",
        'print("training accuracy:", model.score(Z, y))',
    ]
    return Recipe("SVC", options | {"decision_function_shape": "ovo"}, body, fit.f)


def _regression(now: Situation, fit: Regression) -> Recipe:
    center, spread = float(now.data.units.center[-1]), float(now.data.units.spread[-1])
    body = [f"y = (y - {center!r}) / {spread!r}  # the target is standardised too"]
    body = body * bool(now.data.scaling) + [
        "model.fit(Z, y, sample_weight=weights)",
        "f = model.predict(Z)",
        'print("support vectors:", len(model.support_), " training R2:", model.score(Z, y))',
    ]
    return Recipe("SVR", {"C": fit.model.C, "epsilon": fit.model.epsilon}, body, fit.f)


def _one_class(_: Situation, fit: OneClass) -> Recipe:
    body = [
        "model.fit(Z, sample_weight=weights)",
        "f = model.decision_function(Z)",
        'print("support vectors:", len(model.support_))',
    ]
    # scikit-learn refuses nu = 1.
    return Recipe("OneClassSVM", {"nu": min(fit.model.nu, 1 - 1e-9)}, body, fit.f)


RECIPES: dict[str, Callable[[Situation, Any], Recipe]] = {
    "classify": _classes,
    "regress": _regression,
    "outliers": _one_class,
}


def family_script(now: Situation, fit: Fit) -> str:
    """Users' names appear only inside string literals, never in comments or identifiers."""
    data, recipe = now.data, RECIPES[now.settings.task](now, fit)
    p, rows = len(data.features) - now.task.numeric, data.training
    lines = heading(recipe.estimator, data.features[:p])
    if isinstance(fit, Multiclass) and fit.model.multiclass == "ovr":
        lines.insert(3, "from sklearn.base import clone")
    lines.append(array("X", data.X[rows, :p]))
    if data.classes:
        lines += [f"class_names = {list(data.classes)!r}", array("y", data.y[rows])]
    elif now.task.numeric:
        lines += [f"target_name = {data.features[p]!r}", array("y", data.X[rows, p])]
    weights = data.training_weights
    lines.append("weights = None" if weights is None else array("weights", weights))
    steps = feature_lines(data, fit.model, p)
    lines += [
        *steps,
        "",
        f"Z = {'features(X)' if steps else 'X'}",
        *estimator(recipe.estimator, fit, recipe.options),
        *recipe.body,
        array("f_in_svmviz", np.round(recipe.f[:CHECKED], 6)),
        'print("largest difference in f:", abs(f[: len(f_in_svmviz)] - f_in_svmviz).max())',
    ]
    return "\n".join(lines) + "\n"
