"""A slide's words as markup. All of it is made here, so no page shows any that a browser wrote."""

from functools import cached_property
from html import escape
from typing import TYPE_CHECKING

from svmviz.decks.formulas import Formulas
from svmviz.decks.macros import macros_in
from svmviz.decks.markup import ON_THE_STAGE, Medium, rendered
from svmviz.decks.slide import Slide

if TYPE_CHECKING:
    from svmviz.decks.values import Values


class Words:
    def __init__(self, slide: Slide, medium: Medium = ON_THE_STAGE) -> None:
        self.slide, self.medium = slide, medium

    @cached_property
    def values(self) -> "Values | None":
        if not self.slide.vary:
            return None
        from svmviz.decks.values import Values

        return Values(self.slide)

    def html(self, text: str, inline: bool = False) -> str:
        slide, values = self.slide, self.values
        formulas = Formulas(macros_in(slide.macros), values=values.of_solution if values else None)
        return rendered(
            text, formulas, slide.equations, inline, slide.incremental, self.medium
        ).html

    @property
    def heading(self) -> str:
        return self.html(self.slide.heading, inline=True) or escape(self.slide.title)

    @property
    def text(self) -> str:
        mistakes = (f'<p class="sv-mistake">{escape(said)}</p>' for said in self.slide.mistakes)
        return "".join(mistakes) + self.html(self.slide.text)

    @property
    def solution(self) -> str:
        """The lecturer's. A variant also has its own working, as does an example without one."""
        own, exercise = self.slide.solution, self.values.exercise if self.values else None
        if not exercise or not exercise.worked or (own and not self.slide.example):
            return self.html(own)
        working = "\n\n".join(exercise.worked.working(exercise.names))
        return self.html(own) + rendered(working, Formulas({}), medium=self.medium).html
