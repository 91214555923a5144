"""The room draws lines, adds points and solves a challenge."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.room import PHONE, ask, expect_margin, invite

pytestmark = pytest.mark.slow  # they load several pages each


def test_the_room_draws_lines_adds_points_and_solves_a_challenge(two_points, visit):
    tab = two_points()
    address = invite(tab)
    tab.page.keyboard.press("Escape")
    good, bad = (visit(address, **PHONE) for _ in range(2))
    ask(tab, "Draw your line")
    for phone, x in ((good, 0.5), (bad, 1.3)):
        expect(phone.page.get_by_text("Drag the two squares")).to_be_visible()
        for y in (1, -1):
            phone.settle().click((x, y))
    expect(tab.page.get_by_text("2 of 2 have drawn")).to_be_visible()
    expect(tab.settle().readouts).not_to_contain_text("widest")
    tab.page.keyboard.press("r")
    expect(tab.readouts).to_contain_text(re.compile(r"widest margin (0\.9|1)"))
    expect(tab.stage).to_have_attribute("data-margin", "")
    tab.reload().press("Reveal the SVM")
    expect(
        good.page.get_by_text(re.compile(r"(4[89]|5[01])% of the SVM's. That is place 1 of 2"))
    ).to_be_visible()
    expect(bad.page.get_by_text("gets 1 point wrong")).to_be_visible()

    tab.press("Compare")
    tab.press("Along C")
    expect(good.page.get_by_test_id("compare")).to_be_visible()  # which ends the activity
    tab.page.get_by_test_id("compare").locator("canvas").last.click(position={"x": 80, "y": 30})
    expect(tab.page.get_by_test_id("compare")).to_have_count(0)

    ask(tab, "Add one point")
    for phone, name in ((good, "Class +1"), (bad, "Class −1")):
        phone.press(name)
    good.settle().click((0.5, 0))
    bad.settle().click((-0.5, 0))
    expect_margin(tab, 1)
    good.drag((0.5, 0), (0, 0))
    expect_margin(tab, 0.5)
    tab.expect_points(4)
    tab.press("Freeze")
    expect(good.page.get_by_text("No more answers")).to_be_visible()
    good.click((0.9, 0))
    expect_margin(tab.reload(), 0.5)
    tab.press("Undo all")
    tab.expect_points(2)

    ask(tab.go("lesson=margin"), "Solve this challenge")
    bad.press("Show me")
    expect(good.page.get_by_test_id("challenge")).to_be_visible()
    good.settle().drag((0.35, 0.35), (0.6, 0.6))
    progress = good.margin
    good.press("Back to the lecture")
    expect(good.page.get_by_text("Following the lecture")).to_be_visible()
    good.reload().press("Back to the challenge")
    expect(good.page.get_by_test_id("challenge")).to_be_visible()
    assert good.margin == pytest.approx(progress)
    tab.press("Next")  # to a derivation, which has no picture
    tab.press("Invite the room")
    for drawing in ("Draw your line", "Add one point"):
        expect(tab.page.get_by_role("button", name=drawing)).to_be_disabled()
    tab.page.keyboard.press("Escape")
    good.settle().drag((0.6, 0.6), (1.7, 1.9))
    expect(good.page.get_by_text("Solved, and counted")).to_be_visible()
    expect(tab.page.get_by_text("1 of 2 have solved it")).to_be_visible()
    tab.press("End")
    expect(bad.page.get_by_text("Following the lecture")).to_be_visible()


def test_a_student_keeps_one_point_through_a_drag_of_it_and_new_tabs_on_both_ends(
    two_points, visit
):
    tab = two_points()
    address = invite(tab)
    tab.page.keyboard.press("Escape")
    first = visit(address, **PHONE)
    ask(tab, "Add one point")
    first.press("Class +1")
    first.settle().click((0.5, 0))
    expect_margin(tab, 1.5)
    tab.settle().drag((0.5, 0), (0, 0))
    expect_margin(tab, 1)
    second = first.another(address)
    expect(first.page.get_by_text("open in another tab")).to_be_visible()
    second.click((0.75, 0))
    expect_margin(tab, 1.75)
    tab.expect_points(3)
    expect(tab.page.get_by_text("1 of 1 have placed")).to_be_visible()

    tab.page.wait_for_timeout(400)  # the room's edits are stored once they pause
    query, later = tab.page.url, tab.another("dataset=moons")
    tab.close()
    first.press("Use this tab")
    expect(first.page.get_by_role("button", name="Class +1")).to_be_visible()
    first.settle().click((0.25, 0))
    invite(later.go(query))
    later.page.keyboard.press("Escape")
    expect_margin(later, 1.25)
    later.settle().drag((0.25, 0), (0.6, 0.3))
    later.press("Undo all")
    later.expect_points(2)


def test_lines_are_drawn_against_the_linear_kernel(visit):
    tab = visit("dataset=rings&kernel=lift&n=40")
    ask(tab, "Draw your line")
    expect(tab.page.get_by_role("radio", name="linear", exact=True)).to_be_checked()
