"""The 2D view: the data in their own plane, with the boundary and the margins."""

from collections.abc import Sequence

from svmviz.core.arrays import Floats
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Heatmap, Mark, Panel, Path, joined
from svmviz.drawing.plane.points import CROWD, ringed_points
from svmviz.drawing.plane.street import slack_segments, support_arrows, w_and_width

STRETCHED = "Unlike ranges: the axes are stretched, so right angles are not drawn."


def curve_marks(curves: dict[int, Floats], margins: bool = True) -> list[Mark]:
    """The boundary f = 0 and the margins f = ±1."""
    sides = [Path("margin-negative", curves[-1]), Path("margin-positive", curves[1])]
    return [*(sides if margins else ()), Path("boundary", curves[0])]


def boundary_marks(context: FrameContext) -> list[Mark]:
    """The fill, the margins and the boundary, across the visible region."""
    found = context.levels
    fill = [Heatmap("fill", found.cells, found.shade)] if context.shows("fill") else []
    return [*fill, *curve_marks(found.curves, context.shows("margins"))]


def plane_panel(
    context: FrameContext, under: Sequence[Mark] = (), over: Sequence[Mark] = ()
) -> Panel:
    """The points, between two layers of marks that are given in the space that is fitted."""
    data = context.data
    marks = [*under, *ringed_points(context, data.Z), *over]
    if data.scaling:
        marks = [mark.mapped(data.scaling.undo) for mark in marks]
    for number, pin in enumerate(context.viewpoint.pins, 1):
        name = ": ".join(filter(None, (pin.name, pin.scores)))
        marks.append(Path(f"pin-{number}", joined(pin.paths), name=name))
    titles = (data.features[0], data.features[1])
    note = STRETCHED if context.stretched else ""
    return Panel(marks, context.box, titles, context.ratio, note=note, editable=True)


def model_panel(
    context: FrameContext, under: Sequence[Mark] = (), over: Sequence[Mark] = ()
) -> Panel:
    """The points and every layer of the model that is shown, with any further marks."""
    solution = context.shown_solution
    if not solution:
        return plane_panel(context, under, over)
    *fill_and_margins, boundary = boundary_marks(context)
    under = [*fill_and_margins, *under]
    if len(solution.support) > CROWD:  # or their rings would bury it
        over = [boundary, *over]
    else:
        under.insert(len(fill_and_margins), boundary)
    if solution.kernel.linear and not solution.flat and not context.stretched:
        if context.shows("slack"):
            under.append(slack_segments(solution))
        if context.shows("vectors"):
            over = [
                support_arrows(solution),
                *w_and_width(solution, context.visible, context.notation),
                *over,
            ]
    return plane_panel(context, under, over)
