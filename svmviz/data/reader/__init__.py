"""Data files as people have them, read into a table and narrowed to a learning problem."""

from svmviz.data.reader.formats.detection import FORMATS, content_of, is_scene, read_table
from svmviz.data.reader.limits import MAX_BYTES, MAX_COLUMNS
from svmviz.data.reader.selection.defaults import REST, Target
from svmviz.data.reader.selection.labelling import MAX_KEPT_CLASSES, LabelError, Split
from svmviz.data.reader.selection.problem import Selection, select
from svmviz.data.reader.selection.sampling import FOR_A_PICTURE, Sampling
from svmviz.data.reader.table.columns import Column
from svmviz.data.reader.table.typed import Table

__all__ = [
    "FORMATS",
    "FOR_A_PICTURE",
    "MAX_BYTES",
    "MAX_COLUMNS",
    "MAX_KEPT_CLASSES",
    "REST",
    "Column",
    "LabelError",
    "Sampling",
    "Selection",
    "Split",
    "Table",
    "Target",
    "content_of",
    "is_scene",
    "read_table",
    "select",
]
