"""Streamlit's copy of the state, when its changes cross the stage's."""

from svmviz.data.dataset import Dataset
from svmviz.state.points import data_to_json
from svmviz.state.settings import Settings
from svmviz.state.source import dataset_for
from svmviz.ui.session import Session

EDITED = data_to_json(Dataset.of([(0, 0), (0, 2)], [(4, 0), (4, 2)]))


def commit(session, /, **changes):
    made = {"session": session.id, "id": 1, "seen": 0, "settings": {"C": 5}, "data": EDITED}
    session.accept(made | {"knobs": {}, "view": {}} | changes)


def start():
    return Session(Settings(), dataset_for(Settings()))


def test_a_commit_that_crosses_a_change_of_data_keeps_both_changes():
    session = start()
    session.change(n=20)
    commit(session)
    assert (session.settings.C, session.settings.n, len(session.data.y)) == (5, 20, 20)


def test_standardising_keeps_the_edited_points():
    session = start()
    commit(session)
    session.change(standardize=True)
    assert session.data.X.tolist() == EDITED["X"]
    assert session.data.scaling.spread.tolist() == [2, 1]


def test_a_commit_for_another_session_is_left_alone():
    session = start()
    commit(session, session="from before a restart")
    assert (session.settings.C, len(session.data.y)) == (1, 400)


def test_an_edit_that_crosses_the_standardise_switch_is_kept_and_standardised():
    session = start()
    session.change(standardize=True)
    commit(session)
    assert session.data.X.tolist() == EDITED["X"]
    assert session.data.scaling.spread.tolist() == [2, 1]


def test_holding_out_keeps_the_pinned_boundary_and_the_window():
    session = start()
    view = {"box": [[0, 0], [1, 1]], "ghost": [[[0, 0], [1, 1]]]}
    commit(session, view=view)
    session.change(holdout=True)
    state = session.to_json()
    assert view.items() <= state["view"].items()
    assert not {"box", "ghost"} & set(state["stamps"])
