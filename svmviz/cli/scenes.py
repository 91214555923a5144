"""From the command line's options and file to a scene."""

import argparse
from dataclasses import replace
from typing import NamedTuple

from svmviz.cli.options import table_kernel
from svmviz.cli.summary import about_table, notes_on, print_summary
from svmviz.cli.tables import table_from
from svmviz.core.errors import UserError
from svmviz.data.reader import Selection, Table, content_of, is_scene
from svmviz.document.scenefile import Scene, scene_from_file
from svmviz.document.settings import KINDS, Settings
from svmviz.document.source import own_scene, prepare
from svmviz.document.tasks import TASKS
from svmviz.document.viewpoint import Viewpoint


class Opened(NamedTuple):
    scene: Scene
    choice: tuple[Table, Selection] | None = None  # of a data file


def settings_from(args: argparse.Namespace, settings: Settings) -> Settings:
    """These settings, with those that were given as options, checked as the app checks them."""
    given = {
        name: value for name, value in vars(args).items() if name in KINDS and value is not None
    }
    if getattr(args, "no_model", False):
        given["hide"] = "model"
    return replace(settings, **{k: KINDS[k].read(f"--{k}", v) for k, v in given.items()})


def scene_from(file: str, args: argparse.Namespace) -> Opened:
    """A scene file, or a table as the app would open it. Of a table, it prints what it took."""
    content = content_of(file)
    if is_scene(content):
        return Opened(_saved_scene(content, args))
    table, selection = table_from(content, args)
    settings = settings_from(args, Settings(kernel=table_kernel(args)))
    settings, data = own_scene(settings, table.name, selection, settings.standardize)
    parts = "the features and the target" if TASKS[settings.task].numeric else "the features"
    standardised = (
        f"yes, {parts}; see --no-standardize" if data.scaling else "no; see --standardize"
    )
    print_summary(about_table(table, selection, standardised), notes_on(table, selection, args))
    return Opened(Scene(settings, data, Viewpoint()), (table, selection))


def _saved_scene(content: bytes, args: argparse.Namespace) -> Scene:
    saved = scene_from_file(content)
    settings = settings_from(args, saved.settings)
    if settings.task != saved.settings.task:
        raise UserError(f"--task is {settings.task}, but the scene's is {saved.settings.task}.")
    if settings.standardize == saved.settings.standardize:
        return saved._replace(settings=settings)
    return Scene(settings, prepare(saved.data, settings), replace(saved.viewpoint, box=None))
