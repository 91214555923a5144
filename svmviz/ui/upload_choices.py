"""The pickers of the upload form: label, classes or split, and features."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import streamlit as st

from svmviz.data.dataset import labels_of
from svmviz.data.reader import Column, Selection, Table, select
from svmviz.data.reader.labelling import MAX_KEPT_CLASSES
from svmviz.data.reader.selection import Target
from svmviz.data.reader.thinning import thinned
from svmviz.ui.text import plain
from svmviz.ui.upload_memory import Choices

Options = dict[str, Any]  # of `select`
_MOST_CLASSES = 200
_REST = ""  # no class is called this, since an empty label is a missing one


def pick(
    table: Table, test: Table | None, before: Choices | None, key: str, target: Target
) -> Selection | None:
    """Widgets are keyed by `key` and the label, so a change of either resets what depends on it."""
    chooser = _with_classes if target == "two classes" else _without_classes
    try:
        selection = thinned(select(table, test=test, **chooser(table, before, key, target)))
    except ValueError as error:
        st.error(plain(str(error)))
        return None
    st.caption(plain(_outcome(selection)))
    return selection


def _without_classes(table: Table, before: Choices | None, key: str, target: Target) -> Options:
    before = (
        before
        if before and not before.classes and bool(before.label) == (target == "number")
        else None
    )
    label, key = None, f"{key}_{target}"
    if target == "number":
        names = [column.name for column in table.columns if column.is_numeric]
        if not names:
            raise ValueError("Regression needs a column of numbers as its target; there is none.")
        first = before.label if before else table.default_number.name
        name = st.selectbox("Target", names, names.index(first) if first in names else 0, key=key)
        label, key = table.column(name), f"{key}_{names.index(name)}"
    features = _pick_features(table, label, before, key, 1 if label else 2)
    return {"features": features, "label": label.name if label else None, "target": target}


def _with_classes(table: Table, before: Choices | None, key: str, target: Target) -> Options:
    before = before if before and before.classes else None
    numeric = [c for c in table.features(None) if c not in table.labels]
    names = [column.name for column in (*table.labels, *numeric)]
    first = before.label if before and before.label in names else table.likeliest_label.name
    label = table.column(st.selectbox("Label", names, names.index(first), key=f"{key}_label"))
    key += f"_{names.index(label.name)}"
    before = before if before and before.label == label.name else None

    split = _pick_split(label, before, key)
    merge = split is None and _pick_merging(label, before, key)
    classes: Sequence[str | None] | None = None
    if split is None and _pick_all(label, merge, before, key):
        target, classes = "all classes", list(label.classes_by(merge).counts)
    elif split is None:
        classes = _pick_classes(label, merge, before, key)
    features = _pick_features(table, label, before, key)
    columns = {"features": features, "label": label.name, "classes": classes}
    return columns | {"target": target, "split": split, "ignore_case": merge}


def _pick_all(label: Column, merge: bool, before: Choices | None, key: str) -> bool:
    count = len(label.classes_by(merge).counts)
    return 2 < count <= MAX_KEPT_CLASSES and st.toggle(
        f"Take all {count} classes", bool(before and len(before.classes) > 2), key=f"{key}_every"
    )


def _pick_split(label: Column, before: Choices | None, key: str) -> float | None:
    known = label.numbers[~np.isnan(label.numbers)]
    if not label.is_numeric or len(np.unique(known)) <= 2:
        return None
    earlier = before.split if before else None
    if label.can_be_label and not st.toggle(
        "Split at a value", earlier is not None, key=f"{key}_splits"
    ):
        return None
    median = float(np.median(known))
    return st.number_input(
        f"Class +1 is above (the median is {median:g})",
        value=median if earlier is None else earlier,
        format="%g",
        key=f"{key}_split",
    )


def _pick_merging(label: Column, before: Choices | None, key: str) -> bool:
    return label.merged_classes is not None and st.toggle(
        "Ignore upper and lower case", not before or before.merged, key=f"{key}_merges"
    )


def _pick_classes(
    label: Column, merge: bool, before: Choices | None, key: str
) -> list[str | None] | None:
    found = label.classes_by(merge)
    counts = found.counts
    if not 2 <= len(counts) <= _MOST_CLASSES:
        return None  # there is nothing to choose, and `select` says why
    options = [*counts, _REST] if len(counts) > 2 else list(counts)
    first = [name if name in counts else _REST for name in before.classes] if before else []
    if len(set(first) & set(options)) != 2:
        first = found.largest
    return [
        place.selectbox(
            f"Class {sign}",
            options,
            options.index(name),
            format_func=lambda x: f"{x} ({counts[x]:,})" if x else "All the rest",
            key=f"{key}_{merge}_class{sign}",
        )
        or None
        for place, sign, name in zip(st.columns(2), ("−1", "+1"), first, strict=True)
    ]


def _pick_features(
    table: Table, label: Column | None, before: Choices | None, key: str, most: int = 2
) -> list[str]:
    sound = [column.name for column in table.sound_features(label)]
    texts = [column.name for column in table.text_features(label)]
    numbers = [c.name for c in table.columns if (c.is_numeric or c.unit) and c is not label]
    first = [column.name for column in table.pair(label)[:most]]
    earlier = list(before.columns) if before else first
    took_all = len(sound) > 2 and earlier in (sound, [*sound, *texts])
    first = first if took_all else earlier
    chosen = st.multiselect(
        "Features",
        list(dict.fromkeys([*numbers, *texts, *first])),
        first,
        format_func=lambda name: f"{name} (as 0/1)" if name in texts else name,
        key=f"{key}_features",
        disabled=st.session_state.get(f"{key}_all", took_all),
        help="Two features open the live stage, three the plane in 3D; more are fitted in full."
        if most == 2
        else "One feature opens the live stage, two the surface; more are fitted in full.",
    )
    if len(sound) > 2 and st.checkbox(
        f"Take all {len(sound):,} features", took_all, key=f"{key}_all"
    ):
        took_texts = took_all and earlier != sound
        also = texts and st.checkbox("And the text columns, as 0/1", took_texts, key=f"{key}_texts")
        return [*sound, *(texts if also else ())]
    return chosen


def _outcome(selection: Selection) -> str:
    y = np.delete(selection.y, selection.held)
    text = f"{len(y):,} rows."
    if selection.classes:
        classes = zip(labels_of(len(selection.classes)), selection.classes, strict=True)
        *others, last = (f"{np.sum(y == label):,} of “{name}”" for label, name in classes)
        text = f"{len(y):,} rows: {', '.join(others)} and {last}."
    if dropped := selection.dropped:
        text += f" {dropped:,} row{'s' * (dropped > 1)} dropped for a missing value."
    if selection.sampled_from:
        text += f" This is a seeded, stratified sample of {selection.sampled_from:,} rows."
    if held := len(selection.held):
        text += f" {held:,} more {'are test rows' if held > 1 else 'is a test row'}."
    if selection.weights is not None:
        text += " The file gives its rows weights."
    return " ".join([text, *selection.notes])
