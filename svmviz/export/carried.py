"""The lines of an exported script that carry svmviz's own solution."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from svmviz.core.arrays import Floats, Ints
from svmviz.core.decision import Expansion, Plane
from svmviz.core.features import Monomials
from svmviz.core.kernels import kernel_of, parameter_values
from svmviz.core.machine import Machine
from svmviz.core.model import Model


def array(name: str, values: Floats | Ints) -> str:
    """Every digit of every value, on lines that break between rows."""
    items = " ".join(repr(item).replace(" ", "") + "," for item in values.tolist())
    wrapper = textwrap.TextWrapper(
        100, "    ", "    ", break_long_words=False, break_on_hyphens=False
    )
    return f"{name} = np.array([\n{wrapper.fill(items)}\n])"


def kernel_lines(model: Model) -> list[str]:
    """The function `kernel`, of rows that have been through `features`."""
    spelling = kernel_of(model).sklearn
    keywords = [f"{name}={value!r}" for name, value in parameter_values(model).items()]
    if spelling.name:
        signature = ["A", "B"]
        gram = f"pairwise_kernels({', '.join(['A', 'B', repr(spelling.name), *keywords])})"
    else:
        signature, gram = ["A", "B", *keywords], spelling.gram
    return ["", "", f"def kernel({', '.join(signature)}):", f"    return {gram}", "", ""]


def carried_lines(machines: Sequence[Machine], several: bool) -> list[str]:
    """The function `f_on_screen`. With `several`, it has a column for each machine."""
    lines, values = [], []
    for k, machine in enumerate(machines):
        suffix = f"_{k}" * several
        arrays, value, b = _carried(machine, suffix)
        lines += [*arrays, f"b{suffix} = {b!r}"]
        values.append(f"{value} + b{suffix}")
    columns = "".join(f"        {value},\n" for value in values)
    result = f"np.column_stack([\n{columns}    ])" if several else values[0]
    return [*lines, "", "", "def f_on_screen(Z):", f"    return {result}", "", ""]


def _carried(machine: Machine, suffix: str) -> tuple[list[str], str, float]:
    """The lines of the arrays, the expression of f − b, and b.

    A fit that was made with w keeps w, because a sum over α would lose its digits. Its b also holds
    the constant term of a polynomial kernel.
    """
    decision, model = machine.decision, machine.model
    w, centers, dual = (name + suffix for name in ("w", "support_vectors", "dual_coef"))
    if isinstance(decision, Plane) and isinstance(decision.features, Monomials):
        origin = np.zeros_like(decision.features.origin)
        scales = replace(decision.features, origin=origin)(origin[None] + 1)[0]
        degrees = (1 if model.coef0 else model.degree, model.degree)
        terms = f"PolynomialFeatures({degrees}, include_bias=False).fit_transform(Z)"
        return [array(w, decision.weights * scales)], f"{terms} @ {w}", decision.b
    if isinstance(decision, Plane) and kernel_of(model).lifts:
        return [array(w, decision.weights)], f"Z @ {w}", decision.b
    rows = machine.support
    points, weights = machine.X[rows], machine.coefficients[rows]
    if isinstance(decision, Expansion):
        points, weights = decision.centers, decision.weights
    if not weights.any():
        return [], "np.zeros(len(Z))", decision.b
    mapped = f"lifted({centers})" if kernel_of(model).sklearn.features else centers
    arrays = [array(centers, points), array(dual, weights)]
    return arrays, f"kernel(Z, {mapped}) @ {dual}", machine.b
