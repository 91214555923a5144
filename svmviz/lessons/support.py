"""Why "support": the SVM, like the smallest enclosing disk, is held by a few points."""

import math
from dataclasses import replace

import numpy as np

from svmviz.core.analysis.geometry import Disk, enclosing_disk
from svmviz.core.models.solution import ROLES, Solution
from svmviz.data.dataset import Dataset
from svmviz.document.settings import Settings
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Area, Frame, Mark, Panel, Path, Points, Readout, arrows
from svmviz.drawing.marks.boxes import around
from svmviz.drawing.plane.model import model_panel
from svmviz.drawing.plane.points import class_points, drawn_f
from svmviz.drawing.plane.street import support_arrows
from svmviz.drawing.text.numbers import color, count, number, tex
from svmviz.lessons.kit.composing import circle, framed, judged, margin_formula, trouble, with_svm
from svmviz.lessons.kit.lesson import Action, Change, Lesson
from svmviz.lessons.kit.writing import challenge, derivation, idea, sets

WINDOW = np.array([[-3.0, -3.0], [3.0, 3.0]])
START_MARGIN = 2 / math.sqrt(5)
GOAL = 1.5
MOST_TERMS = 4
MOST_HOLDING = 6  # three points for the line, and three for the disk


def points() -> Dataset:
    """The first of class −1 and the first two of class +1 have 2x₁ + x₂ = ∓1."""
    negative = [
        *[(-0.4, -0.2), (-1.7, 0.4), (-0.7, -1.5), (-1.3, -0.6), (-2.4, 0.6)],
        *[(-1.9, -0.5), (-1.3, -1.3), (-0.5, -2.4), (-1.7, -1.0)],
    ]
    positive = [
        *[(1.1, -1.2), (-0.2, 1.4), (1.0, 0.3), (1.7, -0.5), (0.6, 1.2)],
        *[(1.4, 0.9), (1.8, 1.7), (0.4, 1.9), (1.9, 0.3)],
    ]
    return Dataset.of(negative, positive)


def compose(context: FrameContext) -> Frame:
    context = framed(context, WINDOW)
    solution, (reason, _) = context.solution, trouble(context)
    if not len(context.data.y):
        return Frame(model_panel(context), sentence=reason)
    disk = enclosing_disk(context.data.X)
    side = _disk_panel(context, disk)
    if not solution or reason:
        return Frame(model_panel(context), side, sentence=reason, f=drawn_f(context))
    assert solution.norm and solution.margin
    terms = context.notation
    weights, norm = (
        terms.scale * solution.alpha[solution.support],
        color("w", rf"\|{terms.tex.w}\|"),
    )
    added = " + ".join(map(tex, weights[:MOST_TERMS]))
    if len(weights) > MOST_TERMS:
        added += r" + \dots"
    added, factor = color("alpha", added), terms.tex.factor
    added = f"{factor}({added})" if factor else added
    frame = Frame(
        model_panel(context, over=[support_arrows(solution)]),
        side,
        [
            Readout("margin", number(context.notation.margin_share * solution.margin), "margin"),
            Readout("support vectors", f"{len(weights)} of {len(solution.y)}", "alpha"),
            Readout("holding the disk", f"{len(disk.support)} of {len(solution.y)}", "own"),
        ],
        [
            rf"{norm}^2 = {factor}{color('alpha', 'Σ α')} = {added} = "
            + color("w", tex(solution.norm**2)),
            margin_formula(solution.norm, context.notation),
        ],
        _sentence(context, solution, disk),
    )
    frame = with_svm(frame, context, {"disk weight": disk.weights})
    return judged(frame, solution.margin >= GOAL, _objection(context.data))


def _disk_panel(context: FrameContext, disk: Disk) -> Panel:
    rim, held = circle(disk.center, disk.radius), context.data.X[disk.support]
    marks: list[Mark] = [
        Area("area-own", rim),
        Path("own", rim, name=f"radius {number(disk.radius)}"),
        arrows("own-margin", disk.center, held),
        Points("dot", disk.center[None]),
        *(replace(mark, name="") for mark in class_points(context, context.data.X)),
        Points("chosen", held, name="holds it"),
    ]
    return Panel(marks, around(np.vstack([context.box, rim]), 0), ("x₁", "x₂"))


def _sentence(context: FrameContext, solution: Solution, disk: Disk) -> str:
    if _replaceable(context, solution):
        return "The supports are not unique: other choices of points would hold the same line."
    idle = len(solution.y) - len(np.union1d(solution.support, disk.support))
    if not idle:
        return "Every point that is left holds the line or the disk."
    return f"{count(idle, 'point')} could go, and neither the line nor the disk would move."


