"""A fitted scikit-learn model as one of our results: its own α and b, with their duality gap."""

import math
import warnings
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import Pipeline
from sklearn.svm import SVC, SVR, NuSVC, OneClassSVM
from sklearn.utils.validation import check_is_fitted

from svmviz.core import checks
from svmviz.core.arrays import Floats, Ints
from svmviz.core.errors import UserError
from svmviz.core.kernels.catalog import gram, is_psd, kernel_of, shifted_gram
from svmviz.core.kernels.feature_maps import Identity
from svmviz.core.model import Model
from svmviz.core.models.decision import Decision, Expansion, Plane
from svmviz.core.models.machine import Machine
from svmviz.core.models.multiclass import Multiclass, class_pairs
from svmviz.core.models.one_class import OneClass, OneClassProblem
from svmviz.core.models.regression import Regression, RegressionProblem
from svmviz.core.models.solution import Solution
from svmviz.core.scaling import Scaling
from svmviz.core.solver.binary_problem import BinaryProblem
from svmviz.core.solver.certificate import ON_MARGIN, Candidate
from svmviz.core.solver.problem import Problem, certify
from svmviz.core.workspace import Workspace

TAKEN = (
    "svmviz takes a fitted SVC, NuSVC, SVR or OneClassSVM with the linear, poly, rbf or sigmoid "
    "kernel: bare, behind a scaler in a pipeline, or as the best estimator of a search."
)
SCALERS = ("StandardScaler", "MinMaxScaler", "MaxAbsScaler", "RobustScaler")


@dataclass(frozen=True)
class Unwrapped:
    estimator: Any
    scalers: list[Any]

    def scaling(self, features: int) -> Scaling | None:
        """All the scalers as one map. Each subtracts one number from a feature, and divides."""
        if not self.scalers:
            return None
        center, spread = np.zeros(features), np.ones(features)
        for scaler in self.scalers:
            # Undoing 0 gives the centre, and undoing a large value the spread to all its digits.
            zero, far = scaler.inverse_transform(np.outer([0, 2.0**40], np.ones(features)))
            center, spread = center + spread * zero, spread * (far - zero) / 2.0**40
        return Scaling(center, spread)

    def inputs(self, X: Any) -> Floats:
        """What the scalers give the estimator, with their own rounding."""
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # of columns' names
            for scaler in self.scalers:
                X = scaler.transform(X)
        return np.asarray(X, float)


def unwrapped(model: Any) -> Unwrapped:
    """The support vector machine inside any searches and pipelines."""
    scalers = []
    while not isinstance(model, SVC | NuSVC | SVR | OneClassSVM):
        if hasattr(model, "best_estimator_"):
            model = model.best_estimator_
            continue
        if not isinstance(model, Pipeline):
            raise UserError(f"{type(model).__name__} cannot be shown. {TAKEN}")
        *steps, model = (step for _, step in model.steps if step not in (None, "passthrough"))
        for step in steps:
            if type(step).__name__ not in SCALERS:
                raise UserError(f"The pipeline's {type(step).__name__} is no scaler. {TAKEN}")
            if getattr(step, "clip", False):
                raise UserError(
                    f"The pipeline's {type(step).__name__} has clip=True, which bends the boundary "
                    "outside the data. svmviz cannot draw that: fit it with clip=False."
                )
        scalers += steps
    try:
        check_is_fitted(model)
    except NotFittedError:
        raise UserError(f"This {type(model).__name__} is not fitted yet. {TAKEN}") from None
    if model.kernel not in ("linear", "poly", "rbf", "sigmoid"):
        raise UserError(f"This {type(model).__name__} has a kernel of its own. {TAKEN}")
    if getattr(model, "break_ties", False) and len(model.classes_) > 2:
        raise UserError(
            f"This {type(model).__name__} has break_ties=True, but svmviz gives a tie of votes to "
            "the first class. Set break_ties=False."
        )
    return Unwrapped(model, scalers)


