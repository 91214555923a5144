"""Why the width of the street is 2/‖w‖, and so why ½‖w‖² is minimised."""

import math

import numpy as np

from svmviz.core.models.solution import Solution
from svmviz.data.dataset import Dataset
from svmviz.document.controls import Slider
from svmviz.document.notation import Notation
from svmviz.document.settings import Settings
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Frame, Mark, Panel, Path, Readout, arrows, label
from svmviz.drawing.plane.levels import conics
from svmviz.drawing.plane.model import curve_marks, plane_panel
from svmviz.drawing.plane.points import binary_tooltips, drawn_f, side_points
from svmviz.drawing.plane.street import onto_level
from svmviz.drawing.text.numbers import color, number
from svmviz.lessons.kit.composing import (
    judged,
    margin_formula,
    moved,
    needs_boundary,
    one_move_objection,
    signed,
    vector,
)
from svmviz.lessons.kit.lesson import Change, Lesson
from svmviz.lessons.kit.writing import by_margin, challenge, derivation, idea, sets

START_MARGIN = math.sqrt(2) * 0.7


def points() -> Dataset:
    """The classes' nearest points are (−0.35, −0.35) and (0.35, 0.35)."""
    negative = [(-0.35, -0.35), (-1.6, 0.2), (0.1, -1.5), (-1.1, -0.9), (-1.8, -0.6), (-0.7, -1.7)]
    positive = [(0.35, 0.35), (2.1, 0.3), (0.2, 2.1), (1.3, 1.2), (2.0, 1.4), (1.1, 2.1)]
    return Dataset.of(negative, positive)


@needs_boundary
def compose(context: FrameContext, solution: Solution) -> Frame:
    assert solution.w is not None and solution.norm and solution.margin
    scale, terms = context.knobs["scale"], context.notation
    share = terms.margin_share
    norm, f = scale * solution.norm, scale * solution.f
    normal, nearest = solution.w / solution.norm, float(np.abs(f).min())
    curves = conics(solution, context.visible, scale)
    middle = onto_level(solution, solution.X[solution.support], solution.f[solution.support], 0)
    along = (
        0.27 * (context.visible[1] - context.visible[0]).min() * np.array([-normal[1], normal[0]])
    )
    foot, span = middle.mean(axis=0) - along, middle.mean(axis=0) + along
    tip = foot + scale * solution.w * 0.3
    over: list[Mark] = [
        arrows("w", foot, tip),
        label("w", tip, terms.w, normal),
        arrows("width", span, span + np.outer(_ends(terms), normal / norm)),
        label("width", span + normal / norm, number(2 * share / norm), normal),
    ]
    for k in solution.support[:4]:
        away, text = solution.y[k] * normal, f"f = {f[k]:+.2f}".replace("-", "−")
        over.append(label("text", solution.X[k] + 0.1 * away, text, away))
    slope = color("w", vector(scale * solution.w))
    if scale != 1:  # a ring says "on the margin", which would contradict the dashed lines
        context = context.hiding("support")
    frame = Frame(
        plane_panel(context, curve_marks(curves), over),
        _slope_chart(solution, scale, terms),
        [
            Readout("margin", number(share * solution.margin), "margin"),
            Readout("nearest |f|", number(nearest)),
            Readout(terms.norm_name, number(terms.scale * norm**2 / 2), "w"),
        ],
        [
            rf"f(x) = {slope} \cdot x {signed(scale * solution.b)}",
            margin_formula(norm, terms),
        ],
        _sentence(scale, terms),
        tooltips=binary_tooltips(context) | {"f": f} if scale == 1 else {"f": f},
        margin=solution.margin,
        f=drawn_f(context, scale),
    )
    reached = solution.margin >= 2 * START_MARGIN
    return judged(frame, reached, one_move_objection(context.data, points()))


def _ends(terms: Notation) -> list[int]:
    """The values of f that the margin reaches, from the boundary."""
    return [1] if terms.half_margin else [1, -1]


def _sentence(scale: float, terms: Notation) -> str:
    if scale == 1:
        margin = terms.margin_name
        return f"At this scale the nearest points have f = ±1, so {margin} is the margin."
    if scale < 1:
        return "The same line with a gentler slope, but now points break the rule y·f ≥ 1."
    return (
        f"The same line with a steeper slope: allowed, but ‖{terms.w}‖ is larger than it need be."
    )


