"""Cross-validated accuracy over a grid of C and γ."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike
from sklearn.model_selection import StratifiedKFold

from svmviz.core.arrays import Floats
from svmviz.core.checks import as_points, as_signs
from svmviz.core.fitting import Workspace
from svmviz.core.kernels import PRECOMPUTED
from svmviz.core.model import Model
from svmviz.core.scaling import Scaling


def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    model: Model,
    Cs: Sequence[float] | Floats,
    gammas: Sequence[float] | Floats | None,
    *,
    standardize: bool,
    folds: int = 5,
    seed: int = 0,
    progress: Callable[[float], None] | None = None,
) -> Floats:
    """Mean accuracy on held-out folds: a row for each γ (one row if None), a column for each C.

    The scaling and the class weights come from each fold's training part alone. `progress` gets
    the share that is done after every fit, and may raise to stop the work.
    """
    points = as_points(X)
    signs, classes = as_signs(y, len(points))
    if model.kernel == PRECOMPUTED:
        raise ValueError("Cross-validation needs points, not a precomputed kernel.")
    if folds < 2:
        raise ValueError(f"Cross-validation needs at least 2 folds; got {folds}.")
    for label, count in zip(classes, [np.sum(signs < 0), np.sum(signs > 0)], strict=True):
        if count < folds:
            raise ValueError(
                f"{folds}-fold cross-validation needs at least {folds} points of each class, "
                f"but class {label} has {count}."
            )

    widths = [model.gamma] if gammas is None else gammas
    scores = np.zeros((folds, len(widths), len(Cs)))
    done = 0
    splits = StratifiedKFold(folds, shuffle=True, random_state=seed).split(points, signs)
    for fold, (train, test) in enumerate(splits):
        fitted = Scaling.standard(points[train]).apply(points) if standardize else points
        for row, gamma in enumerate(widths):
            workspace = Workspace()
            for column in np.argsort(Cs):  # upwards, since a small C is the easy end
                setting = replace(model, C=float(Cs[column]), gamma=float(gamma))
                solution = workspace.fit(fitted[train], signs[train], setting)
                scores[fold, row, column] = np.mean(solution.predict(fitted[test]) == signs[test])
                done += 1
                if progress:
                    progress(done / scores.size)
    return scores.mean(axis=0)
