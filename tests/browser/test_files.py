"""A table in, the map, and everything that can be taken away."""

import io
import json
import math
import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks import harness
from svmviz.document.scenefile import scene_from_file

pytestmark = pytest.mark.slow  # they load several pages each
# The classes are 4 apart along the first feature.
TABLE = "id;<b>x</b>;$a$;kind\n" + "".join(
    f"{k + 1};{(-1) ** k * (2 + k % 3)},0;{k // 6},5;{'=1+1' if k % 2 else '<i>b</i>'}\n"
    for k in range(24)
)


def close_dialog(tab):
    tab.page.get_by_role("dialog").get_by_role("button", name="Close").click()


def test_a_table_opens_with_its_names_as_text_and_a_refused_one_changes_nothing(visit):
    tab = visit("n=20&C=inf")
    tab.more_data().press("Your own data…")
    tab.upload("mine.csv", TABLE.encode())
    tab.press("Use these data")
    tab.expect_points(24)
    assert tab.margin == pytest.approx(4)
    expect(tab.page.locator(".sv-legend").first).to_contain_text("<i>b</i>")
    tab.press("Columns or file…")
    tab.upload("wide.svm", b"1 1:1 99999999:1\n-1 1:2\n")
    expect(tab.page.get_by_role("dialog").get_by_role("alert")).to_contain_text("5,000")
    close_dialog(tab)
    tab.page.reload()
    assert tab.margin == pytest.approx(4)


def test_a_click_on_the_map_moves_the_stage_there(visit):
    tab = visit("dataset=moons&n=40&kernel=rbf")
    tab.press("Tune")
    expect(tab.sentence).to_contain_text("optimistic")
    chart = tab.page.get_by_test_id("chart")
    expect(chart).to_be_in_viewport(ratio=0.99)
    chart.click(position={"x": chart.bounding_box()["width"] - 20, "y": 15})
    expect(tab.page).to_have_url(re.compile("C=10000&gamma=100"))
    tab.press("Errors along C")
    expect(tab.page.locator(".sv-side")).to_contain_text(re.compile("5-fold.*training.*test.*best"))
    tab.share()
    drawn = {
        node.get("class") for node in ElementTree.parse(tab.download("Chart, SVG").path()).iter()
    }
    assert {"error-folds", "error-train", "error-test", "best"} <= drawn


def test_pictures_are_at_slide_size_with_or_without_the_model(visit):
    tab = visit("n=40")
    tab.share()
    for name in ("2D view, PNG", "3D view, PNG"):
        image = Image.open(tab.download(name).path()).convert("RGB")
        assert image.size == (1920, 1080)
        red, _, blue = np.asarray(image, int).reshape(-1, 3).T
        assert (red - blue > 150).sum() > 500 < (blue - red > 100).sum()  # both classes show
    tab.page.get_by_label("With the model").uncheck()
    drawn = {
        node.get("class") for node in ElementTree.parse(tab.download("2D view, SVG").path()).iter()
    }
    assert drawn == {None, "positive", "negative"}


