"""With three features the boundary is a plane, and nothing else changes."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from svmviz.core.models.solution import Solution
from svmviz.data.dataset import Dataset
from svmviz.document.controls import Slider
from svmviz.document.settings import Settings
from svmviz.document.viewpoint import Camera
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Frame, Mark, Panel, Panel3D, Path, Points, Readout, arrows, label
from svmviz.drawing.plane.model import curve_marks
from svmviz.drawing.plane.points import binary_tooltips, ringed_points
from svmviz.drawing.plane.street import support_arrows
from svmviz.drawing.space.features import three_feature_3d
from svmviz.drawing.space.planes import plane_marks
from svmviz.drawing.text.numbers import color, count, number
from svmviz.drawing.text.readouts import margin_readout
from svmviz.lessons.kit.composing import judged, margin_formula, signed, trouble, vector
from svmviz.lessons.kit.lesson import Change, Lesson
from svmviz.lessons.kit.writing import challenge, derivation, idea

FEATURES = ("x₁", "x₂", "x₃")
KNOBS = ("x1", "x2", "x3")
MARKED = (-1.2, 1.2, 2.2)
BOX = np.array([[-2.2, -2.2, -2.6], [2.2, 2.2, 2.6]])


def points() -> Dataset:
    """The first of class −1 and the first three of class +1 have x₁/2 + x₂/4 + x₃ = ∓1."""
    negative = [
        *[(0, 0, -1), (-1.6, 1.2, -1.2), (1.4, 1.0, -2.4), (1.2, -1.4, -1.9)],
        *[(-1.4, -1.2, -0.9), (-0.4, 1.6, -2.0), (0.2, -0.8, -2.2), (-1.0, 0.0, -1.9)],
    ]
    positive = [
        *[(1.6, -0.8, 0.4), (-1.2, -1.0, 1.85), (0.4, 1.6, 0.4), (1.5, 1.3, 0.9)],
        *[(0.4, -1.5, 2.0), (0.8, 0.2, 1.9), (-0.2, 0.4, 2.3), MARKED],
    ]
    return Dataset.of(negative, positive, FEATURES)


def with_marked_point(context: FrameContext) -> FrameContext:
    X = context.data.X.copy()
    X[-1:] = [context.knobs[name] for name in KNOBS]
    return replace(context, data=replace(context.data, X=X))


def compose(context: FrameContext) -> Frame:
    context = with_marked_point(context)
    solution, (reason, _) = context.solution, trouble(context)
    if not solution or reason:
        side = context.data.X[:, ::2]
        marks = [*ringed_points(context, side), Points("chosen", side[-1:], name="marked")]
        main = Panel(marks, BOX[:, ::2], FEATURES[::2], note="Seen along x₂.")
        return Frame(main, partial(_in_3d, context), sentence=reason)
    assert solution.w is not None and solution.norm and solution.margin
    held_by, slope = len(solution.support), solution.norm
    state = "is one of them" if solution.alpha[-1] else "plays no part"
    frame = Frame(
        _edge_on(context, solution),
        partial(_in_3d, context),
        [
            margin_readout(solution, context.notation),
            Readout("support vectors", str(held_by), "alpha"),
            Readout(f"arrow, 1/‖{context.notation.w}‖", number(1 / slope), "alpha"),
        ],
        [
            rf"f(x) = {color('w', vector(solution.w))} \cdot x {signed(solution.b)}",
            margin_formula(solution.norm, context.notation),
        ],
        f"{count(held_by, 'support vector')} hold the plane. The marked point has "
        f"f = {number(solution.f[-1])}, and {state}.",
        tooltips=binary_tooltips(context),
        margin=solution.margin,
        f=lambda at: slope * at[:, 1],
    )
    return judged(frame, held_by == 2 and bool(solution.alpha[-1]))


def _edge_on(context: FrameContext, solution: Solution) -> Panel:
    """Seen from a direction within the plane that turns smoothly as the plane does."""
    assert solution.w is not None and solution.norm
    angle = math.atan2(solution.w[0], solution.w[2])
    along = np.array([math.cos(angle), 0, -math.sin(angle)])
    at = np.column_stack([solution.X @ along, solution.f / solution.norm])
    half, held = 1 / solution.norm, at[solution.support]
    ends = [-half] if context.notation.half_margin else [half, -half]
    curves = {k: np.array([[-30, k * half], [30, k * half]]) for k in (-1, 0, 1)}
    marks: list[Mark] = [
        *curve_marks(curves),
        arrows("width", np.array([2.6, 0]), np.array([[2.6, end] for end in ends])),
        label("width", (2.6, -half), number(len(ends) * half), (0, -1)),
        *ringed_points(context, at),
        arrows("alpha", held * [1, 0], held),
        Points("chosen", at[-1:], name="marked"),
    ]
    reach = max(3.0, 1.08 * float(np.abs(at).max()))
    box = reach * np.array([[-1.0, -1], [1, 1]])
    return Panel(marks, box, ("along the plane", "distance from the plane"))


def _in_3d(context: FrameContext) -> Panel3D:
    """In a box that stays put while the marked point moves."""
    marked, solution = context.data.X[-1:], context.solution
    marks = [*ringed_points(context, context.data.X), Points("chosen", marked, 1.3)]
    marks.append(Path("guide", np.vstack([marked, marked * [1, 1, 0] + [0, 0, BOX[0, 2]]])))
    if solution and solution.w is not None and not solution.flat:
        marks += [*plane_marks(solution.w, solution.b, BOX, True), support_arrows(solution)]
    return replace(three_feature_3d(context), marks=marks, box=BOX, camera=Camera(-118, 10))


def answer(context: FrameContext) -> Change:
    return Change(knobs=dict(zip(KNOBS, (0.4, 0.2, 0.1), strict=True)))


SLIDERS = [
    Slider(name, feature, start, low=-high, high=high, step=0.05)
    for name, feature, start, high in zip(KNOBS, FEATURES, MARKED, (2, 2, 2.4), strict=True)
]
IDEAS = (
    idea(
        lambda terms: (
            "Measure three **features** of each example, and it is a point in space. Now $f(x) = "
            rf"{terms.tex.w}\cdot x + {terms.tex.b}$ is zero on a **plane**, and the street is a "
            r"slab between two more planes, $f = \pm 1$. **Drag the 3D view** to turn it."
        ),
        views="side",
    ),
    idea(
        lambda terms: (
            "The flat view looks along the plane, where the slab is our street again. The "
            r"$\textcolor{alpha}{\text{red arrows}}$, each "
            f"{'as long as the margin' if terms.half_margin else 'half the margin long'}, "
            "run from the plane to "
            "the points that hold the slab: the **support vectors**."
        )
    ),
    idea(
        r"The slider moves the $\textcolor{own}{\text{marked point}}$. **Lower** $x_3$: nothing "
        "happens until the point touches the slab.",
        SLIDERS[2],
        setup=lambda context: Change(knobs=dict(zip(KNOBS, MARKED, strict=True))),
    ),
    idea(
        lambda terms: (
            f"With $p$ features we cannot draw the boundary, a *hyperplane*. But ${terms.tex.w}$ "
            f"just has $p$ entries, and the margin is still ${terms.tex.margin}$."
        )
    ),
)
CHALLENGE = challenge(
    "Move the marked point until it and one orange point hold the plane alone.", *SLIDERS
)
DERIVATION = derivation(
    lambda terms: (
        rf"With $p$ features, $f(x) = {terms.tex.w}_1 x_1 + \dots + {terms.tex.w}_p x_p + "
        f"{terms.tex.b}$. Its zeros are a flat set with $p - 1$ dimensions: a line in the "
        "plane, a plane in space, and a hyperplane beyond."
    ),
    lambda terms: (
        rf"$f$ climbs along ${terms.tex.w}$ with slope $\|{terms.tex.w}\| = "
        rf"\sqrt{{{terms.tex.w}_1^2 + \dots + {terms.tex.w}_p^2}}$, so a point $x$ is "
        rf"$|f(x)|/\|{terms.tex.w}\|$ away from the boundary."
    ),
    lambda terms: (
        rf"A support vector has $|f| = 1$, so its arrow is $1/\|{terms.tex.w}\|$ long, and the "
        rf"slab is $2/\|{terms.tex.w}\|$ thick."
    ),
    lambda terms: (
        f"The problem is the same for every $p$: minimise ${terms.tex.norm}$ "
        "subject to "
        r"$y_k f(x_k) \ge 1$. It has $p + 1$ unknowns, and $p + 1$ support vectors always suffice."
    ),
)
LESSON = Lesson(
    name="plane",
    steps=[*IDEAS, CHALLENGE, *DERIVATION],
    data=points,
    settings=Settings(dataset="empty", kernel="linear", C=math.inf, planes=True),
    frame=compose,
    answer=answer,
    kept=KNOBS,
    editable=False,
    features=(3,),
    fitted=with_marked_point,
)
