"""The dual problem: one multiplier α for each point, which is the force that it exerts."""

import math
from dataclasses import replace

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.errors import UserError
from svmviz.core.models.solution import Solution
from svmviz.data.dataset import Dataset
from svmviz.document.controls import C, Select, Slider
from svmviz.document.notation import Notation
from svmviz.document.settings import Settings
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Frame, Mark, Panel, Path, Points, Readout, arrows, label, segments
from svmviz.drawing.marks.boxes import around
from svmviz.drawing.plane.levels import conics
from svmviz.drawing.plane.model import curve_marks, plane_panel
from svmviz.drawing.plane.points import SIDES, binary_tooltips, drawn_f
from svmviz.drawing.plane.street import onto_level
from svmviz.drawing.text.numbers import color, count, number, tex
from svmviz.drawing.text.readouts import support_readout
from svmviz.lessons.kit.composing import (
    judged,
    moved,
    needs_boundary,
    one_move_objection,
    vector,
)
from svmviz.lessons.kit.lesson import Change, Lesson
from svmviz.lessons.kit.writing import challenge, derivation, idea, sets

START_C = 1.0
LARGEST_SCALE = 1.5
MOST_LABELS = 4


def points() -> Dataset:
    negative = [(-1.8, 0.6), (0.6, -1.9), (-1.7, -1.0), (-2.4, -0.4), (-0.7, -2.2), (-2.0, -2.0)]
    positive = [(0.2, 1.1), (2.3, 0.0), (1.6, 1.3), (0.6, 2.3), (2.4, 1.9), (1.6, 2.4)]
    return Dataset.of(negative, positive)


@needs_boundary
def compose(context: FrameContext, solution: Solution) -> Frame:
    assert solution.w is not None
    C, terms = solution.model.C, context.notation
    if math.isinf(C):
        raise UserError(f"This lesson needs a {terms.penalty.phrase('finite')}.")
    values, most = context.knobs["chart"] == "values", C / solution.alpha.max()
    scale = min(context.knobs["scale"], most) if values else 1.0
    alpha, limit = terms.scale * scale * solution.alpha, terms.scale * C
    dual, primal = (float(value[0]) for value in _values(solution, terms, np.array([scale])))
    blue, orange = (color(style, tex(alpha[solution.y == sign].sum())) for sign, style in SIDES)
    a = color("alpha", "α")
    relation = "=" if scale == 1 else "<"
    if scale != 1:  # the rings tell the roles at the optimum, and would contradict the dashed lines
        context = context.hiding("support")
    curves = conics(solution, context.visible, scale)
    disks = Points("weight", solution.X[solution.support], _sizes(solution, scale), name="α")
    balance = rf"Σ\,{a} y = {blue} - {orange} = 0"
    slope = color("w", vector(scale * solution.w))
    w = rf"{color('w', terms.tex.w)} = {terms.tex.factor}Σ\,{a} y x = {slope}"
    lower = color("alpha", rf"\text{{dual }} {tex(dual)}")
    upper = color("margin", rf"\text{{primal }} {tex(primal)}")
    frame = Frame(
        plane_panel(context, [*curve_marks(curves), disks], _forces(context, solution, scale)),
        _values_chart(solution, terms, scale, most) if values else _tip_to_tail(solution, terms),
        [
            support_readout(solution),
            Readout("largest α", number(alpha.max()), "alpha"),
            Readout(
                f"at the limit {terms.price}",
                str(int((alpha >= limit * (1 - 1e-9)).sum())),
                "alpha",
            ),
        ],
        [w, f"{lower} {relation} {upper}"] if values else [balance, w],
        _sentence(solution, terms, scale, values, scale == most > 1),
        tooltips=binary_tooltips(context) if scale == 1 else {"f": scale * solution.f, "α": alpha},
        margin=solution.margin,
        f=drawn_f(context, scale),
        in_use={"scale": (SCALE.low, float(most))} if most < SCALE.high else {},
    )
    return judged(frame, bool(solution.violating.any()), _objection(context, solution))


def _values(solution: Solution, terms: Notation, scales: Floats) -> tuple[Floats, Floats]:
    """The dual at each multiple of the optimal α, and the primal at that multiple of w and b."""
    assert solution.norm
    cost = (scales * solution.norm) ** 2 / 2
    slack = np.maximum(0, 1 - np.outer(scales, solution.y * solution.f)).sum(axis=1)
    dual, primal = scales * solution.alpha.sum() - cost, cost + solution.model.C * slack
    return terms.scale * dual, terms.scale * primal


def _sizes(solution: Solution, scale: float) -> Floats:
    """A disk's area is in proportion to its α."""
    return 2.9 * np.sqrt(scale * solution.alpha[solution.support] / solution.alpha.max())


