"""Every way of saving one small table gives the same points."""

import gzip
import io
import json
import re
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlwt
from scipy.io import savemat

from svmviz.data.reader import MAX_BYTES, content_of, read_table, select

CLEAN = "width,height,kind\n1.5,20,thé\n-2.25,1500.5,café\n3,7,thé\n0.5,8,café\n"
X = [[1.5, 20], [-2.25, 1500.5], [3, 7], [0.5, 8]]
Y = [1, -1, 1, -1]
BODY = CLEAN.partition("\n")[2]
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
CELLS = [["width", "height", "kind"]] + [
    [*point, "thé" if sign > 0 else "café"] for point, sign in zip(X, Y, strict=True)
]
ARFF = (
    "% made up\n@RELATION drinks\n@attribute 'width' REAL\n@attribute\theight numeric\n"
    "@attribute kind {café, thé}\n\n@DATA\n"
)
FRAME = pd.DataFrame(CELLS[1:], columns=CELLS[0])

SAVED = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": GERMAN,
    "thousands points": GERMAN.replace("1500", "1.500"),
    "thousands spaces": GERMAN.replace("1500", "1\u00a0500"),
    "thousands commas": CLEAN.replace("1500.5", '"1,500.5"'),
    "aligned": "  " + CLEAN.replace(",", "   ").replace("\n", " \n  "),
    "aligned, decimal commas": GERMAN.replace(";", "  "),
    "padded": CLEAN.replace(",", " , "),
    "quoted": "".join('"' + line.replace(",", '" , "') + '"\n' for line in CLEAN.splitlines()),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "trailing separators": CLEAN.replace("\n", ",\n") + ",,,\n",
    "trailing separators in the data": "width,height,kind\n" + BODY.replace("\n", ",\n"),
    "empty rows": "\n" + CLEAN.replace("\n", "\n \n"),
    "title": "Drinks, by size\n\n" + CLEAN,
    "padded title": "Drinks,,\nRows,4,\n,,\n" + CLEAN,
    "title above aligned columns": "Drinks of the year 2024\n" + CLEAN.replace(",", " "),
    "group names": "size,,\n" + CLEAN,
    "units": "width,height,kind\ncm,mm,\n" + BODY,
    "comments": "# a, b\n" + CLEAN + "# the end\n",
    "sep line": "sep=;\n" + GERMAN,
    "markdown": "```\n|width|height|kind|\n|---|---|---|\n"
    + "".join(f"| {line.replace(',', ' | ')} |\n" for line in BODY.splitlines())
    + "```",
    "minus sign and exponent": CLEAN.replace("-2.25", "−225E-2"),
    "decomposed accent": CLEAN.replace("é", "e\u0301", 1),
    "row names of R": "width height kind\n"
    + "".join(f'"{i}" {x.replace(",", " ")}\n' for i, x in enumerate(BODY.splitlines(), 1)),
    "all in single quotes": "".join("'" + x.replace(",", "','") + "'\n" for x in CLEAN.split()),
    "orange": "width\theight\tkind\nc\tcontinuous\tcafé thé\n\t\tclass\n" + BODY.replace(",", "\t"),
    "json records": FRAME.to_json(orient="records", indent=2),
    "json lines": FRAME.to_json(orient="records", lines=True),
    "json in an answer": json.dumps({"count": 4, "rows": FRAME.to_dict("records")}),
    "json rows": json.dumps(CELLS),
    "json lists": json.dumps(FRAME.to_dict("list")),
    **{f"json {way}": FRAME.to_json(orient=way) for way in ("columns", "index", "split", "table")},
    "arff": ARFF + BODY + "% the end\n",
    "arff with strings": ARFF.replace("{café, thé}", "string") + BODY.replace("thé", "'thé'"),
}


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def assert_is_the_table(content):
    chosen = select(read_table(content, "any.name"))
    assert chosen.X.tolist() == X
    assert chosen.y.tolist() == Y
    assert (chosen.features, chosen.label) == (("width", "height"), "kind")
    assert (chosen.classes, chosen.dropped) == (("café", "thé"), 0)


@pytest.mark.parametrize("way", SAVED)
def test_text_as_people_save_it(way):
    assert_is_the_table(SAVED[way].encode())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    assert_is_the_table(CLEAN.encode(encoding))


def test_workbook_with_a_notes_sheet_a_title_and_a_margin():
    shifted = [[None, "Drinks"], [], *([None, *row] for row in CELLS)]
    assert_is_the_table(workbook([["Read me"], ["Version", 2]], shifted, [["Source"]]))


