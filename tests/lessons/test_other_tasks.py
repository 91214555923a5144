"""The lessons on several classes, regression and one class say what scikit-learn finds."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC, SVR, OneClassSVM

from svmviz.lessons import LESSONS
from svmviz.lessons.one_class import STRAYS
from tests.lessons.reference import at_challenge, at_step, changed, drawn, moved, pressed


def test_the_middle_of_the_arms_is_a_tie():
    lesson = LESSONS["many-classes"]
    context = changed(at_step(lesson, 2), {"new": [0, 0]})
    model = SVC(kernel="linear", C=10).fit(context.data.X, context.data.y)
    assert model.decision_function([[0, 0]]).round().tolist() == [[1, 1, 1]]
    assert lesson.compose(context).readouts[0].value == "a tie, so A"


def test_the_small_pictures_say_how_to_close_a_machine_that_is_open():
    lesson = LESSONS["many-classes"]
    assert "Choose a machine" in lesson.compose(lesson.start()).side.invitation
    assert "see all" in lesson.compose(changed(lesson.start(), machine=1)).side.invitation


@pytest.mark.parametrize("C", [0.01, 0.1, 1.0])
def test_the_challenge_is_met_when_one_vs_rest_hides_the_middle_class(C):
    lesson = LESSONS["many-classes"]
    context = changed(at_challenge(lesson), multiclass="ovr", C=C)
    model = OneVsRestClassifier(SVC(kernel="linear", C=C, tol=1e-5)).fit(
        context.data.X, context.data.y
    )
    assert lesson.compose(context).assessment.solved == (1 not in model.predict(context.data.X))
    assert not lesson.compose(changed(context, multiclass="ovo")).assessment.solved


def test_a_farther_outlier_moves_least_squares_and_not_the_svm():
    lesson = LESSONS["regression"]
    near = at_step(lesson, 2)
    x, z = near.data.X[:, :1], near.data.X[:, 1]
    svm = SVR(kernel="linear", epsilon=0.25, tol=1e-9).fit(x, z)
    for context in (near, moved(near, 19, (2.25, -2.9))):
        main, squares = (
            lesson.compose(context).main,
            LinearRegression().fit(x, context.data.X[:, 1]),
        )
        for style, model in (("curve", svm), ("own", squares)):
            line = drawn(main, style)[0]
            assert line[:, 1] == pytest.approx(model.predict(line[:, :1]), abs=1e-4)


def test_a_tiny_gamma_gives_nearly_the_smallest_disk():
    lesson = LESSONS["one-class"]
    main = lesson.compose(at_step(lesson, 3)).main
    (rim,), (edge,) = drawn(main, "own-margin"), drawn(main, "border")
    center, radius = rim[:-1].mean(axis=0), np.ptp(rim[:, 0]) / 2
    assert np.linalg.norm(edge - center, axis=1) == pytest.approx(radius, rel=0.05)


def test_the_worked_answer_leaves_the_strays_outside():
    lesson = LESSONS["one-class"]
    context = pressed(lesson, "answer", lesson.start())
    model = OneClassSVM(gamma=context.settings.gamma, nu=context.settings.nu, tol=1e-9).fit(
        context.data.X
    )
    assert (model.decision_function(STRAYS) < -1e-3).all()
