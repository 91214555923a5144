"""Regression in a tube: the points that drop out of it, and an outlier beside least squares."""

from dataclasses import replace

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.models.regression import Regression
from svmviz.data.dataset import Dataset
from svmviz.document.controls import EPSILON, GAMMA, C, Toggle
from svmviz.document.settings import Settings
from svmviz.drawing.context import FrameContext
from svmviz.drawing.explore import plain_frame
from svmviz.drawing.marks import Frame, Panel, Path, Readout
from svmviz.drawing.marks.boxes import around
from svmviz.drawing.text.numbers import number
from svmviz.lessons.kit.composing import framed, judged, objective_formula, points_moved, unlisted
from svmviz.lessons.kit.lesson import Change, Lesson
from svmviz.lessons.kit.writing import challenge, derivation, idea, sets

WINDOW = np.array([[-3.0, -3.0], [3.0, 3.0]])
NOISE = np.array([1, -4, 3, 6, -2, -7, 2, 5, -1, -5, 7, 0, -3, 4, -6, 2, -2, 5, -4, 1, 3]) / 14
PLACES = np.linspace(-2.5, 2.5, len(NOISE))
MOST_SUPPORT, WORST_MISS = 6, 0.35


def _points(z: Floats) -> Dataset:
    return Dataset.unlabelled(np.column_stack([PLACES, z]).round(2), ("input", "target"))


def points() -> Dataset:
    return _points(0.6 * PLACES + NOISE)


def with_outlier() -> Dataset:
    return _points(np.where(PLACES[-2] == PLACES, -2.2, 0.6 * PLACES + NOISE / 2))


def wave() -> Dataset:
    return _points(1.6 * np.sin(1.5 * PLACES) + NOISE / 3)


def compose(context: FrameContext) -> Frame:
    context = framed(context, WINDOW)
    frame, fit = (
        unlisted(plain_frame(context), "positive", "curve", "area-tube", "slack"),
        context.fit,
    )
    if not isinstance(fit, Regression) or fit.norm is None:
        return frame
    slack, worst = float(fit.slack[fit.role_codes == 2].sum()), float(np.abs(fit.y - fit.f).max())
    frame = replace(
        frame,
        readouts=[*frame.readouts, Readout("worst miss", number(worst))],
        formulas=[objective_formula(context.notation, fit.norm, slack)],
    )
    if context.knobs["squares"] and fit.w is not None and np.ptp(fit.X) > 0:
        frame = _beside_least_squares(context, frame, fit)
    moved = "The points have changed: start over, and use the sliders alone."
    reached = len(fit.support) <= MOST_SUPPORT and worst <= WORST_MISS
    return judged(frame, reached, moved if points_moved(context.data, wave()) else "")


def _beside_least_squares(context: FrameContext, frame: Frame, fit: Regression) -> Frame:
    assert fit.w is not None and isinstance(frame.side, Panel)
    line, xs = np.polyfit(fit.X[:, 0], fit.y, 1), around(context.visible, 0.2)[:, 0]
    rival = Path("own", np.column_stack([xs, np.polyval(line, xs)]), name="least squares")
    misses = np.linspace(frame.side.box[0, 0], frame.side.box[1, 0], 81)
    squared = Path("own", np.column_stack([misses, misses**2]), name="squared loss")
    return replace(
        frame.drawing(under=[rival]),
        side=replace(frame.side, marks=[squared, *frame.side.marks]),
        readouts=[
            Readout("slope of the SVM", number(float(fit.w[0]))),
            Readout("of least squares", number(float(line[0])), "own"),
        ],
    )


def answer(context: FrameContext) -> Change:
    return Change(settings={"epsilon": 0.3, "C": 30.0, "gamma": 0.5})


WIDTH = replace(EPSILON, high=1)
PENALTY = replace(C, low=0.01, high=100, infinite=False)
BEND = replace(GAMMA, low=0.1, high=10, when={})
IDEAS = (
    idea(
        "Now each point has a number, its **target**, in place of a class. The SVM lays a **tube** "
        r"of half-width $\varepsilon$ along the points. Only those outside it pay slack $\xi$.",
        setup=sets(points),
        views="main",
    ),
    idea(
        "**Widen the tube** by its square grip, and points drop out of the support vectors. "
        "Drag a point that is inside the tube, and $f$ does not move at all.",
        WIDTH,
        setup=sets(points),
    ),
    idea(
        lambda terms: (
            "**Drag the outlier** up and down. Least squares follows it, because a squared miss "
            "pulls harder the larger it is. Outside the tube a point's pull is "
            f"${terms.tex.price}$, however far it goes."
        ),
        WIDTH,
        setup=sets(with_outlier, squares=True),
    ),
    idea(
        lambda terms: (
            "A kernel bends the tube. Under rbf, $f$ is a sum of bumps, one on each support "
            f"vector. A {terms.width.word('larger')} ${terms.tex.width}$ makes them narrower, and "
            f"a {terms.penalty.word('larger')} ${terms.tex.penalty}$ lets them grow taller."
        ),
        WIDTH,
        PENALTY,
        BEND,
        setup=sets(wave, kernel="rbf"),
    ),
)
CHALLENGE = challenge(
    f"Describe this wave with at most {MOST_SUPPORT} support vectors, and miss no point by more "
    f"than {WORST_MISS}.",
    WIDTH,
    PENALTY,
    BEND,
    setup=sets(wave, kernel="rbf", epsilon=0.05, C=0.3, gamma=5.0),
)
DERIVATION = derivation(
    lambda terms: (
        rf"Call the targets $z_k$. Minimise $\tfrac12\|{terms.tex.w}\|^2 + C\sum\xi_k$, "
        r"subject to $|z_k - f(x_k)| \le \varepsilon + \xi_k$ and $\xi_k \ge 0$. A small "
        rf"$\|{terms.tex.w}\|$ is a flat $f$."
    ),
    lambda terms: (
        "Each point has two rules, one for each edge of the tube, with multipliers "
        r"$\alpha_k^+$ and $\alpha_k^-$ between 0 and $C$. Then $f(x) = \sum(\alpha_k^+ - "
        rf"\alpha_k^-) K(x_k, x) + {terms.tex.b}$."
    ),
    r"Strictly inside the tube both multipliers are 0, so the point is no part of $f$. Outside it "
    "one of them is $C$, whatever the distance. That is why an outlier's pull is bounded.",
    usual=True,
)
LESSON = Lesson(
    name="regression",
    steps=[*IDEAS, CHALLENGE, *DERIVATION],
    data=points,
    settings=Settings("regress", "empty", kernel="linear", epsilon=0.25),
    frame=compose,
    answer=answer,
    unshown=[Toggle("squares", "Least squares", False)],
    classes=0,
)
