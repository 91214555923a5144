"""Typed numbers: one, a list whose entries may be named, and several points."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.errors import UserError
from svmviz.core.expressions.grammar import parse, understand
from svmviz.core.expressions.printing import latex_of, typable
from svmviz.core.expressions.tokens import Names
from svmviz.core.expressions.tree import Label, Node, Number, Operation, operands_of
from svmviz.core.expressions.values import CONSTANTS, exact_values

LARGEST = 1e100
NO_NAMES = Names()
WEIGHTS = ("w", "θ", "theta", "β", "beta")


@dataclass(frozen=True, eq=False)
class Entry:
    value: float
    tree: Node
    leeway: float = 0  # how far the exact value may be from it, if it has been rounded


@dataclass(frozen=True, eq=False)
class Numbers:
    entries: Sequence[Entry]

    @property
    def values(self) -> Floats:
        return np.array([entry.value for entry in self.entries])

    @property
    def leeway(self) -> Floats:
        return np.array([entry.leeway for entry in self.entries])

    @property
    def latex(self) -> str:
        trees = tuple(entry.tree for entry in self.entries)
        return latex_of(trees[0] if len(trees) == 1 else Operation("list", trees))

    def part(self, start: int, end: int) -> "Numbers":
        return Numbers(self.entries[start:end])


def read_number(text: str, infinite: bool = False) -> float:
    def meaning(tree: Node) -> float:
        if infinite and operands_of(tree, "negative") == (Number("inf"),):
            return math.inf if isinstance(tree, Number) else -math.inf
        return float(numbers_in(tree, 1).values[0])

    if not text.strip():
        raise UserError("Give a number.")
    return understand(text, [NO_NAMES], meaning)


def read_numbers(
    text: str, count: int, what: str = "This", names: Names = NO_NAMES, sparse: bool = False
) -> Numbers:
    """In their order, or each after its name. If they are `sparse`, those not named are 0."""
    if not text.strip():
        raise UserError("Give a number." if count == 1 else f"Give {count} numbers.")
    return understand(text, [names], partial(numbers_in, count=count, what=what, sparse=sparse))


def read_points(text: str, width: int) -> list[Numbers]:
    """Semicolons stand between them, or each is in brackets."""

    def meaning(tree: Node) -> list[Numbers]:
        if len(_entries(tree)) == width:
            return [numbers_in(tree, width)]
        parts = operands_of(tree, "list")
        several = width == 1 or any(part.is_vector for part in parts)
        return [numbers_in(each, width, "A point") for each in (parts if several else [tree])]

    return understand(text, [NO_NAMES], meaning) if text.strip(" ;") else []


def labelled(places: Mapping[str, Iterable[int]], listed: str) -> Names:
    """Each name may have a star, as an optimum has."""
    labels = {name: Label(tuple(each)) for name, each in places.items()}
    starred = {name + star: label for name, label in labels.items() for star in ("*", "^*")}
    return Names(labels | starred, listed)


def indexed(letters: Iterable[str], index: object) -> list[str]:
    """The ways to write a letter with an index."""
    forms = ("{}{}", "{}_{}", "{}_{{{}}}", "{}({})")
    return [form.format(letter, index) for letter in letters for form in forms]


def weight_places(width: int, bias: bool) -> dict[str, Sequence[int]]:
    """The names of w, of its entries and of b, in every course's symbols. b comes last."""
    places: dict[str, Sequence[int]] = dict.fromkeys(WEIGHTS if width else (), range(width))
    for k in range(width):
        places |= dict.fromkeys(indexed(WEIGHTS, k + 1), (k,))
    return places | dict.fromkeys(("b", "bias", *indexed(WEIGHTS, 0)) if bias else (), (width,))


def numbers_in(tree: Node, count: int, what: str = "This", sparse: bool = False) -> Numbers:
    """A name takes the values after its "=", up to the next name."""
    groups: list[tuple[list[tuple[int, ...]], list[Entry]]] = [([], [])]
    for item in _items(tree):
        sides = operands_of(item, "=")
        labels = [places for side in sides if (places := _places(side))]
        values = [_entries(side) for side in sides if not _places(side)]
        if not values:
            raise UserError("A name needs “=” and its value after it.")
        if not all(_agree(values[0], other) for other in values[1:]):
            raise UserError("The two sides of “=” differ.")
        if labels:
            groups.append((labels, []))
        groups[-1][1].extend(values[0])
    (_, unnamed), *named = groups
    found: dict[int, Entry] = {}
    for labels, entries in named:
        for places in labels:
            if len(entries) != len(places):
                raise _miscount("A name here", len(places), len(entries))
            if found.keys() & places:
                raise UserError("A value is given twice.")
            found |= zip(places, entries, strict=True)
    if sparse and not unnamed:
        unnamed = [Entry(0, Number("0"))] * (count - len(found))
    if len(found) + len(unnamed) != count:
        raise _miscount(what, count, len(found) + len(unnamed))
    rest = iter(unnamed)
    return Numbers([found.get(k) or next(rest) for k in range(count)])


def _miscount(what: str, wanted: int, given: int) -> UserError:
    numbers = "one number" if wanted == 1 else f"{wanted} numbers, with commas between them"
    return UserError(f"{what} needs {numbers}, but has {given}.")


def _items(tree: Node) -> list[Node]:
    parts = operands_of(tree, "list")
    return [tree] if parts == (tree,) else [item for part in parts for item in _items(part)]


def _places(node: Node) -> tuple[int, ...]:
    """Of a name or a list of names, and none of anything else."""
    labels = [item for item in _items(node) if isinstance(item, Label)]
    return sum((label.places for label in labels), ()) if labels == _items(node) else ()


def _entries(tree: Node) -> list[Entry]:
    """A vector that is worked out, such as (2, 4)/5, gives its entries as fractions."""
    entries = []
    for item in _items(tree):
        values = exact_values(item).tolist()
        if not all(abs(value) < LARGEST for value in values):
            raise UserError("This is no number: it is infinite, too large or undefined.")
        if len(values) == 1:
            entries.append(Entry(values[0], item, leeway_of(item)))
        else:
            entries += [Entry(value, parse(typable(value), NO_NAMES)) for value in values]
    return entries


def leeway_of(tree: Node) -> float:
    """A decimal may be rounded if it has three significant digits, or two and two places."""
    (node,) = operands_of(tree, "negative")
    if not isinstance(node, Number) or node.text in CONSTANTS:
        return 0
    _, digits, exponent = Decimal(node.text).as_tuple()
    rounded = len(digits) >= 3 or (len(digits) == 2 and int(exponent) <= -2)
    return 0.5 * 10.0 ** int(exponent) if rounded else 0


def _agree(ours: list[Entry], theirs: list[Entry]) -> bool:
    """As in 2/√5 ≈ 0.89."""
    return len(ours) == len(theirs) and all(
        math.isclose(a.value, b.value, rel_tol=0.05) for a, b in zip(ours, theirs, strict=True)
    )
