"""Helpers for composing a lesson's frame: its guards, window, verdict, formulas and shapes."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import wraps

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.models.solution import Solution
from svmviz.data.dataset import Dataset
from svmviz.document.notation import Notation
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Assessment, Frame, Offer, Tooltips
from svmviz.drawing.plane.model import plane_panel
from svmviz.drawing.plane.points import binary_tooltips, drawn_f
from svmviz.drawing.text.narration import explain_failure, warning
from svmviz.drawing.text.numbers import color, tex


def framed(context: FrameContext, box: Floats) -> FrameContext:
    """Look at this box, unless the student has chosen another or put points outside it."""
    if (
        context.viewpoint.box is not None
        or ((box[0] > context.data.X) | (box[1] < context.data.X)).any()
    ):
        return context
    return replace(context, viewpoint=replace(context.viewpoint, box=box))


def with_svm(frame: Frame, context: FrameContext, more: Tooltips | None = None) -> Frame:
    """With the fitted f, its margin, and what hovering says of each point."""
    assert context.solution
    tooltips = {**binary_tooltips(context), **(more or {})}
    return replace(frame, tooltips=tooltips, margin=context.solution.margin, f=drawn_f(context))


def moved(data: Dataset, places: Mapping[int, tuple[float, float]]) -> Dataset:
    """With these rows at other places."""
    X = data.X.copy()
    X[list(places)] = list(places.values())
    return replace(data, X=X, edited=True)


def unlisted(frame: Frame, *styles: str) -> Frame:
    """Leave these styles out of the first view's legend, so that it keeps to one line."""
    marks = [replace(mark, name="") if mark.style in styles else mark for mark in frame.main.marks]
    return replace(frame, main=replace(frame.main, marks=marks))


def points_moved(data: Dataset, start: Dataset) -> float:
    """How many points have been moved; ∞ if any was added, deleted or flipped."""
    if not np.array_equal(data.y, start.y):
        return math.inf
    return int((data.X != start.X).any(axis=1).sum())


def trouble(context: FrameContext) -> tuple[str, Offer | None]:
    """Why there is no boundary to teach with, and what to do; no text if there is one."""
    if not len(context.data.y):
        return "There are no points: add one of each class.", None
    if context.error:
        return explain_failure(context, context.error)
    return warning(context.needs_fit(), context.notation), None


def needs_boundary(
    compose: Callable[[FrameContext, Solution], Frame],
) -> Callable[[FrameContext], Frame]:
    """Compose only when there is a certified fit with w ≠ 0; else show the points and say why."""

    @wraps(compose)
    def guarded(context: FrameContext) -> Frame:
        solution = context.solution
        if solution and solution.certified and not solution.flat:
            return compose(context, solution)
        return Frame(plane_panel(context), sentence=trouble(context)[0])

    return guarded


def judged(frame: Frame, reached: bool, objection: str = "") -> Frame:
    """A challenge is met when its goal is reached, and no side condition objects."""
    solved = bool(reached) and not objection
    return replace(frame, assessment=Assessment(solved, objection if reached else "", solved))


def one_move_objection(data: Dataset, start: Dataset) -> str:
    """Why these points are more than one move from the start; no text if they are not."""
    count = points_moved(data, start)
    if math.isinf(count):
        return "Points were added, erased or flipped: start over, and only move one."
    return f"You have moved {count} points: start over, and move only one." if count > 1 else ""


def margin_formula(norm: float, notation: Notation) -> str:
    top = round(2 * notation.margin_share)
    symbol, value = color("w", rf"\|{notation.tex.w}\|"), color("w", tex(norm))
    return f"{top} / {symbol} = {top} / {value} = {color('margin', tex(top / norm))}"


def objective_formula(terms: Notation, norm: float, slack: float) -> str:
    """The objective at a finite C, with its numbers. `slack` is the total."""
    cost, price = terms.scale * norm**2 / 2, terms.scale * terms.settings.C
    worth = rf"\tfrac{{1}}{{{terms.rows}}}" if terms.mean else tex(price)
    symbols = rf"{color('w', terms.tex.cost)} + {terms.tex.price}\,{color('slack', 'Σ ξ')}"
    numbers = rf"{color('w', tex(cost))} + {worth} \cdot {color('slack', tex(slack))}"
    return f"{symbols} = {numbers} = {tex(cost + price * slack)}"


def vector(values: Floats) -> str:
    return "(" + r",\ ".join(tex(round(value, 9)) for value in values.tolist()) + ")"


def signed(value: float) -> str:
    """A term of a sum."""
    value = round(value, 9)
    return f"{'-' if value < 0 else '+'} {tex(abs(value))}"


def circle(center: Floats, radius: float, corners: int = 120) -> Floats:
    angle = np.linspace(0, 2 * np.pi, corners + 1)
    return center + radius * np.column_stack([np.cos(angle), np.sin(angle)])
