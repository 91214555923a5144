"""Text tables: commas, semicolons, tabs, bars, or columns aligned with spaces."""

import csv
import io
import re
from collections import Counter

import pandas as pd

from svmviz.data.reader.grid import Grid, Row, tidy
from svmviz.data.reader.layout import find_table
from svmviz.data.reader.limits import MAX_COLUMNS, check_shape
from svmviz.data.reader.numbers import is_number

_SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}
_SAMPLE = 60
# Code fences, the rule under a Markdown header, and Excel's "sep=;".
_DECORATION = re.compile(r"\s*(```.*|[-=|:+ ]*[-=]{3}[-=|:+ ]*|sep=.)\s*")
_COMMENT = re.compile(r"#+(\s|$)")


def read_delimited(lines: list[str]) -> Grid:
    lines = ["" if _DECORATION.fullmatch(line) else line for line in lines]
    sample = [line for line in lines if line.strip() and not _COMMENT.match(line)][:_SAMPLE]
    separator = max(_SEPARATORS, key=lambda candidate: _merit(sample, candidate))
    if sample and not _merit(sample, separator):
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
    return find_table(split(lines, separator), notes, usual_mark)


def split(lines: list[str], separator: str, quote: str = '"') -> list[Row]:
    """The rows that are not empty, each with as many cells as it has in the file."""
    lines = [_trimmed(line, separator) for line in lines]
    between_quotes = re.compile(f"{quote}[^{quote}]*{quote}")
    widest = 1 + max((between_quotes.sub("", x).count(separator) for x in lines), default=0)
    if widest > MAX_COLUMNS + 1:  # a trailing separator adds no column
        check_shape(0, widest)
    check_shape(len(lines), min(widest, MAX_COLUMNS))
    if any(line.count(quote) % 2 for line in lines):  # a row may span several lines
        widest = min(2 * widest, MAX_COLUMNS + 1)
    try:
        frame = pd.read_csv(
            io.StringIO("\n".join(lines) + "\n"),
            sep=separator,
            quotechar=quote,
            header=None,
            names=range(widest),
            dtype=object,
            na_filter=False,
            skipinitialspace=True,
            skip_blank_lines=False,
            engine="python",  # it alone tells an absent cell (None) from an empty one
        )
    except (pd.errors.ParserError, csv.Error) as error:
        odd = next((i for i, line in enumerate(lines, 1) if line.count(quote) % 2), None)
        cause = f"row {odd} has a quotation mark that is not closed" if odd else error
        raise ValueError(f"The text is not a table: {cause}.") from error
    rows = (
        Row(number, [tidy(cell) for cell in cells if isinstance(cell, str)])
        for number, cells in enumerate(frame.to_numpy().tolist(), 1)
    )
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
