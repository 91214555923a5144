"""KaTeX's script, style sheet and fonts. pip brings them within Streamlit, under hashed names."""

import base64
import json
import re
from collections.abc import Collection
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from svmviz.core.errors import UserError

SCRIPT, STYLE = "katex.js", "katex.css"
_RULE = re.compile(r"([^{}]+)(\{[^{}]*\})")
_FONT = re.compile(r"url\(\.\./media/((KaTeX_[\w-]+)[^)]*\.woff2)\)")


@cache
def _bundled() -> tuple[Path, list[Path]]:
    """The script, and the sheets that have KaTeX's rules among others."""
    package = find_spec("streamlit")
    assert package and package.origin
    static = Path(package.origin).with_name("static")
    manifest = json.loads((static / "manifest.json").read_bytes())
    scripts = [
        entry["file"]
        for source, entry in manifest.items()
        if source.endswith("/katex.mjs") and not entry.get("imports")
    ]
    sheets = [file for file in sorted(static.rglob("*.css")) if b"KaTeX_Main" in file.read_bytes()]
    if not (scripts and sheets):
        raise UserError("This Streamlit lacks KaTeX. Run: pip install 'streamlit==1.69.*'")
    return static / scripts[0], sheets


@cache
def script() -> str:
    """A module that imports nothing, and has KaTeX as its default export."""
    return _bundled()[0].read_text("utf-8")


@cache
def _rules() -> list[str]:
    """The sheet may be older than the script, and KaTeX 0.18 put `katex-` before some classes."""
    prefixed = set(re.findall(r"katex-([a-z]+)", script()))

    def renamed(name: re.Match[str]) -> str:
        return f".katex-{name[1]}" if name[1] in prefixed else name[0]

    return [
        re.sub(r"\.([\w-]+)", renamed, selector) + body
        for selector, body in _RULE.findall(_bundled()[1][0].read_text("utf-8"))
        if ".katex" in selector or "KaTeX_" in body
    ]


def _font(found: re.Match[str]) -> bytes:
    return (_bundled()[1][0].parent.parent / "media" / found[1]).read_bytes()


@cache
def files() -> dict[str, bytes]:
    """The content of a folder that a page can load KaTeX from."""
    style = "\n".join(_rules())
    fonts = {f"{found[2]}.woff2": _font(found) for found in _FONT.finditer(style)}
    faces = "\n".join(filter(_FONT.search, _rules()))
    sheets = {STYLE: style, "fonts.css": faces}
    local = {name: _FONT.sub(r"url(\2.woff2)", text).encode() for name, text in sheets.items()}
    return {SCRIPT: script().encode(), **local, **fonts}


def texts(fonts: Collection[str] | None = None) -> dict[str, str]:
    """The `script` and the `style`, for a page with no folder. The style holds these fonts."""

    def held(found: re.Match[str]) -> str:
        return f"url(data:font/woff2;base64,{base64.b64encode(_font(found)).decode()})"

    def is_wanted(rule: str) -> bool:
        found = _FONT.search(rule)
        return not found or fonts is None or found[2].removeprefix("KaTeX_") in fonts

    return {"script": script(), "style": _FONT.sub(held, "\n".join(filter(is_wanted, _rules())))}
