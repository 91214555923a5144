"""Where the stage's files are, and which of them a host needs."""

import hashlib
import posixpath
import re
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from svmviz.katex import files as katex

WEB = Path(__file__).parent
PLOTLY = "plotly.min.js"
PREFIX = "svmviz/"
# Biome formats every import so that it ends a line in this way.
_IMPORT = re.compile(r'^((?:import .*|}) from )"(\.[^"]+)";$', re.MULTILINE)


def files() -> dict[str, bytes]:
    """Every module and style sheet by its path in this folder, and KaTeX's files in `katex/`."""
    found = sorted([*WEB.rglob("*.js"), *WEB.rglob("*.css")])
    own = {file.relative_to(WEB).as_posix(): file.read_bytes() for file in found}
    own["styles/stage.css"] = style().encode()  # with its imports in it, which saves their requests
    return own | {f"katex/{name}": content for name, content in katex.files().items()}


@cache
def modules(*entries: str) -> dict[str, str]:
    """The code of these modules and of all that they import, each after its own imports.

    It is for hosts that have no folder to load from. So an import names its module as
    "svmviz/<path>", which an import map or the notebook's loader turns into an address.
    """
    found: dict[str, str] = {}

    def add(path: str) -> None:
        def absolute(match: re.Match[str]) -> str:
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(path), match[2]))
            add(imported)
            return f'{match[1]}"{PREFIX}{imported}";'

        if path not in found:
            found[path] = _IMPORT.sub(absolute, (WEB / path).read_text("utf-8"))

    for entry in entries:
        add(entry)
    return found


def style_sheets() -> list[str]:
    """The paths of the sheets that `styles/stage.css` imports, in its order."""
    names = re.findall(r'@import "(.+)";', (WEB / "styles/stage.css").read_text("utf-8"))
    return [f"styles/{name}" for name in names]


def style() -> str:
    """The stage's style sheets as one text."""
    return "\n".join((WEB / path).read_text("utf-8") for path in style_sheets())


@cache
def stage_fingerprint() -> str:
    """Part of the files' address, so that a browser never keeps those of another release."""
    content = b"".join(path.encode() + file for path, file in files().items())
    return hashlib.sha256(content).hexdigest()[:10]


@cache
def plotly_version() -> str:
    return version("plotly")


def plotly_folder() -> Path:
    """Where the installed plotly package keeps plotly.min.js."""
    package = find_spec("plotly")
    assert package and package.origin
    return Path(package.origin).with_name("package_data")
