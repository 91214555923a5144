"""Several classes, regression, one class and weights: their marks against scikit-learn's fits."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial import Delaunay
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import KFold, cross_val_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC, SVR, OneClassSVM

import svmviz
from svmviz.data.dataset import Dataset
from svmviz.document.settings import Settings
from svmviz.drawing.charts.tuning import chunk
from svmviz.drawing.context import FrameContext
from svmviz.drawing.explore import explore
from svmviz.drawing.marks import Label, Points
from svmviz.drawing.marks.class_styles import CLASS_STYLES
from svmviz.drawing.marks.styles import PALETTES, STYLES, STYLES_3D
from svmviz.protocol.wire import packable
from tests.drawing.building import named, vertices

TIGHT = {"tol": 1e-9}


def notable(frame):
    return packable(frame, named())["notable"].tolist()


def winding(picture, style, places):
    """How often the outlines of an area wind about each place."""
    turns = np.zeros(len(places))
    for mark in (mark for mark in picture.marks if mark.style == style):
        z = (mark.at @ [1, 1j])[None] - (places @ [1, 1j])[:, None]
        with np.errstate(invalid="ignore"):
            turns += np.nansum(np.angle(z[:, 1:] / z[:, :-1]), axis=1)
    return np.abs(turns / (2 * np.pi)).round()


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("multiclass", ["ovo", "ovr"])
def test_each_region_holds_the_places_that_scikit_learn_gives_its_class(kernel, multiclass):
    context = named(dataset="pinwheel", n=100, kernel=kernel, multiclass=multiclass)
    model = SVC(kernel=kernel, gamma=1, **TIGHT)
    model = (model if multiclass == "ovo" else OneVsRestClassifier(model)).fit(
        context.data.X, context.data.y
    )
    places, panel = np.random.RandomState(0).uniform(-1, 1, (400, 2)), explore(context).main
    held = np.array([winding(panel, f"area-{style}", places) for style in CLASS_STYLES[:5]])
    clear = winding(panel, "tie", places) == 0
    assert np.mean(held.argmax(axis=0)[clear] == model.predict(places)[clear]) > 0.99
    assert np.mean(held.sum(axis=0)[clear] == 1) > 0.99


def test_three_points_have_the_borders_of_their_voronoi_cells():
    X = np.array([[0.0, 0], [2, 0], [0.3, 1.7]])
    settings = Settings(dataset="empty", k=3, kernel="linear", C=np.inf)
    data = Dataset.coded(X, np.arange(3), ("x", "y"), ("A", "B", "C"))
    border = vertices(explore(FrameContext(settings, data)).main, "border")
    distances = np.sort(np.linalg.norm(border[:, None] - X, axis=2), axis=1)
    assert distances[:, 0] == pytest.approx(distances[:, 1], abs=1e-6)
    assert np.ptp(distances, axis=1).min() < 1e-6, "the three borders meet in the circumcentre"


def test_the_tie_is_where_scikit_learns_machines_give_each_class_one_vote():
    context = named(dataset="pinwheel", n=60, k=3, kernel="linear", C=100.0, noise=0.0)
    frame = explore(context)
    outline = vertices(frame.main, "tie")
    middle = outline.mean(axis=0)[None]
    model = SVC(kernel="linear", C=100, **TIGHT).fit(context.data.X, context.data.y)
    assert model.decision_function(middle).round().tolist() == [[1, 1, 1]]
    votes = [f"votes for {name} = 1" for name in "ABC"]
    assert frame.probe(middle[0]) == [*votes, "a tie, which goes to class A"]


def test_one_machine_has_the_street_of_its_two_classes_in_their_own_styles():
    context = named(dataset="blobs", n=80, kernel="linear", machine=6)
    rows, frame = context.data.y >= 2, explore(context)
    model = SVC(kernel="linear", **TIGHT).fit(context.data.X[rows], context.data.y[rows])
    for style, level in {"margin-class-3": -1, "boundary": 0, "margin-class-4": 1}.items():
        assert model.decision_function(vertices(frame.main, style)) == pytest.approx(
            level, abs=1e-4
        )
    assert vertices(frame.side(), "class-4")[:, :2] == pytest.approx(
        context.data.X[context.data.y == 3]
    )
    assert notable(frame) == sorted(np.flatnonzero(rows)[model.support_])


def test_each_machines_points_fill_its_small_picture_and_lie_on_their_own_tint():
    marks = explore(named(dataset="blobs", kernel="linear", n=120, noise=0.1)).side.marks
    frames = [k for k, mark in enumerate(marks) if mark.style == "wire"]
    assert len(frames) == 6
    for k in frames:
        tints = {mark.style: mark.at for mark in marks[k - 2 : k]}
        classes = marks[k + 1 : k + 3]
        spread = np.ptp(np.vstack([mark.at for mark in classes]), axis=0)
        assert max(spread / np.ptp(marks[k].at, axis=0)) > 0.9
        for mark in classes:
            assert (Delaunay(tints[f"area-{mark.style}"]).find_simplex(mark.at) >= 0).all()


def test_the_s_key_visits_the_support_vectors_of_every_machine():
    context = named(dataset="blobs", n=80, kernel="linear", holdout=True)
    model = SVC(kernel="linear", **TIGHT).fit(
        context.data.X[context.rows], context.data.y[context.rows]
    )
    assert notable(explore(context)) == sorted(context.rows[model.support_])


def test_eight_classes_differ_in_both_colour_and_shape():
    assert len({STYLES[name].symbol for name in CLASS_STYLES}) == 8
    shapes = [(STYLES_3D[name].symbol, STYLES_3D[name].hollow) for name in CLASS_STYLES]
    assert len(set(shapes)) == 7  # all that Plotly draws without an emoji font
    assert ("x", False) not in shapes
    for palette in PALETTES.values():
        assert len({palette[STYLES[name].color] for name in CLASS_STYLES}) == 8


def test_the_confusion_matrix_is_scikit_learns():
    context = named(dataset="iris_all", kernel="linear", holdout=True, view="held", x=1, y=2)
    data = context.data
    model = SVC(kernel="linear", **TIGHT).fit(data.Z[data.training], data.y[data.training])
    expected = confusion_matrix(data.y[data.held], model.predict(data.Z[data.held]))
    cells = [int(mark.text) for mark in explore(context).side.marks if isinstance(mark, Label)]
    assert np.reshape(cells, (3, 3))[::-1].tolist() == expected.tolist()


def test_the_tube_of_real_data_is_drawn_in_the_targets_units():
    context = named(task="regress", dataset="diabetes", kernel="rbf", epsilon=0.5)
    (x, z), frame = context.data.X.T, explore(context)
    model = SVR(gamma=1 / x.var(), C=z.std(), epsilon=0.5 * z.std(), **TIGHT).fit(x[:, None], z)

    def above_f(style):
        at = vertices(frame.main, style)
        at = at[(at[:, 0] > x.min()) & (at[:, 0] < x.max())]
        return (at[:, 1] - model.predict(at[:, :1])) / z.std()

    assert above_f("curve") == pytest.approx(0, abs=1e-4)
    assert np.abs(above_f("tube")) == pytest.approx(0.5, abs=1e-4)
    assert above_f("handle") == pytest.approx([0.5], abs=1e-4)
    misses = z - model.predict(x[:, None])
    loss = np.column_stack([misses, np.maximum(np.abs(misses) - 0.5 * z.std(), 0)])
    assert vertices(frame.side, "positive") == pytest.approx(loss, abs=0.01)


def test_two_features_get_the_surface():
    context = named(task="regress", dataset="hill", n=80, kernel="rbf")
    model = SVR(gamma=1, **TIGHT).fit(context.data.X[:, :2], context.data.X[:, 2])
    sheet = vertices(explore(context).side(), "sheet")
    assert sheet[:, 2] == pytest.approx(model.predict(sheet[:, :2]), abs=1e-4)


def test_tuning_a_regression_scores_r_squared():
    context = named(task="regress", dataset="sine", n=60, kernel="rbf", view="errors-c")
    X, z, folds = (
        context.data.X[:, :1],
        context.data.X[:, 1],
        KFold(5, shuffle=True, random_state=0),
    )
    expected = cross_val_score(SVR(gamma=1, **TIGHT), X, z, cv=folds).mean()
    assert chunk(context, 6)[0] == pytest.approx(expected, abs=1e-4)


def test_the_regions_edge_and_its_counts_are_scikit_learns():
    context = named(task="outliers", dataset="islands", n=100, kernel="rbf", nu=0.2)
    model, frame = OneClassSVM(gamma=1, nu=0.2, **TIGHT).fit(context.data.X), explore(context)
    assert model.decision_function(vertices(frame.main, "border")) == pytest.approx(0, abs=0.01)
    outside = np.sum(model.decision_function(context.data.X) < -1e-5)
    shown = [readout.value for readout in frame.readouts[:2]]
    assert shown == [f"{outside}.0% ≤ ν", f"{len(model.support_)}.0% ≥ ν"]


def test_a_heavy_point_is_drawn_larger_and_pulls_the_boundary():
    context = named(dataset="overlapping", n=30, kernel="linear")
    weights = np.r_[16.0, 8, 4, np.ones(27)]
    panel = explore(replace(context, data=replace(context.data, weights=weights))).main
    model = SVC(kernel="linear", **TIGHT).fit(context.data.X, context.data.y, weights)
    assert model.decision_function(vertices(panel, "boundary")) == pytest.approx(0, abs=1e-4)
    (size,) = (m.size for m in panel.marks if isinstance(m, Points) and m.style == "positive")
    assert size[0] > size[1] > size[2] > size[3] == size[4]


@pytest.mark.parametrize("p", [1, 2, 3])
def test_the_notebooks_plots_take_every_result(p):
    X = np.random.RandomState(0).normal(size=(30, p))
    fits = [
        svmviz.fit(X, list("pqr") * 10),
        svmviz.fit_regression(X, X[:, 0]),
        svmviz.fit_one_class(X),
    ]
    for fit, name in zip(fits, ("q", "points", "points"), strict=True):
        assert name in [trace.name for trace in svmviz.plot_boundary(fit).data]
        assert svmviz.plot_lift(fit).data
