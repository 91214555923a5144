"""The sheets of an OpenDocument spreadsheet."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from xml.parsers import expat
from zipfile import ZipFile

from svmviz.data.reader.formats.workbook import Sheet, UnreadError
from svmviz.data.reader.limits import check_letters, check_sheet

_CELLS = ("table:table-cell", "table:covered-table-cell")
_ERROR = re.compile(r"#[\w/]+[!?]|#N/A|Err:\d+")


def ods_sheets(content: bytes) -> Iterator[Sheet]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    with ZipFile(io.BytesIO(content)) as archive:
        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise UnreadError("A password-protected ods is not read. Save it without the password.")
        errors = _scanned(archive.read("content.xml")).errors
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    for sheet in book.sheets_metadata:
        if sheet.visible == SheetVisibleEnum.Visible:
            rows = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            yield Sheet(sheet.name, _with_errors(rows, errors.get(sheet.name, [])))


class _Error(NamedTuple):
    """What a failed formula shows, in these cells."""

    text: str
    rows: range
    columns: range


def _with_errors(rows: list[list[Any]], errors: list[_Error]) -> list[list[Any]]:
    """Calamine gives the value that is stored beside an error, which is 0 or empty."""
    for text, lines, columns in errors:
        rows += [[] for _ in range(lines.stop - len(rows))]
        for row in rows[lines.start : lines.stop]:
            row += [""] * (columns.stop - len(row))
            row[columns.start : columns.stop] = [text] * len(columns)
    return rows


@dataclass
class _Scan:
    """The sheets' errors, and what the sheets fill once their repetitions are written out."""

    earlier: int = 0  # the cells of the sheets before this one
    height: int = 0  # up to the last filled cell
    width: int = 0
    row: int = 0  # the last that the present element covers
    column: int = 0
    rows: int = 1  # how often it is repeated
    columns: int = 1
    letters: int = 0
    errors: dict[str, list[_Error]] = field(default_factory=dict)  # by the sheet's name
    sheet: str = ""
    cell: dict[str, str] = field(default_factory=dict)  # the attributes of the present one
    shown: list[str] = field(default_factory=list)  # its text

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        def times(name: str) -> int:
            return max(int(attributes.get(name, 1)), 1)

        if tag == "table:table":
            self.earlier += self.height * self.width
            self.height = self.width = self.row = 0
            self.sheet = attributes.get("table:name", "")
        elif tag == "table:table-row":
            self.rows = times("table:number-rows-repeated")
            self.row, self.column = self.row + self.rows, 0
        elif tag in _CELLS:
            self.columns = times("table:number-columns-repeated")
            self.column += self.columns
            self.cell, self.shown = attributes, []
            own = [x for name, x in attributes.items() if name.endswith(("value", "formula"))]
            if own or "office:value-type" in attributes:
                self.fill(sum(map(len, own)))
        elif tag == "text:s":
            self.fill(times("text:c"))

    def text(self, text: str) -> None:
        if not text.isspace():
            self.fill(len(text))
            self.shown.append(text)

    def end(self, tag: str) -> None:
        if tag == "office:annotation":  # a comment stands before the cell's own text
            self.shown = []
        elif tag in _CELLS:
            text, marked = "".join(self.shown), self.cell.get("calcext:value-type") == "error"
            if marked or ("table:formula" in self.cell and _ERROR.fullmatch(text)):
                self.fill(0)
                rows = range(self.row - self.rows, self.row)
                columns = range(self.column - self.columns, self.column)
                error = _Error(text or "#VALUE!", rows, columns)
                self.errors.setdefault(self.sheet, []).append(error)

    def fill(self, letters: int) -> None:
        self.height, self.width = self.row, max(self.width, self.column)
        self.letters += letters * self.rows * self.columns
        check_sheet(self.earlier + self.height * self.width)
        check_letters(self.letters)


def _scanned(xml: bytes) -> _Scan:
    """Calamine writes out all repetitions as it opens the file, which can take gigabytes."""
    scan, parser = _Scan(), expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = scan.start, scan.end
    parser.CharacterDataHandler = scan.text
    parser.Parse(xml, True)
    return scan
