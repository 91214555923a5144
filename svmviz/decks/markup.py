"""A deck's Markdown as markup that runs nothing and fetches nothing.

An image has no address, only its file's name, by which the stage fills it. What waits for a click
has the number of that click as `data-pause`.
"""

import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import NamedTuple
from urllib.parse import unquote

from markdown_it.token import Token

from svmviz.core.errors import UserError
from svmviz.decks.dialect import PARSER
from svmviz.decks.dialect.attributes import Attributes, div_attributes, without_attributes
from svmviz.decks.dialect.blocks import kind_of
from svmviz.decks.dialect.delimiters import prose_of
from svmviz.decks.formulas import Formulas
from svmviz.drawing.text.markup import formula

_LINK = re.compile(r"https?://|mailto:", re.IGNORECASE)
_WIDTH = re.compile(r"(\d{1,4}%?)(?:px)?")
_ALERT = re.compile(r"\[!(note|tip|important|warning|caution)\]", re.IGNORECASE)
_CAPTION = re.compile(r"(?:Table)?: +")
_LETTERED = re.compile(r"\(?(?:[a-z]|[ivx]{1,4})[.)] ")
_STYLES = ("alert", "underline", "smallcaps", "mark", "aside")  # the classes that a span keeps
# Lines of other tools' blocks, each with what to do about it.
_FOREIGN = {
    re.compile(r"^\+[-=:]{3}|^-{3,} +-{3}", re.MULTILINE): "Write this table with | and ---",
    re.compile(r"^[:~] {1,4}\S", re.MULTILINE): "Write this list of definitions with -",
    re.compile(r"^(#\.|\(@\w*\)) ", re.MULTILINE): "Number this list with 1., 2. and so on",
    re.compile(r"^\| ", re.MULTILINE): "A table needs |---| under its first row, for each column",
    re.compile(r"^!!! \w|^\.[a-z][\w-]*\[", re.MULTILINE): "Write this block with :::",
}
_FOOTNOTES = {
    "footnote_block_open": '<ol class="sv-footnotes">',
    "footnote_block_close": "</ol>",
    "footnote_close": "</li>",
    "footnote_anchor": "",
}


class Medium(NamedTuple):
    """How formulas and images are written where the markup is to be shown."""

    formula: Callable[[str, bool], str]  # from LaTeX, and whether it is a display
    source: Callable[[str], str]  # the attribute of an image, from its file's name


ON_THE_STAGE = Medium(formula, lambda name: f'data-file="{escape(name)}"')


@dataclass
class Rendered:
    """Lines are counted from 0, at the start of the text."""

    html: str = ""
    plain: str = ""  # its words alone, with a formula as its LaTeX
    images: list[tuple[int, str]] = field(default_factory=list)
    formulas: list[tuple[int, str, bool]] = field(default_factory=list)  # and whether a display
    mistakes: list[tuple[int, str]] = field(default_factory=list)


def rendered(
    text: str,
    formulas: Formulas,
    equations: Sequence[str] = (),
    inline: bool = False,
    incremental: bool = False,
    medium: Medium = ON_THE_STAGE,
) -> Rendered:
    writer = _Writer(formulas, equations, incremental, medium)
    try:
        if text.count("^[") > 20:  # each is parsed anew within the one around it
            raise UserError("A text may have 20 footnotes.")
        tokens = (PARSER.parseInline if inline else PARSER.parse)(text)
    except (UserError, RecursionError) as error:
        cause = str(error) if isinstance(error, UserError) else "This text is nested too deeply."
        return Rendered(mistakes=[(0, cause)])
    writer.write(tokens)
    writer.found.html = PARSER.renderer.render(tokens, PARSER.options, {})
    return writer.found


def file_name(written: str) -> str:
    """One spelling of a path, also if it was written on Windows. An address stays as it is."""
    return written if "://" in written else posixpath.normpath(written.replace("\\", "/"))


