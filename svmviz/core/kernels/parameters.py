"""The numbers that a kernel's formula reads, such as γ."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Any, Protocol

from svmviz.core.errors import UserError


class KernelChoice(Protocol):
    """What a kernel reads of a model. Any other attribute is one of its parameters."""

    @property
    def kernel(self) -> str: ...

    @property
    def degree(self) -> int: ...

    @property
    def phi(self) -> str: ...

    @property
    def formula(self) -> str | Callable[..., Any]: ...

    def __getattr__(self, name: str) -> float: ...


@dataclass(frozen=True)
class Parameter:
    """The slider, the address, the command line and the scene file are all built from this."""

    label: str  # beside its slider
    meaning: str
    default: float
    low: float  # the two ends of its slider
    high: float
    log: bool = False  # whether it is a positive scale, with a logarithmic slider
    whole: bool = False
    # Wider ranges, where the slider's is too narrow: for a value that is typed or is in an address,
    # and for one that comes with a user's own model.
    typed: tuple[float, float] | None = None
    stored: tuple[float, float] | None = None

    def between(self, low: float, high: float) -> "Parameter":
        """The same parameter, with the slider that one kernel gives it."""
        return replace(self, low=low, high=high)

    def check(self, name: str, value: Any) -> None:
        """Python takes any value that makes sense, however far beyond the slider."""
        if self.whole and not (isinstance(value, Integral) and int(value) >= 1):
            raise UserError(f"{name} must be an integer of at least 1; got {value!r}.")
        if self.log and not (isinstance(value, Real) and 0 < float(value) < math.inf):
            raise UserError(f"{name} must be a positive, finite number; got {value!r}.")
        if not (isinstance(value, Real) and math.isfinite(value)):
            raise UserError(f"{name} must be a finite number; got {value!r}.")


# The three that scikit-learn has, and that several kernels share.
GAMMA = Parameter(
    "γ", "the scale", 1.0, 0.01, 100, log=True, typed=(1e-6, 1e6), stored=(1e-15, 1e9)
)
DEGREE = Parameter("degree", "the degree", 3, 1, 6, whole=True, stored=(1, 20))
COEF0 = Parameter("coef0", "the constant", 1.0, -5, 5, stored=(-1e6, 1e6))
