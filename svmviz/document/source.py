"""From the data settings to the points that they name."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from svmviz.core.errors import UserError
from svmviz.data.catalog import DATASETS
from svmviz.data.dataset import MAX_FEATURES, Dataset
from svmviz.document.settings import PREPARATION, Settings, check_dataset
from svmviz.document.tasks import TASKS

if TYPE_CHECKING:
    from svmviz.data.reader import Selection


def title_of(data: Dataset) -> str:
    return DATASETS[data.name].title if data.name in DATASETS else data.name or "Points"


def slot(settings: Settings) -> str:
    """The name under which a browser keeps work on these points."""
    return " ".join(map(str, (settings.dataset, *settings.source.key(settings.data))))


def prepare(data: Dataset, settings: Settings) -> Dataset:
    """Hold out and standardise as the settings say; by default, real data with unlike ranges.

    A real target is standardised by default too, so that the sliders of C and ε suit its units.
    """
    standardize, task = settings.standardize, TASKS[settings.task]
    if standardize is None:
        standardize = settings.source.measured and (task.numeric or data.unlike_ranges)
    holdout = settings.holdout and bool(task.score)
    return data.prepared(standardize, holdout, settings.seed, settings.test_share)


def reprepared(data: Dataset, before: Settings, after: Settings) -> Dataset:
    """The same object for as long as the preparation is the same, so that its scaler stays."""
    names = (*PREPARATION, "seed") if after.holdout else ("standardize", "holdout")
    same = all(getattr(before, name) == getattr(after, name) for name in names)
    return data if same else prepare(data, after)


def dataset_for(settings: Settings) -> Dataset:
    check_dataset(settings.task, settings.dataset)
    data = settings.source.points(settings.data)
    return prepare(replace(data, name=settings.dataset), settings)


def own_scene(
    settings: Settings, name: str, chosen: "Selection", standardize: bool | None = None
) -> tuple[Settings, Dataset]:
    """A user's table under these settings' model."""
    if (count := len(chosen.features) + TASKS[settings.task].numeric) > MAX_FEATURES:
        raise UserError(
            f"These are {count:,} columns, and a picture takes {MAX_FEATURES:,}. Choose fewer, or "
            "fit them all with the command “svmviz fit”."
        )
    settings = replace(settings, dataset="own", standardize=standardize, view="auto", machine=None)
    settings = replace(settings, across=None, up=None)
    return settings, prepare(replace(points_of(settings.task, chosen), name=name), settings)


def points_of(task: str, chosen: "Selection") -> Dataset:
    if TASKS[task].numeric:
        columns = (*chosen.features, chosen.label)
        data = Dataset.unlabelled(np.column_stack([chosen.X, chosen.y]), columns)
    else:
        data = Dataset(chosen.X, chosen.y, chosen.features, chosen.classes)
    held = chosen.held
    return replace(data, held=held, separate_test=len(held) > 0, weights=chosen.weights)
