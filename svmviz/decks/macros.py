"""A deck's macros. They are written out here, since KaTeX knows no optional arguments."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from svmviz.core.errors import UserError

DEFINITION = re.compile(
    r"\s*\\((?:re)?newcommand|providecommand|def|DeclareMathOperator|usepackage)(?![a-zA-Z])"
)
TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|(?<!\d)%[^\n]*|#\d|\s+|.", re.DOTALL)
_COMMAND = re.compile(r"\\(?:[a-zA-Z]+|.)")
_HOW = r"Write a macro as \newcommand{\name}[1]{body with #1}."
# Commands that take a macro whole as an argument, with the number of those that they have.
_TAKING = {
    **dict.fromkeys((r"\frac", r"\tfrac", r"\dfrac", r"\binom", r"\overset", r"\underset"), 2),
    **dict.fromkeys((r"\hat", r"\bar", r"\tilde", r"\vec", r"\dot", r"\ddot", r"\check"), 1),
    **dict.fromkeys((r"\widehat", r"\widetilde", r"\overline", r"\underline", r"\sqrt"), 1),
    **dict.fromkeys((r"\mathbf", r"\mathrm", r"\mathcal", r"\mathbb", r"\boldsymbol", r"\bm"), 1),
}


class Macro(NamedTuple):
    body: list[str]
    arguments: int = 0
    default: list[str] | None = None  # of the first, which is then optional
    computed: Callable[[str], str] | None = None  # its body, from its argument


Macros = Mapping[str, Macro]


class Tokens:
    """TeX's tokens that are still to be read, without its comments."""

    def __init__(self, latex: str) -> None:
        found = (each for each in TOKEN.findall(latex) if each == "%" or each[0] != "%")
        self.rest = [" " if each.isspace() else each for each in found][::-1]

    def push(self, tokens: list[str]) -> None:
        self.rest += reversed(tokens)

    def peek(self) -> str:
        """The next one that is no space, or ""."""
        while self.rest[-1:] == [" "]:
            self.rest.pop()
        return self.rest[-1] if self.rest else ""

    def takes(self, token: str) -> bool:
        return self.peek() == token and bool(self.rest.pop())

    def argument(self) -> list[str]:
        if self.peek() in ("", "}"):
            raise UserError("A command lacks an argument.")
        return self._until("}") if self.takes("{") else [self.rest.pop()]

    def optional(self) -> list[str] | None:
        return self._until("]") if self.takes("[") else None

    def _until(self, end: str) -> list[str]:
        found, depth = list[str](), 0
        while self.rest:
            if (token := self.rest.pop()) == end and not depth:
                return found
            found.append(token)
            depth += (token == "{") - (token == "}")
        raise UserError(f"An argument lacks its closing {'brace' if end == '}' else 'bracket'}.")


def joined(tokens: Iterable[str]) -> str:
    """A space keeps a letter from joining the command before it."""
    parts, last = list[str](), ""
    for token in tokens:
        parts.append(f" {token}" if last[1:].isalpha() and token[0].isalpha() else token)
        last = token
    return "".join(parts[: -1 if last == " " else None]).lstrip()


@lru_cache(maxsize=8)
def macros_in(text: str) -> Macros:
    """The definitions that `text` consists of."""
    macros, tokens = {}, Tokens(text)
    while tokens.peek():
        if not (kind := DEFINITION.fullmatch(tokens.rest.pop())):
            raise UserError(_HOW)
        starred = tokens.takes("*")
        if kind[1] == "usepackage":
            tokens.optional(), tokens.argument()
            continue
        name, count, default = "".join(tokens.argument()).strip(), 0, None
        while kind[1] == "def" and tokens.takes(f"#{count + 1}"):
            count += 1
        if given := tokens.optional():
            count = int(given[0]) if len(given) == 1 and given[0] in "0123456789" else -1
            default = tokens.optional()
        if count < 0 or tokens.peek() != "{" or not re.fullmatch(r"\\([a-zA-Z]+|.)", name):
            raise UserError(_HOW)
        body = tokens.argument()
        if kind[1] == "DeclareMathOperator":
            body = [r"\operatorname", *(["*"] if starred else []), "{", *body, "}"]
        macros[name] = Macro(body, count, default)
    return macros


def needed(definitions: str, texts: Iterable[str]) -> str:
    """Of these lines of definitions, those that the texts use. Another may be a private one."""
    lines = {line: {*_COMMAND.findall(line)} for line in definitions.splitlines()}
    defining: dict[str, list[str]] = {}
    for line in lines:
        for name in _defined(line):
            defining.setdefault(name, []).append(line)
    waiting, kept = [name for text in texts for name in _COMMAND.findall(text)], set[str]()
    while waiting:
        for line in {*defining.pop(waiting.pop(), ())} - kept:
            kept.add(line)
            waiting += lines[line]
    return "".join(f"{line}\n" for line in definitions.splitlines() if line in kept)


@lru_cache(maxsize=2000)
def _defined(line: str) -> tuple[str, ...]:
    return tuple(macros_in(line))


def expansion(tokens: Tokens, macros: Macros) -> Iterator[str | int]:
    """The tokens with the macros written out. A number says how many a macro is about to add."""
    owed = [0]  # for each open brace, the arguments that a command there still waits for
    while tokens.rest:
        token = tokens.rest.pop()
        if macro := macros.get(token):
            given = {}
            for k in range(1, macro.arguments + 1):
                if k == 1 and macro.default is not None:
                    given["#1"] = macro.default if (own := tokens.optional()) is None else own
                else:
                    given[f"#{k}"] = tokens.argument()
            parts = [given.get(each, [each]) for each in macro.body]
            if macro.computed:
                parts = [Tokens(macro.computed("".join(given["#1"]).strip())).rest[::-1]]
            yield len(parts) + sum(map(len, parts)) // 2 + 1
            body = [each for part in parts for each in part]
            tokens.push(["{", *body, "}"] if owed[-1] else body)
            continue
        if token != " ":
            owed[-1] = _TAKING.get(token) or max(owed[-1] - 1, 0)
        if token == "{":
            owed.append(0)
        elif token == "}" and len(owed) > 1:
            owed.pop()
        yield token
