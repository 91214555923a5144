"""A classifier that is given and not fitted: f(x) = 0, for an f that was typed or dragged."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from svmviz.core.analysis.rivals import Line
from svmviz.core.arrays import Floats, Ints
from svmviz.core.errors import UserError
from svmviz.core.expressions.equations import Equation, read_equation
from svmviz.core.expressions.numbers import read_points
from svmviz.core.expressions.values import value_of
from svmviz.core.scaling import Scaling

MOST_CLASSIFIERS, LONGEST_NAME = 6, 20
THROUGH = "through"  # starts the text of a line that is drawn through two points


@dataclass(frozen=True, eq=False)
class GivenClassifier:
    """It gives the class +1 where f is positive. Only a line has distances and a margin."""

    f: Callable[[Floats], Floats]
    name: str = ""
    text: str = ""  # that it was read from, without its name
    equation: Equation | None = None
    ends: Floats | None = None  # the two points, if it was drawn

    @classmethod
    def through(cls, ends: Floats, name: str = "") -> "GivenClassifier":
        """Its f is the distance. Two points that coincide give a level line."""
        along = ends[1] - ends[0] if (ends[1] != ends[0]).any() else np.array([1.0, 0])
        along = along / np.abs(along).max()
        normal = along[::-1] * [-1, 1] / math.hypot(*along)
        return cls(Line(normal, -float(normal @ ends[0])), name, ends=ends)

    @property
    def line(self) -> Line | None:
        return self.f if isinstance(self.f, Line) else None

    @property
    def norm(self) -> float:
        assert self.line
        return math.hypot(*self.line.w)

    @property
    def distance(self) -> Line:
        """The same line, with the signed distance as its f."""
        assert self.line
        return Line(self.line.w / self.norm, self.line.b / self.norm)

    def scaled(self, units: Scaling) -> "GivenClassifier":
        """The same line, for the points as they are fitted."""
        assert self.line
        return replace(self, f=Line(self.line.w * units.spread, float(self.line(units.center))))

    def facing(self, X: Floats, y: Ints) -> "GivenClassifier":
        """A line, with its sides given to the classes in the way that gets more points right."""
        assert self.line
        backwards = 2 * self.wrong(X, y).sum() > len(y)
        return replace(self, f=Line(-self.line.w, -self.line.b)) if backwards else self

    def wrong(self, X: Floats, y: Ints) -> np.ndarray:
        """A point on the boundary, or where f has no value, is not on its own side."""
        return np.asarray(~(y * self.f(X) > 0))

    def slack(self, X: Floats, y: Ints) -> Floats:
        heights = y * self.f(X)
        return np.where(heights < 1 - 1e-12, 1 - heights, 0)

    def clearance(self, X: Floats, y: Ints) -> Floats:
        """Each point's distance, negative on the wrong side."""
        return np.asarray(y * self.distance(X))

    def margin(self, X: Floats, y: Ints) -> float:
        """The width of the empty street around it, and 0 if a point is on the wrong side."""
        return max(0.0, 2 * float(self.clearance(X, y).min(initial=math.inf)))

    def across(self, box: Floats, offset: float = 0) -> Floats:
        """The ends of a parallel at this distance, long enough to cross the box."""
        middle, line = box.mean(axis=0), self.distance
        reach = math.dist(*box)
        away = np.clip(offset - line(middle), -2 * reach, 2 * reach)  # further off is the same
        return np.asarray(
            middle + away * line.w + np.outer([-reach, reach], line.w[::-1] * [-1, 1])
        )

    def street(self, box: Floats, half: float) -> Floats:
        """The corners of the band of this half width around it."""
        return np.vstack([self.across(box, -half), self.across(box, half)[::-1]])


def read_classifier(text: str, features: tuple[str, ...]) -> GivenClassifier:
    """From an equation, from the numbers w and b, or from "through (0, 1) and (2, 3)"."""
    text = text.strip()
    if text.lower().startswith(THROUGH) and len(features) == 2:
        ends = np.array([at.values for at in read_points(text[len(THROUGH) :], 2)])
        if len(ends) != 2 or (ends[0] == ends[1]).all():
            raise UserError("A line needs two different points.")
        return replace(GivenClassifier.through(ends), text=text)
    equation = read_equation(text, features)
    if (found := equation.coefficients) is not None:
        return GivenClassifier(Line(found[:-1], float(found[-1])), "", text, equation)
    return GivenClassifier(lambda X: value_of(equation.f, x=X)[..., 0], "", text, equation)


@lru_cache(maxsize=64)
def read_classifiers(text: str, features: tuple[str, ...]) -> tuple[GivenClassifier, ...]:
    """Semicolons stand between them, and each may have a name and a colon before it. One of
    several that has none gets its number."""
    with suppress(UserError):  # they may also stand between the numbers of one line
        if ";" in text.strip("; ") and read_equation(text, features).numbers:
            return (read_classifier(text, features),)
    parts = [part.rpartition(":") for part in _parts(text) if part.strip()]
    names = [name.strip() or str(k) * (len(parts) > 1) for k, (name, _, _) in enumerate(parts, 1)]
    if len(parts) > MOST_CLASSIFIERS:
        raise UserError(f"There can be {MOST_CLASSIFIERS} lines or curves.")
    if len(set(names)) < len(names) or any(len(name) > LONGEST_NAME for name in names):
        raise UserError(f"Give each its own name, of up to {LONGEST_NAME} characters.")
    return tuple(
        replace(read_classifier(part, features), name=name)
        for name, (_, _, part) in zip(names, parts, strict=True)
    )


def _parts(text: str) -> list[str]:
    """A semicolon in brackets belongs to a vector."""
    parts, depth = [""], 0
    for sign in text:
        depth += (sign in "([{") - (sign in ")]}")
        if sign == ";" and depth <= 0:
            parts.append("")
        else:
            parts[-1] += sign
    return parts
