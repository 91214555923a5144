"""The numbers: the certificate and the coefficients, spelled out."""

from dataclasses import dataclass, field

from svmviz.document.notation import Notation
from svmviz.document.tasks import Fit
from svmviz.drawing.text.narration import not_unique, warning
from svmviz.drawing.text.numbers import tex

CERTIFICATE = (
    "No solution has an objective below the dual value D. So the gap certifies how close this one "
    "is to the optimum; at most 10⁻⁶ counts as exact."
)


@dataclass
class Details:
    formulas: list[str] = field(default_factory=list)  # LaTeX, written by us: never users' text
    notes: list[str] = field(default_factory=list)
    tables: list[list[list[str]]] = field(default_factory=list)  # each starts with its heading
    exact: dict[str, list[str]] = field(default_factory=dict)  # tooltips' columns, as fractions
    latex: str = ""  # a worked solution to copy


def certified_details(fit: Fit, notes: list[str], terms: Notation) -> Details:
    """These notes, with the gap and what it proves."""
    gap = [] if fit.gap is None else [rf"\text{{gap}} = {tex(fit.gap, 2)}"]
    return Details(gap, [*notes, *not_unique(fit, terms), warning(fit, terms) or CERTIFICATE])
