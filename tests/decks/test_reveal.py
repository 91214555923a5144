"""What a slide shows at each step, to a student, to a room and on paper."""

import re
from dataclasses import replace

import numpy as np
import pytest

from svmviz.decks.frames import slide_picture
from svmviz.decks.slide import ASKS
from svmviz.decks.steps import start_of
from tests.decks.asking import about, ask
from tests.decks.writing import POINTS, asking, deck_of

STAGES = 'C = inf\nreveal = ["model", "margins", "support", "alpha"]'
TRIPLES = "name,x1,x2,x3,class\nA,0,1,0,-\nB,2,0,1,+\nC,2,2,0,+\nD,4,1,3,+\n"


def frame(slide, step=0, **parts):
    return about(slide, "frame", {"step": step, **parts.pop("knobs", {})}, **parts)["frame"]


def styles(shown):
    return {mark["style"] for mark in shown["main"]["marks"]}


def all_that_shows(slide, step=0):
    at_step = {"step": step}
    shown = [
        frame(slide, step),
        about(slide, "probe", at_step, at=[1, 1]),
        about(slide, "figure", at_step),
        about(slide, "export", at_step, what="main"),
    ]
    return repr([*shown, ask("sheet", slide=slide.to_json())["pictures"]])  # NaN equals no NaN


@pytest.mark.parametrize("kind", [kind for kind in ASKS if kind != "choice"])
def test_before_the_reveal_nothing_depends_on_the_fit(kind):
    """The two values of C have different boundaries, margins and support vectors."""
    hard, soft = (asking(kind, f"{POINTS}Q,3,3,", f"C = {C}") for C in ("1000", "0.05"))
    assert all_that_shows(hard) == all_that_shows(soft)
    assert all_that_shows(hard, 1) != all_that_shows(soft, 1)


@pytest.mark.parametrize(
    ("points", "scene"),
    [
        (POINTS, 'kernel = "lift"'),
        (POINTS, 'kernel = "rbf"\nview = "surface"'),
        (POINTS, 'kernel = "rbf"\nview = "features"'),
        (POINTS, 'view = "map"'),
        (POINTS, 'compare = "C"'),
        (TRIPLES, 'view = "auto"'),
        ("x,class\n-2,+\n0,-\n1,-\n3,+", 'kernel = "lift"'),
    ],
)
def test_nor_does_the_second_view(points, scene):
    hard, soft = (asking("margin", points, f"{scene}\nC = {C}") for C in ("1000", "0.05"))
    assert all_that_shows(hard) == all_that_shows(soft)


def test_a_phone_in_a_room_gets_neither_the_fit_nor_a_verdict_nor_a_step_to_turn_to():
    slide = asking("margin")
    polled = replace(slide, polled=True)
    assert all_that_shows(polled) == all_that_shows(slide)
    right, wrong = (frame(polled, knobs={"answer": text, "checked": text}) for text in "23")
    assert right["assessment"] == wrong["assessment"]
    assert right["sentence"] == wrong["sentence"] == ""
    assert len(ask("open", slide=polled.to_json())["layout"]["lesson"]["steps"]) == 1


def test_each_step_adds_its_stage_on_the_same_axes():
    frames = [frame(asking("line", scene=STAGES), step) for step in range(5)]
    assert len({str(each["main"]["box"]) for each in frames}) == 1
    firsts = [
        next(step for step, each in enumerate(frames) if any(part in s for s in styles(each)))
        for part in ("boundary", "margin-", "on-margin", "alpha")
    ]
    assert firsts == [1, 2, 3, 4]
    assert [each["margin"] for each in frames] == [None] * 4 + [pytest.approx(2)]
    assert re.findall("α = ([\\d/]+)", str(frames[4]["main"])) == ["1/2", "1/4", "1/4"]


def test_an_answer_is_judged_when_it_is_checked_or_revealed():
    slide = asking("margin")
    typed, checked = {"answer": "2"}, {"answer": "2", "checked": "2"}
    assert [frame(slide, step, knobs=typed)["assessment"]["solved"] for step in range(3)] == [
        False,
        False,
        True,
    ]
    assert frame(slide, knobs=checked)["assessment"]["solved"]
    assert not frame(slide, knobs=checked | {"answer": "3", "checked": "3"})["assessment"]["solved"]


