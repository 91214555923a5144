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
from svmviz.figures.svg import PLOT, panel_3d_svg, panel_svg, tile_rects, tiles_svg

Compose = Callable[[FrameContext], Frame]


def picture(context: FrameContext, theme: str = "light", compose: Compose = explore) -> str:
    """An SVG document of the 2D view, or of all of Compare."""
    context = _sized(context, PLOT)
    frame, palette = compose(context), palette_for(context.data.classes, theme)
    if not frame.tiles:
        said = warning(context.fit, context.notation) if context.fit else ""
        # A slide has no sentence under it, so a warning goes into the picture.
        said = said if frame.sentence == said else ""
        return panel_svg(replace(frame.main, note=said or frame.main.note), palette)
    width, height = np.ptp(tile_rects(len(frame.tiles), frame.columns)[0], axis=0)
    return tiles_svg(compose(_sized(context, (width, height))).tiles, frame.columns, palette)


def second_picture(
    context: FrameContext, theme: str = "light", compose: Compose = explore, stop: int | None = None
) -> str:
    """An SVG document of the 3D view, perhaps at a stop of its story, or of the chart."""
    side, palette = compose(_sized(context, PLOT)).side, palette_for(context.data.classes, theme)
    if side is None:
        raise UserError("There is no second view to save.")
    if isinstance(side, Panel):
        return panel_svg(side, palette)
    return panel_3d_svg(
        side() if stop is None else at_stop(side(), stop), context.viewpoint.camera, palette
    )


def _sized(context: FrameContext, size: tuple[float, float]) -> FrameContext:
    return replace(context, viewpoint=replace(context.viewpoint, size=size))
