"""The cross-validated map over C and γ, or the curve over C where the kernel has no γ.

It is computed in pieces, one fold of one γ at a time, so that the stage stays live meanwhile.
"""

import math
from dataclasses import replace

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.folds import fold_scores
from svmviz.core.kernels import KERNELS
from svmviz.drawing.marks import Heatmap, Mark, Panel, Path, Points, Target, label
from svmviz.drawing.notation import number, percent
from svmviz.drawing.situation import Situation

FOLDS = 5
HALF_DECADES = tuple(float(f"{m}e{k}") for k in range(-3, 5) for m in (1, 3))[:-1]
C_TICKS = ("0.001", "0.01", "0.1", "1", "10", "100", "1000", "10⁴")


def grid(kernel: str) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """The values of C, and those of γ if the kernel has one, over the range of their sliders."""
    if "gamma" not in KERNELS[kernel].parameters:
        return HALF_DECADES, ()
    highest = 10 if kernel == "poly" else 100
    return HALF_DECADES[::2], tuple(g for g in HALF_DECADES if 0.01 <= g <= highest)


def pieces(kernel: str) -> int:
    return FOLDS * max(len(grid(kernel)[1]), 1)


def piece(now: Situation, index: int) -> Floats:
    """The accuracy at each C. Held-out rows take no part, and the fold fits its own scaler."""
    data, model = now.data, now.settings.model
    Cs, gammas = grid(model.kernel)
    row, fold = divmod(index, FOLDS)
    for sign, name in zip((-1, 1), data.classes, strict=True):
        if (size := int((data.y[data.training] == sign).sum())) < FOLDS:
            raise ValueError(
                f"{FOLDS} folds need {FOLDS} points of each class; class {name} has {size}."
            )
    return fold_scores(
        data.X[data.training],
        data.y[data.training],
        replace(model, gamma=gammas[row]) if gammas else model,
        Cs,
        fold,
        standardize=data.scaling is not None,
        folds=FOLDS,
        seed=now.settings.seed,
    )


def tuning_chart(now: Situation) -> tuple[Panel, str]:
    """The chart of the pieces that are done, and a sentence on its best setting once all are."""
    settings = now.settings
    Cs, gammas = grid(settings.kernel)
    done = np.zeros((0, len(Cs))) if now.scores is None else now.scores
    scores = done[: len(done) // FOLDS * FOLDS].reshape(-1, FOLDS, len(Cs)).mean(axis=1)
    panel, at = _map(now, scores) if gammas else _curve(now, scores)
    if len(done) < pieces(settings.kernel):
        return panel, ""
    # Of equally good settings, the smoothest model: the smallest γ, then the smallest C.
    row, column = np.unravel_index(scores.round(9).argmax(), scores.shape)
    score = percent(float(scores[row, column].round(9)))
    best = Points("best", at[row, column][None], name=f"best: {score} (optimistic)")
    where = f"C = {number(Cs[column])}" + (f", γ = {number(gammas[row])}" if gammas else "")
    check = "the held-out rows" if len(now.data.held) else "rows that you hold out"
    sentence = (
        f"{where} scores best, {score}. That is optimistic, since it was picked for its score: "
        f"judge it on {check}."
    )
    return replace(panel, marks=[*panel.marks, best]), sentence


def _place(C: float) -> float:
    return math.log10(C) if math.isfinite(C) else 4.4


def _c_ticks() -> list[tuple[float, str]]:
    return list(enumerate(C_TICKS, -3))


def _map(now: Situation, scores: Floats) -> tuple[Panel, Floats]:
    Cs, gammas = grid(now.settings.kernel)
    at = np.stack(np.meshgrid(np.log10(Cs), np.arange(len(gammas))), axis=-1)
    box = np.array([at[0, 0] - 0.5, at[-1, -1] + 0.5])
    marks: list[Mark] = []
    if len(scores):
        # Squared twice, the shade tells the good cells apart rather than the hopeless ones.
        shade = ((scores - scores.min()) / (np.ptp(scores) or 1)) ** 4
        marks.append(Heatmap("scores", np.array([box[0], at[len(scores) - 1, -1] + 0.5]), shade))
    for cell, score in np.ndenumerate(scores):
        marks.append(
            label(
                "cell", at[cell], f"{math.floor(100 * score + 0.5) - (0.995 <= score < 1 - 1e-9)}"
            )
        )
    height = np.interp(math.log(now.settings.gamma), np.log(gammas), np.arange(len(gammas)))
    marks.append(Points("current", np.array([[_place(now.settings.C), height]]), name="now"))
    targets = [
        Target(at[row, column].tolist(), {"C": C, "gamma": gamma})
        for row, gamma in enumerate(gammas)
        for column, C in enumerate(Cs)
    ]
    ticks = (_c_ticks(), [(float(row), number(gamma)) for row, gamma in enumerate(gammas)])
    title = f"C (cells: {FOLDS}-fold accuracy in %; click one)"
    return Panel(marks, box, (title, "γ"), None, ticks, targets=targets), at


def _curve(now: Situation, scores: Floats) -> tuple[Panel, Floats]:
    Cs = grid(now.settings.kernel)[0]
    heights = 100 * scores[0] if len(scores) else np.array([50.0, 100])
    room = max(0.12 * np.ptp(heights), 1)
    box = np.array([[-3.5, heights.min() - room], [4.5, heights.max() + room]])
    here = Path("own-margin", box * [0, 1] + [_place(now.settings.C), 0], name="now")
    titles = ("C (click a point)", f"{FOLDS}-fold accuracy, %")
    if not len(scores):
        return Panel([here], box, titles, None, (_c_ticks(), None)), box[None]
    at = np.column_stack([np.log10(Cs), heights])
    targets = [Target(point, {"C": C}) for point, C in zip(at.tolist(), Cs, strict=True)]
    marks = [here, Path("w", at), Points("dot", at)]
    return Panel(marks, box, titles, None, (_c_ticks(), None), targets=targets), at[None]
