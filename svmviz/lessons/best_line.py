"""Many lines separate two classes; the one with the widest margin is the safest."""

import math
from dataclasses import replace
from functools import cache

import numpy as np

from svmviz.core.analysis.classifiers import GivenClassifier
from svmviz.core.arrays import Floats, Ints
from svmviz.core.models.solution import Solution
from svmviz.data.dataset import Dataset
from svmviz.document.controls import Counter, Handle, Select, Slider, Toggle
from svmviz.document.notation import Notation
from svmviz.document.settings import Settings
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import (
    Area,
    Frame,
    Mark,
    Panel,
    Path,
    Points,
    Readout,
    arrows,
    label,
    segments,
)
from svmviz.drawing.marks.boxes import rectangle
from svmviz.drawing.plane.model import plane_panel
from svmviz.drawing.plane.points import SIDES, drawn_f, side_points
from svmviz.drawing.text.numbers import color, count, number, percent, tex
from svmviz.lessons.kit.composing import framed, judged, needs_boundary
from svmviz.lessons.kit.lesson import Action, Change, Lesson
from svmviz.lessons.kit.writing import challenge, derivation, idea, sets
from svmviz.questions.line import NEARLY, own_line

WINDOW = np.array([[-2.6, -2.6], [2.6, 2.6]])
CENTER, SPREAD = np.array([1.05, 0.75]), 0.62  # of the cloud of class +1; the other is opposite
FRESH, DROP, MOST_DROPS = 2000, 10, 6
MOST_JITTER = 1.5
OWNERS = {"your": "own", "SVM's": "boundary"}  # each line's name, with its style


def draw(n: int, seed: int) -> tuple[Floats, Ints]:
    y = np.resize([-1, 1], n)
    noise = np.random.RandomState(seed).standard_normal((n, 2))
    return np.outer(y, CENTER) + SPREAD * noise, y


def points() -> Dataset:
    X, y = draw(20, 14)
    return Dataset.of(X[y < 0].round(2), X[y > 0].round(2))


@cache
def fresh() -> tuple[Floats, Ints]:
    return draw(FRESH, 1000)


def _own_line(context: FrameContext) -> GivenClassifier:
    ends = np.array([context.knobs[name] for name in ("start", "end")])
    return GivenClassifier.through(ends, "your").facing(context.data.X, context.data.y)


def _svm_line(context: FrameContext, solution: Solution) -> GivenClassifier:
    return replace(own_line(solution, context), name="SVM's")


def _half_margin(line: GivenClassifier, data: Dataset) -> float:
    return line.margin(data.X, data.y) / 2


def _survival(line: GivenClassifier, data: Dataset, jumps: Floats) -> Floats:
    """The chance that all points are on their own side after a jump in a random direction."""
    cosine = line.clearance(data.X, data.y) / np.maximum(jumps, 1e-12)[:, None]
    return np.asarray((1 - np.arccos(cosine.clip(-1, 1)) / np.pi).prod(axis=1))


def _path(line: GivenClassifier, box: Floats) -> Path:
    return Path(OWNERS[line.name], line.across(box), name=f"{line.name} line")


def _street(line: GivenClassifier, data: Dataset, box: Floats) -> Area:
    style = "area-own" if line.name == "your" else "area"
    return Area(style, line.street(box, _half_margin(line, data)))


@needs_boundary
def compose(context: FrameContext, solution: Solution) -> Frame:
    context = framed(context.hiding("model"), WINDOW)
    data, chart, box = context.data, context.knobs["chart"], context.visible
    own, svm = _own_line(context), _svm_line(context, solution)
    mine, best = _half_margin(own, data), _half_margin(svm, data)
    revealed = context.knobs["reveal"]
    shown = [svm, own] if revealed or chart != "streets" else [own]
    under: list[Mark] = [
        _street(line, data, box) for line in shown if chart != "new" and (revealed or line is own)
    ]
    under += [_path(line, box) for line in shown]
    marks, side, readouts, sentence = CHARTS[chart](context, own, svm)
    handles = [Points("handle", np.array([context.knobs[k]]), knob=k) for k in ("start", "end")]
    formulas = _formulas(context.notation, mine, best if revealed else None)
    # While the student's line is alone, f is the signed distance from it.
    alone = svm not in shown
    frame = Frame(
        plane_panel(context, under, [*marks, *handles]),
        side,
        readouts,
        formulas,
        sentence,
        tooltips={"f": own.distance(data.X) if alone else solution.f},
        margin=solution.margin if revealed else None,
        f=own.distance if alone else drawn_f(context),
    )
    return judged(frame, mine >= NEARLY * best)


def _formulas(terms: Notation, mine: float, best: float | None) -> list[str]:
    """From each line's distance to its nearest point."""
    twice = "" if terms.half_margin else r"2 \times"

    def margin(nearest: float, tint: str) -> str:
        value = color(tint, tex(2 * terms.margin_share * nearest))
        return f"{twice} {tex(nearest)} = {value}" if twice and nearest else value

    rule = rf"{twice} \text{{nearest distance}} = " if mine else ""
    own = rf"\text{{margin}} = {rule}{margin(mine, 'own')}"
    return [own] if best is None else [own, rf"\text{{SVM: }} {margin(best, 'margin')}"]


