"""The parts that are answered by choosing: a slide's choices, and a query point's class."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from svmviz.core.errors import UserError
from svmviz.questions.part import Part
from svmviz.questions.writing import in_words, plain


class OptionPart(Part):
    """Its answer lists the option that is chosen in each group, counted from 0."""

    @abstractmethod
    def right(self) -> list[list[int]]:
        """The options that count, in each group."""

    def read(self, text: str) -> tuple[int, ...]:
        parts, groups = text.split(","), self.options
        allowed = (list(map(str, range(len(options)))) for _, options in groups)
        if len(parts) != len(groups) or not all(map(list.__contains__, allowed, parts)):
            raise UserError("Choose one." if len(groups) == 1 else "Choose one for each point.")
        return tuple(map(int, parts))

    def is_right(self, answer: tuple[int, ...]) -> bool:
        return all(map(list.__contains__, self.right(), answer))


@dataclass(frozen=True, eq=False)
class ChoicePart(OptionPart):
    choices: Sequence[str] = ()
    marked: Sequence[int] = ()

    @property
    def options(self) -> list[tuple[str, Sequence[str]]]:
        return [("", self.choices)]

    def right(self) -> list[list[int]]:
        return [list(self.marked)]

    def written(self, answer: Sequence[int]) -> str:
        return " or ".join(chr(ord("A") + k) for k in answer)

    def key(self) -> str:
        return f"The answer is {self.written(self.marked)}."


class ClassPart(OptionPart):
    @property
    def options(self) -> list[tuple[str, Sequence[str]]]:
        classes = [f"class {name}" for name in self.exercise.context.data.classes]
        return [(f"{name} belongs to", classes) for name in self.exercise.query_names]

    def right(self) -> list[list[int]]:
        """On the boundary, or where the optimal boundaries disagree, either class counts."""
        reach = self.exercise.b_reach + 1e-9
        return [[0, 1] if abs(f) <= reach else [int(f > 0)] for f in self.exercise.f_of_queries()]

    def written(self, answer: Sequence[int]) -> str:
        return ", ".join(self.exercise.context.data.classes[k] for k in answer)

    def why_not(self, answer: tuple[int, ...]) -> str:
        judged = zip(self.exercise.query_names, answer, self.right(), strict=True)
        wrong = [name for name, chosen, right in judged if chosen not in right]
        return f"The sign of f decides, and not the nearest point. Look again at {in_words(wrong)}."

    def key(self) -> str:
        names, f = self.exercise.query_names, self.exercise.f_of_queries().tolist()
        verdicts = (
            f"its class is {self.written(right)}" if len(right) == 1 else "either class counts"
            for right in self.right()
        )
        return " ".join(
            f"{name} has f = {plain(value)}, so {verdict}."
            for name, value, verdict in zip(names, f, verdicts, strict=True)
        )
