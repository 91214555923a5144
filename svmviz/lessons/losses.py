"""Three losses on the same points: which points move each line, and what f estimates."""

import math
from functools import cache

import numpy as np

from svmviz.core.analysis.rivals import Line, fit_line, sigmoid
from svmviz.core.arrays import Floats
from svmviz.core.models.solution import Solution
from svmviz.data.dataset import Dataset
from svmviz.document.controls import Select, Slider
from svmviz.document.settings import Settings
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Frame, Mark, Panel, Path, Points, Readout
from svmviz.drawing.plane.levels import line_across
from svmviz.drawing.plane.model import model_panel
from svmviz.drawing.text.numbers import color, number, tex
from svmviz.lessons.kit.composing import (
    framed,
    judged,
    needs_boundary,
    one_move_objection,
    with_svm,
)
from svmviz.lessons.kit.lesson import Action, Change, Lesson
from svmviz.lessons.kit.writing import challenge, derivation, idea, sets

WINDOW = np.array([[-2.9, -3.5], [6.2, 4.6]])
SETTINGS = Settings(dataset="empty", kernel="linear", hide=("fill", "vectors", "slack"))
FAR = (5.6, 3.8)
GOAL, STILL = 0.2, 1e-6
# Each loss has the name of its model, a style and a colour.
MODELS = {
    "hinge": ("SVM", "boundary", "ink"),
    "logistic": ("logistic", "rival-logistic", "own"),
    "squared": ("least squares", "rival-least-squares", "slack"),
}
LOSSES = {
    "hinge": lambda m: np.maximum(0, 1 - m),
    "logistic": lambda m: np.logaddexp(0, -m),
    "squared": lambda m: (1 - m) ** 2,
}


def points() -> Dataset:
    """The last point is the marked one."""
    negative = [(-1.0, 0.9), (-0.9, -1.0), (-1.6, 0.0), (-2.0, 1.3), (-1.9, -1.4), (-2.4, 0.3)]
    positive = [(0.9, 0.1), (1.4, 1.3), (1.5, -1.2), (2.0, 0.4), (2.2, -0.8), (3.2, 0.2)]
    return Dataset.of(negative, positive)


def _lines(context: FrameContext, solution: Solution) -> dict[str, Line]:
    assert solution.w is not None
    X, y, model = context.data.X, context.data.y, context.settings.model
    return {
        "hinge": Line(solution.w, solution.b),
        "logistic": fit_line("logistic", X, y, model),
        "squared": fit_line("least-squares", X, y, model),
    }


@cache
def _first_lines() -> dict[str, Line]:
    start = FrameContext(SETTINGS, points())
    assert start.solution
    return _lines(start, start.solution)


def _moved(line: Line, first: Line) -> float:
    """The largest change in a starting point's signed distance from the line."""
    X = points().X[:-1]
    now, before = (each(X) / (math.hypot(*each.w) or 1) for each in (line, first))
    return float(np.abs(now - before).max())


