import math

import numpy as np
import pytest

from svmviz.lessons.support import LESSON
from tests.lessons.formulas import numbers_in
from tests.lessons.reference import (
    at_challenge,
    at_step,
    drawn,
    moved,
    pressed,
    without,
)

START = at_challenge(LESSON)


def test_the_formulas_hold_the_closed_form():
    # w = (2, 1) = Σ α y x and Σ α y = 0, over the three points on the margin.
    held = np.array([[-0.4, -0.2, 1], [1.1, -1.2, 1], [-0.2, 1.4, 1]]) * [[-1], [1], [1]]
    total, width = map(numbers_in, LESSON.compose(START).formulas)
    assert total == pytest.approx([*np.linalg.solve(held.T, [2, 1, 0]), 5], rel=5e-3)
    assert width == pytest.approx([2, 2, math.sqrt(5), 2 / math.sqrt(5)], rel=5e-3)


def assert_same_line_and_disk(before, after):
    assert drawn(after.main, "boundary")[0] == pytest.approx(drawn(before.main, "boundary")[0])
    assert drawn(after.side, "own")[0] == pytest.approx(drawn(before.side, "own")[0], abs=1e-7)
    assert after.margin == pytest.approx(before.margin)


def test_deleting_the_others_moves_nothing():
    left = pressed(LESSON, "Delete the others", START)
    assert len(left.data.y) == 6
    assert_same_line_and_disk(LESSON.compose(START), LESSON.compose(left))


@pytest.mark.parametrize("corner", range(4))
def test_no_corner_of_the_square_is_needed(corner):
    square = at_step(LESSON, 3)
    before, after = LESSON.compose(square), LESSON.compose(without(square, corner))
    assert before.margin == pytest.approx(3)
    assert_same_line_and_disk(before, after)
    assert "not unique" in before.sentence
    assert "not unique" not in after.sentence


def test_only_erasing_the_one_right_point_meets_the_challenge():
    rows = range(len(START.data.y))
    assert [k for k in rows if LESSON.compose(without(START, k)).assessment.solved] == [0]
    for cheat in (without(START, [0, 1]), moved(START, 0, (-2, -2))):
        frame = LESSON.compose(cheat)
        assert frame.margin > 1.5
        assert not frame.assessment.solved
        assert "start over" in frame.assessment.message


def test_going_back_from_the_square_brings_points_that_are_not_needed():
    assert len(at_step(LESSON, 2, at_step(LESSON, 3)).data.y) == 18
