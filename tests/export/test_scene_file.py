import base64
import json
import math
import zlib
from pathlib import Path

import numpy as np
import pytest

from svmviz.data.dataset import Dataset
from svmviz.state.scenefile import (
    Scene,
    scene_from_file,
    scene_from_link,
    scene_to_file,
    scene_to_link,
)
from svmviz.state.settings import Settings
from svmviz.state.source import dataset_for
from svmviz.state.viewpoint import Viewpoint

SAMPLES = Path(__file__).parents[1] / "samples"
VERSION_1 = (SAMPLES / "scene-1.json").read_bytes()
LINK_1 = (SAMPLES / "link-1.txt").read_text().strip()


@pytest.mark.parametrize("way", ["file", "link", "saved again", "linked again"])
def test_version_1_opens_whole(way):
    scene = scene_from_link(LINK_1) if way == "link" else scene_from_file(VERSION_1)
    if way == "saved again":
        scene = scene_from_file(scene_to_file(scene))
    if way == "linked again":
        scene = scene_from_link(scene_to_link(scene))
    settings, data, view = scene
    assert (settings.kernel, settings.C, settings.gamma, settings.degree) == (
        "poly",
        math.inf,
        0.5,
        2,
    )
    assert (settings.coef0, settings.view, settings.hide) == (1.5, "features", ("fill",))
    assert settings.standardize and settings.holdout and settings.balanced
    assert data.X.tolist() == [[20, 30000], [30, 35000.5], [50, 90000], [60, 0.1], [25, 31000]]
    assert (data.y.tolist(), data.held.tolist()) == ([-1, -1, 1, 1, -1], [4])
    assert (data.name, data.features, data.classes) == (
        "pay.csv",
        ("age", "<b>€</b>"),
        ("no", "=1+1"),
    )
    assert (data.scaling.center.tolist(), data.scaling.spread.tolist()) == (
        [40, 40000],
        [15, 30000],
    )
    assert view.box.tolist() == [[10, -5000], [70, 100000]]
    assert view.camera["eye"] == [1, -2, 0.5]
    assert [piece.tolist() for piece in view.ghost] == [[[40, 0], [41, 90000]]]


def test_the_default_rings_fit_a_link_and_many_points_are_offered_the_file():
    rings = Scene(Settings(), dataset_for(Settings()), Viewpoint())
    assert np.array_equal(scene_from_link(scene_to_link(rings)).data.X, rings.data.X)
    many = Dataset(np.random.RandomState(0).rand(3000, 2), np.tile([-1, 1], 1500))
    with pytest.raises(ValueError, match=r"3,000 points are too many.*scene file"):
        scene_to_link(rings._replace(data=many))


def changed(**parts):
    return json.dumps(json.loads(VERSION_1) | parts).encode()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (VERSION_1[:-40], "damaged: it is not complete JSON"),
        (b"\xff\x00\xfe", "damaged"),
        (b"[1, 2]", "not an svmviz scene"),
        (changed(version=2, future=True), "newer svmviz.*version 2"),
        (changed(version="one"), "damaged: version must be"),
        (changed(settings={"kernel": "tree"}), "damaged: kernel must be one of"),
        (changed(settings={"dataset": "iris", "x": 9}), "damaged: x and y"),
        (changed(data=None), "damaged: data must be an object"),
    ],
    ids=range(8),
)
def test_a_bad_file_gets_its_cause(content, words):
    with pytest.raises(ValueError, match=words):
        scene_from_file(content)


def test_a_cut_or_swollen_link_is_refused():
    for text in (LINK_1[:-9], LINK_1[:50] + "AAAA" + LINK_1[54:], "é", ""):
        with pytest.raises(ValueError, match="link is damaged"):
            scene_from_link(text)
    with pytest.raises(ValueError, match="20 MB"):
        scene_from_link(base64.urlsafe_b64encode(zlib.compress(bytes(21_000_000))).decode())


def test_settings_round_trip_through_the_address():
    query = {
        "dataset": "moons",
        "n": "60",
        "kernel": "rbf",
        "C": "inf",
        "gamma": "2",
        "hide": "fill,slack",
    }
    settings, notices = Settings.from_query(query)
    assert (settings.C, settings.n, notices) == (math.inf, 60, [])
    assert settings.to_query() == query
