"""From a table to a learning problem: the chosen columns, classes and rows."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from svmviz.core.arrays import Bools, Floats, Ints
from svmviz.core.errors import UserError
from svmviz.data.reader.quoting import counted, listed, quoted
from svmviz.data.reader.selection.defaults import (
    Target,
    default_classes,
    default_features,
    default_label,
)
from svmviz.data.reader.selection.features import Encoding, check_numbers, encodings_for
from svmviz.data.reader.selection.labelling import (
    OTHER,
    Labelling,
    Split,
    by_all_classes,
    by_number,
    by_split,
    by_two_classes,
)
from svmviz.data.reader.selection.sampling import FOR_A_PICTURE, Sampling, sample, shared
from svmviz.data.reader.table.columns import Column
from svmviz.data.reader.table.typed import Table


@dataclass(frozen=True, eq=False)
class Selection:
    X: Floats  # the training rows, then the test rows
    y: NDArray[Any]  # −1 or +1 of two classes; a position among more; the number; or all +1
    features: tuple[str, ...]  # of X; a text column gives names such as "colour = red"
    label: str  # empty if there is none
    classes: tuple[str, ...]  # of two, the −1 class comes first
    dropped: int  # training rows that lack a value in a chosen column
    sampled_from: int | None  # the number of usable training rows, if X has a sample of them
    weights: Floats | None = None  # of each row, if the file gives them
    held: Ints = field(default_factory=lambda: np.arange(0))  # the positions of the test rows
    columns: tuple[str, ...] = ()  # those that the features come from
    split: float | None = None  # the value above which a numeric label is +1
    at_median: bool = False  # whether that value is the median of the training rows
    merged: tuple[str, ...] = ()  # labels that were merged with a class in another letter case
    notes: tuple[str, ...] = ()  # sentences on what was done to the data


class _Rows(NamedTuple):
    X: Floats
    y: Floats
    weights: Floats
    dropped: int
    usable: int

    def only(self, rows: Ints) -> "_Rows":
        return self._replace(X=self.X[rows], y=self.y[rows], weights=self.weights[rows])


def select(
    table: Table,
    features: Sequence[str | int] | None = None,
    label: str | int | None = None,
    classes: Sequence[str | None] | None = None,
    *,
    target: Target = "two classes",
    split: Split | None = None,
    text_features: bool = False,
    ignore_case: bool = True,
    test: Table | None = None,
    drawn: bool = False,
    sampling: Sampling = FOR_A_PICTURE,
) -> Selection:
    """Columns are given by name or by position from 1, and two classes as (negative, positive).

    `split` makes two classes of a numeric label. `text_features` adds the text columns to the
    default features. `ignore_case` merges classes such as "Yes" and "yes", unless `classes` has
    both. `test` takes the place of the table's own test rows. Without a target, `label` is only
    left out.

    If the points are to be `drawn`, the default features are those of a plane. A label of more
    than two classes then gives its largest two, and a measurement its median, and is not refused.
    """
    if split is not None and (classes or target != "two classes"):
        raise UserError("A split makes the two classes itself, so give no classes with it.")
    if label is not None:
        column: Column | None = table.column(label)
    else:
        column = default_label(table, target if split is None else "number", classes)
    if features is not None:
        columns = [table.column(key) for key in features]
    elif not (columns := default_features(table, column, target, drawn, text_features)):
        beside = f" beside the label {quoted(column.name)}" if column else ""
        others = (f"{quoted(c.name)} ({c.drawback})" for c in table.columns if c is not column)
        raise UserError(f"No column is a usable feature{beside}: {listed(others, most=6)}.")
    column = None if target == "none" else column
    encodings, test = encodings_for(columns, column), test or table.test
    if column is None or target == "number":
        return _selection(table, test, sampling, encodings, column, by_number())

    merge = ignore_case and len({str(x).casefold() for x in classes or ()}) == len(classes or ())
    if drawn and target == "two classes" and split is None and not classes:
        if column.is_measurement:
            split = "median"
        elif len(column.classes_by(merge).counts) > 2:
            classes = default_classes(column.classes_by(merge), columns)
    if split == "median" and column.holds_numbers:
        return _at_median(_selection(table, test, sampling, encodings, column, by_number()), column)
    if split is not None:
        rule = by_split(column, split, column.numbers)
    elif target == "all classes":
        rule = by_all_classes(column, classes, merge)
    else:
        rule = by_two_classes(column, classes, _complete(encodings, columns), merge)
    return _selection(table, test, sampling, encodings, column, rule)


def _at_median(measured: Selection, label: Column) -> Selection:
    """The rows are chosen first, so that it is the median of those that are fitted."""
    rule = by_split(label, "median", np.delete(measured.y, measured.held))
    y = np.where(measured.y > rule.cut, 1, -1)
    return replace(measured, y=y, classes=tuple(rule.classes), split=rule.cut, at_median=True)


def _complete(encodings: list[Encoding], columns: list[Column]) -> Bools:
    gaps = [encoding.missing(column) for encoding, column in zip(encodings, columns, strict=True)]
    return np.asarray(~np.any(gaps, axis=0))


def _selection(
    table: Table,
    test: Table | None,
    sampling: Sampling,
    encodings: list[Encoding],
    label: Column | None,
    rule: Labelling,
) -> Selection:
    columns = [encoding.column for encoding in encodings]
    training = _rows(table, encodings, columns, label, rule, sampling.training)
    for name, value in rule.classes.items():
        if value not in training.y:
            raise UserError(f"The class {quoted(name)} has no row with all the chosen features.")
    if not training.usable:
        raise UserError("No row has a value in all the chosen columns.")
    numbers = [*columns, label] if label and rule.numeric else columns
    parts, notes = [training], [column.unit_note for column in numbers if column.unit]
    if rule.merged:
        spellings = listed(map(quoted, rule.merged))
        notes.append(f"Spellings that differ only by case were merged: {spellings}.")
    if test:
        held = _test_rows(table, test, encodings, label, rule, sampling.together)
        if unusable := len(test.rows) - held.usable:
            notes.append(
                f"{unusable:,} test rows are left out: they lack a value or are of another class."
            )
        parts.append(held)
        if (most := sampling.together) and training.usable + held.usable > most:
            kept = shared(_strata(training.y, rule), _strata(held.y, rule), most)
            parts = training, held = [training.only(kept[0]), held.only(kept[1])]
            notes.append(
                f"The limit is {most:,} rows in all, so a seeded sample keeps "
                f"{len(training.y):,} of {training.usable:,} training rows and {len(held.y):,} "
                f"of {held.usable:,} test rows."
            )
    y = np.concatenate([part.y for part in parts])
    y = np.where(y > 0, 1, -1) if len(rule.classes) == 2 else y
    weighted = table.weights is not None
    return Selection(
        X=np.concatenate([part.X for part in parts]),
        y=y.astype(int) if rule.classes or label is None else y,
        features=tuple(name for encoding in encodings for name in encoding.names),
        label=label.name if label else "",
        classes=tuple(rule.classes),
        dropped=training.dropped,
        sampled_from=training.usable if training.usable > len(training.y) else None,
        weights=np.concatenate([part.weights for part in parts]) if weighted else None,
        held=np.arange(len(training.y), len(y)),
        columns=tuple(column.name for column in columns),
        split=rule.cut,
        merged=rule.merged,
        notes=tuple(notes),
    )


def _strata(y: Floats, rule: Labelling) -> Floats:
    return y if rule.classes else np.zeros(len(y))


def _rows(
    table: Table,
    encodings: list[Encoding],
    columns: list[Column],
    label: Column | None,
    rule: Labelling,
    most: int | None,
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
    rows = rows[sample(_strata(y[rows], rule), most)]
    X = np.hstack([e.features(c, rows) for e, c in zip(encodings, columns, strict=True)])
    dropped = np.count_nonzero((y != OTHER) & (weights > 0) & ~usable)
    return _Rows(X, y[rows], weights[rows], int(dropped), int(usable.sum()))


def _test_rows(
    table: Table,
    test: Table,
    encodings: list[Encoding],
    label: Column | None,
    rule: Labelling,
    most: int | None,
) -> _Rows:
    try:
        columns = [test.counterpart(encoding.column, table) for encoding in encodings]
        own = label and test.counterpart(label, table)
        rows = _rows(test, encodings, columns, own, rule, most)
        if not rows.usable:
            found = f" Its label has {counted(own.classes) or 'no values'}." if own else ""
            raise UserError(f"No row has all the chosen features and a chosen class.{found}")
    except UserError as error:
        raise UserError(f"Test data {quoted(test.name)}: {error}") from None
    return rows
