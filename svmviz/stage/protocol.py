"""One request of the stage in, one reply out, whichever way they travel."""

import json
import logging
from dataclasses import replace

import numpy as np

from svmviz.drawing import tuning
from svmviz.drawing.explore import explore
from svmviz.drawing.situation import Situation, Workspaces
from svmviz.drawing.styles import PALETTES
from svmviz.export.picture import picture
from svmviz.lessons import LESSONS
from svmviz.lessons.lesson import Lesson
from svmviz.stage import wire
from svmviz.stage.frames import scene_reply
from svmviz.stage.shelf import for_browser, from_browser
from svmviz.stage.wire import Json
from svmviz.state.fields import Choice, Flag, Number, read_array, read_object, refusal
from svmviz.state.settings import Settings
from svmviz.state.viewpoint import Viewpoint

MAX_MESSAGE = 1_000_000  # characters
KEYS = ("id", "ask", "lesson", "settings", "data", "knobs", "view")
OPTIONS = {
    "frame": ("space", "theme", "scale", "scores"),
    "piece": ("piece",),
    "probe": ("at",),
    "picture": ("theme",),
    "action": ("action",),
}
ALL_KEYS = {*KEYS, *(key for keys in OPTIONS.values() for key in keys)}


def answer(message: str, workspaces: Workspaces) -> str:
    """The reply, as JSON. Whatever is wrong with the request comes back as its `error`."""
    number = None
    try:
        request = _parse(message)
        number = Number(0, 2**53, whole=True).read("id", request.get("id"))
        with np.errstate(all="ignore"):
            return wire.dumps({"id": number} | _reply(request, workspaces))
    except ValueError as error:
        return wire.dumps({"id": number, "error": str(error)})
    except Exception:
        logging.getLogger(__name__).exception("A request of the stage failed.")
        workspaces.clear()
        return wire.dumps({"id": number, "error": "This scene could not be drawn. Undo goes back."})


def _parse(message: str) -> Json:
    if len(message) > MAX_MESSAGE:
        raise ValueError(
            f"The message has {len(message):,} characters; the limit is {MAX_MESSAGE:,}."
        )
    try:
        value = json.loads(message)
    except (ValueError, RecursionError):
        raise ValueError("The message is not JSON.") from None
    return read_object("The message", value, ALL_KEYS)


def _reply(request: Json, workspaces: Workspaces) -> Json:
    ask = Choice(OPTIONS).read("ask", request.get("ask"))
    read_object("The message", request, (*KEYS, *OPTIONS[ask]))
    name = request.get("lesson")
    lesson = None if name is None else LESSONS[Choice(LESSONS).read("lesson", name)]
    knobs = request.get("knobs", {})
    now = Situation(
        Settings.from_json(request.get("settings")),
        from_browser(request.get("data")),
        Viewpoint.from_json(request.get("view", {})),
        lesson.read_knobs(knobs) if lesson else read_object("knobs", knobs, ()),
        workspaces,
    )
    if lesson:
        lesson.check(now.data)
    if ask == "probe":
        at = read_array("at", request.get("at"), (2,))
        return {"probe": _probe(lesson.fitted(now) if lesson else now, at)}
    kernel = now.settings.kernel
    if ask == "piece":
        index = Number(0, tuning.pieces(kernel) - 1, whole=True).read("piece", request.get("piece"))
        return {"piece": tuning.piece(now, int(index)), "of": tuning.pieces(kernel)}
    if "scores" in request:
        scores = read_array("scores", request["scores"], (None, len(tuning.grid(kernel)[0])))
        now = replace(now, scores=scores[: tuning.pieces(kernel)].clip(0, 1))
    if ask == "action":
        return {"change": _action(lesson, request.get("action"), now)}
    theme = Choice(PALETTES).read("theme", request.get("theme", "light"))
    compose = lesson.compose if lesson else explore
    if ask == "picture":
        return {"svg": picture(now, theme, compose)}
    scale = Number(0.5, 4).read("scale", request.get("scale", 1))
    return scene_reply(
        compose(now), Flag().read("space", request.get("space", False)), theme, scale
    )


def _probe(now: Situation, at: np.ndarray) -> Json | None:
    """f and the predicted class of a new point."""
    if not now.data.planar or not now.solution:
        return None
    f = float(now.solution.decision_function(now.data.units.apply(at[None]))[0])
    return {"f": f, "class": now.data.classes[f > 0]}


def _action(lesson: Lesson | None, action: object, now: Situation) -> Json:
    if not lesson or action not in (*lesson.actions, "restart", "answer"):
        raise refusal("action", "one of the lesson's buttons", action)
    change = lesson.change(str(action), now)
    settings = replace(now.settings, **change.settings).to_json()
    return {
        "data": change.data and for_browser(change.data),
        "knobs": dict(change.knobs),
        "settings": {name: settings[name] for name in change.settings},
    }
