"""What a notebook calls: the live stage, and the two views of a fit as Plotly figures."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from svmviz.core.errors import UserError
from svmviz.core.models.multiclass import Multiclass
from svmviz.core.models.one_class import OneClass
from svmviz.core.models.regression import Regression
from svmviz.core.models.solution import Solution
from svmviz.data.dataset import LETTERS, Dataset
from svmviz.document.notation import USUAL
from svmviz.document.settings import Settings
from svmviz.document.tasks import Fit
from svmviz.document.viewpoint import Viewpoint
from svmviz.drawing.context import FrameContext
from svmviz.drawing.explore import plain_frame
from svmviz.drawing.marks import Panel
from svmviz.drawing.marks.named_colors import palette_for
from svmviz.drawing.text.narration import warning
from svmviz.figures.plotly2d import figure_2d
from svmviz.figures.plotly3d import notebook_figure
from svmviz.figures.traces import heading
from svmviz.notebook.arrays import label_text, of_arrays, of_estimator
from svmviz.notebook.estimators import TAKEN

if TYPE_CHECKING:
    from svmviz.notebook.widget import Widget

SIZE = (640, 520)


def show(*given: Any, sample_weight: ArrayLike | None = None, **parameters: Any) -> "Widget":
    """The live stage in a notebook's cell: `show(X, y)`, or `show(model, X, y)` to start from a
    fitted scikit-learn model. Without y it finds outliers. The parameters are the address's.

    >>> stage = show([[0, 0], [2, 0]], ["no", "yes"], C=100)
    >>> round(stage.solution.margin, 6)
    2.0
    >>> stage.set(C=0.25)
    >>> round(stage.solution.margin, 6)
    4.0
    """
    try:
        from svmviz.notebook.widget import Widget
    except ModuleNotFoundError as error:
        raise ImportError("svmviz.show needs anywidget: pip install anywidget") from error
    model = given[0] if given and hasattr(given[0], "fit") else None
    named = [parameters.pop(name) for name in ("X", "y") if name in parameters]
    given = (*given[model is not None :], *named)
    if not 1 <= len(given) <= 2:
        raise UserError(f"Call show(X, y), or show(model, X, y). {TAKEN}")
    X, y = given[0], given[1] if len(given) == 2 else None
    if model is None:
        return Widget(of_arrays(X, y, sample_weight, parameters))
    widget = Widget(of_estimator(model, X, y, sample_weight))
    widget.set(**parameters)
    return widget


def plot_boundary(
    solution: Any,
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    sample_weight: ArrayLike | None = None,
) -> go.Figure:
    """The points, the boundary and the margins. With more than two features, the view is along
    the separating plane in feature space. Other fits show their regions or their tube.

    A scikit-learn model comes with the X and y that it was fitted on, and is drawn as it is.

    >>> from sklearn.svm import SVC
    >>> X, y = [[0, 0], [2, 0]], ["no", "yes"]
    >>> figure = plot_boundary(SVC(kernel="linear").fit(X, y), X, y)
    >>> figure.layout.xaxis.title.text
    'x1'
    """
    context, note = _shown(solution, X, y, sample_weight)
    frame, palette = plain_frame(context), palette_for(context.data.classes)
    panel, note = frame.main, " ".join(filter(None, [note, frame.main.note]))
    box = (
        context.data.units.undo(context.visible)
        if panel.editable and context.data.planar
        else panel.box
    )
    return go.Figure(figure_2d(replace(panel, note=note, box=box), frame.tooltips, palette))


def plot_lift(
    solution: Any,
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    sample_weight: ArrayLike | None = None,
) -> go.Figure:
    """The 3D view: the paraboloid and its plane under `linear` and `lift`, else the surface
    z = f(x). With other than two features, the plane in 3D or in feature space.

    Other fits show their second view on the stage: a surface if they have one, or else a chart.

    >>> import svmviz
    >>> solution = svmviz.fit([[0, 0], [2, 0], [-2, 0], [0, 2]], [1, 0, 0, 0], kernel="lift")
    >>> "scatter3d" in {trace.type for trace in plot_lift(solution).data}
    True
    """
    context, note = _shown(solution, X, y, sample_weight)
    if context.solution and len(context.data.features) == 1:  # its parabola would be flat
        context = replace(context, settings=replace(context.settings, view="features"))
    frame, palette = plain_frame(context), palette_for(context.data.classes)
    assert frame.side
    if isinstance(frame.side, Panel):
        titles = frame.side.titles if frame.side.titles[1] else ("", "")
        return go.Figure(figure_2d(replace(frame.side, titles=titles), frame.tooltips, palette))
    panel = frame.side()
    figure = go.Figure(notebook_figure(panel, frame.tooltips, palette))
    return figure.update_layout(title=heading(note or panel.note) | {"y": 0.97})


def _shown(
    fit: Any, X: ArrayLike | None, y: ArrayLike | None, sample_weight: ArrayLike | None
) -> tuple[FrameContext, str]:
    """What to draw, and what must be said about it."""
    if isinstance(fit, Fit):
        if X is not None:
            raise UserError("A result of svmviz holds its own points: pass it without X and y.")
        return _context_of(fit), warning(fit, USUAL)
    if X is None:
        raise UserError(
            "A plot needs the result of svmviz.fit, or a model with its X and y; "
            f"got {type(fit).__name__} alone. {TAKEN}"
        )
    work = of_estimator(fit, X, y, sample_weight)
    assert work.given
    context = FrameContext(work.settings, work.data, Viewpoint(size=SIZE), given=work.given.fit)
    return context, work.given.sentence


def _context_of(solution: Fit) -> FrameContext:
    if solution.model.kernel == "precomputed":
        raise UserError("A fit of a precomputed kernel has no coordinates to plot.")
    p = solution.X.shape[1]
    names = solution.features or (("x", "y") if p == 2 else tuple(f"x{k + 1}" for k in range(p)))
    task, data, shown = "classify", Dataset.unlabelled(solution.X, names), solution
    match solution:
        case Solution():
            data = Dataset(
                solution.X, solution.y, names, tuple(map(label_text, solution.classes.tolist()))
            )
        case Multiclass():
            if (k := len(solution.classes)) > len(LETTERS):
                raise UserError(f"A plot shows up to {len(LETTERS)} classes; this fit has {k}.")
            data = Dataset(
                solution.X, solution.codes, names, tuple(map(label_text, solution.classes.tolist()))
            )
            shown = replace(solution, classes=np.arange(k))
        case Regression():
            columns = np.column_stack([solution.X, solution.y])
            task, data = "regress", Dataset.unlabelled(columns, (*names, "target"))
        case OneClass():
            task = "outliers"
    settings = Settings(task, "own", kernel=solution.model.kernel)
    return FrameContext(settings, data, Viewpoint(size=SIZE), given=shown)
