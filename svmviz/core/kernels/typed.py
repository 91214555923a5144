"""The values of a user's own kernel or feature map: a typed formula, or a Python function."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.errors import UserError
from svmviz.core.expressions.printing import text_of
from svmviz.core.expressions.values import source_of, value_of
from svmviz.core.kernels.feature_maps import FeatureMap
from svmviz.core.kernels.formula import kernel_tree, map_tree
from svmviz.core.kernels.parameters import KernelChoice

ON_A_LINE = "(x, x^2)"  # the φ to start with, where the default names a feature too many
BLOCK = 100_000  # numbers in each value on the way


def kernel_values(model: KernelChoice, A: Any, B: Any, number: Callable[[str], Any] = float) -> Any:
    if callable(model.formula):
        found = np.asarray(model.formula(A, B), float)
        if found.shape != (len(A), len(B)):
            raise UserError(
                "A kernel function takes two arrays of points, and must give a row for each point "
                f"of the first and a column for each of the second; got the shape {found.shape}."
            )
        return found
    tree, rows = kernel_tree(model.formula), max(1, BLOCK // max(1, B.size))
    found = np.empty((len(A), len(B)), A.dtype)
    for start in range(0, len(A), rows):
        values = value_of(tree, number, x=A[start : start + rows, None], z=B)
        if values.shape[-1] != 1:
            raise UserError(
                "A kernel must be one number, but this has one for each feature. "
                "Use x·z, ‖x − z‖ or sum(…)."
            )
        found[start : start + rows] = values[..., 0]
    return found


def phi(model: KernelChoice, X: Any, number: Callable[[str], Any] = float) -> Any:
    values = value_of(map_tree(model.phi), number, x=X)
    return np.array(np.broadcast_to(values, (len(X), values.shape[-1])))


def kernel_source(model: KernelChoice) -> str:
    assert isinstance(model.formula, str)
    zeros = "np.zeros((len(A), len(B), 1))"
    code = source_of(kernel_tree(model.formula), zeros, x="A[:, None]", z="B")
    return f"({code} + {zeros})[..., 0]"


def phi_source(model: KernelChoice) -> str:
    zeros = "np.zeros((len(X), 1))"
    return f"{source_of(map_tree(model.phi), zeros, x='X')} + {zeros}"


def typed_text(model: KernelChoice) -> str:
    """The typed φ or kernel as it was understood, and no text for any other."""
    if model.kernel == "phi":
        return f"φ(x) = {text_of(map_tree(model.phi))}"
    if model.kernel == "formula" and isinstance(model.formula, str):
        return f"K(x, z) = {text_of(kernel_tree(model.formula))}"
    return ""


def check_defined(model: KernelChoice, X: Floats) -> None:
    """Each point must have a value. Elsewhere a picture leaves out the places that have none."""
    if model.kernel == "phi":
        defined = np.isfinite(phi(model, X)).all(axis=1)
    else:
        values = kernel_values(model, X[:200], X)
        defined, both = np.isfinite(values).all(axis=0), values[:, :200]
        if defined.all() and np.abs(both - both.T).max() > 1e-9 * np.abs(both).max():
            raise UserError("A kernel must be symmetric, but here K(x, z) differs from K(z, x).")
    if not defined.all():
        place = ", ".join(f"{value:g}" for value in X[defined.argmin(), :3])
        raise UserError(f"The formula has no finite value at the point ({place}).")


class TypedMap(FeatureMap):
    """The typed φ. Its origin is that of feature space, since φ may have no value at another."""

    compact = True

    @staticmethod
    def dimension(model: KernelChoice, p: int) -> float:
        return int(phi(model, np.ones((1, p))).shape[1])

    def __call__(self, X: Floats) -> Floats:
        if X.dtype != object:
            return np.asarray(phi(self.model, X))
        return np.asarray(
            np.vectorize(Decimal, [object])(phi(self.model, X.astype(float)).astype(str))
        )

    def at_origin(self) -> Floats:
        return np.zeros(int(self.dimension(self.model, len(self.origin))))

    @property
    def boundary_name(self) -> str:
        return "plane through the mapped points"
