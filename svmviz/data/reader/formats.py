"""From a file to a table. The content tells the format, whatever the file is called."""

import json
import logging
import re
from os import PathLike
from pathlib import Path

from bs4 import UnicodeDammit

from svmviz.data.reader.arff import is_arff, read_arff
from svmviz.data.reader.delimited import read_delimited
from svmviz.data.reader.grid import Grid, lines_of
from svmviz.data.reader.libsvm import is_libsvm, read_libsvm
from svmviz.data.reader.limits import MAX_BYTES, check_size
from svmviz.data.reader.matlab import read_matlab
from svmviz.data.reader.orange import is_orange, read_orange
from svmviz.data.reader.table import Table
from svmviz.data.reader.workbook import read_workbook

_ZIP = b"PK\x03\x04"
_BINARY = re.compile(r"[\x01-\x08]|\x00.\x00.\x00")
_MATLAB = re.compile(rb"MATLAB \d\.\d MAT-file")
_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*[]{["])')
_TELLING = 500_000  # characters at the start, which are enough to tell the format
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"

# The decoder warns about an empty file, which would put a second line beside our own refusal.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def read_file(path: str | PathLike[str], decimal: str | None = None) -> Table:
    file = Path(path)
    try:
        check_size(file.stat().st_size)
        with file.open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)  # a pipe has no size to check beforehand
    except OSError as error:
        raise ValueError(f"Cannot read {str(file)!r}: {error.strerror}.") from error
    return read_table(content, file.name, decimal)


def read_table(content: bytes, name: str, decimal: str | None = None) -> Table:
    """Raises ValueError, with a one-line message, for a file that is refused."""
    check_size(len(content))
    grid = _grid(content)
    if len(grid.names) < 2:
        raise ValueError("The file has only one column. It needs a feature and a label.")
    return Table.from_grid(grid, name, decimal)


def is_scene(content: bytes) -> bool:
    """Whether this is a scene that svmviz saved, which is no table."""
    if b'"svmviz-scene"' not in content:
        return False
    try:
        document = json.loads(content)
    except (ValueError, RecursionError):
        return False
    return isinstance(document, dict) and document.get("format") == "svmviz-scene"


def _grid(content: bytes) -> Grid:
    if content.startswith(_ZIP):
        return read_workbook(content)
    if content.startswith(_OLD_EXCEL):
        raise ValueError("An xls or password-protected workbook is not read. Save it as xlsx.")
    if _MATLAB.match(content):
        return read_matlab(content)
    text = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    if _BINARY.search(text, endpos=1000):
        raise ValueError("The file is neither text, xlsx nor MATLAB data. Save it as CSV (UTF-8).")
    if _JSON.match(text):
        if is_scene(content):
            raise ValueError("The file is an svmviz scene, not a table. Use 'svmviz open' for it.")
        raise ValueError("The file is JSON, but not an svmviz scene. Save the table as CSV.")
    first = lines_of(text[:_TELLING])
    for is_format, read in (is_arff, read_arff), (is_libsvm, read_libsvm), (is_orange, read_orange):
        if is_format(first):
            return read(lines_of(text))
    return read_delimited(text)
