"""A text as numbers, names and signs, each in one spelling."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from svmviz.core.errors import UserError
from svmviz.core.expressions.tree import FUNCTIONS, Label, Node, Number, Operation, Variable

SIGNS = {
    **{sign: sign for sign in "+-*/^=,;|‖()[]{}·⟨⟩√"},
    **dict.fromkeys("−–—", "-"),
    **dict.fromkeys(("×", "∗", r"\times"), "*"),
    **dict.fromkeys(("⋅", "•", "∙", r"\cdot"), "·"),
    **dict.fromkeys("÷⁄", "/"),
    **dict.fromkeys(("≈", "~", r"\approx"), "="),
    **dict.fromkeys(("^T", "^{T}", "^⊤", r"^\top", r"^{\top}", "ᵀ", "'", "′", "’"), "ᵀ"),
    **{"**": "^", "∥": "‖", r"\|": "‖", "<": "⟨", ">": "⟩", "&": ",", "@": "·"},
    **{r"\langle": "⟨", r"\rangle": "⟩", r"\lVert": "‖", r"\rVert": "‖"},
}
WORDS: dict[str, str | Number] = {
    **{name: name for name in FUNCTIONS},
    **{"ln": "log", "sqrt": "√", "and": "and"},
    **dict.fromkeys(("frac", "dfrac", "tfrac"), "frac"),
    **{"pi": Number("pi"), "π": Number("pi"), "e": Number("e")},
    **dict.fromkeys(("inf", "infinity", "infty", "∞"), Number("inf")),
}
_SIGN = re.compile("|".join(map(re.escape, sorted(SIGNS, key=len, reverse=True))))
_LAYOUT = re.compile(r"[\s$]|\\(?:left|right|[,;! ])")  # with what only arranges pasted LaTeX
_EXPONENT = r"(?:[eE][-+−]?[0-9]+)?"
_NUMBER = re.compile(rf"(?:[0-9]+\.?[0-9]*|\.[0-9]+){_EXPONENT}")
_WITH_COMMA = re.compile(rf"[0-9]+,[0-9]+{_EXPONENT}")
EITHER_WAY = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")
_RAISED = re.compile(r"(⁻?)([⁰¹²³⁴-⁹]+)")
_INDEX = re.compile(r"_?([0-9]+)|_\{([0-9]+)\}|\(([0-9]+)\)|\[([0-9]+)\]")
_NORM_INDEX = re.compile(r"_([0-9])|_\{([0-9])\}|([₀-₉])")
_LEVEL = str.maketrans("₀₁₂₃₄₅₆₇₈₉′’", "0123456789''")


class Token(NamedTuple):
    kind: str  # a sign, a function, "number", "fraction", "name", "raised", "index" or "end"
    start: int
    spaced: bool  # whether a space stands before it
    node: Node | None = None


def mistake(text: str, place: int, cause: str) -> UserError:
    """It shows the text with a mark before the place."""
    return UserError(f"At character {place + 1} of “{text[:place]}▸{text[place:]}”: {cause}.")


def _folded(text: str) -> str:
    """Of the same length, so that places in it are places in the text."""
    return "".join(letter.lower()[0] for letter in text.translate(_LEVEL))


@dataclass(frozen=True, eq=False)
class Names:
    """What a text may name. Letter case counts only where two names differ in nothing else."""

    spellings: Mapping[str, Variable | Label] = field(default_factory=dict)
    listed: str = ""  # in a message
    indexed: tuple[str, ...] = ()  # the points, whose features are x1, x_1, x₁ or x(1)

    @cached_property
    def _all(self) -> dict[str, str | Node]:
        return {**WORDS, **{_folded(name): node for name, node in self.spellings.items()}}

    @cached_property
    def _lengths(self) -> list[int]:
        return sorted(set(map(len, self._all)) - {0}, reverse=True)

    def longest(self, text: str, folded: str, at: int) -> tuple[str | Node, int] | None:
        """The meaning of the longest name that starts here, and where it ends."""
        for length in self._lengths:
            end, name = at + length, folded[at : at + length]
            cuts_digits = name[-1:].isdecimal() and folded[end : end + 1].isdecimal()
            if end <= len(text) and name in self._all and not cuts_digits:
                return self.spellings.get(text[at:end], self._all[name]), end
        return None


def calls(functions: Iterable[str], *arguments: str) -> list[str]:
    """The ways to write each function with each list of arguments, as in K(x, z)."""
    lists = [*arguments, *(each.replace(" ", "") for each in arguments)]
    return [f"{function}({each})" for function in functions for each in lists]


def tokens_of(text: str, names: Names, decimal_comma: bool) -> list[Token]:
    return list(_Scanner(text, names, decimal_comma).tokens())


class _Scanner:
    def __init__(self, text: str, names: Names, decimal_comma: bool) -> None:
        self.text, self.names, self.decimal_comma = text, names, decimal_comma
        self.folded = _folded(text)

    def tokens(self) -> Iterator[Token]:
        text, at, kind = self.text, 0, ""
        while at < len(text):
            if layout := _LAYOUT.match(text, at):
                at = layout.end()
                continue
            kind, node, end = self._next(at, after_bar=kind in ("|", "‖"))
            yield Token(kind, at, text[at - 1 : at].isspace(), node)
            at = end
        yield Token("end", at, False)

    def _next(self, at: int, after_bar: bool) -> tuple[str, Node | None, int]:
        text = self.text
        if found := (self.decimal_comma and _WITH_COMMA.match(text, at)) or _NUMBER.match(text, at):
            return "number", self._number(found), found.end()
        if after_bar and (found := _NORM_INDEX.match(text, at)):
            return "index", Number("".join(found.groups("")).translate(_LEVEL)), found.end()
        if found := _RAISED.match(text, at):
            power = Number(unicodedata.normalize("NFKC", found[2]))
            return "raised", Operation("negative", (power,)) if found[1] else power, found.end()
        if unicodedata.name(text[at], "").startswith("VULGAR FRACTION"):
            parts = unicodedata.normalize("NFKC", text[at]).split("⁄")
            return "fraction", Operation("/", tuple(map(Number, parts))), at + 1
        if found := _SIGN.match(text, at):
            return SIGNS[found[0]], None, found.end()
        return self._word(at)

    def _number(self, found: re.Match[str]) -> Number:
        text, digits = self.text, found[0].replace(",", ".").replace("−", "-").lower()
        if EITHER_WAY.fullmatch(found[0]):
            cause = f"this could mean two numbers, so write {digits} or {digits.replace('.', '')}"
            raise mistake(text, found.start(), cause)
        if len(digits.partition("e")[2].lstrip("+-")) > 3 or not float(digits) < 1e300:
            raise mistake(text, found.start(), "this number has too large an exponent")
        if re.match(r"e(?![\^²³⁻a-z])", self.folded[found.end() :]):
            raise mistake(text, found.end() + 1, "the exponent is missing")
        return Number(digits)

    def _word(self, at: int) -> tuple[str, Node | None, int]:
        text, names = self.text, self.names
        found = names.longest(text, self.folded, at + (text[at] == "\\"))
        # Names may stand side by side, as in 2xz, but then all of the word must be names.
        if not found or not self._is_all_names(found[1]):
            raise mistake(text, at, self._unknown(at))
        meaning, end = found
        if isinstance(meaning, str):
            return meaning, None, end
        index = self.folded[at:end].lstrip("\\") in names.indexed and _INDEX.match(self.folded, end)
        if not index or not isinstance(meaning, Variable):
            return "name", meaning, end
        if not (feature := int("".join(index.groups("")))):
            raise mistake(text, at, "features are counted from 1")
        return "name", Variable(meaning.letter, feature), index.end()

    def _is_all_names(self, at: int) -> bool:
        while self.text[at : at + 1].isalpha() and self.text[at] != "ᵀ":
            if not (found := self.names.longest(self.text, self.folded, at)):
                return False
            at = found[1]
        return True

    def _unknown(self, at: int) -> str:
        if not (word := re.match(r"\\?[^\W\d_]+(\()?", self.text[at:])):
            return "this sign has no meaning here"
        if word[1] and len(word[0]) > 2:
            return f"the functions are {', '.join(FUNCTIONS)} and ln"
        if self.names.listed:
            several = "," in self.names.listed
            return f"the {'names are' if several else 'only name is'} {self.names.listed}"
        return "this is no number. Write 2, -0.5, 3/4 or √2"
