"""The blocks that a deck has beyond CommonMark's, and those of CommonMark that it reads otherwise.

A `marker` is one line that opens or closes something, or that is a pause. Markers do not nest
their content, so one that is left open changes how no later line is read.
"""

import re
from bisect import bisect_left

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore

from svmviz.core.errors import UserError
from svmviz.decks.dialect.delimiters import verbatim_spans

BLOCKS = ("scene", "points")
_MARKER = re.compile(
    r"(?P<div>:{3,})(?P<info>.*)|(?P<pause>\. \. \.|\\pause)$|(?P<remark>\?\?\?)$"
    r"|(?P<tag></?(?:details|summary|aside|div|section)\b.*)",
    re.IGNORECASE,
)
_FENCE = re.compile(r"`{3,}|~{3,}")
_KIND = re.compile(r"[ \t{.]*([\w=-]*)")
_SLIDE = re.compile(r"##(?:[ \t]|$)")
_UNDERLINE = re.compile(r"(=+|-+)[ \t]*")
_BAR = "\0"  # stands for a bar that ends no cell. The parser has taken it out of the text before
_ENDS = {"alt": ["paragraph", "reference", "blockquote", "list"]}


def plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.before("table", "marker", _marker, _ENDS)  # type: ignore[arg-type]
    parser.block.ruler.at("fence", _fence, _ENDS)  # type: ignore[arg-type]
    parser.block.ruler.at("code", _code)
    parser.block.ruler.at("paragraph", _paragraph)
    parser.block.ruler.disable("lheading")
    parser.core.ruler.before("block", "hide_bars", _hide_bars)
    parser.core.ruler.after("block", "restore_bars", _restore_bars)


def kind_of(info: str) -> str:
    """The first word after a fence."""
    found = _KIND.match(info)
    return found[1].lower() if found else ""


def _line(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()


def _marker(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """However far it is indented: notes must not turn into code."""
    line = _line(state, start)
    found = _MARKER.match(line)
    if not found and not (line == "--" and state.env.get("tool") == "xaringan"):
        return False
    if found and found["tag"] and state.is_code_block(start) and "note" not in line.lower():
        return False
    if not silent:
        token = state.push("marker", "", 0)
        token.map, token.content, state.line = [start, start + 1], line, start + 1
        token.markup = "div" if found and found["div"] else (found and found.lastgroup) or "pause"
        token.info = found["info"].strip(": \t") if found and found["div"] else ""
    return True


def _code(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Indented code ends at a marker."""
    if not state.is_code_block(start):
        return False
    at = start + 1
    while at < end and (state.isEmpty(at) or state.is_code_block(at)):
        if _marker(state, at, end, True):
            break
        at += 1
    return rules_block.code(state, start, at, silent)


def _fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """One that is left open ends before a heading or a marker, and is `unclosed` in its meta."""
    if not rules_block.fence(state, start, end, True):
        return False
    if silent:
        return True
    opening = _line(state, start)
    marks = next(_FENCE.finditer(opening))[0]
    ours, heading, closed, at = kind_of(opening[len(marks) :]) in BLOCKS, 0, False, start + 1
    stop = 0
    while at < end and not closed:
        line = _line(state, at)
        heading = heading or (at if _SLIDE.match(line) else 0)
        stop = stop or heading or (at if _MARKER.match(line) else 0)
        starts = line.startswith(marks) and not state.is_code_block(at)
        # Other code may have a comment with ##, but no block has another's opening line.
        if (starts and line.strip(marks[0])) or (ours and heading):
            break
        if line and state.sCount[at] < state.blkIndent:
            break
        at, closed = at + 1, starts
    rules_block.fence(state, start, at if closed else stop or at, False)
    state.tokens[-1].meta["unclosed"] = not closed
    state.env["unclosed"] = state.env.get("unclosed", 0) + (not closed)
    if state.env["unclosed"] > 20:
        raise UserError(f"Line {start + 1}: More than 20 blocks of code are not closed.")
    return True


def _paragraph(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Or an underlined heading. No line within a formula ends it, whatever it starts with."""
    rules, parent = state.md.block.ruler.getRules("paragraph"), state.parentType
    state.parentType, end, line, level = "paragraph", state.lineMax, start, 0
    at, limit = state.bMarks[start], state.eMarks[end - 1]
    while True:
        for _, after in verbatim_spans(state.src, at, state.eMarks[line], limit):
            at = after
        if at > state.eMarks[line]:
            line = bisect_left(state.eMarks, at, line)
            continue
        line += 1
        if line >= end or state.isEmpty(line) or _marker(state, line, end, True):
            break
        at, indent = state.bMarks[line], state.sCount[line] - state.blkIndent
        if 0 <= indent < 4 and (level := _level(state, line)):
            break
        if indent < 4 and state.sCount[line] >= 0 and any(f(state, line, end, True) for f in rules):
            break
    name, tag = ("heading", f"h{level}") if level else ("paragraph", "p")
    state.line, state.parentType = line + bool(level), parent
    opening = state.push(f"{name}_open", tag, 1)
    opening.map, opening.markup = [start, state.line], "=" if level else ""
    inline = state.push("inline", "", 0)
    inline.content = state.getLines(start, line, state.blkIndent, False).strip()
    inline.map, inline.children = [start, line], []
    state.push(f"{name}_close", tag, -1)
    return True


def _level(state: StateBlock, line: int) -> int:
    """Of the heading that this line underlines. Two tools cut their slides at any ---."""
    if not (found := _UNDERLINE.fullmatch(_line(state, line))):
        return 0
    cuts = state.env.get("tool") in ("xaringan", "reveal-md")
    return 1 if found[1][0] == "=" else 0 if cuts else 2


def _hide_bars(state: StateCore) -> None:
    """A table is cut into cells before their text is read, also at a bar in a formula."""

    def hidden(line: str) -> str:
        parts, at = [], 0
        for start, end in verbatim_spans(line, 0, len(line), len(line)):
            span = line[start:end]
            if span[0] != "`" or r"\|" not in span:  # in code, GitHub's \| stands for a bar
                parts += [line[at:start], span.replace("|", _BAR)]
                at = end
        return "".join(parts) + line[at:]

    state.src = "\n".join(hidden(each) if "|" in each else each for each in state.src.split("\n"))


def _restore_bars(state: StateCore) -> None:
    """A row notes the number of cells that it was written with."""
    lines = state.src.split("\n")
    for token in state.tokens:
        token.content = token.content.replace(_BAR, "|")
        if token.type == "tr_open" and token.map:
            row = lines[token.map[0]].strip(" \t>").strip("| ")
            token.meta["cells"] = len(re.split(r"(?<!\\)\|", row))
