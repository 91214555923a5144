"""Random numbers that a standard defines: the output of SHAKE128."""

import hashlib
import json
import math
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from svmviz.core.arrays import Ints

T = TypeVar("T")


class Stream:
    def __init__(self, *seed: object) -> None:
        self.seed, self.calls = json.dumps(seed), 0

    def below(self, limit: int | Ints, *shape: int) -> Ints:
        self.calls += 1
        raw = hashlib.shake_128(f"{self.seed} {self.calls}".encode()).digest(4 * math.prod(shape))
        return np.asarray(np.frombuffer(raw, "<u4").reshape(shape) % np.int64(limit), int)

    def choice(self, among: Sequence[T]) -> T:
        return among[int(self.below(len(among)))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return [items[k] for k in self.below(2**30, len(items)).argsort(kind="stable")]

    def weighted(self, weights: Ints) -> int:
        ends = weights.cumsum()
        return int(ends.searchsorted(self.below(int(ends[-1])), "right"))
