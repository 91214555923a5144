"""The kinds of value that arrive from outside, each with its check.

`read` takes a JSON value or the text of an address, and returns the value or raises a
UserError that gives the rule and what was received.
"""

import math
import reprlib
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.errors import UserError
from svmviz.core.expressions.numbers import read_number

LARGEST = 1e150  # its square is still a double


class Field(Protocol):
    def read(self, name: str, value: object) -> Any: ...


def refusal(name: str, rule: str, value: object) -> UserError:
    return UserError(f"{name} must be {rule}, not {reprlib.repr(value)}.")


@dataclass(frozen=True)
class Number:
    low: float
    high: float
    whole: bool = False
    infinite: bool = False  # whether "inf" is allowed too
    log: bool = False  # whether its slider is logarithmic

    def read(self, name: str, value: object) -> float:
        try:
            given = read_number(value, infinite=True) if isinstance(value, str) else value
            number = float(given) if type(given) in (int, float) else math.nan  # type: ignore[arg-type]
        except (ValueError, OverflowError):
            number = math.nan
        if self.infinite and number == math.inf:
            return number
        if self.low <= number <= self.high and (number.is_integer() or not self.whole):
            return int(number) if self.whole else number
        rule = f"a {'whole ' if self.whole else ''}number from {self.low:g} to {self.high:g}"
        raise refusal(name, f"{rule}, or inf" if self.infinite else rule, value)


@dataclass(frozen=True)
class Choice:
    options: Collection[str]

    def read(self, name: str, value: object) -> str:
        if isinstance(value, str) and value in self.options:
            return value
        for option in self.options:
            if isinstance(value, str) and value.lower() == option.lower():
                return option
        raise refusal(name, "one of " + ", ".join(self.options), value)


@dataclass(frozen=True)
class Subset:
    options: Collection[str]

    def read(self, name: str, value: object) -> tuple[str, ...]:
        items = list(filter(None, value.split(","))) if isinstance(value, str) else value
        if not isinstance(items, list | tuple):
            raise refusal(name, "a list", value)
        chosen = {Choice(self.options).read(name, item) for item in items}
        return tuple(option for option in self.options if option in chosen)


@dataclass(frozen=True)
class Several:
    """A short list, in its given order."""

    each: Field
    fewest: int = 2
    most: int = 6

    def read(self, name: str, value: object) -> tuple[Any, ...]:
        items = value.split(",") if isinstance(value, str) else value
        if not isinstance(items, list | tuple) or not self.fewest <= len(items) <= self.most:
            raise refusal(name, f"a list of {self.fewest} to {self.most} values", value)
        return tuple(self.each.read(f"Each of {name}", item) for item in items)


@dataclass(frozen=True)
class Flag:
    def read(self, name: str, value: object) -> bool:
        text = str(value).lower()
        if text not in ("1", "true", "0", "false"):
            raise refusal(name, "true or false", value)
        return text in ("1", "true")


@dataclass(frozen=True)
class Text:
    longest: int

    def read(self, name: str, value: object) -> str:
        if not isinstance(value, str) or len(value) > self.longest:
            raise refusal(name, f"text of at most {self.longest} characters", value)
        return value.encode(errors="replace").decode()  # JSON can spell half a character


def read_object(name: str, value: object, keys: Collection[str]) -> dict[str, Any]:
    """A JSON object with no keys but these."""
    if not isinstance(value, dict):
        raise refusal(name, "an object", value)
    for key in value:
        if key not in keys:
            raise UserError(f"{name} has an unknown field, {reprlib.repr(key)}.")
    return value


def read_array(name: str, value: object, shape: tuple[int | None, ...]) -> Floats:
    """Nested lists of finite numbers. None in `shape` stands for any length."""
    rule = f"a list of {shape[0]} " if shape[0] is not None else "a list of "
    rule += f"rows of {shape[1]} finite numbers" if len(shape) > 1 else "finite numbers"
    if not isinstance(value, list) or shape[0] not in (None, len(value)):
        raise refusal(name, rule, value)
    wanted = (len(value), *(length or 0 for length in shape[1:]))
    try:
        array = np.array(value, float) if value else np.zeros(wanted)
    except (ValueError, TypeError, OverflowError):
        raise refusal(name, rule, value) from None
    if array.shape != wanted or not (np.abs(array) <= LARGEST).all():
        raise refusal(name, f"{rule} up to {LARGEST:g}", value)
    return array
