"""The grammar, by recursive descent. From the loosest rule to the tightest:

rows     = entries (";" entries)*
entries  = chain ("," chain)*
chain    = sum ("=" sum)*
sum      = product (("+" | "-") product)*
product  = signed (("*" | "·" | "/") signed | power)*
signed   = ("+" | "-") signed | power
power    = atom (raised | "ᵀ")* ("^" signed)?
atom     = number fraction? | fraction | name | function "(" entries ")" | "√" power
         | "(" rows ")" | "|" sum "|" | "‖" sum "‖" | "⟨" sum "," sum "⟩"
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import TypeVar

from svmviz.core.errors import UserError
from svmviz.core.expressions.tokens import EITHER_WAY, Names, Token, mistake, tokens_of
from svmviz.core.expressions.tree import (
    FUNCTIONS,
    Label,
    Node,
    Number,
    Operation,
    operands_of,
    variables,
)

LONGEST, DEEPEST = 200, 20
BRACKETS = {"(": ")", "[": "]", "{": "}"}
_OPERANDS = {"name", "√", "frac", "⟨", "|", "‖", *BRACKETS, *FUNCTIONS}  # but for numbers
Meaning = TypeVar("Meaning")
Way = TypeVar("Way")


def parse(text: str, names: Names, decimal_comma: bool = False, spaces: bool = False) -> Node:
    """With `spaces`, a space between two values parts them, as in [1 -1 0]."""
    if len(text) > LONGEST:
        raise UserError(f"A formula may have {LONGEST} characters, and this one has {len(text)}.")
    text = " ".join(text.split())
    return _Parser(text, tokens_of(text, names, decimal_comma), spaces).whole()


def understand(text: str, names: Sequence[Names], meaning: Callable[[Node], Meaning]) -> Meaning:
    """The meaning of the first reading that has one. A comma is a decimal mark, and a space parts
    two numbers, only where the text has no meaning without that."""
    either_way = EITHER_WAY.fullmatch(text.strip(" +-−"))
    refusals, meaningless = list[UserError](), list[UserError]()
    for spaces, comma, known in product((False, True), (False, True), names):
        try:
            tree = parse(text, known, comma, spaces)
        except UserError as refusal:
            refusals.append(refusal)
            continue
        try:
            if not (spaces and variables(tree)):
                return meaning(tree)
        except UserError as refusal:
            meaningless.append(refusal)
    raise ((either_way and refusals) or meaningless or refusals)[0]


def first(read: Callable[[Way], Meaning], ways: Iterable[Way]) -> Meaning:
    """If the text is refused in all ways, it is for the first one's cause."""
    refusals = []
    for way in ways:
        try:
            return read(way)
        except UserError as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _whole(node: Node | None) -> int | None:
    return int(node.text) if isinstance(node, Number) and node.text.isdecimal() else None


