import html
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from svmviz.core.variants.variant import series
from svmviz.decks.markup import ON_THE_STAGE
from svmviz.decks.slide import Slide
from svmviz.decks.varying import example_of, personal
from svmviz.decks.words import Words
from svmviz.drawing.context import FrameContext
from svmviz.homework.problems import Assignment
from tests.decks.asking import ask
from tests.decks.writing import deck_of
from tests.homework.solving import HARD, LINE, RING, SOFT, THREE, solved, text_of, varying

LIFT = {"phi": lambda X: np.column_stack([X, (X * X).sum(axis=1)])}
PRODUCT = {"phi": lambda X: np.column_stack([X, X.prod(axis=1)])}
SQUARE = {"kernel": lambda A, B: (A @ B.T + 1) ** 2}
POLY = 'C = inf\nkernel = "poly"\ndegree = 2\ngamma = 1\ncoef0 = 1'
CASES = {
    "w and b": (["w", "b"], HARD, "C = inf", {}),
    "margin": (["margin"], THREE, "C = inf", {}),
    "alpha": (["alpha"], THREE, "C = inf", {}),
    "distance": (["distance"], THREE, "C = inf", {}),
    "soft": (["slack", "objective"], SOFT, "C = 1", {"C": 1}),
    "soft alpha": (["alpha"], SOFT, 'C = "1/2"', {"C": 0.5}),
    "one feature": (["w", "b"], LINE, 'C = inf\nkernel = "lift"', LIFT),
    "typed": (["w"], RING, 'C = inf\nkernel = "phi"\nphi = "(x1, x2, x1 x2)"', PRODUCT),
    "polynomial": (["b"], LINE, POLY, SQUARE),
}


PINNED = {
    "w and b": [[3, -6], [3, -2], [-2, -6], [-6, -4], [-4, -6], [0, -2]],
    "alpha": [[-5, 3], [3, 3], [1, 4], [0, -2], [-3, 1], [5, 0]],
    "soft": [[1, 0], [-2, -3], [1, -6], [3, -2], [-2, -2], [-1, 2], [6, -1]],
    "one feature": [[1], [-2], [3], [-1], [0]],
    "typed": [[4, 1], [0, 0], [2, 0], [0, -1], [-2, 1]],
    "polynomial": [[-6], [1], [-2], [-8], [7]],
}


def least_denominator(value):
    """Of the value as a√r/q."""
    squares = np.square(value * np.arange(1, 101))
    whole = (np.abs(squares - squares.round()) < 1e-5 * (1 + squares)) & (squares > 0.5)
    return 1 if abs(value) < 1e-5 else 1 + int(whole.argmax()) if whole.any() else 100


@pytest.mark.parametrize("case", CASES)
def test_variants_are_as_hard_as_the_example_and_differ(case):
    parts, points, scene, model = CASES[case]
    slide = varying(parts, points, scene)
    y, example = slide.data.y, solved(slide.data.X, slide.data.y, **model)
    variants, shortage = series(example_of(slide), 40, "a seed")
    assert (len(variants), shortage) == (40, "")
    answers, shapes = Counter(), set()
    for variant in variants:
        X, fit = variant.X, solved(variant.X, y, **model)
        assert (X.round() == X).all() and np.abs(X).max() <= 9
        assert len(np.unique(X, axis=0)) == len(X)
        assert sorted(zip(y, fit.roles, strict=True)) == sorted(zip(y, example.roles, strict=True))
        for part in parts:
            own = map(least_denominator, getattr(example, part))
            limit = max(50 if part == "alpha" else 12, *own)
            assert max(map(least_denominator, getattr(fit, part))) <= limit
            answers[part, tuple((getattr(fit, part) + 1e-4).round(3))] += 1
        apart = np.square(X[:, None] - X).sum(axis=2)
        shapes.add(tuple(sorted(zip(y, map(tuple, np.sort(apart)), strict=True))))
    assert max(answers.values()) <= 4
    assert len(shapes) == 40


