"""How each task's fit is shown. A task of `document/tasks.py` has the file of its name here."""

from importlib import import_module
from typing import TYPE_CHECKING, Any, Protocol, cast

from svmviz.core.arrays import Floats
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Offer, Panel, Readout, Second, Tooltips
from svmviz.drawing.text.details import Details
from svmviz.drawing.text.narration import Saying


class TaskDrawing(Protocol):
    """The functions of such a file. In the first three, `fit` is None while no model is shown."""

    def main(self, context: FrameContext, fit: Any, /) -> Panel: ...

    def side(self, context: FrameContext, fit: Any, /) -> Second: ...

    def views(self, context: FrameContext, fit: Any, /) -> list[Offer]:
        """The task's own choices for the second view."""

    def held_chart(self, context: FrameContext, fit: Any, /) -> Panel:
        """How the fit does on the held-out rows."""

    def readouts(self, context: FrameContext, fit: Any, /) -> list[Readout]: ...

    def sentence(self, context: FrameContext, fit: Any, /) -> Saying: ...

    def tooltips(self, context: FrameContext, fit: Any, /) -> Tooltips: ...

    def probe(self, context: FrameContext, fit: Any, at: Floats, /) -> list[str]:
        """What hovering on an empty place of the fitted space says."""

    def details(self, context: FrameContext, fit: Any, /) -> Details: ...


def drawing_of(context: FrameContext) -> TaskDrawing:
    return cast(TaskDrawing, import_module(f"{__name__}.{context.task.name}"))


if TYPE_CHECKING:  # The type checker holds each file to the protocol.
    from svmviz.drawing.tasks import binary, multiclass, one_class, regression

    _CHECKED: tuple[TaskDrawing, ...] = (binary, multiclass, regression, one_class)
