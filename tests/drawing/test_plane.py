"""The 2D view, through the coordinates of its marks."""

import math
from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVC

from svmviz import fit
from svmviz.document.notation import USUAL
from svmviz.document.viewpoint import Viewpoint
from svmviz.drawing.explore import details, explore
from svmviz.drawing.marks.boxes import clip_path
from svmviz.drawing.plane.street import w_and_width
from svmviz.drawing.text.binary_details import coefficients
from svmviz.figures.svg_marks import label_box
from tests.drawing.building import distance_to, named, own, vertices

LINES = ("margin-negative", "boundary", "margin-positive")


def test_a_vertical_street_is_three_vertical_lines_across_the_view():
    context = own([(1, 0), (1, 2)], [(7, 0), (7, 2)], C=math.inf)
    panel = explore(context).main
    for style, x in zip(LINES, (1, 4, 7), strict=True):
        line = vertices(panel, style)
        assert line[:, 0] == pytest.approx(x)
        assert sorted(line[:, 1]) == pytest.approx(context.visible[:, 1])


def test_arrows_width_and_slacks_have_their_true_lengths():
    # The wrong point (2, 0) does not move the street between x = ∓1; it has ξ = 3.
    rows = range(-2, 3)
    panel = explore(own([*((-1, k) for k in rows), (2, 0)], [(1, k) for k in rows])).main
    assert vertices(panel, "slack") == pytest.approx(np.array([[2, 0], [-1, 0]]), abs=1e-7)
    tails, heads = vertices(panel, "alpha").reshape(-1, 2, 2).transpose(1, 0, 2)
    assert tails[:, 0] == pytest.approx(0, abs=1e-7)
    assert np.abs(heads - tails) == pytest.approx(np.tile([1, 0], (len(heads), 1)), abs=1e-7)
    assert sorted(vertices(panel, "width")[[1, 3], 0]) == pytest.approx([-1, 1])
    tail, head = vertices(panel, "w")[:2]
    assert (head - tail) / np.linalg.norm(head - tail) == pytest.approx([1, 0], abs=1e-7)
    assert vertices(panel, "misclassified").tolist() == [[2, 0]]


def test_under_the_lift_the_levels_are_circles():
    cross = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
    panel = explore(own(3 * cross, cross, kernel="lift", C=math.inf)).main
    for style, squared in zip(LINES, (9, 5, 1), strict=True):
        assert (vertices(panel, style) ** 2).sum(axis=1) == pytest.approx(squared)
    assert np.ptp(vertices(panel, "boundary"), axis=0) == pytest.approx(2 * 5**0.5, rel=1e-3)


def test_a_level_that_does_not_exist_is_not_drawn():
    panel = explore(named(C=1e-3)).main
    assert not len(vertices(panel, "margin-positive"))
    assert len(vertices(panel, "boundary"))


@pytest.mark.parametrize("kernel", ["poly", "rbf"])
def test_traced_curves_lie_on_the_levels_of_an_independent_fit(kernel):
    context = named(dataset="moons", kernel=kernel, n=100)
    reference = SVC(kernel=kernel, gamma=1, coef0=1, tol=1e-10).fit(context.data.X, context.data.y)
    panel = explore(context).main
    for style, level in zip(LINES, (-1, 0, 1), strict=True):
        assert reference.decision_function(vertices(panel, style)) == pytest.approx(level, abs=0.02)


@pytest.mark.parametrize("gamma", [15, 100])
def test_narrow_bumps_in_a_wide_view_are_resolved(gamma):
    negative, positive = [(0.25, 0), (0, 0.35), (12.3, 11)], [(0, 0), (12, 11)]
    context = own(negative, positive, kernel="rbf", gamma=gamma, C=100)
    panel = explore(context).main
    pixel = np.ptp(context.visible[:, 0]) / context.viewpoint.size[0]
    for points, style in ((negative, "margin-negative"), (positive, "margin-positive")):
        assert max(distance_to(panel, style, np.array(point)) for point in points) < 2 * pixel
    # The background is of class −1, so a ray crosses the boundary an odd number of times from +1.
    (path,) = (mark.at for mark in panel.marks if mark.style == "boundary")
    a, b = path[:-1], path[1:]
    for (x, y), odd in zip(negative + positive, [0, 0, 0, 1, 1], strict=True):
        cut = ~np.isnan(a[:, 0] + b[:, 0]) & ((a[:, 1] > y) != (b[:, 1] > y))
        where = a[cut, 0] + (y - a[cut, 1]) / (b - a)[cut, 1] * (b - a)[cut, 0]
        assert (where > x).sum() % 2 == odd


def test_when_w_is_zero_there_are_no_curves_and_the_page_says_so():
    frame = explore(own([(1, -1), (-1, 1)], [(1, 1), (-1, -1)]))
    assert not any(len(vertices(frame.main, style)) for style in LINES)
    assert "no boundary" in frame.sentence
    assert frame.margin == math.inf


def test_raw_units_are_stretched_and_too_large_a_gamma_is_named():
    negative, positive = [(22, 28000), (35, 61000), (44, 39000)], [(50, 130000), (61, 99000)]
    frame = explore(own(negative, positive, kernel="rbf", C=10))
    assert "γ is far too large" in frame.sentence
    assert frame.main.ratio is None
    assert "stretched" in frame.main.note
    assert not len(vertices(explore(own(negative, positive)).main, "w"))


