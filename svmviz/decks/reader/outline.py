"""A deck's blocks as the Markdown parser finds them, and those at which a slide can start."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from markdown_it.token import Token

from svmviz.core.errors import UserError
from svmviz.decks.dialect import OUTLINER
from svmviz.decks.dialect.attributes import without_attributes
from svmviz.decks.dialect.blocks import BLOCKS
from svmviz.decks.limits import MAX_DEPTH, MAX_LINES
from svmviz.decks.reader.front import Source
from svmviz.decks.reader.parts import Mistake
from svmviz.decks.reader.private import Privacy, privacy_of


class Block(NamedTuple):
    kind: str  # its token's type. A paragraph that starts a list's item is an "item"
    token: Token  # of a paragraph or a heading, the one that has its text
    first: int  # lines are counted from 0
    end: int
    level: int  # of a heading
    outermost: bool


class Outline(NamedTuple):
    blocks: list[Block]
    privacy: Privacy
    starts: set[int]  # the first lines of the headings and rules that start a slide
    title: Block | None  # the heading among them that is the deck's title instead
    has_parts: bool  # whether it has ##, so that # starts a part
    ruled: bool  # whether its tool cuts slides only at rules
    doubtful: bool  # whether it may be reveal-md's, though nothing says so


def outline_of(source: Source) -> Outline:
    if len(source.lines) > MAX_LINES:
        raise UserError(f"The deck has {len(source.lines):,} lines; the limit is {MAX_LINES:,}.")
    tokens = OUTLINER.parse("\n".join(source.lines), {"tool": source.tool})
    if deep := next((t for t in tokens if t.level >= MAX_DEPTH - 1 and t.map), None):
        raise Mistake((deep.map or [0])[0] + 1, "Lists and quotations are nested too deeply here.")
    blocks, privacy = list(_blocks(tokens)), privacy_of(source.lines, tokens)
    public = [b for b in blocks if b.outermost and privacy.parts[b.first] == "text"]
    titles = {b.first for a, b in pairwise(blocks) if a.first in privacy.titles and b.level == 2}
    headings = [b for b in public if b.level in (1, 2) and b.first not in titles]
    if not source.tool and any(b.kind == "heading" and b.level == 2 for b in headings):
        headings = [b for b in headings if b.kind == "heading"]
    has_parts, title = any(b.level == 2 for b in headings), _title(source, headings)
    rules = [b for b in public if b.kind == "hr"]
    starts = {b.first for b in (*headings, *(rules if source.tool or not has_parts else ()))}
    ruled = bool(rules) and source.tool in ("marp", "xaringan", "reveal-md")
    after_rule = {b.first for a, b in pairwise(public) if a.token.markup[:3] == "---"}
    later = headings[1 + bool(title) :]
    doubtful = (
        not (source.tool or "svmviz-deck" in source.front)
        and bool(later or (rules and not has_parts))
        and all(b.first in after_rule for b in later)
        and not any(b.kind == "fence" and b.token.info.strip() in BLOCKS for b in public)
    )
    return Outline(blocks, privacy, starts, title, has_parts, ruled, doubtful)


def _title(source: Source, headings: list[Block]) -> Block | None:
    """A single # before the first ##. To Pandoc it is a slide, if the deck has another title."""
    if [b.level for b in headings[:2]] != [1, 2] or source.tool not in ("", "pandoc"):
        return None
    own, words = (
        source.front.get("title", (0, ""))[1],
        without_attributes(headings[0].token.content)[0],
    )
    return None if source.tool and own not in ("", words) else headings[0]


def _blocks(tokens: list[Token]) -> Iterator[Block]:
    for k, token in enumerate(tokens):
        if not token.map or (token.nesting and token.type != "footnote_reference_open"):
            continue
        kind, (first, end), level, depth = token.type, token.map, 0, token.level
        if kind == "inline":
            opening, depth = tokens[k - 1], depth - 1
            kind = opening.type.removesuffix("_open")
            if kind == "heading":
                end, level = (opening.map or token.map)[1], int(opening.tag[1])
                kind = "underlined" if opening.markup == "=" else kind
            elif kind == "paragraph" and tokens[k - 2].type == "list_item_open":
                kind = "item"
        yield Block(kind, token, first, end, level, depth == 0)