class _Writer:
    """It makes safe markup of each token that markdown-it does not know, or would trust."""

    def __init__(
        self, formulas: Formulas, equations: Sequence[str], incremental: bool, medium: Medium
    ) -> None:
        self.medium = medium
        self.formulas, self.equations, self.found = formulas, equations, Rendered()
        self.line = self.clicks = self.columns = 0
        self.pause = 0  # the click that the present block waits for
        self.footnotes: dict[int, str] = {}  # each comes with the first reference to it
        # For the text and each open :::, the click that it waits for, and if it is incremental.
        self.scopes = [(0, incremental)]

    def write(self, tokens: list[Token]) -> None:
        for k, token in enumerate(tokens):
            self.line = token.map[0] if token.map else self.line
            if token.type == "inline":
                captions = k > 1 and tokens[k - 2].type == "table_close"
                self._sentences(token, tokens[k - 1].type if k else "", captions)
            elif token.type == "marker":
                self._marker(token)
            elif token.type == "footnote_open":
                _replace(token, f"<li{self.footnotes.get(token.meta['id'], '')}>")
                self.scopes = [(0, False)]
            elif token.type in _FOOTNOTES:
                _replace(token, _FOOTNOTES[token.type])
            elif token.nesting >= 0:
                self._block(token)

    def _mistake(self, cause: object) -> None:
        self.found.mistakes.append((self.line, str(cause)))

    def _click(self) -> int:
        self.clicks += 1
        return self.clicks

    def _block(self, token: Token) -> None:
        pause, singly = self.scopes[-1]
        pause = self._click() if singly and token.type == "list_item_open" else pause
        self.pause = self.pause if singly and token.type == "paragraph_open" else 0
        self.pause, waits = max(self.pause, pause), _waiting(pause)
        if token.type == "fence" and kind_of(token.info) == "math":
            _replace(token, f"<p{waits}>{self._formula(token.content, True, '')}</p>")
        elif token.type in ("fence", "code_block"):
            _replace(token, f"<pre{waits}><code>{escape(token.content)}</code></pre>")
        elif pause:
            token.attrs["data-pause"] = str(pause)
        if token.type == "table_open":
            self.columns = 0
        elif token.type == "th_open":
            self.columns += 1
        elif token.type == "tr_open" and 0 < self.columns < token.meta["cells"]:
            self._mistake(r"This row has more cells than the first. Write a bar in a cell as \|.")

    def _marker(self, token: Token) -> None:
        (pause, singly), markup = self.scopes[-1], ""
        if token.markup == "pause":
            self.scopes[-1] = self._click(), singly
        elif token.markup != "div":
            if not token.content.startswith("</"):
                self._mistake(
                    f"svmviz shows no HTML such as {re.split('[ >]', token.content)[0][:12]}>."
                )
            markup = f"<p>{escape(token.content)}</p>"
        elif not token.info:
            self.scopes = self.scopes[:-1] or self.scopes
        elif given := div_attributes(token.info):
            pause = self._click() if "fragment" in given.classes else pause
            singly = "incremental" in given.classes or singly
            self.scopes.append((pause, singly and "nonincremental" not in given.classes))
            if title := given.values.get("title") or given.values.get("name"):
                (words,) = PARSER.parseInline(title[:200])
                self._sentences(words, "", False)
                waits = _waiting(pause)
                markup = f"<h3{waits}>{PARSER.renderer.render([words], PARSER.options, {})}</h3>"
        _replace(token, markup)

    def _sentences(self, inline: Token, within: str, captions: bool) -> None:
        children, start = inline.children or [], self.line
        first = children[0] if children and children[0].type == "text" else Token("", "", 0)
        if within == "heading_open" or (captions and _CAPTION.match(first.content)):
            words = without_attributes(inline.content)[0]
            words = _CAPTION.sub("", words, count=1) if within != "heading_open" else words
            if words != inline.content:
                children = inline.children = PARSER.parseInline(words)[0].children or []
        elif within == "paragraph_open":
            prose = prose_of(inline.content)
            for pattern, cause in _FOREIGN.items():
                if found := pattern.search(prose):
                    line = start + prose.count("\n", 0, found.start())
                    self.found.mistakes.append((line, f"{cause}."))
            if alert := _ALERT.fullmatch(first.content):
                _replace(first, f"<strong>{alert[1].capitalize()}.</strong>")
        for token, following in _with_next(children):
            breaks = token.type in ("softbreak", "hardbreak")
            lines = breaks + token.content.count("\n")
            if breaks and following.type == "text" and _LETTERED.match(following.content):
                token.type = "hardbreak"
            self._inline(token, following)
            self.line += lines

    def _inline(self, token: Token, following: Token) -> None:
        given: Attributes | None = token.meta.get("attributes")
        if token.type in ("text", "code_inline", "mistake"):
            self.found.plain += token.content
        if token.type == "formula":
            latex, display, _ = token.meta["formula"]
            self.found.plain += latex.strip()
            markup, stops = self._formula(latex, display, token.meta["label"]), ""
            if following.type == "text" and not display:
                rest = following.content.lstrip(".,;:?)")
                stops, following.content = following.content.removesuffix(rest), rest
                self.found.plain += stops
            _replace(
                token, f'<span class="sv-together">{markup}{stops}</span>' if stops else markup
            )
        elif token.type == "mistake":
            if token.meta["cause"]:
                self._mistake(token.meta["cause"])
            _replace(token, escape(token.content))
        elif token.type == "reference":
            number = self._number(token.meta["label"])
            if not number:
                self._mistake(f"No equation has the label {{#{token.meta['label']}}}.")
            _replace(token, f"Equation&nbsp;{number or '?'}")
        elif token.type == "break":
            _replace(token, "<br>")
        elif token.type == "footnote_ref":
            self.footnotes.setdefault(token.meta["id"], _waiting(self.pause))
            _replace(token, f"<sup>{token.meta['id'] + 1}</sup>")
        elif token.type == "span_open" and given:
            if kept := [f"sv-span-{name}" for name in _STYLES if name in given.classes]:
                token.attrs["class"] = " ".join(kept)
            if "fragment" in given.classes:
                token.attrs["data-pause"] = str(self._click())
        elif token.type == "image":
            name = file_name(unquote(str(token.attrs["src"])))
            self.found.images.append((self.line, name))
            found = _WIDTH.fullmatch(given.get("width")) if given else None
            alt, width = escape(token.content), f' width="{found[1]}"' if found else ""
            _replace(token, f'<img {self.medium.source(name)} alt="{alt}"{width}>')
        elif token.type == "link_open":
            away = _LINK.match(address := str(token.attrs["href"]))
            token.attrs = {"href": address, "target": "_blank", "rel": "noreferrer"} if away else {}

    def _number(self, label: str) -> int:
        return self.equations.index(label) + 1 if label in self.equations else 0

    def _formula(self, latex: str, display: bool, label: str) -> str:
        number = self._number(label) if r"\tag" not in latex else 0
        try:
            prepared = self.formulas.prepared(latex, display) + (
                rf"\tag{{{number}}}" if number else ""
            )
        except UserError as error:
            self._mistake(error)
            return f"<code>{escape(latex)}</code>"
        self.found.formulas.append((self.line, prepared, display))
        return self.medium.formula(prepared, display)


def _waiting(pause: int) -> str:
    return f' data-pause="{pause}"' if pause else ""


def _with_next(tokens: list[Token]) -> Iterator[tuple[Token, Token]]:
    return zip(tokens, [*tokens[1:], Token("", "", 0)], strict=False)


def _replace(token: Token, markup: str) -> None:
    token.type, token.content, token.children = "html_inline", markup, None
