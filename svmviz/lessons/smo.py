"""How the dual is solved: two α at a time, until the gap closes."""

import math
from dataclasses import dataclass
from itertools import islice

import numpy as np

from svmviz.core.analysis.rivals import Line
from svmviz.core.analysis.smo_steps import PairUpdate, Standing, standing, steps
from svmviz.core.arrays import Floats
from svmviz.core.errors import UserError
from svmviz.core.models.solution import Solution
from svmviz.data.dataset import Dataset
from svmviz.document.controls import Select, Slider
from svmviz.document.notation import Notation
from svmviz.document.settings import Settings
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Area, Frame, Mark, Panel, Path, Points, Readout, arrows, label
from svmviz.drawing.marks.boxes import closed, rectangle
from svmviz.drawing.plane.levels import conic, parallels
from svmviz.drawing.plane.model import curve_marks
from svmviz.drawing.plane.points import class_points
from svmviz.drawing.text.numbers import color, count, number, tex
from svmviz.lessons.kit.composing import judged, moved, needs_boundary, signed
from svmviz.lessons.kit.lesson import Action, Change, Lesson
from svmviz.lessons.kit.writing import challenge, derivation, idea, sets

LAST = 40  # move
CLOSED = 1e-6  # a gap


def points() -> Dataset:
    """SMO's first pair is the first point of each class."""
    negative = [(0.3, -0.3), (-1.9, 0.3), (0.4, -2.0), (-1.3, -1.0), (-2.3, -0.8), (-0.9, -2.1)]
    positive = [(-0.5, 1.3), (2.0, -0.4), (1.1, 1.0), (0.3, 2.1), (2.3, 0.9), (1.6, 2.0)]
    return Dataset.of(negative, positive)


@dataclass(frozen=True, eq=False)
class Run:
    """Item k of `alphas` and `standings` is the state after k steps."""

    steps: list[PairUpdate]
    alphas: list[Floats]
    standings: list[Standing]

    @property
    def finished(self) -> bool:
        return self.standings[-1].gap < CLOSED


def _run(solution: Solution) -> Run:
    K, y, C = solution.X @ solution.X.T, solution.y, solution.model.C
    zero = np.zeros(len(y))
    run = Run([], [zero], [standing(K, y, C, zero)])
    for step in islice(steps(K, y, C), LAST):
        run.steps.append(step)
        run.alphas.append(step.alpha)
        run.standings.append(standing(K, y, C, step.alpha))
        if run.finished:
            break
    return run


@needs_boundary
def compose(context: FrameContext, solution: Solution) -> Frame:
    assert solution.primal
    C, terms = solution.model.C, context.notation
    if math.isinf(C) or not solution.kernel.linear:
        raise UserError(
            f"This lesson needs the linear kernel and a {terms.penalty.phrase('finite')}."
        )
    run = _run(solution)
    k = min(context.knobs["moves"], len(run.steps))
    step, alpha, state = run.steps[max(k - 1, 0)], run.alphas[k], run.standings[k]
    line = Line((alpha * solution.y) @ solution.X, state.b)
    gap = "closed" if state.gap < CLOSED else number(state.gap, 2)
    dual, primal = (
        color("alpha", tex(terms.scale * state.dual, 4)),
        color("margin", tex(terms.scale * state.primal, 4)),
    )
    before = run.alphas[max(k - 1, 0)]
    old, new = terms.scale * before, terms.scale * alpha
    moves = [
        f"{color('alpha', 'α')}_{name} = {tex(old[row])} {signed(new[row] - old[row])} = "
        + color("alpha", tex(new[row]))
        for name, row in (("i", step.i), ("j", step.j))
    ]
    boxed = context.knobs["chart"] == "box"
    values = rf"\text{{dual }} {dual} \le \text{{primal }} {primal}"
    frame = Frame(
        _plane(context, solution, step, alpha, line),
        _box_chart(solution, terms, step, before, k > 0)
        if boxed
        else _gap_chart(run, k, terms.scale),
        [
            Readout("move", f"{k} of {len(run.steps) if run.finished else 'many'}"),
            Readout("gap", gap, help="(primal − dual) / primal"),
            Readout("exact optimum", number(terms.scale * solution.primal, 4)),
        ],
        moves if boxed and k else [values],
        _sentence(run, k, terms),
        tooltips={"α": new, "f": line(solution.X)},
        margin=solution.margin,
        f=line,
        in_use={"moves": (0, len(run.steps))} if len(run.steps) < LAST else {},
    )
    return judged(frame, state.gap < CLOSED, _objection(context.data, step, k))


