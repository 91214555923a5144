"""What a variant keeps of its example: the model, each point's role, and how tidy the answer is."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from svmviz.core.arrays import Bools, Floats
from svmviz.core.errors import UserError
from svmviz.core.exact.solution import ExactSolution, exact_solution
from svmviz.core.kernels import typed
from svmviz.core.kernels.catalog import gram
from svmviz.core.kernels.feature_maps import lift
from svmviz.core.model import Model
from svmviz.core.models.solution import Solution

KERNELS = ("linear", "lift", "phi", "poly")
MOST_POINTS = 12
USUAL, USUAL_OF_ALPHA, LARGEST = 12, 50, 100  # denominators
NEEDS_B = {"line", "b", "slack", "distance", "f", "class"}
CLEAR = 0.1  # in y·f: a point that is not on the margin or the boundary stays this far from both
NEAR = 1e-7  # rounding errors are far smaller, and differences between tidy numbers far larger


class Role(IntEnum):
    OUTSIDE = 0
    ON = 1  # the margin
    INSIDE = 2
    WRONG = 3


def denominators(values: Floats, most: int) -> Floats:
    """The least q of each value as a√r/q, or infinity if that is more than `most`."""
    found = np.where(np.abs(values) < NEAR, 1, np.inf)
    for q in range(most, 0, -1):
        square = np.square(values * q)
        found[(square > 0.5) & (np.abs(square - square.round()) < NEAR + 1e-11 * square)] = q
    return found


@dataclass(frozen=True)
class OwnSupport:
    """The example's support vectors, by their rows."""

    solved: tuple[int, ...]  # on the margin, with equations that are independent
    bound: tuple[int, ...]  # the others, whose α is the largest
    X: tuple[tuple[float, ...], ...]  # of all rows


