"""A course's notation: the terms that text is composed from, and the one conversion of its numbers.

The solver knows only ½‖w‖² + C Σξ and γ, and a document stores those.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from svmviz.core.errors import UserError
from svmviz.core.exact.surds import fraction_of
from svmviz.core.kernels.catalog import KERNELS
from svmviz.document.fields import Number
from svmviz.document.settings import KINDS, NOTATION, Settings

# For each choice: w and b as text, and as LaTeX.
SYMBOLS = {
    "w": ("w", "b", "w", "b"),
    "w0": ("w", "w₀", "w", "{w_0}"),
    "theta": ("θ", "θ₀", r"{\theta}", r"{\theta_0}"),
    "beta": ("β", "β₀", r"{\beta}", r"{\beta_0}"),
}
_PAIRS = {"lower": "raise", "smaller": "larger", "small": "large", "tiny": "huge"}
_PAIRS |= {"falls": "rises", "multiplying": "dividing"}
OPPOSITES = _PAIRS | {b: a for a, b in _PAIRS.items()} | {"finite": "positive"}


@dataclass(frozen=True)
class Quantity:
    """A setting as a course states it, which is (factor × value)^power. It prints as its symbol."""

    symbol: str
    latex: str
    setting: str
    unit: str = ""  # its key in `quantities`, if it is another number than the setting's
    factor: int = 1
    power: float = 1

    def __str__(self) -> str:
        return self.symbol

    @property
    def reversed(self) -> bool:
        """Whether it rises as the setting falls."""
        return self.power < 0

    def word(self, of_setting: str) -> str:
        """Such as "raise" for "lower", if it runs the other way."""
        word = OPPOSITES[of_setting.lower()] if self.reversed else of_setting
        return word.capitalize() if of_setting[0].isupper() else word

    def phrase(self, of_setting: str) -> str:
        """Such as "lower C" or "raise λ", for "lower"."""
        return f"{self.word(of_setting)} {self}"

    def shown(self, value: float) -> float:
        if not self.unit:
            return value
        if math.isinf(value):
            return 0.0 if self.reversed else value
        return _rounded((self.factor * fraction_of(value)) ** _exponent(self.power))

    def stored(self, shown: float) -> float:
        """The setting's value. It is computed in fractions, so that a typed number stays exact."""
        if not self.unit:
            return shown
        if shown == self.shown(math.inf):
            return math.inf
        return _rounded(fraction_of(shown) ** _exponent(1 / self.power) / self.factor)

    def read(self, typed: object, kind: Number) -> float:
        """The setting's value for a typed number. `kind` has the range of the setting."""
        low, high = sorted(map(self.shown, (kind.low, kind.high)))
        rule = replace(kind, low=low, high=high, infinite=kind.infinite and not self.reversed)
        try:
            return self.stored(rule.read(self.symbol, typed))
        except UserError as error:
            if not (kind.infinite and self.reversed):
                raise
            try:
                return self.stored(Number(0, 0).read(self.symbol, typed))
            except UserError:
                raise UserError(f"{error} For a hard margin, type 0.") from None


def _exponent(power: float) -> int | float:
    return int(power) if power == int(power) else power


def _rounded(value: Fraction | float) -> float:
    """A short decimal, if this is one but for the last bits."""
    short = float(f"{float(value):.9g}")
    return short if math.isclose(short, value, rel_tol=1e-15) else float(value)


def quantities(rows: int) -> dict[str, Quantity]:
    """Those that are other numbers than their settings, by the choice that brings each."""
    return {
        "plain": Quantity("C", "C", "C", "plain", 2),
        "mean": Quantity("λ", r"{\lambda}", "C", "mean", max(rows, 1), -1),
        "sigma": Quantity("σ", r"{\sigma}", "gamma", "sigma", 2, -0.5),
        "tau": Quantity("τ", r"{\tau}", "gamma", "tau", 2, -0.5),
    }


PENALTY, WIDTH = Quantity("C", "C", "C"), Quantity("γ", r"\gamma", "gamma")


class Latex(NamedTuple):
    """The terms of a formula."""

    w: str
    b: str
    penalty: str
    width: str
    margin: str
    norm: str  # what a hard margin minimises
    cost: str  # the objective's first term
    price: str  # what it multiplies the total slack by, which is also the limit of each α
    objective: str
    factor: str  # in front of Σ α y x, which then is w
    exponent: str  # the rbf kernel is exp of minus this


