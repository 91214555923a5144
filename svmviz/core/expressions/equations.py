"""A typed f: an equation, whose f is its left side minus its right, or the numbers w and b."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.errors import UserError
from svmviz.core.expressions.grammar import understand
from svmviz.core.expressions.numbers import (
    LARGEST,
    Numbers,
    labelled,
    numbers_in,
    weight_places,
)
from svmviz.core.expressions.tokens import Names, calls
from svmviz.core.expressions.tree import (
    HEAD,
    Node,
    Number,
    Operation,
    Variable,
    is_affine,
    operands_of,
    variables,
    walk,
)
from svmviz.core.expressions.values import exact_values, value_of

MOST_NAMED = 30  # features whose own names may be typed


@dataclass(frozen=True, eq=False)
class Equation:
    f: Node
    written: Node  # as it was typed
    coefficients: Floats | None  # w and then b, if f is affine
    numbers: Numbers | None = None  # if they were typed in place of an equation


@lru_cache(maxsize=512)
def read_equation(text: str, features: tuple[str, ...]) -> Equation:
    """The features are x1, x2 and so on, or x and y, or have their own names. With no y beside it,
    a bare x is the whole point if the text has a meaning then, as ‖x‖ = 2 has and x = 2 has not."""
    if not text.strip():
        raise UserError("Give an equation, such as 2 x1 - x2 = 1/2.")
    if ("<" in text) != (">" in text) or {*"≤≥"} & {*text}:
        raise UserError("Write the boundary with “=”. f is its left side minus its right.")
    order = (1, None) if "y" in text.lower() or len(features) == 1 else (None, 1)
    names = [_names(features, Variable("x", index)) for index in order]
    return understand(text, names, lambda tree: _equation(tree, len(features)))


@lru_cache(maxsize=16)
def _names(features: tuple[str, ...], bare: Variable) -> Names:
    weights = labelled(weight_places(min(len(features), MOST_NAMED), bias=True), "")
    spellings = {
        **(weights.spellings if len(features) <= MOST_NAMED else {}),
        **dict.fromkeys(("f", *calls("fgh", "x", "x, y", "x1, x2", "x_1, x_2")), HEAD),
        **{"x": bare, "y": Variable("x", 2)},
        **{name: Variable("x", k) for k, name in enumerate(features[:MOST_NAMED], 1)},
    }
    return Names(spellings, "x1, x2 and so on, or else those of the weights and the bias", ("x",))


def _equation(tree: Node, width: int) -> Equation:
    if not variables(tree):
        if HEAD in walk(tree):
            raise UserError("f needs a feature, such as x1.")
        return _of_numbers(numbers_in(tree, width + 1, "A line with no x1 in it"))
    sides = tuple(side for side in operands_of(tree, "=") if side != HEAD)
    if len(sides) > 2:
        raise UserError("An equation has one “=”.")
    f = Operation("-", sides) if len(sides) == 2 else sides[0]
    if value_of(f, x=np.ones(width)).shape != (1,):
        raise UserError("Each side of an equation must be one number.")
    written = Operation("=", sides if len(sides) == 2 else (f, Number("0")))
    if not is_affine(f):
        return Equation(f, written, None)
    b = exact_values(f, x=np.zeros((1, width))).ravel()
    return Equation(f, written, _checked(np.r_[_slopes(f, width), b]))


def _slopes(f: Node, width: int) -> Floats:
    """By an imaginary step, since a difference of two values would lose them beside a large b."""
    return np.asarray(value_of(f, x=1j * np.eye(width)).imag[:, 0])


def _of_numbers(numbers: Numbers) -> Equation:
    *weights, b = (entry.tree for entry in numbers.entries)
    f = Operation("+", (Operation("dot", (Operation("list", tuple(weights)), Variable("x"))), b))
    return Equation(f, Operation("=", (f, Number("0"))), _checked(numbers.values), numbers)


def _checked(coefficients: Floats) -> Floats:
    if not (np.abs(coefficients) < LARGEST).all():
        raise UserError("This line has a number that is not finite, or is too large.")
    if not np.abs(coefficients[:-1]).max() > 1 / LARGEST:
        raise UserError("A line needs weights that are not 0.")
    return coefficients
