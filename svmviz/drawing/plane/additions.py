"""What a scene adds to the model's frame: points' names, given classifiers and query points."""

from dataclasses import replace

import numpy as np

from svmviz.core.analysis.classifiers import GivenClassifier
from svmviz.core.arrays import Floats
from svmviz.core.expressions.printing import typable
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Frame, Mark, Offer, Panel, Path, Picture, Points, Writes, label
from svmviz.drawing.marks.styles import GIVEN_STYLES
from svmviz.drawing.plane import classifiers as drawn
from svmviz.drawing.plane.points import places_of
from svmviz.drawing.text import classifiers as said
from svmviz.drawing.text.details import Details
from svmviz.drawing.text.numbers import number
from svmviz.drawing.text.readouts import formulation_readouts

MOST_NAMES = 60  # in one picture
FEW = 8  # points, at which a curve's f is written without being asked for


def with_additions(context: FrameContext, frame: Frame) -> Frame:
    """The model's sentence stays, with any error or warning in it."""
    typed = context.typed_in
    frame = _in_tiles(context, frame) if frame.tiles else _beside_the_model(context, frame)
    if typed.classifiers:
        frame = frame.saying(said.sentence(context))
    return _with_what_is_left_out(context, frame).saying(*map(str, typed.mistakes.values()))


def _beside_the_model(context: FrameContext, frame: Frame) -> Frame:
    typed, side = context.typed_in, frame.side
    frame = frame.drawing(_names(context, frame.main))
    if isinstance(side, Panel) and context.settings.kernel == "phi":
        frame = replace(frame, side=replace(side, marks=[*side.marks, *_names(context, side)]))
    if typed.width <= 2:
        frame = _with_marks(context, frame)
    if not typed.classifiers:
        return frame
    tooltips, ours = dict(frame.tooltips), said.readouts(context)
    for each in typed.classifiers:
        tooltips |= said.columns(context, each)
    certificate = frame.readouts[-1:]
    needed = [*formulation_readouts(context), *certificate]
    kept = [each for each in frame.readouts if len(ours) < 2 or each in needed]
    return replace(frame, readouts=[*ours, *kept], tooltips=tooltips)


def _in_tiles(context: FrameContext, frame: Frame) -> Frame:
    """So small a picture has only the boundaries and the query points, which the legend names."""
    typed = context.typed_in
    if typed.width > 2:
        return frame

    def with_marks(panel: Panel) -> Panel:
        canvas = drawn.Canvas(context, panel)
        boundaries = [
            Path(style, canvas.path(each), name=said.title_of(context, each))
            for style, each in zip(GIVEN_STYLES, typed.classifiers, strict=False)
        ]
        places = (on_canvas(panel, query)[None] for query in typed.queries)
        queries = [Points("handle", at, 0.8, name="query point") for at in places]
        return Picture(panel).drawing(queries, under=boundaries).main

    tiles = [replace(tile, panel=with_marks(tile.panel)) for tile in frame.tiles]
    return replace(frame, main=_with_room(context, tiles[0].panel), tiles=tiles)


def _with_what_is_left_out(context: FrameContext, frame: Frame) -> Frame:
    """Where the boxes to type them in are hidden too, a button empties them."""
    settings, two = context.settings, context.data.two_classes
    names = {"Given lines": settings.line, "query points": settings.queries}
    what = " and ".join(name for name, text in names.items() if text.strip()).capitalize()
    if not what or (two and context.typed_in.width <= 2):
        return frame
    if two:
        return frame.saying(f"{what} are drawn only with one or two features.")
    remove = None if context.knobs else Offer("Remove them", {"line": "", "queries": ""})
    frame = replace(frame, offer=frame.offer or remove)
    return frame.saying(f"{what} need two classes, and are left out.")


def _with_room(context: FrameContext, panel: Panel) -> Panel:
    """With the window that would take in what is typed, if the present one does not."""
    typed, held = context.typed_in, context.viewpoint.box
    seen = drawn.Canvas(context, panel).box[:, : typed.width]
    if held is None or typed.widening(seen) is seen:
        return panel
    wider = np.hstack([typed.widening(held[:, : typed.width]), held[:, typed.width :]])
    return replace(panel, wider=wider)


def with_added_details(context: FrameContext, details: Details) -> Details:
    typed = context.typed_in
    judges = {f"query point, by {said.title_of(context, each)}": each for each in typed.classifiers}
    tables = [
        [[title, "f", "distance", "class"]]
        + [[f"({', '.join(map(number, at))})", *_about(context, at, by)] for at in typed.queries]
        for title, by in ({"query point": None, **judges} if context.solution else judges).items()
        if typed.points
    ]
    return replace(details, tables=[*tables, *details.tables])