@dataclass(frozen=True)
class Notation:
    settings: Settings
    rows: int  # that are fitted

    @property
    def w(self) -> str:
        return SYMBOLS[self.settings.symbols][0]

    @property
    def b(self) -> str:
        return SYMBOLS[self.settings.symbols][1]

    @cached_property
    def penalty(self) -> Quantity:
        """C, or λ."""
        return quantities(self.rows).get(self.settings.objective, PENALTY)

    @cached_property
    def width(self) -> Quantity:
        """γ, σ or τ. Other kernels than rbf keep their γ."""
        kernel = self.settings.kernel
        own = kernel != "rbf" and "gamma" in KERNELS[kernel].parameters
        if own or self.settings.compare == "kernel":
            return WIDTH
        return quantities(self.rows).get(self.settings.width, WIDTH)

    def quantity(self, name: str) -> Quantity | None:
        """Of a setting, if courses differ about it."""
        return {"C": self.penalty, "gamma": self.width}.get(name)

    def under(self, **settings: object) -> "Notation":
        """The same course, with another kernel or another C."""
        return replace(self, settings=replace(self.settings, **settings))  # type: ignore[arg-type]

    @property
    def softer(self) -> str:
        return self.penalty.phrase("lower")

    @property
    def harder(self) -> str:
        return self.penalty.phrase("raise")

    def lowering(self, *names: str) -> str:
        """Advice to lower these settings, such as "raise λ, or lower γ or the degree"."""
        ways: dict[str, list[str]] = {}
        for name in names:
            quantity = self.quantity(name)
            way = quantity.word("lower") if quantity else "lower"
            ways.setdefault(way, []).append(str(quantity or f"the {name}"))
        return ", or ".join(f"{way} {_either(symbols)}" for way, symbols in ways.items())

    @property
    def mean(self) -> bool:
        """Whether the objective is the mean loss plus (λ/2)‖w‖²."""
        return self.settings.objective == "mean"

    @property
    def exact_scale(self) -> Fraction:
        """The course's objective over ours. Its multipliers α are as many times ours."""
        if self.settings.task == "outliers":  # it has no C, and one objective in every course
            return Fraction(1)
        if self.mean and math.isfinite(self.settings.C):
            return 1 / (self.penalty.factor * fraction_of(self.settings.C))
        return Fraction(1 if self.mean else self.penalty.factor)

    @cached_property
    def scale(self) -> float:
        return float(self.exact_scale)

    @property
    def half_margin(self) -> bool:
        return self.settings.margin == "half"

    @property
    def margin_share(self) -> float:
        return 0.5 if self.half_margin else 1

    @property
    def margin_name(self) -> str:
        return f"{1 if self.half_margin else 2}/‖{self.w}‖"

    @property
    def norm_name(self) -> str:
        """What a hard margin minimises."""
        return f"‖{self.w}‖²" if self.settings.objective == "plain" else f"½‖{self.w}‖²"

    @property
    def price(self) -> str:
        """Of slack in the objective, which is also the limit of each α."""
        return "1/n" if self.mean else "C"

    @property
    def divisor(self) -> str:
        """What follows α in a sum that gives w or f: nothing, "/2" or "/λ"."""
        return "" if self.scale == 1 and not self.mean else "/λ" if self.mean else "/2"

    @cached_property
    def tex(self) -> Latex:
        w, b = SYMBOLS[self.settings.symbols][2:]
        plain, square, width = self.settings.objective == "plain", rf"\|{w}\|^2", self.width.latex
        norm = square if plain else rf"\tfrac12{square}"
        cost, price = (
            (rf"\tfrac{{\lambda}}{{2}}{square}", r"\tfrac1n") if self.mean else (norm, "C")
        )
        soft, distance = math.isfinite(self.settings.C), r"\|x - z\|^2"
        return Latex(
            w,
            b,
            self.penalty.latex,
            width,
            rf"{1 if self.half_margin else 2}/\|{w}\|",
            norm,
            cost,
            price,
            rf"{cost} + {price}\sum\xi_k",
            r"\tfrac12" if plain else r"\tfrac1{\lambda}" if self.mean and soft else "",
            f"{distance}/(2{width}^2)" if self.width.unit else width + distance,
        )

    @property
    def rbf_formula(self) -> str:
        """The kernel's formula."""
        return f"exp(−‖x − z‖²/(2{self.width}²))" if self.width.unit else KERNELS["rbf"].formula

    def explain(self, error: UserError) -> str:
        """An error's message, with the solver's advice in these terms."""
        parameters = KERNELS[self.settings.kernel].parameters
        simpler = self.lowering("C", *(name for name in ("gamma", "degree") if name in parameters))
        value = f"{self.penalty.shown(self.settings.C):g}"
        return error.in_terms(w=self.w, b=self.b, C=self.penalty, value=value, simpler=simpler)


USUAL = Notation(Settings(), 0)


def _either(words: list[str]) -> str:
    return " or ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def choices_of(settings: Settings, names: Iterable[str] = NOTATION) -> dict[str, str]:
    """Its choices of notation."""
    return {name: getattr(settings, name) for name in names}


@dataclass(frozen=True)
class Stated:
    """A setting as its control shows it. The stage keeps this, so λ stays when the rows change."""

    unit: str
    shown: float


def as_stated(settings: Settings, rows: int, stated: Mapping[str, Stated]) -> Settings:
    """The settings that these numbers stand for, within the range that an address can hold."""
    for each in stated.values():
        quantity = quantities(rows).get(each.unit)
        if not quantity or not 0 < each.shown < math.inf:
            raise UserError(f"No setting can be {each.shown:g} in the unit “{each.unit[:20]}”.")
        name, kind = quantity.setting, KINDS[quantity.setting]
        if quantity.shown(getattr(settings, name)) != each.shown:
            low, high = sorted(map(quantity.shown, (kind.low, kind.high)))
            value = quantity.stored(min(max(each.shown, low), high))
            settings = replace(settings, **{name: value})  # type: ignore[arg-type]
    return settings
