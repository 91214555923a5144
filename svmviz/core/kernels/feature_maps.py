"""Explicit feature maps φ, measured from a point amid the data.

Except for one class, moving the origin of feature space changes only b. Each map works out
φ(x) − φ(origin) from x − origin, so that data far from zero, such as timestamps, loses no digits.
A map takes arrays of `Decimal` as well as of doubles.
"""

import math
from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from svmviz.core.arrays import Floats, Ints
from svmviz.core.kernels.parameters import KernelChoice

MAX_DEGREE = 30  # above it, a polynomial is left to its kernel


def lift(X: Floats) -> Floats:
    """φ(x) = (x, ‖x‖²)."""
    return np.column_stack([X, np.square(X).sum(axis=1)])


@dataclass(frozen=True, eq=False)
class FeatureMap(ABC):
    """x ↦ φ(x) − φ(origin)."""

    model: KernelChoice
    origin: Floats

    additive: ClassVar[bool] = False  # whether no coordinate of φ multiplies two different features
    compact: ClassVar[bool] = False  # whether φ has hardly more coordinates than x

    @classmethod
    def amid(cls, model: KernelChoice, X: Floats) -> Self:
        return cls(model, np.median(X, axis=0))

    @staticmethod
    @abstractmethod
    def dimension(model: KernelChoice, p: int) -> float:
        """How many coordinates φ has for p features: infinite if too many to write out."""

    @abstractmethod
    def __call__(self, X: Floats) -> Floats: ...

    def at_origin(self) -> Floats:
        """φ(origin). A map with φ(0) ≠ 0 must override this."""
        return type(self)(self.model, np.zeros_like(self.origin))(self.origin[None])[0]

    @property
    def constant(self) -> float:
        """K(0, 0): the square of a constant coordinate that the map leaves out of φ."""
        return 0.0

    @property
    def boundary_name(self) -> str:
        """What f = 0 is called in the sentence "No … separates the two classes"."""
        return "plane in the feature space of this kernel"


class Identity(FeatureMap):
    """φ(x) = x."""

    additive = compact = True

    @staticmethod
    def dimension(model: KernelChoice, p: int) -> float:
        return p

    def __call__(self, X: Floats) -> Floats:
        return X - self.origin

    @property
    def boundary_name(self) -> str:
        return {1: "threshold", 2: "line", 3: "plane"}.get(len(self.origin), "hyperplane")


class Lift(FeatureMap):
    """φ(x) = (x, ‖x‖²)."""

    additive = compact = True

    @staticmethod
    def dimension(model: KernelChoice, p: int) -> float:
        return p + 1

    def __call__(self, X: Floats) -> Floats:
        step = X - self.origin
        return np.column_stack([step, (step * (X + self.origin)).sum(axis=1)])

    @property
    def boundary_name(self) -> str:
        return "plane through the lifted points"


class Monomials(FeatureMap):
    """The terms of (γ x·z + coef0)^degree, but for the constant one, whose place b takes."""

    @staticmethod
    def dimension(model: KernelChoice, p: int) -> float:
        if model.degree > MAX_DEGREE:
            return math.inf
        if model.coef0 == 0:
            return math.comb(p + model.degree - 1, model.degree)
        return math.comb(p + model.degree, model.degree) - 1

    def __call__(self, X: Floats) -> Floats:
        step = X - self.origin
        gamma, coef0 = np.array([self.model.gamma, self.model.coef0], X.dtype)
        degree = self.model.degree
        blocks = []
        change, base = np.zeros((len(X), 1), X.dtype), np.ones(1, X.dtype)
        for order, (parent, variable, count) in enumerate(_monomials(X.shape[1], degree), 1):
            # The product rule: Δ(m·x) = Δm·x + m(origin)·Δx.
            base = base[parent]
            change = change[:, parent] * X[:, variable] + base * step[:, variable]
            base = base * self.origin[variable]
            if coef0 or order == degree:
                factor = gamma**order * (coef0 ** (degree - order) if order < degree else 1)
                blocks.append(change * np.sqrt(count.astype(X.dtype) * factor))
        return np.concatenate(blocks, axis=1)

    @property
    def constant(self) -> float:
        return float(np.float64(self.model.coef0) ** self.model.degree)

    @property
    def boundary_name(self) -> str:
        return f"plane in the feature space of this degree-{self.model.degree} kernel"


@lru_cache(maxsize=16)
def _monomials(p: int, degree: int) -> list[tuple[Ints, Ints, NDArray[np.object_]]]:
    """For each order from 1: (parent, variable, coefficient) of its monomials.

    A monomial is a parent from the order below times a variable. The coefficient is the
    multinomial one with which it appears in (x·z + 1)^degree.
    """
    orders = []
    terms: list[tuple[int, ...]] = [()]
    for order in range(1, degree + 1):
        pairs = [(i, j) for i, term in enumerate(terms) for j in range(max(term, default=0), p)]
        terms = [(*terms[i], j) for i, j in pairs]
        repeats = [math.prod(map(math.factorial, Counter(term).values())) for term in terms]
        parent, variable = np.array(pairs).T
        orders.append((parent, variable, math.perm(degree, order) // np.array(repeats, object)))
    return orders
