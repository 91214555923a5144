"""What a picture or its words could suggest, and is not so."""

import math
from dataclasses import replace

import numpy as np
import pytest

import svmviz
from svmviz.data.dataset import Dataset
from svmviz.decks.copying import scene_as_slide
from svmviz.decks.steps import lesson_of, start_of
from svmviz.document.settings import Settings
from svmviz.document.viewpoint import Camera
from svmviz.drawing.context import FrameContext
from svmviz.drawing.explore import explore
from svmviz.drawing.marks import Label
from svmviz.drawing.marks.boxes import inside
from svmviz.export.picture import second_picture
from svmviz.figures.camera import CameraProjection
from svmviz.figures.flatten import flat_axes
from svmviz.figures.svg import USUAL
from svmviz.lessons import LESSONS
from tests.decks.writing import deck_of
from tests.drawing.building import named, own
from tests.lessons.reference import at_step, changed, pressed, shown_number


@pytest.mark.parametrize("azimuth", [-130, -90, -55, -20, 160])
@pytest.mark.parametrize("elevation", [0, 3])
def test_from_the_side_the_bottom_of_the_bowl_is_over_zero(azimuth, elevation):
    panel = explore(named(dataset="rings")).side()
    project = CameraProjection(panel, Camera(azimuth, elevation), USUAL.rect_3d)
    zeros = [m.at[0, 0] for m in flat_axes(panel, project) if getattr(m, "text", "") == "0"]
    assert zeros[-1] == pytest.approx(project(np.zeros((1, 3)))[0, 0])


def test_the_legend_does_not_say_that_only_ringed_points_are_on_the_margin():
    def legend(*classes):
        marks = explore(own(*classes, C=math.inf)).main.marks
        return [(mark.name, len(mark.at)) for mark in marks if mark.style == "on-margin"]

    assert legend([[0, 0]], [[2, 0], [5, 5]]) == [("on the margin", 2)]
    # (0, 1) is on the margin too, but w = (1, 0) leaves it no α.
    assert legend([[0, 0], [0, 1]], [[2, 0]]) == [("on the margin, with α > 0", 2)]


@pytest.mark.parametrize(("kernel", "bowl"), [("linear", False), ("lift", True)])
def test_a_question_shows_the_bowl_only_if_its_model_uses_it(kernel, bowl):
    copied = scene_as_slide(named(dataset="linear", n=10, kernel=kernel))
    (slide,) = deck_of(copied.replace("```scene\n", '```scene\nask = "w"\n')).slides
    assert (lesson_of(slide).compose(start_of(slide)).side is not None) == bowl


def test_the_exported_machines_have_no_axes_and_ask_for_no_click():
    svg = second_picture(named(dataset="blobs"))
    assert "A vs B" in svg
    assert "Choose" not in svg
    assert ">200<" not in svg


def test_an_empty_comparison_says_what_a_click_does():
    assert "Choose a panel" in explore(named(dataset="empty", compare="C")).sentence


def test_an_open_machine_or_panel_has_a_way_back():
    assert explore(named(dataset="blobs")).back is None
    assert explore(named(dataset="blobs", machine=1)).back.settings["machine"] is None
    (slide,) = deck_of('## Rivals\n\n```scene\ndataset = "moons"\ncompare = "rivals"\n```\n').slides
    lesson, start = lesson_of(slide), start_of(slide)
    assert lesson.compose(start).back is None
    for tile in lesson.compose(start).tiles:
        opened = Settings.from_json(start.settings.to_json() | tile.settings)
        back = lesson.compose(replace(start, settings=opened)).back
        assert Settings.from_json(opened.to_json() | back.settings) == start.settings


def test_the_first_step_on_losses_has_no_chart_and_gives_nothing_away():
    lesson = LESSONS["losses"]
    first = at_step(lesson, 0)
    assert lesson.compose(first).sentence == "The solid line is the SVM's."
    assert "not moved at all" in lesson.compose(pressed(lesson, "Send it far", first)).sentence
    assert "chart" in lesson.compose(at_step(lesson, 1)).sentence


def test_pegasos_states_lambda_and_a_bias_that_stays():
    lesson = LESSONS["pegasos"]
    assert [shown_number(lesson.compose(at_step(lesson, k)), "λ") for k in range(3)] == [0.5] * 3
    # At A = (1, 2), f = 1 + 2 + 4, so it does not pull.
    typed = changed(at_step(lesson, 3), {"start": "1, 1, 4", "order": "A", "rate": "0.1"})
    assert lesson.compose(typed).formulas[-1].endswith("b = 4")
    unnamed = replace(at_step(lesson, 3), data=Dataset.of([(0, 0)], [(1, 1)]))
    assert lesson.compose(unnamed).sentence.startswith("Update 2")


def test_the_cap_on_the_shares_has_its_label_inside_the_chart():
    lesson = LESSONS["hulls"]
    chart = lesson.compose(changed(at_step(lesson, lesson.challenge_step), C=0.05)).side
    (cap,) = (mark for mark in chart.marks if isinstance(mark, Label))
    assert inside(cap.at, chart.box * 0.99).all()


@pytest.mark.parametrize("y", [1, -1])
@pytest.mark.parametrize(("C", "alpha"), [(math.inf, 0.2), (1, 0.2), (0.1, 0.1)])
def test_with_a_fixed_b_one_point_is_enough(y, C, alpha):
    """α = min(C, 1/‖x‖²), and w = α y x."""
    data = Dataset(np.array([[1.0, 2]]), np.array([y]), ("x₁", "x₂"))
    context = FrameContext(Settings(dataset="empty", kernel="linear", bias=0, C=C), data)
    for fit in (context.solution, svmviz.fit([[1, 2]], [y], C, bias=0)):
        assert fit.w == pytest.approx(alpha * y * np.array([1, 2]))
    assert "Try" not in explore(context).sentence
    assert "two classes" in explore(changed(context, bias=None)).sentence
