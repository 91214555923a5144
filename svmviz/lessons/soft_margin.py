"""Slack, the hinge loss, and the penalty C that trades them against the margin."""

import math
from dataclasses import replace

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.errors import NotSeparableError
from svmviz.core.models.solution import ROLES, Solution
from svmviz.core.scaling import Scaling
from svmviz.data.dataset import Dataset
from svmviz.document.controls import HARD, C, Select, Slider
from svmviz.document.notation import Notation
from svmviz.document.settings import Settings
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import (
    Area,
    ClickTarget,
    Frame,
    Mark,
    Panel,
    Path,
    Points,
    label,
    segments,
)
from svmviz.drawing.marks.ticks import round_ticks
from svmviz.drawing.plane.model import model_panel
from svmviz.drawing.plane.points import drawn_f, side_points
from svmviz.drawing.text.numbers import color, count, number, tex
from svmviz.drawing.text.readouts import margin_readout, slack_readout, support_readout
from svmviz.lessons.kit.composing import (
    framed,
    judged,
    objective_formula,
    points_moved,
    trouble,
    with_svm,
)
from svmviz.lessons.kit.lesson import Change, Lesson
from svmviz.lessons.kit.writing import challenge, derivation, idea, sets

WINDOW = np.array([[-3.0, -3.0], [3.0, 3.0]])
LOWEST, HIGHEST = -2, 2  # powers of ten of C
POWERS = np.linspace(LOWEST, HIGHEST, 17)
GOAL, MOST_SUPPORT = 2, 7


def points() -> Dataset:
    """The last point is the outlier."""
    negative = [
        *[(-1.3, 0.3), (-0.5, -1.1), (-1.9, 0.9), (-1.5, -0.6), (-0.2, -2.0)],
        *[(-2.3, -0.3), (-1.1, -1.7), (-2.0, -1.4), (-1.6, -2.3)],
    ]
    positive = [
        *[(0.4, 1.2), (1.3, -0.3), (1.2, 0.8), (0.2, 2.1), (2.0, -0.9)],
        *[(2.1, 0.4), (1.1, 1.9), (2.1, 1.5), (-0.65, -0.25)],
    ]
    return Dataset.of(negative, positive)


def in_units(context: FrameContext) -> FrameContext:
    scaling = Scaling(np.zeros(2), np.full(2, 1 / context.knobs["units"]))
    return replace(context, data=replace(context.data, scaling=scaling))


def compose(context: FrameContext) -> Frame:
    units, original = context.knobs["units"], context.data
    context = in_units(framed(context, WINDOW))
    main = _plane(context, units)
    solution, (reason, offer) = context.solution, trouble(context)
    along = context.knobs["chart"] == "along"
    if not solution or reason:
        broken = isinstance(context.error, NotSeparableError)
        if broken:
            reason = "No line separates these points, so there is no hard margin."
        side = _along_chart(context) if along and (broken or solution) else None
        return Frame(main, side, sentence=reason, offer=offer, f=drawn_f(context))
    assert solution.norm
    terms = context.notation
    slack = np.where(solution.violating, solution.slack, 0)
    wrong = int((solution.role_codes == ROLES.index("misclassified")).sum())
    frame = Frame(
        main,
        _along_chart(context) if along else _hinge_chart(solution, slack),
        [
            margin_readout(solution, terms),
            slack_readout(solution),
            support_readout(solution),
        ],
        _formulas(solution, slack, units, terms),
        _sentence(solution, slack, wrong),
    )
    frame = with_svm(frame, context)
    return judged(frame, 2 / solution.norm >= GOAL, _objection(original, units, solution, terms))


def _objection(data: Dataset, units: float, solution: Solution, terms: Notation) -> str:
    if units != 1 or points_moved(data, points()):
        return f"The points have changed: start over, and use {terms.penalty} alone."
    if (held_by := len(solution.support)) > MOST_SUPPORT:
        cure = terms.harder
        return f"The margin is wide enough, but {held_by} support vectors are too many: {cure}."
    return ""


def _plane(context: FrameContext, units: float) -> Panel:
    """In other units the points stay where they are, and the numbers on the axes change."""
    panel = model_panel(context)
    if units == 1:
        return panel
    ends = context.visible.T.tolist()
    x, y = ([(at / units, text) for at, text in round_ticks(low, high, 7)] for low, high in ends)
    return replace(panel, ticks=(x, y))


