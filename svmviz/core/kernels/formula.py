"""The trees of a kernel and of a feature map that a user has typed."""

from functools import lru_cache

from svmviz.core.errors import UserError
from svmviz.core.expressions.grammar import first, parse, understand
from svmviz.core.expressions.tokens import Names
from svmviz.core.expressions.tree import Node, Operation, Variable, walk

_X = Variable("x")
# The second point is z, or else y or x′. In φ, x is the point, unless y is its second feature.
_OF_KERNELS = {
    second: Names({"x": _X, second: Variable("z")}, "x, x1, x2, z, z1, z2, pi and e", ("x", second))
    for second in ("z", "y", "x'")
}
_OF_MAPS = [
    Names({"x": _X}, "x, x1, x2, pi and e", ("x",)),
    Names({"x": Variable("x", 1), "y": Variable("x", 2)}, "", ("x",)),
]


@lru_cache(maxsize=64)
def kernel_tree(text: str) -> Node:
    """A kernel is one number, from x and z."""

    def meaning(tree: Node) -> Node:
        if isinstance(tree, Operation) and tree.operator == "list":
            raise UserError("A kernel must be one number, and not a list.")
        return _without_equals(tree)

    second = next((name for name in _OF_KERNELS if name in text.lower()), "x'")
    return understand(text, [_OF_KERNELS[second]], meaning)


@lru_cache(maxsize=64)
def map_tree(text: str) -> Node:
    """A feature map is a list of values, from x. Every comma in it parts two of them."""
    return first(lambda names: _without_equals(parse(text, names)), _OF_MAPS)


def _without_equals(tree: Node) -> Node:
    if any(isinstance(node, Operation) and node.operator == "=" for node in walk(tree)):
        raise UserError("Type only what stands to the right of “=”.")
    return tree
