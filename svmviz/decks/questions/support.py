"""The question for the support vectors."""

import re
from collections.abc import Sequence

import numpy as np

from svmviz.core.errors import UserError
from svmviz.decks.questions.optima import has_alpha_between
from svmviz.decks.questions.question import MOST_LISTED, Question


class SupportQuestion(Question):
    stage = "support"

    @property
    def prompt(self) -> str:
        return "Tap the support vectors, or type their names"

    @property
    def subject(self) -> str:
        return "The support vectors"

    def read(self, text: str) -> tuple[int, ...]:
        rows = {name.casefold(): k for k, name in enumerate(self.names)}
        parts = [part.strip() for part in re.split("[,;]", text.strip("{}() "))]
        words = [w for part in parts for w in ([part] if part.casefold() in rows else part.split())]
        words = [word for word in words if word.casefold() in rows or word not in ("and", "&")]
        if strange := [word for word in words if word.casefold() not in rows]:
            raise UserError(f"No point is called “{strange[0]}”.")
        if not words:
            raise UserError("Pick a point.")
        return tuple(sorted({rows[word.casefold()] for word in words}))

    def written(self, answer: Sequence[int]) -> str:
        return ", ".join(self.names[k] for k in answer)

    @property
    def touching(self) -> list[int]:
        """The points on or inside the margin, which some books all call support vectors."""
        return list(np.flatnonzero((self.solution.role_codes > 0) & (self.solution.bounds > 0)))

    def is_right(self, answer: tuple[int, ...]) -> bool:
        solution = self.solution
        picked = np.isin(np.arange(len(self.names)), answer)
        if list(answer) in (self.touching, solution.support.tolist()):
            return True
        least = 1e-4 * solution.alpha.max()
        return has_alpha_between(solution, picked * least, np.where(picked, np.inf, 0))

    def key(self) -> str:
        names, support = [name.casefold() for name in self.names], self.solution.support.tolist()
        if len(self.touching) > MOST_LISTED or len(self.written(self.touching)) > 200:
            raise UserError(f"There are too many support vectors to pick: at most {MOST_LISTED}.")
        if len(set(names)) < len(names) or re.search("[,;]", "".join(names)):
            raise UserError("The points need different names, without commas.")
        said = f"The support vectors are {self.written(support)}."
        if not (others := [k for k in self.touching if k not in support]):
            return said
        return f"{said} The margin also holds {self.written(others)}, so other answers count too."