def test_xls_with_a_hidden_sheet_and_whole_numbers_as_labels():
    def saved(rows):
        book, stream = xlwt.Workbook(), io.BytesIO()
        for title, cells in ("old", [[1, 2], [3, 4], [5, 6]]), ("new", rows):
            sheet = book.add_sheet(title)
            sheet.visibility = title == "old"
            for i, k in np.ndindex(len(cells), len(cells[0])):
                sheet.write(i, k, cells[i][k])
        book.save(stream)
        return stream.getvalue()

    assert_is_the_table(saved(CELLS))
    assert select(read_table(saved([[0.5, 0], [1.5, 1]]), "t")).classes == ("0", "1")


def test_ods_with_the_empty_rows_and_cells_that_spreadsheets_append(ods):
    def cell(x):
        kind = "string" if isinstance(x, str) else f'float" office:value="{x}'
        return (
            f'<table:table-cell office:value-type="{kind}"><text:p>{x}</text:p></table:table-cell>'
        )

    empty = '<table:table-cell table:number-columns-repeated="16000"/></table:table-row>'
    rows = "".join(f"<table:table-row>{''.join(map(cell, row))}{empty}" for row in CELLS)
    assert_is_the_table(ods(f'{rows}<table:table-row table:number-rows-repeated="1048000">{empty}'))


@pytest.mark.parametrize("last", [False, True])
@pytest.mark.parametrize(
    "stored",
    [
        'office:value-type="string" office:string-value="" calcext:value-type="error"',
        'office:value-type="float" office:value="0"',
        "",
    ],
    ids=["LibreOffice", "OpenOffice", "no value"],
)
def test_an_error_in_an_ods_stops_the_fit_as_in_an_xlsx(ods, stored, last):
    def cell(x):
        kind = "string" if isinstance(x, str) else f'float" office:value="{x}'
        own = f'office:value-type="{kind}"'
        if x == "#DIV/0!":
            own = f'table:formula="of:=1/0" {stored}'
        return f"<table:table-cell {own}><text:p>{x}</text:p></table:table-cell>"

    table = [["label", "x", "y"], *(["ab"[k % 2], k, k * k] for k in range(12))]
    table[5][1 + last] = "#DIV/0!"
    rows = (f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in table)
    with pytest.raises(ValueError, match=r"[Rr]ow 6.*#DIV/0!"):
        select(read_table(ods("".join(rows)), "t.ods"), ["x", "y"], "label")


def test_json_names_nested_values_by_their_path_and_null_is_missing():
    records = [{"at": [k, None if k == 2 else -k], "of": {"ripe": k > 0}} for k in range(3)]
    chosen = select(read_table(json.dumps(records).encode(), "t"))
    assert (chosen.features, chosen.label) == (("at.1", "at.2"), "of.ripe")
    assert (chosen.X.tolist(), chosen.classes) == ([[0, 0], [1, -1]], ("false", "true"))


def test_units_after_a_space_do_not_make_spaces_the_separator():
    assert_is_the_table(re.sub(r"\n([-\d.]+)", r"\n\1 kg", CLEAN).encode())


@pytest.mark.parametrize(
    ("first", "row", "header"),
    [
        ("450,550,650,sugar", "0.{0}1,0.{0}2,0.{0}3,{0}.5", True),
        ("450,550,kind", "0.{0}1,0.{0}2,{1}", True),
        ("0.31,0.42,0.5,oops", "0.{0}1,0.{0}2,0.{0}3,{0}.5", False),
        ("1.2,1.1,rare", "0.{0}1,0.{0}2,{1}", False),
    ],
)
def test_a_header_of_wavelengths_and_the_switch(first, row, header):
    content = "\n".join([first, *(row.format(i, "ab"[i % 2]) for i in range(8))]).encode()
    assert len(read_table(content, "t").rows) == 9 - header
    assert len(read_table(content, "t", header=not header).rows) == 8 + header


@pytest.mark.parametrize("text", [BODY, GERMAN.partition("\n")[2], "My drinks\n" + BODY])
def test_no_header(text):
    table = read_table(text.encode(), "t")
    assert "no header" in table.notes
    assert select(table).X.tolist() == X
    assert select(table).features == ("column 1", "column 2")


@pytest.mark.parametrize("header", ["0,1,2", "2019,2020,sold"])
def test_a_header_of_numbers_is_no_point(header):
    text = header + "".join(f"\n{i}.5,{i}.25,{i % 2}" for i in range(12))
    table = read_table(text.encode(), "t")
    assert [column.name for column in table.columns] == header.split(",")
    assert len(table.rows) == 12


