"""One HTML file that works offline: both views, and a C slider over fits that are made here."""

import base64
import html
import json
import math
import re
from dataclasses import replace

import numpy as np

from svmviz.core.kernels import KERNELS
from svmviz.drawing.details import details
from svmviz.drawing.explore import explore
from svmviz.drawing.notation import number
from svmviz.drawing.situation import Situation, Workspaces
from svmviz.figures.plotly3d import stage_figure
from svmviz.stage import wire
from svmviz.stage.assets import STATIC, plotly_folder
from svmviz.stage.layout import document, layout
from svmviz.state import controls
from svmviz.state.points import description
from svmviz.state.scenefile import Scene
from svmviz.state.settings import CHARTS
from svmviz.state.source import title_of

SIZE = (560, 500)
MANY_POINTS = 1000  # past this, the slider has half as many stops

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
</style>
<h1>{title}</h1>
<main></main>
<noscript>This handout needs JavaScript. It needs no network.</noscript>
<script type="application/json" id="content">{content}</script>
<script type="importmap">{modules}</script>
<script>{plotly}</script>
<script type="module">import "svmviz/handout.js";</script>
</html>
"""


def stops(C: float, step: float) -> list[float]:
    """Values of C at this step in decades, with the nearest one replaced by C itself."""
    exponents = np.arange(math.log10(controls.C.low), math.log10(controls.C.high) + step / 2, step)
    values = [float(f"{10**exponent:.3g}") for exponent in exponents]
    if math.isfinite(C):
        values[np.abs(exponents - math.log10(C)).argmin()] = C
    return values


def handout(now: Situation) -> str:
    if not now.data.two_classes:
        raise ValueError("The handout serves only two classes. Save a picture or a scene instead.")
    view = "auto" if now.settings.view in CHARTS else now.settings.view
    layers = tuple(layer for layer in now.settings.hide if layer != "model")
    settings = replace(now.settings, view=view, hide=layers, compare=None)
    scene = Scene(settings, now.data, replace(now.viewpoint, box=None))
    viewpoint = replace(now.viewpoint, size=SIZE, pins=())  # the stage draws the pins itself
    now = replace(now, settings=settings, viewpoint=viewpoint, workspaces=Workspaces(), given=None)
    step = 0.25 if len(now.data.y) <= MANY_POINTS else 0.5
    slider = replace(controls.C, step=step, stops=tuple(stops(settings.C, step)))
    arrays: dict[str, int] = {}  # most arrays are the same in every frame, and are stored once

    def pooled(reply: wire.Json) -> str:
        def place(match: re.Match[str]) -> str:
            return f'"bdata":{arrays.setdefault(match[1], len(arrays))}'

        return re.sub(r'"bdata":"([\w+/=]*)"', place, wire.dumps(reply))

    replies = [
        {"value": "inf" if math.inf == C else C}
        | {ask: pooled({ask: reply}) for ask, reply in _replies(now, C).items()}
        for C in [*(slider.stops or ()), math.inf]
    ]
    fixed = {"editable": False, "shape": SIZE[0] / SIZE[1], "lessons": [], "exports": []}
    page = layout(None) | fixed | {"controls": [slider.to_json(), controls.HARD.to_json()]}
    # The frames hold all that is drawn, so the document needs only the labels.
    data = description(now.data) | {"X": [[0]] * len(now.data.y), "y": now.data.y.tolist()}
    opening = {"layout": page, "doc": document(scene, data), "slot": "handout", "name": ""}
    content = {"opening": opening, "varies": "C", "replies": replies, "arrays": list(arrays)}
    return PAGE.format(
        title=html.escape(_title(now)),
        style=(STATIC / "stage.css").read_text("utf-8"),
        content=wire.dumps(content).replace("<", "\\u003c"),
        modules=json.dumps({"imports": _modules()}),
        plotly=(plotly_folder() / "plotly.min.js").read_text("utf-8"),
    )


def _replies(now: Situation, C: float) -> wire.Json:
    now = replace(now, settings=replace(now.settings, C=C))
    frame = replace(explore(now), views=(), offer=None)
    figure = stage_figure(frame.side(), "light", 1) if callable(frame.side) else None
    return {"frame": wire.frame_json(frame, details(now)), "figure": figure}


def _title(now: Situation) -> str:
    model = now.settings.model
    values = ((key, getattr(model, key)) for key in KERNELS[model.kernel].parameters)
    parameters = "".join(f", {key.replace('gamma', 'γ')} = {number(v)}" for key, v in values)
    features = now.data.features
    if not now.data.planar:
        parameters += ", on " + (
            ", ".join(features) if len(features) <= 5 else f"{len(features)} features"
        )
    parameters += ", standardised" * bool(now.data.scaling) + ", classes balanced" * model.balanced
    return f"{title_of(now.data)}: an SVM with the {model.kernel} kernel{parameters}"


def _modules() -> dict[str, str]:
    """The stage's modules as data addresses, under names that their imports are changed to."""
    sources = {
        f.name: f.read_bytes().replace(b'from "./', b'from "svmviz/') for f in STATIC.glob("*.js")
    }
    prefix = "data:text/javascript;charset=utf-8;base64,"
    return {
        f"svmviz/{name}": prefix + base64.b64encode(code).decode()
        for name, code in sorted(sources.items())
    }
