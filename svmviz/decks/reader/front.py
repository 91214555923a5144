"""What is taken out of a deck before its Markdown is read: the comments and the front matter."""

import re
from typing import NamedTuple

from svmviz.decks.reader.parts import Mistake

_COMMENT = re.compile(r"(?<![`\\])`[^`\n]{1,200}`|<!--.*?(?:-->|\Z)", re.DOTALL)
# A Mac types a no-break space while the Option key is still down from a # or a bracket.
_MARKUP = re.compile(r"^(#{1,6}| {0,8}[-*+][ \xa0]\[[ \xa0xX]\])[ \xa0]", re.MULTILINE)
_KEY = re.compile(r"""( *)["']?([\w:.-]+?)["']? *:(?:\s+|$)(.*)|()([\w-]+):(.*)""")
_QUOTED = re.compile(r"""(["'])(.*)\1(?:\s+#.*)?""")
_REVEAL_KEYS = {
    "revealOptions",
    "separator",
    "verticalSeparator",
    "notesSeparator",
    "highlightTheme",
}


class Source(NamedTuple):
    lines: list[str]  # those of comments and of the front matter are empty
    front: dict[str, tuple[int, str]]  # each outermost key's line and value
    comments: dict[int, str]  # by their lines, counted from 0
    tool: str  # "marp", "xaringan", "reveal-md" or "pandoc", if it was plainly written for that
    incremental: bool
    mistakes: list[Mistake]


def source_of(text: str, name: str) -> Source:
    text, comments, mistakes = _without_comments(re.sub(r"\r\n?", "\n", text).replace("\0", "�"))
    lines = _MARKUP.sub(lambda found: found[0].replace("\xa0", " "), text).split("\n")
    end = _end_of_front(lines)
    front, every = dict[str, tuple[int, str]](), dict[str, str]()
    for at, line in enumerate(lines[:end]):
        if found := _KEY.fullmatch(line[:2000].rstrip()):
            key, value = found[2] or found[5], _value(found[3] or found[6] or "", lines, at, end)
            every[key] = value.lower()
            if not found[1]:
                front[key] = at + 1, value
    if not end and lines[0].startswith("% "):  # Pandoc's title block
        end = next((k for k, line in enumerate(lines[:3]) if line[:1] != "%"), min(len(lines), 3))
        front["title"] = 1, lines[0][2:].strip()
    head = "\n".join(lines[:end])
    lines[:end] = [""] * end
    if "svmviz-deck" in front:
        tool = ""
    elif every.get("marp") == "true":
        tool = "marp"
    elif "xaringan" in head or ("???" in lines and "---" in lines):
        tool = "xaringan"
    elif _REVEAL_KEYS & {*front} or any(
        re.match(r"\s*\.(slide|element):", c) for c in comments.values()
    ):
        tool = "reveal-md"
    else:
        tool = (
            "pandoc"
            if {"format", "output"} & {*front} or name.lower().endswith((".qmd", ".rmd"))
            else ""
        )
    return Source(lines, front, comments, tool, every.get("incremental") == "true", mistakes)


def _without_comments(text: str) -> tuple[str, dict[int, str], list[Mistake]]:
    """A comment is private wherever it stands, unless it is quoted as code within a line."""
    parts, comments, mistakes, at, line = list[str](), dict[int, str](), list[Mistake](), 0, 0
    for found in _COMMENT.finditer(text):
        if found[0][0] == "`":
            continue
        line += text.count("\n", at, found.start())
        comments[line] = comments.get(line, "")[:1000] + found[0][4:]
        if not found[0].endswith("-->"):
            mistakes.append(
                Mistake(line + 1, "This comment lacks its -->, and hides all the rest.")
            )
        parts += [text[at : found.start()], "\n" * found[0].count("\n")]
        at, line = found.end(), line + found[0].count("\n")
    return "".join(parts) + text[at:], comments, mistakes


def _end_of_front(lines: list[str]) -> int:
    """The number of lines up to its end, or 0. A deck may also start with a rule."""
    written = ((k, line.rstrip()) for k, line in enumerate(lines) if line.strip())
    if next(written, (0, ""))[1] != "---":
        return 0
    keyed = False
    for count, (at, line) in enumerate(written):
        if line in ("---", "..."):
            return at + 1 if keyed or not count else 0
        if re.match(r"##(\s|$)", line):
            break
        keyed = keyed or bool(_KEY.fullmatch(line[:2000]))
    return 0


def _value(written: str, lines: list[str], at: int, end: int) -> str:
    """This is less strict than YAML, which would refuse `title: Week 6: margins`."""
    written = written.strip()
    if re.fullmatch(r"[>|][+-]?", written):
        last = min(end, at + 10)
        stop = next((k for k in range(at + 1, last) if lines[k][:1] != " "), last)
        return " ".join(line.strip() for line in lines[at + 1 : stop])
    return quoted[2] if (quoted := _QUOTED.fullmatch(written)) else written