Parts = tuple[list[Mark], Panel, list[Readout], str]


def _streets(context: FrameContext, own: GivenClassifier, svm: GivenClassifier) -> Parts:
    """The student's street end on, over the SVM's once that is asked for."""
    data, chart = context.data, list[Mark]()
    revealed = context.knobs["reveal"]
    for line, height in ((own, 1.0), (svm, 0.0)) if revealed else ((own, 0.5),):
        half, low, high = _half_margin(line, data), height - 0.3, height + 0.3
        own_street = line is own
        text = f"{line.name} margin: {number(2 * context.notation.margin_share * half)}"
        chart += [
            Area("area-own" if own_street else "area", rectangle(-half, half, low, high)),
            Path(OWNERS[line.name], np.array([[0, low], [0, high]])),
            label("own" if own_street else "width", (0, high), text, (0, 1)),
        ]
        at = np.column_stack([line.distance(data.X), np.full(len(data.y), height)])
        at[:, 1] += 0.24 * np.cos(2.4 * np.arange(len(at)))  # or they would hide each other
        chart += side_points(data.y, at, 1.2)
    box = np.array([[-2.8, -0.45], [2.8, 1.55]])
    side = Panel(chart, box, ("distance from the line", ""), ratio=None, ticks=(None, ()))
    wrong, share = own.wrong(data.X, data.y), _half_margin(own, data) / _half_margin(svm, data)
    readouts = [Readout("examples on the wrong side", str(wrong.sum()))]
    if revealed:
        readouts.append(Readout("your margin ÷ the SVM's", percent(min(1, round(share, 4))), "own"))
    if wrong.any():
        sentence = f"Your line has {count(int(wrong.sum()), 'example')} on the wrong side."
        return [Points("misclassified", data.X[wrong], 1.4)], side, readouts, sentence
    nearest = data.X[own.clearance(data.X, data.y).argmin()]
    gap = arrows("alpha", nearest - own.distance(nearest) * own.distance.w, nearest)
    sentence = (
        "Your line separates the classes. The ringed point is the one that limits its street."
    )
    return [gap, Points("on-margin", nearest[None], 1.3)], side, readouts, sentence


def _new_points(context: FrameContext, own: GivenClassifier, svm: GivenClassifier) -> Parts:
    X, y = fresh()
    last = DROP * (context.knobs["drops"] + 1)
    dropped, probe = X[:last], np.array(context.knobs["probe"])
    marks: list[Mark] = [
        Points(f"new-{style}", dropped[y[:last] == sign], 1.3, name="new" if sign > 0 else "")
        for sign, style in SIDES
    ]
    disputed = own.distance(dropped) * svm.distance(dropped) < 0
    yours, theirs = (context.data.classes[bool(line.distance(probe) > 0)] for line in (own, svm))
    marks += [
        Points("inside", dropped[disputed], 1.4, name="disputed"),
        Points("dot", probe[None], 1.6, knob="probe"),
        label("text", probe + np.array([0, 0.1]), f"you: {yours}, SVM: {theirs}", (0, 1)),
    ]
    cloud: list[Mark] = [
        Points(f"faint-{style}", X[y == sign], name="test" if sign > 0 else "")
        for sign, style in SIDES
    ]
    wide = 2 * WINDOW
    cloud += [replace(_path(line, wide), name="") for line in (svm, own)]
    missed = [line.wrong(X, y) for line in (own, svm)]
    cloud += [
        Points("own-error", X[missed[0]], name="your errors"),
        Points("dot", X[missed[1]], 0.6, name="SVM's errors"),
    ]
    mine, its = (int(wrong.sum()) for wrong in missed)
    readouts = [
        Readout(
            f"on {FRESH:,} test points, your errors", f"{mine} ({percent(mine / FRESH)})", "own"
        ),
        Readout("the SVM's", f"{its} ({percent(its / FRESH)})"),
    ]
    verdict = "The SVM makes fewer errors here." if its < mine else "The two lines tie here."
    if mine < its:
        verdict = "Your line makes fewer errors here: the SVM need not win."
    side = Panel(cloud, 1.2 * WINDOW, ("x₁", "x₂"))
    return marks, side, readouts, f"{verdict} Drag the round dot to classify any place."


