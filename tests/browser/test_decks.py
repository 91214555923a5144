"""A deck in the lecture, in the room, dropped on the page, and on paper."""

import re
import sys

import pytest
from playwright.sync_api import expect

from benchmarks import harness
from tests.browser.room import PHONE, invite
from tests.decks.writing import WEEK6, week6_files, write_week6, zipped

DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def drop(tab, name, content):
    tab.page.evaluate(DROP, [name, list(content)])


def drop_week6(tab):
    drop(tab, "week6.zip", zipped({f"week 6/{name}": c for name, c in week6_files().items()}))
    expect(tab.page.get_by_role("img", name="A street")).to_have_js_property("naturalWidth", 120)


def form(tab):
    return tab.page.get_by_test_id("answer")


def answer(tab, text):
    form(tab).get_by_role("textbox").fill(text)
    tab.page.keyboard.press("Enter")


def click_on(tab, times=1, key="PageDown"):
    for _ in range(times):
        tab.page.keyboard.press(key)
        tab.settle()


def turn_to(tab, title):
    tab.page.locator(".sv-head summary").click()
    tab.page.get_by_role("button", name=re.compile(rf"^\d\. {title}")).click()
    expect(tab.page.get_by_role("heading", name=title)).to_be_visible()
    return tab.settle()


def printed(tab, key):
    """The text on the paper."""
    tab.page.evaluate("""() => {
      window.printed = null;
      window.print = () => {
        dispatchEvent(new Event("beforeprint"));
        window.printed = document.querySelector(".sv-paper").textContent;
        dispatchEvent(new Event("afterprint"));
      };
    }""")
    tab.page.locator(".sv-head summary").click()
    tab.page.get_by_label("With the answers").set_checked(key)
    tab.press("Print")
    return tab.page.wait_for_function("window.printed").json_value()


def test_a_dropped_deck_is_answered_revealed_kept_and_printed(visit):
    tab = visit()
    drop(tab, "week6.md", WEEK6.encode())
    expect(tab.page.locator(".sv-mistake")).to_contain_text("Line 11: “figures/street.png” did not")
    drop_week6(tab)
    expect(tab.page.locator(".sv-mistake")).to_have_count(0)
    expect(tab.page.get_by_text('<script>document.title = "run"</script>')).to_be_visible()

    click_on(tab)
    expect(tab.page).to_have_url(re.compile(r"\?deck=own-week6&slide=four-points"))
    answer(tab, "x2 = 1")
    expect(form(tab)).to_contain_text("Not right yet")
    answer(tab, "3 x1 - 3 = 0")
    expect(form(tab)).to_contain_text("✓ Right.")
    expect(tab.stage).to_have_attribute("data-margin", "")
    click_on(tab, 4)
    assert tab.margin == pytest.approx(2)
    expect(tab.page.get_by_text("It runs upright.")).to_have_count(0)
    click_on(tab)
    expect(tab.page.get_by_text("It runs upright.")).to_be_visible()

    click_on(tab)
    for point in ((0, 1), (3.5, 1), (2, 0), (2, 2), (3.5, 1)):
        tab.settle().click(point)
    expect(form(tab).get_by_role("textbox")).to_have_value("A, B, C")
    tab.press("Check")
    expect(form(tab)).to_contain_text("✓ Right.")
    tab.reload().page.locator(".sv-head summary").click()
    expect(tab.page.locator(".sv-head").get_by_text("✓ solved")).to_have_count(2)

    tab.page.locator(".sv-head summary").click()

    sheet, key = printed(tab, key=False), printed(tab, key=True)
    assert "Where does the widest street run?" in sheet
    assert not re.search("The boundary is|upright|slowly|not ready", sheet)
    assert re.search("slowly.*The boundary is x₁ − 1 = 0.*upright", key, re.DOTALL)


def test_the_message_after_copying_a_slide_lies_over_the_menu(visit):
    tab = visit()
    tab.share()
    tab.press("Copy as a slide")
    tab.page.get_by_role("status").get_by_role("button", name="Dismiss").click(trial=True)
    layers = [
        int(tab.page.locator(each).evaluate("node => getComputedStyle(node).zIndex"))
        for each in (".sv-share > div", ".sv-messages")
    ]
    assert layers[0] < layers[1]


