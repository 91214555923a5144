"""Where the stage's files are."""

import hashlib
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

STATIC = Path(__file__).with_name("static")
PLOTLY = "plotly.min.js"


@cache
def stage_fingerprint() -> str:
    """Part of the files' address, so that a browser never keeps those of another release."""
    content = b"".join(file.name.encode() + file.read_bytes() for file in sorted(STATIC.iterdir()))
    return hashlib.sha256(content).hexdigest()[:10]


@cache
def plotly_version() -> str:
    return version("plotly")


def plotly_folder() -> Path:
    """Where the installed plotly package keeps plotly.min.js."""
    package = find_spec("plotly")
    assert package and package.origin
    return Path(package.origin).with_name("package_data")
