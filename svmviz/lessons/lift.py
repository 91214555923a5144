"""Where no line separates, a plane may, once the points are mapped into three dimensions."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.geometry import quadratic_map
from svmviz.core.solution import Solution
from svmviz.data.dataset import Dataset
from svmviz.data.generated import generate
from svmviz.drawing.boxes import around
from svmviz.drawing.levels import levels
from svmviz.drawing.lift import at_height, lift_3d
from svmviz.drawing.marks import Frame, Panel3D, Path, Readout, joined
from svmviz.drawing.notation import color, count, percent, tex
from svmviz.drawing.plane import model_panel
from svmviz.drawing.planes import plane_marks
from svmviz.drawing.points import class_points, facts, ringed_points
from svmviz.drawing.situation import Situation
from svmviz.lessons.composing import circle, framed, signed, tinted, trouble, vector
from svmviz.lessons.lesson import Action, Change, Lesson
from svmviz.state.controls import Pick
from svmviz.state.settings import Settings

TEXT = r"""
No line separates these rings. So give each point, with coordinates $x$ and $y$, a third feature:
its squared distance from the origin. Choose the **feature map**
${\varphi = (x,\ y,\ x^2 + y^2)}$, and press ▶ in the 3D view.

The points rise onto a bowl, the outer ring higher. Now the same SVM finds a flat **plane** between
them. It cuts the bowl in a loop, whose shadow on the floor is a **circle**.

Move the rings **off centre**: the plane tilts, and the circle follows.

