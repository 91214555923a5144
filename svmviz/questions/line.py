"""The parts that ask for a line, which is typed at any scale or drawn through two handles."""

import math
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from svmviz.core.analysis.classifiers import THROUGH, GivenClassifier, read_classifier
from svmviz.core.analysis.rivals import Line
from svmviz.core.errors import UserError
from svmviz.core.expressions.tree import Number, Operation, walk
from svmviz.core.models.solution import Solution
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Frame, Mark, Path, Points, Writes
from svmviz.drawing.marks.boxes import around
from svmviz.drawing.plane.classifiers import Canvas
from svmviz.drawing.text.classifiers import margin_of, reading_of
from svmviz.drawing.text.numbers import number
from svmviz.questions.exercise import EXACT
from svmviz.questions.part import Part
from svmviz.questions.writing import equation, in_words, plain, tidy_scale

# How far a line may be off: its direction in radians, and its place in halves of the picture.
ROUNDED, DRAWN = 0.01, 0.06
NEARLY = 0.95  # of the widest margin, which a line that is drawn freely must reach


def own_line(solution: Solution, context: FrameContext) -> GivenClassifier:
    """A linear SVM's line, in the data's own units."""
    if not solution.kernel.linear or solution.flat or solution.w is None:
        raise UserError('A line is the answer only under kernel = "linear", and if it is not flat.')
    units = context.data.units
    w = solution.w / units.spread
    return GivenClassifier(Line(w, solution.b - float(w @ units.center)))


class LinePart(Part):
    """The SVM's boundary."""

    @property
    def example(self) -> str:
        return "2 x1 - x2 = 1/2"

    @property
    def prompt(self) -> str:
        context = self.exercise.context
        how = "Drag the squares, or type" if context.data.planar else "Type"
        return f"{how} an equation, or {context.notation.w} and {context.notation.b}"

    @property
    def subject(self) -> str:
        return "The boundary"

    def read(self, text: str) -> GivenClassifier:
        """Which side is which class is no part of the answer."""
        found = read_classifier(text, self.exercise.context.data.features)
        if not found.line:
            raise UserError("That is no equation of a line. Write one such as 2 x1 - x2 = 1/2.")
        return replace(found, f=found.distance).facing(self.exercise.X, self.exercise.y)

    def reading(self, answer: GivenClassifier) -> str:
        return reading_of(answer, self.exercise.context.notation)

    def written(self, answer: GivenClassifier) -> str:
        return equation(answer.distance, self.exercise.context.data.features)

    @cached_property
    def best(self) -> GivenClassifier:
        return own_line(self.exercise.solution, self.exercise.context)

    def is_right(self, answer: GivenClassifier) -> bool:
        line, best, context = answer.distance, self.best.f, self.exercise.context
        assert isinstance(best, Line)
        reach, X = self.exercise.solution.b_half_range, context.data.X
        box = context.viewpoint.box if context.data.planar else None
        box = around(X) if box is None else box
        center, half = box.mean(axis=0), np.ptp(box, axis=0) / 2
        size, best_size = (math.hypot(*(each.w * half)) for each in (line, best))
        size *= 1 if (line.w * half) @ (best.w * half) >= 0 else -1
        turn = math.hypot(*((line.w / size - best.w / best_size) * half))
        shift = abs(float(line(center)) / size - float(best(center)) / best_size)
        # However narrow the street is, the line must stay within it.
        clear = np.abs(best(X)) >= 1 - EXACT + reach
        sides = np.sign(line(X) / size) == np.sign(best(X))
        return max(turn, shift - reach / best_size) <= _leeway(answer) and bool(sides[clear].all())

    def why_not(self, answer: GivenClassifier) -> str:
        exercise = self.exercise
        X, y, names = exercise.X, exercise.y, exercise.names
        wrong = np.flatnonzero(answer.wrong(X, y) & ~self.best.wrong(X, y)).tolist()
        if len(wrong) > 3:
            return f"{len(wrong)} points are on the wrong side."
        if wrong:
            named = in_words([names[k] for k in wrong])
            subject = f"Points {named} are" if wrong[1:] else f"Point {named} is"
            touched = not answer.f(X[wrong]).any()
            return f"{subject} on {'the line itself' if touched else 'the wrong side'}."
        if exercise.solution.violating.any():
            return "Another line has a smaller objective, once its slack is paid for."
        nearest = names[int(answer.clearance(X, y).argmin())]
        margin = number(margin_of(exercise.context, answer))
        return f"It separates, but point {nearest} limits its margin to {margin}."

    def key(self) -> str:
        best, solution = self.best.f, self.exercise.solution
        assert isinstance(best, Line)
        said = f"The boundary is {equation(best, self.exercise.context.data.features)}."
        if solution.b_unique:
            return said
        ends = (best.b + way * solution.b_half_range for way in (-1, 1))
        low, high = map(plain, sorted(b * tidy_scale(best) for b in ends))
        return f"{said} Any constant from {low} to {high} on its left side is optimal, and counts."

    def drawn(self, seen: FrameContext, frame: Frame, knob: str, answer: Any, open: bool) -> Frame:
        """Each handle writes the answer, as the line through itself and the other."""
        if len(seen.data.features) > 2:
            return frame
        canvas = Canvas(seen, frame.main)
        style = "own" if open else "pin-4"  # dotted, so that a boundary shows under it
        marks: list[Mark] = [Path(style, canvas.path(answer), name="your line")] if answer else []
        if not open or not canvas.planar:
            return frame.drawing(marks)
        ends, canvas.box = answer and answer.ends, seen.box
        if answer and ends is None and len(across := canvas.path(answer)):
            ends = np.array([[0.8, 0.2], [0.2, 0.8]]) @ across
        if ends is None:  # it lies under the points, where it is no hint
            ends = seen.box[0] + np.array([[0.25, 0.05], [0.75, 0.05]]) * np.ptp(seen.box, axis=0)
            marks += [] if answer else [Path("own-margin", ends)]
        first, second = (f"({x:.4g}, {y:.4g})" for x, y in ends.tolist())
        around = [(f"{THROUGH} (", f") and {second}"), (f"{THROUGH} {first} and (", ")")]
        for k, (before, after) in enumerate(around):
            writes = Writes(knob, [(1, 0, 0), (0, 1, 0)], before, after)
            marks.append(Points("handle", ends[k : k + 1], 1.15, knob=f"end {k}", writes=writes))
        return frame.drawing(marks)


def _leeway(answer: GivenClassifier) -> float:
    if not answer.equation:
        return DRAWN
    nodes = list(walk(answer.equation.written))
    fractions = any(isinstance(node, Operation) and node.operator == "/" for node in nodes)
    texts = (node.text for node in nodes if isinstance(node, Number))
    rounded = any("." in text or (len(text) >= 3 and not fractions) for text in texts)
    return ROUNDED if rounded else EXACT
