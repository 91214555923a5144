"""What must hold for each lesson, whatever it teaches."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest

from svmviz.drawing.situation import Workspaces
from svmviz.lessons import LESSONS
from svmviz.stage.protocol import answer
from svmviz.state.controls import Control, Pick, Slider, Toggle, Words
from svmviz.state.points import data_to_json
from svmviz.state.settings import KINDS

every_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)


def ask(lesson, now, **request):
    message = {
        "id": 1,
        "ask": "frame",
        "lesson": lesson.name,
        "settings": now.settings.to_json(),
        "data": data_to_json(now.data),
        "knobs": now.knobs,
    }
    return json.loads(answer(json.dumps(message | request), Workspaces()))


def extremes(control):
    match control:
        case Slider():
            return [control.low, control.high]
        case Toggle():
            return [False, True]
        case Pick():
            return list(control.options)
        case Words():
            return ["", "<b>$a$</b> \\frac ((", "x" * control.longest]
    return []


@every_lesson
def test_the_challenge_fails_at_the_start_and_passes_on_the_worked_answer(lesson):
    start = lesson.start()
    assert not ask(lesson, start)["frame"]["solved"]
    assert ask(lesson, lesson.change("answer", start).applied_to(start))["frame"]["solved"]


@every_lesson
def test_the_text_is_short_and_a_formula_has_numbers(lesson):
    assert len(re.sub(r"\$[^$]*\$", "x", lesson.text).split()) <= 160
    assert len(lesson.derivation) >= 2
    assert re.search(r"<mn>\d", "".join(ask(lesson, lesson.start())["frame"]["formulas"]))


@every_lesson
def test_every_control_can_go_to_its_ends_and_every_button_works(lesson):
    start = lesson.start()
    states = [lesson.change(action, start).applied_to(start) for action in lesson.actions]
    for control in (item for row in lesson.rows for item in row if isinstance(item, Control)):
        for value in extremes(control):
            if control.name in KINDS:
                settings = replace(start.settings, **{control.name: value})
                states.append(replace(start, settings=settings))
            else:
                states.append(replace(start, knobs={**start.knobs, control.name: value}))
    for now in states:
        reply = ask(lesson, now, space=True)
        assert "error" not in reply
        assert "\\" not in "".join(reply["frame"]["formulas"]), "a LaTeX command is unknown"


@pytest.mark.parametrize("name", [name for name, lesson in LESSONS.items() if lesson.editable])
@pytest.mark.parametrize(
    ("X", "y"),
    [
        ([], []),
        ([[0, 0]], [1]),
        ([[0, 0], [1, 1]], [1, -1]),
        ([[0, 0], [0, 0]], [1, -1]),
        ([[0, 0], [1, 0], [2, 0], [3, 0]], [1, 1, -1, -1]),
        ([[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, -1, -1]),
    ],
    ids=["none", "one", "two", "same place", "in a row", "xor"],
)
def test_whatever_points_the_student_leaves_there_is_a_picture(name, X, y):
    lesson = LESSONS[name]
    start = lesson.start()
    data = replace(start.data, X=np.reshape(X, (-1, 2)).astype(float), y=np.array(y, int))
    now = replace(start, data=data)
    assert ask(lesson, now, space=True)["frame"]["sentence"]
    for action in lesson.actions:
        assert "change" in ask(lesson, now, ask="action", action=action)


@every_lesson
def test_alpha_xi_and_w_are_coloured_throughout_the_text_and_the_steps(lesson):
    colored = r"\\textcolor\{\w+\}\{(?:[^{}]|\{[^{}]*\})*\}"
    mathematics = " ".join(re.findall(r"\$([^$]*)\$", " ".join([lesson.text, *lesson.derivation])))
    assert not re.findall(r"\\alpha|\\xi|\bw\b", re.sub(colored, "", mathematics))
