"""The marks of a given classifier, in a plane or on a line: its boundary, sides and margin."""

from collections.abc import Sequence

import numpy as np

from svmviz.core.analysis.classifiers import GivenClassifier
from svmviz.core.analysis.rivals import Line
from svmviz.core.arrays import Floats
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import (
    Area,
    Mark,
    Panel,
    Path,
    Points,
    Writes,
    arrows,
    joined,
    label,
    segments,
)
from svmviz.drawing.marks.boxes import clip_path, inside
from svmviz.drawing.marks.styles import GIVEN_STYLES
from svmviz.drawing.plane.contours import Contours
from svmviz.drawing.plane.points import SIDES
from svmviz.drawing.text.classifiers import margin_of
from svmviz.drawing.typed_in import boundary_of

NODES = 161  # of a curve's grid, along each axis
BANDS = (0.012, 0.026, 0.045)  # how far the shading beside a boundary reaches, in pictures
NARROW = (0.011,) * 3  # where several would run into each other
STROKE = 0.03  # half the length of the end of a street's bar, in pictures


class Canvas:
    """The part of the first view that is on the screen, in the data's own units. With one feature,
    f does not depend on the height."""

    def __init__(self, context: FrameContext, panel: Panel) -> None:
        self.planar = context.data.planar
        if self.planar:
            self.box = context.data.units.undo(context.visible)
        else:
            seen = context.viewpoint.box
            self.box = panel.box if seen is None else seen

    def f(self, classifier: GivenClassifier) -> GivenClassifier:
        """As a classifier of the picture's two coordinates."""
        if self.planar:
            return classifier
        if line := classifier.line:
            return GivenClassifier(Line(np.r_[line.w, 0], line.b))
        return GivenClassifier(lambda at: classifier.f(at[..., :1]))

    def path(self, classifier: GivenClassifier, offset: float = 0) -> Floats:
        """The boundary, or a line's parallel at this distance."""
        flat = self.f(classifier)
        if flat.line:
            return clip_path(flat.across(self.box, offset), self.box)
        return boundary_of(flat, self.box, NODES)

    def bar(self, line: GivenClassifier, point: Floats, k: int) -> Floats:
        """From a point to its mirror image in the line, with a stroke across each end. With one
        feature, the kth has a height of its own."""
        unit, size = self.f(line).distance, np.ptp(self.box, axis=0)
        if not self.planar:
            point = np.r_[point, self.box[0, 1] + (0.9 - 0.07 * k) * size[1]]
        ends = point - np.outer([0, 2 * unit(point)], unit.w)
        along = unit.w[::-1] * [-1, 1]
        stroke = STROKE * along / np.hypot(*(along / size))
        return joined([ends, segments(ends - stroke, ends + stroke)])

    def sides(self, classifier: GivenClassifier, whole: bool, narrow: bool) -> list[Mark]:
        """Each in its class's colour: `whole`, fading away from the boundary, or `narrow`."""
        nodes = 2 if classifier.line else NODES
        xs, ys = np.linspace(self.box[0], self.box[1], nodes).T
        f = self.f(classifier).f(np.stack(np.meshgrid(xs, ys), -1))
        if whole:
            return [
                Area(f"area-{style}", Contours(xs, ys, sign * f).positive_area(), alpha=0.6)
                for sign, style in SIDES
            ]
        with np.errstate(all="ignore"):
            away = f / np.hypot(*np.gradient(f, 1 / (nodes - 1)))  # in pictures
            away[np.abs(away) > 2] = np.nan  # at a peak of f it leaps
        return [
            Area(f"area-{style}", Contours(xs, ys, sign * away).positive_area(reach), alpha=0.55)
            for sign, style in SIDES
            for reach in (NARROW if narrow else BANDS)
        ]


