from dataclasses import replace

import pytest

from svmviz.questions.polls import lines_frame
from tests.drawing.building import named, own, vertices

LINES = {
    "0": "through (0.5, 9) and (0.5, -9)",
    "4": "through (0, 0) and (0, 1)",
    "7": "x = 2",
    "9": "through (3, 3) and (4, 3)",
}


def frame(context, revealed, *rounds):
    return lines_frame(replace(context, poll=rounds or [LINES]), revealed)


def told(shown):
    return {seat: each.said for seat, each in shown.assessment.seats.items()}


def test_each_line_is_judged_against_the_hard_margin_once_that_is_revealed():
    context = own([(-1, 0)], [(1, 0)], kernel="rbf")
    hidden, shown = frame(context, False), frame(context, True)
    assert not told(hidden)
    assert not len(vertices(hidden.main, "boundary")) + len(vertices(hidden.side, "boundary"))
    assert shown.margin == pytest.approx(2)
    assert told(shown)["0"] == "Your margin is 1, 50% of the SVM's. That is place 2 of 4."
    assert told(shown)["4"] == "Your margin is 2, 100% of the SVM's. That is place 1 of 4."
    assert told(shown)["7"].startswith("Your line gets 1 point wrong")
    assert shown.assessment.seats["7"].path[::2] == [2, 2]
    assert vertices(shown.side, "bar")[2::4, 1].sum() == len(LINES)


def test_where_no_line_separates_the_errors_are_counted():
    context = own([(-1, 0), (-2, 0), (3, 0)], [(1, 0), (2.5, 0)])
    assert told(frame(context, True))["4"].startswith("Your line gets 1 point wrong, and the SVM's")
    with pytest.raises(ValueError, match="two classes"):
        frame(named(dataset="empty"), True)


def test_each_number_of_errors_has_a_bar_of_its_own_over_its_tick():
    context = own([(-1, 0), (-2, 0), (3, 0)], [(1, 0), (2.5, 0)])
    upright = {str(x): f"x = {x}" for x in (0, 0.5, -1.5)}  # 1, 1 and 2 errors
    bars = vertices(frame(context, False, upright).side, "bar").reshape(-1, 4, 2)
    assert bars[:, :, 0].mean(axis=1) == pytest.approx([0, 1, 2])
    assert bars[:, 2, 1].tolist() == [0, 2, 1]


def test_two_rounds_stand_side_by_side():
    side = frame(own([(-1, 0)], [(1, 0)]), True, LINES, {"7": "x = 0"}).side
    before, now = (vertices(side, style).reshape(-1, 4, 2) for style in ("area", "bar"))
    assert (before[:, 2, 1].sum(), now[:, 2, 1].sum()) == (4, 1)
    assert (before[:, 1, 0] <= now[:, 0, 0] + 1e-12).all()
