"""3D marks as 2D marks in pixels, the farthest first. web/plot3d/paint3d.js orders them alike."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from svmviz.core.arrays import Bools, Floats
from svmviz.drawing.marks import Area, Arrows, Label, Mark, Mesh, Panel3D, Path, Points, joined
from svmviz.figures.camera import CameraProjection, axes

SLAB = 12  # pixels of depth whose marks are drawn together
SHADES = 20  # of each sign, in a shaded mesh
SHORTEST_AXIS = 70  # pixels; one that points at the eye is left out
EDGE_ON = 0.09  # the sine of the elevation below which the floor looks like a line


def cells(mesh: Mesh) -> np.ndarray:
    """The four corners of each cell that is drawn, in order around it."""
    first = np.arange(len(mesh.at)).reshape(-1, mesh.columns)[:-1, :-1].ravel()
    corners = first[:, None] + np.array([0, 1, mesh.columns + 1, mesh.columns], int)
    return np.asarray(corners[np.isfinite(mesh.at[corners]).all(axis=(1, 2))])


def flatten(marks: Sequence[Mark], project: CameraProjection) -> list[Mark]:
    """Meshes are faint and come first. Then come the points and lines behind the first area, the
    areas, and the points and lines in front."""
    seen = [mark.mapped(project) for mark in marks if len(mark.at)]
    areas = [mark for mark in seen if isinstance(mark, Area)]
    parts = [
        part
        for mark in seen
        if isinstance(mark, Path | Points)
        for part in _slabs(mark, _behind(mark.at, areas[0].at if areas else None))
    ]
    parts.sort(key=lambda part: part[1])
    ordered = [
        *(area for mark in seen if isinstance(mark, Mesh) for area in _mesh_areas(mark)),
        *(mark for behind, _, mark in parts if behind),
        *areas,
        *(mark for behind, _, mark in parts if not behind),
        *(mark for mark in seen if isinstance(mark, Arrows | Label)),
    ]
    return [mark.mapped(lambda at: at[:, :2]) for mark in ordered]


def flat_axes(panel: Panel3D, project: CameraProjection) -> list[Mark]:
    """The lines and labels of those axes that do not point at the eye.

    Where the floor is seen edge-on, only its longer axis has room. That one then runs through the
    origin: on the box's edge its numbers would stand beside the places that they name.
    """
    low, high = panel.box
    origin = np.where((low < 0) & (high > 0), 0, (low + high) / 2)
    edge_on = abs(project.forward[2]) < EDGE_ON
    longer = int((panel.aspect * abs(project.right))[:2].argmax())
    found: list[Mark] = []
    for axis in axes(panel):
        along, shift = int(np.ptp(axis[0].at, axis=0).argmax()), np.zeros(3)
        if edge_on and along == 1 - longer:
            continue
        if edge_on and along == longer:
            shift[1 - along] = (origin - axis[0].at[0])[1 - along]
        flat = [replace(mark, at=project(mark.at + shift)[:, :2]) for mark in axis]
        if np.hypot(*np.ptp(flat[0].at, axis=0)) >= SHORTEST_AXIS:
            found += flat
    return found


def _behind(at: Floats, polygon: Floats | None) -> Bools:
    if polygon is None:
        return np.zeros(len(at), bool)
    normal = np.cross(polygon - polygon[0], np.roll(polygon, -1, axis=0) - polygon[0]).sum(axis=0)
    distance = (at - polygon[0]) @ normal * np.sign(normal[2])
    return np.asarray(distance < -0.5 * np.linalg.norm(normal))


def _slabs(mark: Path | Points, behind: Bools) -> list[tuple[bool, int, Mark]]:
    """The mark in parts, each on one side of the area and in one slab of depth."""
    drawn = np.isfinite(mark.at[:, 0])
    if isinstance(mark, Path):
        drawn &= np.r_[drawn[1:], False]
    keys = 2 * np.floor(mark.at[:, 2] / SLAB) + behind
    parts: list[tuple[bool, int, Mark]] = []
    for key in np.unique(keys[drawn]).astype(int).tolist():
        rows = np.flatnonzero(drawn & (keys == key))
        if isinstance(mark, Points):
            size = np.broadcast_to(mark.size, len(drawn))[rows]
            part: Mark = replace(mark, at=mark.at[rows], size=size, rows=None)
        else:
            runs = np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1)
            part = replace(mark, at=joined((mark.at[run[0] : run[-1] + 2] for run in runs), 3))
        parts.append((bool(key % 2), key // 2, part))
    return parts


def _mesh_areas(mesh: Mesh) -> list[Mark]:
    """One area for each side and shade, so that the cells leave no seams."""
    corners = cells(mesh)
    quads = mesh.at[corners]
    facing = np.cross(quads[:, 2] - quads[:, 0], quads[:, 3] - quads[:, 1])[:, 2] > 0
    values = np.zeros(len(mesh.at)) if mesh.values is None else mesh.values
    shades = (SHADES * values[corners[:, ::2]].mean(axis=1)).round() / SHADES
    return [
        Area(
            mesh.style,
            joined(quads[(facing == side) & (shades == shade)], 3),
            None if mesh.values is None else shade,
        )
        for side, shade in sorted(set(zip(facing.tolist(), shades.tolist(), strict=True)))
    ]
