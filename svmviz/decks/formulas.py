"""A deck's LaTeX as KaTeX takes it: with its macros written out, and in the environments it has."""

import re
from collections.abc import Callable
from itertools import accumulate

from svmviz.core.errors import UserError
from svmviz.decks.limits import MAX_DEPTH, MAX_FORMULA, MAX_SLIDE_FORMULAS
from svmviz.decks.macros import Macro, Macros, Tokens, expansion, joined, macros_in

# What LaTeX's usual packages have and KaTeX lacks, and what means nothing on a slide.
_LACKING = macros_in(
    r"""
    \def\mbox{\text} \def\textsc{\text} \def\textsl{\textit} \def\mathds{\mathbb}
    \def\mathbbm{\mathbb} \def\mathbold{\boldsymbol} \def\mathbfit{\boldsymbol}
    \def\ensuremath#1{#1} \def\label#1{} \def\nonumber{} \def\notag{} \def\hfill{} \def\hfil{}
    \def\qedhere{} \def\displaybreak{} \def\vspace#1{} \def\xspace{} \def\protect{}
    \def\cancelto#1#2{\cancel{#2}^{\,#1}} \def\nicefrac#1#2{{}^{#1}\!/_{#2}}
    \def\displaylines#1{\begin{gathered}#1\end{gathered}}
    \def\eqalign#1{\begin{aligned}#1\end{aligned}} \def\idotsint{\int\cdots\int}
    \def\matrix#1{\begin{matrix}#1\end{matrix}} \def\pmatrix#1{\begin{pmatrix}#1\end{pmatrix}}
    \def\cases#1{\begin{cases}#1\end{cases}} \def\cr{\\} \def\slash{/} \def\strut{\mathstrut}
    \def\mspace#1{\mkern#1 } \def\mit{\it} \def\shoveleft#1{#1} \def\shoveright#1{#1}
    """
)
_ONE = r"{\mathrm{1}\mkern-4.5mu\mathrm{l}}"  # KaTeX's blackboard font has no digits
_WORDS = re.compile(r"\\text(rm|bf|it|sf|tt|normal)?")
_DEFINING = re.compile(
    r"\\((re)?new(command|environment)|providecommand|[gex]?def|(future)?let|DeclareMathOperator)"
)
# What stands for an environment: where no row has a \tag, and where one has. None numbers its rows.
_ENVIRONMENTS = {
    **dict.fromkeys(("align", "flalign", "split"), ("aligned", "align*")),
    **dict.fromkeys(("gather", "multline"), ("gathered", "gather*")),
    **dict.fromkeys(("equation", "displaymath", "math", "subequations"), ("", "")),
    "alignat": ("alignedat", "alignat*"),
    "eqnarray": ("darray", "darray"),
}


def _no_values(name: str) -> str:
    raise UserError(r"\val names a value of a slide that varies, so this one needs vary = true.")


class Formulas:
    """Those of one text, which share one limit. `spent` counts their characters and the work."""

    def __init__(
        self,
        macros: Macros,
        room: int = MAX_SLIDE_FORMULAS,
        values: Callable[[str], str] | None = None,
    ) -> None:
        val = Macro([], 1, computed=values or _no_values)
        self.macros, self.room, self.spent = {**_LACKING, r"\val": val, **macros}, room, 0

    def prepared(self, latex: str, display: bool) -> str:
        tokens = self._expanded(latex)
        if any(map(_DEFINING.fullmatch, tokens)):
            raise UserError("Define a macro on a line of its own, and not in a formula.")
        if max(accumulate((t == "{") - (t == "}") for t in tokens), default=0) > 2 * MAX_DEPTH:
            raise UserError("This formula is nested too deeply.")
        if tokens.count("{") != tokens.count("}"):
            raise UserError(f"In the formula “{latex.strip()[:40]}”, a brace lacks its partner.")
        return _translated(tokens, display)

    def _expanded(self, latex: str) -> list[str]:
        found, size, work = list[str](), 0, 0
        self._check_room(1)
        for step in expansion(Tokens(latex), self.macros):
            if isinstance(step, str):
                found.append(r"\%" if step == "%" else step)
                size += len(step)
            else:
                work += step
            if size > MAX_FORMULA or work > 2 * MAX_FORMULA:
                self.spent += MAX_FORMULA
                raise UserError(
                    f"With its macros written out, a formula may have {MAX_FORMULA:,} characters. "
                    "Does a macro use itself?"
                )
            self._check_room(max(size, work // 2))
        self.spent += max(size, work // 2)
        return found

    def _check_room(self, more: int) -> None:
        if self.spent + more > self.room:
            self.spent = self.room
            raise UserError("With their macros written out, the formulas pass their limit.")


def _translated(expanded: list[str], display: bool) -> str:
    """Rows or columns outside any environment get one around them."""
    tokens, found, depth, loose = Tokens(""), list[str](), 0, set[str]()
    tokens.push(expanded)
    tagged = display and expanded.count(r"\tag") > 0
    while tokens.rest:
        token = tokens.rest.pop()
        if token in (r"\begin", r"\end"):
            name = "".join(tokens.argument()).strip()
            if name.rstrip("*") in _ENVIRONMENTS:
                name = _ENVIRONMENTS[name.rstrip("*")][tagged and name != "split"]
                columns = "{rcl}" if (token, name) == (r"\begin", "darray") else ""
            elif (token, name) == (r"\begin", "array"):  # KaTeX has no @{} among the columns
                tokens.optional()
                columns = "{" + "".join(tokens.argument()).replace("@{}", "") + "}"
            else:
                columns = ""
            if name:
                depth += 1 if token == r"\begin" else -1
                found.append(f"{token}{{{name}}}{columns}")
        elif _WORDS.fullmatch(token) and tokens.peek() == "{":
            tokens.push(["{", *_as_words(tokens.argument()), "}"])
            found.append(token)
        elif token == r"\mathbb" and _takes_one(tokens):
            found.append(_ONE)
        else:
            depth += (token in ("{", r"\left")) - (token in ("}", r"\right"))
            loose |= set() if depth else {token}
            found.append(token)
            if display and not depth and token in (r"\quad", r"\qquad"):
                found.append(r"\allowbreak")  # where a narrow screen can start a new line
    latex = joined(found)
    if not (display and loose & {"&", r"\\"}):
        return latex
    name = _ENVIRONMENTS["align" if "&" in loose else "gather"][tagged]
    return rf"\begin{{{name}}}{{}}{latex}\end{{{name}}}"


def _as_words(tokens: list[str]) -> list[str]:
    """In \\text{R&D} or \\text{max_iter}, the sign can only be meant as itself."""
    found, within = [], False
    for token in tokens:
        within ^= token in ("$", r"\(", r"\)")
        found.append(f"\\{token}" if token in ("_", "&", "#") and not within else token)
    return found


def _takes_one(tokens: Tokens) -> bool:
    if tokens.peek() == "{" and tokens.rest[-3:] == ["}", "1", "{"]:
        return bool(tokens.argument())
    return tokens.takes("1")
