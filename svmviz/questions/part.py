"""One thing that a question asks for. Its answer is a text: typed, drawn, tapped or chosen."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Frame
from svmviz.questions.exercise import Exercise


@dataclass(frozen=True, eq=False)
class Part(ABC):
    exercise: Exercise
    name: str  # what a scene's `ask` calls it

    @property
    def stage(self) -> str:
        """Of the reveal, which shows the answer."""
        return "model"

    @property
    def example(self) -> str:
        """Of how to type an answer."""
        return ""

    @property
    def prompt(self) -> str:
        """The label of the box to type in. There is no box without one."""
        return ""

    @property
    def subject(self) -> str:
        """The label of the line to write on, on paper."""
        return self.prompt

    @property
    def symbol(self) -> str:
        """Its short name, beside the other parts."""
        return self.name

    @property
    def options(self) -> list[tuple[str, Sequence[str]]]:
        """Groups to choose one from, each with its label."""
        return []

    @abstractmethod
    def read(self, text: str) -> Any:
        """The answer, or a UserError that says how to write one."""

    def reading(self, answer: Any) -> str:
        """How it was understood, as LaTeX."""
        return ""

    @abstractmethod
    def written(self, answer: Any) -> str:
        """In our own words, so that equal answers read the same, and no student's text shows."""

    @abstractmethod
    def is_right(self, answer: Any) -> bool: ...

    def why_not(self, answer: Any) -> str:
        """What is wrong with a wrong answer, without the right one."""
        return ""

    @abstractmethod
    def key(self) -> str:
        """A sentence with the right answer, or a UserError if this cannot be asked."""

    def drawn(self, seen: FrameContext, frame: Frame, knob: str, answer: Any, open: bool) -> Frame:
        """With the student's answer in the picture, which `seen` is the context of. While it is
        `open`, the picture writes the answer into this knob."""
        return frame
