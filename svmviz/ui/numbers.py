"""The fold under the stage that spells out the solution and its certificate."""

import pandas as pd
import streamlit as st

from svmviz.core.solution import Solution
from svmviz.data.dataset import Dataset
from svmviz.drawing.narration import warning
from svmviz.drawing.notation import number, tex
from svmviz.drawing.readouts import objective_formula
from svmviz.ui.session import Session
from svmviz.ui.text import plain


def the_numbers(session: Session) -> None:
    fold = st.expander("The numbers", key="numbers", on_change="rerun")
    if not fold.open:
        return
    with fold:
        solution = session.fitted().outcome
        if isinstance(solution, ValueError):
            st.markdown(plain(str(solution)))
            return
        left, right = st.columns(2, gap="large")
        with left:
            _certificate(solution)
        with right:
            _coefficients(solution, session.data)


def _certificate(solution: Solution) -> None:
    if text := warning(solution):
        st.markdown(plain(text))
    if solution.primal is None or solution.dual is None or solution.gap is None:
        return
    st.latex(rf"P = {objective_formula(solution, colored=False)}")
    st.latex(rf"D = \sum \alpha_k - \tfrac12 \| w \|^2 = {tex(solution.dual, 4)}")
    st.latex(rf"\text{{gap}} = (P - D) / P = {tex(solution.gap, 2)}")
    st.caption(
        "No solution has an objective below the dual value D. So the gap certifies how close "
        "this one is to the optimum; at most 10⁻⁶ counts as exact."
    )


def _coefficients(solution: Solution, data: Dataset) -> None:
    low, high = solution.b_range
    if high - low > 1e-6:
        st.caption(
            f"Every b from {number(low)} to {number(high)} is optimal; this is the midpoint."
        )
    if solution.w is None:
        st.latex(rf"f(x) = \sum_k \alpha_k y_k K(x_k, x) + b, \quad b = {tex(solution.b, 5)}")
        return
    names = [f"w: {name}" for name in data.features]
    names += ["w: sum of squares"] * (len(solution.w) - len(names))
    columns = {"standardised" if data.scaling else "value": [*solution.w, solution.b]}
    if data.scaling and solution.model.kernel == "linear":
        w, b = data.scaling.original_plane(solution.w, solution.b)
        columns["original units"] = [*w, b]
    elif data.scaling:
        names, columns = _lift_in_original_units(solution, data, names, columns)
    table = pd.DataFrame({"term": [*names, "b"], **columns})
    config = {name: st.column_config.NumberColumn(format="%.6g") for name in columns}
    st.dataframe(table, hide_index=True, column_config=config)


def _lift_in_original_units(
    solution: Solution, data: Dataset, names: list[str], columns: dict[str, list[float]]
) -> tuple[list[str], dict[str, list[float]]]:
    """In the data's own units each square has a weight of its own: the circle is an ellipse."""
    assert solution.w is not None
    center, spread, p = data.units.center, data.units.spread, len(data.features)
    linear, b = data.units.original_plane(solution.w[:p], solution.b)
    squares = solution.w[p] / spread**2
    return [*names[:p], *(f"{name}²" for name in names[:p])], {
        "standardised": [*solution.w[:p], *[solution.w[p]] * p, solution.b],
        "original units": [*(linear - 2 * squares * center), *squares, b + squares @ center**2],
    }
