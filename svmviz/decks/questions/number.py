"""The questions for a number or a vector: the margin, α, w, b, the objective, ξ and f."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.errors import UserError
from svmviz.core.expressions.numbers import Numbers, indexed, labelled, read_numbers, weight_places
from svmviz.decks.questions.optima import has_alpha_between
from svmviz.decks.questions.question import EXACT, MOST_LISTED, Question
from svmviz.decks.questions.typed import listed

LETTERS = {
    "alpha": ("α", "alpha", "a", "λ", "lambda"),
    "slack": ("ξ", "xi", "ζ", "zeta", "slack"),
    "f": ("f",),
    "margin": ("margin", "width", "m", "d", "γ", "gamma", "ρ", "rho"),
    "objective": ("objective", "J", "L", "P"),
}


class NumberQuestion(Question):
    """A number or a vector, in the slide's notation."""

    stage = "alpha"

    @property
    def example(self) -> str:
        return "3/7 or sqrt(5)" if len(self.values) == 1 else "3/7, 0.9, …"

    @property
    def symbol(self) -> str:
        notation, ask = self.context.notation, self.slide.ask
        names = {"margin": f"The margin {notation.margin_name}", "objective": "The objective"}
        symbols = {"alpha": "α", "slack": "ξ", "f": "f", "w": notation.w, "b": notation.b}
        return names.get(ask) or symbols.get(ask, ask)

    @property
    def of(self) -> str:
        names = {"alpha": self.names, "slack": self.names, "f": self.query_names}
        return f" of {', '.join(names[self.slide.ask])}" if self.slide.ask in names else ""

    @property
    def prompt(self) -> str:
        return self.symbol + self.of

    @cached_property
    def values(self) -> Floats:
        solution, notation, ask = self.solution, self.context.notation, self.slide.ask
        if ask in ("alpha", "slack") and len(self.names) > MOST_LISTED:
            raise UserError(f"This can be asked of at most {MOST_LISTED} points.")
        if ask == "w" and solution.w is None:
            raise UserError("w can be asked for under the kernels linear, lift and phi.")
        if ask == "margin" and solution.flat:
            raise UserError("Here w = 0, so there is no margin to ask for.")
        found = {
            "margin": notation.margin_share * (solution.margin or 0),
            "alpha": notation.scale * solution.alpha,
            "w": solution.w,
            "b": solution.b,
            "objective": notation.scale * (solution.primal or 0),
            "slack": np.where(solution.violating, solution.slack, 0),
        }
        return np.atleast_1d(np.asarray(self.f_of_queries() if ask == "f" else found[ask], float))

    def read(self, text: str) -> Numbers:
        count, ask = len(self.values), self.slide.ask
        letters = LETTERS.get(ask, ())
        places: dict[str, Sequence[int]] = dict.fromkeys(letters, range(count))
        if ask in ("w", "b"):
            places = weight_places(count if ask == "w" else 0, bias=ask == "b")
        owners = self.query_names if ask == "f" else self.names if self.of else []
        for k in range(len(owners)):
            places |= dict.fromkeys(indexed(letters, k + 1), (k,))
        for k, name in enumerate(owners):
            places |= dict.fromkeys([*indexed(letters, name), *[name] * name[0].isalpha()], (k,))
        names = labelled(places, ", ".join(owners) or self.symbol)
        return read_numbers(text, count, "The answer", names)

    def written(self, answer: Numbers) -> str:
        return listed(answer.values)

    def is_right(self, answer: Numbers) -> bool:
        solution, ask = self.solution, self.slide.ask
        floor = 1.0 if ask in ("b", "f", "slack") else 0
        room = answer.leeway + EXACT * max(float(np.abs(self.values).max()), floor)
        low, high = answer.values - room, answer.values + room
        if ask == "alpha":
            scale = self.context.notation.scale
            return has_alpha_between(solution, low / scale, high / scale)
        # Where b has an interval, these follow it. Each value allows some of the shifts of b.
        if ask == "slack":
            unclipped = 1 - solution.y * solution.f
            ends = solution.y * (unclipped - np.array([np.where(low > 0, low, -np.inf), high]))
        elif ask in ("b", "f"):
            ends = np.array([low, high]) - self.values
        else:
            return bool(((low <= self.values) & (self.values <= high)).all())
        if ask == "slack" and (high < 0).any():
            return False
        reach = solution.b_half_range
        return bool(max(ends.min(axis=0).max(), -reach) <= min(ends.max(axis=0).min(), reach))

    def key(self) -> str:
        ask, text = self.slide.ask, listed(self.values)
        exact = self.worked.answers() if self.worked else {}
        text = exact.get("α" if ask == "alpha" else ask, text)
        about = f" ≈ {self.values[0]:.4g}" if "√" in text and len(self.values) == 1 else ""
        said = f"{self.symbol} = {text}{about}{self.of.replace(' of ', ', for ', 1)}."
        if ask == "alpha" and not self.solution.alpha_unique:
            return f"{said} Other α give the same boundary, and count too."
        return said + (self.b_note if ask in ("b", "f", "slack") else "")


class MarginQuestion(NumberQuestion):
    stage = "margins"
