"""The lessons, in the order in which they are taught. Each is one file with one `LESSON`."""

from importlib import import_module
from importlib.util import find_spec

from svmviz.lessons.lesson import Lesson

_FILES = (
    "best_line",
    "margin",
    "plane",
    "support",
    "hulls",
    "soft_margin",
    "lift",
    "dual",
    "kernel",
    "representer",
    "beyond_vectors",
    "smo",
)
_FOUND = (
    import_module(f"{__name__}.{file}").LESSON for file in _FILES if find_spec(f"{__name__}.{file}")
)
LESSONS: dict[str, Lesson] = {lesson.name: lesson for lesson in _FOUND}
