"""Descriptions of the controls on the stage, which the browser builds them from.

A control sets the setting of its `name` or, in a lesson, a knob of that name.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from svmviz.core.kernels import KERNELS
from svmviz.state.fields import Flag, Number, Text, read_array, refusal
from svmviz.state.settings import KINDS


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    default: Any = None  # of a knob
    help: str = field(default="", kw_only=True)
    # Shown only while each of these settings or knobs has one of the listed values.
    when: Mapping[str, tuple[Any, ...]] = field(default_factory=dict, kw_only=True)

    def read(self, value: object) -> Any:
        raise NotImplementedError

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"kind": type(self).__name__, "setting": self.name in KINDS}


@dataclass(frozen=True)
class Slider(Control):
    low: float = 0
    high: float = 1
    step: float = 0.01  # with `log`, in decades
    log: bool = False
    play: bool = False  # whether a button sweeps it

    def read(self, value: object) -> float:
        whole = self.step == 1 and not self.log
        return Number(self.low, self.high, whole).read(self.name, value)


@dataclass(frozen=True)
class Toggle(Control):
    def read(self, value: object) -> bool:
        return Flag().read(self.name, value)


@dataclass(frozen=True)
class HardMargin(Control):
    """The switch between C = ∞ and the last finite C."""


@dataclass(frozen=True)
class Pick(Control):
    options: Mapping[str, str] = field(default_factory=dict)  # value → text

    def read(self, value: object) -> str:
        if not isinstance(value, str) or value not in self.options:
            raise refusal(self.name, "one of " + ", ".join(self.options), value)
        return value


@dataclass(frozen=True)
class Words(Control):
    longest: int = 200

    def read(self, value: object) -> str:
        return Text(self.longest).read(self.name, value)


@dataclass(frozen=True)
class Spot(Control):
    """A position. It has no widget: a `Points` mark that names it is dragged instead."""

    def read(self, value: object) -> list[float]:
        return list(read_array(self.name, value, (2,)).tolist())


@dataclass(frozen=True)
class Memory(Control):
    """A whole number with no widget, which a lesson's actions set."""

    high: int = 1_000_000

    def read(self, value: object) -> int:
        return int(Number(0, self.high, whole=True).read(self.name, value))


def _using(parameter: str, *but: str) -> dict[str, tuple[str, ...]]:
    names = (name for name, kernel in KERNELS.items() if parameter in kernel.parameters)
    return {"kernel": tuple(name for name in names if name not in but)}


KERNEL = Pick("kernel", "Kernel", options={name: name for name in KERNELS})
C = Slider(
    "C",
    "C (λ)",
    low=1e-3,
    high=1e4,
    step=0.02,
    log=True,
    play=True,
    help="The price of slack in ½‖w‖² + C Σξ, as in scikit-learn and libsvm. "
    "The λ of The Elements of Statistical Learning is 1/C, and ISLR's C is a budget for Σξ.",
)
HARD = HardMargin("C", "Hard margin", help="C = ∞: no point may have any slack.")
GAMMA = Slider(
    "gamma",
    "γ",
    low=0.01,
    high=100,
    step=0.02,
    log=True,
    play=True,
    when=_using("gamma", "poly"),
    help="rbf: exp(−γ‖x − z‖²). poly: (γ x·z + coef0)^degree. sigmoid: tanh(γ x·z + coef0).",
)
DEGREE = Slider("degree", "degree", low=1, high=6, step=1, when=_using("degree"))
COEF0 = Slider("coef0", "coef0", low=0, high=5, step=0.05, when={"kernel": ("poly",)})
KERNEL_PARAMETERS = (
    GAMMA,
    replace(GAMMA, high=10, when={"kernel": ("poly",)}),
    DEGREE,
    COEF0,
    replace(COEF0, low=-5, when=_using("coef0", "poly")),
)
EXPLORE_ROWS = ((KERNEL, *KERNEL_PARAMETERS), (C, HARD))