def _slope_chart(solution: Solution, scale: float, terms: Notation) -> Panel:
    """f along w: a straight ramp, whose run from −1 to +1 is the width."""
    assert solution.norm
    norm, distance = scale * solution.norm, solution.f / solution.norm
    reach = max(2.7, 1.08 * float(np.abs(distance).max()))
    top = max(5.5, 1.08 * float(np.abs(solution.f).max()))  # not scaled, so that the slope shows
    ends, margin = np.array([-reach, reach]), 2 * terms.margin_share / norm
    marks: list[Mark] = [
        Path("margin-positive", np.column_stack([ends, [1, 1]])),
        Path("margin-negative", np.column_stack([ends, [-1, -1]])),
        Path("w", np.column_stack([ends, norm * ends]), name=f"slope ‖{terms.w}‖"),
        Path("guide", np.array([[1 / norm, 1], [1 / norm, -1]])),
        arrows("width", np.array([0, -1.0]), np.array([[k / norm, -1] for k in _ends(terms)])),
        label("width", (1 / norm, -1), f"{terms.margin_name} = {number(margin)}", (0.3, -1)),
    ]
    marks += side_points(solution.y, np.outer(distance, [1, norm]), 1.3)
    box = np.array([[-reach, -top], [reach, top]])
    return Panel(marks, box, (f"distance from the line, along {terms.w}", "f"), ratio=None)


def answer(context: FrameContext) -> Change:
    return Change(moved(context.data, {6: (1.7, 2.0)}))


SCALE = Slider(
    "scale",
    "Rescale",
    1.0,
    low=0.25,
    high=3,
    step=0.05,
    wording=lambda terms: {"label": f"Rescale {terms.w} and {terms.b} by"},
)
IDEAS = (
    idea(
        lambda terms: (
            rf"Give each point $x = (x_1, x_2)$ a score, $f(x) = {terms.tex.w}\cdot x + "
            f"{terms.tex.b}$, whose sign is the predicted class. The line is where $f = 0$, and "
            f"the vector ${terms.tex.w}$ stands at a right angle to it. In that direction $f$ "
            rf"climbs, and its slope is the vector's length, $\|{terms.tex.w}\|$."
        ),
        views="main",
    ),
    idea(
        lambda terms: (
            f"**Rescale** ${terms.tex.w}$ and ${terms.tex.b}$ together: the line stays, and only "
            r"the dashed lines $f = \pm 1$ move. So we are free to choose the scale at which the "
            r"nearest points have $f = \pm 1$."
        ),
        SCALE,
        setup=sets(scale=2.0),
    ),
    idea(
        lambda terms: (
            "At that scale, "
            + (
                "going from the line to the street's edge is a climb of 1. "
                if terms.half_margin
                else "crossing the street is a climb of 2, from $-1$ to $+1$. "
            )
            + rf"On a slope of $\|{terms.tex.w}\|$ it takes a distance of ${terms.tex.margin}$. "
            "That is the **margin**."
        ),
        views="side",
    ),
    idea(
        lambda terms: (
            f"A wide margin is a gentle slope. So the SVM minimises ${terms.tex.norm}$, "
            "under one rule "
            r"for each point: $y\,f(x) \ge 1$, where the label $y$ is $+1$ for blue and $-1$ for "
            "orange. **Rescale** to a gentler slope, and the rule breaks."
        ),
        SCALE,
    ),
)
CHALLENGE = challenge(
    lambda terms: (
        "Move one point so that the margin doubles, from "
        f"{number(terms.margin_share * START_MARGIN)} to "
        f"{number(terms.margin_share * 2 * START_MARGIN)} or more."
    ),
    setup=sets(points),
)
DERIVATION = derivation(
    lambda terms: (
        rf"Take two points $x$ and $z$ of the line. $f(x) - f(z) = {terms.tex.w}\cdot(x - z) = "
        f"0$, so ${terms.tex.w}$ is perpendicular to every direction along the line."
    ),
    lambda terms: (
        "Start on the line $f = -1$ and walk a distance $d$ along the unit vector "
        rf"${terms.tex.w}/\|{terms.tex.w}\|$. Then $f$ grows by ${terms.tex.w} \cdot "
        rf"d\,{terms.tex.w}/\|{terms.tex.w}\| = d\,\|{terms.tex.w}\|$."
    ),
    by_margin(
        lambda terms: (
            rf"You reach $f = +1$ when $d\,\|{terms.tex.w}\| = 2$, so the width is $d = "
            rf"2/\|{terms.tex.w}\|$."
        ),
        lambda terms: (
            rf"You reach the boundary when $d\,\|{terms.tex.w}\| = 1$, so the margin is $d = "
            rf"1/\|{terms.tex.w}\|$."
        ),
    ),
    lambda terms: (
        rf"The largest ${terms.tex.margin}$ is the smallest $\|{terms.tex.w}\|$, and so the "
        f"smallest ${terms.tex.norm}$, which is smooth: minimise ${terms.tex.norm}$ subject to "
        r"$y_k f(x_k) \ge 1$ for every point $k$."
    ),
)
LESSON = Lesson(
    name="margin",
    steps=[*IDEAS, CHALLENGE, *DERIVATION],
    data=points,
    settings=Settings(dataset="empty", kernel="linear", C=math.inf),
    frame=compose,
    answer=answer,
)
