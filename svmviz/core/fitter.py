"""Fitting one machine again and again, each time from the fit before. The input is checked."""

import math
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from svmviz.core.arrays import Floats
from svmviz.core.errors import NoFitError, NotSeparableError, PrecisionError, UserError
from svmviz.core.kernels.catalog import PRECOMPUTED, is_psd_on
from svmviz.core.model import Model
from svmviz.core.models.decision import decision_of
from svmviz.core.models.machine import Machine
from svmviz.core.models.one_class import OneClass, OneClassProblem
from svmviz.core.models.regression import Regression, RegressionProblem
from svmviz.core.models.solution import Solution
from svmviz.core.solver.binary_problem import BinaryProblem
from svmviz.core.solver.certificate import ON_MARGIN
from svmviz.core.solver.dual import DualSpace
from svmviz.core.solver.formulations import is_reformulated, solve_reformulated
from svmviz.core.solver.hard_margin import hard_margin
from svmviz.core.solver.problem import Problem
from svmviz.core.solver.solve import Result, solve, solve_nonconvex
from svmviz.core.solver.space import FeatureSpace
from svmviz.core.solver.space_cache import SpaceCache, primal_space
from svmviz.core.solver.warm_start import warm_start
from svmviz.core.solver.working_set import Start

Fitted = TypeVar("Fitted", bound=Machine)


@dataclass(frozen=True, eq=False)
class _Input:
    task: type[Machine]
    X: Floats
    y: Floats
    bounds: Floats
    model: Model

    def repeats(self, other: "_Input") -> bool:
        return (
            self.task is other.task
            and self.model.kernel != PRECOMPUTED
            and self.X.shape == other.X.shape
            and self.X.tobytes() == other.X.tobytes()
            and self.y.tobytes() == other.y.tobytes()
            and self.bounds.tobytes() == other.bounds.tobytes()
            and self.model == other.model
        )


