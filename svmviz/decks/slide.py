"""One slide, as it travels: from the reader to the stage, and back with each request about it."""

import hashlib
import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from svmviz.core.analysis.classifiers import LONGEST_NAME
from svmviz.core.errors import UserError
from svmviz.data.dataset import Dataset
from svmviz.decks.limits import MAX_CHOICES, MAX_EQUATIONS, MAX_SLIDES, MAX_TEXT
from svmviz.document import controls
from svmviz.document.controls import Control
from svmviz.document.fields import Choice, Field, Flag, Number, Several, Text, read_object, refusal
from svmviz.document.points import POINT_NAME, data_from_json, data_to_json
from svmviz.document.settings import Settings
from svmviz.document.viewpoint import Viewpoint
from svmviz.drawing.context import FrameContext
from svmviz.lessons import TITLES
from svmviz.questions.exercise import Exercise
from svmviz.questions.submitting import MOST_PARTS

ASKS = (
    "line",
    "support",
    "margin",
    "alpha",
    "w",
    "b",
    "objective",
    "slack",
    "distance",
    "f",
    "class",
    "choice",
)
# What Page Down can reveal, with the name of each step.
STAGES = {
    "model": "The boundary",
    "margins": "The margins",
    "support": "The support vectors",
    "alpha": "The multipliers",
    "answer": "The answer",  # of a question about a given classifier
    "solution": "The solution",
}
_OFFERED = (
    *(controls.KERNEL, *controls.KERNEL_TEXTS, controls.C, *controls.KERNEL_PARAMETERS),
    *(controls.EPSILON, controls.NU, controls.MULTICLASS, controls.toggle_of("balanced")),
    *(controls.select_of("hinge"), controls.number_input_of("bias")),
    *map(controls.text_input_of, ("line", "queries")),
    *(controls.select_of("measure"), controls.toggle_of("fade")),
)
# What `controls` can name. "tools" opens those of "Edit points".
CONTROLS: dict[str, tuple[Control, ...]] = {
    **{each.name: tuple(c for c in _OFFERED if c.name == each.name) for each in _OFFERED},
    "hard": (controls.HARD,),
    "tools": (),
}
TITLE, TEXT = Text(200), Text(MAX_TEXT)


@dataclass(frozen=True)
class Asks:
    """One part or a list of them, which is kept as text with commas."""

    optional: bool = False

    def read(self, name: str, value: object) -> str:
        if value == "" and self.optional:
            return ""
        listed = value.split(",") if isinstance(value, str) else value
        if not isinstance(listed, list) or not 1 <= len(listed) <= MOST_PARTS:
            raise refusal(name, f"one thing to ask for, or a list of up to {MOST_PARTS}", value)
        found = [Choice(ASKS).read(name, each) for each in listed]
        if len(set(found)) < len(found):
            raise refusal(name, "a list of different parts", value)
        return ",".join(found)


class _Label:
    """A place, and the words to write there."""

    def read(self, name: str, value: object) -> tuple[Any, ...]:
        if not isinstance(value, list | tuple) or len(value) not in (2, 3):
            raise refusal(name, 'a place and its words, such as [1, 2, "a gap"]', value)
        place = (Number(-1e100, 1e100).read("A label's place", each) for each in value[:-1])
        return (*place, Text(60).read("A label", value[-1]))


FIELDS: dict[str, Field] = {
    **dict.fromkeys(("deck", "id", "title", "heading"), TITLE),
    **dict.fromkeys(("text", "solution", "notes", "macros"), TEXT),
    "mistakes": Several(TEXT, 0, MAX_SLIDES),
    "equations": Several(TITLE, 0, MAX_EQUATIONS),
    "incremental": Flag(),
    "choices": Several(TEXT, 0, MAX_CHOICES),
    "right": Several(Number(0, MAX_CHOICES - 1, whole=True), 0, MAX_CHOICES),
    "picture": Flag(),
    "second": Flag(),
    "queries": Several(POINT_NAME, 0, 100),
    "controls": Several(Choice(CONTROLS), 0, len(CONTROLS)),
    "ask": Asks(optional=True),
    "about": Text(LONGEST_NAME),
    "labels": Several(_Label(), 0, 30),
    "reveal": Several(Choice(STAGES), 0, len(STAGES)),
    "vary": Flag(),
    "student": TITLE,
    "another": Number(0, 1e9, whole=True),
    "example": Text(1000),
    "polled": Flag(),
    "lesson": Choice(("", *TITLES)),
    "steps": Several(Number(1, 99, whole=True), 0, 99),
}


