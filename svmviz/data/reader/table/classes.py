"""Labels: which texts are one class, and the order of classes."""

import re
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from svmviz.core.arrays import Ints
from svmviz.core.signs import plus_is_first
from svmviz.data.reader.table.grid import tidy
from svmviz.data.reader.table.numbers import MISSING_LABELS, Notation, is_number

NO_CLASS = -1
_PADDED = re.compile(r"[-+]?[0-9]\.[0-9]{5,}[eE][-+][0-9]{2,3}")
_WHOLE = re.compile(r"\+?(-?\d+)(?:[.,]0{1,2}|\.0+(?:[eE]\+?0+)?)?")


def class_key(label: str) -> str:
    """1, +1 and 1.0 are one number as programs print it, but 01 is a code or a slip."""
    whole = _WHOLE.fullmatch(_shortened(label).replace("−", "-"))
    return whole[1] if whole else _shortened(label)


def _shortened(label: str) -> str:
    """NumPy and MATLAB write −1 as -1.000000000000000000e+00."""
    return f"{float(label):.15g}" if _PADDED.fullmatch(label) else label


@dataclass(frozen=True, eq=False)
class Classes:
    counts: dict[str, int]  # the classes in order, each with its number of rows
    codes: Ints  # each row's position in `counts`, or NO_CLASS
    respelled: tuple[str, ...] = ()  # spellings that were merged into one in another letter case

    @classmethod
    def of(
        cls, codes: Ints, texts: list[str], declared: Collection[str], ignore_case: bool = False
    ) -> "Classes":
        """Row i holds texts[codes[i]]. A class goes by its commonest spelling."""
        sizes = np.bincount(codes, minlength=len(texts))
        spellings: dict[str, str] = {}
        names: dict[str, str] = {}
        for i in np.argsort(-sizes, kind="stable"):
            if texts[i] not in MISSING_LABELS or texts[i] in declared:
                key = class_key(texts[i])
                key = key.casefold() if ignore_case else key
                names[texts[i]] = spellings.setdefault(key, _shortened(texts[i]))
        order = _ordered(spellings.values())
        places = {name: i for i, name in enumerate(order)}
        found = np.array([places[names[x]] if x in names else NO_CLASS for x in texts])[codes]
        if all(map(_is_quoted, order)):
            order = [name[1:-1] for name in order]
        counts = np.bincount(found + 1, minlength=len(order) + 1)[1:].tolist()
        respelled = (x for x, name in names.items() if class_key(x) != class_key(name))
        return cls(dict(zip(order, counts, strict=True)), found, tuple(respelled))

    def find(self, name: str, loosely: bool = True) -> str | None:
        """The class of this name or, with `loosely`, the only one that is nearly so called."""
        name = tidy(name)
        exact = [known for known in self.counts if class_key(known) == class_key(name)]
        if exact or not loosely:
            return next(iter(exact), None)
        key = class_key(name[1:-1] if _is_quoted(name) else name).casefold()
        near = [known for known in self.counts if class_key(known).casefold() == key]
        return near[0] if len(near) == 1 else None


def _is_quoted(text: str) -> bool:
    return len(text) > 2 and text[0] == text[-1] == "'"


def _ordered(labels: Collection[str]) -> list[str]:
    """By value if all are numbers, else as text, but with "+" after "-"."""
    names = sorted(labels)
    if all(map(is_number, names)):
        names.sort(key=Notation(Notation.shown_by(names).mark or ".", grouped=True).read)
        return names
    return names[::-1] if plus_is_first(names) else names
