"""A slide's frame: the question, or as much of the fit as has been revealed."""

from dataclasses import replace

import numpy as np

from svmviz.core.errors import UserError
from svmviz.decks.answering import with_answers
from svmviz.decks.questions.kinds import question_of
from svmviz.decks.questions.question import MOST_LISTED, query_points
from svmviz.decks.questions.typed import listed, plain
from svmviz.decks.slide import Slide
from svmviz.drawing.context import FrameContext
from svmviz.drawing.explore import explore
from svmviz.drawing.marks import Frame, Label, Mark, Panel, Points, label
from svmviz.drawing.marks.boxes import EMPTY_BOX
from svmviz.drawing.plane.additions import MOST_NAMES, with_additions
from svmviz.drawing.plane.parabola import bare_line_panel
from svmviz.drawing.plane.points import places_of
from svmviz.drawing.tasks import drawing_of
from svmviz.drawing.text.worked import Worked

MOST_COORDINATES = 12  # points of a question that are labelled with theirs
HIDDEN = UserError("The model is not revealed yet.")


def stages_drawn(slide: Slide) -> list[str]:
    """The stages that add to the picture. If there are none, the fit shows at once."""
    return [stage for stage in slide.reveal if stage != "solution"]


def slide_picture(slide: Slide, context: FrameContext, paper: bool = False) -> Frame:
    """The frame without anybody's answer."""
    if not slide.picture:
        return Frame(Panel([], EMPTY_BOX))
    if context.viewpoint.box is None and (own := slide.viewpoint).box is not None:
        viewpoint = replace(context.viewpoint, box=own.box, stretch=own.stretch)
        context = replace(context, viewpoint=viewpoint)
    step, stages = context.knobs["step"], stages_drawn(slide)
    frame = _picture(slide, context, stages[:step], whole=step >= len(stages), paper=paper)
    if step >= len(stages) and (step or not slide.ask):
        return frame
    # Read-outs and tooltips would tell of what is still to come.
    tiles = [replace(tile, caption="", margin=None) for tile in frame.tiles]
    kept = {name: getattr(frame, name) for name in ("columns", "computation")}
    return Frame(frame.main, frame.side, tiles=tiles, **kept)


def slide_frame(slide: Slide, context: FrameContext) -> Frame:
    step, stages, frame = context.knobs["step"], stages_drawn(slide), slide_picture(slide, context)
    if not slide.ask:
        return frame
    # A control may have changed the model since, but the question was about the slide's own.
    changed = context.settings != slide.settings
    question = question_of(slide, replace(context, settings=slide.settings) if changed else context)
    due = stages.index(question.stage) + 1 if question.stage in stages else max(len(stages), 1)
    seen = replace(context.viewpoint, box=frame.main.box, stretch=not frame.main.ratio)
    frame = with_answers(question, replace(context, viewpoint=seen), frame, told=step >= due)
    if step < due or context.settings.model != slide.settings.model:
        return frame
    counted = frame.sentence if context.answers else ""
    return replace(frame, sentence=f"{question.key()} {counted}".strip(), offer=None)


def _picture(
    slide: Slide, context: FrameContext, shown: list[str], whole: bool, paper: bool
) -> Frame:
    """Those layers that no stage names come with the last one."""
    settings, asks = context.settings, bool(slide.ask)
    # A question draws its own names and query points, which cannot be dragged.
    plain_points = replace(context.data, names=()) if asks else context.data
    settings = replace(settings, queries="") if asks else settings
    if not whole:
        later = {"margins", "support", "vectors", "slack"} - {*shown}
        hide = tuple({*settings.hide, *later, *(() if shown else ("model",))})
        view = settings.view if settings.view in ("surface", "features") else "auto"
        settings = replace(settings, hide=hide, view=view, compare=None, rivals=(), planes=False)
    drawn = replace(context, settings=settings, data=plain_points)
    frame = explore(drawn) if shown or whole else _without_fit(replace(drawn, given=HIDDEN))
    if paper and shown and len(context.data.features) == 1 and drawn.solution:
        # The curve of f needs a vertical axis, which the question sheet cannot have.
        frame = with_additions(drawn, replace(frame, main=bare_line_panel(drawn, drawn.solution)))
    marks = list(frame.main.marks)
    if asks:
        marks = [*(m for m in marks if not _in_the_way(slide, m)), *_labels(slide, context, frame)]
    if "alpha" in shown:
        marks += _multipliers(drawn, frame)
    frame = replace(frame, main=replace(frame.main, marks=marks))
    return frame if slide.second else replace(frame, side=None, views=(), computation=None)


def _in_the_way(slide: Slide, mark: Mark) -> bool:
    """Of the points' labels. The width's arrow stays where it is the answer."""
    if mark.style == "width":
        return slide.ask != "margin" or isinstance(mark, Label)
    return mark.style == "alpha"


def _without_fit(context: FrameContext) -> Frame:
    """The context has no fit, so no part of the picture can depend on one."""
    drawing = drawing_of(context)
    frame = Frame(drawing.main(context, None), drawing.side(context, None))
    return with_additions(context, frame)


def _labels(slide: Slide, context: FrameContext, frame: Frame) -> list[Mark]:
    """What a student needs to work by hand: the points' names and coordinates."""
    data, marks = context.data, list[Mark]()
    named = data.names or slide.ask in ("support", "alpha", "slack")
    exact = len(data.y) <= MOST_COORDINATES and data.planar
    for row, at in places_of(frame.main).items() if len(data.y) <= MOST_NAMES else ():
        words = [data.name_of(row) if named else "", listed(data.X[row]) if exact else ""]
        if any(words):
            marks.append(label("text", at, " ".join(words).strip(), (0, 2.2)))
    names = iter(slide.queries)
    for query in query_points(context) if len(data.features) <= 2 else ():
        floor = next(iter(places_of(frame.main).values()))[1]
        at = query if data.planar else np.array([query[0], floor])
        marks.append(Points("dot", at[None], 1.5, name="query point"))
        marks.append(label("text", at, f"{next(names, '')} {listed(query)}".strip(), (0, 2.2)))
    return marks


def _multipliers(context: FrameContext, frame: Frame) -> list[Mark]:
    solution, places = context.solution, places_of(frame.main)
    if not solution or len(solution.support) > MOST_LISTED:
        return []
    worked = Worked.of(solution, context.notation)
    alpha = (context.notation.scale * solution.alpha).tolist()
    texts = worked.columns()["α"] if worked else list(map(plain, alpha))
    rows = ((k, int(context.rows[k])) for k in solution.support)
    return [label("alpha", places[r], f"α = {texts[k]}", (0, -2.2)) for k, r in rows if r in places]
