"""An SVM needs only kernel values, so it can classify images, texts and molecules."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

import numpy as np

from svmviz.core.analysis.projection import Projection, project
from svmviz.core.arrays import Floats, Ints
from svmviz.core.errors import UserError
from svmviz.core.fitting import fit
from svmviz.core.kernels.similarity import fingerprint, string_kernel, tanimoto, trigrams, words
from svmviz.core.models.solution import Solution
from svmviz.data.catalog.bundled import stored
from svmviz.data.catalog.documents import COOKING, WEATHER
from svmviz.data.catalog.molecules import AROMATIC, NOT_AROMATIC
from svmviz.data.dataset import Dataset
from svmviz.document.controls import Select, Slider, TextInput
from svmviz.document.notation import Notation
from svmviz.document.settings import Settings
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import (
    Area,
    Frame,
    Heatmap,
    Mark,
    Panel,
    Panel3D,
    Path,
    Points,
    Readout,
    label,
)
from svmviz.drawing.marks.boxes import around, closed, rectangle
from svmviz.drawing.plane.points import SIDES
from svmviz.drawing.space.features import LEVEL, axis_titles
from svmviz.drawing.space.planes import plane_marks
from svmviz.drawing.text.numbers import color, number, tex
from svmviz.lessons.kit.composing import judged, signed
from svmviz.lessons.kit.lesson import Change, Lesson
from svmviz.lessons.kit.writing import challenge, derivation, idea, sets

PENALTY = 10.0
TRAINING_DIGITS, NEW_DIGITS, DIGIT_GAMMA = 100, 100, 0.1
VOTERS = 7
GOAL = 0.5


@dataclass(frozen=True, eq=False)
class Collection:
    """Labelled things, and the SVM that their kernel gives."""

    names: Sequence[str]
    things: Sequence[Any]
    classes: tuple[str, str]  # of −1 and +1
    kernel: Callable[[Any, Any], float]
    solution: Solution
    projection: Projection

    def row(self, thing: Any) -> Floats:
        return np.array([self.kernel(thing, other) for other in self.things])


def _learn(
    names: Sequence[str],
    things: Sequence[Any],
    y: Ints,
    classes: tuple[str, str],
    kernel: Callable[[Any, Any], float],
) -> Collection:
    K = np.array([[kernel(a, b) for b in things] for a in things])
    solution = fit(K, y, C=PENALTY, kernel="precomputed")
    return Collection(names, things, classes, kernel, solution, project(solution, K))


@cache
def _digits() -> tuple[Floats, Ints]:
    """Threes and eights, shuffled. The first of them are for training."""
    table = stored("digits")
    rows = np.random.RandomState(0).permutation(np.flatnonzero(np.isin(table["target"], (3, 8))))
    return table["data"][rows].reshape(-1, 8, 8) / 16, table["target"][rows]


def _image_kernel(a: Floats, b: Floats) -> float:
    return math.exp(-DIGIT_GAMMA * float(np.square(a - b).sum()))


@cache
def collection(kind: str) -> Collection:
    if kind == "images":
        images, digits = (part[:TRAINING_DIGITS] for part in _digits())
        names = [f"a handwritten {digit}" for digit in digits]
        y = np.where(digits == 8, 1, -1)
        return _learn(names, list(images), y, ("three", "eight"), _image_kernel)
    if kind == "documents":
        names, y = [*COOKING, *WEATHER], np.repeat([-1, 1], [len(COOKING), len(WEATHER)])
        return _learn(names, list(map(trigrams, names)), y, ("cooking", "weather"), string_kernel)
    molecules = NOT_AROMATIC | AROMATIC
    names = [f"{name}  {smiles}" for name, smiles in molecules.items()]
    y = np.repeat([-1, 1], [len(NOT_AROMATIC), len(AROMATIC)])
    prints = list(map(fingerprint, molecules.values()))
    return _learn(names, prints, y, ("not aromatic", "aromatic"), tanimoto)


def _newcomer(context: FrameContext) -> Any:
    """What the student has chosen or typed, as the kernel takes it."""
    knobs = context.knobs
    if knobs["kind"] == "images":
        return _digits()[0][TRAINING_DIGITS + knobs["digit"] - 1]
    if knobs["kind"] == "molecules":
        return fingerprint(knobs["smiles"])
    if not words(knobs["text"]):
        raise UserError("Type a few words about cooking or the weather.")
    return trigrams(knobs["text"])


def compose(context: FrameContext) -> Frame:
    kind = context.knobs["kind"]
    known = collection(kind)
    solution = known.solution
    terms = Notation(replace(context.settings, C=PENALTY), len(solution.y))
    alpha = terms.scale * solution.alpha
    tooltips: dict[str, Any] = {"name": known.names, "f": solution.f, "α": alpha}
    support = Readout("support vectors", f"{len(solution.support)} of {len(solution.y)}")
    try:
        thing = _newcomer(context)
    except UserError as error:
        waiting = _votes_chart(known, terms, np.zeros(len(solution.y)))
        panel = partial(_feature_space_3d, known, terms, None)
        return Frame(waiting, panel, [support], sentence=str(error), tooltips=tooltips)
    row = known.row(thing)
    votes, f = solution.alpha * solution.y * row, float(solution.decision_function(row[None])[0])
    blue, orange = (color(style, tex(abs(votes[solution.y == y].sum()), 4)) for y, style in SIDES)
    b = signed(solution.b)
    readouts = [Readout("classified as", known.classes[f > 0], SIDES[f <= 0][1]), support]
    reused = _reused(context.knobs["text"]) if kind == "documents" else []
    listed = ", ".join(reused[:5])
    if len(reused) > 5:
        listed += f" and {len(reused) - 5} more"
    if kind == "documents":
        readouts.append(Readout("words from the examples", listed or "none"))
    frame = Frame(
        _gallery(known, terms, thing, votes)
        if kind == "images"
        else _votes_chart(known, terms, votes),
        partial(_feature_space_3d, known, terms, row),
        readouts,
        [
            (
                rf"f = {terms.tex.factor}Σ\,{color('alpha', 'α')} y K + {terms.tex.b} = {blue} - "
                f"{orange} {b} = {color('own', tex(f))}"
            )
        ],
        _sentence(context, known, row, f),
        tooltips=tooltips | {"K with the new one": row},
        margin=solution.margin,
    )
    objection = f"The examples have some of your words ({listed}): say it with others."
    return judged(frame, kind == "documents" and f >= GOAL, objection if reused else "")


@cache
def _vocabulary() -> frozenset[str]:
    return frozenset(words(" ".join(COOKING + WEATHER)))


def _reused(text: str) -> list[str]:
    return [word for word in dict.fromkeys(words(text)) if word in _vocabulary()]


def _sentence(context: FrameContext, known: Collection, row: Floats, f: float) -> str:
    if not row.any():
        return f"It has nothing in common with any example, so {context.notation.b} alone decides."
    place = "inside the street, a close call" if abs(f) < 1 - 1e-6 else "clear of the street"
    if context.knobs["kind"] == "images":
        digit = _digits()[1][TRAINING_DIGITS + context.knobs["digit"] - 1]
        verdict = "right" if (f > 0) == (digit == 8) else "wrong"
        meant = "an 8" if digit == 8 else "a 3"
        return f"The writer meant {meant}, so the SVM is {verdict}. The digit lies {place}."
    nearest = int(row.argmax())
    name = known.names[nearest].split("  ")[0]
    return f"Most like “{name}” (K = {number(row[nearest], 2)}). Yours lies {place}."


def _page(marks: Sequence[Mark], box: Floats, title: str, ratio: float | None) -> Panel:
    return Panel(marks, box, (title, ""), ratio, ([], []))


def _gallery(known: Collection, terms: Notation, image: Floats, votes: Floats) -> Panel:
    """The new digit, over every support vector of each class with a bar for its vote."""
    solution, columns = known.solution, 7
    frame = np.array([[2.6, 0.3], [4.3, 2.0]])
    marks: list[Mark] = [
        Heatmap("image", frame, image[::-1]),
        Path("own", closed(rectangle(*frame.T.ravel()))),
        label("own", (2.5, 1.15), "new digit", (-1, 0)),
    ]
    top = 0.0
    for sign, style in SIDES:
        rows = solution.support[solution.y[solution.support] == sign]
        rows = rows[np.argsort(-solution.alpha[rows])]
        for place, k in enumerate(rows):
            x, y = place % columns, top - 1.15 * (place // columns + 1)
            vote = 0.9 * abs(votes[k]) / solution.alpha.max()
            cell = np.array([[x, y + 0.2], [x + 0.9, y + 1.1]])
            bar = rectangle(x, x + vote, y + 0.04, y + 0.14)
            marks.append(Heatmap(f"image-{style}", cell, known.things[k][::-1]))
            marks.append(Area("bar-below", bar, name=f"vote α·K{terms.divisor}"))
        top -= 1.15 * math.ceil(len(rows) / columns) + 0.15
    box = np.array([[-0.15, top], [columns + 0.05, 2.15]])
    return _page(marks, box, "the support vectors", 1)


def _votes_chart(known: Collection, terms: Notation, votes: Floats) -> Panel:
    """The support vectors with the largest votes, each over a bar."""
    solution = known.solution
    rows = solution.support[np.argsort(-np.abs(votes[solution.support]), kind="stable")[:VOTERS]]
    longest = max(float(np.abs(votes).max()), 0.3)
    marks: list[Mark] = []
    for place, k in enumerate(rows[votes[rows] != 0]):
        style, length = SIDES[int(solution.y[k] < 0)][1], 0.8 * abs(votes[k]) / longest
        bar = rectangle(0.015, 0.015 + length, -place - 0.55, -place - 0.25)
        marks += [
            label("text", (0, -place), known.names[k], (1, 0)),
            Area(f"bar-{style}", bar, name=known.classes[int(solution.y[k] > 0)]),
            label(f"name-{style}", (bar[1, 0], -place - 0.42), number(round(votes[k], 2)), (1, 0)),
        ]
    box = np.array([[-0.01, 0.2 - VOTERS], [1, 0.4]])
    return _page(marks, box, f"the largest votes α·y·K{terms.divisor}", None)


def _feature_space_3d(known: Collection, terms: Notation, row: Floats | None) -> Panel3D:
    solution, at = known.solution, known.projection.points
    assert solution.norm
    new = np.zeros((0, 3)) if row is None else known.projection.place(row[None])
    box, normal = around(np.vstack([at, new]), 0.1), np.array([0, 0, solution.norm])
    marks = plane_marks(normal, float(normal @ box.mean(axis=0)), box, margins=True)
    for sign, style in SIDES:
        rows = np.flatnonzero(solution.y == sign)
        marks.append(Points(style, at[rows], 1.1, rows, name=known.classes[sign > 0]))
    for place in new:
        marks.append(Path("own", np.array([place, place * [1, 1, 0]])))
        marks.append(Points("handle", place[None], name="new"))
    note = "Feature space, projected. The square is the new one."
    return Panel3D(marks, box, axis_titles(terms), note=note, camera=LEVEL)


def answer(context: FrameContext) -> Change:
    return Change(knobs={"text": "Stormy, rainy, snowy nights"})


KINDS = {"images": "Images", "documents": "Documents", "molecules": "Molecules"}
ASPIRIN = "CC(=O)Oc1ccccc1C(=O)O"
DIGIT = Slider("digit", "Image", 1, low=1, high=NEW_DIGITS, step=1)
TEXT = TextInput("text", "Text", "Fry some garlic in butter", 120)
IDEAS = (
    idea(
        "The SVM never looks at a point, only at kernel values, so it can classify anything for "
        "which we have a kernel: a measure of **likeness**. **Images** are alike if their pixels "
        "are close. The support vectors are then pictures, the hardest threes and eights.",
        views="main",
    ),
    idea(
        lambda terms: (
            "Slide through images that the SVM has never seen. Each support vector votes with "
            rf"${terms.tex.factor}\alpha\,y\,K$. The 3D view shows the kernel's feature space, "
            "where the boundary is again a flat plane with a margin."
        ),
        DIGIT,
    ),
    idea(
        "**Documents** are alike if they share runs of three letters. **Type a sentence** about "
        "cooking or the weather.",
        TEXT,
        setup=sets(kind="documents"),
    ),
    idea(
        "**Molecules** are alike if they share chains of atoms. Type one in the notation SMILES: "
        f"`CCO` is ethanol, `c1ccccc1` is benzene, and `{ASPIRIN}` is aspirin. The SVM guesses "
        "whether it has an *aromatic* ring, as benzene does.",
        TextInput("smiles", "SMILES", ASPIRIN, 80),
        setup=sets(kind="molecules"),
    ),
)
CHALLENGE = challenge(
    rf"Write a weather document with $f \ge {GOAL}$ that uses no word from the examples.",
    TEXT,
    setup=sets(kind="documents"),
)
DERIVATION = derivation(
    r"Training needs only the Gram matrix, and classifying $x$ needs only its row of values "
    r'$K(x_k, x)$. In Python that is `svmviz.fit(K, y, kernel="precomputed")`.',
    lambda terms: (
        f"Images: $K = e^{{-{terms.tex.exponent}}}$ on the 64 pixels, each from 0 to 1, with "
        f"${terms.tex.width} = {tex(terms.width.shown(DIGIT_GAMMA))}$. They are handwritten "
        "digits from the UCI collection in scikit-learn."
    ),
    r"Documents: $\varphi$ counts each run of three letters, so *rain* has `_ra`, `rai`, `ain` and "
    r"`in_`. The **string kernel** is the inner product of the counts, scaled so that "
    r"$K(x, x) = 1$. It knows spelling and no meaning.",
    "The 40 sentences and the list of 40 molecules are made for teaching. A language model wrote "
    "and labelled them.",
    r"Molecules: list every path of up to six bonds, with its atoms. The **Tanimoto kernel** of "
    r"two such sets is $|A \cap B| / |A \cup B|$, which is positive semi-definite.",
    "The paths come from the molecule's graph, so `OCC` and `CCO` are the same. "
    "Paths do not tell all: "
    "`C1=CC=CC=CC=C1` is not aromatic, but has just those of naphthalene, which is.",
    lambda terms: (
        rf"The 3D view needs only $K$ as well. Its height is $f/\|{terms.tex.w}\|$, the true "
        "distance from the plane. Its floor shows the two directions along the plane in which "
        "the data spread most."
    ),
)
LESSON = Lesson(
    name="beyond-vectors",
    steps=[*IDEAS, CHALLENGE, *DERIVATION],
    data=lambda: Dataset.of([], []),
    settings=Settings(dataset="empty", kernel="linear"),
    frame=compose,
    answer=answer,
    unshown=[Select("kind", "Classify", "images", options=KINDS)],
    kept=("digit", "text", "smiles"),
    editable=False,
    carries=False,
)
