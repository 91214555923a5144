import base64
import json
import math
import zlib
from dataclasses import astuple
from pathlib import Path

import numpy as np
import pytest

from svmviz.data.dataset import Dataset
from svmviz.document.scenefile import (
    Scene,
    scene_from_file,
    scene_from_link,
    scene_to_file,
    scene_to_link,
)
from svmviz.document.settings import Settings
from svmviz.document.source import dataset_for
from svmviz.document.viewpoint import Viewpoint

SAMPLES = Path(__file__).parents[1] / "samples"
VERSION_1 = (SAMPLES / "scene-1.json").read_bytes()
LINK_1 = (SAMPLES / "link-1.txt").read_text().strip()


@pytest.mark.parametrize("version", [1, 2, 3, 4])
@pytest.mark.parametrize("way", ["file", "link", "saved again", "linked again"])
def test_every_version_opens_whole(way, version):
    if way == "link":
        scene = scene_from_link((SAMPLES / f"link-{version}.txt").read_text().strip())
    else:
        scene = scene_from_file((SAMPLES / f"scene-{version}.json").read_bytes())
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
    pin = view.pins[0]
    assert view.story == (2 if version >= 3 else None)
    assert (settings.measure, settings.fade) == (
        ("distance", True) if version == 4 else ("none", False)
    )
    assert [path.tolist() for path in pin.paths] == [[[40, 0], [41, 90000]]]
    if version == 1:  # its eye is at (1, −2, ½), and its ghost has no scores
        direction = math.degrees(math.atan2(-2, 1)), math.degrees(math.atan2(0.5, math.sqrt(5)))
        assert astuple(view.camera) == pytest.approx((*direction, 1))
        assert (len(view.pins), pin.settings, pin.scores) == (1, None, "")
    else:
        assert astuple(view.camera) == (-60, 15, 1.5)
        assert (pin.settings["C"], pin.name, pin.scores) == (
            math.inf,
            "linear, C = ∞",
            "train 100%",
        )
        assert (settings.compare, settings.Cs, settings.planes) == ("C", (0.5, math.inf), True)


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
        (changed(version=5, future=True), "newer svmviz.*version 5"),
        (changed(version="one"), "damaged: version must be"),
        (changed(settings={"kernel": "tree"}), "damaged: kernel must be one of"),
        (changed(settings={"dataset": "iris", "x": 9}), "damaged: x and y"),
        (changed(data=None), "damaged: data must be an object"),
        (changed(view={"camera": {"eye": "far"}}), "damaged: eye must be"),
        (b"[" + b"[]," * 800_000 + b"[]]", "more parts than a scene can have"),
    ],
    ids=range(10),
)
def test_a_bad_file_gets_its_cause(content, words):
    with pytest.raises(ValueError, match=words):
        scene_from_file(content)


def test_a_cut_or_swollen_link_is_refused():
    for text in (LINK_1[:-9], LINK_1[:50] + "AAAA" + LINK_1[54:], "é", ""):
        with pytest.raises(ValueError, match="link is damaged"):
            scene_from_link(text)
    with pytest.raises(ValueError, match="6 MB"):
        scene_from_link(base64.urlsafe_b64encode(zlib.compress(bytes(21_000_000))).decode())


def test_settings_are_read_from_the_address():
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
    assert settings.hide == ("fill", "slack")
