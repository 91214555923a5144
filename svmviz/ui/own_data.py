"""Opening a user's table on the stage."""

from dataclasses import replace

import streamlit as st

from svmviz.drawing.notation import count
from svmviz.protocol.opening import brought
from svmviz.state.scenefile import Scene, scene_from_file
from svmviz.state.source import own_scene
from svmviz.state.tasks import TASKS
from svmviz.state.viewpoint import Viewpoint
from svmviz.ui import start
from svmviz.ui.remote import Remote
from svmviz.ui.text import plain
from svmviz.ui.upload import choose_data


def own_data_controls(remote: Remote) -> None:
    state, points = st.session_state, remote.points
    if start.choice and "own_table" not in state:
        state.update(own_table=start.choice[0], own_confirmed=start.choice)
    table, selection = state.get("own_confirmed", (None, None))
    is_own = remote.settings.dataset == "own"
    at_hand = is_own and table and table.name == points.name
    label = "Columns or file…" if is_own and points.rows else "Your own data…"
    # The dialog is kept open by hand, since the stage behind it causes reruns.
    st.button(label, on_click=state.update, args=({"dialog": True},), width="stretch")
    if state.get("dialog"):
        st.dialog("Your own data", width="large", on_dismiss=_close)(_dialog)(remote)
    if is_own and points.rows:
        facts = [f"{count(points.rows, 'row')}, {count(points.features, 'feature')}"]
        if points.test_rows:
            facts.append(f"{count(points.test_rows, 'test row')} among them")
        if at_hand and selection.dropped:
            facts.append(f"{selection.dropped:,} dropped for missing values")
        if at_hand and selection.sampled_from:
            facts.append(f"a seeded, stratified sample of {selection.sampled_from:,}")
        st.caption(plain(f"{points.name or 'Points'}: {'; '.join(facts)}."))


def _close() -> None:
    st.session_state["dialog"] = False


def _dialog(remote: Remote) -> None:
    settings, target = remote.settings, TASKS[remote.settings.task].target

    def open_scene(content: bytes) -> None:
        _bring(remote, scene_from_file(content))

    table = st.session_state.get("own_table")
    lost = settings.dataset == "own" and not (table and table.name == remote.points.name)
    recall = remote.points.name if lost else ""
    if chosen := choose_data(table, target=target, on_scene=open_scene, recall=recall):
        # A line or a plane comes first, except that they enclose nothing.
        if target != "none" and (settings.kernel == "lift" or len(chosen[1].features) == 3):
            settings = replace(settings, kernel="linear")
        settings, data = own_scene(settings, *chosen)
        if data.planar and settings.kernel == "linear":
            settings = replace(settings, view="surface")
        _bring(remote, Scene(settings, data, Viewpoint()))


def _bring(remote: Remote, scene: Scene) -> None:
    remote.send("bring", brought(scene))
    _close()
    st.rerun()
