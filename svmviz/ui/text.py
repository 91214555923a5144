"""Users' text, made safe to show where Streamlit renders Markdown."""

import re

_WORD_JOINER = "\u2060"
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit finds emoji codes, arrows and bare links after it has undone the backslashes,
# so only an invisible character inside them keeps them as they were typed.
_REPLACED_LATE = re.compile(
    r":(?=[\w+-]+:|//|material/)|@(?=\w)|www(?=\.)|(?<!\S)[-<>~](?=(?:->|[->=])(?!\S))", re.I
)


def plain(text: str) -> str:
    """Markdown that shows `text` literally, on one line: no markup, LaTeX, emoji or links."""
    joined = _REPLACED_LATE.sub(rf"\g<0>{_WORD_JOINER}", " ".join(text.split()))
    return _PUNCTUATION.sub(r"\\\g<0>", joined)
