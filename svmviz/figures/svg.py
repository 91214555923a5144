"""Panels as SVG documents at the size of a slide."""

import math
import textwrap
from collections.abc import Iterable, Sequence

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.document.viewpoint import Camera
from svmviz.drawing.marks import Label, Mark, Panel, Panel3D, Tile
from svmviz.drawing.marks.boxes import widened
from svmviz.drawing.marks.labels import with_labels_placed
from svmviz.drawing.marks.styles import STYLES, STYLES_3D
from svmviz.drawing.marks.ticks import round_ticks
from svmviz.figures.camera import CameraProjection
from svmviz.figures.flatten import flat_axes, flatten
from svmviz.figures.svg_marks import Pen, label_box, text
from svmviz.figures.traces import Palette

WIDTH, HEIGHT = 960, 540  # drawing units; the document is twice that in pixels
LEGEND = 784  # where it begins
PLOT = (664, 468)
# Rectangles have their top left and their bottom right corner.
PLOT_RECT = np.array([[92.0, 16], [92 + PLOT[0], 16 + PLOT[1]]])
RECT_3D = np.array([[70.0, 56], [720, 490]])
TILES_RECT = np.array([[8.0, 4], [LEGEND - 20, HEIGHT - 24]])
TILE_INSETS = np.array([[36, 40], [-6, -20]])


def panel_svg(panel: Panel, palette: Palette) -> str:
    """The panel's marks must cover the region that `PLOT` makes visible."""
    pen = Pen(palette, STYLES)
    (left, top), (x, y) = PLOT_RECT[0], PLOT_RECT.mean(axis=0)
    parts = [
        *_plot(panel, PLOT_RECT, pen, "plot"),
        text(x, HEIGHT - 18, panel.titles[0], pen.palette["ink"], 18),
        f'<g transform="rotate(-90)">{text(-y, 16, panel.titles[1], pen.palette["ink"], 18)}</g>',
        text(left + 8, top + 14, panel.note, pen.palette["muted"], 15, "start"),
    ]
    return _slide(parts, panel.marks, pen)


def panel_3d_svg(panel: Panel3D, camera: Camera | None, palette: Palette) -> str:
    pen = Pen(palette, STYLES_3D, 0.9)
    project = CameraProjection(panel, camera or panel.camera, RECT_3D)
    marks = _uncrowded([*flatten(panel.marks, project), *flat_axes(panel, project)])
    note = text(RECT_3D[:, 0].mean(), 14, panel.note, pen.palette["muted"], 15)
    return _slide([*map(pen.draw, marks), note], panel.marks, pen)


def tile_rects(count: int, columns: int) -> list[Floats]:
    size = np.ptp(TILES_RECT, axis=0) / [columns, math.ceil(count / columns)]
    corners = (TILES_RECT[0] + size * divmod(k, columns)[::-1] for k in range(count))
    return [np.array([corner, corner + size]) + TILE_INSETS for corner in corners]


def tiles_svg(tiles: Sequence[Tile], columns: int, palette: Palette) -> str:
    """Each panel's marks must cover the region that its one of `tile_rects` makes visible."""
    pen = Pen(palette, STYLES, 0.7 if len(tiles) <= 4 else 0.5)
    parts = []
    for k, (tile, rect) in enumerate(zip(tiles, tile_rects(len(tiles), columns), strict=True)):
        (left, top), size = rect[0], 13 if columns < 3 else 10
        parts += _plot(tile.panel, rect, pen, f"tile-{k}")
        parts.append(text(left, top - 26, tile.name, pen.palette["ink"], 16, "start"))
        caption = tile.caption.removeprefix(tile.name).removeprefix(" · ")
        parts.append(text(left, top - 10, caption, pen.palette["muted"], size, "start"))
    across, up = tiles[0].panel.titles
    parts.append(text(LEGEND / 2, HEIGHT - 14, f"{across} across, {up} up", pen.palette["ink"], 15))
    marks = [mark for tile in tiles for mark in tile.panel.marks]
    return _slide(parts, marks, Pen(pen.palette, STYLES))


def _slide(parts: list[str], marks: Iterable[Mark], pen: Pen) -> str:
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{2 * WIDTH}" height="{2 * HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}" '
        f'font-family="Helvetica, Arial, sans-serif" stroke-linejoin="round">'
    )
    paper = f'<rect width="{WIDTH}" height="{HEIGHT}" fill="{pen.palette["paper"]}"/>'
    return "\n".join([head, paper, *parts, *_legend(marks, pen), "</svg>"])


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
            given = round_ticks(box[0, axis], box[1, axis], max(int(room / 65), 3))
        shown = ((value, words) for value, words in given if box[0, axis] <= value <= box[1, axis])
        return [(place(np.array([value, value]))[axis], words) for value, words in shown]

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
        *(pen.draw(mark.mapped(place)) for mark in marks if len(mark.at)),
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


def _legend(marks: Iterable[Mark], pen: Pen) -> list[str]:
    parts, y = [], 30.0
    named = [mark for mark in marks if mark.name and len(mark.at)]
    named.sort(key=lambda mark: mark.style.endswith("-thin"))  # rings follow the classes
    for mark in {(mark.name, mark.style.removesuffix("-thin")): mark for mark in named}.values():
        parts.append(pen.swatch(mark, LEGEND, y))
        lines = textwrap.wrap(mark.name, 24) if len(mark.name) > 22 else [mark.name]
        size = 14 if len(lines) == 1 else 12
        for words in lines:
            parts.append(text(LEGEND + 18, y, words, pen.palette["ink"], size, "start"))
            y += size + 2
        y += 10
    return parts
