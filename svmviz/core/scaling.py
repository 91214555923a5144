"""Standardising: the map between the data's own units and the space that is fitted."""

from dataclasses import dataclass

import numpy as np
from sklearn.preprocessing import StandardScaler

from svmviz.core.arrays import Floats


@dataclass(frozen=True, eq=False)
class Scaling:
    """fitted = (original − center) / spread, feature by feature."""

    center: Floats
    spread: Floats

    @classmethod
    def standard(cls, X: Floats) -> "Scaling":
        """Mean 0 and variance 1 on X. A constant feature keeps its unit."""
        scaler = StandardScaler().fit(X)
        return cls(scaler.mean_, scaler.scale_)

    @classmethod
    def identity(cls, features: int) -> "Scaling":
        return cls(np.zeros(features), np.ones(features))

    def apply(self, X: Floats) -> Floats:
        return (X - self.center) / self.spread

    def undo(self, Z: Floats) -> Floats:
        return Z * self.spread + self.center

    def original_plane(self, w: Floats, b: float) -> tuple[Floats, float]:
        """The linear function w·z + b of fitted coordinates, written in the original units."""
        slope = w / self.spread
        return slope, float(b - slope @ self.center)
