"""Descriptions of the controls on the stage, which the browser builds them from.

A control sets the setting of its `name` or, in a lesson, a knob of that name.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from svmviz.core.kernels.catalog import KERNELS, PARAMETERS
from svmviz.document import wordings
from svmviz.document.fields import Flag, Number, Text, read_array, refusal
from svmviz.document.notation import Notation, Quantity
from svmviz.document.settings import KINDS, NOTATION, PENALTY, SETTINGS, Settings

Item = TypeVar("Item")
Wording = Callable[[Notation], Mapping[str, Any]]


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    default: Any = None  # of a knob
    help: str = field(default="", kw_only=True)
    # Shown only while each of these settings or knobs has one of the listed values.
    when: Mapping[str, tuple[Any, ...]] = field(default_factory=dict, kw_only=True)
    more: bool = field(default=False, kw_only=True)  # whether it waits behind a "More" button
    wording: Wording | None = field(default=None, kw_only=True)  # the fields that name a term

    def read(self, value: object) -> Any:
        raise NotImplementedError

    def to_json(self) -> dict[str, Any]:
        described = {name: value for name, value in vars(self).items() if name != "wording"}
        return described | {"kind": type(self).__name__, "setting": self.name in KINDS}


@dataclass(frozen=True)
class Slider(Control):
    low: float = 0
    high: float = 1
    step: float = 0.01  # with `log`, in decades
    log: bool = False
    play: bool = False  # whether a button sweeps it
    seconds: float = 9  # that a sweep takes
    infinite: bool = False  # whether "inf" may be typed
    stops: tuple[float, ...] | None = None  # the only values that it can have
    typed: tuple[float, float] | None = None  # a wider range, for a value that is typed
    formula: str = ""  # what it does, with {} for its value
    formula_at_infinity: str = ""
    # Other formulas, each with the values of some settings under which it holds instead.
    variants: tuple[tuple[Mapping[str, tuple[Any, ...]], str], ...] = ()
    unit: str = ""  # of the course's quantity that it shows, if that is not the setting itself

    def read(self, value: object) -> float:
        whole = self.step == 1 and not self.log
        return Number(self.low, self.high, whole).read(self.name, value)


@dataclass(frozen=True)
class Toggle(Control):
    def read(self, value: object) -> bool:
        return Flag().read(self.name, value)


@dataclass(frozen=True)
class InfinityToggle(Control):
    """The switch between ∞ and a setting's last finite value."""


@dataclass(frozen=True)
class Select(Control):
    options: Mapping[str, str] = field(default_factory=dict)  # value → text
    common: tuple[str, ...] = ()  # if there are any, the other options wait behind "More"
    keywords: Mapping[str, str] = field(default_factory=dict)  # by which the search finds an option

    def read(self, value: object) -> str:
        if not isinstance(value, str) or value not in self.options:
            raise refusal(self.name, "one of " + ", ".join(self.options), value)
        return value


@dataclass(frozen=True)
class TextInput(Control):
    longest: int = 200

    def read(self, value: object) -> str:
        return Text(self.longest).read(self.name, value)


@dataclass(frozen=True)
class NumberInput(Slider):
    """A number that is only typed."""

    optional: bool = False  # whether it may be left empty


@dataclass(frozen=True)
class Handle(Control):
    """A position. It has no widget: a `Points` mark that names it is dragged instead."""

    def read(self, value: object) -> list[float]:
        return list(read_array(self.name, value, (2,)).tolist())


@dataclass(frozen=True)
class Counter(Control):
    """A whole number with no widget, which a lesson's actions set."""

    high: int = 1_000_000

    def read(self, value: object) -> int:
        return int(Number(0, self.high, whole=True).read(self.name, value))


def slider_of(name: str, **changes: Any) -> Slider:
    """A number's slider, over the whole range of its setting."""
    setting, kind = SETTINGS[name], KINDS[name]
    step = 1 if kind.whole else 0.02 if kind.log else 0.05 if kind.high - kind.low > 4 else 0.01
    slider = Slider(
        name, setting.label, None, kind.low, kind.high, step, kind.log, help=setting.help
    )
    return replace(slider, play=kind.log, infinite=kind.infinite, **changes)


def select_of(name: str) -> Select:
    setting = SETTINGS[name]
    return Select(name, setting.label, options=KINDS[name].options, help=setting.help)


def text_input_of(name: str, **changes: Any) -> TextInput:
    setting = SETTINGS[name]
    return TextInput(name, setting.label, None, KINDS[name].longest, help=setting.help, **changes)


