"""Subgradient descent on one point at a time (Pegasos), written to be read.

It minimises the mean hinge loss plus (λ/2)‖w‖². A bias, if there is one, does not shrink.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from svmviz.core.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Update:
    row: int
    rate: float  # η
    height: float  # y·f at the point, before the update
    w: Floats  # after it
    b: float

    @property
    def pulled(self) -> bool:
        """Whether the point had a hinge loss."""
        return self.height < 1


def updates(
    X: Floats,
    y: Ints,
    lam: float,
    w: Floats,
    b: float | None,
    rows: Sequence[int],
    rates: Sequence[float],
) -> Iterator[Update]:
    """One for each row, at its rate η. Without a `b` there is no bias."""
    bias = b or 0.0
    for row, eta in zip(rows, rates, strict=True):
        height = round(float(y[row] * (w @ X[row] + bias)), 12)
        pull = eta * y[row] if height < 1 else 0
        w = (1 - eta * lam) * w + pull * X[row]
        bias += 0 if b is None else pull
        yield Update(row, eta, height, w, float(bias))


def objective(X: Floats, y: Ints, lam: float, w: Floats, b: float) -> float:
    return float(np.maximum(0, 1 - y * (X @ w + b)).mean() + lam / 2 * (w @ w))
