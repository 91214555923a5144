"""The reply to "open": a page's layout, and the document that it starts from."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from typing import cast
from urllib.parse import parse_qsl

from svmviz.core.errors import UserError
from svmviz.data.catalog import DATASETS
from svmviz.data.catalog.bundled import TwoOfTable
from svmviz.document.fields import Flag, Text, read_object
from svmviz.document.points import data_from_json, data_to_json
from svmviz.document.scenefile import Scene, scene_from_file, scene_from_link
from svmviz.document.settings import PREPARATION, Settings, read_settings
from svmviz.document.source import dataset_for, slot, title_of
from svmviz.document.tasks import TASKS
from svmviz.document.viewpoint import Viewpoint
from svmviz.drawing.context import FrameContext
from svmviz.lessons.kit.lesson import Change, Lesson
from svmviz.protocol.composer import lesson_named
from svmviz.protocol.layout import document, layout
from svmviz.protocol.messages.replies import Opening
from svmviz.protocol.messages.requests import OpenRequest
from svmviz.protocol.messages.shapes import Document, Layout
from svmviz.protocol.session import Session
from svmviz.protocol.wire import dumps


def opening(request: OpenRequest, session: Session) -> Opening:
    if request.slide is not None:
        from svmviz.protocol.decks import slide_opening

        return _of_address(request.address or "", slide_opening(request.slide))
    if request.address is not None:
        return _of_address(request.address)
    if request.file is not None:
        return brought(scene_from_file(request.file.encode()))
    if request.entry is not None:
        return _of_released_entry(request.entry)
    if request.lesson is not None:
        return _of_named_lesson(request.lesson, request.settings)
    return _of_scene(Scene(request.settings, dataset_for(request.settings), Viewpoint()))


def brought(scene: Scene, name: str = "") -> Opening:
    """Of a table, a file or a link: new work, with a hash by which the browser knows it again."""
    origin = dumps([scene.data.digest, scene.settings.to_json(), scene.viewpoint.to_json()])
    found = _of_scene(scene) | {"origin": hashlib.sha256(origin.encode()).hexdigest()[:32]}
    return found | {"name": name or found["name"]}


def in_explore(lesson: Lesson, context: FrameContext) -> Opening:
    """A lesson's points and model, in Explore."""
    fitted = lesson.fitted(context)
    data = fitted.data
    dataset = "empty" if data.planar else "own"
    settings = replace(fitted.settings, dataset=dataset, standardize=False, hide=())
    settings = replace(settings, k=len(data.classes)) if len(data.classes) > 2 else settings
    data = replace(data, X=data.Z, scaling=None, name=lesson.title, edited=True)
    return brought(Scene(settings, data, Viewpoint()), f"From “{lesson.title}”")


def _of_scene(scene: Scene) -> Opening:
    settings, name = scene.settings.in_force(), title_of(scene.data)
    scene = scene._replace(settings=settings)
    if "seed" in settings.source.values(settings.data):
        name += f", seed {settings.seed}"
    return {
        "layout": cast(Layout, layout(None, settings)),
        "doc": cast(Document, document(scene, data_to_json(scene.data))),
        "slot": slot(settings),
        "name": f"Drawing: {TASKS[settings.task].title}" if scene.data.name == "empty" else name,
        "origin": None,
    }


def _of_named_lesson(name: str, explore: Settings) -> Opening:
    """Its text has the notation of Explore."""
    lesson = lesson_named(name)
    page = cast(Layout, layout(lesson.name, explore))
    return _of_lesson(lesson, lesson.start()) | {"layout": page}


def _of_lesson(lesson: Lesson, context: FrameContext) -> Opening:
    scene = Scene(context.settings, context.data, context.viewpoint)
    return {
        "layout": cast(Layout, layout(lesson.name)),
        "doc": cast(
            Document, document(scene, data_to_json(context.data), lesson.name, dict(context.knobs))
        ),
        "slot": f"lesson {lesson.name}",
        "name": f"Lesson: {lesson.title}",
        "origin": None,
    }


def settings_in(query: Mapping[str, str]) -> tuple[Settings, list[str]]:
    """The settings of an address, and a notice for each that could not be used."""
    settings, notices = Settings.from_query(query)
    try:
        slot(settings)
    except UserError as error:
        notices.append(f"In the address, {error} The defaults are used.")
        settings = replace(settings, x=None, y=None, neg=None, pos=None)
    return settings, notices


def _of_address(text: str, found: Opening | None = None) -> Opening:
    query = dict(parse_qsl(text, keep_blank_values=True))
    (settings, notices), present = settings_in(query), False
    try:
        present = Flag().read("present", query.get("present", False))
    except UserError as error:
        notices.append(f"In the address, {error} The default is used.")
    if not found and "lesson" in query:
        try:
            found = _of_named_lesson(query["lesson"], settings)
        except UserError as error:
            notices.append(f"In the address, {error} Explore is shown instead.")
    if not found and "scene" in query:
        try:
            found = brought(scene_from_link(query["scene"]))
        except UserError as error:
            notices.append(str(error))
    found = found or _of_scene(Scene(settings, dataset_for(settings), Viewpoint()))
    return found | {"notices": notices, "present": present, "explore": settings.to_json()}


def _of_released_entry(value: object) -> Opening:
    """Of an entry of `svmviz-points-1`, whose slot lists the settings that decided its points."""
    entry = read_object("The entry", value, ("slot", "data", "settings"))
    data = data_from_json(entry.get("data"))
    name, *values = Text(2_000_000).read("slot", entry.get("slot")).split(" ")
    if name == "lesson":
        lesson = lesson_named(" ".join(values))
        lesson.check(data)
        start = lesson.start()
        turned = (lesson.turn(step, start).applied_to(start) for step in range(len(lesson.steps)))
        context = next(each for each in turned if len(each.data.features) == len(data.features))
        found = _of_lesson(
            lesson, Change(replace(data, features=context.data.features)).applied_to(context)
        )
        return found | {"origin": f"{lesson.name}-{data.digest}"}
    names = (
        ("x", "y", "neg", "pos")
        if isinstance(DATASETS.get(name), TwoOfTable)
        else ("n", "noise", "seed")
    )
    source = dict(zip(names, values if name != "own" else [], strict=False)) | {"dataset": name}
    settings = Settings.from_json(source | read_settings(entry.get("settings", {}), PREPARATION))
    return brought(Scene(settings, data, Viewpoint()))
