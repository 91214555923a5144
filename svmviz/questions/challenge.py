"""A lesson's challenge. Its answer is the state of the stage, which the lesson's frame judges."""

from typing import Any

from svmviz.core.errors import UserError
from svmviz.questions.part import Part

SOLVED = "solved"  # what a phone hands in


class ChallengePart(Part):
    def read(self, text: str) -> str:
        if text != SOLVED:
            raise UserError("The challenge is not solved yet.")
        return text

    def written(self, answer: Any) -> str:
        return SOLVED

    def is_right(self, answer: Any) -> bool:
        return True

    def key(self) -> str:
        return ""
