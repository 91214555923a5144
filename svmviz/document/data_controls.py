"""The controls of the data, the fitting and the layers, as they stand for one document.

Streamlit's sidebar draws them, and so does the stage where there is no sidebar.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from svmviz.core.analysis.rivals import RIVALS
from svmviz.data.dataset import Dataset
from svmviz.document.controls import Control, Select, slider_of, toggle_of
from svmviz.document.notation import Notation
from svmviz.document.settings import LAYERS, SETTINGS, Settings
from svmviz.document.tasks import TASKS

SIZES = (4, 10, 20, 30, 40, 60, 80, 100, 150, 200, 300, 400, 600, 800, 1000, 1500, 2000)
FIRST_DATASETS = 3  # of each task; the others wait behind "More data"
PARTNER = {"x": "y", "y": "x", "neg": "pos", "pos": "neg", "across": "up", "up": "across"}


@dataclass(frozen=True)
class NumberBox(Control):
    """A number that is only typed. It is shown multiplied by `scale`."""

    low: float = 0
    high: float = 1
    step: float = 1
    scale: float = 1


@dataclass(frozen=True)
class Checklist(Control):
    """The setting lists the options that are ticked or, if `inverted`, those that are not."""

    options: Mapping[str, str] = field(default_factory=dict)
    inverted: bool = False


@dataclass(frozen=True)
class ControlState:
    """A control with its present value."""

    control: Control
    value: Any
    disabled: bool = False
    # For a `Select`: the settings that each option changes.
    changes: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"control": self.control.to_json()}


@dataclass(frozen=True)
class PointsSummary:
    """What the controls need to know of the points on the stage."""

    rows: int = 0
    classes: int = 0
    classes_used: int = 0  # up to the last that has a point
    standardized: bool = False
    names: Sequence[str] = ()  # of the features, while a slice is shown
    test_rows: int = 0  # of a separate test set

    @classmethod
    def of(cls, settings: Settings, data: Dataset) -> "PointsSummary":
        return cls(
            rows=len(data.y),
            classes=len(data.classes),
            classes_used=int(data.y.max(initial=0)) + 1,
            standardized=bool(data.scaling),
            names=data.features if settings.view == "slice" else (),
            test_rows=len(data.held) if data.separate_test else 0,
        )


def data_controls(settings: Settings, points: PointsSummary) -> dict[str, list[ControlState]]:
    """The rows of each section, by its title. The first section belongs to the data set."""
    standardize = ControlState(toggle_of("standardize"), points.standardized, not points.rows)
    data = [_of_source(name, settings, points) for name in settings.source.values(settings.data)]
    fitting = [*_holding_out(settings, points)]
    balances = "balanced" in TASKS[settings.task].parameters
    fitting.append(ControlState(toggle_of("balanced"), settings.balanced, not balances))
    if len(points.names) > 2:
        data += [_of_slice(name, settings, points) for name in ("across", "up")]
    (data if settings.source.measured else fitting).append(standardize)
    sections = {"Data": data, "Fitting": fitting}
    if settings.task == "classify":
        titles = {name: title.capitalize() for name, title in RIVALS.items()}
        sections["Rivals"] = [ControlState(_checklist("rivals", titles), settings.rivals)]
    w, named = Notation(settings, 0).w, {**LAYERS, **TASKS[settings.task].layers}
    layers = {name: title.format(w=w) for name, title in named.items() if title}
    sections["Show"] = [
        ControlState(replace(_checklist("hide", layers), inverted=True), settings.hide),
        ControlState(toggle_of("planes"), settings.planes),
    ]
    return sections


def _checklist(name: str, options: Mapping[str, str]) -> Checklist:
    return Checklist(name, SETTINGS[name].label, options=options, help=SETTINGS[name].help)


def _box(name: str, **changes: Any) -> NumberBox:
    slider = slider_of(name)
    return replace(NumberBox(name, slider.label, low=slider.low, high=slider.high), **changes)


def _of_source(name: str, settings: Settings, points: PointsSummary) -> ControlState:
    source = settings.source
    values, label = source.values(settings.data), source.label(name) or SETTINGS[name].label
    if options := source.options(name):
        return _position(name, label, options, values)
    if name == "k" and settings.dataset == "empty":  # a canvas keeps a class that has points
        fewest = max(points.classes_used, 2)
        help = "To remove a class, first delete its points." if fewest > 2 else ""
        return ControlState(_box(name, low=fewest, help=help), points.classes or values[name])
    if name in ("k", "seed"):
        return ControlState(_box(name, more=name == "seed"), values[name])
    stops = tuple(sorted({settings.n, *SIZES})) if name == "n" else None
    return ControlState(slider_of(name, label=label, stops=stops, help=""), values[name])


def _of_slice(name: str, settings: Settings, points: PointsSummary) -> ControlState:
    """Without a choice, a slice takes the feature that is most correlated with the class."""
    options: dict[int | None, str] = {None: "Automatic", **dict(enumerate(points.names, 1))}
    values = {k: v if (v := getattr(settings, k)) in options else None for k in ("across", "up")}
    return _position(name, SETTINGS[name].label, options, values)


def _position(
    name: str, label: str, options: Mapping[int | None, str], values: Mapping[str, Any]
) -> ControlState:
    """A feature or a class. Choosing the one that its partner has swaps the two."""
    mine, other = values[name], PARTNER[name]
    changes = {
        str(k): {name: k, other: mine if k and k == values[other] else values[other]}
        for k in options
        if mine or not k or k != values[other]
    }
    titles = {str(k): title for k, title in options.items() if str(k) in changes}
    return ControlState(Select(name, label, options=titles), str(mine), changes=changes)


def _holding_out(settings: Settings, points: PointsSummary) -> list[ControlState]:
    toggle, scored = toggle_of("holdout"), bool(TASKS[settings.task].score)
    if points.test_rows:
        help = "These data came with their own test rows, which are always held out."
        return [ControlState(replace(toggle, help=help), True, disabled=True)]
    rows = [
        ControlState(toggle, settings.holdout, not scored or not (points.rows or settings.holdout))
    ]
    if settings.holdout and scored:
        share = _box("test_share", label="Percent held out", step=0.05, scale=100)
        rows.append(ControlState(share, settings.test_share))
        if settings.source.measured:  # generated data have their seed among the data's controls
            rows.append(ControlState(_box("seed", label="Seed of the split"), settings.seed))
    return rows
