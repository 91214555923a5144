"""Lines and curves that are given, in the picture and in its words."""

import math
from dataclasses import replace

import numpy as np
import pytest

from svmviz.data.dataset import Dataset
from svmviz.document.controls import EXERCISE_CONTROLS, worded
from svmviz.document.settings import Settings
from svmviz.document.viewpoint import Viewpoint
from svmviz.drawing.context import FrameContext
from svmviz.drawing.explore import explore
from svmviz.drawing.marks import Label
from svmviz.drawing.marks.boxes import inside
from svmviz.protocol.handout import _still, _title
from tests.drawing.building import named, own, vertices

CIRCLE = "(1+x1)^2 + (2-x2)^2 = 4"


def scene(negative=((0, 0),), positive=((2, 0), (2, 2)), **settings):
    data = Dataset.of(negative, positive, ("x₁", "x₂")[: len(negative[0])])
    return FrameContext(Settings(dataset="own", kernel="linear", **settings), data)


def labels(frame):
    return [mark.text for mark in frame.main.marks if isinstance(mark, Label)]


def test_a_curve_is_drawn_whole_and_gives_each_point_its_f():
    frame = explore(scene(line=CIRCLE))
    at = vertices(frame.main, "own")[:-3]  # the last are the labels'
    assert np.hypot(*(at - [-1, 2]).T) == pytest.approx(2, abs=0.01)
    assert inside(np.array([[-3, 2], [-1, 4], [1, 2], [-1, 0]]), frame.main.box).all()
    assert frame.tooltips["your f"].tolist() == [1, 9, 5]
    assert {"f = 1", "f = 9", "f = 5"} <= {*labels(frame)}


def test_a_curves_inside_has_the_colour_of_its_class():
    main = explore(named(dataset="empty", line=CIRCLE)).main
    assert np.hypot(*(vertices(main, "area-negative") - [-1, 2]).T).max() <= 2.001
    assert np.hypot(*(vertices(main, "area-positive") - [-1, 2]).T).min() >= 1.99


def test_several_lines_have_their_names_and_their_own_margins():
    frame = explore(scene(line="A: x1 = 1; B: 2x1 = 1; C: x2 = 1"))
    shown = {each.label: each.value for each in frame.readouts}
    assert (shown["margin of line A"], shown["margin of line B"]) == ("2", "1")
    assert shown["errors of line C"] == "1"
    assert {"A", "B", "C"} <= {*labels(frame)}
    assert "line A has the widest margin" in frame.sentence


@pytest.mark.parametrize(
    ("measure", "written"),
    [("distance", {"d = 0.707", "d = 2.12"}), ("slack", {"ξ = 2"}), ("f", {"f = −3", "f = 1"})],
)
def test_a_line_gives_each_point_what_is_asked_for(measure, written):
    assert written <= {*labels(explore(scene(line="x1 + x2 = 3", measure=measure)))}


def test_with_one_feature_a_line_is_a_threshold():
    frame = explore(scene([[0]], [[3], [4]], line="2x = 2", queries="9"))
    assert vertices(frame.main, "own")[:, 0] == pytest.approx(1)
    assert frame.readouts[0].value == "2 / 3"
    assert frame.main.box[1, 0] > 9


def test_the_models_error_stays_beside_a_line_and_beside_a_mistake_in_it():
    xor = scene([(0, 0), (1, 1)], [(0, 1), (1, 0)], C=math.inf)
    bare = explore(xor)
    for line, words in (("x1 = 1/2", "gets 2 wrong"), ("x1 =", "something is missing")):
        frame = explore(replace(xor, settings=replace(xor.settings, line=line)))
        assert frame.sentence.startswith(bare.sentence)
        assert words in frame.sentence
        assert frame.offer == bare.offer


