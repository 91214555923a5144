"""A slide's question, from its scene's `ask`."""

from dataclasses import replace

from svmviz.decks.slide import Slide
from svmviz.drawing.context import FrameContext
from svmviz.questions.exercise import Exercise
from svmviz.questions.line import LinePart
from svmviz.questions.number import NumberPart
from svmviz.questions.options import ChoicePart, ClassPart
from svmviz.questions.part import Part
from svmviz.questions.question import Question
from svmviz.questions.support import SupportPart

KINDS: dict[str, type[Part]] = {"line": LinePart, "support": SupportPart, "class": ClassPart}


def question_of(slide: Slide, context: FrameContext) -> Question:
    """A control may have changed the model since, but the question is about the slide's own."""
    if context.data is slide.data:
        exercise = slide.exercise
    else:
        asked = replace(context, settings=slide.settings, viewpoint=slide.viewpoint)
        exercise = Exercise(asked, slide.queries, slide.about)
    return Question(
        [
            ChoicePart(exercise, name, slide.choices, slide.right)
            if name == "choice"
            else KINDS.get(name, NumberPart)(exercise, name)
            for name in slide.parts
        ]
    )
