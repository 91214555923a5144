"""The main path: what a lecturer sees and does in the first minutes."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.spatial.distance import cdist
from sklearn.datasets import load_iris
from sklearn.svm import SVC

from svmviz.data.generated import generate


def traces(tab):
    return tab.lift.locator(".js-plotly-plot").evaluate("plot => plot.data.map(t => t.meta)")


def test_it_opens_on_the_lifted_rings_with_everything_in_sight(visit):
    tab = visit()
    X, y = generate("rings")
    reference = SVC(kernel="linear", tol=1e-9).fit(np.c_[X, (X**2).sum(axis=1)], y)
    assert tab.margin == pytest.approx(2 / np.linalg.norm(reference.coef_), rel=1e-5)
    assert {"paraboloid", "plane", "boundary", "shadow"} <= set(traces(tab))
    slider = tab.page.get_by_role("slider", name=re.compile("^C"))
    kernel = tab.page.get_by_role("radiogroup", name="Kernel")
    for part in (tab.stage, tab.lift, slider, kernel, tab.sentence, tab.readouts):
        expect(part).to_be_in_viewport(ratio=0.99)
    (left, bottom), (right, top) = tab.window["box"]
    assert (right - left) / tab.window["width"] == pytest.approx(
        (top - bottom) / tab.window["height"]
    )


def test_iris_shows_its_margin_in_the_dark_theme(visit):
    tab = visit("dataset=iris&kernel=linear&C=inf", color_scheme="dark")
    X = load_iris().data[:100, 2:]
    assert tab.margin == pytest.approx(cdist(X[:50], X[50:]).min())  # two corners are closest
    corner = tab.stage.locator("canvas").evaluate(
        "c => [...c.getContext('2d').getImageData(0, 0, 1, 1).data]"
    )
    assert max(corner[:3]) < 40


def test_axes_and_camera_stay_put_and_one_click_returns_to_the_lift(visit):
    tab = visit("n=60")
    before, unturned = tab.window, tab.camera
    tab.lift.hover()
    tab.page.mouse.down()
    tab.lift.hover(position={"x": 330, "y": 260})
    tab.page.mouse.up()
    tab.page.wait_for_timeout(500)
    turned = tab.camera
    assert turned != pytest.approx(unturned, abs=0.05)
    tab.page.get_by_role("radio", name="rbf").check()
    assert "relief" in traces(tab.settle())
    assert "paraboloid" not in traces(tab)
    expect(tab.page).to_have_url(re.compile("kernel=rbf"))
    tab.press("Switch to lift")
    expect(tab.page.get_by_role("radio", name="lift")).to_be_checked()
    assert "paraboloid" in traces(tab.settle())
    tab.press("Play the lift")
    expect(tab.lift).to_have_attribute("data-playing", "true")
    expect(tab.lift).to_have_attribute("data-playing", "false")
    assert "plane" in traces(tab)
    assert tab.camera == pytest.approx(turned, abs=1e-3)
    assert tab.window == before


def test_a_line_on_the_rings_suggests_the_lift(visit):
    tab = visit("kernel=linear&C=banana&n=100")
    expect(tab.page.get_by_test_id("stAlert")).to_contain_text("C must be a number")
    expect(tab.sentence).to_have_text("No line separates these rings: try the lift.")
    tab.press("Use the lift")
    expect(tab.readouts).to_contain_text("train 100%")


def test_hovering_gives_f_anywhere_and_marks_a_point_in_both_views(two_points):
    tab = two_points()
    tip = tab.page.get_by_role("tooltip")
    tab.page.mouse.move(*tab.pixel((0.5, 1)))
    expect(tip).to_contain_text("class +1")
    assert float(re.search(r"f = ([\d.]+)", tip.inner_text())[1]) == pytest.approx(0.5, abs=0.02)
    tab.page.mouse.move(*tab.pixel((-1, 0)))
    expect(tip).to_contain_text(re.compile(r"f = −1α = 0\.(49|5)\d*ξ = 0on the margin"))
    ring = tab.lift.locator(".sv-ring")
    expect(ring).to_be_visible()
    box = ring.bounding_box()
    tab.page.mouse.move(*tab.pixel((0, -2)))
    tab.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(tip).to_contain_text("f = −1α")


def test_presenter_mode_hides_the_sidebar_and_enlarges_the_text(visit):
    tab = visit("n=40")
    size = "node => parseFloat(getComputedStyle(node).fontSize)"
    usual = tab.sentence.evaluate(size)
    tab.press("Presenter mode")
    expect(tab.page.get_by_test_id("stSidebar")).to_be_hidden()
    assert tab.sentence.evaluate(size) > 1.2 * usual
    expect(tab.sentence).to_be_in_viewport(ratio=0.99)
