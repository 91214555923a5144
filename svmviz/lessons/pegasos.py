"""Subgradient descent by hand: each update's arithmetic, against the exact optimum."""

from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from svmviz.core.analysis.pegasos import Update, objective, updates
from svmviz.core.analysis.rivals import Line
from svmviz.core.arrays import Floats
from svmviz.core.errors import UserError
from svmviz.core.expressions.grammar import first, understand
from svmviz.core.expressions.numbers import (
    Numbers,
    labelled,
    read_number,
    read_numbers,
    weight_places,
)
from svmviz.core.expressions.printing import latex_of
from svmviz.core.expressions.tokens import Names
from svmviz.core.expressions.tree import Node, Variable
from svmviz.core.expressions.values import value_of
from svmviz.core.models.solution import Solution
from svmviz.data.dataset import Dataset
from svmviz.document.controls import Slider, TextInput
from svmviz.document.notation import Notation
from svmviz.document.settings import Settings
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Frame, Mark, Panel, Path, Points, Readout, label
from svmviz.drawing.plane.levels import conic, parallels
from svmviz.drawing.plane.model import curve_marks, plane_panel
from svmviz.drawing.text.numbers import color, number, tex
from svmviz.drawing.text.readings import reading
from svmviz.lessons.kit.composing import judged, points_moved, signed, trouble, vector
from svmviz.lessons.kit.lesson import Action, Change, Lesson
from svmviz.lessons.kit.writing import challenge, derivation, idea, sets
from svmviz.questions.support import rows_named

LAST = 60  # update
GOAL, FEW = 1.02, 3  # the challenge: within this factor of the optimum, after so few updates
SHRINKING = "1/(λt)"
RATES = f"a number, or one such as {SHRINKING}, 1/(t+1) or 1/√t"
IN_RATE = Names(
    {"t": Variable("t", 1), **dict.fromkeys(("λ", "lambda"), Variable("λ", 1))}, "t and λ"
)


def points() -> Dataset:
    X = np.array([(1, 2), (-1, -1), (2, 0), (-2, 1), (0, 1), (0, -2)], float)
    return Dataset(X, np.array([1, -1] * 3), ("x₁", "x₂"), names=tuple("ABCDEF"))


@dataclass(frozen=True, eq=False)
class Run:
    """Item k of `lines` and `values` is the state after k updates."""

    lam: float
    biased: bool
    updates: list[Update]
    lines: list[Line]
    values: Floats


def _in_force(context: FrameContext) -> dict[str, Any]:
    """What is typed stays from step to step, but counts only where its box is on show."""
    shown = LESSON.steps[min(context.knobs["step"], LESSON.challenge_step)].controls
    return {**context.knobs, **{box.name: box.default for box in BOXES if box not in shown}}


def _run(context: FrameContext) -> Run:
    knobs, data = _in_force(context), context.data
    if not context.has_both_classes:
        raise UserError(trouble(context)[0])
    if not 1e-6 <= (lam := read_number(knobs["lambda"])) <= 25:
        raise UserError("λ must be between 0.000001 and 25.")
    rates, start = _rates(_rate(knobs["rate"]), lam), _start(knobs["start"]).values
    biased = len(start) > 2
    w, b = np.array(start[:2]), start[2] if biased else None
    found = list(updates(data.X, data.y, lam, w, b, _rows(data, knobs["order"]), rates))
    lines = [Line(w, b or 0), *(Line(update.w, update.b) for update in found)]
    values = np.array([objective(data.X, data.y, lam, line.w, line.b) for line in lines])
    if not values.max() < 1e100:
        raise UserError("With this rate the updates run away. Lower the rate, or λ.")
    return Run(lam, biased, found, lines, values)


def _start(text: str) -> Numbers:
    """w, and then b if there is to be a bias."""

    def read(biased: bool) -> Numbers:
        names = labelled(weight_places(2, biased), "those of the weights and the bias")
        return read_numbers(text, 2 + biased, "The start", names)

    return first(read, (False, True))


def _rate(text: str) -> Node:
    def meaning(tree: Node) -> Node:
        if tree.is_vector:
            raise UserError(f"The rate must be {RATES}.")
        return tree

    return understand(text, [IN_RATE], meaning)


def _rates(rate: Node, lam: float) -> list[float]:
    """For the updates t = 1, 2, and so on."""
    t = np.arange(1.0, LAST + 1)[:, None]
    rates = np.broadcast_to(value_of(rate, t=t, λ=np.array([lam])), t.shape)[:, 0]
    if not (np.isfinite(rates) & (rates > 0)).all():
        raise UserError("The rate must be above 0, at every update from t = 1 on.")
    if rates[-1] > rates[0]:
        raise UserError("This rate grows with t. To divide by a product, write 1/(2t).")
    return list(rates.tolist())


