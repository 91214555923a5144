"""The lessons, in the order in which they are taught.

Each is a file with one `LESSON`, named as its key with _ for -. It is imported when it is opened.
"""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from svmviz.document.notation import Notation
    from svmviz.lessons.kit.lesson import Lesson

TITLES = {
    "best-line": "Which line is best?",
    "margin": "The margin is {terms.margin_name}",
    "plane": "Three features: a plane",
    "support": "A few points hold it all",
    "hulls": "Bridging the hulls",
    "soft-margin": "The soft margin",
    "lift": "Lift the points",
    "dual": "The dual: forces",
    "kernel": "The kernel trick",
    "representer": "A sum of bumps",
    "beyond-vectors": "Beyond vectors",
    "smo": "Solving it: SMO",
    "pegasos": "Gradient descent by hand",
    "losses": "Why the hinge?",
    "choosing": "Choosing {terms.penalty} and {terms.width}",
    "many-classes": "More than two classes",
    "regression": "Regression in a tube",
    "one-class": "One class",
}


def title_of(name: str, terms: "Notation") -> str:
    return TITLES[name].format(terms=terms)


class _Lessons(Mapping[str, "Lesson"]):
    def __getitem__(self, name: str) -> "Lesson":
        if name not in TITLES:
            raise KeyError(name)
        lesson: Lesson = import_module(f"{__name__}.{name.replace('-', '_')}").LESSON
        return lesson

    def __iter__(self) -> Iterator[str]:
        return iter(TITLES)

    def __len__(self) -> int:
        return len(TITLES)


LESSONS = _Lessons()
