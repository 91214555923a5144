"""A file as it was understood: named columns, and what each is good for."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from svmviz.data.reader.columns import Column
from svmviz.data.reader.grid import Grid
from svmviz.data.reader.guesses import guess_label, guess_pair
from svmviz.data.reader.numbers import Notation
from svmviz.data.reader.quoting import listed, quoted

ROW_NAMES = "row names"


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: tuple[Column, ...]  # their names are distinct
    rows: tuple[int, ...]  # each data row's number in the file
    notes: tuple[str, ...]  # what was understood: format, header, decimal mark, …

    @classmethod
    def from_grid(cls, grid: Grid, name: str) -> "Table":
        own = [Notation.shown_by(pd.unique(cells)) for cells in grid.cells.T]
        marks = sorted({notation.mark for notation in own if notation.mark})
        # A column that does not show its notation follows the rest, if they agree.
        shared = Notation(grid.usual_mark)
        if len(marks) == 1:
            shared = Notation(marks[0], any(notation.grouped for notation in own))
        columns = tuple(
            Column(title, cells, notation if notation.mark and len(marks) > 1 else shared)
            for title, cells, notation in zip(_names(grid), grid.cells.T, own, strict=True)
        )
        notes = ["decimal point" if mark == "." else "decimal comma" for mark in marks]
        return cls(name, columns, tuple(grid.rows), (*grid.notes, *notes))

    def column(self, key: str | int) -> Column:
        """By name, then by name in any letter case, then by position from 1."""
        text = str(key).strip()
        if isinstance(key, str):
            exact = [c for c in self.columns if c.name == text]
            loose = exact or [c for c in self.columns if c.name.casefold() == text.casefold()]
            if len(loose) == 1:
                return loose[0]
        if text.isdecimal() and 1 <= int(text) <= len(self.columns):
            return self.columns[int(text) - 1]
        raise ValueError(
            f"There is no column {quoted(text)}. Give a position from 1 to {len(self.columns)} "
            f"or a name: {listed(quoted(c.name) for c in self.columns)}."
        )

    @cached_property
    def default_label(self) -> Column:
        return guess_label(self.columns)

    @cached_property
    def labels(self) -> tuple[Column, ...]:
        """The columns to offer as the label."""
        return tuple(c for c in self.columns if c.can_be_label or c is self.default_label)

    def features(self, label: Column) -> tuple[Column, ...]:
        """The usable features beside this label: numeric, and no ID or row number."""
        return tuple(
            c for c in self.columns if c is not label and c.is_numeric and not c.is_identifier
        )

    def pair(self, label: Column) -> tuple[Column, ...]:
        """The two features to draw first."""
        return tuple(guess_pair(self.features(label)))


def _names(grid: Grid) -> list[str]:
    """A distinct name for every column."""
    names = [name or f"column {i}" for i, name in enumerate(grid.names, 1)]
    first = grid.cells[:, 0]
    # R and pandas write their row names under an empty heading.
    if not grid.names[0] and all(grid.names[1:]) and len(np.unique(first)) == len(first):
        names[0] = ROW_NAMES
    while len(counts := Counter(names)) < len(names):
        names = [f"{name} ({i})" if counts[name] > 1 else name for i, name in enumerate(names, 1)]
    return names
