"""A data set as JSON: the form it has in the browser, in messages and in scene files."""

from typing import Any

import numpy as np

from svmviz.core.fitting import MAX_POINTS
from svmviz.core.scaling import Scaling
from svmviz.data.dataset import Dataset
from svmviz.state.fields import Flag, Text, read_array, read_object, refusal

MAX_FEATURES = 1000
NAME = Text(1000)
KEYS = ("name", "features", "classes", "X", "y", "held", "scaling", "edited")


def data_to_json(data: Dataset) -> dict[str, Any]:
    scaling = data.scaling and {key: array.tolist() for key, array in vars(data.scaling).items()}
    return {
        "name": data.name,
        "features": list(data.features),
        "classes": list(data.classes),
        "X": data.X.tolist(),
        "y": data.y.tolist(),
        "held": data.held.tolist(),
        "scaling": scaling,
        "edited": data.edited,
    }


def data_from_json(value: object) -> Dataset:
    given = read_object("data", value, KEYS)
    features = _names("features", given.get("features"), 1, MAX_FEATURES)
    negative, positive = _names("classes", given.get("classes"), 2, 2)
    rows = given.get("X")
    if isinstance(rows, list) and len(rows) > MAX_POINTS:
        raise ValueError(f"There are {len(rows):,} points; the limit is {MAX_POINTS:,}.")
    X = read_array("X", rows, (None, len(features)))
    y = read_array("y", given.get("y"), (len(X),))
    if (np.abs(y) != 1).any():
        raise refusal("Each label in y", "-1 or 1", float(y[np.abs(y) != 1][0]))
    held = read_array("held", given.get("held", []), (None,))
    if ((held < 0) | (held >= len(X)) | (held % 1 != 0)).any():
        raise refusal("held", f"a list of row numbers below {len(X)}", given["held"])
    return Dataset(
        X,
        y.astype(int),
        features,
        (negative, positive),
        NAME.read("name", given.get("name", "")),
        np.unique(held).astype(int),
        _scaling(given.get("scaling"), len(features)),
        Flag().read("edited", given.get("edited", False)),
    )


def _names(name: str, value: object, fewest: int, most: int) -> tuple[str, ...]:
    if not isinstance(value, list) or not fewest <= len(value) <= most:
        count = f"{fewest} to {most}" if fewest < most else most
        raise refusal(name, f"a list of {count} names", value)
    return tuple(NAME.read(f"Each of the {name}", item) for item in value)


def _scaling(value: object, features: int) -> Scaling | None:
    if value is None:
        return None
    given = read_object("scaling", value, ("center", "spread"))
    center, spread = (read_array(k, given.get(k), (features,)) for k in ("center", "spread"))
    if not (spread > 0).all():
        raise refusal("spread", "positive", given["spread"])
    return Scaling(center, spread)
