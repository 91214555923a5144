"""A tree's value, and the NumPy code that gives it.

Every value is an array whose last axis has one number, or one for each entry of a vector.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from typing import Any

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.errors import UserError
from svmviz.core.exact.surds import InexactError, Surd
from svmviz.core.expressions.tree import ELEMENTWISE, Node, Number, Operation, Variable

CONSTANTS = {"pi": math.pi, "e": math.e, "inf": math.inf}
_BINARY = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide", "^": "power"}
_EXTREMES = {"min": "minimum", "max": "maximum"}


def value_of(tree: Node, number: Callable[[str], Any] = float, **points: Any) -> Any:
    """`number` makes a constant from its digits. `points` has an array for each variable."""

    def value(node: Node) -> Any:
        match node:
            case Number(text) if text in CONSTANTS:
                if number is not float:
                    raise InexactError
                return np.array([CONSTANTS[text]])
            case Number(text):
                return np.array([number(text)])
            case Variable(letter, None):
                return points[letter]
            case Variable(letter, int(index)):
                if index > (present := points[letter].shape[-1]):
                    raise UserError(
                        f"The formula uses feature {index}, but the points have {present}."
                    )
                return points[letter][..., index - 1 : index]
            case Operation(operator, operands) if operator != "=":
                return _applied(operator, list(map(value, operands)))
        raise UserError("A name and “=” can stand only before a value, and not inside one.")

    with np.errstate(all="ignore"):
        return value(tree)


def _applied(operator: str, values: list[Any]) -> Any:
    if operator == "list":
        shape = np.broadcast_shapes(*(each.shape[:-1] for each in values))
        return np.concatenate([np.broadcast_to(x, (*shape, x.shape[-1])) for x in values], -1)
    if len(lengths := sorted({each.shape[-1] for each in values} - {1})) > 1:
        raise UserError(f"A vector of {lengths[0]} numbers does not go with one of {lengths[1]}.")
    if operator in _EXTREMES:
        extreme = getattr(np, _EXTREMES[operator])
        return reduce(extreme, values) if values[1:] else extreme.reduce(values[0], -1)[..., None]
    if operator in ("sum", "dot", "norm"):
        terms = values[0] if operator == "sum" else values[0] * values[-1]
        total = terms.sum(axis=-1, keepdims=True)
        return np.sqrt(total) if operator == "norm" else total
    return getattr(np, _BINARY.get(operator, operator))(*values)


def exact_values(tree: Node, **points: Any) -> Floats:
    """Where fractions and roots allow it, rounded only once: 1/10 + 2/10 is the double of 3/10."""
    with suppress(InexactError):
        exact = {name: np.vectorize(Surd.near, [object])(at) for name, at in points.items()}
        return np.asarray(value_of(tree, Surd.of, **exact).astype(float))
    return np.asarray(value_of(tree, **points))


def source_of(node: Node, zeros: str, **points: str) -> str:
    """For an exported script. `points` has the code of each variable, and `zeros` that of an
    array with the shape of one number."""
    match node:
        case Number(text):
            return f"np.{text}" if text in CONSTANTS else f"np.float64({float(text)!r})"
        case Variable(letter, index):
            return points[letter] + (f"[..., [{index - 1}]]" if index else "")
    assert isinstance(node, Operation)
    operator, codes = node.operator, [source_of(x, zeros, **points) for x in node.operands]
    if operator == "list":
        return f"np.concatenate([part + {zeros} for part in [{', '.join(codes)}]], axis=-1)"
    if operator in _BINARY:
        return f"({codes[0]} {'**' if operator == '^' else operator} {codes[1]})"
    if operator == "negative":
        return f"(-{codes[0]})"
    if operator in ELEMENTWISE:
        return f"np.{operator}({codes[0]})"
    if operator in _EXTREMES and codes[1:]:
        return reduce(lambda a, b: f"np.{_EXTREMES[operator]}({a}, {b})", codes)
    terms = " * ".join(codes) + (" ** 2" if operator == "norm" else "")
    reduction = operator if operator in _EXTREMES else "sum"
    total = f"np.atleast_1d({terms}).{reduction}(axis=-1, keepdims=True)"
    return f"np.sqrt({total})" if operator == "norm" else total
