"""The main path: what a lecturer sees and does in the first minutes."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.spatial.distance import cdist
from sklearn.datasets import load_iris
from sklearn.svm import SVC

from benchmarks.harness import LIFT
from svmviz.data.catalog import generate
from svmviz.document.scenefile import scene_from_link


def traces(tab):
    return tab.lift.locator(".js-plotly-plot").evaluate("plot => plot.data.map(t => t.meta)")


def test_it_opens_on_the_lifted_rings_with_everything_in_sight(visit):
    tab = visit(plotly=True)
    X, y = generate("rings")
    reference = SVC(kernel="linear", tol=1e-9).fit(np.c_[X, (X**2).sum(axis=1)], y)
    assert tab.margin == pytest.approx(2 / np.linalg.norm(reference.coef_), rel=1e-5)
    assert {"paraboloid", "plane", "boundary", "floor-boundary"} <= set(traces(tab))
    slider = tab.page.get_by_role("slider", name=re.compile("^C"))
    kernel = tab.page.get_by_role("radiogroup", name="Kernel")
    for part in (tab.stage, tab.lift, slider, kernel, tab.sentence, tab.readouts):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert min(view.bounding_box()["height"] for view in (tab.stage, tab.lift)) >= 500
    expect(tab.lift).to_have_attribute("data-renderer", "plotly")
    (left, bottom), (right, top) = tab.window["box"]
    assert (right - left) / tab.window["width"] == pytest.approx(
        (top - bottom) / tab.window["height"]
    )


def test_iris_shows_its_margin_in_the_dark_theme(visit):
    tab = visit("dataset=iris&kernel=linear&C=inf", color_scheme="dark")
    X = load_iris().data[:100, 2:]
    assert tab.margin == pytest.approx(cdist(X[:50], X[50:]).min())  # two corners are closest
    corner = tab.stage.locator(".sv-plot canvas").evaluate(
        "c => [...c.getContext('2d').getImageData(0, 0, 1, 1).data]"
    )
    assert max(corner[:3]) < 40


def test_axes_and_camera_stay_put_and_one_click_returns_to_the_lift(visit):
    tab = visit("n=60", plotly=True)
    before, (azimuth, elevation) = tab.window, tab.camera
    tab.lift.hover(position={"x": 200, "y": 200})
    tab.page.mouse.down()
    tab.lift.hover(position={"x": 300, "y": 250})
    tab.page.mouse.up()
    turned = pytest.approx((azimuth - 40, elevation + 20))
    assert tab.camera == turned
    tab.page.get_by_role("radio", name="rbf").check()
    assert "relief" in traces(tab.settle())
    assert "paraboloid" not in traces(tab)
    expect(tab.page).to_have_url(re.compile("kernel=rbf"))
    tab.press("Switch to lift")
    expect(tab.page.get_by_role("radio", name="lift")).to_be_checked()
    assert "paraboloid" in traces(tab.settle())
    assert (tab.camera, tab.window) == (turned, before)
    tab.press("Top")
    assert tab.camera[1] == pytest.approx(90)


def test_picks_bring_their_views_along_and_values_can_be_typed(visit):
    tab = visit("n=20")
    tab.page.get_by_role("radio", name="linear", exact=True).check()
    expect(tab.lift).to_contain_text("slope is ‖w‖")
    tab.press("Paraboloid")
    expect(tab.lift).to_contain_text("its plane is upright")
    tab.kernel("poly")
    assert tab.settle().stage.bounding_box()["height"] >= 450  # its sliders take a second row
    tab.type("Value of C (λ)", "2,5")
    tab.type("Value of degree", "7")
    expect(tab.page.get_by_role("status").filter(has_text="degree must be")).to_be_visible()
    tab.more_data().type("Value of Points", "33")
    expect(tab.page).to_have_url(re.compile(r"\?n=33&kernel=poly&C=2.5$"))
    tab.pick("Empty canvas")
    expect(tab.page.get_by_role("radio", name="linear", exact=True)).to_be_checked()
    tab.press("Enlarge the first view")
    expect(tab.lift).to_be_hidden()
    assert tab.settle().window["width"] > 900


@pytest.mark.light
def test_a_line_on_the_rings_suggests_the_lift(visit):
    tab = visit("kernel=linear&C=banana&n=100")
    expect(tab.page.get_by_role("alert")).to_contain_text("C must be a number")
    expect(tab.sentence).to_have_text("No line separates these rings: try the lift.")
    tab.press("Use the lift")
    expect(tab.readouts).to_contain_text(re.compile(r"train 100%"))


def test_the_3d_view_says_that_it_moves_from_the_click_on(two_points):
    tab = two_points()
    top = tab.reach(tab.page.get_by_role("button", name="Top", exact=True, include_hidden=True))
    click = "(top, lift) => (top.click(), document.querySelector(lift).dataset.playing)"
    assert top.evaluate(click, '[data-testid="lift"]') == "true"


def test_hovering_gives_f_anywhere_and_marks_a_point_in_both_views(two_points):
    tab = two_points()
    tip = tab.page.get_by_role("tooltip")
    tab.page.mouse.move(*tab.pixel((0.5, 1)))
    expect(tip).to_contain_text("class +1")
    assert float(re.search(r"f = ([\d.]+)", tip.inner_text())[1]) == pytest.approx(0.5, abs=0.02)
    tab.page.mouse.move(*tab.pixel((-1, 0)))
    expect(tip).to_contain_text(re.compile(r"f = −1α = 0\.(49|5)\d*ξ = 0on the margin"))
    tab.press("Top")  # the floor is then a square, centred on the points
    box = tab.settle().lift.locator("canvas").last.bounding_box()
    for x in range(30, 120, 6):
        tab.page.mouse.move(box["x"] + x, box["y"] + box["height"] / 2)
        if tip.is_visible():
            break
    expect(tip).to_contain_text("f = −1α")


def test_presenter_mode_lives_in_the_address_and_hides_its_tools(visit):
    tab = visit("n=40")
    size = "node => parseFloat(getComputedStyle(node).fontSize)"
    usual = tab.sentence.evaluate(size)
    tab.press("Presenter mode")
    tab.reload()
    expect(tab.page.get_by_test_id("stSidebar")).to_be_hidden()
    assert tab.sentence.evaluate(size) > 1.2 * usual
    assert min(view.bounding_box()["height"] for view in (tab.stage, tab.lift)) >= 570
    expect(tab.sentence).to_be_in_viewport(ratio=0.99)
    tools = tab.page.get_by_role("button", name="Edit points")
    expect(tools).to_have_css("opacity", "0")
    tab.stage.hover()
    expect(tools).to_have_css("opacity", "1")
    tab.page.get_by_label("Data set", exact=True).select_option(label="Moons")
    expect(tab.page).to_have_url(re.compile(r"\?present=true&dataset=moons&n=40$"))
    expect(tab.page.get_by_role("heading", name="Moons: lift, C = 1")).to_be_attached()


@pytest.mark.parametrize("address", ["n=40&kernel=poly", "lesson=margin"])
def test_a_phone_has_the_whole_2d_view_on_its_first_screen(visit, address):
    tab = visit(address, viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    plot = tab.stage.locator("canvas").last
    for part in (plot, tab.sentence):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert tab.stage.locator(".sv-plot").bounding_box()["height"] >= 330
    overflows = "root => root.scrollWidth - root.clientWidth"
    assert tab.page.locator(".sv-root").evaluate(overflows) <= 1


def test_a_finger_scrolls_past_the_3d_view_or_turns_it_for_good(visit):
    tab = visit("n=40", viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    tab.lift.scroll_into_view_if_needed()
    top = tab.lift.bounding_box()["y"]
    for start, step in (((100, top + 150), (10, 0)), ((200, top + 100), (0, 12))):
        tab.touch("touchStart", start)
        for k in range(1, 11):
            tab.touch("touchMove", (start[0] + k * step[0], start[1] + k * step[1]))
        tab.touch("touchEnd")
    tab.page.wait_for_function(
        f"document.querySelector('{LIFT}').getBoundingClientRect().y > {top + 50}"
    )
    camera = scene_from_link(tab.reload().link().split("scene=")[1]).viewpoint.camera
    assert (camera.azimuth, camera.elevation) == pytest.approx((-102 - 40, 9))
