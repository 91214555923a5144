"""What a lesson is made of, and how it goes from step to step."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from svmviz.core.errors import UserError
from svmviz.core.models.solution import Solution
from svmviz.data.dataset import Dataset
from svmviz.document.controls import Control, Counter, TextInput
from svmviz.document.fields import read_object
from svmviz.document.notation import USUAL, Notation, choices_of
from svmviz.document.settings import KINDS, NOTATION, Settings
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Assessment, Frame
from svmviz.drawing.text.narration import with_uniqueness
from svmviz.lessons import title_of
from svmviz.questions.submitting import CHECKED, is_submitted, submission

if TYPE_CHECKING:
    from svmviz.questions.question import Question

MAX_LESSON_POINTS = 400
Views = Literal["main", "both", "side", "none"]


@dataclass(frozen=True)
class Change:
    """New points, and new values for some knobs and settings. The student can undo it."""

    data: Dataset | None = None
    knobs: Mapping[str, Any] = field(default_factory=dict)
    settings: Mapping[str, Any] = field(default_factory=dict)
    afresh: bool = False  # whether nothing of the student's work is left

    def applied_to(self, context: FrameContext) -> FrameContext:
        return replace(
            context,
            data=self.data or context.data,
            knobs={**context.knobs, **self.knobs},
            settings=replace(context.settings, **self.settings),
        )

    def followed_by(self, later: "Change") -> "Change":
        return Change(
            later.data or self.data,
            {**self.knobs, **later.knobs},
            {**self.settings, **later.settings},
            self.afresh or later.afresh,
        )


@dataclass(frozen=True)
class Action:
    """A button among the controls."""

    label: str
    change: Callable[[FrameContext], Change]


@dataclass(frozen=True)
class Step:
    """One screen of a lesson. A derivation is shown without the picture."""

    text: str  # Markdown with $LaTeX$
    controls: Sequence[Control | Action] = ()  # one row
    setup: Callable[[FrameContext], Change] | None = None  # how it differs from the lesson's start
    kind: Literal["idea", "challenge", "derivation", "question"] = "idea"
    # The stop to which the 3D lift plays on arrival: 0 flat, 1 risen, 2 seen from the side,
    # 3 the plane, 4 its cut, 5 the shadow seen from above. None is the whole picture.
    story: int | None = None
    sweeps: bool = False  # whether its slider plays from end to end on arrival
    # What it talks about. "main" leaves the second view out, and "side" puts it first on a phone.
    views: Views = "both"
    tools: bool = False  # whether it needs the tools of "Edit points"
    wording: Callable[[Notation], str] | None = None  # its text, if that depends on the notation

    @property
    def typed(self) -> list[str]:
        """The knobs of a challenge whose texts count only once they are submitted."""
        boxes = (item.name for item in self.controls if isinstance(item, TextInput))
        return [name for name in boxes if self.kind == "challenge" and name not in KINDS]

    def text_in(self, notation: Notation) -> str:
        """With the course's words and symbols."""
        return self.wording(notation) if self.wording else self.text


