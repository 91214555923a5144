"""`svmviz quarto`: add the extension to the project in the present folder."""

import argparse
import json
import sys
from importlib import resources
from pathlib import Path
from typing import Any

from svmviz.core.errors import UserError

FOLDER = Path("_extensions", "svmviz")


def add_command(commands: Any) -> None:
    about = "add the extension for live figures to the Quarto project in this folder"
    parser = commands.add_parser("quarto", help=about, description=about)
    parser.add_argument("--render", action="store_true", help=argparse.SUPPRESS)  # the filter's
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    if args.render:
        return _render()
    try:
        FOLDER.mkdir(parents=True, exist_ok=True)
        for file in (resources.files("svmviz.quarto") / "extension").iterdir():
            (FOLDER / file.name).write_bytes(file.read_bytes())
    except OSError as error:
        raise UserError(f"cannot write {FOLDER}: {error.strerror}") from None
    return print(f"Wrote {FOLDER}. Add “filters: [svmviz]” to a document's front matter.")


def _render() -> None:
    from svmviz.quarto.figures import rendered

    try:
        reply = rendered(json.loads(sys.stdin.buffer.read()))
    except UserError as error:
        reply = {"error": str(error)}
    print(json.dumps(reply))
