"""Helpers for writing a lesson's steps. In their texts α, ξ and w get the picture's colours."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from svmviz.data.dataset import Dataset
from svmviz.document.controls import Control, Slider
from svmviz.document.notation import USUAL, Notation
from svmviz.document.settings import KINDS
from svmviz.drawing.context import FrameContext
from svmviz.drawing.text.numbers import color
from svmviz.lessons.kit.lesson import Action, Change, Step, Views

Setup = Callable[[FrameContext], Change]
Text = str | Callable[[Notation], str]


def idea(
    text: Text,
    *controls: Control | Action,
    setup: Setup | None = None,
    story: int | None = None,
    views: Views = "both",
    tools: bool = False,
) -> Step:
    return _step(text, controls=controls, setup=setup, story=story, views=views, tools=tools)


def challenge(
    text: Text,
    *controls: Control | Action,
    setup: Setup | None = None,
    views: Views = "both",
    tools: bool = False,
) -> Step:
    """Its sliders cannot be played, since a sweep would find the answer by itself."""
    by_hand = [replace(c, play=False) if isinstance(c, Slider) else c for c in controls]
    return _step(text, controls=by_hand, setup=setup, kind="challenge", views=views, tools=tools)


def derivation(*texts: Text, usual: bool = False) -> list[Step]:
    """A `usual` one argues with ½‖w‖² + C Σξ, and says so first if the course has another."""
    first = texts[0]

    def opening(terms: Notation) -> str:
        return _remark(terms) + (first if isinstance(first, str) else first(terms))

    return [_step(text, kind="derivation") for text in (opening if usual else first, *texts[1:])]


def _remark(terms: Notation) -> str:
    if not terms.penalty.unit:
        return ""
    objective = terms.under(objective="half").tex.objective
    relation = r"half of yours, as are its $C$ and its $\alpha$"
    if terms.mean:
        relation = r"yours divided by $\lambda$, as are its $\alpha$, and $C = 1/(n\lambda)$"
    return f"This derivation's objective is ${objective}$. It is {relation}.\n\n"


def by_margin(full: Text, half: Text) -> Text:
    """One text for a course whose margin is 2/‖w‖, and one for 1/‖w‖."""

    def chosen(terms: Notation) -> str:
        text = half if terms.half_margin else full
        return text if isinstance(text, str) else text(terms)

    return chosen


def _step(text: Text, **fields: Any) -> Step:
    if isinstance(text, str):
        return Step(_tinted(text, USUAL), **fields)

    def wording(terms: Notation) -> str:
        return _tinted(text(terms), terms)

    return Step(wording(USUAL.under(kernel="rbf")), wording=wording, **fields)


def sets(points: Callable[[], Dataset] | None = None, **values: Any) -> Setup:
    """A set-up that gives these values to settings and knobs, and can replace the points."""
    knobs = {name: value for name, value in values.items() if name not in KINDS}
    settings = {name: value for name, value in values.items() if name in KINDS}
    return lambda context: Change(points() if points else None, knobs, settings)


def _tinted(text: str, terms: Notation) -> str:
    """Each token of a formula that has a colour in the picture gets it."""
    tints = {r"\alpha": "alpha", r"\xi": "slack", terms.tex.w: "w"}
    symbols = "|".join(map(re.escape, (terms.tex.b, terms.tex.w)))
    tokens = re.compile(rf"\\text(color)?\{{[^}}]*\}}|{symbols}|\\[a-zA-Z]+")

    def symbol(token: re.Match[str]) -> str:
        return color(tints[token[0]], token[0]) if token[0] in tints else token[0]

    return re.sub(r"\$[^$]*\$", lambda formula: tokens.sub(symbol, formula[0]), text)
