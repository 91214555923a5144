import base64
import csv
import io
import json
import math
import re
import zlib
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import svmviz
from svmviz.cli import main
from svmviz.core.kernels.catalog import KERNELS
from svmviz.data.dataset import Dataset
from svmviz.document.settings import Settings
from svmviz.drawing.context import FrameContext
from svmviz.drawing.explore import details, explore
from svmviz.export.picture import picture, second_picture
from svmviz.export.script import script
from svmviz.export.table import table_csv
from svmviz.figures.plotly3d import notebook_figure
from svmviz.protocol.handout import handout
from tests.drawing.building import named, own

NAMES, CLASSES = ("<b>x</b></script>", '$a$ """\nraise SystemExit'), ("=1+1", "@home & co")


def awkward(**settings):
    context = own([(-1, 0), (-3, 0)], [(1, 0)], **settings)
    return replace(
        context, data=replace(context.data, features=NAMES, classes=CLASSES, name="</title>.csv")
    )


def run(context):
    found = {}
    exec(script(context, context.solution), found)
    return found


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(
    "settings",
    [{"dataset": "moons", "n": 80}, {"dataset": "wine", "holdout": True, "balanced": True, "C": 3}],
    ids=["moons", "wine"],
)
def test_the_script_refits_the_same_f(kernel, settings):
    context = named(kernel=kernel, gamma=0.7, coef0=0.5, **settings)
    found = run(context)
    assert found["f"] == pytest.approx(context.solution.f, abs=2e-3)
    assert found["f_on_screen"](found["Z"]) == pytest.approx(found["f"], abs=2e-3)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(("kernel", "coef0"), [("lift", 1), ("poly", 1), ("poly", 0)])
def test_the_script_carries_the_model_where_svc_loses_it_and_says_why(kernel, coef0, capsys):
    rng = np.random.default_rng(0)
    data = Dataset.of(rng.normal([400, 180], 25, (20, 2)), rng.normal([450, 180], 25, (20, 2)))
    context = FrameContext(Settings(dataset="own", kernel=kernel, coef0=coef0), data)
    found = {}
    exec(script(context, context.solution).replace("max_iter=20000000", "max_iter=200000"), found)
    assert found["f_on_screen"](found["Z"]) == pytest.approx(context.solution.f, abs=1e-6)
    assert "7 digits of each kernel value. Here these reach" in capsys.readouterr().out


def test_the_script_has_a_hard_margin_and_keeps_names_as_text():
    found = run(awkward(C=math.inf))
    assert found["f"] == pytest.approx([-1, -3, 1])
    assert (found["feature_names"], found["class_names"]) == (
        list(NAMES),
        {-1: CLASSES[0], 1: CLASSES[1]},
    )


def test_the_table_has_the_closed_form_and_no_formulas():
    header, *rows = csv.reader(io.StringIO(table_csv(awkward()).decode("utf-8-sig")))
    assert header == [*NAMES, "class", "f", "alpha", "xi", "role"]
    assert [row[2] for row in rows] == ["'=1+1", "'=1+1", "'@home & co"]
    assert np.array([row[3:6] for row in rows], float) == pytest.approx(
        np.array([[-1, 0.5, 0], [-3, 0, 0], [1, 0.5, 0]]), abs=1e-9
    )
    assert [row[6] for row in rows] == ["on the margin", "outside the margin", "on the margin"]


def test_the_picture_is_svg_with_names_as_text_and_the_model_is_optional():
    def groups(context):
        root = ElementTree.fromstring(picture(context))
        assert {NAMES[0], *CLASSES} <= {node.text for node in root.iter()}
        return {node.get("class"): node for node in root.iter() if node.get("class")}

    drawn = groups(awkward())
    ends = np.array(re.findall(r"[\d.]+", drawn["boundary"][0].get("d")), float)
    left, right = (
        np.array(re.findall(r"[\d.]+", drawn[s][0].get("d")), float)[0]
        for s in ("margin-negative", "margin-positive")
    )
    assert ends[::2] == pytest.approx([(left + right) / 2] * 2, abs=0.02)
    assert float(drawn["positive"][0][0].get("cx")) == pytest.approx(right, abs=0.02)
    assert set(groups(awkward(hide=("model",)))) == {"positive", "negative"}


