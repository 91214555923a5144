"""One request of the stage in, one reply out, whichever way they travel."""

import json
import logging
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, get_type_hints

import numpy as np

from svmviz.core.errors import UserError
from svmviz.document.fields import Choice, Number, refusal
from svmviz.protocol import handlers, packing, wire
from svmviz.protocol.messages import schema
from svmviz.protocol.messages.replies import Envelope
from svmviz.protocol.opening import opening
from svmviz.protocol.repair import repair
from svmviz.protocol.session import Session, UnknownPointsError

MAX_MESSAGE = 48_000_000  # characters; the largest table needs them
MAX_LISTS = 700_000  # as in a scene file
SHORT = {
    *Envelope.__annotations__,
    "lines",
    "value",
    "chunk",
    "missing",
}  # too short to be worth packing
BUG = "This picture could not be drawn. Undo goes back."

# Every request, by the name in its `ask`. A handler's annotations name its request and its reply.
HANDLERS: dict[str, Callable[[Any, Session], Mapping[str, object]]] = {
    "open": opening,
    "repair": repair,
    "frame": handlers.frame,
    "firstView": handlers.first_view,
    "figure": handlers.figure,
    "probe": handlers.probe,
    "number": handlers.typed_number,
    "chunk": handlers.chunk,
    "dataControls": handlers.data_controls,
    "pin": handlers.pin,
    "adapt": handlers.adapt,
    "act": handlers.act,
    "turn": handlers.turn,
    "openInExplore": handlers.open_in_explore,
    "export": handlers.export,
    "results": handlers.results,
    "qrCode": handlers.qr_code,
    "table": handlers.table,
    "deck": handlers.deck,
    "sheet": handlers.sheet,
    "forget": handlers.forget,
}


@cache
def declaration(ask: str) -> tuple[Any, Any]:
    """The types of this request and of its reply."""
    hints = get_type_hints(HANDLERS[ask])
    return hints["request"], hints["return"]


def answer(message: str, session: Session) -> str | bytes:
    """The reply to a request in JSON: packed bytes, or JSON if it is short.

    Whatever is wrong with the request comes back as the reply's `error`.
    """
    envelope, points, near = Envelope(id=None), session.points, False
    try:
        given = _parse(message)
        envelope["id"] = int(Number(0, 2**53, whole=True).read("id", given.pop("id", None)))
        near = given.pop("near", False) is True
        ask = Choice(HANDLERS).read("ask", given.pop("ask", None))
        with np.errstate(all="ignore"):
            reply = HANDLERS[ask](schema.read(declaration(ask)[0], "The message", given), session)
            return _encoded({**reply, **envelope}, session, points, near)
    except UnknownPointsError:
        envelope["unknown"] = True
    except UserError as error:
        envelope["error"] = str(error)
    except Exception:
        logging.getLogger(__name__).exception("A request of the stage failed.")
        session.workspaces.clear()
        session.draft = None
        envelope["error"] = BUG
    return _encoded({**envelope}, session, points, near)


def _encoded(reply: wire.Json, session: Session, points_before: object, near: bool) -> str | bytes:
    """A stage that is `near` has no network before it, so compression would only cost time."""
    if session.points and session.points is not points_before:
        reply["hash"] = session.points.digest
    return wire.dumps(reply) if reply.keys() <= SHORT else packing.pack(reply, not near)


def _parse(message: str) -> wire.Json:
    if len(message) > MAX_MESSAGE:
        raise UserError(
            f"The message has {len(message):,} characters; the limit is {MAX_MESSAGE:,}."
        )
    if message.count("[") + message.count("{") > MAX_LISTS:
        raise UserError(f"The message has more than the limit of {MAX_LISTS:,} lists.")
    try:
        value = json.loads(message)
    except (ValueError, RecursionError):
        raise UserError("The message is not JSON.") from None
    if not isinstance(value, dict):
        raise refusal("The message", "an object", value)
    return value
