"""Dialogs that stay open while the stage behind them causes reruns."""

from collections.abc import Callable
from typing import Literal

import streamlit as st


def dialog_button(
    label: str, title: str, width: Literal["medium", "large"], body: Callable[[], None]
) -> None:
    st.button(label, on_click=_open, args=(title,), width="stretch")
    if st.session_state.get("dialog") == title:
        st.dialog(title, width=width, on_dismiss=lambda: _open(None))(body)()


def close_dialog() -> None:
    _open(None)
    st.rerun()


def _open(title: str | None) -> None:
    st.session_state["dialog"] = title
