"""Explicit feature maps φ, measured from a point amid the data.

Moving the origin of feature space changes only b. Each map works out φ(x) − φ(origin) from
x − origin, so that data far from zero, such as timestamps, loses no digits.
"""

import math
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from svmviz.core.arrays import Floats, Ints
from svmviz.core.kernels import lift
from svmviz.core.model import Model

MAX_DEGREE = 30  # above it, a polynomial is left to its kernel


def dimension(model: Model, p: int) -> float:
    """How many coordinates φ has for p features: infinite where it is not written out."""
    if model.kernel in ("linear", "lift"):
        return p + (model.kernel == "lift")
    if model.kernel != "poly" or model.coef0 < 0 or model.degree > MAX_DEGREE:
        return math.inf
    if model.coef0 == 0:
        return math.comb(p + model.degree - 1, model.degree)
    return math.comb(p + model.degree, model.degree) - 1  # b stands in for the constant


@lru_cache(maxsize=16)
def _monomials(p: int, degree: int) -> list[tuple[Ints, Ints, Floats]]:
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
        orders.append((parent, variable, math.perm(degree, order) / np.array(repeats, float)))
    return orders


@dataclass(frozen=True, eq=False)
class FeatureMap:
    """x ↦ φ(x) − φ(origin)."""

    model: Model
    origin: Floats

    @classmethod
    def amid(cls, model: Model, X: Floats) -> "FeatureMap":
        return cls(model, np.median(X, axis=0))

    def __call__(self, X: Floats) -> Floats:
        step = X - self.origin
        if self.model.kernel == "linear":
            return step
        if self.model.kernel == "lift":
            return np.column_stack([step, np.einsum("ij,ij->i", step, X + self.origin)])
        return self._polynomial(X, step)

    def at_origin(self) -> Floats:
        """φ(origin)."""
        if self.model.kernel == "linear":
            return self.origin
        if self.model.kernel == "lift":
            return lift(self.origin[None])[0]
        return FeatureMap(self.model, np.zeros_like(self.origin))(self.origin[None])[0]

    def _polynomial(self, X: Floats, step: Floats) -> Floats:
        gamma, coef0 = np.float64(self.model.gamma), np.float64(self.model.coef0)
        degree = self.model.degree
        blocks = []
        change, base = np.zeros((len(X), 1)), np.ones(1)
        for order, (parent, variable, count) in enumerate(_monomials(X.shape[1], degree), 1):
            # The product rule: Δ(m·x) = Δm·x + m(origin)·Δx.
            base = base[parent]
            change = change[:, parent] * X[:, variable] + base * step[:, variable]
            base = base * self.origin[variable]
            if coef0 or order == degree:
                blocks.append(change * np.sqrt(count * (gamma**order * coef0 ** (degree - order))))
        return np.concatenate(blocks, axis=1)
