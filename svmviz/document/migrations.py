"""Scenes of earlier format versions, rewritten as the next version."""

import math
from collections.abc import Callable
from typing import Any

from svmviz.document.fields import read_array, read_object

SceneJson = dict[str, Any]


def _from_version_1(document: SceneJson) -> SceneJson:
    """The ghost becomes a pin without scores, and Plotly's camera keeps its direction."""
    keys = ("box", "stretch", "size", "camera", "ghost")
    view = dict(read_object("view", document.get("view", {}), keys))
    ghost = view.pop("ghost", [])
    view["pins"] = [] if ghost == [] else [{"paths": ghost}]
    if view.get("camera") is not None:
        camera = read_object("camera", view["camera"], ("eye", "center", "up"))
        eye, center = (read_array(key, camera.get(key), (3,)) for key in ("eye", "center"))
        x, y, z = (eye - center).tolist()
        view["camera"] = {
            "azimuth": math.degrees(math.atan2(y, x)),
            "elevation": math.degrees(math.atan2(z, math.hypot(x, y))),
        }
    return document | {"view": view}


def _unchanged(document: SceneJson) -> SceneJson:
    """Versions 3 and 4 only add keys and values."""
    return document


MIGRATIONS: dict[int, Callable[[SceneJson], SceneJson]] = {
    1: _from_version_1,
    2: _unchanged,
    3: _unchanged,
}
