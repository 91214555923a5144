"""A 3D panel as a Plotly figure."""

import numpy as np

from svmviz.core.arrays import Floats, Ints
from svmviz.drawing.marks import (
    Area,
    Arrows,
    Label,
    Mark,
    Mesh,
    Panel3D,
    Path,
    Points,
    Tooltips,
    segments,
)
from svmviz.drawing.marks.styles import PALETTES, STYLES_3D
from svmviz.figures.camera import CameraProjection, ticks, titles
from svmviz.figures.flatten import cells
from svmviz.figures.traces import Palette, Spec, line, markers, scatter

# Plotly draws 3D markers from a font. These factors give them the sizes that the canvas draws.
GLYPHS = {"circle": 0.54, "diamond": 0.44, "square": 0.52, "plus": 0.7}
HOLLOW_GLYPHS = {"circle": 0.63, "diamond": 0.48, "square": 0.46}
LINE = 1.9
NOTEBOOK = (640, 640)  # pixels of the plot
ROOM = 0.004  # around the box, or what lies on its floor is clipped


def stage_figure(panel: Panel3D, palette: Palette, scale: float) -> Spec:
    """The marks alone: the stage sets the camera, and draws arrows, labels and axes over them."""
    marks = (mark for mark in panel.marks if len(mark.at) and not isinstance(mark, Arrows | Label))
    scene = _scene(panel, [{"visible": False}] * 3) | {"hovermode": False, "dragmode": False}
    layout = _layout(scene, palette) | {"showlegend": False}
    return {"data": [_trace(mark, palette, {}, scale) for mark in marks], "layout": layout}


def notebook_figure(
    panel: Panel3D, tooltips: Tooltips, palette: Palette = PALETTES["light"]
) -> Spec:
    """A figure that stands alone, with Plotly's own axes, and a button that raises the picture."""
    marks = [mark for mark in panel.marks if len(mark.at)]
    rect = np.array([[85, 50], np.array(NOTEBOOK) - [55, 105]])
    scene = _scene(panel, [_axis(panel, k, palette) for k in range(3)])
    scene |= CameraProjection(panel, panel.camera, rect).for_plotly(NOTEBOOK)
    layout = _layout(scene, palette) | dict(zip(("width", "height"), NOTEBOOK, strict=True))
    layout["legend"] = {
        "orientation": "h",
        "x": 0.5,
        "xanchor": "center",
        "y": 0,
        "yanchor": "bottom",
    }
    traces = [_trace(mark, palette, tooltips, 1) for mark in marks]
    if not panel.story:
        return {"data": traces, "layout": layout}
    floor = panel.box[0, 2]
    frames = [
        {"data": [{"type": t["type"], "z": floor + share * (t["z"] - floor)} for t in traces]}
        for share in np.linspace(0.01, 1, 9)
    ]
    play = {"label": "▶ Lift", "method": "animate", "args": [None, {"frame": {"duration": 120}}]}
    layout["updatemenus"] = [{"type": "buttons", "buttons": [play], "x": 1, "y": 0.98}]
    return {"data": traces, "layout": layout, "frames": frames}


def _scene(panel: Panel3D, axes: list[Spec]) -> Spec:
    room = ROOM * np.ptp(panel.box, axis=0)
    ranges = (panel.box + np.array([-room, room])).T.tolist()
    named = zip(("xaxis", "yaxis", "zaxis"), axes, ranges, strict=True)
    return {name: axis | {"range": ends} for name, axis, ends in named} | {"aspectmode": "manual"}


def _layout(scene: Spec, palette: Palette) -> Spec:
    margin = dict.fromkeys("lrtb", 0)
    font = {"color": palette["ink"], "size": 14}
    return {"scene": scene, "font": font, "paper_bgcolor": palette["paper"], "margin": margin}


def _axis(panel: Panel3D, axis: int, palette: Palette) -> Spec:
    # The numbers of an axis that runs into the depth would lie on top of each other.
    deep = axis < 2 and abs(np.sin(np.radians(panel.camera.azimuth + 90 * axis))) < 0.45
    marks = [] if deep else ticks(panel, axis)
    return {
        "title": {"text": _gl_text(titles(panel)[axis])},
        "tickvals": [value for value, _ in marks],
        "ticktext": [text for _, text in marks],
        "tickfont": {"size": 12, "color": palette["muted"]},
        "linecolor": palette["muted"],
        "showline": True,
        "showgrid": False,
        "showbackground": False,
        "showspikes": False,
        "zeroline": False,
    }


def _gl_text(text: str) -> str:
    """Text in the 3D scene is read for tags, but not for entities. A joiner breaks the tags."""
    return text.replace("<", "<\u2060")


def _trace(mark: Mark, palette: Palette, tooltips: Tooltips, scale: float) -> Spec:
    style = STYLES_3D[mark.style]
    match mark:
        case Points():
            glyph = (HOLLOW_GLYPHS if style.hollow else GLYPHS)[style.symbol]
            return markers(mark, style, palette, tooltips, glyph * scale)
        case Area():
            second = np.arange(1, len(mark.at) - 1)
            return _surface(mark, np.column_stack([0 * second, second, second + 1]), None, palette)
        case Mesh():
            corners = cells(mark)
            faces = np.vstack([corners[:, :3], corners[:, [0, 2, 3]]])
            return _surface(mark.mapped(np.nan_to_num), faces, mark.values, palette)
        case Arrows():
            shafts = Path(mark.style, segments(mark.at[::2], mark.at[1::2]))
            return line(shafts, style, palette, LINE * scale)
        case Label():
            font = {"color": palette[style.color], "size": style.text * scale}
            return scatter(mark) | {"mode": "text", "text": _gl_text(mark.text), "textfont": font}
    return line(mark, style, palette, LINE * scale)


def _surface(mark: Mark, faces: Ints, values: Floats | None, palette: Palette) -> Spec:
    style = STYLES_3D[mark.style]
    trace = scatter(mark) | dict(zip("ijk", faces.T.astype(np.int32), strict=True))
    trace |= {
        "type": "mesh3d",
        "opacity": style.opacity,
        "lighting": {"ambient": 1, "diffuse": 0, "specular": 0, "fresnel": 0},
    }
    if values is None:
        return trace | {"color": palette[style.color]}
    colors = (palette[style.below], palette["grid"], palette[style.color])
    scale = [[k / 2, color] for k, color in enumerate(colors)]
    return trace | {
        "intensity": values,
        "cmin": -1,
        "cmax": 1,
        "colorscale": scale,
        "showscale": False,
    }
