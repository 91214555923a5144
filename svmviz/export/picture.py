"""The 2D view as a slide."""

from collections.abc import Callable
from dataclasses import replace

from svmviz.drawing.explore import explore
from svmviz.drawing.marks import Frame
from svmviz.drawing.situation import Situation
from svmviz.figures.svg import PLOT, panel_svg


def picture(
    now: Situation, theme: str = "light", compose: Callable[[Situation], Frame] = explore
) -> str:
    """An SVG document of what the stage shows, composed anew for the shape of a slide."""
    return panel_svg(compose(replace(now, viewpoint=replace(now.viewpoint, size=PLOT))).main, theme)
