"""Polynomials in the features with exact coefficients, for writing f out."""

import math
from typing import Any

from svmviz.core.exact.surds import LARGEST_POWER, InexactError, Surd

MOST_TERMS = 40
Monomial = tuple[int, ...]  # the features that it multiplies, in rising order


class Polynomial:
    def __init__(self, terms: dict[Monomial, Surd]) -> None:
        ordered = sorted(terms, key=lambda monomial: (-len(monomial), monomial))
        self.terms = {monomial: terms[monomial] for monomial in ordered if terms[monomial]}
        if len(self.terms) > MOST_TERMS:
            raise InexactError

    @classmethod
    def of(cls, value: Any) -> "Polynomial":
        return value if isinstance(value, Polynomial) else cls({(): Surd.of(value)})

    @classmethod
    def feature(cls, index: int) -> "Polynomial":
        return cls({(index,): Surd.of(1)})

    @property
    def constant(self) -> Surd:
        """Its value, if it has no feature in it."""
        if self.terms.keys() - {()}:
            raise InexactError
        return self.terms.get((), Surd({}))

    def __add__(self, other: Any) -> "Polynomial":
        ours, theirs = self.terms, Polynomial.of(other).terms
        return Polynomial({k: ours.get(k, Surd({})) + theirs.get(k, 0) for k in ours | theirs})

    def __mul__(self, other: Any) -> "Polynomial":
        terms: dict[Monomial, Surd] = {}
        for a, x in self.terms.items():
            for b, y in Polynomial.of(other).terms.items():
                both = tuple(sorted(a + b))
                terms[both] = x * y + terms.get(both, 0)
        return Polynomial(terms)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Polynomial":
        return self * -1

    def __sub__(self, other: Any) -> "Polynomial":
        return self + -Polynomial.of(other)

    def __truediv__(self, other: Any) -> "Polynomial":
        return self * (Surd.of(1) / Polynomial.of(other).constant)

    def __pow__(self, other: Any) -> "Polynomial":
        power = Polynomial.of(other).constant
        if not self.terms.keys() - {()}:
            return Polynomial.of(self.constant**power)
        if (
            power.rational.denominator > 1
            or not 0 <= power.rational * max(map(len, self.terms)) <= LARGEST_POWER
        ):
            raise InexactError
        return math.prod([self] * int(power.rational), start=Polynomial.of(1))

    def __abs__(self) -> "Polynomial":
        return Polynomial.of(abs(self.constant))

    def __le__(self, other: Any) -> bool:
        return self.constant <= Polynomial.of(other).constant

    def __ge__(self, other: Any) -> bool:
        return Polynomial.of(other) <= self

    def sqrt(self) -> "Polynomial":
        return Polynomial.of(self.constant.sqrt())

    def exp(self) -> "Polynomial":
        raise InexactError

    log = sin = cos = tanh = exp