def number_input_of(name: str, **changes: Any) -> NumberInput:
    optional = getattr(Settings, name) is None
    return NumberInput(**vars(slider_of(name, **changes)), optional=optional)


def toggle_of(name: str) -> Toggle:
    return Toggle(name, SETTINGS[name].label, help=SETTINGS[name].help)


def _kernel_sliders(name: str) -> list[Slider]:
    """A slider for each range that a kernel gives this parameter, the widest first."""
    users: dict[tuple[float, float], list[str]] = {}
    for kernel, entry in KERNELS.items():
        if parameter := entry.parameters.get(name):
            users.setdefault((parameter.low, parameter.high), []).append(kernel)
    formulas = [f"{k}: {each.formula}." for k, each in KERNELS.items() if name in each.parameters]
    help = " ".join([SETTINGS[name].help, *formulas])
    return [
        slider_of(
            name,
            low=low,
            high=high,
            typed=PARAMETERS[name].typed,
            help=help,
            when={"kernel": tuple(users[low, high])},
        )
        for low, high in sorted(users, key=lambda ends: ends[0] - ends[1])
    ]


def worded(items: Iterable[Item], terms: Notation) -> list[Item]:
    """The controls among these in a course's notation. A slider of γ may become two."""
    found: list[Any] = []
    rbf = terms.under(kernel="rbf", compare=None)
    for item in items:
        if not isinstance(item, Control):
            found.append(item)
            continue
        control: Any = replace(item, **item.wording(terms)) if item.wording else item
        kernels, width = control.when.get("kernel", ("rbf",)), rbf.width
        if not isinstance(control, Slider):
            found.append(control)
        elif control.name == "C" and terms.penalty.unit:
            found.append(_showing(control, terms.penalty))
        elif (
            control.name == "gamma"
            and width.unit
            and "rbf" in kernels
            and "kernels" not in control.when
        ):
            others = tuple(kernel for kernel in kernels if kernel != "rbf")
            when = {**control.when, "kernel": ("rbf",)} if others else control.when
            help = f"The width of the rbf kernel, {rbf.rbf_formula}."
            found.append(_showing(replace(control, when=when, help=help), width))
            if others:
                found.append(replace(control, when={**control.when, "kernel": others}))
        else:
            found.append(control)
    return found


def _showing(slider: Slider, quantity: Quantity) -> Slider:
    """Its ends lie on whole steps, so that it passes through the round numbers."""
    low, high = sorted(math.log10(quantity.shown(end)) for end in (slider.low, slider.high))
    step = slider.step * abs(quantity.power)
    low, high = (float(f"{10 ** (step * round(end / step)):.12g}") for end in (low, high))
    stops = slider.stops and tuple(sorted(map(quantity.shown, slider.stops)))
    if stops:
        low, high = stops[0], stops[-1]
    changes = {"low": low, "high": high, "step": step, "stops": stops, "typed": None}
    return replace(slider, label=quantity.symbol, unit=quantity.unit, **changes)  # type: ignore[arg-type]


KERNEL = replace(
    select_of("kernel"),
    options={name: name for name in KERNELS},
    keywords={name: " ".join([each.names, *each.parameters]) for name, each in KERNELS.items()},
)
MULTICLASS = select_of("multiclass")


C = slider_of("C", low=1e-3, high=1e4, typed=(PENALTY.low, PENALTY.high), wording=wordings.penalty)
EPSILON, NU = slider_of("epsilon"), replace(slider_of("nu"), play=True)
HARD = InfinityToggle("C", "Hard margin", wording=wordings.hard_margin)
KERNEL_PARAMETERS = tuple(slider for name in PARAMETERS for slider in _kernel_sliders(name))
GAMMA, DEGREE = _kernel_sliders("gamma")[0], _kernel_sliders("degree")[0]
KERNEL_TEXTS = tuple(
    text_input_of(kernel.text, when={"kernel": (name,)})
    for name, kernel in KERNELS.items()
    if kernel.text
)
_CLASSIFY, _TWO = {"task": ("classify",)}, {"classes": (2,)}
# The sheet "For exercises", by its headings.
EXERCISE_CONTROLS: dict[str, tuple[Control, ...]] = {
    "Notation": tuple(map(select_of, NOTATION)),
    "Variants": (
        replace(select_of("hinge"), when=_CLASSIFY),
        number_input_of("bias", when=_CLASSIFY, wording=wordings.bias),
        number_input_of("folds"),
    ),
    "In the picture": (
        text_input_of("line", when=_TWO),
        replace(select_of("measure"), when=_TWO),
        replace(toggle_of("fade"), when=_TWO),
        text_input_of("queries", when=_TWO),
        number_input_of("snap"),
    ),
}
