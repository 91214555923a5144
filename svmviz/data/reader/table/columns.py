"""One column, seen as numbers and as classes."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmviz.core.arrays import Bools, Floats, Ints
from svmviz.data.reader.quoting import quoted
from svmviz.data.reader.table.cells import Cells
from svmviz.data.reader.table.classes import Classes
from svmviz.data.reader.table.decimals import read_numbers
from svmviz.data.reader.table.fractions import doubt_about, fraction_in, has_signs, is_fraction
from svmviz.data.reader.table.numbers import Notation, is_date, is_missing, is_quantity
from svmviz.data.reader.table.units import Undressed

MAX_CLASSES = 30

_ID_NAME = re.compile(
    r"(?i:(.*[\W_])?id|id[\W_].*|#|index|idx|n[or]\.?|obs|unnamed: 0|row[\W_]?names?|row"
    r"|(row|case|sample|serial)[\W_]?(code )?(no\.?|num|number)|(user|customer|patient)id)"
    r"|.*[a-z]I[dD]"
)
_COORDINATE_NAME = re.compile(r"[xyz]_?\d*", re.I)
_SHORTEST_COUNTER = 20  # a shorter run of 1, 2, 3, … is as likely an exercise's own values
_MANY = 4 * MAX_CLASSES  # distinct texts, beyond which the exact number does not matter
_NAMELESS_FIRST = "column 1"
_STRAY_SHARE = (
    0.1  # fewer words than this among numbers are slips, and more are the column's nature
)


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: Cells  # the file's own text
    notation: Notation
    undressed: Undressed | None = None  # if all its numbers wear one sign
    declared: frozenset[str] = frozenset()  # texts that the file declares to be values
    set_aside: str = ""  # why the file itself rules it out as a feature

    @property
    def unit(self) -> str:
        return self.undressed.unit if self.undressed else ""

    @property
    def bare(self) -> Cells:
        """The cells without the sign that they share."""
        return self.undressed.cells if self.undressed else self.cells

    @property
    def unit_note(self) -> str:
        if self.unit == "%":
            return f"{quoted(self.name)} is in per cent, so 50% is read as 0.5."
        return f"The sign {quoted(self.unit)} is dropped from the numbers of {quoted(self.name)}."

    @cached_property
    def _distinct(self) -> tuple[Ints, list[str]]:
        """Each cell's place among the distinct texts, and those texts."""
        return self.cells.distinct()

    @cached_property
    def variety(self) -> int:
        """How many distinct texts there are. Of very many, it counts only the first."""
        early = len(set(self.cells.head(1000)))
        return early if early > _MANY else len(self._distinct[1])

    @cached_property
    def numbers(self) -> Floats:
        """NaN where a cell is missing or is no number."""
        if not self._has_fractions or self._doubt:
            return self._decimals
        codes, texts = self._distinct
        fractions = np.array(list(map(fraction_in, texts)))[codes]
        return np.where(np.isnan(self._decimals), fractions, self._decimals)

    @cached_property
    def _has_fractions(self) -> bool:
        if self.undressed or not np.isnan(self._decimals).any() or not has_signs(self.cells.text):
            return False
        return any(map(is_fraction, self._others[:50]))

    @cached_property
    def _others(self) -> list[str]:
        """The distinct texts that are neither decimals nor missing."""
        texts = self.cells.only(np.isnan(self._decimals)).distinct()[1]
        return [text for text in texts if not is_missing(text)]

    @cached_property
    def _doubt(self) -> str:
        beside_numbers = not np.isnan(self._decimals).all()
        return doubt_about(self._others, beside_numbers) if self._has_fractions else ""

    def complaint(self, row: int) -> str:
        """Why this cell is not read as a number, as the end of a sentence about it."""
        text = self.bare[row]
        return (self._doubt if is_fraction(text) else "") or self.notation.complaint(text)

    @cached_property
    def _decimals(self) -> Floats:
        if not self.undressed and len(set(self.cells.head(1000))) <= _MANY:
            codes, texts = self._distinct  # they repeat, so each is read once
            return read_numbers(Cells.of(texts), self.notation)[codes]
        numbers = read_numbers(self.bare, self.notation)
        return numbers / 100 if self.unit == "%" else numbers

    def _where(self, among: Bools, test: Callable[[str], bool]) -> Bools:
        found = np.zeros_like(among)
        if among.any():
            codes, texts = self._distinct if among.all() else self.cells.only(among).distinct()
            found[among] = np.array(list(map(test, texts)))[codes]
        return found

    @cached_property
    def missing(self) -> Bools:
        """Where a number is declared absent."""
        return self._where(np.isnan(self.numbers), is_missing)

    @cached_property
    def strays(self) -> Bools:
        """Where a cell is neither a number nor missing."""
        return np.isnan(self.numbers) & ~self.missing

    @cached_property
    def _words(self) -> Bools:
        """The strays that do not even look like a number."""
        return self._where(self.strays, lambda text: not is_quantity(text) or is_date(text))

    @cached_property
    def labels(self) -> Classes:
        return Classes.of(*self._distinct, self.declared)

    @property
    def classes(self) -> dict[str, int]:
        """The classes in order, each with its number of rows."""
        return self.labels.counts

    @cached_property
    def merged_classes(self) -> Classes | None:
        """The classes regardless of letter case, if that merges some and leaves at least two."""
        merged = Classes.of(*self._distinct, self.declared, ignore_case=True)
        return merged if merged.respelled and len(merged.counts) > 1 else None

    def classes_by(self, ignore_case: bool) -> Classes:
        return (self.merged_classes if ignore_case else None) or self.labels

    @cached_property
    def is_numeric(self) -> bool:
        """Meant as numbers, even if some are spoilt: half the cells or more look like one."""
        present = int((~self.missing).sum())
        bare = 0 if self.unit else present - int(self.strays.sum())
        # "12 kg" is a measurement, but "1st" and "2nd", over and over, are categories.
        if self._doubt:
            return False
        if self.unit == "''" or not (bare or self.variety > min(MAX_CLASSES, present / 2)):
            return False
        return present > 0 and 2 * int(self._words.sum()) <= present

    @property
    def holds_numbers(self) -> bool:
        """Whether it is read as numbers when it is chosen as a feature."""
        meant = self.is_numeric or bool(self.unit or self._doubt)
        return meant or not (self.strays | self.missing).all()

    @property
    def is_categorical(self) -> bool:
        """Text of so few kinds that each can have a feature."""
        return (
            not self.holds_numbers
            and self.variety <= _MANY
            and 2 <= len(self.classes_by(ignore_case=True).counts) <= MAX_CLASSES
        )

    @cached_property
    def drawback(self) -> str:
        """Why it is no first choice as a feature, or "" if it is one."""
        if self.set_aside or self.missing.all():
            return self.set_aside or "empty"
        if not self.is_numeric:
            first = self.cells[int(np.argmin(self.missing))]
            if is_fraction(first) and self._doubt:
                return f"{quoted(first)} {self._doubt}"
            return "dates" if is_date(first) else "text"
        if self.is_identifier:
            return "an ID or a row number"
        words = np.flatnonzero(self._words)
        if len(words) > max(1, _STRAY_SHARE * np.sum(~self.missing)):
            return f"numbers mixed with text such as {quoted(self.cells[words[0]])}"
        if self.missing.mean() > 0.5:
            return "mostly empty"
        return "looks like an ID" if self._looks_like_id() else ""

    def _looks_like_id(self) -> bool:
        """A first column without a name, of long whole numbers that are not round and not alike."""
        numbers = self.numbers[:1000]
        return (
            self.name == _NAMELESS_FIRST
            and self.is_whole
            and bool(np.all(numbers >= 10_000) and np.mean(numbers % 10 == 0) < 0.5)
            and len(np.unique(numbers)) >= 0.9 * len(numbers)
        )

    @cached_property
    def is_whole(self) -> bool:
        known = self.numbers[~np.isnan(self.numbers)]
        return len(known) > 0 and not self.unit and bool(np.all(known == np.round(known)))

    @cached_property
    def is_identifier(self) -> bool:
        """An ID by its name, or a row number by its values."""
        if _ID_NAME.fullmatch(self.name):
            return self.is_whole
        return (
            len(self.cells) >= _SHORTEST_COUNTER
            and not _COORDINATE_NAME.fullmatch(self.name)
            and self.numbers[0] in (0, 1)
            and bool(np.all(np.diff(self.numbers) == 1))
        )

    @cached_property
    def can_be_label(self) -> bool:
        """Two values, or a few texts or whole numbers that repeat."""
        if self.variety > _MANY:  # spares counting the classes of a measurement
            return False
        count = len(self.classes)
        few = 2 < count <= min(MAX_CLASSES, sum(self.classes.values()) / 2)
        return count == 2 or (few and (self.is_whole or not self.is_numeric))

    @property
    def is_measurement(self) -> bool:
        """Numbers of too many values to be classes."""
        if self.can_be_label or not self.is_numeric:
            return False
        return self.variety > _MANY or len(self.classes) > 2

    @property
    def holds_years(self) -> bool:
        known = self.numbers[~np.isnan(self.numbers)]
        return self.is_whole and bool(np.all((known >= 1900) & (known <= 2100)))