def test_standardised_data_keep_their_units_at_equal_scale_in_the_fitted_space():
    panel = explore(own([(0, 0)], [(2, 2000)], standardize=True, C=math.inf)).main
    assert panel.ratio == pytest.approx(1000)
    assert vertices(panel, "positive").tolist() == [[2, 2000]]
    assert vertices(panel, "boundary") @ [1, 1e-3] == pytest.approx(2)


def test_timestamps_keep_their_boundary():
    start = 1.7e9
    panel = explore(own([(start, 0), (start, 4)], [(start + 6, 0), (start + 6, 4)])).main
    assert vertices(panel, "boundary")[:, 0] - start == pytest.approx(3, abs=1e-5)


def test_the_fill_has_the_colour_of_the_class_that_is_predicted():
    context = replace(own([(0, 0)], [(0, 2)]), viewpoint=Viewpoint(np.array([[-2.0, -1], [2, 3]])))
    (fill,) = (mark for mark in explore(context).main.marks if mark.style == "fill")
    assert (fill.values[0] < 0).all()
    assert (fill.values[-1] > 0).all()


def test_the_formula_and_read_outs_hold_the_closed_form():
    # C = ¼ on ±1 gives w = ½, and a slack of ½ at each point.
    context = own([(-1, 0)], [(1, 0)], C=0.25)
    values = {readout.label: readout.value for readout in explore(context).readouts}
    assert values == {"margin": "4", "support vectors": "2", "train": "100%", "exact": "✓"}
    assert "2 support vectors (2 inside). The total slack Σξ is 1." in details(context).notes
    (primal,) = (line for line in details(context).formulas if line.startswith("P = "))
    assert primal.endswith(r"{0.5}}^2 + 0.25 \cdot {\textcolor{slack}{1}} = 0.375")


def test_sigmoid_claims_neither_a_margin_nor_a_certificate():
    context = named(kernel="sigmoid", n=60)
    frame = explore(context)
    assert frame.margin is None
    assert "gap" not in "".join(details(context).formulas)
    assert "no certificate" in frame.sentence


def test_a_margin_that_is_no_length_in_the_picture_says_where_it_is_measured():
    # φ puts (0, 0) and (2, 0) at the heights 0 and 4, so they are √20 apart.
    readout = explore(own([(0, 0)], [(2, 0)], kernel="lift")).readouts[0]
    assert (readout.label, readout.value) == ("margin in feature space", "4.47")


def test_a_fit_that_is_worse_than_chance_says_what_to_change():
    frame = explore(named(dataset="xor", kernel="sigmoid"))
    assert "worse than chance" in frame.sentence
    assert frame.offer.settings == {"kernel": "rbf"}


def test_slacks_and_rings_thin_out_in_a_crowd_but_those_on_the_margin_stay_bold():
    def alphas(n):
        marks = explore(named(dataset="overlapping", kernel="linear", C=0.1, n=n)).main.marks
        return {mark.style: mark.alpha for mark in marks}

    few, many = alphas(10), alphas(600)
    assert few["inside"] == many["on-margin"] == 1
    assert many["slack"] < 0.3 < few["slack"]
    assert many["inside-thin"] < 0.6
    order = list(many).index
    assert order("inside-thin") < order("positive") < order("on-margin")


@pytest.mark.parametrize("kernel", ["linear", "lift"])
def test_coefficients_in_the_original_units_give_the_same_f(kernel):
    context = named(dataset="wine", kernel=kernel)
    *w, b = coefficients(context.solution, context.data)[1]["original units"]
    terms = np.c_[context.data.X, context.data.X**2][:, : len(w)]
    assert terms @ w + b == pytest.approx(context.solution.f, abs=1e-8)


def test_a_path_is_cut_at_the_box_and_its_pen_lifted_outside():
    path = np.array([[-1, 0.5], [0.5, 0.5], [0.5, 3], [0.75, 3], [0.75, 0.25]])
    expected = [[0, 0.5], [0.5, 0.5], [0.5, 1], [np.nan, np.nan], [0.75, 1], [0.75, 0.25]]
    np.testing.assert_allclose(clip_path(path, np.array([[0.0, 0], [1, 1]])), expected)


@pytest.mark.parametrize("half_width", [0.2, 0.9, 1.3, 20])
@pytest.mark.parametrize("degrees", range(0, 360, 15))
def test_the_width_s_arrow_does_not_strike_through_its_label(degrees, half_width):
    normal = np.array([math.cos(math.radians(degrees)), math.sin(math.radians(degrees))])
    solution = fit(np.outer([half_width, -half_width], normal), [1, -1], C=math.inf)
    *_, arrow, words = w_and_width(solution, np.array([[-1.5, -1.5], [1.5, 1.5]]), USUAL)
    flip = np.array([150, -150])  # to the pixels of a plot 450 wide, from its middle
    middle, half = label_box(replace(words, at=words.at * flip), 16)
    middle = middle.clip(half - 225, 225 - half)
    shaft = np.linspace(arrow.at[1], arrow.at[3], 4001) * flip
    assert not (np.abs(shaft - middle) < half - 2).all(axis=1).any()
