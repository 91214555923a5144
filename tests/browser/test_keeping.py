"""Nothing that a visitor has made is lost."""

import json
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks import harness
from svmviz.data.dataset import Dataset
from svmviz.document.scenefile import Scene, scene_from_file, scene_to_link
from svmviz.document.settings import Settings
from svmviz.document.viewpoint import Pin, Viewpoint
from tests.browser.test_decks import drop

pytestmark = pytest.mark.slow  # they load several pages each


def add(tab, count, y=1.5):
    for k in range(count):
        tab.click((-1 + 0.3 * k, y))


def table(rows, columns, gap=1):
    """The two classes are `gap` apart along each column."""
    lines = [",".join([*(f"c{k}" for k in range(columns)), "kind"])]
    lines += [",".join([*[f"{gap * (k % 2) + 0.5}"] * columns, "ab"[k % 2]]) for k in range(rows)]
    return "\n".join(lines).encode()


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


def test_undo_and_redo_go_step_by_step_across_reloads(visit):
    tab = visit("dataset=moons&n=40")
    add(tab, 3)
    tab.reload().page.keyboard.press("Control+z")
    tab.expect_points(42)
    tab.reload().expect_points(42)
    tab.page.keyboard.press("Control+y")
    tab.expect_points(43)


def test_open_in_explore_leaves_a_drawing_one_undo_away(two_points):
    tab = two_points()
    tab.go("lesson=margin").press("Open in Explore")
    expect(tab.page).to_have_url(re.compile("dataset=empty"))
    tab.reload().expect_points(12)
    tab.press("Undo")
    tab.expect_points(2)
    tab.press("Redo")
    tab.expect_points(12)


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


def test_exports_and_other_shapes_show_every_point_that_was_on_the_screen(visit):
    tab = visit("dataset=moons&n=40")
    top = tab.window["box"][1][1] - 0.15
    tab.click((0, top))
    tab.expect_points(41)
    tab.share()
    svg = ElementTree.parse(tab.download("2D view, SVG").path())
    heights = [float(node.get("cy")) for node in svg.find(".//*[@class='positive']")[0]]
    assert min(heights) > 16  # the top of the plot
    assert scene_from_file(tab.download("Scene file").path().read_bytes()).viewpoint.box[1, 1] > top
    tab.page.set_viewport_size({"width": 1900, "height": 520})
    tab.page.wait_for_function(
        f"JSON.parse(document.querySelector('{harness.STAGE}').dataset.window).width > 600"
    )
    assert tab.window["box"][1][1] > top


def test_the_finite_c_outlives_the_hard_margin_and_a_reload(visit):
    tab = visit("n=20&C=100")
    tab.press("More")
    tab.page.get_by_label("Hard margin").check()
    tab.reload().page.get_by_label("Hard margin").uncheck()
    expect(tab.page).to_have_url(re.compile("C=100$"))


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


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("IDBObjectStore.prototype.put = refuse('QuotaExceededError')", "storage is full"),
        ("IDBFactory.prototype.open = refuse('SecurityError')", "forbids storage"),
    ],
    ids=["full", "forbidden"],
)
def test_a_storage_that_refuses_says_so_and_offers_the_file(two_points, fault, words):
    script = "const refuse = (name) => () => { throw new DOMException('', name); };" + fault
    tab = two_points(before=lambda page: page.add_init_script(script))
    expect(tab.page.get_by_role("alert")).to_contain_text(words)
    assert len(scene_from_file(tab.download("Save it as a file").path().read_bytes()).data.y) == 2


def test_what_the_first_release_stored_is_carried_over(visit):
    data = {"name": "empty", "features": ["x", "y"], "classes": ["−1", "+1"], "held": []}
    data |= {"X": [[0, 0], [3, 0]], "y": [-1, 1], "scaling": None, "edited": True}
    settings = {"standardize": None, "holdout": False}
    entries = [
        {"slot": slot, "data": data, "settings": settings} for slot in ("empty", "lesson hulls")
    ]
    tab = visit("n=10")
    tab.page.evaluate("text => localStorage.setItem('svmviz-points-1', text)", json.dumps(entries))
    for address in ("dataset=empty&kernel=linear&C=inf", "lesson=hulls"):
        assert tab.another(address).margin == pytest.approx(3)
    expect(tab.my_work()).to_have_count(2)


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


def test_a_key_or_another_button_in_a_drag_changes_no_other_point(two_points):
    tab = two_points()
    tab.click((0, 1), button="middle")
    tab.drag((1, 0), (0.5, 0), release=False)
    tab.page.keyboard.press("Delete")
    tab.page.mouse.move(*tab.pixel((0, 0)))
    tab.page.mouse.up()
    assert tab.margin == pytest.approx(1, abs=0.03)
    tab.expect_points(2)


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


