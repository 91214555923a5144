"""The 2D view as a slide."""

from collections.abc import Callable
from dataclasses import replace

from svmviz.figures.svg import PLOT, panel_svg
from svmviz.scene.explore import explore
from svmviz.scene.marks import Scene
from svmviz.scene.situation import Situation


def picture(
    now: Situation, theme: str = "light", compose: Callable[[Situation], Scene] = explore
) -> str:
    """An SVG document of what the stage shows, composed anew for the shape of a slide."""
    return panel_svg(compose(replace(now, view=replace(now.view, size=PLOT))).main, theme)
