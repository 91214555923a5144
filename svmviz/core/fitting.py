"""The public functions that fit an SVM once."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from numpy.typing import ArrayLike

from svmviz.core import checks
from svmviz.core.arrays import Floats
from svmviz.core.errors import UserError
from svmviz.core.kernels.catalog import KERNELS, PARAMETERS, PRECOMPUTED
from svmviz.core.model import Model
from svmviz.core.models.multiclass import Multiclass
from svmviz.core.models.one_class import OneClass
from svmviz.core.models.regression import Regression
from svmviz.core.models.solution import Solution
from svmviz.core.workspace import Workspace

KernelFunction = Callable[[Floats, Floats], ArrayLike]  # from two arrays of points to their matrix
Fitted = TypeVar("Fitted", Solution, Multiclass, Regression, OneClass)


def fit(
    X: ArrayLike,
    y: ArrayLike,
    C: float = 1.0,
    kernel: str | KernelFunction = "linear",
    gamma: float | str = 1.0,
    degree: int = 3,
    coef0: float = 1.0,
    class_weight: str | Mapping[Any, float] | None = None,
    *,
    sample_weight: ArrayLike | None = None,
    multiclass: str = "ovo",
    hinge: str = "plain",
    bias: float | None = None,
    **parameters: Any,
) -> Solution | Any:
    """The exact SVM for the points X and their labels y, in the units given.

    Two classes give a Solution, in which the label that sorts last is +1. More give a Multiclass,
    of one-vs-one ("ovo") or one-vs-rest ("ovr") machines. `C=math.inf` is the hard margin, and
    raises NotSeparableError where there is none. A fit whose f double precision cannot give
    raises PrecisionError. The kernel is one of the app's, or "precomputed", for which X is the Gram
    matrix, or a function from two arrays of points to their kernel values. `gamma` may be "scale"
    or "auto", and a kernel's own parameters are given by name. `hinge="squared"` pays C Σ ξ², and
    a number for `bias` fixes b. The labels may then all be +1, or all −1.
    A point's slack costs C × its `sample_weight` × its class's weight. `class_weight` is
    "balanced", or a dictionary in which an absent class weighs 1.

    >>> round(fit([[0, 0], [2, 0], [4, 1]], ["no", "yes", "yes"]).margin, 6)
    2.0
    >>> fit([[0], [2], [4]], ["low", "mid", "top"]).predict([[2.5], [9]]).tolist()
    ['mid', 'top']
    """
    balanced = isinstance(class_weight, str) and class_weight == "balanced"
    if not (balanced or class_weight is None or isinstance(class_weight, Mapping)):
        raise UserError(
            f'class_weight must be None, "balanced" or a dictionary; got {class_weight!r}.'
        )
    model = _model(X, kernel, gamma, parameters, C=C, degree=degree, coef0=coef0)
    model = replace(model, balanced=balanced, multiclass=multiclass, hinge=hinge, bias=bias)
    n = len(checks.as_table(X))
    codes, classes = checks.as_classes(y, n, fixed_b=bias is not None)
    checks.check_not_measured(classes, n)
    if isinstance(class_weight, Mapping):
        by_class = checks.as_class_weights(class_weight, classes)[codes]
        sample_weight = checks.as_weights(sample_weight, n) * by_class
    if len(classes) == 2:
        return _detached(Workspace(copies=False).fit(X, y, model, sample_weight), X)
    result = Workspace().fit_classes(X, y, model, sample_weight)
    return _named(replace(result, machines=tuple(_named(m, X) for m in result.machines)), X)


def fit_regression(
    X: ArrayLike,
    y: ArrayLike,
    C: float = 1.0,
    epsilon: float = 0.1,
    kernel: str | KernelFunction = "linear",
    *,
    gamma: float | str = 1.0,
    degree: int = 3,
    coef0: float = 1.0,
    sample_weight: ArrayLike | None = None,
    **parameters: Any,
) -> Regression:
    """The exact support vector regression of y on X, in the units given.

    An error of up to `epsilon` is free, and each unit beyond it costs C × the point's
    `sample_weight`. The kernels are those of `fit`.

    >>> line = fit_regression([[0], [1], [2]], [0, 1, 2], epsilon=0.5)
    >>> line.predict([[0], [4]]).round(6).tolist(), line.support.tolist()
    ([0.5, 2.5], [0, 2])
    """
    model = _model(X, kernel, gamma, parameters, C=C, degree=degree, coef0=coef0, epsilon=epsilon)
    return _detached(Workspace(copies=False).fit_regression(X, y, model, sample_weight), X)


def fit_one_class(
    X: ArrayLike,
    nu: float = 0.1,
    kernel: str | KernelFunction = "rbf",
    *,
    gamma: float | str = 1.0,
    degree: int = 3,
    coef0: float = 1.0,
    sample_weight: ArrayLike | None = None,
    **parameters: Any,
) -> OneClass:
    """The exact one-class SVM: a region that leaves out at most a share `nu` of the points.

    With `sample_weight` it is a share of their weight. The kernels are those of `fit`.

    >>> region = fit_one_class([[0, 0], [1, 0], [0, 1], [1, 1]], gamma=0.5)
    >>> region.predict([[0.5, 0.5], [3, 3]]).tolist()
    [1, -1]
    """
    model = _model(X, kernel, gamma, parameters, degree=degree, coef0=coef0, nu=nu)
    return _detached(Workspace(copies=False).fit_one_class(X, model, sample_weight), X)


def gamma_for(X: ArrayLike, kernel: str, gamma: float | str) -> float:
    """γ as a number. For p features, "auto" is 1/p and "scale" is 1/(p × the variance of X)."""
    if not isinstance(gamma, str):
        return gamma
    if kernel not in tuple(KERNELS) or "gamma" not in KERNELS[kernel].parameters:
        return 1.0
    if gamma not in ("scale", "auto"):
        raise UserError(f'gamma must be a positive number, "scale" or "auto"; got {gamma!r}.')
    points = checks.as_table(X)
    variance = float(points.var()) if gamma == "scale" else 1.0
    return 1 / (points.shape[1] * variance) if variance else 1.0


def _model(
    X: ArrayLike,
    kernel: str | KernelFunction,
    gamma: float | str,
    own: Mapping[str, Any],
    **fields: Any,
) -> Model:
    """`own` has the parameters that only some kernels have."""
    if unknown := [name for name in own if name not in (*PARAMETERS, "phi", "formula")]:
        raise TypeError(f"No kernel has a parameter {unknown[0]!r}.")
    if callable(kernel):
        return Model("formula", formula=kernel, **fields)
    return Model(kernel, gamma=gamma_for(X, kernel, gamma), **fields, **own)


def _detached(result: Fitted, X: ArrayLike) -> Fitted:
    """With its own copy of the points. That is made only now, when the Gram matrix is gone."""
    return _named(replace(result, X=result.X.copy()), X)


def _named(result: Fitted, X: ArrayLike) -> Fitted:
    """The fit with the names of a data frame's columns."""
    if result.model.kernel == PRECOMPUTED:
        return result
    return replace(result, features=checks.column_names(X))
