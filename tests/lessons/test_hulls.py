import math

import numpy as np
import pytest

from svmviz.lessons.hulls import LESSON
from tests.lessons.formulas import numbers_in
from tests.lessons.reference import (
    at_challenge,
    changed,
    drawn,
    least,
    linear_svm,
    moved,
    shown_number,
)

START = at_challenge(LESSON)


def closest(X, y, cap):
    """p₊ − p₋ for the hulls under a cap, found without an SVM."""
    signed, n = y[:, None] * X, len(y)
    G = np.vstack([y > 0, y < 0, np.eye(n), -np.eye(n)])
    h = np.r_[1, 1, np.full(n, cap), np.zeros(n)]
    return least(signed @ signed.T, np.zeros(n), G, h, equalities=2) @ signed


def test_the_hard_margin_is_the_distance_between_the_hulls():
    frame = LESSON.compose(START)
    length, w = map(numbers_in, frame.formulas)
    assert length == pytest.approx([math.sqrt(1.25)], rel=5e-3)
    assert w == pytest.approx([2 / 1.25, 1, 0.5])
    assert frame.margin == pytest.approx(math.sqrt(1.25))
    assert drawn(frame.main, "w")[0] == pytest.approx(np.array([[-0.5, -0.25], [0.5, 0.25]]))


@pytest.mark.parametrize("C", [0.02, 0.1, 0.4])
def test_a_soft_margin_bridges_the_reduced_hulls(C):
    context = changed(moved(START, 0, (0.9, 0.6)), C=C)
    X, y = context.data.X, context.data.y
    w, _, slack = linear_svm(X, y, C)
    total = (w @ w + C * slack.sum()) / 2  # at the optimum, Σα = ‖w‖² + C Σξ
    gap, frame = closest(X, y, C / total), LESSON.compose(context)
    length, product = map(numbers_in, frame.formulas)
    assert length == pytest.approx([np.linalg.norm(gap)], rel=5e-3)
    assert product == pytest.approx([total, *gap], rel=5e-3)
    assert shown_number(frame, "cap, C/s") == pytest.approx(C / total, rel=5e-3)
    low, high = (drawn(frame.main, f"area-{side}")[0] @ gap for side in ("negative", "positive"))
    assert high.min() - low.max() == pytest.approx(gap @ gap, rel=1e-5)


def test_the_hulls_shrink_to_the_means_as_c_falls():
    scenes = [LESSON.compose(changed(START, C=C)) for C in (10, 0.2, 0.05, 0.005)]
    hulls = [drawn(frame.main, "area-positive")[0] for frame in scenes]
    assert (np.diff([np.ptp(hull[:, 0]) for hull in hulls]) < 0).all()
    assert hulls[-1][0] == pytest.approx(START.data.X[START.data.y > 0].mean(axis=0))


def test_the_challenge_needs_both_the_overlap_and_the_shrinking():
    overlapping = moved(START, 0, (0.9, 0.6))
    assert "overlap" in LESSON.compose(overlapping).sentence
    for context in (
        overlapping,
        changed(overlapping, C=1),
        changed(moved(START, 0, (-1, 0)), C=0.01),
    ):
        assert not LESSON.compose(context).assessment.solved


def test_hulls_that_overlap_leave_a_chart_that_says_why_it_is_empty():
    chart = LESSON.compose(moved(START, 0, (0.9, 0.6))).side
    assert chart.titles == LESSON.compose(START).side.titles
    assert [mark.text for mark in chart.marks] == ["no bridge, so no shares"]


def test_shrinking_the_hulls_to_their_means_does_not_pass():
    context = changed(moved(START, 0, (0.9, 0.6)), C=0.005)
    X, y = context.data.X, context.data.y
    frame, means = LESSON.compose(context), math.dist(X[y > 0].mean(axis=0), X[y < 0].mean(axis=0))
    length, cap = numbers_in(frame.formulas[0]), shown_number(frame, "cap, C/s")
    assert [*length, cap] == pytest.approx([means, 1 / 7], rel=5e-3)
    assert means > 1.5
    assert not frame.assessment.solved
    assert "raise C" in frame.assessment.message


def test_a_long_bridge_between_hulls_that_never_overlapped_is_objected_to():
    assert "do not overlap" in LESSON.compose(changed(START, C=0.05)).assessment.message
