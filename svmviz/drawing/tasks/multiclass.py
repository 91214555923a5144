"""Several classes: their regions, the machines that vote, and one machine by itself."""

import math
from dataclasses import replace

import numpy as np

from svmviz.core.arrays import Floats, Ints
from svmviz.core.models.multiclass import Multiclass
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import (
    Area,
    ClickTarget,
    Heatmap,
    Mark,
    Offer,
    Panel,
    Path,
    Points,
    Readout,
    Second,
    Tooltips,
    label,
)
from svmviz.drawing.marks.boxes import around, widened
from svmviz.drawing.marks.class_styles import class_style
from svmviz.drawing.plane.contours import Contours
from svmviz.drawing.plane.model import plane_panel
from svmviz.drawing.plane.points import CROWD, class_points, faintness, point_size, sizes
from svmviz.drawing.plane.regions import TIE, regions
from svmviz.drawing.tasks.machines import machine_name, machine_views
from svmviz.drawing.tasks.shared import by_row, cells, first_features
from svmviz.drawing.text.details import Details, certified_details
from svmviz.drawing.text.names import shortened
from svmviz.drawing.text.narration import Saying, warning
from svmviz.drawing.text.numbers import count, number
from svmviz.drawing.text.readouts import margin_readout

SQUARE = np.array([[0.0, 0], [1, 0], [1, 1], [0, 1], [0, 0]])
MOST_DOTS = 900  # in all the small pictures of the machines together
GAP, CAPTION = 8, 24  # pixels between the machines' pictures, and above each


def class_name(context: FrameContext, fit: Multiclass, index: int) -> str:
    """A class without training points is no class of the fit, so the indices can differ."""
    return context.data.classes[fit.classes[index]]


def main(context: FrameContext, fit: Multiclass | None) -> Panel:
    if fit and (machine := context.open_machine) is not None:
        return machine_views(context, fit, machine)[0]
    if not context.data.planar:
        return first_features(
            context, lambda at: [*class_points(context, at), *_rings(context, fit, at)]
        )
    if not fit:
        return plane_panel(context)
    found, under = regions(fit, context.visible, cells(context)), list[Mark]()
    for leader, outline in found.areas.items():
        if leader == TIE:
            under.append(Area("tie", outline, name="votes tie"))
        elif context.shows("fill"):
            under.append(Area(f"area-{class_style(fit.classes[leader])}", outline))
    if context.shows("margins") and len(found.curves) <= 6:  # more would be a tangle
        under += [Path("guide", curve, name="a machine's f = 0") for curve in found.curves]
    return plane_panel(
        context, under, [*_rings(context, fit, context.data.Z), Path("border", found.borders)]
    )


def _rings(context: FrameContext, fit: Multiclass | None, at: Floats) -> list[Mark]:
    if not fit or not context.shows("support"):
        return []
    rows = context.rows[fit.support]
    ring = Points("support", at[rows], sizes(context.data, rows), name="support vector")
    if len(rows) > CROWD:
        ring = replace(ring, style="on-margin-thin", alpha=faintness(len(rows) / 3))
    return [ring]


def side(context: FrameContext, fit: Multiclass | None) -> Second:
    if not fit:
        note = "Without a model, there are no machines."
        return Panel([], SQUARE[[0, 2]], ratio=None, ticks=([], []), note=note)
    machine = context.open_machine
    return gallery(context, fit) if machine is None else machine_views(context, fit, machine)[1]


