"""No label is printed over another, at a phone's size or a laptop's."""

from dataclasses import replace
from importlib.resources import files
from itertools import combinations

import numpy as np
import pytest

from svmviz.decks.steps import lesson_of, start_of
from svmviz.document.viewpoint import Viewpoint
from svmviz.drawing.explore import explore
from svmviz.drawing.marks import Label, Panel, Points, label
from svmviz.drawing.marks.boxes import widened
from svmviz.drawing.marks.labels import FIXED, with_labels_placed
from svmviz.drawing.marks.styles import STYLES
from svmviz.lessons import LESSONS, TITLES
from tests.decks.writing import deck_of
from tests.drawing.building import named
from tests.lessons.reference import at_challenge, at_step, pressed

PHONE, LAPTOP = Viewpoint(size=(325, 265), scale=0.85), Viewpoint(size=(560, 520))
SIZES = pytest.mark.parametrize("viewpoint", [PHONE, LAPTOP], ids=["phone", "laptop"])
SQUARE = np.array([[0.0, 0], [400, 400]])


def boxes(panel, viewpoint, em=0.55):
    """The letters of each label as the painter's rule sets them, in a font of this mean width."""
    size, seen = np.array(viewpoint.size), widened(panel.box, panel.ratio, viewpoint.size)
    for mark in panel.marks:
        if isinstance(mark, Label):
            anchor = (mark.at[0] - seen[0]) / np.ptp(seen, axis=0) * size
            text, side = STYLES[mark.style].text * viewpoint.scale, np.array(mark.side)
            letters = text * np.array([em * len(mark.text) / 2, 0.45])
            half = np.array([letters[0] + 0.3 * text, 0.8 * text])
            push = np.where(abs(side) > 1, side, (2.5 * side).clip(-1, 1))
            if ((anchor >= 0) & (anchor <= size)).all():
                yield mark, (anchor + push * half).clip(half, size - half), letters


def overprinted(panel, viewpoint):
    return [
        (a.text, b.text)
        for (a, at, half), (b, other, size) in combinations(boxes(panel, viewpoint), 2)
        if (abs(at - other) < half + size).all() and not {a.style, b.style} <= {*FIXED}
    ]


def texts(panel):
    return [mark.text for mark in panel.marks if isinstance(mark, Label)]


def faults(frame, viewpoint):
    """Labels that overlap, and labels that are lost."""
    placed = frame.seen_from(viewpoint)
    pairs = [(frame.main, placed.main), (frame.side, placed.side)]
    return [
        fault
        for before, after in pairs
        if isinstance(before, Panel)
        for fault in [*overprinted(after, viewpoint), *({*texts(before)} - {*texts(after)})]
    ]


def slide_frames(slide, viewpoint):
    lesson, start = lesson_of(slide), replace(start_of(slide), viewpoint=viewpoint)
    for step in range(len(lesson.steps)):
        yield lesson.compose(replace(start, knobs={**start.knobs, "step": step}))


@SIZES
def test_the_names_of_forty_points_all_have_room(viewpoint):
    scene = 'dataset = "linear"\nn = 40\nkernel = "linear"\nask = "support"'
    (slide,) = deck_of(f"## Which?\n\n```scene\n{scene}\n```\n").slides
    for frame in slide_frames(slide, viewpoint):
        assert len(texts(frame.main)) >= 40
        assert overprinted(frame.main, viewpoint)
        assert not faults(frame, viewpoint)


@SIZES
def test_every_stage_of_the_exercises(viewpoint):
    for slide in deck_of(files("svmviz.decks.shipped").joinpath("exercises.md").read_text()).slides:
        for frame in slide_frames(slide, viewpoint) if slide.data else ():
            assert not faults(frame, viewpoint), slide.title


@SIZES
@pytest.mark.parametrize("name", TITLES)
def test_every_step_of_a_lesson_and_its_answer(name, viewpoint):
    lesson = LESSONS[name]
    steps = [at_step(lesson, k) for k in range(lesson.challenge_step + 1)]
    for context in (*steps, pressed(lesson, "answer", at_challenge(lesson))):
        frame = lesson.compose(replace(context, viewpoint=viewpoint))
        assert not faults(frame, viewpoint), context.knobs["step"]


@SIZES
@pytest.mark.parametrize("seed", range(4))
def test_names_measures_and_query_points_together(seed, viewpoint):
    typed = {"line": "x1 + x2 = 0", "measure": "distance", "queries": "0, 0; 0.1, 0"}
    context = named(dataset="overlapping", kernel="linear", n=10, seed=seed, **typed)
    data = replace(context.data, names=tuple("ABCDEFGHIJ"))
    frame = explore(replace(context, data=data, viewpoint=viewpoint))
    assert len(texts(frame.main)) >= 22
    assert not faults(frame, viewpoint)


def test_a_label_that_has_room_stays_where_it_asks_to_be():
    marks = [label("text", (100, 100), "one", (0, 2)), label("text", (300, 100), "two", (1, 0))]
    assert list(with_labels_placed(Panel(marks, SQUARE), (400, 400)).marks) == marks


def test_a_name_leaves_another_point_in_sight():
    points = Points("dot", np.array([[200.0, 200], [200, 226]]))
    panel = Panel([points, label("text", (200, 200), "A", (0, 2))], SQUARE)
    ((_, middle, half),) = boxes(with_labels_placed(panel, (400, 400)), Viewpoint(size=(400, 400)))
    assert (abs(points.at - middle) > half + 4).any(axis=1).all()


def test_a_far_label_is_tied_to_its_anchor_and_one_without_room_is_left_out():
    crowd = [label("text", (200, 200), f"number {k}", (0, 1)) for k in range(200)]
    placed = with_labels_placed(Panel(crowd, SQUARE), (400, 400))
    assert 12 < len(texts(placed)) < 200
    assert not overprinted(placed, Viewpoint(size=(400, 400)))
    (leaders,) = (mark.at for mark in placed.marks if mark.style == "leader")
    assert (leaders[::3] == 200).all()
