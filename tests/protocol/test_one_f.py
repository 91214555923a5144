"""Seeded crossings: the screen, the handout, the script and Open in Explore have the same f."""

import base64
import json
import random
import re

import numpy as np
import pytest

from svmviz.document.points import data_to_json
from svmviz.lessons import LESSONS
from tests.decks.asking import ask
from tests.protocol.test_notation import course
from tests.unpacking import unpack

KERNELS = [
    {"kernel": "linear"},
    {"kernel": "lift"},
    {"kernel": "rbf"},
    {"kernel": "poly", "degree": 2},
    {"kernel": "phi", "phi": "(2x1, x₂, x₁x₂)"},
    {"kernel": "formula", "formula": "e^(-‖x - z‖)"},
]
VARIANTS = [{}, {}, {"hinge": "squared"}, {"bias": 0.5}, {"balanced": True}, {"standardize": True}]
# Each text of given classifiers, with its columns in the table.
GIVEN = {
    "": {},
    "x1 + 2x2 = 1/2": {"your f": lambda x, y: x + 2 * y - 0.5},
    "A: x^2 + y^2 = 1; B: b = 1, w = (0, -2)": {
        "f by A": lambda x, y: x * x + y * y - 1,
        "f by B": lambda x, y: 1 - 2 * y,
    },
}


def near(values):
    return pytest.approx(np.asarray(values), rel=1e-4, abs=1e-4)


def exported(sent, what):
    return ask("export", what=what, **sent)["text"]


def in_handout(sent):
    """The frame at the stop that the handout opens with."""
    content = json.loads(re.search(r'id="content">(.*?)</script>', exported(sent, "handout"))[1])
    settings = content["opening"]["doc"]["settings"]
    (reply,) = (
        each
        for each in content["replies"]
        if all(value == settings[name] for name, value in each["when"].items())
    )
    return unpack(base64.b64decode(reply["frame"]))["frame"]


def in_script(sent):
    found = {}
    exec(exported(sent, "script"), found)
    return found["f_on_screen"](found["Z"])


@pytest.mark.parametrize(
    "seed", [*range(4), *(pytest.param(k, marks=pytest.mark.slow) for k in range(4, 24))]
)
def test_explore_and_its_exports(seed):
    draw = random.Random(seed)
    line = draw.choice(list(GIVEN))
    settings = {"dataset": draw.choice(["moons", "linear"]), "n": 12, "seed": seed, "line": line}
    settings |= KERNELS[seed % len(KERNELS)] | draw.choice(VARIANTS) | course(draw)
    settings |= {"C": draw.choice([0.3, 7]), "view": draw.choice(["auto", "surface", "features"])}
    doc = ask("open", settings=settings)["doc"]
    sent = {name: doc[name] for name in ("settings", "data")}
    screen, handout = ask("frame", **sent)["frame"]["tooltips"], in_handout(sent)["tooltips"]
    assert np.asarray(handout["f"]) == near(screen["f"])
    assert in_script(sent) == near(screen["f"])
    for name, f in GIVEN[line].items():
        for shown in (screen, handout):
            assert np.asarray(shown[name]) == near(f(*np.transpose(doc["data"]["X"])))


@pytest.mark.parametrize("name", [name for name in LESSONS if LESSONS[name].carries])
def test_a_lessons_fit_opens_in_explore(name):
    draw, lesson = random.Random(name), LESSONS[name]
    start = lesson.start()
    context = lesson.turn(draw.randrange(lesson.challenge_step + 1), start).applied_to(start)
    fitted = lesson.fitted(context)
    sent = {"settings": context.settings.to_json() | course(draw), "knobs": dict(context.knobs)}
    doc = ask("openInExplore", lesson=name, data=data_to_json(context.data), **sent)["doc"]
    opened = {part: doc[part] for part in ("settings", "data")}
    Z = fitted.data.Z
    if fitted.task.name == "multiclass":
        assert doc["data"]["y"] == fitted.data.y.tolist()
        assert doc["settings"]["multiclass"] == fitted.settings.multiclass
    else:
        f = fitted.fit.decision(Z[:, :-1] if fitted.task.numeric else Z)
        assert np.asarray(ask("frame", **opened)["frame"]["tooltips"]["f"]) == near(f)
        assert in_script(opened) == near(f)
