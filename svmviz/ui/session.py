"""Streamlit's copy of what is on a stage, and how the two are kept in step.

Either side can change the state. Each change made here is stamped with a rising revision; the
stage takes the parts stamped later than it has seen, and a commit of the stage is taken except
for those same parts. So a change in the sidebar and a drag can cross without undoing each other.
"""

import uuid
import weakref
from collections import deque
from dataclasses import replace
from typing import Any

import numpy as np

from svmviz.data.dataset import Dataset
from svmviz.drawing.situation import Situation, Workspaces
from svmviz.lessons.lesson import Lesson
from svmviz.stage.shelf import MOST_VALUES, for_browser, from_browser
from svmviz.state.fields import Number, read_object
from svmviz.state.settings import PREPARATION, SOURCE, Settings
from svmviz.state.source import dataset_for, prepare
from svmviz.state.viewpoint import Viewpoint
from svmviz.ui.cache import CACHE


class Session:
    def __init__(self, settings: Settings, data: Dataset, lesson: Lesson | None = None) -> None:
        self.id = uuid.uuid4().hex
        self.settings, self.data, self.viewpoint, self.lesson = settings, data, Viewpoint(), lesson
        self.knobs = lesson.read_knobs({}) if lesson else {}
        self.revision = 0
        self._stamps: dict[str, int] = {}
        self._last_commit: object = None
        self._own: Dataset | None = None  # the visitor's table, while another data set is on show
        self._shelved: deque[Dataset] = deque(maxlen=3)  # large tables that undo can return to
        weakref.finalize(self, CACHE.take, self.id)

    def fitted(self) -> Situation:
        """The present state, with its fit made."""
        with CACHE.lend(self.id) as workspaces:
            now = Situation(self.settings, self.data, self.viewpoint, self.knobs, workspaces)
            outcome = now.outcome
        return replace(now, workspaces=Workspaces(), given=outcome)

    def change(self, **values: Any) -> None:
        """Set some settings, and make or prepare the points anew if they depend on them."""
        if self.settings.dataset == "own":
            self._own = self.data
        self.settings = replace(self.settings, **values)
        self._stamp(*values)
        if values.keys() & set(SOURCE):
            own = self._own if self.settings.dataset == "own" else None
            self._replace(prepare(own, self.settings) if own else dataset_for(self.settings))
        elif values.keys() & set(PREPARATION):
            self._prepare(self.data)

    def open(self, settings: Settings, data: Dataset, view: Viewpoint | None = None) -> None:
        """Replace all that is on the stage. The visitor can undo it there."""
        self.settings, self.viewpoint = settings, view or Viewpoint()
        self._stamp(*vars(settings), *vars(self.viewpoint), "opened", "points")
        self._set_data(data)

    def _replace(self, data: Dataset) -> None:
        self.viewpoint = replace(self.viewpoint, box=None, ghost=())
        self._stamp("box", "ghost", "points")
        self._set_data(data)

    def _prepare(self, data: Dataset) -> None:
        """The same points, so a pinned boundary stays; so does the window, if the scale does."""
        prepared = prepare(data, self.settings)
        if bool(prepared.scaling) != bool(data.scaling):
            self.viewpoint = replace(self.viewpoint, box=None)
            self._stamp("box")
        self._set_data(prepared)

    def _set_data(self, data: Dataset) -> None:
        self.data = data
        self._stamp("data", *SOURCE, *PREPARATION)
        if data.X.size > MOST_VALUES:
            self._shelved.append(data)

    def _stamp(self, *parts: str) -> None:
        self.revision += 1
        self._stamps |= dict.fromkeys(parts, self.revision)

    def to_json(self) -> dict[str, Any]:
        return {
            "session": self.id,
            "revision": self.revision,
            "stamps": self._stamps,
            "settings": self.settings.to_json(),
            "data": for_browser(self.data),
            "knobs": self.knobs,
            "view": self.viewpoint.to_json(),
        }

    def accept(self, commit: object) -> None:
        """Take what the stage has committed, if that is new and meant for this session."""
        keys = ("session", "id", "seen", "settings", "data", "knobs", "view")
        given = read_object("The commit", commit or {}, keys)
        if given.get("session") != self.id or given.get("id") == self._last_commit:
            return
        self._last_commit = given.get("id")
        seen = Number(0, 2**53).read("seen", given.get("seen"))
        newer = {part for part, stamp in self._stamps.items() if stamp > seen}
        ours = {name: value for name, value in vars(self.settings).items() if name in newer}
        settings = replace(Settings.from_json(given.get("settings")), **ours)
        data, view = from_browser(given.get("data")), Viewpoint.from_json(given.get("view"))
        self.settings = settings
        if "data" not in newer:
            self.data, self.viewpoint = data, view
        elif "points" not in newer and not _same_points(data, self.data):
            self._prepare(data)  # an edit has crossed a switch that only prepares the points
        if self.lesson:
            self.knobs = self.lesson.read_knobs(given.get("knobs"))


def _same_points(a: Dataset, b: Dataset) -> bool:
    return np.array_equal(a.X, b.X) and np.array_equal(a.y, b.y)
