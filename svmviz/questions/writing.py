"""Numbers, vectors and lines in a question's sentences."""

import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from svmviz.core.analysis.rivals import Line
from svmviz.core.arrays import Floats
from svmviz.drawing.text.numbers import number

LARGEST_DENOMINATOR = 64


def simple_fraction(value: float, most: int = LARGEST_DENOMINATOR) -> Fraction | None:
    """The one that it is, but for a solver's rounding."""
    near = Fraction(value).limit_denominator(most) if abs(value) < 1e6 else Fraction(0)
    return near if abs(near - value) <= 1e-9 * bool(near) + 1e-12 else None


def plain(value: float) -> str:
    """As a simple fraction if it is one, and else as a decimal."""
    near = simple_fraction(value)
    if near is None or (near.denominator % 5 == 0 and 100 % near.denominator == 0):
        return number(value, 4)
    return str(near).replace("-", "−")


def listed(values: Floats) -> str:
    texts = list(map(plain, np.ravel(values).tolist()))
    return texts[0] if len(texts) == 1 else f"({', '.join(texts)})"


def in_words(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def tidy_scale(line: Line) -> float:
    """What gives it small whole numbers, or else a first weight of 1. That weight is positive."""
    first = float(line.w[np.abs(line.w) > 1e-9 * np.abs(line.w).max()][0])
    fractions = [simple_fraction(x / first) for x in (*line.w.tolist(), line.b)]
    known = [each for each in fractions if each is not None]
    common = math.lcm(*(each.denominator for each in known))
    whole = len(known) == len(fractions) and common <= LARGEST_DENOMINATOR
    return (common if whole else 1) / first


def equation(line: Line, features: Sequence[str]) -> str:
    """Lines that are the same read the same, at any scale."""
    numbers = (np.r_[line.w, line.b] * tidy_scale(line)).tolist()
    terms = []
    for x, name in zip(numbers, (*features, ""), strict=True):
        size = plain(abs(x))
        factor = "" if size == "1" and name else size
        space = " " if factor and name and not (size.isdecimal() and len(name) <= 2) else ""
        if size != "0":
            terms.append(f"{'−' if x < 0 else '+'} {factor}{space}{name}")
    return f"{' '.join(terms)[2:]} = 0"
