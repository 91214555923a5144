"""Excel workbooks (xlsx)."""

import io
import warnings
import zipfile
from collections.abc import Iterable
from itertools import islice

import openpyxl

from svmviz.data.reader.grid import Grid, Row, tidy
from svmviz.data.reader.layout import find_table
from svmviz.data.reader.limits import TooLargeError, check_cells, check_shape, check_size
from svmviz.data.reader.quoting import quoted

_LAST_ROW = 2**20  # of any Excel sheet
_DAMAGED = "The file is a zip archive, but not a readable xlsx workbook. Save it as xlsx or CSV."


def read_workbook(content: bytes) -> Grid:
    """The first visible sheet that holds a table."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            check_size(sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook")
    except zipfile.BadZipFile as error:
        raise ValueError(_DAMAGED) from error

    refusals = []
    for title, rows in _sheets(content):
        try:
            grid = find_table(rows, [f"xlsx workbook, sheet {quoted(title)}"])
        except ValueError as error:
            refusals.append((len(rows), f"Sheet {quoted(title)}: {error}"))
            continue
        if min(grid.cells.shape) >= 2:
            return grid
        refusals.append((len(rows), f"Sheet {quoted(title)} has only one row or column of data."))
    raise ValueError(max(refusals, default=(0, "The workbook has no visible sheet."))[1])


def _sheets(content: bytes) -> Iterable[tuple[str, list[Row]]]:
    """Streamed, since pandas would first fill in all the cells up to the farthest one."""
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # about styles
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # the size that a sheet declares is often wrong
                with warnings.catch_warnings(action="ignore", category=UserWarning):
                    rows = _rows(islice(sheet.values, _LAST_ROW))
                yield sheet.title, rows
    except TooLargeError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML parsers raise
        raise ValueError(_DAMAGED) from error


def _rows(values: Iterable[tuple[object, ...]]) -> list[Row]:
    rows: list[Row] = []
    width = scanned = 0
    for number, row in enumerate(values, 1):
        scanned += len(row)
        check_cells(scanned)
        cells = ["" if value is None else tidy(str(value)) for value in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells))
            width = max(width, len(cells))
            check_shape(len(rows), width)
    return [Row(number, cells + [""] * (width - len(cells))) for number, cells in rows]
