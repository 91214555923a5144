import numpy as np
import pytest

from svmviz.lessons.soft_margin import LESSON
from tests.lessons.formulas import numbers_in
from tests.lessons.reference import (
    at_challenge,
    at_step,
    changed,
    drawn,
    linear_svm,
    moved,
    without,
)

START = at_challenge(LESSON)
X, y = START.data.X, START.data.y


def test_one_outlier_squeezes_and_then_breaks_the_hard_margin():
    frame, w = LESSON.compose(START), linear_svm(X, y)[0]
    assert numbers_in(frame.formulas[0]) == pytest.approx([w @ w / 2], rel=5e-3)
    assert LESSON.compose(without(START, -1)).margin > 5 * frame.margin
    broken = LESSON.compose(moved(START, -1, (-1.5, -1)))
    assert broken.margin is None
    assert broken.offer.settings == {"C": "finite"}


@pytest.mark.parametrize("C", [0.1, 1, 10])
def test_the_objective_and_the_hinge_chart(C):
    w, b, slack = linear_svm(X, y, C)
    frame, cost = LESSON.compose(changed(START, C=C)), w @ w / 2
    expected = [cost, C, slack.sum(), cost + C * slack.sum()]
    assert numbers_in(frame.formulas[0]) == pytest.approx(expected, rel=5e-3)
    at = np.vstack(drawn(frame.side, "negative") + drawn(frame.side, "positive"))
    assert at[:, 1] == pytest.approx(slack, abs=1e-5)
    assert at[:, 0] == pytest.approx(np.minimum(y * (X @ w + b), 3.85), abs=1e-5)


def test_other_units_act_like_another_c():
    scaled = LESSON.compose(changed(START, {"units": 10}, C=0.01))
    plain = LESSON.compose(changed(START, C=1))
    assert drawn(scaled.main, "boundary")[0] == pytest.approx(drawn(plain.main, "boundary")[0])
    assert scaled.margin == pytest.approx(
        2 / np.linalg.norm(linear_svm(10 * X, y, 0.01)[0]), rel=1e-5
    )
    assert numbers_in(scaled.formulas[1]) == pytest.approx([0.01, 10, 1])
    assert all(
        float(text.replace("−", "-")) == pytest.approx(10 * at) for at, text in scaled.main.ticks[0]
    )


def test_the_chart_along_c_follows_another_solver():
    chart = LESSON.compose(changed(START, {"chart": "along"})).side
    margins, slacks = drawn(chart, "width")[0], drawn(chart, "slack")[0]
    fits = [linear_svm(X, y, 10**power) for power in margins[:, 0]]
    for heights, expected in [
        (margins[:, 1] - 2, np.array([2 / np.linalg.norm(w) for w, _, _ in fits])),
        (slacks[:, 1] - 1, np.array([slack.sum() for _, _, slack in fits])),
    ]:
        assert heights / heights.max() == pytest.approx(expected / expected.max(), abs=1e-4)


def test_neither_end_of_c_nor_the_units_nor_erasing_meets_the_challenge():
    states = [changed(START, C=C) for C in (0.01, 1, 100)]
    states += [changed(START, {"units": 3}, C=0.1), changed(without(START, -1), C=0.3)]
    assert not any(LESSON.compose(context).assessment.solved for context in states)


def test_a_wide_margin_that_is_refused_says_why():
    assert "too many" in LESSON.compose(changed(START, C=0.01)).assessment.message
    assert "C alone" in LESSON.compose(changed(without(START, -1), C=0.1)).assessment.message
    assert not LESSON.compose(changed(START, C=100)).assessment.message


def test_the_dragged_outlier_stays_for_the_step_that_gives_it_slack():
    context = at_step(LESSON, 1, moved(LESSON.start(), -1, (-1.5, -1)))
    assert context.data.X[-1] == pytest.approx([-1.5, -1])
    assert LESSON.compose(context).tooltips["role"][-1] == "misclassified"
