"""The question for the boundary, which is typed at any scale or drawn through two handles."""

import re
from functools import cached_property

import numpy as np

from svmviz.core.analysis.rivals import Line
from svmviz.core.arrays import Floats
from svmviz.core.errors import UserError
from svmviz.core.expressions.equations import read_equation
from svmviz.core.expressions.numbers import read_numbers
from svmviz.decks.questions.question import EXACT, Question
from svmviz.decks.questions.typed import plain
from svmviz.drawing.marks.boxes import around

# How far a line may be off: its direction in radians, and its place in halves of the picture.
LINE_LEEWAY = {"exact": EXACT, "rounded": 0.01, "drawn": 0.06}
DRAWN = re.compile(r"through \((.*?)\) and \((.*)\)")


class LineQuestion(Question):
    @property
    def example(self) -> str:
        return "2 x1 - x2 = 1/2"

    @property
    def prompt(self) -> str:
        how = "Drag the squares, or type" if self.context.data.planar else "Type"
        return f"{how} an equation, or {self.context.notation.w} and {self.context.notation.b}"

    @property
    def subject(self) -> str:
        return "The boundary"

    def read(self, text: str) -> tuple[Line, str]:
        if (ends := self.ends(text)) is None:
            found = read_equation(text, self.context.data.features).coefficients
            if found is None:
                raise UserError("That is no equation of a line. Write one such as 2 x1 - x2 = 1/2.")
            return Line(found[:-1], found[-1]), "rounded" if "." in text else "exact"
        w = (ends[1] - ends[0])[::-1] * [1, -1]
        if not w.any():
            raise UserError("A line needs two different points.")
        return Line(w, -float(w @ ends[0])), "drawn"

    def ends(self, text: str) -> Floats | None:
        """The two points of a line that was drawn."""
        if not (found := DRAWN.fullmatch(text.strip())) or not self.context.data.planar:
            return None
        return np.array([read_numbers(part, 2).values for part in found.groups()])

    def written(self, answer: tuple[Line, str]) -> str:
        line = answer[0]
        scale = line.w[np.abs(line.w) > 1e-9 * np.abs(line.w).max()][0]
        terms = [
            f"{'−' if x < 0 else '+'} {'' if plain(abs(x)) == '1' else f'{plain(abs(x))} '}{name}"
            for x, name in zip((line.w / scale).round(12), self.context.data.features, strict=True)
            if x
        ]
        return f"{' '.join(terms)[2:]} = {plain(-line.b / scale)}"

    @cached_property
    def best(self) -> Line:
        """In the data's own units."""
        solution, units = self.solution, self.context.data.units
        if not solution.kernel.linear or solution.flat or solution.w is None:
            raise UserError('A line is the answer only under kernel = "linear", and if w is not 0.')
        w = solution.w / units.spread
        return Line(w, solution.b - float(w @ units.center))

    def is_right(self, answer: tuple[Line, str]) -> bool:
        (line, how), best, data = answer, self.best, self.context.data
        box = self.slide.viewpoint.box if data.planar else None
        box = around(data.X) if box is None else box
        center, half = box.mean(axis=0), np.ptp(box, axis=0) / 2
        size, best_size = (float(np.linalg.norm(each.w * half)) for each in (line, best))
        size *= 1 if (line.w * half) @ (best.w * half) >= 0 else -1
        turn = float(np.linalg.norm((line.w / size - best.w / best_size) * half))
        shift = abs(float(line(center)) / size - float(best(center)) / best_size)
        shift -= self.solution.b_half_range / best_size
        # However narrow the street is, the line must stay within it.
        clear = np.abs(best(data.X)) >= 1 - EXACT + self.solution.b_half_range
        sides = np.sign(line(data.X) / size) == np.sign(best(data.X))
        return max(turn, shift) <= LINE_LEEWAY[how] and bool(sides[clear].all())

    def key(self) -> str:
        best = self.written((self.best, ""))
        exact = None if self.context.data.scaling else self.worked
        usual = self.context.data.features == ("x₁", "x₂", "x₃")[: len(self.best.w)]
        line = exact.answers()["boundary"] if exact and usual else best
        return f"The boundary is {line}.{self.b_note}"
