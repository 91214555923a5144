"""Numbers and vectors in a question's sentences."""

from fractions import Fraction

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.drawing.text.numbers import number


def plain(value: float) -> str:
    """As a simple fraction if it is one, and else as a decimal."""
    near = Fraction(value).limit_denominator(64) if abs(value) < 1e6 else Fraction(0)
    if abs(near - value) > 1e-9 or (near.denominator % 5 == 0 and 100 % near.denominator == 0):
        return number(value, 4)
    return str(near).replace("-", "−")


def listed(values: Floats) -> str:
    texts = list(map(plain, np.ravel(values).tolist()))
    return texts[0] if len(texts) == 1 else f"({', '.join(texts)})"
