"""Groups of options that several commands share."""

import argparse

from svmviz.core.kernels import KERNELS
from svmviz.core.model import Model
from svmviz.data.reader import REST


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