def test_a_half_typed_number_stays_behind_on_its_step(visit):
    tab = visit("lesson=best-line")
    tab.press("Step 4")
    tab.page.get_by_label("Value of Jitter").click()
    tab.page.keyboard.type("0.8")
    tab.page.keyboard.press("Shift+PageDown")
    expect(tab.page).to_have_url(re.compile("lesson=margin"))
    expect(tab.settle().page.get_by_role("alert")).to_have_count(0)
    tab.page.keyboard.press("Shift+PageUp")
    tab.press("Step 4")
    expect(tab.page.get_by_label("Value of Jitter")).to_have_value("0.45")


@pytest.mark.parametrize(
    ("damage", "points"),
    [("s.doc.knobs.jitter = 0.8; s.doc.settings.C = -1", 13), ("s.doc.lesson = 'gone'", 12)],
)
def test_a_damaged_record_leaves_the_page_usable(visit, damage, points):
    tab = visit("lesson=margin")
    (left, _), (_, top) = tab.window["box"]
    tab.click((left + 0.3, top - 0.3))
    tab.expect_points(13)
    home = tab.settle().home
    tab.page.goto(f"{home}_stcore/health")
    tab.page.evaluate(
        """() => new Promise((done) => {
        indexedDB.open("svmviz-work-2").onsuccess = ({ target: { result: db } }) => {
            const store = db.transaction("summaries", "readwrite").objectStore("summaries");
            store.getAll().onsuccess = ({ target }) =>
                target.result.forEach((s) => { DAMAGE; store.put(s, s.id); });
            store.transaction.oncomplete = () => done(db.close());
        };
    })""".replace("DAMAGE", damage)
    )
    tab.go("lesson=margin").expect_points(points)


def test_an_open_tab_that_gets_a_newer_release_reloads_with_its_work(two_points):
    tab = two_points()
    sheet = tab.page.locator("link[href$='stage.css']").get_attribute("href")
    with tab.page.expect_event("load"):
        newer = sheet.replace("styles/stage.css", "hosts/streamlit.js?newer")
        tab.page.evaluate("address => void import(address)", newer)
    tab.settle().expect_points(2)


def test_a_link_and_a_reload_keep_the_place_in_the_story(visit):
    tab = visit("n=20")
    tab.press("View")
    tab.page.get_by_label("Story of the lift").fill("2")
    link = tab.settle().link()
    for again in (tab.reload, lambda: visit(link)):
        expect(again().page.get_by_label("Story of the lift")).to_have_value("2")


def test_a_double_click_on_a_panel_only_opens_it(visit):
    tab = visit("dataset=moons&n=20&compare=C")
    box = tab.page.locator(".sv-tile canvas").first.bounding_box()
    tab.page.mouse.move(box["x"] + 0.9 * box["width"], box["y"] + 0.2 * box["height"])
    tab.page.mouse.down()
    tab.page.mouse.up()
    tab.page.wait_for_function("!document.querySelector('[data-testid=compare]')")
    tab.page.mouse.down(click_count=2)
    tab.page.mouse.up(click_count=2)
    tab.settle().expect_points(20)


def test_a_pin_brings_back_its_model_through_standardising_and_is_named_in_compare(visit):
    tab = visit("dataset=iris&kernel=linear")
    margin = tab.margin
    tab.press("Pin")
    tab.page.get_by_text("Standardise", exact=True).click()
    expect(tab.readouts).to_contain_text("standardised")
    tab.page.get_by_role("button", name="Go back to linear").click()
    expect(tab.readouts).not_to_contain_text("standardised")
    assert tab.margin == pytest.approx(margin)
    tab.press("Compare")
    tab.press("Along C")
    expect(tab.page.locator(".sv-legend").first).to_contain_text("linear, C = 1")


def test_only_the_students_own_points_are_said_to_be_one_undo_away_and_not_for_long(visit):
    tab = visit("lesson=lift")
    notice = tab.page.get_by_text("Undo brings yours back")
    for _ in range(8):
        tab.page.keyboard.press("PageDown")
        assert tab.settle() and notice.count() == 0
    tab.press("Step 7")
    (left, _), (_, top) = tab.settle().window["box"]
    tab.click((left + 0.2, top - 0.2))
    tab.press("Step 1")
    expect(notice).to_be_visible()
    tab.page.keyboard.press("Shift+PageDown")
    assert tab.settle() and notice.count() == 0


def test_an_old_browser_is_told_so(browser, server):
    with browser.new_context() as context:
        context.add_init_script("delete window.DecompressionStream")
        for address in ("", "embed"):
            page = context.new_page()
            page.goto(server + address)
            expect(page.get_by_text("This browser is too old")).to_be_visible()


@pytest.mark.slow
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
