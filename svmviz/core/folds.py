"""One fold of a cross-validation, along a path of C."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from sklearn.model_selection import StratifiedKFold

from svmviz.core.arrays import Floats, Ints
from svmviz.core.fitting import Workspace
from svmviz.core.model import Model
from svmviz.core.scaling import Scaling


def fold_scores(
    X: Floats,
    y: Ints,
    model: Model,
    Cs: Sequence[float],
    fold: int,
    *,
    standardize: bool,
    folds: int = 5,
    seed: int = 0,
) -> Floats:
    """The accuracy on one fold at each of the rising values Cs, each fit starting from the last.

    The scaling and the class weights come from the other folds alone.
    """
    train, test = list(StratifiedKFold(folds, shuffle=True, random_state=seed).split(X, y))[fold]
    Z = Scaling.standard(X[train]).apply(X) if standardize else X
    workspace = Workspace()
    fits = (workspace.fit(Z[train], y[train], replace(model, C=C)) for C in Cs)
    return np.array([np.mean(solution.predict(Z[test]) == y[test]) for solution in fits])
