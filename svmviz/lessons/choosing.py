"""Overfitting, the recipe for choosing C and γ, and the leave-one-out bound."""

import math
from dataclasses import replace
from functools import cache, lru_cache

import numpy as np

from svmviz.core.analysis.folds import fold_of_rows
from svmviz.core.arrays import Bools, Floats, Ints
from svmviz.core.model import Model
from svmviz.core.models.solution import Solution
from svmviz.core.scaling import Scaling
from svmviz.core.workspace import Workspace
from svmviz.data.catalog import fresh, generate
from svmviz.data.dataset import Dataset
from svmviz.document.controls import GAMMA, C, Select, Toggle
from svmviz.document.notation import Quantity
from svmviz.document.settings import Settings
from svmviz.document.tasks import accuracy_on
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import ClickTarget, Frame, Mark, Panel, Path, Points, Readout
from svmviz.drawing.plane.model import model_panel
from svmviz.drawing.text.numbers import color, number, percent
from svmviz.lessons.kit.composing import judged, needs_boundary, with_svm
from svmviz.lessons.kit.lesson import Change, Lesson
from svmviz.lessons.kit.writing import challenge, derivation, idea, sets

N, TESTS, FOLDS, NOISE, SEED = 60, 1000, 5, 0.22, 3
UNITS = np.array([1.0, 20.0])  # The second feature is measured in much smaller units.
GAMMAS = (0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0)
MOST_SUPPORT, MOST_WRONG = 12, 2
# Each measure has a name, a style and a colour.
MEASURES = {
    "train": ("training error", "error-train", "muted"),
    "test": ("test error", "error-test", "alpha"),
    "folds": (f"{FOLDS}-fold error", "error-folds", "w"),
    "left-out": ("leave-one-out error", "error-folds", "w"),
    "support": ("support vectors", "width", "margin"),
}
TOPICS = {
    "overfit": ("train", "test"),
    "scale": ("train", "folds"),
    "search": ("train", "folds"),
    "bound": ("left-out", "support"),
    "challenge": ("folds", "support"),
}


@cache
def points() -> Dataset:
    X, y = generate("moons", N, NOISE, SEED)
    return Dataset(X * UNITS, y, ("x₁", "x₂"))


@cache
def _prepared(scaled: bool) -> Dataset:
    return replace(points(), scaling=Scaling.standard(points().X) if scaled else None)


@cache
def _folds(scaled: bool) -> list[Dataset]:
    """Each fold holds out a fifth of the points, and takes its scaling from the others."""
    data = points()
    folds = fold_of_rows(len(data.y), FOLDS, 0, data.y)
    splits = [(folds != fold, np.flatnonzero(folds == fold)) for fold in range(FOLDS)]
    return [
        replace(data, held=held, scaling=Scaling.standard(data.X[kept]) if scaled else None)
        for kept, held in splits
    ]


def _rows(data: Dataset, rows: Bools | Ints) -> tuple[Floats, Ints]:
    return data.Z[rows], data.y[rows]


def fitted(context: FrameContext) -> FrameContext:
    """The axes fill the plot, so that the points stay in place when they are standardised."""
    context = replace(context, data=_prepared(context.knobs["scaled"]))
    return replace(context, viewpoint=replace(context.viewpoint, box=context.box, stretch=True))


@lru_cache(maxsize=2048)
def measure(name: str, model: Model, scaled: bool) -> float:
    """One of `MEASURES`, as a share of the points."""
    data, workspace = _prepared(scaled), Workspace()
    if name == "folds":
        scores = [
            accuracy_on(workspace.fit(*_rows(fold, fold.training), model), *_rows(fold, fold.held))
            for fold in _folds(scaled)
        ]
        return 1 - float(np.mean(scores))
    solution = workspace.fit(data.Z, data.y, model)
    if name == "test":
        X, y = fresh("moons", NOISE, SEED, TESTS)
        return 1 - accuracy_on(solution, data.units.apply(X * UNITS), y)
    if name == "left-out":
        wrong = 0.0
        for k in solution.support:  # Any other point is classified correctly without itself.
            rest = workspace.fit(np.delete(data.Z, k, axis=0), np.delete(data.y, k), model)
            wrong += 1 - accuracy_on(rest, data.Z[[k]], data.y[[k]])
        return wrong / N
    return len(solution.support) / N if name == "support" else 1 - solution.accuracy


def compose(context: FrameContext) -> Frame:
    return _compose(fitted(context))


@needs_boundary
def _compose(context: FrameContext, solution: Solution) -> Frame:
    topic, scaled, model = context.knobs["topic"], context.knobs["scaled"], context.settings.model
    curves = TOPICS[topic]
    names = list(curves)
    if context.knobs["opened"] and "test" not in curves:
        names.append("test")
    shares = {name: measure(name, model, scaled) for name in names}
    readouts = [
        Readout(MEASURES[name][0], percent(share), MEASURES[name][2])
        for name, share in shares.items()
    ]
    frame = Frame(
        replace(
            model_panel(context if "support" in curves else context.hiding("support")), note=""
        ),
        _chart(model, context.notation.width, scaled, {name: shares[name] for name in curves}),
        readouts,
        [_formula(name, shares[name]) for name in names[-2:]],
        _sentence(topic, scaled, shares, context.notation.width),
    )
    frame = with_svm(frame, context)
    if topic != "challenge":
        return frame
    wrong = round(N * shares["folds"])
    objection = f"The support vectors are few enough, but the folds get {wrong} points wrong."
    return judged(
        frame, len(solution.support) <= MOST_SUPPORT, objection if wrong > MOST_WRONG else ""
    )


