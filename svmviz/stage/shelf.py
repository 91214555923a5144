"""Tables too large to travel with every request. The browser holds a token for them instead."""

import secrets
from typing import Any
from weakref import WeakKeyDictionary, WeakValueDictionary

from svmviz.data.dataset import Dataset
from svmviz.state.fields import Text, read_object
from svmviz.state.points import data_from_json, data_to_json

MOST_VALUES = 20_000  # rows × features; two features always fit

# A table stays on the shelf for as long as its visitor's session refers to it.
_tables: WeakValueDictionary[str, Dataset] = WeakValueDictionary()
_tokens: WeakKeyDictionary[Dataset, str] = WeakKeyDictionary()


def for_browser(data: Dataset) -> dict[str, Any]:
    if data.X.size <= MOST_VALUES:
        return data_to_json(data)
    token = _tokens.setdefault(data, secrets.token_urlsafe(18))
    _tables[token] = data
    return {"token": token, "classes": list(data.classes), "n": len(data.y)}


def from_browser(value: object) -> Dataset:
    if not isinstance(value, dict) or "token" not in value:
        return data_from_json(value)
    given = read_object("data", value, ("token", "classes", "n"))
    data = _tables.get(Text(100).read("token", given["token"]))
    if data is None:
        raise ValueError("This table is no longer on the server. Open its file again.")
    return data
