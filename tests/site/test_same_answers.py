"""Python in the browser replies as Python here does, whose own tests hold it to other solvers."""

import csv
import io
import itertools
import json

import numpy as np
import pytest
from numpy.testing import assert_allclose

from svmviz.core.kernels.catalog import KERNELS
from svmviz.data.catalog import DATASETS
from svmviz.lessons import LESSONS
from svmviz.protocol.answer import answer
from svmviz.protocol.session import Session
from tests.unpacking import unpack

pytestmark = pytest.mark.slow
ASK = """async (text) => {
  const host = document.querySelector("script[src$='hosts/site.js']").src;
  const { ask } = await import(new URL("../site/start.js", host));
  return JSON.stringify(await ask(JSON.parse(text)));
}"""
SMALL = "dataset=moons&n=30&kernel=rbf&C=3"


@pytest.fixture
def both(tab):
    """The browser's reply and ours."""

    def ask(name, /, **request):
        text = json.dumps({"id": 0, "ask": name, **request})
        there, here = json.loads(tab.page.evaluate(ASK, text)), unpack(answer(text, Session()))
        assert there.get("error") == here.get("error")
        return there, here

    return ask


def opened(both, address):
    there, here = (reply["doc"] for reply in both("open", address=address))
    assert_allclose(there["data"]["X"], here["data"]["X"], rtol=1e-12)
    return here


def words(frame):
    values = [readout["value"] for readout in frame["readouts"]]
    return frame["sentence"], values, [tile["caption"] for tile in frame["tiles"]]


def f_columns(reply):
    rows = list(csv.DictReader(io.StringIO(reply["text"])))
    return np.array([[float(row[k]) for k in row if k.startswith(("f", "votes"))] for row in rows])


@pytest.mark.parametrize("name", [name for name in DATASETS if DATASETS[name].task])
def test_every_data_set_under_every_kernel(both, name):
    address = f"dataset={name}&multiclass=ovr"
    if DATASETS[name].task == "regress":  # one feature, and the default φ needs two
        address += "&phi=(x1,x1*x1)"
    for kernel, (C, nu, n) in itertools.product(KERNELS, [(0.3, 0.1, 150), (200, 0.4, 60)]):
        doc = opened(both, f"{address}&kernel={kernel}&C={C}&nu={nu}&n={n}")
        there, here = (reply["frame"] for reply in both("frame", **doc))
        assert there["readouts"][-1]["value"] == here["readouts"][-1]["value"]  # "exact"
        if isinstance(here["margin"], float):
            assert there["margin"] == pytest.approx(here["margin"], rel=1e-6)
        else:
            assert there["margin"] == here["margin"]
        theirs, ours = map(f_columns, both("export", what="table", **doc))
        assert_allclose(theirs, ours, rtol=1e-5, atol=1e-5, err_msg=f"{kernel} {C}")


@pytest.mark.parametrize(
    ("address", "separable"),
    [("dataset=linear&kernel=linear", True), ("kernel=rbf", True), ("kernel=linear", False)],
)
def test_hard_margins(both, address, separable):
    there, here = (reply["frame"] for reply in both("frame", **opened(both, f"{address}&C=inf")))
    assert words(there) == words(here)
    assert there["margin"] == (pytest.approx(here["margin"], rel=1e-6) if separable else None)


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_step_of_every_lesson(both, lesson):
    doc = opened(both, f"lesson={lesson}")
    for step in range(len(LESSONS[lesson].steps)):
        change = both("turn", step=step, **doc)[1]["change"]
        doc |= {key: doc[key] | change.get(key, {}) for key in ("knobs", "settings")}
        doc["data"] = change.get("data", doc["data"])
        there, here = (reply["frame"] for reply in both("frame", **doc))
        assert len(there["main"]["marks"]) == len(here["main"]["marks"])
        assert there["assessment"] == here["assessment"]


@pytest.mark.parametrize(
    "view",
    ["compare=rivals", "compare=grid", "view=held&holdout=1&rivals=logistic", "view=features"],
)
def test_compare_the_rivals_and_the_other_views(both, view):
    there, here = both("frame", numbers=True, **opened(both, f"{SMALL}&{view}"))
    assert words(there["frame"]) == words(here["frame"])


def test_tune(both):
    there, here = both("chunk", chunk=12, **opened(both, f"{SMALL}&view=map"))
    assert there["chunk"] == here["chunk"]


@pytest.mark.parametrize(
    ("what", "start"),
    [
        ("main", "<svg"),
        ("side", "<svg"),
        ("script", '"""A model'),
        ("scene", '{"format"'),
        ("handout", "<!doctype"),
    ],
)
def test_exports(both, what, start):
    there, here = both("export", what=what, **opened(both, "dataset=linear&n=10"))
    assert there["name"] == here["name"]
    assert start in there["text"][:200]
    assert len(there["text"]) == pytest.approx(len(here["text"]), rel=0.05)


@pytest.mark.parametrize("student", ["Ada", "Zoë Ng"])
def test_a_student_gets_the_same_problems(both, student):
    slides = [s for s in both("deck", name="exercises")[1]["deck"]["slides"] if s["vary"]]
    assert len(slides) == 7
    for slide in slides:
        there, here = (x["doc"] for x in both("open", slide=slide | {"student": student}))
        assert there["data"]["X"] == here["data"]["X"] != slide["data"]["X"]
        assert there["settings"] == here["settings"]
