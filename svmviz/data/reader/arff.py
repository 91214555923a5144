"""Weka's ARFF files."""

import io
import re

from scipy.io import arff

from svmviz.data.reader.delimited import split
from svmviz.data.reader.grid import Grid, tidy
from svmviz.data.reader.layout import rectangle
from svmviz.data.reader.limits import check_shape

_ATTRIBUTE = re.compile(r"""@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+)).*""", re.I)


def is_arff(lines: list[str]) -> bool:
    first = next((x for x in map(str.strip, lines) if x and not x.startswith("%")), "")
    return first.lower().startswith(("@relation", "@attribute"))


def read_arff(lines: list[str]) -> Grid:
    """SciPy reads the declarations. The rows are split as any other text is, because SciPy
    refuses strings and accents, and does not say in which row a bad cell is."""
    lines = ["" if line.startswith("%") else line for line in map(str.strip, lines)]
    start = next((i for i, x in enumerate(lines, 1) if x.lower().startswith("@data")), None)
    if start is None:
        raise ValueError("The ARFF file has no @data line.")
    names = _names(lines[:start])
    data = [""] * start + lines[start:]
    sparse = next((i for i, line in enumerate(data, 1) if line.startswith("{")), None)
    if sparse:
        raise ValueError(f"Row {sparse} is sparse ARFF, which is not read. Save it as dense ARFF.")
    text = "".join(data)
    quote = max("'\"", key=text.count)
    return rectangle(names, split(data, "," if "," in text else " ", quote), ["ARFF"])


def _names(header: list[str]) -> list[str]:
    """Cells are judged as in any table, so each type is replaced by one that SciPy accepts."""
    check_shape(0, sum(bool(_ATTRIBUTE.match(line)) for line in header))
    declarations = [_ATTRIBUTE.sub(r"@attribute '\1\2\3' numeric", line) for line in header]
    try:
        _, meta = arff.loadarff(io.StringIO("\n".join(declarations) + "\n"))
    except (arff.ArffError, ValueError) as error:
        raise ValueError(f"The ARFF header cannot be read: {tidy(str(error))}") from error
    if not meta.names():
        raise ValueError("The ARFF file declares no @attribute.")
    return [tidy(name.strip("'")) for name in meta.names()]  # SciPy leaves 'x' in its quotes