def _formulas(solution: Solution, slack: Floats, units: float, terms: Notation) -> list[str]:
    assert solution.norm
    if math.isinf(C := solution.model.C):
        cost = color("w", tex(terms.scale * solution.norm**2 / 2))
        none = f"{color('slack', 'Σ ξ')} = {color('slack', '0')}"
        return [f"{color('w', terms.tex.norm)} = {cost}", none]
    formulas = [objective_formula(terms, solution.norm, float(slack.sum()))]
    if units != 1:
        now, then = (tex(terms.penalty.shown(value)) for value in (C, C * units**2))
        by = "/" if terms.mean else r"\cdot"
        formulas.append(
            rf"\text{{in the old units: }} {terms.tex.penalty} = {now} {by} {tex(units)}^2 = {then}"
        )
    return formulas


def _sentence(solution: Solution, slack: Floats, wrong: int) -> str:
    if math.isinf(solution.model.C):
        return "The hard margin allows no slack, so a single point can decide everything."
    if not slack.any():
        return "Slack is so dear that none is bought: this is the hard margin."
    paying = count(int(np.count_nonzero(slack)), "point")
    return f"The SVM pays slack for {paying}, and leaves {wrong or 'none'} on the wrong side."


def _hinge_chart(solution: Solution, slack: Floats) -> Panel:
    """The loss with every point on it. Points far on their own side gather at the right end."""
    low, high = min(-1.5, 1.1 * float((solution.y * solution.f).min())), 4.0
    at = np.column_stack([np.minimum(solution.y * solution.f, high - 0.15), slack])
    top, paying = 1.3 - low, at[slack > 0]
    marks: list[Mark] = [
        Area("area", np.array([[-1, -1], [1, -1], [1, top], [-1, top]]), name="street"),
        Path("guide", np.array([[low, 1], [0, 1], [0, 0], [high, 0]]), name="error: 0 or 1"),
        Path("text", np.array([[low, 1 - low], [1, 0], [high + 1, 0]]), name="hinge loss"),
        Path("slack", segments(paying * [1, 0], paying)),
        *side_points(solution.y, at, 1.4)[::-1],  # the outlier's class on top
    ]
    ticks = [(k, number(k)) for k in range(-1, 4)] + [(high - 0.15, "more")]
    if low <= -2:
        ticks.append((math.ceil(low), number(math.ceil(low))))
    box = np.array([[low, -0.15], [high + 0.2, top]])
    return Panel(marks, box, ("y·f(x)", "slack ξ"), ratio=None, ticks=(ticks, None))


def _measures(fit: object, share: float) -> list[float]:
    if not isinstance(fit, Solution):
        return [math.nan] * 3
    margin = share * fit.margin if fit.margin and not fit.flat else math.nan
    slack = fit.slack[fit.violating]
    return [len(fit.support), float(slack.sum()), margin]


def _along_chart(context: FrameContext) -> Panel:
    """Three strips over one axis of C, each from 0 to its largest value. A click sets C."""
    model, penalty = context.settings.model, context.notation.penalty
    share = context.notation.margin_share
    fits = (context.refit(f"C {k}", replace(model, C=10.0**k)) for k in POWERS)
    table, current = (
        np.array([_measures(fit, share) for fit in fits]),
        _measures(context.fit, share),
    )
    powers, here = POWERS, min(math.log10(model.C), HIGHEST + 0.3)
    if LOWEST <= here <= HIGHEST:
        row = int(POWERS.searchsorted(here))
        powers, table = np.insert(POWERS, row, here), np.insert(table, row, current, axis=0)
    marks: list[Mark] = [Path("guide", np.array([[here, -1], [here, 4]]))]
    ticks = []
    for k, (name, style) in enumerate(
        [("support vectors", "alpha"), ("Σξ", "slack"), ("margin", "width")]
    ):
        most = float(np.nan_to_num([*table[:, k], current[k]]).max()) or 1.0
        marks.append(Path(style, np.column_stack([powers, k + 0.78 * table[:, k] / most])))
        if not math.isnan(current[k]):
            marks.append(Points("dot", np.array([[here, k + 0.78 * current[k] / most]])))
            name += f" = {number(current[k])}"
        marks.append(label(style, (HIGHEST + 0.2, k + 0.89), name, (-1, 0)))
        ticks += [(k, "0"), (k + 0.78, number(most, 2))]
    decades = [(k, number(penalty.shown(10.0**k), 2)) for k in range(LOWEST, HIGHEST + 1)]
    return Panel(
        marks,
        np.array([[LOWEST - 0.1, -0.06], [HIGHEST + 0.4, 3.0]]),
        (penalty.symbol, ""),
        ratio=None,
        ticks=([*decades, (HIGHEST + 0.36, number(penalty.shown(math.inf)))], ticks),
        targets=[ClickTarget((k, 1.5), {"C": float(f"{10**k:.3g}")}) for k in POWERS.tolist()],
    )


