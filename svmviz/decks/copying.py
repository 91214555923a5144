"""The Markdown of a slide that shows what is on the stage."""

import csv
import io
import json
from dataclasses import replace
from typing import Any

from svmviz.core.expressions.printing import typable
from svmviz.data.dataset import Dataset
from svmviz.document.points import data_to_json
from svmviz.document.settings import SOURCE, Settings
from svmviz.document.source import dataset_for, prepare, title_of
from svmviz.drawing.context import FrameContext
from svmviz.lessons.kit.lesson import Lesson


def scene_as_slide(context: FrameContext) -> str:
    """A data set is named while its points are unedited. Any others are written out."""
    settings, data = context.settings, context.data
    usual, given = Settings().to_json(), settings.to_json()
    values: dict[str, Any] = {"dataset": settings.dataset, "kernel": settings.kernel}
    values |= {name: value for name, value in given.items() if value != usual[name]}
    view = "auto" if (settings.view, settings.task) == ("chart", "classify") else settings.view
    values |= {"view": view, "controls": _controls(context)}
    values.pop("given", None)
    named = settings.dataset != "own" and dataset_for(settings).digest == data.digest
    if not named:
        values = {k: v for k, v in values.items() if k not in SOURCE or k in ("task", "seed")}
        values |= {"standardize": True} if data.scaling else {}
        values |= {"classes": list(data.classes)} if data.classes else {}
        values |= _preparation(data, replace(settings, standardize=bool(data.scaling)))
    if data.planar:
        values["axes"] = [[float(f"{x:.6g}") for x in ends] for ends in context.box.T.tolist()]
    if camera := context.viewpoint.camera:
        values["camera"] = [round(camera.azimuth), round(camera.elevation)]
    points = "" if named else f"\n```points\n{_table(data)}```\n"
    return _slide(title_of(data), values) + points


def lesson_as_slide(lesson: Lesson, step: int) -> str:
    return _slide(lesson.title, {"lesson": lesson.name, "steps": [step + 1]})


def _controls(context: FrameContext) -> list[str]:
    fit, own = context.fit, [k for k in context.task.parameters if k in ("C", "epsilon", "nu")]
    kernel = getattr(fit, "kernel", None)
    return [*own, *(kernel.parameters if kernel else ())]


def _preparation(data: Dataset, settings: Settings) -> dict[str, Any]:
    """The scaling and the held-out rows, where the points alone would give others."""
    own, anew = map(data_to_json, (data, prepare(replace(data, separate_test=False), settings)))
    values = {"scaling": own["scaling"]} if own["scaling"] != anew["scaling"] else {}
    return values | ({"held": (data.held + 1).tolist()} if own["held"] != anew["held"] else {})


def _slide(title: str, values: dict[str, Any]) -> str:
    scene = "".join(f"{name} = {_toml(value)}\n" for name, value in values.items())
    return f"## {' '.join(title.split())}\n\n```scene\n{scene}```\n"


def _toml(value: object) -> str:
    """JSON's strings, numbers and lists are also TOML's."""
    if isinstance(value, dict):
        return f"{{{', '.join(f'{name} = {_toml(each)}' for name, each in value.items())}}}"
    return "inf" if value == "inf" else json.dumps(value, ensure_ascii=False)


def _table(data: Dataset) -> str:
    columns = data.columns(typable)
    if data.names:
        columns.insert(0, ["name", *map(data.name_of, range(len(data.y)))])
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(zip(*columns, strict=True))
    return text.getvalue()
