"""The rows that are kept of a table that has too many."""

from dataclasses import dataclass

import numpy as np

from svmviz.core.arrays import Floats, Ints
from svmviz.data.dataset import MAX_POINTS

_SEED = 0


@dataclass(frozen=True)
class Sampling:
    """How many rows are kept at most. None keeps all."""

    training: int | None = None
    together: int | None = None  # with the test rows


FOR_A_PICTURE = Sampling(MAX_POINTS, MAX_POINTS)


def sample(strata: Floats, most: int | None) -> Ints:
    """Up to `most` positions, in order, with the strata in proportion and none lost."""
    if most is None or len(strata) <= most:
        return np.arange(len(strata))
    members = [np.flatnonzero(strata == value) for value in np.unique(strata)]
    sizes = [max(1, round(most * (len(rows) / len(strata)))) for rows in members]
    # Rounding is made good in the first stratum that can bear it.
    excess = sum(sizes) - most
    for i, rows in enumerate(members):
        size = int(np.clip(sizes[i] - excess, 1, len(rows)))
        excess, sizes[i] = excess - (sizes[i] - size), size
    generator = np.random.default_rng(_SEED)
    parts = [
        generator.choice(rows, size, replace=False)
        for rows, size in zip(members, sizes, strict=True)
    ]
    return np.sort(np.concatenate(parts))


def shared(training: Floats, test: Floats, most: int) -> tuple[Ints, Ints]:
    """Positions in these two lists of strata, `most` in all. The test rows get the room that
    the training rows leave, and at least a quarter."""
    room = min(len(test), max(most - len(training), most // 4))
    return sample(training, most - room), sample(test, room)
