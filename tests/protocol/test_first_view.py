"""The view under the finger comes first, and is that of the whole frame."""

import json

import numpy as np
import pytest
from numpy.testing import assert_equal
from sklearn.svm import SVC

from svmviz.lessons import TITLES
from svmviz.protocol.answer import answer
from svmviz.protocol.session import Session
from tests.decks.asking import ask
from tests.unpacking import unpack

ADDRESSES = [
    "dataset=rings&kernel=lift",
    "dataset=moons&kernel=rbf&queries=0,0&line=x1=x2",
    "dataset=blobs&k=3&kernel=linear",
    "task=regress",
    "task=outliers",
    "lesson=margin",
]


def drafted(address):
    doc = ask("open", address=f"{address}&n=60")["doc"]
    return {name: doc[name] for name in ("lesson", "settings", "data", "knobs")} | {"draft": True}


@pytest.mark.parametrize("address", ADDRESSES)
def test_the_first_view_is_the_frames_own(address):
    first, whole = ask("firstView", **drafted(address)), ask("frame", **drafted(address))["frame"]
    assert_equal(first["main"], whole["main"])
    assert first["margin"] == whole["margin"]


def test_a_coarse_draft_has_fewer_points_on_its_curves_and_the_exact_fit():
    request = drafted("dataset=moons&kernel=rbf&gamma=1&C=1")
    fine, coarse = (ask("firstView", **request, detail=detail) for detail in (1, 0.45))
    sizes = [sum(np.size(mark["at"]) for mark in each["main"]["marks"]) for each in (fine, coarse)]
    assert sizes[1] < sizes[0]
    X = np.array(request["data"]["X"])
    fit = SVC(gamma=1, tol=1e-9).fit(X, request["data"]["y"])
    K = np.exp(-np.square(fit.support_vectors_[:, None] - fit.support_vectors_).sum(axis=2))
    margin = 2 / np.sqrt(fit.dual_coef_[0] @ K @ fit.dual_coef_[0])
    assert coarse["margin"] == pytest.approx(margin, rel=1e-5)


def test_a_view_that_is_out_of_sight_is_left_out():
    request = drafted(ADDRESSES[0])
    assert ask("frame", **request)["frame"]["side"]
    assert ask("frame", **request, side=False)["frame"]["side"] is None


@pytest.mark.parametrize("address", [*ADDRESSES[:-1], *(f"lesson={name}" for name in TITLES)])
def test_the_rest_of_a_frame_is_what_would_have_come_with_its_first_view(address):
    request, session = drafted(address), Session()
    for what, after in (("firstView", False), ("frame", True)):
        reply = unpack(
            answer(json.dumps({"id": 1, "ask": what, "after": after, **request}), session)
        )
    assert "error" not in reply
    assert_equal(reply["frame"], ask("frame", **request)["frame"])
