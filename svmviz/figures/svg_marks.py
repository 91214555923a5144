"""Marks as SVG elements. Their coordinates are already those of the drawing."""

import base64
import io
import re
from collections.abc import Mapping
from dataclasses import dataclass
from xml.sax.saxutils import escape

import numpy as np
import png

from svmviz.core.arrays import Floats
from svmviz.drawing.marks import Area, Arrows, Heatmap, Label, Mark, Points
from svmviz.drawing.marks.styles import Style
from svmviz.figures.traces import Palette

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def text(
    x: float, y: float, words: str, color: str, size: float, anchor: str = "middle", more: str = ""
) -> str:
    """Text whose middle is at the height y."""
    where = f'x="{x:.1f}" y="{y + size / 3:.1f}" text-anchor="{anchor}" font-size="{size:.1f}"'
    return f'<text {where} fill="{color}" {more}>{escape(NOT_XML.sub("", words))}</text>'


def label_box(label: Label, size: float) -> tuple[Floats, Floats]:
    """Its middle and half its size, once it has been pushed clear of its anchor."""
    half, side = size * np.array([0.28 * len(label.text) + 0.3, 0.8]), np.array(label.side)
    push = np.where(abs(side) > 1, side, (2.5 * side).clip(-1, 1))
    return label.at[0] + push * half * [1, -1], half


def _outline(at: Floats) -> str:
    """Path data through these points, starting anew after each row of NaN."""
    drawn = np.isfinite(at[:, 0])
    moves = np.where(np.r_[False, drawn[:-1]], "L", "M")[drawn]
    return "".join(f"{m}{x:.2f} {y:.2f}" for m, (x, y) in zip(moves, at[drawn], strict=True))


