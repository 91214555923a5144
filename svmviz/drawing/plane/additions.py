"""What a user adds to Explore's picture for an exercise: names, query points and an own line."""

import math
from dataclasses import dataclass, replace

import numpy as np

from svmviz.core.analysis.rivals import Line
from svmviz.core.arrays import Floats
from svmviz.core.errors import UserError
from svmviz.core.expressions.equations import read_equation
from svmviz.core.expressions.numbers import read_points
from svmviz.core.expressions.printing import typable
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import (
    Frame,
    Mark,
    Panel,
    Path,
    Points,
    Readout,
    Writes,
    arrows,
    joined,
    label,
)
from svmviz.drawing.plane.levels import line_across
from svmviz.drawing.plane.points import places_of
from svmviz.drawing.text.details import Details
from svmviz.drawing.text.numbers import count, number

MOST_NAMES = 60  # in one picture


def with_additions(context: FrameContext, frame: Frame) -> Frame:
    marks, side = [*frame.main.marks, *_names(context, frame.main)], frame.side
    if isinstance(side, Panel) and context.settings.kernel == "phi":
        frame = replace(frame, side=replace(side, marks=[*side.marks, *_names(context, side)]))
    try:
        line, queries = own_line(context), _queries(context)
    except UserError as error:
        return replace(
            frame, main=replace(frame.main, marks=marks), sentence=str(error), offer=None
        )
    if context.data.planar:
        marks += [
            *(_line_marks(context, line.line) if line else []),
            *_query_marks(context, queries, line),
        ]
    frame = replace(frame, main=replace(frame.main, marks=marks))
    if not line:
        return frame
    if not len(context.rows):
        share, name = context.notation.margin_share, context.notation.margin_name
        sizes = {f"‖{context.notation.w}‖": line.norm, name: 2 * share / line.norm}
        readouts = [Readout(key, number(size, 4), "own") for key, size in sizes.items()]
        said = "This is your line, with f = ±1 beside it. Add points to see their losses."
        if context.data.planar and not len(line_across(line.line, context.visible)):
            said = "Your line lies outside the picture: zoom out, under “Edit points”."
        return replace(frame, readouts=readouts, sentence=said, offer=None)
    tooltips = {
        **frame.tooltips,
        "your f": line.line(context.data.X),
        "your hinge loss": line.losses,
    }
    return replace(
        frame,
        readouts=_compared(context, line, frame),
        tooltips=tooltips,
        sentence=_verdict(context, line),
        offer=None,
    )


def with_added_details(context: FrameContext, details: Details) -> Details:
    try:
        line, queries = own_line(context), _queries(context)
    except UserError:
        return details
    tables = [
        [[title, "f", "distance", "class"]]
        + [[f"({', '.join(map(number, at))})", *_about(context, at, own)] for at in queries]
        for title, own, there in (
            ("query point", None, context.solution),
            ("query point, by your line", line, line),
        )
        if there and len(queries)
    ]
    return replace(details, tables=[*tables, *details.tables])


def _names(context: FrameContext, panel: Panel) -> list[Mark]:
    names, under_undo = context.data.names, panel.box[1] - 0.2 * np.ptp(panel.box, axis=0)
    found = [
        label("text", at, names[row], (1.6, -1.6 if (at > under_undo).all() else 1.6))
        for row, at in places_of(panel).items()
        if row < len(names) and names[row]
    ]
    return [*found[:MOST_NAMES]]


@dataclass(frozen=True, eq=False)
class OwnLine:
    line: Line  # in the data's own units
    norm: float  # of w, in the space that is fitted
    losses: Floats  # the hinge loss of each row
    margin: float  # in the space that is fitted; negative if a point is on the wrong side
    objective: float


def own_line(context: FrameContext) -> OwnLine | None:
    data, settings, rows = context.data, context.settings, context.rows
    if not settings.line.strip() or not data.two_classes:
        return None
    if (found := read_equation(settings.line, data.features).coefficients) is None:
        raise UserError("Your line needs the equation of a line, such as 2 x1 - x2 = 1/2.")
    *w, b = found.tolist()
    line, norm = Line(np.array(w), b), math.hypot(*(w * data.units.spread))
    if not norm:
        raise UserError(f"Your line needs a {context.notation.w} that is not 0.")
    heights = data.y * line(data.X)
    losses = np.where(heights < 1 - 1e-12, 1 - heights, 0)
    penalties = context.solution.bounds if context.solution else np.full(len(rows), settings.C)
    paying = (losses[rows] > 0) & (penalties > 0)
    paid = penalties[paying] @ losses[rows][paying] ** (2 if settings.hinge == "squared" else 1)
    margin = 2 * float(heights[rows].min(initial=math.inf)) / norm
    return OwnLine(line, norm, losses, margin, norm**2 / 2 + float(paid))


