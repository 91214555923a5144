"""The part that asks for the support vectors."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from svmviz.core.errors import UserError
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import ClickTarget, Frame, Points
from svmviz.drawing.plane.points import places_of
from svmviz.questions.exercise import EXACT, MOST_LISTED
from svmviz.questions.optima import has_alpha_between
from svmviz.questions.part import Part
from svmviz.questions.writing import in_words


def rows_named(text: str, names: Sequence[str]) -> list[int]:
    """Of a list such as "A, B and D". Letter case counts only where it tells two names apart."""
    rows = {name.casefold(): k for k, name in enumerate(names)}
    rows |= {name: k for k, name in enumerate(names)}
    found = []
    for part in map(str.strip, re.split("[,;]", text.strip("{}()[] "))):
        for word in [part] if part.casefold() in rows else part.split():
            word = word if word.casefold() in rows else word.removesuffix(".")
            row = rows.get(word, rows.get(word.casefold()))
            if row is None and word.casefold() not in ("and", "&"):
                raise UserError(f"No point is called “{word}”.")
            found += [] if row is None else [row]
    return found


class SupportPart(Part):
    @property
    def stage(self) -> str:
        return "support"

    @property
    def prompt(self) -> str:
        return "Tap the support vectors, or type their names"

    @property
    def subject(self) -> str:
        return "The support vectors"

    def read(self, text: str) -> tuple[int, ...]:
        if not (rows := rows_named(text, self.exercise.names)):
            raise UserError("Pick a point.")
        return tuple(sorted(set(rows)))

    def written(self, answer: Sequence[int]) -> str:
        return ", ".join(self.exercise.names[k] for k in answer)

    @cached_property
    def touching(self) -> list[int]:
        """The points on or inside the margin, which some books all call support vectors."""
        exercise = self.exercise
        if not exercise.given:
            solution = exercise.solution
            return list(np.flatnonzero((solution.role_codes > 0) & (solution.bounds > 0)).tolist())
        # A line that separates has its margin at the nearest point, whatever its scale.
        heights = exercise.y * exercise.given_line.f(exercise.X)
        edge = heights.min() if heights.min() > 0 else 1
        return list(np.flatnonzero(heights <= edge * (1 + EXACT)).tolist())

    @property
    def support(self) -> list[int]:
        return self.touching if self.exercise.given else self.exercise.solution.support.tolist()

    def is_right(self, answer: tuple[int, ...]) -> bool:
        if list(answer) in (self.touching, self.support) or self.exercise.given:
            return list(answer) in (self.touching, self.support)
        solution = self.exercise.solution
        picked, least = np.isin(np.arange(len(solution.y)), answer), 1e-4 * solution.alpha.max()
        return has_alpha_between(solution, picked * least, np.where(picked, np.inf, 0))

    def why_not(self, answer: tuple[int, ...]) -> str:
        if outside := [self.exercise.names[k] for k in answer if k not in self.touching]:
            lie = "lie" if outside[1:] else "lies"
            return f"{in_words(outside)} {lie} outside the margin, and so cannot hold it."
        return "These do touch the margin, but they are not all that hold it."

    def key(self) -> str:
        names = [name.casefold() for name in self.exercise.names]
        if len(self.touching) > MOST_LISTED or len(self.written(self.touching)) > 200:
            raise UserError(f"There are too many support vectors to pick: at most {MOST_LISTED}.")
        if len(set(names)) < len(names) or set(",;") & set("".join(names)):
            raise UserError("The points need different names, without commas.")
        said = f"The support vectors are {self.written(self.support)}."
        if not (others := [k for k in self.touching if k not in self.support]):
            return said
        return f"{said} The margin also holds {self.written(others)}, so other answers count too."

    def drawn(self, seen: FrameContext, frame: Frame, knob: str, answer: Any, open: bool) -> Frame:
        """A tap on a point adds its name to the answer, or takes it out."""
        places, names = places_of(frame.main), self.exercise.names
        rows = enumerate(self.exercise.context.rows)
        placed = {k: places[row] for k, row in rows if row in places}
        rings = np.reshape([placed[k] for k in answer or () if k in placed], (-1, 2))
        targets = [ClickTarget(at.tolist(), {knob: names[k]}) for k, at in placed.items() if open]
        frame = frame.drawing([Points("chosen", rings, 1.3, name="your pick")])
        return replace(frame, main=replace(frame.main, targets=targets))
