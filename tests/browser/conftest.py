import json
import os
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
        self.page = page
        self.stage = page.locator(harness.STAGE)
        self.lift = page.locator(harness.LIFT)
        self.sentence = page.get_by_test_id("sentence")
        self.readouts = page.get_by_test_id("readouts")

    def settle(self):
        harness.settle(self.page)
        return self

    def pixel(self, point):
        return harness.pixel(self.page, *point)

    def click(self, point, **options):
        self.page.mouse.click(*self.pixel(point), **options)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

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
        return self.page.evaluate(
            "document.querySelector('[data-testid=lift] .js-plotly-plot')"
            "._fullLayout.scene._scene.getCamera().eye"
        )

    def expect_points(self, n):
        expect(self.stage).to_have_attribute("data-n", str(n))


@pytest.fixture
def visit(browser, server):
    """Opens an address in a new profile. A script error or a request that leaves this machine
    (which is stopped) fails the test."""
    contexts, faults = [], []

    def stop(route):
        faults.append(f"request to {route.request.url}")
        route.abort()

    def open_tab(address="", before=None, **options):
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 720}} | options)
        contexts.append(context)
        context.route(lambda url: urlsplit(url).hostname not in ("127.0.0.1", None), stop)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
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
