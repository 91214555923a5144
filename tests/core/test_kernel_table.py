"""A kernel that is added to the table, and nowhere else, works everywhere."""

import json
import math
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics.pairwise import laplacian_kernel, rbf_kernel
from sklearn.svm import SVC

import svmviz
from svmviz.cli import main
from svmviz.core.kernels.catalog import KERNELS, InSklearn, Kernel
from svmviz.core.model import Model
from svmviz.core.workspace import Workspace
from svmviz.data.catalog import generate
from svmviz.document.notation import USUAL
from svmviz.drawing.plane.model import model_panel
from svmviz.drawing.space.surface import surface_3d
from svmviz.drawing.text.narration import warning
from svmviz.export.script import script
from tests.core.new_kernels import NEW_KERNELS
from tests.core.test_other_solvers import clarabel_dual
from tests.drawing.building import named, vertices

GAMMA = 0.7
# The true level must pass this near to each drawn vertex: about two pixels of the stage.
NEARBY = [(dx, dy) for dx in (-0.01, 0, 0.01) for dy in (-0.01, 0, 0.01)]
REFERENCE = {
    "laplacian": lambda A, B: laplacian_kernel(A, B, gamma=GAMMA),
    "cubes": lambda A, B: np.hstack([A, A**3]) @ np.hstack([B, B**3]).T,
    "hat": lambda A, B: (1 + 2 * np.log(K := rbf_kernel(A, B, gamma=GAMMA))) * K,
}


@pytest.fixture(autouse=True)
def longer_table(monkeypatch):
    for name, kernel in NEW_KERNELS.items():
        monkeypatch.setitem(KERNELS, name, kernel)


def moons_and_their_f(kernel):
    """Without a convex problem libsvm's answer depends on its tolerance, so that is its own."""
    context = named(dataset="moons", n=80, kernel=kernel, gamma=GAMMA, C=3)
    machine = SVC(C=3, kernel=REFERENCE[kernel], tol=1e-6 if kernel == "hat" else 1e-9)
    return context, machine.fit(context.data.Z, context.data.y).decision_function


@pytest.mark.parametrize("kernel", ["laplacian", "cubes"])
@pytest.mark.parametrize(("name", "C"), [("moons", 5), ("linear", math.inf)])
def test_a_positive_semidefinite_kernel_is_fitted_and_refitted_exactly(kernel, name, C):
    (X, y), workspace = generate(name, 90), Workspace()
    for _ in range(2):
        solution = workspace.fit(X, y, Model(kernel, C, GAMMA))
        value, g = clarabel_dual(REFERENCE[kernel](X, X), y, C)
        assert solution.certified
        assert solution.primal == pytest.approx(value, rel=1e-7)
        assert_allclose(solution.decision_function(X) - solution.b, g, atol=1e-4)
        X[solution.support[0]] += 0.01


def test_an_indefinite_kernel_claims_nothing():
    X, y = generate("moons", 80)
    assert np.linalg.eigvalsh(REFERENCE["hat"](X, X))[0] < -0.1
    solution = svmviz.fit(X, y, kernel="hat", gamma=GAMMA)
    assert (solution.gap, solution.margin, solution.certified) == (None, None, False)
    assert "not positive semi-definite" in warning(solution, USUAL)
    with pytest.raises(svmviz.NotSeparableError, match="not positive semi-definite"):
        svmviz.fit(X, y, math.inf, "hat")


@pytest.mark.parametrize("kernel", NEW_KERNELS)
def test_the_curves_are_the_levels_of_f_in_both_views(kernel):
    context, f = moons_and_their_f(kernel)
    for panel in (model_panel(context), surface_3d(context, context.solution)):
        for style, level in (("margin-negative", -1), ("boundary", 0), ("margin-positive", 1)):
            curve = vertices(panel, style)[:, :2]
            assert len(curve) > 20
            around = np.array([f(curve + step) for step in NEARBY]) - level
            assert around.min(axis=0).max() < 1e-3 and around.max(axis=0).min() > -1e-3
    traces = {trace.meta: trace for trace in svmviz.plot_lift(context.solution).data}
    assert np.nanmax(np.abs(np.array(traces["boundary"].z, float))) == 0


@pytest.mark.parametrize("kernel", ["laplacian", "cubes"])
def test_the_height_in_feature_space_is_f_over_the_norm_of_w(kernel):
    context, f = moons_and_their_f(kernel)
    X, y = context.data.Z, context.data.y
    primal = clarabel_dual(REFERENCE[kernel](X, X), y, 3)[0]
    norm = math.sqrt(2 * (primal - 3 * (1 - y * f(X)).clip(0).sum()))
    assert_allclose(context.projected[:, 2], f(X) / norm, atol=1e-3)


@pytest.mark.parametrize("kernel", NEW_KERNELS)
def test_the_script_refits_the_same_f(kernel):
    context, f = moons_and_their_f(kernel)
    found = {}
    exec(script(context, context.solution), found)
    assert_allclose(found["f"], f(context.data.Z), atol=2e-3)
    assert_allclose(context.solution.f, f(context.data.Z), atol=2e-3)


def test_the_command_takes_a_new_kernel(tmp_path, capsys):
    (tmp_path / "two.csv").write_text("x,y,label\n0,0,a\n1,2,b\n")
    options = ["--kernel", "laplacian", "--gamma", "0.5", "--C", "inf"]
    assert main(["fit", str(tmp_path / "two.csv"), *options]) == 0
    lines = {line[:19].strip(): line[19:] for line in capsys.readouterr().out.splitlines()}
    assert lines["Model"] == "laplacian kernel, C = inf, gamma = 0.5"
    # The margin of two points is their distance in feature space, √(2 − 2K).
    assert float(lines["Margin"]) == pytest.approx(math.sqrt(2 - 2 * math.exp(-1.5)), rel=1e-5)


def test_the_address_and_the_sliders_follow_the_table():
    """They are built on import, so this takes a new process."""
    code = """
import json
from svmviz.core.kernels.catalog import KERNELS
from tests.core.new_kernels import NEW_KERNELS
KERNELS.update(NEW_KERNELS)
from svmviz.document.controls import KERNEL, KERNEL_PARAMETERS
from svmviz.document.settings import Settings
print(json.dumps({
    Settings.from_query({"kernel": name})[0].kernel:
        {s.name: [s.low, s.high] for s in KERNEL_PARAMETERS if name in s.when["kernel"]}
    for name in KERNEL.options
}))
"""
    output = subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[2])
    sliders = json.loads(output)
    assert sliders["laplacian"] == {"gamma": [0.1, 30]}
    assert sliders["cubes"] == {}
    assert sliders["hat"] == {"gamma": [0.01, 10]}
    assert sliders["poly"] == {"gamma": [0.01, 10], "degree": [1, 6], "coef0": [0, 5]}
    assert sliders["sigmoid"] == {"gamma": [0.01, 100], "coef0": [-5, 5]}


def test_an_entry_must_say_whether_it_is_positive_semidefinite_and_how_to_export_it():
    with pytest.raises(TypeError, match="psd"):
        Kernel(formula="x·z", values=lambda model, A, B: A @ B.T, sklearn=InSklearn("linear"))
    with pytest.raises(ValueError, match="exactly one"):
        InSklearn()
