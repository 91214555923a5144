"""Boxes, as [lower corner, upper corner], and cutting shapes to them."""

from itertools import combinations, product

import numpy as np

from svmviz.core.arrays import Floats

EMPTY_BOX = np.array([[-1.5, -1.5], [1.5, 1.5]])
_PAIRS = np.array(list(combinations(product((-1.0, 1.0), repeat=3), 2)))
EDGES = _PAIRS[(_PAIRS[:, 0] != _PAIRS[:, 1]).sum(axis=1) == 1]  # of the cube, by their ends


def around(points: Floats, pad: float = 0.08) -> Floats:
    """A box that holds the points with room to spare, and has some size along every axis."""
    if not len(points):
        return EMPTY_BOX
    columns = np.ascontiguousarray(points.T)  # NumPy is slow down the rows of a narrow table
    low, high = columns.min(axis=1), columns.max(axis=1)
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


def rectangle(left: float, right: float, low: float, high: float) -> Floats:
    """Its corners, in order."""
    return np.array([[left, low], [right, low], [right, high], [left, high]], float)


def closed(corners: Floats) -> Floats:
    return np.vstack([corners, corners[:1]])


def inside(points: Floats, box: Floats) -> np.ndarray:
    columns = np.ascontiguousarray(points.T)
    return np.asarray(((columns >= box[0][:, None]) & (columns <= box[1][:, None])).all(axis=0))


def clip_path(path: Floats, box: Floats) -> Floats:
    """The parts of a path inside the box, with rows of NaN between them."""
    columns, (low, high) = np.ascontiguousarray(path.T), box[..., None]
    if not ((columns < low) | (columns > high)).any():
        return path
    start, step = columns[:, :-1], columns[:, 1:] - columns[:, :-1]
    with np.errstate(divide="ignore", invalid="ignore"):
        to_low, to_high = (low - start) / step, (high - start) / step
    # Along an axis on which it does not move, a segment is inside throughout or never.
    still, never = step == 0, 2.0 * ((start < low) | (start > high))
    enter = np.where(still, never, np.minimum(to_low, to_high)).max(axis=0, initial=0)
    leave = np.where(still, 1, np.maximum(to_low, to_high)).min(axis=0, initial=1)
    kept = enter < leave
    opens = kept.copy()
    opens[1:] &= ~(kept & (leave == 1))[:-1]
    rows = np.array([start * np.nan, start + enter * step, start + leave * step])
    return np.asarray(rows.transpose(2, 0, 1)[np.array([opens, opens, kept]).T][1:])


def plane_in_box(normal: Floats, value_at_center: float, box: Floats) -> Floats:
    """The polygon in which the plane normal·(p − centre) + value = 0 cuts a 3D box, in order.

    It is found on the box's edges, so a vertical plane is no special case.
    """
    half = (box[1] - box[0]) / 2
    slope = normal * half  # in coordinates where the box is [−1, 1]³
    first, second = (EDGES @ slope + value_at_center).T
    cut = (first < 0) != (second < 0)
    if np.count_nonzero(cut) < 3:
        return np.zeros((0, 3))
    starts, ends, share = EDGES[cut, 0], EDGES[cut, 1], first[cut] / (first - second)[cut]
    cuts = starts + share[:, None] * (ends - starts)
    across, up = (cuts - cuts.sum(axis=0) / len(cuts)).T[np.arange(3) != np.abs(slope).argmax()]
    return np.asarray(box[0] + (cuts[np.arctan2(up, across).argsort()] + 1) * half)