@needs_boundary
def compose(context: FrameContext, solution: Solution) -> Frame:
    context, topic = framed(context, WINDOW), context.knobs["topic"]
    data, lines = context.data, _lines(context, solution)
    heights: dict[str, Floats] = {loss: data.y * line(data.X) for loss, line in lines.items()}
    moved = {loss: _moved(line, _first_lines()[loss]) for loss, line in lines.items()}
    under: list[Mark] = [
        Path(MODELS[loss][1], line_across(lines[loss], context.visible), name=MODELS[loss][0])
        for loss in ("logistic", "squared")
    ]
    help = "The largest change in the line's distance from an unmarked starting point."
    readouts = [
        Readout(f"{name} moved", number(round(moved[loss], 6), 2), tint, help)
        for loss, (name, _, tint) in MODELS.items()
    ]
    marked = {loss: float(m[-1]) for loss, m in heights.items()}
    side, formulas = _loss_chart(marked), _loss_formulas(marked)
    sentence = "The solid line is the SVM's."
    if LESSON.steps[context.knobs["step"]].views != "main":
        sentence += " The dots on the chart are the marked point's losses."
    elif moved["hinge"] <= STILL and moved["squared"] > max(GOAL, 2 * moved["logistic"]):
        sentence += " It has not moved at all, and that of least squares has moved most."
    if topic == "pull":
        pull = _pulls(solution, heights)[context.knobs["loss"]]
        under.append(Points("weight", data.X[pull > 0], 0.9 + 2.4 * np.sqrt(pull[pull > 0])))
        name = MODELS[context.knobs["loss"]][0]
        sentence = f"{np.count_nonzero(pull)} of the {len(pull)} points pull on the {name} line."
    elif topic == "odds":
        p, readouts = context.knobs["p"], []
        side, formulas = _expected_chart(p), _best_formulas(p)
        sentence = f"The chart is for a place where {p:.0%} of the points are blue."
    ring = [Points("chosen", data.X[-1:], name="marked")] if topic != "odds" else []
    frame = Frame(model_panel(context, under, ring), side, readouts, formulas, sentence)
    frame = with_svm(frame, context)
    objection = one_move_objection(data, points())
    if not objection and moved["hinge"] > STILL:
        objection = "The SVM's line has moved too. Which points does it ignore?"
    return judged(frame, moved["logistic"] >= GOAL, objection)


def _pulls(solution: Solution, heights: dict[str, Floats]) -> dict[str, Floats]:
    """The steepness of each loss at each point. At the hinge's corner it is α/C."""
    return {
        "hinge": solution.alpha / solution.model.C,
        "logistic": sigmoid(-heights["logistic"]),
        "squared": 2 * np.abs(1 - heights["squared"]),
    }


def _loss_chart(marked: dict[str, float]) -> Panel:
    low, high = min(-2, *marked.values()) - 0.3, max(4, *marked.values()) + 0.3
    m = np.union1d(np.linspace(low, high, 160), [1])
    dots = np.array([[at, LOSSES[loss](at)] for loss, at in marked.items()])
    marks: list[Mark] = [
        Path(style, np.column_stack([m, LOSSES[loss](m)]), name=f"{loss} loss")
        for loss, (_, style, _) in MODELS.items()
    ]
    box = np.array([[low, -0.2], [high, max(3.5, 1.1 * dots[:, 1].max())]])
    return Panel([*marks, Points("dot", dots, 1.4)], box, ("m = y·f(x)", "loss"), ratio=None)


def _loss_formulas(marked: dict[str, float]) -> list[str]:
    m = {loss: f"({tex(at)})" if at < 0 else tex(at) for loss, at in marked.items()}
    cost = {loss: tex(round(float(LOSSES[loss](at)), 9), 2) for loss, at in marked.items()}
    logistic = color("own", rf"\ln(1 + e^{{-{m['logistic']}}}) = {cost['logistic']}")
    squared = color("slack", rf"(1 - {m['squared']})^2 = {cost['squared']}")
    return [rf"\max(0,\ 1 - {m['hinge']}) = {cost['hinge']}", rf"{logistic} \qquad {squared}"]


def best_f(p: float) -> dict[str, float]:
    """The f with the least mean loss where a share p is of class +1."""
    lead = round(2 * p - 1, 9)
    return {"hinge": float(np.sign(lead)), "logistic": math.log(p / (1 - p)), "squared": lead}


def _expected_chart(p: float) -> Panel:
    def mean(loss: str, f: Floats) -> Floats:
        return np.column_stack([f, p * LOSSES[loss](f) + (1 - p) * LOSSES[loss](-f)])

    f = np.linspace(-3.5, 3.5, 141)
    marks: list[Mark] = [
        Path(style, mean(loss, f), name=f"{loss} loss") for loss, (_, style, _) in MODELS.items()
    ]
    lowest = np.vstack([mean(loss, np.array([at])) for loss, at in best_f(p).items()])
    marks.append(Points("dot", lowest, 1.4, name="least"))
    return Panel(marks, np.array([[-3.5, 0], [3.5, 2.4]]), ("f", "mean loss"), ratio=None)