def _formula(name: str, share: float) -> str:
    (title, _, tint), size = MEASURES[name], TESTS if name == "test" else N
    words = color(tint, rf"\text{{{title}}}")
    return rf"{words} = {round(share * size)} / {size} = {share:.3f}"


def _sentence(topic: str, scaled: bool, shares: dict[str, float], width: Quantity) -> str:
    if topic == "overfit":
        return f"The test points are {TESTS:,} new ones from the same source. No fit sees them."
    if topic == "scale":
        data = _prepared(scaled)
        first, second = (number(spread, 2) for spread in data.Z.std(axis=0))
        return f"The kernel sees standard deviations of {first} in x₁ and {second} in x₂."
    if topic == "bound":
        return f"At every {width} the leave-one-out error is at most the share of support vectors."
    if "test" in shares:
        return "Report this test error. If you now choose again, it is no longer a fair test."
    return (
        "The test points stay closed while you choose. Pick a place in the chart to try its "
        f"{width}."
    )


def _chart(model: Model, width: Quantity, scaled: bool, shares: dict[str, float]) -> Panel:
    """Each curve passes through round values of γ and through the present one."""
    gammas, here = sorted({*GAMMAS, model.gamma}), math.log10(model.gamma)
    top = 104 if "support" in shares else 56
    marks: list[Mark] = [Path("guide", np.array([[here, -10], [here, 110]]))]
    for name in shares:
        title, style, _ = MEASURES[name]
        curve = [100 * measure(name, replace(model, gamma=gamma), scaled) for gamma in gammas]
        marks.append(Path(style, np.column_stack([np.log10(gammas), curve]), name=title))
        top = max(top, math.ceil(1.04 * max(curve)))
    marks.append(Points("dot", np.array([[here, 100 * share] for share in shares.values()])))
    return Panel(
        marks,
        np.array([[-2.2, -0.04 * top], [2.2, top]]),
        (width.symbol, "% of the points"),
        ratio=None,
        ticks=(
            [(k, number(width.shown(10.0**k), 2 if width.unit else 3)) for k in range(-2, 3)],
            None,
        ),
        targets=[ClickTarget((math.log10(gamma), top / 2), {"gamma": gamma}) for gamma in GAMMAS],
    )


def answer(context: FrameContext) -> Change:
    return Change(settings={"C": 100.0, "gamma": 1.0})


WIDTH = replace(GAMMA, when={}, help="The rbf kernel is exp(−γ‖x − z‖²).")
PENALTY = replace(C, low=0.1, high=1000, infinite=False, play=False)
IDEAS = (
    idea(
        lambda terms: (
            f"**{terms.width.phrase('Raise')}**, and the boundary bends around single points until "
            "the training error is 0. The error on new points falls at first, and then rises. That "
            "is **overfitting**, and the training error cannot show it."
        ),
        WIDTH,
    ),
    idea(
        "The recipe has three parts, and the first is to **scale**. Here $x_2$ has far larger "
        "numbers than $x_1$, so the kernel's distances all but ignore $x_1$. **Standardise** both "
        "features, and the boundary follows the two arcs.",
        Toggle("scaled", "Standardise", True),
        WIDTH,
        setup=sets(topic="scale", scaled=False, gamma=3.0),
    ),
    idea(
        lambda terms: (
            "Second, **search** by cross-validation: fit on four fifths of the points, and count "
            f"the errors on the rest, five times over. Find the ${terms.tex.penalty}$ and "
            f"{terms.width} with the lowest 5-fold error. Third, **test once**, after you have "
            "chosen."
        ),
        PENALTY,
        WIDTH,
        Toggle("opened", "Open the test", False),
        setup=sets(topic="search", gamma=30.0),
    ),
    idea(
        "Leave out one point, refit, and test on it. If it was no support vector, the fit stays as "
        "it was and gets it right. So the **leave-one-out error** is at most the share of support "
        "vectors, which one fit tells you.",
        replace(WIDTH, play=False),
        setup=sets(topic="bound", gamma=1.0),
    ),
)
CHALLENGE = challenge(
    f"Find a model with at most {MOST_SUPPORT} support vectors, whose five folds get at most "
    f"{MOST_WRONG} of the {N} points wrong. Both a very stiff and a very flexible model need many.",
    PENALTY,
    WIDTH,
    setup=sets(topic="challenge", C=1.0, gamma=10.0),
)
DERIVATION = derivation(
    lambda terms: (
        r"Take a point with $\alpha_k = 0$. It has $y_k f(x_k) \ge 1$, and no part in "
        rf"${terms.tex.w}$. Without it the other $\alpha$ still meet every condition of the "
        "optimum, so the same $f$ is optimal."
    ),
    r"That $f$ classifies the point correctly. So only support vectors can be leave-one-out "
    r"errors, and with $s$ of them among $n$ points that error is at most $s/n$.",
    r"Each left-out point is new to a fit of $n - 1$ points. So, on average over training sets, "
    r"the test error of such a fit is at most the mean of $s/n$. One training set can do worse.",
    "The lowest of many cross-validated errors is partly luck, so it is optimistic. Points that "
    "took no part in scaling, fitting or choosing give a fair estimate, and that is why the test "
    "comes last.",
)
LESSON = Lesson(
    name="choosing",
    steps=[*IDEAS, CHALLENGE, *DERIVATION],
    data=points,
    settings=Settings(
        dataset="empty", kernel="rbf", C=10.0, gamma=0.03, hide=("margins", "vectors")
    ),
    frame=compose,
    answer=answer,
    unshown=[Select("topic", "Topic", "overfit", options={key: key for key in TOPICS})],
    editable=False,
    fitted=fitted,
)
