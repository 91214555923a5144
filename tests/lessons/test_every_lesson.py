"""What must hold for each lesson, whatever it teaches."""

import json
import re
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from svmviz.data.dataset import Dataset
from svmviz.document.controls import Control, Counter, Handle, Select, Slider, TextInput, Toggle
from svmviz.document.points import data_to_json
from svmviz.document.settings import KINDS
from svmviz.drawing.context import FrameContext
from svmviz.drawing.explore import explore
from svmviz.drawing.marks import Panel, Points
from svmviz.katex.checking import checker
from svmviz.lessons import LESSONS
from svmviz.protocol.answer import answer
from svmviz.protocol.session import Session
from tests.lessons.reference import at_challenge, at_step, changed, drawn, moved, pressed
from tests.unpacking import unpack

OBJECTION = checker()

every_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
STEPS = {f"{name}-{k}": (it, k) for name, it in LESSONS.items() for k in range(len(it.steps))}
PICTURED = {name: at for name, at in STEPS.items() if at[1] <= at[0].challenge_step}
every_step = pytest.mark.parametrize(("lesson", "k"), STEPS.values(), ids=STEPS)
every_picture = pytest.mark.parametrize(("lesson", "k"), PICTURED.values(), ids=PICTURED)
LEVELS = {"boundary": 0, "margin-positive": 1, "margin-negative": -1}


def ask(lesson, context, **request):
    message = {
        "id": 1,
        "ask": "frame",
        "lesson": lesson.name,
        "settings": context.settings.to_json(),
        "data": data_to_json(context.data),
        "knobs": context.knobs,
    }
    return unpack(answer(json.dumps(message | request), Session()))


@cache
def arrival(name, k):
    return at_step(LESSONS[name], k)


def extremes(control):
    match control:
        case Slider():
            return [control.low, control.high]
        case Toggle():
            return [False, True]
        case Select():
            return list(control.options)
        case TextInput():
            return ["", "<b>$a$</b> \\frac ((", "x" * control.longest]
    return []


def with_value(context, control, value):
    if control.name in KINDS:
        return changed(context, **{control.name: value})
    return changed(context, {control.name: value})


def as_shown(text):
    """The characters that a reader sees, with one for each command in a formula."""

    def characters(found):
        assert OBJECTION(found[1], False) == ""
        plain = re.sub(r"\\textcolor\{[\w-]+\}|\\(text|t?frac|left|right)|\\[,;]", "", found[1])
        return re.sub(r"[{}_^ ]", "", re.sub(r"\\([a-zA-Z]+|.)", "x", plain))

    return re.sub(r"[*`]", "", re.sub(r"\$([^$]*)\$", characters, text))


def state(context):
    return context.settings, context.knobs, data_to_json(context.data) | {"edited": None}


@every_lesson
def test_the_ideas_come_first_then_one_challenge_then_the_derivation(lesson):
    kinds = "".join(step.kind[0] for step in lesson.steps)
    assert re.fullmatch("i{8}cd{2,}" if lesson.name == "lift" else "i{3,5}cd{2,}", kinds)
    assert state(at_step(lesson, 0)) == state(lesson.start())


@every_lesson
def test_the_challenge_fails_on_arrival_and_passes_on_the_worked_answer(lesson):
    assert not ask(lesson, at_challenge(lesson))["frame"]["assessment"]["solved"]
    answered = pressed(lesson, "answer", lesson.start())
    assert answered.knobs["step"] == lesson.challenge_step
    assert ask(lesson, answered)["frame"]["assessment"]["solved"]
    assert not lesson.compose(answered).assessment.message
    for k in range(lesson.challenge_step):
        back = lesson.compose(at_challenge(lesson, at_step(lesson, k, answered)))
        assert (
            not back.assessment.solved or lesson.kept
        )  # knobs that are kept are the student's own answer
        assert not back.assessment.message
        assert not lesson.compose(changed(answered, {"step": k})).assessment.solved


@every_lesson
def test_a_formula_has_numbers(lesson):
    formulas = ask(lesson, lesson.start())["frame"]["formulas"]
    assert re.search(r"\d", "".join(formulas))
    assert [OBJECTION(each, False) for each in formulas] == [""] * len(formulas)