def _rows(data: Dataset, order: str) -> list[int]:
    """The typed points, again and again; or else all in their order."""
    return list(np.resize(_typed_rows(data, order) or range(len(data.y)), LAST).tolist())


def _typed_rows(data: Dataset, order: str) -> list[int]:
    return rows_named(order, [data.name_of(row) for row in range(len(data.y))])


def _with_penalty(context: FrameContext) -> FrameContext:
    """With the C and the bias of the problem that is typed, as far as it can be read."""
    try:
        run = _run(context)
    except UserError:
        return context
    C, bias = 1 / (len(context.data.y) * run.lam), None if run.biased else 0
    return context.under(C=C, bias=bias)


def compose(context: FrameContext) -> Frame:
    knobs = context.knobs
    readings = {
        "start": reading(lambda: _start(knobs["start"]).latex),
        "rate": reading(lambda: latex_of(_rate(knobs["rate"]))),
        "lambda": reading(lambda: read_numbers(knobs["lambda"], 1, "λ").latex),
    }
    return _frame(context).saying(**readings)


def _frame(context: FrameContext) -> Frame:
    bare, data = context.hiding("model"), context.data
    try:
        run = _run(context)
    except UserError as error:
        return Frame(plane_panel(bare, over=_names(data)), sentence=str(error))
    exact = context.refit("exact", _with_penalty(context).settings.model)
    if not isinstance(exact, Solution):
        return Frame(plane_panel(bare), sentence=trouble(_with_penalty(context))[0])
    assert exact.primal is not None
    # Where the points are typed, each is one update.
    k = min(len(_typed_rows(data, _in_force(context)["order"])), LAST) or context.knobs["updates"]
    best = run.lam * exact.primal
    line = run.lines[k]
    under = [
        Path("ghost", conic(exact, 0, context.visible), name="exact answer"),
        *curve_marks(parallels(line, context.visible)),
    ]
    chosen = [Points("chosen", data.X[[run.updates[k - 1].row]], name="its point")] if k else []
    frame = Frame(
        plane_panel(bare, under, [*chosen, *_names(data)]),
        _chart(run, k, best),
        [
            Readout("objective", number(run.values[k], 4), "w"),
            Readout("exact optimum", number(best, 4)),
            Readout("λ", number(run.lam)),
        ],
        _arithmetic(data, run, k, context.notation),
        _sentence(data, run, k, context.notation),
        tooltips={"f": line(data.X)},
        f=line,
    )
    fair = k <= FEW and not points_moved(data, points())
    return judged(
        frame,
        run.values[k] <= GOAL * best,
        "" if fair else f"Start over, and take at most {FEW} of the points as they are.",
    )


def _names(data: Dataset) -> list[Mark]:
    return [label("text", at, data.name_of(row), (1.6, 1.6)) for row, at in enumerate(data.X[:30])]


def _arithmetic(data: Dataset, run: Run, k: int, terms: Notation) -> list[str]:
    w, b = color("w", terms.tex.w), terms.tex.b
    if not k:
        return [
            f"{w} = {vector(run.lines[0].w)}"
            + (rf",\ {b} = {tex(run.lines[0].b)}" if run.biased else "")
        ]
    update, before = run.updates[k - 1], run.lines[k - 1]
    pull = update.rate * data.y[update.row]
    added = rf" {signed(pull)} \cdot {vector(data.X[update.row])}" if update.pulled else ""
    result = f"= {color('w', vector(update.w))}"
    if run.biased and update.pulled:
        result += rf",\quad {b} = {tex(before.b)} {signed(pull)} = {tex(update.b)}"
    elif run.biased:
        result += rf",\quad {b} = {tex(update.b)}"
    shrunk = rf"(1 - {tex(update.rate)} \cdot {tex(run.lam)}) {vector(before.w)}"
    return [f"{w} = {shrunk}{added}", result]  # a phone wraps between the two


def _sentence(data: Dataset, run: Run, k: int, terms: Notation) -> str:
    if not k:
        return "No update has been made yet. The dotted line is the exact answer."
    update = run.updates[k - 1]
    deed = f"< 1, so it pulls on {terms.w}" if update.pulled else f"≥ 1, so {terms.w} only shrinks"
    point = f"point “{data.name_of(update.row)}” has y·f(x) = {number(update.height)}"
    return f"Update {k}, at the rate {number(update.rate)}: {point} {deed}."


