"""Turning the boundary on show into a pin."""

import math

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.errors import UserError
from svmviz.document.settings import MODEL
from svmviz.document.tasks import MULTICLASS, TASKS
from svmviz.document.viewpoint import Pin
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Frame
from svmviz.drawing.tasks.machines import open_machine_name
from svmviz.drawing.text.readouts import on_show, scores_text, settings_text

PINNED = ("boundary", "border", "curve")  # styles
STRIDE = 5  # pixels between a pin's vertices; fewer digits and vertices keep links short


def pin_of(context: FrameContext, frame: Frame, of_the_fit: bool) -> Pin:
    """A lesson may draw another boundary than its fit's, and its pin then has no scores."""
    if not context.data.planar:
        raise UserError("Only a boundary among two features can be pinned.")
    pixel = np.ptp(context.data.units.undo(context.visible), axis=0) / context.viewpoint.size
    drawn = [mark.at for mark in frame.main.marks if mark.style in PINNED]
    parts = (part for at in drawn for part in np.split(at, np.flatnonzero(np.isnan(at[:, 0]))))
    lines = (part[np.isfinite(part[:, 0])] for part in parts)
    paths = tuple(_thinned(line, pixel) for line in lines if len(line) > 1)
    if not paths:
        raise UserError("There is no boundary to pin.")
    if not of_the_fit or not context.fit:
        return Pin(paths)
    others = {name for task in (*TASKS.values(), MULTICLASS) for name in task.parameters}
    others -= {*context.task.parameters}
    settings = {name: getattr(context.settings, name) for name in MODEL if name not in others}
    # How the points were prepared is part of the model. A generator's seed would change them.
    settings |= {"standardize": bool(context.data.scaling), "holdout": context.settings.holdout}
    if context.settings.holdout:
        settings["test_share"] = context.settings.test_share
        settings |= {"seed": context.settings.seed} if context.settings.source.measured else {}
    words = [settings_text(context)]
    if machine := open_machine_name(context):
        settings["machine"], words = context.settings.machine, [machine, *words]
    if context.data.scaling:
        words.append("standardised")
    scores = scores_text(*on_show(context, context.fit), context.notation)
    return Pin(paths, settings, ", ".join(words), scores)


def _thinned(line: Floats, pixel: Floats) -> Floats:
    walked = np.r_[0, np.hypot(*(np.diff(line, axis=0) / pixel).T).cumsum()]
    stride = min(STRIDE, walked[-1] / 12) or 1
    kept = np.r_[True, np.diff(walked // stride)[:-1] > 0, True]
    decimals = [-math.floor(math.log10(size / 3)) for size in pixel]
    return np.array(
        [[round(v, d) for v, d in zip(p, decimals, strict=True)] for p in line[kept].tolist()]
    )
