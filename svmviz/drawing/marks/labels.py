"""Where a panel's labels stand, so that none is printed over another.

Lengths are pixels at the ordinary text size, from the plot's lower left corner.
"""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.drawing.marks.boxes import widened
from svmviz.drawing.marks.kinds import Label, Mark, Path, Points, segments
from svmviz.drawing.marks.panels import Panel
from svmviz.drawing.marks.styles import STYLES

FIXED = ("cell", "tick")  # the styles of labels that mean something by their place
MOST_AVOIDED = 150  # points; in a crowd a label has to lie on some
POINT = 7  # half the side of the square that a point is taken to cover
UNDO = np.array([46.0, 20])  # half the size of the button at the top right of the data's plane
GAPS = np.array([9.0, 22, 38, 58, 84, 116])  # between a moved label's letters and its anchor
DOUBT = 3  # by which a name must be nearer to its own point than to any other, or be tied to it
WAYS = np.array(
    [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)]
    + [(x * a, y * b) for a, b in ((0.45, 1), (1, 0.45)) for x in (1, -1) for y in (1, -1)]
)
# What a place costs, in pixels of distance from the anchor.
ON_A_POINT, OTHER_SIDE = 45, 5
EMS = {**dict.fromkeys(" .,:;|()ijlft", 0.4), **dict.fromkeys("=+−<>%mwMW", 0.9)}


@lru_cache(maxsize=2048)
def _ems(text: str) -> float:
    """Its width in the widest of the usual bold fonts, near enough."""
    return sum(EMS.get(c, 1 if c >= "\u2e80" else 0.76 if c.isupper() else 0.68) for c in text)


def _halves(label: Label) -> tuple[Floats, Floats]:
    """Half the size of its letters, and of the padded box by which a painter pushes it."""
    size, width = STYLES[label.style].text, _ems(label.text) / 2
    return size * np.array([width + 0.1, 0.56]), size * np.array([width + 0.3, 0.8])


def _middle(label: Label, anchor: Floats, size: Floats) -> Floats:
    """As `labelPlace` in web/plot2d/paint.js has it."""
    half = _halves(label)[1]
    push = [part if abs(part) > 1 else min(max(2.5 * part, -1), 1) for part in label.side]
    return np.asarray(np.maximum(np.minimum(anchor + push * half, size - half), half))


def _overlaps(middles: Floats, half: Floats, others: Floats) -> Floats:
    """For each place, how many of the other boxes it meets. Each is a middle and half a size."""
    across = abs(middles[:, :1] - others[:, 0]) < half[0] + others[:, 2]
    up = abs(middles[:, 1:] - others[:, 1]) < half[1] + others[:, 3]
    return np.asarray((across & up).sum(axis=1))


def _gaps(middles: Floats, half: Floats, points: Floats) -> Floats:
    """From boxes to a point, or from a box to points."""
    return np.asarray(np.hypot(*np.maximum(abs(middles - points) - half, 0).T))


def with_labels_placed(panel: Panel, size: tuple[float, float], box: Floats | None = None) -> Panel:
    """For a plot of this size, which shows `box` or else the panel's own.

    A label stays where it asks to be unless an earlier one is there, or it names a point and would
    cover another. It then takes the nearest free place, or is left out if there is none. A line
    ties it to its anchor if that is far, or if it might be taken for another point's.
    """
    labels = [mark for mark in panel.marks if isinstance(mark, Label)]
    if all(mark.style in FIXED for mark in labels):
        return panel
    seen, room = widened(panel.box if box is None else box, panel.ratio, size), np.array(size)
    unit = (seen[1] - seen[0]) / room
    spots = [mark.at for mark in panel.marks if isinstance(mark, Points)]
    few = spots if sum(map(len, spots)) <= MOST_AVOIDED else []
    points = (np.vstack([seen[:0], *few]) - seen[0]) / unit
    avoided = np.hstack([points, np.full(points.shape, POINT)])
    if panel.editable:
        avoided = np.vstack([avoided, [*(room - UNDO), *UNDO]])
    taken, count = np.empty((len(labels), 4)), 0
    changed: dict[int, Mark | None] = {}
    ends = []
    # A label that is half as wide as the plot would find no room after the others.
    labels.sort(key=lambda mark: (mark.style not in FIXED, _halves(mark)[0][0] < size[0] / 4))
    for label in labels:
        anchor = (label.at[0] - seen[0]) / unit
        if not (0 <= anchor[0] <= size[0] and 0 <= anchor[1] <= size[1]):
            continue  # a painter leaves it out
        half, padded = _halves(label)
        middle = _middle(label, anchor, room)
        own = (abs(avoided[:, :2] - anchor) < 1).all(axis=1)
        others, names, tied = avoided[~own], own.any() and any(label.side), False
        covers = names and _overlaps(middle[None], half, others)[0]
        if label.style not in FIXED and (covers or _overlaps(middle[None], half, taken[:count])[0]):
            places = anchor + (WAYS * (half + GAPS[:, None, None])).reshape(-1, 2)
            places = np.maximum(np.minimum(places, room - padded), padded)
            gaps = _gaps(places, half, anchor)
            cost = gaps + ON_A_POINT * _overlaps(places, half, avoided)
            cost += OTHER_SIDE * ((places - anchor) @ label.side <= 0)
            cost[_overlaps(places, half, taken[:count]) > 0] = np.inf
            if np.isinf(cost[best := int(cost.argmin())]):
                changed[id(label)] = None
                continue
            middle = places[best]
            x, y = (p if abs(p) > 1 else p / 2.5 for p in ((middle - anchor) / padded).tolist())
            changed[id(label)] = replace(label, side=(x, y))
            tied = gaps[best] > 0.9 * GAPS[1]
        if names and len(others):
            tied |= _gaps(middle, half, others[:, :2]).min() < _gaps(middle, half, anchor) + DOUBT
        if tied:
            ends.append((anchor, anchor.clip(middle - 0.8 * half, middle + 0.8 * half)))
        taken[count] = *middle, *half
        count += 1
    marks = [kept for mark in panel.marks if (kept := changed.get(id(mark), mark))]
    if ends:
        first = next(k for k, mark in enumerate(marks) if isinstance(mark, Label))
        tails, heads = seen[0] + unit * np.array(ends).transpose(1, 0, 2)
        marks.insert(first, Path("leader", segments(tails, heads)))
    return replace(panel, marks=marks)
