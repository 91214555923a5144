"""The live stage in a notebook's cell. Its requests go to the notebook's kernel, with no server."""

import base64
import json
import uuid
from dataclasses import replace
from typing import Any

import anywidget
import numpy as np
import traitlets
from IPython.display import display
from numpy.typing import ArrayLike, NDArray

from svmviz.core.arrays import Floats
from svmviz.core.checks import as_queries
from svmviz.core.errors import UserError
from svmviz.core.models.multiclass import Multiclass
from svmviz.core.models.regression import Regression
from svmviz.core.models.solution import Solution
from svmviz.document.points import data_from_json
from svmviz.document.scenefile import Scene
from svmviz.document.settings import MODEL, SOURCE, Settings
from svmviz.document.source import reprepared
from svmviz.document.tasks import Fit
from svmviz.document.viewpoint import Viewpoint
from svmviz.drawing.context import FrameContext
from svmviz.export.picture import picture
from svmviz.katex import files as katex
from svmviz.notebook.arrays import Work, with_parameters
from svmviz.protocol import packing, wire
from svmviz.protocol.answer import answer
from svmviz.protocol.opening import brought
from svmviz.protocol.session import Session
from svmviz.web.files import WEB, modules, style


class Widget(anywidget.AnyWidget):
    """The stage owns its document. This has a copy, as of the last time that the hand let go."""

    _esm = (WEB / "hosts/widget.js").read_text("utf-8")
    _css = style()
    _modules: Any = traitlets.List().tag(sync=True)
    _still = traitlets.Unicode().tag(sync=True)  # the class of the picture that the stage hides

    def __init__(self, work: Work) -> None:
        code = list(modules("support.js", "hosts/notebook.js").items())
        super().__init__(_modules=code, _still=f"svmviz-{uuid.uuid4().hex}")
        self._work, self._session = work, Session(given=work.given)
        self.on_msg(self._receive)

    @property
    def X(self) -> Floats:
        """The points as they are now, in their own units."""
        data = self._work.data
        return data.X[:, : len(data.features) - self._context().task.numeric].copy()

    @property
    def y(self) -> NDArray[Any] | None:
        """Their labels or targets; None for outliers."""
        data, labels = self._work.data, self._work.labels
        if labels is not None:
            return np.asarray(labels[np.searchsorted(data.labels, data.y)])
        return data.X[:, -1].copy() if self._context().task.numeric else None

    @property
    def parameters(self) -> dict[str, Any]:
        return {name: getattr(self._work.settings, name) for name in MODEL}

    @property
    def solution(self) -> Fit:
        """The fit on show. Behind a scaler it takes scaled features. A target keeps its units."""
        fit, work = self._context().needs_fit(), self._work
        fit, units = replace(fit, features=work.columns), work.data.units
        if isinstance(fit, Regression):
            return fit.in_target_units(float(units.center[-1]), float(units.spread[-1]))
        if work.labels is None or not isinstance(fit, Solution | Multiclass):
            return fit
        classes = work.labels if isinstance(fit, Solution) else work.labels[fit.classes]
        return replace(fit, classes=classes)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """What the fit on show says of points in the original units."""
        units, table = self._work.data.units, as_queries(X, self.X, self._work.columns)
        p = table.shape[1]
        return self.solution.predict((table - units.center[:p]) / units.spread[:p])

    def set(self, **parameters: Any) -> None:
        """Change the model, or another of the address's settings."""
        if fixed := [name for name in parameters if name in SOURCE]:
            raise UserError(f"{fixed[0]} cannot be set: for other data, call show again.")
        work = self._work
        settings = with_parameters(work.settings, parameters, work.data)
        data = reprepared(work.data, work.settings, settings)
        self._work = replace(work, settings=settings, data=data)
        self.send({"set": {k: v for k, v in settings.to_json().items() if k in parameters}})

    def _context(self) -> FrameContext:
        settings, data, session = self._work.settings, self._work.data, self._session
        given = session.given_for(settings, data)
        fit = given.fit if given else None
        return FrameContext(settings, data, workspaces=session.workspaces, given=fit)

    def _receive(self, _: object, message: dict[str, Any], buffers: object) -> None:
        """Each view of the widget has a stage of its own, and names itself in its messages."""
        if "copy" in message:
            copy = json.loads(message["copy"])
            data = data_from_json(copy["data"]) if "data" in copy else self._work.data
            self._work = replace(
                self._work, settings=Settings.from_json(copy["settings"]), data=data
            )
            return
        reply: str | bytes
        if "katex" in message:  # not among the traits, which a saved notebook would hold
            reply = packing.pack(katex.texts())
        elif message["request"] is None:
            scene = Scene(self._work.settings, self._work.data, Viewpoint())
            reply = wire.dumps(brought(scene))
        else:
            reply = answer(message["request"], self._session)
        packed = isinstance(reply, bytes)
        self.send(
            {"to": message["from"], "text": None if packed else reply}, [reply] if packed else []
        )

    def _ipython_display_(self) -> None:
        """A picture goes with the stage, for whoever reads the saved notebook without a kernel."""
        if bundle := self._repr_mimebundle_():
            display(bundle[0], raw=True)
        svg = base64.b64encode(picture(self._context()).encode()).decode()
        source = f"data:image/svg+xml;base64,{svg}"
        image = f'<img class="{self._still}" width="720" alt="An SVM" src="{source}">'
        display({"text/html": image, "text/plain": "A picture of the SVM"}, raw=True)
