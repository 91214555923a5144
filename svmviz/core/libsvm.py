"""scikit-learn's SVC: a first guess, and the answer where the problem is not convex."""

import numpy as np
import sklearn
from sklearn.svm import SVC

from svmviz.core.arrays import Floats


class _CappedSVC(SVC):
    def _warn_from_fit_status(self) -> None:
        """Stopping early is intended, and a warning filter would reach other threads."""


def run_smo(
    K: Floats, y: Floats, bounds: Floats, iterations: int, tolerance: float = 1e-3
) -> tuple[Floats, float]:
    """α and b after at most so many steps of libsvm."""
    machine = _CappedSVC(kernel="precomputed", C=1.0, max_iter=iterations, tol=tolerance)
    with sklearn.config_context(assume_finite=True, skip_parameter_validation=True):
        machine.fit(K, y, sample_weight=bounds)
    alpha = np.zeros(len(y))
    alpha[machine.support_] = np.abs(machine.dual_coef_[0])
    return np.minimum(alpha, bounds), float(machine.intercept_[0])
