"""Quadratic programs, solved here or, if they are large, in a helper process.

PIQP holds the interpreter lock while it runs, so in a server one visitor's large program would
stop every other thread. The helpers are plain subprocesses: multiprocessing would import the
parent's `__main__` again, and under Streamlit that is the app.
"""

import atexit
import contextlib
import os
import pickle
import queue
import subprocess
import sys
from dataclasses import dataclass
from typing import Any

import numpy as np

from svmviz.core import qp_worker
from svmviz.core.arrays import Floats

# Programs above these sizes take more than about ten milliseconds.
LARGE_DENSE = 200  # unknowns
LARGE_SPARSE = 6000  # entries of G


@dataclass(frozen=True, eq=False)
class Optimum:
    x: Floats
    row_multipliers: Floats  # of G x ≥ h_l
    bound_multipliers: Floats  # of x ≥ x_l, less those of x ≤ x_u


class Helper:
    """A process that starts when first needed, and ends when its input closes with the parent."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None

    def solve(self, problem: dict[str, Any]) -> tuple[Floats, Floats, Floats]:
        """If the process cannot start or has died, the program is solved here instead."""
        try:
            process = self.process = self.process or self._start()
            assert process.stdin and process.stdout
            pickle.dump(problem, process.stdin, pickle.HIGHEST_PROTOCOL)
            process.stdin.flush()
            return pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.stop()
            return qp_worker.solve(problem)
        except BaseException:
            self.stop()  # or the next program would get this one's reply
            raise

    def stop(self) -> None:
        process, self.process = self.process, None
        if process:
            with contextlib.suppress(OSError), process:
                process.kill()

    @staticmethod
    def _start() -> "subprocess.Popen[bytes]":
        return subprocess.Popen(
            [sys.executable, "-P", qp_worker.__file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
        )


_helpers: list[Helper] = []
_idle: queue.LifoQueue[Helper] = queue.LifoQueue()


def use_worker_processes(count: int = 4) -> None:
    """From now on, send large programs to at most `count` helpers. Calling it again is harmless."""
    while len(_helpers) < count:
        helper = Helper()
        _helpers.append(helper)
        _idle.put(helper)


@atexit.register
def stop_worker_processes() -> None:
    """End the helpers, once no fit is running. Later programs are solved in this process."""
    while _helpers:
        _helpers.pop().stop()
        with contextlib.suppress(queue.Empty):
            _idle.get_nowait()


def minimise(**problem: Any) -> Optimum:
    """Minimise ½ xᵀP x + c·x with A x = b, G x ≥ h_l and x_l ≤ x ≤ x_u, under PIQP's `settings`.

    The matrices are all dense or all CSC. The last iterate is returned whatever PIQP's status,
    because the certificate decides whether it is good enough.
    """
    if not (_helpers and _is_large(problem)):
        return Optimum(*qp_worker.solve(problem))
    helper = _idle.get()
    try:
        return Optimum(*helper.solve(problem))
    finally:
        _idle.put(helper)


def _is_large(problem: dict[str, Any]) -> bool:
    if isinstance(problem["P"], np.ndarray):
        return len(problem["c"]) > LARGE_DENSE
    return problem["G"].nnz > LARGE_SPARSE
