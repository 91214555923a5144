"""Labelled points, with their names and the way they are prepared for a fit."""

import hashlib
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from svmviz.core.arrays import Bools, Floats, Ints
from svmviz.core.scaling import Scaling

HELD_SHARE = 0.25
UNLIKE_RANGES = 10  # past this ratio of ranges, equal axes would show a sliver


@dataclass(frozen=True, eq=False)
class Dataset:
    """Points in their own units. The scaling is fixed when it is chosen, so that moving one
    point does not move all the others in the space that is fitted."""

    X: Floats
    y: Ints  # ±1
    features: tuple[str, ...] = ("x", "y")
    classes: tuple[str, str] = ("−1", "+1")
    name: str = ""
    held: Ints = field(default_factory=lambda: np.zeros(0, int))  # rows kept out of the fit
    scaling: Scaling | None = None
    edited: bool = False

    @classmethod
    def of(
        cls, negative: ArrayLike, positive: ArrayLike, features: tuple[str, ...] = ("x₁", "x₂")
    ) -> "Dataset":
        """Two lists of points, class −1 first."""
        parts = [np.reshape(part, (-1, len(features))) for part in (negative, positive)]
        y = np.repeat([-1, 1], [len(part) for part in parts])
        return cls(np.vstack(parts).astype(float), y, features)

    @cached_property
    def training(self) -> Bools:
        mask = np.ones(len(self.y), bool)
        mask[self.held] = False
        return mask

    @cached_property
    def units(self) -> Scaling:
        return self.scaling or Scaling.identity(len(self.features))

    @cached_property
    def Z(self) -> Floats:
        """The points in the space that is fitted."""
        return self.units.apply(self.X)

    @cached_property
    def digest(self) -> str:
        """A hash of the whole content."""
        content = hashlib.sha256(
            ascii((self.features, self.classes, self.name, self.edited, self.X.shape)).encode()
        )
        scaler = vars(self.scaling).values() if self.scaling else ()
        for array in (self.X, self.y, self.held, [-1], *scaler):
            content.update(np.ascontiguousarray(array, float).data)
        return content.hexdigest()[:32]

    @property
    def planar(self) -> bool:
        return len(self.features) == 2

    @property
    def unlike_ranges(self) -> bool:
        ranges = np.ptp(self.X, axis=0) if len(self.X) else np.zeros(1)
        ranges = ranges[ranges > 0]
        return bool(len(ranges) and ranges.max() > UNLIKE_RANGES * ranges.min())

    def prepared(self, standardize: bool, holdout: bool, seed: int) -> "Dataset":
        """Hold out a seeded quarter of each class, then fit the scaler to the other rows."""
        held = np.zeros(0, int)
        if holdout:
            order = np.random.RandomState(seed).permutation(len(self.y))
            classes = (order[self.y[order] == label] for label in (-1, 1))
            held = np.sort(np.concatenate([r[: round(HELD_SHARE * len(r))] for r in classes]))
        kept = np.delete(self.X, held, axis=0)
        scaling = Scaling.standard(kept) if standardize and len(kept) else None
        return replace(self, held=held, scaling=scaling)
