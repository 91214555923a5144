"""The rational quadratic kernel (1 + γ‖x − z‖²/shape)^(−shape).

It is a mixture of Gaussians of all widths, and tends to exp(−γ‖x − z‖²) as the shape grows.
"""

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.kernels.distances import squared_distances
from svmviz.core.kernels.parameters import KernelChoice, Parameter

SHAPE = Parameter("shape", "the shape", 1.0, 0.1, 100, log=True, stored=(1e-6, 1e9))


def _exponent(model: KernelChoice, A: Floats, B: Floats) -> Floats:
    return -model.shape * np.log1p(model.gamma / model.shape * squared_distances(A, B))


def rq(model: KernelChoice, A: Floats, B: Floats) -> Floats:
    return np.exp(_exponent(model, A, B))


def rq_minus_one(model: KernelChoice, A: Floats, B: Floats) -> Floats:
    """K − 1, which keeps the digits that differ when γ is small."""
    return np.expm1(_exponent(model, A, B))
