"""The representer theorem: f is a sum of one bump for each support vector, plus b."""

from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np

from svmviz.core.arrays import Floats, Ints
from svmviz.core.errors import UserError
from svmviz.core.kernels.catalog import gram
from svmviz.core.models.solution import Solution
from svmviz.data.catalog import fresh, generate
from svmviz.data.dataset import Dataset
from svmviz.document.controls import GAMMA, Slider
from svmviz.document.notation import Notation
from svmviz.document.settings import Settings
from svmviz.document.tasks import accuracy_on
from svmviz.document.viewpoint import Camera
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Frame, Heatmap, Mark, Mesh, Panel, Panel3D, Path, Points, Readout
from svmviz.drawing.marks.boxes import around
from svmviz.drawing.plane.contours import Contours
from svmviz.drawing.plane.levels import Levels
from svmviz.drawing.plane.points import SIDES, class_points, point_size
from svmviz.drawing.space.lift import at_height
from svmviz.drawing.text.numbers import color, count, percent, tex
from svmviz.lessons.kit.composing import judged, needs_boundary, points_moved, signed
from svmviz.lessons.kit.lesson import Change, Lesson
from svmviz.lessons.kit.writing import challenge, derivation, idea, sets

N, NOISE, SEED, FRESH = 40, 0.16, 1, 1000
MOST_BUMPS = 12  # in the challenge
CELLS, MESH_CELLS = 130, 56


def points() -> Dataset:
    return Dataset(*generate("moons", N, NOISE, SEED), features=("x₁", "x₂"))


@cache
def _fresh() -> tuple[Floats, Ints]:
    return fresh("moons", NOISE, SEED, FRESH)


@dataclass(frozen=True, eq=False)
class Bumps:
    """b plus the terms of these rows."""

    solution: Solution
    rows: Ints

    @property
    def heights(self) -> Floats:
        return (self.solution.alpha * self.solution.y)[self.rows]

    def at(self, X: Floats) -> Floats:
        solution = self.solution
        return gram(solution.model, X, solution.X[self.rows]) @ self.heights + solution.b

    def grid(self, xs: Floats, ys: Floats) -> Floats:
        """A bump is the product of a bump along each axis."""
        centers, gamma = self.solution.X[self.rows], self.solution.model.gamma
        across = np.exp(-gamma * np.subtract.outer(xs, centers[:, 0]) ** 2)
        up = np.exp(-gamma * np.subtract.outer(ys, centers[:, 1]) ** 2)
        return (up * self.heights) @ across.T + self.solution.b

    def over(self, box: Floats) -> Levels:
        xs, ys = np.linspace(box[0], box[1], CELLS).T
        f = self.grid(xs, ys)
        return Levels({0: Contours(xs, ys, f).curve()}, f, box)


@needs_boundary
def compose(context: FrameContext, solution: Solution) -> Frame:
    if solution.model.kernel != "rbf":
        raise UserError("This lesson needs the rbf kernel.")
    asked, total = context.knobs["bumps"], len(solution.support)
    order = solution.support[np.argsort(-solution.alpha[solution.support].round(9), kind="stable")]
    bumps = Bumps(solution, order if asked == N else order[:asked])
    complete, f = len(bumps.rows) == total, bumps.at(solution.X)
    right, untouched = float(np.mean((f > 0) == (solution.y > 0))), _untouched(context)
    readouts = [
        Readout("bumps on", f"{len(bumps.rows)} of {total}", "alpha"),
        Readout("correct", percent(right)),
    ]
    if complete and untouched:
        help = f"The share that is right of {FRESH:,} new points from the same two moons."
        readouts.append(
            Readout("on test points", percent(accuracy_on(solution, *_fresh())), help=help)
        )
    else:
        readouts.append(Readout("zero terms", str(len(f) - total)))
    found = bumps.over(context.visible)
    marks: list[Mark] = [
        Heatmap("fill", found.cells, found.shade),
        Path("boundary", found.curves[0]),
        *_points(context, bumps, complete),
    ]
    frame = Frame(
        Panel(marks, context.box, ("x₁", "x₂"), editable=True),
        partial(_surface, context, bumps),
        readouts,
        [_formula(bumps)],
        _sentence(bumps, complete, context.notation),
        tooltips={"f": f, "α": context.notation.scale * solution.alpha},
        margin=solution.margin,
        f=bumps.at,
        in_use={"bumps": (0, total)} if total < N else {},
    )
    reached = right == 1 and len(bumps.rows) <= MOST_BUMPS
    return judged(frame, reached, _objection(untouched, complete, context.notation))


