"""From the command line's options and file to a scene."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from svmviz.cli.options import table_from, table_kernel
from svmviz.data.reader import Selection, Table
from svmviz.state.scenefile import MAX_FILE, Scene, scene_from_file
from svmviz.state.settings import KINDS, Settings
from svmviz.state.source import own_scene, prepare
from svmviz.state.viewpoint import Viewpoint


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


def scene_from(file: str, args: argparse.Namespace, choose: bool = False) -> Opened:
    """With `choose`, what the options leave open gets the app's first choice: two features, the
    two largest classes, and standardising where the ranges are unlike."""
    if Path(file).suffix.lower() == ".json":
        return Opened(_saved_scene(Path(file), args))
    table, selection = table_from(file, args, as_in_app=choose)
    settings = settings_from(
        args, Settings(kernel=table_kernel(args), standardize=None if choose else False)
    )
    scene = own_scene(settings, table.name, selection, settings.standardize)
    return Opened(Scene(*scene, Viewpoint()), (table, selection))


def _saved_scene(path: Path, args: argparse.Namespace) -> Scene:
    try:
        with path.open("rb") as file:
            saved = scene_from_file(file.read(MAX_FILE + 1))
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None
    settings = settings_from(args, saved.settings)
    if settings.task != saved.settings.task:
        raise ValueError(f"--task is {settings.task}, but the scene's is {saved.settings.task}.")
    if settings.standardize == saved.settings.standardize:
        return saved._replace(settings=settings)
    return Scene(settings, prepare(saved.data, settings), replace(saved.viewpoint, box=None))
