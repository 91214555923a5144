"""Where no line separates, a plane may, once a map has given the points one more feature."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from svmviz.core.analysis.geometry import quadratic_map
from svmviz.core.arrays import Floats
from svmviz.core.errors import UserError
from svmviz.core.models.solution import Solution
from svmviz.data.catalog import generate
from svmviz.data.dataset import Dataset
from svmviz.document.controls import Select, Slider
from svmviz.document.settings import Settings
from svmviz.document.viewpoint import Camera
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Frame, Panel3D, Path, Readout, joined
from svmviz.drawing.marks.boxes import around
from svmviz.drawing.plane.levels import levels
from svmviz.drawing.plane.model import model_panel
from svmviz.drawing.plane.parabola import parabola_panel
from svmviz.drawing.plane.points import binary_tooltips, ringed_points
from svmviz.drawing.space.lift import lift_3d
from svmviz.drawing.space.planes import plane_marks
from svmviz.drawing.text.numbers import color, count, percent, tex
from svmviz.lessons.kit.composing import (
    circle,
    framed,
    judged,
    signed,
    trouble,
    vector,
    with_svm,
)
from svmviz.lessons.kit.lesson import Action, Change, Lesson
from svmviz.lessons.kit.writing import Setup, challenge, derivation, idea, sets

WINDOW = np.array([[-1.45, -1.45], [1.9, 1.8]])
OFF_CENTER = np.array([0.6, 0.4])
FEATURES = ("x₁", "x₂")
MAPS = {"lift": "(x₁, x₂, x₁² + x₂²)", "poly": "(x₁², √2·x₁x₂, x₂²)"}
TERMS = {
    "linear": ("x_1", "x_2"),
    "lift": ("x_1", "x_2", "(x_1^2 + x_2^2)"),
    "poly": ("x_1^2", r"\cdot \text{√2}\,x_1 x_2", "x_2^2"),
}
UPRIGHT = [0, 2, 1]  # the quadratic map is drawn with √2·x₁x₂ as the height
LAYERS_OFF = ("vectors", "slack")
RINGS = "rings"  # the name by which the rings are known again after the student has edited them
SHADOW = 5  # the stop of the 3D story at which the circle is found


def points() -> Dataset:
    """Class +1 reaches from −0.6 to 1, and class −1 begins at −1.6 and at 2."""
    return Dataset.of([-2.6, -2.1, -1.6, 2.0, 2.4, 2.8], [-0.6, -0.2, 0.2, 0.6, 1.0], FEATURES[:1])


def rings() -> Dataset:
    return Dataset(*generate("rings", 100, 0.08), features=FEATURES, name=RINGS, edited=True)


def off_center() -> Dataset:
    centered = rings()
    return replace(centered, X=(centered.X + OFF_CENTER).round(4), name="")


def xor() -> Dataset:
    return Dataset(*generate("xor", 80, 0.14), features=FEATURES, edited=True)


def _weights(solution: Solution) -> Floats:
    if solution.w is not None:
        return solution.w
    return (solution.alpha * solution.y) @ quadratic_map(solution.X)


def compose(context: FrameContext) -> Frame:
    kernel = context.settings.kernel
    if kernel not in (TERMS if context.data.planar else ("lift",)):
        raise UserError(f"This lesson has no feature map for the {kernel} kernel.")
    return _in_the_plane(framed(context, WINDOW)) if context.data.planar else _on_the_line(context)


def _formula(solution: Solution, names: Sequence[str]) -> str:
    terms = (
        rf"{signed(value)[0]} {color('w', signed(value)[2:])}\,{name}"
        for value, name in zip(_weights(solution).tolist(), names, strict=True)
    )
    return f"f = {' '.join(terms).removeprefix('+ ')} {signed(solution.b)}"


def _scores(solution: Solution) -> list[Readout]:
    wrong = round((1 - solution.accuracy) * len(solution.y))
    return [
        Readout("classified correctly", percent(solution.accuracy)),
        Readout("wrong", f"{wrong} of {len(solution.y)}", "alpha" if wrong else "ink"),
    ]


def _on_the_line(context: FrameContext) -> Frame:
    solution, rise = context.shown_solution, context.knobs["rise"]
    main = parabola_panel(context, rise)
    if not solution:
        sentence = "The further a point is from 0, the higher it rises."
        example = r"φ(x) = (x_1,\ x_1^2),\quad φ(2) = (2,\ 4)"
        return Frame(main, formulas=[example], sentence=trouble(context)[0] or sentence)
    w, b = _weights(solution), solution.b
    return Frame(
        main,
        None,
        _scores(solution),
        [_formula(solution, ("x_1", "x_1^2"))],
        trouble(context)[0] or "The line cuts the parabola where f = 0.",
        tooltips=binary_tooltips(context),
        margin=solution.margin,
        f=(lambda at: at @ w + b) if rise == 1 else None,
    )


def _in_the_plane(context: FrameContext) -> Frame:
    kernel, solution = context.settings.kernel, context.solution
    if not solution or solution.accuracy < 1:  # then nearly every point would have a ring
        context = context.hiding("support")
    panel = partial(_cone if kernel == "poly" else _bowl, context)
    if not solution:
        return Frame(model_panel(context), panel, sentence=trouble(context)[0])
    story = LESSON.steps[context.knobs["step"]].story
    if kernel == "lift" and story is not None and story < SHADOW:  # the circle is yet to be found
        sentence = "The flat view is the floor of the 3D view, seen from above."
        height = r"x_3 = x_1^2 + x_2^2"
        return Frame(model_panel(context.hiding("model")), panel, [], [height], sentence)
    w, wrong = _weights(solution), round((1 - solution.accuracy) * len(solution.y))
    formulas = [_formula(solution, TERMS[kernel])]
    if kernel == "lift" and abs(w[2]) > 1e-9:
        center = -w[:2] / (2 * w[2])
        squared = float(center @ center - solution.b / w[2])
        if squared > 0:
            formulas.append(rf"\text{{centre }} {vector(center)},\ r = {tex(math.sqrt(squared))}")
    beaten = kernel == "poly" and wrong > 0 and not context.separable("poly")
    frame = Frame(
        model_panel(context), panel, _scores(solution), formulas, _sentence(context, wrong)
    )
    frame = with_svm(frame, context)
    if beaten and not context.separable("lift"):
        return judged(frame, True, "The bowl fails here too: use points that a circle separates.")
    return judged(frame, beaten)


def _sentence(context: FrameContext, wrong: int) -> str:
    kernel = context.settings.kernel
    if not wrong:
        return {
            "linear": "A line is enough for these points.",
            "lift": "A plane separates the lifted points. The shadow of its cut is the boundary.",
            "poly": "Mapped onto a cone, the classes are separated by a plane.",
        }[kernel]
    if context.separable(kernel):
        return f"The soft margin gives up on {count(wrong, 'point')}, to keep the street wide."
    return {
        "linear": "No line separates these points.",
        "lift": "No plane separates the lifted points, since no circle separates the classes.",
        "poly": "No plane separates them on the cone: its curves are all centred on the origin.",
    }[kernel]


def _bowl(context: FrameContext) -> Panel3D:
    """The lift with its own fit, so that its story is one picture from the flat points on."""
    return lift_3d(context.under(kernel="lift"))


def _cone(context: FrameContext) -> Panel3D:
    """The quadratic map folds the plane onto a cone."""

    def place(X: Floats) -> Floats:
        return quadratic_map(X)[:, UPRIGHT]

    reach = float(np.hypot(*context.data.X.T).max(initial=0)) or 1.0
    loops = [place(circle(np.zeros(2), reach * math.sqrt(k / 4))[:61]) for k in range(1, 5)]
    rays = [np.array([np.zeros(3), end]) for end in loops[-1][:-1:5]]
    box = around(loops[-1], 0.04)
    marks = [
        Path("bowl", joined([*loops, *rays], 3)),
        *ringed_points(context, place(context.data.X)),
    ]
    solution = context.solution
    if solution and not solution.flat:
        normal = _weights(solution)[UPRIGHT]
        cut = place(levels(solution, reach * np.array([[-1.0, -1], [1, 1]])).curves[0])
        marks += plane_marks(normal, float(normal @ box.mean(axis=0)) + solution.b, box, False)
        cut[cut[:, :2].sum(axis=1) > reach**2] = np.nan
        marks.append(Path("boundary", cut))
    note = f"φ(x) = {MAPS['poly']}"
    return Panel3D(marks, box, ("x₁²", "x₂²", "√2·x₁x₂"), note=note, camera=Camera(-40, 11))


def _rings_under(kernel: str) -> Setup:
    """The student's rings stay for as long as the bowl separates them."""

    def setup(context: FrameContext) -> Change:
        theirs = context.data.name == RINGS and context.separable("lift")
        return Change(None if theirs else rings(), settings={"kernel": kernel, "hide": LAYERS_OFF})

    return setup


