"""Compare's panels of the SVM and each of its rivals, on the same points."""

import numpy as np

from svmviz.core.analysis.rivals import RIVALS
from svmviz.document.source import title_of
from svmviz.drawing.compare.rivals import (
    Rival,
    accuracy_text,
    boundary_of,
    fitted_rival,
    on_grid,
)
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Frame, Heatmap, Mark, Offer, Path, Tile
from svmviz.drawing.plane.levels import Levels
from svmviz.drawing.plane.model import model_panel, plane_panel
from svmviz.drawing.tasks import drawing_of
from svmviz.drawing.text.readouts import model_text

SENTENCE = "The same points under other classifiers. Choose a panel to lay it over the SVM."
UNSUITED = "The rivals' panels need two features, and points of exactly two classes."


def rival_comparison(context: FrameContext) -> Frame:
    title = f"{title_of(context.data)}: the SVM ({model_text(context)}) and its rivals"
    if not context.data.planar or not context.has_both_classes:
        back = Offer("One model", {"compare": None})
        main = drawing_of(context).main(context, context.shown)
        return Frame(main, sentence=UNSUITED, offer=back, title=title)
    # Arrows, labels and rings would make the SVM's panel harder to compare with the others.
    context = context.hiding("vectors", "slack", "support")
    solution = context.solution
    verdict = accuracy_text(context, solution.decision) if solution else "no fit"
    margin = solution.margin if solution and context.shown else None
    caption = _caption(context, "SVM", verdict)
    tiles = [
        Tile(model_panel(context), "SVM", [], caption, {"compare": None, "rivals": []}, margin)
    ]
    tiles += [_tile(context, rival) for name in RIVALS if (rival := fitted_rival(context, name))]
    return Frame(
        tiles[0].panel, sentence=SENTENCE, margin=margin, title=title, tiles=tiles, columns=3
    )


def _caption(context: FrameContext, title: str, verdict: str) -> str:
    return f"{title} · {verdict}" if context.shows("model") else title


def _tile(context: FrameContext, rival: Rival) -> Tile:
    marks: list[Mark] = []
    if context.shows("model"):
        grid = on_grid(context, rival.score)
        if context.shows("fill"):
            # The scores have unlike scales, so the fill shows only which class each predicts.
            shade = 0.7 * np.tanh(20 * grid / (np.median(np.abs(grid)) or 1.0))
            marks.append(Heatmap("fill", Levels({}, grid, context.visible).cells, shade))
        marks.append(Path("boundary", boundary_of(context, rival.score, grid)))
    caption = _caption(context, rival.title, accuracy_text(context, rival.score))
    opened = {"compare": None, "rivals": [rival.name]}
    return Tile(plane_panel(context, marks), rival.title, [], caption, opened, None)
