"""The tasks, as one table: what each fits, with which settings, and how a fit is scored.

The file of the same name in `drawing/tasks/` shows a task's fit.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from svmviz.core.arrays import Floats, Ints
from svmviz.core.errors import NoFitError, UserError
from svmviz.core.exact.simplest import simplest
from svmviz.core.model import Model
from svmviz.core.models.multiclass import Multiclass
from svmviz.core.models.one_class import OneClass
from svmviz.core.models.regression import Regression, r_squared
from svmviz.core.models.solution import Solution
from svmviz.core.workspace import Workspace
from svmviz.data.dataset import Dataset

Fit = Solution | Multiclass | Regression | OneClass


@dataclass(frozen=True)
class Score:
    name: str
    key: str  # in the JSON of `svmviz fit`
    error: str  # the name of 1 − the score
    of: Callable[[Any, Floats, Ints], float]  # a fit, on rows of a data set's Z and y


@dataclass(frozen=True)
class Task:
    name: str
    title: str
    about: str  # one sentence for a newcomer
    target: Literal["two classes", "number", "none"]  # what a table gives it beside the features
    start: Mapping[str, Any]  # the settings that it opens with
    parameters: tuple[str, ...]  # its settings beside the kernel's. Compare varies the first.
    layers: Mapping[str, str]  # the layers that it calls by another name, or with "" lacks
    fit: Callable[[Workspace, Dataset, Model], Fit]  # of the training rows
    score: Score | None

    @property
    def numeric(self) -> bool:
        """Whether the data's last column is a target, and so no feature."""
        return self.target == "number"


def _binary(workspace: Workspace, data: Dataset, model: Model) -> Fit:
    y = data.y[data.training]
    if not len(y):
        raise UserError(
            "Click to add a point, or tap. “Edit points”, under the picture, chooses its class."
        )
    if y.min() == y.max() and model.bias is None:
        missing = data.classes[bool(y[0] < 0)]
        raise UserError(f"An SVM needs two classes: add a point of class {missing}.")
    return simplest(workspace.fit(data.Z[data.training], y, model, data.training_weights))


def _multiclass(workspace: Workspace, data: Dataset, model: Model) -> Fit:
    rows = data.training
    if len(np.unique(data.y[rows])) < 2:
        raise UserError(
            "An SVM needs two classes: choose one under “Edit points”, and add a point."
        )
    try:
        return workspace.fit_classes(data.Z[rows], data.y[rows], model, data.training_weights)
    except NoFitError as error:
        if not error.pair:
            raise
        # The fit knows the classes only by their indices.
        first, second = (c if c == "rest" else data.classes[int(c)] for c in error.pair)
        raise error.of_pair(first, second, "Class ") from None


def _regression(workspace: Workspace, data: Dataset, model: Model) -> Fit:
    Z = _some(data)
    return workspace.fit_regression(Z[:, :-1], Z[:, -1], model, data.training_weights)


def _one_class(workspace: Workspace, data: Dataset, model: Model) -> Fit:
    return workspace.fit_one_class(_some(data), model, data.training_weights)


def _some(data: Dataset) -> Floats:
    if not data.training.any():
        raise UserError("Click to add a point, or tap.")
    return data.Z[data.training]


def accuracy_on(fit: Solution, Z: Floats, y: Ints) -> float:
    return float(np.mean(fit.decision.positive(Z, fit.norm) == (y > 0)))


def _right_class(fit: Multiclass, Z: Floats, y: Ints) -> float:
    return float(np.mean(fit.predict(Z) == y))


def _explained(fit: Regression, Z: Floats, _: Ints) -> float:
    return r_squared(Z[:, -1], fit.decision(Z[:, :-1]))


BINARY = Task(
    name="binary",
    title="Classify",
    about="An SVM separates classes of points by the boundary with the widest margin.",
    target="two classes",
    start={"dataset": "rings", "kernel": "lift"},
    parameters=("C", "balanced", "hinge", "bias"),
    layers={},
    fit=_binary,
    score=Score("accuracy", "accuracy", "error", accuracy_on),
)
MULTICLASS = replace(
    BINARY,
    name="multiclass",
    parameters=("C", "balanced", "hinge", "bias", "multiclass"),
    fit=_multiclass,
    score=Score("accuracy", "accuracy", "error", _right_class),
)
REGRESSION = Task(
    name="regression",
    title="Regress",
    about="An SVM predicts a number by the flattest tube that holds most of the points.",
    target="number",
    start={"dataset": "sine", "kernel": "rbf", "epsilon": 0.25},
    parameters=("C", "epsilon"),
    layers={"fill": "", "margins": "The tube", "vectors": "", "slack": "Slacks"},
    fit=_regression,
    score=Score("R²", "r_squared", "1 − R²", _explained),
)
ONE_CLASS = Task(
    name="one_class",
    title="Find outliers",
    about="An SVM draws a tight region around most points, and calls the rest outliers.",
    target="none",
    start={"dataset": "islands", "kernel": "rbf"},
    parameters=("nu",),
    layers={"fill": "Fill the region", "margins": "", "vectors": "", "slack": "", "held": ""},
    fit=_one_class,
    score=None,
)
# By the value of the setting `task`. Points of more than two classes make "classify" MULTICLASS.
TASKS = {"classify": BINARY, "regress": REGRESSION, "outliers": ONE_CLASS}


def task_of(name: str, data: Dataset) -> Task:
    """The task that the setting means for these points."""
    check_points(name, data)
    return MULTICLASS if len(data.classes) > 2 else TASKS[name]


def check_points(task: str, data: Dataset) -> None:
    if bool(data.classes) != (task == "classify"):
        raise UserError(f"The task {task} cannot take points with {len(data.classes)} classes.")
    if TASKS[task].numeric and len(data.features) < 2:
        raise UserError("Regression needs two columns or more: the last is its target.")