def model_of(estimator: Any) -> Model:
    """For a NuSVC, C is left to `as_given`."""
    # Only this private attribute says which number gamma="scale" has become.
    model = Model(estimator.kernel, 1.0, float(estimator._gamma), estimator.degree, estimator.coef0)
    if isinstance(estimator, OneClassSVM):
        return replace(model, nu=estimator.nu)
    if isinstance(estimator, SVR):
        return replace(model, C=estimator.C, epsilon=estimator.epsilon)
    if isinstance(estimator, NuSVC):
        return model
    return replace(model, C=estimator.C, balanced=estimator.class_weight == "balanced")


def as_given(
    found: Unwrapped, X: Any, Z: Floats, y: NDArray[Any] | None, weights: Floats
) -> Solution | Multiclass | Regression | OneClass:
    """X is what the model was fitted on, Z that X scaled, and y targets or classes' indices."""
    estimator, inputs = found.estimator, found.inputs(X)
    if y is not None and hasattr(estimator, "classes_"):
        checks.check_classes_weigh(y, estimator.classes_, weights * class_weights(estimator)[y])
    rows = np.flatnonzero(weights)  # libsvm numbers only these
    if (
        Z.shape != estimator.shape_fit_
        or estimator.support_.max(initial=0) >= len(rows)
        or not np.allclose(
            inputs[rows[estimator.support_]], _dense(estimator.support_vectors_), 1e-5, 1e-6
        )
    ):
        name = type(estimator).__name__
        raise UserError(f"X must be the rows that this {name} was fitted on, in the same order.")
    fit = _converted(estimator, Z, y, weights)
    _check_predictions(estimator, fit, inputs)
    return fit


def class_weights(estimator: Any) -> Floats:
    """Those that the fit has used. libsvm's ν-SVC ignores them."""
    weights = np.asarray(estimator.class_weight_, float)
    return np.ones(len(weights)) if isinstance(estimator, NuSVC) else weights


