"""What an address, a change of data or an entry of the first release's storage opens."""

import json

import pytest

from svmviz.core.kernels.catalog import KERNELS
from svmviz.data.catalog import DATASETS
from svmviz.document.settings import Settings
from svmviz.lessons import LESSONS
from svmviz.protocol.answer import answer
from svmviz.protocol.session import Session
from tests.unpacking import unpack


def ask(what, **request):
    return unpack(answer(json.dumps({"id": 1, "ask": what} | request), Session()))


def opened(address):
    return ask("open", address=address)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("dataset", DATASETS)
def test_every_data_set_under_every_kernel(dataset, kernel):
    opening = opened(f"dataset={dataset}&kernel={kernel}")
    assert not opening["notices"]
    frame = ask("frame", numbers=True, **opening["doc"])["frame"]
    filled = bool(opening["doc"]["data"]["y"])
    assert frame["sentence"]
    if frame["side"]["kind"] == "Panel3D":
        assert ask("figure", **opening["doc"])["figure"]["data"] or not filled
    if (
        filled
        and kernel == "phi"
        and len(opening["doc"]["data"]["features"])
        < 2 + (opening["doc"]["settings"]["task"] == "regress")
    ):
        assert (
            "uses feature 2" in frame["sentence"]
        )  # which the first formula has, and these points lack
    elif filled and kernel != "sigmoid":
        assert frame["readouts"][-1]["value"] == "✓"
        first = "P" if len(opening["doc"]["data"]["classes"]) == 2 else r"\text{gap"
        assert frame["numbers"]["formulas"][0].startswith(first)


def test_a_bare_address_has_the_released_defaults():
    settings = opened("")["doc"]["settings"]
    released = {"dataset": "rings", "n": 400, "seed": 0, "kernel": "lift", "C": 1, "gamma": 1}
    released |= {"degree": 3, "coef0": 1, "view": "auto", "hide": [], "holdout": False}
    assert released.items() <= settings.items()
    assert opened("kernel=linear")["doc"]["settings"]["view"] == "auto"
    assert opened("dataset=empty")["doc"]["settings"]["kernel"] == "lift"


@pytest.mark.parametrize(
    "address",
    [
        *("C=-1", "C=nan", "n=1e9", "dataset=<b>", "lesson=none", "scene=abc", "dataset=iris&x=4"),
        *("present=maybe", "compare=n", "Cs=1,banana"),
    ],
)
def test_a_bad_address_falls_back_with_a_notice(address):
    opening = opened(address)
    assert len(opening["notices"]) == 1
    assert opening["doc"]["settings"] | {"dataset": "rings"} == Settings().to_json()


def test_work_is_kept_under_what_decides_its_points_and_nothing_else():
    def slots(*addresses):
        return len({opened(address)["slot"] for address in addresses})

    assert slots("", "noise=0.1", "C=3&x=2&holdout=true") == 1
    assert slots("dataset=iris", "dataset=iris&seed=4&n=20&x=3", "dataset=iris&neg=2&pos=1") == 1
    assert slots("", "seed=1", "n=20", "noise=0.2", "dataset=iris", "dataset=iris&pos=3") == 6


def test_edited_points_follow_a_swap_of_axes_and_classes():
    doc = opened("dataset=iris")["doc"]
    doc["data"] |= {"X": [[1, 2], [3, 5]], "y": [-1, 1], "edited": True}
    doc["viewpoint"]["pins"] = [{"paths": [[[0, 1], [2, 3]]]}]
    swapped = ask("adapt", to={"dataset": "iris", "x": 4, "y": 3, "neg": 2, "pos": 1}, **doc)
    assert (swapped["data"]["X"], swapped["data"]["y"]) == ([[2, 1], [5, 3]], [1, -1])
    assert swapped["data"]["classes"] == ["versicolor", "setosa"]
    assert swapped["viewpoint"]["pins"][0]["paths"] == [[[1, 0], [3, 2]]]
    scaled = ask("adapt", to={"dataset": "iris", "standardize": True}, **doc)["data"]
    assert scaled["scaling"] == {"center": [2, 3.5], "spread": [1, 1.5]}
    assert "X" not in scaled
    assert "data" not in ask("adapt", to={"dataset": "iris", "seed": 9}, **doc)


POINTS = {"features": ["x", "y"], "classes": ["a", "b"], "X": [[0, 1], [2, 3]], "y": [-1, 1]}


@pytest.mark.parametrize(
    ("slot", "address"),
    [
        ("moons 60 0.15 7", "dataset=moons&n=60&seed=7"),
        ("iris 4 3 1 3", "dataset=iris&x=4&y=3&pos=3"),
        ("empty", "dataset=empty"),
        ('own ["my pay.csv",["x","y"],["a","b"]]', "dataset=own"),
        ("lesson margin", "lesson=margin"),
        ("lesson lift", "lesson=lift"),
    ],
)
def test_an_entry_of_the_first_release_is_found_at_its_address(slot, address):
    entry = {"slot": slot, "data": POINTS, "settings": {"standardize": None, "holdout": False}}
    opening = ask("open", entry=entry)
    assert opening["slot"] == opened(address)["slot"]
    assert opening["doc"]["data"]["X"] == POINTS["X"]
    assert ask("frame", **opening["doc"])["frame"]["sentence"]


def test_open_in_explore_carries_what_the_knobs_have_made_of_the_points():
    doc = opened("lesson=soft-margin")["doc"]
    doc["knobs"]["units"] = 10
    carried = ask("openInExplore", **doc)
    assert carried["layout"]["lesson"] is None
    assert pytest.approx(10 * LESSONS["soft-margin"].data().X) == carried["doc"]["data"]["X"]


def test_the_lessons_are_in_their_released_order():
    assert " ".join(lesson["name"] for lesson in opened("")["layout"]["lessons"]) == (
        "best-line margin plane support hulls soft-margin lift dual kernel representer "
        "beyond-vectors smo pegasos losses choosing many-classes regression one-class"
    )
