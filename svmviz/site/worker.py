"""The Python side of the site's worker: one session, and the parts that are not there yet."""

import gc
import json
import sys
from pathlib import Path

from svmviz.document.points import data_to_json
from svmviz.document.settings import Settings
from svmviz.document.source import dataset_for
from svmviz.protocol.answer import answer
from svmviz.protocol.session import Session

# Its zip file has at first only the modules that a frame, a lesson or a slide imports.
STANDARD_LIBRARY = next((entry for entry in sys.path if entry.endswith(".zip")), "")
session = Session()


class MissingPart(BaseException):
    """A module is in a part that must be fetched first. No library's `except` must catch this."""


class _PartFinder:
    """It is asked last, for a module that no other finder has."""

    def __init__(self, parts: dict[str, str]) -> None:
        self.parts = parts

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name in self.parts:
            raise MissingPart(self.parts[name])


def start(folder: str) -> None:
    sys.meta_path.append(_PartFinder(json.loads(Path(folder, "parts.json").read_bytes())))
    gc.freeze()  # a collection would go through all of NumPy's objects, in the middle of a drag


def look_again(folder: str) -> None:
    """A part has come. `importlib.invalidate_caches` itself needs modules that may not be there."""
    if (whole := Path(folder, "stdlib.zip")).exists():
        whole.replace(STANDARD_LIBRARY)
    for finder in filter(None, sys.path_importer_cache.values()):
        finder.invalidate_caches()  # type: ignore[attr-defined]


def respond(message: str) -> dict[str, str | bytes]:
    """The `reply`; or the `missing` part; or nothing, if a newer request has stopped this one."""
    try:
        return {"reply": answer(message, session)}
    except MissingPart as missing:
        return {"missing": str(missing)}
    except KeyboardInterrupt:
        session.workspaces.clear()  # one may be half updated
        session.draft = None
        return {}


def rehearse(address: str) -> None:
    """Ask what a visitor of this address asks first."""
    respond(json.dumps({"id": 0, "ask": "open", "address": address}))
    settings = Settings.from_query(dict(part.split("=") for part in address.split("&") if part))[0]
    document = {"settings": settings.to_json(), "data": data_to_json(dataset_for(settings))}
    for ask in ("frame", "figure", "dataControls"):
        respond(json.dumps({"id": 0, "ask": ask, **document}))
