"""Formulas and pauses, as the screen, a phone, paper and a handout show them."""

import pytest
from playwright.sync_api import expect

from svmviz.cli import main
from tests.browser.room import PHONE, invite
from tests.browser.test_decks import click_on, drop, form, printed
from tests.decks.writing import POINTS

pytestmark = pytest.mark.slow

LONG = r"""## The dual

It is a quadratic programme.

$$\max_\alpha \sum_{i=1}^n \alpha_i - \frac12 \sum_{i=1}^n \sum_{j=1}^n \alpha_i \alpha_j y_i y_j
K(x_i, x_j) \quad \text{subject to } 0 \le \alpha_i \le C \tag{3}$$

$$\begin{aligned} L &= \tfrac12 \|w\|^2 + C \sum_i \xi_i - \sum_i \alpha_i (y_i f(x_i) - 1)
\end{aligned}$$

```scene
dataset = "rings"
n = 40
kernel = "lift"
```
"""
PAUSED = "## One\nFirst\n\n. . .\n\nSecond\n\n::: incremental\n- Third\n:::\n## Two\nLast"
LOADED = "[...document.fonts].filter((f) => f.status === 'loaded').map((f) => f.family).join()"


def show(tab, text):
    drop(tab, "deck.md", text.encode())
    expect(tab.page.locator(".sv-root")).to_have_attribute("data-slide", "own")
    return tab.settle()


@pytest.mark.parametrize("device", [{}, PHONE], ids=["projector", "phone"])
def test_a_long_formula_shows_whole_and_leaves_the_text_its_size(visit, device):
    tab = show(visit(**device), f"## Words\nWith the whole width\n{LONG}")
    click_on(tab)
    expect(tab.page.locator(".sv-text .katex")).to_have_count(2)
    assert tab.layout_faults(scrolls=bool(device)) == []
    words = tab.page.get_by_text("quadratic programme")
    assert words.evaluate("node => parseFloat(getComputedStyle(node).fontSize)") >= 15


def test_paper_has_the_formulas_of_every_slide_with_their_fonts(visit):
    tab = show(visit(), "## A\nWords\n## B\n$$\\begin{cases} \\mathbb{R} \\\\ b \\end{cases}$$")
    assert "{Rb" in printed(tab, key=False)
    assert {"KaTeX_AMS", "KaTeX_Size4"} <= {*tab.page.evaluate(LOADED).split(",")}


def test_the_clicker_goes_through_pauses_both_ways_and_a_reload_keeps_the_place(visit):
    tab = show(visit(), PAUSED)
    text = tab.page.locator(".sv-text")
    for key, words in (
        ("PageDown", "First Second"),
        ("PageDown", "First Second Third"),
        ("PageDown", "Last"),
        ("PageUp", "First Second Third"),
        ("PageUp", "First Second"),
    ):
        click_on(tab, key=key)
        expect(text).to_have_text(words, use_inner_text=True)
    tab.reload()
    expect(text).to_have_text("First Second", use_inner_text=True)
    click_on(tab, key="PageUp")
    expect(text).to_have_text("First", use_inner_text=True)


def test_a_phone_that_answers_waits_at_the_lecturers_pause_and_keeps_what_is_typed(visit):
    scene = f'```scene\nask = "margin"\n```\n```points\n{POINTS}```\n'
    tab = show(visit(), f"## One\nFirst\n\n. . .\n\nA hint\n{scene}")
    phone = visit(invite(tab), **PHONE)
    tab.page.keyboard.press("Escape")
    box, text = form(phone).get_by_role("textbox"), phone.page.locator(".sv-text")
    box.fill("1/2")
    expect(text).to_have_text("First", use_inner_text=True)
    for key, words in (("PageDown", "First A hint"), ("PageUp", "First")):
        click_on(tab, key=key)
        expect(text).to_have_text(words, use_inner_text=True)
    expect(box).to_have_value("1/2")
    expect(tab.page.get_by_text("0 of 1 have answered")).to_be_visible()


def test_katex_is_loaded_for_the_first_formula_and_a_handout_has_its_own(visit, tmp_path):
    asked = []
    tab = visit(before=lambda page: page.on("request", lambda each: asked.append(each.url)))
    assert not [address for address in asked if "katex" in address]
    assert main(["export", str(tmp_path / "a.html")]) == 0
    for each in (tab, visit((tmp_path / "a.html").as_uri())):
        each.press("The numbers")
        expect(each.page.get_by_test_id("numbers").locator(".katex").first).to_be_visible()
        assert "KaTeX_Math" in each.settle().page.evaluate(LOADED)
        expect(each.page.locator(".sv-unset")).to_have_count(0)
