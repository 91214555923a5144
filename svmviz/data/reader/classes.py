"""Labels: which texts are one class, and the order of classes."""

import re
from collections import Counter
from collections.abc import Iterable

from svmviz.data.reader.numbers import MISSING_LABELS, Notation, is_number

_WHOLE = re.compile(r"\+?(-?\d+)(?:[.,]0{1,2}|\.0+(?:[eE]\+?0+)?)?")


def class_key(label: str) -> str:
    """1, +1 and 1.0 are one number as programs print it, but 01 is a code or a slip."""
    whole = _WHOLE.fullmatch(label.replace("−", "-"))
    return whole[1] if whole else label


def class_names(cells: Iterable[str]) -> dict[str, str]:
    """For each text that is not missing, its class, under that class's commonest spelling."""
    names: dict[str, str] = {}
    return {
        text: names.setdefault(class_key(text), text)
        for text, _ in Counter(cells).most_common()
        if text not in MISSING_LABELS
    }


def class_counts(labels: Iterable[str]) -> dict[str, int]:
    """In scikit-learn's order: by value if all are numbers, else as text. "" is no class."""
    counts = Counter(filter(None, labels))
    names = sorted(counts)
    if all(map(is_number, names)):
        names.sort(key=Notation(Notation.shown_by(names).mark or ".", grouped=True).read)
    return {name: counts[name] for name in names}
