"""What is on the stage outlasts a reload, a restart and a change of settings."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks import harness
from svmviz.data.dataset import Dataset
from svmviz.document.scenefile import Scene, scene_to_link
from svmviz.document.settings import Settings
from svmviz.document.viewpoint import Pin, Viewpoint
from tests.browser.making import add, table


def test_undo_and_redo_go_step_by_step_across_reloads(visit):
    tab = visit("dataset=moons&n=40")
    add(tab, 3)
    tab.reload().page.keyboard.press("Control+z")
    tab.expect_points(42)
    tab.reload().expect_points(42)
    tab.page.keyboard.press("Control+y")
    tab.expect_points(43)


@pytest.mark.slow
def test_open_in_explore_leaves_a_drawing_one_undo_away(two_points):
    tab = two_points()
    tab.go("lesson=margin").press("Open in Explore")
    expect(tab.page).to_have_url(re.compile("dataset=empty"))
    tab.reload().expect_points(12)
    tab.press("Undo")
    tab.expect_points(2)
    tab.press("Redo")
    tab.expect_points(12)


@pytest.mark.slow
def test_a_wide_table_and_an_open_tab_outlive_a_restart_of_the_server(visit, two_points):
    port = harness.free_port()
    with harness.listening(harness.streamlit(port), port):
        wide = visit(f"http://127.0.0.1:{port}/?n=10&C=inf")
        wide.bring("small.csv", table(6, 2))
        wide.expect_points(6)
        wide.bring("wide.csv", table(60, 400), everything=True)
        wide.expect_points(60)
        assert wide.reload().margin == pytest.approx(20)
        tab = two_points(f"{wide.home}?dataset=empty&kernel=linear&C=inf")
    expect(tab.stage).to_have_attribute("data-transport", "streamlit")
    expect(tab.page.get_by_text("The svmviz server does not answer")).to_be_visible()
    with harness.listening(harness.streamlit(port), port):
        assert wide.reload().margin == pytest.approx(20)
        names = wide.my_work().get_by_role("textbox")
        expect(names).to_have_count(2)
        assert [name.input_value() for name in names.all()] == ["wide.csv", "small.csv"]

        expect(tab.stage).to_have_attribute("data-transport", "socket")
        tab.drag((1, 0), (0, 0))
        assert tab.margin == pytest.approx(1, abs=0.03)
        tab.press("The numbers")
        expect(tab.page.get_by_text("No solution has an objective below")).to_be_visible()
        expect(tab.page.get_by_test_id("stApp")).to_have_attribute(
            "data-test-connection-state", "CONNECTED"
        )
        tab.press("Clear the canvas")
        tab.expect_points(0)


@pytest.mark.slow
def test_edits_follow_a_swap_of_the_classes_and_a_change_of_scale(visit):
    tab = visit("dataset=iris&kernel=linear")
    tab.click((4, 0))
    tab.expect_points(101)
    margin = tab.margin
    tab.choose("Class −1 (orange)", "versicolor")
    expect(tab.page).to_have_url(re.compile("neg=2&pos=1"))
    assert tab.margin == pytest.approx(margin)
    tab.page.get_by_text("Standardise", exact=True).click()
    expect(tab.readouts).to_contain_text("standardised")
    tab.go("dataset=iris&kernel=linear&seed=4&n=20&x=3")
    assert tab.margin == pytest.approx(margin)
    tab.expect_points(101)


@pytest.mark.slow
def test_a_link_keeps_its_pin_through_a_reload_and_covers_a_drawing_without_harm(two_points):
    tab = two_points()
    three = Dataset([[0.0, 0], [5, 0], [5, 1]] * np.ones(2), np.array([-1, 1, 1]), edited=True)
    pinned = Viewpoint(pins=(Pin((np.array([[1.0, 0], [2, 1]]),)),))
    link = scene_to_link(Scene(Settings(dataset="empty"), three, pinned))
    for _ in range(2):
        tab.go(f"scene={link}").expect_points(3)
    expect(tab.reload().page.locator(".sv-pins")).to_contain_text("pinned")
    expect(tab.page.get_by_text("Your edited points are back")).to_have_count(0)
    expect(tab.my_work()).to_have_count(2)
    tab.page.keyboard.press("Escape")
    tab.press("Undo")
    tab.expect_points(2)


@pytest.mark.slow
def test_the_finite_c_outlives_the_hard_margin_and_a_reload(visit):
    tab = visit("n=20&C=100")
    tab.press("More")
    tab.page.get_by_label("Hard margin").check()
    tab.reload().page.get_by_label("Hard margin").uncheck()
    expect(tab.page).to_have_url(re.compile("C=100$"))


@pytest.mark.slow
def test_a_reload_in_a_lesson_keeps_explore_and_back_turns_one_page(two_points):
    tab = two_points()
    steps = tab.page.evaluate("history.length")
    tab.page.get_by_role("radio", name="lift").check()
    expect(tab.page).to_have_url(re.compile(r"empty&C=inf$"))
    assert tab.page.evaluate("history.length") == steps
    tab.press("Start lesson 1")
    expect(tab.page).to_have_url(re.compile("lesson=best-line"))
    tab.reload().page.go_back()
    tab.expect_points(2)
    assert tab.margin == pytest.approx(2, abs=0.03)


@pytest.mark.slow
def test_a_link_and_a_reload_keep_the_place_in_the_story(visit):
    tab = visit("n=20")
    tab.press("View")
    tab.page.get_by_label("Story of the lift").fill("2")
    link = tab.settle().link()
    for again in (tab.reload, lambda: visit(link)):
        expect(again().page.get_by_label("Story of the lift")).to_have_value("2")
