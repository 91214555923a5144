"""Which lines of a deck are not for everyone at once, in our markup and in that of other tools.

Whatever may be private and is not understood is `hidden`, and is a mistake.
"""

import re
from dataclasses import dataclass, field

from markdown_it.token import Token

from svmviz.core.errors import UserError
from svmviz.decks.dialect.attributes import Attributes, div_attributes
from svmviz.decks.dialect.blocks import kind_of
from svmviz.decks.dialect.delimiters import prose_of
from svmviz.decks.limits import MAX_DEPTH
from svmviz.decks.reader.parts import Mistake

# From the most public to the least. Of "macros", only the definitions count.
PARTS = ("text", "solution", "macros", "notes", "hidden")
# Quarto's blocks that only arrange or adorn their text.
_SHOWN = re.compile(
    r"callout.*|columns?(-.*)?|(non)?incremental|fragment|aside|footer|center|smaller|layout.*"
    r"|(fig|tbl|thm|lem|cor|prp|def|exm|exr|rem)-.*|proof|remark|style|r-(fit-text|stack|stretch)"
)
_TELLING = (
    r"(?<![a-z])(?<!callout-)(?:notes?|solutions?|answers?|spoiler|hidden|hide|private|secret"
    r"|speaker|presenter|instructor|teacher|dropdown|toggle|content-visible"
    r"|display: *none)(?![a-z])"
)
_SECRETIVE = re.compile(_TELLING, re.IGNORECASE)
_FORMATS = ("revealjs", "html", "html:js", "svmviz")  # what a slide counts as, for when-format
_TAG = re.compile(r"<(/?)([a-z]{1,10})\b([^<>]{0,500})>", re.IGNORECASE)
_TITLES = re.compile(r"\b(?:title|name|alt|fig-alt|href|src)=\"[^\"]*\"")
_ENVIRONMENT = re.compile(r"(?<!`)\\begin\{(solution|answer|comment|note)s?\}")
# Within a paragraph, markup that makes the words after it private in some tool.
_STRAY = re.compile(
    rf"::[ {{.]*(?:notes|solution)|^[ \t]*:::|^\?\?\?\+? \w|^\^ \w|^%%"
    rf"|\[![a-z]+\]-|\[!(?!note\]){_TELLING}"
    r"|\\(?:p?note|iffalse|invisible)(?![a-z])"
    r"|<!--|<(?:details|template)\b|(?P<given>(?:\]\{|\{:)[^{}]{0,500}|<[a-z]+ [^<>]{0,500}>)",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass(eq=False)
class Region:
    first: int  # lines are counted from 0
    part: str
    closer: str  # ":::", or the name of a tag
    indent: int = 0
    last: int | None = None
    depth: int = 1  # of its kind of tag
    titled: bool = False  # whether a heading right after it is its title, and no new slide


@dataclass
class Privacy:
    """For each line of a deck, its part and what stands there without the private markup."""

    parts: list[str]
    lines: list[str]
    titles: set[int] = field(default_factory=set)  # lines where a closed ::: may have its title
    unclosed: set[int] = field(default_factory=set)  # lines of solutions that end with their slide
    mistakes: dict[int, Mistake] = field(default_factory=dict)  # by the line, counted from 0


def stricter(*parts: str) -> str:
    return max(parts, key=PARTS.index)


def stray_in(text: str) -> tuple[int, str] | None:
    """The line within this paragraph, and the words, of private markup that is not understood."""
    if found := _ENVIRONMENT.search(text):
        return text.count("\n", 0, found.start()), found[0]
    plain = prose_of(text)
    for found in _STRAY.finditer(plain):
        if not found["given"] or _SECRETIVE.search(_TITLES.sub("", found["given"])):
            return plain.count("\n", 0, found.start()), found[0].split()[0][:12]
    return None


def privacy_of(lines: list[str], tokens: list[Token]) -> Privacy:
    reader = _Regions(lines)
    starts = {t.map[0]: t for t in tokens if t.map and t.type in ("marker", "fence")}
    at = 0
    while at < len(lines):
        token = starts.get(at)
        if token and token.map and token.type == "fence":
            reader.fence(token, *token.map)
            at = token.map[1]
            continue
        if token and token.markup == "div":
            reader.div(token, at)
        elif "<" in lines[at]:
            reader.tags(at, opens=bool(token))
        at += 1
    return reader.finished()


class _Regions:
    def __init__(self, lines: list[str]) -> None:
        self.found = Privacy(["text"] * len(lines), list(lines))
        self.lines, self.open, self.all = lines, list[Region](), list[Region]()

    def _mistake(self, at: int, cause: str) -> None:
        self.found.mistakes.setdefault(at, Mistake(at + 1, cause))

    def _begin(self, at: int, part: str, closer: str, sign: str) -> Region:
        if len(self.open) >= 10 * MAX_DEPTH:
            raise UserError(f"Line {at + 1}: Too many blocks are open here. Close each with :::.")
        self.open.append(region := Region(at, part, closer, max(self.lines[at].find(sign), 0)))
        self.all.append(region)
        return region

    def _end(self, at: int, closer: str) -> Region | None:
        region = next((each for each in reversed(self.open) if each.closer == closer), None)
        if region:
            self.open.remove(region)
            region.last = at
        return region

    def div(self, token: Token, at: int) -> None:
        if not token.info:
            if not (region := self._end(at, ":::")):
                self._mistake(at, "This ::: closes nothing.")
            if not region or region.part != "text" or not region.titled:
                self.found.lines[at] = ""
            return
        given = div_attributes(token.info)
        part = given and _part_of(given, self._options(at + 1))
        if not part:
            known = "After ::: comes solution or notes, or one of Quarto's callouts"
            self._mistake(at, f"{known}, not “{_named(token.info)}”.")
        region = self._begin(at, part or "hidden", ":::", ":::")
        region.titled = "content-" not in token.info
        if given and (part != "text" or not region.titled):
            title = given.values.get("title") or given.values.get("name")
            self.found.lines[at] = f"### {title}" if title else ""

    def _options(self, at: int) -> str:
        """MyST's, which follow the opening line as in `:class: dropdown`. They are taken out."""
        found = ""
        while at < len(self.lines) and re.match(r"\s*:[\w-]+:(\s|$)", self.lines[at]):
            found, self.found.lines[at], at = found[:1000] + self.lines[at], "", at + 1
        return found

    def fence(self, token: Token, first: int, end: int) -> None:
        """MyST has its blocks between the fences of code."""
        kind = kind_of(token.info)
        if kind == "solution-end":
            self._end(end - 1, "solution-end")
            self.found.lines[first:end] = [""] * (end - first)
            return
        if token.meta["unclosed"] and kind == "notes":
            self._begin(first, "notes", "its fence", token.markup)
        if token.meta["unclosed"] or not (token.info.strip()[:1] == "{" or _SECRETIVE.match(kind)):
            return
        folded = kind in ("dropdown", "toggle") or "dropdown" in self._options(first + 1)
        if kind == "notes" or kind in ("solution", "solution-start", "answer") or folded:
            closer = "solution-end" if kind == "solution-start" else "```"
            self._begin(first, "notes" if kind == "notes" else "solution", closer, token.markup)
            self._options(first + 1)
            self._end(end - 1, "```")
            self.found.lines[first] = self.found.lines[end - 1] = ""
            if stray := stray_in(token.content):
                self._mistake(first + 1 + stray[0], f"“{stray[1]}” cannot stand in this block.")
                self.all[-1].part = "hidden"

    def tags(self, at: int, opens: bool) -> None:
        """Only a tag that starts its line `opens` a region. Any may close one."""
        line, kept, end, tags = self.lines[at], list[str](), 0, {r.closer for r in self.open}
        for k, tag in enumerate(_TAG.finditer(prose_of(line))):
            name, region = tag[2].lower(), None
            if name in tags:
                region = next((r for r in reversed(self.open) if r.closer == name), None)
            if opens and not k and not tag[1] and (part := _part_of_tag(name, tag[3])):
                self._begin(at, part, name, "<")
                tags.add(name)
            elif region:
                region.depth += -1 if tag[1] else 1
                if region.depth:
                    continue
                self._end(at, name)
                if line[tag.end() :].strip() and region.part != "solution":
                    self._mistake(at, f"Start a new line after </{name}>. The rest is hidden.")
            elif name != "summary" or "details" not in tags:
                continue
            kept += [line[end : tag.start()], " " if tag[1] else ""]
            end = tag.end()
        if kept:
            self.found.lines[at] = "".join(kept) + line[end:]

    def finished(self) -> Privacy:
        found = self.found
        for region in sorted(self.all, key=lambda each: PARTS.index(each.part)):
            first, last = region.first, region.last
            closer = f"</{region.closer}>" if region.closer.isalpha() else region.closer
            if last is not None and region.titled:
                found.titles.add(first)
            if region.part == "text":
                continue
            if last is None and region.part == "solution":
                self._mistake(first, f"This solution is not closed by {closer}.")
                found.unclosed.add(first)
                continue
            if last is None:
                cause = f"This block is not closed by {closer}, so all that follows is hidden."
                self._mistake(first, cause)
            end = len(found.parts) if last is None else last + 1
            found.parts[first:end] = ["hidden" if last is None else region.part] * (end - first)
            for at in range(first, end) if region.indent and last is not None else ():
                line = self.lines[at]
                if found.lines[at] == line:
                    found.lines[at] = line[: region.indent].lstrip(" \t>") + line[region.indent :]
        return found


def _named(info: str) -> str:
    """A mistake shows on the slide, so it quotes no title, which may be private."""
    words = re.findall(r"^[^\s\"]+|(?<= )[.#][\w-]+|[\w-]+(?==)", info)
    return " ".join(dict.fromkeys(words)).strip("{}")[:60]


def _part_of(given: Attributes, options: str) -> str | None:
    """None, if this ::: is not understood."""
    names = [*given.classes, *([given.id.lower()] if given.id else [])]
    if "notes" in names:
        return "notes"
    if "hidden" in given.classes or given.get("visibility") == "hidden":
        return "macros"  # Quarto's manual puts them into such a block
    if conditional := {"content-visible", "content-hidden"} & {*names}:
        conditions = {k: v.lower() for k, v in given.values.items() if re.match("when|unless", k)}
        if conditions.keys() - {"when-format", "unless-format"}:
            return None
        holds = all((v in _FORMATS) == (k == "when-format") for k, v in conditions.items())
        if holds != (conditional == {"content-visible"}):
            return "macros"
        names = [name for name in names if name not in conditional] or ["style"]
    folded = given.get("collapse") not in ("", "false") or "dropdown" in [*names, *options.split()]
    if "solution" in names or given.id.lower().startswith("sol-") or folded:
        return "solution"
    telling = [name for name in given.classes if name not in conditional] + [given.get("style")]
    if any(map(_SECRETIVE.search, telling)):
        return None
    return "text" if any(map(_SHOWN.fullmatch, [*names, *given.values])) else None


def _part_of_tag(name: str, attributes: str) -> str | None:
    telling = _SECRETIVE.search(_TITLES.sub("", attributes))
    word = telling[0].lower() if telling else ""
    if word.startswith(("note", "speaker", "presenter")):
        return "notes"
    if word.startswith(("solution", "answer", "spoiler")) or (name == "details" and not word):
        return "solution"
    return "hidden" if word else None