@every_lesson
def test_a_step_that_does_not_exist_is_refused(lesson):
    for k in (-1, len(lesson.steps), 0.5):
        with pytest.raises(ValueError, match="step must be a whole number"):
            lesson.turn(k, lesson.start())


@every_step
def test_the_text_converts_and_is_short(lesson, k):
    shown = as_shown(lesson.steps[k].text)
    assert not re.search(r"[\\$]", shown), "a LaTeX command is unknown"
    assert len(shown) <= 300
    assert len(re.findall(r"[.?](?: |$)", shown)) <= 3
    assert not re.search("shift-click|right-click|▶", shown.lower())


@every_step
def test_the_row_is_short_and_the_text_names_no_other_control(lesson, k):
    step = lesson.steps[k]
    assert len(step.controls) <= 4
    assert not any(isinstance(item, Handle | Counter) for item in step.controls)
    others = {item.label for other in lesson.steps for item in other.controls}
    others -= {item.label for item in step.controls}
    assert not others & set(re.findall(r"\*\*(.*?)\*\*", step.text))


@every_step
@pytest.mark.slow
def test_a_step_composes_from_any_other(lesson, k):
    direct = arrival(lesson.name, k)
    assert direct.knobs["step"] == k
    assert ask(lesson, direct)["frame"]["sentence"]
    for other in range(len(lesson.steps)):
        assert state(at_step(lesson, k, arrival(lesson.name, other))) == state(direct)


@every_lesson
def test_an_answer_outlasts_a_look_at_the_derivation(lesson):
    answered = pressed(lesson, "answer", lesson.start())
    back = at_challenge(lesson, at_step(lesson, len(lesson.steps) - 1, answered))
    assert state(back) == state(answered)


@every_picture
def test_starting_over_restarts_the_present_step(lesson, k):
    meddled = changed(pressed(lesson, "answer", lesson.start()), {"step": k})
    assert state(pressed(lesson, "restart", meddled)) == state(at_step(lesson, k))


@every_picture
@pytest.mark.slow
def test_every_control_can_go_to_its_ends_and_every_button_works(lesson, k):
    start = at_step(lesson, k)
    states = [start]
    for item in lesson.steps[k].controls:
        if isinstance(item, Control):
            states += [with_value(start, item, value) for value in extremes(item)]
        else:
            states.append(pressed(lesson, item.label, start))
    for context in states:
        assert "error" not in ask(lesson, context, ask="figure")
        reply = ask(lesson, context)
        assert "error" not in reply
        assert not any(OBJECTION(latex, False) for latex in reply["frame"]["formulas"])
        assert len(reply["frame"]["formulas"]) <= 2
        assert len(reply["frame"]["readouts"]) <= 3


@every_picture
def test_no_slider_shows_a_value_that_is_not_in_use(lesson, k):
    context = at_step(lesson, k)
    for name, (low, high) in lesson.compose(context).in_use.items():
        slider = lesson.knobs[name]
        assert slider in lesson.steps[k].controls
        assert slider.low <= low <= context.knobs[name] <= high <= slider.high


@every_picture
def test_hovering_gives_the_f_that_is_drawn(lesson, k):
    frame = lesson.compose(at_step(lesson, k))
    levels = LEVELS if drawn(frame.main, "boundary") else {"own": 0}
    if frame.f is None:
        assert not drawn(frame.main, "boundary")
        return
    # Some lessons trace their curves on a grid, and the lift's circles are clipped as polygons.
    tolerance = {"kernel": 0.1, "representer": 0.01, "lift": 1e-3}.get(lesson.name, 1e-6)
    tolerance = 0.1 if lesson.name == "choosing" else tolerance
    for style, level in levels.items():
        for curve in drawn(frame.main, style):
            assert frame.f(curve[~np.isnan(curve[:, 0])]) == pytest.approx(level, abs=tolerance)
    for mark in frame.main.marks:
        if isinstance(mark, Points) and mark.rows is not None:
            assert frame.f(mark.at) == pytest.approx(frame.tooltips["f"][mark.rows], abs=1e-7)


@every_picture
def test_no_axis_calls_a_coordinate_x_or_y(lesson, k):
    context = at_step(lesson, k)
    frame = lesson.compose(context)
    side = frame.side() if callable(frame.side) else frame.side or frame.main
    assert not {"x", "y"} & {*frame.main.titles, *side.titles, *context.data.features}


