"""A slide as a lesson: its first step asks, and each further one reveals a stage."""

from dataclasses import dataclass, field, replace

import numpy as np

from svmviz.data.dataset import Dataset
from svmviz.decks.asking import question_of
from svmviz.decks.frames import slide_frame, stages_drawn
from svmviz.decks.slide import CONTROLS, Slide
from svmviz.document.controls import Counter, TextInput
from svmviz.document.settings import NOTATION
from svmviz.document.tasks import check_points
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Frame
from svmviz.lessons import LESSONS
from svmviz.lessons.kit.lesson import Change, Lesson, Step
from svmviz.questions.question import Question
from svmviz.questions.submitting import CHECKED, LONGEST_PART, answer_knobs

NO_POINTS = Dataset(np.zeros((0, 2)), np.zeros(0, int))
PAUSES = Counter("pauses", "", 0)  # how many of those in the text have been passed


@dataclass(frozen=True)
class SlideLesson(Lesson):
    slide: Slide = field(default_factory=Slide)

    @property
    def title(self) -> str:
        return self.slide.title

    def check(self, data: Dataset) -> None:
        check_points(self.settings.task, data)

    def compose(self, context: FrameContext) -> Frame:
        return self.frame(context)

    def question(self, context: FrameContext) -> Question | None:
        return question_of(self.slide, context) if self.slide.ask else None

    def turn(self, step: int, context: FrameContext) -> Change:
        """The answer and the points stay. A question is always asked under its own settings."""
        step = self.knobs["step"].read(step)
        asks = self.steps[step].kind == "question" and context.settings != self.settings
        return Change(knobs={"step": step}, settings=vars(self.settings) if asks else {})

    def change(self, action: str, context: FrameContext) -> Change:
        """Its only button is "Start over"."""
        return Change(self.slide.data, self.read_knobs({}), vars(self.settings), afresh=True)


def lesson_of(slide: Slide) -> Lesson:
    if slide.lesson:
        return LESSONS[slide.lesson]
    answers = answer_knobs(max(len(slide.parts), 1))
    return SlideLesson(
        name=slide.key,
        steps=[_step(slide, number) for number in range(len(slide.stages) + 1)],
        data=lambda: slide.data or NO_POINTS,
        settings=slide.settings,
        frame=lambda context: slide_frame(slide, context),
        answer=lambda context: Change(),
        unshown=(*(TextInput(name, name, "", LONGEST_PART) for name in answers), CHECKED, PAUSES),
        editable=not slide.ask,
        carries=slide.picture,
        slide=slide,
    )


def start_of(slide: Slide) -> FrameContext:
    lesson = lesson_of(slide)
    start = lesson.start()
    if not slide.lesson:
        return replace(start, viewpoint=replace(slide.viewpoint, box=None))
    if slide.steps and slide.steps[0] > 1:
        start = lesson.turn(slide.steps[0] - 1, start).applied_to(start)
    notation = {name: getattr(slide.settings, name) for name in NOTATION}
    return Change(settings=notation).applied_to(start)


def _step(slide: Slide, number: int) -> Step:
    """The controls come with the reveal. Before it they would do nothing, or give the answer."""
    offered = slide.controls if number or not (slide.ask or stages_drawn(slide)) else ()
    return Step(
        slide.text,
        [control for name in offered for control in CONTROLS[name]],
        kind="question" if slide.ask and not number else "idea",
        views="both" if slide.picture else "none",
        tools="tools" in offered and not slide.ask,
    )