def gallery(context: FrameContext, fit: Multiclass) -> Panel:
    """A small picture of each machine with its own points. A click on one opens it."""
    data, total = context.data, len(fit.machines)
    plane = np.column_stack([fit.X, np.arange(len(fit.X))])[:, :2]
    room = np.array(context.viewpoint.size, float)  # the views are of about one size
    columns = max(range(1, total + 1), key=lambda c: min(room / [c, math.ceil(total / c)]))
    lines = math.ceil(total / columns)
    pitch = room / [columns, lines]
    size = np.maximum(pitch - [GAP, min(CAPTION, pitch[1] / 3)], pitch / 2)
    ratio = 1 if data.planar and not context.stretched else None
    marks, targets = list[Mark](), []
    for m, pair in enumerate(fit.pairs):
        indent = (columns * lines - total) / 2 if m // columns == lines - 1 else 0
        corner = pitch * [m % columns + indent, lines - 1 - m // columns]
        box = widened(around(plane[pair.rows], 0.05), ratio, tuple(size))
        marks += [
            replace(mark, at=corner + size * mark.at)
            for mark in _miniature(context, fit, m, plane, box, columns)
        ]
        name = machine_name(context, fit, m, max(4, 24 // columns))
        marks.append(label("tick", corner + size * [0.5, 1], name, (0, 1)))
        targets.append(ClickTarget((corner + size / 2).tolist(), {"machine": m + 1}, opens=True))
    whole = np.array([[-GAP / 2, -2], room - [GAP / 2, 0]])
    invitation = "Choose a machine to see its street."
    return Panel(marks, whole, ratio=None, ticks=([], []), invitation=invitation, targets=targets)


def _miniature(
    context: FrameContext, fit: Multiclass, index: int, plane: Floats, box: Floats, columns: int
) -> list[Mark]:
    """One machine's sides, points and boundary, with `box` shrunk to the unit square."""
    pair, under, over = fit.pairs[index], list[Mark](), list[Mark]()
    sides = {
        code: sign for code, sign in ((pair.positive, 1), (pair.negative, -1)) if code is not None
    }
    styles = {code: class_style(int(fit.classes[code])) for code in sides}
    if context.data.planar:
        unit = np.linspace(0, 1, 33)
        f = fit.machines[index].grid(*np.linspace(box[0], box[1], len(unit)).T)
        over.append(Path("text", Contours(unit, unit, f).curve()))
        if context.shows("fill"):
            under += [
                Area(f"area-{styles[code]}", Contours(unit, unit, sign * f).positive_area())
                for code, sign in sides.items()
            ]
    rows = pair.rows[_thinned(len(pair.rows), MOST_DOTS // len(fit.pairs))]
    spots, codes = (plane[rows] - box[0]) / np.ptp(box, axis=0), fit.codes[rows]
    size = 1.15 * point_size(len(rows)) / columns**0.75
    points = [
        Points(styles.get(code, "rest"), spots[codes == code], size) for code in np.unique(codes)
    ]
    return [*under, Path("wire", SQUARE), *points, *over]


def _thinned(n: int, most: int) -> Ints:
    return np.sort(np.random.RandomState(0).permutation(n)[:most])


def views(context: FrameContext, fit: Multiclass | None) -> list[Offer]:
    machine = context.open_machine
    every = Offer("All machines", {"view": "auto", "machine": None}, shown=machine is None)
    if not fit or machine is None:
        return [every, Offer("One machine", {"view": "auto", "machine": 1}, shown=False)]
    following = (machine + 1) % len(fit.machines) + 1
    name = f"{machine_name(context, fit, machine, 10)} ›"
    return [every, Offer(name, {"view": "auto", "machine": following}, "The next machine", True)]


def readouts(context: FrameContext, fit: Multiclass) -> list[Readout]:
    if (m := context.open_machine) is not None:
        machine = fit.machines[m]
        support = Readout("its support vectors", f"{len(machine.support):,}")
        return [
            replace(margin_readout(machine, context.notation), label="its margin"),
            support,
        ]
    help = "The points with α > 0 in any machine."
    return [
        Readout("machines", str(len(fit.machines)), minor=True),
        Readout("support vectors", f"{len(fit.support):,}", help=help),
    ]


def hidden_classes(context: FrameContext, fit: Multiclass) -> list[str]:
    """The classes as which no training point is predicted."""
    never = np.setdiff1d(np.arange(len(fit.classes)), fit.winners(fit.f))
    return [class_name(context, fit, index) for index in never]


def sentence(context: FrameContext, fit: Multiclass) -> Saying:
    return warning(fit, context.notation) or _state(context, fit), None


def _state(context: FrameContext, fit: Multiclass) -> str:
    one_vs_one = fit.model.multiclass == "ovo"
    if (m := context.open_machine) is not None:
        seen = "It never sees the other classes." if one_vs_one else "It sees every point."
        return f"One machine of {len(fit.machines)}: {machine_name(context, fit, m)}. {seen}"
    if hidden := hidden_classes(context, fit):
        harder = context.notation.penalty.phrase("larger")
        cure = f"a {harder}, or another kernel" if one_vs_one else f"one-vs-one, or a {harder}"
        return f"No point is predicted as “{hidden[0]}”: the other classes hide it. Try {cure}."
    if not one_vs_one:
        return "Each class has a machine against the rest, and the largest f wins."
    tied = int(fit.ties(fit.f).sum())
    ties = f" The votes tie at {count(tied, 'point')}." if tied else ""
    return f"Each pair of classes has a machine, and the class with the most votes wins.{ties}"


def _standings(context: FrameContext, fit: Multiclass, f: Floats) -> dict[str, Floats]:
    word, values = ("f of", f) if fit.model.multiclass == "ovr" else ("votes for", fit.votes(f))
    columns = values.astype(float).T
    return {f"{word} {class_name(context, fit, k)}": column for k, column in enumerate(columns)}


def _alpha(context: FrameContext, fit: Multiclass) -> Floats:
    """Each point's α in the machine that is shown alone, or else its largest in any machine."""
    alphas, machine = np.zeros((len(fit.machines), len(fit.X))), context.open_machine
    for row, pair, each in zip(alphas, fit.pairs, fit.machines, strict=True):
        row[pair.rows] = context.notation.scale * each.alpha
    return by_row(context, alphas.max(axis=0) if machine is None else alphas[machine])


def tooltips(context: FrameContext, fit: Multiclass) -> Tooltips:
    f = fit.values(context.data.Z) if len(context.data.held) else fit.f
    names = [f"predicted as {class_name(context, fit, k)}" for k in range(len(fit.classes))]
    predictions = [names[k] for k in fit.winners(f)]
    return {**_standings(context, fit, f), "α": _alpha(context, fit), "prediction": predictions}


def probe(context: FrameContext, fit: Multiclass, at: Floats) -> list[str]:
    f = fit.values(at[None])
    lines = [
        f"{name} = {number(column[0])}" for name, column in _standings(context, fit, f).items()
    ]
    verdict = "a tie, which goes to class" if fit.ties(f)[0] else "a new point here: class"
    return [*lines, f"{verdict} {class_name(context, fit, fit.winners(f)[0])}"]


def details(context: FrameContext, fit: Multiclass) -> Details:
    terms = context.notation
    notes = [
        f"{machine_name(context, fit, m)}: margin {margin_readout(machine, terms).value}, "
        f"{count(len(machine.support), 'support vector')}, {terms.b} = {number(machine.b, 6)}."
        for m, machine in enumerate(fit.machines)
    ]
    return certified_details(fit, notes, terms)


def held_chart(context: FrameContext, fit: Multiclass) -> Panel:
    """The confusion matrix. The first class has the top row and the left column."""
    data, k = context.data, len(context.data.classes)
    counts = np.zeros((k, k))
    np.add.at(counts, (k - 1 - data.y[data.held], fit.predict(data.Z[data.held])), 1)
    box = np.array([[-0.5, -0.5], [k - 0.5, k - 0.5]])
    marks: list[Mark] = [Heatmap("scores", box, counts / counts.max())]
    marks += [label("cell", (j, i), f"{n:.0f}") for (i, j), n in np.ndenumerate(counts)]
    names = shortened(data.classes, max(4, min(10, 40 // k)))
    ticks = (list(enumerate(names)), list(enumerate(names[::-1])))
    return Panel(marks, box, ("predicted class", "true class"), None, ticks)
