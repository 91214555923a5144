"""Where the stage's files are."""

from importlib.util import find_spec
from pathlib import Path

STATIC = Path(__file__).with_name("static")


def plotly_folder() -> Path:
    """Where the installed plotly package keeps plotly.min.js."""
    package = find_spec("plotly")
    assert package and package.origin
    return Path(package.origin).with_name("package_data")
