"""The names in a class list, as a spreadsheet, Moodle or Canvas saves it."""

from collections import Counter

from svmviz.core.errors import UserError
from svmviz.data.reader.formats.delimited import split
from svmviz.data.reader.formats.detection import decoded
from svmviz.data.reader.table.grid import lines_of

# Headings, in the order in which their cells make up a name.
_GIVEN = ("firstname", "givenname", "forename", "first", "vorname", "prénom", "nombre")
_FAMILY = ("lastname", "surname", "familyname", "last", "nachname", "nom", "apellidos")
_WHOLE = ("name", "names", "fullname", "student", "students", "studentname")
_NUMBER = ("studentid", "idnumber", "studentnumber", "id", "matrikelnummer")
# Rows of Canvas's and Moodle's grade books, and of a spreadsheet that sums up.
_NO_STUDENTS = (
    *("pointspossible", "studenttest", "overallaverage", "gesamtdurchschnitt"),
    *("total", "totals", "grandtotal", "summe", "average", "classaverage"),
)


def students_in(content: bytes) -> list[str]:
    """Without a known heading, each row as a whole is a name."""
    text = decoded(content, None)[0]
    if "\0" in text:
        raise UserError("The list of students is no text file. Save it as CSV.")
    lines = lines_of("\n".join(text.splitlines()))
    marks = Counter(mark for line in lines.values() for mark in "\t;," if mark in line)
    separator = max("\t;,", key=marks.__getitem__)
    rows = [row.cells for row in split(lines, separator)]
    for k, row in enumerate(rows[:20]):
        headings = [_letters(cell) for cell in row]
        # A word that other rows have too is no heading, such as the role “Student”.
        others = {pair for cells in rows if cells != row for pair in enumerate(cells)}
        headings = ["" if (c, row[c]) in others else word for c, word in enumerate(headings)]
        given, family, whole, number = (
            [headings.index(name) for name in known if name in headings][:1]
            for known in (_GIVEN, _FAMILY, _WHOLE, _NUMBER)
        )
        if columns := (given + (family or whole) if given else whole or family):
            rows = rows[k + 1 :]
            if len(row) == 1:  # so a comma is within a name
                rows = [[", ".join(filter(None, cells))] for cells in rows]
            names = [_name(cells, columns, number) for cells in rows]
            break
    else:
        names = [", ".join(filter(None, cells)) for cells in rows]
    if not (names := [name for name in names if any(map(str.isalnum, name))]):
        raise UserError("The list has no students. Give one name in each row.")
    return names


def _letters(cell: str) -> str:
    return "".join(filter(str.isalpha, cell.lower()))


def _name(cells: list[str], columns: list[int], number: list[int]) -> str:
    name, own = (
        " ".join(cells[k] for k in ks if k < len(cells)).strip() for ks in (columns, number)
    )
    if _letters(name or own) in _NO_STUDENTS:
        return ""
    return f"{name} ({own})" if name and own else name or own
