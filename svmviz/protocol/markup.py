"""Our own Markdown as markup for the browser. Users' text never comes here."""

import re
from functools import cache
from typing import TYPE_CHECKING, Any

from svmviz.drawing.text.markup import formula

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# Words in the colour of a mark. They are no mathematics, and keep the font of their sentence.
_WORDS = re.compile(r"\\textcolor\{([\w-]+)\}\{\\text\{([\w ]+)\}\}")


def html(markdown: str) -> str:
    """Markdown with $LaTeX$."""
    return str(_parser().render(markdown))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt().use(dollarmath_plugin)
    for name in ("math_inline", "math_block"):
        parser.add_render_rule(name, _formula)
    return parser


def _formula(_: object, tokens: list["Token"], at: int, *__: Any) -> str:
    """It takes the punctuation after it, so that no line starts with that."""
    token, stops = tokens[at], ""
    if words := _WORDS.fullmatch(token.content):
        return f'<span data-tint="{words[1]}">{words[2]}</span>'
    for after in tokens[at + 1 : at + 2]:
        if after.type == "text":
            rest = after.content.lstrip(".,;:?)")
            stops, after.content = after.content.removesuffix(rest), rest
    markup = formula(token.content.strip(), token.block)
    return f'<span class="sv-together">{markup}{stops}</span>' if stops else markup
