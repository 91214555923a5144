"""The `svmviz` command. Each subcommand's module adds its parser and sets `run` on it."""

import argparse
import io
import os
import re
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from svmviz.cli import export, fit, homework, quarto, serve, site
from svmviz.core.errors import UserError

BAD_INPUT = 2
INTERRUPTED = 130  # as a shell reports Ctrl+C
UNREAD = 141  # as it reports that a reader of the output, such as head, has stopped


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        # By itself argparse takes only -1 and -0.5 for values, and -1/2 or -pi for options.
        self._negative_number_matcher = re.compile(r"-([\d.(√π]|pi|sqrt)")

    def error(self, message: str) -> NoReturn:
        """Report it as any other bad input: one line, without the usage."""
        raise UserError(f"{message} (see '{self.prog} --help')")


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="svmviz", description="An exact, live SVM visualizer. With no command, starts the app."
    )
    parser.set_defaults(run=serve.run)
    serve.add_server_options(parser)
    commands = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND")
    for command in (serve, fit, export, site, quarto, homework):
        command.add_command(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status. A UserError from it is bad input."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a console's code page may lack a letter
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        args = build_parser().parse_args(argv)
        status = int(args.run(args) or 0)
        sys.stdout.flush()
        return status
    except UserError as error:
        print("svmviz: error:", *str(error).splitlines(), file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # Python would flush once more as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return UNREAD
