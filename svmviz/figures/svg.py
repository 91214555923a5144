"""Panels as SVG documents at the size of a slide."""

import math
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.document.viewpoint import Camera
from svmviz.drawing.marks import Label, Mark, Panel, Panel3D, Tile
from svmviz.drawing.marks.boxes import widened
from svmviz.drawing.marks.labels import FIXED, with_labels_placed
from svmviz.drawing.marks.styles import STYLES, STYLES_3D
from svmviz.drawing.marks.ticks import round_ticks
from svmviz.figures.camera import CameraProjection
from svmviz.figures.flatten import flat_axes, flatten
from svmviz.figures.svg_marks import Pen, label_box, text
from svmviz.figures.traces import Palette

PIXELS = 1920  # of a document's width
# Rectangles have their top left and their bottom right corner.
TILE_INSETS = np.array([[36, 40], [-6, -20]])


@dataclass(frozen=True)
class Format:
    """In drawing units. Type has a fixed number of them, so in a smaller format it is larger."""

    width: int = 960
    height: int = 540
    legend_width: int = 176
    left: int = 92  # of the plot

    @property
    def legend(self) -> int:
        """Where it begins."""
        return self.width - self.legend_width

    @property
    def plot(self) -> tuple[float, float]:
        return self.legend - self.left - 28, self.height - 72

    @property
    def plot_rect(self) -> Floats:
        return np.array([(0, 0), self.plot], float) + np.array([self.left, 16])

    @property
    def rect_3d(self) -> Floats:
        return np.array([[self.left - 22.0, 56], [self.legend - self.left + 28, self.height - 50]])


USUAL = Format()
ON_A_SLIDE = Format(640, 360, 138, 62)
HALVES = (Format(360, 400, -12, 62), Format(480, 400, 138, 62))  # the first has no legend


def panel_svg(panel: Panel, palette: Palette, format: Format = USUAL) -> str:
    """The panel's marks must cover the region that the format's plot makes visible."""
    pen, rect = Pen(palette, STYLES, enlarged=format != USUAL), format.plot_rect
    (left, top), (x, y) = rect[0], rect.mean(axis=0)
    lines = textwrap.wrap(panel.note, int(format.plot[0] / 6.9))
    parts = [
        *_plot(panel, rect, pen, f"plot-{format.width}"),
        text(x, format.height - 18, panel.titles[0], pen.palette["ink"], 18),
        f'<g transform="rotate(-90)">{text(-y, 16, panel.titles[1], pen.palette["ink"], 18)}</g>',
        *(
            text(left + 8, top + 14 + 17 * k, line, pen.palette["muted"], 15, "start")
            for k, line in enumerate(lines)
        ),
    ]
    return _slide(parts, panel.marks, pen, format)


def panel_3d_svg(
    panel: Panel3D, camera: Camera | None, palette: Palette, format: Format = USUAL
) -> str:
    pen = Pen(palette, STYLES_3D, 0.9)
    project = CameraProjection(panel, camera or panel.camera, format.rect_3d)
    marks = _uncrowded([*flatten(panel.marks, project), *flat_axes(panel, project)])
    note = (
        text(format.rect_3d[:, 0].mean(), 14 + 17 * k, line, pen.palette["muted"], 15)
        for k, line in enumerate(textwrap.wrap(panel.note, int(format.legend / 7.5)))
    )
    return _slide([*map(pen.draw, marks), *note], panel.marks, pen, format)


def tile_rects(count: int, columns: int) -> list[Floats]:
    room = np.array([[8.0, 4], [USUAL.legend - 20, USUAL.height - 24]])
    size = np.ptp(room, axis=0) / [columns, math.ceil(count / columns)]
    corners = (room[0] + size * divmod(k, columns)[::-1] for k in range(count))
    return [np.array([corner, corner + size]) + TILE_INSETS for corner in corners]


def tiles_svg(tiles: Sequence[Tile], columns: int, palette: Palette, enlarged: bool = False) -> str:
    """Each panel's marks must cover the region that its one of `tile_rects` makes visible."""
    pen = Pen(palette, STYLES, 0.7 if len(tiles) <= 4 else 0.5, enlarged)
    parts = []
    for k, (tile, rect) in enumerate(zip(tiles, tile_rects(len(tiles), columns), strict=True)):
        (left, top), size = rect[0], 13 if columns < 3 else 10
        parts += _plot(tile.panel, rect, pen, f"tile-{k}")
        parts.append(text(left, top - 26, tile.name, pen.palette["ink"], 16, "start"))
        caption = tile.caption.removeprefix(tile.name).removeprefix(" · ")
        parts.append(text(left, top - 10, caption, pen.palette["muted"], size, "start"))
    axes = "{} across, {} up".format(*tiles[0].panel.titles)
    parts.append(text(USUAL.legend / 2, USUAL.height - 14, axes, pen.palette["ink"], 15))
    marks = [mark for tile in tiles for mark in tile.panel.marks]
    return _slide(parts, marks, Pen(pen.palette, STYLES), USUAL)


def side_by_side(documents: Sequence[str], formats: Sequence[Format], palette: Palette) -> str:
    lefts = np.cumsum([0, *(each.width for each in formats)]).tolist()
    parts = (
        f'<g transform="translate({left}) scale({each.width / PIXELS})">{document}</g>'
        for document, each, left in zip(documents, formats, lefts, strict=False)
    )
    return _document(parts, lefts[-1], formats[0].height, palette)


