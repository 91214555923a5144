"""One class: enclosing a cloud under ν and γ, which leads back to the smallest disk."""

from dataclasses import replace

import numpy as np

from svmviz.core.analysis.geometry import enclosing_disk
from svmviz.core.models.one_class import OneClass
from svmviz.data.dataset import Dataset
from svmviz.document.controls import GAMMA, NU, Select
from svmviz.document.settings import Settings
from svmviz.drawing.context import FrameContext
from svmviz.drawing.explore import plain_frame
from svmviz.drawing.marks import Frame, Mark, Path, Points
from svmviz.drawing.tasks.one_class import shares
from svmviz.drawing.text.numbers import color, tex
from svmviz.lessons.kit.composing import circle, framed, judged, points_moved, unlisted
from svmviz.lessons.kit.lesson import Change, Lesson
from svmviz.lessons.kit.writing import challenge, derivation, idea, sets

WINDOW = np.array([[-2.7, -2.7], [2.7, 2.7]])
FEATURES = ("x₁", "x₂")
STRAYS = np.array([(0, 0), (-2.2, 2.0), (2.3, -1.9)])
MOST_OUTSIDE = 6


def points() -> Dataset:
    cloud = np.random.RandomState(3).standard_normal((40, 2)) @ [[0.9, 0.3], [0, 0.75]]
    return Dataset.unlabelled(cloud.round(2), FEATURES)


def islands() -> Dataset:
    """Two clouds. The last points are the strays, of which one lies between the clouds."""
    clouds = 0.36 * np.random.RandomState(1).standard_normal((40, 2))
    clouds += np.outer(np.resize([-1, 1], 40), [1.7, 1.2])
    return Dataset.unlabelled(np.vstack([clouds.round(2), STRAYS]), FEATURES)


def compose(context: FrameContext) -> Frame:
    context = framed(context, WINDOW)
    frame, fit = unlisted(plain_frame(context), "positive", "area-positive"), context.fit
    if not isinstance(fit, OneClass):
        return frame
    outside, support = shares(fit)
    formula = (
        rf"\text{{outside }} {color('slack', tex(outside))} \le \nu = {tex(fit.model.nu)} \le "
        rf"{tex(support)} \text{{ support vectors}}"
    )
    marks = list[Mark]()
    if context.knobs["beside"] == "disk":
        disk = enclosing_disk(fit.X)
        marks.append(Path("own-margin", circle(disk.center, disk.radius), name="smallest disk"))
    elif context.knobs["beside"] == "strays":
        marks.append(Points("chosen", STRAYS, 1.3, name="strays"))
    frame = replace(frame.drawing(marks), formulas=[formula])
    return judged(frame, bool((fit.predict(STRAYS) < 0).all()), _objection(context, fit))


def _objection(context: FrameContext, fit: OneClass) -> str:
    if points_moved(context.data, islands()):
        return "The points have changed: start over, and use the sliders alone."
    if (outside := int((fit.role_codes == 2).sum())) > MOST_OUTSIDE:
        return f"The strays are out, but {outside} points outside are too many: lower ν."
    return ""


def answer(context: FrameContext) -> Change:
    return Change(settings={"nu": 0.17, "gamma": 0.5})


BEND = replace(GAMMA, high=10, when={})
IDEAS = (
    idea(
        "These points have no labels: they show what is **normal**. The SVM draws a tight region "
        "around most of them, and calls whatever falls outside an **outlier**.",
        setup=sets(points),
        views="main",
    ),
    idea(
        r"**Raise** $\nu$, and the region shrinks. At most that share of the points lies outside, "
        r"and at least that share are support vectors. In the chart, $f$ passes 0 at $\nu$.",
        NU,
        setup=sets(points, nu=0.1, view="chart"),
    ),
    idea(
        lambda terms: (
            "Under rbf, $f$ is a sum of bumps, cut off at one height. "
            f"**{terms.width.word('Raise')}** ${terms.tex.width}$, and the region hugs the points, "
            "until it falls apart into islands."
        ),
        NU,
        BEND,
        setup=sets(points, gamma=1.5, nu=0.1),
    ),
    idea(
        lambda terms: (
            rf"With a {terms.width.word('tiny')} ${terms.tex.width}$ and a tiny $\nu$, the region "
            "is nearly the **smallest disk** around the points. **Drag a point** on its rim: only "
            "the few points there matter."
        ),
        NU,
        BEND,
        setup=sets(points, gamma=0.01, nu=0.01, beside="disk"),
    ),
)
CHALLENGE = challenge(
    f"Leave all three marked strays outside the region, with at most {MOST_OUTSIDE} points "
    "outside in all.",
    NU,
    BEND,
    setup=sets(islands, gamma=0.05, nu=0.05, beside="strays", view="chart"),
)
DERIVATION = derivation(
    lambda terms: (
        "The SVM separates the mapped points from the origin of feature space. It minimises "
        rf"$\tfrac12\|{terms.tex.w}\|^2 + \sum\xi_k + \nu n {terms.tex.b}$, subject to $f(x_k) "
        r"\ge -\xi_k$ and $\xi_k \ge 0$."
    ),
    r"In the dual, $0 \le \alpha_k \le 1$ and $\sum\alpha_k = \nu n$. A point outside has "
    r"$\alpha_k = 1$, so at most $\nu n$ are outside. And it takes at least $\nu n$ terms to reach "
    "that sum.",
    r"Under rbf every mapped point has length 1, so all lie on a sphere. A plane cuts a cap off "
    "that sphere, and so does a ball. The best plane gives the smallest ball in feature space.",
    lambda terms: (
        rf"For a {terms.width.word('tiny')} ${terms.tex.width}$, $K(x, z) \approx 1 - "
        f"{terms.tex.exponent}$. Distances in feature space are then those of the picture, "
        "times a constant, and the smallest ball is the smallest disk."
    ),
)
LESSON = Lesson(
    name="one-class",
    steps=[*IDEAS, CHALLENGE, *DERIVATION],
    data=points,
    settings=Settings("outliers", "empty", kernel="rbf", gamma=0.3, nu=0.25),
    frame=compose,
    answer=answer,
    unshown=[
        Select("beside", "Beside", "nothing", options={k: k for k in ("nothing", "disk", "strays")})
    ],
    classes=0,
)
