"""Nothing that a visitor has made is lost."""

import re

import pytest
from playwright.sync_api import expect

from svmviz.data.dataset import Dataset
from svmviz.state.scenefile import Scene, scene_to_link
from svmviz.state.settings import Settings
from svmviz.state.viewpoint import Viewpoint


def test_a_drawing_is_there_again_after_another_data_set_until_it_is_cleared(two_points):
    tab = two_points()
    tab.choose("Data", "Linear")
    tab.expect_points(400)
    tab.choose("Data", "Empty canvas")
    tab.expect_points(2)
    tab.press("Clear the canvas")
    tab.expect_points(0)
    tab.page.reload()
    tab.settle().expect_points(0)


def test_a_share_link_covers_a_drawing_but_does_not_destroy_it(two_points, server):
    tab = two_points()
    three = Dataset.of([(0, 0)], [(5, 0), (5, 1)])
    link = scene_to_link(Scene(Settings(dataset="empty"), three, Viewpoint()))
    tab.page.goto(f"{server}?scene={link}")
    tab.expect_points(3)
    kept = "JSON.parse(localStorage['svmviz-points-1']).map(entry => entry.data.y.length)"
    assert tab.page.evaluate(kept) == [2]  # what a new tab will find
    tab.press("Undo")
    tab.expect_points(2)


def test_a_reload_in_a_lesson_keeps_explore_and_back_turns_one_page(two_points):
    tab = two_points()
    steps = tab.page.evaluate("history.length")
    tab.page.get_by_role("radio", name="lift").check()
    expect(tab.page).to_have_url(re.compile(r"empty&C=inf$"))
    assert tab.page.evaluate("history.length") == steps
    tab.press("Lessons →")
    expect(tab.page.get_by_test_id("challenge")).to_be_visible()
    tab.page.reload()
    expect(tab.page.get_by_test_id("challenge")).to_be_visible()
    tab.page.go_back()
    tab.expect_points(2)
    assert tab.margin == pytest.approx(2, abs=0.03)


def test_edits_are_kept_under_what_decides_the_points_and_nothing_else(visit):
    tab = visit("dataset=iris&kernel=linear")
    tab.click((3, 0))
    tab.expect_points(101)
    tab.page.get_by_text("Standardise", exact=True).click()  # at once, before the edit has settled
    expect(tab.page).to_have_url(re.compile("standardize=true"))
    tab.settle().expect_points(101)
    tab.page.goto(tab.page.url + "&seed=4&n=20&x=3")
    tab.settle().expect_points(101)


def test_a_key_or_another_button_in_a_drag_changes_no_other_point(two_points):
    tab = two_points()
    tab.click((0, 1), button="middle")
    tab.drag((1, 0), (0.5, 0), release=False)
    tab.page.keyboard.press("Delete")
    tab.page.mouse.move(*tab.pixel((0, 0)))
    tab.page.mouse.up()
    assert tab.margin == pytest.approx(1, abs=0.03)
    tab.expect_points(2)
