"""A 2D panel as an SVG document at the size of a slide."""

import base64
import io
import re
from dataclasses import dataclass
from xml.sax.saxutils import escape

import numpy as np
from PIL import Image

from svmviz.core.arrays import Floats
from svmviz.drawing.boxes import widened
from svmviz.drawing.marks import Area, Arrows, Heatmap, Label, Mark, Panel, Path, Points
from svmviz.drawing.styles import PALETTES, STYLES, Style
from svmviz.drawing.ticks import round_ticks
from svmviz.figures.traces import Palette

WIDTH, HEIGHT = 960, 540  # drawing units; the document is twice that in pixels
LEFT, TOP = 92, 16
PLOT = (664, 468)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class _Sheet:
    box: Floats
    palette: Palette

    def place(self, at: Floats) -> Floats:
        share = (at - self.box[0]) / (self.box[1] - self.box[0])
        return np.asarray(share * [PLOT[0], -PLOT[1]] + [LEFT, TOP + PLOT[1]])


def panel_svg(panel: Panel, theme: str = "light") -> str:
    """The panel's marks must cover the region that `PLOT` makes visible."""
    sheet = _Sheet(widened(panel.box, panel.ratio, PLOT), PALETTES[theme])
    frame = f'x="{LEFT}" y="{TOP}" width="{PLOT[0]}" height="{PLOT[1]}"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{2 * WIDTH}" height="{2 * HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}" '
        f'font-family="Helvetica, Arial, sans-serif" font-size="15">',
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="{sheet.palette["paper"]}"/>',
        f'<clipPath id="plot"><rect {frame}/></clipPath>',
        *_axes(panel, sheet),
        '<g clip-path="url(#plot)" stroke-linejoin="round">',
        *(f'<g class="{m.style}">{_mark(m, sheet)}</g>' for m in panel.marks if len(m.at)),
        "</g>",
        f'<rect {frame} fill="none" stroke="{sheet.palette["muted"]}"/>',
        _text(LEFT + 8, TOP + 14, panel.note, sheet.palette["muted"], "start"),
        *_legend(panel, sheet.palette),
        "</svg>",
    ]
    return "\n".join(parts)


def _text(x: float, y: float, text: str, color: str, anchor: str = "middle", more: str = "") -> str:
    where = f'x="{x:.1f}" y="{y + 5:.1f}" text-anchor="{anchor}"'
    return f'<text {where} fill="{color}" {more}>{escape(_NOT_XML.sub("", text))}</text>'


def _axes(panel: Panel, sheet: _Sheet) -> list[str]:
    ink, muted, grid = (sheet.palette[name] for name in ("ink", "muted", "grid"))
    parts, bottom = [], TOP + PLOT[1]
    for value, text in panel.ticks[0] or round_ticks(sheet.box[0, 0], sheet.box[1, 0], 7):
        x = sheet.place(np.array([value, 0]))[0]
        parts.append(f'<path d="M{x:.1f} {TOP}V{bottom}" stroke="{grid}"/>')
        parts.append(_text(x, bottom + 14, text, muted))
    for value, text in panel.ticks[1] or round_ticks(sheet.box[0, 1], sheet.box[1, 1], 7):
        y = sheet.place(np.array([0, value]))[1]
        parts.append(f'<path d="M{LEFT} {y:.1f}h{PLOT[0]}" stroke="{grid}"/>')
        parts.append(_text(LEFT - 7, y, text, muted, "end"))
    turned = 'font-size="18" transform="rotate(-90)"'
    return [
        *parts,
        _text(LEFT + PLOT[0] / 2, HEIGHT - 18, panel.titles[0], ink, more='font-size="18"'),
        _text(-TOP - PLOT[1] / 2, 16, panel.titles[1], ink, more=turned),
    ]


def _legend(panel: Panel, palette: Palette) -> list[str]:
    parts, x = [], LEFT + PLOT[0] + 28
    entries = {(mark.name, mark.style): mark for mark in panel.marks if mark.name and len(mark.at)}
    for row, ((name, style_name), mark) in enumerate(entries.items()):
        style, y = STYLES[style_name], TOP + 14 + 27 * row
        if isinstance(mark, Points):
            parts.append(_symbols(np.array([[x, y]]), 1.2, style, palette))
        else:
            parts.append(f'<path d="M{x - 11} {y}h22" {_pen(style, palette)}/>')
        shown = name if len(name) <= 21 else name[:20] + "…"
        parts.append(_text(x + 18, y, shown, palette["ink"], "start"))
    return parts


