"""The two views of a solution as Plotly figures, for notebooks."""

from dataclasses import replace

import numpy as np
import plotly.graph_objects as go

from svmviz.core.solution import Solution
from svmviz.data.dataset import Dataset
from svmviz.drawing.narration import warning
from svmviz.drawing.points import facts
from svmviz.drawing.situation import Situation
from svmviz.drawing.views import in_feature_space, pictures
from svmviz.figures.plotly2d import figure_2d
from svmviz.figures.plotly3d import notebook_figure
from svmviz.figures.traces import heading
from svmviz.state.settings import Settings
from svmviz.state.viewpoint import Viewpoint


def plot_boundary(solution: Solution) -> go.Figure:
    """The points, the boundary and the margins. With more than two features, the view is along
    the separating plane in feature space."""
    now = _situation(solution)
    panel = pictures(now)[0]
    note = " ".join(filter(None, [warning(solution), panel.note]))
    box = now.visible if now.data.planar else panel.box
    return go.Figure(figure_2d(replace(panel, note=note, box=box), facts(now)))


def plot_lift(solution: Solution) -> go.Figure:
    """The 3D view: the paraboloid and its plane under `linear` and `lift`, else the surface
    z = f(x). With other than two features, the plane in 3D or in feature space."""
    now = _situation(solution)
    side = pictures(now)[1]
    panel = side() if callable(side) else in_feature_space(now)[1]()
    figure = go.Figure(notebook_figure(panel, facts(now)))
    title = heading(warning(solution) or panel.note) | {"y": 0.97}
    return figure.update_layout(title=title)


def _situation(solution: Solution) -> Situation:
    if not isinstance(solution, Solution):
        raise ValueError(f"A plot needs the result of svmviz.fit; got {type(solution).__name__}.")
    if solution.model.kernel == "precomputed":
        raise ValueError("A fit of a precomputed kernel has no coordinates to plot.")
    p = solution.X.shape[1]
    names = solution.features or (("x", "y") if p == 2 else tuple(f"x{k + 1}" for k in range(p)))
    negative, positive = map(str, solution.classes)
    data = Dataset(solution.X, np.asarray(solution.y), names, (negative, positive))
    settings = Settings(dataset="own", kernel=solution.model.kernel)
    return Situation(settings, data, Viewpoint(size=(640, 520)), given=solution)