def test_a_scene_comes_back_by_link_and_by_file_and_the_handout_works_offline(
    two_points, visit, tmp_path
):
    tab = two_points()
    tab.press("Zoom in")
    tab.press("Pin")
    tab.press("Edit points")  # closed, as the others will have it
    margin, window = tab.margin, tab.window
    link = tab.link()
    saved = tab.download("Scene file").path().read_bytes()
    tab.download("Handout").save_as(tmp_path / "handout.html")

    by_link, by_file = visit(link), visit("n=20")
    chooser = by_file.page.locator(".sv-root input[type=file]")
    chooser.set_input_files({"name": "cut.json", "mimeType": "text/plain", "buffer": saved[:-20]})
    expect(by_file.page.get_by_role("alert")).to_contain_text("damaged")
    chooser.set_input_files({"name": "scene.json", "mimeType": "text/plain", "buffer": saved})
    for again in (by_link, by_file):
        again.expect_points(2)
        assert (again.margin, again.window) == (margin, window)
        expect(again.page.locator(".sv-pins")).to_contain_text("linear, C = ∞ 2 support vectors")

    paper = visit((tmp_path / "handout.html").as_uri(), offline=True)
    assert paper.margin == pytest.approx(margin)
    paper.page.get_by_role("slider", name=re.compile("^C")).fill(str(round(math.log10(0.01))))
    expect(paper.sentence).to_contain_text("Slack is cheap")
    assert paper.margin == pytest.approx(2 / (0.01 * margin))  # both α are C, so ‖w‖ = C × distance
    expect(paper.lift).to_have_attribute("data-renderer", "canvas only")
    for text in ("1/2", "0x10", "1,000", "-1", "1e999"):
        paper.type("Value of C (λ)", text)
        expect(paper.page.locator(".sv-messages")).to_contain_text(f"“{text}”")
        assert paper.settle().margin == pytest.approx(2 / (0.01 * margin))
    paper.type("Value of C (λ)", "0,001")
    assert paper.settle().margin == pytest.approx(2 / (0.001 * margin))


def test_a_handout_carries_compare_and_opens_its_panels(two_points, visit, tmp_path):
    tab = two_points()
    distance = tab.margin
    tab.press("Compare")
    tab.press("Along C")
    tab.settle().share()
    tab.download("Handout").save_as(tmp_path / "handout.html")
    paper = visit((tmp_path / "handout.html").as_uri(), offline=True)
    paper.page.locator(".sv-tile canvas").first.click()
    expect(paper.sentence).to_contain_text("Slack is cheap")
    assert paper.margin == pytest.approx(2 / (0.01 * distance))  # both α are C
    paper.press("Back to Compare")
    expect(paper.page.locator(".sv-tile")).to_have_count(4)
    paper.page.set_viewport_size({"width": 390, "height": 844})
    assert paper.page.locator(".sv-tile .sv-plot").first.bounding_box()["width"] > 300


def test_a_paste_shows_at_once_its_columns_outlast_a_reload_and_a_scene_opens_there(visit):
    tab = visit("n=20")
    dialog = tab.page.get_by_role("dialog")
    tab.more_data().press("Your own data…")
    dialog.get_by_role("textbox", name="Table").fill(TABLE)
    expect(dialog).to_contain_text("24 rows, 4 columns")
    half = "\n".join(TABLE.splitlines()[:13]).encode()
    test = {"name": "pasted table", "mimeType": "text/plain", "buffer": half}  # the table's name
    dialog.locator(".sv-test input").set_input_files(test)
    expect(dialog).to_contain_text("12 more are test rows")
    tab.press("Use these data")
    tab.expect_points(36)
    tab.settle().reload().press("Columns or file…")
    expect(dialog).to_contain_text(re.compile("24 rows: .* 12 more are test rows"))
    tab.upload("other.json", b'{"a": [1, 2]}')
    expect(dialog.get_by_role("alert")).to_contain_text("JSON")
    scene = (Path(__file__).parents[1] / "samples" / "scene-1.json").read_bytes()
    tab.upload("scene.json", scene)
    tab.expect_points(len(json.loads(scene)["data"]["y"]))
    expect(dialog).to_have_count(0)


