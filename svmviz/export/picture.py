"""The views as slides. Each is composed anew, for the shape that it has there."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from svmviz.core.errors import UserError
from svmviz.drawing.context import FrameContext
from svmviz.drawing.explore import explore
from svmviz.drawing.marks import Frame, Panel
from svmviz.drawing.marks.named_colors import palette_for
from svmviz.drawing.space.story import at_stop
from svmviz.drawing.text.narration import warning
from svmviz.figures.svg import USUAL, Format, panel_3d_svg, panel_svg, tile_rects, tiles_svg

Compose = Callable[[FrameContext], Frame]


def picture(
    context: FrameContext, theme: str = "light", compose: Compose = explore, format: Format = USUAL
) -> str:
    """An SVG document of the 2D view, or of all of Compare."""
    context = _sized(context, format.plot)
    frame, palette = compose(context), palette_for(context.data.classes, theme)
    if not frame.tiles:
        said = warning(context.fit, context.notation) if frame.sentence and context.fit else ""
        # A slide has no sentence under it, so a warning goes into the picture.
        said = said if frame.sentence == said else ""
        return panel_svg(replace(frame.main, note=said or frame.main.note), palette, format)
    width, height = np.ptp(tile_rects(len(frame.tiles), frame.columns)[0], axis=0)
    tiles = compose(_sized(context, (width, height))).tiles
    return tiles_svg(tiles, frame.columns, palette, enlarged=format != USUAL)


def second_picture(
    context: FrameContext,
    theme: str = "light",
    compose: Compose = explore,
    stop: int | None = None,
    format: Format = USUAL,
) -> str:
    """An SVG document of the 3D view, perhaps at a stop of its story, or of the chart."""
    side, palette = (
        compose(_sized(context, format.plot)).side,
        palette_for(context.data.classes, theme),
    )
    if side is None:
        raise UserError("There is no second view to save.")
    if isinstance(side, Panel):
        return panel_svg(side, palette, format)
    panel = side() if stop is None else at_stop(side(), stop)
    return panel_3d_svg(panel, context.viewpoint.camera, palette, format)


def _sized(context: FrameContext, size: tuple[float, float]) -> FrameContext:
    return replace(context, viewpoint=replace(context.viewpoint, size=size))
