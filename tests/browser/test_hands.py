"""The clicker and the finger, and the ways on and back."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_first_screen import search
from tests.browser.test_lessons import PHONE, to_challenge

pytestmark = pytest.mark.slow
AS_ON_THE_SITE = "[data-testid=stSidebar] { display: none } .sv-data { display: flex !important }"
SPILLING = "nodes => nodes.filter((node) => node.scrollWidth > node.clientWidth).length"
KEY_HINT = "node => getComputedStyle(node, '::after').content"


def step(tab):
    return tab.settle().page.locator(".sv-dots [aria-pressed=true]").get_attribute("aria-label")


def swipe(tab, start, by):
    tab.touch("touchStart", start)
    for k in range(1, 7):
        tab.touch("touchMove", (start[0] + k * by[0] / 6, start[1] + k * by[1] / 6))
    tab.touch("touchEnd")
    return tab.settle()


@pytest.mark.light
def test_arrows_and_space_turn_a_presented_slide_unless_tab_has_reached_a_control(visit):
    tab = visit("lesson=pegasos&present=true")
    keys = tab.page.keyboard
    tab.drag((1, 2), (1.2, 1.7))
    for key, reached in (("PageDown", 2), ("ArrowRight", 3), ("ArrowUp", 2), ("Space", 3)):
        keys.press(key)
        assert step(tab) == f"Step {reached}"
        assert tab.stage.evaluate(KEY_HINT) == "none"
    tab.page.get_by_role("textbox", name="Rate").click()
    keys.press("ArrowLeft")
    assert step(tab) == "Step 3"
    tab.press("Previous step")
    keys.press("Space")  # the button has the focus, but is not pressed again
    assert step(tab) == "Step 3"
    tab.click((1.2, 1.7))
    for key in ("Tab", "Shift+Tab", "ArrowRight"):
        keys.press(key)
    assert step(tab) == "Step 3"
    assert "selects" in tab.stage.evaluate(KEY_HINT)


@pytest.mark.light
def test_on_a_lessons_picture_a_finger_scrolls_unless_it_holds_a_point(visit):
    tab = visit("lesson=losses", **PHONE | {"viewport": {"width": 390, "height": 640}})
    top, window, tip = tab.stage.bounding_box()["y"], tab.window, tab.page.get_by_role("tooltip")
    before = tab.margin
    assert swipe(tab, tab.pixel((0.9, 0.1)), (-12, -50)).margin != before
    assert tab.stage.bounding_box()["y"] == top
    expect(tip).to_be_hidden()
    tab.page.touchscreen.tap(*tab.pixel((3.2, 0.2)))
    expect(tip).to_be_visible()
    expect(tip).to_be_hidden()
    swipe(tab, tab.pixel((4.5, 2.5)), (0, -90))
    assert tab.stage.bounding_box()["y"] < top - 30
    assert tab.window["box"] == window["box"]
    tab.expect_points(12)


def test_on_a_phone_nothing_moves_the_picture_or_lies_on_it(visit):
    tab = visit("n=20", **PHONE)
    page, place = tab.page, tab.stage.bounding_box()
    page.touchscreen.tap(*tab.pixel((0.7, 0.1)))
    tab.expect_points(21)
    expect(page.locator(".sv-discard")).not_to_have_attribute("hidden", "")
    assert tab.stage.bounding_box() == place
    tab.press("Edit points")
    page.get_by_role("button", name="Pin", exact=True).dblclick()
    expect(tab.settle().page.locator(".sv-pins > div")).to_have_count(1)
    picture = tab.stage.bounding_box()
    assert page.locator(".sv-pins").bounding_box()["y"] > picture["y"] + picture["height"]
    tab.press("For exercises")
    assert page.locator(".sv-exercise .sv-choices").evaluate_all(SPILLING) == 0
    tab.press("Show the exact answer")
    expect(page.locator(".sv-details p").first).to_be_in_viewport()
    tab.press("More data")
    expect(page.get_by_text("Scroll for more")).to_be_in_viewport()
    page.locator(".sv-data").evaluate("node => node.scrollTo(0, 9999)")
    expect(page.get_by_text("Scroll for more")).to_be_hidden()

    challenge = to_challenge(tab.go("lesson=losses"))
    place = tab.stage.bounding_box()
    tab.press("Show me")
    expect(challenge).to_have_attribute("data-solved", "true")
    assert tab.stage.bounding_box() == place
    tab.go("lesson=pegasos").press("Step 2")
    expect(tab.settle().page.get_by_test_id("formula")).to_be_in_viewport(ratio=0.99)


def test_there_is_a_way_back_from_a_machine_a_sheet_and_another_noise(visit):
    tab = visit("dataset=blobs&n=30")
    page, back = tab.page, tab.page.locator(".sv-back button")
    for leave in (back.click, lambda: page.keyboard.press("Escape"), page.go_back):
        page.get_by_test_id("chart").click(position={"x": 100, "y": 100})
        expect(back).to_have_text("All machines")
        tab.settle()
        leave()
        expect(back).to_have_count(0)
    tab.press("The numbers")
    tab.press("For exercises")
    for name in ("For exercises", "The numbers"):
        expect(page.get_by_role("region", name=name)).to_be_visible()
        page.keyboard.press("Escape")
        expect(page.get_by_role("region", name=name)).to_be_hidden()
    tab.go("n=20").click((0.7, 0.1))
    tab.expect_points(21)
    page.get_by_role("slider", name="Noise").press("ArrowRight")
    expect(page.get_by_text("Undo brings back those that you edited")).to_be_visible()


def test_a_lecturer_gets_back_from_a_rival_and_no_notice_covers_the_picture(visit):
    tab = visit("deck=second-lecture&present=true")
    page, tiles = tab.page, tab.page.get_by_test_id("compare")
    tab.drag((3.2, 0.2), (5, 3))
    tab.settle().page.keyboard.press("PageDown")
    assert step(tab) == "Step 2"
    assert page.locator(".sv-messages").inner_text() == ""
    tab.go("deck=second-lecture&slide=the-rivals&present=true")
    for leave in (lambda: tab.press("All panels"), lambda: page.keyboard.press("Escape")):
        tiles.locator("canvas").nth(1).click()
        expect(tiles).to_have_count(0)
        tab.settle()
        leave()
        expect(tiles).to_be_visible()


@pytest.mark.light
def test_turning_the_end_of_the_story_shows_the_whole_picture(visit):
    tab = visit("n=20")
    tab.page.get_by_role("slider", name="Story of the lift").fill("5")
    expect(tab.lift).to_contain_text("Seen from above")
    tab.lift.drag_to(
        tab.lift, source_position={"x": 200, "y": 300}, target_position={"x": 220, "y": 150}
    )
    expect(tab.lift).to_contain_text("φ(")
    expect(tab.reload().lift).to_contain_text("φ(")


@pytest.mark.light
def test_a_tap_that_takes_a_pick_back_leaves_no_ring(visit):
    tab = visit("deck=exercises&slide=who-holds-the-line", **PHONE)
    canvas = tab.stage.locator("canvas")
    before = canvas.evaluate("node => node.toDataURL()")
    for changed in (True, False):
        tab.page.touchscreen.tap(*tab.pixel((1, 2)))
        assert (tab.settle() and canvas.evaluate("node => node.toDataURL()") != before) == changed


def test_the_search_knows_the_usual_words(visit):
    tab = visit("n=20")
    for words, address in (
        ("regression", "task=regress"),
        ("outliers", "task=outliers"),
        ("svr", "task=regress"),
        ("one vs rest", "dataset=blobs.*multiclass=ovr|multiclass=ovr.*dataset=blobs"),
        ("anomaly", "task=outliers"),
        ("knn", "rivals=neighbours"),
        ("roc", "view=held"),
        ("standardize", "standardize=true"),
        ("draw", "dataset=empty"),
    ):
        expect(search(tab, words).page).to_have_url(re.compile(address))
    search(tab.go("n=20"), "outliers")
    for words, label in (
        ("C", "^C \\("),
        ("seed", "Seed"),
        ("classes", "Classes"),
        ("multiclass", "Classes"),
    ):
        focus = search(tab, words).page.locator(":focus")
        expect(focus).to_have_attribute("aria-label", re.compile(label))
    expect(search(tab, "dark").page.get_by_role("menuitemradio", name="Dark")).to_be_visible()


def test_long_words_fit_and_a_presenter_has_a_large_picture(visit):
    tab = visit("n=20&kernel=rbf&view=map&objective=mean")
    tab.page.add_style_tag(content=AS_ON_THE_SITE)
    tab.page.locator(".sv-data .sv-door").click()
    expect(tab.sentence).to_contain_text("scores best")
    expect(tab.page.get_by_role("button", name="Breast cancer")).to_be_attached()
    assert tab.page.locator(".sv-samples button").evaluate_all(SPILLING) == 0
    tab.page.locator(".sv-data .sv-door").click()
    assert tab.settle().layout_faults() == []
    assert tab.go("n=20&kernel=rbf&compare=grid&objective=mean").layout_faults() == []
    assert tab.go("n=20&present=true").stage.bounding_box()["height"] >= 600
    search(tab.go("n=20"), "regression")
    hint, undo = (
        tab.page.locator(name).bounding_box() for name in (".sv-hint span", ".sv-history")
    )
    assert hint["y"] >= undo["y"] + undo["height"]
