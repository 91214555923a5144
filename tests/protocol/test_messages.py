"""Requests and replies are what `protocol/messages` declares, in Python and in JavaScript."""

import json
import logging

import pytest

from scripts.typedefs import TARGET, typedefs
from svmviz.lessons import LESSONS
from svmviz.protocol import handlers
from svmviz.protocol.answer import BUG, answer, declaration
from svmviz.protocol.messages import schema
from svmviz.protocol.messages.replies import Envelope
from svmviz.protocol.session import Session
from tests.unpacking import unpack

SCENES = [
    "dataset=rings&kernel=lift",
    "dataset=moons&kernel=rbf&view=map",
    "dataset=moons&compare=C",
    "dataset=blobs&kernel=linear",
    "task=regress&dataset=hill",
    "task=outliers&kernel=rbf",
]


def ask(name, **fields):
    return unpack(answer(json.dumps({"id": 1, "ask": name} | fields), Session()))


def checked(name, **fields):
    """The reply, which must have all that is declared and nothing else."""
    reply = ask(name, **fields)
    assert "error" not in reply
    own = {key: value for key, value in reply.items() if key not in Envelope.__annotations__}
    schema.read(declaration(name)[1], f"The reply to {name}", own)
    return reply


def test_the_javascript_types_are_current():
    assert TARGET.read_text("utf-8") == typedefs(), "Run `make types`."


@pytest.mark.parametrize("scene", SCENES)
def test_the_replies_of_explore_are_as_declared(scene):
    doc = checked("open", address=f"n=20&{scene}")["doc"]
    if checked("frame", numbers=True, **doc)["frame"]["computation"]:
        checked("chunk", chunk=0, **doc)
    checked("figure", **doc)
    checked("probe", at=[0, 0], **doc)
    checked("repair", **doc)
    checked("adapt", to=doc["settings"] | {"standardize": True}, **doc)
    checked("export", what="scene", **doc)
    if "hill" in scene:
        assert ask("pin", **doc)["error"] == "Only a boundary among two features can be pinned."
    elif "compare" not in scene:
        checked("pin", **doc)


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_replies_of_a_lesson_are_as_declared(lesson):
    doc = checked("open", lesson=lesson)["doc"]
    checked("frame", **doc)
    checked("turn", step=1, **doc)
    checked("act", action="restart", **doc)


@pytest.mark.parametrize(
    ("name", "fields", "error"),
    [
        ("probe", {}, "The message lacks the field 'at'."),
        ("chunk", {"chunk": 0.5}, "chunk must be a whole number, not 0.5."),
        ("frame", {"theme": "dark"}, "The message has an unknown field, 'theme'."),
        ("figure", {"scale": 9}, "scale must be a number from 0.5 to 4, not 9."),
        (
            "frame",
            {"poll": {"question": "line", "rounds": [[]]}},
            "Each of rounds must be an object, not [].",
        ),
        ("act", {"action": None}, "action must be text, not None."),
    ],
)
def test_a_request_is_checked_against_its_declaration(name, fields, error):
    doc = ask("open", address="n=10")["doc"]
    assert ask(name, **doc, **fields)["error"] == error


def test_a_librarys_value_error_is_logged_and_not_shown(monkeypatch, caplog):
    doc = ask("open", address="n=10")["doc"]
    monkeypatch.setattr(handlers, "pin_of", lambda *_, **__: int("a secret"))
    with caplog.at_level(logging.ERROR):
        assert ask("pin", **doc)["error"] == BUG
    assert "a secret" in caplog.text
