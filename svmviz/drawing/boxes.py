"""Boxes, as [lower corner, upper corner], and cutting shapes to them."""

from itertools import product

import numpy as np

from svmviz.core.arrays import Floats

EMPTY_BOX = np.array([[-1.5, -1.5], [1.5, 1.5]])


def around(points: Floats, pad: float = 0.08) -> Floats:
    """A box that holds the points with room to spare, and has some size along every axis."""
    if not len(points):
        return EMPTY_BOX
    low, high = points.min(axis=0), points.max(axis=0)
    span = high - low
    span = np.where(span > 0, span, span.max() or 1 / pad)
    room = np.maximum(pad * span, 1e-11 * np.abs(low))
    return np.array([low - room, high + room])


def widened(box: Floats, ratio: float | None, size: tuple[float, float]) -> Floats:
    """The region that a plot of this size shows, when it must show `box` at this ratio of units."""
    if ratio is None:
        return box
    reach = np.array([size[0], size[1] * ratio])
    half = reach * ((box[1] - box[0]) / reach).max() / 2
    return box.mean(axis=0) + np.array([-half, half])


def inside(points: Floats, box: Floats) -> np.ndarray:
    return np.asarray(((points >= box[0]) & (points <= box[1])).all(axis=1))


def clip_path(path: Floats, box: Floats) -> Floats:
    """The parts of a path inside the box, with rows of NaN between them."""
    start, step = path[:-1], np.diff(path, axis=0)
    with np.errstate(divide="ignore", invalid="ignore"):
        crossings = (box[:, None] - start) / step
    # Along an axis on which it does not move, a segment is inside throughout or never.
    within = (start >= box[0]) & (start <= box[1])
    enter = np.where(step == 0, np.where(within, 0, 2), crossings.min(axis=0)).max(axis=1)
    leave = np.where(step == 0, 1, crossings.max(axis=0)).min(axis=1)
    enter, leave = np.maximum(enter, 0), np.minimum(leave, 1)
    kept = enter < leave
    continues = np.r_[False, (kept & (leave == 1))[:-1]]
    rows = np.stack([start * np.nan, start + enter[:, None] * step, start + leave[:, None] * step])
    wanted = np.stack([kept & ~continues, kept & ~continues, kept])
    return np.asarray(rows.transpose(1, 0, 2)[wanted.T][1:])


def plane_in_box(normal: Floats, value_at_center: float, box: Floats) -> Floats:
    """The polygon in which the plane normal·(p − centre) + value = 0 cuts a 3D box, in order.

    It is found on the box's edges, so a vertical plane is no special case.
    """
    half = (box[1] - box[0]) / 2
    slope = normal * half  # in coordinates where the box is [−1, 1]³
    corners = np.array(list(product((-1.0, 1.0), repeat=3)))
    values = corners @ slope + value_at_center
    cuts = [
        corners[i] + values[i] / (values[i] - values[j]) * (corners[j] - corners[i])
        for i in range(8)
        for j in (i | 1, i | 2, i | 4)
        if (values[i] < 0) != (values[j] < 0)
    ]
    if len(cuts) < 3:
        return np.zeros((0, 3))
    flat = np.delete(cuts - np.mean(cuts, axis=0), np.abs(slope).argmax(), axis=1)
    order = np.argsort(np.arctan2(flat[:, 1], flat[:, 0]))
    return np.asarray(box.mean(axis=0) + np.array(cuts)[order] * half)
