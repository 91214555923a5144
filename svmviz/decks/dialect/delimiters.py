"""Where a formula starts and ends, and whether a dollar is only a dollar."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from svmviz.decks.limits import MAX_FORMULA
from svmviz.decks.macros import TOKEN

REACH = 2 * MAX_FORMULA
# A formula reaches across no heading, ::: or block of code.
_BARRIER = re.compile(r"\n[ \t>]*(?:##?[ \t]|::|```|~~~|\?\?\?)")
_BLANK = re.compile(r"\n[ \t]*\n")
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_TEXT = rf"\\(?:text[a-z]{{0,6}}|[mh]box){_GROUP}"  # it may hold formulas of its own
_UP_TO_DOLLAR = re.compile(rf"(?:{_TEXT}|\\.|[^$\\])*", re.DOTALL)
_UP_TO_BRACKET = re.compile(rf"(?:{_TEXT}|\\[^()\[\]]|[^\\])*")
_BEGIN = re.compile(r"\\begin\{([A-Za-z]{1,20}\*?)\}")
_PROSE = re.compile(r" [a-z]{3,}[ ,.]")
_CANDIDATE = re.compile(r"\\.|`+|\$\$?")


class Formula(NamedTuple):
    latex: str
    display: bool
    end: int


def formula_at(text: str, at: int, limit: int) -> Formula | None:
    limit, opening = min(limit, at + REACH), text[at : at + 2]
    if opening == "$$":
        end = text.find("$$", at + 3, limit)
        found = Formula(text[at + 2 : end], True, end + 2) if end > 0 else None
    elif closing := {r"\[": r"\]", r"\(": r"\)"}.get(opening):
        body = _UP_TO_BRACKET.match(text, at + 2, limit)
        end = body.end() if body and body[0] and text.startswith(closing, body.end(), limit) else 0
        found = Formula(text[at + 2 : end], opening == r"\[", end + 2) if end else None
    elif begin := _BEGIN.match(text, at):
        end = text.find(closing := rf"\end{{{begin[1]}}}", at, limit)
        found = Formula(text[at : (end := end + len(closing))], True, end) if end > 0 else None
    else:
        found = _between_dollars(text, at, limit) if opening[:1] == "$" else None
    if not found or _BARRIER.search(text, at, found.end):
        return None
    own_line = not text[max(at - 40, 0) : at].rpartition("\n")[2].strip(" \t>")
    return found if (found.display and own_line) or not _BLANK.search(found.latex) else None


def _between_dollars(text: str, at: int, limit: int) -> Formula | None:
    """Pandoc's rule, but that `$ x $` and `$\\pm$1` are formulas too, as they are in LaTeX."""
    body = _UP_TO_DOLLAR.match(text, at + 1, limit)
    if not body or not body[0].strip() or body.end() >= limit or text[body.end()] != "$":
        return None
    latex, before, after = body[0], text[at - 1 : at], text[body.end() + 1 : body.end() + 2]
    priced, spaced = latex[0].isdigit(), latex[-1].isspace()
    opens = bool(after.strip()) and after not in ".,;:!?)*_"
    if (
        latex[0] == ")"  # a unit, as in cost ($)
        or (before.isdigit() and latex[0] in " \n.,;/" and "\\" not in latex)  # 5$ or 10$
        or (priced and after.isdigit() and "\\" not in latex)  # $5–$10
        or (priced and opens and latex[-1] in " \n(")  # $5, so $C$
        or (priced and spaced and _PROSE.search(latex))
        or (spaced and (after.isalnum() or after == "\\"))
    ):
        return None
    return Formula(latex, False, body.end() + 1)


def verbatim_spans(text: str, start: int, end: int, limit: int) -> Iterator[tuple[int, int]]:
    """The formulas and pieces of code that start in this line. A formula may go on to `limit`."""
    at, unclosed = start, set[str]()
    while found := _CANDIDATE.search(text, at, end):
        at = found.end()
        if found[0][0] != "`":
            if not (formula := formula_at(text, found.start(), limit)):
                continue
            at = formula.end
        elif found[0] in unclosed or (close := text.find(found[0], at, end)) < 0:
            unclosed.add(found[0])
            continue
        else:
            at = close + len(found[0])
        yield found.start(), at


def prose_of(text: str) -> str:
    """With spaces in the place of its formulas and its code."""
    parts, at = [], 0
    for start, end in verbatim_spans(text, 0, len(text), len(text)):
        parts += [text[at:start], "\n".join(" " * len(s) for s in text[start:end].split("\n"))]
        at = end
    return "".join(parts) + text[at:]


def without_comments(text: str) -> str:
    """What follows a % in a formula is not shown, so it must not be published."""
    parts, at = [], 0
    for start, end in verbatim_spans(text, 0, len(text), len(text)):
        if "%" in text[start:end] and (formula := formula_at(text, start, len(text))):
            first = text.index(formula.latex, start)
            kept = (each[0] if each[0] == "%" else each for each in TOKEN.findall(formula.latex))
            parts += [text[at:first], *kept]
            at = first + len(formula.latex)
    return "".join(parts) + text[at:]
