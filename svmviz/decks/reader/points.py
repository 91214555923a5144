"""A `points` block: a table that may have fractions, names, weights and query points."""

import re
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from svmviz.core.errors import UserError
from svmviz.core.expressions.numbers import read_number
from svmviz.core.expressions.printing import SUBSCRIPTS
from svmviz.core.signs import plus_is_first
from svmviz.data.dataset import LETTERS, SIGNS, Dataset
from svmviz.data.reader import Column, Table, read_table
from svmviz.data.reader.table.numbers import MISSING_LABELS, is_number
from svmviz.decks.reader.parts import Mistake, Part
from svmviz.document.points import POINT_NAME
from svmviz.document.tasks import TASKS


class Points(NamedTuple):
    data: Dataset
    queries: list[tuple[str, list[float]]]  # each with its name


def points_in(block: Part, task: str, classes: tuple[str, ...] = (), two: bool = False) -> Points:
    """`classes` gives their order, which is otherwise that of sorting. A question needs `two`."""
    try:
        table = read_table(block.text.encode(), "points")
        return _points(table, task, classes, two)
    except UserError as error:
        found = re.match(r"Row (\d+)", str(error))
        row = error.row or (int(found[1]) if found else 1)
        raise Mistake(block.start + row - 1, error) from None


def _points(table: Table, task: str, classes: tuple[str, ...], two: bool) -> Points:
    columns = list(table.columns)

    def take(*headings: str) -> Column | None:
        found = next((c for c in columns if c.name.lower() in headings), None)
        return columns.pop(columns.index(found)) if found else None

    weights, names = take("weight"), take("name", "point")
    label = (take("class", "label") or columns.pop()) if task == "classify" else None
    if not names and len(columns) > 1 and not re.search(r"^[-+−.\d]", columns[0].cells.text, re.M):
        names = columns.pop(0)
    if len(columns) < 1 + TASKS[task].numeric:
        raise UserError("The points need more columns, as in name,x1,x2,class.")
    X = np.column_stack([_numbers(column, table) for column in columns])
    features = tuple(_feature(column, k) for k, column in enumerate(columns, 1))
    called = np.array(names.cells.tolist() if names else [""] * len(X), object)
    for name in called:
        POINT_NAME.read("A point's name", name)
    cells = np.array([_class(cell) for cell in label.cells.tolist()] if label else [], object)
    known = cells != "" if label else np.ones(len(X), bool)
    if label:
        classes = tuple(map(_class, classes))
        _check_classes(cells[known].tolist(), table.rows[known], classes, two or not known.all())
        classes = _ordered(list(dict.fromkeys(cells[known])), classes)
        codes = np.array([classes.index(cell) for cell in cells[known]], int)
        data = Dataset.coded(X[known], codes, features, classes)
    else:
        data = Dataset.unlabelled(X, features)
    data = replace(data, names=tuple(called[known]) if names else ())
    if weights:
        data = replace(data, weights=_numbers(weights, table, known)[known])
    if data.weights is not None and (data.weights < 0).any():
        raise UserError("A weight must be 0 or more.")
    return Points(data, list(zip(called[~known], X[~known].tolist(), strict=True)))


def _numbers(column: Column, table: Table, needed: np.ndarray | bool = True) -> np.ndarray:
    """What the reader takes for no number may be a fraction."""
    values, cells = column.numbers.copy(), column.cells.tolist()
    for k in np.flatnonzero(np.isnan(values) & needed):
        try:
            values[k] = read_number(cells[k])
        except UserError as error:
            raise UserError(str(error), row=int(table.rows[k])) from None
    return values


def _feature(column: Column, position: int) -> str:
    plain = re.fullmatch(r"column \d+|x_?[1-9]", column.name)
    return f"x{position}".translate(SUBSCRIPTS) if plain else column.name


def _class(cell: str) -> str:
    """Empty for a query point. Signs get one spelling."""
    if cell in MISSING_LABELS:
        return ""
    return re.sub(r"^[-–](?=1?$)", "−", cell)


def _check_classes(cells: list[str], rows: np.ndarray, given: tuple[str, ...], two: bool) -> None:
    """Where only two classes can be meant, the rarest of more is taken for the mistyped one."""
    usual = given or [name for name, _ in Counter(cells).most_common(2 if two else None)]
    among = "the scene's classes" if given else "the two that a question or a query point needs"
    allowed = set(usual)
    for name, row in zip(cells, rows, strict=True):
        if name not in allowed:
            cause = f"The class “{name}” is not among {among}: {', '.join(usual)}."
            raise UserError(cause, row=int(row))


def _ordered(found: list[str], given: tuple[str, ...]) -> tuple[str, ...]:
    if not (given or found):  # query points alone, for a given classifier
        return SIGNS
    if not 2 <= len(given or found) <= len(LETTERS):
        raise UserError(
            f"The points need 2 to {len(LETTERS)} classes in their last column, but it has "
            f"{len(found)}: {', '.join(found[:9])}."
        )
    if all(is_number(name) and "," not in name for name in found):
        return given or tuple(sorted(found, key=read_number))
    return given or tuple(sorted(found, reverse=plus_is_first(sorted(found))))
