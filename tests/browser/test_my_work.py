"""My work lists what each tab has made, until the visitor deletes it."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.making import add, table
from tests.browser.test_decks import drop

pytestmark = pytest.mark.slow  # they load several pages each


def test_two_tabs_keep_two_pieces_of_work(visit):
    a = visit("dataset=moons&n=40")
    b = a.another("dataset=moons&n=40")
    add(a, 5)
    add(b, 1)
    a.expect_points(45)
    b.reload().expect_points(41)
    b.close()
    a.close()
    again = a.another("dataset=moons&n=40")
    again.expect_points(45)
    entries = again.my_work()
    expect(entries).to_have_count(2)
    entries.filter(has_not_text="on the stage").get_by_role("button", name="Open").click()
    again.expect_points(41)


def test_the_copy_that_a_second_tab_makes_is_named_so(two_points):
    first = two_points()
    other = first.another("dataset=empty&kernel=linear&C=inf")
    other.expect_points(2)
    add(first, 1, y=0.5)
    first.expect_points(3)
    add(other, 1, y=1)
    other.expect_points(3)
    expect(other.my_work()).to_have_count(2)
    copy, original = (
        box.input_value() for box in other.page.get_by_label("Name", exact=True).all()
    )
    assert copy == f"{original} (copy)"


def test_a_drawing_outlasts_edits_to_eight_seeds(two_points):
    tab = two_points("dataset=empty&kernel=linear&C=inf&n=10")
    tab.pick("Moons")
    for seed in range(1, 9):
        tab.more_data().type("Seed", str(seed))
        expect(tab.page).to_have_url(re.compile(f"seed={seed}"))
        (left, _), (_, top) = tab.settle().window["box"]
        tab.click((left + 0.3, top - 0.1))
        tab.expect_points(11)
    again = tab.another("dataset=empty&kernel=linear&C=inf")
    assert again.margin == pytest.approx(2, abs=0.03)
    expect(again.my_work()).to_have_count(9)


def test_a_corrected_table_with_the_same_header_is_the_one_that_comes_back(visit):
    tab = visit("n=10&C=inf")
    tab.bring("mine.csv", table(6, 2))
    tab.expect_points(6)
    tab.settle().click((0.6, 1.4))
    tab.expect_points(7)
    tab.bring("mine.csv", table(8, 2, gap=3))
    tab.expect_points(8)
    address = tab.page.url
    tab.close()
    again = tab.another(address)
    assert again.margin == pytest.approx(3 * np.sqrt(2))
    expect(again.my_work()).to_have_count(2)


def test_my_work_renames_deletes_and_puts_back_and_clearing_keeps_the_drawing(two_points):
    tab = two_points()
    tab.press("Clear the canvas")
    tab.expect_points(0)
    tab.reload().expect_points(0)
    tab.my_work()
    tab.type("Name", "<b>mine</b>")
    tab.press("Delete")
    tab.press("Put it back")
    tab.page.get_by_label("Name", exact=True).fill("abandoned")
    tab.expect_points(0)
    tab.page.keyboard.press("Escape")
    tab.reload().my_work()
    expect(tab.page.get_by_label("Name", exact=True)).to_have_value("<b>mine</b>")
    tab.press("Open")
    tab.expect_points(2)
    tab.my_work()
    tab.press("Delete")
    tab.expect_points(0)
    tab.press("Put it back")
    tab.expect_points(2)
    tab.press("Delete")
    tab.expect_points(0)
    expect(tab.reload().my_work()).to_have_text(re.compile("Nothing yet"))


def stored_tables(tab):
    return tab.page.evaluate("""() => new Promise((done) => {
        indexedDB.open("svmviz-tables").onsuccess = ({ target: { result: db } }) => {
            db.transaction("files").objectStore("files").count().onsuccess = ({ target }) => {
                db.close();
                done(target.result);
            };
        };
    })""")


def test_a_deleted_table_goes_once_it_cannot_be_put_back_and_another_tab_is_told(visit):
    tab = visit("n=10")
    tab.bring("grades.csv", table(6, 2))
    tab.expect_points(6)
    other = tab.settle().another("dataset=own")
    other.expect_points(6)
    tab.my_work()
    tab.press("Delete")
    expect(other.page.get_by_text("deleted in another tab")).to_be_visible()
    assert stored_tables(tab.settle()) == 1
    tab.press("Close")
    for _ in range(100):  # behind the other tab, it takes about a second
        if not stored_tables(tab):
            break
        tab.page.wait_for_timeout(100)
    assert stored_tables(tab) == 0
    other.reload().expect_points(6)
    other.press("Keep it")
    expect(other.my_work()).to_contain_text("6 points")


def test_the_eleventh_deck_leaves_the_first_and_a_deck_can_be_deleted(visit):
    tab = visit()
    for k in range(11):
        drop(tab, f"week{k}.md", f"## Slide of week {k}".encode())
        expect(tab.page.get_by_role("heading", name=f"Slide of week {k}")).to_be_visible()
    tab.press("Decks")
    first = tab.page.get_by_role("dialog").get_by_role("listitem").filter(has_text="week0")
    for label in ("Delete", "Delete for good"):
        first.get_by_role("button", name=label).click()
    expect(first).to_have_count(0)