ON_A_BARE_HOST = """async () => {
  const { src } = document.querySelector("[src$='embed.js']");
  const from = (path) => import(new URL(`../${path}`, src));
  const { lightHost, lightLink } = await from("hosts/light.js");
  const link = lightLink("./", () => {});
  window.sent = [];
  const ask = (request) => (sent.push(request.file?.content), link.ask(request));
  const place = document.querySelector("main");
  place.replaceChildren();
  const stage = await (await from("stage.js")).mount(place, { ...lightHost, ask });
  const { store, page, navigation, run } = stage;
  const command = stage.command.bind(stage);
  (await from("table/form.js")).showTableForm({ store, page, navigation, run, command });
}"""
DROP = """(dialog, text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "dropped.csv"));
  dialog.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def test_the_form_needs_no_streamlit_and_sends_a_dropped_file_once(visit, server):
    tab = visit(f"{server}embed?n=4")
    tab.page.evaluate(ON_A_BARE_HOST)
    dialog = tab.page.get_by_role("dialog")
    dialog.evaluate(DROP, TABLE)
    tab.press("Remove $a$")
    features = dialog.get_by_role("combobox", name="Features")
    expect(features).to_be_focused()
    features.select_option("id")
    dialog.get_by_role("combobox", name="Class −1").select_option("=1+1")
    expect(dialog.get_by_role("alert")).to_contain_text("must differ")
    dialog.get_by_role("combobox", name="Class +1").select_option("<i>b</i>")
    tab.press("Use these data")
    tab.expect_points(24)
    assert sum(map(bool, tab.page.evaluate("sent"))) == 1


def test_a_table_keeps_its_edits_through_the_form_and_through_another_task(visit):
    tab = visit("n=20")
    rows = "".join(f"{k},{k % 3},{'nw'[k % 2]},{400 + 9 * k}.5\n" for k in range(12))
    tab.bring("rents.csv", f"area,rooms,zone,rent\n{rows}".encode())
    tab.expect_points(12)
    standardise = tab.page.get_by_role("switch", name="Standardise")
    was = standardise.is_checked()
    tab.page.get_by_text("Standardise", exact=True).click()
    expect(tab.page).to_have_url(re.compile("standardize="))
    tab.settle().click((2, 480))
    tab.expect_points(13)
    tab.press("Columns or file…")
    expect(tab.page.get_by_role("dialog")).to_contain_text("Your edits stay")
    tab.press("Use these data")
    expect(tab.page.get_by_role("dialog")).to_have_count(0)
    tab.settle().expect_points(13)

    tab.press("Columns or file…")
    tab.page.get_by_text("ends in a measured number").click()
    expect(tab.page.get_by_role("combobox", name="Target")).to_be_visible()
    tab.press("Use these data")
    tab.expect_points(12)
    expect(tab.page).to_have_url(re.compile("task=regress"))
    tab.settle().reload()
    for task, points in ("Classify", 13), ("Find outliers", 20), ("Classify", 13):
        tab.more_data().page.get_by_role("radiogroup", name="Task").get_by_text(task).click()
        tab.expect_points(points)
    expect(standardise).to_be_checked(checked=not was)


def test_a_canvas_keeps_its_points_when_it_gets_another_class(two_points):
    tab = two_points("dataset=empty&kernel=linear")
    legend, box = tab.page.locator(".sv-legend").first, tab.page.get_by_label("Classes", exact=True)
    tab.type("Classes", "3")
    expect(tab.page.get_by_role("button", name="Click for the next")).to_be_visible()
    tab.settle().reload().expect_points(2)
    expect(box).to_have_value("3")
    tab.press("Undo")
    expect(box).to_have_value("2")
    expect(legend).to_contain_text("+1")
    tab.settle().reload().expect_points(2)
    expect(tab.my_work()).to_have_count(1)


def test_classes_that_are_named_for_colours_are_drawn_in_them(visit):
    def reds(view):
        red, green, blue = np.asarray(
            Image.open(io.BytesIO(view.screenshot())).convert("RGB"), int
        ).T
        return int(((red - green > 130) & (abs(green - blue) < 8)).sum())

    tab = visit("n=4&kernel=linear&C=inf&dataset=linear")
    rows = "".join(f"{k % 2 * 3 + k / 9},{k % 5},{['Blue', 'Red'][k % 2]}\n" for k in range(12))
    tab.bring("colours.csv", rows.encode())
    tab.expect_points(12)
    tab.settle()
    assert min(reds(tab.stage), reds(tab.lift)) > 100
    tab.press("Undo")
    tab.expect_points(4)
    assert reds(tab.settle().stage) < 10  # the red of α has a few such pixels at its edges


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
