"""The document of a request, ready to be drawn."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from svmviz.core.errors import UserError
from svmviz.document.fields import Choice, read_array, read_object
from svmviz.document.given import Given
from svmviz.document.notation import as_stated
from svmviz.drawing.charts import tuning
from svmviz.drawing.context import FrameContext
from svmviz.drawing.explore import explore, first_view
from svmviz.drawing.marks import Frame, Offer, Picture
from svmviz.drawing.text.readings import readings_of
from svmviz.lessons import LESSONS
from svmviz.lessons.kit.lesson import Lesson
from svmviz.protocol.messages.requests import DocumentRequest, Poll, Progress
from svmviz.protocol.session import Session

if TYPE_CHECKING:
    from svmviz.questions.question import Question


def lesson_named(name: object, slide: object = None) -> Lesson:
    """One of ours, unless it comes with the slide that it is made from."""
    if slide is not None:
        from svmviz.decks.slide import Slide
        from svmviz.decks.steps import lesson_of

        return lesson_of(Slide.from_json(slide))
    return LESSONS[Choice(LESSONS).read("lesson", name)]


@dataclass(frozen=True)
class Composer:
    """It composes the frames of one document: those of Explore, or of a lesson."""

    context: FrameContext
    lesson: Lesson | None
    given: Given | None  # the model that is shown in place of our fit
    poll: Poll | None

    @classmethod
    def of(
        cls, request: DocumentRequest, session: Session, draft: bool = False, detail: float = 1
    ) -> "Composer":
        lesson = None if request.lesson is None else lesson_named(request.lesson, request.slide)
        data = session.read(request.data)
        knobs = (
            lesson.read_knobs(request.knobs) if lesson else read_object("knobs", request.knobs, ())
        )
        draft = draft and not lesson  # a lesson's sentence depends on what its tooltips name
        settings = request.settings
        if request.stated:
            settings = as_stated(settings, int(data.training.sum()), request.stated)
        context = FrameContext(
            settings, data, request.viewpoint, knobs, session.workspaces, draft=draft, detail=detail
        )
        if lesson:
            lesson.check(data)
        if given := session.given_for(context.settings, data):
            context = replace(context, given=given.fit)
        if request.poll:
            context = replace(context, poll=request.poll.rounds)
        return cls(_with_progress(context, request.progress), lesson, given, request.poll)

    def compose(self, context: FrameContext) -> Frame:
        """The frame for a context, which an export may have changed."""
        if self.poll and self.poll.question == "line":
            from svmviz.questions.polls import lines_frame

            return lines_frame(context, self.poll.revealed)
        if self.given and not context.settings.compare:
            exact = Offer("Go to the exact fit", {"given": False})
            return replace(explore(context), sentence=self.given.sentence, offer=exact)
        return self.lesson.compose(context) if self.lesson else explore(context)

    @cached_property
    def _composed(self) -> Frame:
        return self.compose(self.context)

    def frame(self) -> Frame:
        return self._composed.saying(**readings_of(self.context))

    def first_view(self) -> Picture:
        """A lesson composes its views and its words in one go."""
        settings = self.context.settings
        whole = self.lesson or self.poll or settings.compare or settings.rivals
        return self._composed if whole else first_view(self.context)

    @property
    def question(self) -> "Question":
        """That the room has been asked."""
        from svmviz.questions.polls import asked_of_a_room

        assert self.poll
        if self.poll.question != "slide":
            return asked_of_a_room(self.poll.question, self.context)
        if question := self.lesson and self.lesson.question(self.context):
            return question
        raise UserError("This slide has no question.")

    def lesson_for(self, deed: str) -> Lesson:
        if not self.lesson:
            raise UserError(f"Only a lesson can be asked to {deed}.")
        return self.lesson


def _with_progress(context: FrameContext, progress: Progress | None) -> FrameContext:
    """Take in the chunks that the browser has gathered, if they are those of this computation."""
    if not progress or not progress.done:
        return context
    work = tuning.computation(context)
    if not work or progress.key != work.key:
        return context
    scores = read_array("done", progress.done, (None, tuning.width(context)))
    return replace(context, scores=scores[: work.chunks].clip(tuning.NO_FIT, 1))
