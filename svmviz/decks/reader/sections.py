"""A deck's blocks, dealt out to slides and their parts."""

import re

from svmviz.core.errors import UserError
from svmviz.decks.dialect.attributes import Attributes, without_attributes
from svmviz.decks.dialect.blocks import BLOCKS
from svmviz.decks.dialect.delimiters import prose_of
from svmviz.decks.limits import MAX_SLIDES, MAX_TEXT
from svmviz.decks.macros import DEFINITION
from svmviz.decks.reader.code import ASKING, LostScene, role_of
from svmviz.decks.reader.front import Source
from svmviz.decks.reader.outline import Block, outline_of
from svmviz.decks.reader.parts import Mistake, Part, Section
from svmviz.decks.reader.private import stray_in, stricter

_CHOICE = re.compile(r"\[([ xX])\] +(.*)", re.DOTALL)
_NOTE = re.compile(r"\s*notes?:", re.IGNORECASE)
_LABEL = re.compile(r"\[([^\[\]\n]{1,200})\]")
# What remark, xaringan and Slidev put right after the --- that starts a slide.
_PROPERTY = re.compile(
    r"(class|name|layout|template|count|exclude|hide|disabled|background-\w+): (.*)"
)
_PRIVATE = re.compile(
    r"(content-)?hidden|hide|exclude|(speaker-|presenter-)?notes|solutions?|answers?|private"
    r"|instructor|teacher"
)
_HIDING = re.compile(r"""visibility *= *["']?hidden|^\s*_?(hide|hidden|exclude): *true""")


def sections_of(source: Source) -> tuple[str, list[Section]]:
    """The title that a # heading gives, and the sections. The first is what stands before any."""
    return _Dealer(source).deal()


