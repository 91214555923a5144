"""Lessons in a course's notation."""

import math
import re

import pytest

from svmviz.document.notation import Notation
from svmviz.document.settings import Settings
from svmviz.drawing.marks import Label, Panel
from svmviz.lessons import LESSONS
from svmviz.protocol.layout import layout
from tests.lessons.reference import at_step, changed, linear_svm
from tests.lessons.test_every_lesson import as_shown

COURSE = {"objective": "mean", "margin": "half", "width": "sigma", "symbols": "theta"}
NAMES = ("best-line", "margin", "plane", "support", "hulls", "soft-margin")


def screen(name, k, **notation):
    """The frame, and all the words that stand with it."""
    lesson = LESSONS[name]
    context = changed(at_step(lesson, k), **notation)
    frame = lesson.compose(context)
    panels = [panel for panel in (frame.main, frame.side) if isinstance(panel, Panel)]
    words = [
        lesson.steps[k].text_in(context.notation),
        frame.sentence,
        *frame.formulas,
        *(readout.label for readout in frame.readouts),
        *(mark.text for panel in panels for mark in panel.marks if isinstance(mark, Label)),
    ]
    return frame, " ".join(words)


@pytest.mark.parametrize("objective", ["plain", "mean"])
def test_every_text_converts_and_is_short(objective):
    notation = Notation(Settings(kernel="rbf", **COURSE | {"objective": objective}), 12)
    for step in (step for lesson in LESSONS.values() for step in lesson.steps if step.wording):
        shown = as_shown(step.text_in(notation).rpartition("\n\n")[2])
        assert not re.search(r"[\\$]", shown)
        assert len(shown) <= 300


@pytest.mark.parametrize("name", NAMES)
def test_no_picture_has_the_full_margin_in_a_course_with_the_half(name):
    for k in range(LESSONS[name].challenge_step + 1):
        frame, words = screen(name, k, margin="half")
        assert not re.search(r"2 ?/ ?(\\textcolor\S*)?(‖|\\\|)|2 \\times", words)
        for readout in frame.readouts:
            if readout.label == "margin":
                assert float(readout.value) == pytest.approx(frame.margin / 2, rel=0.01)


def test_the_margins_title_and_challenge_follow():
    lesson = layout("margin", Settings(**COURSE))["lesson"]
    assert lesson["title"] == "The margin is 1/‖θ‖"
    # The nearest points are ±(0.35, 0.35).
    assert f"from {math.hypot(0.35, 0.35):.3} to 0.99" in lesson["steps"][4]["html"]


def test_the_soft_margin_is_taught_with_lambda():
    for k in range(len(LESSONS["soft-margin"].steps)):
        assert not re.search(r"\bC\b", screen("soft-margin", k, **COURSE)[1])
    assert "**Raise λ**" in screen("soft-margin", 2, **COURSE)[1]


@pytest.mark.parametrize(("objective", "times"), [("plain", 2), ("mean", 1 / (18 * 0.1))])
def test_the_soft_margins_cost_is_the_courses(objective, times):
    def cost(**notation):
        return float(screen("soft-margin", 2, **notation)[0].formulas[0].rpartition("=")[2])

    assert cost(objective=objective) == pytest.approx(times * cost(), rel=0.01)


def test_the_duals_forces_are_the_courses_multipliers():
    # Under the mean each α is at most 1/n, and w is their sum over λ.
    frame, words = screen("dual", 2, **COURSE)
    data, alpha = LESSONS["dual"].data(), frame.tooltips["α"]
    w = linear_svm(data.X, data.y, C=1)[0]
    assert 12 * (alpha * data.y) @ data.X == pytest.approx(w)
    assert "at the limit 1/n" in words


def test_a_derivation_that_keeps_our_objective_says_so_once():
    def remarks(name, **course):
        steps = layout(name, Settings(**course))["lesson"]["steps"]
        return sum("objective is" in step["html"] for step in steps)

    assert (remarks("dual", **COURSE), remarks("dual"), remarks("margin", **COURSE)) == (1, 0, 0)
