"""From a table to a learning problem: the chosen columns, classes and rows."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from svmviz.core.arrays import Bools, Floats, Ints
from svmviz.data.reader.columns import Column
from svmviz.data.reader.features import Encoding, check_numbers, encodings_for
from svmviz.data.reader.labelling import (
    OTHER,
    Labelling,
    Split,
    by_all_classes,
    by_number,
    by_split,
    by_two_classes,
)
from svmviz.data.reader.limits import MAX_ROWS
from svmviz.data.reader.quoting import counted, listed, quoted
from svmviz.data.reader.sampling import sample
from svmviz.data.reader.table import Table

Target = Literal["two classes", "all classes", "number", "none"]


@dataclass(frozen=True, eq=False)
class Selection:
    X: Floats  # the training rows, then the test rows
    y: NDArray[Any]  # by the target: −1 or +1; a position in `classes`; the number; or all +1
    features: tuple[str, ...]  # of X; a text column gives names such as "colour = red"
    label: str  # empty if there is none
    classes: tuple[str, ...]  # of two, the −1 class comes first
    dropped: int  # training rows that lack a value in a chosen column
    sampled_from: int | None  # the number of usable training rows, if X has a sample of them
    weights: Floats | None = None  # of each row, if the file gives them
    held: Ints = field(default_factory=lambda: np.arange(0))  # the positions of the test rows
    columns: tuple[str, ...] = ()  # those that the features come from
    split: float | None = None  # the value above which a numeric label is +1
    merged: tuple[str, ...] = ()  # labels that were merged with a class in another letter case
    notes: tuple[str, ...] = ()  # sentences on what was done to the data


class _Rows(NamedTuple):
    X: Floats
    y: Floats
    weights: Floats
    dropped: int
    usable: int


def select(
    table: Table,
    features: Sequence[str | int] | None = None,
    label: str | int | None = None,
    classes: Sequence[str | None] | None = None,
    *,
    target: Target = "two classes",
    split: Split | None = None,
    text_features: bool = False,
    ignore_case: bool = False,
    test: Table | None = None,
) -> Selection:
    """Columns are given by name or by position from 1, and two classes as (negative, positive).

    `split` makes two classes of a numeric label. `text_features` adds the text columns to the
    default features. `ignore_case` merges classes such as "Yes" and "yes". `test` takes the
    place of the table's own test rows.

    What is left open gets the documented default. If that is refused, it gets the app's choice.
    """
    if split is not None and (classes or label is None or target != "two classes"):
        raise ValueError("A split makes the two classes itself: name the label, and no classes.")

    def attempt(column: Column | None, choosy: bool, merge: bool) -> Selection:
        if features is None:
            columns = _default_features(table, column, choosy, text_features)
        else:
            columns = [table.column(key) for key in features]
        encodings = encodings_for(columns, column)
        if column is None or target == "number":
            rule = by_number()
        elif split is not None:
            rule = by_split(column, split)
        elif target == "all classes":
            rule = by_all_classes(column, classes, merge or not classes)
        else:
            rule = by_two_classes(column, classes, _complete(encodings, columns), merge)
        return _selection(table, test or table.test, encodings, column, rule)

    first = second = None
    if label is not None and target != "none":
        first = second = table.column(label)
    elif target == "number":
        first = second = table.default_number
    elif target != "none":
        first = table.label_with(classes, table.default_label)
        second = first if classes or features else table.likeliest_label
    named_apart = len({str(name).casefold() for name in classes or ()}) < len(classes or ())
    try:
        return attempt(first, False, ignore_case and not named_apart)
    except ValueError:
        return attempt(second, True, not named_apart)


def _default_features(table: Table, label: Column | None, choosy: bool, text: bool) -> list[Column]:
    usable = table.sound_features(label) if choosy else table.features(label)
    taken = {*usable, *(table.text_features(label) if text else ())}
    if not taken:
        beside = f" beside the label {quoted(label.name)}" if label else ""
        others = (f"{quoted(c.name)} ({c.drawback})" for c in table.columns if c is not label)
        raise ValueError(f"No column is a usable feature{beside}: {listed(others, most=6)}.")
    return [column for column in table.columns if column in taken]


def _complete(encodings: list[Encoding], columns: list[Column]) -> Bools:
    gaps = [encoding.missing(column) for encoding, column in zip(encodings, columns, strict=True)]
    return np.asarray(~np.any(gaps, axis=0))


def _selection(
    table: Table,
    test: Table | None,
    encodings: list[Encoding],
    label: Column | None,
    rule: Labelling,
) -> Selection:
    columns = [encoding.column for encoding in encodings]
    training = _rows(table, encodings, columns, label, rule)
    for name, value in rule.classes.items():
        if value not in training.y:
            raise ValueError(f"The class {quoted(name)} has no row with all the chosen features.")
    if not training.usable:
        raise ValueError("No row has a value in all the chosen columns.")
    parts, notes = [training], [column.unit_note for column in columns if column.unit]
    if rule.merged:
        spellings = listed(map(quoted, rule.merged))
        notes.append(f"Spellings that differ only by case were merged: {spellings}.")
    if test:
        parts.append(held := _test_rows(table, test, encodings, label, rule))
        if len(held.y) < len(test.rows):
            causes = "lack a value or are of another class"
            causes += ", or fell outside a seeded sample" * (held.usable > MAX_ROWS)
            notes.append(f"{len(test.rows) - len(held.y):,} test rows are left out: they {causes}.")
    y = np.concatenate([part.y for part in parts])
    weighted = table.weights is not None
    return Selection(
        X=np.concatenate([part.X for part in parts]),
        y=y.astype(int) if rule.classes or label is None else y,
        features=tuple(name for encoding in encodings for name in encoding.names),
        label=label.name if label else "",
        classes=tuple(rule.classes),
        dropped=training.dropped,
        sampled_from=training.usable if training.usable > MAX_ROWS else None,
        weights=np.concatenate([part.weights for part in parts]) if weighted else None,
        held=np.arange(len(training.y), len(y)),
        columns=tuple(column.name for column in columns),
        split=rule.cut,
        merged=rule.merged,
        notes=tuple(notes),
    )


def _rows(
    table: Table,
    encodings: list[Encoding],
    columns: list[Column],
    label: Column | None,
    rule: Labelling,
) -> _Rows:
    y = rule.y_of(label) if label else np.ones(len(table.rows))
    weights = np.ones(len(y)) if table.weights is None else table.weights
    chosen = np.isfinite(y) & (weights > 0)
    if label and rule.numeric:
        check_numbers(table, label, weights > 0)
    for encoding, column in zip(encodings, columns, strict=True):
        if not encoding.values:
            check_numbers(table, column, chosen)
    usable = chosen & _complete(encodings, columns)
    rows = np.flatnonzero(usable)
    rows = rows[sample(y[rows] if rule.classes else np.zeros(len(rows)))]
    X = np.hstack([e.features(c, rows) for e, c in zip(encodings, columns, strict=True)])
    dropped = np.count_nonzero((y != OTHER) & (weights > 0) & ~usable)
    return _Rows(X, y[rows], weights[rows], int(dropped), int(usable.sum()))


def _test_rows(
    table: Table, test: Table, encodings: list[Encoding], label: Column | None, rule: Labelling
) -> _Rows:
    try:
        columns = [test.counterpart(encoding.column, table) for encoding in encodings]
        own = label and test.counterpart(label, table)
        rows = _rows(test, encodings, columns, own, rule)
        if not rows.usable:
            found = f" Its label has {counted(own.classes) or 'no values'}." if own else ""
            raise ValueError(f"No row has all the chosen features and a chosen class.{found}")
    except ValueError as error:
        raise ValueError(f"Test data {quoted(test.name)}: {error}") from None
    return rows