def _jitter(context: FrameContext, own: GivenClassifier, svm: GivenClassifier) -> Parts:
    data, jump = context.data, context.knobs["jitter"]
    angle = np.random.RandomState(context.knobs["shakes"]).uniform(0, 2 * np.pi, len(data.y))
    shaken = data.X + jump * np.column_stack([np.cos(angle), np.sin(angle)])
    crossed = [line.wrong(shaken, data.y) for line in (own, svm)]
    marks: list[Mark] = [Path("wire", segments(data.X, shaken))]
    marks += [Points(f"new-{style}", shaken[data.y == sign], 1.2) for sign, style in SIDES]
    marks.append(Points("misclassified", shaken[crossed[0] | crossed[1]], 1.4, name="crossed"))
    jumps = np.linspace(0, MOST_JITTER, 151)
    chart: list[Mark] = [Path("guide", np.array([[jump, -5], [jump, 105]]))]
    readouts = []
    for line, tint in ((own, "own"), (svm, "ink")):
        chance = float(_survival(line, data, np.array([jump]))[0])
        curve = np.column_stack([jumps, 100 * _survival(line, data, jumps)])
        chart.append(Path(OWNERS[line.name], curve, name=f"{line.name} line"))
        chart.append(Points("dot", np.array([[jump, 100 * chance]])))
        readouts.append(Readout(f"{line.name} line survives", percent(chance), tint))
    box = np.array([[0, -4], [MOST_JITTER, 104]])
    side = Panel(chart, box, ("jitter", "shakes survived, %"), ratio=None)
    mine, its = (int(wrong.sum()) for wrong in crossed)
    sentence = f"After this shake your line gets {count(mine, 'example')} wrong, and the SVM {its}."
    return marks, side, readouts, sentence


CHARTS = {"streets": _streets, "new": _new_points, "jitter": _jitter}


def _drop(context: FrameContext) -> Change:
    return Change(knobs={"drops": (context.knobs["drops"] + 1) % MOST_DROPS})


def _shake(context: FrameContext) -> Change:
    return Change(knobs={"shakes": (context.knobs["shakes"] + 1) % Counter.high})


def answer(context: FrameContext) -> Change:
    assert context.solution
    line = _svm_line(context, context.solution).distance
    foot, along = -line.b * line.w, 2.2 * line.w[::-1] * [-1, 1]
    start, end = ((foot + sign * along).round(6).tolist() for sign in (1, -1))
    return Change(knobs={"start": start, "end": end, "reveal": True})


REVEAL = Toggle("reveal", "Show the SVM's line", False)
IDEAS = (
    idea(
        "Here are examples of two classes, and a line between them is a rule: a new point gets the "
        "class of its side. Many lines would do, so which is best? **Drag the two squares** to "
        r"place $\textcolor{own}{\text{your line}}$.",
        views="main",
    ),
    idea(
        lambda terms: (
            f"A line's **margin** is {'half ' if terms.half_margin else ''}the width of the empty "
            "street that is centred on it, which the "
            "chart shows end on. A **support vector machine** (SVM) picks the line with the widest "
            "street. Widen yours, then tick **Show the SVM's line**."
        ),
        REVEAL,
    ),
    idea(
        "**Drop points**, and see where your line and the SVM's disagree. The chart compares their "
        f"errors on {FRESH:,} test points. The SVM has seen only the examples, so a lucky line can "
        "beat it.",
        Action("Drop points", _drop),
        setup=sets(chart="new"),
    ),
    idea(
        "Measurements are never exact. **Shake** the examples: a line survives if none ends up on "
        "its wrong side. The wider the street, the more shaking it is sure to take.",
        Action("Shake", _shake),
        Slider("jitter", "Jitter", 0.45, high=MOST_JITTER, step=0.01),
        setup=sets(chart="jitter"),
    ),
)
CHALLENGE = challenge(
    f"Place your line so that its margin is at least {NEARLY:.0%} of the SVM's.", REVEAL
)
DERIVATION = derivation(
    lambda terms: (
        "Measure each example's distance from the line, at a right angle, and call the "
        "smallest $d$. The street that is centred on the line can grow to a width of $2d$"
        + (", and the margin is $d$." if terms.half_margin else ": the margin.")
    ),
    r"An example that moves by less than $d$ cannot reach the line. So the widest margin is the "
    "best guarantee against errors of measurement.",
    r"An example at distance $d_k$ that jumps by $r > d_k$, in a random direction, crosses with "
    r"chance $\arccos(d_k/r)/\pi$. A line survives a shake with the product of all the chances of "
    "not crossing.",
    "New points tend to fall near old ones, so a wide margin tends to classify them well. "
    "That holds on average, and not for every sample.",
)
LESSON = Lesson(
    name="best-line",
    steps=[*IDEAS, CHALLENGE, *DERIVATION],
    data=points,
    settings=Settings(dataset="empty", kernel="linear", C=math.inf),
    frame=compose,
    answer=answer,
    unshown=[
        Select("chart", "Chart", "streets", options={name: name for name in CHARTS}),
        Handle("start", "One end of your line", [0.0, 2.2]),
        Handle("end", "The other end of your line", [0.0, -2.2]),
        Handle("probe", "A new point", [-1.7, 0.6]),
        Counter("drops", "Drops", 0, high=MOST_DROPS - 1),
        Counter("shakes", "Shakes", 0),
    ],
    kept=("start", "end", "probe"),
    editable=False,
)
