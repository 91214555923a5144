"""Several classes from two-class machines: their votes, their ties, and a class that is hidden."""

from dataclasses import replace

import numpy as np

from svmviz.core.models.multiclass import Multiclass
from svmviz.data.dataset import LETTERS, Dataset
from svmviz.document.controls import MULTICLASS, C, Handle
from svmviz.document.settings import Settings
from svmviz.drawing.context import FrameContext
from svmviz.drawing.explore import plain_frame
from svmviz.drawing.marks import Frame, Panel, Points, Readout
from svmviz.drawing.marks.class_styles import class_style
from svmviz.drawing.tasks.multiclass import class_name, gallery, hidden_classes
from svmviz.drawing.text.numbers import color, percent, tex
from svmviz.drawing.text.readouts import trained
from svmviz.lessons.kit.composing import framed, judged, points_moved, unlisted
from svmviz.lessons.kit.lesson import Change, Lesson
from svmviz.lessons.kit.writing import challenge, derivation, idea, sets

WINDOW = np.array([[-3.4, -3.4], [3.4, 3.4]])


def _classes(*groups: object) -> Dataset:
    parts = [np.array(group, float) for group in groups]
    codes = np.repeat(np.arange(3), [len(part) for part in parts])
    return Dataset.coded(np.vstack(parts).round(2), codes, ("x₁", "x₂"), LETTERS[:3])


def points() -> Dataset:
    """Three arms that turn about the middle, where each loses to the next."""
    arm = np.array([1.0, 1.4 + 0.6j, 1.1 + 1.2j, 1.7 + 1.5j, 1.0 + 2.1j, 1.5 + 2.4j, 0.9 + 2.9j])
    arms = (arm * np.exp(2j * np.pi * k / 3) for k in range(3))
    return _classes(*(np.column_stack([z.real, z.imag]) for z in arms))


def in_a_row() -> Dataset:
    cloud = np.array(
        [(0, 0), (0.4, 0.7), (-0.4, 0.9), (0.3, -0.8), (-0.3, -0.6), (0, 1.5), (0, -1.5)]
    )
    return _classes(*(cloud + np.array([x, 0]) for x in (-2.2, 0, 2.2)))


def compose(context: FrameContext) -> Frame:
    context = framed(context, WINDOW)
    frame, fit = unlisted(plain_frame(context), "guide", "support"), context.fit
    if not isinstance(fit, Multiclass):
        return frame
    at = np.array([context.knobs["new"]])
    f, names = fit.values(at), [class_name(context, fit, k) for k in range(len(fit.classes))]
    one_vs_one = fit.model.multiclass == "ovo"
    standing = (fit.votes(f) if one_vs_one else f)[0].tolist()
    # The names in a formula are the lesson's own letters, and never a visitor's text.
    terms = (
        color(class_style(k), rf"\text{{{LETTERS[k]}}}") + rf":\, {tex(round(value, 2))}"
        for k, value in zip(fit.classes.tolist(), standing, strict=True)
    )
    formula = (r"\text{votes}" if one_vs_one else "f") + r" \quad " + r",\quad ".join(terms)
    winner = names[fit.winners(f)[0]]
    verdict = f"a tie, so {winner}" if fit.ties(f)[0] else winner
    frame = replace(
        frame.drawing([Points("handle", at, knob="new", name="a new point")]),
        side=_machines(context, fit),
        readouts=[
            Readout("the new point", verdict, "own"),
            Readout("train", percent(trained(fit))),
        ],
        formulas=[formula],
    )
    return judged(frame, "B" in hidden_classes(context, fit), _objection(context, fit))


def _machines(context: FrameContext, fit: Multiclass) -> Panel:
    """The small pictures of the machines. A click opens one, and a second click closes it."""
    panel = gallery(context, fit)
    targets = [
        replace(target, settings={"machine": None}) if k == context.settings.machine else target
        for k, target in enumerate(panel.targets, 1)
    ]
    invitation = "Choose it again to see all." if context.settings.machine else panel.invitation
    return replace(panel, targets=targets, invitation=invitation)


def _objection(context: FrameContext, fit: Multiclass) -> str:
    if points_moved(context.data, in_a_row()):
        return "The points have changed: start over, and use the controls alone."
    if trained(fit) < 0.6:
        return "Another class has lost points too. Hide B alone."
    return ""


def answer(context: FrameContext) -> Change:
    return Change(settings={"multiclass": "ovr", "C": 0.01})


PENALTY = replace(C, low=0.01, high=100, infinite=False)
IDEAS = (
    idea(
        "An SVM tells two classes apart. For three, **one-vs-one** fits a machine to each pair. "
        "Pick one of the small pictures to see its street: it ignores the third class.",
        setup=sets(points),
        views="side",
    ),
    idea(
        "Each machine gives a new point one **vote**, and the class with the most votes wins. "
        "**Drag the square** across a dashed line, and one vote changes sides.",
        setup=sets(points),
    ),
    idea(
        "Votes can go round in a circle, so that each class gets one. **Find the tie** with the "
        "square. It fills a whole region, which scikit-learn gives to the first class.",
        setup=sets(points),
    ),
    idea(
        "**One-vs-rest** fits each class against all the others, and the largest $f$ wins. "
        "No region is tied now, though in the middle every machine says no.",
        MULTICLASS,
        PENALTY,
        setup=sets(points, multiclass="ovr", new=[0.1, 0.1]),
    ),
)
CHALLENGE = challenge(
    "Each pair of these classes is easy to separate. With the controls alone, **hide class B**: "
    "none of the points may be predicted as B.",
    MULTICLASS,
    PENALTY,
    setup=sets(in_a_row, new=[0.0, 2.6]),
)
DERIVATION = derivation(
    r"With $k$ classes, one-vs-one fits $k(k-1)/2$ machines, each to the points of two classes. "
    r"One-vs-rest fits $k$ machines, each to all the points.",
    r"A vote changes only where a machine has $f = 0$, so the borders of one-vs-one are pieces of "
    r"those curves. The borders of one-vs-rest are pieces of the curves $f_i = f_j$.",
    lambda terms: (
        "No line has a middle class on one side and the rest on the other. Its machine gives "
        f"up, with ${terms.tex.w} = 0$ and $f = -1$ everywhere."
    ),
    lambda terms: (
        "The middle class then wins only where every other $f$ is under $-1$. A "
        f"{terms.penalty.word('small')} ${terms.tex.penalty}$ widens the other machines' "
        "streets until they cover it, and so it is hidden."
    ),
)
LESSON = Lesson(
    name="many-classes",
    steps=[*IDEAS, CHALLENGE, *DERIVATION],
    data=points,
    settings=Settings(dataset="empty", k=3, kernel="linear", C=10.0, hide=("vectors",)),
    frame=compose,
    answer=answer,
    unshown=[Handle("new", "A new point", [2.4, -0.4])],
    classes=3,
)
