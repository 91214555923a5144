import numpy as np
import pytest
from sklearn.svm import SVC

from svmviz.lessons.representer import LESSON, N
from tests.lessons.formulas import numbers_in
from tests.lessons.reference import (
    at_challenge,
    at_step,
    changed,
    drawn,
    pressed,
    without,
)


def reference(context):
    return SVC(C=10, gamma=context.settings.gamma, tol=1e-10).fit(context.data.X, context.data.y)


@pytest.mark.parametrize("bumps", [0, 1, 2, 3, 7])
def test_the_formula_and_the_surface_hold_the_largest_terms(bumps):
    context = changed(at_challenge(LESSON), {"bumps": bumps}, gamma=6)
    svc, frame = reference(context), LESSON.compose(context)
    order = np.argsort(-np.abs(svc.dual_coef_[0]))[:bumps]
    heights, centers, b = svc.dual_coef_[0, order], svc.support_vectors_[order], svc.intercept_[0]
    shown = [*heights[:1], *heights[1:][-1:]]
    formula = frame.formulas[0].replace(r"{\textcolor{alpha}{", "")
    assert numbers_in(formula) == pytest.approx([b, *shown], rel=5e-3)
    at = np.array([[0.3, 0.2], [-1.0, 0.5]])
    sums = np.exp(-6 * np.square(at[:, None] - centers).sum(axis=2)) @ heights + b
    assert frame.f(at) == pytest.approx(sums, abs=1e-4)
    (net,) = drawn(frame.side(), "relief")
    squared = np.square(net[:, None, :2] - centers).sum(axis=2)
    assert net[:, 2] == pytest.approx(np.exp(-6 * squared) @ heights + b, abs=1e-4)


@pytest.mark.parametrize("gamma", [0.3, 3, 30])
def test_all_the_bumps_sum_to_f(gamma):
    context = changed(at_challenge(LESSON), {"bumps": N}, gamma=gamma)
    svc, frame = reference(context), LESSON.compose(context)
    assert frame.tooltips["f"] == pytest.approx(svc.decision_function(context.data.X), abs=1e-4)
    (curve,) = drawn(frame.main, "boundary")
    assert np.abs(svc.decision_function(curve[~np.isnan(curve[:, 0])])).max() < 0.02


def test_new_points_suffer_at_both_ends_of_gamma():
    def score(gamma):
        frame = LESSON.compose(changed(at_challenge(LESSON), {"bumps": N}, gamma=gamma))
        return float(frame.readouts[-1].value.removesuffix("%"))

    assert max(score(0.05), score(100)) < score(1.5) - 5


def test_neither_a_part_of_the_sum_nor_deleting_points_passes():
    start = at_challenge(LESSON)
    assert not any(
        LESSON.compose(changed(start, {"bumps": k})).assessment.solved for k in range(N + 1)
    )
    assert not LESSON.compose(without(pressed(LESSON, "answer", start), range(5))).assessment.solved


def test_the_slider_ends_at_the_last_support_vector():
    context = at_step(LESSON, 1)
    assert LESSON.compose(context).in_use == {"bumps": (0, len(reference(context).support_))}


def test_other_points_are_objected_to():
    answered = pressed(LESSON, "answer", LESSON.start())
    idle = np.setdiff1d(range(N), reference(answered).support_)[0]
    assert "γ alone" in LESSON.compose(without(answered, idle)).assessment.message
