"""Pictures for another program's slides: one, a page for each stage, or an animation's frames."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from svmviz.core.errors import UserError
from svmviz.decks.frames import slide_picture, stages_drawn
from svmviz.decks.slide import CONTROLS, Slide
from svmviz.decks.steps import lesson_of, start_of
from svmviz.document.controls import Slider
from svmviz.drawing.context import FrameContext
from svmviz.drawing.explore import explore
from svmviz.drawing.marks.named_colors import palette_for
from svmviz.drawing.space.story import at_position
from svmviz.drawing.text.numbers import number
from svmviz.export.picture import Compose, picture, second_picture
from svmviz.figures.svg import HALVES, ON_A_SLIDE, Format, panel_3d_svg, side_by_side, with_footer
from svmviz.figures.traces import Palette
from svmviz.lessons.kit.lesson import Lesson

SWEEP, BETWEEN_STOPS = 48, 12  # frames
FRAME, PAUSE = 0.12, 1.6  # seconds
SLIDERS = {k: c for k, some in CONTROLS.items() for c in some[:1] if isinstance(c, Slider)}
Animation = list[tuple[str, float]]  # each frame with its seconds


@dataclass(frozen=True, eq=False)
class Subject:
    """`show` is "main", "second" or "both"."""

    context: FrameContext
    compose: Compose = explore
    lesson: Lesson | None = None
    slide: Slide | None = None

    @classmethod
    def of_slide(cls, slide: Slide) -> "Subject":
        if not (slide.picture or slide.lesson):
            raise UserError(f"The slide “{slide.title}” has no picture.")
        lesson = lesson_of(slide)
        compose = lesson.compose if slide.lesson else partial(slide_picture, slide)
        return cls(start_of(slide), compose, lesson, slide)

    def still(self, show: str) -> str:
        """Of a question or a lesson, its start. Of any other slide, its last stage."""
        return self._drawn(self.context if self.slide and self.slide.ask else self._revealed, show)

    def pages(self, show: str) -> list[str]:
        tiles = () if self.lesson else self.compose(self.context).tiles
        if not (tiles or self.lesson):
            raise UserError("--pages needs a slide, a lesson or a comparison, such as --compare C.")
        pages = [self._drawn(context, show) for context in self._stages()]
        for tile in tiles:
            page = self._drawn(_with(self.context, **{**tile.settings, "compare": None}), show)
            pages.append(self._footed(page, show, tile.name))
        return pages

    def sweep(self, name: str, show: str) -> Animation:
        if not (slider := {k.lower(): c for k, c in SLIDERS.items()}.get(name.lower())):
            raise UserError(f"--sweep takes one of {', '.join(SLIDERS)}; got {name!r}.")
        start = self._revealed
        spaced = np.geomspace if slider.log else np.linspace
        values = spaced(slider.low, slider.high, SWEEP).tolist()
        whole = slider.step == 1 and not slider.log
        values = sorted({*map(round, values)}) if whole else values
        pages = [self._drawn(_with(start, compare=None, **{slider.name: x}), show) for x in values]
        if len(set(pages)) == 1:
            raise UserError(f"{slider.name} changes nothing in this picture.")
        frames, quantity = [], start.notation.quantity(slider.name)
        for k, (page, value) in enumerate(zip(pages, values, strict=True)):
            stated = quantity.shown(value) if quantity else value
            shown = f"{quantity or slider.label} = {number(stated, 2)}"
            seconds = FRAME * SWEEP / len(values) if 0 < k < len(values) - 1 else PAUSE
            frames.append((self._footed(page, show, shown, k / (len(values) - 1)), seconds))
        return frames

    def story(self) -> Animation:
        side = self.compose(self._revealed).side
        if not callable(side) or not (panel := side()).story:
            raise UserError("Only a 3D lift has a story. Try --kernel lift.")
        frames, last = [], len(panel.story) - 1
        for k in range(last * BETWEEN_STOPS + 1):
            position = k / BETWEEN_STOPS
            page = panel_3d_svg(at_position(panel, position), None, self._palette, ON_A_SLIDE)
            words = f"Step {math.ceil(position) + 1} of {last + 1}"
            seconds = FRAME * 0.75 if k % BETWEEN_STOPS else PAUSE
            frames.append((self._footed(page, "second", words, position / last), seconds))
        return frames

    @property
    def _palette(self) -> Palette:
        return palette_for(self.context.data.classes, "light")

    @property
    def _revealed(self) -> FrameContext:
        """A slide with a scene at its last stage, and anything else as it starts."""
        return list(self._stages())[-1] if self.slide and not self.slide.lesson else self.context

    def _stages(self) -> Iterator[FrameContext]:
        slide, lesson, context = self.slide, self.lesson, self.context
        if slide and lesson and slide.lesson:
            for step in [k - 1 for k in slide.steps] or range(len(lesson.steps)):
                context = lesson.turn(step, context).applied_to(context)
                if lesson.steps[step].views != "none":
                    yield context
        elif slide:
            for step in range(len(stages_drawn(slide)) + 1):
                yield replace(context, knobs={**context.knobs, "step": step})

    def _drawn(self, context: FrameContext, show: str) -> str:
        if show == "main":
            return picture(context, compose=self.compose, format=ON_A_SLIDE)
        if show == "second":
            return second_picture(context, compose=self.compose, format=ON_A_SLIDE)
        second = second_picture(context, compose=self.compose, format=HALVES[1])
        both = (picture(context, compose=self.compose, format=HALVES[0]), second)
        return side_by_side(both, HALVES, self._palette)

    def _footed(self, page: str, show: str, words: str, share: float | None = None) -> str:
        both = Format(sum(each.width for each in HALVES), HALVES[0].height)
        return with_footer(
            page, both if show == "both" else ON_A_SLIDE, words, share, self._palette
        )


def _with(context: FrameContext, **settings: Any) -> FrameContext:
    return replace(context, settings=replace(context.settings, **settings))