def _replaceable(context: FrameContext, solution: Solution) -> bool:
    """Whether some support vector can be deleted without widening the street."""
    edge = solution.X[solution.role_codes == ROLES.index("margin")]
    if np.linalg.matrix_rank(np.column_stack([edge, np.ones(len(edge))])) == len(edge):
        return False
    for k in solution.support[:MOST_TERMS]:
        others = Dataset(np.delete(solution.X, k, axis=0), np.delete(solution.y, k))
        rest = context.refit("without", context.settings.model, others)
        if isinstance(rest, Solution) and np.allclose(rest.f, np.delete(solution.f, k), atol=1e-7):
            return True
    return False


def _objection(data: Dataset) -> str:
    start, left = (set(map(tuple, np.column_stack([d.X, d.y]))) for d in (points(), data))
    if not left <= start:
        return "Points were moved, added or flipped: start over, and only erase one."
    gone = len(start - left)
    return f"You have erased {gone} points: start over, and erase only one." if gone > 1 else ""


def _keeping(data: Dataset, rows: np.ndarray) -> Change:
    return Change(replace(data, X=data.X[rows], y=data.y[rows], edited=True))


def _delete_others(context: FrameContext) -> Change:
    if not context.solution:
        return Change()
    return _keeping(
        context.data, np.union1d(context.solution.support, enclosing_disk(context.data.X).support)
    )


def square() -> Dataset:
    corners = Dataset.of([(-1.5, -1.5), (-1.5, 1.5)], [(1.5, -1.5), (1.5, 1.5)])
    return replace(corners, edited=True)


def _with_idle_points(context: FrameContext) -> Change:
    """The student's points stay if there are so many that some are not needed."""
    return Change(None if len(context.data.y) > MOST_HOLDING else points())


def answer(context: FrameContext) -> Change:
    return _keeping(context.data, np.arange(1, len(context.data.y)))


IDEAS = (
    idea(
        r"The chart has the $\textcolor{own}{\text{smallest disk}}$ around the points. Two or "
        "three on its rim hold it. The others could be anywhere inside.",
        setup=_with_idle_points,
        views="side",
    ),
    idea(
        "The SVM is the same kind of problem: a few points on the street's edges hold it, each "
        r"with a weight $\alpha > 0$. They are its **support vectors**, and all the others have "
        r"$\alpha = 0$. **Drag** a point without a ring, then one with.",
        setup=_with_idle_points,
    ),
    idea(
        "Press **Delete the others** to keep only the ringed points of both views. Neither the "
        "line nor the disk moves.",
        Action("Delete the others", _delete_others),
        setup=_with_idle_points,
    ),
    idea(
        "This square has more points on the edges than are needed. **Erase** any one corner, and "
        "the others take over. The line and the disk are unique, but their supports need not be.",
        setup=sets(square),
        tools=True,
    ),
)
CHALLENGE = challenge(
    lambda terms: (
        "Erase just one point, so that the margin grows from "
        f"{number(terms.margin_share * START_MARGIN)} to {number(terms.margin_share * GOAL)} "
        "or more."
    ),
    setup=sets(points),
    tools=True,
)
DERIVATION = derivation(
    lambda terms: (
        r"The disk: minimise $r^2$, subject to $\|x_k - c\|^2 \le r^2$ for every point. The "
        rf"SVM: minimise ${terms.tex.norm}$, subject to $y_k f(x_k) \ge 1$. Each has one rule "
        "per point."
    ),
    "A rule that holds with room to spare is not pressing on the answer. In a convex problem, "
    "dropping it leaves the optimum where it is.",
    r"The disk's weights $a_k \ge 0$ add up to 1, and maximise "
    r"$\sum a_k\|x_k\|^2 - \|\sum a_k x_k\|^2$. Its centre is $c = \sum a_k x_k$, and only points "
    r"on the rim can have $a_k > 0$.",
    lambda terms: (
        rf"Likewise ${terms.tex.w} = {terms.tex.factor}\sum \alpha_k y_k x_k$, and only points "
        rf"with $y_k f(x_k) = 1$ can have $\alpha_k > 0$. So $\|{terms.tex.w}\|^2 = "
        rf"{terms.tex.factor}\sum \alpha_k y_k (f(x_k) - {terms.tex.b}) = "
        rf"{terms.tex.factor}\sum \alpha_k$, since the two classes' weights balance: $\sum "
        r"\alpha_k y_k = 0$."
    ),
)
LESSON = Lesson(
    name="support",
    steps=[*IDEAS, CHALLENGE, *DERIVATION],
    data=points,
    settings=Settings(
        dataset="empty", kernel="linear", C=math.inf, hide=("fill", "vectors", "slack")
    ),
    frame=compose,
    answer=answer,
)
