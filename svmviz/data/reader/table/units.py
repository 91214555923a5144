"""Signs that every number of a column wears: a unit, a currency, per cent, or quotation marks."""

import re
from typing import NamedTuple

from svmviz.data.reader.table.cells import Cells
from svmviz.data.reader.table.fractions import is_fraction
from svmviz.data.reader.table.numbers import is_missing, is_number

_DRESSED = re.compile(
    r"([-+−]?)((?:[A-Z]{0,2}[$€£¥₹]|(?:EUR|USD|GBP|CHF) |')?) ?([-+−]?[\d.,](?:[\d.,' ]*\d)?)"
    r" ?((?:[^\d\s.,]\D{0,11}[23]?)?)"
)


class Undressed(NamedTuple):
    unit: str
    cells: Cells


def undress(cells: Cells) -> Undressed | None:
    """The sign and the bare numbers, if all cells that are not missing share one sign."""
    if _split(cells.head(50)) is None:  # most columns end here
        return None
    codes, texts = cells.distinct()
    found = _split(texts)
    if not found or not found[0]:
        return None
    return Undressed(found[0], Cells.from_codes(codes, found[1]))


def _split(texts: list[str]) -> tuple[str, list[str]] | None:
    shared, bare = None, []
    for text in texts:
        if is_missing(text):
            bare.append(text)
            continue
        parts = None if is_number(text) or is_fraction(text) else _DRESSED.fullmatch(text)
        if not parts or not is_number(parts[1] + parts[3]):
            return None
        if shared not in (None, (parts[2], parts[4])):
            return None
        shared = (parts[2], parts[4])
        bare.append(parts[1] + parts[3])
    return "".join(shared or ()).strip(), bare