class _Parser:
    def __init__(self, text: str, tokens: list[Token], spaces: bool) -> None:
        self.text, self.tokens, self.spaces = text, tokens, spaces
        self.at = self.depth = 0
        self.bar = ""  # the one that would close what is being read

    def ahead(self, by: int = 0) -> Token:
        return self.tokens[min(self.at + by, len(self.tokens) - 1)]

    def take(self, *kinds: str) -> Token | None:
        token = self.ahead()
        self.at += token.kind in kinds
        return token if token.kind in kinds else None

    def error(self, cause: str, token: Token | None = None) -> UserError:
        return mistake(self.text, (token or self.ahead()).start, cause)

    def unexpected(self) -> UserError:
        if self.ahead().kind in (*BRACKETS.values(), "⟩"):
            return self.error("a bracket has no partner")
        if self.ahead().kind in ("number", "fraction"):
            return self.error("a sign or a comma is missing before this number")
        return self.error("this cannot stand here")

    def whole(self) -> Node:
        self.take("=")  # as in ≈ 0.89
        node = self.rows()
        if self.ahead().kind != "end":
            raise self.unexpected()
        return node

    def rows(self) -> Node:
        rows = [self.entries()]
        while self.take(";") and not self.at_close():
            rows.append(self.entries())
        return rows[0] if len(rows) == 1 else Operation("list", tuple(rows))

    def entries(self) -> Node:
        entries = [self.chain()]
        while self.take_comma() or self.at_next_entry():
            entries.append(self.chain())
        return entries[0] if len(entries) == 1 else Operation("list", tuple(entries))

    def take_comma(self) -> bool:
        """The word "and" may follow it, or take its place."""
        comma, word = self.take(","), self.take("and")
        return bool(comma or word) and not self.at_close() and self.ahead().kind != ";"

    def at_close(self) -> bool:
        return self.ahead().kind in ("end", *BRACKETS.values())

    def at_next_entry(self) -> bool:
        token = self.ahead()
        if isinstance(token.node, Label):
            return token.spaced
        attached = token.kind in ("+", "-") and not self.ahead(1).spaced
        starts = attached or token.kind in (*_OPERANDS, "number", "fraction")
        return self.spaces and token.spaced and starts and not self.bar

    def chain(self) -> Node:
        sides = [self.sum()]
        while self.take("="):
            sides.append(self.sum())
        return sides[0] if len(sides) == 1 else Operation("=", tuple(sides))

    def sum(self) -> Node:
        node = self.product()
        while not self.at_next_entry() and (sign := self.take("+", "-")):
            node = Operation(sign.kind, (node, self.product()))
        return node

    def product(self) -> Node:
        """Two vectors give their inner product, unless a bare * stands between them."""
        node = self.signed()
        while True:
            transposed = self.tokens[self.at - 1].kind == "ᵀ"
            if self.take("/"):
                node = Operation("/", (node, self.denominator()))
                continue
            sign = self.take("*", "·")
            if not sign and not self.at_factor():
                return node
            right = self.signed()
            inner = transposed or not sign or sign.kind == "·"
            operator = "dot" if inner and node.is_vector and right.is_vector else "*"
            node = Operation(operator, (node, right))

    def at_factor(self) -> bool:
        kind = self.ahead().kind
        return kind in _OPERANDS and kind != self.bar and not self.at_next_entry()

    def denominator(self) -> Node:
        """Letters that stand together stay together, so 1/λt is 1/(λt), but 1/2x is x/2."""
        lettered, node = self.ahead().kind == "name", self.signed()
        while lettered and self.ahead().kind == "name" and not self.ahead().spaced:
            node = Operation("*", (node, self.power()))
        return node

    def signed(self) -> Node:
        self.depth += 1
        if self.depth > DEEPEST + 1:
            raise self.error(f"it is nested more than {DEEPEST} deep")
        if sign := self.take("+", "-"):
            node = self.signed() if sign.kind == "+" else Operation("negative", (self.signed(),))
        else:
            node = self.power()
        self.depth -= 1
        return node

    def power(self) -> Node:
        node = self.atom()
        while True:
            if (raised := self.take("raised")) and raised.node:
                node = Operation("^", (node, raised.node))
            elif self.take("^"):
                node = Operation("^", (node, self.signed()))
            elif transposition := self.take("ᵀ"):
                if not node.is_vector:
                    raise self.error("only a vector can be transposed", transposition)
            else:
                return node

    def atom(self) -> Node:
        token = self.ahead()
        if token.kind not in (*_OPERANDS, "number", "fraction"):
            raise self.error("something is missing here")
        self.at += 1
        if token.node:
            return self.mixed(token.node) if token.kind == "number" else token.node
        if token.kind == "√":
            # A power outside the brackets is a power of the root.
            radicand = self.atom() if self.ahead().kind in BRACKETS else self.signed()
            return Operation("sqrt", (radicand,))
        if token.kind == "frac":
            return Operation("/", (self.argument("frac"), self.argument("frac")))
        if token.kind in FUNCTIONS:
            return self.call(token)
        if token.kind in BRACKETS:
            return self.enclosed(token, self.rows, BRACKETS[token.kind])
        if token.kind == "⟨":
            return self.applied("dot", self.enclosed(token, self.entries, "⟩"), token)
        return self.size(token)

    def mixed(self, whole: Node) -> Node:
        """As in 2½ and 2 1/2. A numerator, a denominator or an exponent is never one."""
        before = self.tokens[self.at - 2].kind if self.at > 1 else ""
        if _whole(whole) is None or before in ("/", "^", "√") or self.at_next_entry():
            return whole
        if (fraction := self.take("fraction")) and fraction.node:
            return Operation("+", (whole, fraction.node))
        top, stroke, bottom = map(self.ahead, range(3))
        above, below = _whole(top.node), _whole(bottom.node)
        if not (stroke.kind == "/" and above and below and above < below):
            return whole
        self.at += 3
        return Operation("+", (whole, Operation("/", (Number(str(above)), Number(str(below))))))

    def enclosed(self, opening: Token, rule: Callable[[], Node], *closing: str) -> Node:
        outer, self.bar = self.bar, closing[0] if closing[0] in "|‖" else ""
        node, self.bar = rule(), outer
        if self.ahead().kind == "end":
            raise self.error("a bracket has no partner", opening)
        if not all(self.take(kind) for kind in closing):
            raise self.unexpected()
        return node

    def argument(self, function: str) -> Node:
        if not (opening := self.take(*BRACKETS)):
            raise self.error(f"put the value of {function} in brackets")
        return self.enclosed(opening, self.entries, BRACKETS[opening.kind])

    def call(self, function: Token) -> Node:
        return self.applied(function.kind, self.argument(function.kind), function)

    def applied(self, function: str, given: Node, token: Token) -> Node:
        (fewest, most), values = FUNCTIONS[function], operands_of(given, "list")
        if function in ("norm", "sum"):
            values = (given,)
        if not fewest <= len(values) <= most:
            count = {1: "one value", 2: "two values"}.get(most, f"up to {most} values")
            raise self.error(f"{function} takes {count}", token)
        return Operation(function, values)

    def size(self, bar: Token) -> Node:
        """Bars around a vector give its length, and ‖x‖₁ the sum of its entries' sizes."""
        double = bar.kind == "|" and not self.ahead().spaced and self.take("|")
        node = self.enclosed(bar, self.sum, *[bar.kind] * (2 if double else 1))
        index = self.take("index")
        if index and _whole(index.node) not in (1, 2):
            raise self.error("the norms are ‖x‖₁ and ‖x‖₂", index)
        if index and _whole(index.node) == 1:
            return Operation("sum", (Operation("abs", (node,)),))
        return Operation("norm" if node.is_vector else "abs", (node,))
