"""A fitted SVM, and all that can be read from it."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmviz.core.arrays import Bools, Floats, Ints
from svmviz.core.certificate import CERTIFIED_GAP, ON_MARGIN
from svmviz.core.checks import as_matrix, column_names
from svmviz.core.decision import Decision
from svmviz.core.kernels import PRECOMPUTED, Kernel, kernel_of
from svmviz.core.model import Model

ROLES = ("outside", "margin", "inside", "misclassified")


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """`norm`, `margin`, `primal`, `dual` and `gap` are None unless the kernel is positive
    semi-definite. The arrays are read-only."""

    X: Floats  # it has no columns under a precomputed kernel
    y: Ints  # ±1
    classes: NDArray[Any]  # the labels of −1 and +1
    model: Model
    alpha: Floats
    bounds: Floats  # on each α: C × the class's weight
    f: Floats  # at the training points
    decision: Decision
    b_half_range: float  # how far b can move either way and stay optimal
    flat: bool  # w = 0, so f is constant
    norm: float | None  # ‖w‖
    primal: float | None
    gap: float | None  # (primal − dual) / primal
    features: tuple[str, ...] | None = None  # the columns' names, if X was a data frame

    def __post_init__(self) -> None:
        for array in (self.X, self.y, self.alpha, self.bounds, self.f, self.decision.weights):
            array.setflags(write=False)

    def __repr__(self) -> str:
        margin = "None" if self.margin is None else f"{self.margin:.4g}"
        gap = "None" if self.gap is None else f"{self.gap:.1e}"
        return (
            f"Solution(kernel={self.model.kernel!r}, C={float(self.model.C):g}, n={len(self.y)}, "
            f"n_support={len(self.support)}, margin={margin}, gap={gap})"
        )

    @property
    def kernel(self) -> Kernel:
        """The entry of the model's kernel in the table."""
        return kernel_of(self.model)

    @cached_property
    def b(self) -> float:
        return self.decision.b

    @property
    def b_range(self) -> tuple[float, float]:
        """The optimal values of b, of which `b` is the midpoint."""
        return self.b - self.b_half_range, self.b + self.b_half_range

    @property
    def w(self) -> Floats | None:
        return self.decision.weights if self.kernel.lifts else None

    @property
    def margin(self) -> float | None:
        """The full width between f = −1 and f = +1, in feature space."""
        if self.norm is None:
            return None
        return 2 / self.norm if self.norm else math.inf

    @property
    def dual(self) -> float | None:
        if self.primal is None or self.gap is None:
            return None
        return self.primal * (1 - self.gap)

    @property
    def certified(self) -> bool:
        return self.gap is not None and self.gap <= CERTIFIED_GAP

    @cached_property
    def slack(self) -> Floats:
        return np.maximum(0, 1 - self.y * self.f)

    @cached_property
    def support(self) -> Ints:
        return np.flatnonzero(self.alpha)

    @cached_property
    def role_codes(self) -> Ints:
        """Each point's index into ROLES."""
        height = self.y * self.f
        return (height <= 1 + ON_MARGIN).astype(int) + (height < 1 - ON_MARGIN) + (height <= 0)

    @property
    def violating(self) -> Bools:
        """Which points are inside the margin or misclassified: those with true slack."""
        return self.role_codes > ROLES.index("margin")

    @cached_property
    def roles(self) -> NDArray[np.str_]:
        return np.array(ROLES)[self.role_codes]

    @property
    def accuracy(self) -> float:
        """The share of the training points that `predict` gets right."""
        return float(np.mean((self.f > 0) == (self.y > 0)))

    def as_queries(self, X: ArrayLike) -> Floats:
        """X as an array of new points, checked against the training data's width."""
        names = column_names(X)
        if names and self.features and names != self.features:
            raise ValueError(f"The columns must be {list(self.features)}; got {list(names)}.")
        points = as_matrix(X)
        if self.model.kernel == PRECOMPUTED:
            width, unit = len(self.y), "kernel values, one for each training point"
        else:
            width, unit = self.X.shape[1], "features"
        if points.shape[1] != width:
            raise ValueError(f"Each row must have {width} {unit}; got {points.shape[1]}.")
        return points

    def decision_function(self, X: ArrayLike) -> Floats:
        """f at each row. Under a precomputed kernel a row is K(x, x_k) for all training points."""
        return self.decision(self.as_queries(X))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        return self.classes[(self.decision_function(X) > 0).astype(int)]

    def grid(self, xs: ArrayLike, ys: ArrayLike) -> Floats:
        """f(xs[j], ys[i]) at [i, j], for data with two features."""
        if self.X.shape[1] != 2:
            raise ValueError(f"A grid needs two features, but this fit has {self.X.shape[1]}.")
        return self.decision.grid(np.asarray(xs, float), np.asarray(ys, float))