@pytest.mark.parametrize(
    ("settings", "style"),
    [
        ({"kernel": "lift"}, "paraboloid"),
        ({"view": "surface"}, "relief"),
        ({"view": "map"}, "own-margin"),
    ],
    ids=str,
)
def test_the_second_view_is_svg_too_and_stays_on_the_slide(settings, style):
    root = ElementTree.fromstring(second_picture(awkward(**settings)))
    assert style in {node.get("class") for node in root.iter()}
    for node in root.iter():
        if node.tag.endswith("path"):
            numbers = np.array(re.findall(r"-?[\d.]+", node.get("d")), float)
            assert 0 <= numbers.min() <= numbers.max() <= 960


def test_compare_is_one_picture_with_a_heading_for_each_panel():
    root = ElementTree.fromstring(picture(awkward(compare="C", Cs=(0.25, 7.0))))
    assert {"C = 0.25", "C = 7"} <= {node.text for node in root.iter()}
    assert [node.get("class") for node in root.iter()].count("boundary") == 2


def margins_in(page):
    """Each reply's settings, with its frame's margin."""
    for reply in json.loads(re.search(r'id="content">(.*?)</script>', page)[1])["replies"]:
        inflated = zlib.decompress(base64.b64decode(reply["frame"])[1:])
        text = inflated[4 : 4 + int.from_bytes(inflated[:4], "little")]
        yield reply["when"], json.loads(text)["frame"]["margin"]


def test_the_handout_holds_an_exact_fit_for_every_stop():
    page = handout(awkward(C=0.3))
    assert "<title>&lt;/title&gt;.csv: an SVM" in page
    margins = {float(when["C"]): margin for when, margin in margins_in(page)}
    assert {0.3, math.inf} <= margins.keys()
    # Between ±1, w = 2C until that reaches 1. Below C = 0.1 the point at −3 could join in.
    for C, margin in margins.items():
        if C >= 0.1:
            assert margin == pytest.approx(2 / min(2 * C, 1))


def test_the_handout_holds_every_pair_of_c_and_gamma_down_to_the_present_one():
    pair = Dataset.of([[-0.5, 0]], [[0.5, 0]])
    page = handout(FrameContext(Settings(dataset="own", kernel="rbf", gamma=0.002), pair))
    replies = list(margins_in(page))
    hard = {when["gamma"]: margin for when, margin in replies if when["C"] == "inf"}
    assert len(replies) == 16 * len(hard) == 16 * 11
    assert sorted(hard)[:3] == [0.001, 0.002, 0.01]
    for gamma, margin in hard.items():  # the distance of the two points in feature space
        assert margin == pytest.approx(math.sqrt(2 - 2 * math.exp(-gamma)))


@pytest.mark.parametrize("plot", ["plot_boundary", "plot_lift"])
def test_notebook_figures_name_the_labels_as_text(plot):
    solution = svmviz.fit([[0, 0], [2, 0]], ["<b>42</b>", "$41$"], C=math.inf)
    traces = {trace.meta: trace for trace in getattr(svmviz, plot)(solution).data}
    assert traces["positive"].name == "&lt;b&gt;42&lt;/b&gt;"
    assert traces["negative"].name == "&#36;41&#36;"
    assert list(traces["positive"].x) == [0]
    assert np.array(traces["boundary"].x) == pytest.approx(1)


def test_a_data_frame_names_the_axes_and_its_columns_cannot_be_swapped():
    frame = pd.DataFrame({"age": [0, 2], "pay": [1, 1]})
    solution = svmviz.fit(frame, ["no", "yes"])
    assert svmviz.plot_boundary(solution).layout.xaxis.title.text == "age"
    assert solution.predict(frame).tolist() == ["no", "yes"]
    with pytest.raises(ValueError, match="The columns must be"):
        solution.predict(frame[["pay", "age"]])
    with pytest.raises(ValueError, match=r"result of svmviz\.fit, .*got DataFrame"):
        svmviz.plot_lift(frame)


def test_3d_titles_have_neither_entities_nor_whole_tags():
    scene = notebook_figure(explore(awkward()).side(), {})["layout"]["scene"]
    title = scene["xaxis"]["title"]["text"]
    assert title.replace("\u2060", "") == NAMES[0]
    assert "<b>" not in title


