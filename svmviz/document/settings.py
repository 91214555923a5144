"""Every setting, described once: its default, its range, its label and what it decides.

The stage's controls, the sidebar, the address, the command line and the scene file all read these
descriptions. A setting's name is its key in each of them.
"""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal

from svmviz.core.analysis.rivals import RIVALS
from svmviz.core.errors import UserError
from svmviz.core.expressions.grammar import LONGEST
from svmviz.core.expressions.tree import FUNCTIONS
from svmviz.core.kernels.catalog import KERNELS
from svmviz.core.kernels.parameters import COEF0, DEGREE, GAMMA, Parameter
from svmviz.core.model import Model, with_kernel_parameters
from svmviz.data.catalog import DATASETS
from svmviz.data.catalog.entry import DataSettings, DataSource
from svmviz.data.dataset import HELD_SHARE, MAX_POINTS
from svmviz.document.fields import Choice, Field, Flag, Number, Several, Subset, Text, read_object
from svmviz.document.tasks import TASKS

LAYERS = {
    "model": "The model",
    "fill": "Fill by f",
    "margins": "Margins",
    "support": "Support vector rings",
    "vectors": "{w}, width and arrows (linear)",
    "slack": "Slacks (linear)",
    "held": "Held-out points",
}
TUNING = ("map", "errors-c", "errors-gamma", "map-degree")
CHARTS = (*TUNING, "mistakes", "held", "slice")  # the second views that are not 3D
OBJECTIVES = {"half": "½‖w‖² + C Σξ", "plain": "‖w‖² + C Σξ", "mean": "mean ξ + (λ/2)‖w‖²"}
FORMULAS = f"It may use x, x1, x2, pi, + - * / ^ and {', '.join(FUNCTIONS)}."

# What a setting decides: which points there are, how they are prepared, the model, the picture,
# or how they are all written.
Part = Literal["source", "preparation", "model", "view", "notation"]


@dataclass(frozen=True)
class Setting:
    part: Part
    kind: Field  # the values that can be typed, or given in an address
    label: str
    help: str
    stored: Field  # the values that can be stored. A user's own model may lie beyond the sliders.


def _setting(
    default: Any, part: Part, kind: Field, label: str = "", help: str = "", stored: Any = None
) -> Any:
    return field(
        default=default, metadata={Setting: Setting(part, kind, label, help, stored or kind)}
    )


def _number(parameter: Parameter) -> Number:
    low, high = parameter.typed or (parameter.low, parameter.high)
    return Number(low, high, parameter.whole, log=parameter.log)


def _of_kernel(parameter: Parameter) -> Any:
    stored = parameter.stored and Number(*parameter.stored, parameter.whole)
    help = f"{parameter.meaning[:1].upper()}{parameter.meaning[1:]}."
    return _setting(parameter.default, "model", _number(parameter), parameter.label, help, stored)


def _position(most: int) -> Number:
    """Of a feature, a class or a machine, counted from 1."""
    return Number(1, most, whole=True)


KERNEL = Choice(KERNELS)
PENALTY = Number(1e-4, 1e6, infinite=True, log=True)
NU = Number(0.01, 1)


