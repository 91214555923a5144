import json
import math
import os
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Error, expect

from benchmarks import harness

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    try:
        with harness.chromium() as started:
            yield started
    except Error as error:
        if "launch" not in str(error) or os.environ.get("SVMVIZ_REQUIRE_BROWSER"):
            raise
        pytest.skip("No Chromium: install one, or run `playwright install chromium`.")


@pytest.fixture(scope="package")
def server():
    port = harness.free_port()
    with harness.listening(harness.streamlit(port), port):
        yield f"http://127.0.0.1:{port}/"


class Tab:
    """A page with a stage on it."""

    def __init__(self, page):
        self.page, self.home = page, page.url.split("?")[0]
        self.plotly = getattr(page.context, "with_plotly", False)
        self.devtools = page.context.new_cdp_session(page)
        if not self.plotly:
            self.devtools.send("Network.enable")
            self.devtools.send("Network.setBlockedURLs", {"urls": ["*plotly.min.js*"]})
        self.stage = page.locator(harness.STAGE)
        self.lift = page.locator(harness.LIFT)
        self.sentence = page.get_by_test_id("sentence")
        self.readouts = page.get_by_test_id("readouts")

    def settle(self):
        harness.settle(self.page, self.plotly)
        return self

    def pixel(self, point):
        return harness.pixel(self.page, *point)

    def click(self, point, **options):
        self.page.mouse.click(*self.pixel(point), **options)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def pick(self, dataset):
        self.page.get_by_role("radiogroup", name="Data").get_by_text(dataset, exact=True).click()

    def type(self, label, text):
        box = self.page.get_by_label(label, exact=True).filter(visible=True)
        box.fill(text)
        box.press("Enter")

    def reload(self):
        self.page.reload()
        return self.settle()

    def another(self, address):
        """A second tab of the same browser."""
        page = self.page.context.new_page()
        page.goto(address if "://" in address else f"{self.home}?{address}")
        return Tab(page).settle()

    def close(self):
        self.page.goto("about:blank")
        self.page.close()

    def my_work(self):
        self.press("My work")
        return self.page.get_by_role("dialog", name="My work").get_by_role("listitem")

    def upload(self, name, content):
        file = {"name": name, "mimeType": "text/plain", "buffer": content}
        self.page.get_by_role("dialog").locator("input[type=file]").first.set_input_files(file)

    def bring(self, name, content, everything=False):
        self.page.get_by_role("button", name=re.compile("Your own data|Columns or file")).click()
        self.upload(name, content)
        expect(self.page.get_by_role("dialog")).to_contain_text(f"{name}: ")
        if everything:
            self.page.get_by_text("Take all").click()
            expect(self.page.get_by_role("combobox", name="Features")).to_be_disabled()
        self.press("Use these data")
        expect(self.page.get_by_role("dialog")).to_have_count(0)

    def link(self):
        self.press("Export and share")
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
        self.settle()
        return float(self.stage.get_attribute("data-margin"))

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

    def expect_points(self, n):
        expect(self.stage).to_have_attribute("data-n", str(n))


@pytest.fixture
def visit(browser, server):
    """Opens an address in a new profile. A script error or a request that leaves this machine
    fails the test; no name is resolved. Plotly takes seconds to start without a GPU, so it is
    served only to the tests that ask for it. For the others the canvas also draws at rest."""
    contexts, faults = [], []

    def note(request):
        if urlsplit(request.url).hostname not in (
            "127.0.0.1",
            "class.localhost",
            harness.HALL,
            None,
        ):
            faults.append(f"request to {request.url}")

    def open_tab(address="", before=None, plotly=False, **options):
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 720}} | options)
        contexts.append(context)
        context.on("request", note)
        context.with_plotly = plotly
        context.set_default_timeout(30_000)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        page = context.new_page()
        if before:
            before(page)
        page.goto(address if "://" in address else f"{server}?{address}")
        return Tab(page).settle()

    yield open_tab
    for context in contexts:
        for page in context.pages:
            faults += page.get_by_test_id("stException").all_inner_texts()
        context.close()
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
