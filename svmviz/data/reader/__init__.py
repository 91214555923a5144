"""Data files as people have them, read into a table and narrowed to a learning problem."""

from svmviz.data.reader.columns import Column
from svmviz.data.reader.formats import is_scene, read_file, read_table
from svmviz.data.reader.labelling import MAX_KEPT_CLASSES, REST, Split
from svmviz.data.reader.limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS
from svmviz.data.reader.selection import Selection, Target, select
from svmviz.data.reader.table import Table

__all__ = [
    "MAX_BYTES",
    "MAX_COLUMNS",
    "MAX_KEPT_CLASSES",
    "MAX_ROWS",
    "REST",
    "Column",
    "Selection",
    "Split",
    "Table",
    "Target",
    "is_scene",
    "read_file",
    "read_table",
    "select",
]
