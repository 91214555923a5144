"""First choices of label and features, for a user who has not named any."""

import re
from collections.abc import Sequence

import numpy as np

from svmviz.data.reader.columns import Column

_LABEL_NAME = re.compile(
    r"(.*[\W_])?(label|class|target|species|category|outcome|diagnosis)(e?s)?", re.I
)
_ROWS_PER_CODE = 5  # whole numbers pass for class codes once each is this common, on average
_CONTINUOUS = 10  # distinct values that spread points over an axis


def guess_label(columns: Sequence[Column]) -> Column:
    """The last column that can be a label; a name such as "class" settles doubtful cases.

    If none can, it is the last column, so that the refusal is about the likeliest one.
    """
    last = columns[-1]
    if _LABEL_NAME.fullmatch(last.name) or _is_plain_label(last):
        return last
    able = [c for c in columns if _is_able(c)]
    named = [c for c in able if _LABEL_NAME.fullmatch(c.name)]
    likely = [
        c
        for c in able
        if c is last or not c.is_numeric or len(c.cells) >= _ROWS_PER_CODE * len(c.classes)
    ]
    return (named or likely or [last])[-1]


def guess_likeliest_label(columns: Sequence[Column]) -> Column:
    """As `guess_label`, but a first column of text classes beats a column of numeric codes."""
    usual, first = guess_label(columns), columns[0]
    sure = _LABEL_NAME.fullmatch(usual.name) or (usual is columns[-1] and _is_plain_label(usual))
    if not sure and usual.is_numeric and _is_able(first) and not first.is_numeric:
        return first
    return usual


def guess_pair(features: Sequence[Column]) -> list[Column]:
    """Two features to draw: the first that are continuous."""

    def drawbacks(column: Column) -> tuple[bool, ...]:
        return (column.variety == 1, column.variety < min(_CONTINUOUS, len(column.cells) / 2))

    pair = sorted(features, key=drawbacks)[:2]
    return [column for column in features if column in pair]


def _is_plain_label(column: Column) -> bool:
    return _is_able(column) and (len(column.classes) == 2 or not column.is_numeric)


def _is_able(column: Column) -> bool:
    return column.can_be_label and not column.is_identifier and not _holds_years(column)


def _holds_years(column: Column) -> bool:
    known = column.numbers[~np.isnan(column.numbers)]
    return column.is_whole and bool(np.all((known >= 1900) & (known <= 2100)))
