"""Sets of support vectors for an example's roles. They alone decide f, so they are found first.

Each draw puts them at random places. With its role given, a point's KKT condition is a linear
equation, so thousands of draws are solved at once, and those stay whose conditions all hold.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from svmviz.core.arrays import Bools, Floats, Ints
from svmviz.core.errors import UserError
from svmviz.core.variants.example import CLEAR, NEAR, Example, Role, answers
from svmviz.core.variants.stream import Stream

DRAWS = 4096  # at a time
STALE = 5  # rounds that find only what is known, after which no more is expected
FEW = 20  # boundaries. With fewer, the example's loosened conditions are tried too


@dataclass(frozen=True, eq=False)
class Support:
    places: Mapping[int, int]  # for rows of the example, their indices among its places
    f: Floats  # at each place
    vacant: Mapping[tuple[int, Role], Bools]  # where the other points can be, by class and role
    answers: Mapping[str, tuple[int, ...]]  # equal answers are equal here


@dataclass(frozen=True)
class Pool:
    found: dict[object, Support]  # by their points
    draws: int
    optimal: int  # of the draws, those that are optimal with the example's roles

    @cached_property
    def supports(self) -> list[Support]:
        return list(self.found.values())

    @cached_property
    def weights(self) -> Ints:
        """Under them, each answer is about as likely as any other."""
        counts = Counter(item for each in self.supports for item in each.answers.items())
        shared = (max(map(counts.__getitem__, each.answers.items())) for each in self.supports)
        return np.array([2**16 // count + 1 for count in shared])


def rounded(values: Floats) -> tuple[int, ...]:
    """No tidy number lies where this rounding turns."""
    return tuple(int(x) for x in np.floor(np.ravel(values) * 1e5 + 0.318309886).tolist())


def pool_of(example: Example, secret: str, wanted: int, rounds: int) -> Pool:
    on, needs_alpha = example.rows(Role.ON), {"alpha", "support"}.intersection(example.asked)
    never_unique = UserError(
        f"With {len(on)} points on the margin, its {min(needs_alpha, default='')} is never unique."
    )
    if needs_alpha and _most_solved(example) < len(on):
        raise never_unique
    pool, loosened = _searched(example, secret, wanted, rounds), example.loosened
    if len({each.answers["line"] for each in pool.supports}) >= FEW:
        return pool
    assert loosened and loosened.own
    if needs_alpha and len(loosened.own.solved) < len(on):
        if not pool.optimal:
            raise never_unique
        loosened = replace(loosened, own=None)
    more = _searched(loosened, secret, wanted, rounds)
    return Pool(pool.found | more.found, pool.draws + more.draws, pool.optimal + more.optimal)


def _most_solved(example: Example) -> int:
    """Of the points on the margin, as many as can have independent equations."""
    rank = np.linalg.matrix_rank(example.K + (example.model.bias is None))
    return min(len(example.rows(Role.ON)), int(rank))


@lru_cache(maxsize=16)
def _searched(example: Example, secret: str, wanted: int, rounds: int) -> Pool:
    stream, on, own = Stream("supports", secret), example.rows(Role.ON), example.own
    solved = len(own.solved) if own else _most_solved(example)
    bound = own.bound if own else example.rows(Role.INSIDE, Role.WRONG)
    found: dict[object, Support] = {}
    parents: dict[tuple[int, ...], Ints] = {}
    if own:
        rows, index = (*own.solved, *bound), {tuple(x): k for k, x in enumerate(example.places)}
        if all(own.X[row] in index for row in rows):
            parents[rows] = np.array([[index[own.X[row]] for row in rows]])
    draws = optimal = stale = 0
    while len(found) < wanted and draws < rounds * DRAWS and stale < STALE:
        rows = (*(own.solved if own else sorted(stream.shuffled(on)[:solved])), *bound)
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
    return Pool(found, draws, optimal)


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
    """The draws whose KKT conditions hold, with α·y and b. The first k rows are on the margin, and
    the others have the largest α."""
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
    alpha, heights = coefficients * y, y * (g + b[:, None])
    wrong, *inside = example.heights
    ranges = {Role.ON: (1, 1), Role.INSIDE: inside, Role.WRONG: (-np.inf, wrong)}
    low, high = np.array([ranges[example.roles[row]] for row in rows]).T
    holds = (
        (alpha[:, :k] > (-NEAR if example.own else 1e-6)).all(axis=1)
        & (alpha[:, :k] < np.minimum(bounds[:k], 1e3) + NEAR).all(axis=1)
        & (_b_is_unique(example, rows, alpha) | (not k))
        & ((heights > low - NEAR) & (heights < high + NEAR)).all(axis=1)
        & ((coefficients * g).sum(axis=1) > 1e-6)
    )
    return at[holds], coefficients[holds], b[holds]


def _b_is_unique(example: Example, rows: list[int], alpha: Floats) -> Bools:
    """A point on the margin stops b one way if its α can grow, and the other if it can shrink."""
    on = example.rows(Role.ON)
    y, bounds = np.array(example.y)[on], np.array(example.bounds)[on]
    of_all = np.zeros((len(alpha), len(example.y)))
    of_all[:, rows] = alpha
    grows, shrinks = of_all[:, on] < bounds - NEAR, of_all[:, on] > NEAR
    below, above = (np.where(y * way > 0, grows, shrinks).any(axis=1) for way in (1, -1))
    return np.asarray(below & above | (example.model.bias is not None))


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
    gap = np.maximum(2 * CLEAR, 0.3 * norms * bool(example.narrowest)) + play - NEAR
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
