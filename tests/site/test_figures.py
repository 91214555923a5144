"""<svm-figure> in a page of another origin, and the figures of a real Quarto."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from playwright.sync_api import expect

from benchmarks import harness
from svmviz.data.dataset import Dataset
from svmviz.document.scenefile import Scene, scene_to_link
from svmviz.document.settings import Settings
from svmviz.document.viewpoint import Viewpoint
from tests.site.test_visits import live

pytestmark = pytest.mark.slow
LECTURE = Path(harness.ROOT, "docs/example/lecture.qmd")
QUARTO = shlex.split(os.environ.get("SVMVIZ_QUARTO", "quarto"))
SOON = 90_000
EMPTY = "dataset=empty&amp;kernel=linear&amp;C=inf"


def place(figure, x, y):
    """Where a point of the data is in the window, by the documented hooks."""
    stage = figure.get_by_test_id("stage")
    plot, corner = json.loads(stage.get_attribute("data-window")), stage.bounding_box()
    (left, bottom), (right, top) = plot["box"]
    return (
        corner["x"] + plot["x"] + plot["width"] * (x - left) / (right - left),
        corner["y"] + plot["y"] + plot["height"] * (top - y) / (top - bottom),
    )


def end_of(node):
    box = node.bounding_box()
    return box["y"] + box["height"]


def until(page, holds):
    for _ in range(SOON // 100):
        if holds():
            return
        page.wait_for_timeout(100)
    assert holds()


def expect_margin(figure, margin):
    stage = figure.get_by_test_id("stage")
    near = pytest.approx(margin, rel=0.03)
    until(figure.page, lambda: float(stage.get_attribute("data-margin") or 0) == near)


def test_figures_share_one_python_and_leave_the_page_alone(profile, home, tmp_path):
    figures = (
        f'<svm-figure address="{address}"><p>Still {k}</p></svm-figure>'
        for k, address in enumerate([EMPTY, EMPTY, "deck=week6&amp;slide=how-wide"])
    )
    (tmp_path / "index.html").write_text(
        f'<!doctype html><meta charset=utf-8><script type=module src="{home}svmviz.js"></script>'
        '<style>canvas { display: none }</style><div style="height: 3000px"></div>'
        + "".join(figures)
    )
    page = profile.tab.page
    with harness.static_host(tmp_path) as theirs:
        page.goto(theirs.address)
        first, second, slide = page.locator("svm-figure").all()
        expect(first.get_by_text("Still 0")).to_be_visible()
        page.wait_for_timeout(500)
        assert not page.workers
        first.scroll_into_view_if_needed()
        expect(first).to_have_attribute("live", "", timeout=SOON)
        expect(first.get_by_text("Still 0")).to_be_hidden()
        page.mouse.click(*place(first, 1, 0))
        page.keyboard.down("Shift")
        page.mouse.click(*place(first, -1, 0))
        page.keyboard.up("Shift")
        expect_margin(first, 2)
        slide.scroll_into_view_if_needed()
        slide.get_by_role("textbox").fill("2", timeout=SOON)
        page.keyboard.press("Enter")
        expect(slide.get_by_test_id("answer")).to_contain_text("✓ Right.")
        expect(second.get_by_test_id("stage")).to_have_attribute("data-n", "0")
        canvas = first.get_by_test_id("stage").locator("canvas").first
        page.evaluate("scrollTo(0, 0)")
        expect(canvas).to_have_js_property("width", 0)
        first.scroll_into_view_if_needed()
        expect(canvas).not_to_have_js_property("width", 0)
        expect_margin(first, 2)
        first.get_by_role("button", name="Reset", exact=True).click()
        expect(first.get_by_test_id("stage")).to_have_attribute("data-n", "0")
        assert len(page.workers) == 1 and page.url == theirs.address
        stored = "async () => localStorage.length + sessionStorage.length"
        assert page.evaluate(f"{stored} + (await indexedDB.databases()).length") == 0
        page.set_viewport_size({"width": 390, "height": 844})
        expect(first.locator(".sv-figure")).to_have_attribute("data-column", "true")
        until(page, lambda: abs(end_of(first) - 26 - end_of(first.locator(".sv-root"))) < 30)
        page.emulate_media(media="print")
        expect(first.get_by_text("Still 0")).to_be_visible()
        expect(first.get_by_test_id("stage")).to_be_hidden()


def test_a_figure_opens_a_scene_and_outlives_its_last_stage_after_reset(profile, home, tmp_path):
    data = Dataset(np.array([[0.0, 0], [3, 4]]), np.array([-1, 1]))
    link = scene_to_link(Scene(Settings(kernel="linear", C=np.inf), data, Viewpoint()))
    (tmp_path / "index.html").write_text(
        f'<!doctype html><meta charset=utf-8><script type=module src="{home}svmviz.js"></script>'
        f'<svm-figure address="{home}?scene={link}&amp;controls=C"></svm-figure>'
    )
    page = profile.tab.page
    with harness.static_host(tmp_path) as theirs:
        page.goto(theirs.address)
        figure = page.locator("svm-figure")
        expect(figure).to_have_attribute("live", "", timeout=SOON)
        expect_margin(figure, 5)
        # A stage that is closed may still have requests to send.
        figure.evaluate(
            "({stage}) => setInterval(() => stage.host.ask({ask: 'qrCode', address: 'a'}))"
        )
        figure.get_by_role("button", name="Reset", exact=True).click()
        expect(figure).to_have_attribute("live", "", timeout=SOON)
        expect_margin(figure, 5)
        figure.evaluate("node => node.setAttribute('address', 'scene=cut-off')")
        expect(figure.get_by_text("This link is damaged")).to_be_visible(timeout=SOON)
        with page.expect_request(lambda request: "shipped" in request.url):
            figure.evaluate("node => node.setAttribute('address', 'deck=exercises&slide=2')")
        expect(figure.get_by_role("button", name="Another one")).to_be_visible(timeout=SOON)


def test_share_copies_the_tag_with_its_still(profile, home):
    tab = live(profile.tab.go(f"{home}?dataset=moons&n=20"))
    tab.share()
    tab.press("Copy embed code")
    code = tab.page.get_by_role("textbox", name="Figure tag").input_value()
    assert code.startswith(f'<script type="module" src="{home}svmviz.js">')
    assert re.search(r'address="dataset=moons&amp;n=20.*<img alt=.*src="data:image/svg', code)


def test_an_iframe_hands_the_clicker_back_after_its_stages(profile, home):
    page = profile.tab.page
    page.goto(f"{home}licences/")
    page.set_content(
        "<script>turns = []; onmessage = ({data}) => turns.push(JSON.parse(data).method)</script>"
        f'<iframe src="{home}embed.html?deck=week6&slide=how-wide" width=800 height=700></iframe>'
    )
    inside = page.frame_locator("iframe")
    expect(inside.get_by_test_id("stage")).to_have_attribute("data-live", "true", timeout=SOON)
    inside.get_by_role("textbox").click()
    for stage in ("The boundary", "The margins", "The support vectors"):
        page.keyboard.press("PageDown")
        expect(inside.get_by_label(stage, exact=True)).to_have_attribute("aria-pressed", "true")
    assert page.evaluate("turns") == []
    page.keyboard.press("PageDown")
    page.wait_for_function("turns.join() === 'next'")


def render(folder, *options):
    if not shutil.which(QUARTO[0]) and not os.environ.get("SVMVIZ_REQUIRE_BROWSER"):
        pytest.skip("No Quarto: install it, or name its command in SVMVIZ_QUARTO.")
    around = os.environ | {"QUARTO_PYTHON": sys.executable, "PYTHONPATH": str(harness.ROOT)}
    run = {"cwd": folder, "env": around, "capture_output": True, "text": True, "timeout": 400}
    subprocess.run([sys.executable, "-m", "svmviz", "quarto"], check=True, **run)
    return subprocess.run([*QUARTO, "render", "lecture.qmd", *options], **run)


@pytest.fixture
def project(tmp_path):
    shutil.copy(LECTURE, tmp_path)
    return tmp_path


def test_in_reveal_a_drag_is_true_to_scale_and_the_clicker_goes_on(profile, project):
    text = LECTURE.read_text("utf-8").replace("C = inf\n", 'C = inf\ncontrols = ["C"]\n', 1)
    scene = '```scene\ntask = "classify"\ndataset = "rings"\nkernel = "lift"\nn = 30\n```'
    column = f'::: {{.column width="45%"}}\n{scene}\n:::'
    text += f"\n## Aside\n\n:::: columns\n{column}\n::::\n"
    (project / "lecture.qmd").write_text(text, "utf-8")
    assert not (done := render(project, "--to=revealjs")).returncode, done.stderr
    page = profile.tab.page
    page.set_viewport_size({"width": 1920, "height": 1080})
    with harness.static_host(project) as theirs:
        page.goto(f"{theirs.address}slides.html#/the-widest-street")
        figure = page.locator("svm-figure").first
        expect(figure).to_have_attribute("live", "", timeout=SOON)
        assert page.evaluate("Reveal.getScale()") > 1.3
        foot = end_of(page.locator(".slides"))
        until(page, lambda: 950 < end_of(page.locator("#fig-street")) <= foot)
        for key in ("PageDown", "ArrowRight", " "):
            page.keyboard.press(key)
        expect_margin(figure, 2)
        page.mouse.move(*place(figure, 1, 2))
        page.mouse.down()
        page.mouse.move(*place(figure, 1, 1), steps=5)
        page.mouse.up()
        expect_margin(figure, 1)
        figure.get_by_role("slider").first.click()
        until(page, lambda: figure.evaluate("node => !node.shadowRoot.activeElement"))
        page.keyboard.press("PageDown")
        expect(page).to_have_url(re.compile("your-turn"))
        question = page.locator("svm-figure").nth(1)
        question.get_by_role("textbox").press_sequentially("sqrt(4) ", timeout=SOON)
        page.keyboard.press("Enter")
        expect(question.get_by_test_id("answer")).to_contain_text("✓ Right.")
        expect(page).to_have_url(re.compile("your-turn"))
        for _ in range(4):
            page.keyboard.press("PageDown")
        expect(question.locator(".sv-solution sv-tex").first).to_have_attribute(
            "data-latex", r"\text{A, B and D}"
        )
        question.get_by_role("button", name="Another one").click()
        expect(question.get_by_role("textbox")).to_have_value("")
        expect(question.locator(".fragment.visible")).to_have_count(0)
        page.keyboard.press("PageDown")
        expect(question.get_by_label("The boundary", exact=True)).to_have_attribute(
            "aria-pressed", "true"
        )
        page.goto(f"{theirs.address}slides.html#/aside")
        narrow = page.locator("#aside svm-figure")
        expect(narrow).to_have_attribute("live", "", timeout=SOON)
        views = narrow.locator(".sv-view")
        until(page, lambda: 950 < end_of(narrow.locator(".sv-figure")) <= foot)
        until(page, lambda: end_of(views.first) <= views.last.bounding_box()["y"])
    page.goto((project / "slides.html").as_uri() + "#/the-widest-street")
    expect(page.get_by_text("opened from disk").first).to_be_visible()


def test_paper_has_stills_with_captions_and_no_answer(project):
    for kind in ("typst", "docx"):
        assert not (done := render(project, f"--to={kind}")).returncode, done.stderr
    pages = pypdfium2.PdfDocument(project / "notes.pdf")
    text = " ".join(" ".join(page.get_textpage().get_text_range() for page in pages).split())
    assert "street, in Figure 1" in text and "Figure 2: A soft margin." in text
    assert "Nearly every point" in text and not re.search("☒|bump|dataset", text)
    with zipfile.ZipFile(project / "lecture.docx") as document:
        assert sum(name.endswith(".png") for name in document.namelist()) >= 7


def test_a_named_site_needs_no_files_and_a_mistake_names_its_block(project):
    front = "---\nfilters: [svmviz]\nsvmviz:\n  site: https://example.org/svm\n---\n"
    (project / "lecture.qmd").write_text(f'{front}```scene\ndataset = "moons"\n```\n')
    assert not render(project).returncode
    assert 'src="https://example.org/svm/svmviz.js"' in (project / "lecture.html").read_text()
    assert not list(project.rglob("wasm-*"))
    (project / "lecture.qmd").write_text(f'{front}```{{.scene #fig-a}}\nkernal = "rbf"\n```\n')
    done = render(project)
    assert done.returncode and "#fig-a" in done.stderr and "Is it kernel?" in done.stderr
    (project / "lecture.qmd").write_text(f"{front}At \\val{{A}}.\n\n```scene\nn = 9\n```\n")
    done = render(project)
    assert done.returncode and "\\val{A} works only in" in done.stderr
