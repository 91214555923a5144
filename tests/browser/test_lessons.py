import re

import pytest
from playwright.sync_api import expect

from svmviz.lessons import LESSONS


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_opens_on_one_screen_and_its_answer_meets_its_challenge(visit, name):
    tab = visit(f"lesson={name}")
    challenge = tab.page.get_by_test_id("challenge")
    expect(challenge).to_have_attribute("data-solved", "false")
    for part in (tab.stage, challenge, tab.page.get_by_role("button", name="Step by step")):
        expect(part).to_be_in_viewport(ratio=0.99)
    expect(tab.page.locator(".katex-error")).to_have_count(0)
    tab.press("Show me")
    expect(challenge).to_have_attribute("data-solved", "true")
    expect(challenge).to_be_in_viewport(ratio=0.99)


def test_the_steps_unfold_beside_the_stage_and_a_clicker_turns_the_page(visit):
    tab = visit("lesson=dual")
    tab.press("Step by step")
    steps = len(LESSONS["dual"].derivation)
    for step in range(2, steps + 1):
        tab.press(f"Show step {step} of {steps}")
    expect(tab.page.get_by_text(f"{steps}.", exact=True)).to_be_in_viewport()
    expect(tab.page.get_by_role("button", name="Back to the text")).to_be_in_viewport(ratio=0.99)
    expect(tab.page.locator(".katex-error")).to_have_count(0)
    tab.press("Presenter mode")
    tab.page.keyboard.press("PageDown")
    expect(tab.page).to_have_url(re.compile("lesson=kernel"))


def test_a_challenge_is_met_by_hand_and_the_points_go_on_to_explore(visit):
    tab = visit("lesson=margin")
    tab.drag((0.35, 0.35), (1.7, 1.9))
    expect(tab.page.get_by_test_id("challenge")).to_have_attribute("data-solved", "true")
    margin = tab.margin
    tab.press("Open in Explore")
    expect(tab.page.get_by_role("radio", name="linear")).to_be_checked()
    assert tab.margin == pytest.approx(margin)
    tab.press("Lessons →")
    tab.press("Next →")
    expect(tab.page.get_by_test_id("challenge")).to_have_attribute("data-solved", "true")
