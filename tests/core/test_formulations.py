"""The squared hinge, a fixed b and users' own kernels, against an independent solver."""

import math

import clarabel
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC, LinearSVC

import svmviz
from svmviz.core.model import Model
from svmviz.core.workspace import Workspace
from svmviz.data.catalog import generate

KERNELS = {"linear": {}, "rbf": {"gamma": 1}, "poly": {"gamma": 1, "degree": 3, "coef0": 1}}


def dual_optimum(K, y, C, hinge, bias):
    """The optimal value, and f at the points without b."""
    n, Q = len(y), K * np.outer(y, y)
    rows, limits = [-np.eye(n)], [np.zeros(n)]
    if hinge == "squared":
        Q = Q + np.eye(n) / (2 * C)
    elif math.isfinite(C):
        rows, limits = [*rows, np.eye(n)], [*limits, np.full(n, C)]
    cones = [clarabel.NonnegativeConeT(n * len(rows))]
    if bias is None:
        rows, limits, cones = [*rows, y[None]], [*limits, [0]], [*cones, clarabel.ZeroConeT(1)]
    settings = clarabel.DefaultSettings()
    settings.verbose, settings.tol_gap_abs, settings.tol_gap_rel = False, 1e-11, 1e-11
    matrices = (
        sparse.csc_matrix(np.triu(Q)),
        y * (bias or 0) - 1.0,
        sparse.csc_matrix(np.vstack(rows)),
    )
    found = clarabel.DefaultSolver(*matrices, np.concatenate(limits), cones, settings).solve()
    return -found.obj_val, K @ (np.array(found.x) * y)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("C", [0.01, 1, 300])
@pytest.mark.parametrize(
    ("hinge", "bias"), [("squared", None), ("plain", 0), ("plain", -1.5), ("squared", 0.5)]
)
def test_a_variant_is_the_optimum_also_after_a_move(kernel, C, hinge, bias):
    (X, y), workspace = generate("moons", 60, 0.3), Workspace()
    for _ in range(2):
        fit = workspace.fit(X, y, Model(kernel, C, hinge=hinge, bias=bias))
        value, g = dual_optimum(
            pairwise_kernels(X, metric=kernel, **KERNELS[kernel]), y, C, hinge, bias
        )
        assert fit.certified
        assert fit.primal == pytest.approx(value, rel=1e-6)
        assert_allclose(fit.decision_function(X) - fit.b, g, atol=2e-4)
        assert_allclose(fit.f, fit.decision_function(X), atol=1e-8)
        paid = C * (fit.slack ** (1 + (hinge == "squared"))).sum()
        assert fit.norm**2 / 2 + paid == pytest.approx(value, rel=1e-6)
        assert bias is None or fit.b == pytest.approx(bias, abs=1e-9)
        X[fit.support[0]] += 0.02


def test_the_squared_hinge_without_a_bias_is_liblinears():
    X, y = generate("overlapping", 200)
    theirs = LinearSVC(C=2, fit_intercept=False, tol=1e-10).fit(X, y)
    fit = svmviz.fit(X, y, 2, hinge="squared", bias=0)
    assert_allclose(fit.w, theirs.coef_[0], atol=1e-6)
    assert_allclose(fit.alpha, 2 * 2 * fit.slack, atol=1e-8)


def test_a_hard_margin_through_the_origin_and_its_absence():
    fit = svmviz.fit([[1, 0], [0, 2]], [1, -1], math.inf, bias=0)
    assert (*fit.w, fit.b, *fit.alpha) == pytest.approx((1, -0.5, 0, 1, 0.25))
    with pytest.raises(svmviz.NotSeparableError, match="With b fixed at 0"):
        svmviz.fit([[1], [2]], [1, -1], math.inf, bias=0)


def test_opposite_points_share_their_alpha_freely_if_there_is_no_bias():
    assert svmviz.fit([[1], [-1]], [1, -1], 5, bias=0).alpha_unique is False
    assert svmviz.fit([[1], [-1]], [1, -1], 5).alpha_unique is True


def laplacian(A, B):
    return np.exp(-np.linalg.norm(A[:, None] - B, axis=2))


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ({"kernel": "formula", "formula": "exp(-norm(x - z))"}, laplacian),
        ({"kernel": laplacian}, laplacian),
        ({"kernel": "formula", "formula": "exp(-norm(x − z)^2)"}, "rbf"),
        ({"kernel": "phi", "phi": "(x1^2, sqrt(2)*x1*x2, x2²)"}, lambda A, B: (A @ B.T) ** 2),
        ({"kernel": "phi", "phi": "(x, 1)"}, "linear"),
    ],
)
def test_an_own_kernel_gives_the_fit_of_svc(ours, theirs):
    X, y = generate("xor", 50, 0.4)
    fit, machine = svmviz.fit(X, y, 3, **ours), SVC(C=3, kernel=theirs, gamma=1, tol=1e-9).fit(X, y)
    assert fit.certified
    assert_allclose(fit.decision_function(X + 0.1), machine.decision_function(X + 0.1), atol=1e-4)


def test_a_formula_that_is_not_positive_semidefinite_here_has_no_certificate():
    assert svmviz.fit(*generate("xor", 20), kernel="formula", formula="norm(x - z)").gap is None


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("exp(-norm(x - u))", "character 15 of “exp(-norm(x - ▸u))”: the names are"),
        ("x1^2 + tan(z1)", "character 8 of “x1^2 + ▸tan(z1)”: the functions are"),
        ("x1 2 z1", "“x1 ▸2 z1”: a sign or a comma is missing"),
        ("(dot(x, z)", "a bracket has no partner"),
        ("x1 *", "something is missing"),
        ("", "something is missing"),
        ("x * z", "must be one number"),
        ("dot(x)", "dot takes two values"),
        ("__import__('os')", "character 1 of"),
        ("x1.real", "this sign has no meaning"),
        ("x[0]", "counted from 1"),
        ("True", "the names are"),
        ("-" * 30 + "x1", "nested more than 20 deep"),
        ("1+" * 120 + "1", "may have 200 characters"),
        ("x3 * z3", "uses feature 3, but the points have 2"),
        ("x1 - z1", "must be symmetric"),
        ("log(x1 * z1)", "no finite value at the point (0, 1)"),
        ("9^9^9^9", "no finite value"),
    ],
)
def test_a_bad_formula_is_refused_with_its_place(formula, words):
    with pytest.raises(ValueError) as refusal:
        svmviz.fit([[0, 1], [2, 3]], [0, 1], kernel="formula", formula=formula)
    assert words in str(refusal.value)
