"""The curves and areas of a function that is given on a grid."""

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp

from svmviz.core.arrays import Floats

NOTHING = np.zeros((0, 2))


class Contours:
    def __init__(self, xs: Floats, ys: Floats, f: Floats) -> None:
        """f has a row for each of `ys`. Nodes without a finite value are left out."""
        nodes = np.empty((2, *f.shape))
        nodes[0], nodes[1] = xs, ys[:, None]
        known = np.isfinite(f)
        # `contour_generator` makes a masked array first, which takes longer than the tracing.
        self._tracer = SerialContourGenerator(
            nodes[0],
            nodes[1],
            np.asarray(f, float),
            None if known.all() else ~known,  # type: ignore[arg-type]
            corner_mask=True,
            line_type=LineType.ChunkCombinedNan,
            fill_type=FillType.ChunkCombinedOffset,
            quad_as_tri=False,
            z_interp=ZInterp.Linear,
        )

    def curve(self, level: float = 0) -> Floats:
        """Where f has this value, as the coordinates of a `Path`."""
        at = self._tracer.lines(level)[0][0]
        return NOTHING if at is None else np.asarray(at)

    def positive_area(self, below: float = np.inf) -> Floats:
        """The outlines of where f is between 0 and this, for an `Area`. Holes run the other way."""
        at, starts = (part[0] for part in self._tracer.filled(0, below))
        if at is None:
            return NOTHING
        return np.insert(np.asarray(at), np.asarray(starts, int)[1:-1], np.nan, axis=0)
