"""Sums of rational multiples of square roots, such as 1/2 + 3√2."""

import math
from fractions import Fraction
from typing import Any

LARGEST_DENOMINATOR = 10_000  # of a fraction that a double is taken to stand for
LARGEST_PRODUCT = 1e11  # of the two parts of a longer one, such as 1/(nλ), that rounds to it
LARGEST_DENOMINATOR_OF_SQUARE = 144
LARGEST_RADICAND = 10**10
LARGEST_POWER, LARGEST_BITS = 32, 4000


class InexactError(ArithmeticError):
    """The result is no such sum, or too long a one to be of use."""


def fraction_of(value: float) -> Fraction:
    """The simple fraction that this double stands for, or else its printed decimal."""
    value, decimal = float(value), Fraction(repr(float(value)))
    if float(f"{value:.9g}") == value:
        return decimal
    simple = decimal.limit_denominator(LARGEST_DENOMINATOR)
    if math.isclose(simple, value, rel_tol=5e-15):  # it may have been stored with 15 digits
        return simple
    longer = decimal.limit_denominator(math.ceil(LARGEST_PRODUCT**0.5 / abs(value) ** 0.5))
    return longer if float(longer) == value else decimal


class Surd:
    """NumPy's functions call the methods of the same name on an array of these."""

    def __init__(self, terms: dict[int, Fraction]) -> None:
        """From each radicand, which no square divides, to its multiple."""
        self.terms = {radicand: terms[radicand] for radicand in sorted(terms) if terms[radicand]}
        sizes = (max(abs(x.numerator), x.denominator).bit_length() for x in terms.values())
        if len(self.terms) > 8 or max(sizes, default=0) > LARGEST_BITS:
            raise InexactError

    @classmethod
    def of(cls, value: "Surd | Fraction | int | str") -> "Surd":
        return value if isinstance(value, Surd) else cls({1: Fraction(value)})

    @classmethod
    def near(cls, value: float) -> "Surd":
        """The root of a simple fraction, if this double is one but for rounding; or else its own
        fraction."""
        own = fraction_of(value)
        if own.denominator > LARGEST_DENOMINATOR and abs(value) < 1000:
            square = (own**2).limit_denominator(LARGEST_DENOMINATOR_OF_SQUARE)
            if math.isclose(square, value**2, rel_tol=2e-15) and square:
                return cls.of(square).sqrt() * (1 if value > 0 else -1)
        return cls.of(own)

    @property
    def rational(self) -> Fraction:
        if self.terms.keys() - {1}:
            raise InexactError
        return self.terms.get(1, Fraction(0))

    def __float__(self) -> float:
        return float(
            sum(multiple * math.sqrt(radicand) for radicand, multiple in self.terms.items())
        )

    def __bool__(self) -> bool:
        return bool(self.terms)

    def __add__(self, other: Any) -> "Surd":
        theirs = Surd.of(other).terms
        return Surd(
            {k: self.terms.get(k, Fraction(0)) + theirs.get(k, 0) for k in self.terms | theirs}
        )

    def __mul__(self, other: Any) -> "Surd":
        terms: dict[int, Fraction] = {}
        for a, x in self.terms.items():
            for b, y in Surd.of(other).terms.items():
                shared = math.gcd(a, b)
                terms[a * b // shared**2] = terms.get(a * b // shared**2, 0) + x * y * shared
        return Surd(terms)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Surd":
        return self * -1

    def __sub__(self, other: Any) -> "Surd":
        return self + -Surd.of(other)

    def __abs__(self) -> "Surd":
        if len(self.terms) > 1:
            raise InexactError
        return -self if float(self) < 0 else self

    def __le__(self, other: Any) -> bool:
        difference = Surd.of(other) - self
        return not abs(difference) - difference

    def __ge__(self, other: Any) -> bool:
        return Surd.of(other) <= self

    def __truediv__(self, other: Any) -> "Surd":
        if len(terms := Surd.of(other).terms) != 1:
            raise InexactError
        return self * Surd({radicand: 1 / (x * radicand) for radicand, x in terms.items()})

    def __pow__(self, other: Any) -> "Surd":
        power = Surd.of(other).rational
        if power.denominator > 2 or abs(power) > LARGEST_POWER:
            raise InexactError
        base, one = self.sqrt() if power.denominator == 2 else self, Surd.of(1)
        product = math.prod([base] * abs(power.numerator), start=one)
        return product if power >= 0 else one / product

    def sqrt(self) -> "Surd":
        value = self.rational
        if value < 0:
            raise InexactError
        (above, top), (below, bottom) = map(_root, value.as_integer_ratio())
        return Surd({top: Fraction(above)}) / Surd({bottom: Fraction(below)})

    def exp(self) -> "Surd":
        raise InexactError

    log = sin = cos = tanh = exp


def _root(whole: int) -> tuple[int, int]:
    """√whole as a multiple of a root that no square divides."""
    if math.isqrt(whole) ** 2 == whole:
        return math.isqrt(whole), 1
    if whole > LARGEST_RADICAND:
        raise InexactError
    outside = max(k for k in range(1, math.isqrt(whole) + 1) if whole % (k * k) == 0)
    return outside, whole // outside**2
