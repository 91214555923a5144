"""The trees of a kernel and of a feature map that a user has typed."""

from functools import lru_cache

from svmviz.core.errors import UserError
from svmviz.core.expressions.grammar import first, parse, understand
from svmviz.core.expressions.tokens import Names, calls
from svmviz.core.expressions.tree import HEAD, Node, Operation, Variable, operands_of, walk

_X = Variable("x")
# The second point is z, or else y or x′. In φ, x is the point, unless y is its second feature.
_OF_KERNELS = {
    second: Names(
        {"x": _X, second: Variable("z"), **dict.fromkeys(calls("K", f"x, {second}"), HEAD)},
        "x, x1, x2, z, z1, z2, pi and e",
        ("x", second),
    )
    for second in ("z", "y", "x'")
}
_PHI = dict.fromkeys(calls(("φ", "ϕ", "phi"), "x", "x1, x2", "x, y"), HEAD)
_OF_MAPS = [
    Names({"x": _X, **_PHI}, "x, x1, x2, pi and e", ("x",)),
    Names({"x": Variable("x", 1), "y": Variable("x", 2), **_PHI}, "", ("x",)),
]


@lru_cache(maxsize=64)
def kernel_tree(text: str) -> Node:
    """A kernel is one number, from x and z."""

    def meaning(tree: Node) -> Node:
        tree = _without_equals(tree)
        if isinstance(tree, Operation) and tree.operator == "list":
            raise UserError("A kernel must be one number, and not a list.")
        return tree

    second = next((name for name in _OF_KERNELS if name in text.lower()), "x'")
    return understand(text, [_OF_KERNELS[second]], meaning)


@lru_cache(maxsize=64)
def map_tree(text: str) -> Node:
    """A feature map is a list of values, from x. Every comma in it parts two of them."""
    return first(lambda names: _without_equals(parse(text, names)), _OF_MAPS)


def _without_equals(tree: Node) -> Node:
    """What stands after "K(x, z) =" or "φ(x) =", if it starts so."""
    sides = operands_of(tree, "=")
    tree = sides[1] if sides[:-1] == (HEAD,) else tree
    if any(node == HEAD or len(operands_of(node, "=")) > 1 for node in walk(tree)):
        raise UserError("Type only what stands to the right of “=”.")
    return tree
