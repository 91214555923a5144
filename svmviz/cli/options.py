"""Groups of options that several commands share."""

import argparse
import math
from typing import Any

from svmviz.core.kernels import KERNELS
from svmviz.core.model import Model
from svmviz.data.reader import REST, Selection, Split, Table, read_file, select
from svmviz.data.reader.labelling import CHOOSE_TWO, MAX_KEPT_CLASSES
from svmviz.state.tasks import TASKS


def add_model_options(parser: argparse.ArgumentParser, as_in_app: bool = False) -> None:
    """The task, its model and --standardize. With `as_in_app`, one that is not given is
    None, which leaves it to the app's default or to the scene file."""
    usual = Model()
    group = parser.add_argument_group("model")
    group.add_argument(
        "--task",
        type=str.lower,
        choices=list(TASKS),
        default=None if as_in_app else "classify",
        help="default: classify",
    )
    group.add_argument(
        "--multiclass",
        choices=("ovo", "ovr"),
        default=None if as_in_app else usual.multiclass,
        help="one-vs-one or one-vs-rest, for --all-classes (default: ovo)",
    )
    group.add_argument(
        "--kernel",
        type=str.lower,
        choices=list(KERNELS),
        help="default: linear for a table, but rbf for outliers" + "; else lift" * as_in_app,
    )
    for name, kind, meaning in (
        ("C", float, "the price of slack; inf is the hard margin"),
        ("epsilon", float, "the half-width of a regression's tube"),
        ("nu", float, "the largest share of outliers"),
        ("gamma", float if as_in_app else _gamma, f"the scale, for {_kernels_with('gamma')}"),
        ("degree", int, f"the degree, for {_kernels_with('degree')}"),
        ("coef0", float, f"the constant, for {_kernels_with('coef0')}"),
    ):
        group.add_argument(
            f"--{name}",
            type=kind,
            default=None if as_in_app else getattr(usual, name),
            help=f"{meaning} (default: {getattr(usual, name):g})",
        )
    for name, meaning in (
        ("balanced", "weigh each class inversely to its size"),
        ("standardize", "give each feature mean 0 and variance 1 first"),
    ):
        action = argparse.BooleanOptionalAction if as_in_app else "store_true"
        group.add_argument(f"--{name}", action=action, help=meaning)


def _kernels_with(parameter: str) -> str:
    return ", ".join(name for name, kernel in KERNELS.items() if parameter in kernel.parameters)


def _gamma(text: str) -> float | str:
    try:
        return text if text in ("scale", "auto") else float(text)
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"give a number, 'scale' or 'auto', not {text!r}"
        ) from None


def table_kernel(args: argparse.Namespace) -> str:
    """The kernel for a table. A line encloses nothing, so outliers get another."""
    return str(args.kernel or ("rbf" if args.task == "outliers" else "linear"))


def kernel_options(args: argparse.Namespace) -> dict[str, Any]:
    return {"kernel": table_kernel(args)} | {k: vars(args)[k] for k in ("gamma", "degree", "coef0")}


def add_table_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("table", "Columns go by name, or by position from 1.")
    group.add_argument(
        "--features", nargs="+", metavar="COLUMN", help="default: all that are usable"
    )
    group.add_argument("--label", metavar="COLUMN", help="default: the last that can be one")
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
        "--ignore-case", action="store_true", help="merge classes such as 'Yes' and 'yes'"
    )
    group.add_argument(
        "--decimal", choices=(".", ","), metavar="MARK", help="the decimal mark, '.' or ','"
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
        value = float(text)
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise argparse.ArgumentTypeError(f"give a number or 'median', not {text!r}")
    return value


def table_from(
    file: str, args: argparse.Namespace, as_in_app: bool = False
) -> tuple[Table, Selection]:
    """The file, and what the table options take from it. With `as_in_app`, what they leave open
    gets the app's first choice: the likeliest label, two features and the two largest classes."""
    table = read_file(file, args.decimal)
    try:
        test = read_file(args.test, args.decimal) if args.test else None
    except ValueError as error:
        raise ValueError(f"--test: {error}") from None
    features, name, classes = args.features, args.label, args.classes
    ignore_case = args.ignore_case or (as_in_app and not classes)
    target = TASKS[args.task or "classify"].target
    if target != "two classes" and (classes or args.all_classes or args.split is not None):
        raise ValueError(f"--classes, --all-classes and --split are not for --task {args.task}.")
    if args.all_classes and (classes or args.split is not None):
        raise ValueError("--all-classes takes every class, so give neither --classes nor --split.")
    target = "all classes" if args.all_classes else target
    if target in ("number", "none"):
        column = (
            table.column(name) if name else table.default_number if target == "number" else None
        )
        if not features and (as_in_app or (column and target == "none")):
            usable = (
                table.pair(column)[: 1 + (target == "none")]
                if as_in_app
                else table.features(column)
            )
            features = [each.name for each in usable] or None
    elif as_in_app:
        label = table.column(name) if name else table.label_with(classes, table.likeliest_label)
        if not features and not args.text_features:
            features = [column.name for column in table.pair(label)] or None
        if args.split is None:
            found = label.classes_by(ignore_case)
            name, classes = (
                label.name,
                classes
                or (found.largest if len(found.counts) > 2 and not args.all_classes else None),
            )
    options = {"text_features": args.text_features, "ignore_case": ignore_case, "test": test}
    try:
        return table, select(
            table, features, name, classes, target=target, split=args.split, **options
        )
    except ValueError as error:
        hint = f" --all-classes fits up to {MAX_KEPT_CLASSES}." * (CHOOSE_TWO in str(error))
        raise ValueError(f"{error}{hint}") from None
