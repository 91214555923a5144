"""The options that set a setting. Each is built from the setting's description."""

import argparse
from typing import Any

from svmviz.core.errors import UserError
from svmviz.core.expressions.numbers import read_number
from svmviz.core.kernels.catalog import KERNELS, PARAMETERS
from svmviz.document.fields import Choice, Flag, Text
from svmviz.document.settings import MODEL, SETTINGS, Settings


def add_setting(group: Any, name: str, default: object = None, **changes: Any) -> None:
    """Without a `default`, an option that is not given is None."""
    setting, usual = SETTINGS[name], getattr(Settings(), name)
    help, kind = setting.help, setting.kind
    option: dict[str, Any] = {"default": default}
    if isinstance(kind, Flag):
        option["action"] = argparse.BooleanOptionalAction if default is None else "store_true"
    elif isinstance(kind, Choice):
        option |= {"type": str.lower, "choices": list(kind.options)}
    elif not isinstance(kind, Text):
        option["type"] = int if getattr(kind, "whole", False) else number_option
    if name in PARAMETERS:
        help += f" For {', '.join(k for k, each in KERNELS.items() if name in each.parameters)}."
    if usual is not None and not isinstance(kind, Flag):
        help += f" Default: {usual}."
    group.add_argument(f"--{name}", **option | {"help": help} | changes)


def add_model_options(parser: argparse.ArgumentParser, as_in_app: bool = False) -> None:
    """The task, its model and --standardize. With `as_in_app`, one that is not given is
    None, which leaves it to the app's default or to the scene file."""
    group = parser.add_argument_group("model")
    kernels = "Default: linear for a table, but rbf for outliers"
    add_setting(group, "kernel", help=f"{kernels}; else lift." if as_in_app else f"{kernels}.")
    for name in ("task", *MODEL, "standardize"):
        default = None if as_in_app else getattr(Settings(standardize=False), name)
        if name == "gamma" and not as_in_app:
            add_setting(group, name, default, type=_gamma)
        elif name != "kernel":
            add_setting(group, name, default)


def number_option(text: str) -> float:
    try:
        return read_number(text, infinite=True)
    except UserError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _gamma(text: str) -> float | str:
    try:
        return text if text in ("scale", "auto") else read_number(text)
    except UserError:
        raise argparse.ArgumentTypeError(
            f"give a number, 'scale' or 'auto', not {text!r}"
        ) from None


def table_kernel(args: argparse.Namespace) -> str:
    """The kernel for a table. A line encloses nothing, so outliers get another."""
    return str(args.kernel or ("rbf" if args.task == "outliers" else "linear"))
