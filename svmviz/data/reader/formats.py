"""From a file to a table. The content tells the format, whatever the file is called."""

import io
import logging
import re
from os import PathLike
from pathlib import Path

from bs4 import UnicodeDammit

from svmviz.data.reader.arff import is_arff, read_arff
from svmviz.data.reader.delimited import read_delimited
from svmviz.data.reader.grid import Grid
from svmviz.data.reader.libsvm import is_libsvm, read_libsvm
from svmviz.data.reader.limits import MAX_BYTES, check_size
from svmviz.data.reader.table import Table
from svmviz.data.reader.workbook import read_workbook

_ZIP = b"PK\x03\x04"
_BINARY = re.compile(r"[\x01-\x08]|\x00.\x00.\x00")
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"

# The decoder warns about an empty file, which would put a second line beside our own refusal.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def read_file(path: str | PathLike[str]) -> Table:
    file = Path(path)
    try:
        check_size(file.stat().st_size)
        with file.open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)  # a pipe has no size to check beforehand
    except OSError as error:
        raise ValueError(f"Cannot read {str(file)!r}: {error.strerror}.") from error
    return read_table(content, file.name)


def read_table(content: bytes, name: str) -> Table:
    """Raises ValueError, with a one-line message, for a file that is refused."""
    check_size(len(content))
    grid = _grid(content)
    if len(grid.names) < 2:
        raise ValueError("The file has only one column. It needs a feature and a label.")
    return Table.from_grid(grid, name)


def _grid(content: bytes) -> Grid:
    if content.startswith(_ZIP):
        return read_workbook(content)
    if content.startswith(_OLD_EXCEL):
        raise ValueError("An xls or password-protected workbook is not read. Save it as xlsx.")
    text = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    if _BINARY.search(text, endpos=1000):
        raise ValueError("The file is neither text nor an xlsx workbook. Save it as CSV (UTF-8).")
    lines = io.StringIO(text, newline=None).read().split("\n")
    if is_arff(lines):
        return read_arff(lines)
    if is_libsvm(lines):
        return read_libsvm(lines)
    return read_delimited(lines)