def answer(context: FrameContext) -> Change:
    return Change(off_center(), settings={"kernel": "poly"})


MAP = Select("kernel", "Map φ", options=MAPS)
RISE = Slider("rise", "Rise", 0.0, step=0.02, play=True, seconds=2)
IDEAS = (
    idea(
        "These points have one feature, $x_1$. Blue lies in the middle and orange on both sides, "
        "so no single cut separates them. But we can give each point a second feature, the height "
        "$x_1^2$.",
        RISE,
        setup=sets(points),
    ),
    replace(
        idea(
            "On the parabola, the same SVM finds a straight **line** between the classes. Its two "
            "crossings drop back onto the axis as the boundary. A rule that adds features like "
            r"this is a **feature map**, here $\varphi(x) = (x_1,\ x_1^2)$.",
            RISE,
            setup=sets(points, rise=1.0, hide=LAYERS_OFF),
        ),
        sweeps=True,
    ),
    idea(
        "Now each point has two features, $x_1$ and $x_2$. No line separates these rings, so we "
        "play the same trick.",
        setup=_rings_under("linear"),
        story=0,
        views="main",
    ),
    idea(
        r"Give each point a third feature, its squared distance from the origin: $\varphi(x) = "
        r"(x_1,\ x_2,\ x_1^2 + x_2^2)$. The points rise onto a bowl, the outer ring higher. Seen "
        "from the side, there is a gap between the classes.",
        setup=_rings_under("lift"),
        story=2,
        views="side",
    ),
    idea(
        "The same SVM finds a flat **plane** in that gap. The plane cuts the bowl in a loop.",
        setup=_rings_under("lift"),
        story=4,
        views="side",
    ),
    idea(
        "Seen from above, the loop's shadow on the floor is a **circle**. That is the boundary "
        "between the rings. **Drag a point**, and the plane and the circle follow.",
        setup=_rings_under("lift"),
        story=SHADOW,
        views="side",
    ),
    idea(
        "These rings lie off centre, and the map still works. The plane tilts, and the circle "
        "follows the rings.",
        setup=sets(off_center, hide=LAYERS_OFF),
    ),
    idea(
        "Here opposite corners share a class, so no circle separates them, and the bowl fails. "
        r"Choose the quadratic map $(x_1^2,\ \sqrt2\,x_1 x_2,\ x_2^2)$, which works because "
        "$x_1 x_2$ is positive on one diagonal and negative on the other. The map has to suit the "
        "data.",
        MAP,
        setup=sets(xor, hide=LAYERS_OFF),
    ),
)
CHALLENGE = challenge(
    "Show the quadratic map failing on points that the bowl can separate.",
    MAP,
    Action("Rings", sets(rings)),
    Action("Off centre", sets(off_center)),
    Action("XOR", sets(xor)),
    setup=_rings_under("lift"),
)
DERIVATION = derivation(
    lambda terms: (
        r"The SVM is still linear, but in $\varphi$. On the bowl, $f(x) = "
        rf"{terms.tex.w}\cdot\varphi(x) + {terms.tex.b} = {terms.tex.w}_1 x_1 + "
        f"{terms.tex.w}_2 x_2 + {terms.tex.w}_3 (x_1^2 + x_2^2) + {terms.tex.b}$."
    ),
    lambda terms: (
        f"Divide $f = 0$ by ${terms.tex.w}_3$ and complete the squares. It is a circle with "
        f"centre $-({terms.tex.w}_1, {terms.tex.w}_2)/(2{terms.tex.w}_3)$ and $r^2 = "
        f"({terms.tex.w}_1^2 + {terms.tex.w}_2^2)/(4{terms.tex.w}_3^2) - "
        f"{terms.tex.b}/{terms.tex.w}_3$. With ${terms.tex.w}_3 = 0$ the plane is vertical, "
        "and its shadow is a line."
    ),
    lambda terms: (
        rf"The quadratic map gives $f(x) = {terms.tex.w}_1 x_1^2 + {terms.tex.w}_2\sqrt2\,x_1 "
        f"x_2 + {terms.tex.w}_3 x_2^2 + {terms.tex.b}$. Its curves are ellipses and "
        "hyperbolas, but only around the origin, since it sends $x$ and $-x$ to the same place."
    ),
    r"Why $\sqrt2$? It makes $\varphi(x)\cdot\varphi(z) = (x\cdot z)^2$, which can be computed "
    "without the map. That is the quadratic *kernel*.",
)
LESSON = Lesson(
    name="lift",
    steps=[*IDEAS, CHALLENGE, *DERIVATION],
    data=points,
    settings=Settings(
        dataset="empty", kernel="lift", C=10, degree=2, coef0=0, hide=("model", *LAYERS_OFF)
    ),
    frame=compose,
    answer=answer,
    features=(1, 2),
)