def _compared(context: FrameContext, own: OwnLine, frame: Frame) -> list[Readout]:
    """Each of the line's numbers, and after a stroke the SVM's."""
    notation, rows = context.notation, context.rows
    svm = context.solution if context.shows("model") else None
    margin = "none" if own.margin <= 0 else number(notation.margin_share * own.margin)
    pairs = {
        "margin": (margin, notation.margin_share * svm.margin if svm and svm.margin else None),
        "Σ hinge": (
            number(float(own.losses[rows].sum())),
            float(svm.slack[svm.violating].sum()) if svm else None,
        ),
        "objective": (
            number(notation.scale * own.objective, 4),
            notation.scale * svm.primal if svm and svm.primal else None,
        ),
    }
    help = (
        f"Your line's margin reaches to the nearest point, whatever the scale of its {notation.w}."
    )
    return [
        Readout(f"{name}, yours", yours, "own", help if name == "margin" else "")
        if theirs is None
        else Readout(
            f"{name}: yours / SVM",
            f"{yours} / {number(theirs, 4 if name == 'objective' else 3)}",
            "own",
            help if name == "margin" else "",
        )
        for name, (yours, theirs) in pairs.items()
    ] + list(frame.readouts[-1:])


def _verdict(context: FrameContext, own: OwnLine) -> str:
    wrong, inside = (
        int(np.sum(found[context.rows])) for found in (own.losses >= 1, own.losses > 0)
    )
    found = f"Your line gets {wrong} wrong" if wrong else "Your line separates the classes"
    return (
        f"{found}, with a hinge loss at {count(inside, 'point')}."
        if inside
        else f"{found}, with no loss."
    )


def _line_marks(context: FrameContext, line: Line) -> list[Mark]:
    """One handle shifts the line. The other is the tip of w, and turns and scales it."""
    box, w = context.data.units.undo(context.visible), line.w
    edges = joined(line_across(Line(w, line.b + level), box) for level in (-1, 1))
    foot = box.mean(axis=0) - w * float(line(box.mean(axis=0))) / (w @ w)
    length = 0.18 * float(np.ptp(box, axis=0).min()) / math.hypot(*w)  # of the arrow, over ‖w‖
    (x, y), (w1, w2), k = foot.tolist(), w.tolist(), 1 / length
    shift = Writes("line", [(-w1, -w2, 0)], before=f"{w1:.12g}, {w2:.12g}, ")
    turn = Writes("line", [(k, 0, -k * x), (0, k, -k * y), (-k * x, -k * y, k * (x * x + y * y))])
    return [
        Path("own-margin", edges),
        Path("own", line_across(line, box), name="your line"),
        arrows("own", foot, foot + length * w),
        Points("handle", foot[None], knob="shift", writes=shift),
        Points("handle", (foot + length * w)[None], 0.75, knob="turn", writes=turn),
    ]


def _queries(context: FrameContext) -> Floats:
    text = context.settings.queries if context.data.two_classes else ""
    return np.array([at.values for at in read_points(text, len(context.data.features))])


def _about(context: FrameContext, at: Floats, own: OwnLine | None = None) -> list[str]:
    """Its f, its distance from the boundary in feature space, and its class; by the SVM, or else
    by this line."""
    if own:
        f, norm = round(float(own.line(at)), 9), own.norm
    else:
        solution = context.solution
        assert solution
        f = round(float(solution.decision(context.data.units.apply(at)[None])[0]), 9)
        norm = solution.norm or 0
    distance = number(abs(f) / norm, 4) if norm else "none"
    return [number(f, 4), distance, context.data.classes[f > 0] if f else "on the boundary"]


def _query_marks(context: FrameContext, queries: Floats, line: OwnLine | None) -> list[Mark]:
    texts, marks = [", ".join(map(typable, at)) for at in queries], list[Mark]()
    for k, at in enumerate(queries):
        before, after = "; ".join([*texts[:k], ""]), "; ".join(["", *texts[k + 1 :]])
        writes = Writes("queries", [(1, 0, 0), (0, 1, 0)], before, after)
        marks.append(
            Points("handle", at[None], 0.8, knob=f"query {k}", writes=writes, name="query point")
        )
        said = "?"
        if context.solution and context.shows("model"):
            said = "f = {}, distance {}: {}".format(*_about(context, at))
        elif line:
            said = "your f = {}, distance {}: {}".format(*_about(context, at, line))
        marks.append(label("text", at, said, (0, 2)))
    return marks