class _Dealer:
    def __init__(self, source: Source) -> None:
        self.source, self.outline = source, outline_of(source)
        self.privacy, self.lines = self.outline.privacy, self.outline.privacy.lines
        self.sections = [Section(1)]
        self.rest = "text"  # the least private part that the rest of the slide can go to
        self.at = 0  # the first line that is not dealt yet
        self.definitions: dict[str, tuple[str, Part]] = {}  # of footnotes and links, by the label

    def deal(self) -> tuple[str, list[Section]]:
        for block in self.outline.blocks:
            if block.first >= self.at:
                self._lines_up_to(block.first)
                self._block(block)
        self._lines_up_to(len(self.lines))
        self._finish()
        title = (
            without_attributes(self.outline.title.token.content)[0] if self.outline.title else ""
        )
        return title, self.sections

    def _part(self, at: int) -> str:
        return stricter(self.privacy.parts[at], self.rest)

    def _lines_up_to(self, end: int, part: str | None = None) -> None:
        """To their own parts, unless one is given."""
        section = self.sections[-1]
        for at in range(self.at, end):
            if at in self.privacy.unclosed:
                self.rest = stricter(self.rest, "solution")
            if mistake := self.privacy.mistakes.get(at):
                lost = re.search("scene|points", self.source.lines[at])
                section.spoil(mistake) if lost else section.mistakes.append(mistake)
            section.hidden |= bool(_HIDING.search(self.source.comments.get(at, "")))
            if (name := part or self._part(at)) in ("text", "solution", "notes"):
                section.add(name, at + 1, self.lines[at])
        self.at = max(self.at, end)

    def _block(self, block: Block) -> None:
        """Lines that it leaves are dealt out as they are."""
        token, part = block.token, self._part(block.first)
        # In these tools' decks, notes run on to the next ---, through any heading.
        noting = self.rest in ("notes", "hidden") and (self.outline.ruled or self.outline.doubtful)
        if self.outline.doubtful and noting and block.kind == "hr":
            self.rest = "text"
        if block.first in self.outline.starts and not (noting and block.level):
            self._start(block)
        elif block.kind == "fence" and self.lines[block.first].strip():
            self._fence(block, part)
        elif block.kind == "marker" and token.markup in ("remark", "pause"):
            self.rest = stricter(self.rest, "notes" if token.markup == "remark" else "text")
            self.lines[block.first] = {"???": "", "--": ". . ."}.get(
                token.content, self.lines[block.first]
            )
        elif block.kind in ("definition", "footnote_reference_open"):
            self._definition(block, part)
        elif block.kind == "hr" and re.match(r"-{3,} +-", self.lines[block.first].strip()):
            self.sections[-1].mistakes.append(
                Mistake(block.first + 1, "Write this table with | and ---.")
            )
        elif block.kind != "fence" and not (block.kind == "marker" and token.markup == "div"):
            self._words(block, part)

    def _start(self, block: Block) -> None:
        section, self.rest = self.sections[-1], "text"
        heading, given = without_attributes(block.token.content if block.level else "")
        if block.level and stray_in(heading):
            heading, given = "", given._replace(classes=["hidden"])
            self._stray(block, "hidden")
            self.rest = "text"
        if block is self.outline.title:
            section.hidden |= given.get("visibility") == "hidden"
        elif (
            block.level
            and section.level
            and self.outline.ruled
            and section.is_empty
            and block.level > section.level
        ):
            return  # a subtitle
        else:
            if section.level or not section.is_empty or len(self.sections) == 1:
                self.sections.append(section := Section(0))
            if len(self.sections) > 5 * MAX_SLIDES:
                raise UserError(f"The deck has too many slides; the limit is {MAX_SLIDES}.")
            section.line, section.heading, section.level = block.first + 1, heading, block.level
            section.id, section.divider = given.id, block.level == 1 and self.outline.has_parts
            section.incremental = bool({"incremental", "build"} & {*given.classes}) or (
                self.source.incremental and "nonincremental" not in given.classes
            )
            section.hidden = (section.hidden and block.level > 0) or _hides(given)
        self._lines_up_to(block.end, "hidden")
        if not block.level:
            self._properties()

    def _properties(self) -> None:
        while self.at < len(self.lines) and (found := _PROPERTY.fullmatch(self.lines[self.at])):
            self.sections[-1].hidden |= bool(_HIDING.search(found[0]))
            self._lines_up_to(self.at + 1, "hidden")

    def _fence(self, block: Block, part: str) -> None:
        section, line = self.sections[-1], block.first + 1
        if part not in ("text", "solution") and not block.token.meta["unclosed"]:
            return
        try:
            role = role_of(block.token)
            if role in section.parts:
                raise LostScene(f"A slide has only one {role} block.")
        except UserError as error:
            role, mistake = "nothing", Mistake(line, error)
            section.spoil(mistake) if isinstance(error, LostScene) else section.mistakes.append(
                mistake
            )
        if block.token.meta["unclosed"]:
            self.rest = "hidden"
        if role in BLOCKS:
            rows = block.token.content.split("\n")[:-1]
            section.parts[role] = Part(line + 1, dict(enumerate(rows, line + 1)))
        if role != "code":
            self._lines_up_to(block.end, "hidden")

    def _definition(self, block: Block, part: str) -> None:
        """A footnote or a link's address goes to each text that uses it, and to no other."""
        rows = {
            at + 1: self.lines[at] for at in range(block.first, block.end) if self._part(at) == part
        }
        label = _LABEL.search(self.lines[block.first])
        if stray_in("\n".join(rows.values())):
            self._stray(block, part)
        elif label:
            part = "hidden" if self.sections[-1].hidden else part
            self.definitions.setdefault(label[1].casefold(), (part, Part(block.first + 1, rows)))
        self._lines_up_to(block.end, "hidden")

    def _words(self, block: Block, part: str) -> None:
        section, text = self.sections[-1], block.token.content
        if block.kind == "marker":
            text = self.lines[block.first]
        secret = block.level and _hides(without_attributes(text)[1])
        if (secret and part == "text") or (part in ("text", "solution") and stray_in(text)):
            self._stray(block, part)
        elif part == "text" and block.kind == "item" and (choice := _CHOICE.match(text)):
            self._choice(block, choice[1] != " ", choice[2].split("\n"))
        elif (
            part in ("text", "macros")
            and block.kind in ("paragraph", "code_block")
            and block.outermost
        ):
            self._macros(block)
        if self._part(block.first) != "text":
            return
        if asking := ASKING.search(
            text if block.kind == "code_block" else prose_of(text.replace("`", " "))
        ):
            line = block.first + 1 + text.count("\n", 0, asking.start())
            if not self.lines[line - 1].lstrip().startswith("`"):
                section.spoil(Mistake(line, "This line belongs between ```scene and ```."))
        if self.source.tool == "reveal-md" or self.outline.doubtful:
            self._note(block)

    def _stray(self, block: Block, part: str) -> None:
        text = "\n".join(self.lines[block.first : block.end])
        line, words = stray_in(text) or (0, "")
        named = f"“{words}”" if words else "This"
        cause = f"{named} may start something private, so the rest of the slide is hidden. "
        cause += "Put ::: notes or ::: solution on a line of its own."
        self.sections[-1].mistakes.append(Mistake(block.first + line + 1, cause))
        self.rest = "hidden"

    def _note(self, block: Block) -> None:
        for at in range(max(block.first, self.at), block.end):
            if found := _NOTE.match(self.lines[at]):
                self._lines_up_to(at)
                self.lines[at], self.rest = self.lines[at][found.end() :].lstrip(), "notes"
                if self.outline.doubtful:
                    cause = "In reveal-md this starts your notes, so it is hidden. Put it into "
                    cause += "::: notes, or to show it add svmviz-deck: 1 to the front matter."
                    self.sections[-1].mistakes.append(Mistake(at + 1, cause))
                return

    def _choice(self, block: Block, right: bool, rows: list[str]) -> None:
        """A further line belongs to it only if it is indented."""
        section, first = self.sections[-1], block.first
        count = next(
            (k for k in range(1, len(rows)) if self.lines[first + k][:1] not in " \t>"), len(rows)
        )
        section.right += [len(section.choices)] if right else []
        section.choices.append(
            Part(first + 1, dict(enumerate(map(str.strip, rows[:count]), first + 1)))
        )
        self._lines_up_to(first + count, "hidden")

    def _macros(self, block: Block) -> None:
        """Take out each definition that starts a line, and the dollars that stood around them."""
        at, end, taken = block.first, block.end, False
        while at < end:
            start, at = at, at + 1
            if not DEFINITION.match(self.lines[start].strip().lstrip("$")):
                continue
            depth = _depth(self.lines[start])
            while depth > 0 and self._continues(at, self._part(start)):
                at, depth = at + 1, depth + _depth(self.lines[at])
            rows = {k + 1: self.lines[k].strip().strip("$") for k in range(start, at)}
            self.sections[-1].macros.append(Part(start + 1, rows))
            self.lines[start:at], end, taken = ["%"] * (at - start), max(end, at), True
        rest = [line for line in self.lines[block.first : end] if not line.lstrip().startswith("%")]
        if taken and not "".join(rest).strip("$ \t\\[]()"):
            self._lines_up_to(end, "hidden")
        for at in range(self.at, end) if taken else ():
            self._lines_up_to(at + 1, "hidden" if self.lines[at].lstrip()[:1] == "%" else None)

    def _continues(self, at: int, part: str) -> bool:
        """Whether this can be a further line of a macro, even if it looks like a list's item."""
        line = self.lines[at] if at < len(self.lines) and at not in self.outline.starts else ""
        return bool(line.strip()) and self._part(at) == part and not DEFINITION.match(line)

    def _finish(self) -> None:
        hiding = False
        for section in self.sections:
            hiding = section.hidden if section.divider else hiding
            section.hidden |= hiding
            for name in ("text", "solution", "notes"):
                if part := section.parts.get(name):
                    self._complete(part, name)
        if len(self.sections) > 1 and not self.sections[-1].level and self.sections[-1].is_empty:
            self.sections.pop()

    def _complete(self, part: Part, name: str) -> None:
        """It loses a rule at its end, and gains the definitions that it uses."""
        written = [number for number, line in part.lines.items() if line.strip()]
        last = written[-1]
        if part.lines[last].strip() == "---" and not part.lines.get(last - 1, "").strip():
            part.lines[last] = ""
        size, labels = len(part.text), list(dict.fromkeys(_LABEL.findall(part.text)))
        for label in labels:
            where, definition = self.definitions.get(label.casefold(), ("hidden", part))
            if (
                stricter(where, name) == name
                and size <= MAX_TEXT
                and definition.start not in part.lines
            ):
                part.lines |= {-definition.start: "", **definition.lines}
                size += len(definition.text)
                labels += _LABEL.findall(definition.text)


def _hides(given: Attributes) -> bool:
    return given.get("visibility") == "hidden" or any(map(_PRIVATE.fullmatch, given.classes))


def _depth(line: str) -> int:
    braces = re.sub(r"\\.|%.*", "", line)
    return braces.count("{") - braces.count("}")
