"""The 3D view in motion, and Compare."""

import io
import json
import re
import time

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from scipy.ndimage import center_of_mass, label

from svmviz.document.viewpoint import Camera
from svmviz.drawing.explore import explore
from svmviz.figures.camera import CameraProjection
from tests.drawing.building import own, vertices

pytestmark = pytest.mark.slow


def markers(tab):
    """The middles of the blue markers in the 3D view, from left to right."""
    shot = tab.lift.locator(".sv-plot").screenshot()
    red, _, blue = np.asarray(Image.open(io.BytesIO(shot)).convert("RGB"), int).transpose(2, 0, 1)
    solid = (blue - red > 130) & (blue > 180)
    parts, count = label(solid)
    large = [k for k in range(1, count + 1) if (parts == k).sum() > 30]
    return np.array(sorted(found[::-1] for found in center_of_mass(solid, parts, large))) + 0.5


def test_plotly_the_canvas_and_python_put_a_point_on_the_same_pixel(two_points):
    tab = two_points("dataset=empty&hide=model", plotly=True)
    tab.click((0, 1.2))
    tab.click((-0.5, -0.7))
    tab.press("Side")
    expect(tab.settle().lift).to_have_attribute("data-renderer", "plotly")
    at_rest = markers(tab)
    tab.drag((1, 1), (1.1, 1), release=False)
    expect(tab.lift).to_have_attribute("data-renderer", "canvas")
    assert markers(tab) == pytest.approx(at_rest, abs=1.2)
    size = tab.lift.locator(".sv-plot").bounding_box()
    context = own([(-1, 0)], [(-0.5, -0.7), (0, 1.2), (1, 0)], kernel="lift", hide=("model",))
    panel, rect = explore(context).side(), [[36, 44], [size["width"] - 26, size["height"] - 42]]
    expected = CameraProjection(panel, Camera(-90, 0), np.array(rect))(vertices(panel, "positive"))
    assert at_rest == pytest.approx(expected[:, :2], abs=6)  # a click is a pixel or two off


def test_the_3d_view_follows_a_drag_and_the_clicker_tells_its_story(two_points):
    tab = two_points("dataset=empty", reduced_motion="reduce")
    before, count = markers(tab), int(tab.lift.get_attribute("data-frame"))
    tab.drag((1, 0), (0.3, 0), release=False)
    assert markers(tab.settle())[0, 1] > before[0, 1] + 100  # lower, as it is nearer the origin
    assert int(tab.lift.get_attribute("data-frame")) > count
    tab.page.mouse.up()
    for words in (
        "lie flat",
        "rises",
        "from the side",
        "A flat plane",
        "cuts",
        "shadow",
        "φ(x₁, x₂)",
    ):
        tab.page.keyboard.press("PageDown")
        expect(tab.lift).to_contain_text(words)
    tab.press("View")
    tab.page.get_by_role("slider", name="Story").fill("0")
    expect(tab.lift).to_contain_text("lie flat")
    tab.press("Play the lift")
    expect(tab.lift).to_contain_text("shadow")


def test_all_panels_follow_a_drag_take_typed_values_and_open_on_a_click(two_points):
    tab = two_points("dataset=empty&kernel=linear")
    tab.press("Compare")
    tab.press("Along C")
    compare = tab.page.get_by_test_id("compare")

    def margins():
        return json.loads(tab.settle().page.get_by_test_id("compare").get_attribute("data-margins"))

    def expected(distance, Cs):  # both α are C, until w reaches that of the hard margin
        return pytest.approx([max(2 / (C * distance), distance) for C in Cs], rel=0.06)

    expect(compare).to_be_visible()
    assert margins() == expected(2, (0.01, 0.1, 1, 100))
    tab.type("C of panel 2", "0.25")
    tab.drag((1, 0), (0, 0), release=False)
    assert margins() == expected(1, (0.01, 0.25, 1, 100))
    tab.page.mouse.up()
    tab.reload().share()
    assert Image.open(tab.download("Compare, PNG").path()).size == (1920, 1080)
    tab.page.keyboard.press("Escape")
    compare.locator("canvas").nth(1).click(position={"x": 80, "y": 30})
    expect(tab.page).to_have_url(re.compile(r"C=0.25&Cs=0.01,0.25,1,100$"))
    assert tab.margin == pytest.approx(8, rel=0.06)
    tab.expect_points(2)
    tab.page.go_back()
    expect(compare).to_be_visible()


def test_a_double_click_on_a_panel_only_opens_it(visit):
    tab = visit("dataset=moons&n=20&compare=C")
    box = tab.page.locator(".sv-tile canvas").first.bounding_box()
    at = {"x": box["x"] + 0.9 * box["width"], "y": box["y"] + 0.2 * box["height"], "button": "left"}
    # The clicks are dated 0.2 s apart, however long the panel takes to open.
    start = time.time()
    for clicks in (1, 2):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "clickCount": clicks, "timestamp": start + 0.2 * (clicks - 2)}
            tab.devtools.send("Input.dispatchMouseEvent", at | event)
        tab.page.wait_for_function("!document.querySelector('[data-testid=compare]')")
    tab.settle().expect_points(20)


def test_a_pin_brings_back_its_model_through_standardising_and_is_named_in_compare(visit):
    tab = visit("dataset=iris&kernel=linear")
    margin = tab.margin
    tab.press("Pin")
    tab.page.get_by_text("Standardise", exact=True).click()
    expect(tab.readouts).to_contain_text("standardised")
    tab.page.get_by_role("button", name="Go back to linear").click()
    expect(tab.readouts).not_to_contain_text("standardised")
    assert tab.margin == pytest.approx(margin)
    tab.press("Compare")
    tab.press("Along C")
    expect(tab.page.locator(".sv-legend").first).to_contain_text("linear, C = 1")