def _forces(context: FrameContext, solution: Solution, scale: float) -> list[Mark]:
    """Each support vector's push, drawn on the far side of the boundary from where it acts."""
    assert solution.w is not None and solution.norm
    rows = solution.support
    X, alpha = solution.X[rows], scale * solution.alpha[rows]
    away = -np.outer(solution.y[rows], solution.w / solution.norm)
    feet = onto_level(solution, X, solution.f[rows], 0)
    size = (context.visible[1] - context.visible[0]).min()
    heads = feet + away * (0.17 * size * alpha / solution.alpha.max())[:, None]
    marks: list[Mark] = [Path("guide", segments(X, feet)), arrows("alpha", feet, heads, "force")]
    if len(rows) <= MOST_LABELS:
        for at, value, side in zip(X, alpha, -away, strict=True):
            text = number(context.notation.scale * value)
            marks.append(label("alpha", at + 0.03 * size * side, text, side))
    return marks


def _tip_to_tail(solution: Solution, terms: Notation) -> Panel:
    assert solution.w is not None
    # In the order of their angles to w, the arrows cross neither it nor each other.
    turn = np.angle(solution.y * (solution.X @ [1, 1j]) / complex(*solution.w))
    rows = solution.support[np.argsort(-turn[solution.support])]
    weights = (solution.alpha * solution.y)[rows]
    parts = weights[:, None] * solution.X[rows]
    joints = np.vstack([np.zeros(2), parts.cumsum(axis=0)])
    marks: list[Mark] = [arrows("w", joints[0], solution.w, terms.w)]
    for (sign, style), name in zip(
        SIDES, (f"{sign}α·x{terms.divisor}" for sign in "+−"), strict=True
    ):
        own = solution.y[rows] == sign
        marks.append(arrows(f"line-{style}", joints[:-1][own], joints[1:][own], name))
    middles = (joints[:-1] + joints[1:]) / 2
    room = 0.25 * np.ptp(joints, axis=0).max()  # a shorter arrow has none for a label
    for weight, term, middle in zip(weights, parts, middles, strict=True):
        if len(rows) <= MOST_LABELS and math.hypot(*term) > room:
            side = np.array([-term[1], term[0]]) / math.hypot(*term)
            side *= np.copysign(1, side @ (middle - joints.mean(axis=0)))
            style, sign_text = ("name-positive", "+") if weight > 0 else ("name-negative", "")
            marks.append(label(style, middle, f"{sign_text}{number(weight)} x", side))
    marks += [Points("dot", joints[:1]), label("w", solution.w, terms.w, (1, 1))]
    return Panel(
        marks,
        around(joints, 0.25),
        (f"{terms.w}₁", f"{terms.w}₂"),
        note="One arrow per support vector",
    )


def _values_chart(solution: Solution, terms: Notation, scale: float, most: float) -> Panel:
    assert solution.primal
    scales = np.linspace(0, LARGEST_SCALE, 151)
    allowed = np.linspace(0, min(most, LARGEST_SCALE), 61)
    here = np.column_stack(
        [[scale] * 2, np.concatenate(_values(solution, terms, np.array([scale])))]
    )
    top = max(2.6 * terms.scale * solution.primal, 1.15 * here[1, 1])
    marks: list[Mark] = [
        Path("guide", here),
        Path(
            "width", np.column_stack([scales, _values(solution, terms, scales)[1]]), name="primal"
        ),
        Path(
            "alpha", np.column_stack([allowed, _values(solution, terms, allowed)[0]]), name="dual"
        ),
        Points("dot", here),
    ]
    if most < LARGEST_SCALE:
        marks.append(
            Path("ghost", np.array([[most, 0], [most, top]]), name=f"an α reaches {terms.price}")
        )
    box = np.array([[0, 0], [LARGEST_SCALE + 0.04, top]])
    return Panel(marks, box, (f"scale of α, {terms.w} and {terms.b}", "value"), ratio=None)


def _sentence(
    solution: Solution, terms: Notation, scale: float, values: bool, stopped: bool
) -> str:
    if stopped:
        return (
            f"The forces can grow no further: one α has reached {terms.price}, the wall of the box."
        )
    if scale != 1:
        return "The dual is below the primal, and the optimum lies somewhere between them."
    if values:
        return "They meet. No line costs less than the dual, so this line is the best."
    resting = count(len(solution.y) - len(solution.support), "point")
    return f"Blue and orange push equally hard. No force at all comes from {resting}."


def _objection(context: FrameContext, solution: Solution) -> str:
    start = points()
    if objection := one_move_objection(context.data, start):
        return objection
    if context.settings.C != START_C:
        penalty = context.notation.penalty
        first = number(penalty.shown(START_C))
        return f"{penalty} must stay at {first}: start over, and move a point instead."
    role = solution.roles[(context.data.X != start.X).any(axis=1).argmax()]
    if role == "misclassified":
        return "Your point has crossed the boundary: bring it back to its own side of the street."
    if role != "inside":
        return "Another point has given way, and not yours: move yours further into the street."
    return ""


