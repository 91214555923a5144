import numpy as np
import pytest

from svmviz.lessons.smo import LAST, LESSON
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


def after(moves, chart="box"):
    return changed(at_challenge(LESSON), {"moves": moves, "chart": chart})


def test_the_first_move_is_the_hard_margin_of_the_first_pair():
    context = after(1)
    X, y = context.data.X, context.data.y
    alpha = 2 / np.square(X[6] - X[0]).sum()
    w = alpha * (X[6] - X[0])
    slack = min(np.maximum(0, 1 - y * (X @ w + b)).sum() for b in y - X @ w)
    first, second = map(numbers_in, LESSON.compose(context).formulas)
    values = numbers_in(LESSON.compose(after(1, "gap")).formulas[0])
    assert np.diff(LESSON.compose(context).f(X)) == pytest.approx(np.diff(X @ w))
    assert first == second == pytest.approx([0, alpha, alpha], rel=5e-3)
    assert values == pytest.approx([alpha, w @ w / 2 + slack], rel=5e-4)


def test_the_gap_closes_on_another_solvers_answer():
    context = after(LAST, "gap")
    w, b, slack = linear_svm(context.data.X, context.data.y, 1)
    frame = LESSON.compose(context)
    assert numbers_in(frame.formulas[-1]) == pytest.approx([w @ w / 2 + slack.sum()] * 2, rel=5e-4)
    assert frame.readouts[1].value == "closed"
    assert drawn(frame.main, "boundary")[0] @ w + b == pytest.approx([0, 0], abs=1e-4)


def test_a_move_whose_top_is_outside_the_box_ends_on_the_wall():
    frame = LESSON.compose(after(3))
    assert drawn(frame.side, "best")[0].max() > 1
    assert drawn(frame.side, "alpha")[0][1].max() == 1
    assert "wall" in frame.sentence


def test_the_buttons_stop_at_the_ends_of_the_run():
    last = pressed(LESSON, "One more", after(LAST)).knobs["moves"]
    assert LESSON.compose(after(last)).readouts[0].value == f"{last} of {last}"
    assert pressed(LESSON, "One fewer", after(LAST)).knobs["moves"] == last - 1
    assert pressed(LESSON, "One fewer", after(0)).knobs["moves"] == 0


def test_neither_more_moves_nor_moving_other_points_passes():
    assert not LESSON.compose(after(LAST)).assessment.solved
    frame = LESSON.compose(moved(pressed(LESSON, "answer", LESSON.start()), 1, (-3, -3)))
    assert frame.readouts[1].value == "closed"
    assert not frame.assessment.solved
    assert "outside the ringed pair" in frame.assessment.message


def test_the_slider_ends_at_the_move_that_closes_the_gap():
    context = at_step(LESSON, 3)
    frame, last = LESSON.compose(context), context.knobs["moves"]
    assert frame.in_use == {"moves": (0, last)}
    assert frame.readouts[1].value == "closed"
    assert LESSON.compose(changed(context, {"moves": last - 1})).readouts[1].value != "closed"
