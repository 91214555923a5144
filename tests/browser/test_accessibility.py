"""The keyboard, screen readers and reduced motion, and what axe-core finds in what we draw."""

import os
import re
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from benchmarks import harness
from tests.browser.room import ask, invite
from tests.browser.test_lessons import PHONE, to_challenge

pytestmark = pytest.mark.slow
AXE = harness.ROOT / "node_modules/axe-core/axe.min.js"
# Two of these rules are not among those that axe-core runs by default.
CHECK = """async () => {
  const { violations } = await axe.run(document, {
    runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    rules: { "target-size": { enabled: true }, "label-content-name-mismatch": { enabled: true } },
  });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 120)} ${failureSummary}`));
}"""


@pytest.fixture
def violations():
    if not AXE.exists() and not os.environ.get("SVMVIZ_REQUIRE_BROWSER"):
        pytest.skip("No axe-core: run `npm ci`.")

    def find(tab):
        if tab.settle().page.evaluate("typeof axe") == "undefined":
            tab.page.add_script_tag(path=AXE)
        return tab.page.evaluate(CHECK)

    return find


def test_axe_core_finds_a_fault_that_is_put_there(visit, violations):
    tab = visit("n=20")
    tab.page.add_style_tag(content=".sv-about { color: #ccc !important }")
    assert [found.split(":")[0] for found in violations(tab)] == ["color-contrast"]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_core_finds_no_violation(visit, violations, theme):
    tab = visit("n=40&kernel=poly", color_scheme=theme, reduced_motion="reduce")
    found = violations(tab)
    for name in ("Edit points", "View", "More", "Pin", "The numbers"):
        tab.press(name)
    found += violations(tab)
    for name in ("Menu", "Share", "Search", "Help", "My work", "List", "Invite the room"):
        tab.press(name)
        tab.page.locator(".sv-root :is(dialog, details)[open]").wait_for()
        found += violations(tab)
        tab.page.keyboard.press("Escape")
    for address in ("compare=grid&kernel=rbf", "dataset=blobs", "task=regress", "present=true"):
        found += violations(tab.go(f"n=40&{address}"))
    for lesson in ("best-line", "hulls", "kernel", "beyond-vectors", "smo", "many-classes"):
        tab.go(f"lesson={lesson}").press("Step 2")
        found += violations(tab)
    to_challenge(tab)
    tab.press("Show me")
    found += violations(tab)
    tab.page.get_by_role("button", name="derivation").click()
    tab.press("Next")
    found += violations(tab)
    phone = visit("n=40", color_scheme=theme, **PHONE)
    found += violations(phone)
    phone.press("More data")
    expect(phone.page.get_by_text("Spirals").filter(visible=True)).to_have_count(1)
    found += violations(phone)
    assert not found, "\n".join(dict.fromkeys(found))


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_core_finds_no_violation_in_the_sidebar_the_form_or_a_room(visit, violations, theme):
    tab = visit("n=40&kernel=linear", color_scheme=theme, reduced_motion="reduce")
    phone = visit(invite(tab), color_scheme=theme, **PHONE)
    tab.page.keyboard.press("Escape")
    found = violations(phone) + violations(tab.more_data())
    for activity, words in (("Draw your line", "Drag the two"), ("Add one point", "Tap to place")):
        ask(tab, activity)
        expect(phone.page.get_by_text(words)).to_be_visible()
        found += violations(phone) + violations(tab)
        tab.press("End")
    tab.page.get_by_role("button", name="Your own data").click()
    tab.upload("small.csv", b"a,b,kind\n1,2,x\n2,3,y\n3,1,x\n4,4,y\n")
    expect(tab.page.get_by_role("dialog")).to_contain_text("small.csv: ")
    found += violations(tab)
    assert not found, "\n".join(dict.fromkeys(found))


def test_the_keyboard_alone_adds_moves_and_deletes_points_and_a_reader_hears_it(visit):
    tab = visit("dataset=empty&kernel=linear&C=inf")
    keys, heard = tab.page.keyboard, tab.page.locator(".sv-unseen[aria-live=polite]")
    for _ in range(40):
        keys.press("Tab")
        if tab.stage.evaluate("stage => stage === document.activeElement"):
            break
    keys.press("a")
    tab.expect_points(1)
    keys.press("Shift+A")
    tab.expect_points(2)
    for key in (*["ArrowUp"] * 4, *["Shift+ArrowRight"] * 4):
        keys.press(key)
    (left, _), (right, _) = tab.settle().window["box"]
    assert tab.margin == pytest.approx(96 * (right - left) / tab.window["width"], abs=0.02)
    expect(heard).to_contain_text(re.compile(r"Point 2 of 2: x₁ .* class −1, f −1.* margin \d"))
    expect(heard).to_contain_text(tab.sentence.inner_text())
    keys.press("Delete")
    tab.expect_points(1)


def test_the_points_are_a_table_from_which_one_can_be_selected(two_points):
    tab = two_points()
    tab.press("The points as a table")
    rows = tab.page.get_by_role("dialog", name="The points").get_by_role("row")
    expect(rows.first.get_by_role("columnheader")).to_have_text(
        ["point", "name", "x₁", "x₂", "class", "f", "α", "ξ", "role", "edit"]
    )
    x = rows.get_by_label("x₁ of point 1").input_value()
    f, alpha = rows.nth(1).get_by_role("cell").all_inner_texts()[4:6]
    expect(rows.get_by_label("Class of point 1").locator(":checked")).to_have_text("+1")
    shown = [float(Fraction(cell)) for cell in (x, f, alpha)]  # decimals, or exact fractions
    assert shown == pytest.approx([1, 1, 0.5], abs=0.02)
    tab.press("Select point 2")
    tab.page.keyboard.press("Delete")
    expect(tab.sentence).to_contain_text("add a point of class −1")


def test_with_reduced_motion_the_lift_cuts_from_stop_to_stop(visit):
    tab = visit("n=20", reduced_motion="reduce")
    tab.page.evaluate("""() => {
      window.seen = new Set();
      const slider = document.querySelector("[aria-label='Story of the lift']");
      setInterval(() => seen.add(Number(slider.value)), 20);
    }""")
    tab.press("Play the lift")
    tab.page.wait_for_function("seen.has(2)")
    assert {0, 1, 2} <= set(tab.page.evaluate("[...seen]")) <= set(range(6))