def answer(context: FrameContext) -> Change:
    return Change(settings={"C": 0.3})


PENALTY = replace(C, low=10.0**LOWEST, high=10.0**HIGHEST)
IDEAS = (
    idea(
        "So far no point may enter the street: a **hard margin**. Here one blue outlier squeezes "
        "it. **Drag it** in among the orange points, and no line is left.",
        setup=sets(points),
        views="main",
    ),
    idea(
        r"So let a point break the rule, by its **slack** $\xi$: $y\,f(x) \ge 1 - \xi$. Slack is 0 "
        "up to the point's own edge of the street, 1 on the boundary, and more beyond. The chart "
        "shows this **hinge loss**.",
        setup=sets(C=1.0),
    ),
    idea(
        lambda terms: (
            f"The SVM now minimises ${terms.tex.objective}$: a wide street, but "
            "little slack. "
            + (
                "**Raise λ**, the price of a steep $f$,"
                if terms.mean
                else "**Lower C**, the price of slack,"
            )
            + " and the street widens. Every point with slack is a support vector too."
        ),
        PENALTY,
        HARD,
        setup=sets(C=0.1),
    ),
    idea(
        lambda terms: (
            "This chart shows the whole trade. As "
            f"${terms.tex.penalty}$ {terms.penalty.word('rises')}, the SVM buys less slack, and "
            f"the street narrows. Pick any place in the chart to try that ${terms.tex.penalty}$."
        ),
        PENALTY,
        HARD,
        setup=sets(C=1.0, chart="along"),
        views="side",
    ),
    idea(
        lambda terms: (
            "Now change the **units**. Multiplying every coordinate by 10 acts like "
            f"{terms.penalty.word('multiplying')} ${terms.tex.penalty}$ by 100. So no "
            f"${terms.tex.penalty}$ is good for all data."
        ),
        Slider("units", "Units ×", 1.0, low=0.1, high=10, step=0.05, log=True),
        PENALTY,
        setup=sets(C=0.1, chart="along"),
    ),
)
CHALLENGE = challenge(
    lambda terms: (
        f"With {terms.penalty} alone, reach a margin of at least "
        f"{number(terms.margin_share * GOAL)} with at most {MOST_SUPPORT} support vectors."
    ),
    PENALTY,
    HARD,
    setup=sets(points),
)
DERIVATION = derivation(
    lambda terms: (
        f"Minimise ${terms.tex.objective}$, subject to "
        r"$y_k f(x_k) \ge 1 - \xi_k$ and $\xi_k \ge 0$. Any line is now allowed, at a price. "
        + (r"$\lambda \to 0$" if terms.mean else r"$C = \infty$")
        + " is the hard margin."
    ),
    lambda terms: (
        r"The cheapest slack that keeps both rules is $\xi_k = \max(0,\ 1 - y_k f(x_k))$, the "
        rf"hinge loss. In the picture it is a segment of length $\xi_k/\|{terms.tex.w}\|$, to "
        "the point's own edge."
    ),
    r"A misclassified point has $\xi_k \ge 1$, so $\sum\xi_k$ is at least the number of errors. "
    "Unlike that number it is convex, and so can be minimised exactly.",
    lambda terms: (
        (
            f"Multiply the data by $s$. Then ${terms.tex.w}/s$ gives the same $f$ and the same "
            rf"slacks, at a cost of ${terms.tex.cost}/s^2 + {terms.tex.price}\sum\xi_k$. That is "
        )
        + (
            r"the old cost with $\lambda/s^2$ for $\lambda$."
            if terms.mean
            else "$1/s^2$ times the old cost with $s^2 C$ for $C$."
        )
    ),
)
LESSON = Lesson(
    name="soft-margin",
    steps=[*IDEAS, CHALLENGE, *DERIVATION],
    data=points,
    settings=Settings(dataset="empty", kernel="linear", C=math.inf, hide=("fill", "vectors")),
    frame=compose,
    answer=answer,
    unshown=[
        Select("chart", "Chart", "hinge", options={"hinge": "Hinge loss", "along": "Along C"})
    ],
    fitted=in_units,
)
