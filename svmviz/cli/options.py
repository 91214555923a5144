"""Groups of options that several commands share."""

import argparse
import math

from svmviz.core.kernels import KERNELS
from svmviz.core.model import Model
from svmviz.data.reader import REST, Selection, Split, Table, read_file, select


def add_model_options(parser: argparse.ArgumentParser, as_in_app: bool = False) -> None:
    """The options of `model_from`, and --standardize. With `as_in_app`, one that is not given is
    None, which leaves it to the app's default or to the scene file."""
    usual = Model()
    group = parser.add_argument_group("model")
    group.add_argument(
        "--kernel",
        type=str.lower,
        choices=list(KERNELS),
        default=None if as_in_app else usual.kernel,
        help="default: linear for a table, else lift" if as_in_app else "default: linear",
    )
    for name, kind, meaning in (
        ("C", float, "the price of slack; inf is the hard margin"),
        ("gamma", float, f"the scale, for {_kernels_with('gamma')}"),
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


def model_from(args: argparse.Namespace) -> Model:
    return Model(args.kernel, args.C, args.gamma, args.degree, args.coef0, args.balanced)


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
    if as_in_app:
        label = table.column(name) if name else table.label_with(classes, table.likeliest_label)
        if not features and not args.text_features:
            features = [column.name for column in table.pair(label)] or None
        if args.split is None:
            found = label.classes_by(ignore_case)
            name, classes = (
                label.name,
                classes or (found.largest if len(found.counts) > 2 else None),
            )
    return table, select(
        table,
        features,
        name,
        classes,
        split=args.split,
        text_features=args.text_features,
        ignore_case=ignore_case,
        test=test,
    )
