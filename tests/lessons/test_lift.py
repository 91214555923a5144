import math

import numpy as np
import pytest

from svmviz.lessons.lift import LESSON
from tests.lessons.formulas import numbers_in
from tests.lessons.reference import (
    at_challenge,
    at_step,
    changed,
    drawn,
    linear_svm,
    moved,
    pressed,
)

START = at_challenge(LESSON)
MAPS = {
    "linear": lambda x, y: [x, y],
    "lift": lambda x, y: [x, y, x**2 + y**2],
    "poly": lambda x, y: [x**2, math.sqrt(2) * x * y, y**2],
}


def state(points, kernel):
    return changed(pressed(LESSON, points, START), kernel=kernel)


def reference(context):
    features = np.column_stack(MAPS[context.settings.kernel](*context.data.X.T))
    return linear_svm(features, context.data.y, context.settings.C)[:2]


@pytest.mark.parametrize(
    ("points", "kernel", "works"),
    [
        ("Rings", "linear", False),
        ("Rings", "lift", True),
        ("Rings", "poly", True),
        ("Off centre", "lift", True),
        ("Off centre", "poly", False),
        ("XOR", "lift", False),
        ("XOR", "poly", True),
    ],
)
def test_each_map_is_a_linear_svm_on_its_features(points, kernel, works):
    context = state(points, kernel)
    frame, (w, b) = LESSON.compose(context), reference(context)
    shown = frame.formulas[0].replace("√2", "")
    assert numbers_in(shown) == pytest.approx([*w, b], rel=5e-3)
    assert (frame.readouts[0].value == "100%") == works
    assert frame.sentence.startswith("No ") != works
    assert frame.assessment.solved == ((points, kernel) == ("Off centre", "poly"))


@pytest.mark.parametrize(("points", "middle"), [("Rings", (0, 0)), ("Off centre", (0.6, 0.4))])
def test_the_shadow_is_a_circle_that_follows_the_rings(points, middle):
    context = state(points, "lift")
    frame, (w, b) = LESSON.compose(context), reference(context)
    center = -w[:2] / (2 * w[2])
    radius = math.sqrt(center @ center - b / w[2])
    assert numbers_in(frame.formulas[1]) == pytest.approx([*center, radius], rel=5e-3)
    assert center == pytest.approx(middle, abs=0.15)
    shadow = drawn(frame.side(), "floor-boundary")[0]
    assert np.hypot(*(shadow[:, :2] - center).T) == pytest.approx(radius, rel=1e-4)


def test_the_plane_on_the_cone_is_where_f_is_zero():
    context = state("XOR", "poly")
    w, b = reference(context)
    corners = drawn(LESSON.compose(context).side(), "plane")[0]
    assert corners[:, [0, 2, 1]] @ w + b == pytest.approx(0, abs=1e-4)


def test_points_that_no_map_separates_do_not_meet_the_challenge():
    frame = LESSON.compose(moved(state("Rings", "poly"), -1, (0, 0)))
    assert not frame.assessment.solved
    assert "bowl fails" in frame.assessment.message


def test_the_points_on_the_line_rise_and_are_cut():
    flat, cut = (LESSON.compose(at_step(LESSON, step)) for step in (0, 1))
    assert np.ptp(np.vstack(drawn(flat.main, "positive") + drawn(flat.main, "negative"))[:, 1]) == 0
    assert not drawn(flat.main, "boundary")
    data = LESSON.start().data
    w, b, _ = linear_svm(np.column_stack([data.X, data.X**2]), data.y, 10)
    assert numbers_in(cut.formulas[0]) == pytest.approx([*w, b], rel=5e-3)
    assert drawn(cut.main, "dot")[-1][:, 0] == pytest.approx(np.sort(np.roots([*w[::-1], b])))


def test_the_story_goes_forwards_and_the_circle_waits_for_the_shadow():
    stops = {k: step.story for k, step in enumerate(LESSON.steps) if step.story is not None}
    assert list(stops.values()) == [0, 2, 4, 5]
    circles = [bool(drawn(LESSON.compose(at_step(LESSON, k)).main, "boundary")) for k in stops]
    assert circles[1:] == [False, False, True]


def test_edited_rings_stay_through_the_story():
    context = at_step(LESSON, 5, moved(at_step(LESSON, 2), 0, at_step(LESSON, 2).data.X[1]))
    assert context.data.X[0] == pytest.approx(context.data.X[1])