def test_a_picture_says_why_it_has_no_boundary():
    data = Dataset.of([[0, 0], [4, 0], [0, 4], [4, 4]], [[2, 2]])
    assert "The best w is 0" in picture(
        FrameContext(Settings(dataset="own", kernel="linear"), data)
    )


def test_the_export_command_puts_compare_into_a_handout(tmp_path):
    (table := tmp_path / "pair.csv").write_text("x,y,label\n-1,0,a\n1,0,b\n")
    assert main(["export", str(tmp_path / "a.html"), "--file", str(table), "--compare", "C"]) == 0
    page = (tmp_path / "a.html").read_text("utf-8")
    margins = {when["C"]: margin for when, margin in margins_in(page) if not when["compare"]}
    assert margins == pytest.approx({C: 2 / min(2 * C, 1) for C in (0.01, 0.1, 1, 100)})
    assert len(page) < 850_000  # KaTeX and its fonts take 220 kB


def test_the_export_command_writes_both_kinds(tmp_path):
    table = tmp_path / "pay.csv"
    table.write_text("age,pay,buys\n20,30,no\n25,20,no\n50,60,yes\n")
    assert main(["export", str(tmp_path / "a.svg"), "--file", str(table), "--C", "inf"]) == 0
    assert ">yes</text>" in (tmp_path / "a.svg").read_text("utf-8")
    assert (
        main(
            ["export", str(tmp_path / "a.html"), "--dataset", "xor", "--n", "20", "--kernel", "rbf"]
        )
        == 0
    )
    assert "<h1>XOR: an SVM with the rbf kernel</h1>" in (tmp_path / "a.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("export a.doc", ".png or .gif"),
        ("export a.svg --C 0", "--C must be"),
        ("export a.svg --kernel linear --C inf", "separates"),
        ("export missing/a.svg", "cannot write"),
        ("export a.svg --label y", "need --file"),
        ("export a.svg --split 0", "got --split"),
        ("open missing.csv", "missing.csv"),
        ("open missing.json", "missing.json"),
        ("--port 70000", "--port must be"),
    ],
)
def test_a_bad_command_exits_2_with_one_line(arguments, words, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(arguments.split()) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert words in line
    assert not list(tmp_path.iterdir())


def test_a_standardised_regressions_script_gives_f_in_the_targets_units():
    x = np.arange(5.0)
    data = Dataset.unlabelled(np.column_stack([x, 100 + 30 * x]), ("weight", "mpg"))
    settings = Settings("regress", "own", kernel="linear", C=100, epsilon=0)
    context, found = FrameContext(settings, data.prepared(True, False, 0)), {}
    exec(script(context, context.fit), found)
    assert found["f_on_screen"](found["features"](np.array([[10.0]]))) == pytest.approx([400])
    assert found["f"] == pytest.approx(found["y"], abs=0.1)
    assert found["y"].tolist() == [100, 130, 160, 190, 220]


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(
    ("start", "kernel"), [(1e3, "poly"), (1.7e9, "lift"), (1.7e9, "rbf")], ids=str
)
def test_the_script_keeps_f_far_from_the_origin(start, kernel):
    data = Dataset.of([[start], [start + 2]], [[start + 1]], ("t",))
    context, found = FrameContext(Settings(dataset="own", kernel=kernel, C=math.inf), data), {}
    exec(script(context, context.fit).replace("max_iter=20000000", "max_iter=1000"), found)
    assert found["f_on_screen"](found["Z"]) == pytest.approx([-1, -1, 1], abs=1e-5)


def test_the_numbers_do_not_sum_f_from_alpha_where_doubles_cannot():
    def formula(start):
        data = Dataset.of([[start], [start + 2]], [[start + 1]], ("t",))
        return details(FrameContext(Settings(dataset="own", kernel="poly"), data)).formulas[-1]

    assert "K(x_k, x)" in formula(0)
    assert "K(x_k, x)" not in formula(1000)


def test_whatever_shows_alpha_says_that_it_is_not_unique():
    context = own([(0, 0), (0, 1)], [(2, 0), (2, 1)], C=math.inf)
    assert "α is not unique" in " ".join(details(context).notes)
    assert "α is not unique" in table_csv(context).decode()
    assert "α is not unique" in script(context, context.fit)
    assert "α is not unique" in explore(context).tooltips["note"]
