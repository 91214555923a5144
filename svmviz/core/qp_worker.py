"""The one call to PIQP, an interior-point solver.

Run as a script, this file answers pickled problems on its standard input until that closes. It
imports nothing from svmviz, so that it starts quickly.
"""

import os
import pickle
import signal
import sys
from typing import Any

import numpy as np
import piqp


def solve(problem: dict[str, Any]) -> tuple[Any, Any, Any]:
    """x, and the multipliers of the rows and of the bounds."""
    dense = isinstance(problem["P"], np.ndarray)
    solver = piqp.DenseSolver() if dense else piqp.SparseSolver()
    settings = solver.settings
    settings.eps_abs = settings.eps_duality_gap_abs = 1e-10
    settings.eps_rel = settings.eps_duality_gap_rel = 1e-12
    for name, value in problem.pop("settings").items():
        setattr(settings, name, value)
    solver.setup(**problem)
    solver.solve()
    result = solver.result
    return np.array(result.x), np.array(result.z_l), result.z_bl - result.z_bu


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not land among the replies
    try:
        while True:
            pickle.dump(solve(pickle.load(sys.stdin.buffer)), replies)
            replies.flush()
    except (EOFError, OSError, pickle.UnpicklingError):
        os._exit(0)  # the parent has gone


if __name__ == "__main__":
    serve()