def _check_predictions(estimator: Any, fit: Any, Z: Floats) -> None:
    """Refuse a model that predicts otherwise than its α and b say, on its points or around them."""
    random, near = np.random.RandomState(0), Z[:: 1 + len(Z) // 300]
    points = np.vstack([near, near + 2 * Z.std(axis=0) * random.standard_normal(near.shape)])
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # of columns' names
        theirs, ours = estimator.predict(points), fit.predict(points)
    if isinstance(fit, Regression):
        differ = ~np.isclose(ours, theirs, 1e-3, 1e-3 * np.ptp(fit.y))
    else:
        f = fit.values(points) if isinstance(fit, Multiclass) else fit.decision(points)[:, None]
        if not isinstance(fit, OneClass):
            ours = estimator.classes_[ours]
        differ = (ours != theirs) & (np.abs(f).min(axis=1) > 1e-3)
    if differ.any():
        raise UserError(
            f"This {type(estimator).__name__} predicts otherwise than its support vectors say, "
            "so svmviz cannot draw it. On raw values, rounding does that: standardise them."
        )


def _converted(
    estimator: Any, Z: Floats, y: NDArray[Any] | None, weights: Floats
) -> Solution | Multiclass | Regression | OneClass:
    model, rows = model_of(estimator), np.flatnonzero(weights)
    duals = np.zeros((estimator.dual_coef_.shape[0], len(Z)))
    duals[:, rows[estimator.support_]] = _dense(estimator.dual_coef_)
    b, tolerance = estimator.intercept_, _tolerance(estimator.tol)
    problem: Problem
    if isinstance(estimator, OneClassSVM):
        problem = OneClassProblem.of(model.nu, weights, np.ones(len(Z)))
        return OneClass(tolerance, False, **_fields(problem, model, Z, duals[0], b[0], weights))
    assert y is not None
    if isinstance(estimator, SVR):
        bounds = model.C * weights
        problem = RegressionProblem.of(y, model.epsilon, bounds)
        return Regression(y, tolerance, **_fields(problem, model, Z, duals[0], b[0], bounds))
    return _classifier(estimator, model, Z, y, duals, weights)


def distance_from_optimum(machine: Machine) -> float:
    """‖w − w*‖ / ‖w*‖, where w* is the optimum of the machine's own problem."""
    X, bounds, model = machine.X, machine.bounds, replace(machine.model, C=1.0, balanced=False)
    best: Machine
    if isinstance(machine, Solution):
        best = Workspace().fit(X, machine.y, model, bounds)
    elif isinstance(machine, Regression):
        best = Workspace().fit_regression(X, machine.y, model, bounds)
    else:
        best = Workspace().fit_one_class(X, model, bounds)
    # The two sets of coefficients have the same sum, so a constant in f drops out.
    change = machine.f - best.f
    squared = float((machine.coefficients - best.coefficients) @ (change - change.mean()))
    return math.sqrt(max(squared, 0)) / best.norm if best.norm else math.inf


def _tolerance(tol: float) -> float:
    """libsvm leaves the margin's points within `tol` of it. More than 0.01 off can be seen."""
    return min(max(tol, ON_MARGIN), 0.01)


def _dense(array: Any) -> Floats:
    return np.asarray(array.toarray() if hasattr(array, "toarray") else array)


def _classifier(
    estimator: Any, model: Model, Z: Floats, codes: Ints, duals: Floats, weights: Floats
) -> Solution | Multiclass:
    """With several classes, libsvm keeps each machine's α in two rows, and with the other sign."""
    count, machines = len(estimator.classes_), []
    pairs, sign = class_pairs(codes, count, "ovo"), 1 if count == 2 else -1
    for pair, b in zip(pairs, estimator.intercept_, strict=True):
        i, j, rows = pair.negative or 0, pair.positive, pair.rows
        y = np.where(codes[rows] == j, 1, -1)
        coefficients = sign * np.where(y > 0, duals[i, rows], duals[j - 1, rows])
        row_weights = weights[rows]
        if isinstance(estimator, NuSVC):  # it is the fit at the C for which Σ α = ν C Σ weights
            model = replace(
                model, C=float(np.abs(coefficients).sum() / (estimator.nu * row_weights.sum()))
            )
        else:
            row_weights = row_weights * estimator.class_weight_[codes[rows]]
        if (coefficients * y < 0).any():
            raise UserError(
                "y must be the labels that this model was fitted on, in the same order."
            )
        problem = BinaryProblem.of(y.astype(float), model.C * row_weights)
        fields = _fields(problem, model, Z[rows], coefficients, sign * b, model.C * row_weights)
        # A NuSVC's f is scaled by C after the solver has stopped.
        tolerance = _tolerance(estimator.tol * (model.C if isinstance(estimator, NuSVC) else 1))
        machines.append(Solution(y, np.array([i, j]), tolerance, **fields))
    if count == 2:
        return machines[0]
    model = replace(model, C=float(np.median([machine.model.C for machine in machines])))
    return Multiclass(Z, codes, np.arange(count), model, tuple(pairs), tuple(machines))


def _fields(
    problem: Problem, model: Model, Z: Floats, coefficients: Floats, b: float, bounds: Floats
) -> dict[str, Any]:
    """The fields of a Machine."""
    if (np.abs(coefficients) > bounds * (1 + 1e-6)).any():
        raise UserError("This model was fitted with a sample_weight: pass the same one.")
    support = np.flatnonzero(coefficients)
    centers, weights, origin = Z[support], coefficients[support], np.zeros((1, Z.shape[1]))
    left_out = gram(model, origin, origin) - shifted_gram(model, origin, origin)
    shift = float(left_out[0, 0] * weights.sum())
    decision: Decision = Expansion(model, centers, weights, b + shift)
    if kernel_of(model).linear:
        decision = Plane(Identity(model, origin[0]), weights @ centers, b)
    f = decision(Z)
    squared_norm = max(float(coefficients @ (f - b)), 0)
    alpha = np.maximum(problem.signs * problem.per_constraint(coefficients), 0)
    candidate = Candidate(np.minimum(alpha, problem.bounds), f - b, squared_norm, 0)
    certificate, convex = certify(candidate, problem, (b, b)), is_psd(model)
    return {
        "X": Z.copy(),
        "model": model,
        "coefficients": coefficients,
        "bounds": bounds.copy(),
        "f": f,
        "decision": decision,
        "shift": shift,
        "b_half_range": 0.0,
        "flat": not np.ptp(f),
        "norm": math.sqrt(squared_norm) if convex else None,
        "primal": certificate.primal if convex else None,
        "gap": certificate.gap if convex else None,
        "certified": convex and certificate.acceptable,
    }
