"""What was chosen in the form, which the browser keeps with the work that it made.

The server forgets a table with its session. `stage/static/tables.js` keeps the files.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from svmviz.data.reader import Selection, Table


@dataclass(frozen=True)
class Choices:
    files: Sequence[Sequence[str]]  # the digest and name of the table, then of any test table
    decimal: str | None
    label: str
    classes: Sequence[str]
    split: float | None
    merged: bool
    columns: Sequence[str]

    @classmethod
    def of(cls, table: Table, chosen: Selection, test: Table | None = None) -> "Choices":
        files = [(each.grid.digest, each.name) for each in (table, test) if each]
        labelling = chosen.label, chosen.classes, chosen.split, bool(chosen.merged)
        return cls(files, table.decimal, *labelling, chosen.columns)

    @classmethod
    def from_json(cls, value: Any) -> "Choices | None":
        try:
            return cls(**value)
        except TypeError:
            return None

    def are_of(self, table: Table | None) -> bool:
        return table is not None and table.grid.digest == self.files[0][0]
