import json
import math
import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks import harness

WINDOW = {"width": 1280, "height": 720}
NEAR = ("127.0.0.1", "class.localhost", harness.HALL, None)
THERE = ":not([hidden], [hidden] *, dialog:not([open]) *, [data-page=explore] > .sv-lesson *)"
OWN_DATA = re.compile("Your own data|Columns or file")
WAY_TO = """(node) => {
  const menu = node.closest("details:not([open]) > div")?.parentNode;
  const door = node.closest("[data-door]")?.dataset.door;
  return menu?.firstChild ?? document.querySelector(`[data-opens="${door}"]`);
}"""
# A transaction starts only when the writes before it have ended.
WRITTEN = """async () => {
  const ended = (name) => new Promise((resolve) => {
    const request = Object.assign(indexedDB.open(name), { onerror: resolve });
    request.onupgradeneeded = () => request.transaction.abort(); // it has gone since it was listed
    request.onsuccess = ({ target: { result: db } }) => {
      Object.assign(db.transaction(db.objectStoreNames), { oncomplete: resolve, onabort: resolve });
      db.close();
    };
  });
  const listed = location.protocol === "http:" ? await indexedDB.databases() : [];
  await Promise.allSettled(listed.map(({ name }) => ended(name)));
}"""

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def server():
    port = harness.free_port()
    with harness.listening(harness.streamlit(port), port):
        yield f"http://127.0.0.1:{port}/"


