import math

import numpy as np
import pytest
from sklearn.metrics.pairwise import polynomial_kernel, sigmoid_kernel

from svmviz.lessons.kernel import LESSON, features
from tests.lessons.formulas import numbers_in
from tests.lessons.reference import at_challenge, changed, drawn, pressed

PAIR = {"first": [1.2, -0.7], "second": [-0.4, 1.9]}  # x·z = −1.81 and ‖x − z‖² = 9.32


def readouts(frame):
    return {readout.label: readout.value.replace("−", "-") for readout in frame.readouts}


@pytest.mark.parametrize("degree", range(1, 7))
def test_the_features_and_the_kernel_give_the_closed_form(degree):
    frame = LESSON.compose(changed(LESSON.start(), PAIR, degree=degree))
    value = (-0.81) ** degree
    short, long = map(numbers_in, frame.formulas)
    assert short == pytest.approx([1, 1, -1.81, value], rel=5e-4)
    assert long == pytest.approx([value], rel=5e-4)
    count = (degree + 1) * (degree + 2) // 2
    assert drawn(frame.side, "dot")[0][0] == pytest.approx([count, value])


def test_the_rbf_features_close_in_on_the_kernel():
    x, z = np.array(list(PAIR.values()))
    assert features("rbf", 40, x) @ features("rbf", 40, z) == pytest.approx(math.exp(-9.32))
    short, long = map(
        numbers_in, LESSON.compose(changed(LESSON.start(), PAIR, kernel="rbf")).formulas
    )
    assert short == pytest.approx([-9.32, math.exp(-9.32)], rel=5e-4)
    assert long == pytest.approx([math.exp(-5.7) * (1 - 3.62 + 3.62**2 / 2)], rel=5e-4)


def test_the_two_ways_are_printed_alike_on_a_rounding_tie():
    short, long = map(numbers_in, LESSON.compose(LESSON.start()).formulas)  # 1.95² = 3.8025
    assert short[-1] == long[-1]


def test_the_matrix_is_drawn_with_its_first_row_on_top():
    context = changed(LESSON.start(), {"chart": "gram"}, degree=3)
    K = polynomial_kernel(context.data.X, degree=3, gamma=1)
    shade = LESSON.compose(context).side.marks[0].values[::-1]
    assert shade * np.abs(shade) == pytest.approx(K / K.max())


def test_only_the_false_kernel_has_a_negative_eigenvalue_or_squared_distance():
    context = pressed(LESSON, "answer", LESSON.start())
    least = np.linalg.eigvalsh(sigmoid_kernel(context.data.X, gamma=1))[0]
    frame = LESSON.compose(context)
    assert least < -1
    assert float(readouts(frame)["smallest eigenvalue"]) == pytest.approx(least, rel=5e-3)
    assert numbers_in(frame.formulas[0]) == pytest.approx([1, 1, 1.27, math.tanh(2.27)], rel=5e-4)
    for kernel in ("poly", "rbf"):
        frame = LESSON.compose(changed(context, kernel=kernel))
        assert min(map(float, list(readouts(frame).values())[:2])) >= 0
        assert not frame.assessment.solved


def test_choosing_the_false_kernel_is_not_enough():
    assert not LESSON.compose(at_challenge(LESSON)).assessment.solved


def test_the_false_kernels_squared_distance_is_worked_out():
    frame = LESSON.compose(pressed(LESSON, "answer", LESSON.start()))
    terms = [math.tanh(7.5), -2 * math.tanh(2.27), math.tanh(1.25)]
    assert numbers_in(frame.formulas[1]) == pytest.approx([*terms, sum(terms)], rel=5e-3)
