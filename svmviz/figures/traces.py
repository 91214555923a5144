"""What Plotly's 2D and 3D figures have in common: text, colours, markers and lines."""

import html
import math
import textwrap
from collections.abc import Mapping
from typing import Any

from svmviz.drawing.marks import Mark, Points, Tooltips
from svmviz.drawing.marks.styles import Style
from svmviz.drawing.text.numbers import number

Spec = dict[str, Any]
Palette = Mapping[str, str]


def literal(text: str) -> str:
    """Text that Plotly shows as it is: neither its HTML subset nor MathJax takes hold."""
    return html.escape(text, quote=False).replace("$", "&#36;")


def heading(text: str) -> Spec:
    """A figure's title, wrapped to fit a notebook."""
    return {"text": "<br>".join(map(literal, textwrap.wrap(text, 85))), "font": {"size": 14}}


def rgba(color: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(color[1:])
    return f"rgba({red},{green},{blue},{opacity:g})"


def scatter(mark: Mark) -> Spec:
    """The coordinates and legend entry of a mark. `meta` keeps its style's name."""
    return dict(zip("xyz", mark.at.T, strict=False)) | {
        "type": "scatter" if mark.at.shape[1] == 2 else "scatter3d",
        "name": literal(mark.name or mark.style),
        "meta": mark.style,
        "showlegend": bool(mark.name),
        "hoverinfo": "skip",
    }


def line(mark: Mark, style: Style, palette: Palette, thicker: float = 1) -> Spec:
    pen = {"color": palette[style.color], "width": style.width * thicker}
    pen["dash"] = "dash" if style.dash else "solid"
    return scatter(mark) | {"mode": "lines", "line": pen, "opacity": style.opacity * mark.alpha}


def markers(
    mark: Points, style: Style, palette: Palette, tooltips: Tooltips, larger: float = 1
) -> Spec:
    color = palette[style.color]
    marker = {
        "symbol": _symbol(style),
        "size": 2 * style.radius * larger * mark.size,
        "color": color,
        "opacity": style.opacity * mark.alpha,
        "line": {"width": style.width, "color": color if style.hollow else palette[style.edge]},
    }
    trace = scatter(mark) | {"mode": "markers", "marker": marker}
    if tooltips and mark.rows is not None:
        trace |= {
            "hoverinfo": "text",
            "hovertext": [_hover(tooltips, row) for row in mark.rows.tolist()],
        }
    return trace


def _symbol(style: Style) -> str:
    name = {"cross": "circle-x", "plus": "cross"}.get(style.symbol, style.symbol)
    return f"{name}-open" if style.hollow else name


def _hover(tooltips: Tooltips, row: int) -> str:
    lines = []
    for name, column in tooltips.items():
        value = column[row]
        if isinstance(value, str):
            lines.append(literal(value))
        elif not math.isnan(value):
            lines.append(f"{name} = {number(value, 4)}")
    return "<br>".join(lines)
