"""`svmviz site OUT`: write the app as a folder that any static host serves."""

import argparse
from pathlib import Path
from typing import Any

from svmviz.cli.decks import print_deck
from svmviz.core.errors import UserError


def add_command(commands: Any) -> None:
    about = "write a static site that needs no server"
    parser = commands.add_parser("site", help=about, description=about)
    parser.add_argument("out", metavar="OUT", type=Path, help="a new folder, or an earlier site")
    parser.add_argument(
        "--deck",
        nargs="+",
        action="extend",
        default=[],
        type=Path,
        metavar="FILE",
        help="publish these decks: week6.md is then at ?deck=week6",
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from svmviz.decks.reader.deck import read_deck
    from svmviz.decks.reader.files import on_disk
    from svmviz.site.build import build

    # decks/*.md also matches the page that describes the folder.
    decks = [read_deck(on_disk(path)) for path in args.deck if path.stem.lower() != "readme"]
    for k, deck in enumerate(decks):
        if deck.name in (other.name for other in decks[:k]):
            raise UserError(f"Two decks would be at ?deck={deck.name}. Rename one of the files.")
        print_deck(deck)
    if broken := [deck.name for deck in decks if deck.mistakes]:
        raise UserError(f"Mend the mistakes in {', '.join(broken)} first. Nothing was written.")
    size = build(args.out, decks)
    print(f"Wrote {args.out} ({size / 1e6:.0f} MB). To try it: python -m http.server -d {args.out}")
