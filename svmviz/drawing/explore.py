"""The frame of the Explore page, for every task."""

from dataclasses import replace

from svmviz.document.source import title_of
from svmviz.drawing.charts.held_out import no_held_chart
from svmviz.drawing.charts.tuning import computation, tuning_chart, tuning_choices
from svmviz.drawing.context import FrameContext, once_per_frame
from svmviz.drawing.marks import Frame, Offer, Panel, Second, Tooltips
from svmviz.drawing.plane.points import alpha_note
from svmviz.drawing.tasks import drawing_of
from svmviz.drawing.text.details import Details
from svmviz.drawing.text.narration import explain_failure, hidden, warning
from svmviz.drawing.text.readouts import (
    certificate_readout,
    formulation_readouts,
    on_show,
    score_readouts,
    settings_text,
)


def explore(context: FrameContext) -> Frame:
    return _with_additions(context, _frame(context))


def first_view(context: FrameContext) -> Frame:
    """Of one model, with nothing around it."""
    margin = solution.margin if (solution := context.shown_solution) else None
    return _with_additions(context, Frame(_main(context), margin=margin))


@once_per_frame
def _main(context: FrameContext) -> Panel:
    return drawing_of(context).main(context, context.shown)


def _with_additions(context: FrameContext, frame: Frame) -> Frame:
    settings = context.settings
    if not (context.data.names or settings.line or settings.queries):
        return frame
    from svmviz.drawing.plane.additions import with_additions

    return with_additions(context, frame)


def _frame(context: FrameContext) -> Frame:
    # What few frames need is imported when it is first asked for.
    if context.settings.compare == "rivals":
        from svmviz.drawing.compare.rival_tiles import rival_comparison

        return rival_comparison(context)
    if context.settings.compare:
        from svmviz.drawing.compare.models import comparison

        return comparison(context)
    if context.settings.rivals:
        from svmviz.drawing.compare.rival_overlays import with_rivals

        return with_rivals(context, _one_model(context))
    return _one_model(context)


def plain_frame(context: FrameContext, chart: Second | None = None) -> Frame:
    """The task's own views, read-outs and sentence. A `chart` takes the second view's place."""
    drawing, fit = drawing_of(context), context.shown
    frame = Frame(_main(context), chart or drawing.side(context, fit))
    if not fit:
        error = context.error
        sentence, offer = explain_failure(context, error) if error else hidden(context)
        return replace(frame, sentence=sentence, offer=offer)
    (sentence, offer), units = drawing.sentence(context, fit), context.data.units
    planar = context.data.planar
    return replace(
        frame,
        readouts=drawing.readouts(context, fit),
        sentence=sentence,
        offer=offer,
        tooltips={} if context.draft else tooltips(context),
        margin=context.solution.margin if context.solution else None,
        probe=(lambda at: drawing.probe(context, fit, units.apply(at))) if planar else None,
    )


def tooltips(context: FrameContext) -> Tooltips:
    """What hovering says of each row, which is also what the exported table holds."""
    found = dict(drawing_of(context).tooltips(context, context.fit)) if context.fit else {}
    weights = {} if context.data.weights is None else {"weight": context.data.weights}
    return {**found, **alpha_note(context), **weights}


def details(context: FrameContext) -> Details:
    from svmviz.drawing.plane.additions import with_added_details

    if context.error:
        found = Details(notes=[explain_failure(context, context.error)[0]])
    else:
        found = drawing_of(context).details(context, context.fit)
    return with_added_details(context, found)


def _one_model(context: FrameContext) -> Frame:
    settings, fit, drawing = context.settings, context.fit, drawing_of(context)
    tuning, scored = computation(context), context.task.score is not None
    held = settings.view == "held" and scored and context.holds_out
    chart, verdict, terms = None, "", context.notation
    if tuning:
        chart, verdict = tuning_chart(context)
    elif held:
        chart = no_held_chart(context) or drawing.held_chart(context, fit)
    frame = plain_frame(context, chart)
    if fit and context.shown:
        scores = score_readouts(context, *on_show(context, fit))
        frame = replace(frame, readouts=[*frame.readouts, *scores, certificate_readout(fit)])
        if verdict and not warning(fit, terms):
            frame = replace(frame, sentence=verdict, offer=None)
    frame = replace(frame, readouts=[*formulation_readouts(context), *frame.readouts])
    offers = drawing.views(context, fit)
    if chart:
        offers = [replace(offer, shown=False) for offer in offers]
    if scored:
        help = f"Choose {terms.penalty} and {terms.width} by cross-validation"
        offers.append(Offer("Tune", {"view": "map"}, help, bool(tuning)))
    if scored and context.holds_out:
        offers.append(Offer("Held out", {"view": "held"}, "How it does on unseen rows", held))
    views = [offers, tuning_choices(terms) if tuning else []]
    title = f"{title_of(context.data)}: {settings_text(context)}"
    opened = context.open_machine is not None
    back = Offer("All machines", {"view": "auto", "machine": None}) if opened else None
    return replace(frame, title=title, views=views, computation=tuning, back=back)
