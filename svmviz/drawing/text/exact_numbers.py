"""Fractions, surds and polynomials, as text and as LaTeX."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from svmviz.core.exact.polynomials import Polynomial
from svmviz.core.exact.surds import Surd
from svmviz.core.expressions.printing import SUBSCRIPTS, SUPERSCRIPTS

Value = Fraction | Surd | Polynomial | int


def written(value: Value, latex: bool = False) -> str:
    terms = [
        (multiple < 0, _term(abs(multiple), radicand, monomial, latex))
        for monomial, surd in Polynomial.of(value).terms.items()
        for radicand, multiple in surd.terms.items()
    ]
    text = " ".join(f"{'-' if negative else '+'} {term}" for negative, term in terms) or "+ 0"
    text = text[2:] if text[0] == "+" else f"-{text[2:]}"
    return text if latex else text.replace("-", "−")


def vector(values: Sequence[Value], latex: bool = False) -> str:
    return "(" + (r",\ " if latex else ", ").join(written(value, latex) for value in values) + ")"


def _term(multiple: Fraction, radicand: int, monomial: Sequence[int], latex: bool) -> str:
    top, bottom = multiple.as_integer_ratio()
    root = "" if radicand == 1 else rf"\sqrt{{{radicand}}}" if latex else f"√{radicand}"
    number = root if top == 1 and root else f"{top}{root}"
    features = "".join(_power(k + 1, power, latex) for k, power in Counter(monomial).items())
    if bottom == 1:
        return (
            features
            if number == "1" and features
            else f"{number}{' ' if root else ''}{features}".strip()
        )
    if latex:
        return rf"\tfrac{{{number}}}{{{bottom}}}{features}"
    return f"({number}/{bottom}){features}" if features else f"{number}/{bottom}"


def _power(feature: int, power: int, latex: bool) -> str:
    if latex:
        return f"x_{{{feature}}}" + (f"^{{{power}}}" if power > 1 else "")
    raised = str(power).translate(SUPERSCRIPTS) if power > 1 else ""
    return f"x{str(feature).translate(SUBSCRIPTS)}{raised}"
