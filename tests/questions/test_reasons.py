"""Why an answer is wrong, questions of several parts, and those about a given classifier.

The usual points have w = (1, 0), b = −1 and α = (1/2, 1/4, 1/4, 0), and all else is worked by hand.
"""

import csv
import io
import random
from dataclasses import replace

import pytest

from svmviz.lessons import LESSONS
from tests.decks.asking import about, ask
from tests.decks.test_reveal import all_that_shows, frame, styles
from tests.decks.writing import POINTS, asking, deck_of
from tests.questions.test_parts import CHEAP, PAIR, QUERIES, counts, question


def several(parts, points=POINTS, scene="C = inf"):
    deck = deck_of(f"## Q\n```scene\nask = {parts}\n{scene}\n```\n```points\n{points}\n```\n")
    assert deck.mistakes == []
    return deck.slides[0]


def reasons(slide, text):
    asked = question(slide)
    right, why = asked.judge(asked.read(text))
    assert not right
    return why


@pytest.mark.parametrize(
    ("kind", "text", "words"),
    [
        ("w", "-1, 0", "sign is flipped"),
        ("b", "1", "sign is flipped"),
        ("w", "2, 0", "direction is right, but the nearest points must have f = ±1"),
        ("margin", "1", "half width"),
        ("margin", "2.05", "round to three digits"),
        ("line", "x1 = 0.6", "It separates, but point A limits its margin to 1.2."),
        ("line", "x1 = 3", "Points B and C are on the wrong side"),
        ("line", "x1 = 2", "Points B and C are on the line itself"),
        ("line", "x1 = -1", "Point A is on the wrong side"),
        ("alpha", "1/2, 1/2, 1/2, 0", "break Σαy = 0: that sum is 1/2"),
        ("alpha", "1/2, 1/4, 0, 1/4", "Look again at D"),
        ("alpha", "1, 1/2, 1/2, 0", "right proportion"),
        ("support", "A, B, D", "D lies outside the margin"),
        ("support", "A and B", "not all that hold it"),
        ("objective", "1", "factor of 2"),
        ("slack", "0, 1, 0, 0", "Look again at B"),
    ],
)
def test_a_wrong_answer_is_told_why(kind, text, words):
    assert words in reasons(asking(kind), text)


@pytest.mark.parametrize(
    ("kind", "right", "wrong"),
    [
        ("line", "b=-1, w=(1,0)", "b=1, w=(0,-1)"),
        ("alpha", "B=1/4, C=1/4, D=0, A=1/2", "B=1/2, C=1/4, D=0, A=1/4"),
        ("alpha", "α_4 = 0, α₂ = α_C = ¼, a1 = ½", "α1 = 0, α2 = ¼, α3 = ¼, α4 = ½"),
        ("alpha", "B=1/4, C=1/4, A=1/2", "B=1/2, A=1/2"),
        ("support", "A, B and C.", "A and B."),
        ("w", "w2 = 0, w1 = 1", "w2 = 1, w1 = 0"),
        ("support", "A, B and C", "A & B"),
    ],
)
def test_names_count(kind, right, wrong):
    assert (counts(asking(kind), right), counts(asking(kind), wrong)) == (True, False)


@pytest.mark.parametrize(
    ("gap", "right", "wrong"),
    [("508.04", ["508", "508.0"], ["507", "509", "5e2"]), ("7.754e-6", ["7.75e-6"], ["7.76e-6"])],
)
def test_correct_rounding_counts(gap, right, wrong):
    slide = asking("margin", f"x,class\n0,-\n{gap},+")
    assert [text for text in right + wrong if counts(slide, text)] == right


def test_the_range_of_b_is_in_the_scale_of_the_equation_that_is_shown():
    """w = (1/4, 1/4) and b runs from −1 to 1/2, so four times that is from −4 to 2."""
    key = question(asking("line", PAIR, CHEAP)).key()
    assert "x₁ + x₂ − 1 = 0" in key
    assert "from −4 to 2" in key


