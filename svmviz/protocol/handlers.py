"""The reply to each request. What a frame does not need is imported when it is first asked for."""

import math
from dataclasses import replace
from typing import cast

from svmviz.core.errors import UserError
from svmviz.core.expressions.numbers import read_number
from svmviz.document.fields import Choice, Number, refusal
from svmviz.document.notation import quantities
from svmviz.document.points import data_to_json, description
from svmviz.document.settings import KINDS, settings_json
from svmviz.document.source import prepare, reprepared
from svmviz.drawing.charts import tuning
from svmviz.drawing.explore import details
from svmviz.drawing.marks.named_colors import palette_for
from svmviz.drawing.plane.pins import pin_of
from svmviz.drawing.text.numbers import number
from svmviz.lessons.kit.lesson import Change
from svmviz.protocol import wire
from svmviz.protocol.composer import Composer
from svmviz.protocol.messages import replies, requests, shapes
from svmviz.protocol.opening import in_explore
from svmviz.protocol.session import Session


def first_view(request: requests.FrameRequest, session: Session) -> replies.FirstViewReply:
    """The view under a moving hand, without the other view and the words."""
    composer = Composer.of(request, session, request.draft, request.detail)
    session.draft = (_source(request, composer), composer)
    return wire.first_view(composer.first_view().seen_from(composer.context.viewpoint))


def frame(request: requests.FrameRequest, session: Session) -> replies.FrameReply:
    composer = Composer.of(request, session, request.draft, request.detail)
    if request.after and session.draft and session.draft[0] == _source(request, composer):
        composer = session.draft[1]
    session.draft = None
    drawn = composer.frame() if request.side else replace(composer.frame(), side=None)
    numbers = details(composer.context) if request.numbers else None
    return {"frame": wire.packable(drawn, composer.context, numbers, request.draft)}


def _source(request: requests.FrameRequest, composer: Composer) -> object:
    """Another worker may have had the first view, and this one an earlier one."""
    context = composer.context
    seen = (context.viewpoint.to_json(), request.progress, request.poll, request.detail)
    return (request.lesson, context.settings, context.knobs, context.data.digest, seen)


def figure(request: requests.FigureRequest, session: Session) -> replies.FigureReply:
    """Plotly's figure of the 3D view."""
    from svmviz.figures.plotly3d import stage_figure

    composer = Composer.of(request, session)
    if not callable(side := composer.frame().side):
        return {}
    palette = palette_for(composer.context.data.classes, request.theme)
    return {"figure": stage_figure(side(), palette, request.scale)}


def probe(request: requests.ProbeRequest, session: Session) -> replies.ProbeReply:
    """What hovering on an empty place says: the f that is drawn there."""
    composer = Composer.of(request, session)
    drawn = composer.frame()
    if not drawn.f:
        return {"lines": drawn.probe(request.at) if drawn.probe else []}
    value = float(drawn.f(request.at[None])[0])
    name = composer.context.data.classes[value > 0]
    return {"lines": [f"f = {number(value, 4)}", f"a new point here: class {name}"]}


def data_controls(
    request: requests.DataControlsRequest, session: Session
) -> replies.DataControlsReply:
    """What the stage shows in place of a sidebar."""
    from svmviz.data.catalog import datasets_of
    from svmviz.document import data_controls as described
    from svmviz.document.thumbnails import thumbnail

    context = Composer.of(request, session).context
    settings, offered = context.settings, datasets_of(context.settings.task)
    found = described.data_controls(settings, described.PointsSummary.of(settings, context.data))
    sections = [
        shapes.DataSection(title=title, rows=[cast(shapes.DataRow, row.to_json()) for row in rows])
        for title, rows in found.items()
    ]
    first = (*offered[: described.FIRST_DATASETS], settings.dataset)
    shown = [name for name in offered if request.all or name in first]
    return {"sections": sections, "thumbnails": {name: thumbnail(name) for name in shown}}


def typed_number(request: requests.NumberRequest, session: Session) -> replies.NumberReply:
    try:
        read_number(request.text, infinite=True)
    except UserError as error:
        raise UserError(f"{request.label}: {error}") from None
    rule = Number(request.low, request.high, request.whole, request.infinite)
    if request.unit:
        known = quantities(request.rows)
        quantity = known[Choice(known).read("unit", request.unit)]
        rule = replace(KINDS[quantity.setting], infinite=request.infinite)
        value = quantity.read(request.text, rule)
    else:
        value = rule.read(request.label, request.text)
    return {"value": "inf" if value == math.inf else value}


