""" "Draw your line": the line that a room thinks best, on whatever two classes are on the stage."""

import math
from dataclasses import replace
from functools import cached_property

from svmviz.core.analysis.classifiers import GivenClassifier
from svmviz.core.errors import UserError
from svmviz.core.models.solution import Solution
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Frame
from svmviz.drawing.plane.model import boundary_marks, plane_panel
from svmviz.drawing.text.classifiers import margin_of
from svmviz.drawing.text.numbers import count, number
from svmviz.questions.line import NEARLY, LinePart, own_line


class BestLinePart(LinePart):
    """It is judged by its margin or, where no line separates the points, by its errors."""

    @cached_property
    def svm(self) -> Solution:
        """The hard margin if there is one, and else the soft margin at the stage's C."""
        context = self.exercise.context
        if not context.data.planar or not context.has_both_classes:
            raise UserError("Drawing a line needs points of two classes in a plane.")
        soft = context.settings.C if math.isfinite(context.settings.C) else 1
        for C in (math.inf, soft):
            model = replace(context.settings.model, kernel="linear", C=C, balanced=False)
            fit = context.refit(f"line at {soft == C}", model, replace(context.data, weights=None))
            if isinstance(fit, Solution):
                return fit
        raise UserError(str(fit))

    @cached_property
    def widest(self) -> float | None:
        hard = math.isinf(self.svm.model.C) and self.svm.margin
        return self.exercise.context.notation.margin_share * hard if hard else None

    @cached_property
    def fewest(self) -> int:
        """The SVM's errors."""
        return int((self.svm.y * self.svm.f <= 0).sum())

    @cached_property
    def best(self) -> GivenClassifier:
        return own_line(self.svm, self.exercise.context)

    def errors(self, line: GivenClassifier) -> int:
        return int(line.wrong(self.exercise.X, self.exercise.y).sum())

    def score(self, line: GivenClassifier) -> float:
        return margin_of(self.exercise.context, line) if self.widest else self.errors(line)

    def is_right(self, answer: GivenClassifier) -> bool:
        score = self.score(answer)
        return score >= NEARLY * self.widest if self.widest else score <= self.fewest

    def why_not(self, answer: GivenClassifier) -> str:
        return self.result(answer)

    def result(self, line: GivenClassifier) -> str:
        wrong = f"Your line gets {count(self.errors(line), 'point')} wrong"
        if not self.widest:
            return f"{wrong}, and the SVM's gets {self.fewest}."
        if self.errors(line):
            return f"{wrong}. The SVM's margin is {number(self.widest)}."
        share = math.floor(100 * self.score(line) / self.widest + 1e-9)
        return f"Your margin is {number(self.score(line))}, {share}% of the SVM's."

    def key(self) -> str:
        if self.widest:
            return "The SVM's line has the widest margin of all: no line can beat it."
        return "No line separates these points. The linear SVM keeps their slack small."

    def picture(self, context: FrameContext, revealed: bool) -> Frame:
        """The points alone, and at the reveal the SVM's line."""
        svm, bare = self.svm, context.hiding("model")
        if not revealed:
            said = "Draw the line that you think separates the classes best."
            return Frame(plane_panel(bare), sentence=said, title="Draw your line")
        fitted = replace(context.under(hide=("fill",)), given=svm)
        panel = plane_panel(bare, [] if svm.flat else boundary_marks(fitted))
        margin = svm.margin if self.widest else None
        return Frame(panel, sentence=self.key(), title="Draw your line", margin=margin)
