"""The routines that keep a large fit within two matrices, run on small ones."""

import tracemalloc

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.svm import SVC, SVR

from svmviz import fit, fit_regression
from svmviz.core import arrays, linear_algebra, workspace
from svmviz.core.kernels import distances
from svmviz.core.model import Model
from svmviz.core.solver import interior_point, solve
from svmviz.core.solver.dual import DualSpace
from svmviz.core.solver.working_set import Search


@pytest.fixture(autouse=True)
def all_is_large(monkeypatch):
    monkeypatch.setattr(arrays, "BAND", 1000)
    monkeypatch.setattr(distances, "MANY_STEPS", 0)
    monkeypatch.setattr(workspace, "MOST_CACHED", 0)
    for module in (linear_algebra, interior_point):
        monkeypatch.setattr(module, "MOST_COPIED", 0)


def clouds(n=120, p=3, classes=2):
    y = np.arange(n) % classes
    return np.random.default_rng(0).standard_normal((n, p)) + y[:, None], y


def test_a_system_is_solved_in_its_own_memory():
    X, y = clouds(p=150)
    matrix = X @ X.T
    expected = np.linalg.solve(matrix, y)
    assert linear_algebra.solve_semidefinite(matrix.copy(), y * 1.0, 150) == pytest.approx(expected)
    with pytest.raises(np.linalg.LinAlgError):
        linear_algebra.cholesky(matrix - 50 * np.eye(len(X)))


def test_distances_by_products_keep_the_digits_of_near_points():
    X = clouds(p=20)[0] + 1e9 * (np.arange(120) % 2)[:, None]
    X[2] = X[0]
    found = distances.squared_distances(X, X)
    assert found == pytest.approx(cdist(X, X, "sqeuclidean"), rel=1e-13, abs=0)


@pytest.mark.parametrize("slowly", [False, True])
def test_the_fits_are_scikit_learns(monkeypatch, slowly):
    if slowly:  # the search then hands over to the interior-point method

        def nothing(search, start):
            none = np.zeros(len(search.problem.signs))
            search.consider(search.space.candidate(search.problem, none))

        monkeypatch.setattr(solve, "Search", type("Idle", (Search,), {"run": nothing}))
    X, y = clouds()
    weights = np.arange(len(y)) % 5  # some are 0
    ours = fit(X, y, kernel="rbf", sample_weight=weights)
    kept = weights > 0
    theirs = SVC(gamma=1, tol=1e-9).fit(X[kept], y[kept], weights[kept])
    assert ours.certified
    assert ours.f == pytest.approx(theirs.decision_function(X), abs=1e-5)
    expected = SVR(gamma=1, tol=1e-9).fit(X[:, :2], X[:, 2]).predict(X[:, :2])
    assert fit_regression(X[:, :2], X[:, 2], kernel="rbf").f == pytest.approx(expected, abs=1e-5)


def test_one_vs_one_lets_each_gram_matrix_go():
    (X, y), space = clouds(classes=3), workspace.Workspace()
    found = space.fit_classes(X, y, Model("rbf"))
    assert (found.predict(X) == SVC(gamma=1, tol=1e-9).fit(X, y).predict(X)).all()
    assert space.nbytes < 8 * 80**2


def test_a_wide_table_is_not_copied_while_its_gram_matrix_is_held(monkeypatch):
    X, y = np.random.default_rng(0).standard_normal((140, 5000)), np.arange(140) % 2
    fit(X[:, :200], y, C=1e-6)  # so that all is imported
    start = DualSpace.__init__
    monkeypatch.setattr(DualSpace, "__init__", lambda *a: tracemalloc.reset_peak() or start(*a))
    tracemalloc.start()
    found, most = fit(X, y, C=1e-6), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert most < 1.5 * X.nbytes and not np.shares_memory(found.X, X)
    assert found.w == pytest.approx(SVC(kernel="linear", C=1e-6).fit(X, y).coef_[0], abs=1e-12)
