"""Two classes: the boundary in its street, and the lift."""

from dataclasses import replace

from svmviz.core.arrays import Floats
from svmviz.core.models.solution import Solution
from svmviz.drawing.charts.held_out import held_out_chart
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Readout, Second, Tooltips
from svmviz.drawing.plane.points import binary_tooltips
from svmviz.drawing.plane.slicing import is_sliced, slice_chart
from svmviz.drawing.tasks import binary_views
from svmviz.drawing.text.binary_narration import narrate
from svmviz.drawing.text.details import Details
from svmviz.drawing.text.narration import Saying, warning
from svmviz.drawing.text.numbers import number
from svmviz.drawing.text.readouts import margin_readout, support_readout, tested

main, views, held_chart = binary_views.main_view, binary_views.views, held_out_chart


def side(context: FrameContext, fit: Solution | None) -> Second:
    return slice_chart(context)[0] if is_sliced(context) else binary_views.second_view(context, fit)


def readouts(context: FrameContext, fit: Solution) -> list[Readout]:
    support = support_readout(fit)
    help = f"{support.value} {support.label}. {support.help}"
    margin = margin_readout(fit, context.notation, bool(context.data.scaling))
    return [margin, replace(support, label="support vectors", help=help)]


def sentence(context: FrameContext, fit: Solution) -> Saying:
    if is_sliced(context) and not warning(fit, context.notation):
        return slice_chart(context)[1], None
    test = tested(context, fit)
    # Edited points are no longer the generator's, so its new points say nothing of overfitting.
    unseen = test[:2] if test and (test.held_out or not context.data.edited) else None
    return narrate(context, fit, unseen)


def tooltips(context: FrameContext, _: Solution) -> Tooltips:
    return binary_tooltips(context)


def probe(context: FrameContext, fit: Solution, at: Floats) -> list[str]:
    f = float(fit.decision(at[None])[0])
    return [f"f = {number(f, 4)}", f"a new point here: class {context.data.classes[f > 0]}"]


def details(context: FrameContext, fit: Solution) -> Details:
    from svmviz.drawing.text.binary_details import binary_details  # with exact arithmetic

    return binary_details(context, fit)
