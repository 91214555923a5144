"""A separating plane and its two margin planes, inside a 3D box."""

import math
from dataclasses import replace

from svmviz.core.arrays import Floats
from svmviz.document.viewpoint import Camera
from svmviz.drawing.marks import Area, Mark, Panel3D, Path
from svmviz.drawing.marks.boxes import closed, plane_in_box

PLANES = {
    0: ("plane", "plane-edge"),
    1: ("plane-positive", "edge-positive"),
    -1: ("plane-negative", "edge-negative"),
}
STEEP = 0.2  # the slope past which a plane, seen from the front, would hide the gap


def plane_marks(
    normal: Floats, f_at_center: float, box: Floats, margins: bool, filled: bool = True
) -> list[Mark]:
    """Where f = normal·(p − the box's centre) + f_at_center is 0 and, with `margins`, ±1.

    Unless `filled`, the margins' planes are only outlined.
    """
    marks: list[Mark] = []
    for level in PLANES if margins else (0,):
        polygon = plane_in_box(normal, f_at_center - level, box)
        if len(polygon):
            area, edge = PLANES[level]
            if filled or not level:
                marks.append(Area(area, polygon))
            marks.append(Path(edge, closed(polygon)))
    return marks


def along(panel: Panel3D, normal: Floats, elevation: float = Panel3D.camera.elevation) -> Panel3D:
    """The panel with its side camera in a plane of this normal, and its first camera nearly so."""
    x, y, z = (normal * (panel.box[1] - panel.box[0]) / panel.aspect).tolist()
    azimuth = (math.degrees(math.atan2(y, x)) + 90) % 180 - 180
    # A turn this way adds to what the elevation shows of the plane; the other would cancel it.
    sideways = y * math.cos(math.radians(azimuth)) - x * math.sin(math.radians(azimuth))
    turn = math.copysign(10, z * sideways or -1)
    first = azimuth + turn if math.hypot(x, y) > STEEP * abs(z) else panel.camera.azimuth
    return replace(panel, camera=Camera(first, elevation), profile=Camera(azimuth, 0))