def test_each_of_several_parts_is_judged():
    slide = several('["w", "b", "margin"]')
    assert counts(slide, "(1, 0)\n-1\n2")
    assert reasons(slide, "(1, 0)\n-1\n1").startswith("margin: This is the half width")
    assert reasons(slide, "(3, 0)\n-3\n2").startswith("w and b: The line is right, but the nearest")
    typed = {"answer": "1, 0", "answer 2": "-1", "answer 3": "2"}
    assert not frame(slide, knobs=typed)["assessment"]["solved"]
    assert frame(slide, knobs=typed | {"checked": "1, 0\n-1\n2"})["assessment"]["solved"]


def test_a_phone_gets_a_short_verdict_on_several_parts_and_a_line_for_each_wrong_one():
    poll = {"question": "slide", "rounds": [{"a": "1, 0\n-1\n2", "b": "1, 0\n5\n1"}]}
    seats = frame(several('["w", "b", "margin"]'), 3, poll=poll)["assessment"]["seats"]
    assert seats["a"]["said"] == "✓ All 3 parts are right."
    assert seats["b"]["said"] == "Parts right: 1 of 3."
    answered, *reasons = seats["b"]["why"].splitlines()
    assert answered == "You answered w: (1, 0); b: 5; margin: 1."
    assert [each.partition(":")[0] for each in reasons] == ["b", "margin"]


def test_a_reading_shows_while_typing_and_a_mistake_once_it_is_submitted():
    slide = asking("margin")
    assert frame(slide, knobs={"answer": "1/2√2"})["readings"]["answer"]["latex"].startswith(
        "\\frac"
    )
    assert not frame(slide, knobs={"answer": "1/"})["readings"]["answer"]["mistake"]
    assert (
        "▸"
        in frame(slide, knobs={"answer": "1/", "checked": "1/"})["readings"]["answer"]["mistake"]
    )


def test_a_phone_is_told_that_one_of_two_classes_is_missing():
    shown = frame(replace(asking("class", QUERIES), polled=True), knobs={"answer": "1,"})
    assert shown["assessment"]["message"] == "Choose one for each point."
    assert not shown["assessment"]["complete"]


def test_a_challenge_does_not_count_what_is_typed_on_the_way():
    lesson = LESSONS["pegasos"]
    shown = lesson.change("answer", lesson.start()).applied_to(lesson.start())
    assert lesson.compose(shown).assessment.solved
    typing = replace(shown, knobs=shown.knobs | {"checked": ""})
    assert not lesson.compose(typing).assessment.solved


# f = x₁ + x₂ − 3 is −2, −1, 1 and 3/2 at A to D.
GIVEN = 'C = 1\nline = "x1 + x2 = 3"'


@pytest.mark.parametrize(
    ("kind", "scene", "right", "of_the_svm"),
    [
        ("slack", GIVEN, "0, 2, 0, 0", "0, 0, 0, 0"),
        ("f", GIVEN, "5, -5/2", "2, -1/2"),
        ("distance", GIVEN, "√2, 1/√2, 1/√2, 3/(2√2)", "1, 1, 1, 5/2"),
        ("objective", GIVEN, "3", "1/2"),
        ("margin", GIVEN, "√2", "2"),
        ("margin", 'line = "4 x1 = 2"', "1", "2"),
        ("support", 'line = "4 x1 = 2"', "A", "A, B, C"),
        ("f", 'line = "(1+x1)^2 + (2-x2)^2 = 4"', "21, 9/4", "2, -1/2"),
        ("class", 'line = ["A: x1 = 1", "B: 4 = x1"]\nabout = "B"', "1,1", "1,0"),
    ],
)
def test_a_question_beside_a_given_classifier_is_about_that(kind, scene, right, of_the_svm):
    slide = asking(kind, QUERIES, scene)
    assert (counts(slide, right), counts(slide, of_the_svm)) == (True, False)
    before, after = (styles(frame(slide, step)) for step in (0, 1))
    assert "own" in before
    assert not {"boundary", "area-positive", "area-own", "own-margin"} & before
    assert "boundary" not in after
    assert "area-positive" in after


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        ('ask = "slack"\nline = "x1 = 1; x2 = 1"', "which line is meant"),
        ('ask = "slack"\nline = "x1^2 = 1"', "Of a curve"),
        ('ask = "alpha"\nline = "x1 = 1/2"', "not the SVM's"),
        ('line = "x1 = "', "something is missing"),
        ('ask = ["w", "w"]', "different parts"),
        ('labels = [[1, "a gap"]]', "A label has a number for each"),
    ],
)
def test_what_cannot_be_asked_is_a_mistake(scene, words):
    (mistake,) = deck_of(f"## Q\n```scene\n{scene}\n```\n```points\n{POINTS}```").mistakes
    assert words in mistake


