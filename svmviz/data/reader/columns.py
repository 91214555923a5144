"""One column, seen as numbers and as classes."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from svmviz.core.arrays import Bools, Floats
from svmviz.data.reader.classes import class_counts, class_names
from svmviz.data.reader.grid import Cells
from svmviz.data.reader.numbers import Notation, is_missing, is_quantity

MAX_CLASSES = 30

_ID_NAME = re.compile(
    r"(?i:(.*[\W_])?id|id[\W_].*|#|index|idx|n[or]\.?|obs|unnamed: 0|row[\W_]?names?|row"
    r"|(row|case|sample|serial)[\W_]?(code )?(no\.?|num|number)|(user|customer|patient)id)"
    r"|.*[a-z]I[dD]"
)
_COORDINATE_NAME = re.compile(r"[xyz]_?\d*", re.I)
_SHORTEST_COUNTER = 20  # a shorter run of 1, 2, 3, … is as likely an exercise's own values


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: Cells  # the file's own text
    notation: Notation

    @cached_property
    def _distinct(self) -> tuple[np.ndarray, Cells]:
        """Each cell's place among the distinct texts, and those texts."""
        codes, texts = pd.factorize(self.cells)
        return codes, texts

    @cached_property
    def variety(self) -> int:
        """How many distinct texts there are."""
        return len(self._distinct[1])

    @cached_property
    def numbers(self) -> Floats:
        """NaN where a cell is missing or is no number."""
        codes, texts = self._distinct
        return np.array([self.notation.read(text) for text in texts])[codes]

    @cached_property
    def missing(self) -> Bools:
        """Where a number is declared absent."""
        missing = np.isnan(self.numbers)
        missing[missing] = [is_missing(text) for text in self.cells[missing]]
        return missing

    @cached_property
    def strays(self) -> Bools:
        """Where a cell is neither a number nor missing."""
        return np.isnan(self.numbers) & ~self.missing

    @cached_property
    def labels(self) -> Cells:
        """Each row's class, or "" where it is missing."""
        codes, texts = self._distinct
        names = class_names(self.cells)
        return np.array([names.get(text, "") for text in texts], dtype=object)[codes]

    @cached_property
    def classes(self) -> dict[str, int]:
        """The classes in order, each with its number of rows."""
        return class_counts(self.labels)

    @property
    def largest_classes(self) -> list[str]:
        """The two classes with the most rows, in their order."""
        largest = sorted(self.classes, key=self.classes.__getitem__, reverse=True)[:2]
        return [name for name in self.classes if name in largest]

    @cached_property
    def is_numeric(self) -> bool:
        """Meant as numbers, even if some are spoilt: half the cells or more look like one."""
        present = int((~self.missing).sum())
        strays = self.cells[self.strays]
        alike = present - len(strays)
        # "12 kg" is a spoilt measurement, but "1st" and "2nd", over and over, are categories.
        if alike or self.variety > min(MAX_CLASSES, present / 2):
            alike += sum(map(is_quantity, strays))
        return present > 0 and 2 * alike >= present

    @cached_property
    def is_whole(self) -> bool:
        known = self.numbers[~np.isnan(self.numbers)]
        return len(known) > 0 and bool(np.all(known == np.round(known)))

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
        if self.variety > 4 * MAX_CLASSES:  # spares counting the classes of a measurement
            return False
        count = len(self.classes)
        few = 2 < count <= min(MAX_CLASSES, sum(self.classes.values()) / 2)
        return count == 2 or (few and (self.is_whole or not self.is_numeric))
