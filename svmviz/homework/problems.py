"""The problems of a deck, each with all that a student needs apart from svmviz."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from html import escape
from typing import NamedTuple

from svmviz.core.expressions.printing import SUBSCRIPTS, SUPERSCRIPTS
from svmviz.core.kernels.typed import typed_text
from svmviz.core.variants.variant import series
from svmviz.decks.asking import question_of
from svmviz.decks.frames import slide_picture
from svmviz.decks.markup import Medium
from svmviz.decks.slide import Slide
from svmviz.decks.steps import start_of
from svmviz.decks.varying import example_of, with_variant
from svmviz.decks.words import Words
from svmviz.document.settings import Settings
from svmviz.drawing.context import FrameContext
from svmviz.export.picture import picture
from svmviz.figures.svg import ON_A_SLIDE
from svmviz.questions.number import NumberPart
from svmviz.questions.options import ClassPart
from svmviz.questions.part import Part
from svmviz.questions.question import Question
from svmviz.questions.support import SupportPart
from svmviz.questions.writing import plain

ALT = "The points of the table, drawn by class"


class Gap(NamedTuple):
    """One thing that is graded: a number, or a choice among options."""

    label: str
    value: float = 0
    options: Sequence[str] = ()
    right: Sequence[int] = ()
    several: bool = False  # whether more than one option may be ticked


@dataclass(frozen=True, eq=False)
class Problem:
    slide: Slide

    @cached_property
    def context(self) -> FrameContext:
        return start_of(self.slide)

    @cached_property
    def question(self) -> Question:
        return question_of(self.slide, self.context)

    @cached_property
    def picture(self) -> str:
        """It is drawn without the fit."""
        compose = partial(slide_picture, self.slide, paper=True)
        return picture(self.context, compose=compose, format=ON_A_SLIDE)

    @cached_property
    def gaps(self) -> list[Gap]:
        found = (gap for part in self.question.parts for gap in _gaps(part))
        return list({gap.label: gap for gap in found}.values())

    def statement(self, medium: Medium, picture: str) -> str:
        """`picture` is the address that it has there."""
        image = f'<p><img src="{escape(picture)}" alt="{ALT}" width="640" height="360"></p>'
        model = f"<p>{self._model(medium)}</p>"
        return Words(self.slide, medium).text + model + self._table() + image

    def solution(self, medium: Medium) -> str:
        key = f"<p><strong>{escape(self.question.key())}</strong></p>"
        return key + Words(self.slide, medium).solution

    def _model(self, medium: Medium) -> str:
        """The slide's words may rely on its controls, or on the slide before."""
        settings, terms = self.slide.settings, self.context.notation
        said = ["The margin is hard."]
        if math.isfinite(settings.C):
            price = f"{terms.penalty} = {plain(terms.penalty.shown(settings.C))}"
            said = [f"Minimise {medium.formula(terms.tex.objective, False)} with {price}."]
        kernel = {
            "lift": "φ(x) = (x, ‖x‖²)",
            "phi": typed_text(settings.model),
            "poly": _polynomial(settings),
        }.get(settings.kernel)
        plain_words = [f"Use {kernel}."] * bool(kernel)
        if settings.bias is not None:
            plain_words.append(f"{terms.b} is fixed at {plain(settings.bias)}.")
        if self.context.data.weights is not None and math.isfinite(settings.C):
            plain_words.append("Each point's slack is multiplied by its weight.")
        if settings.balanced:
            plain_words.append("Each point's slack is weighed by n / (2 × the size of its class).")
        plain_words.append(f"Class {self.context.data.classes[1]} has y = +1.")
        return " ".join([*said, *map(escape, plain_words)])

    def _table(self) -> str:
        exercise = self.slide.exercise
        columns = [["point", *exercise.names], *self.context.data.columns(plain)]
        head, *rows = map(list, zip(*columns, strict=True))
        for name, at in zip(exercise.query_names, self.context.typed_in.queries, strict=True):
            rows.append([name, *map(plain, at.tolist()), *[""] * (len(head) - len(at) - 2), "?"])
        cell = 'style="padding: 0 0.8em; text-align: right"'
        lines = ["".join(f'<th scope="col" {cell}>{escape(x)}</th>' for x in head)]
        lines += ["".join(f"<td {cell}>{escape(x)}</td>" for x in row) for row in rows]
        return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"


def _polynomial(settings: Settings) -> str:
    factor = "" if settings.gamma == 1 else f"({plain(settings.gamma)}) "
    offset = f" {'−+'[settings.coef0 > 0]} {plain(abs(settings.coef0))}" * bool(settings.coef0)
    return f"K(x, z) = ({factor}x·z{offset}){str(settings.degree).translate(SUPERSCRIPTS)}"


def _gaps(part: Part) -> Iterator[Gap]:
    exercise = part.exercise
    if isinstance(part, SupportPart):
        yield Gap("The support vectors", 0, exercise.names, part.support, several=True)
    elif isinstance(part, ClassPart):
        for (label, options), right in zip(part.options, part.right(), strict=True):
            yield Gap(label, 0, options, right)
    elif isinstance(part, NumberPart):
        values = part.values.tolist()
        labels = [f"{part.title} of {owner}" for owner in part.owners] or [part.title]
        if part.name == "w" and values[1:]:
            labels = [f"{part.symbol}{k + 1}".translate(SUBSCRIPTS) for k in range(len(values))]
        yield from map(Gap, labels, values)
    else:  # a line can be written at any scale, so its canonical numbers are asked for
        for name in ("w", "b"):
            yield from _gaps(NumberPart(exercise, name))


@dataclass(frozen=True, eq=False)
class Assignment:
    """The problems of one slide."""

    title: str
    problems: list[Problem]
    shortage: str  # why they are fewer than were wanted

    @classmethod
    def of(cls, slide: Slide, number: int, count: int, secret: str) -> "Assignment":
        variants, shortage = series(example_of(slide), count, secret)
        slides = (replace(with_variant(slide, each), notes="") for each in variants)
        return cls(f"{number}. {slide.title}", list(map(Problem, slides)), shortage)

    @cached_property
    def places(self) -> int:
        """The decimals to ask for. They are the same in all problems, so they tell nothing."""
        sizes = (abs(gap.value) for problem in self.problems for gap in problem.gaps)
        return 3 if min((size for size in sizes if size > 1e-9), default=1) >= 0.01 else 4

    def decimal(self, value: float) -> str:
        return f"{round(value, self.places + 3) + 0.0:.{self.places + 3}f}"

    @property
    def tolerance(self) -> float:
        """It passes a number that is rounded or cut off at the last place."""
        return 10.0**-self.places

    @cached_property
    def instructions(self) -> str:
        first = self.problems[0]
        terms, said = first.context.notation, []
        if "line" in first.slide.parts:
            said.append(
                f"Give the line as {terms.w}·x + {terms.b} = 0, scaled so that "
                f"y({terms.w}·x + {terms.b}) = 1 on the margin."
            )
        if any(not gap.options for gap in first.gaps):
            said.append(f"Type decimals with {self.places} places, and no fractions.")
        return f"<p>{escape(' '.join(said))}</p>" if said else ""


def mathjax(latex: str, display: bool) -> str:
    """A formula as Moodle and Canvas take it."""
    return rf"\[{escape(latex)}\]" if display else rf"\({escape(latex)}\)"
