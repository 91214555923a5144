"""A data set as JSON: the form it has in the browser, in messages and in scene files."""

from typing import Any

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.errors import UserError
from svmviz.core.scaling import Scaling
from svmviz.data.dataset import LETTERS, MAX_FEATURES, MAX_POINTS, Dataset, labels_of
from svmviz.document.fields import Flag, Number, Text, read_array, read_object, refusal

NAME, POINT_NAME = Text(1000), Text(20)
KEYS = (
    "name",
    "features",
    "classes",
    "X",
    "y",
    "weights",
    "held",
    "separate_test",
    "scaling",
    "edited",
    "names",
)


def data_to_json(data: Dataset) -> dict[str, Any]:
    weights = {} if data.weights is None else {"weights": data.weights.tolist()}
    return description(data) | {"X": data.X.tolist(), "y": data.y.tolist()} | weights


def description(data: Dataset) -> dict[str, Any]:
    """All but the rows."""
    scaling = data.scaling and {key: array.tolist() for key, array in vars(data.scaling).items()}
    return {
        "name": data.name,
        "features": list(data.features),
        "classes": list(data.classes),
        "held": data.held.tolist(),
        "separate_test": data.separate_test,
        "scaling": scaling,
        "edited": data.edited,
    } | ({"names": list(data.names)} if data.names else {})


def data_from_json(value: object) -> Dataset:
    given = read_object("data", value, KEYS)
    return _dataset(given, *_rows(given))


def edited(data: Dataset, edit: object) -> Dataset:
    """The edit's rows replace `remove` rows from `at`, and its other fields replace theirs."""
    given = read_object("edit", edit, (*KEYS, "at", "remove"))
    at = int(Number(0, len(data.y), whole=True).read("at", given.get("at")))
    end = at + int(Number(0, len(data.y) - at, whole=True).read("remove", given.get("remove")))
    if given == {"at": at, "remove": 0, "X": [], "y": []}:
        return data
    given = description(data) | given
    X, y, weights = _rows(given)
    if X.shape[1] != data.X.shape[1]:
        raise UserError("An edit cannot change the number of features.")
    check_size(len(data.y) - (end - at) + len(y))
    before = data.X, data.y, np.ones(len(data.y)) if data.weights is None else data.weights
    parts = zip(before, (X, y, weights), strict=True)
    X, y, weights = (np.concatenate([old[:at], new, old[end:]], dtype=float) for old, new in parts)
    return _dataset(given, X, y, weights)


def check_size(rows: int) -> None:
    if rows > MAX_POINTS:
        raise UserError(f"There are {rows:,} points; the limit is {MAX_POINTS:,} in a picture.")


def _rows(given: dict[str, Any]) -> tuple[Floats, Floats, Floats]:
    features, rows = _names("features", given.get("features"), 1, MAX_FEATURES), given.get("X")
    check_size(len(rows) if isinstance(rows, list) else 0)
    X = read_array("X", rows, (None, len(features)))
    y = read_array("y", given.get("y"), (len(X),))
    if given.get("weights") is None:
        return X, y, np.ones(len(X))
    weights = read_array("weights", given["weights"], (len(X),))
    if (weights < 0).any():
        raise refusal("Each weight", "0 or more", float(weights.min()))
    return X, y, weights


def _dataset(given: dict[str, Any], X: Floats, y: Floats, weights: Floats) -> Dataset:
    features = _names("features", given.get("features"), 1, MAX_FEATURES)
    classes = _names("classes", given.get("classes"), 0, len(LETTERS))
    if len(classes) == 1:
        raise refusal("classes", f"a list of 2 to {len(LETTERS)} names, or empty", list(classes))
    labels = labels_of(len(classes))
    if len(strange := y[(y != np.array(labels)[:, None]).all(axis=0)]):
        raise refusal("Each label in y", " or ".join(map(str, labels)), float(strange[0]))
    held = read_array("held", given.get("held", []), (None,))
    if ((held < 0) | (held >= len(X)) | (held % 1 != 0)).any():
        raise refusal("held", f"a list of row numbers below {len(X)}", given["held"])
    names = _names("names", given.get("names", []), 0, len(X))
    return Dataset(
        X,
        y.astype(int),
        features,
        classes,
        NAME.read("name", given.get("name", "")),
        np.unique(held).astype(int),
        scaling_from_json(given.get("scaling"), len(features)),
        Flag().read("edited", given.get("edited", False)),
        weights if (weights != 1).any() else None,
        Flag().read("separate_test", given.get("separate_test", False)),
        tuple(POINT_NAME.read("A point's name", name) for name in names),
    )


def _names(name: str, value: object, fewest: int, most: int) -> tuple[str, ...]:
    if not isinstance(value, list) or not fewest <= len(value) <= most:
        count = f"{fewest} to {most}" if fewest < most else most
        raise refusal(name, f"a list of {count} names", value)
    return tuple(NAME.read(f"Each of the {name}", item) for item in value)


def scaling_from_json(value: object, features: int) -> Scaling | None:
    if value is None:
        return None
    given = read_object("scaling", value, ("center", "spread"))
    center, spread = (read_array(k, given.get(k), (features,)) for k in ("center", "spread"))
    if not (spread > 0).all():
        raise refusal("spread", "positive", given["spread"])
    return Scaling(center, spread)
