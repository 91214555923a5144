"""What a frame is composed from: the visitor's state, and the fit that follows from it."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np

from svmviz.core.analysis.projection import project
from svmviz.core.arrays import Floats, Ints
from svmviz.core.errors import NotSeparableError, UserError
from svmviz.core.model import Model
from svmviz.core.models.multiclass import Multiclass
from svmviz.core.models.solution import Solution
from svmviz.core.workspace import Workspace
from svmviz.data.dataset import Dataset
from svmviz.document.notation import Notation
from svmviz.document.settings import Settings
from svmviz.document.tasks import Fit, Task, task_of
from svmviz.document.viewpoint import Viewpoint
from svmviz.drawing.marks.boxes import around, widened
from svmviz.drawing.plane.levels import Levels, levels

if TYPE_CHECKING:
    from svmviz.drawing.typed_in import TypedIn

Compute = TypeVar("Compute", bound=Callable[..., Any])


class Workspaces(defaultdict[str, Workspace]):
    """One visitor's warm starts, by the name of the fit. Dropping them costs only time."""

    def __init__(self) -> None:
        super().__init__(Workspace)

    @property
    def nbytes(self) -> int:
        return sum(workspace.nbytes for workspace in self.values())


@dataclass(frozen=True, eq=False)
class FrameContext:
    settings: Settings
    data: Dataset
    viewpoint: Viewpoint = field(default_factory=Viewpoint)
    knobs: Mapping[str, Any] = field(default_factory=dict)  # a lesson's own controls
    workspaces: Workspaces = field(default_factory=Workspaces)
    given: Fit | UserError | None = None  # the fit of these data or its error, if that is known
    scores: Floats | None = None  # the chunks of the frame's computation that are done
    poll: Sequence[Mapping[str, str]] | None = None  # a room's answers in each round, by seat
    draft: bool = False  # whether the frame is for a moving hand, and so needs no tooltips
    detail: float = 1  # of the grid that curves are traced on. A slow device's draft has less

    @cached_property
    def task(self) -> Task:
        return task_of(self.settings.task, self.data)

    @cached_property
    def notation(self) -> Notation:
        return Notation(self.settings, len(self.rows))

    @cached_property
    def _attempt(self) -> Fit | UserError:
        return self.given or self.refit("main", self.settings.model)

    @property
    def fit(self) -> Fit | None:
        """The fit of the training rows, whatever the task."""
        return None if isinstance(self._attempt, UserError) else self._attempt

    @property
    def error(self) -> UserError | None:
        """Why there is no fit."""
        return self._attempt if isinstance(self._attempt, UserError) else None

    @property
    def solution(self) -> Solution | None:
        """The fit, if it is one of two classes."""
        return self._attempt if isinstance(self._attempt, Solution) else None

    @property
    def shown(self) -> Fit | None:
        """The fit, unless the model is hidden."""
        return self.fit if self.shows("model") else None

    @property
    def shown_solution(self) -> Solution | None:
        return self.solution if self.shows("model") else None

    def under(self, **settings: Any) -> "FrameContext":
        """The same points under other settings. A fit that was given stays."""
        return replace(self, settings=replace(self.settings, **settings))

    def hiding(self, *layers: str) -> "FrameContext":
        return self.under(hide=(*self.settings.hide, *layers))

    def needs_fit(self) -> Fit:
        """The fit, or else its error is raised."""
        if isinstance(self._attempt, UserError):
            raise self._attempt
        return self._attempt

    @property
    def open_machine(self) -> int | None:
        """The index of the machine that is shown alone, if the fit has it."""
        chosen, fit = self.settings.machine, self.fit
        several = isinstance(fit, Multiclass) and chosen and chosen <= len(fit.machines)
        return chosen - 1 if several and chosen else None

    def refit(self, name: str, model: Model, data: Dataset | None = None) -> Fit | UserError:
        """These points, or others, under a model. It starts from the last fit of the same name."""
        try:
            return self.task.fit(self.workspaces[name], data or self.data, model)
        except UserError as error:
            return error.with_traceback(None)

    def separable(self, kernel: str) -> bool:
        """Whether the training rows have a hard margin under this kernel."""
        model = replace(self.settings.model, kernel=kernel, C=math.inf)
        return not isinstance(self.refit(f"hard {kernel}", model), NotSeparableError)

    @property
    def holds_out(self) -> bool:
        return self.settings.holdout or len(self.data.held) > 0

    @property
    def has_both_classes(self) -> bool:
        """Whether there are two classes, and each has a training row."""
        return self.data.two_classes and set(self.data.y[self.rows].tolist()) == {-1, 1}

    def shows(self, layer: str) -> bool:
        return layer not in self.settings.hide

    @cached_property
    def stretched(self) -> bool:
        """Whether equal axes would squeeze the data into a sliver, and so are given up."""
        if self.task.numeric:  # a target has units of its own
            return True
        if self.viewpoint.box is not None:
            return self.viewpoint.stretch
        data = self.data
        return self.settings.source.measured and data.scaling is None and data.unlike_ranges

    @cached_property
    def box(self) -> Floats:
        """The region that must be visible, in the data's own units."""
        if self.viewpoint.box is not None:
            return self.viewpoint.box
        few = len(self.data.X) < 30  # then the margins may well lie beyond the points
        return self.widening(self.data.units.undo(around(self.data.Z, 0.2 if few else 0.06)))

    @cached_property
    def typed_in(self) -> "TypedIn":
        from svmviz.drawing.typed_in import TypedIn  # few frames need it

        return TypedIn.of(self.settings, self.data)

    def widening(self, box: Floats) -> Floats:
        """So that it takes in the given classifiers and the query points."""
        return self.typed_in.widening(box) if self.settings.line or self.settings.queries else box

    @property
    def ratio(self) -> float | None:
        spread = self.data.units.spread
        return None if self.stretched else float(spread[1] / spread[0])

    @cached_property
    def visible(self) -> Floats:
        """The region that is on the screen, in the space that is fitted."""
        return self.data.units.apply(widened(self.box, self.ratio, self.viewpoint.size))

    @cached_property
    def levels(self) -> Levels:
        """Those of the solution across the visible region, traced once for both views."""
        assert self.solution
        cells = int(self.detail * min(max(max(self.viewpoint.size) / 6, 72), 140))
        return levels(self.solution, self.visible, cells)

    @cached_property
    def rows(self) -> Ints:
        """The data set's row of each point of the solution."""
        return np.flatnonzero(self.data.training)

    @cached_property
    def projected(self) -> Floats:
        """Every row in the solution's feature-space view. The last column is f/‖w‖."""
        assert self.solution
        projection, data = project(self.solution), self.data
        at = np.empty((len(data.y), 3))
        at[self.rows] = projection.points
        if len(data.held):
            at[data.held] = projection.place(data.Z[data.held])
        return at


def once_per_frame(compute: Compute) -> Compute:
    """Keep the result with the context, which is the first argument."""

    @wraps(compute)
    def cached(context: FrameContext, *rest: object) -> Any:
        results = vars(context).setdefault("_results", {})
        if (compute, rest) not in results:
            results[compute, rest] = compute(context, *rest)
        return results[compute, rest]

    return cast(Compute, cached)
