"""Labelled points, with their names and the way they are prepared for a fit."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from svmviz.core.arrays import Bools, Floats, Ints
from svmviz.core.scaling import Scaling

MAX_POINTS, MAX_FEATURES = 5000, 1000  # that are drawn. A fit alone takes more.
HELD_SHARE = 0.25
SIGNS = ("−1", "+1")
LETTERS = tuple("ABCDEFGH")  # the names of classes that have none, up to the most there can be
UNLIKE_RANGES = 10  # past this ratio of ranges, equal axes would show a sliver


def labels_of(classes: int) -> list[int]:
    """The values in y that stand for this many classes, in their order."""
    return {0: [1], 2: [-1, 1]}.get(classes, list(range(classes)))


@dataclass(frozen=True, eq=False)
class Dataset:
    """Points in their own units. The scaling is fixed when it is chosen, so that moving one
    point does not move all the others in the space that is fitted.

    Points for regression or for one class have no classes. A regression's target is the last
    column of X, so it is dragged and standardised as a feature is.
    """

    X: Floats
    y: Ints  # ±1 for two classes, an index into `classes` for more, and +1 for none
    features: tuple[str, ...] = ("x", "y")
    classes: tuple[str, ...] = SIGNS
    name: str = ""
    held: Ints = field(default_factory=lambda: np.zeros(0, int))  # rows kept out of the fit
    scaling: Scaling | None = None
    edited: bool = False
    weights: Floats | None = None  # of each row's slack; None if all are 1
    separate_test: bool = False  # whether the held rows came as a test set, and so stay held
    names: tuple[str, ...] = ()  # of the first rows; "" for one that has none

    @classmethod
    def of(
        cls, negative: ArrayLike, positive: ArrayLike, features: tuple[str, ...] = ("x₁", "x₂")
    ) -> "Dataset":
        """Two lists of points, class −1 first."""
        parts = [np.reshape(part, (-1, len(features))) for part in (negative, positive)]
        y = np.repeat([-1, 1], [len(part) for part in parts])
        return cls(np.vstack(parts).astype(float), y, features)

    @classmethod
    def coded(
        cls, X: Floats, codes: Ints, features: tuple[str, ...], classes: tuple[str, ...]
    ) -> "Dataset":
        """Points with their indices into `classes`."""
        return cls(X, np.array(labels_of(len(classes)))[codes], features, classes)

    @classmethod
    def unlabelled(cls, X: ArrayLike, features: tuple[str, ...]) -> "Dataset":
        rows = np.reshape(X, (-1, len(features))).astype(float)
        return cls(rows, np.ones(len(rows), int), features, ())

    def with_classes(self, count: int) -> "Dataset":
        """The same points among this many classes, or as many as they need."""
        codes = self.y.clip(0)
        count = max(count, int(codes.max(initial=0)) + 1)
        if count == len(self.classes):
            return self
        names = (*self.classes, *(x for x in LETTERS if x not in self.classes))[:count]
        if self.classes in (SIGNS, LETTERS[: len(self.classes)]):
            names = SIGNS if count == 2 else LETTERS[:count]
        return replace(self, y=np.array(labels_of(count))[codes], classes=names)

    def name_of(self, row: int) -> str:
        """A point's name, or else its number."""
        return "".join(self.names[row : row + 1]) or str(row + 1)

    def columns(self, written: Callable[[float], str]) -> list[list[str]]:
        """The features, any weights and any classes as a table's columns, each with its heading."""
        numbers = list(zip(self.features, self.X.T, strict=True))
        numbers += [] if self.weights is None else [("weight", self.weights)]
        columns = [[name, *map(written, values.tolist())] for name, values in numbers]
        if self.classes:
            columns.append(["class", *(self.classes[self.labels.index(y)] for y in self.y)])
        return columns

    @property
    def two_classes(self) -> bool:
        return len(self.classes) == 2

    @property
    def labels(self) -> list[int]:
        return labels_of(len(self.classes))

    @property
    def training_weights(self) -> Floats | None:
        return None if self.weights is None else self.weights[self.training]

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
        if self.names:
            content.update(ascii(self.names).encode())
        scaler = vars(self.scaling).values() if self.scaling else ()
        weights = () if self.weights is None else ([-2], self.weights)
        for array in (
            self.X,
            self.y,
            self.held,
            [-3 if self.separate_test else -1],
            *scaler,
            *weights,
        ):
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

    def prepared(
        self, standardize: bool, holdout: bool, seed: int, share: float = HELD_SHARE
    ) -> "Dataset":
        """Hold out a seeded share of each class, then fit the scaler to the other rows.

        A separate test set takes the place of that share.
        """
        separate = self.separate_test and len(self.held) > 0
        held = self.held if separate else np.zeros(0, int)
        if holdout and not separate:
            order = np.random.RandomState(seed).permutation(len(self.y))
            classes = (order[self.y[order] == label] for label in self.labels)
            parts = [rows[: min(round(share * len(rows)), len(rows) - 1)] for rows in classes]
            held = np.sort(np.concatenate(parts))
        kept = np.delete(self.X, held, axis=0)
        scaling = Scaling.standard(kept) if standardize and len(kept) else None
        return replace(self, held=held, scaling=scaling, separate_test=separate)
