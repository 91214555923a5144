"""The chosen rivals in Explore: their boundaries over the 2D view, and their ROC curves."""

from dataclasses import replace

import numpy as np

from svmviz.core.analysis.roc import roc_curve
from svmviz.core.models.solution import Solution
from svmviz.data.dataset import Dataset
from svmviz.drawing.charts.held_out import held_out_chart
from svmviz.drawing.compare.rivals import (
    NO_BAYES,
    Rival,
    accuracy_text,
    boundary_of,
    fitted_rival,
)
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Frame, Offer, Panel, Path, Points
from svmviz.drawing.text.readouts import unseen

NOT_TWO = "The rivals need points of exactly two classes."
NOT_PLANAR = "Rivals need two features, except in Held out."
NOWHERE = np.full((1, 2), np.nan)  # A path of this draws nothing, but is in the legend.


def with_rivals(context: FrameContext, frame: Frame) -> Frame:
    # Only this task has the rivals' control, by which a warning could be answered.
    offered = context.settings.task == "classify"
    if not offered or not context.settings.rivals or not context.shows("model"):
        return frame
    if not context.has_both_classes:
        return _noted(frame, NOT_TWO)
    found = [fitted_rival(context, name) for name in context.settings.rivals]
    rivals = [rival for rival in found if rival]
    if not context.data.planar:
        frame = _noted(frame, NOT_PLANAR)
    else:
        frame = replace(frame, main=_overlaid(context, frame.main, rivals))
    if None in found:
        unknown = Path("rival-bayes", NOWHERE, name="Bayes: not known")
        frame = _noted(frame.drawing([unknown]), NO_BAYES)
    test, shown = unseen(context), context.settings.view == "held"
    if not test or not context.solution:
        return frame
    if not context.holds_out:
        views, *within = frame.views
        views = [replace(offer, shown=False) if shown else offer for offer in views]
        roc = Offer("ROC", {"view": "held"}, "The ROC curves on new points", shown)
        frame = replace(frame, views=[[*views, roc], *within])
    return (
        replace(frame, side=_roc_chart(context, context.solution, test, rivals)) if shown else frame
    )


def _noted(frame: Frame, note: str) -> Frame:
    return replace(frame, sentence=f"{note} {frame.sentence}")


def _overlaid(context: FrameContext, panel: Panel, rivals: list[Rival]) -> Panel:
    """The boundaries go under the points, so that they hide none."""
    paths = []
    for rival in rivals:
        at = context.data.units.undo(boundary_of(context, rival.score))
        name = f"{rival.title}: {accuracy_text(context, rival.score)}"
        paths.append(Path(rival.style, at if len(at) else NOWHERE, name=name))
    first = next(k for k, mark in enumerate(panel.marks) if isinstance(mark, Points))
    return replace(panel, marks=[*panel.marks[:first], *paths, *panel.marks[first:]])


def _roc_chart(
    context: FrameContext, solution: Solution, test: Dataset, rivals: list[Rival]
) -> Panel:
    """Each curve looks like its model's boundary. A poor one would cross the confusion matrix,
    so that is left out."""
    chart = held_out_chart(replace(context, data=test), solution)
    if len(set(test.y.tolist())) < 2:
        return chart
    curves = []
    for rival in rivals:
        curve, area = roc_curve(test.y > 0, rival.score(test.Z))
        name = f"{rival.title}, area {area:.3f}"
        curves.append(Path(rival.style, curve, name=name))
    marks = [
        replace(mark, style="boundary", name=mark.name.replace("ROC", "SVM"))
        if mark.style == "w"
        else replace(mark, name=mark.name and f"SVM {mark.name}")
        for mark in chart.marks
        if isinstance(mark, Path | Points)
    ]
    return replace(chart, marks=[*marks[:2], *curves, *marks[2:]])
