"""A slide's `scene` and `points` blocks, as its settings, points, axes and question."""

import re
import tomllib
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

import numpy as np

from svmviz.core.errors import UserError
from svmviz.core.expressions.printing import typable
from svmviz.data.dataset import LETTERS, Dataset
from svmviz.data.reader import read_table, select
from svmviz.decks.limits import MAX_KEYS, MAX_VALUES
from svmviz.decks.reader.files import Files
from svmviz.decks.reader.parts import Mistake, Part, Section
from svmviz.decks.reader.points import points_in
from svmviz.decks.slide import FIELDS, TITLE, Asks, Slide
from svmviz.document.fields import Choice, Field, Number, Several, read_array, read_object, refusal
from svmviz.document.points import scaling_from_json
from svmviz.document.settings import NOTATION, PREPARATION, SETTINGS, SOURCE, Settings
from svmviz.document.source import dataset_for, points_of, prepare
from svmviz.document.tasks import TASKS, check_points
from svmviz.document.viewpoint import Viewpoint
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks.boxes import around
from svmviz.drawing.typed_in import TypedIn
from svmviz.lessons import TITLES

# The parts of a dotted key, which cost tomllib the square of their number.
_DOTTED = re.compile(r"""(?:\.[ \t]*(?:[\w-]+|"(?:\\.|[^"\\\n])*"|'[^'\n]*')[ \t]*){10}""")


class _Axes:
    def read(self, name: str, value: object) -> Any:
        try:
            return Viewpoint.from_json({"box": read_array(name, value, (2, 2)).T.tolist()}).box
        except UserError:
            raise refusal(name, "[[left, right], [bottom, top]]", value) from None


class _Camera:
    def read(self, name: str, value: object) -> Any:
        angles = dict(zip(("azimuth", "elevation"), read_array(name, value, (2,)), strict=True))
        return Viewpoint.from_json({"camera": {k: float(v) for k, v in angles.items()}}).camera


class _Scaling:
    """Whether it suits the points is seen once they are read."""

    def read(self, name: str, value: object) -> Any:
        return read_object(name, value, ("center", "spread"))


class _Name:
    """Of a column or a class, which TOML may have as a number."""

    def read(self, name: str, value: object) -> str:
        return TITLE.read(name, str(value) if type(value) is int else value)


# What a scene can have beside the address's parameters.
KEYS: dict[str, Field] = {
    **{
        name: FIELDS[name]
        for name in ("reveal", "about", "labels", "controls", "picture", "steps", "vary")
    },
    "ask": Asks(),
    "lesson": Choice(TITLES),
    "axes": _Axes(),
    "camera": _Camera(),
    "file": TITLE,
    "features": Several(_Name(), 1, 30),
    "label": _Name(),
    "classes": Several(_Name(), 2, len(LETTERS)),
    "scaling": _Scaling(),
    "held": Several(Number(1, MAX_VALUES, whole=True), 0, MAX_VALUES),
}


class Block:
    """The checked values of a `scene` block. A bad one is left out, and is among the `mistakes`."""

    def __init__(self, section: Section) -> None:
        self.part = section.parts.get("scene") or Part(section.line + 1)
        self.values: dict[str, Any] = {}
        self.mistakes: dict[str, Mistake] = {}  # by the key; "" for the block as a whole
        for name, value in self._parsed().items():
            try:
                self.values[name] = read_value(name, value)
            except UserError as error:
                self.mistakes[name] = self.mistake(name, error)

    def mistake(self, name: str, cause: object) -> Mistake:
        key = re.compile(rf"[\s\"'\[]*{re.escape(name)}\b")
        lines = (number for number, line in self.part.lines.items() if name and key.match(line))
        return Mistake(next(lines, self.part.start - 1), cause)

    def _parsed(self) -> dict[str, Any]:
        if any(map(_DOTTED.search, self.part.lines.values())):
            self.mistakes[""] = self.mistake("", "A name in this scene has too many dots.")
            return {}
        try:
            values = tomllib.loads(self.part.text.replace("\xa0", " "))
        except (ValueError, RecursionError) as error:
            found = re.search(r"at line (\d+)", str(error))
            line = self.part.start + (int(found[1]) - 1 if found else self.part.text.count("\n"))
            written = self.part.lines.get(line, "").strip()[:60]
            self.mistakes[""] = Mistake(
                line,
                f'“{written}” is not TOML. Give each name once, as in C = 10, C = "1/2" or '
                'kernel = "rbf", with straight quotation marks.',
            )
            return {}
        if len(values) > MAX_KEYS:
            cause = f"The scene has {len(values):,} names; the limit is {MAX_KEYS}."
            self.mistakes[""] = self.mistake("", cause)
            return {}
        return values


