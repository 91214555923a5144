"""Charts of a room's answers. Of two rounds the earlier one is grey."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.drawing.marks import Area, Mark, Panel, Path, joined, label
from svmviz.drawing.marks.boxes import rectangle
from svmviz.drawing.marks.ticks import round_ticks

BINS = 12
LONGEST = 40  # characters of an answer


class Bar(NamedTuple):
    text: str
    right: bool
    counts: Sequence[int]  # in each round


def bar_chart(bars: Sequence[Bar], rounds: Sequence[str], told: bool) -> Panel:
    marks, thick = list[Mark](), 0.36 if len(rounds) == 1 else 0.27
    for k, (text, right, counts) in enumerate(bars):
        words = f"✓ {text}" if right else text
        words = f"{words[:LONGEST]}…" if len(words) > LONGEST else words
        marks.append(label("text", (0, -k - 0.22), words, (1, 0)))
        for j, (n, title) in enumerate(zip(counts, rounds, strict=True)):
            style = "bar" if right else "bar-wrong" if told else "bar-positive"
            style, top = style if j == len(rounds) - 1 else "area", -k - 0.42 - j * thick
            marks.append(Area(style, rectangle(0, n, top - thick, top), name="" if k else title))
            marks.append(label("tick" if title else "text", (n, top - thick / 2), str(n), (1, 0)))
    most = max(max(bar.counts) for bar in bars)
    box = np.array([[0, -max(len(bars), 5)], [1.15 * most, 0.1]])
    return Panel(marks, box, ("the room's answers", ""), None, ((), ()))


def histogram(
    scores: Sequence[Floats], rounds: Sequence[str], axis: str, svm: float | None, whole: bool
) -> Panel:
    """Bars of `whole` numbers each cover equally many of them, and end halfway between two."""
    top = max(*(float(each.max(initial=0)) for each in scores), svm or 0) or 1.0
    width = math.ceil((top + 1) / BINS)
    edges = np.arange(-0.5, top + width, width) if whole else np.linspace(0, top, BINS + 1)
    counts = [np.histogram(each, edges)[0] for each in scores]
    tallest, span = max(int(np.max(counts)), 4), edges[-1] - edges[0]
    step = span / (len(edges) - 1)
    marks, share = list[Mark](), 0.92 * step / len(rounds)
    for j, (heights, title) in enumerate(zip(counts, rounds, strict=True)):
        lefts = edges[:-1] + 0.04 * step + j * share
        bars = (rectangle(x, x + share, 0, n) for x, n in zip(lefts, heights, strict=True))
        marks.append(Area("bar" if j == len(rounds) - 1 else "area", joined(bars), name=title))
    if svm is not None:
        marks.append(Path("boundary", np.array([[svm, 0], [svm, 1.05 * tallest]])))
        marks.append(label("text", (svm, 1.05 * tallest), "SVM", (0, 1)))
    box = np.array([[edges[0] - 0.03 * span, 0], [edges[-1] + 0.08 * span, 1.15 * tallest]])
    across, up = (
        [tick for tick in round_ticks(0, end) if tick[0] % 1 == 0] for end in (top, tallest)
    )
    return Panel(marks, box, (axis, "lines"), None, (across if whole else None, up))