@dataclass(frozen=True)
@with_kernel_parameters(_of_kernel)
class Settings:
    """Every control's value. None stands for the data set's own default."""

    task: str = _setting(
        "classify", "source", Choice({name: task.title for name, task in TASKS.items()}), "Task"
    )
    dataset: str = _setting(
        "rings", "source", Choice({name: each.title for name, each in DATASETS.items()}), "Data"
    )
    n: int = _setting(
        DataSettings.n, "source", Number(4, 2000, whole=True), "Points", "The number of points."
    )
    noise: float | None = _setting(
        None, "source", Number(0, 1), "Noise", "How far the points scatter."
    )
    seed: int = _setting(
        0, "source", Number(0, 999_999, whole=True), "Seed", "Which random draw is taken."
    )
    k: int | None = _setting(
        None, "source", Number(2, 8, whole=True), "Classes", "The number of classes."
    )
    x: int | None = _setting(None, "source", _position(30), "Across")
    y: int | None = _setting(None, "source", _position(30), "Up")
    neg: int | None = _setting(None, "source", _position(3), "Class −1 (orange)")
    pos: int | None = _setting(None, "source", _position(3), "Class +1 (blue)")

    standardize: bool | None = _setting(
        None,
        "preparation",
        Flag(),
        "Standardise",
        "Fit on features with mean 0 and variance 1. The axes keep their own units.",
    )
    holdout: bool = _setting(
        False,
        "preparation",
        Flag(),
        "Hold out",
        "A seeded share of each class enters neither the fit, the map nor the scaler.",
    )
    test_share: float = _setting(HELD_SHARE, "preparation", Number(0.05, 0.9), "Share held out")

    balanced: bool = _setting(
        False,
        "model",
        Flag(),
        "Balance the classes",
        "Weigh each class's slack by n / (classes × its size), as scikit-learn's "
        'class_weight="balanced" does.',
    )
    kernel: str = _setting("lift", "model", KERNEL, "Kernel")
    C: float = _setting(
        Model.C,
        "model",
        PENALTY,
        "C (λ)",
        "The penalty on slack in ½‖w‖² + C Σξ.",
        stored=Number(1e-12, 1e12, infinite=True),
    )
    gamma: float = _of_kernel(GAMMA)
    degree: int = _of_kernel(DEGREE)
    coef0: float = _of_kernel(COEF0)
    multiclass: str = _setting(
        Model.multiclass,
        "model",
        Choice({"ovo": "1 vs 1", "ovr": "1 vs rest"}),
        "Machines",
        "One-vs-one fits a machine for each pair of classes, and counts votes. One-vs-rest fits "
        "one for each class, and takes the largest f.",
    )
    epsilon: float = _setting(
        Model.epsilon,
        "model",
        Number(0, 2),
        "ε",
        "The tube's half-width: a miss of up to ε costs nothing. On standardised data it counts "
        "standard deviations of the target.",
        stored=Number(0, 1e12),
    )
    nu: float = _setting(
        Model.nu,
        "model",
        NU,
        "ν",
        "At most this share of the points lies outside, and at least this share are support "
        "vectors.",
        stored=Number(1e-9, 1),
    )
    hinge: str = _setting(
        Model.hinge,
        "model",
        Choice({"plain": "Hinge", "squared": "Squared hinge"}),
        "Loss",
        "The hinge pays for each slack ξ, and the squared hinge for ξ².",
    )
    bias: float | None = _setting(
        None,
        "model",
        Number(-1e6, 1e6),
        "Fixed b",
        "Leave it empty for the best b. With 0 the boundary has no bias.",
    )
    phi: str = _setting(
        Model.phi, "model", Text(LONGEST), "φ(x) =", f"A list of values. {FORMULAS}"
    )
    formula: str = _setting(
        Model.formula,
        "model",
        Text(LONGEST),
        "K(x, z) =",
        f"One number, of z, z1 and z2 too. {FORMULAS}",
    )

    objective: str = _setting("half", "notation", Choice(OBJECTIVES), "Objective")
    margin: str = _setting("full", "notation", Choice({"full": "2/‖w‖", "half": "1/‖w‖"}), "Margin")
    width: str = _setting(
        "gamma",
        "notation",
        Choice({"gamma": "γ", "sigma": "σ", "tau": "τ"}),
        "Width of rbf",
        "γ = 1/(2σ²), and τ is another name for σ.",
    )
    symbols: str = _setting(
        "w",
        "notation",
        Choice({"w": "w, b", "w0": "w, w₀", "theta": "θ, θ₀", "beta": "β, β₀"}),
        "Symbols",
    )

    line: str = _setting(
        "",
        "view",
        Text(3 * LONGEST),
        "Your line",
        "An equation such as x1 + x2 = 3, also of a curve, or the weights and then the bias. "
        "Several may have names, as in A: x1 = 1; B: x2 = 2. A line's handles can be dragged.",
    )
    measure: str = _setting(
        "none",
        "view",
        Choice({"none": "None", "distance": "Distance", "slack": "Slack", "f": "f"}),
        "At each point",
        "What is written at each point, by your line. A curve has only f.",
    )
    fade: bool = _setting(
        False, "view", Flag(), "Fade the others", "Fade the points that are not support vectors."
    )
    queries: str = _setting(
        "",
        "view",
        Text(LONGEST),
        "Query points",
        "Points without a class, such as 1, 2; 0, 3/2. They can be dragged.",
    )
    snap: float | None = _setting(
        None,
        "view",
        Number(1e-6, 1e6),
        "Snap to",
        "Dragged and added points go to multiples of this.",
    )
    folds: int = _setting(
        5,
        "view",
        Number(2, MAX_POINTS, whole=True),
        "Folds",
        "Of the cross-validation. As many as there are points, or more, is leave-one-out.",
    )
    machine: int | None = _setting(None, "view", _position(28))  # the one that is shown alone
    view: str = _setting("auto", "view", Choice(("auto", "surface", "features", "chart", *CHARTS)))
    # How far Tune's ranges are moved: C to its lower or upper half, and γ by decades.
    c_shift: int = _setting(0, "view", Number(-1, 1, whole=True))
    gamma_shift: int = _setting(0, "view", Number(-3, 0, whole=True))
    across: int | None = _setting(None, "view", _position(1000), "Slice across")
    up: int | None = _setting(None, "view", _position(1000), "Slice up")
    hide: tuple[str, ...] = _setting((), "view", Subset(LAYERS), "Show")
    planes: bool = _setting(False, "view", Flag(), "Margin planes (3D)")
    rivals: tuple[str, ...] = _setting(
        (),
        "view",
        Subset(RIVALS),
        "Rivals",
        "Other classifiers of the same points, for two classes only.",
    )
    given: bool = _setting(False, "view", Flag())  # in a notebook: the user's model, not our fit
    # Compare: what differs between the panels, and the values that it takes.
    compare: str | None = _setting(None, "view", Choice(("C", "gamma", "grid", "kernel", "rivals")))
    Cs: tuple[float, ...] = _setting((0.01, 0.1, 1.0, 100.0), "view", Several(PENALTY))
    nus: tuple[float, ...] = _setting((0.02, 0.1, 0.3, 0.6), "view", Several(NU))
    gammas: tuple[float, ...] = _setting((0.1, 1.0, 10.0, 100.0), "view", Several(_number(GAMMA)))
    kernels: tuple[str, ...] = _setting(("linear", "lift", "poly", "rbf"), "view", Several(KERNEL))

    @property
    def model(self) -> Model:
        return Model(**{name: getattr(self, name) for name in MODEL})

    @property
    def source(self) -> DataSource:
        return DATASETS[self.dataset]

    @property
    def data(self) -> DataSettings:
        return DataSettings(
            **{each.name: getattr(self, each.name) for each in fields(DataSettings)}
        )

    def to_json(self) -> dict[str, Any]:
        return settings_json(vars(self))

    @classmethod
    def from_json(cls, value: object) -> "Settings":
        return cls(**read_settings(value, KINDS))

    @classmethod
    def from_query(cls, query: Mapping[str, str]) -> tuple["Settings", list[str]]:
        """The settings in an address, and a notice for each value that was not usable."""
        settings, notices = cls(), []
        for name in KINDS:
            if name in query:
                try:
                    settings = replace(settings, **{name: KINDS[name].read(name, query[name])})
                except UserError as error:
                    notices.append(f"In the address, {error} The default is used.")
        try:
            return settings.completed(query), notices
        except UserError as error:
            notices.append(f"In the address, {error} The data set's task is used.")
            return replace(settings, task=settings.source.task), notices

    def in_force(self) -> "Settings":
        """With the kernel that is drawn: Compare can vary γ only under one that has it."""
        lacks = "gamma" not in KERNELS[self.kernel].parameters
        return replace(self, kernel="rbf") if lacks and self.compare in ("gamma", "grid") else self

    def completed(self, given: Collection[str]) -> "Settings":
        """A data set that is `given` alone brings its task, and a task alone its start."""
        if "task" not in given:
            return replace(self, task=self.source.task or self.task)
        if "dataset" not in given:
            return replace(
                self, **{k: v for k, v in TASKS[self.task].start.items() if k not in given}
            )
        check_dataset(self.task, self.dataset)
        return self


SETTINGS: dict[str, Setting] = {each.name: each.metadata[Setting] for each in fields(Settings)}
KINDS: dict[str, Any] = {name: setting.kind for name, setting in SETTINGS.items()}
SOURCE, PREPARATION, MODEL, NOTATION = (
    tuple(name for name, setting in SETTINGS.items() if setting.part == part)
    for part in ("source", "preparation", "model", "notation")
)


def check_dataset(task: str, dataset: str) -> None:
    if (its := DATASETS[dataset].task) not in (task, ""):
        raise UserError(f"the data set {dataset} is for the task {its}, not {task}.")


def read_settings(value: object, names: Collection[str]) -> dict[str, Any]:
    """Some of these settings, checked. A null one is left out."""
    given = read_object("settings", value, names)
    return {
        name: SETTINGS[name].stored.read(name, item)
        for name, item in given.items()
        if item is not None
    }


def settings_json(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: _json(value) for name, value in values.items()}


def _json(value: object) -> object:
    if isinstance(value, tuple):
        return list(map(_json, value))
    return "inf" if value == math.inf else value
