"""One fitted function f, whatever its task."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from svmviz.core.arrays import Floats, Ints
from svmviz.core.checks import as_queries
from svmviz.core.errors import UserError
from svmviz.core.kernels.catalog import Kernel, gram, kernel_of, shifted_gram
from svmviz.core.linear_algebra import MOST_DECOMPOSED
from svmviz.core.model import Model
from svmviz.core.models.decision import Decision, Plane
from svmviz.core.solver import uniqueness
from svmviz.core.solver.certificate import EPSILON, ON_MARGIN


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Machine(ABC):
    """f(x) = Σ coefficient_k K(x_k, x) + b. The arrays are read-only.

    `norm`, `primal` and `gap` are None unless the kernel is positive semi-definite.
    """

    X: Floats  # it has no columns under a precomputed kernel
    model: Model
    coefficients: Floats
    bounds: Floats  # on each coefficient's magnitude: the penalty on the point's slack
    f: Floats  # at the training points
    decision: Decision
    shift: float  # the constant in ⟨w, φ⟩ that `decision` counts as part of its offset
    b_half_range: float  # how far b can move either way and stay optimal
    flat: bool  # f is constant
    norm: float | None  # ‖w‖
    primal: float | None
    gap: float | None  # primal − dual, over the larger of |primal| and |dual|
    certified: bool  # the gap, and the error in f, are at most 1e-6
    features: tuple[str, ...] | None = None  # the columns' names, if X was a data frame
    margin_gram: Floats | None = None  # a precomputed kernel's values among the `on_margin` points

    def __post_init__(self) -> None:
        for array in (*vars(self).values(), self.decision.weights):
            if isinstance(array, np.ndarray):
                array.setflags(write=False)

    def __repr__(self) -> str:
        gap = "None" if self.gap is None else f"{self.gap:.1e}"
        return (
            f"{type(self).__name__}(kernel={self.model.kernel!r}, n={len(self.f)}, "
            f"n_support={len(self.support)}, gap={gap})"
        )

    @property
    def kernel(self) -> Kernel:
        """The entry of the model's kernel in the table."""
        return kernel_of(self.model)

    @cached_property
    def b(self) -> float:
        return self.decision.b - self.shift

    @property
    def b_range(self) -> tuple[float, float]:
        """The optimal values of b, of which `b` is the midpoint."""
        return self.b - self.b_half_range, self.b + self.b_half_range

    @property
    def w(self) -> Floats | None:
        return self.decision.weights if self.kernel.lifts or self.kernel.text == "phi" else None

    @cached_property
    def support(self) -> Ints:
        return np.flatnonzero(self.coefficients)

    @abstractmethod
    def margin_sides(self) -> tuple[Floats, Floats]:
        """The lowest and the highest coefficient that the KKT conditions allow a point on the
        margin. Both are 0 for the other points, whose coefficients are settled."""

    @property
    def fixed_b(self) -> bool:
        return False

    @property
    def on_margin(self) -> Ints:
        low, high = self.margin_sides()
        return np.flatnonzero(low < high)

    @cached_property
    def alpha_unique(self) -> bool | None:
        """Whether no other α is optimal. That is not known without a certificate, nor with
        thousands of points on the margin."""
        if not self.certified:
            return None
        if len(rows := self.on_margin) < 2:
            return True
        low, high = (side[rows] for side in self.margin_sides())
        X, room = self.X[rows], (self.coefficients[rows] < high, self.coefficients[rows] > low)
        if self.kernel.definite:
            return uniqueness.unique_among_equals(X, *room)
        if len(rows) > MOST_DECOMPOSED and (self.fixed_b or not isinstance(self.decision, Plane)):
            return None
        if self.fixed_b:
            K = gram(self.model, X, X) if self.margin_gram is None else self.margin_gram
            span = uniqueness.span_without_constant(K)
        elif isinstance(self.decision, Plane):
            span = uniqueness.span_of_features(self.decision.features(X))
        else:
            K = shifted_gram(self.model, X, X) if self.margin_gram is None else self.margin_gram
            span = uniqueness.span_of_gram(K)
        return uniqueness.unique_in_span(span, *room)

    @property
    def b_unique(self) -> bool | None:
        return not self.b_half_range if self.certified else None

    @cached_property
    def expansion_holds(self) -> bool:
        """Whether Σ coefficient_k K(x_k, x) + b gives f in doubles. Its terms may be so large that
        their rounding swamps it, though `decision`, which has w itself, is right."""
        if not isinstance(self.decision, Plane):
            return True
        sample, weights = slice(None, None, 1 + len(self.f) // 200), self.coefficients[self.support]
        f, K = self.f[sample], gram(self.model, self.X[sample], self.X[self.support])
        error = np.abs(K @ weights + self.b - f) + EPSILON * np.linalg.norm(K * weights, axis=1)
        return bool((error <= ON_MARGIN * np.maximum(np.abs(f), np.median(np.abs(f)))).all())

    def as_queries(self, X: ArrayLike) -> Floats:
        """X as an array of new points, checked against the training data."""
        return as_queries(X, self.X, self.features)

    def grid(self, xs: ArrayLike, ys: ArrayLike) -> Floats:
        """f(xs[j], ys[i]) at [i, j], for data with two features."""
        if self.X.shape[1] != 2:
            raise UserError(f"A grid needs two features, but this fit has {self.X.shape[1]}.")
        return self.decision.grid(np.asarray(xs, float), np.asarray(ys, float))
