"""Text tables: commas, semicolons, tabs, bars, or columns aligned with spaces."""

import csv
import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pyarrow as pa

from svmviz.data.reader.bulk import read_bulk
from svmviz.data.reader.grid import Grid, Row, filled, lines_of, tidy
from svmviz.data.reader.layout import find_table, without_margins
from svmviz.data.reader.limits import MAX_COLUMNS, check_shape
from svmviz.data.reader.numbers import is_number

_SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}
_SAMPLE = 60
_HEAD = re.compile(r"(?:.*+\n){300}")  # lines, which is more than the layout is judged by
# Code fences, the rule under a Markdown header, and Excel's "sep=;".
_DECORATION = re.compile(r"\s*(```.*|[-=|:+ ]*[-=]{3}[-=|:+ ]*|sep=.)\s*")
_COMMENT = re.compile(r"#+(\s|$)")


def read_delimited(text: str) -> Grid:
    """The first lines show the layout. If the rest follow it plainly, they are read in bulk."""
    head = _HEAD.match(text)
    grid = _in_bulk(head[0], text[head.end() :]) if head else None
    return without_margins(grid or _by_rows(text)[0])


def _in_bulk(head: str, rest: str) -> Grid | None:
    try:
        grid, separator, quote = _by_rows(head)
    except ValueError:  # the cause may be the cut, so the whole text has to be read
        return None
    if separator == " ":
        rest = "\n".join(_trimmed(line, separator) for line in lines_of(rest))
    last = len(lines_of(head)) - 1
    if quote != '"' or ("#" in rest and separator == " ") or grid.rows[-1] < last - 1:
        return None  # there may be comments, or rows that span lines and so shift the numbers
    columns = read_bulk(rest, separator, len(grid.names)) if rest else None
    if columns is None:
        return None
    kept = np.any([filled(cells) for cells in columns], axis=0)
    if not kept.all():
        columns = [cells.filter(kept) for cells in columns]
    return replace(
        grid,
        rows=np.concatenate([grid.rows, last + 1 + np.flatnonzero(kept)]),
        columns=[pa.concat_arrays(pair) for pair in zip(grid.columns, columns, strict=True)],
    )


def _by_rows(text: str) -> tuple[Grid, str, str]:
    """The table, its separator and its quotation mark."""
    lines = ["" if _DECORATION.fullmatch(line) else line for line in lines_of(text)]
    sample = [line for line in lines if line.strip() and not _COMMENT.match(line)][:_SAMPLE]
    merits = {candidate: _merit(sample, candidate) for candidate in _SEPARATORS}
    separator = max(merits, key=merits.__getitem__)
    if sample and not merits[separator]:
        raise ValueError(
            "The file has only one column. It needs a feature and a label, separated by "
            "commas, semicolons, tabs or spaces."
        )
    # "# of rooms,price,sold" is a header, and "# measured in May" is a comment.
    fewest = min((line.count(separator) for line in sample[-2:]), default=0)
    lines = [
        ""
        if _COMMENT.match(line) and (separator == " " or line.count(separator) < fewest)
        else line
        for line in lines
    ]
    # Semicolons are at home where 1.234 means a thousand and more, so no mark is assumed.
    usual_mark = None if separator == ";" else "."
    notes = [f"text separated by {_SEPARATORS[separator]}"]
    all_quoted = re.compile(rf"('[^']*' *([{separator}] *|$))+")
    quote = "'" if sample and all_quoted.fullmatch(sample[-1]) else '"'
    return find_table(split(lines, separator, quote), notes, usual_mark), separator, quote


def split(lines: list[str], separator: str, quote: str = '"') -> list[Row]:
    """The rows that are not empty, each with as many cells as it has in the file."""
    lines = [_trimmed(line, separator) for line in lines]
    between_quotes = re.compile(f"{quote}[^{quote}]*{quote}")
    widest = 1 + max((between_quotes.sub("", x).count(separator) for x in lines), default=0)
    if widest > MAX_COLUMNS + 1:  # a trailing separator adds no column
        check_shape(0, widest)
    check_shape(len(lines), min(widest, MAX_COLUMNS))
    reader = csv.reader(
        (line + "\n" for line in lines),
        delimiter=separator,
        quotechar=quote,
        skipinitialspace=True,
        strict=True,
    )
    try:
        rows = [Row(number, list(map(tidy, cells))) for number, cells in enumerate(reader, 1)]
    except csv.Error as error:
        odd = next((i for i, line in enumerate(lines, 1) if line.count(quote) % 2), None)
        cause = f"row {odd} has a quotation mark that is not closed" if odd else error
        raise ValueError(f"The text is not a table: {cause}.") from error
    return [row for row in rows if any(row.cells)]


def _trimmed(line: str, separator: str) -> str:
    """Without the padding that a strict reader would take for cells or for broken quotes."""
    if separator == " ":
        return " ".join(line.split())
    return re.sub(rf'" +(?=[{separator}]|$)', '"', line) if '" ' in line else line


def _merit(sample: list[str], separator: str) -> float:
    """High if the separator cuts most lines alike, and into numbers. 0 if it cuts none."""
    lines = (_trimmed(line[:50_000], separator) for line in sample)
    rows = [next(csv.reader([x], delimiter=separator, skipinitialspace=True)) for x in lines]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0.0
    width, alike = widths.most_common(1)[0]
    cells = [cell.strip() for row in rows if len(row) == width for cell in row if cell.strip()]
    numbers = sum(is_number(cell) for cell in cells)
    uncut = sum(";" in cell or "\t" in cell for cell in cells)
    return alike * (2 + (numbers - uncut) / max(len(cells), 1))
