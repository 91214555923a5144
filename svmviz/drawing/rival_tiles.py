"""Compare's panels of the SVM and each of its rivals, on the same points."""

from dataclasses import replace

import numpy as np

from svmviz.core.rivals import RIVALS
from svmviz.drawing.levels import Levels
from svmviz.drawing.marks import Frame, Heatmap, Mark, Offer, Path, Tile
from svmviz.drawing.plane import model_panel, plane_panel
from svmviz.drawing.readouts import model_text
from svmviz.drawing.rivals import (
    Rival,
    accuracy_text,
    boundary_of,
    fitted_rival,
    on_grid,
)
from svmviz.drawing.situation import Situation
from svmviz.drawing.views import pictures
from svmviz.state.source import title_of

SENTENCE = "The same points under other classifiers. Click a panel to lay it over the SVM."
UNSUITED = "The rivals' panels need two features, and points of exactly two classes."


def rival_comparison(now: Situation) -> Frame:
    title = f"{title_of(now.data)}: the SVM ({model_text(now.settings.model)}) and its rivals"
    if not now.data.planar or not now.has_both_classes:
        back = Offer("One model", {"compare": None})
        return Frame(pictures(now)[0], sentence=UNSUITED, offer=back, title=title)
    # Arrows, labels and rings would make the SVM's panel harder to compare with the others.
    hidden = (*now.settings.hide, "vectors", "slack", "support")
    now = replace(now, settings=replace(now.settings, hide=hidden))
    solution = now.solution
    verdict = accuracy_text(now, solution.decision) if solution else "no fit"
    margin = solution.margin if solution and now.shows("model") else None
    caption = _caption(now, "SVM", verdict)
    tiles = [Tile(model_panel(now), "SVM", [], caption, {"compare": None, "rivals": []}, margin)]
    tiles += [_tile(now, rival) for name in RIVALS if (rival := fitted_rival(now, name))]
    return Frame(
        tiles[0].panel, sentence=SENTENCE, margin=margin, title=title, tiles=tiles, columns=3
    )


def _caption(now: Situation, title: str, verdict: str) -> str:
    return f"{title} · {verdict}" if now.shows("model") else title


def _tile(now: Situation, rival: Rival) -> Tile:
    marks: list[Mark] = []
    if now.shows("model"):
        grid = on_grid(now, rival.score)
        # The scores have unlike scales, so the fill shows only which class each predicts.
        shade = 0.7 * np.tanh(20 * grid / (np.median(np.abs(grid)) or 1.0))
        marks += [Heatmap("fill", Levels({}, grid, now.visible).cells, shade)] * now.shows("fill")
        marks.append(Path("boundary", boundary_of(now, rival.score, grid)))
    caption = _caption(now, rival.title, accuracy_text(now, rival.score))
    opened = {"compare": None, "rivals": [rival.name]}
    return Tile(plane_panel(now, marks), rival.title, [], caption, opened, None)
