"""`svmviz export OUT`: write a handout or a picture without starting the app."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl

from svmviz.cli.options import add_model_options, add_setting
from svmviz.cli.scenes import scene_from, settings_from
from svmviz.cli.tables import add_table_options, table_options_in
from svmviz.core.errors import UserError
from svmviz.data.catalog import DATASETS
from svmviz.document.scenefile import scene_from_link
from svmviz.document.settings import KINDS, Settings
from svmviz.document.source import dataset_for
from svmviz.document.viewpoint import Viewpoint

if TYPE_CHECKING:
    from svmviz.decks.reader.files import Files
    from svmviz.export.stills import Subject

ENDINGS = ".html, .svg, .pdf, .png or .gif"


def add_command(commands: Any) -> None:
    parser = commands.add_parser(
        "export", help="write a picture, an animation or an offline handout"
    )
    parser.add_argument(
        "out", metavar="OUT", type=Path, help=f"its ending says what it is: {ENDINGS}"
    )
    source = parser.add_mutually_exclusive_group()
    names = [name for name, source in DATASETS.items() if source.task]
    source.add_argument(
        "--dataset",
        type=str.lower,
        choices=names,
        metavar="NAME",
        help=f"{', '.join(names)} (default: rings)",
    )
    source.add_argument("--file", metavar="FILE", help="a data file or a scene file")
    source.add_argument("--address", help="an address of the app, or what follows its ?")
    source.add_argument("--deck", metavar="FILE", type=Path, help="a deck, with --slide")
    parser.add_argument("--slide", default="1", help="its number or its name in an address")
    pictures = parser.add_argument_group("pictures")
    pictures.add_argument(
        "--show", choices=("main", "second", "both"), default="main", help="which view"
    )
    several = pictures.add_mutually_exclusive_group()
    several.add_argument(
        "--pages", action="store_true", help="a page for each stage, step or compared value"
    )
    several.add_argument("--sweep", metavar="NAME", help="for a GIF: move this slider, such as C")
    several.add_argument("--story", action="store_true", help="for a GIF: the story of the lift")
    generated = parser.add_argument_group("generated data")
    for name in ("n", "noise", "k", "seed"):
        add_setting(generated, name)
    add_table_options(parser)
    add_model_options(parser, as_in_app=True)
    parser.add_argument(
        "--compare", choices=KINDS["compare"].options, help="write Compare's panels along this"
    )
    parser.add_argument("--no-model", action="store_true", help="draw only the points")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    kind = args.out.suffix.lower()
    if kind not in (".html", ".svg", ".pdf", ".png", ".gif"):
        raise UserError(f"OUT must end in {ENDINGS}; got {args.out.name!r}.")
    if (kind == ".gif") != bool(args.sweep or args.story):
        raise UserError("A GIF needs --sweep or --story, and these two need a GIF.")
    if kind == ".html" and (args.no_model or args.pages or args.show != "main"):
        raise UserError("--no-model, --pages and --show are for a picture, and not for a handout.")
    subject = _subject(args)
    context = subject.context
    if not subject.lesson and context.error and context.shows("model"):
        raise context.error
    files = _files(subject, kind, args)
    for k, content in enumerate(files, 1):
        path = args.out.with_stem(f"{args.out.stem}-{k}") if files[1:] else args.out
        try:
            path.write_bytes(content)
        except OSError as error:
            raise UserError(f"cannot write {path}: {error.strerror}") from None
        print(f"Wrote {path} (standardised)" if context.data.scaling else f"Wrote {path}")


def _files(subject: "Subject", kind: str, args: argparse.Namespace) -> list[bytes]:
    from svmviz.export import converting
    from svmviz.protocol.handout import handout

    if kind == ".html":
        if subject.lesson:
            raise UserError("A handout is of a scene, and not of a lesson or a slide.")
        return [handout(subject.context).encode()]
    if kind == ".gif":
        frames = subject.sweep(args.sweep, args.show) if args.sweep else subject.story()
        return [converting.gif(frames)]
    pages = subject.pages(args.show) if args.pages else [subject.still(args.show)]
    if kind == ".svg":
        return [page.encode() for page in pages]
    return converting.pngs(pages) if kind == ".png" else [converting.pdf(pages)]


def _subject(args: argparse.Namespace) -> "Subject":
    from svmviz.decks.reader.files import on_disk
    from svmviz.drawing.context import FrameContext
    from svmviz.export.stills import Subject

    if args.file:
        return Subject(FrameContext(*scene_from(args.file, args).scene))
    if given := table_options_in(args):
        raise UserError(f"The table options need --file; got {given}.")
    if args.deck or args.address is not None:
        found = (
            _of_slide(on_disk(args.deck), args.slide) if args.deck else _of_address(args.address)
        )
        settings = settings_from(args, before := found.context.settings)
        if (settings.task, settings.data) != (before.task, before.data):
            raise UserError("The address or the slide names the points, so no option can.")
        return replace(found, context=replace(found.context, settings=settings))
    settings = settings_from(args, Settings())
    settings = settings.completed([k for k, value in vars(args).items() if value is not None])
    return Subject(FrameContext(settings, dataset_for(settings), Viewpoint()))


def _of_slide(files: "Files", wanted: str, student: str = "", another: int = 0) -> "Subject":
    from svmviz.decks.reader.deck import read_deck
    from svmviz.decks.varying import personal
    from svmviz.export.stills import Subject

    slides = read_deck(files).slides
    found = [slide for k, slide in enumerate(slides, 1) if wanted in (slide.id, str(k))]
    if not found:
        names = ", ".join(slide.id for slide in slides[:30])
        raise UserError(f"The deck has no slide “{wanted}”. It has {names}.")
    if found[0].mistakes:
        raise UserError(found[0].mistakes[0])
    return Subject.of_slide(personal(replace(found[0], student=student, another=another)))


def _of_address(address: str) -> "Subject":
    from svmviz.decks.reader.files import shipped
    from svmviz.decks.slide import FIELDS, Slide
    from svmviz.drawing.context import FrameContext
    from svmviz.export.stills import Subject
    from svmviz.protocol.composer import lesson_named
    from svmviz.protocol.opening import settings_in

    query = dict(parse_qsl(address.rpartition("?")[2], keep_blank_values=True))
    known = {
        *KINDS,
        "deck",
        "slide",
        "student",
        "another",
        "lesson",
        "scene",
        "controls",
        "present",
    }
    if unknown := sorted(query.keys() - known):
        raise UserError(f"An address has no “{unknown[0][:60]}” that a picture could show.")
    settings, notices = settings_in(query)
    if notices:
        raise UserError(notices[0].removesuffix(" The default is used."))
    if "deck" in query:
        number = query.get("another") or "0"
        another = FIELDS["another"].read(
            "another", int(number[:12]) if number.isdecimal() else number
        )
        whose = (query.get("student", ""), another)
        return _of_slide(shipped(query["deck"]), query.get("slide", "1"), *whose)
    if "lesson" in query:
        return Subject.of_slide(Slide(settings=settings, lesson=lesson_named(query["lesson"]).name))
    if "scene" in query:
        return Subject(FrameContext(*scene_from_link(query["scene"])))
    return Subject(FrameContext(settings, dataset_for(settings), Viewpoint()))
