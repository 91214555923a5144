"""From chosen columns to X: numbers as they are, and text as features of 0 and 1."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from svmviz.core.arrays import Bools, Floats, Ints
from svmviz.core.errors import UserError
from svmviz.data.reader.limits import check_shape
from svmviz.data.reader.quoting import quoted
from svmviz.data.reader.table.classes import NO_CLASS, class_key
from svmviz.data.reader.table.columns import MAX_CLASSES, Column
from svmviz.data.reader.table.typed import Table


@dataclass(frozen=True)
class Encoding:
    """How one column of the training table, and its match in a test table, becomes features."""

    column: Column
    values: tuple[str, ...] = ()  # of text: each has a feature that is 1 in the rows that hold it

    @classmethod
    def of(cls, column: Column) -> "Encoding":
        if column.holds_numbers:
            return cls(column)
        if not column.is_categorical:
            raise UserError(
                f"Column {quoted(column.name)} cannot be a feature ({column.drawback}). "
                f"A feature holds numbers, or from 2 to {MAX_CLASSES} different texts."
            )
        values = tuple(column.classes_by(ignore_case=True).counts)
        return cls(column, values[1:] if len(values) == 2 else values)

    @property
    def names(self) -> list[str]:
        return [f"{self.column.name} = {value}" for value in self.values] or [self.column.name]

    def missing(self, column: Column) -> Bools:
        return np.asarray(column.labels.codes == NO_CLASS) if self.values else column.missing

    def features(self, column: Column, rows: Ints) -> Floats:
        if not self.values:
            return column.numbers[rows, None]
        key = str.casefold if self.column.merged_classes else str
        own = np.array([key(class_key(name)) for name in column.classes], dtype=object)
        values = np.array([key(class_key(value)) for value in self.values], dtype=object)
        return np.asarray(own[:, None] == values, dtype=float)[column.labels.codes[rows]]


def encodings_for(columns: Sequence[Column], label: Column | None) -> list[Encoding]:
    if not columns:
        raise UserError("Choose at least one feature.")
    times = Counter(map(id, columns))
    for column in columns:
        if column is label:
            raise UserError(f"Column {quoted(column.name)} cannot be both label and feature.")
        if times[id(column)] > 1:
            raise UserError(f"Column {quoted(column.name)} is chosen twice as a feature.")
    encodings = [Encoding.of(column) for column in columns]
    check_shape(0, sum(len(encoding.names) for encoding in encodings))
    return encodings


def check_numbers(table: Table, column: Column, chosen: Bools) -> None:
    strays = np.flatnonzero(column.strays & chosen)
    if len(strays):
        more = f" ({len(strays):,} such cells in this column)" if len(strays) > 1 else ""
        raise UserError(
            f"Row {table.rows[strays[0]]}, column {quoted(column.name)}: "
            f"{quoted(column.cells[strays[0]])} "
            f"{column.complaint(int(strays[0]))}{more}.",
            row=int(table.rows[strays[0]]),
        )
