"""The SVM as the shortest bridge between the two classes' convex hulls."""

import math
from dataclasses import replace

import numpy as np

from svmviz.core.analysis.geometry import Bridge, bridge, reduced_hull
from svmviz.core.errors import NotSeparableError
from svmviz.core.models.solution import ON_MARGIN, Solution
from svmviz.data.dataset import Dataset
from svmviz.document.controls import HARD, C
from svmviz.document.settings import Settings
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Area, Frame, Mark, Panel, Path, Points, Readout, label, segments
from svmviz.drawing.marks.boxes import closed
from svmviz.drawing.plane.levels import conic
from svmviz.drawing.plane.model import plane_panel
from svmviz.drawing.plane.points import SIDES
from svmviz.drawing.text.numbers import color, number, tex
from svmviz.lessons.kit.composing import (
    framed,
    judged,
    moved,
    one_move_objection,
    trouble,
    vector,
    with_svm,
)
from svmviz.lessons.kit.lesson import Change, Lesson
from svmviz.lessons.kit.writing import challenge, derivation, idea, sets

WINDOW = np.array([[-3.0, -3.0], [3.0, 3.0]])
GOAL, LEAST_CAP = 1.5, 0.25


def points() -> Dataset:
    """The closest points are (−0.5, −0.25), and (0.5, 0.25) on the first edge of class +1."""
    negative = [(-0.5, -0.25), (-1.7, 0.9), (-2.6, -0.2), (-2.1, -1.9), (-0.6, -2.3), (-1.5, -0.6)]
    positive = [(1.1, -0.95), (0.1, 1.05), (0.7, 2.4), (2.2, 2.0), (2.6, 0.2), (1.5, 0.9)]
    return Dataset.of([*negative, (-1.3, -1.5)], [*positive, (1.2, 1.7)])


def compose(context: FrameContext) -> Frame:
    context = framed(context, WINDOW)
    solution, (reason, offer) = context.solution, trouble(context)
    if not solution or reason:
        if isinstance(context.error, NotSeparableError):
            reason = "The hulls overlap, so no line separates the classes and there is no bridge."
        chart = _shares_panel([label("text", (0, 0.5), "no bridge, so no shares", (0, 0))])
        return Frame(plane_panel(context, _hulls(context, 1)), chart, sentence=reason, offer=offer)
    assert solution.w is not None and solution.margin
    span = bridge(solution)
    ends, gap = np.array([span.negative, span.positive]), span.positive - span.negative
    # A whole hull ends in a corner at p−, with room beside it. A reduced one has room inside.
    aside = (gap if span.cap < 1 else gap[::-1] * [-1, 1]) / span.length
    over: list[Mark] = [
        Path("w", ends, name="bridge"),
        Points("dot", ends),
        label("name-positive", span.positive + 0.12 * gap / span.length, "p+", gap / span.length),
        label("name-negative", span.negative - 0.15 * aside, "p−", -aside),
    ]
    under = [*_hulls(context, span.cap), Path("boundary", conic(solution, 0, context.visible))]
    terms = context.notation
    total, factor = color("alpha", "s"), terms.tex.factor
    difference = f"{color('positive', 'p_+')} - {color('negative', 'p_-')}"
    formulas = [
        rf"\|{difference}\| = {color('w', tex(span.length))}",
        rf"{color('w', terms.tex.w)} = {factor}{total}\,({difference}) = "
        rf"{color('alpha', tex(span.total))} \cdot {vector(gap)}",
    ]
    readouts = [
        Readout("bridge", number(span.length), "w"),
        Readout("margin", number(context.notation.margin_share * solution.margin), "margin"),
    ]
    if math.isfinite(span.cap):
        readouts.append(
            Readout("cap, 1/(ns)" if terms.mean else "cap, C/s", number(span.cap), "alpha")
        )
    frame = Frame(
        plane_panel(context, under, over),
        _weight_chart(solution, span),
        readouts,
        formulas,
        _sentence(solution, span),
    )
    frame = with_svm(frame, context, {"share": span.weights})
    reached = span.length >= GOAL
    return judged(frame, reached, _objection(context, span) if reached else "")


def _objection(context: FrameContext, span: Bridge) -> str:
    if objection := one_move_objection(context.data, points()):
        return objection
    if context.separable("linear"):
        return "The whole hulls do not overlap yet: drag one point into the other class's hull."
    if span.cap < LEAST_CAP:
        return (
            f"The bridge is long enough, but the cap is under {LEAST_CAP}: "
            f"{context.notation.harder} a little."
        )
    return ""


def _hulls(context: FrameContext, cap: float) -> list[Mark]:
    """Each hull's outline, and what is left of it under the cap."""
    marks: list[Mark] = []
    for sign, style in SIDES:
        X = context.data.X[context.data.y == sign]
        whole = closed(reduced_hull(X))
        reduced = closed(reduced_hull(X, cap)) if cap < 1 else whole
        marks += [
            Path(f"edge-{style}", whole),
            Area(f"area-{style}", reduced),
            Path(f"line-{style}", reduced),
        ]
    return marks


