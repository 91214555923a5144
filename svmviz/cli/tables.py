"""The options that say what to take from a table, handed to the reader as they are."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from svmviz.core.errors import UserError
from svmviz.core.expressions.numbers import read_number
from svmviz.data.reader import (
    FOR_A_PICTURE,
    MAX_KEPT_CLASSES,
    REST,
    LabelError,
    Sampling,
    Selection,
    Split,
    Table,
    content_of,
    read_table,
    select,
)
from svmviz.data.reader.quoting import quoted
from svmviz.document.tasks import TASKS


def add_table_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("table", "Columns go by name, or by position from 1.")
    group.add_argument(
        "--features",
        nargs="+",
        metavar="COLUMN",
        help="default: all that are usable, or two for a picture",
    )
    group.add_argument(
        "--label",
        metavar="COLUMN",
        help="default: one named like a label, or else the last that can be one",
    )
    group.add_argument(
        "--classes",
        nargs=2,
        metavar=("NEG", "POS"),
        help=f"the -1 class and the +1 class; '{REST}' stands for all the others",
    )
    group.add_argument(
        "--all-classes", action="store_true", help="fit every class of the label, up to eight"
    )
    group.add_argument(
        "--split",
        type=_split,
        metavar="VALUE",
        help="make two classes of a numeric label, at this value or at its 'median'",
    )
    group.add_argument(
        "--text-features", action="store_true", help="also take text columns, as 0/1 features"
    )
    group.add_argument(
        "--ignore-case",
        action=argparse.BooleanOptionalAction,
        help="merge classes such as 'Yes' and 'yes' (default: merge)",
    )
    group.add_argument(
        "--decimal", choices=(".", ","), metavar="MARK", help="the decimal mark, '.' or ','"
    )
    group.add_argument(
        "--encoding", metavar="NAME", help="such as cp1251 (default: Unicode, or else cp1252)"
    )
    group.add_argument(
        "--header",
        action=argparse.BooleanOptionalAction,
        help="whether the first row names the columns (default: judged by its cells)",
    )
    group.add_argument("--test", metavar="FILE", help="a file of test rows, which are not fitted")


def table_options_in(args: argparse.Namespace) -> str:
    """The table options that were given, as they are typed."""
    add_table_options(bare := argparse.ArgumentParser())
    given = (k for k, unset in vars(bare.parse_args([])).items() if getattr(args, k) is not unset)
    return ", ".join(f"--{name.replace('_', '-')}" for name in given)


def _split(text: str) -> Split:
    if text.lower() == "median":
        return "median"
    try:
        return read_number(text)
    except UserError:
        raise argparse.ArgumentTypeError(f"give a number or 'median', not {text!r}") from None


def table_from(
    content: bytes, args: argparse.Namespace, sampling: Sampling = FOR_A_PICTURE
) -> tuple[Table, Selection]:
    """The table in `args.file`, and what the options take from it."""
    target = TASKS[args.task or "classify"].target
    if target != "two classes" and (args.classes or args.all_classes or args.split is not None):
        raise UserError(f"--classes, --all-classes and --split are not for --task {args.task}.")
    if args.all_classes and (args.classes or args.split is not None):
        raise UserError("--all-classes takes every class, so give neither --classes nor --split.")
    reading = args.decimal, args.encoding, args.header
    table = read_table(content, Path(args.file).name, *reading)
    try:
        test = args.test and read_table(content_of(args.test), Path(args.test).name, *reading)
    except UserError as error:
        raise UserError(f"--test: {error}") from None
    try:
        return table, select(
            table,
            args.features,
            args.label,
            args.classes,
            target="all classes" if args.all_classes else target,
            split=args.split,
            text_features=args.text_features,
            ignore_case=args.ignore_case is not False,
            test=test,
            drawn=sampling is FOR_A_PICTURE,
            sampling=sampling,
        )
    except UserError as error:
        raise UserError(" ".join([str(error), *_ways_out(table, error, args)])) from None


def _ways_out(table: Table, error: UserError, args: argparse.Namespace) -> Iterator[str]:
    if isinstance(error, LabelError):
        label = error.label
        if 2 < len(label.classes) <= MAX_KEPT_CLASSES:
            yield "--all-classes fits them all."
        if label.is_measurement:
            yield (
                "It is a measured number, so this may be a regression: --task regress predicts "
                "it, and --split median makes two classes of it."
            )
        else:
            yield from regression_hint(table)
    elif table.grid.header is False and args.header is None and error.row == table.rows[0]:
        yield "If that row is the header, give --header."
    yield from encoding_hint(table)


def regression_hint(table: Table) -> Iterator[str]:
    if target := table.measured_target:
        named = "" if target is table.default_number else " with it as --label"
        yield (
            f"The table ends in a measured number, {quoted(target.name)}, so it may be a "
            f"regression: give --task regress{named}."
        )


def encoding_hint(table: Table) -> Iterator[str]:
    if table.source.code_page and not table.source.encoding:
        yield (
            f"The file is not Unicode, and was read as {table.source.code_page} (Western). If its "
            "letters are wrong, name its code page, as in --encoding cp1251."
        )
