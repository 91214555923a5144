"""The 2D view: the data in their own plane, with the boundary and the margins."""

from collections.abc import Sequence

from svmviz.core.arrays import Floats
from svmviz.drawing.marks import Heatmap, Mark, Panel, Path, joined
from svmviz.drawing.points import CROWD, ringed_points
from svmviz.drawing.situation import Situation
from svmviz.drawing.street import slack_segments, support_arrows, w_and_width

STRETCHED = "Unlike ranges: the axes are stretched, so right angles are not drawn."


def curve_marks(curves: dict[int, Floats], margins: bool = True) -> list[Mark]:
    """The boundary f = 0 and the margins f = ±1."""
    sides = [Path("margin-negative", curves[-1]), Path("margin-positive", curves[1])]
    return [*sides * margins, Path("boundary", curves[0])]


def boundary_marks(now: Situation) -> list[Mark]:
    """The fill, the margins and the boundary, across the visible region."""
    found = now.levels
    fill = [Heatmap("fill", found.cells, found.shade)] * now.shows("fill")
    return [*fill, *curve_marks(found.curves, now.shows("margins"))]


def plane_panel(now: Situation, under: Sequence[Mark] = (), over: Sequence[Mark] = ()) -> Panel:
    """The points, between two layers of marks that are given in the space that is fitted."""
    data = now.data
    marks = [*under, *ringed_points(now, data.Z), *over]
    if data.scaling:
        marks = [mark.mapped(data.scaling.undo) for mark in marks]
    for number, pin in enumerate(now.viewpoint.pins, 1):
        name = ": ".join(filter(None, (pin.name, pin.scores)))
        marks.append(Path(f"pin-{number}", joined(pin.paths), name=name))
    titles = (data.features[0], data.features[1])
    note = STRETCHED * now.stretched
    return Panel(marks, now.box, titles, now.ratio, note=note, editable=True)


def model_panel(now: Situation, under: Sequence[Mark] = (), over: Sequence[Mark] = ()) -> Panel:
    """The points and every layer of the model that is shown, with any further marks."""
    solution = now.solution
    if not solution or not now.shows("model"):
        return plane_panel(now, under, over)
    *fill_and_margins, boundary = boundary_marks(now)
    under = [*fill_and_margins, *under]
    if len(solution.support) > CROWD:  # or their rings would bury it
        over = [boundary, *over]
    else:
        under.insert(len(fill_and_margins), boundary)
    if solution.kernel.linear and not solution.flat and not now.stretched:
        if now.shows("slack"):
            under.append(slack_segments(solution))
        if now.shows("vectors"):
            over = [support_arrows(solution), *w_and_width(solution, now.visible), *over]
    return plane_panel(now, under, over)
