"""A published deck, and one that is dropped on the site."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_decks import answer, click_on, drop, drop_week6, form, printed, turn_to

pytestmark = pytest.mark.slow


def test_a_student_answers_a_published_deck_and_keeps_the_progress(profile, home):
    tab = profile.tab.go(f"{home}?deck=week6")
    expect(tab.page.get_by_role("img", name="A street")).to_have_js_property("naturalWidth", 120)
    turn_to(tab, "How wide")
    answer(tab, "6/3")
    expect(form(tab)).to_contain_text("✓ Right.")
    tab.go(f"{home}?deck=week6")
    expect(tab.page).to_have_url(re.compile("slide=how-wide"))
    expect(form(tab)).to_contain_text("✓ Right.")
    click_on(tab, 3)
    assert tab.margin == pytest.approx(2)
    assert turn_to(tab, "Grades").margin == pytest.approx(50)
    click_on(tab)
    expect(tab.page.get_by_text("Drag a point")).to_be_visible()

    assert "The boundary is x₁ − 1 = 0." in printed(tab, key=True)

    turn_to(tab, "How wide").share()
    tab.press("QR code")
    coded = tab.page.get_by_label("Address in the QR code")
    expect(coded).to_have_value(f"{home}?deck=week6&slide=how-wide")
    tab.page.keyboard.press("Escape")

    drop_week6(tab)
    tab.share()
    tab.press("QR code")
    expect(tab.page.get_by_text("Others cannot open this deck yet")).to_be_visible()
    expect(tab.page).to_have_url(re.compile("deck=own-week6"))
    assert turn_to(tab, "Grades").margin == pytest.approx(50)
    tab.go(f"{home}?deck=exercises&slide=2")
    answer(tab, "√2")
    expect(form(tab)).to_contain_text("✓ Right.")


def test_the_site_sets_formulas_and_names_the_line_of_a_bad_one(profile, home):
    tab = profile.tab.go(f"{home}?deck=week6")
    expect(tab.page.locator(".sv-text .katex")).to_be_visible()
    drop(tab, "bad.md", b"## A\n$x$\n$\\nrom$")
    expect(tab.page.locator(".sv-mistake")).to_contain_text(re.compile(r"Line 3: .*is not known"))


def test_a_slide_is_answered_in_a_sandboxed_iframe(profile, home):
    page, address = profile.tab.page, f"{home}embed.html?deck=week6&slide=how-wide"
    page.goto(f"{home}licences/")
    sandbox = "allow-scripts allow-same-origin"
    page.set_content(f'<iframe sandbox="{sandbox}" src="{address}" width=760 height=700></iframe>')
    inside = page.frame_locator("iframe").get_by_test_id("answer")
    inside.get_by_role("textbox").fill("2", timeout=90_000)
    inside.get_by_role("textbox").press("Enter")
    expect(inside).to_contain_text("✓ Right.")


def test_neither_notes_nor_unused_columns_are_published(folder):
    (file,) = folder.rglob("deck*.json")
    assert "physics" in file.read_text()
    assert not re.search(r"slowly|salary|Zoltan|71\.125", file.read_text())