def _objection(data: Dataset, step: PairUpdate, moves: int) -> str:
    start = points()
    if moves != 1:
        return f"This took {moves} moves: start over, and close the gap with the first."
    if not np.array_equal(data.y, start.y):
        return "Points were added, erased or flipped: start over, and only drag the ringed pair."
    if set(np.flatnonzero((data.X != start.X).any(axis=1))) - {step.i, step.j}:
        return "A point outside the ringed pair has moved: start over, and drag only those two."
    return ""


def _plane(
    context: FrameContext, solution: Solution, step: PairUpdate, alpha: Floats, line: Line
) -> Panel:
    X, pushing = solution.X, alpha > 0
    marks: list[Mark] = [
        Path("ghost", conic(solution, 0, context.visible), name="exact answer"),
        *curve_marks(parallels(line, context.visible)),
        Points("weight", X[pushing], 3.2 * np.sqrt(alpha[pushing] / solution.model.C), name="α"),
        *class_points(context, X),
        Points("chosen", X[[step.i, step.j]], name="the pair"),
    ]
    aside = 0.02 * (context.visible[1] - context.visible[0]).min()
    for name, k in (("i", step.i), ("j", step.j)):
        marks.append(label("own", X[k] + aside, name, (1, 1)))
    return Panel(marks, context.box, ("x₁", "x₂"), editable=True)


def _box_chart(
    solution: Solution, terms: Notation, step: PairUpdate, before: Floats, done: bool
) -> Panel:
    C, pair = solution.model.C, [step.i, step.j]
    start, end = before[pair], step.alpha[pair]
    direction = solution.y[pair] * np.array([1.0, -1.0])
    square = rectangle(0, C, 0, C)
    marks: list[Mark] = [
        Area("area", square),
        Path("text", closed(square)),
        Path("guide", start + 3 * C * np.outer([-1, 1], direction), name="balanced"),
        Points("dot", start[None], name="before"),
    ]
    if done:
        top = start + min(step.best, 3 * C) * direction
        marks += [arrows("alpha", start, end, "move"), Points("best", top[None], 0.6, name="top")]
    ticks = [(0, "0"), (C / 2, number(terms.scale * C / 2)), (C, terms.price)]
    box = C * np.array([[-0.25, -0.25], [1.3, 1.3]])
    return Panel(marks, box, ("α of i", "α of j"), ticks=(ticks, ticks))


def _gap_chart(run: Run, k: int, scale: float) -> Panel:
    """The dual and the primal above, and below them their gap, on a scale of powers of ten."""
    values = np.array([(state.dual, state.primal, state.gap) for state in run.standings])
    at, last = np.arange(len(values)), len(run.steps)
    top = min(values[:, 1].max(), 2.2 * values[-1, 1])
    lines = (
        ("alpha", "dual", 1.2 + values[:, 0] / top),
        ("width", "primal", 1.2 + values[:, 1] / top),
        ("text", "gap", 1 - np.log10(np.maximum(values[:, 2], CLOSED)) / math.log10(CLOSED)),
    )
    marks: list[Mark] = []
    for style, name, height in lines:
        path = np.column_stack([at, height])[: k + 1]
        marks += [Path(style, path, name=name), Points("dot", path[-1:], 0.8)]
    decades = [(0, "10⁻⁶"), (1 / 3, "10⁻⁴"), (2 / 3, "0.01"), (1, "1")]
    heights = [(1.2 + share, number(scale * share * top, 2)) for share in (0, 0.5, 1)]
    numbers = [(step, str(step)) for step in range(0, last + 1, 5 if last > 10 else 1)]
    box = np.array([[-0.03 * last, -0.06], [1.04 * last, 2.26]])
    titles = ("move", "gap" + " " * 36 + "value")
    return Panel(marks, box, titles, None, (numbers, decades + heights))


def _sentence(run: Run, k: int, terms: Notation) -> str:
    if not k:
        return (
            f"Every α is 0, so {terms.w} = 0 and there is no boundary yet. The first pair is "
            "ringed."
        )
    if k == len(run.steps) and run.finished:
        return f"After {count(k, 'move')} the gap is under one in a million: SMO is done."
    if k == LAST:
        return f"The lesson stops after {LAST} moves. SMO would go on narrowing the gap."
    if run.steps[k - 1].t < run.steps[k - 1].best:
        return "The top of the parabola lies outside the box, so the move stops at the wall."
    return "The top of the parabola lies inside the box, so the pair jumps right to it."