def _objection(untouched: bool, complete: bool, terms: Notation) -> str:
    if not untouched:
        return f"The points have changed: start over, and use {terms.width} alone."
    return "" if complete else "This is only a part of the sum: start over to get all of it."


def _half_of_the_bumps(context: FrameContext) -> int:
    return min(len(context.solution.support), N) // 2 if context.solution else 0


def _untouched(context: FrameContext) -> bool:
    return points_moved(context.data, points()) == 0


def _points(context: FrameContext, bumps: Bumps, complete: bool) -> list[Mark]:
    at = context.data.X
    size = 0.8 * point_size(len(at))
    marks = [*class_points(context, at), Points("on-margin", at[bumps.rows], size, name="bump on")]
    if not complete:
        marks.append(Points("chosen", at[bumps.rows[-1:]], name="latest"))
    return marks


def _surface(context: FrameContext, bumps: Bumps) -> Panel3D:
    """The box holds the whole f as well, so that it keeps still while modest bumps are added."""
    solution = bumps.solution
    floor, peaks = around(solution.X, 0.15), solution.X[bumps.rows[:N]]
    even = np.linspace(floor[0], floor[1], MESH_CELLS)
    xs, ys = (np.union1d(even[:, k], peaks[:, k]) for k in (0, 1))
    height, whole = bumps.grid(xs, ys).ravel(), solution.grid(xs, ys).ravel()
    box = np.column_stack([floor, around(np.r_[height, whole][:, None], 0.04)])
    net = np.column_stack([*(grid.ravel() for grid in np.meshgrid(xs, ys)), height])
    marks: list[Mark] = [
        Mesh("relief", net, len(xs), np.tanh(height)),
        Path("boundary", at_height(bumps.over(floor).curves[0], 0)),
    ]
    at, on = at_height(solution.X, bumps.at(solution.X)), np.isin(context.rows, bumps.rows)
    for sign, style in SIDES:
        rows = np.flatnonzero(solution.y == sign)
        for chosen, size in ((rows[on[rows]], 1.2), (rows[~on[rows]], 0.5)):
            marks.append(Points(style, at[chosen], size, chosen))
    note = "The sum so far. The boundary is where it crosses 0."
    return Panel3D(marks, box, ("x₁", "x₂", "f"), 0.9, note=note, camera=Camera(-105, 18))


def _formula(bumps: Bumps) -> str:
    """The first term and the latest, which is what a phone has room for."""
    heights, terms = bumps.heights.tolist(), []
    for k in sorted({0, len(heights) - 1} & set(range(len(heights)))):
        sign, size = signed(heights[k]).split(" ", 1)
        if k > 1:
            terms.append(r"+ \ldots")
        terms.append(rf"{sign} {color('alpha', size)}\," + color("own", f"K(x_{{({k + 1})}}, x)"))
    return " ".join([f"f(x) = {tex(round(bumps.solution.b, 9))}", *terms])


def _sentence(bumps: Bumps, complete: bool, terms: Notation) -> str:
    solution = bumps.solution
    n, total = len(solution.y), len(solution.support)
    if not len(bumps.rows):
        return f"With no bumps, f is the constant {terms.b}."
    if not complete:
        shape = "a hill" if bumps.heights[-1] > 0 else "a hollow"
        return f"The latest bump is {shape}. The whole f has {total - len(bumps.rows)} more."
    if total >= 0.85 * n and solution.accuracy == 1:
        return "Nearly every point needs a bump of its own: f has memorised them."
    if solution.accuracy < 1:
        wrong = count(round(n * (1 - solution.accuracy)), "point")
        return f"This is the whole f. It gets {wrong} wrong: narrower bumps follow more closely."
    return f"This is the whole f. The other {n - total} terms have α = 0, and add nothing."


