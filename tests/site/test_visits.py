"""What a visitor of the site does, from the first picture to a visit with no network."""

import csv
import gzip
import io
import re

import numpy as np
import openpyxl
import pytest
from playwright.sync_api import expect
from scipy.io import savemat
from sklearn.svm import SVC

from benchmarks import harness
from svmviz.data.catalog import generate
from svmviz.site import page
from svmviz.site.build import build
from tests.browser.conftest import WINDOW, Profile
from tests.browser.room import PHONE

pytestmark = pytest.mark.slow
HARD = "dataset=empty&kernel=linear&C=inf"
STORED = "navigator.serviceWorker.controller?.state === 'activated'"


def live(tab):
    expect(tab.stage).to_have_attribute("data-live", "true", timeout=90_000)
    return tab.settle()


def place_two_points(tab):
    tab.click((1, 0))
    tab.page.keyboard.down("Shift")
    tab.click((-1, 0))
    tab.page.keyboard.up("Shift")
    tab.expect_points(2)
    return tab.margin


def margin_of(X, y, C=1):
    lifted = np.c_[X, (X**2).sum(axis=1)]
    return 2 / np.linalg.norm(SVC(kernel="linear", C=C, tol=1e-9).fit(lifted, y).coef_)


def test_the_first_picture_shows_before_python_and_what_is_done_meanwhile_is_kept(
    profile, folder, host, home
):
    held, before = [], len(host.sent)
    profile.context.route("**/wasm-*", lambda route: held.append(route))
    profile.context.add_init_script("navigator.serviceWorker.register = async () => {}")
    tab = profile.tab.go(home)
    X, y = generate("rings", 400)
    assert tab.margin == pytest.approx(margin_of(X, y), rel=1e-4)
    expect(tab.page.get_by_role("progressbar", name="Loading the solver")).to_be_visible()
    bar = tab.page.get_by_role("progressbar").bounding_box()
    assert bar["y"] + bar["height"] <= 4
    tab.page.set_viewport_size({"width": 390, "height": 844})
    assert not tab.settle().layout_faults(scrolls=True)
    tab.page.set_viewport_size(WINDOW)
    assert not tab.settle().layout_faults()
    assert tab.stage.get_attribute("data-live") is None
    tab.type("Value of C (λ)", "10")
    row = X[:, 0].argmax()
    tab.drag(X[row], (0, 0))
    X[row] = 0
    held[0].continue_()
    expect(tab.stage).to_have_attribute("data-live", "true", timeout=90_000)
    sent = [path[1:] for path, _ in host.sent[before:] if "/plotly-" not in path]
    files = [folder.parents[1] / path for path in sent]
    files = [file if file.is_file() else folder / "index.html" for file in files]
    assert sum(len(gzip.compress(file.read_bytes(), 1)) for file in files) <= 8_000_000
    assert tab.margin == pytest.approx(margin_of(X, y, 10), rel=0.01)
    expect(tab.page.get_by_role("progressbar")).to_have_count(0)


def test_all_of_it_works_offline_and_a_new_build_keeps_the_work(profile, tmp_path, monkeypatch):
    build(tmp_path / "svm")
    with harness.static_host(tmp_path) as host:
        tab = live(profile.tab.go(f"{host.address}svm/?{HARD}"))
        margin = place_two_points(tab)
        assert margin == pytest.approx(2, rel=0.02)
        tab.page.wait_for_function(STORED, timeout=90_000)
        monkeypatch.setattr(page, "PAGE", page.PAGE.replace("<title>", "<title>Newer "))
        build(tmp_path / "svm")
        older = tab.page.evaluate("caches.keys()")
        assert live(tab.reload()).margin == margin
        for _ in range(120):  # until the new build's service worker has taken over
            state = "navigator.serviceWorker.ready.then((r) => !r.installing && !r.waiting)"
            if tab.page.evaluate("caches.keys()") != older and tab.page.evaluate(state):
                break
            tab.page.wait_for_timeout(500)
    assert live(tab.reload()).margin == margin
    expect(tab.page).to_have_title(re.compile("^Newer"))
    tab.share()
    assert "SVC(" in tab.download("Python script").path().read_text()
    expect(live(tab.go("lesson=margin")).page.locator(".sv-text")).not_to_be_empty()


def test_a_newer_request_stops_a_slow_fit(profile, home):
    tab = live(profile.tab.go(f"{home}?dataset=overlapping&n=2000&kernel=linear&C=1"))
    margin = tab.margin
    tab.page.evaluate("""() => {
      const { terminate } = Worker.prototype;
      Worker.prototype.terminate = function () { window.restarted = true; terminate.call(this); };
    }""")
    tab.type("Value of C (λ)", "1000000")
    tab.kernel("rbf")
    expect(tab.page.get_by_text("Working…")).to_be_visible()
    frames = tab.stage.get_attribute("data-frame")
    tab.kernel("linear")
    tab.type("Value of C (λ)", "1")
    assert tab.margin == pytest.approx(margin, rel=1e-9)
    assert int(tab.stage.get_attribute("data-frame")) > int(frames)
    assert not tab.page.evaluate("window.restarted")


def rows(gap):
    """Two columns of points, so far apart."""
    return [("a", "b", "kind"), *((x, k, f"at {x}") for k in (0, 1) for x in (0, gap))]


def text(gap):
    return "\n".join(";".join(map(str, row)) for row in rows(gap))