@every_picture
def test_the_points_open_in_explore(lesson, k):
    if lesson.carries:
        context = lesson.fitted(at_step(lesson, k))
        settings = replace(context.settings, dataset="own", standardize=False, hide=())
        frame = explore(
            FrameContext(settings, replace(context.data, X=context.data.Z, scaling=None))
        )
        assert frame.readouts
        assert frame.side if isinstance(frame.side, Panel) else frame.side()


@pytest.mark.parametrize("name", ["margin", "support", "hulls", "dual", "kernel", "smo"])
def test_a_moved_point_stays_moved_on_the_next_step(name):
    lesson = LESSONS[name]
    start = lesson.start()
    context = moved(start, 3, start.data.X[3] + 0.05)
    assert np.array_equal(at_step(lesson, 1, context).data.X, context.data.X)


def test_points_that_leave_no_boundary_do_not_go_on_to_the_next_step():
    lesson = LESSONS["margin"]
    context = at_step(lesson, 1, moved(lesson.start(), 0, (1.4, 1.4)))
    assert state(context) == state(at_step(lesson, 1))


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
@pytest.mark.slow
def test_whatever_points_the_student_leaves_there_is_a_picture(name, X, y):
    lesson = LESSONS[name]
    start = at_challenge(lesson)
    labels = np.where(np.array(y) > 0, start.data.labels[-1], start.data.labels[0])
    points = np.reshape(X, (-1, 2)).astype(float)
    data = replace(start.data, X=points, y=labels, names=start.data.names[: len(y)])
    context = replace(start, data=data)
    for k in range(lesson.challenge_step + 1):
        sentence = ask(lesson, replace(at_step(lesson, k), data=data))["frame"]["sentence"]
        assert sentence
        assert "shift-click" not in sentence
        assert ask(lesson, at_step(lesson, k, context))["frame"]["sentence"]
    for action in lesson.actions:
        assert "change" in ask(lesson, context, ask="act", action=action)


@every_lesson
def test_alpha_xi_and_w_are_coloured_throughout_the_text_and_the_steps(lesson):
    colored = r"\\textcolor\{\w+\}\{(?:[^{}]|\{[^{}]*\})*\}"
    mathematics = " ".join(re.findall(r"\$([^$]*)\$", " ".join(step.text for step in lesson.steps)))
    assert not re.findall(r"\\alpha|\\xi|\bw\b", re.sub(colored, "", mathematics))


@every_lesson
def test_no_challenge_can_be_met_by_pressing_play(lesson):
    controls = lesson.steps[lesson.challenge_step].controls
    assert not any(getattr(control, "play", False) for control in controls)


def test_a_line_that_was_placed_earlier_arrives_at_the_challenge_with_its_credit():
    lesson = LESSONS["best-line"]
    placed = {name: pressed(lesson, "answer", lesson.start()).knobs[name] for name in lesson.kept}
    arrived = at_challenge(lesson, changed(lesson.start(), placed))
    assert {name: arrived.knobs[name] for name in placed} == placed
    assert lesson.compose(arrived).assessment.solved


@pytest.mark.parametrize(("z", "words"), [([-1, 1], "swings"), ([1, -1], "nears")])
def test_the_rbf_sum_is_said_to_near_k_only_where_it_does(z, words):
    lesson = LESSONS["kernel"]
    context = changed(at_step(lesson, 2), {"first": [1.8, -1.4], "second": z})
    assert words in lesson.compose(context).sentence


def test_a_lesson_that_shows_alpha_says_when_it_is_not_unique():
    lesson = LESSONS["dual"]
    square = Dataset.of([[-1, 0], [-1, 1]], [[1, 0], [1, 1]])
    assert "α is not unique" in lesson.compose(replace(lesson.start(), data=square)).sentence


@pytest.mark.parametrize("name", ["soft-margin", "margin", "hulls"])
def test_a_draft_says_what_is_said_at_rest_where_alpha_is_not_unique(name):
    lesson = LESSONS[name]
    square = Dataset.of([[-1, 0], [-1, 1]], [[1, 0], [1, 1]])
    context = replace(lesson.start(), data=square)
    draft, exact = (ask(lesson, context, draft=draft)["frame"] for draft in (True, False))
    assert "not unique" in exact["sentence"]
    assert draft["sentence"] == exact["sentence"]
