"""The quick sign of an rbf expansion, against the formula in double precision."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from svmviz.core.decision import Expansion
from svmviz.core.model import Model


@pytest.mark.parametrize(("gamma", "size", "shift"), [(1, 1, 0), (0.01, 1e4, 0), (100, 1, 1.7e9)])
def test_signs_are_right_even_where_f_is_too_small_for_single_precision(gamma, size, shift):
    random = np.random.RandomState(0)
    centers, weights = shift + random.randn(40, 2), size * random.randn(40)
    weights -= weights.mean()
    X = centers[0] + np.vstack([random.randn(300, 2), 1e-6 * random.randn(300, 2)]) + 0.05
    g = np.exp(-gamma * cdist(X, centers, "sqeuclidean")) @ weights
    b = -np.median(g[300:]) + 1e-9 * size  # the boundary runs through the tight cluster
    positive = Expansion(Model("rbf", gamma=gamma), centers, weights, b).positive(X)
    assert 50 < positive[300:].sum() < 250
    assert np.array_equal(positive, g + b > 0)
