"""Compiled libraries that make the solver's guesses sooner, where they are installed.

A browser has neither. There `smo.py`, `active_set.py` and `interior_point.py` guess in NumPy.
Either way, the active-set steps then find the optimum, and the certificate judges it.
"""

import warnings
from importlib.util import find_spec
from typing import Any

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.errors import PrecisionError
from svmviz.core.solver.problem import Problem

INSTALLED = bool(find_spec("piqp") and find_spec("sklearn"))
CACHE = 50  # MB of libsvm's own copy of kernel values, which the process may never get back
DENSE_POINTS = 50  # up to here, dense matrices are quicker than sparse ones


def libsvm(K: Floats, problem: Problem, steps: int, tolerance: float) -> Floats:
    """α after at most so many steps of scikit-learn's libsvm."""
    import sklearn
    from sklearn import exceptions, svm

    described = problem.as_estimator()
    assert described
    name, options, y = described
    points, bounds = problem.points[: len(y)], problem.bounds[: len(y)]
    options = options | {"cache_size": CACHE}
    estimator = getattr(svm, name)(kernel="precomputed", max_iter=steps, tol=tolerance, **options)
    with (
        sklearn.config_context(assume_finite=True, skip_parameter_validation=True),
        warnings.catch_warnings(action="ignore", category=exceptions.ConvergenceWarning),
    ):
        try:
            estimator.fit(K[np.ix_(points, points)] if len(y) < len(K) else K, y, bounds)
        except ValueError as error:  # the input was checked, so the coefficients overflowed
            raise PrecisionError(str(error)) from error
    coefficients = np.zeros(problem.n)
    coefficients[points[estimator.support_]] = estimator.dual_coef_[0]
    return np.clip(problem.signs * problem.per_constraint(coefficients), 0, problem.bounds)


def box_program(
    P: Floats, c: Floats, total: float, low: Floats, high: Floats, tolerance: float
) -> tuple[Floats, Floats]:
    """The x between `low` and `high`, with this total, that minimises ½ xᵀP x + c·x.

    Also the multipliers of its lower bounds, less those of its upper ones.
    """
    settings = {"max_iter": 35, "eps_abs": tolerance, "eps_duality_gap_abs": tolerance}
    ones = np.ones((1, len(c)), order="F")
    found = _piqp(settings, P=P.T, c=c, A=ones, b=np.array([total]), x_l=low, x_u=high)
    return found["x"], found["z_bl"] - found["z_bu"]


def hinge_program(
    P: Floats, c: Floats, sides: Floats, levels: Floats, penalties: Floats
) -> tuple[Floats, Floats]:
    """As `interior_point.hinge_program`. PIQP's unknowns are v and the slacks."""
    count, width = sides.shape
    curvature, G = _with_slacks(P, sides)
    floor = np.concatenate([np.full(width, -np.inf), np.zeros(count)])
    cost = np.concatenate([c, penalties])
    found = _piqp({"max_iter": 200}, P=curvature, c=cost, G=G, h_l=levels, x_l=floor)
    return found["x"][:width], found["z_l"]


def _piqp(changes: dict[str, float], **problem: Any) -> dict[str, Floats]:
    """The last iterate, whatever PIQP's status: the certificate decides if it is good enough."""
    import piqp

    solver = piqp.DenseSolver() if isinstance(problem["P"], np.ndarray) else piqp.SparseSolver()
    settings = solver.settings
    settings.eps_abs = settings.eps_duality_gap_abs = 1e-10
    settings.eps_rel = settings.eps_duality_gap_rel = 1e-12
    for name, value in changes.items():
        setattr(settings, name, value)
    solver.setup(**problem)
    solver.solve()
    result = solver.result
    return {name: np.array(getattr(result, name)) for name in ("x", "z_l", "z_bl", "z_bu")}


def _with_slacks(curvature: Floats, sides: Floats) -> tuple[Any, Any]:
    """P = [curvature 0; 0 0] and G = [sides I]."""
    from scipy import sparse

    count, width = sides.shape
    size = width + count
    if count <= DENSE_POINTS:
        P, G = np.zeros((size, size), order="F"), np.eye(count, size, width, order="F")
        P[:width, :width], G[:, :width] = curvature, sides
        return P, G
    columns = np.arange(size + 1)
    full = np.minimum(columns, width)  # how many dense columns come before each column
    curvature_rows = np.tile(np.arange(width), width)
    values = np.concatenate([sides.ravel(order="F"), np.ones(count)])
    side_rows = np.tile(np.arange(count), width + 1)
    return (
        sparse.csc_matrix((curvature.ravel(), curvature_rows, full * width), (size, size)),
        sparse.csc_matrix((values, side_rows, full * count + columns - full), (count, size)),
    )
