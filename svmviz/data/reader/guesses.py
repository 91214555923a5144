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
    able = [c for c in columns if c.can_be_label and not c.is_identifier and not _holds_years(c)]
    if _LABEL_NAME.fullmatch(last.name):
        return last
    if last in able and (len(last.classes) == 2 or not last.is_numeric):
        return last
    named = [c for c in able if _LABEL_NAME.fullmatch(c.name)]
    likely = [
        c
        for c in able
        if c is last or not c.is_numeric or len(c.cells) >= _ROWS_PER_CODE * len(c.classes)
    ]
    return (named or likely or [last])[-1]


def guess_pair(features: Sequence[Column]) -> list[Column]:
    """Two features to draw: the first that are mostly present and continuous."""

    def drawbacks(column: Column) -> tuple[bool, ...]:
        return (
            bool(column.missing.mean() > 0.5),
            column.variety == 1,
            column.variety < min(_CONTINUOUS, len(column.cells) / 2),
        )

    pair = sorted(features, key=drawbacks)[:2]
    return [column for column in features if column in pair]


def _holds_years(column: Column) -> bool:
    known = column.numbers[~np.isnan(column.numbers)]
    return column.is_whole and bool(np.all((known >= 1900) & (known <= 2100)))
