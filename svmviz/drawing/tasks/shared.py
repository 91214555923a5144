"""The parts that the pictures of several tasks share."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.models.machine import Machine
from svmviz.core.models.one_class import OneClass
from svmviz.core.models.regression import Regression
from svmviz.document.notation import Notation
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Mark, Offer, Panel, Points
from svmviz.drawing.marks.boxes import around
from svmviz.drawing.plane.points import CROWD, class_points, faintness, sizes
from svmviz.drawing.text.numbers import number


def cells(context: FrameContext) -> int:
    """How many cells a grid over the main view has along each axis."""
    return int(np.clip(max(context.viewpoint.size) / 7, 60, 120))


def by_row(context: FrameContext, values: Floats) -> Floats:
    """Values of the training rows as a column of the data set, with NaN for held-out rows."""
    column = np.full(len(context.data.y), np.nan)
    column[context.rows] = values
    return column


def role_column(
    context: FrameContext, fit: Regression | OneClass, names: Sequence[str]
) -> list[str]:
    codes = np.full(len(context.data.y), len(names))
    codes[context.rows] = fit.role_codes
    return list(np.array([*names, "held out"], object)[codes])


def ringed(context: FrameContext, fit: Regression | OneClass | None, at: Floats) -> list[Mark]:
    """The points at these positions, with a ring around each support vector."""
    return [*class_points(context, at), *(role_rings(context, fit, at) if fit else [])]


def role_rings(context: FrameContext, fit: Regression | OneClass, at: Floats) -> list[Mark]:
    if not context.shows("support"):
        return []
    marks: list[Mark] = []
    for code, style, name in ((2, "inside", "outside"), (1, "on-margin", "on the edge")):
        rows = context.rows[(fit.coefficients != 0) & (fit.role_codes == code)]
        ring = Points(style, at[rows], sizes(context.data, rows), name=name)
        if isinstance(fit, OneClass) or len(rows) > CROWD:
            ring = replace(ring, style=f"{style}-thin", alpha=faintness(len(rows) / 5))
        if isinstance(fit, OneClass):  # a ring off its point would look like an island's border
            ring = replace(ring, size=0.75 * ring.size)
        if len(rows):
            marks.append(ring)
    return marks


def first_features(context: FrameContext, marks_at: Callable[[Floats], list[Mark]]) -> Panel:
    """For data with no plane of their own: the first two features, or the one against its row."""
    data = context.data
    at = np.column_stack([data.X, np.arange(1.0, len(data.y) + 1)])[:, :2]
    across, up = (*data.features, "row")[:2]
    fitted = len(data.features) - context.task.numeric
    note = f"Two of the {fitted} features that are fitted." if fitted > 2 else ""
    return Panel(marks_at(at), around(at), (across, up), None, note=note)


def surface_or_chart(
    context: FrameContext, has_surface: bool, chart: str, help: str
) -> list[Offer]:
    """The choices for the second view."""
    raised = has_surface and context.settings.view != "chart"
    offer = Offer(chart, {"view": "chart"}, help, not raised)
    return [Offer("Surface", {"view": "auto"}, shown=raised), offer] if has_surface else [offer]


def machine_notes(fit: Machine, terms: Notation) -> list[str]:
    notes = [f"{terms.b} = {number(fit.b, 6)}."]
    if fit.w is not None:
        notes.insert(0, f"{terms.w} = ({', '.join(number(w, 6) for w in fit.w.tolist())}).")
    if fit.primal is not None:
        notes.append(f"The objective is {number(terms.scale * fit.primal, 6)}.")
    return [" ".join(notes)]