@pytest.mark.slow
def test_the_command_presents_a_deck_follows_its_file_and_asks_the_room(visit, tmp_path):
    file, port = write_week6(tmp_path), harness.free_port()
    command = [sys.executable, "-m", "svmviz", "open", file, "--port", port, "--no-browser"]
    with harness.listening(command, port):
        tab = visit(f"http://127.0.0.1:{port}/")
        expect(tab.page).to_have_url(re.compile("deck=week6&slide=today&present=true"))
        file.write_text(WEEK6.replace("We minimise", "We shrink"))
        expect(tab.page.get_by_text("We shrink")).to_be_visible()
        tab.page.mouse.move(100, 690)
        address = invite(tab)
        tab.page.keyboard.press("Escape")
        good, bad = (visit(address, **PHONE) for _ in range(2))
        expect(good.page.get_by_role("img", name="A street")).to_have_js_property(
            "naturalWidth", 120
        )

        click_on(tab)
        answer(good, "x1 = 1")
        expect(form(bad).get_by_role("textbox")).to_be_visible()
        bad.settle().drag((0.25, -0.8), (0.5, 2.5))
        expect(tab.page.get_by_text("2 of 2 have answered")).to_be_visible()
        for each in (tab, bad):
            expect(each.stage).to_have_attribute("data-margin", "")
            expect(each.page.get_by_text("on the margin")).to_have_count(0)
        click_on(tab)
        expect(tab.sentence).to_contain_text("In the room, 1 of 2 are right.")
        expect(good.page.get_by_text("✓ Your line is right.")).to_be_visible()
        expect(good.sentence).to_contain_text("The boundary is")
        assert good.sentence.bounding_box()["y"] < 0.75 * PHONE["viewport"]["height"]
        expect(bad.page.get_by_text("Your line is not right.")).to_be_visible()
        expect(form(bad)).to_contain_text(re.compile("wrong side|limits its margin"))

        turn_to(tab, "Who holds it")
        expect(form(good)).to_contain_text("Tap the support vectors")
        for point in ((0, 1), (2, 0), (2, 2)):
            good.settle().page.touchscreen.tap(*good.pixel(point))
        expect(form(good).get_by_role("textbox")).to_have_value("A, B, C")
        expect(good.settle().page.get_by_text("Your answer is in")).to_be_visible()
        expect(tab.page.get_by_text("1 of 2 have answered")).to_be_visible()
        click_on(tab, 3)
        expect(good.page.get_by_text("✓ Your answer, A, B, C, is right.")).to_be_visible()

        turn_to(tab, "How wide")
        expect(form(tab).get_by_text("On your phone: The margin")).to_be_visible()
        expect(form(tab).get_by_role("textbox")).to_have_count(0)
        for phone, text in ((good, "4/2"), (bad, "sqrt(2)")):
            expect(form(phone)).to_contain_text("The margin")
            answer(phone, text)
        expect(tab.page.get_by_text("2 of 2 have answered")).to_be_visible()
        bad.reload()
        expect(form(bad).get_by_role("textbox")).to_have_value("sqrt(2)")
        click_on(tab.reload(), 2)
        expect(tab.sentence).to_contain_text("In the room, 1 of 2 are right.")

        turn_to(tab, "Rings")
        for phone in (good, bad):
            phone.page.get_by_role("radio", name="A circle").check()
        expect(tab.page.get_by_text("2 of 2 have answered")).to_be_visible()
        expect(form(tab.settle()).locator("output")).to_have_text(["", ""])
        tab.press("Show answers")
        expect(form(tab).locator("output")).to_have_text(["0", "2"])
        click_on(tab)
        expect(form(tab).locator("output")).to_have_text(["0", "✓ 2"])
        click_on(tab, 2)
        expect(good.page.get_by_text("Drag a point")).to_be_visible()


@pytest.mark.slow
@pytest.mark.parametrize("revealed", [False, True])
def test_a_room_that_was_never_closed_does_not_let_a_later_rehearsal_through(visit, revealed):
    tab = visit()
    drop_week6(tab)
    invite(turn_to(tab, "How wide"))
    tab.page.keyboard.press("Escape")
    expect(tab.page.get_by_text("0 of 0 have answered")).to_be_visible()
    click_on(tab, int(revealed))
    later = tab.another("deck=own-week6&slide=four-points")
    tab.close()
    turn_to(later, "How wide")
    if not revealed:
        answer(later, "2")
        expect(form(later)).to_contain_text("✓ Right.")
    click_on(later, 2)
    expect(later.sentence).to_contain_text("2/‖w‖ = 2")
    invite(later)
    expect(later.page.get_by_text("0 of 0 have answered")).to_be_visible()
    expect(later.settle().page.get_by_text(re.compile("✓ Right|2/‖w‖ = 2"))).to_have_count(0)


@pytest.mark.slow
@pytest.mark.parametrize("pages_back", [0, 2])
def test_undo_does_not_show_the_room_a_rehearsed_reveal(visit, pages_back):
    tab = visit("deck=exercises&slide=the-width-of-a-street")
    click_on(tab, 2)
    expect(tab.sentence).to_contain_text("2/‖w‖ =")
    click_on(tab, pages_back, "PageUp")
    invite(tab)
    tab.page.keyboard.press("Escape")
    expect(tab.page.get_by_text("0 of 0 have answered")).to_be_visible()
    expect(tab.settle().page.get_by_role("button", name="Undo")).to_be_hidden()
    click_on(tab, 1, "Control+z")
    expect(tab.page.get_by_role("button", name="Reveal", exact=True)).to_be_visible()
    expect(tab.page.get_by_role("button", name="Redo")).to_be_hidden()


@pytest.mark.slow
def test_a_tab_that_has_lost_the_room_lists_the_answers_that_came_later(visit):
    tab = visit()
    drop_week6(tab)
    address = invite(turn_to(tab, "How wide"))
    tab.page.keyboard.press("Escape")
    phone = visit(address, **PHONE)
    answer(phone, "3")
    expect(tab.page.get_by_text("1 of 1 have answered")).to_be_visible()
    click_on(tab, 2)
    other = tab.another(tab.page.url)
    other.press("Invite the room")
    other.press("Continue")
    expect(other.page.get_by_role("dialog")).to_contain_text("1 joined")
    other.page.keyboard.press("Escape")
    expect(other.settle().sentence).to_contain_text("2/‖w‖ = 2")  # the class has had this reveal
    expect(other.page.locator(".sv-side")).to_be_visible()
    other.press("Ask again")
    expect(other.page.locator(".sv-side")).to_be_hidden()
    expect(form(phone).get_by_role("textbox")).to_have_value("")
    answer(phone, "2")
    expect(other.page.get_by_text("Round 2: 1 of 1 have answered")).to_be_visible()
    tab.press("Invite the room")
    expect(tab.page.get_by_role("dialog")).to_contain_text("2 answers to 1 question")
    other.press("Invite the room")
    other.press("Answers, or a new class")
    expect(other.page.get_by_role("dialog")).to_contain_text("How wide? 1 answer, then 1")
