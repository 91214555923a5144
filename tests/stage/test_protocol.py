import base64
import gc
import json
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as some
from sklearn.svm import SVC

from svmviz.data.dataset import Dataset
from svmviz.data.generated import generate
from svmviz.drawing.situation import Workspaces
from svmviz.stage.protocol import MAX_MESSAGE, answer
from svmviz.stage.shelf import for_browser
from svmviz.stage.wire import mathml
from svmviz.state.points import data_to_json
from svmviz.state.settings import Settings
from svmviz.state.viewpoint import Viewpoint

GOOD = {
    "id": 7,
    "ask": "frame",
    "space": True,
    "theme": "dark",
    "scale": 1,
    "knobs": {},
    "settings": Settings(kernel="linear", C=math.inf).to_json(),
    "data": data_to_json(Dataset.of([(-1, 0)], [(2, 0)])),
    "view": Viewpoint().to_json(),
}


def ask(workspaces=None, **changes):
    workspaces = Workspaces() if workspaces is None else workspaces
    return json.loads(answer(json.dumps(GOOD | changes), workspaces))


def test_a_frame_and_a_probe_hold_the_closed_form():
    assert ask()["frame"]["margin"] == pytest.approx(3)
    request = {key: GOOD[key] for key in ("id", "settings", "data")} | {
        "ask": "probe",
        "at": [5, 9],
    }
    probe = json.loads(answer(json.dumps(request), Workspaces()))["probe"]
    assert probe == {"f": pytest.approx(3), "class": "+1"}


def test_every_frame_of_a_drag_is_the_fit_that_another_solver_finds():
    X, y = generate("moons", 80, 0.3)
    workspaces = Workspaces()
    for step in range(12):
        X[3] += [0.15, -0.1]
        data, chosen = data_to_json(Dataset(X, y)), Settings(kernel="rbf", C=1 + step).to_json()
        f = ask(workspaces, data=data, settings=chosen, space=False)["frame"]["facts"]["f"]
        expected = SVC(C=1 + step, gamma=1, tol=1e-10).fit(X, y).decision_function(X)
        assert np.frombuffer(base64.b64decode(f["bdata"])) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"ask": "more"}, "ask must be one of"),
        ({"extra": 1}, "unknown field"),
        ({"lesson": "none"}, "lesson must be one of"),
        ({"settings": {"C": 0}}, "C must be a number from 0.001 to 10000, or inf"),
        ({"settings": {"degree": 2.5}}, "whole number"),
        ({"data": GOOD["data"] | {"X": [[0, 0], [1]]}}, "rows of 2 finite numbers"),
        ({"data": GOOD["data"] | {"X": [[0, 0], [1, math.nan]]}}, "finite"),
        ({"data": GOOD["data"] | {"y": [0, 1]}}, "-1 or 1"),
        ({"data": GOOD["data"] | {"held": [2]}}, "row numbers below 2"),
        ({"data": GOOD["data"] | {"X": [[0, 0]] * 5001}}, "the limit is 5,000"),
        ({"data": {"token": "stale"}}, "no longer on the server"),
        ({"view": {"box": [[0, 0], [0, 1]]}}, "distinct upper corner"),
        ({"view": {"size": [1e9, 100]}}, "The width must be"),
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
    assert words in json.loads(answer(text, Workspaces()))["error"]


PLACES = [(key,) for key in GOOD] + [
    (k, inner) for k in ("settings", "data", "view") for inner in GOOD[k]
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


def test_a_wide_table_is_fitted_by_its_token_for_as_long_as_it_is_held():
    data = Dataset(
        np.repeat([[0.0], [1.0]], 20, axis=0) * np.ones(900), np.repeat([-1, 1], 20), ("c",) * 900
    )
    sent = for_browser(data)
    assert "X" not in sent
    assert ask(data=sent)["frame"]["margin"] == pytest.approx(30)
    del data
    gc.collect()
    assert "no longer" in ask(data=sent)["error"]


def test_formulas_of_one_shape_keep_their_own_numbers():
    for a, b in (("1.25", "0.5"), ("7.5", "12.75")):
        markup = mathml(rf"\tfrac12 \cdot {{{a}}}^2 = -{b}\times 10^{{-3}}")
        assert markup.index(f"<mn>{a}</mn>") < markup.index(f"<mn>{b}</mn>")
