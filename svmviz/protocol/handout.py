"""One HTML file that works offline: both views and sliders, or Compare, over fits made here."""

import base64
import html
import json
import math
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any
from urllib.parse import quote

import numpy as np

from svmviz import export
from svmviz.core.kernels.catalog import KERNELS
from svmviz.core.kernels.typed import typed_text
from svmviz.document import controls
from svmviz.document.notation import Notation
from svmviz.document.points import description
from svmviz.document.scenefile import Scene
from svmviz.document.settings import CHARTS, read_settings, settings_json
from svmviz.document.source import title_of
from svmviz.drawing.context import FrameContext, Workspaces
from svmviz.drawing.explore import details, explore
from svmviz.drawing.marks import Offer, Panel, Points, Tile
from svmviz.drawing.text.numbers import number
from svmviz.katex import files as katex
from svmviz.protocol import packing, wire
from svmviz.protocol.layout import controls_json, document, layout
from svmviz.web.files import PREFIX, modules, style

SIZE: tuple[float, float] = (560, 500)
PAGE_SIZE = (1180, 440)  # of all the panels of Compare
MANY_POINTS = 1000  # past this, the sliders have half as many stops
# Those of KaTeX's fonts that "The numbers" has a use for.
FONTS = ("Main-Regular", "Math-Italic", "Size1-Regular", "Size2-Regular", "Size4-Regular")
# A browser has no Streamlit to read KaTeX from, so the site's build writes it here.
WRITTEN = Path(export.__file__).with_name("katex.json")

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
body {{ margin: 0.6rem 1rem 0; background: #fff; font-family: system-ui, sans-serif; }}
body > h1 {{ margin: 0; font-size: 1.2rem; line-height: 1.8rem; }}
main {{ height: calc(100dvh - 3rem); }}
{style}
/* Compare's panels keep their shape, so on a phone they stand in one column. */
@container stage (max-width: 700px) {{
  main .sv-root .sv-main:has([data-testid="compare"]) {{ height: auto; }}
  main .sv-root .sv-stack > [data-testid="compare"].sv-tiles {{ position: static; display: block; }}
  main .sv-root [data-testid="compare"] .sv-tile > .sv-heading {{ height: auto; }}
  [data-testid="compare"] .sv-tile > .sv-plot {{ flex: none; aspect-ratio: {shape:.2f}; }}
}}
</style>
<h1>{title}</h1>
<main></main>
<noscript>This handout needs JavaScript. It needs no network.</noscript>
<script type="application/json" id="content">{content}</script>
<script type="importmap">{modules}</script>
<script type="module">import "svmviz/support.js";</script>
<script type="module">import "svmviz/hosts/handout.js";</script>
</html>
"""


def typesetter_texts() -> dict[str, str]:
    return json.loads(WRITTEN.read_bytes()) if WRITTEN.exists() else katex.texts(FONTS)


def _with_stops(slider: controls.Slider, terms: Notation, coarseness: int) -> controls.Slider:
    """The slider with evenly spaced stops, of which the nearest is moved to the present value.

    A logarithmic one reaches further down if that value lies below it, as a γ from Tune can.
    """
    present, quantity = getattr(terms.settings, slider.name), terms.quantity(slider.name)
    if slider.log:
        low, step = min(slider.low, 10.0 ** np.floor(math.log10(present))), 0.25 * coarseness
        places = np.arange(math.log10(low), math.log10(slider.high) + step / 2, step)
        values, here = [float(f"{10**place:.3g}") for place in places], math.log10(present)
        slider = replace(slider, low=low, step=step)
        if quantity:  # the numbers that are shown are the round ones
            values = [quantity.stored(float(f"{quantity.shown(each):.3g}")) for each in values]
    else:
        places = np.linspace(0, slider.high, 20 // coarseness + 1).clip(slider.low)
        values, here = places.round(6).tolist(), present
    if math.isfinite(present):
        values[np.abs(places - here).argmin()] = present
    return replace(slider, stops=tuple(values))


def _sliders(context: FrameContext) -> tuple[list[controls.Control], list[dict[str, Any]]]:
    """The controls, and every choice of settings that they can make.

    The task's first parameter has a slider. So has γ, or without a γ the task's second number.
    """
    settings, task = context.settings, context.task
    sliders = [
        each for each in (controls.C, controls.NU, controls.EPSILON) if each.name in task.parameters
    ]
    if gamma := KERNELS[settings.kernel].parameters.get("gamma"):
        sliders[1:] = [
            replace(
                controls.GAMMA, low=gamma.low, high=gamma.high, when={"kernel": (settings.kernel,)}
            )
        ]
    coarseness = len(sliders) * (2 if len(context.data.y) > MANY_POINTS else 1)
    sliders = [_with_stops(each, context.notation, coarseness) for each in sliders]
    values = {slider.name: [*(slider.stops or ())] for slider in sliders}
    shown: list[controls.Control] = [*sliders]
    if context.data.classes:
        values["C"].append(math.inf)
        shown.insert(1, controls.HARD)
    names = list(values)[::-1]  # the first parameter runs fastest, which suits the warm start
    return shown, [
        dict(zip(names, each, strict=True)) for each in product(*map(values.__getitem__, names))
    ]


def _compared(context: FrameContext) -> tuple[str, list[wire.Json]]:
    """The title, and the replies for Compare and for each of its panels opened."""
    plan, whole = explore(context), {"compare": context.settings.compare}
    rows = math.ceil(len(plan.tiles) / plan.columns) or 1
    size = (PAGE_SIZE[0] / plan.columns, PAGE_SIZE[1] / rows) if plan.tiles else SIZE
    sized = replace(context, viewpoint=replace(context.viewpoint, size=size))
    back = Offer("Back to Compare", whole)
    opened = (read_settings(dict(tile.settings), tile.settings) for tile in plan.tiles)
    panels = [_reply(context, each | {"compare": None}, back) for each in opened]
    return plan.title, [_reply(sized, whole), *panels]


def handout(context: FrameContext) -> str:
    view = "auto" if context.settings.view in CHARTS else context.settings.view
    layers = tuple(layer for layer in context.settings.hide if layer != "model")
    settings = replace(context.settings, view=view, hide=layers)
    scene = Scene(settings, context.data, replace(context.viewpoint, box=None))
    viewpoint = replace(context.viewpoint, size=SIZE, pins=())  # the stage draws the pins itself
    context = replace(
        context, settings=settings, viewpoint=viewpoint, workspaces=Workspaces(), given=None
    )
    shown: list[controls.Control] = []
    if settings.compare:
        title, replies = _compared(context)
    else:
        shown, choices = _sliders(context)
        title, replies = _title(context), [_reply(context, choice) for choice in choices]
    fixed = {
        "editable": False,
        "shape": SIZE[0] / SIZE[1],
        "lessons": [],
        "exercise": [],
        "exports": [],
    }
    page = layout(None, settings) | fixed | {"controls": controls_json(shown, context.notation)}
    # The frames hold all that is drawn, so the document needs only the labels.
    data = description(context.data) | {
        "X": [[0]] * len(context.data.y),
        "y": context.data.y.tolist(),
    }
    opening = {"layout": page, "doc": document(scene, data), "slot": "handout", "name": ""}
    typesetter = base64.b64encode(packing.pack(typesetter_texts())).decode()
    content = {"opening": opening, "replies": replies, "katex": typesetter}
    return PAGE.format(
        title=html.escape(title),
        style=style(),
        shape=0.9 * replies[0]["shape"],  # the rest is for the ticks
        content=wire.dumps(content).replace("<", "\\u003c"),
        modules=json.dumps({"imports": _modules()}),
    )


def _reply(context: FrameContext, choice: dict[str, Any], offer: Offer | None = None) -> wire.Json:
    context = replace(context, settings=replace(context.settings, **choice))
    frame, (width, height) = explore(context), context.viewpoint.size
    frame = replace(frame, views=(), offer=offer, tiles=[_fixed(tile) for tile in frame.tiles])
    frame = replace(frame, main=_still(frame.main))
    if isinstance(frame.side, Panel):
        frame = replace(frame, side=_still(frame.side))
    sent = wire.packable(frame, context, details(context))
    text = base64.b64encode(packing.pack({"frame": sent})).decode()
    when = settings_json(choice)
    return {"when": when, "stated": sent["stated"], "frame": text, "shape": width / height}


def _still(panel: Panel) -> Panel:
    """Without the handles and the places to click, which would ask for fits that are not there."""
    marks = [
        replace(mark, knob="", writes=None) if isinstance(mark, Points) else mark
        for mark in panel.marks
        if mark.name or not (isinstance(mark, Points) and mark.knob)  # a query point has a name
    ]
    return replace(
        panel, marks=marks, targets=(), titles=("", "") if panel.targets else panel.titles
    )


def _fixed(tile: Tile) -> Tile:
    """Its values cannot be changed in a handout, so they join its caption."""
    return replace(tile, values=[], caption=f"{tile.name}: {tile.caption}") if tile.values else tile


def _title(context: FrameContext) -> str:
    model = context.settings.model
    fixed = (key for key in KERNELS[model.kernel].parameters if key != "gamma")
    parameters = "".join(f", {key} = {number(getattr(model, key))}" for key in fixed)
    features = context.data.features
    if context.task.numeric and "gamma" in KERNELS[model.kernel].parameters:
        parameters += f", ε = {number(model.epsilon)}"
    if not context.data.planar:
        parameters += ", on " + (
            ", ".join(features) if len(features) <= 5 else f"{len(features)} features"
        )
    parameters += ", standardised" if context.data.scaling else ""
    parameters += ", classes balanced" if model.balanced else ""
    kernel = typed_text(model) or f"the {model.kernel} kernel"
    return f"{title_of(context.data)}: an SVM with {kernel}{parameters}"


def _modules() -> dict[str, str]:
    """The modules that the handout imports, as data addresses under the names of their imports."""
    plain = " !$&'()*+,/:;=>@[]^`{|}"  # base64 would be a fifth longer
    return {
        PREFIX + path: f"data:text/javascript;charset=utf-8,{quote(code, plain)}"
        for path, code in modules("support.js", "hosts/handout.js").items()
    }