def test_a_rooms_answers_are_counted_and_no_students_words_are_shown():
    poll = {"question": "slide", "rounds": [{"a": "2", "b": "4/2", "c": "1", "d": "rude words"}]}
    before, after = (frame(asking("margin"), step, poll=poll) for step in (0, 2))
    assert not re.search("rude|✓", str(before))
    assert after["sentence"].endswith("In the room, 2 of 3 are right.")
    told = {seat: each["said"] + each["why"] for seat, each in after["assessment"]["seats"].items()}
    assert [seat for seat, said in told.items() if "✓" in said] == ["a", "b"]
    assert "half width" in told["c"]
    assert "half width" not in str(before)


def test_the_sheet_and_its_key_have_the_same_ticks():
    sheet = ask("sheet", slide=asking("line").to_json())
    (bare,), (solved,) = sheet["pictures"], sheet["keyPictures"]
    ticks = [re.findall(r"<text[^>]*>[−\d.]+<", svg) for svg in (bare, solved)]
    assert len(ticks[0]) > 4
    assert ticks[0] == ticks[1]
    assert bare != solved
    assert "<image" not in solved


@pytest.mark.parametrize(
    "address",
    [
        "",
        "dataset=moons&kernel=rbf&gamma=3&C=10&n=50&seed=4&holdout=true",
        "dataset=iris&standardize=false&kernel=poly&degree=2",
        "dataset=wine&standardize=false&kernel=linear&holdout=true",
        "dataset=wine&standardize=true&holdout=true",
        "task=regress&dataset=diabetes",
        "dataset=blobs&n=45",
        "task=regress&n=30",
        "task=outliers&n=30",
        "dataset=linear&kernel=linear&C=inf&objective=plain&n=20",
    ],
)
@pytest.mark.parametrize("edited", [False, True])
def test_what_is_copied_as_a_slide_shows_the_same_fit(address, edited):
    doc = ask("open", address=address)["doc"]
    sent = {name: doc[name] for name in ("settings", "data")}
    sent["data"]["X"][0][0] += 0.25 * edited
    if edited:  # as if a point had been deleted before these
        sent["data"]["held"] = [max(row - 1, 0) for row in sent["data"]["held"][1:]]
    text = ask("export", what="slide", **sent)["text"]
    assert ("```points" in text) == edited
    deck = deck_of(text)
    assert deck.mistakes == []
    copied, shown = frame(deck.slides[0]), ask("frame", **sent)["frame"]
    assert shown["tooltips"]
    np.testing.assert_equal(copied["tooltips"], shown["tooltips"])


def test_with_one_feature_the_key_has_the_sheets_axes_and_the_boundary():
    points = "x,class\n-2,-\n0,-\n1,+\n4,+\n"
    (slide,) = deck_of(f'## A\n```scene\nC = inf\nask = "b"\n```\n```points\n{points}```').slides
    asked, told = (
        slide_picture(slide, replace(start_of(slide), knobs={"step": step}), paper=True).main
        for step in (0, 3)
    )
    assert (told.box.tolist(), told.ticks) == (asked.box.tolist(), asked.ticks)
    (boundary,) = (mark for mark in told.marks if mark.style == "boundary")
    assert boundary.at[:2, 0] == pytest.approx([0.5, 0.5])


@pytest.mark.parametrize(
    ("what", "words"), [("line", "The boundary"), ("support", "The support"), ("b", "b")]
)
def test_the_sheet_names_what_is_asked_for(what, words):
    (slide,) = deck_of(f'## A\n```scene\nask = "{what}"\n```\n```points\n{POINTS}```').slides
    assert ask("sheet", slide=slide.to_json())["form"]["parts"][0]["prompt"].startswith(words)


def test_a_lessons_step_is_copied_by_its_name():
    (slide,) = deck_of('## Dual\n```scene\nlesson = "dual"\n```').slides
    (copied,) = deck_of(about(slide, "export", {"step": 2}, what="slide")["text"]).slides
    assert (copied.lesson, copied.steps) == ("dual", (3,))