def _chart(run: Run, k: int, best: float) -> Panel:
    last = min(LAST, max(10, k + 2))
    path = np.column_stack([np.arange(k + 1), run.values[: k + 1]])
    # The first updates overshoot far, so the axis lets them go once they are long past.
    top = 1.1 * max(run.values[k // 8 : k + 1].max(), 1.5 * best)
    marks = [
        Path("ghost", np.array([[0, best], [last, best]]), name="exact optimum"),
        Path("w", path, name="objective"),
        Points("dot", path[-1:], 0.8),
    ]
    box = np.array([[-0.03 * last, -0.03 * top], [1.03 * last, top]])
    return Panel(marks, box, ("update", "objective"), None)


def _one_more(context: FrameContext) -> Change:
    return Change(knobs={"updates": min(context.knobs["updates"] + 1, LAST)})


def answer(context: FrameContext) -> Change:
    """The best of all orders of a few points, at some round rates."""
    data, lam = points(), read_number(LAMBDA.default)

    def reached(plan: tuple[float, tuple[int, ...]]) -> float:
        *_, last = updates(data.X, data.y, lam, np.zeros(2), None, plan[1], [plan[0]] * FEW)
        return objective(data.X, data.y, lam, last.w, 0)

    orders = product(range(len(data.y)), repeat=FEW)
    rate, rows = min(product((0.25, 0.5), orders), key=reached)
    return Change(knobs={"order": ", ".join(map(data.name_of, rows)), "rate": str(rate)})


UPDATES = Slider("updates", "Updates", 0, low=0, high=LAST, step=1, play=True)
MORE = Action("One more", _one_more)
START = TextInput(
    "start",
    "Start",
    "0, 0",
    60,
    wording=lambda terms: {"help": f"{terms.w}, and then {terms.b} if there is to be a bias."},
)
RATE = TextInput("rate", "Rate", SHRINKING, 20, help=f"It is {RATES}.")
ORDER = TextInput("order", "Take", "", 120, help="The points' names, in the order of the updates.")
LAMBDA = TextInput(
    "lambda", "λ", "1/2", 20, wording=lambda terms: {"help": f"The weight of {terms.norm_name}."}
)
BOXES = (START, RATE, ORDER, LAMBDA)
IDEAS = (
    idea(
        lambda terms: (
            "The SVM can also be found by walking downhill on its objective, here written as the "
            rf"mean hinge loss plus $\tfrac{{\lambda}}{{2}}\|{terms.tex.w}\|^2$. **Pegasos** looks "
            "at one point at a time. Press **One more** to make the first update."
        ),
        MORE,
        views="main",
    ),
    idea(
        lambda terms: (
            f"Every update shrinks ${terms.tex.w}$ a little. If the point is inside the margin, it "
            f"also pulls ${terms.tex.w}$ towards its own side. Slide **Updates**, and follow the "
            "arithmetic."
        ),
        UPDATES,
        MORE,
        setup=sets(updates=3),
    ),
    idea(
        r"The rate $1/(\lambda t)$ falls with each update, so the objective settles on the "
        "optimum. Type 0.5 as the **Rate**, and it keeps jumping.",
        UPDATES,
        RATE,
        setup=sets(updates=LAST),
        views="side",
    ),
    idea(
        "Now check an exercise of your own: type its **Start**, its **Rate** and the points to "
        "**Take**, one for each update. A third number in the start is a bias. The table under "
        "“Edit points” takes your own points.",
        START,
        RATE,
        LAMBDA,
        ORDER,
        setup=sets(updates=2),
        tools=True,
    ),
)
CHALLENGE = challenge(
    f"Choose {FEW} points to take, and a rate, so as to come within 2% of the optimum.",
    ORDER,
    RATE,
    setup=sets(points, updates=FEW),
)
DERIVATION = derivation(
    lambda terms: (
        r"With one point in the place of the mean, the objective is $\max(0, 1 - "
        rf"y\,{terms.tex.w}\cdot x) + \tfrac{{\lambda}}{{2}}\|{terms.tex.w}\|^2$. Its mean is "
        rf"$\tfrac12\|{terms.tex.w}\|^2 + C\sum\xi_k$ at $C = 1/(n\lambda)$, times $\lambda$."
    ),
    lambda terms: (
        rf"Its slope is $\lambda {terms.tex.w} - y\,x$ if $y\,{terms.tex.w}\cdot x < 1$, and "
        rf"otherwise $\lambda {terms.tex.w}$. At the hinge's corner either will do, which "
        "makes it a **subgradient**."
    ),
    lambda terms: (
        rf"A step of $\eta$ against that slope gives $(1 - \eta\lambda)\,{terms.tex.w} + "
        rf"\eta\,y\,x$, or only the first term. A bias ${terms.tex.b}$ gains $\eta\,y$ in the "
        "first case, and does not shrink."
    ),
)
LESSON = Lesson(
    name="pegasos",
    steps=[*IDEAS, CHALLENGE, *DERIVATION],
    data=points,
    settings=Settings(dataset="empty", kernel="linear", C=1 / 3, bias=0, objective="mean"),
    frame=compose,
    follows=("margin", "width", "symbols"),  # Pegasos is stated for the mean objective
    fitted=_with_penalty,
    answer=answer,
    kept=[box.name for box in BOXES],
)
