"""The reply to "repair": a stored document without the values that could not be drawn."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from svmviz.core.errors import UserError
from svmviz.data.dataset import Dataset
from svmviz.document.scenefile import Scene
from svmviz.document.settings import Settings
from svmviz.document.source import slot
from svmviz.document.tasks import check_points
from svmviz.document.viewpoint import Viewpoint
from svmviz.drawing.context import FrameContext
from svmviz.lessons.kit.lesson import Lesson
from svmviz.protocol.composer import lesson_named
from svmviz.protocol.layout import document
from svmviz.protocol.messages.replies import RepairReply
from svmviz.protocol.messages.requests import RepairRequest
from svmviz.protocol.session import Session
from svmviz.protocol.wire import Json


def repair(request: RepairRequest, session: Session) -> RepairReply:
    """Points that do not suit their page cannot be repaired, and raise a UserError."""
    data = session.read(request.data)
    parts = {
        "settings": _usable(request.settings, Settings.from_json),
        "viewpoint": _usable(request.viewpoint, Viewpoint.from_json),
        "knobs": {},
    }
    settings = Settings.from_json(parts["settings"])
    if request.lesson is None:
        check_points(settings.task, data)
        slot(settings)
        if (drawn := settings.in_force()) != settings:
            parts["settings"] |= {"kernel": drawn.kernel}
    else:
        lesson = lesson_named(request.lesson, request.slide)
        lesson.check(data)
        parts |= _of_lesson(lesson, settings, data, request.knobs)
    if (
        all(part == getattr(request, name) for name, part in parts.items())
        and "pins" in request.viewpoint
    ):
        return {"parts": None}
    whole = document(Scene(settings, data, Viewpoint()), {})
    return {"parts": {name: whole[name] | part for name, part in parts.items()}}


def _usable(value: object, read: Callable[[object], object]) -> dict[str, Any]:
    """The fields of an object that can be read."""
    found = {}
    for name, item in value.items() if isinstance(value, dict) else ():
        try:
            read({name: item})
        except UserError:
            continue
        found[name] = item
    return found


def _of_lesson(lesson: Lesson, settings: Settings, data: Dataset, stored: object) -> Json:
    """Values that are each in order may still not make a frame together."""
    knobs = lesson.read_knobs({}) | _usable(stored, lesson.read_knobs)
    context = FrameContext(settings, data, knobs=lesson.read_knobs(knobs))
    try:
        lesson.compose(context)
    except UserError:
        knobs = lesson.read_knobs({})
        lesson.compose(replace(context, settings=lesson.settings, knobs=knobs))
        return {"knobs": knobs, "settings": lesson.settings.to_json()}
    return {"knobs": knobs}
