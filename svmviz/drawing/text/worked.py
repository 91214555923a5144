"""A small fit's exact answer in the course's notation, and the working that leads to it."""

import math
from dataclasses import dataclass
from fractions import Fraction

from svmviz.core.exact.polynomials import Polynomial
from svmviz.core.exact.solution import ExactSolution, exact_solution
from svmviz.core.exact.surds import Surd
from svmviz.core.models.solution import Solution
from svmviz.document.notation import Notation
from svmviz.drawing.text.exact_numbers import vector, written

LONGEST = 24  # characters of a fraction that is still of use to a reader
_SIGNS = {sign: rf"\{sign}" for sign in "{}$&#_%"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
}


@dataclass(frozen=True, eq=False)
class Worked:
    exact: ExactSolution
    solution: Solution
    notation: Notation

    @classmethod
    def of(cls, solution: Solution, notation: Notation) -> "Worked | None":
        exact = exact_solution(solution)
        if not exact or max(len(str(x)) for x in (*exact.alpha, exact.b)) > LONGEST:
            return None
        return cls(exact, solution, notation)

    @property
    def scale(self) -> Fraction:
        return self.notation.exact_scale

    def answers(self, latex: bool = False) -> dict[str, str]:
        """By the name of each."""
        exact, found = self.exact, {}
        if exact.phi and not self.solution.kernel.linear:
            found["φ(x)"] = vector(exact.phi, latex)
        if exact.w:
            found["w"] = vector(exact.w, latex)
        found["b"] = written(exact.b, latex)
        if exact.expanded:
            found["f(x)"] = written(exact.expanded, latex)
        if exact.expanded and not self.solution.flat:
            found["boundary"] = f"{written(_whole(exact.expanded), latex)} = 0"
        if exact.margin:
            found["margin"] = written(exact.margin * Fraction(self.notation.margin_share), latex)
        found["α"] = vector(exact.alpha * self.scale, latex)
        found["objective"] = written(exact.objective * self.scale, latex)
        return found

    def formulas(self) -> list[str]:
        names = {
            "φ(x)": r"\varphi(x) =",
            "w": f"{self.notation.tex.w} =",
            "b": f"{self.notation.tex.b} =",
            "α": r"\alpha =",
            "margin": rf"\text{{margin }} {self.notation.tex.margin} =",
            "boundary": r"\text{boundary: }",
            "objective": r"\text{objective} =",
        }
        return [f"{names.get(k, f'{k} =')} {value}" for k, value in self.answers(True).items()]

    def columns(self) -> dict[str, list[str]]:
        """For each point that is fitted."""
        values = {"f": self.exact.f, "α": self.exact.alpha * self.scale, "ξ": self.exact.slack}
        return {name: list(map(written, column)) for name, column in values.items()}

    def latex(self, names: list[str]) -> str:
        """A worked solution to paste into a document. `names` are those of the fitted points."""
        if not all(name and name.isascii() for name in names):  # pdfLaTeX may lack a letter
            names = [str(k + 1) for k in range(len(names))]
        points = [
            rf"x_{{{label}}} &= {vector(x, True)}, & y_{{{label}}} &= {sign:+d}"
            for label, x, sign in zip(
                map(text_mode, names), self.exact.X, self.solution.y, strict=True
            )
        ]
        head = ("The points, with their labels $y$:", _aligned(points))
        return "\n".join([*head, *self.working(names)])

    def working(self, names: list[str]) -> list[str]:
        """Its sentences and displays, which are both LaTeX and a deck's Markdown."""
        exact, y, scale, b = self.exact, self.solution.y.tolist(), self.scale, self.notation.tex.b
        alphas, lines = [rf"\alpha_{{{text_mode(name)}}}" for name in names], []
        support = [k for k in range(len(y)) if exact.alpha[k]]
        if settled := [k for k in range(len(y)) if k not in exact.free]:
            values = ", ".join(
                f"${alphas[k]} = {written(exact.alpha[k] * scale, True)}$" for k in settled
            )
            lines.append(f"Suppose that these multipliers are on their bounds: {values}.")
        factor = "" if scale == 1 else written(1 / scale, True)
        paid = r"1 - \xi_k" if self.solution.squared else "1"
        sums = [[y[j] * exact.K[k, j] / scale for j in support] for k in exact.free]
        equations = [
            f"{_sum(row, [alphas[j] for j in support])} + {b} &= {written(exact.f[k], True)}"
            for k, row in zip(exact.free, sums, strict=True)
        ]
        if not self.solution.fixed_b:
            equations.append(f"{_sum([y[j] for j in support], [alphas[j] for j in support])} &= 0")
        balance = "" if self.solution.fixed_b else r", and $\sum_k \alpha_k y_k = 0$"
        lines += [
            rf"With $f(x) = {factor}\sum_j \alpha_j y_j K(x_j, x) + {b}$, each other point has "
            rf"$y_k f(x_k) = {paid}${balance}:",
            _aligned(equations),
            "The solution is",
            _aligned([f"&{formula}" for formula in self.formulas()]),
            f"At the points $y f = {vector(exact.f * y, True)}$. So every KKT condition holds, and "
            "this is the optimum.",
        ]
        if self.solution.alpha_unique is False:
            lines.append(r"Other $\alpha$ give the same $f$.")
        if self.solution.b_unique is False:
            lines.append(f"A whole interval of ${b}$ is optimal, and this is its midpoint.")
        return lines


def text_mode(words: str) -> str:
    """Words within a LaTeX formula."""
    return rf"\text{{{''.join(_SIGNS.get(sign, sign) for sign in words)}}}"


def _aligned(rows: list[str]) -> str:
    return "\\begin{align*}\n" + " \\\\\n".join(rows) + "\n\\end{align*}" if rows else ""


def _sum(multiples: list[Fraction], symbols: list[str]) -> str:
    terms = [
        f"{'-' if x < 0 else '+'} {'' if abs(x) == 1 else written(abs(x), True)}{symbol}"
        for x, symbol in zip(multiples, symbols, strict=True)
        if x
    ]
    return " ".join(terms).removeprefix("+ ") or "0"


def _whole(f: Polynomial) -> Polynomial:
    """The multiple of f with the smallest whole coefficients, the first of them positive."""
    if any(surd.terms.keys() != {1} for surd in f.terms.values()):
        return f
    values = [surd.rational for surd in f.terms.values()]
    above, below = (
        math.lcm(*(x.denominator for x in values)),
        math.gcd(*(x.numerator for x in values)),
    )
    return f * Surd.of(Fraction(above if values[0] > 0 else -above, below))
