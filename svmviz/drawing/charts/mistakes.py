"""The points that the present model gets wrong when their fold is held out."""

from dataclasses import replace

import numpy as np

from svmviz.core.analysis.folds import fold_mistakes
from svmviz.core.workspace import Workspace
from svmviz.drawing.charts.folding import NO_FIT, cross_validation, fold_count, folds_name
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Computation, Panel, Points
from svmviz.drawing.plane.points import class_points, sizes
from svmviz.drawing.tasks.shared import first_features
from svmviz.drawing.text.numbers import percent

CHUNKS = 8
MOST_NAMED = 12


def is_shown(context: FrameContext) -> bool:
    return context.settings.view == "mistakes" and bool(context.data.classes)


def computation(context: FrameContext) -> Computation:
    settings = context.settings
    key = repr(("mistakes", settings.model, settings.folds, settings.seed, context.data.digest))
    return Computation(key, min(CHUNKS, fold_count(context)))


def chunk(context: FrameContext, index: int) -> list[float]:
    """For each fitted row: 1 if it is wrong, 0 if right, and `NO_FIT` if it is in another chunk."""
    validation, workspace = cross_validation(context), Workspace()
    found = np.full(len(context.rows), NO_FIT)
    for fold in range(index, fold_count(context), CHUNKS):
        found[validation.fold == fold] = fold_mistakes(
            validation, context.settings.model, fold, workspace
        )
    return list(found.tolist())


def chart(context: FrameContext) -> tuple[Panel, str]:
    done = np.zeros((0, len(context.rows))) if context.scores is None else context.scores
    wrong, data = context.rows[(done == 1).any(axis=0)], context.data
    name = f"wrong in {folds_name(context)}"
    panel = first_features(
        context,
        lambda at: [
            *class_points(context, at),
            Points("best", at[wrong], 0.7 * sizes(data, wrong), name=name),
        ],
    )
    if len(done) < computation(context).chunks:
        return panel, ""
    names = ", ".join(map(data.name_of, wrong[:MOST_NAMED]))
    names += ", …" if len(wrong) > MOST_NAMED else ""
    sentence = (
        f"{folds_name(context).capitalize()} cross-validation gets {len(wrong):,} of "
        f"{len(context.rows):,} wrong, {percent(len(wrong) / len(context.rows))}"
    )
    panel = replace(panel, ratio=context.ratio if data.planar else None)
    return panel, f"{sentence}: {names}." if names else f"{sentence}."
