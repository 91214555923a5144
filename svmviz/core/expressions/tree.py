"""What the grammar makes of a text."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

ELEMENTWISE = ("sqrt", "exp", "log", "sin", "cos", "tanh", "abs")
# Each function, with the fewest and the most values that it takes.
FUNCTIONS = {
    **dict.fromkeys((*ELEMENTWISE, "norm", "sum"), (1, 1)),
    "dot": (2, 2),
    **dict.fromkeys(("min", "max"), (1, 20)),
}


@dataclass(frozen=True)
class Number:
    text: str  # as `float` and `Fraction` read it, or else "pi", "e" or "inf"
    is_vector = False


@dataclass(frozen=True)
class Variable:
    """A point, or its feature of this `index`, which counts from 1."""

    letter: str
    index: int | None = None

    @property
    def is_vector(self) -> bool:
        return self.index is None


@dataclass(frozen=True)
class Label:
    """A name before "=". It says which `places` of a list of numbers come after it."""

    places: tuple[int, ...]
    is_vector = False


@dataclass(frozen=True)
class Operation:
    """The operator is one of + - * / ^ =, "negative", "list", or a function's name."""

    operator: str
    operands: tuple["Node", ...]

    @cached_property
    def is_vector(self) -> bool:
        if self.operator in ("norm", "sum", "dot"):
            return False
        if self.operator in ("min", "max") and len(self.operands) == 1:
            return False
        return self.operator == "list" or any(each.is_vector for each in self.operands)


Node = Number | Variable | Label | Operation
HEAD = Label(())  # what a function is called before its "=", such as f(x)


def operands_of(node: Node, operator: str) -> tuple[Node, ...]:
    """Those of this operator, or else the node alone."""
    return node.operands if isinstance(node, Operation) and node.operator == operator else (node,)


def walk(node: Node) -> Iterator[Node]:
    yield node
    for operand in node.operands if isinstance(node, Operation) else ():
        yield from walk(operand)


def variables(node: Node) -> list[Variable]:
    return [each for each in walk(node) if isinstance(each, Variable)]


def is_affine(node: Node) -> bool:
    """Whether it is written as a sum of multiples of the variables, and a constant."""
    if not isinstance(node, Operation) or not variables(node):
        return True
    varying = [each for each in node.operands if variables(each)]
    match node.operator:
        case "*" | "dot":
            allowed = len(varying) == 1
        case "/":
            allowed = not variables(node.operands[1])
        case "^":
            allowed = node.operands[1] == Number("1")
        case operator:
            allowed = operator in ("+", "-", "negative", "list", "sum")
    return allowed and all(map(is_affine, varying))