def answer(context: FrameContext) -> Change:
    return Change(moved(context.data, {2: (0.9, -0.2)}))


PENALTY = replace(C, low=0.01, high=10)
SCALE = Slider("scale", "Scale α by", 0.7, low=0.1, high=LARGEST_SCALE, step=0.05)
IDEAS = (
    idea(
        "Think of the boundary as a stiff rod. Each point pushes it away with a **force** "
        r"$\alpha$, drawn as a disk and an arrow.",
        views="main",
    ),
    idea(
        lambda terms: (
            r"**Drag a point** towards the street: outside it, $\alpha = 0$ and nothing happens. "
            r"On its edge, the point pushes as hard as it must. At the limit $\alpha = "
            f"{terms.tex.price}$ it gives way, and enters."
        ),
        PENALTY,
        views="main",
    ),
    idea(
        lambda terms: (
            f"The rod is at rest, so the forces **balance**. And they fix the line: ${terms.tex.w} "
            rf"= {terms.tex.factor}\sum \alpha\,y\,x$, which the chart adds up tip to tail."
        ),
        PENALTY,
    ),
    idea(
        lambda terms: (
            "So we can search for the forces instead of the line, which is the **dual** problem. "
            rf"Its value, $\sum\alpha - {terms.tex.cost}$, is never above the cost that we have "
            "been minimising, the **primal**. **Scale** the forces until the two meet: that proves "
            "both are optimal."
        ),
        SCALE,
        setup=sets(chart="values"),
        views="side",
    ),
)
CHALLENGE = challenge(
    lambda terms: (
        f"Here ${terms.tex.penalty} = {tex(terms.penalty.shown(START_C))}$. Move one point so "
        rf"that it has $\alpha = {terms.tex.price}$, but stays on its own side."
    ),
    setup=sets(points),
)
DERIVATION = derivation(
    lambda terms: (
        r"Put a price $\alpha_k \ge 0$ on the rule $y_k f(x_k) \ge 1 - \xi_k$, and $\mu_k \ge "
        rf"0$ on $\xi_k \ge 0$. The **Lagrangian** is $L = \tfrac12\|{terms.tex.w}\|^2 + "
        r"C\sum\xi_k - \sum\alpha_k\,(y_k f(x_k) - 1 + \xi_k) - \sum\mu_k\xi_k$. Where the "
        "rules hold, $L$ is at most the primal cost."
    ),
    lambda terms: (
        rf"Minimise $L$ over ${terms.tex.w}$, ${terms.tex.b}$ and $\xi$. Its three derivatives "
        rf"vanish when ${terms.tex.w} = \sum\alpha_k y_k x_k$, $\ \sum\alpha_k y_k = 0$ and "
        r"$\alpha_k + \mu_k = C$. Since $\mu_k \ge 0$, the last is the **box** $0 \le \alpha_k "
        r"\le C$."
    ),
    lambda terms: (
        rf"Put these back into $L$, and ${terms.tex.w}$, ${terms.tex.b}$ and $\xi$ drop out. "
        r"What is left is the **dual**, $\sum\alpha_k - \tfrac12\sum_i\sum_j \alpha_i\alpha_j "
        r"y_i y_j\ x_i\cdot x_j$. It is a lower bound on the cost, so we *maximise* it, inside "
        r"the box and with $\sum\alpha_k y_k = 0$."
    ),
    r"The problem is convex, so the best bound equals the least cost. Then every priced term of "
    r"$L$ is zero: $\alpha_k\,(y_k f(x_k) - 1 + \xi_k) = 0$ and $(C - \alpha_k)\,\xi_k = 0$. This "
    r"is **complementary slackness**: $\alpha = 0$ if $y\,f > 1$, and $\alpha = C$ if $\xi > 0$.",
    lambda terms: (
        rf"Point $k$ pushes with $-\alpha_k y_k\,{terms.tex.w}/\|{terms.tex.w}\|$. The forces "
        r"sum to zero since $\sum\alpha_k y_k = 0$, and they do not turn the rod since "
        rf"$\sum\alpha_k y_k x_k$ is parallel to ${terms.tex.w}$."
    ),
    r"In the dual the points appear only as inner products $x_i\cdot x_j$. The next lesson "
    "builds on that.",
    usual=True,
)
LESSON = Lesson(
    name="dual",
    steps=[*IDEAS, CHALLENGE, *DERIVATION],
    data=points,
    settings=Settings(dataset="empty", kernel="linear", C=START_C),
    frame=compose,
    answer=answer,
    unshown=[Select("chart", "Chart", "sum", options={"sum": "Sum", "values": "Primal and dual"})],
)