def with_footer(
    document: str, size: Format, words: str, share: float | None, palette: Palette
) -> str:
    """Words under a picture, and beside them a bar that is filled to this share."""
    y, start, length = size.height + 12, 150, size.width - 170
    parts = [
        f'<g transform="scale({size.width / PIXELS})">{document}</g>',
        text(20, y, words, palette["ink"], 18, "start"),
    ]
    for color, part in () if share is None else (("grid", 1), ("ink", share)):
        stroke = f'stroke="{palette[color]}" stroke-width="6" stroke-linecap="round"'
        parts.append(f'<path d="M{start} {y}h{part * length:.1f}" {stroke}/>')
    return _document(parts, size.width, size.height + 30, palette)


def _document(parts: Iterable[str], width: int, height: int, palette: Palette) -> str:
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{PIXELS}" height="{PIXELS * height / width:g}" viewBox="0 0 {width} {height}" '
        f'font-family="Helvetica, Arial, Liberation Sans, DejaVu Sans, sans-serif" '
        'stroke-linejoin="round">'
    )
    paper = f'<rect width="{width}" height="{height}" fill="{palette["paper"]}"/>'
    return "\n".join([head, paper, *parts, "</svg>"])


def _slide(parts: list[str], marks: Iterable[Mark], pen: Pen, format: Format) -> str:
    legend = _legend(marks, pen, format) if format.legend_width > 0 else []
    return _document([*parts, *legend], format.width, format.height, pen.palette)


def _plot(panel: Panel, rect: Floats, pen: Pen, name: str) -> list[str]:
    """The grid, its numbers and the marks."""
    (left, top), (right, bottom) = rect
    width, height = np.ptp(rect, axis=0)
    box = widened(panel.box, panel.ratio, (width, height))
    marks = with_labels_placed(panel, (width / pen.scale, height / pen.scale)).marks
    muted, grid, size = pen.palette["muted"], pen.palette["grid"], 15 * pen.scale**0.5

    def place(at: Floats) -> Floats:
        return np.asarray((at - box[0]) / (box[1] - box[0]) * [width, -height] + [left, bottom])

    def ticks(axis: int, room: float) -> list[tuple[float, str]]:
        if (given := panel.ticks[axis]) is None:
            given = round_ticks(
                box[0, axis], box[1, axis], max(int(room / 65), 3 if pen.scale < 1 else 6)
            )
        shown = ((value, words) for value, words in given if box[0, axis] <= value <= box[1, axis])
        return [(place(np.array([value, value]))[axis], words) for value, words in shown]

    def within(mark: Mark) -> Mark:
        """A label whose anchor is in the plot is not cut by its edge."""
        if not isinstance(mark, Label) or mark.style in FIXED:
            return mark
        if (mark.at != mark.at.clip(rect[0], rect[1])).any():
            return mark
        middle, half = label_box(mark, STYLES[mark.style].text * pen.scale)
        half = half * [1.15, 1]  # for wide letters
        return mark.mapped(lambda at: at + middle.clip(rect[0] + half, rect[1] - half) - middle)

    parts = []
    for x, words in ticks(0, 0.7 * width):
        parts.append(f'<path d="M{x:.1f} {top:.1f}V{bottom:.1f}" stroke="{grid}"/>')
        parts.append(text(x, bottom + 0.9 * size, words, muted, size))
    for y, words in ticks(1, height):
        parts.append(f'<path d="M{left:.1f} {y:.1f}H{right:.1f}" stroke="{grid}"/>')
        parts.append(text(left - 6, y, words, muted, size, "end"))
    frame = f'x="{left:.1f}" y="{top:.1f}" width="{width:.1f}" height="{height:.1f}"'
    return [
        *parts,
        f'<clipPath id="{name}"><rect {frame}/></clipPath><g clip-path="url(#{name})">',
        *(pen.draw(within(mark.mapped(place))) for mark in marks if len(mark.at)),
        f'</g><rect {frame} fill="none" stroke="{muted}"/>',
    ]


def _uncrowded(marks: list[Mark]) -> list[Mark]:
    """These marks without the labels that would overlap an earlier one."""
    kept: list[Mark] = []
    taken: list[tuple[Floats, Floats]] = []
    for mark in marks:
        if isinstance(mark, Label):
            middle, half = label_box(mark, STYLES_3D[mark.style].text)
            if any((abs(middle - at) < (half + size) * [0.95, 0.7]).all() for at, size in taken):
                continue
            taken.append((middle, half))
        kept.append(mark)
    return kept


def _legend(marks: Iterable[Mark], pen: Pen, format: Format) -> list[str]:
    parts, y = [], 30.0
    room = format.legend_width // 8  # in letters
    named = [mark for mark in marks if mark.name and len(mark.at)]
    named.sort(key=lambda mark: mark.style.endswith("-thin"))  # rings follow the classes
    for mark in {(mark.name, mark.style.removesuffix("-thin")): mark for mark in named}.values():
        parts.append(pen.swatch(mark, format.legend, y))
        lines = textwrap.wrap(mark.name, room + 2) if len(mark.name) > room else [mark.name]
        size = 14 if len(lines) == 1 else 12
        for words in lines:
            parts.append(text(format.legend + 18, y, words, pen.palette["ink"], size, "start"))
            y += size + 2
        y += 10
    return parts