@pytest.mark.parametrize("typed", [{"line": "x1 = 50"}, {"queries": "50, 1"}])
def test_the_window_takes_in_what_is_typed(typed):
    context = scene(**typed)
    assert explore(context).main.box[1, 0] > 50
    held = Viewpoint(np.array([[-1.0, -1], [3, 3]]))
    wider = explore(replace(context, viewpoint=held)).main.wider
    assert wider[1, 0] > 50
    assert (wider[0] <= -1).all()
    assert explore(replace(scene(line="x1 = 1"), viewpoint=held)).main.wider is None


def test_a_handout_keeps_the_line_and_the_query_point_and_names_phi():
    context = scene(line="x1 = 1", queries="1, 2")
    still = _still(explore(context).main)
    assert vertices(still, "handle").tolist() == [[1, 2]]
    assert len(vertices(still, "own"))
    mapped = replace(context, settings=replace(context.settings, kernel="phi", phi="(x1, x1x2)"))
    assert "φ(x) = (x₁, x₁·x₂)" in _title(mapped)


@pytest.mark.parametrize("slope", [4, 0.25, -0.25, -4])
def test_a_name_stands_beside_its_line_and_not_along_it(slope):
    marks = explore(scene(line=f"P: x2 = {slope} (x1 - 1)")).main.marks
    ((right, up),) = [mark.side for mark in marks if isinstance(mark, Label) and mark.text == "P"]
    assert right * up * slope < 0


def test_of_several_streets_only_the_widest_is_filled_and_each_has_a_bar_at_its_nearest_point():
    main = explore(scene(line="A: x1 = 1/2; B: x1 = 1; C: x1 = 7/4", hide=("model",))).main
    filled = {mark.style for mark in main.marks} & {"area-own", "area-given-2", "area-given-3"}
    assert filled == {"area-given-2"}
    assert not len(vertices(explore(scene(line="x1 = 1; x1 = 1/2")).main, "area-own"))
    assert vertices(main, "own-width")[:2].tolist() == [[0, 0], [1, 0]]
    assert vertices(main, "given-3-width")[:2].tolist() == [[2, 0], [1.5, 0]]


@pytest.mark.parametrize("compare", ["C", "gamma", "grid", "kernel", "rivals"])
def test_each_panel_of_compare_has_the_given_classifiers_and_the_query_points(compare):
    frame = explore(scene(line=f"A: x1 = 1/2; B: {CIRCLE}", queries="1, 1", compare=compare))
    assert len(frame.tiles) > 1
    for tile in frame.tiles:
        assert vertices(tile.panel, "own")[:, 0] == pytest.approx([0.5, 0.5])
        circle = vertices(tile.panel, "given-2")
        assert np.hypot(*(circle - [-1, 2]).T) == pytest.approx(2, abs=0.01)
        assert vertices(tile.panel, "handle").tolist() == [[1, 1]]
    assert "something is missing" in explore(scene(line="x1 =", compare=compare)).sentence


@pytest.mark.parametrize("compare", [None, "C"])
@pytest.mark.parametrize(
    "data",
    [
        {"dataset": "blobs"},
        {"task": "regress", "dataset": "sine"},
        {"task": "outliers", "dataset": "islands"},
    ],
)
def test_without_two_classes_the_sentence_says_that_they_are_left_out(data, compare):
    bare = explore(named(n=24, compare=compare, **data))
    frame = explore(named(n=24, compare=compare, line="x1 = 0", queries="0, 0", **data))
    left_out = "Given lines and query points need two classes, and are left out."
    assert frame.sentence == f"{bare.sentence} {left_out}"
    assert bare.offer or frame.offer.settings == {"line": "", "queries": ""}


def test_with_three_features_the_sentence_says_that_a_line_is_not_drawn():
    said = explore(own([(0, 0, 0)], [(2, 0, 1)], line="1, 0, 0, -1")).sentence
    assert "separates the classes" in said
    assert said.endswith("Given lines are drawn only with one or two features.")


def test_the_help_of_the_box_tells_of_equations_and_of_several():
    (box, *_) = worded(EXERCISE_CONTROLS["In the picture"], scene().notation)
    assert "equation" in box.help
    assert "Several" in box.help
