"""A frame: its picture, its text, and the assessment of an answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from svmviz.core.arrays import Floats
from svmviz.document.viewpoint import Viewpoint
from svmviz.drawing.marks.kinds import Mark
from svmviz.drawing.marks.labels import with_labels_placed
from svmviz.drawing.marks.panels import Computation, Offer, Panel, Readout, Second, Tile

Tooltips = Mapping[str, Floats | Sequence[str]]  # what hovering says, as a column for each name
GROUND = ("fill",)  # the styles that lie under all other marks


@dataclass(frozen=True, eq=False)
class Picture:
    """The two views, and what hovering on them says."""

    main: Panel
    side: Second | None = None
    tiles: Sequence[Tile] = field(default=(), kw_only=True)  # in the place of both views
    columns: int = field(default=1, kw_only=True)  # of tiles
    # The second view's choices, then those within it.
    views: Sequence[Sequence[Offer]] = field(default=(), kw_only=True)
    computation: Computation | None = field(default=None, kw_only=True)
    tooltips: Tooltips = field(default_factory=dict, kw_only=True)
    # The f that is drawn, at places in `main`; and what hovering says, where f does not.
    f: Callable[[Floats], Floats] | None = field(default=None, kw_only=True)
    probe: Callable[[Floats], list[str]] | None = field(default=None, kw_only=True)
    margin: float | None = field(default=None, kw_only=True)

    def drawing(self, over: Sequence[Mark] = (), under: Sequence[Mark] = ()) -> Self:
        """With more marks in the first view."""
        ground = [mark for mark in self.main.marks if mark.style in GROUND]
        others = [mark for mark in self.main.marks if mark.style not in GROUND]
        return replace(self, main=replace(self.main, marks=[*ground, *under, *others, *over]))

    def seen_from(self, viewpoint: Viewpoint) -> Self:
        """With its labels placed for that plot. The two views are of about one size."""
        width, height = (length / viewpoint.scale for length in viewpoint.size)
        main, side = with_labels_placed(self.main, (width, height), viewpoint.box), self.side
        if isinstance(side, Panel):
            side = with_labels_placed(side, (width, height))
        return replace(self, main=main, side=side)


@dataclass(frozen=True)
class Reading:
    """How the text in a box was understood, or why it was not."""

    latex: str = ""
    mistake: str = ""


@dataclass(frozen=True, eq=False)
class Text:
    """All that stands around the views."""

    readouts: Sequence[Readout] = ()
    formulas: Sequence[str] = ()  # LaTeX, written by us: never users' text
    sentence: str = ""
    offer: Offer | None = None
    title: str = ""
    back: Offer | None = None  # from one picture that was opened, to all of them
    readings: Mapping[str, Reading] = field(default_factory=dict)  # by the name of the control
    # The sliders whose usable range is now narrower than their declared one, with its two ends.
    in_use: Mapping[str, tuple[float, float]] = field(default_factory=dict)

    def saying(self, *sentences: str, **readings: Reading) -> Self:
        """With more sentences after its own, which stay."""
        sentence = " ".join(filter(None, (self.sentence, *sentences)))
        return replace(self, sentence=sentence, readings={**self.readings, **readings})


@dataclass(frozen=True)
class Tally:
    """Of one option of a question."""

    counts: Sequence[int]  # of a room's answers, in each round that is shown
    right: bool  # whether it has been revealed as right


@dataclass(frozen=True)
class Judgement:
    """What one student is told at the reveal."""

    said: str  # the verdict, which is short enough for a phone's bar
    why: str = ""  # a line for each part of the answer
    path: Sequence[float] = ()  # their line, as the coordinates of its two ends


@dataclass(frozen=True)
class Assessment:
    """Of the visitor's own answer to a question or a challenge, and of a room's."""

    solved: bool = False
    message: str = ""  # the verdict, with its reason
    complete: bool = False  # whether the answer can be read, and so can be handed in
    tally: Sequence[Tally] = ()
    seats: Mapping[str, Judgement] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Frame(Text, Picture):
    assessment: Assessment = Assessment()