def boundary_marks(canvas: Canvas, classifier: GivenClassifier, k: int, name: str) -> list[Mark]:
    """One of several has its name beside it, near an end."""
    style, path = GIVEN_STYLES[k], canvas.path(classifier)
    marks: list[Mark] = [Path(style, path, name=name)]
    if classifier.name and len(path):
        along = path if len(path) > 2 else np.linspace(path[0], path[1], 41)
        inner = canvas.box + np.outer([1, -1], (0.08 + 0.04 * k) * np.ptp(canvas.box, axis=0))
        clear = along[inside(along, inner)]
        if len(clear):
            line = canvas.f(classifier).line
            rising = line is not None and line.w[0] * line.w[1] < 0
            side = (1.4, -1 if rising else 1)
            marks.append(label(style, clear[clear[:, 1].argmin()], classifier.name, side))
    return marks


def margin_marks(
    context: FrameContext, canvas: Canvas, line: GivenClassifier, k: int, levels: bool
) -> list[Mark]:
    """The street up to the nearest point and, with `levels`, the lines f = ±1.

    Several streets would mix their colours. So each is spanned by a bar at its nearest point, and
    only the widest is filled, while the model is out of the picture.
    """
    X, y, style = context.data.X[context.rows], context.data.y[context.rows], GIVEN_STYLES[k]
    lines = [each for each in context.typed_in.classifiers if each.line]
    half, marks = line.margin(X, y) / 2, list[Mark]()
    if 0 < half < np.inf:
        widest = max(lines, key=lambda each: margin_of(context, each))
        if len(lines) == 1 or (line is widest and not context.shown):
            marks.append(Area(f"area-{style}", canvas.f(line).street(canvas.box, half)))
        if len(lines) > 1:
            nearest = X[line.clearance(X, y).argmin()]
            marks.append(Path(f"{style}-width", canvas.bar(line, nearest, k)))
    if levels:
        edges = joined(canvas.path(line, level / line.norm) for level in (-1, 1))
        marks.append(Path(f"{style}-margin", edges, name="" if k else "its f = ±1"))
    return marks


def measure_marks(context: FrameContext, line: GivenClassifier, k: int) -> list[Mark]:
    """From each point to the line, or from each that has slack to its own line f = ±1."""
    data, unit = context.data, line.distance
    if context.settings.measure == "distance":
        X, away = data.X, unit(data.X)
    else:
        slack = line.slack(data.X, data.y)
        X, away = data.X[slack > 0], -(data.y * slack)[slack > 0] / line.norm
    return [Path(f"{GIVEN_STYLES[k]}-margin", segments(X, X - np.outer(away, unit.w)))]


def handles(canvas: Canvas, classifiers: Sequence[GivenClassifier], k: int) -> list[Mark]:
    """One shifts the line. In a plane the other is the tip of w, and turns and scales it."""
    texts = [f"{each.name}: {each.text}" if each.name else each.text for each in classifiers]
    classifier, box = classifiers[k], canvas.box
    before = "; ".join([*texts[:k], f"{classifier.name}: " if classifier.name else ""])
    after = "; ".join(["", *texts[k + 1 :]])
    flat, suffix = canvas.f(classifier), f" {k + 1}" if k else ""
    assert flat.line and classifier.line
    foot, (w1, w2) = flat.across(box).mean(axis=0), flat.line.w.tolist()
    kept = "".join(f"{each:.12g}, " for each in classifier.line.w.tolist())
    shift = Writes("line", [(-w1, -w2, 0)], before + kept, after)
    marks: list[Mark] = [Points("handle", foot[None], knob=f"shift{suffix}", writes=shift)]
    if not canvas.planar:
        return marks
    length = 0.18 * float(np.ptp(box, axis=0).min())  # of the arrow
    (x, y), tip, m = foot.tolist(), foot + length * flat.distance.w, flat.norm / length
    numbers = [(m, 0, -m * x), (0, m, -m * y), (-m * x, -m * y, m * (x * x + y * y))]
    turn = Writes("line", numbers, before, after)
    return [
        arrows(GIVEN_STYLES[k], foot, tip),
        *marks,
        Points("handle", tip[None], 0.75, knob=f"turn{suffix}", writes=turn),
    ]
