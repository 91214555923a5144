"""What a fenced block is: code, a scene, a chunk to run, or a slip for a scene."""

import re
from difflib import get_close_matches

from markdown_it.token import Token

from svmviz.core.errors import UserError
from svmviz.decks.dialect.blocks import BLOCKS, kind_of

ASKING = re.compile(r"""^[ \t]*(ask|reveal)[ \t]*=[ \t]*["“'\[]""", re.MULTILINE)
_OFF = r"\b{} *[=:] *(false|f)\b"


class LostScene(UserError):
    """The slide may have been meant to ask a question, so it must not show the fit."""


def role_of(fence: Token) -> str:
    """One of scene, points, code and nothing. Raises a UserError if it cannot be shown."""
    kind, info = kind_of(fence.info), fence.info.strip()
    if fence.meta["unclosed"]:
        raise LostScene(f"This block is not closed by {fence.markup[:9]}.")
    if kind in BLOCKS:
        return kind
    near = kind != "scheme" and get_close_matches(kind[:20], BLOCKS, 1, 0.7)
    if near or (kind not in ("markdown", "md") and ASKING.search(fence.content)):
        raise LostScene(f"Is this block meant to start with ```{near[0] if near else 'scene'}?")
    if kind == "math" or not re.match(r"\{ *[^.#{ ]", info):
        return "code"
    options = " ".join([info, *re.findall(r"^#\|.*", fence.content, re.MULTILINE)]).lower()
    if re.search(_OFF.format("include"), options):
        return "nothing"
    if re.search(_OFF.format("eval"), options):
        return "nothing" if re.search(_OFF.format("echo"), options) else "code"
    raise UserError(
        f"svmviz does not run a {{{kind[:20]}}} block. Put in its result, or leave out the braces "
        "to show it as code."
    )