def answer(context: FrameContext) -> Change:
    return Change(settings={"gamma": 1.5})


BUMPS = Slider("bumps", "Bumps", 1, low=0, high=N, step=1, play=True)
WIDTH = replace(GAMMA, low=10**-1.3, when={}, help="A larger γ gives a narrower exp(−γ‖x − z‖²).")
IDEAS = (
    idea(
        r"The RBF kernel $\textcolor{own}{K(x_k, x)}$ is a **bump** around the point $x_k$. A blue "
        "point raises a hill, and an orange point digs a hollow. Here is the largest one alone.",
        views="side",
    ),
    idea(
        lambda terms: (
            rf"The SVM adds them up: $f(x) = {terms.tex.b} + {terms.tex.factor}\sum "
            r"\alpha_k\,y_k\,\textcolor{own}{K(x_k, x)}$. Slide **Bumps** to switch them on, "
            "largest first."
        ),
        BUMPS,
        setup=lambda context: Change(knobs={"bumps": _half_of_the_bumps(context)}),
        views="side",
    ),
    idea(
        lambda terms: (
            "All sums of bumps, placed anywhere, make up the kernel's *reproducing kernel Hilbert "
            "space*, or **RKHS**. Yet the best $f$ needs bumps only *at the training points*: that "
            rf"is the **representer theorem**. Anything else would add to $\|{terms.tex.w}\|$, and "
            "change $f$ at none of them."
        ),
        setup=sets(bumps=N),
    ),
    idea(
        "Most of those bumps have height zero, because the hinge loss ignores points beyond their "
        "margin. Only the ringed points, the support vectors, are left in the sum.",
        setup=sets(bumps=N),
    ),
    idea(
        lambda terms: (
            f"Now change ${terms.tex.width}$. A {terms.width.word('small')} ${terms.tex.width}$ "
            "gives wide bumps, which cannot follow the shape: they **underfit**. Narrow ones only "
            "memorise the points: they **overfit**."
        ),
        WIDTH,
        setup=sets(bumps=N),
    ),
)
CHALLENGE = challenge(
    lambda terms: (
        f"With ${terms.tex.width}$ alone, get every point right with at most {MOST_BUMPS} bumps."
    ),
    WIDTH,
    setup=sets(points, bumps=N),
)
DERIVATION = derivation(
    r"Take as the features of $x$ a whole function, its bump: $\varphi(x) = K(x, \cdot)$. Define "
    r"$\langle K(x, \cdot), K(z, \cdot)\rangle = K(x, z)$. Sums of bumps, and their limits, are "
    "the RKHS.",
    lambda terms: (
        f"So ${terms.tex.w}$ is a function too, and an inner product with a bump *reproduces* "
        rf"its value: $\langle {terms.tex.w}, \varphi(x)\rangle = {terms.tex.w}(x)$. Then "
        rf"$f(x) = {terms.tex.w}(x) + {terms.tex.b}$, and a small $\|{terms.tex.w}\|$ means a "
        "smooth $f$."
    ),
    lambda terms: (
        f"Split ${terms.tex.w} = u + v$, where $u$ is a sum of the bumps at the training "
        r"points, and $v$ is orthogonal to them all. Then $v(x_k) = \langle v, "
        r"\varphi(x_k)\rangle = 0$, so $v$ changes no $f(x_k)$ and no slack."
    ),
    lambda terms: (
        rf"But $\|{terms.tex.w}\|^2 = \|u\|^2 + \|v\|^2$, so the optimum has $v = 0$. A search "
        "in infinitely many dimensions has become a search for one number for each point, and "
        f"${terms.tex.b}$."
    ),
    r"The theorem holds for any loss, and does not say that terms vanish. That is due to the "
    r"hinge: it is flat beyond the margin, so there $\alpha_k = 0$.",
)
LESSON = Lesson(
    name="representer",
    steps=[*IDEAS, CHALLENGE, *DERIVATION],
    data=points,
    settings=Settings(dataset="empty", kernel="rbf", C=10, gamma=3),
    frame=compose,
    answer=answer,
)