def read_value(name: str, value: object) -> Any:
    if name not in KEYS and name not in SETTINGS:
        names = {each.lower(): each for each in (*KEYS, *SETTINGS)}
        near = get_close_matches(name[:60].lower(), names, 1)
        hint = f" Is it {names[near[0]]}?" if near else ""
        raise UserError(f"A scene has no “{name[:60]}”.{hint}")
    _check_size(name, value)
    if name == "line" and isinstance(value, list) and all(isinstance(x, str) for x in value):
        value = "; ".join(value)
    kind = KEYS.get(name) or SETTINGS[name].stored
    return kind.read(name, value)


def _check_size(name: str, value: object) -> None:
    """Python's whole numbers have no bound, where TOML's have 64 bits."""
    waiting = [value]
    for each in waiting:
        if isinstance(each, int) and each.bit_length() > 64:
            raise UserError(f"A number in {name} is too large.")
        if isinstance(each, list | dict):
            waiting += each.values() if isinstance(each, dict) else each


def has_own_points(section: Section, block: Block) -> bool:
    return "points" in section.parts or any(
        name in block.values for name in ("file", "dataset", "task")
    )


def scene_of(
    section: Section, block: Block, before: Slide | None, course: Settings, files: Files
) -> Slide:
    """A scene that names its points starts from the defaults. Any other changes the one before."""
    values = block.values
    given = {name: value for name, value in values.items() if name in SETTINGS}
    fresh = before is None or ("scene" in section.parts and has_own_points(section, block))
    if fresh or before is None:
        notation: dict[str, Any] = {name: getattr(course, name) for name in NOTATION}
        before = Slide(settings=Settings(**notation), picture=True)
    slide = replace(before, settings=replace(before.settings, **given))
    if "points" in section.parts or "file" in values:
        slide = _with_table(section, block, slide, files, fresh)
    elif fresh or (slide.settings.dataset != "own" and given.keys() & {*SOURCE, *PREPARATION}):
        slide = _with_dataset(block, slide, given, fresh)
    elif slide.data and given.keys() & {*PREPARATION}:
        slide = replace(slide, data=prepare(slide.data, slide.settings))
    assert slide.data
    if slide.data.X.size > MAX_VALUES:
        cause = f"The points have {slide.data.X.size:,} values; a slide's limit is {MAX_VALUES:,}."
        raise block.mistake("file", cause)
    slide = replace(slide, data=_as_prepared(block, slide.data))
    settings = slide.settings
    if given.get("view") == "chart" and settings.task == "classify":
        cause = 'view = "chart" is for regression and outliers. Try "surface", "features" or "map".'
        raise block.mistake("view", cause)
    return replace(
        slide,
        viewpoint=_viewpoint(block, slide),
        controls=values.get("controls", before.controls),
        labels=_labels(block, slide),
        queries=() if "queries" in given and "points" not in section.parts else slide.queries,
        second=before.second or "view" in given or settings.kernel in ("lift", "phi"),
    )