def _pen(style: Style, palette: Palette) -> str:
    dash = f' stroke-dasharray="{" ".join(map(str, style.dash))}"' if style.dash else ""
    stroke = f'stroke="{palette[style.color]}" stroke-width="{style.width}"'
    return f'fill="none" {stroke} opacity="{style.opacity}"{dash}'


def _outline(at: Floats) -> str:
    """Path data through these points, starting anew after each row of NaN."""
    drawn = np.isfinite(at[:, 0])
    moves = np.where(np.r_[False, drawn[:-1]], "L", "M")[drawn]
    return "".join(f"{m}{x:.2f} {y:.2f}" for m, (x, y) in zip(moves, at[drawn], strict=True))


def _symbols(at: Floats, size: float | Floats, style: Style, palette: Palette) -> str:
    shapes = []
    for (x, y), r in zip(at, np.broadcast_to(style.radius * size, len(at)), strict=True):
        d, c = 1.3 * r, 0.707 * r
        if style.symbol == "diamond":
            corners = np.array([[x, y - d], [x + d, y], [x, y + d], [x - d, y]])
            shapes.append(f'<path d="{_outline(corners)}Z"/>')
        elif style.symbol == "square":
            shapes.append(
                f'<path d="M{x - r:.2f} {y - r:.2f}h{2 * r:.2f}v{2 * r:.2f}H{x - r:.2f}Z"/>'
            )
        else:
            shapes.append(f'<circle cx="{x:.2f}" cy="{y:.2f}" r="{r:.2f}"/>')
        if style.symbol == "cross":
            for sign in (1, -1):
                stroke = np.array([[x - c, y - sign * c], [x + c, y + sign * c]])
                shapes.append(f'<path d="{_outline(stroke)}"/>')
    filled = (
        f'fill="{palette[style.color]}" stroke="{palette["paper"]}" '
        f'stroke-width="{style.width}" opacity="{style.opacity}"'
    )
    return f"<g {_pen(style, palette) if style.hollow else filled}>{''.join(shapes)}</g>"


def _arrow(tail: Floats, head: Floats, style: Style, palette: Palette) -> str:
    length = float(np.hypot(*(head - tail)))
    back = (tail - head) / (length or 1) * min(4 * style.width + 2, 0.7 * length)
    side = 0.42 * np.array([-back[1], back[0]])
    tip = _outline(np.array([head, head + back + side, head + back - side]))
    shaft = f'<path d="{_outline(np.array([tail, head + 0.9 * back]))}" {_pen(style, palette)}/>'
    return f'{shaft}<path d="{tip}Z" fill="{palette[style.color]}"/>'


def _image(values: Floats, corners: Floats, style: Style, palette: Palette) -> str:
    names = (style.below or style.color, style.color)
    colors = np.array([list(bytes.fromhex(palette[name][1:])) for name in names])
    pixels = np.dstack([colors[(values > 0).astype(int)], 255 * style.opacity * np.abs(values)])
    file = io.BytesIO()
    Image.fromarray(pixels[::-1].round().astype(np.uint8)).save(file, "PNG")
    (x, bottom), (right, y) = corners
    return (
        f'<image x="{x:.2f}" y="{y:.2f}" width="{right - x:.2f}" height="{bottom - y:.2f}" '
        f'preserveAspectRatio="none" image-rendering="{"auto" if style.smooth else "pixelated"}" '
        f'xlink:href="data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"/>'
    )


def _mark(mark: Mark, sheet: _Sheet) -> str:
    style, palette, at = STYLES[mark.style], sheet.palette, sheet.place(mark.at)
    match mark:
        case Points():
            return _symbols(at, mark.size, style, palette)
        case Path():
            return f'<path d="{_outline(at)}" {_pen(style, palette)}/>'
        case Area():
            fill = f'fill="{palette[style.color]}" opacity="{style.opacity}"'
            return f'<path d="{_outline(at)}Z" {fill}/>'
        case Arrows():
            return "".join(_arrow(e[0], e[1], style, palette) for e in at.reshape(-1, 2, 2))
        case Heatmap():
            return _image(mark.values, at, style, palette)
        case Label():
            right, up = mark.side
            x, y = at[0] + [8 * right, -14 * up]
            anchor = ("middle", "start", "end")[round(right)]
            bold = 'font-size="17" font-weight="bold"'
            halo = f'{bold} stroke="{palette["paper"]}" stroke-width="4"'
            colors = ((palette["paper"], halo), (palette[style.color], bold))
            return "".join(_text(x, y, mark.text, color, anchor, more) for color, more in colors)
    return ""
