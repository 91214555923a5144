"""What a lesson is made of."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from svmviz.data.dataset import Dataset
from svmviz.drawing.marks import Frame
from svmviz.drawing.situation import Situation
from svmviz.state.controls import Control
from svmviz.state.fields import read_object
from svmviz.state.settings import KINDS, Settings

MAX_LESSON_POINTS = 400


@dataclass(frozen=True)
class Change:
    """New points, and new values for some knobs and settings. The student can undo it."""

    data: Dataset | None = None
    knobs: Mapping[str, Any] = field(default_factory=dict)
    settings: Mapping[str, Any] = field(default_factory=dict)

    def applied_to(self, now: Situation) -> Situation:
        return replace(
            now,
            data=self.data or now.data,
            knobs={**now.knobs, **self.knobs},
            settings=replace(now.settings, **self.settings),
        )


@dataclass(frozen=True)
class Action:
    """A button among the controls."""

    label: str
    change: Callable[[Situation], Change]


@dataclass(frozen=True)
class Lesson:
    """`text` and the steps of `derivation` are Markdown with $LaTeX$."""

    name: str
    title: str
    text: str
    derivation: Sequence[str]
    data: Callable[[], Dataset]
    settings: Settings
    rows: Sequence[Sequence[Control | Action]]  # the controls, row by row
    compose: Callable[[Situation], Frame]  # sets `Frame.solved`
    challenge: str
    answer: Callable[[Situation], Change]  # a worked answer, from the lesson's start
    editable: bool = True  # whether the points can be moved, added and removed
    carries: bool = True  # whether the points make sense in Explore
    features: int = 2
    # The points as they are fitted, where knobs change them. Hovering and Explore use it too.
    fitted: Callable[[Situation], Situation] = lambda now: now

    @property
    def knobs(self) -> dict[str, Control]:
        controls = (item for row in self.rows for item in row if isinstance(item, Control))
        return {control.name: control for control in controls if control.name not in KINDS}

    @property
    def actions(self) -> dict[str, Action]:
        return {item.label: item for row in self.rows for item in row if isinstance(item, Action)}

    def read_knobs(self, value: object) -> dict[str, Any]:
        knobs = self.knobs
        given = read_object("knobs", value, knobs)
        return {k: knob.read(given[k]) if k in given else knob.default for k, knob in knobs.items()}

    def check(self, data: Dataset) -> None:
        """Lessons are composed for a few plain points, none held out and none standardised."""
        if len(data.y) > MAX_LESSON_POINTS:
            raise ValueError(
                f"A lesson takes up to {MAX_LESSON_POINTS} points. Explore takes more."
            )
        if len(data.features) != self.features or len(data.held) or data.scaling:
            raise ValueError(f"This lesson takes plain points with {self.features} features.")

    def start(self) -> Situation:
        return Situation(self.settings, self.data(), knobs=self.read_knobs({}))

    def change(self, action: str, now: Situation) -> Change:
        """What a button does. Besides its own, every lesson has "restart" and "answer"."""
        if action in self.actions:
            return self.actions[action].change(now)
        then = self.start()
        if action == "answer":
            then = self.answer(then).applied_to(then)
        return Change(then.data, then.knobs, vars(then.settings))
