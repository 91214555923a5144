"""How much data is accepted."""

from svmviz.core.errors import UserError

MAX_BYTES = 20_000_000
MAX_COLUMNS = 5_000
MAX_CELLS = MAX_BYTES // 2  # written out, a cell takes at least a digit and a separator
MAX_SHEET_CELLS = 2_000_000  # more than an xlsx of MAX_BYTES can fill


class TooLargeError(UserError):
    """The data are past one of the limits."""


def check_size(size: int, what: str = "The file") -> None:
    if size > MAX_BYTES:
        raise TooLargeError(f"{what} is larger than the limit of 20 MB ({size:,} bytes).")


def check_letters(letters: int) -> None:
    """A format that stores a repeated text once can stand for far more than its size."""
    if letters > MAX_BYTES:
        raise TooLargeError("Written out, the table's texts would pass the limit of 20 MB.")


def check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise TooLargeError(f"The table would expand past the limit of 20 MB ({cells:,} cells).")


def check_sheet(cells: int) -> None:
    if cells > MAX_SHEET_CELLS:
        raise TooLargeError(
            f"The workbook spans more than {MAX_SHEET_CELLS:,} cells, which is the limit. "
            "Copy the table to a new workbook, or save it as CSV."
        )


def check_shape(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise TooLargeError(f"The table has {columns:,} columns; the limit is {MAX_COLUMNS:,}.")
    check_cells(rows * columns)
