"""The Streamlit pages, under AppTest."""

import json
from pathlib import Path

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from svmviz.core.kernels import KERNELS
from svmviz.drawing.situation import Workspaces
from svmviz.lessons import LESSONS
from svmviz.stage.protocol import answer
from svmviz.state.settings import DATASETS

ROOT = Path(__file__).parents[1]


def visit(**query):
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=60)
    app.query_params.update(query)
    app.session_state["numbers"] = True
    app.run()
    assert not app.exception
    return app


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("dataset", DATASETS)
def test_every_data_set_under_every_kernel(dataset, kernel):
    app = visit(dataset=dataset, kernel=kernel)
    assert not app.warning
    state = app.session_state["explore"].to_json()
    request = {
        "id": 1,
        "ask": "frame",
        "space": True,
        "settings": state["settings"],
        "data": state["data"],
    }
    reply = json.loads(answer(json.dumps(request), Workspaces()))
    assert reply["frame"]["sentence"]
    assert reply["space"]["data"] or not state["data"]["y"]
    if state["data"]["y"] and kernel != "sigmoid":
        assert reply["frame"]["readouts"][-1]["value"].endswith("✓")
        assert "P = " in app.latex[0].value


@pytest.mark.parametrize(
    "query",
    [
        {"C": "-1"},
        {"C": "nan"},
        {"n": "1e9"},
        {"dataset": "<b>"},
        {"lesson": "none"},
        {"scene": "abc"},
        {"dataset": "iris", "x": "4"},
    ],
    ids=str,
)
def test_a_bad_address_falls_back_with_a_notice(query):
    app = visit(**query)
    assert len(app.warning) == 1
    settings = app.session_state["explore"].settings
    assert (settings.C, settings.n, settings.x) == (1, 400, None)


def test_only_data_controls_change_the_data_and_the_address_follows():
    app = visit(n="40")
    before = app.session_state["explore"].data.X
    app.toggle(key="balanced").set_value(True).run()
    app.checkbox(key="show_fill").uncheck().run()
    assert app.session_state["explore"].data.X is before
    app.number_input(key="seed").set_value(5).run()
    assert not np.array_equal(app.session_state["explore"].data.X, before)
    assert set(app.query_params) == {"n", "seed", "balanced", "hide"}


def test_real_data_are_standardised_by_default_only_where_ranges_are_unlike():
    assert visit(dataset="wine").toggle(key="standardize").value
    app = visit(dataset="iris")
    assert not app.toggle(key="standardize").value
    app.selectbox(key="iris_x").set_value(4).run()
    assert app.session_state["explore"].data.features == ("petal width (cm)", "petal length (cm)")


@pytest.mark.parametrize("kernel", ["linear", "lift"])
def test_coefficients_in_the_original_units_give_the_same_f(kernel):
    app = visit(dataset="wine", kernel=kernel)
    *w, b = app.dataframe[0].value["original units"]
    now = app.session_state["explore"].fitted()
    terms = np.c_[now.data.X, now.data.X**2][:, : len(w)]
    assert terms @ w + b == pytest.approx(now.solution.f, abs=1e-8)


def test_next_leads_through_all_twelve_lessons_and_on_to_explore():
    app, seen = visit(), []
    press(app, "Lessons →")
    while "lesson" in app.query_params:
        seen.append(app.selectbox(key="lesson").value)
        press(app, "Next →")
    assert seen == list(LESSONS)
    assert " ".join(seen) == (
        "best-line margin plane support hulls soft-margin lift dual kernel representer "
        "beyond-vectors smo"
    )


def test_open_in_explore_carries_the_points():
    app = visit(lesson="margin")
    press(app, "Open in Explore")
    assert np.array_equal(app.session_state["explore"].data.X, LESSONS["margin"].data().X)


def test_open_in_explore_carries_what_the_knobs_have_made_of_the_points():
    app = visit(lesson="soft-margin")
    app.session_state["lessons"]["soft-margin"].knobs["units"] = 10
    press(app, "Open in Explore")
    expected = 10 * LESSONS["soft-margin"].data().X
    assert pytest.approx(expected) == app.session_state["explore"].data.X
