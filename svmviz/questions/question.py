"""A question: it has its parts, reads an answer, and judges it once that is submitted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from svmviz.core.errors import UserError
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Assessment, Frame, Judgement, Reading
from svmviz.questions.diagnosis import CANONICAL, ratio
from svmviz.questions.line import LinePart
from svmviz.questions.number import NumberPart
from svmviz.questions.part import Part
from svmviz.questions.submitting import BETWEEN, answer_knobs, is_submitted

Answer = tuple[Any, ...]  # what each part has read


class Verdict(NamedTuple):
    right: bool
    reasons: str = ""  # of several parts, each has a line


@dataclass(frozen=True, eq=False)
class Question:
    parts: Sequence[Part]

    @property
    def knobs(self) -> list[str]:
        """That hold the answer to each part."""
        return answer_knobs(len(self.parts))

    def key(self) -> str:
        """Sentences with the right answers, or a UserError if this cannot be asked."""
        return " ".join(part.key() for part in self.parts)

    def read(self, text: str) -> Answer:
        texts = text.split(BETWEEN)
        if len(texts) != len(self.parts):
            raise UserError("Answer each part.")
        return tuple(part.read(each) for part, each in zip(self.parts, texts, strict=True))

    def written(self, answer: Answer) -> str:
        return "; ".join(map(self.labelled, self.parts, answer))

    def labelled(self, part: Part, answer: Any) -> str:
        written = part.written(answer)
        return f"{part.symbol}: {written}" if len(self.parts) > 1 else written

    def judge(self, answer: Answer) -> Verdict:
        given = dict(zip(self.parts, answer, strict=True))
        wrong = {
            part: part.why_not(each) for part, each in given.items() if not part.is_right(each)
        }
        if len(self.parts) == 1:
            return Verdict(not wrong, "".join(wrong.values()))
        reasons = {part.symbol: why or "Not right." for part, why in wrong.items()}
        if both := _of_the_line(given, wrong):
            line = [part.symbol for part in self.parts if part.name in ("w", "b")]
            reasons = {" and ".join(line): both} | {
                k: v for k, v in reasons.items() if k not in line
            }
        return Verdict(not wrong, "\n".join(f"{symbol}: {why}" for symbol, why in reasons.items()))

    def final(self, answer: Answer) -> Judgement:
        """What a student is told at the reveal."""
        right, reasons = self.judge(answer)
        if (count := len(self.parts)) > 1:
            good = sum(part.is_right(each) for part, each in zip(self.parts, answer, strict=True))
            said = (
                f"✓ All {count} parts are right." if right else f"Parts right: {good} of {count}."
            )
            return Judgement(said, f"You answered {self.written(answer)}.\n{reasons}".strip())
        is_line = isinstance(self.parts[0], LinePart)
        yours = "Your line" if is_line else f"Your answer, {self.written(answer)},"
        return Judgement(f"✓ {yours} is right." if right else f"{yours} is not right.", reasons)

    def answered(
        self, seen: FrameContext, frame: Frame, open: bool, told: bool, judged: bool = True
    ) -> Frame:
        """With the visitor's own answer, from the knobs. `told` is whether the reveal has come to
        it. In a room it is not `judged` here, but on the projector."""
        texts = [seen.knobs[knob] for knob in self.knobs]
        submitted = any(map(str.strip, texts)) and is_submitted(seen.knobs, self.knobs)
        answers, mistakes = [], []
        for part, knob, text in zip(self.parts, self.knobs, texts, strict=True):
            answer, reading = None, Reading()
            try:
                answer = part.read(text)
                reading = Reading(part.reading(answer))
            except UserError as error:
                # Nobody is told of a text that they are still typing.
                due = submitted or (not judged and bool(part.options) and bool(text))
                mistakes += [str(error)] if due and not part.prompt else []
                reading = Reading(mistake=str(error) if due else "")
            answers.append(answer)
            frame = part.drawn(seen, frame, knob, answer, open)
            frame = frame.saying(**{knob: reading}) if open else frame
        complete = all(answer is not None for answer in answers)
        found = replace(
            frame.assessment, complete=complete, message=" ".join(mistakes) if open else ""
        )
        if complete and judged and (told or (open and submitted)):
            found = self._assessed(tuple(answers), found, told)
        return replace(frame, assessment=found)

    def _assessed(self, answer: Answer, found: Assessment, told: bool) -> Assessment:
        right, reasons = self.judge(answer)
        said = "✓ Right." if right else f"Not right yet. {reasons or 'Try again.'}"
        if told:
            final = self.final(answer)
            said = f"{final.said} {final.why}".strip()
        return replace(found, solved=right, message=said)


def _of_the_line(given: Mapping[Part, Any], wrong: Mapping[Part, str]) -> str:
    """What is wrong with w and b together, if they give the right line."""
    both = [p for p in given if isinstance(p, NumberPart) and p.name in ("w", "b")]
    if len(both) < 2 or not any(part in wrong for part in both) or both[0].exercise.given:
        return ""
    typed = np.concatenate([given[part].values for part in both])
    times = ratio(typed, np.concatenate([part.values for part in both]))
    if times is None or abs(times - 1) < 0.05:
        return ""
    if abs(times + 1) < 0.05:
        return "The line is right, but the sign is flipped."
    return f"The line is right, but {CANONICAL}."
