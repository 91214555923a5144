"""Training and test rows that together keep to the limit of a stage."""

from dataclasses import replace

import numpy as np

from svmviz.data.reader.limits import MAX_ROWS
from svmviz.data.reader.sampling import sample
from svmviz.data.reader.selection import Selection


def thinned(chosen: Selection) -> Selection:
    """The test rows get the room that the training rows leave, and at least a quarter of all."""
    total, tests = len(chosen.y), len(chosen.held)
    if total <= MAX_ROWS:
        return chosen
    first = total - tests
    room = min(tests, max(MAX_ROWS - first, MAX_ROWS // 4))
    strata = chosen.y if chosen.classes else np.zeros(total)
    training = sample(strata[:first], MAX_ROWS - room)
    rows = np.r_[training, first + sample(strata[first:], room)]
    note = (
        f"The limit is {MAX_ROWS:,} rows in all, so a seeded sample keeps {len(training):,} of "
        f"{first:,} training rows and {room:,} of {tests:,} test rows."
    )
    return replace(
        chosen,
        X=chosen.X[rows],
        y=chosen.y[rows],
        weights=None if chosen.weights is None else chosen.weights[rows],
        held=np.arange(len(training), len(rows)),
        sampled_from=chosen.sampled_from or (first if len(training) < first else None),
        notes=(*chosen.notes, note),
    )
