"""The classifiers and the query points that are typed into a scene, and the room that they need."""

from dataclasses import dataclass, field

import numpy as np

from svmviz.core.analysis.classifiers import GivenClassifier, read_classifiers
from svmviz.core.arrays import Floats
from svmviz.core.errors import UserError
from svmviz.core.expressions.numbers import Numbers, read_points
from svmviz.data.dataset import Dataset
from svmviz.document.settings import Settings
from svmviz.drawing.marks.boxes import around, inside
from svmviz.drawing.plane.contours import Contours

SEARCHED = (2, 8, 40, 400)  # how many times the picture's size a curve is looked for in
FARTHEST = 1e6  # pictures away. What lies further off would leave nothing else to see


@dataclass(frozen=True, eq=False)
class TypedIn:
    width: int  # the number of features
    classifiers: tuple[GivenClassifier, ...] = ()
    points: tuple[Numbers, ...] = ()
    mistakes: dict[str, UserError] = field(default_factory=dict)  # by the setting's name

    @classmethod
    def of(cls, settings: Settings, data: Dataset) -> "TypedIn":
        width, found, mistakes = len(data.features), {}, {}
        readers = {
            "line": lambda: read_classifiers(settings.line, data.features),
            "queries": lambda: tuple(read_points(settings.queries, width)),
        }
        for name, read in readers.items() if data.two_classes else ():
            try:
                found[name] = read()
            except UserError as error:
                mistakes[name] = error
        return cls(width, found.get("line", ()), found.get("queries", ()), mistakes)  # type: ignore[arg-type]

    @property
    def queries(self) -> Floats:
        return np.reshape([at.values for at in self.points], (-1, self.width))

    def widening(self, box: Floats) -> Floats:
        """This box itself if it shows all of them, and else one that does."""
        if self.width > 2 or self.width != box.shape[1] or not (self.classifiers or self.points):
            return box
        places = np.vstack([self.queries, *(_landmarks(each, box) for each in self.classifiers)])
        near = inside(places, _grown(box, FARTHEST))
        missing = places[near & ~inside(places, _grown(box, 0.96))]
        if not len(missing):
            return box
        both = np.vstack([box, missing])
        room = 0.12 * np.ptp(both, axis=0)
        return around(np.vstack([box, missing - room, missing + room]), 0)


def _grown(box: Floats, times: float) -> Floats:
    return np.asarray(box.mean(axis=0) + times * (box - box.mean(axis=0)))


def boundary_of(classifier: GivenClassifier, box: Floats, nodes: int = 161) -> Floats:
    """Where f changes its sign within the box: a path in a plane, and places on a line."""
    if box.shape[1] == 2:
        xs, ys = np.linspace(box[0], box[1], nodes).T
        return Contours(xs, ys, classifier.f(np.stack(np.meshgrid(xs, ys), -1))).curve()
    xs = np.linspace(box[0], box[1], 25 * nodes)
    f = classifier.f(xs)
    k = np.flatnonzero(((f[:-1] > 0) != (f[1:] > 0)) & np.isfinite(f[:-1] + f[1:]))
    return np.asarray(xs[k] + (xs[k + 1] - xs[k]) * (f[k] / (f[k] - f[k + 1]))[:, None])


def _landmarks(classifier: GivenClassifier, box: Floats) -> Floats:
    """All of a closed curve, and of any other its point nearest to the box."""
    middle, size = box.mean(axis=0), np.ptp(box, axis=0)
    if classifier.line:
        line = classifier.distance
        toward = np.sign(line.w) * size  # the box's corners reach furthest this way
        return np.asarray(middle - toward * line(middle) / (line.w @ toward))[None]
    nearest: Floats = np.zeros((0, len(middle)))
    for times in SEARCHED:
        found = boundary_of(classifier, _grown(box, times), 81)
        found = found[np.isfinite(found).all(axis=1)]
        if len(found) and inside(found, _grown(box, 0.98 * times)).all():
            return found if len(found) < 5 or len(middle) == 2 else nearest
        if len(found) and not len(nearest):
            nearest = found[[np.abs((found - middle) / size).max(axis=1).argmin()]]
    return nearest