SQUARES = 'kernel = "phi"\nphi = "(x, x^2)"'
PARABOLA = {"phi": lambda X: np.column_stack([X, X * X])}
RARE = {
    "an α on its bound on the margin": (
        ["w", "b"],
        "x1,x2,class -3,-2,- 3,-2,- -2,-1,+ -2,-2,+ -2,1,+ -1,1,- 2,3,-",
        "C = 1",
        {"C": 1},
    ),
    "three of a class on the margin": (
        ["w", "b"],
        "x1,x2,class 4,4,+ 4,0,+ 3,-1,+ 3,4,- 2,0,+ 2,3,- 1,0,+ 0,-2,+",
        'C = "1/10"',
        {"C": 0.1},
    ),
    "weights, and a point on the boundary": (
        ["w", "b"],
        "x,weight,class 6,3,+ 8,3,+ 4,1,- 1,3,- 0,3,- 3,1,-",
        'C = "1/10"',
        {"C": 0.1},
    ),
    "tidy by luck": (
        ["margin"],
        "x,class 6,- 5,+ 4,+ 7,+ 0,- 3,- 9,+",
        f'C = "1/2"\n{SQUARES}',
        {"C": 0.5} | PARABOLA,
    ),
    "not tidy at all": (
        ["objective"],
        "x,class 6,- 2,+ 8,+ 4,- 1,+ 7,- 3,-",
        POLY.replace("inf", "2"),
        {"C": 2} | SQUARE,
    ),
}


@pytest.mark.parametrize("case", RARE)
def test_an_example_whose_like_is_rare_varies_too(case):
    parts, points, scene, model = RARE[case]
    slide = varying(parts, points.replace(" ", "\n"), scene)

    def roles(slide):
        data = slide.data
        weights = np.ones(len(data.y)) if data.weights is None else data.weights
        fit = solved(data.X, data.y, weights=weights, **model)
        assert fit.b[0] == pytest.approx(slide.exercise.solution.b, abs=1e-3)
        assert slide.exercise.solution.b_unique
        return sorted(zip(data.y, weights, fit.roles, strict=True))

    variants = [personal(replace(slide, another=k)) for k in range(1, 13)]
    assert all(roles(variant) == roles(slide) for variant in variants)
    assert len({variant.data.X.tobytes() for variant in variants}) >= 10


def test_answers_of_few_kinds_are_spread_evenly():
    slide = varying(["support", "class"], THREE + "Q,3,3,\n")
    variants = series(example_of(slide), 90, "a seed")[0]
    fits = [solved(each.X, slide.data.y) for each in variants]
    sets = Counter(tuple(fit.support) for fit in fits)
    assert len(sets) == 3 * 3 and max(sets.values()) <= 12
    positive = sum(fit.f(each.queries)[0] > 0 for fit, each in zip(fits, variants, strict=True))
    assert 40 <= positive <= 50


def test_where_no_threshold_separates_the_example_none_separates_a_variant():
    slide = varying(*CASES["one feature"][:3])
    for variant in series(example_of(slide), 40, "a seed")[0]:
        assert np.count_nonzero(np.diff(slide.data.y[variant.X[:, 0].argsort()])) > 1


def test_too_few_variants_are_counted_and_explained():
    slide = varying("w", "name,x1,x2,class\nA,0,0,-\nB,1,1,+\n", 'C = "1/4"')
    variants, why = series(example_of(slide), 50, "a seed")
    # Both points are inside the margin if 0 < C·d²/2 < 1, so d² is 1, 2, 4 or 5.
    assert sorted(np.square(np.diff(each.X, axis=0)).sum() for each in variants) == [1, 2, 4, 5]
    assert "draws with whole coordinates" in why


def points_of(slide, student, another=0):
    return personal(replace(slide, student=student, another=another)).data.X.astype(int).tolist()


@pytest.mark.parametrize(("case", "points"), PINNED.items())
def test_a_students_problem_is_the_same_in_every_release(case, points):
    """These are promises to those who have set homework. Never change them."""
    assert points_of(varying(*CASES[case][:3]), "Ada") == points


def test_a_problem_outlasts_other_words_and_other_slides():
    first = points_of(varying("line"), "Zoë  Ng")
    other = text_of("w", HARD, title="Before") + text_of("line", words="New", title="Another")[8:]
    assert points_of(deck_of(other).slides[1], " zoe\u0308 ng") == first
    assert first not in (points_of(varying("line"), "Zoe"), points_of(varying("line"), "Zoë Ng", 1))


