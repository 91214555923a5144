"""Large quadratic programs leave the process, so that they stop no other thread."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from numpy.testing import assert_allclose

import svmviz
from svmviz.core import qp, qp_worker
from svmviz.core.fitting import fit
from svmviz.data.generated import generate


def large_fit(C=1.0):
    return fit(*generate("overlapping", 800), C, "poly").f


@pytest.fixture
def helpers():
    qp.stop_worker_processes()
    qp.use_worker_processes(2)
    yield qp._helpers
    qp.stop_worker_processes()


def test_threads_get_their_own_answers_without_solving_here(helpers, monkeypatch):
    prices = [0.1, 1, 10, 100]
    with monkeypatch.context() as patch, ThreadPoolExecutor(4) as pool:
        patch.delattr(qp_worker, "solve")
        answers = list(pool.map(large_fit, prices))
    qp.stop_worker_processes()
    assert_allclose(answers, [large_fit(C) for C in prices], atol=1e-8)


def test_a_helper_that_dies_is_replaced(helpers):
    expected = large_fit()
    (helper,) = [helper for helper in helpers if helper.process]
    helper.process.kill()
    helper.process.wait()
    assert_allclose(large_fit(), expected, atol=1e-8)
    assert_allclose(large_fit(), expected, atol=1e-8)
    assert helper.process.poll() is None


def test_helpers_end_with_a_parent_that_is_killed():
    script = (
        "from svmviz.core import qp, fitting; from svmviz.data.generated import generate;"
        "qp.use_worker_processes(); fitting.fit(*generate('moons', 800), kernel='poly');"
        "print(any(helper.process for helper in qp._helpers), flush=True); input()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script],
        cwd=Path(svmviz.__file__).parents[1],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as parent:
        started = parent.stdout.readline()
        parent.kill()
        # The helpers share the parent's error stream, which ends only when they all have.
        errors = parent.communicate(timeout=60)[1]
    assert started.strip() == b"True"
    assert b"Traceback" not in errors
