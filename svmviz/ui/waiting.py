"""How a script waits for a worker."""

from concurrent.futures import Future, wait
from typing import Any

from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

POLL = 0.1  # seconds


def stays_for(job: Future[Any]) -> bool:
    """Wait until the job is done. Returns False as soon as the visitor's tab has gone."""
    context = get_script_run_ctx()
    while not wait([job], POLL).done:
        server = runtime.get_instance() if runtime.exists() else None
        if context and server and not server.is_active_session(context.session_id):
            return False
    return True
