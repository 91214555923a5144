"""The stage in an iframe, and the code that embeds it."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks import harness

pytestmark = pytest.mark.slow


def test_an_embed_leads_back_to_compare_and_keeps_a_kernel_without_a_control(visit, server):
    tab = visit(f"{server}embed?dataset=rings&n=40&kernel=linear&compare=C&controls=views")
    compare = tab.page.get_by_test_id("compare")
    compare.locator("canvas").last.click(position={"x": 80, "y": 30})
    tab.press("View")
    expect(tab.page.get_by_role("button", name="Tune")).to_be_visible()
    expect(
        tab.page.get_by_role("button", name=re.compile("(Switch to|Use the) lift"))
    ).to_have_count(0)
    tab.press("Back to Compare")
    expect(compare).to_be_visible()


def test_an_embed_keeps_a_close_up(visit):
    tab = visit("dataset=moons&n=40")
    for zooms, start in ((0, "dataset=moons"), (3, "scene=")):
        for _ in range(zooms):
            tab.press("Zoom in")
        tab.settle().share()
        tab.press("Copy embed code")
        code = tab.page.get_by_role("textbox", name="Embed code")
        expect(code).to_have_value(re.compile(rf"embed\?{start}"))
        tab.page.keyboard.press("Escape")


def test_an_embed_has_the_scene_and_the_chosen_controls(two_points, visit, server):
    tab = two_points()
    tab.share()
    tab.press("Copy embed code")
    tab.page.get_by_role("checkbox", name="Kernel").uncheck()
    code = tab.page.get_by_role("textbox", name="Embed code").input_value()
    other = tab.another("lesson=lift")
    host = tab.page
    host.goto(f"{server}_stcore/health")
    other.share()
    other.press("Copy embed code")
    host.set_content(code + other.page.get_by_role("textbox", name="Embed code").input_value())
    scene, lesson = (host.frame_locator("iframe").nth(k) for k in range(2))
    expect(scene.locator(harness.STAGE)).to_have_attribute("data-n", "2")
    expect(scene.get_by_role("slider", name=re.compile("^C"))).to_be_visible()
    expect(scene.get_by_role("radio")).to_have_count(0)
    lesson.get_by_role("button", name="Next").click()
    expect(lesson.get_by_text("On the parabola")).to_be_visible()
    for frame in (scene, lesson):
        assert frame.locator(harness.STAGE).bounding_box()["height"] > 330
        assert frame.locator("html").evaluate("page => page.scrollHeight - innerHeight") <= 1
