"""What a deck's sentences have beyond CommonMark's. Markup that is not shown is a `mistake`."""

import re
from typing import Any

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline

from svmviz.decks.dialect.attributes import attributes_at
from svmviz.decks.dialect.delimiters import Formula, formula_at

_SPACED_IMAGE = re.compile(r"!\[([^\[\]]{0,500})\]\(([^()<>\"\n]{1,300})\)")
_SCRIPT = re.compile(r"\^([^\s^\[$]{1,20})\^|~([^\s~$]{1,20})~(?!~)")
_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]{0,12})((?:\s[^<>]{0,500})?)/?>")
_STYLING = ("b", "i", "em", "strong", "u", "s", "del", "sub", "sup", "small", "kbd", "code", "mark")
_ELEMENTS = re.compile(
    r"div|span|font|center|img|figure|figcaption|table|t[rdh]|t(head|body)|[uo]l|li|h[1-6r]|pre"
    r"|iframe|video|audio|source|embed|object|svg|canvas|script|style|link|blockquote|section"
    r"|aside|details|summary|template|button|input|form|big|cite|footer|header"
)
_VALUE = re.compile(r"\\val\{[^{}\n]{1,80}\}")  # it needs no dollars
_REFERENCE = re.compile(r"@(eq-[\w-]{0,80}\w)")
# Other tools' markup, each with what to do about it.
_FOREIGN = {
    r"\[\^[^\s\[\]]{1,80}\]": "This footnote has no text that can be shown here",
    r"\[-?@\w[^\[\]]{0,200}\]": "svmviz has no bibliography. Write the source out",
    r"(?<!\w)@(fig|tbl|sec|thm|lem|def|exm|exr|lst)-[\w-]+": "Only equations can be referred to",
    r"\{\{[<%][^{}]{0,200}[>%]\}\}|\{%[^{}]{0,200}%\}": "svmviz runs no shortcode",
    r"\{[a-z:]{2,20}\}`[^`]{1,200}`": "svmviz knows no role of MyST",
    r"`\{(r|python|julia|ojs)\} [^`]{1,200}`": "svmviz runs no code. Write its result",
    r"\{(: ?[.#]|[.#][a-z])[^{}]{0,200}\}": "These attributes belong to nothing",
    r"\$\$|\\begin\{\w{1,20}\*?\}": "This formula is not closed",
    r"\\[a-zA-Z]{2,30}\{[^{}\n]{0,80}\}?|(?<![^\n])\\[a-z]{3,30}\b": "LaTeX goes between dollars",
}
_ANY_FOREIGN = re.compile("|".join(f"(?P<k{k}>{each})" for k, each in enumerate(_FOREIGN)))


def plugin(parser: MarkdownIt) -> None:
    rules = parser.inline.ruler
    rules.before("escape", "formula", _formula)
    rules.before("escape", "foreign", _foreign)
    rules.at("image", _image)
    for rule in (_span, _script, _tag, _reference, _attributes):
        rules.push(rule.__name__, rule)


def _add(state: StateInline, silent: bool, kind: str, end: int, **meta: Any) -> bool:
    """A token of the text up to `end`."""
    if not silent:
        token = state.push(kind, "", 0)
        token.content, token.meta = state.src[state.pos : end], meta
    state.pos = end
    return True


def _formula(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] not in "$\\":
        return False
    value = _VALUE.match(state.src, state.pos, state.posMax)
    found = Formula(value[0], False, value.end()) if value else None
    if not (found := found or formula_at(state.src, state.pos, state.posMax)):
        return False
    after = found.end + state.src.startswith(" ", found.end)
    attributes, end = attributes_at(state.src, after) if found.display else (None, 0)
    label, end = (attributes.id, end) if attributes else ("", found.end)
    return _add(state, silent, "formula", end, formula=found, label=label)


def _foreign(state: StateInline, silent: bool) -> bool:
    if _follows_markup(state) and attributes_at(state.src, state.pos)[0]:
        return False
    if not (found := _ANY_FOREIGN.match(state.src, state.pos, state.posMax)):
        return False
    if found.lastgroup == "k0" and f":{found[0][2:-1]}" in state.env.get("footnotes", {}).get(
        "refs", ()
    ):
        return False
    cause = list(_FOREIGN.values())[int(str(found.lastgroup)[1:])]
    return _add(state, silent, "mistake", found.end(), cause=f"{cause}: “{found[0][:60]}”.")


def _image(state: StateInline, silent: bool) -> bool:
    """Pandoc lets its file's name have spaces."""
    if rules_inline.image(state, silent):
        return True
    if not (found := _SPACED_IMAGE.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("image", "img", 0)
        token.attrs, token.content = {"src": found[2].strip()}, found[1]
    state.pos = found.end()
    return True


def _follows_markup(state: StateInline) -> bool:
    last = state.tokens[-1].type if state.tokens and not state.pending else ""
    return last in ("image", "link_close", "code_inline")


def _attributes(state: StateInline, silent: bool) -> bool:
    """Those of an image, a link or code go into its token."""
    found, end = attributes_at(state.src, state.pos)
    if silent or not found or end > state.posMax or not _follows_markup(state):
        return False
    state.tokens[-1].meta, state.pos = {"attributes": found}, end
    return True


def _within(state: StateInline, tag: str, start: int, end: int, **meta: Any) -> None:
    outer = state.posMax
    state.push("span_open", tag, 1).meta = meta
    state.pos, state.posMax = start, end
    state.md.inline.tokenize(state)
    state.posMax = outer
    state.push("span_close", tag, -1)


def _span(state: StateInline, silent: bool) -> bool:
    if silent or state.src[state.pos] != "[" or state.src.find("]{", state.pos, state.posMax) < 0:
        return False
    close = state.md.helpers.parseLinkLabel(state, state.pos)
    found, end = attributes_at(state.src, close + 1)
    if close < 0 or not found or end > state.posMax:
        return False
    _within(state, "span", state.pos + 1, close, attributes=found)
    state.pos = end
    return True


def _script(state: StateInline, silent: bool) -> bool:
    """x^2^ and H~2~O. In x^2+y^2, the second mark starts an exponent of its own."""
    found = None if silent else _SCRIPT.match(state.src, state.pos, state.posMax)
    if not found or re.match(r"[\w({]" if found[1] else r"\d", state.src[found.end() :][:1]):
        return False
    _within(state, "sup" if found[1] else "sub", state.pos + 1, found.end() - 1)
    state.pos = found.end()
    return True


def _tag(state: StateInline, silent: bool) -> bool:
    """A few tags of HTML are written anew, with no attributes. <w, x> is no tag at all."""
    if silent or not (found := _TAG.match(state.src, state.pos, state.posMax)):
        return False
    name, rest = found[2].lower(), found[3].strip(" /")
    if name == "br":
        return _add(state, silent, "break", found.end())
    close = state.src.find(f"</{found[2]}>", found.end(), state.posMax)
    if name in _STYLING and not (found[1] or rest) and close > 0 and state.level < 10:
        _within(state, name, found.end(), close)
        state.pos = close + len(name) + 3
        return True
    if not (_ELEMENTS.fullmatch(name) or '="' in rest or (name == "p" and close > 0)):
        return False
    cause = "" if found[1] else f"svmviz shows no HTML such as <{name}>. Write it in Markdown."
    return _add(state, silent, "mistake", found.end(), cause=cause)


def _reference(state: StateInline, silent: bool) -> bool:
    found = _REFERENCE.match(state.src, state.pos, state.posMax)
    if not found or state.src[state.pos - 1 : state.pos].isalnum():
        return False
    return _add(state, silent, "reference", found.end(), label=found[1])
