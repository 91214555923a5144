"""One fitted function f, whatever its task."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from svmviz.core.arrays import Floats, Ints
from svmviz.core.certificate import CERTIFIED_GAP
from svmviz.core.checks import as_queries
from svmviz.core.decision import Decision
from svmviz.core.kernels import Kernel, kernel_of
from svmviz.core.model import Model


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Machine:
    """f(x) = Σ coefficient_k K(x_k, x) + b. The arrays are read-only.

    `norm`, `primal` and `gap` are None unless the kernel is positive semi-definite.
    """

    X: Floats  # it has no columns under a precomputed kernel
    model: Model
    coefficients: Floats
    bounds: Floats  # on each coefficient's magnitude: the price of the point's slack
    f: Floats  # at the training points
    decision: Decision
    shift: float  # the constant in ⟨w, φ⟩ that `decision` counts as part of its offset
    b_half_range: float  # how far b can move either way and stay optimal
    flat: bool  # f is constant
    norm: float | None  # ‖w‖
    primal: float | None
    gap: float | None  # primal − dual, over the larger of |primal| and |dual|
    features: tuple[str, ...] | None = None  # the columns' names, if X was a data frame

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
        return self.decision.weights if self.kernel.lifts else None

    @property
    def certified(self) -> bool:
        return self.gap is not None and self.gap <= CERTIFIED_GAP

    @cached_property
    def support(self) -> Ints:
        return np.flatnonzero(self.coefficients)

    def as_queries(self, X: ArrayLike) -> Floats:
        """X as an array of new points, checked against the training data."""
        return as_queries(X, self.X, self.features)

    def grid(self, xs: ArrayLike, ys: ArrayLike) -> Floats:
        """f(xs[j], ys[i]) at [i, j], for data with two features."""
        if self.X.shape[1] != 2:
            raise ValueError(f"A grid needs two features, but this fit has {self.X.shape[1]}.")
        return self.decision.grid(np.asarray(xs, float), np.asarray(ys, float))
