import math
from dataclasses import replace

import numpy as np
import pytest

from svmviz.lessons.margin import LESSON
from tests.lessons.formulas import numbers_in
from tests.lessons.reference import drawn


@pytest.mark.parametrize("scale", [1, 2.5])
def test_the_formulas_hold_the_closed_form(scale):
    # The nearest points are ±(0.35, 0.35), so w = (1, 1)/0.7 and b = 0.
    w = scale / 0.7
    norm = w * math.sqrt(2)
    frame = LESSON.compose(replace(LESSON.start(), knobs={"scale": scale}))
    line, width, objective = map(numbers_in, frame.formulas)
    assert line == pytest.approx([w, w, 0], rel=5e-3)
    assert width == pytest.approx([2, 2, norm, 2 / norm], rel=5e-3)
    assert objective == pytest.approx([norm**2 / 2], rel=5e-3)
    assert frame.margin == pytest.approx(0.7 * math.sqrt(2))


def test_spreading_all_the_points_is_not_moving_one():
    start = LESSON.start()
    frame = LESSON.compose(replace(start, data=replace(start.data, X=3 * start.data.X)))
    assert frame.margin == pytest.approx(2.1 * math.sqrt(2))
    assert not frame.solved


def test_the_ramp_shows_every_point():
    # The farthest point is (2, 1.4), with f = 3.4/0.7.
    start = LESSON.start()
    side = LESSON.compose(start).side
    at = np.vstack(drawn(side, "positive") + drawn(side, "negative"))
    assert at[:, 1] == pytest.approx(start.data.X[np.r_[6:12, 0:6]].sum(axis=1) / 0.7)
    assert ((side.box[0] < at) & (at < side.box[1])).all()
