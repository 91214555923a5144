"""Only a submitted answer is judged: what is typed counts once the knob `checked` repeats it."""

from collections.abc import Mapping, Sequence
from typing import Any

from svmviz.document.controls import TextInput

MOST_PARTS, LONGEST_PART = 6, 200
LONGEST_ANSWER = MOST_PARTS * (LONGEST_PART + 1)
BETWEEN = "\n"  # the parts of an answer
CHECKED = TextInput("checked", "checked", "", LONGEST_ANSWER)


def answer_knobs(parts: int) -> list[str]:
    return [f"answer {k + 1}" if k else "answer" for k in range(parts)]


def submission(knobs: Mapping[str, Any], typed: Sequence[str]) -> str:
    return BETWEEN.join(knobs[name] for name in typed)


def is_submitted(knobs: Mapping[str, Any], typed: Sequence[str]) -> bool:
    return not typed or knobs[CHECKED.name] == submission(knobs, typed)
