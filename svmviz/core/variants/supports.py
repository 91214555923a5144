"""Sets of support vectors for an example's roles. They alone decide f, so they are found first.

Each draw puts them at random places. With its role given, a point's KKT condition is a linear
equation, so thousands of draws are solved at once, and those stay whose conditions all hold.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from svmviz.core.arrays import Bools, Floats, Ints
from svmviz.core.errors import UserError
from svmviz.core.variants.example import NEAR, Example, Role, answers
from svmviz.core.variants.stream import Stream

DRAWS = 4096  # at a time
STALE = 5  # rounds that find only what is known, after which no more is expected
CLEAR = 0.2  # in y·f: a point that is not on the margin or the boundary stays this far from it


@dataclass(frozen=True, eq=False)
class Support:
    places: Mapping[int, int]  # for rows of the example, their indices among its places
    f: Floats  # at each place
    vacant: Mapping[tuple[int, Role], Bools]  # where the other points can be, by class and role
    answers: Mapping[str, tuple[int, ...]]  # equal answers are equal here


@dataclass(frozen=True)
class Pool:
    supports: list[Support]
    draws: int
    optimal: int  # of the draws, those that are optimal with the example's roles

    @cached_property
    def weights(self) -> Ints:
        """Under them, each answer is about as likely as any other."""
        counts = Counter(item for each in self.supports for item in each.answers.items())
        shared = (max(map(counts.__getitem__, each.answers.items())) for each in self.supports)
        return np.array([2**16 // count + 1 for count in shared])


def rounded(values: Floats) -> tuple[int, ...]:
    """No tidy number lies where this rounding turns."""
    return tuple(int(x) for x in np.floor(np.ravel(values) * 1e5 + 0.318309886).tolist())


@lru_cache(maxsize=16)
def pool_of(example: Example, secret: str, wanted: int, rounds: int) -> Pool:
    stream, on = Stream("supports", secret), example.rows(Role.ON)
    bound, fixed = example.rows(Role.INSIDE, Role.WRONG), example.model.bias is not None
    solved = min(len(on), int(np.linalg.matrix_rank(example.K + (not fixed))))
    if solved < len(on) and (open := {"alpha", "support"}.intersection(example.asked)):
        raise UserError(f"With {len(on)} points on the margin, its {min(open)} is never unique.")
    found: dict[object, Support] = {}
    parents: dict[tuple[int, ...], Ints] = {}
    draws = optimal = stale = 0
    while len(found) < wanted and draws < rounds * DRAWS and stale < STALE:
        rows = (*sorted(stream.shuffled(on)[:solved]), *bound)
        at = _drawn(example, stream, len(rows), parents.get(rows))
        at, coefficients, b = _optimal(example, list(rows), solved, at)
        draws, optimal, before = draws + DRAWS, optimal + len(at), len(found)
        kept = _tidy(example, list(rows), at, coefficients, b)
        for support in kept:
            kinds = ((example.y[k], example.bounds[k], p) for k, p in support.places.items())
            found.setdefault(frozenset(kinds), support)
        stale = stale + 1 if len(found) == before and kept else 0
        tidy = np.array([list(each.places.values()) for each in kept], int).reshape(-1, len(rows))
        parents[rows] = np.vstack([tidy, at[:100], parents.get(rows, at[:0])])[:1000]
    return Pool(list(found.values()), draws, optimal)


def _drawn(example: Example, stream: Stream, count: int, parents: Ints | None) -> Ints:
    """Indices of places. Each draw has a square of its own, since near points give tidy numbers.

    Few draws suit a soft margin, so most are made by moving points of one that has.
    """
    side, shape = example.span[1] - example.span[0] + 1, (DRAWS, count, example.dimension)
    size = 4 + stream.below(side - 3, DRAWS, 1, 1)
    cells = stream.below(side + 1 - size, DRAWS, 1, shape[2]) + stream.below(size, *shape)
    powers = side ** np.arange(example.dimension)[::-1]
    if parents is not None and len(parents):
        old = parents[stream.below(len(parents), DRAWS)][..., None] // powers % side
        steps = (stream.below(5, *shape) - 2) * (stream.below(count, DRAWS, count, 1) < 2)
        moved = old + steps + stream.below(3, DRAWS, 1, shape[2]) - 1
        cells[DRAWS // 4 :] = moved.clip(0, side - 1)[DRAWS // 4 :]
    at = cells @ powers
    distinct = (np.diff(np.sort(at), axis=1) > 0).all(axis=1)
    return np.asarray(at[distinct & example.defined[at].all(axis=1)])


def _optimal(example: Example, rows: list[int], k: int, at: Ints) -> tuple[Ints, Floats, Floats]:
    """The draws whose KKT conditions hold, with α·y and b. The first k rows are on the margin, with
    an α above 0, and the others have the largest α."""
    y, bounds, bias = np.array(example.y)[rows], np.array(example.bounds)[rows], example.model.bias
    K, paid = example.K[at[:, :, None], at[:, None, :]], (y * bounds)[k:]
    size = k + (bias is None and k > 0)
    system, right = np.ones((len(at), size, size)), np.full((len(at), size), -paid.sum())
    system[:, :k, :k], system[:, k:, k:] = K[:, :k, :k], 0
    right[:, :k] = y[:k] - (bias or 0) - K[:, :k, k:] @ paid
    regular = np.abs(np.linalg.det(system)) > 1e-9 if k else np.ones(len(at), bool)
    at, K, system, right = at[regular], K[regular], system[regular], right[regular]
    unknowns = np.linalg.solve(system, right[..., None])[..., 0] if k else right
    coefficients = np.hstack([unknowns[:, :k], np.tile(paid, (len(at), 1))])
    g = (K @ coefficients[..., None])[..., 0]
    if bias is None and not k:  # b has an interval, and a fit takes its middle
        b = ((y - g)[:, y < 0].max(axis=1) + (y - g)[:, y > 0].min(axis=1)) / 2
    else:
        b = unknowns[:, k] if bias is None else np.full(len(at), bias)
    alpha, heights = (coefficients * y)[:, :k], y * (g + b[:, None])
    wrong = np.array([example.roles[row] == Role.WRONG for row in rows[k:]], bool)
    low, high = np.where(wrong, -np.inf, CLEAR / 2), np.where(wrong, -CLEAR / 2, 1 - CLEAR / 2)
    holds = (
        ((alpha > 1e-6) & (alpha < np.minimum(bounds[:k], 1e3) + NEAR)).all(axis=1)
        & ((alpha < bounds[:k] - NEAR).any(axis=1) | (not k))  # which makes b unique
        & (np.abs(heights[:, :k] - 1) < NEAR).all(axis=1)
        & ((heights[:, k:] > low - NEAR) & (heights[:, k:] < high + NEAR)).all(axis=1)
        & ((coefficients * g).sum(axis=1) > 1e-6)
    )
    return at[holds], coefficients[holds], b[holds]


def _tidy(
    example: Example, rows: list[int], at: Ints, coefficients: Floats, b: Floats
) -> list[Support]:
    """Those with a tidy answer, a street that can be seen, and room for the other points."""
    y, bounds = np.array(example.y, float)[rows], np.array(example.bounds)[rows]
    g = (example.K[at[:, :, None], at[:, None, :]] @ coefficients[..., None])[..., 0]
    square, phi = (coefficients * g).sum(axis=1), example.phi
    values = {"b": b[:, None]}
    mapped = None if phi is None else phi[at]
    values |= answers(example.scales, coefficients, g + b[:, None], y, bounds, square, mapped)
    good = np.flatnonzero(2 / np.sqrt(square) > example.narrowest - NEAR)
    for name, each in values.items():
        good = good[example.is_tidy(name, each[good]).all(axis=1)]
    f = np.einsum("sk,skp->sp", coefficients[good], example.K[at[good]]) + b[good, None]
    norms = np.sqrt(square[good, None])
    # Where b has an interval, a point outside the margin must stay there all along it.
    play = (1 - y * (g + b[:, None]))[good].min(axis=1, keepdims=True)
    play *= example.model.bias is None
    free = example.defined & example.is_tidy("distance", np.abs(f) / norms)
    free[np.arange(len(good))[:, None], at[good]] = False
    others = Counter((example.y[k], r) for k, r in enumerate(example.roles) if k not in rows)
    gap = np.maximum(CLEAR, 0.3 * norms * bool(example.narrowest)) + play - NEAR
    vacant = {
        (sign, role): free & (np.abs(sign * f - 1) < NEAR if role else sign * f > 1 + gap)
        for sign, role in others
    }
    roomy = np.ones(len(good), bool)
    for kind, count in others.items():
        roomy &= vacant[kind].sum(axis=1) >= count
    return [
        Support(
            dict(zip(rows, at[good[k]].tolist(), strict=True)),
            f[k],
            {kind: where[k] for kind, where in vacant.items()},
            _spread(example, {name: each[good[k]] for name, each in values.items()}, f[k]),
        )
        for k in np.flatnonzero(roomy)
    ]


def _spread(
    example: Example, values: Mapping[str, Floats], f: Floats
) -> dict[str, tuple[int, ...]]:
    """The answers that must differ from variant to variant. The boundary is always one."""
    largest = f[np.abs(f) > np.abs(f).max() - NEAR][0]
    found = {"line": rounded(f[:: max(len(f) // 12, 1)] / largest)}
    for name in values.keys() & example.asked:
        found[name] = rounded(values[name] if name == "w" else np.sort(values[name]))
    return found
