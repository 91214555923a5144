"""Why a number or a vector is wrong. It names the slip or the broken rule, and not the answer."""

from collections.abc import Sequence

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.questions.exercise import Exercise
from svmviz.questions.writing import in_words, plain

ALIKE = 0.006  # relative: as near as a rounded answer comes
CANONICAL = "the nearest points must have f = ±1"


def ratio(given: Floats, right: Floats) -> float | None:
    """How many times the right values the given ones are, if they are a multiple."""
    if not (size := float(np.abs(right).max())) or not np.abs(given).max():
        return None
    times = float(given @ (right / size) / (right @ (right / size)))
    return times if np.abs(given - times * right).max() <= ALIKE * np.abs(given).max() else None


def _is(times: float | None, value: float) -> bool:
    return times is not None and abs(times - value) <= ALIKE * abs(value)


def diagnosis(
    name: str, exercise: Exercise, given: Floats, right: Floats, off: Sequence[str]
) -> str:
    """`off` names the points whose numbers differ from the right ones."""
    terms, times = exercise.context.notation, ratio(given, right)
    if name in ("w", "b", "f") and _is(times, -1):
        positive = exercise.context.data.classes[1]
        return f"The sign is flipped: f is positive on the side of class {positive}."
    if name in ("margin", "objective", "alpha", "slack", "distance") and given.min() < 0:
        return "This is never negative."
    if times is not None and 0 < abs(times - 1) < 0.05:
        return "It is close. Give a fraction, or round to three digits."
    if name == "alpha":
        return _of_alpha(exercise, given, times)
    if name == "margin":
        return _of_margin(exercise, float(given[0]), float(right[0]))
    if name == "objective":
        if _is(times, 2) or _is(times, 0.5):
            return f"It is off by a factor of 2. The objective has {terms.norm_name} in it."
        return f"Add {terms.norm_name} and the slack, each as the objective weighs it."
    if exercise.given and name in ("w", "b"):
        return f"Bring all of the equation to its left side, as {terms.w}·x + {terms.b} = 0."
    if name == "w" and times is not None and len(right) > 1:
        if times > 0:
            return f"The direction is right, but {CANONICAL}."
        return f"The sign is flipped, and {CANONICAL}."
    if name == "w":
        return f"It must stand at a right angle to the boundary, and {CANONICAL}."
    if name == "b":
        return f"With this {terms.b}, the points on the margin do not have y·f = 1."
    rules = {"slack": "ξ = max(0, 1 − y·f)", "distance": f"d = |f|/‖{terms.w}‖"}
    if times is not None and name != "f" and len(off) > 1:
        return f"These are in the right proportion, but {rules[name]}."
    rule = f": {rules[name]}" if name in rules else ""
    return f"Look again at {in_words(off)}{rule}."


def _of_margin(exercise: Exercise, given: float, right: float) -> str:
    terms = exercise.context.notation
    name = "" if exercise.given else f", {terms.margin_name}"  # a given line has any scale
    if terms.half_margin and _is(given / right, 2):
        return f"This is the full width. The margin here is half of it{name}."
    if not terms.half_margin and _is(given / right, 0.5):
        return f"This is the half width. The margin here is the whole street{name}."
    if not exercise.given and _is(given * right, 2 * terms.margin_share):
        return f"This is ‖{terms.w}‖. The margin is {terms.margin_name}."
    return f"The street is {'narrower' if given > right else 'wider'} than that."


def _of_alpha(exercise: Exercise, given: Floats, times: float | None) -> str:
    solution, terms = exercise.solution, exercise.context.notation
    balance = float(given @ solution.y)
    if not solution.fixed_b and abs(balance) > ALIKE * given.sum():
        return f"These α break Σαy = 0: that sum is {plain(balance)}."
    if not solution.squared and (given > (1 + ALIKE) * terms.scale * solution.bounds).any():
        return f"No α may be larger than {terms.price}."
    if outside := np.flatnonzero((given > 0) & (solution.role_codes == 0)).tolist():
        named = in_words([exercise.names[k] for k in outside])
        return f"A point outside the margin has α = 0. Look again at {named}."
    if times is not None:
        return f"These are in the right proportion, but {CANONICAL}."
    return "With these α, the support vectors on the margin do not all have y·f = 1."