def test_notes_and_row_numbers_are_the_files_own():
    table = read_table(("Drinks\n\n" + GERMAN.replace("3;7", "\n3;7")).encode(), "t")
    assert table.rows.tolist() == [4, 5, 7, 8]
    assert table.notes == (
        "text separated by semicolons",
        "header in row 3",
        "1 title row skipped",
        "decimal comma",
    )


def test_libsvm_positions_are_indices_and_absent_is_zero():
    table = read_table(b"+1 1:0.5 3:1.234 \n# note\n-1 2:-2 # why\n-1\n", "t")
    chosen = select(table, features=[3, 1])
    assert chosen.X.tolist() == [[1.234, 0.5], [0, 0], [0, 0]]
    assert (chosen.classes, chosen.y.tolist()) == (("-1", "+1"), [1, -1, -1])
    assert table.rows.tolist() == [1, 3, 4]


def far_cell(address):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active[address] = 1
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def archive(size):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("xl/worksheets/sheet1.xml", b" " * size)
    return stream.getvalue()


def matlab(**options):
    stream = io.BytesIO()
    savemat(stream, {"X": X, "y": Y}, **options)
    return stream.getvalue()


REFUSED = {
    "is empty": lambda: b"\n \n",
    "no data rows": lambda: b"x,y,label\n",
    "only one column": lambda: b"x\n1\n2\n",
    "No column holds numbers": lambda: b"a,b\nc,d\ne,f\n",
    "Row 3 has 2 cells": lambda: b"x,y,label\n1,2,0\n3,1\n4,5,1\n6,7,0\n",
    "Row 2 has 5 cells": lambda: b"x,y,label\n1,5,2,5,a\n3,5,1,5,b\n",
    "row 3 has a quotation mark": lambda: b'x,label\n1,a\n2,"b\n3,a\n',
    "neither text": lambda: b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x01\x00\x08\x06",
    "not a readable xls workbook": lambda: b"\xd0\xcf\x11\xe0" + bytes(100),
    "not a readable xlsx": lambda: archive(10),
    "no @data": lambda: b"@relation r\n@attribute x real\n",
    "Row 8, '{3 1}', is not sparse": lambda: (ARFF + "{3 1}\n").encode(),
    "Row 8: the weight '-1'": lambda: (ARFF + "1,2,thé,{-1}\n").encode(),
    "neither an svmviz scene nor a table": lambda: b'{"a": [1, 2]}',
    "JSON is damaged in line 2": lambda: b'[{"x": 1, "y": 2},\n{"x": 3, "y"',
    "MATLAB version 4": lambda: matlab(format="4"),
    "Octave text": lambda: b"# Created by Octave 9\n# name: X\n# type: matrix\n 1 2\n 3 4\n",
    "Relational ARFF": lambda: ARFF.replace("REAL", "relational").encode(),
    "Multi-label LIBSVM": lambda: b"1 1:2\n2,3 1:4\n1, 3 1:5\n",
    "password-protected": lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"),
    "compressed file": lambda: gzip.compress(CLEAN.encode()),
    "MATLAB file is damaged": lambda: b"MATLAB 5.0 MAT-file" + bytes(20),
    "MATLAB 7.3": lambda: b"MATLAB 7.3 MAT-file" + bytes(200),
    "Row 2, '-1 1:x'": lambda: b"+1 1:2\n-1 1:x\n+1 1:3\n",
    "file is larger than the limit of 20 MB": lambda: bytes(MAX_BYTES + 1),
    "workbook is larger than the limit of 20 MB": lambda: archive(MAX_BYTES + 1),
    "5,001 columns": lambda: (",".join("1" * 5001) + "\n").encode() * 2,
    "16,384 columns": lambda: far_cell("XFD9"),
    "Row 2 has the index 99999999999": lambda: b"1 1:1\n-1 99999999999:1\n",
    "would expand past": lambda: b"1 999:1\n" * 11_000,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusals_name_the_cause_in_one_line(cause):
    with pytest.raises(ValueError, match=re.escape(cause)) as refusal:
        read_table(REFUSED[cause](), "t")
    assert "\n" not in str(refusal.value)


def test_the_widest_table_is_read():
    text = "".join(",".join([value] * 1000) + "\n" for value in "01")
    assert np.array_equal(select(read_table(text.encode(), "t")).X, [[0] * 999, [1] * 999])


def test_a_file_is_checked_for_its_size_and_its_path(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(3 * MAX_BYTES)
    with pytest.raises(ValueError, match=f"{3 * MAX_BYTES:,} bytes"):
        content_of(tmp_path / "big.csv")
    with pytest.raises(ValueError, match=r"Cannot read .*absent\.csv"):
        content_of(tmp_path / "absent.csv")
