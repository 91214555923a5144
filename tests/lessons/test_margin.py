import math
from dataclasses import replace

import numpy as np
import pytest

from svmviz.lessons.margin import LESSON
from tests.lessons.formulas import numbers_in
from tests.lessons.reference import at_challenge, changed, drawn, pressed, shown_number


@pytest.mark.parametrize("scale", [1, 2.5])
def test_the_formulas_hold_the_closed_form(scale):
    # The nearest points are ±(0.35, 0.35), so w = (1, 1)/0.7 and b = 0.
    w = scale / 0.7
    norm = w * math.sqrt(2)
    frame = LESSON.compose(changed(at_challenge(LESSON), {"scale": scale}))
    line, width = map(numbers_in, frame.formulas)
    assert line == pytest.approx([w, w, 0], rel=5e-3)
    assert width == pytest.approx([2, 2, norm, 2 / norm], rel=5e-3)
    assert shown_number(frame, "½‖w‖²") == pytest.approx(norm**2 / 2, rel=5e-3)
    assert frame.f(np.array([[1.0, 2.0]])) == pytest.approx([3 * w])
    assert frame.margin == pytest.approx(0.7 * math.sqrt(2))


def test_spreading_all_the_points_is_not_moving_one():
    start = at_challenge(LESSON)
    frame = LESSON.compose(replace(start, data=replace(start.data, X=3 * start.data.X)))
    assert frame.margin == pytest.approx(2.1 * math.sqrt(2))
    assert not frame.assessment.solved
    assert "moved 12 points" in frame.assessment.message


def test_an_added_point_is_objected_to_once_the_goal_is_reached():
    def with_a_point(context):
        X, y = np.vstack([context.data.X, [2.5, 2.5]]), np.r_[context.data.y, 1]
        return LESSON.compose(replace(context, data=replace(context.data, X=X, y=y)))

    start = at_challenge(LESSON)
    assert not with_a_point(start).assessment.message
    frame = with_a_point(pressed(LESSON, "answer", start))
    assert not frame.assessment.solved
    assert "added" in frame.assessment.message


def test_the_ramp_shows_every_point():
    # The farthest point is (2, 1.4), with f = 3.4/0.7.
    start = at_challenge(LESSON)
    side = LESSON.compose(start).side
    at = np.vstack(drawn(side, "positive") + drawn(side, "negative"))
    assert at[:, 1] == pytest.approx(start.data.X[np.r_[6:12, 0:6]].sum(axis=1) / 0.7)
    assert ((side.box[0] < at) & (at < side.box[1])).all()
