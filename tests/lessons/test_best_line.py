import math

import numpy as np
import pytest

from svmviz.lessons.best_line import LESSON, fresh
from tests.lessons.formulas import numbers_in
from tests.lessons.reference import (
    at_challenge,
    at_step,
    changed,
    drawn,
    linear_svm,
    pressed,
)

START = at_challenge(LESSON)
X, y = START.data.X, START.data.y


def along(w, b):
    """The handles of the line w·x + b = 0."""
    return {"start": [-(b + 2 * w[1]) / w[0], 2], "end": [-(b - 2 * w[1]) / w[0], -2]}


def errors(frame):
    return [int(readout.value.split()[0]) for readout in frame.readouts]


@pytest.mark.parametrize("ends", [(2, -2), (-2, 2)])
def test_both_margins_whichever_way_the_line_is_drawn(ends):
    frame = LESSON.compose(
        changed(START, {"start": [0, ends[0]], "end": [0, ends[1]], "reveal": True})
    )
    mine, best = (y * X[:, 0]).min(), 1 / np.linalg.norm(linear_svm(X, y)[0])
    assert numbers_in(frame.formulas[0]) == pytest.approx([2, 2, mine, 2 * mine], rel=5e-3)
    assert numbers_in(frame.formulas[1]) == pytest.approx([2, best, 2 * best], rel=5e-3)


@pytest.mark.parametrize("knobs", [along([1, 0], -50), {"start": [1, 1], "end": [1, 1]}])
def test_a_line_that_does_not_separate_has_no_margin(knobs):
    frame = LESSON.compose(changed(START, knobs))
    assert numbers_in(frame.formulas[0])[-1] == 0
    assert not frame.assessment.solved


def test_errors_on_fresh_points_are_counted_and_the_svm_can_lose():
    (w, b, _), (new, labels) = linear_svm(X, y), fresh()
    assert len(new) == 2000
    verdicts = set()
    for normal, offset in [([1, 0], 0), *(([1, t], s) for t in (0.6, 0.7, 0.8) for s in (0, 0.05))]:
        frame = LESSON.compose(changed(START, {"chart": "new", **along(normal, offset)}))
        mine, its = (
            (labels * (new @ normal + offset) <= 0).sum(),
            (labels * (new @ w + b) <= 0).sum(),
        )
        assert errors(frame) == [mine, its]
        assert ("need not win" in frame.sentence) == (mine < its)
        verdicts.add(mine < its)
    assert verdicts == {False, True}


@pytest.mark.parametrize("jump", [0.3, 0.7])
def test_the_chances_of_survival_match_a_simulation_and_favour_the_wider_margin(jump):
    w, b, _ = linear_svm(X, y)
    angle = np.random.default_rng(0).uniform(0, 2 * math.pi, (40_000, len(y)))
    shaken = X + jump * np.stack([np.cos(angle), np.sin(angle)], axis=-1)
    expected = [100 * (y * f > 0).all(axis=1).mean() for f in (shaken[..., 0], shaken @ w + b)]
    frame = LESSON.compose(changed(START, {"chart": "jitter", "jitter": jump}))
    mine, its = (float(readout.value.rstrip("%")) for readout in frame.readouts)
    assert [mine, its] == pytest.approx(expected, abs=1)
    assert its > mine


def test_each_drop_adds_ten_points():
    context = at_step(LESSON, 2)
    for expected in (10, 20):
        main = LESSON.compose(context).main
        assert len(np.vstack(drawn(main, "new-positive") + drawn(main, "new-negative"))) == expected
        context = pressed(LESSON, "Drop points", context)


@pytest.mark.parametrize("step", range(LESSON.challenge_step + 1))
def test_the_svms_margin_is_hidden_until_it_is_asked_for(step):
    margin = f"{2 / np.linalg.norm(linear_svm(X, y)[0]):.3g}"

    def tells(context):
        frame = LESSON.compose(context)
        labels = [getattr(mark, "text", "") for mark in (*frame.main.marks, *frame.side.marks)]
        words = " ".join([*labels, *frame.formulas, frame.sentence, str(frame.readouts)])
        return margin in words or "÷" in words or frame.margin is not None

    context = at_step(LESSON, step, changed(START, {"reveal": True}))
    assert not tells(context)
    assert tells(changed(context, {"reveal": True}))


def test_the_students_line_goes_with_them_and_f_is_the_distance_from_it():
    context = changed(LESSON.start(), along([3, 4], -1))
    for step in (1, 3, 2, 4, 5, 0):
        context = at_step(LESSON, step, context)
    assert LESSON.compose(context).f(X) == pytest.approx((X @ [3, 4] - 1) / 5)
