"""The story that a 3D picture tells: from the flat points, over the plane, to its shadow."""

import math
from dataclasses import replace

from svmviz.document.viewpoint import Camera
from svmviz.drawing.marks import Panel3D, Stop
from svmviz.drawing.space.planes import PLANES

TOP = Camera(-90, 90)
SURFACE = ("paraboloid", "bowl", "relief", "faint-positive", "faint-negative")
PLANE = tuple(style for styles in PLANES.values() for style in styles)
RINGS = tuple(
    role + end for role in ("on-margin", "inside", "misclassified") for end in ("", "-thin")
)
CUT = ("boundary", "floor-boundary", "margin-positive", "margin-negative", *RINGS)


def with_story(panel: Panel3D, rising: str, surface: str) -> Panel3D:
    """`rising` says how high each point goes, and `surface` names what they then lie on."""
    azimuth, unfitted = panel.camera.azimuth, (*PLANE, *CUT)
    stops = (
        Stop("The points lie flat.", Camera(azimuth, 38), (*SURFACE, *unfitted), rise=0),
        Stop(rising, Camera(azimuth, 20), unfitted),
        Stop("Look from the side: is there a gap between the classes?", panel.profile, unfitted),
        Stop(
            "A flat plane divides them as well as it can.", replace(panel.profile, elevation=3), CUT
        ),
        Stop(f"The plane cuts the {surface} in a curve."),
        Stop("Seen from above, the curve's shadow is the boundary.", TOP, (*PLANE, *SURFACE[:2])),
    )
    return replace(panel, story=stops)


def at_stop(panel: Panel3D, number: int) -> Panel3D:
    """The panel as its story shows it there."""
    if number >= len(panel.story):
        return panel
    stop = panel.story[number]
    marks = [mark for mark in panel.marks if mark.style not in stop.hidden]
    if stop.rise:
        return replace(panel, marks=marks, note=stop.caption)
    flat = [mark.mapped(lambda at: at * [1, 1, 0] + [0, 0, panel.box[0, 2]]) for mark in marks]
    return replace(
        panel, marks=flat, titles=(*panel.titles[:2], ""), height=0.01, note=stop.caption
    )


def at_position(panel: Panel3D, position: float) -> Panel3D:
    """The panel at a stop of its story, or on the way from one to the next."""
    before, after = panel.story[math.floor(position)], panel.story[math.ceil(position)]
    share = (1 - math.cos(math.pi * (position % 1))) / 2

    def between(first: float, second: float) -> float:
        return first + share * (second - first)

    old, new = (stop.camera or panel.camera for stop in (before, after))
    turn = (new.azimuth - old.azimuth + 180) % 360 - 180
    camera = Camera(old.azimuth + share * turn, between(old.elevation, new.elevation))
    rise, floor = between(before.rise, after.rise), panel.box[0, 2]
    marks = [
        replace(mark, alpha=mark.alpha * alpha).mapped(
            lambda at: at * [1, 1, rise] + [0, 0, (1 - rise) * floor]
        )
        for mark in panel.marks
        if (alpha := between(mark.style not in before.hidden, mark.style not in after.hidden))
    ]
    return replace(panel, marks=marks, camera=camera, note=after.caption)
