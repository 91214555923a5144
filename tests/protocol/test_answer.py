import json
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as some
from sklearn.svm import SVC

from svmviz.data.catalog import generate
from svmviz.data.dataset import Dataset
from svmviz.document.points import data_to_json
from svmviz.document.settings import Settings
from svmviz.document.viewpoint import Viewpoint
from svmviz.protocol.answer import MAX_MESSAGE, answer
from svmviz.protocol.session import Session
from tests.unpacking import unpack

GOOD = {
    "id": 7,
    "ask": "frame",
    "numbers": True,
    "progress": {},
    "knobs": {},
    "settings": Settings(dataset="own", kernel="linear", C=math.inf).to_json(),
    "data": data_to_json(Dataset.of([(-1, 0)], [(2, 0)])),
    "viewpoint": Viewpoint().to_json(),
}


def ask(session=None, **changes):
    session = Session() if session is None else session
    return unpack(answer(json.dumps(GOOD | changes), session))


def test_a_frame_and_a_probe_hold_the_closed_form():
    assert ask()["frame"]["margin"] == pytest.approx(3)
    request = {key: GOOD[key] for key in ("id", "settings", "data")} | {
        "ask": "probe",
        "at": [5, 9],
    }
    probe = unpack(answer(json.dumps(request), Session()))["lines"]
    assert probe == ["f = 3", "a new point here: class +1"]


def test_every_frame_of_a_drag_is_the_fit_that_another_solver_finds():
    X, y = generate("moons", 80, 0.3)
    session = Session()
    for step in range(12):
        X[3] += [0.15, -0.1]
        data, chosen = data_to_json(Dataset(X, y)), Settings(kernel="rbf", C=1 + step).to_json()
        f = ask(session, data=data, settings=chosen)["frame"]["tooltips"]["f"]
        expected = SVC(C=1 + step, gamma=1, tol=1e-10).fit(X, y).decision_function(X)
        assert f == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"ask": "more"}, "ask must be one of"),
        ({"extra": 1}, "unknown field"),
        ({"lesson": "none"}, "lesson must be one of"),
        ({"settings": {"C": 0}}, "C must be a number from 1e-12 to 1e+12, or inf"),
        ({"settings": {"degree": 2.5}}, "whole number"),
        ({"data": GOOD["data"] | {"X": [[0, 0], [1]]}}, "rows of 2 finite numbers"),
        ({"data": GOOD["data"] | {"X": [[0, 0], [1, math.nan]]}}, "finite"),
        ({"data": GOOD["data"] | {"y": [0, 1]}}, "-1 or 1"),
        ({"data": GOOD["data"] | {"held": [2]}}, "row numbers below 2"),
        ({"data": GOOD["data"] | {"X": [[0, 0]] * 5001}}, "the limit is 5,000"),
        ({"settings": {"Cs": [1]}}, "a list of 2 to 6 values"),
        ({"viewpoint": {"box": [[0, 0], [0, 1]]}}, "distinct upper corner"),
        ({"viewpoint": {"size": [1e9, 100]}}, "The width must be"),
    ],
)
def test_a_bad_field_is_named(changes, words):
    assert words in ask(**changes)["error"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("{", "not JSON"),
        ("[" * 9999, "not JSON"),
        ("3", "an object"),
        (" " * (MAX_MESSAGE + 1), "limit"),
    ],
    ids=["cut", "deep", "number", "long"],
)
def test_a_bad_message_gets_an_error(text, words):
    assert words in unpack(answer(text, Session()))["error"]


PLACES = [(key,) for key in GOOD] + [
    (k, inner) for k in ("settings", "data", "viewpoint") for inner in GOOD[k]
]
ANYTHING = some.recursive(
    some.none() | some.booleans() | some.integers() | some.floats() | some.text(max_size=5),
    lambda inner: (
        some.lists(inner, max_size=3) | some.dictionaries(some.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=5,
)


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(some.sampled_from(PLACES), ANYTHING)
def test_any_value_in_any_field_gets_a_frame_or_a_reason(place, value):
    changed = value if len(place) == 1 else GOOD[place[0]] | {place[1]: value}
    reply = ask(**{place[0]: changed})
    assert "frame" in reply or "could not be drawn" not in reply["error"]


def test_points_travel_once_and_then_as_their_hash_and_an_edit():
    session = Session()
    known = ask(session)["hash"]
    for x in (4, 6):  # each edit is since the hash, not since the last edit
        edit = {"at": 1, "remove": 1, "X": [[x, 0]], "y": [1]}
        reply = ask(session, data={"hash": known, "edit": edit})
        assert (reply["frame"]["margin"], reply.get("hash")) == (pytest.approx(x + 1), None)
    edit = {"at": 2, "remove": 0, "X": [[0, 0], [9, 9]], "y": [1, 1], "edited": True}
    longer = ask(session, data={"hash": known, "edit": edit})
    assert longer["frame"]["margin"] == pytest.approx(1)
    whole = GOOD["data"] | {
        "X": [[-1, 0], [2, 0], [0, 0], [9, 9]],
        "y": [-1, 1, 1, 1],
        "edited": True,
    }
    assert known != longer["hash"] == ask(data=whole)["hash"]


def test_a_hash_is_unknown_to_another_visitor_and_after_a_restart():
    named = {"hash": ask()["hash"], "edit": {"at": 0, "remove": 0, "X": [], "y": []}}
    assert ask(data=named) == {"id": 7, "unknown": True}


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        ({"at": 3}, "at must be"),
        ({"remove": 2}, "remove must be"),
        ({"X": [[1, 2, 3]], "y": [1], "features": ["a", "b", "c"]}, "number of features"),
        ({"X": [[0, 0]] * 4999, "y": [1] * 4999}, "the limit is 5,000"),
    ],
    ids=range(4),
)
def test_a_bad_edit_is_named(edit, words):
    session = Session()
    data = {"hash": ask(session)["hash"], "edit": {"at": 1, "remove": 0, "X": [], "y": []} | edit}
    assert words in ask(session, data=data)["error"]


def test_a_pin_carries_its_boundary_settings_and_scores():
    request = {key: GOOD[key] for key in ("id", "settings", "data")} | {"ask": "pin"}
    pin = unpack(answer(json.dumps(request), Session()))["pin"]
    assert np.array(pin["paths"])[0, :, 0] == pytest.approx(0.5)
    assert (pin["name"], pin["scores"]) == ("linear, C = ∞", "2 support vectors · train 100%")
    assert (pin["settings"]["kernel"], pin["settings"]["C"]) == ("linear", "inf")
