"""A student's arrays, and perhaps the scikit-learn model fitted on them, as settings and points."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import is_classifier, is_regressor

from svmviz.core import checks
from svmviz.core.errors import PrecisionError, UserError
from svmviz.core.fitting import gamma_for
from svmviz.core.models.multiclass import Multiclass
from svmviz.data.dataset import LETTERS, Dataset
from svmviz.document.given import Given
from svmviz.document.points import check_size
from svmviz.document.settings import KINDS, MODEL, Settings, read_settings
from svmviz.document.source import prepare, reprepared
from svmviz.document.tasks import TASKS, Fit
from svmviz.notebook.estimators import as_given, class_weights, distance_from_optimum, unwrapped

CLOSE = 1e-2  # a relative error in w up to which a solver has merely kept to its own tolerance


@dataclass(frozen=True, eq=False)
class Work:
    settings: Settings
    data: Dataset
    labels: NDArray[Any] | None  # the classes as they were given
    columns: tuple[str, ...] | None  # their names, if X was a data frame
    given: Given | None = None


def label_text(label: object) -> str:
    return label.decode(errors="replace") if isinstance(label, bytes) else str(label)


def of_arrays(
    X: ArrayLike,
    y: ArrayLike | None,
    sample_weight: ArrayLike | None,
    parameters: Mapping[str, Any],
) -> Work:
    task = read_settings({"task": parameters.get("task")}, KINDS).get("task")
    task = task or ("outliers" if y is None else "classify")
    data, labels = _points(task, X, y, sample_weight)
    kernel = "linear" if task == "classify" else "rbf"
    start = Settings(task=task, dataset="own", kernel=kernel, standardize=False)
    settings = with_parameters(start, parameters, data)
    return Work(settings, prepare(data, settings), labels, checks.column_names(X))


def with_parameters(settings: Settings, parameters: Mapping[str, Any], data: Dataset) -> Settings:
    if unknown := [name for name in parameters if name not in KINDS]:
        raise UserError(f"There is no parameter {unknown[0]!r}. The model's: {', '.join(MODEL)}.")
    if callable(parameters.get("kernel")):
        raise UserError('The stage takes an own kernel as text: kernel="formula", formula="…".')
    given = {k: v.item() if isinstance(v, np.generic) else v for k, v in parameters.items()}
    named = given.pop("gamma") if given.get("gamma") in ("scale", "auto") else None
    changed = replace(settings, **read_settings(given, KINDS))
    if not named:
        return changed
    Z = reprepared(data, settings, changed).Z
    features = Z[:, : len(data.features) - TASKS[settings.task].numeric]
    return replace(changed, gamma=gamma_for(features, "rbf", named))


def of_estimator(
    model: Any, X: ArrayLike, y: ArrayLike | None, sample_weight: ArrayLike | None
) -> Work:
    found = unwrapped(model)
    estimator = found.estimator
    task = (
        "classify"
        if is_classifier(estimator)
        else "regress"
        if is_regressor(estimator)
        else "outliers"
    )
    data, labels = _points(task, X, y, sample_weight, signed=False)
    features = len(data.features) - TASKS[task].numeric
    if features != estimator.n_features_in_:
        raise UserError(f"The model has {estimator.n_features_in_} features, but X has {features}.")
    if labels is not None and labels.tolist() != estimator.classes_.tolist():
        raise UserError(
            f"The model's classes are {checks.listed(estimator.classes_)}, but y's differ."
        )
    if scaling := found.scaling(features):
        # A regression's target stays in its own units, as it does in the pipeline.
        spare = len(data.features) - features
        center, spread = np.r_[scaling.center, [0] * spare], np.r_[scaling.spread, [1] * spare]
        data = replace(data, scaling=replace(scaling, center=center, spread=spread))
    weights = checks.as_weights(sample_weight, len(data.y))
    targets = data.X[:, -1] if labels is None else np.searchsorted(data.labels, data.y)
    fit = as_given(found, X, data.Z[:, :features], targets, weights)
    if isinstance(getattr(estimator, "class_weight", None), Mapping):
        weights = weights * class_weights(estimator)[targets.astype(int)]
        data = replace(data, weights=weights if (weights != 1).any() else None)
    chosen = read_settings({name: getattr(fit.model, name) for name in MODEL}, MODEL)
    settings = Settings(task=task, dataset="own", standardize=bool(scaling), given=True, **chosen)
    given = Given(fit, data.digest, _sentence(estimator, fit))
    return Work(settings, data, labels, checks.column_names(X), given)


def _sentence(estimator: Any, fit: Fit) -> str:
    yours = f"This is your {type(estimator).__name__}, as it is"
    if fit.gap is None:
        return f"{yours}. Its kernel is not positive semi-definite, so it has no certificate."
    gap = f"its duality gap is {fit.gap:.1g}"
    if fit.certified:
        return f"{yours}. It is exact: {gap}."
    # A large C multiplies the least slack into a large gap, so the gap alone says little of w.
    machines = fit.machines if isinstance(fit, Multiclass) else (fit,)
    try:
        distance = max(map(distance_from_optimum, machines))
    except PrecisionError:
        return f"{yours}: {gap}."
    if distance > CLOSE:
        return f"{yours}. It stopped short of the optimum: {gap}."
    return f"{yours}. It is close to the optimum: its w is off by a relative {distance:.1g}."


def _points(
    task: str,
    X: ArrayLike,
    y: ArrayLike | None,
    sample_weight: ArrayLike | None,
    signed: bool = True,
) -> tuple[Dataset, NDArray[Any] | None]:
    table, labels = checks.as_table(X).copy(), None
    n, p = table.shape
    check_size(n)
    names = checks.column_names(X) or tuple(f"x{k + 1}" for k in range(p))
    if task == "outliers":
        data = Dataset.unlabelled(table, names)
    elif y is None:
        raise UserError(f"The task {task} needs y as well as X.")
    elif TASKS[task].numeric:
        target = str(getattr(y, "name", None) or "y")
        data = Dataset.unlabelled(np.c_[table, checks.as_numbers(y, n, "y")], (*names, target))
    else:
        codes, labels = checks.as_classes(y, n, signed)
        if len(labels) > len(LETTERS):
            raise UserError(
                f"y has {len(labels):,} classes, and at most {len(LETTERS)} can be shown. "
                'For a numeric target, pass task="regress".'
            )
        data = Dataset.coded(table, codes, names, tuple(map(label_text, labels.tolist())))
    weights = checks.as_weights(sample_weight, n)
    return replace(data, weights=weights if (weights != 1).any() else None), labels
