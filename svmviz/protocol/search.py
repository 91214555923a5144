"""What the search finds by the trade's usual words, also where it needs another task or view."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from svmviz.core.analysis.rivals import RIVALS
from svmviz.document import controls
from svmviz.document.notation import Notation
from svmviz.document.settings import SETTINGS
from svmviz.document.tasks import TASKS
from svmviz.drawing.marks.class_styles import CLASS_STYLES


@dataclass(frozen=True)
class Requirement:
    """Unless some settings have one of the values in `when`, these are chosen first."""

    when: Mapping[str, Sequence[Any]]
    settings: Mapping[str, Any]


@dataclass(frozen=True)
class Shortcut:
    label: str
    group: str
    words: Sequence[str]  # each of which puts it first
    requires: Sequence[Requirement] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)
    focus: bool = False  # whether the control of this label then gets the focus


TASK_WORDS = {
    "classify": ("classification", "svc"),
    "regress": ("regression", "svr"),
    "outliers": ("outliers", "outlier", "anomaly", "anomalies", "novelty", "one class"),
}
RIVAL_WORDS = {
    "logistic": ("logistic regression",),
    "neighbours": ("knn", "k nn", "nearest neighbors", "nearest neighbor", "nearest neighbour"),
}
SCHEME_WORDS = {"ovr": ("one vs rest", "one vs all", "ova"), "ovo": ("one vs one",)}


def _task(*names: str) -> Requirement:
    return Requirement({"task": names}, {"task": names[0]})


def shortcuts(terms: Notation) -> Iterator[Shortcut]:
    """In `when`, "classes" is the number that the points have."""
    classify, alone = _task("classify"), Requirement({"compare": [None]}, {"compare": None})
    counts = range(3, len(CLASS_STYLES) + 1)
    several = Requirement({"classes": list(counts)}, {"dataset": "blobs"})
    two = Requirement({"classes": [2]}, {"dataset": "overlapping"})
    for name, task in TASKS.items():
        yield Shortcut(task.title, "Task", TASK_WORDS[name], [_task(name)])
    words: Sequence[str]
    fixed = Requirement({"compare": [None, "gamma", "kernel", "rivals"]}, {"compare": None})
    for slider in controls.worded((controls.C, controls.EPSILON, controls.NU), terms):
        tasks = [name for name, task in TASKS.items() if slider.name in task.parameters]
        words = ("C", "λ", "lambda", "penalty") if slider.name == "C" else (slider.name,)
        yield Shortcut(slider.label, "Model", words, [_task(*tasks), fixed], focus=True)
    counted = Requirement({"dataset": ["blobs", "empty"]}, {"dataset": "blobs"})
    words = ("multiclass", "multi class", "several classes")
    yield Shortcut(SETTINGS["k"].label, "Data", words, [classify, counted], focus=True)
    for scheme, label in controls.MULTICLASS.options.items():
        words, chosen = (scheme, *SCHEME_WORDS[scheme]), {"multiclass": scheme}
        yield Shortcut(label, controls.MULTICLASS.label, words, [classify, several], chosen)
    for name, words in RIVAL_WORDS.items():
        title = RIVALS[name].capitalize()
        yield Shortcut(title, "Rivals", words, [classify, two, alone], {"rivals": [name]})
    words = ("draw", "drawing", "canvas", "empty", "blank")
    yield Shortcut("Draw your own points", "Data", words, settings={"dataset": "empty"})
    held = {"holdout": True, "view": "held"}
    words = ("roc", "auc", "confusion matrix")
    yield Shortcut("ROC curve and confusion matrix", "View", words, [classify, two, alone], held)
