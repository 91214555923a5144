import numpy as np
import pytest

from svmviz.lessons.losses import LESSON, best_f
from tests.lessons.reference import at_challenge, at_step, changed, moved, pressed, shown_number


def test_a_far_point_moves_least_squares_a_lot_the_logistic_line_barely_and_the_svm_not_at_all():
    start = LESSON.start()
    far = pressed(LESSON, "Send it far", start)
    frame, distances = LESSON.compose(far), []
    for context in (start, far):
        rows = np.c_[context.data.X, np.ones(12)]
        w = np.linalg.lstsq(rows, context.data.y, rcond=None)[0]
        distances.append(rows[:-1] @ w / np.hypot(*w[:2]))
    shift = np.abs(distances[0] - distances[1]).max()
    assert shown_number(frame, "least squares moved") == pytest.approx(shift, rel=0.05)
    assert shown_number(frame, "SVM moved") == 0
    assert 0 < shown_number(frame, "logistic moved") < shift / 50


@pytest.mark.parametrize("p", [0.05, 0.4, 0.7])
def test_the_best_f_has_the_least_mean_loss(p):
    f = np.linspace(-4, 4, 8001)
    means = {
        "hinge": p * (1 - f).clip(0) + (1 - p) * (1 + f).clip(0),
        "logistic": p * np.log1p(np.exp(-f)) + (1 - p) * np.log1p(np.exp(f)),
        "squared": p * (1 - f) ** 2 + (1 - p) * (1 + f) ** 2,
    }
    assert best_f(p) == pytest.approx({k: f[mean.argmin()] for k, mean in means.items()}, abs=1e-3)


def test_every_point_pulls_on_the_logistic_line():
    context = changed(at_step(LESSON, 2), {"loss": "logistic"})
    assert LESSON.compose(context).sentence.startswith("12 of the 12")


def test_a_point_in_the_street_does_not_meet_the_challenge():
    frame = LESSON.compose(moved(at_challenge(LESSON), 11, (-1, 3)))
    assert not frame.assessment.solved
    assert "has moved too" in frame.assessment.message
