"""The lines that a room has drawn, the spread of their margins, and the SVM's line beside them."""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.errors import UserError
from svmviz.core.models.solution import Solution
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Area, Frame, Mark, Panel, Path, Readout, joined, label, segments
from svmviz.drawing.marks.ticks import round_ticks
from svmviz.drawing.plane.model import boundary_marks, plane_panel
from svmviz.drawing.plane.points import faintness
from svmviz.drawing.text.numbers import count, number

BARS = 12


def lines_frame(context: FrameContext, lines: Mapping[str, Floats], revealed: bool) -> Frame:
    """Each line is two points in the data's own units, under its student's seat."""
    data, rows = context.data, context.rows
    X, y = data.Z[rows], data.y[rows]
    if not data.planar or not context.has_both_classes:
        raise UserError("Drawing a line needs points of two classes in a plane.")
    ends = data.units.apply(np.reshape(list(lines.values()), (-1, 2))).reshape(-1, 2, 2)
    margins, wrong = scores(ends, X, y)
    svm = _svm(context)
    best = svm.margin if svm and math.isinf(svm.model.C) else None
    share = context.notation.margin_share
    margins, best = share * margins, best and share * best
    svm_wrong = int(np.sum(svm.y * svm.f <= 0)) if svm else 0
    # Where no line separates the points, all margins are 0, and the errors tell the lines apart.
    values, mark = (margins, best) if best else (wrong.astype(float), svm_wrong)
    hidden = replace(context, settings=replace(context.settings, hide=("model",)))
    drawn: list[Mark] = [_lines(ends, context.visible)]
    readouts = [Readout("lines", f"{len(ends):,}", "w")]
    if len(ends):
        top = number(margins.max()) if best else str(wrong.min())
        readouts.append(Readout("widest margin" if best else "fewest errors", top, "w"))
    sentence = "Draw the line that you think separates the classes best."
    verdicts = {}
    if revealed and svm:
        drawn += boundary_marks(
            replace(context, settings=replace(context.settings, hide=("fill",)), given=svm)
        )
        shown = number(best) if best else str(svm_wrong)
        readouts.append(Readout("the SVM's", shown, "margin"))
        sentence = "The SVM's line has the widest margin of all: no line can beat it."
        if not best:
            sentence = "No line separates these points. The linear SVM keeps their slack small."
        verdicts = {
            seat: _verdict(
                margin, errors, best, svm_wrong, 1 + int((margins > margin).sum()), len(ends)
            )
            for seat, margin, errors in zip(lines, margins.tolist(), wrong.tolist(), strict=True)
        }
    title = "margin (0 if a point is on the wrong side)" if best else "points on the wrong side"
    chart = _spread(values, mark if revealed and svm else None, title, whole=not best)
    return Frame(
        plane_panel(hidden, drawn),
        chart,
        readouts,
        sentence=sentence,
        margin=best if revealed else None,
        title="Draw your line",
        verdicts=verdicts,
    )


def scores(ends: Floats, X: Floats, y: np.ndarray) -> tuple[Floats, np.ndarray]:
    """Each line's margin and errors, with its sides given to the classes in the better way."""
    normals = _directions(ends)[:, ::-1] * [-1, 1]
    clearance = y * (normals @ X.T - (normals * ends[:, 0]).sum(axis=1)[:, None])
    clearance *= np.where((clearance <= 0).mean(axis=1) > 0.5, -1, 1)[:, None]
    return 2 * clearance.min(axis=1).clip(0), (clearance <= 0).sum(axis=1)


def _directions(ends: Floats) -> Floats:
    """Two points that coincide count as a level line."""
    angles = np.arctan2(*(ends[:, 1] - ends[:, 0]).T[::-1])
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _svm(context: FrameContext) -> Solution | None:
    """The hard margin if there is one, and else the soft margin at the stage's C."""
    soft = context.settings.C if math.isfinite(context.settings.C) else 1
    for C in (math.inf, soft):
        model = replace(context.settings.model, kernel="linear", C=C, balanced=False)
        line = context.refit(f"line at {soft == C}", model, replace(context.data, weights=None))
        if isinstance(line, Solution):
            return None if line.flat else line
    return None


def _lines(ends: Floats, box: Floats) -> Mark:
    along = _directions(ends)
    feet = ends[:, 0] + ((box.mean(axis=0) - ends[:, 0]) * along).sum(axis=1)[:, None] * along
    reach = math.dist(*box) * along
    at = segments(feet - reach, feet + reach)
    return Path("crowd", at, name="the room's lines", alpha=faintness(len(ends)))


def _verdict(
    margin: float, errors: int, best: float | None, svm_wrong: int, rank: int, of: int
) -> str:
    if not best:
        return f"Your line gets {count(errors, 'point')} wrong, and the SVM's gets {svm_wrong}."
    if errors:
        return f"Your line gets {count(errors, 'point')} wrong. The SVM's margin is {number(best)}."
    share = math.floor(100 * margin / best + 1e-9)
    return f"Your margin is {number(margin)}, {share}% of the SVM's. That is place {rank} of {of}."


def _spread(values: Floats, svm: float | None, title: str, whole: bool) -> Panel:
    """Bars of `whole` numbers each cover equally many of them, and end halfway between two."""
    top = max(float(values.max(initial=0)), svm or 0) or 1.0
    width = math.ceil((top + 1) / BARS)
    bins = np.arange(-0.5, top + width, width) if whole else np.linspace(0, top, BARS + 1)
    counts, edges = np.histogram(values, bins)
    tallest, span = max(int(counts.max()), 4), edges[-1] - edges[0]
    gap = 0.04 * span / len(counts)
    bars = (
        np.array([[left + gap, 0], [right - gap, 0], [right - gap, n], [left + gap, n]])
        for left, right, n in zip(edges, edges[1:], counts, strict=False)
    )
    marks: list[Mark] = [Area("bar", joined(bars))]
    if svm is not None:
        marks.append(Path("boundary", np.array([[svm, 0], [svm, 1.05 * tallest]])))
        marks.append(label("text", (svm, 1.05 * tallest), "SVM", (0, 1)))
    box = np.array([[edges[0] - 0.03 * span, 0], [edges[-1] + 0.08 * span, 1.15 * tallest]])
    across, up = (
        [tick for tick in round_ticks(0, end) if tick[0] % 1 == 0] for end in (top, tallest)
    )
    return Panel(marks, box, (title, "lines"), None, (across if whole else None, up))
