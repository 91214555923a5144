import math

import numpy as np
import pytest
from sklearn.svm import SVC

from svmviz.data.dataset import Dataset
from svmviz.document.settings import Settings
from svmviz.drawing.context import FrameContext
from svmviz.drawing.plane.parabola import line_panel, parabola_panel
from tests.drawing.building import own, vertices

OUTER, INNER = np.array([[-4.0], [-3], [3], [4]]), np.array([[-1.0], [0], [1]])


def places(panel, style):
    return np.unique(vertices(panel, style)[:, 0].round(5))


@pytest.mark.parametrize(("shift", "standardize"), [(0, False), (0, True), (50, True)])
def test_the_cut_and_the_margins_are_in_the_datas_own_units(shift, standardize):
    # With u = x − shift, the hard margin is f = (5 − u²)/4: +1 at u = ±1 and −1 at u = ±3.
    context = own(OUTER + shift, INNER + shift, kernel="lift", C=math.inf, standardize=standardize)
    line, lifted = line_panel(context, context.solution), parabola_panel(context)
    for style, level in [("boundary", 0), ("margin-positive", 1), ("margin-negative", -1)]:
        u = math.sqrt(5 - 4 * level)
        assert places(line, style) == pytest.approx([shift - u, shift + u], abs=1e-4)
        x, height = vertices(lifted, style).T
        assert len(x) == 2
        assert (5 - height + 2 * shift * x - shift**2) / 4 == pytest.approx(level, abs=1e-5)
    x, f = vertices(line, "w").T
    assert f == pytest.approx((5 - (x - shift) ** 2) / 4, abs=1e-4)
    assert places(lifted, "dot") - shift == pytest.approx([-(5**0.5), 5**0.5], abs=1e-4)
    assert vertices(lifted, "positive") == pytest.approx((INNER + shift) ** [1, 2])
    assert set(np.abs(places(line, "on-margin") - shift)) == {1, 3}


def test_the_parabola_can_be_centred_on_the_data():
    context = own(OUTER + 50, INNER + 50, kernel="lift", C=math.inf, standardize=True)
    lifted = parabola_panel(context, about=50)
    assert lifted.titles == ("x0", "(x0 − 50)²")
    for style, height in [("margin-positive", 1), ("boundary", 5), ("margin-negative", 9)]:
        assert vertices(lifted, style)[:, 1] == pytest.approx([height, height])


def test_under_the_linear_kernel_the_line_is_vertical():
    lifted = parabola_panel(own([[0], [1]], [[3], [5]], C=math.inf))
    for style, x in [("margin-negative", 1), ("boundary", 2), ("margin-positive", 3)]:
        assert vertices(lifted, style)[:, 0] == pytest.approx([x, x])


@pytest.mark.parametrize(("kernel", "gamma"), [("rbf", 0.5), ("rbf", 100), ("poly", 0.1)])
def test_any_kernel_has_its_curve_and_its_boundary(kernel, gamma):
    context = own(OUTER, INNER, kernel=kernel, gamma=gamma, C=10)
    svc = SVC(C=10, kernel=kernel, gamma=gamma, coef0=1, tol=1e-10).fit(
        context.data.X, context.data.y
    )
    line = line_panel(context, context.solution)
    curve, boundary = vertices(line, "w"), vertices(line, "dot")
    assert curve[:, 1] == pytest.approx(svc.decision_function(curve[:, :1]), abs=1e-4)
    assert len(boundary) == (6 if gamma == 100 else 2)
    assert svc.decision_function(boundary[:, :1]) == pytest.approx(0, abs=1e-4)
    assert not len(vertices(parabola_panel(context), "boundary"))


def test_the_points_rise_evenly_in_a_box_that_keeps_still():
    context = own(OUTER, INNER, kernel="lift")
    flat, half, risen = (parabola_panel(context, rise) for rise in (0, 0.5, 1))
    low, middle, high = (vertices(panel, "negative") for panel in (flat, half, risen))
    assert np.ptp(low[:, 1]) == 0
    assert middle == pytest.approx((low + high) / 2)
    assert flat.box == pytest.approx(risen.box)


@pytest.mark.parametrize(
    ("negative", "positive"), [([], []), ([2], []), ([2], [2]), ([-1, 1], [0])]
)
def test_points_without_a_boundary_still_have_a_picture(negative, positive):
    context = FrameContext(Settings(kernel="linear"), Dataset.of(negative, positive, ("age",)))
    for panel in (line_panel(context, context.solution), parabola_panel(context)):
        assert (panel.box[0] < panel.box[1]).all()
        assert not len(vertices(panel, "boundary"))
