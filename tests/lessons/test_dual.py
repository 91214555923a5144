import numpy as np
import pytest
from sklearn.svm import SVC

from svmviz.lessons.dual import LESSON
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


def alphas(context):
    svc = SVC(kernel="linear", C=context.settings.C, tol=1e-10).fit(context.data.X, context.data.y)
    return np.abs(svc.dual_coef_[0])


@pytest.mark.parametrize(("C", "scale"), [(1, 1), (1, 0.6), (1, 1.4), (0.1, 1), (0.1, 0.5)])
def test_the_formulas_hold_another_solvers_numbers(C, scale):
    context = changed(at_challenge(LESSON), {"chart": "values", "scale": scale}, C=C)
    X, y = context.data.X, context.data.y
    w, b, _ = linear_svm(X, y, C)
    w, b, total = scale * w, scale * b, scale * alphas(context).sum()
    primal = w @ w / 2 + C * np.maximum(0, 1 - y * (X @ w + b)).sum()
    frame = LESSON.compose(context)
    vector, values = map(numbers_in, frame.formulas)
    balance = np.abs(numbers_in(LESSON.compose(changed(context, {"chart": "sum"})).formulas[0]))
    assert scale * balance == pytest.approx([total / 2, total / 2, 0], rel=5e-3)
    assert frame.f(X) == pytest.approx(X @ w + b, abs=1e-5)
    assert vector == pytest.approx(w, rel=5e-3)
    assert values == pytest.approx([total - w @ w / 2, primal], rel=5e-3)


@pytest.mark.parametrize("C", [0.05, 1])
def test_the_drawn_forces_balance_and_the_drawn_arrows_add_up_to_w(C):
    context = changed(at_challenge(LESSON), C=C)
    frame = LESSON.compose(context)
    ends = drawn(frame.main, "alpha")[0]
    feet, forces = ends[::2], ends[1::2] - ends[::2]
    lengths, alpha = np.sort(np.hypot(*forces.T)), np.sort(alphas(context))
    assert lengths / lengths.max() == pytest.approx(alpha / alpha.max(), abs=1e-4)
    assert forces.sum(axis=0) == pytest.approx([0, 0], abs=1e-7)
    assert feet[:, 0] @ forces[:, 1] == pytest.approx(feet[:, 1] @ forces[:, 0], abs=1e-7)
    chain = np.vstack(drawn(frame.side, "line-positive") + drawn(frame.side, "line-negative"))
    w = linear_svm(context.data.X, context.data.y, C)[0]
    assert (chain[1::2] - chain[::2]).sum(axis=0) == pytest.approx(w, abs=1e-6)


def test_scaling_stops_at_the_wall_of_the_box():
    context = changed(at_step(LESSON, 3), {"scale": 1.5}, C=0.7)
    frame = LESSON.compose(context)
    assert frame.in_use["scale"] == pytest.approx((0.1, 0.7 / alphas(context).max()), rel=1e-4)
    assert frame.tooltips["α"].max() == pytest.approx(0.7)


def test_neither_a_lower_price_nor_a_misclassified_point_passes():
    start = at_challenge(LESSON)
    assert not LESSON.compose(changed(pressed(LESSON, "answer", start), C=0.1)).assessment.solved
    assert not LESSON.compose(moved(start, 2, (2, 2))).assessment.solved
    assert "crossed" in LESSON.compose(moved(start, 2, (2, 2))).assessment.message
    assert "C must stay" in LESSON.compose(changed(start, C=0.1)).assessment.message


@pytest.mark.parametrize(("scale", "ringed"), [(1, 3), (0.7, 0)])
def test_a_point_is_ringed_as_on_the_margin_only_where_the_dashed_lines_meet_it(scale, ringed):
    context = changed(at_challenge(LESSON), {"chart": "values", "scale": scale})
    w, b, _ = linear_svm(context.data.X, context.data.y, 1)
    assert np.isclose(np.abs(scale * (context.data.X @ w + b)), 1, atol=1e-5).sum() == ringed
    assert sum(map(len, drawn(LESSON.compose(context).main, "on-margin"))) == ringed