def _enlarged(values: Floats, least: int = 400) -> Floats:
    """Interpolated between the cells' middles, as a browser does it."""
    for _ in range(2):
        count = len(values)
        factor = -(-least // count)
        at = ((np.arange(count * factor) + 0.5) / factor - 0.5).clip(0, count - 1)
        share = (at % 1)[:, None]
        values = ((1 - share) * values[at.astype(int)] + share * values[np.ceil(at).astype(int)]).T
    return values


@dataclass(frozen=True)
class Pen:
    palette: Palette
    styles: Mapping[str, Style]
    scale: float = 1  # of markers, lines and text
    enlarged: bool = False  # whether to smooth a shading here, as readers of PDF do not

    def draw(self, mark: Mark) -> str:
        faded = f' opacity="{mark.alpha:.2f}"' if mark.alpha < 1 else ""
        return f'<g class="{mark.style}"{faded}>{self._shapes(mark, self.styles[mark.style])}</g>'

    def swatch(self, mark: Mark, x: float, y: float) -> str:
        style = self.styles[mark.style]
        if isinstance(mark, Points):
            return self._symbols(np.array([[x, y]]), min(1.2, 9 / style.radius), style)
        return f'<path d="M{x - 11} {y}h22" {self._stroke(style)}/>'

    def _shapes(self, mark: Mark, style: Style) -> str:
        match mark:
            case Points():
                return self._symbols(mark.at, mark.size, style)
            case Area():
                fill = f'fill="{self._shade(style, mark.value)}" opacity="{style.opacity}"'
                return f'<path d="{_outline(mark.at)}Z" {fill}/>'
            case Arrows():
                return "".join(self._arrow(e[0], e[1], style) for e in mark.at.reshape(-1, 2, 2))
            case Heatmap():
                return self._image(mark.values, mark.at, style)
            case Label():
                size, paper = style.text * self.scale, self.palette["paper"]
                x, y = label_box(mark, size)[0]
                bold = 'font-weight="bold"' if style.text >= 16 else ""
                halo = f'{bold} stroke="{paper}" stroke-width="4"'
                layers = ((paper, halo), (self.palette[style.color], bold))
                return "".join(text(x, y, mark.text, c, size, more=more) for c, more in layers)
        return f'<path d="{_outline(mark.at)}" {self._stroke(style)}/>'

    def _channels(self, name: str) -> Floats:
        return np.array(list(bytes.fromhex(self.palette[name][1:])), float)

    def _shade(self, style: Style, value: float | None) -> str:
        if value is None:
            return self.palette[style.color]
        neutral, full = map(self._channels, ("grid", style.color if value > 0 else style.below))
        return "#" + bytes((neutral + abs(value) * (full - neutral)).round().astype(np.uint8)).hex()

    def _stroke(self, style: Style) -> str:
        lengths = " ".join(f"{length * self.scale:g}" for length in style.dash)
        dash = f' stroke-dasharray="{lengths}"' if lengths else ""
        stroke = f'stroke="{self.palette[style.color]}" stroke-width="{style.width * self.scale:g}"'
        return f'fill="none" {stroke} opacity="{style.opacity}"{dash}'

    def _symbols(self, at: Floats, size: float | Floats, style: Style) -> str:
        shapes, radii = [], np.broadcast_to(style.radius * self.scale * size, len(at))
        for (x, y), r in zip(at, radii, strict=True):
            d, c = 1.3 * r, 0.707 * r
            if style.corners:
                shapes.append(f'<path d="{_outline(r * np.array(style.corners) + (x, y))}Z"/>')
            elif style.symbol == "diamond":
                corners = np.array([[x, y - d], [x + d, y], [x, y + d], [x - d, y]])
                shapes.append(f'<path d="{_outline(corners)}Z"/>')
            elif style.symbol == "square":
                corners = np.array([[x - r, y - r], [x + r, y - r], [x + r, y + r], [x - r, y + r]])
                shapes.append(f'<path d="{_outline(corners)}Z"/>')
            else:
                shapes.append(f'<circle cx="{x:.2f}" cy="{y:.2f}" r="{r:.2f}"/>')
            if style.symbol == "cross":
                for sign in (1, -1):
                    stroke = np.array([[x - c, y - sign * c], [x + c, y + sign * c]])
                    shapes.append(f'<path d="{_outline(stroke)}"/>')
        filled = (
            f'fill="{self.palette[style.color]}" stroke="{self.palette[style.edge]}" '
            f'stroke-width="{style.width * self.scale:g}" opacity="{style.opacity}"'
        )
        return f"<g {self._stroke(style) if style.hollow else filled}>{''.join(shapes)}</g>"

    def _arrow(self, tail: Floats, head: Floats, style: Style) -> str:
        length = float(np.hypot(*(head - tail)))
        back = (tail - head) / (length or 1) * min(4 * style.width + 2, 0.7 * length)
        side = 0.42 * np.array([-back[1], back[0]])
        tip = _outline(np.array([head, head + back + side, head + back - side]))
        shaft = f'<path d="{_outline(np.array([tail, head + 0.9 * back]))}" {self._stroke(style)}/>'
        return f'{shaft}<path d="{tip}Z" fill="{self.palette[style.color]}"/>'

    def _image(self, values: Floats, corners: Floats, style: Style) -> str:
        values = _enlarged(values) if self.enlarged and style.smooth else values
        colors = np.array([self._channels(style.below or style.color), self._channels(style.color)])
        pixels = np.dstack([colors[(values > 0).astype(int)], 255 * style.opacity * np.abs(values)])
        file = io.BytesIO()
        rows = pixels[::-1].round().astype(np.uint8).reshape(len(pixels), -1)
        png.from_array(rows, "RGBA").write(file)
        (x, bottom), (right, y) = corners
        rendering = "auto" if style.smooth else "pixelated"
        return (
            f'<image x="{x:.2f}" y="{y:.2f}" width="{right - x:.2f}" height="{bottom - y:.2f}" '
            f'preserveAspectRatio="none" image-rendering="{rendering}" '
            f'xlink:href="data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"/>'
        )