def test_students_by_name_seldom_share_an_answer():
    slide = varying("b")
    fits = (solved(points_of(slide, f"student {k}"), slide.data.y) for k in range(200))
    assert max(Counter(round(fit.b[0] + 1e-4, 3) for fit in fits).values()) <= 20


@pytest.mark.parametrize("front", ["", "objective: mean\nmargin: half", "objective: plain"])
def test_a_variant_is_judged_and_explained_in_the_decks_notation(front):
    words = "A is at \\val{A}.\n\n::: solution\nSo $b = \\val{b}$.\n:::"
    example = varying(["margin", "alpha"], front=front, words=words)
    opened = ask("open", slide=replace(example, student="Ada").to_json())
    slide = Slide.from_json(opened["doc"]["slide"])
    assert opened["slot"].startswith(f"{example.slot} ")
    fit, (x1, x2) = solved(slide.data.X, slide.data.y), slide.data.X[0].astype(int)
    assert f'data-latex="({x1},\\ {x2})"' in Words(slide).text
    assert "KKT" in Words(slide).solution and "<code>" not in Words(slide).solution
    margin = fit.margin[0] / (2 if "half" in front else 1)
    alpha = fit.alpha * (2 if "plain" in front else 1)
    typed = {"answer": f"{margin:.5f}", "answer 2": ", ".join(f"{x:.5f}" for x in alpha)}
    doc = {name: opened["doc"][name] for name in ("lesson", "slide", "settings", "data")}
    knobs = opened["doc"]["knobs"] | typed | {"checked": "\n".join(typed.values())}
    assert ask("frame", **doc, knobs=knobs)["frame"]["assessment"]["solved"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (text_of("line", words=r"\val{w}"), "gives the answer away"),
        (text_of("alpha", words=r"$\val{alpha B}$"), "gives the answer away"),
        (text_of("line", words=r"\val{Z}"), "has no “Z”"),
        ("## Plain\n\\val{A}", "needs vary = true"),
        (text_of("b", scene='kernel = "rbf"', words=r"\val{A}"), "one of linear"),
        (text_of("f", THREE + "Q,3,3,", 'line = "x1 = 1"'), "given line"),
        (text_of("alpha", "x1,x2,class\n0,0,-\n0,2,-\n2,0,+\n2,2,+"), "never unique"),
    ],
)
def test_what_cannot_vary_is_a_mistake_that_says_why(text, cause):
    assert cause in deck_of(text).mistakes[0]


def test_the_working_calls_each_point_by_its_name():
    points = "name,x1,x2,class\nP,0,0,-\nP',4,0,-\nx₁,2,-2,-\nα,1,2,+\n$_1*,4,3,+\n点,-1,4,+\n"
    solution = Words(personal(replace(varying("w", points), another=1))).solution
    for name in ("P", "P'", "x₁", "α", r"\$\_1*", "点"):
        assert rf"\alpha_{{\text{{{name}}}}}" in html.unescape(solution)
    assert "<code>" not in solution


def test_a_problem_is_fitted_once(monkeypatch):
    (problem,) = Assignment.of(varying("w", words=r"At \val{A}."), 1, 1, "a seed").problems
    fits, refit = [], FrameContext.refit
    monkeypatch.setattr(FrameContext, "refit", lambda *given: fits.append(1) or refit(*given))
    assert problem.gaps and problem.solution(ON_THE_STAGE)
    assert problem.statement(ON_THE_STAGE, problem.picture) and len(fits) == 1


def statement(*parts):
    (problem,) = Assignment.of(varying(*parts), 1, 1, "a seed").problems
    return problem.statement(ON_THE_STAGE, "a.svg"), [gap.label for gap in problem.gaps]


def test_a_problem_states_its_kernel_its_weights_and_its_query_points():
    assert "K(x, z) = (x·z + 1)²." in statement("b", LINE, POLY)[0]
    weighted = "x1,x2,weight,class\n0,0,1,-\n0,3,1,-\n2,1,2,+\n4,2,1,+\n0,1,1,+\n-3,1,1,-\n"
    assert "multiplied by its weight" in statement("w", weighted, "C = 1")[0]
    assert statement("f", "x,class\n-3,-\n2,+\n5,+\n1,\n3,\n")[1] == ["f of Q1", "f of Q2"]
