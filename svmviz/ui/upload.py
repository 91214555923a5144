"""The form in which a user brings a table and picks its label, features and classes."""

import hashlib

import numpy as np
import pandas as pd
import streamlit as st

from svmviz.data.reader import MAX_BYTES, Column, Selection, Table, read_table, select
from svmviz.ui.text import plain

_PASTED_NAME = "pasted table"
_PREVIEW_ROWS = 50
_PREVIEW_COLUMNS = 40
_MOST_CLASSES = 200
_REST = ""  # no class is called this, since an empty label is a missing one


def choose_data(table: Table | None = None) -> tuple[str, Selection] | None:
    """The file's name and the choice, on the run in which the user confirms them.

    It starts from `table` until something is uploaded or pasted. The table that is confirmed
    is left in `st.session_state["own_table"]`.
    """
    source, choices = st.columns([3, 2], gap="medium")
    with source:
        try:
            table = _brought() or table
        except ValueError as error:
            st.error(plain(str(error)))
            return None
        if table is not None:
            _preview(table)
    with choices:
        if table is None:
            st.info(
                "Bring a table with one row for each point: columns of numbers, and a column "
                "of class labels. CSV, TSV, aligned text, xlsx, ARFF and LIBSVM are read."
            )
            return None
        selection = _pick(table)
        pressed = st.button(
            "Use these data", key="own_use", type="primary", disabled=selection is None
        )
    if not pressed or selection is None:
        return None
    st.session_state["own_table"] = table
    st.session_state["own_confirmed"] = (table, selection)
    return table.name, selection


def _brought() -> Table | None:
    """What was uploaded or pasted, whichever changed last."""
    upload, paste = st.tabs(["Upload", "Paste"])
    file = upload.file_uploader(
        "Data file",
        key="own_file",
        label_visibility="collapsed",
        max_upload_size=MAX_BYTES // 2**20,
        on_change=lambda: st.session_state.update(own_paste_is_newer=False),
    )
    text = paste.text_area(
        "Table",
        key="own_text",
        label_visibility="collapsed",
        height=100,
        placeholder="x,y,label\n1.5,2,red\n3,0.5,blue",
        on_change=lambda: st.session_state.update(own_paste_is_newer=True),
    )
    if text.strip() and (file is None or st.session_state.get("own_paste_is_newer")):
        return _read_once(text.encode(errors="replace"), _PASTED_NAME)
    return None if file is None else _read_once(file.getvalue(), file.name)


def _read_once(content: bytes, name: str) -> Table:
    """The outcome is kept in the session, so no other visitor's run can reach it."""
    key = (name, hashlib.sha256(content).digest())
    known, outcome = st.session_state.get("own_read", (None, None))
    if known != key:
        try:
            with st.spinner("Reading…"):
                outcome = read_table(content, name)
        except ValueError as error:
            outcome = str(error)
        st.session_state["own_read"] = (key, outcome)
    if isinstance(outcome, str):
        raise ValueError(outcome)
    return outcome


def _preview(table: Table) -> None:
    shape = f"{len(table.rows):,} rows, {len(table.columns):,} columns"
    st.caption(plain(f"{table.name}: {'; '.join([shape, *table.notes])}."))
    cells = {column.name: column.cells[:_PREVIEW_ROWS] for column in table.columns}
    frame = pd.DataFrame(cells, index=list(table.rows[:_PREVIEW_ROWS]))
    st.dataframe(frame.iloc[:, :_PREVIEW_COLUMNS], height=230, row_height=28)


def _pick(table: Table) -> Selection | None:
    # Widgets are keyed by table and label, so that a change of either resets what depends on it.
    if st.session_state.get("own_shown") is not table:
        st.session_state["own_shown"] = table
        st.session_state["own_serial"] = st.session_state.get("own_serial", 0) + 1
    key = f"own_{st.session_state['own_serial']}"
    confirmed, before = st.session_state.get("own_confirmed", (None, None))
    before = before if confirmed is table else None

    names = [column.name for column in table.labels]
    first = names.index(before.label if before else table.default_label.name)
    label = table.column(st.selectbox("Label", names, first, key=f"{key}_label"))
    key += f"_{names.index(label.name)}"
    before = before if before and before.label == label.name else None
    classes = _pick_classes(label, before, key)
    features = _pick_features(table, label, before, key)
    try:
        selection = select(table, features, label.name, classes)
    except ValueError as error:
        st.error(plain(str(error)))
        return None
    st.caption(plain(_outcome(selection)))
    return selection


def _pick_classes(label: Column, before: Selection | None, key: str) -> list[str | None] | None:
    counts = label.classes
    if not 2 <= len(counts) <= _MOST_CLASSES:
        return None  # there is nothing to choose, and `select` says why
    options = [*counts, _REST] if len(counts) > 2 else list(counts)
    first = before.classes if before else label.largest_classes
    return [
        place.selectbox(
            f"Class {sign}",
            options,
            options.index(name if name in counts else _REST),
            format_func=lambda x: f"{x} ({counts[x]:,})" if x else "All the rest",
            key=f"{key}_class{sign}",
        )
        or None
        for place, sign, name in zip(st.columns(2), ("−1", "+1"), first, strict=True)
    ]


def _pick_features(table: Table, label: Column, before: Selection | None, key: str) -> list[str]:
    usable = [column.name for column in table.features(label)]
    chosen = st.multiselect(
        "Features",
        [column.name for column in table.columns if column.is_numeric and column is not label],
        before.features if before else [column.name for column in table.pair(label)],
        key=f"{key}_features",
        disabled=st.session_state.get(f"{key}_all", False),
        help="Two features open the live stage, three the plane in 3D; more are fitted in full.",
    )
    if len(usable) > 2 and st.checkbox(f"Take all {len(usable):,} features", key=f"{key}_all"):
        return usable
    return chosen


def _outcome(selection: Selection) -> str:
    negative, positive = selection.classes
    count = int(np.sum(selection.y > 0))
    text = (
        f"{len(selection.y):,} rows: {len(selection.y) - count:,} of “{negative}” and "
        f"{count:,} of “{positive}”."
    )
    if dropped := selection.dropped:
        text += f" {dropped:,} row{'s' * (dropped > 1)} dropped for a missing value."
    if selection.sampled_from:
        text += f" This is a seeded, stratified sample of {selection.sampled_from:,} rows."
    return text
