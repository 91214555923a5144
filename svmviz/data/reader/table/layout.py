"""Finding the table among a file's rows: its titles, its header and its data."""

import math
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np

from svmviz.core.errors import UserError
from svmviz.data.reader.limits import check_shape
from svmviz.data.reader.quoting import listed, quoted
from svmviz.data.reader.table.cells import Cells
from svmviz.data.reader.table.fractions import is_fraction
from svmviz.data.reader.table.grid import Grid, Row
from svmviz.data.reader.table.numbers import Notation, is_missing, is_number, is_quantity

_SAMPLE = 200  # rows that are looked at to learn what a data row is like
_FAR = 10  # ranges of a column, beyond which a number is unlike its values


def find_table(
    rows: list[Row], notes: list[str], usual_mark: str | None = ".", header: bool | None = None
) -> Grid:
    """The table, still with any empty columns beside it. `header` says whether it has one."""
    rows = [row for row in rows if any(row.cells)]
    if not rows:
        raise UserError("The file is empty: it has no rows.")
    typical = rows[:_SAMPLE][min(len(rows), _SAMPLE) // 2 :]
    width = Counter(len(row.cells) for row in typical).most_common(1)[0][0]
    numeric = _numeric_columns(typical, width)
    if not numeric:
        if len(rows) == 1:
            raise UserError("The file has a header but no data rows.")
        found = listed(map(quoted, rows[1].cells), most=4)
        raise UserError(f"No column holds numbers: row {rows[1].number} has {found}.")

    top = _header(rows[:_SAMPLE], numeric, width)
    if top is None:
        top = next((i for i, row in enumerate(rows) if not _is_title(row, numeric, width)), 0)
        if header is None:
            header = _names_by_numbers(rows[top], rows[top + 1 : _SAMPLE], numeric)
    elif header is None:
        header = True
    start, names, notes = top, [""] * width, [*notes, "no header"]
    if header:
        start = top + 1
        names = _names(rows[top], rows[start:], width)
        notes[-1] = f"header in row {rows[top].number}"
        if start < len(rows) and _is_units(rows[start], numeric):
            notes.append(f"units in row {rows[start].number} skipped")
            start += 1
    if top:
        notes.append(f"{top} title row{'s' if top > 1 else ''} skipped")
    return replace(rectangle(names, rows[start:], notes, usual_mark), header=header)


def rectangle(
    names: list[str], rows: list[Row], notes: list[str], usual_mark: str | None = "."
) -> Grid:
    """Rows of one length. A short or long row is refused, as its cells may have slipped."""
    if not rows:
        raise UserError("The file has a header but no data rows.")
    width = len(names)
    needed = max((i for i, name in enumerate(names, 1) if name), default=0)
    needed = needed or max(_reach(row) for row in rows[:_SAMPLE] if len(row.cells) <= width)
    check_shape(len(rows), needed)
    for row in rows:
        if len(row.cells) < needed or any(row.cells[width:]):
            count = len(row.cells)
            raise UserError(
                f"Row {row.number} has {count} cell{'s' if count > 1 else ''} where the table has "
                f"{needed} columns: {listed(map(quoted, row.cells), most=6)}."
            )
    columns = [
        Cells.of([cells[i] if i < len(cells) else "" for _, cells in rows]) for i in range(width)
    ]
    return Grid(names, np.array([row.number for row in rows]), columns, notes, usual_mark)


def _is_value(text: str) -> bool:
    return is_number(text) or is_fraction(text)


def _reach(row: Row) -> int:
    """The position of the last filled cell."""
    return max(i for i, cell in enumerate(row.cells, 1) if cell)


def _values(row: Row, columns: list[int]) -> list[str]:
    return [row.cells[i] for i in columns if i < len(row.cells) and not is_missing(row.cells[i])]


def _numeric_columns(rows: list[Row], width: int) -> list[int]:
    """Columns of mostly numbers or, failing that, of numbers with units."""
    columns = [[cell for row in rows for cell in _values(row, [i])] for i in range(width)]
    for test in (_is_value, is_quantity):
        found = [i for i, c in enumerate(columns) if c and 2 * sum(map(test, c)) >= len(c)]
        if found:
            return found
    return []


def _header(rows: list[Row], numeric: list[int], width: int) -> int | None:
    """The fullest row above the data that has words where the data has numbers."""
    used = max(sum(map(bool, row.cells)) for row in rows[len(rows) // 2 :])
    best, best_rank = None, (False, 0, False)
    for i, row in enumerate(rows):
        if _is_numbered_header(row, rows[i + 1 :]):
            return i
        values = _values(row, numeric)
        numbers = sum(map(_is_value, values))
        if 2 * numbers >= len(values) or all(map(is_quantity, values)):
            if values and not _is_title(row, numeric, width):
                break
        elif 2 * sum(map(bool, row.cells)) > used:
            # Of equals, the first wins (units come second), unless an empty row parts them.
            apart = i == 0 or row.number > rows[i - 1].number + 1
            rank = (_reach(row) <= width, len(set(row.cells) - {""}), apart)
            # A row that does not fit and is followed by an empty one is a title.
            adjoins = any(below.number == row.number + 1 for below in rows[i + 1 : i + 2])
            fits = adjoins or len(row.cells) == width
            if fits and (rank > best_rank or (rank == best_rank and apart)):
                best, best_rank = i, rank
    return best


def _is_numbered_header(row: Row, below: list[Row]) -> bool:
    """Such as 0,1,2 from pandas, or 2019,2020,class: it counts up, and is of no class."""
    names = [cell for cell in row.cells if cell]
    numbers = [cell for cell in names if is_number(cell)]
    last = _reach(row) - 1
    labels = {cell for other in below for cell in _values(other, [last])}
    return (
        len(numbers) >= 2
        and all(cell.isdecimal() and len(cell) <= 4 for cell in numbers)
        and all(int(b) == int(a) + 1 for a, b in pairwise(numbers))
        and (names[-1] not in numbers or (numbers[0] == "0" and len(numbers) > 2))
        and names[-1] not in labels
        and len(below) >= 10
    )


def _names_by_numbers(row: Row, below: list[Row], numeric: list[int]) -> bool:
    """Such as 450,550,sugar: it has a word that is no value of its column, and numbers that are
    unlike those of theirs."""
    columns = {i: [x for other in below for x in _values(other, [i])] for i in range(_reach(row))}
    own = {i: row.cells[i] for i in columns if not is_missing(row.cells[i]) and columns[i]}

    def is_name(i: int) -> bool:
        if i in numeric:
            word = not is_quantity(own[i]) and not is_fraction(own[i])
            return word and all(map(is_quantity, columns[i]))
        counts = Counter(columns[i])
        return own[i] not in counts and len(counts) > 1 and min(counts.values()) > 1

    def is_unlike(i: int) -> bool:
        read = Notation(Notation.shown_by(columns[i]).mark or ".", grouped=True).read
        values = [x for x in map(read, columns[i]) if not math.isnan(x)]
        if len(values) < 2:
            return False
        low, high, value = min(values), max(values), read(own[i])
        beyond = max(low - value, value - high)
        if any(k in numeric for k in names):  # no row of data has a word there
            return beyond > 0 or (own[i].isdecimal() and all(x % 1 for x in values))
        return beyond > _FAR * (high - low)

    names = [i for i in own if is_name(i)]
    numbers = [i for i in own if i in numeric and is_number(own[i])]
    return bool(names) and 2 * sum(map(is_unlike, numbers)) > len(numbers)


def _is_units(row: Row, numeric: list[int]) -> bool:
    """Words such as "cm" above the numbers, and nothing above the labels."""
    values = _values(row, numeric)
    only_there = len(values) == sum(not is_missing(cell) for cell in row.cells)
    return bool(values) and only_there and not any(is_quantity(x) or is_fraction(x) for x in values)


def _is_title(row: Row, numeric: list[int], width: int) -> bool:
    """It starts with words and has not the shape of a data row."""
    texts = [cell for cell in row.cells if cell]
    if _is_value(texts[0]) or is_missing(texts[0]):
        return False
    if 0 not in numeric and len(_values(row, numeric)) == len(numeric):
        return not any(map(_is_value, texts))
    return len(row.cells) != width or (len(texts) <= 2 and len(texts) < width)


def _names(header: Row, data: list[Row], width: int) -> list[str]:
    names = header.cells
    if len(names) == width - 1 and all(_reach(row) <= width for row in data):
        # R's write.table gives its row names no heading at all.
        first = [row.cells[0] for row in data]
        counts = first == [str(i) for i in range(1, len(data) + 1)]
        words = len(set(first)) == len(first) and not any(map(is_number, first))
        if (counts or words) and any(_reach(row) == width for row in data):
            return ["", *names]
    return names


def without_margins(grid: Grid) -> Grid:
    """Drop the empty, nameless columns on either side."""
    used = [i for i, name in enumerate(grid.names) if name or not grid.columns[i].is_blank]
    kept = slice(used[0], used[-1] + 1)
    return replace(grid, names=grid.names[kept], columns=grid.columns[kept])
