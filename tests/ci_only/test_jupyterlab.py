"""The notebook's stage in a real JupyterLab, in Chromium."""

import os
import sys
from unittest import mock

import nbformat
import pytest
from playwright.sync_api import expect

from benchmarks import harness

CELLS = [
    """import svmviz
from sklearn.svm import SVC
X, y = [[-1, 0], [1, 0], [3, 2], [-3, -2]], ["no", "yes", "yes", "no"]
first = svmviz.show(X, y, C=100)
first""",
    """svmviz.show(SVC(kernel="linear", C=1e6).fit(X, y), X, y)""",
    """print("read", first.X[1].round(1).tolist(), round(first.solution.margin, 1))""",
    """first.set(C=0.001)""",
]


@pytest.fixture
def lab(tmp_path):
    cells = [nbformat.v4.new_code_cell(cell) for cell in CELLS]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), tmp_path / "a.ipynb")
    port = harness.free_port()
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
    command += [f"--port={port}", "--ip=127.0.0.1", "--IdentityProvider.token=lab"]
    command += [f"--notebook-dir={tmp_path}", "--LabApp.extension_manager=readonly"]
    command += ["--LabApp.news_url=None"]
    command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    homes = {f"JUPYTER_{kind}_DIR": str(tmp_path / kind) for kind in ("CONFIG", "RUNTIME")}
    with (
        mock.patch.dict(os.environ, homes),
        harness.listening(command, port),
        harness.chromium() as browser,
    ):
        page = browser.new_page(viewport={"width": 1400, "height": 1900})
        page.set_default_timeout(60_000)
        page.goto(f"http://127.0.0.1:{port}/lab/tree/a.ipynb?token=lab")
        expect(page.get_by_text("| Idle")).to_be_visible(timeout=90_000)
        yield page


def test_two_stages_leave_each_other_and_the_notebook_alone_and_talk_to_python(lab, tmp_path):
    def run(cell):
        lab.locator(".jp-Cell .cm-content").nth(cell).click()
        lab.keyboard.press("Control+Enter")

    def expect_margin(stage, width):
        lab.wait_for_function(
            "([stage, width]) => Math.abs(stage.dataset.margin / width - 1) < 0.03",
            arg=[stage.element_handle(), width],
        )

    first, second = (lab.locator(harness.STAGE).nth(k) for k in (0, 1))
    for cell, stage in enumerate((first, second)):
        run(cell)
        expect_margin(stage, 2)
    sentence = lab.get_by_test_id("sentence").nth(1)
    expect(sentence).to_contain_text("This is your SVC, as it is")
    expect(lab.get_by_role("radio", name="linear", checked=True)).to_have_count(2)
    expect(lab.get_by_alt_text("An SVM").first).to_be_hidden()

    lab.get_by_role("button", name="The numbers").first.click()
    expect(lab.locator("sv-tex .katex-base").first).to_be_visible(timeout=30_000)
    lab.get_by_role("button", name="Close the numbers").first.click()
    harness.settle(lab, at_rest=False)

    lab.mouse.move(*harness.pixel(lab, 1, 0))
    lab.mouse.down()
    lab.mouse.move(*harness.pixel(lab, 2, 0), steps=8)
    lab.mouse.up()
    expect_margin(first, 3)
    for key in "ddb":  # In JupyterLab these delete a cell and add one.
        lab.keyboard.press(key)
    lab.keyboard.press("Control+z")
    expect_margin(first, 2)
    lab.keyboard.press("Control+Shift+z")
    expect_margin(first, 3)
    expect_margin(second, 2)
    expect(lab.locator(".jp-Cell")).to_have_count(len(CELLS))

    run(2)
    expect(lab.locator(".jp-OutputArea").get_by_text("read [2.0, ")).to_contain_text("] 3.0")
    run(3)
    # At so small a C every α is C, and so w = C Σ y x = C (9, 4).
    expect_margin(first, 2 / (0.001 * 97**0.5))
    lab.get_by_role("button", name="Go to the exact fit").click()
    expect(sentence).not_to_contain_text("your SVC")

    lab.locator(".jp-Cell .cm-content").nth(3).click()
    with lab.expect_response(
        lambda response: response.request.method == "PUT" and "a.ipynb" in response.url
    ):
        lab.keyboard.press("Control+s")
    assert (tmp_path / "a.ipynb").read_text().count("data:image/svg+xml") == 2
