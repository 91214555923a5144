"""A slide's frame: the question, or as much of the fit as has been revealed."""

from dataclasses import replace

import numpy as np

from svmviz.core.errors import UserError
from svmviz.decks.asking import question_of
from svmviz.decks.slide import Slide
from svmviz.document.settings import Settings
from svmviz.drawing.context import FrameContext
from svmviz.drawing.explore import explore
from svmviz.drawing.marks import Frame, Label, Mark, Offer, Panel, Points, label
from svmviz.drawing.marks.boxes import EMPTY_BOX
from svmviz.drawing.plane.additions import MOST_NAMES, on_canvas, with_additions
from svmviz.drawing.plane.parabola import bare_line_panel
from svmviz.drawing.plane.points import places_of
from svmviz.drawing.tasks import drawing_of
from svmviz.drawing.text.worked import Worked
from svmviz.drawing.typed_in import TypedIn
from svmviz.questions.exercise import MOST_LISTED
from svmviz.questions.polls import with_poll
from svmviz.questions.writing import listed, plain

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
    return Frame(frame.main, frame.side, tiles=tiles, back=frame.back, **kept)


def slide_frame(slide: Slide, context: FrameContext) -> Frame:
    step, stages, frame = context.knobs["step"], stages_drawn(slide), slide_picture(slide, context)
    if not slide.ask:
        return frame
    question, last = question_of(slide, context), max(len(stages), 1)
    told = step >= max(
        stages.index(p.stage) + 1 if p.stage in stages else last for p in question.parts
    )
    seen = replace(context.viewpoint, box=frame.main.box, stretch=not frame.main.ratio)
    shown = replace(context, viewpoint=seen)
    unchanged = (context.settings.model, context.settings.line) == (
        slide.settings.model,
        slide.settings.line,
    )
    if told and unchanged:
        frame = replace(frame, sentence=question.key(), offer=None)
    if context.poll is not None:
        frame = with_poll(question, shown, frame, told)
    if any(context.poll or ()):  # the room's answers take the place of the lecturer's own
        return frame
    return question.answered(shown, frame, open=not step, told=told, judged=not slide.polled)


def _picture(
    slide: Slide, context: FrameContext, shown: list[str], whole: bool, paper: bool
) -> Frame:
    settings = _revealed(slide, context.settings, shown, whole)
    # A question draws its own names and query points, which cannot be dragged.
    plain_points = replace(context.data, names=()) if slide.ask else context.data
    drawn = replace(context, settings=settings, data=plain_points)
    fitted = (shown or whole) and not (settings.line and "model" in settings.hide)
    frame = explore(drawn) if fitted else _without_fit(replace(drawn, given=HIDDEN))
    if paper and fitted and shown and len(context.data.features) == 1 and drawn.solution:
        # The curve of f needs a vertical axis, which the question sheet cannot have.
        frame = with_additions(drawn, replace(frame, main=bare_line_panel(drawn, drawn.solution)))
    marks = [mark for mark in frame.main.marks if not _in_the_way(slide, mark, paper)]
    frame = replace(frame, main=replace(frame.main, marks=marks))
    if slide.ask:
        frame = frame.drawing(_labels(slide, context, frame.main))
    if "alpha" in shown:
        frame = frame.drawing(_multipliers(drawn, frame.main))
    if len(context.data.features) <= 2:
        own = (
            label("text", on_canvas(frame.main, np.array(at)), text) for *at, text in slide.labels
        )
        frame = frame.drawing(list(own))
    # Explore shows the bowl also under a line. Beside a question, its φ would seem to be given.
    lifted = settings.view == "auto" and len(context.data.features) <= 2
    if not slide.second or (slide.ask and settings.kernel == "linear" and lifted):
        frame = replace(frame, side=None, views=(), computation=None)
    if whole and slide.settings.compare and not context.settings.compare:
        given, now = slide.settings.to_json(), context.settings.to_json()
        undone = {k: v for k, v in given.items() if v != now[k] and k not in slide.controls}
        frame = replace(frame, back=Offer("All panels", undone))
    return frame


def _revealed(slide: Slide, settings: Settings, shown: list[str], whole: bool) -> Settings:
    """Those layers that no stage names come with the last one."""
    if slide.ask:
        settings = replace(settings, queries="")
    hidden = set() if whole else {"margins", "support", "vectors", "slack"} - {*shown}
    if "answer" in slide.reveal:  # it is about the given classifier, and the SVM only if it says so
        measures = (name for name in slide.parts if name in ("slack", "distance"))
        measure = next(measures, settings.measure) if "answer" in shown else "none"
        settings = replace(settings, measure=measure)
        hidden = (hidden - {"margins"}) if "answer" in shown else hidden | {"fill", "margins"}
        hidden |= set() if {*shown} - {"answer"} else {"model"}
    elif not whole and not shown:
        hidden.add("model")
    settings = replace(settings, hide=tuple({*settings.hide, *hidden}))
    if whole:
        return settings
    view = settings.view if settings.view in ("surface", "features") else "auto"
    return replace(settings, view=view, compare=None, rivals=(), planes=False)


def _in_the_way(slide: Slide, mark: Mark, paper: bool) -> bool:
    """Of a question's labels, though the width's arrow stays where it is the answer. On paper the
    fill would be pixels, and take much ink."""
    if mark.style == "fill" or not slide.ask:
        return mark.style == "fill" and paper
    if mark.style == "width":
        return "margin" not in slide.parts or isinstance(mark, Label)
    return mark.style == "alpha"


def _without_fit(context: FrameContext) -> Frame:
    """The context has no fit, so no part of the picture can depend on one."""
    drawing = drawing_of(context)
    return with_additions(context, Frame(drawing.main(context, None), drawing.side(context, None)))


def _labels(slide: Slide, context: FrameContext, panel: Panel) -> list[Mark]:
    """What a student needs to work by hand: the points' names and coordinates."""
    data, marks = context.data, list[Mark]()
    named = data.names or {*slide.parts} & {"support", "alpha", "slack", "distance"}
    exact = len(data.y) <= MOST_COORDINATES and data.planar
    for row, at in places_of(panel).items() if len(data.y) <= MOST_NAMES else ():
        words = [data.name_of(row) if named else "", listed(data.X[row]) if exact else ""]
        if any(words):
            marks.append(label("text", at, " ".join(words).strip(), (0, 2.2)))
    names = iter(slide.queries)
    for query in TypedIn.of(context.settings, data).queries if len(data.features) <= 2 else ():
        at = on_canvas(panel, query)
        marks.append(Points("dot", at[None], 1.5, name="query point"))
        marks.append(label("text", at, f"{next(names, '')} {listed(query)}".strip(), (0, 2.2)))
    return marks


def _multipliers(context: FrameContext, panel: Panel) -> list[Mark]:
    solution, places = context.solution, places_of(panel)
    if not solution or len(solution.support) > MOST_LISTED:
        return []
    worked = Worked.of(solution, context.notation)
    alpha = (context.notation.scale * solution.alpha).tolist()
    texts = worked.columns()["α"] if worked else list(map(plain, alpha))
    rows = ((k, int(context.rows[k])) for k in solution.support)
    return [label("alpha", places[r], f"α = {texts[k]}", (0, -2.2)) for k, r in rows if r in places]
