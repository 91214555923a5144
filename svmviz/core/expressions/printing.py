"""A tree as LaTeX and as plain text, to show how a text was understood. It has no user's words."""

import math

from svmviz.core.exact.surds import LARGEST_DENOMINATOR, Surd
from svmviz.core.expressions.tree import Node, Number, Operation, Variable

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_LEVELS = {
    **dict.fromkeys(("+", "-", "=", "negative"), _SUM),
    **dict.fromkeys(("*", "/"), _PRODUCT),
    "^": _POWER,
}
# Each as plain text and as LaTeX.
_SYMBOLS = {"pi": ("π", r"\pi "), "inf": ("∞", r"\infty "), "λ": ("λ", r"\lambda ")}
_FORMS = {
    "+": ("{} + {}", "{} + {}"),
    "-": ("{} − {}", "{} - {}"),
    "negative": ("−{}", "-{}"),
    "dot": ("⟨{}, {}⟩", r"\langle {},\ {} \rangle "),
    "norm": ("‖{}‖", r"\|{}\|"),
    "abs": ("|{}|", "|{}|"),
}


def latex_of(node: Node) -> str:
    return _Printer(latex=True).written(node)


def text_of(node: Node) -> str:
    """The grammar reads it back as the same value."""
    return _Printer(latex=False).written(node)


def typable(value: float) -> str:
    """A text that is read back as this very number: a decimal, or a fraction or a root of one."""
    decimal = f"{value:.15g}"
    if float(decimal) == value or not math.isfinite(value):
        return decimal
    near = Surd.near(value)
    ((radicand, multiple),) = near.terms.items()
    if multiple.denominator > LARGEST_DENOMINATOR or float(near) != value:
        return repr(float(value))
    top, bottom = multiple.as_integer_ratio()
    root = f"√{radicand}" if radicand > 1 else ""
    factor = {1: "", -1: "-"}.get(top, str(top)) if root else str(top)
    return factor + root + (f"/{bottom}" if bottom > 1 else "")


class _Printer:
    def __init__(self, latex: bool) -> None:
        self.latex = latex

    def written(self, node: Node) -> str:
        match node:
            case Number(text):
                digits, _, power = text.partition("e")
                if self.latex and digits and power:
                    return rf"{digits} \times 10^{{{int(power)}}}"
                return self.symbol(text)
            case Variable(letter, index):
                if not index or letter not in "xz":  # only points have features
                    return self.symbol(letter)
                lowered = f"_{{{index}}}" if self.latex else str(index).translate(SUBSCRIPTS)
                return letter + lowered
        assert isinstance(node, Operation)
        return self.operation(node.operator, node.operands)

    def symbol(self, name: str) -> str:
        return _SYMBOLS[name][self.latex] if name in _SYMBOLS else name

    def operation(self, operator: str, operands: tuple[Node, ...]) -> str:
        left, right = operands[0], operands[-1]
        if operator in ("+", "-", "negative"):
            texts = [*map(self.written, operands[:-1]), self.within(right, _PRODUCT)]
            return _FORMS[operator][self.latex].format(*texts)
        if operator == "*":
            return self.product(left, right)
        if operator == "/" and not self.latex:
            return f"{self.within(left, _PRODUCT, leading=True)}/{self.within(right, _POWER)}"
        if operator == "^":
            return self.within(left, _ATOM) + self.raised(right)
        if operator == "sqrt" and not self.latex:
            return f"√{self.within(left, _ATOM)}"
        texts = list(map(self.written, operands))
        if operator in _FORMS and not (operator == "abs" and left.is_vector):
            return _FORMS[operator][self.latex].format(*texts)
        if operator in ("/", "sqrt"):
            return (r"\frac" if operator == "/" else r"\sqrt") + "".join(f"{{{x}}}" for x in texts)
        if operator == "=":
            return " = ".join(texts)
        name = {"list": "", "log": "ln"}.get(operator, operator)
        name = rf"\operatorname{{{name}}}" if name and self.latex else name
        return name + self.bracketed((r",\ " if self.latex else ", ").join(texts))

    def product(self, left: Node, right: Node) -> str:
        factors = self.within(left, _PRODUCT, leading=True), self.within(right, _POWER)
        if left.is_vector and right.is_vector:  # entry by entry
            return (r" \odot " if self.latex else " * ").join(factors)
        if not self.latex:
            return "·".join(factors)
        before_number = factors[1][0] in "0123456789." or factors[1].startswith(r"\frac")
        return (r" \cdot " if before_number else r"\,").join(factors)

    def raised(self, power: Node) -> str:
        if self.latex:
            return f"^{{{self.written(power)}}}"
        if isinstance(power, Number) and power.text.isdecimal():
            return power.text.translate(SUPERSCRIPTS)
        return f"^{self.within(power, _ATOM)}"

    def within(self, node: Node, level: int, leading: bool = False) -> str:
        """In brackets, if it binds more loosely than this. A product may start with a minus."""
        own = _ATOM
        if isinstance(node, Number) and "e" in node.text[1:]:
            own = _PRODUCT if self.latex else _ATOM
        elif isinstance(node, Operation):
            own = _LEVELS.get(node.operator, _POWER if node.operator == "sqrt" else _ATOM)
            if (leading and node.operator == "negative") or (self.latex and node.operator == "/"):
                own = _POWER
        return self.written(node) if own >= level else self.bracketed(self.written(node))

    def bracketed(self, text: str) -> str:
        return rf"\left({text}\right)" if self.latex else f"({text})"
