"""From a file to a table. The content tells the format, whatever the file is called."""

import codecs
import io
import re
import sys
import zipfile
from dataclasses import replace
from importlib.util import find_spec
from os import PathLike
from pathlib import Path

from svmviz.core.errors import UserError
from svmviz.data.reader.formats.arff import is_arff, read_arff
from svmviz.data.reader.formats.delimited import read_delimited
from svmviz.data.reader.formats.libsvm import is_libsvm, read_libsvm
from svmviz.data.reader.formats.matlab import read_matlab
from svmviz.data.reader.formats.ods import ods_sheets
from svmviz.data.reader.formats.orange import is_orange, read_orange
from svmviz.data.reader.formats.records import is_json, read_records
from svmviz.data.reader.formats.unread import refuse_unread, unread_archive
from svmviz.data.reader.formats.workbook import read_workbook
from svmviz.data.reader.formats.xls import xls_sheets
from svmviz.data.reader.formats.xlsx import xlsx_sheets
from svmviz.data.reader.limits import MAX_BYTES, check_size
from svmviz.data.reader.quoting import quoted
from svmviz.data.reader.table.grid import Grid, lines_of
from svmviz.data.reader.table.typed import Source, Table

_EVERYWHERE = "CSV, TSV, aligned text, xlsx, xls, ods, JSON records, ARFF"
# LIBSVM and MATLAB are read by libraries that the site does not have.
FORMATS = _EVERYWHERE + (", LIBSVM, Orange or MATLAB" if find_spec("sklearn") else " or Orange")

_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_MATLAB = re.compile(rb"MATLAB \d\.\d MAT-file")
_BINARY = re.compile(r"[\x01-\x08]|\x00.\x00.\x00")
_SCENE = re.compile(rb'"format"\s*:\s*"svmviz-scene"')
_OBJECT = re.compile(rb"\W*?\{")
_TELLING = 500_000  # characters at the start, which are enough to tell the format


def content_of(path: str | PathLike[str]) -> bytes:
    file = Path(path)
    try:
        check_size(file.stat().st_size)
        with file.open("rb") as stream:
            return stream.read(MAX_BYTES + 1)  # a pipe has no size to check beforehand
    except OSError as error:
        raise UserError(f"Cannot read {str(file)!r}: {error.strerror}.") from error


def read_table(
    content: bytes,
    name: str,
    decimal: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
) -> Table:
    """Raises UserError, with a one-line message, for a file that is refused.

    The options are the user's word on the decimal mark, the text's encoding and the first row.
    """
    check_size(len(content))
    refuse_unread(content)
    try:
        grid, code_page = _grid(content, encoding, header)
    except ModuleNotFoundError as error:  # each format imports its library when such a file comes
        library = str(error.name).partition(".")[0]
        raise UserError(
            "This kind of file cannot be read in a browser, so save the table as CSV."
            if sys.platform == "emscripten"
            else f"Reading this kind of file needs the library {library}, which is not installed "
            "here, so save the table as CSV."
        ) from error
    if len(grid.names) < 2:
        raise UserError("The file has only one column. It needs a feature and a label.")
    if code_page:
        grid = replace(grid, notes=[*grid.notes, f"code page {code_page}"])
    return Table.from_grid(grid, name, decimal, Source(content, encoding, header, code_page))


def _grid(content: bytes, encoding: str | None, header: bool | None) -> tuple[Grid, str]:
    """The cells, and the code page if the file is text but not Unicode."""
    code_page = ""
    if content.startswith(_ZIP):
        grid = _archive(content, header)
    elif content.startswith(_OLD_EXCEL):
        grid = read_workbook("xls", xls_sheets(content), header)
    elif _MATLAB.match(content):
        grid = read_matlab(content)
    elif is_scene(content):
        raise UserError("The file is an svmviz scene, not a table. Use 'svmviz open' for it.")
    else:
        text, taken = decoded(content, encoding)
        code_page = "" if taken.startswith(("utf", "ascii")) else taken
        grid = _text(text, header)
    return grid, code_page


def is_scene(content: bytes) -> bool:
    """Whether this is meant as a scene that svmviz saved, even if it is damaged."""
    return bool(_OBJECT.match(content, endpos=100) and _SCENE.search(content))


def _archive(content: bytes, header: bool | None) -> Grid:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            size, parts = sum(part.file_size for part in archive.infolist()), archive.namelist()
    except (zipfile.BadZipFile, NotImplementedError) as error:
        raise UserError("The workbook is damaged. Save it again, as xlsx or CSV.") from error
    check_size(size, "Unpacked, the workbook")
    if "content.xml" in parts or "mimetype" in parts:
        return read_workbook("ods", ods_sheets(content), header)
    if any(re.fullmatch(r"xl/worksheets/.*\.xml", part, re.I) for part in parts):
        return read_workbook("xlsx", xlsx_sheets(content), header)
    raise unread_archive(parts)


def decoded(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the name of the encoding that gave it."""
    from bs4 import UnicodeDammit

    try:
        if encoding:
            return content.decode(encoding).removeprefix("\ufeff"), codecs.lookup(encoding).name
    except LookupError:
        raise UserError(f"There is no encoding {quoted(str(encoding))}; try cp1251.") from None
    except UnicodeError as error:
        raise UserError(f"The file is not in the encoding {encoding}: {error}.") from None
    # Any bytes are Latin-1, so nothing is left to a detector. None is right on short files.
    found = UnicodeDammit(content or b"\n", user_encodings=["utf-8", "cp1252", "latin-1"])
    return found.unicode_markup or "", found.original_encoding or ""


def _text(text: str, header: bool | None) -> Grid:
    if _BINARY.search(text, endpos=1000):
        raise UserError("The file is neither text, a workbook nor MATLAB data. Save it as CSV.")
    text = io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
    if is_json(text):
        return read_records(text, header)
    first = lines_of(text[:_TELLING])
    for is_format, read in (is_arff, read_arff), (is_libsvm, read_libsvm), (is_orange, read_orange):
        if is_format(first):
            return read(lines_of(text))
    return read_delimited(text, header)