class Fitter:
    """Fitters of the same points may share their `spaces`."""

    def __init__(self, spaces: SpaceCache | None = None) -> None:
        self.spaces = spaces or SpaceCache()
        self._last: tuple[_Input, Machine] | None = None
        # Finding that there is no fit can take long, and leaves nothing to start from.
        self._refusal: tuple[_Input, NoFitError] | None = None
        self._reformulated_start: Start | None = None

    @property
    def nbytes(self) -> int:
        """The memory of the last fit, without its space."""
        if self._last is None:
            return 0
        machine = self._last[1]
        return machine.X.nbytes + 5 * machine.f.nbytes

    @np.errstate(all="ignore")  # overflow is looked for in the results
    def classify(
        self, X: Floats, y: Floats, classes: NDArray[Any], weights: Floats, model: Model
    ) -> Solution:
        """y is ±1, and `classes` holds the labels of −1 and +1."""
        bounds = np.where(weights > 0, float(model.C) * weights, 0)
        given = _Input(Solution, X, y, bounds, model)
        known = self._known(given, Solution)
        if known and known.classes.tolist() == classes.tolist():
            return known
        if is_reformulated(model):
            return self._keep(given, Solution(y.astype(int), classes, **self._reformulated(given)))
        space, problem = self.spaces.get(X, model), BinaryProblem.of(y, bounds)
        space, result = self._solve(given, space, problem)
        fields = _fields(given, space, problem, result)
        return self._keep(given, Solution(y.astype(int), classes, **fields))

    @np.errstate(all="ignore")
    def regress(self, X: Floats, z: Floats, weights: Floats, model: Model) -> Regression:
        given = _Input(Regression, X, z, float(model.C) * weights, model)
        if known := self._known(given, Regression):
            return known
        weighed = z[weights > 0]
        weighed.partition(len(weighed) // 2)
        median = float(weighed[len(weighed) // 2])
        space = self.spaces.get(X, model)
        problem = RegressionProblem.of(z - median, float(model.epsilon), given.bounds)
        space, result = self._solve(given, space, problem, median)
        fields = _fields(given, space, problem, result, median)
        tolerance = ON_MARGIN * problem.unit + 2 * math.ulp(median)
        return self._keep(given, Regression(z, tolerance, **fields))

    @np.errstate(all="ignore")
    def enclose(self, X: Floats, weights: Floats, model: Model) -> OneClass:
        given = _Input(OneClass, X, np.ones(len(X)), weights, model)
        if known := self._known(given, OneClass):
            return known
        space = self.spaces.get(X, model, centered=False)
        problem = OneClassProblem.of(float(model.nu), weights, space.squared_lengths())
        space, result = self._solve(given, space, problem)
        tolerance = ON_MARGIN * problem.unit + 16 * result.candidate.noise
        return self._keep(given, OneClass(tolerance, **_fields(given, space, problem, result)))

    def _reformulated(self, given: _Input) -> dict[str, Any]:
        """The fields of a Machine."""
        X, model = given.X, given.model
        found = solve_reformulated(X, given.y, given.bounds, model, self._reformulated_start)
        self._reformulated_start, result = found.start, found.result
        weights = np.zeros(len(X)) if result.flat else found.coefficients
        decision, shift = decision_of(model, X, weights, result.b)
        return {
            "X": without_kernel_values(X, model),
            "model": model,
            "coefficients": found.coefficients,
            "bounds": given.bounds,
            "f": found.f,
            "decision": decision,
            "shift": shift,
            "b_half_range": 0.0,
            "flat": result.flat,
            "norm": found.norm,
            "primal": result.primal,
            "gap": result.gap,
            "certified": result.certified,
        }

    def _known(self, given: _Input, task: type[Fitted]) -> Fitted | None:
        if self._last and isinstance(self._last[1], task) and given.repeats(self._last[0]):
            return self._last[1]
        return None

    def _keep(self, given: _Input, machine: Fitted) -> Fitted:
        if given.model.kernel == PRECOMPUTED:
            rows = machine.on_margin
            machine = replace(machine, margin_gram=given.X[np.ix_(rows, rows)])
        self._last = (given, machine)
        return machine

    def _solve(
        self, given: _Input, space: FeatureSpace, problem: Problem, level: float = 0.0
    ) -> tuple[FeatureSpace, Result]:
        """The answer, and the space that gave it. The targets are measured from `level`."""
        if self._refusal and given.repeats(self._refusal[0]):
            raise copy(self._refusal[1])
        try:
            try:
                result = self._solve_in(space, given, problem, level)
                if result.certified or not (second := _second_space(given, space)):
                    return space, result
            except PrecisionError:
                if not (second := _second_space(given, space)):
                    raise
            return second, self._solve_in(second, given, problem, level)
        except NoFitError as error:
            self._refusal = (given, copy(error))  # a copy has no traceback to keep alive
            raise

    def _solve_in(
        self, space: FeatureSpace, given: _Input, problem: Problem, level: float
    ) -> Result:
        X, model, hard = given.X, given.model, math.isinf(problem.bounds[0])
        if not np.isfinite(problem.bounds).all() and math.isfinite(model.C):
            raise UserError.of_terms(
                "A weight is out of range at {C} = {value}: rescale them.", value=model.C
            )
        if not 1e-250 < problem.unit < 1e250:
            raise UserError("The data are too large or too small to fit: rescale them.")
        if isinstance(space, DualSpace) and not is_psd_on(model, space.K):
            if hard:
                raise NotSeparableError(
                    "This kernel is not positive semi-definite, so it has no hard margin."
                )
            return solve_nonconvex(space, problem)
        start = None
        if self._last and self._last[0].task is given.task and model.kernel != PRECOMPUTED:
            start = warm_start(self._last[1], self._last[0].y, X, given.y, model, problem)
        if start and level:
            start = replace(start, residual=start.residual - problem.signs * level)
        if hard:
            return hard_margin(space, X, problem, start)
        return solve(space, problem, start)


def _second_space(given: _Input, space: FeatureSpace) -> FeatureSpace | None:
    if not isinstance(space, DualSpace):
        return None
    return primal_space(given.X, given.model, centered=given.task is not OneClass)


def _fields(
    given: _Input, space: FeatureSpace, problem: Problem, result: Result, level: float = 0.0
) -> dict[str, Any]:
    """The fields of a Machine."""
    candidate, model, b = result.candidate, given.model, result.b + level
    f = candidate.g + b
    if not np.isfinite(f).all() or result.primal == math.inf:
        raise UserError.of_terms(
            "The objective overflows at {C} = {value}: rescale {C} or the data.", value=model.C
        )
    decision: Any = space.decision(problem, candidate, b)
    if result.flat:
        decision = replace(decision, weights=np.zeros_like(decision.weights))
    return {
        "X": without_kernel_values(given.X, model),
        "model": model,
        "coefficients": problem.coefficients(candidate.alpha),
        "bounds": given.bounds,
        "f": f,
        "decision": decision,
        "shift": candidate.shift,
        "b_half_range": result.b_half_range,
        "flat": result.flat,
        "norm": result.norm,
        "primal": result.primal,
        "gap": result.gap,
        "certified": result.certified,
    }


def without_kernel_values(X: Floats, model: Model) -> Floats:
    """The points as a fit keeps them: a precomputed Gram matrix is too large to keep."""
    return np.empty((len(X), 0)) if model.kernel == PRECOMPUTED else X
