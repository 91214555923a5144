"""Excel workbooks (xlsx)."""

import io
import warnings
import zipfile
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

import openpyxl

from svmviz.data.reader.grid import Grid, Row, filled, tidy
from svmviz.data.reader.layout import find_table, without_margins
from svmviz.data.reader.limits import TooLargeError, check_cells, check_shape, check_size
from svmviz.data.reader.quoting import quoted

_LAST_ROW = 2**20  # of any Excel sheet
_UNSAVED = "its formulas have no saved values; open the workbook in a spreadsheet and save it"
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
            grid = without_margins(find_table(rows, [f"xlsx workbook, sheet {quoted(title)}"]))
        except ValueError as error:
            unsaved = _unsaved(content, title, rows)
            hint = f" For {quoted(min(unsaved))}, {_UNSAVED}." if unsaved else ""
            refusals.append((len(rows), f"Sheet {quoted(title)}: {error}{hint}"))
            continue
        if min(len(grid.rows), len(grid.names)) >= 2:
            empty = [i for i, cells in enumerate(grid.columns) if not filled(cells).any()]
            unsaved = _unsaved(content, title, rows) if empty else set()
            aside = {i: _UNSAVED for i in empty if grid.names[i] in unsaved}
            return replace(grid, typed=True, set_aside=aside)
        refusals.append((len(rows), f"Sheet {quoted(title)} has only one row or column of data."))
    raise ValueError(max(refusals, default=(0, "The workbook has no visible sheet."))[1])


def _unsaved(content: bytes, title: str, saved: list[Row]) -> set[str]:
    """The texts, and so the headings, of the columns that have a formula without a value."""
    values = dict(saved)
    rows = next(rows for name, rows in _sheets(content, formulas=True) if name == title)
    columns = {
        i
        for number, cells in rows
        for i, cell in enumerate(cells)
        if cell.startswith("=") and not any(values.get(number, [])[i : i + 1])
    }
    return {cell for _, cells in saved for i, cell in enumerate(cells) if cell and i in columns}


def _sheets(content: bytes, formulas: bool = False) -> Iterable[tuple[str, list[Row]]]:
    """Streamed, since pandas would first fill in all the cells up to the farthest one."""
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # about styles
            book = openpyxl.load_workbook(
                io.BytesIO(content), read_only=True, data_only=not formulas
            )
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
