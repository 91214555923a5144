"""A 3D panel as a Plotly figure."""

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.drawing.marks import Arrows, Label, Mark, Mesh, Panel3D, Path, Points, segments
from svmviz.drawing.styles import PALETTES, STYLES
from svmviz.drawing.ticks import round_ticks
from svmviz.figures.traces import Facts, Palette, Spec, line, markers, scatter

LONGEST_TITLE = 26


def figure_3d(panel: Panel3D, facts: Facts, theme: str = "light", scale: float = 1) -> Spec:
    """`scale` enlarges text and marks. `layout.meta` says which traces rise, and from where."""
    palette = PALETTES[theme]
    sides = panel.box[1] - panel.box[0]
    if panel.height is None:
        aspect = sides / sides.max()
    elif panel.height == 1:
        aspect = np.ones(3)
    else:
        aspect = np.r_[np.maximum(sides[:2] / sides[:2].max(), _thinnest(sides)), panel.height]
    traces: list[Spec] = []
    rising = []
    for mark in panel.marks:
        if len(mark.at):
            if panel.rises and (isinstance(mark, Points) or mark.style == "bowl"):
                rising.append(len(traces))
            traces += _traces(mark, palette, facts, scale, sides / aspect)
    scene = {
        f"{name}axis": _axis(panel, k, aspect[k], palette, scale) for k, name in enumerate("xyz")
    }
    scene |= {
        "aspectmode": "manual",  # type: ignore[dict-item]
        "aspectratio": dict(zip("xyz", aspect.tolist(), strict=True)),
        "camera": {
            "eye": dict(zip("xyz", panel.eye, strict=True)),
            "center": {"x": 0, "y": 0, "z": -0.12},
        },
    }
    layout = {
        "scene": scene,
        "meta": {"rising": rising, "floor": float(panel.box[0, 2]), "note": panel.note},
        "font": {"color": palette["ink"], "size": 14 * scale},
        "paper_bgcolor": palette["paper"],
        "margin": {"l": 0, "r": 0, "t": 0, "b": 0},
    }
    return {"data": traces, "layout": layout}


def _thinnest(sides: Floats) -> float:
    """A floor more than ten times as long as it is wide is stretched, as in the 2D view."""
    return 1.0 if sides[:2].max() > 10 * sides[:2].min() else 0.0


def with_play_button(figure: Spec, steps: int = 20) -> Spec:
    """The figure with frames that raise its points from the floor, for use outside the stage."""
    meta = figure["layout"]["meta"]
    heights = [figure["data"][k]["z"] - meta["floor"] for k in meta["rising"]]
    if not heights:
        return figure
    frames = [
        {
            "data": [{"type": "scatter3d", "z": meta["floor"] + t * z} for z in heights],
            "traces": meta["rising"],
        }
        for t in np.linspace(0, 1, steps + 1)
    ]
    play = {"label": "▶ Lift", "method": "animate", "args": [None, {"frame": {"duration": 60}}]}
    menu = {"type": "buttons", "buttons": [play], "x": 0.1, "y": 0.1}
    return figure | {"frames": frames, "layout": figure["layout"] | {"updatemenus": [menu]}}


def _axis(panel: Panel3D, axis: int, length: float, palette: Palette, scale: float) -> Spec:
    low, high = panel.box[:, axis].tolist()
    center, spread = 0.0, 1.0
    if panel.units and axis < len(panel.units.center):
        center, spread = float(panel.units.center[axis]), float(panel.units.spread[axis])
    # Ticks at the very ends would collide with those of the next axis.
    inset = 0.06 * (high - low)
    most = 4 if length > 0.55 else 2 if length > 0.35 else 1  # or those of a short axis overlap
    ticks = round_ticks(center + spread * (low + inset), center + spread * (high - inset), most)
    title = panel.titles[axis]
    title = title if len(title) <= LONGEST_TITLE else title[: LONGEST_TITLE - 1] + "…"
    room = 0.004 * (high - low)  # or what lies on the floor is clipped
    return {
        "title": {"text": _gl_text(title), "font": {"size": 14 * scale}},
        "range": [low - room, high + room],
        "tickvals": [(value - center) / spread for value, _ in ticks],
        "ticktext": [text for _, text in ticks],
        "tickfont": {"size": 12 * scale, "color": palette["muted"]},
        "gridcolor": palette["grid"],
        "showbackground": False,
        "showspikes": False,
        "zeroline": False,
    }


def _gl_text(text: str) -> str:
    """Text in the 3D scene is read for tags, but not for entities. A joiner breaks the tags."""
    return text.replace("<", "<\u2060")


def _traces(mark: Mark, palette: Palette, facts: Facts, scale: float, unit: Floats) -> list[Spec]:
    """`unit` is the length along each axis that looks as long as the box."""
    style = STYLES[mark.style]
    match mark:
        case Points():
            trace = markers(mark, palette, facts, 0.56 * scale)
            trace["marker"]["line"]["width"] = style.width if style.hollow else 0
            if style.symbol == "diamond":  # Plotly draws these much larger than its circles
                trace["marker"]["size"] *= 0.78
            return [trace]
        case Path():
            return [line(mark, palette, 2 * scale)]
        case Mesh():
            return [_mesh(mark, palette)]
        case Arrows():
            shafts = Path(mark.style, segments(mark.at[::2], mark.at[1::2]))
            return [line(shafts, palette, 2.4 * scale), _mesh(_heads(mark, unit), palette)]
        case Label():
            font = {"color": palette[style.color], "size": 16 * scale}
            return [scatter(mark) | {"mode": "text", "text": _gl_text(mark.text), "textfont": font}]
    return []


def _mesh(mark: Mesh, palette: Palette) -> Spec:
    style = STYLES[mark.style]
    trace = scatter(mark) | dict(zip("ijk", mark.faces.T.astype(np.int32), strict=True))
    trace |= {
        "type": "mesh3d",
        "opacity": style.opacity,
        "lighting": {"ambient": 1, "diffuse": 0, "specular": 0, "fresnel": 0},
    }
    if mark.values is None:
        return trace | {"color": palette[style.color]}
    return trace | {
        "intensity": mark.values,
        "cmin": -1,
        "cmax": 1,
        "colorscale": [
            [0, palette[style.below]],
            [0.5, palette["grid"]],
            [1, palette[style.color]],
        ],
        "showscale": False,
        "lighting": {"ambient": 0.75, "diffuse": 0.35, "specular": 0, "fresnel": 0},
    }


def _heads(mark: Arrows, unit: Floats, sides: int = 8) -> Mesh:
    """A small cone at the head of each arrow."""
    angle = np.arange(sides) * 2 * np.pi / sides
    circle = np.column_stack([np.cos(angle), np.sin(angle)])
    vertices = []
    for tail, head in mark.at.reshape(-1, 2, 3) / unit:
        length = min(0.05, float(np.linalg.norm(head - tail)) / 2)
        across = np.linalg.svd((head - tail)[None])[2][1:]
        base = head - length * (head - tail) / (np.linalg.norm(head - tail) or 1)
        vertices.append(np.vstack([base + 0.35 * length * circle @ across, head]) * unit)
    cone = np.column_stack([np.arange(sides), np.roll(np.arange(sides), 1), [sides] * sides])
    faces = np.vstack([cone + k * (sides + 1) for k in range(len(vertices))])
    return Mesh(mark.style, np.vstack(vertices), faces)
