"""Which answers count. Each expected value is worked by hand, or comes from SciPy."""

import numpy as np
import pytest
from scipy.optimize import linprog

from svmviz.core.errors import UserError
from svmviz.decks import SHIPPED
from svmviz.decks.asking import question_of
from svmviz.decks.slide import Slide
from svmviz.decks.steps import start_of
from tests.decks.asking import ask
from tests.decks.writing import POINTS, asking, deck_of

# w = (1, 0). The multipliers are (t, 1/2 − t, t, 1/2 − t), for t from 0 to 1/2.
SQUARE = "name,x1,x2,class\nA,0,0,-\nB,0,2,-\nC,2,0,+\nD,2,2,+"
# With C = 1/4 both α are C, so w = (1/4, 1/4), and any b from −1 to 1/2 is optimal.
PAIR, CHEAP = "name,x1,x2,class\nA,0,0,-\nB,1,1,+", 'C = "1/4"'
QUERIES = f"{POINTS}Q,3,5,\nR,1/2,0,"


def question(slide):
    return question_of(slide, start_of(slide))


def counts(slide, text):
    asked = question(slide)
    return asked.judge(asked.read(text)).right


@pytest.mark.parametrize(
    ("given", "right", "wrong"),
    [
        (
            ("line",),
            ["x1 = 1", "−7x₁+7=0", "x = 1", "x_1/2 - 1/2 = 0", "w = (2, 0), b = -2", "-1 0 1"],
            ["x2 = 1", "x1 = -1", "x1 = 1.2", "x1 + x2/100 = 1", "1, 0, 1"],
        ),
        (
            ("line",),
            ["through (1.02, -1) and (0.97, 3)"],
            ["through (1.5, -1) and (1.5, 3)", "through (0.5, -1) and (1.5, 3)"],
        ),
        (("line", PAIR, CHEAP), ["x + y = 1", "x + y = 4", "x + y = -2"], ["x + y = 5", "x = y"]),
        (("line", POINTS, "C = inf\nstandardize = true"), ["x1 = 1"], ["x1 = 0"]),
        (("support",), ["A, B, C", "c b a", "{A; B; C}"], ["A, B", "A, B, C, D"]),
        (("support", SQUARE), ["A, C", "B, D", "A, B, C, D"], ["A, D", "A, B, C"]),
        (("margin",), ["2", "4/2", "sqrt(4)", "2.00", "2,0"], ["1", "2.1", "-2"]),
        (("margin", PAIR), ["√2", "2/sqrt(2)", "1.41", "1.414"], ["1.4", "1.42", "3/2"]),
        (("margin", POINTS, "C = inf", "margin: half"), ["1"], ["2"]),
        (("alpha",), ["1/2, 1/4, 1/4, 0", "α = [0.5 0.25 0.25 0]"], ["1/2, 1/2, 0, 0"]),
        (("alpha", POINTS, "C = inf", "objective: plain"), ["1, ½, ½, 0"], ["½, 1/4, 1/4, 0"]),
        (
            ("alpha", SQUARE),
            ["1/4, 1/4, 1/4, 1/4", "1/2, 0, 1/2, 0", "1/8, 3/8, 1/8, 3/8"],
            ["1/2, 0, 0, 1/2", "1, -1/2, 1, -1/2"],
        ),
        (("w",), ["(1, 0)", "1;0"], ["(2, 0)", "(-1, 0)"]),
        (("b",), ["-1", "b = −1"], ["1"]),
        (("b", PAIR, CHEAP), ["-1", "0", "1/2"], ["-9/8", "5/8"]),
        (("objective",), ["1/2"], ["1"]),
        (("objective", PAIR, CHEAP), ["7/16"], ["1/16"]),
        (("slack", PAIR, CHEAP), ["0, 3/2", "3/4, 3/4", "3/2, 0"], ["1, 1", "2, -1/2"]),
        (("f", QUERIES), ["2, -1/2"], ["-1/2, 2"]),
        (("class", QUERIES), ["1,0"], ["0,1", "1,1"]),
        (("class", f"{POINTS}Q,1,7,"), ["0", "1"], []),
    ],
)
def test_every_valid_answer_counts_and_no_other(given, right, wrong):
    slide = asking(*given)
    assert [text for text in right + wrong if counts(slide, text)] == right


def test_a_set_of_support_vectors_counts_if_a_linear_program_finds_its_multipliers():
    X = np.array([[0, 0], [0, 1], [0, 3], [2, -1], [2, 1], [2, 2]])
    y = np.array([-1, -1, -1, 1, 1, 1])
    rows = (f"{name},{a},{b},{c}" for name, (a, b), c in zip("ABCDEF", X, y, strict=True))
    slide, found = asking("support", "\n".join(["name,x1,x2,class", *rows])), set()
    for code in range(1, 64):
        picked = [k for k in range(6) if code >> k & 1]
        sums = np.vstack([X.T * y, y])[:, picked]
        exists = linprog(np.zeros(len(picked)), A_eq=sums, b_eq=[1, 0, 0], bounds=(1e-3, None))
        assert counts(slide, " ".join("ABCDEF"[k] for k in picked)) == exists.success
        found.add(exists.success)
    assert found == {True, False}


def test_any_marked_choice_counts():
    (slide,) = deck_of("## Q\n- [x] one\n- [ ] two\n- [X] three").slides
    assert [counts(slide, text) for text in "012"] == [True, False, True]


@pytest.mark.parametrize(
    ("kind", "text", "words"),
    [
        ("line", "x1^2 = 1", "no equation of a line"),
        ("line", "0, 0, 1", "not 0"),
        ("line", "1 = 1", "with no x1 in it"),
        ("line", "through (1, 1) and (1, 1)", "two different points"),
        ("margin", "wide", "the only name is margin"),
        ("margin", "1/0", "no number"),
        ("margin", "9^9^9^9", "no number"),
        ("margin", "", "Give a number"),
        ("w", "1, 2, 3", "2 numbers"),
        ("support", "A, Z", "No point is called “Z”"),
    ],
)
def test_what_cannot_be_read_says_why(kind, text, words):
    with pytest.raises(UserError, match=words):
        question(asking(kind)).read(text)


def test_the_ten_exercises_have_the_answers_that_their_solutions_work_out():
    worked = [
        *("2x + y = 11/2", "sqrt(2)", "A, B, D", "3/8, 1/8, 0, 1/2, 0, 0", "1"),
        *("1/3, 1/6, 1/3, 1/6", "1/4, 1/4", "0, 0, 0, 0, 3/2", "-5/3", "2"),
    ]
    slides = map(Slide.from_json, ask("deck", name="exercises")["deck"]["slides"])
    assert [counts(*pair) for pair in zip(slides, worked, strict=True)] == [True] * 10


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_deck_has_no_mistake_and_each_slide_opens_and_prints(name):
    deck = ask("deck", name=name)["deck"]
    assert (deck["title"], deck["mistakes"]) == (SHIPPED[name], [])
    for slide in deck["slides"]:
        assert ask("open", slide=slide)["doc"]["lesson"] == f"{name}/{slide['id']}"
        assert ask("sheet", slide=slide)["text"]
