"""A reply as plain lists and objects: the counterpart of web/client/wire.js."""

import json
import zlib

import numpy as np

from svmviz.protocol.packing import GAP


def unpack(reply):
    if isinstance(reply, str):
        return json.loads(reply)
    content = reply[1:] if reply[:1].islower() else zlib.decompress(reply[1:])
    end = 4 + int.from_bytes(content[:4], "little")

    def revive(value):
        if "span" in value and "dtype" in value:
            start, stop = value["span"]
            return _array(value, content[end + start : end + stop])
        if "grid" in value and "marks" in value:
            grid = value.pop("grid")
            for marks in (value["marks"], *value.get("axes", ())):
                for mark in marks:
                    mark["at"] = grid[slice(*mark["at"])]
        return value

    return json.loads(content[4:end], object_hook=revive)


def _array(description, content):
    dtype = description["dtype"]
    if dtype == "f8":
        return np.frombuffer(content, "<f8").reshape(description["width"], -1).T.ravel().tolist()
    if dtype == "i1":
        return np.cumsum(np.frombuffer(content, np.int8), dtype=np.int8).tolist()
    codes = np.frombuffer(content, np.uint8).reshape(4, -1).T.astype(int) @ 256 ** np.arange(4)
    whole = np.cumsum((codes >> 1) ^ -(codes & 1)).astype(np.int32)
    if dtype == "i4":
        return whole.tolist()
    steps = whole.reshape(len(description["step"]), -1).T
    at = np.array(description["origin"]) + steps * np.array(description["step"])
    return np.where(steps == GAP, np.nan, at).tolist()
