"""The two views of a solution as Plotly figures, for notebooks."""

from dataclasses import replace

import numpy as np
import plotly.graph_objects as go

from svmviz.core.multiclass import Multiclass
from svmviz.core.one_class import OneClass
from svmviz.core.regression import Regression
from svmviz.core.solution import Solution
from svmviz.data.dataset import LETTERS, Dataset
from svmviz.drawing.family import caution, plain_frame
from svmviz.drawing.marks import Panel
from svmviz.drawing.narration import warning
from svmviz.drawing.points import facts
from svmviz.drawing.situation import Situation
from svmviz.drawing.views import in_feature_space, pictures
from svmviz.figures.plotly2d import figure_2d
from svmviz.figures.plotly3d import notebook_figure
from svmviz.figures.traces import heading
from svmviz.state.settings import Settings
from svmviz.state.tasks import Fit
from svmviz.state.viewpoint import Viewpoint


def plot_boundary(solution: Fit) -> go.Figure:
    """The points, the boundary and the margins. With more than two features, the view is along
    the separating plane in feature space. Other fits show their regions or their tube."""
    now = _situation(solution)
    if not isinstance(solution, Solution):
        frame = plain_frame(now)
        panel = replace(frame.main, note=caution(solution) or frame.main.note)
        box = now.visible if panel.editable else panel.box
        return go.Figure(figure_2d(replace(panel, box=box), frame.facts))
    panel = pictures(now)[0]
    note = " ".join(filter(None, [warning(solution), panel.note]))
    box = now.visible if now.data.planar else panel.box
    return go.Figure(figure_2d(replace(panel, note=note, box=box), facts(now)))


def plot_lift(solution: Fit) -> go.Figure:
    """The 3D view: the paraboloid and its plane under `linear` and `lift`, else the surface
    z = f(x). With other than two features, the plane in 3D or in feature space.

    Other fits show their second view on the stage: a surface if they have one, or else a chart.
    """
    now = _situation(solution)
    if not isinstance(solution, Solution):
        frame = plain_frame(now)
        assert frame.side
        if isinstance(frame.side, Panel):
            titles = frame.side.titles if frame.side.titles[1] else ("", "")
            return go.Figure(figure_2d(replace(frame.side, titles=titles), frame.facts))
        return go.Figure(notebook_figure(frame.side(), frame.facts))
    side = pictures(now)[1]
    panel = side() if callable(side) else in_feature_space(now)[1]()
    figure = go.Figure(notebook_figure(panel, facts(now)))
    title = heading(warning(solution) or panel.note) | {"y": 0.97}
    return figure.update_layout(title=title)


def _situation(solution: Fit) -> Situation:
    if not isinstance(solution, Fit):
        raise ValueError(f"A plot needs the result of svmviz.fit; got {type(solution).__name__}.")
    if solution.model.kernel == "precomputed":
        raise ValueError("A fit of a precomputed kernel has no coordinates to plot.")
    p = solution.X.shape[1]
    names = solution.features or (("x", "y") if p == 2 else tuple(f"x{k + 1}" for k in range(p)))
    task, data, shown = "classify", Dataset.unlabelled(solution.X, names), solution
    match solution:
        case Solution():
            data = Dataset(solution.X, solution.y, names, tuple(map(str, solution.classes)))
        case Multiclass():
            if (k := len(solution.classes)) > len(LETTERS):
                raise ValueError(f"A plot shows up to {len(LETTERS)} classes; this fit has {k}.")
            data = Dataset(solution.X, solution.codes, names, tuple(map(str, solution.classes)))
            shown = replace(solution, classes=np.arange(k))
        case Regression():
            columns = np.column_stack([solution.X, solution.y])
            task, data = "regress", Dataset.unlabelled(columns, (*names, "target"))
        case OneClass():
            task = "outliers"
    settings = Settings(task, "own", kernel=solution.model.kernel)
    return Situation(settings, data, Viewpoint(size=(640, 520)), given=shown)