def _as_prepared(block: Block, data: Dataset) -> Dataset:
    """Points that were edited keep the scaling and the held-out rows that they had before."""
    if "held" in block.values:
        held = np.unique(np.array(block.values["held"], int)) - 1
        if len(held) >= len(data.y) or held.max(initial=0) >= len(data.y):
            cause = f"held must name some of the rows 1 to {len(data.y)}, and leave others."
            raise block.mistake("held", cause)
        data = replace(data, held=held)
    if "scaling" in block.values:
        try:
            scaling = scaling_from_json(block.values["scaling"], len(data.features))
        except UserError as error:
            raise block.mistake("scaling", error) from None
        data = replace(data, scaling=scaling)
    return data


def _with_dataset(block: Block, slide: Slide, given: dict[str, Any], fresh: bool) -> Slide:
    try:
        settings = slide.settings.completed(given) if fresh else slide.settings
        return replace(slide, settings=settings, data=dataset_for(settings), viewpoint=Viewpoint())
    except UserError as error:
        raise block.mistake("dataset", error) from None


def _with_table(section: Section, block: Block, slide: Slide, files: Files, fresh: bool) -> Slide:
    """Own points are fitted in the units given, and by a line unless the scene says otherwise."""
    values, settings = block.values, slide.settings
    usual = "rbf" if settings.task == "outliers" else "linear"
    settings = replace(
        settings,
        dataset="own",
        kernel=values.get("kernel", usual if fresh else settings.kernel),
        standardize=bool(settings.standardize),
        queries=values.get("queries", ""),
    )
    names: tuple[str, ...] = ()
    if points := section.parts.get("points"):
        if "file" in values:
            raise block.mistake("file", "A slide has a file or a points block, but not both.")
        two = values.get("ask", "choice") != "choice"
        data, queries = points_in(points, settings.task, values.get("classes", ()), two)
        if queries:
            text = "; ".join(", ".join(map(typable, at)) for _, at in queries)
            if len(text) > 200 or len(data.classes) != 2:
                cause = "Rows without a class are query points: a few, among two classes."
                raise Mistake(points.start, cause)
            settings, names = replace(settings, queries=text), tuple(name for name, _ in queries)
    else:
        try:
            data = _from_file(values, settings.task, files)
        except UserError as error:
            raise block.mistake("file", error) from None
    check_points(settings.task, data)
    data = prepare(data, settings)
    return replace(slide, settings=settings, data=data, queries=names, viewpoint=Viewpoint())


def _from_file(values: dict[str, Any], task: str, files: Files) -> Dataset:
    """Only the columns in use go into the slide."""
    table, classes = (
        read_table(files.content(values["file"]), values["file"]),
        values.get("classes"),
    )
    target = "all classes" if classes and len(classes) > 2 else TASKS[task].target
    chosen = select(
        table, values.get("features"), values.get("label"), classes, target=target, drawn=True
    )
    return points_of(task, chosen)


def _labels(block: Block, slide: Slide) -> tuple[tuple[Any, ...], ...]:
    labels, data = block.values.get("labels", slide.labels), slide.data
    assert data
    if "labels" in block.values and any(len(each) - 1 != len(data.features) for each in labels):
        cause = 'A label has a number for each of one or two features, as in [[1, 2, "a gap"]].'
        raise block.mistake("labels", cause)
    return tuple(each for each in labels if len(each) - 1 == len(data.features))


def _viewpoint(block: Block, slide: Slide) -> Viewpoint:
    """The axes depend on the points alone, so they tell nothing of the fit."""
    data, viewpoint = slide.data, slide.viewpoint
    assert data
    viewpoint = replace(viewpoint, camera=block.values.get("camera", viewpoint.camera))
    typed = TypedIn.of(slide.settings, data)
    for name, error in typed.mistakes.items():
        raise block.mistake(name, error)
    box = block.values.get("axes", None if "queries" in block.values else viewpoint.box)
    if not data.planar:
        return viewpoint
    if box is None:
        box = around(np.vstack([data.X, typed.queries]), 0.25 if len(data.y) < 30 else 0.06)
    if "axes" not in block.values:
        box = typed.widening(box)
    return replace(viewpoint, box=box, stretch=FrameContext(slide.settings, data).stretched)