def test_a_slides_labels_show_and_its_fading_waits_for_the_support_vectors():
    scene = 'fade = true\nlabels = [[1, 3, "a gap"]]\nC = '
    hard, soft = (asking("support", scene=f"{scene}{C}") for C in (1000, 0.05))
    assert all_that_shows(hard) == all_that_shows(soft)
    assert "a gap" in str(frame(hard))
    faded = [mark for mark in frame(hard, 3)["main"]["marks"] if mark.get("alpha") == 0.25]
    assert [row for mark in faded for row in mark["rows"]] == [3]


@pytest.mark.parametrize("seed", range(4))
def test_no_answer_breaks_the_reveal(seed):
    draw = random.Random(seed)
    sizes = ["0", "1", "-1", "1e-200", "1e-320", "9e99", "-9e99", "1e-99"]
    forms = ["through ({}, {}) and ({}, {})", "{}, {}, {}", "{}x1 + {}x2 = {}", "{}, {}", "{}"]
    texts = [draw.choice(forms).format(*draw.choices(sizes, k=4)) for _ in range(120)]
    rounds = [
        dict(zip(map(str, range(121)), ["through (0,0) and (1e-200,0)", *texts], strict=True))
    ]
    for kind in ("line", "w", "margin"):
        shown = frame(asking(kind), 3, poll={"question": "slide", "rounds": rounds})
        assert "In the room" in shown["sentence"]
    doc = ask("open", address="dataset=linear&n=20")["doc"]
    poll = {"question": "line", "rounds": rounds, "revealed": True}
    shown = ask("frame", settings=doc["settings"], data=doc["data"], poll=poll)["frame"]
    assert "0" in shown["assessment"]["seats"]


def test_the_results_have_each_round_and_neither_seats_nor_students_words():
    slide = asking("margin")
    doc = ask("open", slide=slide.to_json())["doc"]
    rounds = [{"8817": "1", "4302": "4/2", "5": "rude"}, {"8817": "m = 2"}]
    asked = {name: doc[name] for name in ("lesson", "slide", "settings", "data", "knobs")}
    asked |= {"title": "=1+1", "poll": {"question": "slide", "rounds": rounds}}
    text = ask("results", questions=[asked])["text"]
    rows = [row[:6] for row in csv.reader(io.StringIO(text))][1:]
    assert rows == [
        ["1", "'=1+1", "1", "1", "2", "right"],
        ["1", "'=1+1", "1", "2", "1", "wrong"],
        ["1", "'=1+1", "2", "2", "2", "right"],
    ]
    both = about(slide, "frame", {"step": 2}, poll=asked["poll"])["frame"]
    assert both["sentence"].endswith("1 of 1 are right, after 1 of 2.")


def test_the_margin_of_a_given_line_is_not_said_to_follow_from_its_w():
    """It is 1, where 2/‖w‖ is 2."""
    why = reasons(asking("margin", scene='line = "x1 = 1/2"'), "1/2")
    assert "half width" in why and "‖w‖" not in why


def test_a_given_curve_may_be_asked_about_with_query_points_alone():
    """The circle around (−1, 2) of radius 2, and points on either side of it."""
    points = "x1,x2,class\n0,0,\n-1,1,\n2,2,"
    slide = several('["class", "f"]', points, 'line = "(1+x1)^2 + (2-x2)^2 = 4"')
    asked = question(slide)
    assert asked.judge(asked.read("1,0,1\n1, -3, 5")).right
    assert "f = −3, so its class is −1" in about(slide, "frame", {"step": 1})["frame"]["sentence"]