def _last_move(context: FrameContext) -> int:
    solution = context.solution
    return len(_run(solution).steps) if solution and math.isfinite(solution.model.C) else LAST


def _moved_on(context: FrameContext, by: int) -> Change:
    last = _last_move(context)
    return Change(knobs={"moves": min(max(min(context.knobs["moves"], last) + by, 0), last)})


def answer(context: FrameContext) -> Change:
    return Change(moved(context.data, {0: (-0.55, -0.55), 6: (0.55, 0.55)}))


MOVES = (
    Slider("moves", "Moves", 0, low=0, high=LAST, step=1, play=True),
    Action("One fewer", lambda context: _moved_on(context, -1)),
    Action("One more", lambda context: _moved_on(context, 1)),
)
IDEAS = (
    idea(
        "How are the forces found? **Sequential minimal optimisation** (SMO) starts with every "
        r"$\alpha$ at zero, and improves them two at a time. One alone cannot move, because the "
        "forces must stay balanced.",
        views="main",
    ),
    idea(
        lambda terms: (
            r"For its first move, SMO picks the pair $\textcolor{own}{i}$, $\textcolor{own}{j}$ "
            "that disagree most about where the boundary should be. Balance keeps their two "
            rf"$\alpha$ on a line, and the limits $0$ and ${terms.tex.price}$ keep them in a "
            "**box**."
        ),
        setup=sets(moves=1),
    ),
    idea(
        "Along that line the dual is a parabola. SMO jumps to its top, or stops at the wall. Press "
        "**One more** to see the next pair.",
        *MOVES,
        setup=lambda context: Change(knobs={"moves": min(3, _last_move(context))}),
        views="side",
    ),
    idea(
        "The dual rises at every move, though the primal need not fall. When the **gap** between "
        "them closes, the boundary lies on the exact answer, the dotted line. Slide **Moves** back "
        "to see how it gets there.",
        *MOVES,
        setup=lambda context: Change(knobs={"moves": _last_move(context), "chart": "gap"}),
        views="side",
    ),
)
CHALLENGE = challenge(
    "This is SMO's first move. Drag only the ringed pair, so that this one move closes the gap.",
    setup=sets(points, moves=1),
)
DERIVATION = derivation(
    lambda terms: (
        f"Each point would lie on its own margin if ${terms.tex.b}$ were ${terms.tex.b}_k = "
        rf"y_k - {terms.tex.w}\cdot x_k$. At the optimum all points with $0 < \alpha_k < C$ "
        f"wish for the same ${terms.tex.b}$."
    ),
    lambda terms: (
        rf"Let $i$ have the highest ${terms.tex.b}_k$ among the points whose $\alpha y$ can "
        r"still rise, and $j$ the lowest among those whose $\alpha y$ can still fall. If "
        rf"${terms.tex.b}_i \le {terms.tex.b}_j$, one ${terms.tex.b}$ suits everybody: stop."
    ),
    lambda terms: (
        r"Move $\alpha_i$ by $y_i t$ and $\alpha_j$ by $-y_j t$, which keeps $\sum\alpha y = "
        rf"0$. The dual gains $({terms.tex.b}_i - {terms.tex.b}_j)\,t - \tfrac12\eta\,t^2$, "
        r"where $\eta = K_{ii} - 2K_{ij} + K_{jj}$. Here $K_{ij} = x_i\cdot x_j$, so $\eta$ is "
        "the squared distance between the two points."
    ),
    lambda terms: (
        rf"The top of that parabola is at $t = ({terms.tex.b}_i - {terms.tex.b}_j)/\eta$. "
        r"Shorten $t$ if it would take either $\alpha$ out of $[0, C]$, and repeat."
    ),
    r"The optimum lies between the dual and the primal, so the gap "
    r"$(\text{primal} - \text{dual})/\text{primal}$ bounds what is left to gain. A move needs only "
    "two new rows of the Gram matrix, which is why libsvm, inside scikit-learn, works this way.",
    usual=True,
)
LESSON = Lesson(
    name="smo",
    steps=[*IDEAS, CHALLENGE, *DERIVATION],
    data=points,
    settings=Settings(dataset="empty", kernel="linear", C=1),
    frame=compose,
    answer=answer,
    unshown=[Select("chart", "Chart", "box", options={"box": "Box", "gap": "Gap"})],
)