Now try **XOR**, where opposite corners share a class. No circle separates them, so this $\varphi$
fails. The quadratic map ${(x^2,\ \sqrt2\,xy,\ y^2)}$ works, because $xy$ is positive on one
diagonal and negative on the other. The map has to suit the data.
"""
DERIVATION = (
    r"The SVM is still linear, but in $\varphi$: $f = w\cdot\varphi + b = w_1 x + w_2 y + "
    r"w_3 (x^2 + y^2) + b$.",
    r"Divide $f = 0$ by $w_3$ and complete the squares. It is a circle with centre "
    r"$-(w_1, w_2)/(2w_3)$ and $r^2 = (w_1^2 + w_2^2)/(4w_3^2) - b/w_3$. With $w_3 = 0$ the plane "
    "is vertical, and its shadow is a line.",
    r"The quadratic map gives $f = w_1 x^2 + w_2\sqrt2\,xy + w_3 y^2 + b$: ellipses and "
    r"hyperbolas, but only around the origin, since it sends $(x, y)$ and $(-x, -y)$ to the "
    "same place.",
    r"Why $\sqrt2$? It makes $\varphi(u)\cdot\varphi(v) = (u\cdot v)^2$, which can be computed "
    "without the map. That is the quadratic *kernel*.",
)
WINDOW = np.array([[-1.45, -1.45], [1.9, 1.8]])
OFF_CENTER = np.array([0.6, 0.4])
MAPS = {"linear": "none", "lift": "(x, y, x² + y²)", "poly": "(x², √2·xy, y²)"}
TERMS = {
    "linear": ("x", "y"),
    "lift": ("x", "y", "(x^2 + y^2)"),
    "poly": ("x^2", r"\cdot \text{√2}\,xy", "y^2"),
}
UPRIGHT = [0, 2, 1]  # the quadratic map is drawn with √2·xy as the height


def points() -> Dataset:
    return Dataset(*generate("rings", 100, 0.08))


def xor() -> Dataset:
    return Dataset(*generate("xor", 80, 0.14))


def _weights(solution: Solution) -> Floats:
    if solution.w is not None:
        return solution.w
    return (solution.alpha * solution.y) @ quadratic_map(solution.X)


def compose(now: Situation) -> Frame:
    now = framed(now, WINDOW)
    kernel, solution = now.settings.kernel, now.solution
    if kernel not in MAPS:
        raise ValueError(f"This lesson has no feature map for the {kernel} kernel.")
    if not solution or solution.accuracy < 1:  # then nearly every point would have a ring
        now = replace(now, settings=replace(now.settings, hide=(*now.settings.hide, "support")))
    panel = partial({"linear": _floor, "lift": lift_3d, "poly": _cone}[kernel], now)
    if not solution:
        return Frame(model_panel(now), panel, sentence=trouble(now)[0])
    w, wrong = _weights(solution), round((1 - solution.accuracy) * len(solution.y))
    terms = (
        rf"{signed(value)[0]} {color('w', signed(value)[2:])}\,{term}"
        for value, term in zip(w.tolist(), TERMS[kernel], strict=True)
    )
    formulas = [f"f = {' '.join(terms).removeprefix('+ ')} {signed(solution.b)}"]
    if kernel == "lift" and abs(w[2]) > 1e-9:
        center = -w[:2] / (2 * w[2])
        squared = float(center @ center - solution.b / w[2])
        if squared > 0:
            formulas.append(rf"\text{{centre }} {vector(center)},\ r = {tex(math.sqrt(squared))}")
    beaten = kernel == "poly" and wrong > 0 and not now.separable("poly")
    return Frame(
        model_panel(now),
        panel,
        [
            Readout("classified correctly", percent(solution.accuracy)),
            Readout("wrong", f"{wrong} of {len(solution.y)}", "alpha" if wrong else "ink"),
        ],
        formulas,
        _sentence(now, wrong),
        facts=facts(now),
        margin=solution.margin,
        solved=beaten and now.separable("lift"),
    )


def _sentence(now: Situation, wrong: int) -> str:
    kernel = now.settings.kernel
    if not wrong:
        return {
            "linear": "A line is enough for these points.",
            "lift": "A plane separates the lifted points. The shadow of its cut is the boundary.",
            "poly": "Mapped onto a cone, the classes are separated by a plane.",
        }[kernel]
    if now.separable(kernel):
        return f"The soft margin gives up on {count(wrong, 'point')}, to keep the street wide."
    return {
        "linear": "No line separates these points. Choose a feature map.",
        "lift": "No plane separates the lifted points, since no circle separates the classes.",
        "poly": "No plane separates them on the cone: its curves are all centred on the origin.",
    }[kernel]


def _floor(now: Situation) -> Panel3D:
    """The points before they rise, in the room that the lift will need."""
    panel = lift_3d(now)
    marks = class_points(now, at_height(now.data.X, panel.box[0, 2]))
    titles = (*panel.titles[:2], "")
    return replace(
        panel,
        marks=marks,
        titles=titles,
        note="No map: the points lie flat.",
        rises=False,
        eye=Panel3D.eye,
    )


def _cone(now: Situation) -> Panel3D:
    """The quadratic map folds the plane onto a cone."""

    def place(X: Floats) -> Floats:
        return quadratic_map(X)[:, UPRIGHT]

    reach = float(np.hypot(*now.data.X.T).max(initial=0)) or 1.0
    loops = [place(circle(np.zeros(2), reach * math.sqrt(k / 4))[:61]) for k in range(1, 5)]
    rays = [np.array([np.zeros(3), end]) for end in loops[-1][:-1:5]]
    box = around(loops[-1], 0.04)
    marks = [Path("bowl", joined([*loops, *rays], 3)), *ringed_points(now, place(now.data.X))]
    solution = now.solution
    if solution and not solution.flat:
        normal = _weights(solution)[UPRIGHT]
        cut = place(levels(solution, reach * np.array([[-1.0, -1], [1, 1]])).curves[0])
        marks += plane_marks(normal, float(normal @ box.mean(axis=0)) + solution.b, box, False)
        cut[cut[:, :2].sum(axis=1) > reach**2] = np.nan
        marks.append(Path("boundary", cut))
    note = "φ(x, y) = (x², √2·xy, y²)"
    return Panel3D(marks, box, ("x²", "y²", "√2·xy"), note=note, eye=(1.6, -1.35, 0.4))


def _off_center(now: Situation) -> Change:
    rings = points()
    return Change(replace(rings, X=(rings.X + OFF_CENTER).round(4), edited=True))


def answer(now: Situation) -> Change:
    return replace(_off_center(now), settings={"kernel": "poly"})


LESSON = Lesson(
    name="lift",
    title="Lift the points",
    text=TEXT,
    derivation=tinted(DERIVATION),
    data=points,
    settings=Settings(
        dataset="empty", kernel="linear", C=10, degree=2, coef0=0, hide=("vectors", "slack")
    ),
    rows=[
        [
            Pick("kernel", "Map φ", options=MAPS),
            Action("Rings", lambda now: Change(points())),
            Action("Off centre", _off_center),
            Action("XOR", lambda now: Change(replace(xor(), edited=True))),
        ]
    ],
    compose=compose,
    challenge="Show the quadratic map failing on points that the bowl can separate.",
    answer=answer,
)
