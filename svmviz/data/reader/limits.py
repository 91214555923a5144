"""How much data is accepted."""

MAX_BYTES = 20 * 2**20
MAX_COLUMNS = 1_000
MAX_CELLS = MAX_BYTES // 2  # written out, a cell takes at least a digit and a separator
MAX_ROWS = 5_000  # more rows than this are sampled, not refused


class TooLargeError(ValueError):
    """The data are past one of the limits."""


def check_size(size: int, what: str = "The file") -> None:
    if size > MAX_BYTES:
        raise TooLargeError(f"{what} is larger than the limit of 20 MB ({size:,} bytes).")


def check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise TooLargeError(f"The table would expand past the limit of 20 MB ({cells:,} cells).")


def check_shape(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise TooLargeError(f"The table has {columns:,} columns; the limit is {MAX_COLUMNS:,}.")
    check_cells(rows * columns)
