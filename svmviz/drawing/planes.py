"""A separating plane and its two margin planes, inside a 3D box."""

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.drawing.boxes import fan, plane_in_box
from svmviz.drawing.marks import Mark, Mesh, Path

PLANES = {
    0: ("plane", "width"),
    1: ("plane-positive", "edge-positive"),
    -1: ("plane-negative", "edge-negative"),
}


def plane_marks(normal: Floats, f_at_center: float, box: Floats, margins: bool) -> list[Mark]:
    """Where f = normal·(p − the box's centre) + f_at_center is 0 and, with `margins`, ±1."""
    marks: list[Mark] = []
    for level in PLANES if margins else (0,):
        polygon = plane_in_box(normal, f_at_center - level, box)
        if len(polygon):
            area, edge = PLANES[level]
            marks.append(Mesh(area, polygon, fan(len(polygon))))
            marks.append(Path(edge, np.vstack([polygon, polygon[:1]])))
    return marks
