"""A frame in the shape that `packing.py` sends, and `messages/shapes.py` declares."""

import json
import math
from itertools import chain
from typing import Any, cast

import numpy as np

from svmviz.document.notation import Notation
from svmviz.document.settings import settings_json
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Frame, Heatmap, Mark, Mesh, Panel, Panel3D, Picture, Text, Tile
from svmviz.drawing.marks.named_colors import named_colors
from svmviz.drawing.text.details import Details
from svmviz.figures.camera import axes
from svmviz.protocol.messages import replies, shapes
from svmviz.protocol.packing import Quantized, plain

Json = dict[str, Any]
STEPS, DRAFT_STEPS = 4096, 1024  # at least, along each side of a panel's box


def dumps(value: object) -> str:
    """JSON of a value that holds no array."""
    return json.dumps(value, default=plain, allow_nan=False, separators=(",", ":"))


def packable(
    frame: Frame, context: FrameContext, details: Details | None = None, draft: bool = False
) -> shapes.Frame:
    picture = _picture(frame.seen_from(context.viewpoint), context, draft)
    text = _text(frame, context.notation, details)
    return {**picture, **text, "assessment": frame.assessment}


def first_view(picture: Picture) -> replies.FirstViewReply:
    return {"main": _panel(picture.main, DRAFT_STEPS), "margin": _margin(picture)}


def _margin(picture: Picture) -> float | str | None:
    return "Infinity" if picture.margin == math.inf else picture.margin


def _picture(picture: Picture, context: FrameContext, draft: bool) -> shapes.Picture:
    """Its coordinates are no finer than a screen can show.

    A draft, for a hand that is moving, is coarser still and has no tooltips.
    """
    steps, tooltips = (DRAFT_STEPS, {}) if draft else (STEPS, picture.tooltips)
    work = picture.computation
    return {
        "main": _panel(picture.main, steps, with_marks=not picture.tiles),
        "side": _side(picture, steps),
        "tiles": [_tile(tile, steps) for tile in picture.tiles],
        "columns": picture.columns,
        "views": picture.views,
        "computation": {"key": work.key, "chunks": work.chunks} if work else None,
        "tooltips": {name: _column(column) for name, column in tooltips.items()},
        "notable": np.flatnonzero(np.asarray(tooltips.get("α", [])) > 0),
        "margin": _margin(picture),
        "colors": named_colors(context.data.classes),
    }


def _text(text: Text, terms: Notation, details: Details | None) -> shapes.Text:
    return {
        "title": text.title,
        "readouts": text.readouts,
        "formulas": list(text.formulas),
        "sentence": text.sentence,
        "offer": text.offer,
        "back": text.back,
        "numbers": cast(shapes.Numbers, vars(details)) if details else None,
        "readings": text.readings,
        "inUse": text.in_use,
        "stated": _stated(terms),
    }


def _stated(terms: Notation) -> dict[str, shapes.Converted]:
    found = {}
    for quantity in (each for each in (terms.penalty, terms.width) if each.unit):
        value = getattr(terms.settings, quantity.setting)
        numbers = settings_json({"value": value, "shown": quantity.shown(value)})
        found[quantity.setting] = cast(shapes.Converted, numbers | {"unit": quantity.unit})
    return found


def _on_grid(panel: Json, steps: int) -> Any:
    """The marks' coordinates move into one array, from which the stage puts them back."""
    if not panel["marks"]:
        return panel
    marks, end = list(chain(panel["marks"], *panel.get("axes", ()))), 0
    box = np.array(panel["box"], float)
    parts = [mark["at"].reshape(-1, box.shape[1]) for mark in marks]
    panel["grid"] = Quantized(np.concatenate(parts), box, steps)
    for mark, part in zip(marks, parts, strict=True):
        mark["at"] = [end, end := end + len(part)]
        if mark.get("values") is not None:  # half as many shades look the same, and pack smaller
            mark["values"] = mark["values"] - np.fmod(mark["values"], 2)
    return panel


def _side(picture: Picture, steps: int) -> Any:
    if callable(picture.side):
        return _panel_3d(picture.side(), steps)
    return picture.side and _panel(picture.side, steps)


def _panel(panel: Panel, steps: int, with_marks: bool = True) -> Any:
    marks = list(map(_mark, panel.marks)) if with_marks else []
    boxes = {
        "box": panel.box.tolist(),
        "wider": None if panel.wider is None else panel.wider.tolist(),
    }
    return _on_grid(vars(panel) | {"kind": "Panel", "marks": marks} | boxes, steps)


def _panel_3d(panel: Panel3D, steps: int) -> Any:
    kept = {name: getattr(panel, name) for name in ("titles", "note", "camera", "profile", "story")}
    drawn = {
        "kind": "Panel3D",
        "marks": list(map(_mark, panel.marks)),
        "axes": [list(map(_mark, axis)) for axis in axes(panel)],
        "box": panel.box.tolist(),
        "aspect": panel.aspect.tolist(),
    }
    return _on_grid(kept | drawn, steps)


def _tile(tile: Tile, steps: int) -> Any:
    values = [vars(value) | {"control": value.control.to_json()} for value in tile.values]
    margin = None if tile.margin == math.inf else tile.margin
    return vars(tile) | {"panel": _panel(tile.panel, steps), "values": values, "margin": margin}


def _mark(mark: Mark) -> Json:
    encoded = vars(mark) | {"kind": type(mark).__name__}
    if isinstance(mark, Heatmap | Mesh) and mark.values is not None:
        encoded |= {"values": (127 * mark.values).astype(np.int8), "shape": mark.values.shape}
    return encoded


def _column(column: Any) -> object:
    if isinstance(column, np.ndarray):
        return column
    codes = {name: code for code, name in enumerate(dict.fromkeys(column))}
    return {"names": list(codes), "codes": np.fromiter(map(codes.__getitem__, column), np.int8)}
