"""What a question is about: the points, and their SVM or a classifier that is given."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmviz.core.analysis.classifiers import GivenClassifier
from svmviz.core.arrays import Floats, Ints
from svmviz.core.errors import UserError
from svmviz.core.models.solution import Solution
from svmviz.drawing.context import FrameContext
from svmviz.drawing.text.worked import Worked
from svmviz.questions.writing import listed, plain

MOST_LISTED = 30  # points whose α or ξ is asked for, and support vectors to pick
MOST_QUERIES = 6
EXACT = 1e-6  # relative


@dataclass(frozen=True, eq=False)
class Exercise:
    context: FrameContext  # with the settings and the axes under which it is asked
    query_labels: Sequence[str] = ()
    about: str = ""  # the name of one of several given classifiers

    @cached_property
    def solution(self) -> Solution:
        solution = self.context.needs_fit()
        if not isinstance(solution, Solution):
            raise UserError("This question is for two classes. Ask for a choice instead.")
        if not solution.certified:
            raise UserError("This fit has no certificate, so no answer is sure to be right.")
        return solution

    @cached_property
    def given(self) -> GivenClassifier | None:
        typed = self.context.typed_in
        named = [each for each in typed.classifiers if self.about in ("", each.name)]
        if len(named) > 1 or (self.about and not named):
            names = ", ".join(f"“{each.name}”" for each in typed.classifiers) or "none"
            raise UserError(f"Say with about = … which line is meant. The slide has {names}.")
        return named[0] if named else None

    @property
    def given_line(self) -> GivenClassifier:
        assert self.given
        if not self.given.line:
            raise UserError("Of a curve, ask for f or for the class.")
        return self.given

    @cached_property
    def worked(self) -> Worked | None:
        return None if self.given else Worked.of(self.solution, self.context.notation)

    @property
    def X(self) -> Floats:
        """The points that are fitted, in the data's own units."""
        return self.context.data.X[self.context.rows]

    @property
    def y(self) -> Ints:
        return self.context.data.y[self.context.rows]

    @cached_property
    def names(self) -> list[str]:
        return [self.context.data.name_of(row) for row in self.context.rows]

    @cached_property
    def query_names(self) -> list[str]:
        queries = self.context.typed_in.queries
        given = (*self.query_labels, *[""] * len(queries))
        return [name or listed(at) for name, at in zip(given, queries, strict=False)]

    def f(self, X: Floats) -> Floats:
        if not self.given:
            return self.solution.decision(self.context.data.units.apply(X))
        if not np.isfinite(f := self.given.f(X)).all():
            raise UserError("The given f has no value at one of the points.")
        return f

    def f_of_queries(self) -> Floats:
        queries = self.context.typed_in.queries
        if not 1 <= len(queries) <= MOST_QUERIES:
            raise UserError(f"This needs 1 to {MOST_QUERIES} query points: rows with no class.")
        return self.f(queries)

    @property
    def b_reach(self) -> float:
        """How far b can move either way, and stay optimal."""
        return 0 if self.given else self.solution.b_half_range

    @property
    def b_note(self) -> str:
        if self.given or self.solution.b_unique:
            return ""
        low, high = map(plain, self.solution.b_range)
        return f" Any {self.context.notation.b} from {low} to {high} is optimal, and counts."