@dataclass(frozen=True)
class Example:
    model: Model
    dimension: int
    span: tuple[int, int]  # of a coordinate
    y: tuple[int, ...]
    bounds: tuple[float, ...]  # of each α
    roles: tuple[Role, ...]
    asked: tuple[str, ...]
    scales: tuple[float, float]  # of α and the objective, and of the margin, in the notation
    limits: tuple[tuple[str, int], ...]  # the largest denominator of each value that must be tidy
    narrowest: float = 0  # street, under the linear kernel
    in_street: tuple[bool, ...] = ()  # for each query point
    curved: bool = False  # whether a curve is needed, as no line separates the points
    heights: tuple[float, float, float] = (-CLEAR, CLEAR, 1 - CLEAR)  # most WRONG; range of INSIDE
    own: "OwnSupport | None" = None  # if the search is to start from it
    seed: str = field(default="", compare=False)  # its own points
    loosened: "Example | None" = field(default=None, compare=False)  # for when few are found

    @classmethod
    def of(
        cls, fit: Solution, queries: Floats, asked: Sequence[str], scales: tuple[float, float]
    ) -> "Example":
        """Raises a UserError that says why, if this cannot vary."""
        model, X, y = fit.model, fit.X, fit.y
        if model.kernel not in KERNELS or fit.squared:
            raise UserError(f"It needs the plain hinge, and one of {', '.join(KERNELS)}.")
        if X.shape[1] > 2 or len(y) > MOST_POINTS or not fit.bounds.all():
            raise UserError(f"It needs 1 or 2 features, and up to {MOST_POINTS} points that count.")
        if not (exact := exact_solution(fit)):
            raise UserError("It needs an answer in fractions.")
        if not exact.squared_norm:
            raise UserError("Its best w is 0, so it has no boundary.")
        roles = tuple(
            Role.WRONG if h < 0 else Role.INSIDE if h < 1 else Role.ON if h == 1 else Role.OUTSIDE
            for h in (exact.f * y).tolist()
        )
        if Role.ON not in roles and not fit.fixed_b and (open := NEEDS_B.intersection(asked)):
            raise UserError(f"No point is on its margin, so its {min(open)} is never unique.")
        alpha, f, norm = exact.alpha.astype(float), exact.f.astype(float), exact.squared_norm
        phi = features(model, X)
        own = answers(scales, alpha * y, f, y * 1.0, fit.bounds, np.array(float(norm)), phi)
        own |= {"b": np.array([float(exact.b)]), "f": fit.decision(queries)}
        own["alpha"] = own["alpha"][: len(y) * bool(fit.alpha_unique)]
        limits = {}
        for name in sorted(own.keys() & {*asked, *["w", "b"] * (phi is not None)}):
            usual = USUAL_OF_ALPHA if name == "alpha" else USUAL
            limits[name] = denominators(own[name], LARGEST).max(initial=usual)
        reach = min(max(math.ceil(np.abs(X).max()) + 1, 5), 9) if X.shape[1] == 2 else 9
        example = cls(
            model,
            X.shape[1],
            (0, max(reach, 8)) if X.min() >= 0 and X.shape[1] == 2 else (-reach, reach),
            tuple(y.tolist()),
            tuple(fit.bounds.tolist()),
            roles,
            tuple(sorted(asked)),
            scales,
            tuple((name, int(min(most, LARGEST))) for name, most in limits.items()),
            min(1.3 / math.sqrt(norm), 0.85) if model.kernel == "linear" else 0,
            tuple((np.abs(own["f"]) < 1 - NEAR).tolist()),
            model.kernel != "linear" and not a_line_separates(X, y),
            seed=" ".join(f"{value:.9g}" for value in (X + 0.0).ravel()),
        )
        return replace(example, loosened=example._loosened(exact, X, limits))

    def _loosened(self, exact: ExactSolution, X: Floats, limits: Mapping[str, float]) -> "Example":
        """It asks no more of a variant than the example has: its points may be as near to the
        boundary, and an α may be on a bound. A value that is not asked for may be less tidy."""
        heights = (exact.f * self.y).astype(float)
        wrong, inside = heights[self.rows(Role.WRONG)], heights[self.rows(Role.INSIDE)]
        K, solved = exact.K.astype(float) + (self.model.bias is None), list[int]()
        for row in sorted(self.rows(Role.ON), key=lambda k: (k not in exact.free, -exact.alpha[k])):
            if np.linalg.matrix_rank(K[np.ix_(more := [*solved, row], more)]) > len(solved):
                solved = more
        bound = tuple(k for k, alpha in enumerate(exact.alpha) if alpha and k not in solved)
        return replace(
            self,
            limits=tuple(
                (name, int(most) if name in self.asked else LARGEST)
                for name, most in limits.items()
                if most <= LARGEST
            ),
            heights=(
                wrong.max(initial=-CLEAR),
                inside.min(initial=CLEAR),
                inside.max(initial=1 - CLEAR),
            ),
            own=OwnSupport(tuple(sorted(solved)), bound, tuple(map(tuple, X.tolist()))),
        )

    def rows(self, *roles: Role) -> list[int]:
        return [k for k, role in enumerate(self.roles) if role in roles]

    @cached_property
    def places(self) -> Floats:
        """Every point with whole coordinates in the span, the last coordinate running fastest."""
        steps = range(self.span[0], self.span[1] + 1)
        return np.array(list(product(steps, repeat=self.dimension)), float)

    @cached_property
    def defined(self) -> Bools:
        """A typed φ may have no value at a place."""
        phi = features(self.model, self.places)
        return np.asarray(np.isfinite(self.places if phi is None else phi).all(axis=1))

    @cached_property
    def phi(self) -> Floats | None:
        phi = features(self.model, self.places)
        return None if phi is None else np.where(self.defined[:, None], phi, 0)

    @cached_property
    def K(self) -> Floats:
        phi = self.phi
        return gram(self.model, self.places, self.places) if phi is None else phi @ phi.T

    def is_tidy(self, name: str, values: Floats) -> Bools:
        limit = dict(self.limits).get(name)
        return denominators(values, limit) <= limit if limit else np.ones(values.shape, bool)


def a_line_separates(X: Floats, y: ArrayLike) -> bool:
    """Exact for a variant: if a line parts points that are up to 18 apart, one of these does."""
    along = np.tensordot(X, np.indices((73,) * X.shape[1]) - 36, 1)
    positive = np.array(y) > 0
    return bool((along[positive].min(axis=0) > along[~positive].max(axis=0)).any())


def features(model: Model, X: Floats) -> Floats | None:
    if model.kernel == "phi":
        return np.asarray(typed.phi(model, X), float)
    return {"linear": X, "lift": lift(X)}.get(model.kernel)


def answers(
    scales: tuple[float, float],
    coefficients: Floats,
    f: Floats,
    y: Floats,
    bounds: Floats,
    squared_norm: Floats,
    phi: Floats | None,
) -> dict[str, Floats]:
    """Of one fit or of many, by the names that a question has for them. Points run along the last
    axis, and so do the numbers of an answer."""
    slack, square = np.maximum(1 - y * f, 0), squared_norm[..., None]
    paid = (np.where(np.isfinite(bounds), bounds, 0) * slack).sum(axis=-1, keepdims=True)
    found = {
        "alpha": scales[0] * coefficients * y,
        "objective": scales[0] * (square / 2 + paid),
        "margin": scales[1] * 2 / np.sqrt(square),
        "slack": slack,
        "distance": np.abs(f) / np.sqrt(square),
    }
    return found if phi is None else found | {"w": (coefficients[..., None] * phi).sum(axis=-2)}