def _names(context: FrameContext, panel: Panel) -> list[Mark]:
    names = context.data.names
    found = [
        label("text", at, names[row], (1.6, 1.6))
        for row, at in (places_of(panel).items() if names else ())
        if row < len(names) and names[row]
    ]
    return [*found[:MOST_NAMES]]


def _with_marks(context: FrameContext, frame: Frame) -> Frame:
    typed, settings = context.typed_in, context.settings
    canvas, classifiers = drawn.Canvas(context, frame.main), typed.classifiers
    alone = len(classifiers) == 1 and not context.shown
    under, over = list[Mark](), list[Mark]()
    for k, each in enumerate(classifiers):
        if context.shows("fill"):
            under += canvas.sides(each, alone, narrow=len(classifiers) > 1)
        if each.line and context.shows("margins"):
            # An equation's scale is as likely chance as choice, so its f = ±1 waits to be needed.
            scaled = each.equation and each.equation.numbers
            levels = bool(scaled) or settings.measure == "slack" or not len(context.rows)
            under += drawn.margin_marks(context, canvas, each, k, levels)
        if each.line and canvas.planar and settings.measure in ("distance", "slack"):
            under += drawn.measure_marks(context, each, k)
        over += drawn.boundary_marks(canvas, each, k, said.title_of(context, each))
        if each.line and not context.knobs:
            over += drawn.handles(canvas, classifiers, k)
    over += [*_measures(context, frame.main), *_query_marks(context, frame.main)]
    return replace(frame, main=_with_room(context, frame.main)).drawing(over, under)


def _measures(context: FrameContext, panel: Panel) -> list[Mark]:
    """Under each point, what is asked for of each line, and the f of each curve."""
    data, measure, rows = context.data, context.settings.measure, list[list[str]]()
    for each in context.typed_in.classifiers if len(data.y) <= MOST_NAMES else ():
        if each.line and measure == "distance":
            symbol, values = "d", said.distances(context, each, data.X)
        elif each.line and measure == "slack":
            symbol, values = "ξ", each.slack(data.X, data.y)
        elif measure != "none" or (not each.line and len(data.y) <= FEW and context.shows("fill")):
            symbol, values = "f", each.f(data.X)
        else:
            continue
        lead = f"{each.name}: {symbol}" if each.name else symbol
        texts = (f"{lead} = {number(round(value, 9))}" for value in values.tolist())
        rows.append(
            [text if x or symbol != "ξ" else "" for text, x in zip(texts, values, strict=True)]
        )
    return [
        label("own", at, text, (0, -2.2))
        for row, at in (places_of(panel).items() if rows else ())
        if (text := ", ".join(filter(None, (each[row] for each in rows))))
    ]


def _about(context: FrameContext, at: Floats, by: GivenClassifier | None = None) -> list[str]:
    """Its f, its distance from the boundary in feature space, and its class; by the SVM, or else
    by this classifier."""
    if by:
        f, norm = float(by.f(at[None])[0]), by.scaled(context.data.units).norm if by.line else 0
    else:
        solution = context.solution
        assert solution
        f, norm = (
            float(solution.decision(context.data.units.apply(at)[None])[0]),
            solution.norm or 0,
        )
    if np.isnan(f := round(f, 9)):
        return ["none", "none", "no class"]
    distance = number(abs(f) / norm, 4) if norm else "none"
    return [number(f, 4), distance, context.data.classes[f > 0] if f else "on the boundary"]


def on_canvas(panel: Panel, query: Floats) -> Floats:
    """With one feature it stands among the points, at their height."""
    if len(query) == 2:
        return query
    heights = [at[1] for at in places_of(panel).values()]
    return np.array([query[0], np.median(heights) if heights else panel.box[:, 1].mean()])


def _query_marks(context: FrameContext, panel: Panel) -> list[Mark]:
    typed, marks = context.typed_in, list[Mark]()
    texts = [", ".join(map(typable, at)) for at in typed.queries]
    for k, query in enumerate(typed.queries):
        before, after = "; ".join([*texts[:k], ""]), "; ".join(["", *texts[k + 1 :]])
        writes = Writes("queries", [(1, 0, 0), (0, 1, 0)][: typed.width], before, after)
        at, words = on_canvas(panel, query), "?"
        marks.append(
            Points("handle", at[None], 0.8, knob=f"query {k}", writes=writes, name="query point")
        )
        modelled = context.shown_solution
        if modelled or typed.classifiers:
            by = None if modelled else typed.classifiers[0]
            f, distance, name = _about(context, query, by)
            owner = "" if not by or context.knobs else f"{by.name}: " if by.name else "your "
            away = "" if distance == "none" else f", distance {distance}"
            words = f"{owner}f = {f}{away}: {name}"
        marks.append(label("text", at, words, (0, 2)))
    return marks