@dataclass(frozen=True, eq=False)
class Slide:
    """A request for a frame leaves out the texts and the points, which it does not need."""

    deck: str = ""  # the deck's name in an address
    id: str = ""  # the slide's
    title: str = ""  # as plain text
    heading: str = ""  # this and the next three are Markdown
    text: str = ""
    solution: str = ""
    notes: str = ""  # the lecturer's, which only the printed key has
    macros: str = ""
    equations: tuple[str, ...] = ()  # the deck's labels, whose places are their equations' numbers
    incremental: bool = False  # whether its lists come one item at a time
    mistakes: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    right: tuple[int, ...] = ()  # of the choices, counted from 0
    picture: bool = False
    second: bool = False  # whether it has the second view too
    settings: Settings = field(default_factory=Settings)
    data: Dataset | None = None
    viewpoint: Viewpoint = field(default_factory=Viewpoint)
    queries: tuple[str, ...] = ()  # the names of the query points
    controls: tuple[str, ...] = ()
    labels: tuple[tuple[Any, ...], ...] = ()  # in the picture: each a place, and then its words
    ask: str = ""
    about: str = ""  # the name of the given classifier that is asked about
    reveal: tuple[str, ...] = ()
    vary: bool = False  # whether it is the model for other problems
    student: str = ""  # whose problem this is, or is to be
    another: int = 0  # which of theirs, if it is not the one that is set
    example: str = ""  # once it is a variant, the slot of the slide that it was made from
    polled: bool = False  # a phone's copy in a room, which only takes an answer
    lesson: str = ""  # one of ours, which it shows in place of a scene
    steps: tuple[int, ...] = ()  # of that lesson, counted from 1

    @property
    def key(self) -> str:
        """What a document has as its `lesson`."""
        return f"{self.deck}/{self.id}"

    @property
    def parts(self) -> list[str]:
        """Of its question."""
        return list(filter(None, self.ask.split(",")))

    @cached_property
    def exercise(self) -> Exercise:
        """Its own points and their fit, which its question and its words share."""
        if not self.data:
            raise UserError("It needs points.")
        context = FrameContext(self.settings, self.data, self.viewpoint)
        return Exercise(context, self.queries, self.about)

    @property
    def version(self) -> str:
        """Of its question. Answers to another version of it are void."""
        return self._digest(("settings", "data", "ask", "about", "choices"))

    @property
    def stages(self) -> tuple[str, ...]:
        """Those of `reveal` that this copy can turn to."""
        return () if self.polled else self.reveal

    @property
    def slot(self) -> str:
        """Work on a slide outlasts a change to its words, but not one to its scene or question."""
        digest = self._digest((*_DECISIVE, *["about"] * bool(self.about)))
        return f"{self.example or f'slide {self.key}'} {digest}"

    def _digest(self, names: tuple[str, ...]) -> str:
        parts = {name: part for name, part in self.to_json().items() if name in names}
        usual = Settings().to_json()
        chosen = {name: value for name, value in parts["settings"].items() if value != usual[name]}
        text = json.dumps(parts | {"settings": chosen}, sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()[:12]

    def to_json(self) -> dict[str, Any]:
        viewpoint = {k: v for k, v in self.viewpoint.to_json().items() if k in _LOOKS}
        return {name: getattr(self, name) for name in FIELDS} | {
            "settings": self.settings.to_json(),
            "data": self.data and data_to_json(self.data),
            "viewpoint": viewpoint,
        }

    @classmethod
    def from_json(cls, value: object) -> "Slide":
        given = read_object("slide", value, (*FIELDS, "settings", "data", "viewpoint"))
        return cls(
            **{name: FIELDS[name].read(name, given[name]) for name in given.keys() & FIELDS},
            settings=Settings.from_json(given.get("settings", {})),
            data=None if given.get("data") is None else data_from_json(given["data"]),
            viewpoint=Viewpoint.from_json(given.get("viewpoint", {})),
        )


_LOOKS = ("box", "stretch", "camera")
_DECISIVE = ("settings", "data", "ask", "reveal", "right", "lesson", "steps", "picture")
