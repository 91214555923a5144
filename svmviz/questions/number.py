"""The parts that ask for a number or a vector: the margin, α, w, b, the objective, ξ, d and f."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.errors import UserError
from svmviz.core.expressions.numbers import Numbers, indexed, labelled, read_numbers, weight_places
from svmviz.core.expressions.tokens import Names
from svmviz.drawing.text import classifiers
from svmviz.questions.diagnosis import diagnosis
from svmviz.questions.exercise import EXACT, MOST_LISTED
from svmviz.questions.optima import has_alpha_between
from svmviz.questions.part import Part
from svmviz.questions.writing import listed

# What a student may call each. The first is what we do.
LETTERS = {
    "alpha": ("α", "alpha", "a", "λ", "lambda"),
    "slack": ("ξ", "xi", "ζ", "zeta", "slack"),
    "distance": ("d", "distance", "r"),
    "f": ("f",),
    "margin": ("margin", "width", "m", "d", "γ", "gamma", "ρ", "rho"),
    "objective": ("objective", "J", "L", "P"),
}
OF_EACH_POINT = ("alpha", "slack", "distance")


class NumberPart(Part):
    """In the exercise's notation."""

    @property
    def stage(self) -> str:
        return "margins" if self.name == "margin" else "alpha"

    @property
    def example(self) -> str:
        return "3/7 or √5" if len(self.values) == 1 else "3/7, 0.9, …"

    @property
    def symbol(self) -> str:
        terms = self.exercise.context.notation
        return {"w": terms.w, "b": terms.b}.get(self.name) or LETTERS[self.name][0]

    @property
    def title(self) -> str:
        terms = self.exercise.context.notation
        if self.name == "margin" and self.to_nearest:
            twice = "" if terms.half_margin else "twice "
            return f"The margin ({twice}the distance to the nearest point)"
        titles = {"margin": f"The margin {terms.margin_name}", "objective": "The objective"}
        return {**titles, "distance": "The distance"}.get(self.name, self.symbol)

    @property
    def owners(self) -> list[str]:
        """The points that its numbers belong to."""
        if self.name == "f":
            return self.exercise.query_names
        return self.exercise.names if self.name in OF_EACH_POINT else []

    @property
    def prompt(self) -> str:
        return f"{self.title} of {', '.join(self.owners)}" if self.owners else self.title

    @property
    def to_nearest(self) -> bool:
        """Whether a given line separates the points, and so has a margin at any scale."""
        exercise = self.exercise
        return bool(exercise.given and not exercise.given.wrong(exercise.X, exercise.y).any())

    @cached_property
    def values(self) -> Floats:
        if len(self.owners) > MOST_LISTED:
            raise UserError(f"This can be asked of at most {MOST_LISTED} points.")
        if self.name == "f":
            return self.exercise.f_of_queries()
        found = self._of_given() if self.exercise.given else self._of_svm()
        return np.atleast_1d(np.asarray(found, float))

    def _of_svm(self) -> Floats | float:
        solution, terms = self.exercise.solution, self.exercise.context.notation
        if self.name in ("margin", "distance") and (solution.flat or not solution.norm):
            raise UserError(f"Here {terms.w} = 0, so there is no {self.name} to ask for.")
        found = {
            "margin": terms.margin_share * (solution.margin or 0),
            "distance": np.abs(solution.f) / (solution.norm or 1),
            "alpha": terms.scale * solution.alpha,
            "w": solution.w,
            "b": solution.b,
            "objective": terms.scale * (solution.primal or 0),
            "slack": np.where(solution.violating, solution.slack, 0),
        }[self.name]
        if found is None:
            raise UserError(f"{terms.w} can be asked for under the kernels linear, lift and phi.")
        if self.name == "distance" and not solution.b_unique:
            raise UserError(f"Here {terms.b} is not unique, and so the distances are not.")
        return found  # type: ignore[return-value]

    def _of_given(self) -> Floats | float:
        exercise, given = self.exercise, self.exercise.given_line
        context, X, y = exercise.context, exercise.X, exercise.y
        assert given.line
        if self.name == "alpha":
            if not np.allclose(given.f(X), exercise.solution.f, atol=1e-6):
                raise UserError("Only the SVM has multipliers, and the given f is not the SVM's.")
            return self._of_svm()
        if self.name == "margin" and self.to_nearest:
            return classifiers.margin_of(context, given)
        if self.name == "objective":
            if not np.isfinite(objective := classifiers.objective_of(context, given)):
                raise UserError("The given line has slack, which a hard margin does not allow.")
            return objective
        return {  # type: ignore[return-value]
            "margin": 2 * context.notation.margin_share / given.scaled(context.data.units).norm,
            "distance": classifiers.distances(context, given, X),
            "w": given.line.w,
            "b": given.line.b,
            "slack": given.slack(X, y),
        }[self.name]

    @cached_property
    def _names(self) -> Names:
        count, letters = len(self.values), LETTERS.get(self.name, ())
        places: dict[str, Sequence[int]] = dict.fromkeys(letters, range(count))
        if not letters:
            places = weight_places(count if self.name == "w" else 0, bias=self.name == "b")
        for k in range(len(self.owners)):
            places |= dict.fromkeys(indexed(letters, k + 1), (k,))
        for k, name in enumerate(self.owners):
            alone = [name] if name[0].isalpha() else []
            places |= dict.fromkeys([*indexed(letters, name), *alone], (k,))
        return labelled(places, ", ".join([self.symbol, *self.owners]))

    def read(self, text: str) -> Numbers:
        sparse = self.name in ("alpha", "slack")
        return read_numbers(text, len(self.values), "The answer", self._names, sparse)

    def reading(self, answer: Numbers) -> str:
        return answer.latex

    def written(self, answer: Numbers) -> str:
        return listed(answer.values)

    def room(self, answer: Numbers) -> Floats:
        """How far each of its numbers may be off."""
        floor = 1.0 if self.name in ("b", "f", "slack") else 0
        return answer.leeway + EXACT * max(float(np.abs(self.values).max()), floor)

    def is_right(self, answer: Numbers) -> bool:
        exercise, room = self.exercise, self.room(answer)
        low, high = answer.values - room, answer.values + room
        if self.name == "alpha":
            scale = exercise.context.notation.scale
            return has_alpha_between(exercise.solution, low / scale, high / scale)
        reach = exercise.b_reach
        if not reach or self.name not in ("b", "f", "slack"):
            return bool(((low <= self.values) & (self.values <= high)).all())
        # Where b has an interval, these follow it. Each value allows some of the shifts of b.
        ends = np.array([low, high]) - self.values
        if self.name == "slack":
            unclipped = 1 - exercise.y * exercise.solution.f
            ends = exercise.y * (unclipped - np.array([np.where(low > 0, low, -np.inf), high]))
            if (high < 0).any():
                return False
        return bool(max(ends.min(axis=0).max(), -reach) <= min(ends.max(axis=0).min(), reach))

    def why_not(self, answer: Numbers) -> str:
        near = np.abs(answer.values - self.values) <= self.room(answer)
        off = [name for name, right in zip(self.owners, near, strict=False) if not right]
        return diagnosis(self.name, self.exercise, answer.values, self.values, off)

    @property
    def exact_text(self) -> str:
        worked = self.exercise.worked
        exact = worked.answers() if worked else {}
        return exact.get("α" if self.name == "alpha" else self.name) or listed(self.values)

    def key(self) -> str:
        values, text = self.values, self.exact_text
        about = f" ≈ {values[0]:.4g}" if "√" in text and len(values) == 1 else ""
        owners = f", for {', '.join(self.owners)}" if self.owners else ""
        said = f"{self.title} = {text}{about}{owners}."
        if self.name == "alpha" and not self.exercise.solution.alpha_unique:
            return f"{said} Other α give the same boundary, and count too."
        return said + (self.exercise.b_note if self.name in ("b", "f", "slack") else "")
