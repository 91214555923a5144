"""One variant: a set of support vectors, with the other points and the query points around it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import permutations, product

import numpy as np

from svmviz.core.arrays import Bools, Floats
from svmviz.core.errors import UserError
from svmviz.core.variants.example import CLEAR, NEAR, Example, Role, a_line_separates
from svmviz.core.variants.stream import Stream
from svmviz.core.variants.supports import Pool, Support, pool_of, rounded

PRACTICE = (300, 40)  # supports that are enough, and the most rounds of draws: a phone must do it
TRIES = 60  # for a variant that is unlike those before it


@dataclass(frozen=True, eq=False)
class Variant:
    X: Floats  # in the order of the example's rows, whose classes they have
    queries: Floats
    answers: Mapping[str, object]


def variant_for(example: Example, name: str) -> Variant:
    pool = _checked(example, pool_of(example, "", *PRACTICE))
    stream = Stream("variant", example.seed, example.asked, name)
    return _drawn(example, pool, stream)


def series(example: Example, count: int, secret: str) -> tuple[list[Variant], str]:
    """Variants that differ by more than a shift or a mirror, and why, if they are too few.

    No answer is right for more than a tenth of them. Where that cannot be, the rarest is taken.
    """
    pool = _checked(
        example, pool_of(example, secret, max(10 * count, 5000 if example.curved else 1000), 600)
    )
    stream = Stream("series", example.seed, example.asked, secret)
    found: dict[object, Variant] = {}
    used, misses = Counter[tuple[str, object]](), 0

    def excess(each: Variant | Support) -> list[int]:
        most = max(count // 10, 1)
        return sorted(max(used[item] + 1 - most, 0) for item in each.answers.items())[::-1]

    def candidates() -> Iterator[Variant]:
        """If the usual draws repeat an answer, any with a rarer answer is better."""
        for _ in range(TRIES):
            yield _drawn(example, pool, stream)
        rarer = [each for each in pool.supports if not excess(each)[0]]
        for _ in range(TRIES if rarer else 0):
            variant = _around(example, stream.choice(rarer), stream, anywhere=True)
            if _is_as_hard(example, variant):
                yield variant

    while len(found) < count and misses < 10:
        fresh: dict[object, Variant] = {}
        for variant in candidates():
            if (shape := _shape(variant.X, example.y)) not in found:
                fresh[shape] = variant
                if not excess(variant)[0]:
                    break
        misses = 0 if fresh else misses + 1
        if fresh:
            shape, variant = min(fresh.items(), key=lambda item: excess(item[1]))
            found[shape] = variant
            used.update(variant.answers.items())
    return list(found.values()), _shortage(example, pool) if len(found) < count else ""


def _checked(example: Example, pool: Pool) -> Pool:
    if not pool.supports:
        raise UserError(f"No variant was found. {_shortage(example, pool)}")
    return pool


def _shortage(example: Example, pool: Pool) -> str:
    low, high = example.span
    limits = ", ".join(f"{most} for {name}" for name, most in (example.loosened or example).limits)
    tidy = f"denominators of at most {limits}, and " * bool(limits)
    return (
        f"Of {pool.draws:,} draws with whole coordinates from {low} to {high}, {pool.optimal:,} "
        f"had as many points on the margin, inside it and on the wrong side. "
        f"{len(pool.supports):,} different ones had {tidy}room for the other points. More points "
        "outside the margin, or another C, give more."
    )


def _drawn(example: Example, pool: Pool, stream: Stream) -> Variant:
    for _ in range(10 * TRIES):
        variant = _around(example, pool.supports[stream.weighted(pool.weights)], stream)
        if _is_as_hard(example, variant):
            return variant
    raise UserError("No variant was found that needs a curve, as the example does.")


def _is_as_hard(example: Example, variant: Variant) -> bool:
    return not (example.curved and a_line_separates(variant.X, example.y))


def _around(example: Example, support: Support, stream: Stream, anywhere: bool = False) -> Variant:
    at = dict(support.places)
    for row, kind in enumerate(zip(example.y, example.roles, strict=True)):
        if row not in at:
            at[row] = stream.choice(
                _readable(example, support.vacant[kind], [*at.values()], anywhere)
            )
    taken = list(at.values())
    for inside in example.in_street:
        taken.append(_query(example, support.f, inside, taken, stream))
    alike = defaultdict(list)
    for row, sign in enumerate(example.y):
        alike[sign, example.bounds[row]].append(row)
    source: dict[int, int] = {}  # any name may get any role in its class
    for rows in alike.values():
        source |= dict(zip(rows, stream.shuffled(rows), strict=True))
    order, queries = [source[row] for row in sorted(source)], taken[len(at) :]
    own = {
        "support": tuple(example.roles[row] != Role.OUTSIDE for row in order),
        "class": tuple((support.f[queries] > 0).tolist()),
        "f": rounded(support.f[queries]),
    }
    asked = {name: own[name] for name in own if name in example.asked}
    spread = {k: v for k, v in support.answers.items() if k != "line" or "line" in example.asked}
    X = example.places[[at[row] for row in order]]
    return Variant(X, example.places[queries], spread | asked)


def _readable(
    example: Example, allowed: Bools, taken: list[int], anywhere: bool = False
) -> list[int]:
    """Of the allowed places that are not taken, those near the others, with room for a label."""
    places = example.places
    apart = np.abs(places[:, None] - places[taken]).max(axis=2)
    nearest = apart.min(axis=1)
    for wish in [nearest > 0] if anywhere else [nearest > 0, nearest > 1, nearest <= 3]:
        allowed = allowed & wish if (allowed & wish).any() else allowed
    return list(np.flatnonzero(allowed).tolist())


def _query(example: Example, f: Floats, inside: bool, taken: list[int], stream: Stream) -> int:
    """On either side with equal chance, and in the street if the example's is."""
    side = stream.choice([-1, 1])
    allowed = example.defined & ~np.isin(np.arange(len(f)), taken) & (np.abs(f) > CLEAR - NEAR)
    near = np.abs(f) < 1 - NEAR if inside else (np.abs(f) > 1 - NEAR) & (np.abs(f) < 4 + NEAR)
    for wish in (example.is_tidy("f", f), side * f > 0, near):
        allowed = allowed & wish if (allowed & wish).any() else allowed
    return stream.choice(_readable(example, allowed, taken))


def _shape(X: Floats, y: tuple[int, ...]) -> object:
    """The same for points that differ by a shift, a mirror or a quarter turn."""
    turns = product(permutations(range(X.shape[1])), product((1, -1), repeat=X.shape[1]))
    turned = (X[:, order] * signs for order, signs in turns)
    shifted = ((each - each.min(axis=0)).tolist() for each in turned)
    return min(tuple(sorted(zip(y, map(tuple, each), strict=True))) for each in shifted)
