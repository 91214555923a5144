"""Views in which the boundary is flat: three real features, or any kernel's feature space."""

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.models.solution import Solution
from svmviz.document.notation import Notation
from svmviz.document.viewpoint import Camera
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Heatmap, Mark, Panel, Panel3D
from svmviz.drawing.marks.boxes import around, widened
from svmviz.drawing.plane.model import curve_marks
from svmviz.drawing.plane.points import ringed_points
from svmviz.drawing.plane.street import support_arrows
from svmviz.drawing.space.planes import along, plane_marks

LEVEL = Camera(-108, 6)  # low enough to look between the margins


def axis_titles(terms: Notation) -> tuple[str, str, str]:
    return "direction 1", "direction 2", f"f / ‖{terms.w}‖"


def has_feature_view(solution: Solution) -> bool:
    return bool(solution.norm)


def _box(at: Floats, half_width: float) -> Floats:
    """Around the points and the margins, unless those are so far that they would dwarf them."""
    box = around(at)
    longest = (box[1] - box[0]).max()
    reach = min(1.15 * half_width, longest)
    box[:, -1] = min(box[0, -1], -reach), max(box[1, -1], reach)
    spare = np.maximum(0.6 * longest - (box[1] - box[0]), 0) / 2
    return box + np.array([-spare, spare])


def _margins(context: FrameContext) -> tuple[bool, bool]:
    """Whether the margins' planes are outlined, and whether they are filled."""
    return context.shows("margins") or context.settings.planes, context.settings.planes


def feature_space_3d(context: FrameContext, solution: Solution, at: Floats) -> Panel3D:
    assert solution.norm
    box = _box(at, 1 / solution.norm)
    normal = np.array([0, 0, solution.norm])
    planes = plane_marks(normal, float(normal @ box.mean(axis=0)), box, *_margins(context))
    marks = [*planes, *ringed_points(context, at)]
    note = "Feature space, projected: the boundary is flat and the margin true."
    return Panel3D(marks, box, axis_titles(context.notation), note=note, camera=LEVEL)


def edge_on_panel(context: FrameContext, solution: Solution, at: Floats) -> Panel:
    """The feature-space view from the side, where the planes are lines."""
    assert solution.norm
    side = at[:, [0, 2]]
    box = _box(side, 1 / solution.norm)
    # The stage shows a little more or less than this, as its size changes.
    wide = around(
        widened(
            box if context.viewpoint.box is None else context.viewpoint.box,
            1,
            context.viewpoint.size,
        ),
        0.5,
    )
    curves = {k: np.column_stack([wide[:, 0], [k / solution.norm] * 2]) for k in (-1, 0, 1)}
    heights = np.linspace(wide[0, 1], wide[1, 1], 257)
    shade = np.tanh(1.2 * solution.norm * (heights[1:] + heights[:-1]) / 2)[:, None]
    model: list[Mark] = [Heatmap("fill", wide, shade)] if context.shows("fill") else []
    model += curve_marks(curves, context.shows("margins"))
    marks = [*model, *ringed_points(context, side)]
    return Panel(
        marks, box, axis_titles(context.notation)[::2], note="Seen along the separating plane."
    )


def three_feature_3d(context: FrameContext) -> Panel3D:
    """The points in their own three features, with the plane if the kernel is linear."""
    data, solution = context.data, context.solution
    box = around(data.Z, 0.12)
    marks = ringed_points(context, data.Z)
    linear = solution and solution.kernel.linear and not solution.flat
    if solution and solution.w is not None and linear and context.shows("model"):
        f_at_center = float(solution.decision_function(box.mean(axis=0)[None])[0])
        marks += plane_marks(solution.w, f_at_center, box, *_margins(context))
        if context.shows("vectors") and not context.stretched:
            marks.append(support_arrows(solution))
    x, y, z = data.features
    note = "Unlike ranges: the axes are stretched." if context.stretched else ""
    panel = Panel3D(marks, box, (x, y, z), 1.0 if context.stretched else None, data.scaling, note)
    return along(panel, solution.w, 14) if solution and linear and solution.w is not None else panel
