"""The numbers of a two-class fit: both objectives, and w term by term."""

import math

from svmviz.core.kernels.catalog import gram
from svmviz.core.models.solution import Solution
from svmviz.data.dataset import Dataset
from svmviz.drawing.context import FrameContext
from svmviz.drawing.text.details import CERTIFICATE, Details
from svmviz.drawing.text.exact_numbers import written
from svmviz.drawing.text.narration import not_unique, warning
from svmviz.drawing.text.numbers import number, tex
from svmviz.drawing.text.readouts import objective_formula, slack_readout, support_readout
from svmviz.drawing.text.worked import Worked

LARGEST_GRAM = 10  # rows of a Gram matrix that is shown
EXACT = "Exact arithmetic has confirmed the fractions{}: every KKT condition holds with them."


def binary_details(context: FrameContext, solution: Solution) -> Details:
    worked = Worked.of(solution, context.notation)
    found = _numerical(context, solution, worked)
    if worked:
        found.formulas[:0] = worked.formulas()
        found.notes.insert(
            0, EXACT.format(" of the standardised points" if context.data.scaling else "")
        )
        found.latex = worked.latex([context.data.name_of(row) for row in context.rows])
        for name, column in worked.columns().items():
            by_row = dict(zip(context.rows.tolist(), column, strict=True))
            found.exact[name] = [by_row.get(row, "") for row in range(len(context.data.y))]
    if len(solution.y) <= LARGEST_GRAM:
        K = worked.exact.K if worked else gram(solution.model, solution.X, solution.X)
        names = [context.data.name_of(row) for row in context.rows]
        rows = [
            [name, *map(written if worked else number, row)]
            for name, row in zip(names, K, strict=True)
        ]
        found.tables.append([["Gram matrix", *names], *rows])
    return found


def _numerical(context: FrameContext, solution: Solution, worked: Worked | None) -> Details:
    notation = context.notation
    w, b, said = notation.tex.w, notation.tex.b, warning(solution, notation)
    found = Details(notes=[said] if said else [])
    if solution.primal is not None and solution.dual is not None and solution.gap is not None:
        cost = notation.tex.norm if math.isinf(solution.model.C) else notation.tex.cost
        dual = "" if solution.squared or solution.fixed_b else rf"\sum \alpha_k - {cost} = "
        found.formulas += [
            rf"P = {objective_formula(solution, notation)}",
            f"D = {dual}{tex(notation.scale * solution.dual, 4)}",
            rf"\text{{gap}} = (P - D) / P = {tex(solution.gap, 2)}",
        ]
        found.notes.append(CERTIFICATE)
    support = support_readout(solution)
    held_by = support.label.replace("vectors", "vector") if support.value == "1" else support.label
    found.notes.append(
        f"{support.value} {held_by}. The total slack Σξ is {slack_readout(solution).value}."
    )
    if solution.nu is not None:
        found.notes.append(
            f"ν = {number(solution.nu)}: at most this share of the points' weight has slack, and "
            "at least this share is of support vectors. The ν-SVM has the same boundary there."
        )
    found.notes += not_unique(solution, notation)
    if solution.w is None:
        expansion = rf"{notation.tex.factor}\sum \alpha_k y_k K(x_k, x)"
        if not solution.expansion_holds:
            expansion = rf"\langle {w}, \varphi(x) \rangle"
            found.notes.append(
                f"f comes from {notation.w} itself, since doubles cannot sum it from α here."
            )
        found.formulas.append(rf"f(x) = {expansion} + {b}, \quad {b} = {tex(solution.b, 5)}")
        return found
    terms, columns = coefficients(solution, context.data, notation.w)
    if worked and worked.exact.w and "value" in columns:  # or rounding would stand for a 0
        columns["value"] = [*map(float, worked.exact.w), float(worked.exact.b)]
    rows = zip([*terms, notation.b], *columns.values(), strict=True)
    body = [[term, *(number(value, 6) for value in values)] for term, *values in rows]
    found.tables.append([["term", *columns], *body])
    return found


def coefficients(
    solution: Solution, data: Dataset, symbol: str = "w"
) -> tuple[list[str], dict[str, list[float]]]:
    """The names of w's terms, and w followed by b in each kind of unit."""
    assert solution.w is not None
    p, w, b = len(data.features), solution.w, solution.b
    if solution.kernel.text:
        return [f"{symbol}: entry {k + 1} of φ" for k in range(len(w))], {"value": [*w, b]}
    terms = [f"{symbol}: {name}" for name in data.features]
    if not data.scaling:
        return terms + [f"{symbol}: sum of squares"] * (len(w) - p), {"value": [*w, b]}
    linear, offset = data.scaling.original_plane(w[:p], b)
    if solution.kernel.linear:
        return terms, {"standardised": [*w, b], "original units": [*linear, offset]}
    # In the data's own units each square has a weight of its own: the circle is an ellipse.
    center, squares = data.scaling.center, w[p] / data.scaling.spread**2
    return [*terms, *(f"{term}²" for term in terms)], {
        "standardised": [*w[:p], *[w[p]] * p, b],
        "original units": [
            *(linear - 2 * squares * center),
            *squares,
            offset + squares @ center**2,
        ],
    }
