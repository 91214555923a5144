"""Fits of any task that each start from the one before."""

import math
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmviz.core import checks
from svmviz.core.arrays import Floats, Ints
from svmviz.core.errors import NoFitError, UserError
from svmviz.core.fitter import Fitter, without_kernel_values
from svmviz.core.kernels.catalog import PRECOMPUTED
from svmviz.core.model import Model
from svmviz.core.models.multiclass import ClassPair, Multiclass, class_pairs
from svmviz.core.models.one_class import OneClass
from svmviz.core.models.regression import Regression
from svmviz.core.models.solution import Solution
from svmviz.core.solver.binary_problem import balanced_weights
from svmviz.core.solver.space_cache import SpaceCache

MOST_CACHED = 5000  # points, up to which each one-vs-one machine keeps its Gram matrix
MAX_CLASSES = 50  # more are likely to be a numeric target, and one-vs-one would fit thousands


class Workspace:
    """Each method gives the answer of a fresh fit, found sooner if little has changed.

    A workspace is only a cache, for one thread at a time. `weights` multiply the penalty on each
    point's slack, and a point of weight 0 has no effect on f. Unless it `copies` the points, they
    must not change while it or its fits are in use.
    """

    def __init__(self, copies: bool = True) -> None:
        self._copies = copies
        self._fitter = Fitter()
        self._machines: dict[tuple[int | None, int], Fitter] = {}

    @property
    def nbytes(self) -> int:
        """The memory held, near enough."""
        fitters = (self._fitter, *self._machines.values())
        spaces = {fitter.spaces for fitter in fitters}
        return sum(part.nbytes for part in fitters) + sum(part.nbytes for part in spaces)

    def fit(
        self, X: ArrayLike, y: ArrayLike, model: Model, weights: ArrayLike | None = None
    ) -> Solution:
        """Exactly two classes. With a fixed b, one of +1 and −1 may have no points."""
        points, codes, classes, penalties = _labelled(X, y, model, weights, self._copies)
        if len(classes) != 2:
            raise UserError(
                f"This fit needs exactly two classes, but y has {len(classes)} classes: "
                f"{checks.listed(classes)}."
            )
        if model.balanced and np.ptp(codes):
            penalties *= balanced_weights(codes)
        return self._single().classify(points, 2.0 * codes - 1, classes, penalties, model)

    def fit_classes(
        self, X: ArrayLike, y: ArrayLike, model: Model, weights: ArrayLike | None = None
    ) -> Multiclass:
        """Two or more classes. A machine whose points have not changed is not fitted again."""
        points, codes, classes, penalties = _labelled(X, y, model, weights, self._copies)
        if len(classes) > MAX_CLASSES:
            raise UserError(
                f"At most {MAX_CLASSES} classes can be fitted, but y has {len(classes):,}. "
                "For a numeric target, use fit_regression."
            )
        if model.balanced and model.multiclass == "ovo":
            penalties *= balanced_weights(codes)
        pairings = class_pairs(codes, len(classes), model.multiclass)
        # One-vs-rest machines all hold every point, so they share one feature space.
        if model.multiclass == "ovo":
            self._fitter = Fitter()
        shared = self._fitter.spaces if model.multiclass == "ovr" else None
        keys = [(pair.negative, pair.positive) for pair in pairings]
        self._machines = {key: self._machines.get(key) or Fitter(shared) for key in keys}
        machines = []
        for fitter, pair in zip(self._machines.values(), pairings, strict=True):
            machines.append(_machine(fitter, pair, points, codes, classes, penalties, model))
            if not shared and len(points) > MOST_CACHED:
                fitter.spaces = SpaceCache()
        kept = without_kernel_values(points, model)
        kept.setflags(write=False)
        return Multiclass(kept, codes, classes, model, tuple(pairings), tuple(machines))

    def fit_regression(
        self, X: ArrayLike, y: ArrayLike, model: Model, weights: ArrayLike | None = None
    ) -> Regression:
        if not (isinstance(model.C, Real) and 0 < model.C < math.inf):
            raise UserError.of_terms(
                "{C} must be positive and finite for regression; got {value}.", value=repr(model.C)
            )
        if not (isinstance(model.epsilon, Real) and 0 <= model.epsilon < math.inf):
            raise UserError(f"epsilon must be finite and at least 0; got {model.epsilon!r}.")
        checks.check_model(model)
        points = checks.as_points(X, model, self._copies)
        z, penalties = (
            checks.as_numbers(y, len(points), "y"),
            checks.as_weights(weights, len(points)),
        )
        return self._single().regress(points, z, penalties, model)

    def fit_one_class(
        self, X: ArrayLike, model: Model, weights: ArrayLike | None = None
    ) -> OneClass:
        if not (isinstance(model.nu, Real) and 0 < model.nu <= 1):
            raise UserError(f"nu must be above 0 and at most 1; got {model.nu!r}.")
        checks.check_model(model)
        points = checks.as_points(X, model, self._copies)
        return self._single().enclose(points, checks.as_weights(weights, len(points)), model)

    def _single(self) -> Fitter:
        """The fitter for a task with one machine. Those of several classes are let go."""
        self._machines = {}
        return self._fitter


def _labelled(
    X: ArrayLike, y: ArrayLike, model: Model, weights: ArrayLike | None, copy: bool
) -> tuple[Floats, Ints, NDArray[Any], Floats]:
    """The checked points, their classes' indices, the classes and the weights."""
    checks.check_model(model)
    if model.multiclass not in ("ovo", "ovr"):
        raise UserError(f'multiclass must be "ovo" or "ovr"; got {model.multiclass!r}.')
    points = checks.as_points(X, model, copy)
    codes, classes = checks.as_classes(y, len(points), fixed_b=model.bias is not None)
    penalties = checks.as_weights(weights, len(points))
    if weights is not None and np.ptp(codes):
        checks.check_classes_weigh(codes, classes, penalties)
    return points, codes, classes, penalties


def _machine(
    fitter: Fitter,
    pair: ClassPair,
    X: Floats,
    codes: Ints,
    classes: NDArray[Any],
    weights: Floats,
    model: Model,
) -> Solution:
    rows = pair.rows
    positive = codes[rows] == pair.positive
    if pair.negative is None:
        labels = np.array(["rest", classes[pair.positive]], object)
        if model.balanced:
            weights = weights * balanced_weights(positive.astype(int))
    else:
        labels = classes[[pair.negative, pair.positive]]
        X = X[np.ix_(rows, rows)] if model.kernel == PRECOMPUTED else X.take(rows, axis=0)
    try:
        return fitter.classify(X, 2.0 * positive - 1, labels, weights[rows], model)
    except NoFitError as error:
        raise error.of_pair(labels[1], labels[0]) from None