def _best_formulas(p: float) -> list[str]:
    best = best_f(p)
    hinge = rf"f = {tex(best['hinge'])}" if best["hinge"] else r"-1 \le f \le 1"
    odds = rf"\ln({tex(p)} / {tex(1 - p)}) = {tex(round(best['logistic'], 9))}"
    return [rf"\text{{hinge: }} {hinge}", color("own", rf"\text{{logistic: }} f = {odds}")]


def _marked_at(place: tuple[float, float]) -> Dataset:
    start = points()
    return Dataset(np.vstack([start.X[:-1], place]), start.y, start.features)


def answer(context: FrameContext) -> Change:
    return Change(_marked_at((1.1, -3.0)))


AWAY = Action("Send it far", lambda context: Change(_marked_at(FAR)))
LOSS = Select("loss", "Loss", "hinge", options={loss: loss for loss in MODELS})
IDEAS = (
    idea(
        "Three classifiers draw a line through the same points. Which will move if the marked "
        "point goes far to the upper right, where it is more correct than ever? Guess, and then "
        "**drag it** there.",
        AWAY,
        setup=sets(points),
        views="main",
    ),
    idea(
        r"Each pays a **loss** for a point's $m = y\,f(x)$. Past $m = 1$ the hinge is exactly 0, "
        "and the logistic loss is small. The squared loss rises again, so least squares pays for a "
        "point that is too correct.",
        setup=sets(lambda: _marked_at(FAR)),
        views="side",
    ),
    idea(
        "A point pulls on the line as hard as its loss is steep, and a larger red disk shows a "
        "harder pull. Under the hinge only support vectors pull. Change the **Loss**, and every "
        "point does.",
        LOSS,
        setup=sets(points, topic="pull"),
    ),
    idea(
        "Where a share $p$ of the points is blue, which $f$ has the least mean loss? **Move p**: "
        "the logistic $f$ follows the log-odds, but the hinge's stays at 1 for every $p$ above ½. "
        "So the SVM's $f$ is not a probability.",
        Slider("p", "p", 0.7, low=0.05, high=0.95, step=0.01, play=True),
        setup=sets(points, topic="odds"),
        views="side",
    ),
)
CHALLENGE = challenge(
    f"Move one point so that the logistic line moves by at least {GOAL}, while the SVM's line "
    "does not move at all.",
    setup=sets(points),
)
DERIVATION = derivation(
    lambda terms: (
        rf"The SVM and logistic regression both minimise $\tfrac12\|{terms.tex.w}\|^2 + C\sum "
        r"L(m_k)$, with $L = \max(0,\ 1 - m)$ or $L = \ln(1 + e^{-m})$. Least squares "
        r"minimises $\sum (1 - m_k)^2$."
    ),
    lambda terms: (
        rf"Set the gradient to zero: ${terms.tex.w} = \sum \alpha_k y_k x_k$, where $\alpha_k$ "
        "is $C$ times the downward slope of $L$ at $m_k$. The hinge is flat past 1, so there "
        r"$\alpha_k = 0$. The logistic loss is flat nowhere."
    ),
    r"Where class +1 has the share $p$, the mean loss is $p\,L(f) + (1 - p)\,L(-f)$. For the "
    r"logistic loss it is least at $f = \ln(p/(1 - p))$, so $p$ can be read from $f$.",
    r"For the hinge and $-1 \le f \le 1$, the mean loss is $1 - (2p - 1) f$, and it rises outside. "
    r"It is least at $f = 1$ or $f = -1$, by the sign of $2p - 1$, and keeps nothing else of $p$.",
    usual=True,
)
LESSON = Lesson(
    name="losses",
    steps=[*IDEAS, CHALLENGE, *DERIVATION],
    data=points,
    settings=SETTINGS,
    frame=compose,
    answer=answer,
    unshown=[
        Select("topic", "Topic", "far", options={key: key for key in ("far", "pull", "odds")})
    ],
)
