"""Problems of one's own, on a slide that varies."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from svmviz.decks.reader.deck import read_deck
from svmviz.decks.reader.files import on_disk
from svmviz.decks.shipped import __file__ as shipped
from svmviz.decks.varying import personal
from tests.browser.room import PHONE, invite
from tests.homework.solving import solved

WIDTH = "deck=exercises&slide=the-width-of-a-street"


def margin_for(student, another=0):
    """LIBSVM's, of the points that Python gives outside any page."""
    example = read_deck(on_disk(Path(shipped).with_name("exercises.md"))).slides[1]
    data = personal(replace(example, student=student, another=another)).data
    return solved(data.X, data.y).margin[0]


def answer(tab, value):
    tab.type("The margin 2/‖w‖", f"{value:.4f}")
    return tab.settle().page.get_by_test_id("answer")


def test_a_student_has_their_own_problem_and_one_that_was_shown_does_not_count(visit):
    tab = visit(f"{WIDTH}&student=Ada")
    expect(answer(tab, margin_for("Ada") / 2)).to_contain_text("This is the half width")
    expect(answer(tab, margin_for("Ada"))).to_contain_text("✓ Right.")
    expect(tab.reload().page.get_by_test_id("answer")).to_contain_text("✓ Right.")

    tab.press("Another one")
    expect(tab.page).to_have_url(re.compile("student=Ada&another="))
    another = int(re.search(r"another=(\d+)", tab.page.url)[1])
    tab.reload().press("Show me")
    expect(tab.page.locator(".sv-solution")).to_contain_text("every KKT condition holds")
    tab.press("The question")
    tab.press("Start over")
    expect(answer(tab.settle(), margin_for("Ada", another))).to_contain_text("does not count")
    tab.page.locator(".sv-head summary").click()
    expect(tab.page.locator(".sv-index b")).to_have_text(["✓ solved"])

    tab.page.go_back()
    expect(tab.settle().page.get_by_label("The margin 2/‖w‖")).to_have_value(
        f"{margin_for('Ada'):.4f}"
    )


@pytest.mark.slow
def test_undo_does_not_make_a_shown_problem_count(visit):
    tab = visit(f"{WIDTH}&student=Ada")
    tab.press("Show me")
    expect(tab.page.locator(".sv-solution")).to_be_visible()
    expect(tab.settle().page.get_by_role("button", name="Undo")).to_be_hidden()
    tab.page.keyboard.press("Control+z")
    expect(answer(tab.settle(), margin_for("Ada"))).to_contain_text("does not count")


@pytest.mark.slow
def test_a_phone_has_room_for_a_long_answer_and_says_that_a_solution_goes_on(visit):
    tab = visit("deck=exercises&slide=the-widest-street&student=Ada", **PHONE)
    box, text = (
        tab.page.get_by_test_id("answer").get_by_role("textbox"),
        tab.page.locator(".sv-text"),
    )
    box.fill("through (0,0) and (1,2)")
    expect(tab.page.locator(".sv-reading .katex")).to_contain_text("through")
    assert box.evaluate("node => node.scrollWidth <= node.clientWidth")
    tab.press("Show me")
    expect(text).to_contain_text("every KKT condition holds")
    hint = "node => getComputedStyle(node, '::after').content"
    expect(text).to_have_attribute("data-more", "true")
    assert "Scroll for more" in tab.settle().page.locator(".sv-text").evaluate(hint)
    text.evaluate("node => node.scrollTo(0, 9999)")
    expect(text).to_have_attribute("data-more", "false")


def test_in_a_room_all_get_the_example(visit):
    tab = visit(f"{WIDTH}&student=Ada&another=7")
    phone = visit(invite(tab), **PHONE)
    tab.page.keyboard.press("Escape")
    expect(tab.page.get_by_role("button", name="Another one")).to_have_count(0)
    expect(phone.page.get_by_role("button", name="Show me")).to_have_count(0)
    phone.type("The margin 2/‖w‖", "√2")
    expect(tab.page.get_by_text("1 of 1")).to_be_visible()
    tab.press("Reveal")
    tab.settle().press("The solution")
    expect(phone.page.get_by_text("is right")).to_be_visible()
