"""A scene as the stage receives it."""

from svmviz.drawing.marks import Frame, Points
from svmviz.figures.plotly3d import figure_3d
from svmviz.stage.wire import Json, frame


def scene_reply(scene: Frame, with_space: bool, theme: str, scale: float = 1) -> Json:
    """The frame and, if it is wanted, the 3D figure with the place of each row for hovering."""
    reply = {"frame": frame(scene)}
    if with_space and callable(scene.side):
        space = scene.side()
        rows = [(m.rows, m.at) for m in space.marks if isinstance(m, Points) and m.rows is not None]
        reply["space"] = figure_3d(space, {}, theme, scale) | {"rows": rows}
    return reply
