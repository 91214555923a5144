"""What every question has. An answer is one short text, whether typed, drawn, tapped or chosen."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.errors import UserError
from svmviz.core.expressions.numbers import read_points
from svmviz.core.models.solution import Solution
from svmviz.decks.questions.typed import listed, plain
from svmviz.decks.slide import Slide
from svmviz.drawing.context import FrameContext
from svmviz.drawing.text.worked import Worked

MOST_LISTED = 30  # points whose α or ξ is asked for, and support vectors to pick
MOST_QUERIES = 6
EXACT = 1e-6  # relative


@dataclass(frozen=True, eq=False)
class Question(ABC):
    slide: Slide
    context: FrameContext  # with the slide's own settings

    stage: ClassVar[str] = "model"  # of the reveal, which shows the answer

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
    def options(self) -> list[tuple[str, Sequence[str]]]:
        """Groups to choose one from, each with its label."""
        return []

    @abstractmethod
    def read(self, text: str) -> Any:
        """The answer, or a UserError that says how to write one."""

    @abstractmethod
    def written(self, answer: Any) -> str:
        """In our own words, so that equal answers read the same, and no student's text shows."""

    @abstractmethod
    def is_right(self, answer: Any) -> bool: ...

    @abstractmethod
    def key(self) -> str:
        """A sentence with the right answer."""

    def check(self) -> None:
        """Raise a UserError if the slide cannot ask this."""
        self.key()

    @cached_property
    def solution(self) -> Solution:
        solution = self.context.needs_fit()
        if not isinstance(solution, Solution):
            raise UserError("This question is for two classes. Ask for a choice instead.")
        if not solution.certified:
            raise UserError("This fit has no certificate, so no answer is sure to be right.")
        return solution

    @cached_property
    def worked(self) -> Worked | None:
        return Worked.of(self.solution, self.context.notation)

    @cached_property
    def names(self) -> list[str]:
        """Of the points that are fitted."""
        return [self.context.data.name_of(row) for row in self.context.rows]

    @cached_property
    def queries(self) -> Floats:
        return query_points(self.context)

    @cached_property
    def query_names(self) -> list[str]:
        given = (*self.slide.queries, *[""] * len(self.queries))
        return [name or listed(at) for name, at in zip(given, self.queries, strict=False)]

    def f_of_queries(self) -> Floats:
        if not 1 <= len(self.queries) <= MOST_QUERIES:
            raise UserError(f"This needs 1 to {MOST_QUERIES} query points: rows with no class.")
        return self.solution.decision(self.context.data.units.apply(self.queries))

    @property
    def b_note(self) -> str:
        if self.solution.b_unique:
            return ""
        low, high = map(plain, self.solution.b_range)
        return f" Any {self.context.notation.b} from {low} to {high} is optimal, and counts."


def query_points(context: FrameContext) -> Floats:
    width = context.data.X.shape[1]
    return np.reshape(
        [at.values for at in read_points(context.settings.queries, width)], (-1, width)
    )
