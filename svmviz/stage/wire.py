"""A scene as JSON for the browser. Arrays travel in Plotly's base64 form, {dtype, bdata}."""

import base64
import json
import math
import re
from functools import lru_cache
from typing import Any

import numpy as np
from latex2mathml.converter import convert

from svmviz.drawing.marks import Frame, Heatmap, Mark, Panel

Json = dict[str, Any]
_DECIMAL = re.compile(r"(?<![\w.^])\d+\.\d+(?![\w.])")
_STAND_IN = "0.00000000"


def dumps(value: object) -> str:
    return json.dumps(value, default=_encode, allow_nan=False, separators=(",", ":"))


def _encode(value: object) -> object:
    if isinstance(value, np.generic):
        return value.item()
    if not isinstance(value, np.ndarray):
        raise TypeError(f"A {type(value).__name__} cannot be sent to the stage.")
    dtype = "i1" if value.dtype == np.int8 else "i4" if value.dtype.kind in "iu" else "f8"
    return {"dtype": dtype, "bdata": base64.b64encode(value.astype("<" + dtype).tobytes()).decode()}


def frame(scene: Frame) -> Json:
    """All of a scene but its 3D view."""
    margin = scene.margin
    return {
        "main": _panel(scene.main),
        "side": _panel(scene.side) if isinstance(scene.side, Panel) else None,
        "hasSpace": callable(scene.side),
        "readouts": [vars(readout) for readout in scene.readouts],
        "formulas": [mathml(formula) for formula in scene.formulas],
        "sentence": scene.sentence,
        "offer": scene.offer and vars(scene.offer),
        "facts": {name: _column(column) for name, column in scene.facts.items()},
        "margin": "Infinity" if margin == math.inf else margin,
        "solved": bool(scene.solved),
    }


def _panel(panel: Panel) -> Json:
    return vars(panel) | {
        "marks": [_mark(m) for m in panel.marks],
        "box": panel.box.tolist(),
        "targets": [vars(target) for target in panel.targets],
    }


def _mark(mark: Mark) -> Json:
    encoded = vars(mark) | {"kind": type(mark).__name__}
    if isinstance(mark, Heatmap):
        encoded |= {"values": (127 * mark.values).astype(np.int8), "shape": mark.values.shape}
    return encoded


def _column(column: Any) -> object:
    if isinstance(column, np.ndarray):
        return column
    codes = {name: code for code, name in enumerate(dict.fromkeys(column))}
    return {"names": list(codes), "codes": np.fromiter(map(codes.__getitem__, column), int)}


def mathml(latex: str) -> str:
    """A formula for the browser. Its shape is converted once; only the numbers change in a drag."""
    numbers = iter(_DECIMAL.findall(latex))
    return re.sub(
        re.escape(_STAND_IN), lambda _: next(numbers), _shape(_DECIMAL.sub(_STAND_IN, latex))
    )


@lru_cache(maxsize=2048)
def _shape(latex: str) -> str:
    return convert(latex)
