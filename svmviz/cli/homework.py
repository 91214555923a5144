"""`svmviz homework DECK`: write the variants of a deck's slides for Moodle, Canvas or paper."""

import argparse
import secrets
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from svmviz.cli.decks import print_deck
from svmviz.core.errors import UserError
from svmviz.drawing.text.numbers import count

if TYPE_CHECKING:
    from svmviz.decks.reader.deck import Deck
    from svmviz.homework.problems import Assignment

MOST = 1000  # variants or students
SUFFIXES = {"moodle": ".xml", "canvas": ".zip", "paper": ".html"}


def add_command(commands: Any) -> None:
    about = "write a problem of their own for each student, from the slides with vary = true"
    parser = commands.add_parser("homework", help=about, description=about)
    add = parser.add_argument
    add("deck", metavar="DECK", type=Path, help="a deck, such as week6.md")
    add("--variants", type=int, default=50, metavar="N", help="for Moodle and Canvas. Default: 50.")
    add("--moodle", type=Path, metavar="FILE.xml", help="a question bank in Moodle XML")
    add("--canvas", type=Path, metavar="FILE.zip", help="a quiz in QTI 1.2")
    add("--paper", type=Path, metavar="FILE", help="sheets to print, with a key and a CSV beside")
    add("--students", metavar="LIST.csv|N", help="who gets a sheet. Default: one for each variant.")
    add("--seed", help="the secret that an earlier run printed, to get its variants again")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from svmviz.decks.reader.deck import read_deck
    from svmviz.decks.reader.files import on_disk
    from svmviz.homework.canvas import canvas_zip
    from svmviz.homework.moodle import moodle_xml
    from svmviz.homework.paper import Paper

    paths, names = _paths(args), _students(args)
    secret = secrets.token_hex(8) if args.seed is None else args.seed.strip()
    if not secret:
        raise UserError("The seed is empty. Leave --seed out to get a new one.")
    print_deck(deck := read_deck(on_disk(args.deck)))
    if deck.mistakes:
        raise UserError(f"Mend the mistakes in {deck.name} first. Nothing was written.")
    if not any(slide.vary for slide in deck.slides):
        raise UserError("No slide varies. Add vary = true to the scene of a question.")
    if others := [f"“{slide.title}”" for slide in deck.slides if slide.ask and not slide.vary]:
        print(f"These questions do not vary, and are left out: {', '.join(others)}.")
    wanted = {kind: len(names) if kind == "paper" else args.variants for kind in paths}
    made = {n: _assignments(deck, n, secret) for n in sorted({*wanted.values()})}
    files = {}
    if path := paths.get("moodle"):
        files[path] = moodle_xml(deck, made[args.variants])
    if path := paths.get("canvas"):
        files[path] = canvas_zip(deck, made[args.variants], secret)
    if path := paths.get("paper"):
        paper = Paper(deck, made[len(names)], names)
        files[path] = paper.sheets()
        files[path.with_name(f"{path.stem}-key.html")] = paper.key()
        files[path.with_name(f"{path.stem}-answers.csv")] = paper.answers()
    print(f"To get the same variants again, add --seed {secret}. Keep it from the students.")
    for path, content in files.items():
        try:
            path.write_bytes(content)
        except OSError as error:
            raise UserError(f"Cannot write {str(path)!r}: {error.strerror}.") from error
        print(f"Wrote {path}")


def _paths(args: argparse.Namespace) -> dict[str, Path]:
    paths = {kind: path for kind in SUFFIXES if (path := getattr(args, kind))}
    if not paths:
        raise UserError("Say what to write: --moodle FILE.xml, --canvas FILE.zip or --paper FILE.")
    for kind, path in paths.items():
        if path.is_dir() or path.suffix.lower() not in ("", SUFFIXES[kind]):
            hint = " A browser prints it, also as a PDF." * (kind == "paper")
            raise UserError(f"--{kind} writes a file that ends in {SUFFIXES[kind]}.{hint}")
    return {kind: path.with_suffix(path.suffix or SUFFIXES[kind]) for kind, path in paths.items()}


def _students(args: argparse.Namespace) -> list[str]:
    """Of a count, they have no names."""
    from svmviz.data.reader import content_of
    from svmviz.homework.students import students_in

    if args.students and not args.paper:
        raise UserError("--students goes with --paper. Moodle and Canvas draw from --variants.")
    listed = args.students and not args.students.isdecimal()
    names = students_in(content_of(args.students)) if listed else []
    sheets = len(names) or int(args.students[:9] if args.students else args.variants)
    if not all(1 <= number <= MOST for number in (sheets, args.variants)):
        raise UserError(f"There can be 1 to {MOST:,} variants, and as many students.")
    if names:
        who = f"from {names[0]} to {names[-1]}" if sheets > 1 else names[0]
        print(f"The list has {count(sheets, 'student')}, {who}.")
    return names or [""] * sheets


def _assignments(deck: "Deck", wanted: int, secret: str) -> list["Assignment"]:
    from svmviz.homework.problems import Assignment

    slides = (slide for slide in deck.slides if slide.vary)
    found = [Assignment.of(slide, k, wanted, secret) for k, slide in enumerate(slides, 1)]
    for each in found:
        if each.shortage:
            print(
                f"{each.title}: only {len(each.problems)} of {wanted} variants differ by more than "
                f"a shift or a mirror, so students will share them. {each.shortage}",
                file=sys.stderr,
            )
    return found
