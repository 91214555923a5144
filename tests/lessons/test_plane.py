import numpy as np
import pytest

from svmviz.lessons.plane import LESSON
from tests.lessons.formulas import numbers_in
from tests.lessons.reference import (
    at_challenge,
    changed,
    drawn,
    linear_svm,
    moved,
    shown_number,
)

START = at_challenge(LESSON)


def test_the_formulas_and_the_arrows_hold_the_closed_form():
    w = np.array([0.5, 0.25, 1])
    norm, frame = np.linalg.norm(w), LESSON.compose(START)
    plane, width = map(numbers_in, frame.formulas)
    assert plane == pytest.approx([*w, 0])
    assert width == pytest.approx([2, 2, norm, 2 / norm], rel=5e-3)
    assert shown_number(frame, "arrow, 1/‖w‖") == pytest.approx(1 / norm, rel=5e-3)
    (ends,) = drawn(frame.side(), "alpha")
    assert ends[::2] @ w == pytest.approx([0] * 4, abs=1e-9)
    assert ends[1::2] - ends[::2] == pytest.approx(np.outer([-1, 1, 1, 1], w / norm**2))
    for style, level in [("plane", 0), ("plane-positive", 1), ("plane-negative", -1)]:
        assert drawn(frame.side(), style)[0] @ w == pytest.approx(level)


@pytest.mark.parametrize("at", [(1, 1, 2), (-1.2, 1.2, 0.5), (0.4, 0.2, 0.1)])
def test_the_plane_follows_the_marked_point(at):
    w, b, _ = linear_svm(moved(START, -1, at).data.X, START.data.y)
    frame = LESSON.compose(changed(START, dict(zip(("x1", "x2", "x3"), at, strict=True))))
    assert numbers_in(frame.formulas[0]) == pytest.approx([*w, b], rel=5e-3, abs=1e-6)
    assert frame.assessment.solved == (at == (0.4, 0.2, 0.1))


def test_a_marked_point_among_the_other_class_leaves_no_plane():
    frame = LESSON.compose(changed(START, {"x1": 0, "x2": 0, "x3": -1.6}))
    assert "plane" in frame.sentence
    assert not frame.assessment.solved
    assert not drawn(frame.side(), "plane")
