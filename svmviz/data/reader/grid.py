"""What each format's reader hands over: text cells, not yet understood as numbers or classes."""

import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Cells = NDArray[np.object_]


class Row(NamedTuple):
    number: int  # as an editor or a spreadsheet shows it, from 1
    cells: list[str]


@dataclass(frozen=True, eq=False)
class Grid:
    names: list[str]  # empty where the file gives none
    rows: list[int]
    cells: Cells  # one row for each of `rows`, one column for each of `names`
    notes: list[str]
    usual_mark: str | None = "."  # the decimal mark to assume if no number settles it


def tidy(cell: str) -> str:
    """One spelling for texts that look the same: single plain spaces, composed accents."""
    if cell.isascii() and cell.isprintable() and " " not in cell:  # most cells
        return cell
    return unicodedata.normalize("NFC", " ".join(cell.replace("\0", "").split()))