def workbook(gap):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in rows(gap):
        book.active.append(row)
    book.save(content)
    return content.getvalue()


def test_tables_are_read_in_the_browser_and_what_cannot_be_says_so(profile, home):
    tab = live(profile.tab.go(f"{home}?{HARD}"))
    dialog = tab.page.get_by_role("dialog")
    tab.more_data().press("Your own data…")
    matlab = io.BytesIO()
    savemat(matlab, {"X": np.eye(4, 2), "y": [1, 1, -1, -1]})
    for content in (matlab.getvalue(), b"1 1:1 2:3\n-1 1:0 2:1\n"):
        tab.upload("data", content)
        expect(dialog).to_contain_text("cannot be read in a browser, so save the table as CSV")
        tab.page.keyboard.press("Escape")
        tab.press("Your own data…")
    dialog.get_by_role("textbox", name="Table").fill(text(1))
    expect(dialog).to_contain_text("4 rows, 3 columns")
    tab.press("Use these data")
    tab.expect_points(4)
    assert tab.margin == pytest.approx(1)
    for gap, name, content in ((2, "t.csv", text(2).encode("utf-16")), (3, "t.xlsx", workbook(3))):
        tab.bring(name, content)
        assert tab.margin == pytest.approx(gap)
    live(tab.reload()).press("Columns or file…")
    expect(dialog).to_contain_text("t.xlsx: ")
    tab.page.keyboard.press("Escape")
    tab.press("Invite the room")
    expect(dialog).to_contain_text("A room needs a server")


def test_what_is_shared_opens_for_a_second_visitor_and_in_an_iframe(profile, home, browser):
    tab = live(profile.tab.go(f"{home}index.html?{HARD}"))
    margin, link = place_two_points(tab), tab.link()
    assert link.startswith(f"{home}?scene=")
    assert tab.download("2D view, PNG").path().read_bytes().startswith(b"\x89PNG")
    table = csv.DictReader(tab.download("Table").path().read_text("utf-8-sig").splitlines())
    assert [float(row["f"]) for row in table] == pytest.approx([1, -1])
    tab.press("Copy embed code")
    code = tab.page.get_by_role("textbox", name="Embed code").input_value()
    assert f"{home}embed.html?scene=" in code
    with browser.new_page() as other:
        other.goto(link)
        harness.settle(other, False)
        assert float(other.locator(harness.STAGE).get_attribute("data-margin")) == margin
        other.set_content(code)
        inside = other.frame_locator("iframe").locator(harness.STAGE)
        expect(inside).to_have_attribute("data-live", "true", timeout=90_000)
        assert float(inside.get_attribute("data-margin")) == margin


def test_a_page_that_cannot_start_python_says_why(folder, home, browser):
    with browser.new_page() as other:
        other.goto((folder / "index.html").as_uri(), wait_until="commit")
        expect(other.get_by_text("python -m http.server")).to_be_visible()
        other.goto(f"{home}licences/")
        other.set_content(f'<iframe sandbox="allow-scripts" src="{home}embed.html"></iframe>')
        expect(other.frame_locator("iframe").get_by_text("allow-same-origin")).to_be_visible()


@pytest.mark.parametrize("name", ["wasm", "first-stdlib", "start"])
def test_a_download_that_breaks_off_says_so(folder, home, browser, name):
    content = next(folder.glob(f"assets/{name}-*")).read_bytes()
    with browser.new_page() as other:
        half = content[: len(content) // 2]
        other.context.route(f"**/assets/{name}-*", lambda route: route.fulfill(body=half))
        other.goto(home)
        expect(other.get_by_text("The solver could not be loaded")).to_be_visible(timeout=90_000)


def test_plotly_draws_the_lift_at_rest(tab):
    expect(live(tab).lift).to_have_attribute("data-renderer", "plotly")


@pytest.mark.parametrize(
    "address",
    ["lesson=margin", "lesson=smo", "deck=week6&slide=four-points", "deck=exercises&slide=2"],
)
def test_a_lesson_or_a_slide_has_its_picture_without_python(profile, home, address):
    profile.context.route("**/wasm-*", lambda route: None)
    tab = profile.tab.go(f"{home}?{address}")
    assert int(tab.stage.get_attribute("data-n")) > 0
    expect(tab.page.locator(".sv-text")).not_to_be_empty()
    assert tab.stage.get_attribute("data-live") is None


def test_a_phone_loads_no_plotly_and_a_reload_shows_what_was_there(browser, host, home):
    visitor, before = (
        Profile(browser, plotly=True, service_workers="block", **PHONE),
        len(host.sent),
    )
    visitor.tab.plotly = False  # it waits for none, but blocks none either
    tab = live(visitor.tab.go(f"{home}?n=40"))
    tab.lift.scroll_into_view_if_needed()
    tab.page.wait_for_timeout(1000)
    assert not [path for path, _ in host.sent[before:] if "plotly-" in path]
    said = tab.readouts.inner_text()
    tab.stage.hover()
    expect(tab.page.get_by_role("tooltip")).to_be_visible()
    visitor.context.route("**/wasm-*", lambda route: None)
    tab.page.reload()
    expect(tab.page.locator(".sv-snapshot")).to_contain_text(said.split()[-1])
    expect(tab.page.locator(".sv-snapshot canvas[style*='data:image']").first).to_be_visible()
    expect(tab.page.locator(".sv-snapshot .sv-tip")).to_have_count(0)
    visitor.context.close()
    assert not visitor.faults
