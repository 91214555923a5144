"""From a table to a two-class problem: the chosen columns, classes and rows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from svmviz.core.arrays import Bools, Floats, Ints
from svmviz.data.reader.classes import class_counts, class_key
from svmviz.data.reader.columns import Column
from svmviz.data.reader.grid import tidy
from svmviz.data.reader.limits import MAX_ROWS
from svmviz.data.reader.quoting import counted, quoted
from svmviz.data.reader.table import Table

REST = "rest"  # as a class: all the others, unless a real class has this name. None always is.
_SEED = 0


@dataclass(frozen=True, eq=False)
class Selection:
    X: Floats
    y: Ints  # −1 or +1
    features: tuple[str, ...]
    label: str
    classes: tuple[str, str]  # the −1 class, then the +1 class
    dropped: int  # rows that lack a value in a chosen column
    sampled_from: int | None  # the number of usable rows, if X is a sample of them


def select(
    table: Table,
    features: Sequence[str | int] | None = None,
    label: str | int | None = None,
    classes: Sequence[str | None] | None = None,
) -> Selection:
    """Columns are given by name or by position from 1, and classes as (negative, positive)."""
    target = _label(table, classes) if label is None else table.column(label)
    columns = _features(table, features, target)
    complete = (target.labels != "") & ~np.any([column.missing for column in columns], axis=0)
    negative, positive = _classes(target, classes) if classes else _only_two(target, complete)

    sides = [_members(target, negative, positive), _members(target, positive, negative)]
    names = (negative or f"not {positive}", positive or f"not {negative}")
    chosen = sides[0] | sides[1]
    for column in columns:
        _check_numbers(table, column, chosen)
    for name, side in zip(names, sides, strict=True):
        if not np.any(side & complete):
            raise ValueError(f"The class {quoted(name)} has no row with all the chosen features.")

    rows = np.flatnonzero(chosen & complete)
    y = np.where(sides[1][rows], 1, -1)
    kept = _sample(y)
    return Selection(
        X=np.column_stack([column.numbers[rows[kept]] for column in columns]),
        y=y[kept],
        features=tuple(column.name for column in columns),
        label=target.name,
        classes=names,
        dropped=int(np.sum((chosen | (target.labels == "")) & ~complete)),
        sampled_from=len(rows) if len(rows) > MAX_ROWS else None,
    )


def _label(table: Table, classes: Sequence[str | None] | None) -> Column:
    """The default, unless only another column has the classes that are asked for."""
    asked = [name for name in classes or () if name not in (None, REST)]
    for column in (table.default_label, *reversed(table.labels)):
        if all(_find_class(column, str(name)) for name in asked):
            return column
    return table.default_label


def _features(table: Table, keys: Sequence[str | int] | None, label: Column) -> list[Column]:
    if keys is None:
        if usable := table.features(label):
            return list(usable)
        raise ValueError(
            f"No column is a usable feature beside the label {quoted(label.name)}: "
            "the others hold text, IDs or row numbers."
        )
    columns = [table.column(key) for key in keys]
    if not columns:
        raise ValueError("Choose at least one feature.")
    for column in columns:
        if column is label:
            raise ValueError(f"Column {quoted(label.name)} cannot be both label and feature.")
        if columns.count(column) > 1:
            raise ValueError(f"Column {quoted(column.name)} is chosen twice as a feature.")
    return columns


def _only_two(label: Column, complete: Bools) -> tuple[str, str]:
    found = label.classes if len(label.classes) <= 2 else class_counts(label.labels[complete])
    if len(found) == 2:
        negative, positive = found
        return negative, positive
    about = f"The label {quoted(label.name)}"
    if len(label.classes) > 2:
        raise ValueError(
            f"{about} has {len(label.classes):,} classes: {counted(label.classes)}. "
            f"Choose two classes, one and {REST!r}, or another label."
        )
    if found:
        raise ValueError(f"{about} has only one class, {counted(found)}; an SVM needs two.")
    raise ValueError(f"{about} has no values; an SVM needs two classes.")


def _classes(label: Column, asked: Sequence[str | None]) -> tuple[str | None, str | None]:
    """The two classes as the file spells them, with None for the rest."""
    if len(asked) != 2:
        raise ValueError(f"Give two classes, the negative and the positive; got {len(asked)}.")
    negative, positive = found = [None if x is None else _find_class(label, str(x)) for x in asked]
    for name, match in zip(asked, found, strict=True):
        if match is None and name not in (None, REST):
            raise ValueError(
                f"The label {quoted(label.name)} has no class {quoted(str(name))}. "
                f"It has {counted(label.classes) or 'no values'}."
            )
    if negative == positive:
        raise ValueError(f"The two classes must differ; both are {quoted(negative or REST)}.")
    return negative, positive


def _find_class(label: Column, name: str) -> str | None:
    key = class_key(tidy(name))
    exact = [known for known in label.classes if class_key(known) == key]
    if exact or name == REST:
        return next(iter(exact), None)
    loose = [known for known in label.classes if known.casefold() == key.casefold()]
    return loose[0] if len(loose) == 1 else None


def _members(label: Column, name: str | None, other: str | None) -> Bools:
    if name is None:
        return np.asarray((label.labels != other) & (label.labels != ""))
    return np.asarray(label.labels == name)


def _check_numbers(table: Table, column: Column, chosen: Bools) -> None:
    strays = np.flatnonzero(column.strays & chosen)
    if len(strays):
        text = column.cells[strays[0]]
        more = f" ({len(strays):,} such cells in this column)" if len(strays) > 1 else ""
        raise ValueError(
            f"Row {table.rows[strays[0]]}, column {quoted(column.name)}: "
            f"{quoted(text)} {column.notation.complaint(text)}{more}."
        )


def _sample(y: Ints) -> Ints:
    """Up to MAX_ROWS positions, in order, with the classes in proportion and neither lost."""
    if len(y) <= MAX_ROWS:
        return np.arange(len(y))
    positives = int(np.clip(round(MAX_ROWS * float(np.mean(y > 0))), 1, MAX_ROWS - 1))
    generator = np.random.default_rng(_SEED)
    parts = [
        generator.choice(np.flatnonzero(y == sign), size, replace=False)
        for sign, size in ((-1, MAX_ROWS - positives), (1, positives))
    ]
    return np.sort(np.concatenate(parts))
