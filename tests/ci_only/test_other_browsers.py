"""The main path of the app, the site and a figure in Firefox and WebKitGTK. It needs a display."""

import os
import shutil

import numpy as np
import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait
from sklearn.svm import SVC

from benchmarks import harness
from svmviz.data.catalog import generate
from svmviz.site.build import build


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    # WebKit's sandbox needs user namespaces, which containers often lack.
    environment = os.environ | {"WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS": "1"}
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@pytest.fixture(scope="module")
def app():
    port = harness.free_port()
    with harness.listening(harness.streamlit(port), port):
        yield f"http://127.0.0.1:{port}/"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    build(folder / "svm")
    with harness.static_host(folder) as host:
        yield f"{host.address}svm/"


def margin_of(X, y):
    lifted = np.c_[X, (X**2).sum(axis=1)]
    return 2 / np.linalg.norm(SVC(kernel="linear", tol=1e-9).fit(lifted, y).coef_)


class Visit:
    """`root` is the script for what holds the stage."""

    def __init__(self, driver, root="document"):
        self.driver = driver
        self.prelude = f"const root = {root}, stage = root?.querySelector('{harness.STAGE}');"
        self.prelude += f"const lift = root?.querySelector('{harness.LIFT}');"
        driver.set_window_size(1280, 860)

    def until(self, script):
        wait = WebDriverWait(self.driver, 90)
        return wait.until(lambda driver: driver.execute_script(self.prelude + script))

    def shown(self):
        return self.until(
            "return stage?.dataset.frame && stage.ariaBusy !== 'true' && {...stage.dataset}"
        )

    def place(self):
        """The plot in the stage, and the stage in the window, once two looks agree on them."""
        return self.until(
            "const place = [JSON.parse(stage.dataset.window), stage.getBoundingClientRect()];"
            "const before = window.place, now = (window.place = JSON.stringify(place));"
            "return now === before && JSON.parse(now)"
        )

    def see_the_rings_and_drag_a_point(self):
        X, y = generate("rings", 40)
        assert float(self.shown()["margin"]) == pytest.approx(margin_of(X, y), rel=1e-4)
        self.until("return lift.dataset.frame && lift.dataset.stale === 'false'")
        plot, corner = self.place()
        (left, _), (right, top) = plot["box"]
        scale = plot["width"] / (right - left)
        across = corner["x"] + plot["x"] + scale * (X[0, 0] - left)
        down = corner["y"] + plot["y"] + scale * (top - X[0, 1])
        hand = ActionChains(self.driver)
        hand.w3c_actions.pointer_action.move_to_location(round(across), round(down))
        hand.click_and_hold().move_by_offset(40, 0).move_by_offset(40, 0).release().perform()
        X[0, 0] += 80 / scale
        self.until(f"return Math.abs(stage.dataset.margin / {margin_of(X, y)} - 1) < 0.01")


@pytest.mark.parametrize("start", [firefox, webkit])
@pytest.mark.parametrize("host", ["app", "site"])
def test_the_rings_open_follow_a_drag_outlive_a_reload_and_lead_to_a_lesson(start, host, request):
    address = request.getfixturevalue(host)
    with start() as driver:
        visit = Visit(driver)
        driver.get(f"{address}?n=40")
        visit.see_the_rings_and_drag_a_point()
        moved = visit.shown()["margin"]
        driver.refresh()
        assert float(visit.shown()["margin"]) == pytest.approx(float(moved))
        driver.find_element(By.XPATH, "//button[normalize-space()='Start lesson 1']").click()
        visit.until(
            "return location.search.includes('lesson=best-line') && stage.ariaBusy !== 'true'"
        )
        assert driver.find_element(By.CSS_SELECTOR, ".sv-text").text
        assert not driver.find_elements(By.CSS_SELECTOR, "[role=alert]")


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_figure_of_another_origin_follows_a_drag_and_is_reset(start, site, tmp_path):
    (tmp_path / "index.html").write_text(
        f'<!doctype html><meta charset=utf-8><script type=module src="{site}svmviz.js"></script>'
        '<svm-figure address="n=40&amp;controls=C,tools"><p>A still</p></svm-figure>'
    )
    with harness.static_host(tmp_path) as theirs, start() as driver:
        visit = Visit(driver, "document.querySelector('svm-figure[live]')?.shadowRoot")
        driver.get(theirs.address)
        visit.see_the_rings_and_drag_a_point()
        assert visit.until("return [root.host.querySelector('p').offsetHeight]") == [0]
        visit.until("root.querySelector('.sv-figure-reset').click(); return true")
        first = margin_of(*generate("rings", 40))
        assert float(visit.shown()["margin"]) == pytest.approx(first, rel=1e-4)
        assert driver.current_url == theirs.address
