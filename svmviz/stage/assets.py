"""The stage's files, and the description of a stage that its browser code is built from."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from svmviz.core.fitting import MAX_POINTS
from svmviz.drawing.styles import PALETTES, STYLES
from svmviz.lessons.lesson import MAX_LESSON_POINTS, Action, Lesson
from svmviz.state.controls import EXPLORE_ROWS, Control
from svmviz.state.settings import PREPARATION, SOURCE
from svmviz.state.source import source_defaults

STATIC = Path(__file__).with_name("static")


def plotly_folder() -> Path:
    """Where the installed plotly package keeps plotly.min.js."""
    package = find_spec("plotly")
    assert package and package.origin
    return Path(package.origin).with_name("package_data")


def looks() -> dict[str, Any]:
    return {"palettes": PALETTES, "styles": {name: vars(style) for name, style in STYLES.items()}}


def layout(lesson: Lesson | None) -> dict[str, Any]:
    """The controls and limits of Explore's stage, or of a lesson's."""
    rows: Sequence[Sequence[Control | Action]] = lesson.rows if lesson else EXPLORE_ROWS
    return looks() | {
        "lesson": lesson and lesson.name,
        "challenge": lesson and lesson.challenge,
        "editable": lesson.editable if lesson else True,
        "maxPoints": MAX_LESSON_POINTS if lesson else MAX_POINTS,
        "rows": [[_item(item) for item in row] for row in rows],
        "source": SOURCE,
        "sources": source_defaults(),
        "preparation": PREPARATION,
    }


def _item(item: Control | Action) -> dict[str, Any]:
    return item.to_json() if isinstance(item, Control) else {"kind": "Action", "label": item.label}