class Tab:
    """A page with a stage on it."""

    def __init__(self, page):
        self.page, self.home = page, ""
        self.plotly = getattr(page.context, "with_plotly", False)
        self.devtools = page.context.new_cdp_session(page)
        if not self.plotly:
            self.devtools.send("Network.enable")
            self.devtools.send("Network.setBlockedURLs", {"urls": ["*plotly*.min.js*"]})
        self.stage = page.locator(harness.STAGE)
        self.lift = page.locator(harness.LIFT)
        self.sentence = page.get_by_test_id("sentence")
        self.readouts = page.get_by_test_id("readouts")

    def go(self, address):
        """A whole address, or a query for the app that this tab has shown."""
        if "://" in address:
            self.home = address.split("?")[0]
        self.page.evaluate(WRITTEN)
        self.page.goto(address if "://" in address else f"{self.home}?{address}")
        return self.settle()

    def settle(self):
        harness.settle(self.page, self.plotly)
        return self

    def pixel(self, point):
        return harness.pixel(self.page, *point)

    def click(self, point, **options):
        self.page.mouse.click(*self.pixel(point), **options)

    def reach(self, control):
        """Open the menu or the door that a control is behind, as a visitor would."""
        control.wait_for(state="attached")
        if not control.is_visible():
            way = control.evaluate_handle(WAY_TO).as_element()
            if way:
                way.click()
        return control

    def press(self, name):
        # Neither `hidden` nor in a closed dialog, but perhaps behind a door.
        named = self.page.get_by_role("button", name=name, exact=True, include_hidden=True)
        named = named.or_(self.page.locator("summary").filter(has_text=re.compile(f"^{name}$")))
        there = named.and_(self.page.locator(THERE))
        there.first.wait_for(state="attached")
        shown = there.filter(visible=True)
        self.reach(shown if shown.count() else there.first).click()

    def kernel(self, name):
        radio = self.page.get_by_role("radio", name=name, exact=True, include_hidden=True)
        self.reach(radio).check()

    def more_data(self):
        """Open the sidebar's door, unless it is open."""
        if "data" not in self.page.locator(".sv-root").get_attribute("data-open"):
            self.page.get_by_role("button", name="More data").click()
            expect(self.page.get_by_role("button", name=OWN_DATA)).to_be_visible()
        return self

    def pick(self, dataset):
        self.more_data()
        self.page.get_by_role("radiogroup", name="Data").get_by_text(dataset, exact=True).click()

    def type(self, label, text):
        box = self.page.get_by_label(label, exact=True).filter(visible=True)
        box.fill(text)
        box.press("Enter")

    def reload(self):
        self.page.evaluate(WRITTEN)
        self.page.reload()
        return self.settle()

    def another(self, address):
        """A second tab of the same browser."""
        tab = Tab(self.page.context.new_page())
        tab.home = self.home
        return tab.go(address)

    def close(self):
        self.page.evaluate(WRITTEN)
        self.page.goto("about:blank")
        self.page.close()

    def my_work(self):
        self.press("My work")
        return self.page.get_by_role("dialog", name="My work").get_by_role("listitem")

    def upload(self, name, content):
        file = {"name": name, "mimeType": "text/plain", "buffer": content}
        self.page.get_by_role("dialog").locator("input[type=file]").first.set_input_files(file)

    def bring(self, name, content, everything=False):
        self.more_data()
        self.page.get_by_role("button", name=OWN_DATA).click()
        self.upload(name, content)
        expect(self.page.get_by_role("dialog")).to_contain_text(f"{name}: ")
        if everything:
            self.page.get_by_text("Take all").click()
            expect(self.page.get_by_role("combobox", name="Features")).to_be_disabled()
        self.press("Use these data")
        expect(self.page.get_by_role("dialog")).to_have_count(0)

    def share(self):
        if not self.page.locator(".sv-share[open]").count():
            in_sight = self.page.locator(".sv-share > summary")
            in_menu = self.page.locator("button.sv-narrow").filter(has_text="Share")
            (in_sight if in_sight.is_visible() else self.reach(in_menu)).click()

    def link(self):
        self.share()
        self.press("Link")
        return self.page.get_by_role("textbox", name="Link").input_value()

    def touch(self, kind, *pixels):
        points = [{"x": x, "y": y, "id": k} for k, (x, y) in enumerate(pixels)]
        self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label).click()
        self.page.keyboard.type(option)
        self.page.get_by_role("option", name=option).first.click()

    def drag(self, start, end, release=True):
        self.page.mouse.move(*self.pixel(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(end), steps=8)
        if release:
            self.page.mouse.up()

    def download(self, name):
        with self.page.expect_download(timeout=90_000) as started:
            self.press(name)
        return started.value

    @property
    def margin(self):
        margin = self.settle().stage.get_attribute("data-margin")
        assert margin, f"No margin at {self.page.url}: {self.page.locator('.sv-root').inner_text()}"
        return float(margin)

    @property
    def window(self):
        return json.loads(self.stage.get_attribute("data-window"))

    @property
    def camera(self):
        """The direction of Plotly's camera, as azimuth and elevation in degrees."""
        self.settle()
        camera = self.lift.locator(".js-plotly-plot").evaluate("plot => plot.layout.scene.camera")
        x, y, z = (camera["eye"][k] - camera["center"][k] for k in "xyz")
        return math.degrees(math.atan2(y, x)), math.degrees(math.atan2(z, math.hypot(x, y)))

    def layout_faults(self, scrolls=False):
        """What is cut off, or lies on something else. A page that `scrolls` has no end."""
        return self.page.evaluate(Path(__file__).with_name("layout_faults.js").read_text(), scrolls)

    def expect_points(self, n):
        expect(self.stage).to_have_attribute("data-n", str(n))


class Profile:
    """A browser profile that notes script errors, and requests that would leave this machine."""

    def __init__(self, browser, plotly=False, **options):
        self.context = browser.new_context(**{"viewport": WINDOW} | options)
        self.context.with_plotly = plotly
        self.context.set_default_timeout(30_000)
        self.faults = []
        self.context.on("request", self.note)
        self.context.on("weberror", lambda error: self.faults.append(error.error.stack))
        self.tab = Tab(self.context.new_page())

    def note(self, request):
        if urlsplit(request.url).hostname not in NEAR:
            self.faults.append(f"request to {request.url}")

    def take_faults(self):
        faults, self.faults = self.faults, []
        for page in self.context.pages:
            faults += page.get_by_test_id("stException").all_inner_texts()
        return faults

    def wipe(self, server):
        """Leave one tab, on a page without scripts, and nothing stored."""
        if self.tab.page.is_closed():
            self.tab = Tab(self.context.new_page())
        page = self.tab.page
        for other in set(self.context.pages) - {page}:
            other.close()
        page.mouse.up()
        page.set_viewport_size(WINDOW)
        page.goto(f"{server}_stcore/health")
        page.evaluate("sessionStorage.clear()")
        stores = {"origin": server.rstrip("/"), "storageTypes": "indexeddb,local_storage"}
        self.tab.devtools.send("Storage.clearDataForOrigin", stores)
        self.tab.devtools.send("Page.resetNavigationHistory")


@pytest.fixture(scope="package")
def usual_profile(browser):
    """Streamlit's page starts twice as fast in a tab that has shown it before."""
    return Profile(browser)


@pytest.fixture
def visit(browser, server, usual_profile, request):
    """Opens an address in a profile that has stored nothing, and fails the test on its faults.
    Plotly takes seconds to start without a GPU, so it is served only to the tests that ask for it.
    For the others the canvas also draws at rest.
    A test that is marked `light` gets the light page."""
    profiles = []
    home = f"{server}embed" if request.node.get_closest_marker("light") else server

    def open_tab(address="", before=None, **options):
        if before or options or "://" in address or usual_profile in profiles:
            profiles.append(Profile(browser, **options))
        else:
            profiles.append(usual_profile)
        tab = profiles[-1].tab
        if before:
            before(tab.page)
        return tab.go(address if "://" in address else f"{home}?{address}")

    yield open_tab
    faults = [fault for profile in profiles for fault in profile.take_faults()]
    for profile in profiles:
        profile.wipe(server) if profile is usual_profile else profile.context.close()
    assert not faults


@pytest.fixture
def two_points(visit):
    """A hard linear margin between (−1, 0) and (1, 0): its width is their distance."""

    def place(address="dataset=empty&kernel=linear&C=inf", **options):
        tab = visit(address, **options)
        tab.click((1, 0))
        tab.page.keyboard.down("Shift")
        tab.click((-1, 0))
        tab.page.keyboard.up("Shift")
        tab.expect_points(2)
        return tab.settle()

    return place
