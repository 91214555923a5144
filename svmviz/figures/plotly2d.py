"""A 2D panel as a Plotly figure."""

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.drawing.marks import Area, Arrows, Heatmap, Label, Mark, Panel, Path, Points, Tooltips
from svmviz.drawing.marks.boxes import clip_path
from svmviz.drawing.marks.styles import STYLES
from svmviz.figures.traces import Palette, Spec, heading, line, literal, markers, rgba


def figure_2d(panel: Panel, tooltips: Tooltips, palette: Palette) -> Spec:
    traces = [_trace(mark, palette, tooltips) for mark in panel.marks if len(mark.at)]
    notes = [note for mark in panel.marks for note in _annotations(mark, palette, panel.box)]
    x_axis, y_axis = (
        {
            "title": {"text": literal(title)},
            "range": limits.tolist(),
            "gridcolor": palette["grid"],
            "zeroline": False,
            "constrain": "domain",
        }
        for title, limits in zip(panel.titles, panel.box.T, strict=True)
    )
    if panel.ratio is not None:
        y_axis |= {"scaleanchor": "x", "scaleratio": 1 / panel.ratio}
    layout = {
        "xaxis": x_axis,
        "yaxis": y_axis,
        "annotations": notes,
        "title": heading(panel.note),
        "font": {"color": palette["ink"], "size": 14},
        "paper_bgcolor": palette["paper"],
        "plot_bgcolor": palette["paper"],
        "height": 600,
    }
    return {"data": [trace for trace in traces if trace], "layout": layout}


def _trace(mark: Mark, palette: Palette, tooltips: Tooltips) -> Spec | None:
    style = STYLES[mark.style]
    match mark:
        case Points():
            return markers(mark, style, palette, tooltips)
        case Path():
            return line(mark, style, palette)
        case Area():
            fill = {"fill": "toself", "fillcolor": palette[style.color], "mode": "none"}
            return line(mark, style, palette) | fill
        case Heatmap():
            rows, columns = mark.values.shape
            low, high = palette[style.below or style.color], palette[style.color]
            return {
                "type": "heatmap",
                "x": np.linspace(mark.at[0, 0], mark.at[1, 0], columns + 1),
                "y": np.linspace(mark.at[0, 1], mark.at[1, 1], rows + 1),
                "z": mark.values,
                "zmin": -1,
                "zmax": 1,
                "zsmooth": "best" if style.smooth else False,
                "colorscale": [
                    [0, rgba(low, style.opacity)],
                    [0.5, rgba(low, 0)],
                    [0.5, rgba(high, 0)],
                    [1, rgba(high, style.opacity)],
                ],
                "meta": mark.style,
                "showscale": False,
                "hoverinfo": "skip",
            }
    return None


def _annotations(mark: Mark, palette: Palette, box: Floats) -> list[Spec]:
    style = STYLES[mark.style]
    color = palette[style.color]
    if isinstance(mark, Arrows):
        pen = {"arrowcolor": color, "arrowwidth": style.width, "arrowhead": 2, "text": ""}
        cut = (clip_path(arrow, box) for arrow in mark.at.reshape(-1, 2, 2))  # Plotly would not
        ends = [arrow.ravel().tolist() for arrow in cut if len(arrow)]
        axes = {"axref": "x", "ayref": "y", "name": mark.style}
        return [pen | axes | dict(zip(("ax", "ay", "x", "y"), e, strict=True)) for e in ends]
    if isinstance(mark, Label):
        (x, y), (right, up) = mark.at[0].tolist(), mark.side
        return [
            {
                "x": x,
                "y": y,
                "text": literal(mark.text),
                "showarrow": False,
                "font": {"color": color, "size": 16},
                "bgcolor": rgba(palette["paper"], 0.7),
                "xanchor": ("center", "left", "right")[round(right)],
                "yanchor": ("middle", "bottom", "top")[round(up)],
            }
        ]
    return []
