"""Data files as people have them, read into a table and narrowed to a two-class problem."""

from svmviz.data.reader.columns import Column
from svmviz.data.reader.formats import read_file, read_table
from svmviz.data.reader.limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS
from svmviz.data.reader.selection import REST, Selection, select
from svmviz.data.reader.table import Table

__all__ = [
    "MAX_BYTES",
    "MAX_COLUMNS",
    "MAX_ROWS",
    "REST",
    "Column",
    "Selection",
    "Table",
    "read_file",
    "read_table",
    "select",
]
