"""A phone shows what the lecturer shows."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.room import PHONE, ask, expect_margin, invite


@pytest.mark.slow
def test_a_phone_follows_tries_it_itself_and_rejoins_and_only_the_lecturer_closes(
    two_points, visit
):
    tab = two_points()
    address = invite(tab)
    expect(tab.page.get_by_role("dialog")).to_contain_text("svmviz --room")
    loaded = []
    phone = visit(
        address.upper().replace("HTTP", "http").replace("/R/", "/r/"),
        before=lambda page: page.on("request", lambda r: loaded.append(r.url)),
        **PHONE,
    )
    expect(tab.page.get_by_role("dialog")).to_contain_text("1 joined")
    tab.page.keyboard.press("Escape")
    tab.drag((1, 0), (0, 0), release=False)
    expect_margin(phone, 1)
    tab.page.mouse.up()
    tab.settle().page.wait_for_timeout(400)
    phone.press("Try it myself")
    expect(phone.page.get_by_role("slider", name=re.compile("^C"))).to_be_visible()
    phone.settle().drag((-1, 0), (-0.5, 0))
    expect_margin(phone.reload(), 0.5)
    assert tab.margin == pytest.approx(1, abs=0.03)
    phone.press("Back to the lecture")
    expect_margin(phone, 1)
    tab.reload().press("Compare")
    tab.press("Along C")
    expect(phone.page.get_by_test_id("compare")).to_be_visible()
    tab.press("Start lesson 1")
    tab.press("Next")
    expect(phone.page.get_by_text("is the width of the empty street")).to_be_visible()
    expect(phone.stage).to_be_in_viewport(ratio=0.99)
    assert not [url for url in loaded if re.search("plotly.min|_stcore", url)]
    assert invite(tab) == address
    tab.press("Close the room")
    expect(phone.page.get_by_text("has closed the room")).to_be_visible()


def test_a_phone_follows_a_lesson_in_the_lecturers_notation(visit):
    tab = visit("lesson=dual&objective=mean&symbols=theta")
    phone = visit(invite(tab), **PHONE)
    tab.page.keyboard.press("Escape")
    tab.press("Next")
    tab.settle().type("Value of λ", "1/4")
    expect(phone.page.locator(".sv-meaning")).to_have_text("minimise mean ξ + 0.25 · ½‖θ‖²")


@pytest.mark.slow
def test_a_phone_that_follows_lays_the_pictures_out_for_itself(visit):
    tab = visit("n=40&kernel=rbf&compare=grid")
    phone = visit(invite(tab), **PHONE)
    tab.page.keyboard.press("Escape")
    panels = phone.page.get_by_test_id("compare").locator("canvas")
    expect(panels).to_have_count(9)
    assert min(phone.settle().window[side] for side in ("width", "height")) > 105
    panels.nth(4).click()
    expect(panels).to_have_count(1)
    assert min(phone.settle().window[side] for side in ("width", "height")) > 300
    panels.click()
    expect(panels).to_have_count(9)
    tab.go("lesson=support")
    ask(tab, "Add one point")
    expect(phone.page.get_by_text("Tap to place your point")).to_be_visible()
    expect(phone.settle().stage).to_be_in_viewport(ratio=0.99)
    assert min(phone.window[side] for side in ("width", "height")) > 280


@pytest.mark.slow
def test_a_phone_follows_into_a_map_that_only_the_lecturer_computes(visit):
    tab = visit("dataset=moons&n=40&kernel=rbf")
    phone = visit(invite(tab), **PHONE)
    tab.page.keyboard.press("Escape")
    tab.press("Tune")
    expect(phone.page.get_by_test_id("chart")).to_be_visible()
    expect(phone.page.get_by_role("progressbar")).to_be_hidden()
    phone.press("Try it myself")
    phone.press("Back to the lecture")
    tab.press("Surface")
    expect(phone.lift).to_be_visible()
