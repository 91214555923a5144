"""Opening a user's table."""

from svmviz.ui.session import Session


def own_data_controls(session: Session) -> None:
    pass