def _sentence(solution: Solution, span: Bridge) -> str:
    if solution.slack.max() <= ON_MARGIN:
        return "No point is inside the street: the bridge spans it, and is halved."
    if span.cap >= 1 - 1e-9:
        return "The hulls are still whole, but the street has grown wider than the bridge."
    if (solution.alpha == solution.bounds).all():
        return "All the shares are equal: each hull has shrunk to the mean of its class."
    return f"No share may exceed {number(span.cap)}, so the hulls draw in from the corners."


def _weight_chart(solution: Solution, span: Bridge) -> Panel:
    """Each point's share of its class's end of the bridge, with the nearest points innermost."""
    marks: list[Mark] = []
    for sign, style in SIDES:
        rows = np.flatnonzero(solution.y == sign)
        rows = rows[np.argsort(sign * solution.f[rows].round(6), kind="stable")]
        places = sign * (0.04 + (np.arange(len(rows)) + 0.5) / len(rows))
        tops = np.column_stack([places, span.weights[rows]])
        marks += [
            Path(f"line-{style}", segments(tops * [1, 0], tops)),
            Points(style, tops, 1.3, rows),
        ]
    if span.cap <= 1:
        marks.insert(0, Path("alpha", np.array([[-2, span.cap], [2, span.cap]]), name="cap"))
        marks.append(label("alpha", (1.05, span.cap), f"cap {number(span.cap)}", (-1, 1)))
    return _shares_panel(marks)


def _shares_panel(marks: list[Mark]) -> Panel:
    box = np.array([[-1.1, -0.05], [1.1, 1.1]])
    ticks = [(-0.55, "in p−"), (0.55, "in p+")]
    return Panel(marks, box, ("the points", "share α / s"), ratio=None, ticks=(ticks, None))


def answer(context: FrameContext) -> Change:
    return Change(moved(context.data, {0: (0.9, 0.6)}), settings={"C": 0.1})


PENALTY = (replace(C, low=10**-2.4, high=10), HARD)
IDEAS = (
    idea(
        "Stretch a rubber band around each class. It encloses the **convex hull**: every weighted "
        "average of the class's points.",
        views="main",
    ),
    idea(
        lambda terms: (
            r"The hulls' closest points are $\textcolor{positive}{p_+}$ and "
            r"$\textcolor{negative}{p_-}$. The SVM halves the $\textcolor{w}{\text{bridge}}$ "
            "between them at a right angle, and the bridge's length is "
            f"{'twice ' if terms.half_margin else ''}the margin. The chart shows each "
            r"point's share in these two averages: its $\alpha$ over its class's total, "
            r"$\textcolor{alpha}{s}$."
        )
    ),
    idea(
        lambda terms: (
            "**Drag** a corner into the other hull: then there is no bridge and no line. The cure "
            rf"is to allow no $\alpha$ above a limit ${terms.tex.price}$, which puts a "
            r"$\textcolor{alpha}{\text{cap}}$ on the shares."
        )
    ),
    idea(
        lambda terms: (
            f"**{terms.penalty.phrase('Lower')}**, and the hulls shrink towards their means and "
            "come apart. The boundary stays at a right angle to the bridge between these **reduced "
            "hulls**, but need not halve it. This is the next lesson's *soft* margin."
        ),
        *PENALTY,
        setup=sets(C=0.2),
    ),
)
CHALLENGE = challenge(
    "Move one point so that the hulls overlap. "
    f"Then get a bridge ≥ {GOAL} with a cap ≥ {LEAST_CAP}.",
    *PENALTY,
    setup=sets(points),
)
DERIVATION = derivation(
    lambda terms: (
        rf"The SVM gives each point a weight $\alpha_k \ge 0$, with ${terms.tex.w} = \sum "
        r"\alpha_k y_k x_k$. The weights of each class add up to the same total, $s = "
        r"\tfrac12\sum\alpha_k$."
    ),
    lambda terms: (
        r"So $p_\pm = \sum_{y_k = \pm 1} (\alpha_k / s)\,x_k$ is a weighted average of one "
        rf"class, and lies in its hull. And ${terms.tex.w} = s\,(p_+ - p_-)$ is parallel to "
        "the bridge."
    ),
    r"With a hard margin, $p_+$ averages points with $f = 1$, and $p_-$ points with $f = -1$. The "
    "bridge spans the street, which neither hull enters, so no bridge is shorter.",
    r"A soft margin adds the rule $\alpha_k \le C$, so no share $\alpha_k/s$ exceeds $C/s$. "
    r"Then $p_\pm$ are the closest points of the hulls under that cap, and the bridge's length is "
    "no longer the street's width.",
    usual=True,
)
LESSON = Lesson(
    name="hulls",
    steps=[*IDEAS, CHALLENGE, *DERIVATION],
    data=points,
    settings=Settings(dataset="empty", kernel="linear", C=math.inf, hide=("support",)),
    frame=compose,
    answer=answer,
)