def chunk(request: requests.ChunkRequest, session: Session) -> replies.ChunkReply:
    """One part of a Tune chart's cross-validation."""
    context = Composer.of(request, session).context
    work = tuning.computation(context)
    if not work:
        raise UserError("This view has nothing to compute.")
    index = Number(0, work.chunks - 1, whole=True).read("chunk", request.chunk)
    return {"chunk": tuning.chunk(context, int(index))}


def pin(request: requests.DocumentRequest, session: Session) -> replies.PinReply:
    composer = Composer.of(request, session)
    found = pin_of(composer.context, composer.frame(), of_the_fit=not composer.lesson)
    return {"pin": cast(shapes.Pin, found.to_json())}


def adapt(request: requests.AdaptRequest, session: Session) -> replies.AdaptReply:
    """The parts of the points and of the viewpoint that change under the settings `to`."""
    context, to = Composer.of(request, session).context, request.to
    turned = to.source.adapted(context.data, to.data)
    data = (
        reprepared(turned, context.settings, to) if turned is context.data else prepare(turned, to)
    )
    if data is context.data:
        return {}
    viewpoint: shapes.Values = (
        {"box": None} if bool(data.scaling) != bool(context.data.scaling) else {}
    )
    if data.features != context.data.features:
        pins = (
            replace(p, paths=tuple(at[:, ::-1] for at in p.paths)) for p in context.viewpoint.pins
        )
        viewpoint = {"box": None, "pins": [pin.to_json() for pin in pins]}
    whole = turned is not context.data
    return {"data": data_to_json(data) if whole else description(data), "viewpoint": viewpoint}


def act(request: requests.ActRequest, session: Session) -> replies.ChangeReply:
    """What a lesson's button does."""
    composer = Composer.of(request, session)
    lesson = composer.lesson_for("act")
    if request.action not in (*lesson.actions, "restart", "answer"):
        raise refusal("action", "one of the lesson's buttons", request.action)
    return _changed(lesson.change(request.action, composer.context))


def turn(request: requests.TurnRequest, session: Session) -> replies.ChangeReply:
    """What changes on the way to another step of a lesson."""
    composer = Composer.of(request, session)
    return _changed(composer.lesson_for("turn").turn(request.step, composer.context))


def _changed(change: Change) -> replies.ChangeReply:
    parts = replies.LessonChange(knobs=dict(change.knobs), settings=settings_json(change.settings))
    if change.data:
        parts["data"] = cast(shapes.Data, data_to_json(change.data))
    return {"change": parts, "afresh": change.afresh}


def open_in_explore(request: requests.DocumentRequest, session: Session) -> replies.Opening:
    composer = Composer.of(request, session)
    return in_explore(composer.lesson_for("open in Explore"), composer.context)


def export(request: requests.ExportRequest, session: Session) -> replies.ExportReply:
    from svmviz.protocol import exports

    composer = Composer.of(request, session)
    if request.what == "slide":
        return exports.as_slide(composer.context, composer.lesson)
    return exports.export(request, composer.context, composer.compose)


def results(request: requests.ResultsRequest, session: Session) -> replies.ExportReply:
    from svmviz.protocol.results import results_reply

    return results_reply(request)


def qr_code(request: requests.QrCodeRequest, session: Session) -> replies.QrCodeReply:
    from svmviz.export.qr import qr_squares

    return {"squares": qr_squares(request.address)}


def table(request: requests.TableRequest, session: Session) -> replies.TableReply:
    from svmviz.protocol.table.reply import table_reply

    return table_reply(request, session)


def deck(request: requests.DeckRequest, session: Session) -> replies.DeckReply:
    from svmviz.protocol.decks import deck_reply

    return deck_reply(request)


def sheet(request: requests.SheetRequest, session: Session) -> replies.SheetReply:
    from svmviz.protocol.decks import sheet_reply

    return sheet_reply(request)


def forget(request: requests.ForgetRequest, session: Session) -> replies.ForgetReply:
    session.forget()
    return {}
