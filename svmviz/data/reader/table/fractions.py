"""Cells such as 5/2, 3/sqrt(2) and 2½, which are numbers unless their column is something else."""

import math
import re
from collections.abc import Collection
from functools import lru_cache

from svmviz.core.errors import UserError
from svmviz.core.expressions.numbers import read_number

_PLAIN = re.compile(r"([-+−]?)([0-9]{1,15})/([0-9]{1,15})")
# Only a cell with a root or one stroke, and with no word, is worth the grammar's time.
_CANDIDATE = re.compile(
    r"(?=.*(?:[√¼-¾⅐-⅞]|sqrt)|[^/]*/[^/]*$)(?:sqrt|[-+−0-9./*() √¼-¾⅐-⅞]){1,40}"
)
MOST_PARSED = 1000  # different cells of a column, apart from plain fractions


def has_signs(text: str) -> bool:
    """Whether a whole column's text could hold a fraction at all."""
    return "/" in text or "sqrt" in text or not text.isascii()


def fraction_in(text: str) -> float:
    """NaN if it is none."""
    if plain := _PLAIN.fullmatch(text):
        sign, top, bottom = plain.groups()
        return (
            int(top) / int(bottom) * (-1 if sign in ("-", "−") else 1) if int(bottom) else math.nan
        )
    return _parsed(text) if _CANDIDATE.fullmatch(text) else math.nan


@lru_cache(maxsize=4 * MOST_PARSED)
def _parsed(text: str) -> float:
    try:
        return read_number(text)
    except UserError:
        return math.nan


def is_fraction(text: str) -> bool:
    return not math.isnan(fraction_in(text))


def doubt_about(texts: Collection[str], beside_numbers: bool) -> str:
    """What else a column with these cells could be, as the end of a sentence about one of them."""
    plain = [found for text in texts if (found := _PLAIN.fullmatch(text))]
    if len(texts) - len(plain) > MOST_PARSED:
        return "is not a number"
    if beside_numbers or len(plain) < len(texts) or any(found[1] for found in plain):
        return ""
    pairs = [(found[2], found[3]) for found in plain]
    mend = "If these are fractions, write one of them as a decimal"
    if all(_could_be_date(*pair) for pair in pairs):
        return f"could be a date, as could all of its column. {mend}"
    if any(math.gcd(*map(int, pair)) > 1 for pair in pairs):
        return f"could be a pair of numbers, as a blood pressure is. {mend}"
    return ""


def _could_be_date(first: str, second: str) -> bool:
    """A day and a month in either order, a month and a year, or two years."""
    low, high = sorted(map(int, (first, second)))
    return len(first) == 4 or (1 <= low <= 12 and (high <= 31 or len(second) == 4))
