"""The points with f, α, ξ and their role, as CSV."""

import csv
import io
import math
import re

from svmviz.drawing.context import FrameContext
from svmviz.drawing.explore import tooltips

HEADINGS = {"f": "f", "α": "alpha", "ξ": "xi", "role": "role"}
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


def text_cell(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula; an apostrophe keeps it text."""
    if _NUMBER.fullmatch(plain := text.replace("−", "-")):
        return plain
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def table_csv(context: FrameContext) -> bytes:
    """Held-out rows have no α or ξ. The byte-order mark tells Excel that it is UTF-8."""
    data, known = context.data, tooltips(context)
    if data.names:
        known = {**known, "name": [text_cell(data.name_of(row)) for row in range(len(data.y))]}
    ours = (["class"] if data.classes else []) + [HEADINGS.get(name, name) for name in known]
    ours = [f"{name}_svm" if name in data.features else name for name in ours]
    classes = {k: [text_cell(name)] for k, name in zip(data.labels, data.classes, strict=False)}
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow([*map(text_cell, (*data.features, *ours))])
    for point, label, *values in zip(
        data.X.tolist(), data.y.tolist(), *known.values(), strict=True
    ):
        cells = [v if isinstance(v, str) else "" if math.isnan(v) else float(v) for v in values]
        writer.writerow([*point, *classes.get(label, ()), *cells])
    return file.getvalue().encode("utf-8-sig")