@dataclass(frozen=True)
class Lesson:
    """`data`, `settings` and the knobs' defaults are the state of the first step."""

    name: str  # its key in `TITLES`
    steps: Sequence[Step]  # the ideas, then one challenge, then the derivation
    data: Callable[[], Dataset]
    settings: Settings
    frame: Callable[[FrameContext], Frame]  # it judges the challenge, whatever the step
    answer: Callable[[FrameContext], Change]  # a worked answer, from the challenge's start
    unshown: Sequence[Control] = ()  # the knobs that are in no step's row
    kept: Sequence[str] = ()  # the knobs that hold the student's work from step to step
    editable: bool = True  # whether the points can be moved, added and removed
    carries: bool = True  # whether the points make sense in Explore
    features: Sequence[int] = (2,)  # the numbers of features that its steps use
    classes: int = 2  # the number that its points have
    # The choices of notation that its texts and frames follow. The others are its settings' own.
    follows: Sequence[str] = NOTATION
    # The points as they are fitted, where knobs change them. Explore uses it too.
    fitted: Callable[[FrameContext], FrameContext] = lambda context: context

    @property
    def title(self) -> str:
        return title_of(self.name, USUAL)

    @cached_property
    def controls(self) -> list[Control]:
        """Every control once, whether or not a step shows it."""
        shown = (item for step in self.steps for item in step.controls)
        controls: list[Control] = [Counter("step", "Step", 0, high=len(self.steps) - 1)]
        checked = [CHECKED] if any(step.typed for step in self.steps) else []
        for item in (*shown, *self.unshown, *checked):
            if isinstance(item, Control) and item not in controls:
                controls.append(item)
        return controls

    @property
    def knobs(self) -> dict[str, Control]:
        return {control.name: control for control in self.controls if control.name not in KINDS}

    @property
    def actions(self) -> dict[str, Action]:
        shown = (item for step in self.steps for item in step.controls)
        return {item.label: item for item in shown if isinstance(item, Action)}

    @property
    def challenge_step(self) -> int:
        return [step.kind for step in self.steps].index("challenge")

    def read_knobs(self, value: object) -> dict[str, Any]:
        knobs = self.knobs
        given = read_object("knobs", value, knobs)
        return {k: knob.read(given[k]) if k in given else knob.default for k, knob in knobs.items()}

    def check(self, data: Dataset) -> None:
        """Lessons are composed for a few plain points, none held out and none standardised."""
        if len(data.y) > MAX_LESSON_POINTS:
            raise UserError(f"A lesson takes up to {MAX_LESSON_POINTS} points. Explore takes more.")
        if len(data.features) not in self.features or len(data.held) or data.scaling:
            allowed = " or ".join(map(str, self.features))
            raise UserError(f"This lesson takes plain points with {allowed} features.")
        if len(data.classes) != self.classes or data.weights is not None:
            raise UserError(f"This lesson takes points of {self.classes} classes, without weights.")

    def start(self) -> FrameContext:
        return FrameContext(self.settings, self.data(), knobs=self.read_knobs({}))

    def in_course(self, settings: Settings) -> Settings:
        """These settings, with its own choices of notation where it does not follow the course."""
        own = choices_of(self.settings, [name for name in NOTATION if name not in self.follows])
        return replace(settings, **own)  # type: ignore[arg-type]

    def notation(self, course: Settings) -> Notation:
        """The terms of its texts and controls, where a kernel's width is that of rbf."""
        settings = replace(self.settings, kernel="rbf", **choices_of(course))  # type: ignore[arg-type]
        return Notation(self.in_course(settings), len(self.data().y))

    def compose(self, context: FrameContext) -> Frame:
        """With a verdict only on the challenge, and ranges only for shown sliders."""
        if (settings := self.in_course(context.settings)) != context.settings:
            context = replace(context, settings=settings)
        step, frame = self.steps[context.knobs["step"]], self.frame(context)
        if step.kind != "challenge" or not is_submitted(context.knobs, step.typed):
            frame = replace(frame, assessment=Assessment())
        if self.carries and (fit := self.fitted(context).shown):
            frame = with_uniqueness(frame, fit, context.notation)
        shown = {item.name for item in step.controls if isinstance(item, Control)}
        return replace(frame, in_use={k: ends for k, ends in frame.in_use.items() if k in shown})

    def question(self, context: FrameContext) -> "Question | None":
        """Only a slide has one of its own."""
        return None

    def turn(self, step: int, context: FrameContext) -> Change:
        """The state on arriving at a step, from any other.

        The student's points and `kept` knobs stay, unless the step sets them. They also go if they
        would leave the step without a boundary, or if the points settle the challenge before it is
        tried. Knobs that settle it are the student's own answer.
        """
        step = self.knobs["step"].read(step)
        # A derivation has no picture, and leaves that of the challenge before it as it is.
        if (
            min(step, context.knobs["step"]) >= self.challenge_step
            and step != context.knobs["step"]
        ):
            return Change(knobs={"step": step})
        if step > self.challenge_step:
            return self.turn(self.challenge_step, context).followed_by(Change(knobs={"step": step}))
        change = self._set_up(step, context)
        return change if self._suits(change.applied_to(context)) else self._restart(step)

    def change(self, action: str, context: FrameContext) -> Change:
        """What a button does. Besides its own, every lesson has "restart" and "answer"."""
        if action in self.actions:
            return self.actions[action].change(context)
        if action != "answer":
            return self._restart(context.knobs["step"])
        fresh = self._restart(self.challenge_step)
        shown = fresh.followed_by(self.answer(fresh.applied_to(self.start())))
        typed = self.steps[self.challenge_step].typed
        checked = {CHECKED.name: submission(shown.knobs, typed)} if typed else {}
        return shown.followed_by(Change(knobs=checked))

    def _set_up(self, step: int, context: FrameContext) -> Change:
        """All but the student's work goes back to the start, and then the step's set-up runs."""
        knobs = self.read_knobs({}) | {name: context.knobs[name] for name in self.kept}
        change = Change(None, knobs | {"step": step}, dict(vars(self.settings)))
        setup = self.steps[step].setup
        return change.followed_by(setup(change.applied_to(context))) if setup else change

    def _restart(self, step: int) -> Change:
        start = self.start()
        return Change(start.data, afresh=True).followed_by(self._set_up(step, start))

    def _suits(self, then: FrameContext) -> bool:
        if self.carries:
            fit = self.fitted(then).fit
            if not fit or (isinstance(fit, Solution) and fit.flat):
                return False
        if then.knobs["step"] != self.challenge_step:
            return True
        found = self.frame(then).assessment
        if not found.solved:
            return not found.message
        defaults = {name: self.knobs[name].default for name in self.kept}
        return not self.frame(Change(knobs=defaults).applied_to(then)).assessment.solved
