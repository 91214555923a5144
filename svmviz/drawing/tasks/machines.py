"""One machine of several classes, drawn as the two-class fit that it is, in its classes' styles."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from svmviz.core.models.multiclass import Multiclass
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Mark, Panel, Panel3D, Points, Second
from svmviz.drawing.marks.class_styles import class_style
from svmviz.drawing.marks.styles import STYLES
from svmviz.drawing.plane.points import class_points
from svmviz.drawing.tasks.binary_views import main_view, second_view
from svmviz.drawing.text.names import shortened


def machine_name(context: FrameContext, fit: Multiclass, index: int, longest: int = 22) -> str:
    names, pair = shortened(context.data.classes, longest), fit.pairs[index]
    positive = names[fit.classes[pair.positive]]
    if pair.negative is None:
        return f"{positive} vs rest"
    return f"{names[fit.classes[pair.negative]]} vs {positive}"


def open_machine_name(context: FrameContext) -> str:
    fit, index = context.fit, context.open_machine
    return (
        machine_name(context, fit, index)
        if isinstance(fit, Multiclass) and index is not None
        else ""
    )


def machine_views(context: FrameContext, fit: Multiclass, index: int) -> tuple[Panel, Second]:
    """Its street and its lift. In the plane, the points that it does not hold are faint."""
    data, pair, machine = context.data, fit.pairs[index], fit.machines[index]
    rows = context.rows[pair.rows]
    weights = None if data.weights is None else data.weights[rows]
    own = replace(
        data, X=data.X[rows], y=machine.y, classes=("−1", "+1"), held=rows[:0], weights=weights
    )
    # The fill has the colours of two-class data, which here belong to other classes.
    settings = replace(context.settings, hide=(*context.settings.hide, "fill"), view="auto")
    viewpoint = replace(context.viewpoint, box=context.box, stretch=context.stretched)
    viewpoint = viewpoint if data.planar else context.viewpoint
    alone = replace(context, data=own, settings=settings, viewpoint=viewpoint, given=machine)
    main, side = main_view(alone, machine), second_view(alone, machine)
    negative = "rest" if pair.negative is None else class_style(fit.classes[pair.negative])
    sides = {"negative": negative, "positive": class_style(fit.classes[pair.positive])}

    def restyled(style: str) -> str:
        prefix, dash, last = style.rpartition("-")
        wanted = {"relief": "sheet"}.get(style, prefix + dash + sides.get(last, last))
        return wanted if wanted in STYLES else style

    def recoloured(marks: Sequence[Mark], width: int) -> list[Mark]:
        at, found, place = np.full((len(data.y), width), np.nan), list[Mark](), 0
        for mark in marks:
            if isinstance(mark, Points) and mark.rows is not None:
                at[rows[mark.rows]], place = mark.at, len(found)
            else:
                found.append(replace(mark, style=restyled(mark.style)))
        return [*found[:place], *class_points(context, at, ~np.isnan(at[:, 0])), *found[place:]]

    def lifted() -> Panel3D:
        assert callable(side)
        panel = side()
        story = [replace(s, hidden=tuple(map(restyled, s.hidden))) for s in panel.story]
        return replace(panel, marks=recoloured(panel.marks, 3), story=story)

    marks = recoloured(main.marks, 2)
    if data.planar:
        others = class_points(context, data.X, ~np.isin(np.arange(len(data.y)), rows))
        marks = [*(replace(mark, alpha=0.25, name="") for mark in others), *marks]
    second = lifted if callable(side) else replace(side, marks=recoloured(side.marks, 2))
    return replace(main, marks=marks), second
