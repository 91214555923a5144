"""Bad input and impossible problems, by the wording of their errors."""

import contextlib
import math

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from svmviz.core.checks import MAX_POINTS
from svmviz.core.errors import NotSeparableError, PrecisionError
from svmviz.core.fitting import fit, fit_regression
from svmviz.core.model import Model
from svmviz.core.solver import accelerators, high_precision, separability
from svmviz.core.workspace import Workspace
from svmviz.data.catalog import generate

PAIR = {"X": [[0, 1], [2, 3]], "y": [0, 1]}
CROSS = {"X": [[1, 1], [5, 4], [1, 4], [5, 1]], "y": [1, 1, 0, 0]}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"y": [4, 4]}, "only one class: 4"),
        ({"y": [0, 1, 1]}, "each of the 2 points"),
        ({"y": [0, math.nan]}, "missing label"),
        ({"y": ["a", None]}, "missing labels"),
        ({"X": [[0, 1], [math.nan, 3]]}, r"X\[1, 0\] is NaN"),
        ({"X": [[0, math.inf], [2, 3]]}, r"X\[0, 1\] is infinite"),
        ({"X": [], "y": []}, "empty"),
        ({"X": [[], []]}, "empty"),
        ({"X": [[0, 1], [2]]}, "ragged"),
        ({"X": [0, 1]}, "2D"),
        ({"X": [["a", 1], [2, 3]]}, "only numbers"),
        ({"X": [[1j], [2]]}, "complex"),
        ({"X": sparse.eye(2)}, "dense"),
        ({"X": np.zeros((MAX_POINTS + 1, 2))}, "10,000 points"),
        ({"kernel": "cubic"}, "Unknown kernel 'cubic'"),
        ({"C": 0}, "C must be positive"),
        ({"C": math.nan}, "C must be positive"),
        ({"C": "1"}, "C must be positive"),
        ({"kernel": "rbf", "gamma": -1}, "gamma"),
        ({"kernel": "rbf", "gamma": "wide"}, "gamma"),
        ({"kernel": "poly", "degree": 2.5}, "degree"),
        ({"kernel": "poly", "coef0": math.inf}, "coef0"),
        ({"class_weight": "equal"}, "class_weight"),
        ({"X": [[1e80, 0], [0, -1e80]], "kernel": "poly", "degree": 5}, "overflows"),
        ({"kernel": "poly", "degree": 900}, "overflows"),
        ({"X": [[1, 0, 0], [0, 1, 0]], "kernel": "precomputed"}, "square"),
        ({"kernel": "precomputed"}, "symmetric"),
    ],
)
def test_bad_input_is_named(change, words):
    with pytest.raises(ValueError, match=words):
        fit(**PAIR | change)


@pytest.mark.parametrize(
    ("problem", "words"),
    [
        (CROSS, "No line separates"),
        (CROSS | {"kernel": "lift"}, "No plane through the lifted points"),
        (CROSS | {"kernel": "poly", "degree": 1}, "degree-1 kernel"),
        ({"X": [[0, 0], [2, 2], [1, 1]], "y": [0, 0, 1]}, "No line separates"),
        ({"X": [[0.0, 1], [-0.0, 1]], "y": [0, 1], "kernel": "rbf"}, "same point"),
        (PAIR | {"kernel": "sigmoid"}, "not positive semi-definite"),
    ],
)
def test_an_impossible_hard_margin_says_why(problem, words):
    with pytest.raises(NotSeparableError, match=words):
        fit(**problem, C=math.inf)


def test_a_margin_too_thin_for_doubles_says_so():
    with pytest.raises(PrecisionError, match="exists, but it is too thin"):
        fit(*generate("overlapping", 200), C=math.inf, kernel="rbf", gamma=0.01)


def test_new_points_are_checked_too():
    solution = fit(**PAIR)
    with pytest.raises(ValueError, match="2 features; got 3"):
        solution.predict([[1, 2, 3]])
    with pytest.raises(ValueError, match="two features"):
        fit([[0], [1]], [0, 1]).grid([0], [0])


def test_an_inseparable_subset_refuses_the_hard_margin_for_all(monkeypatch):
    sizes, minimise = [], accelerators.box_program

    def spy(P, *rest):
        sizes.append(len(P))
        return minimise(P, *rest)

    monkeypatch.setattr(accelerators, "box_program", spy)
    with pytest.raises(PrecisionError, match="exists, but it is too thin"):
        fit(*generate("overlapping", 1500), C=math.inf, kernel="rbf")
    assert max(sizes) <= 100


def test_numbers_among_text_labels_are_not_silently_made_text():
    with pytest.raises(ValueError, match="mixed types"):
        fit([[0], [1], [2], [3]], [1, "a", "a", 1])


@pytest.fixture(params=[0.0, 0.5], ids=["no progress", "stopped early"])
def failing_search(request, monkeypatch):
    def stopped(points):
        return np.zeros(len(points)), np.full(points.shape[1], request.param)

    monkeypatch.setattr(separability, "nearest_in_hull", stopped)


def test_separable_points_get_their_hard_margin_though_the_quick_search_fails(failing_search):
    solution = fit([[0, 0], [2, 0], [4, 1]], [0, 1, 1], math.inf)
    assert solution.certified
    assert (*solution.w, solution.b) == pytest.approx((1, 0, -1), abs=1e-9)


def test_crossing_classes_are_proved_inseparable_though_the_quick_search_fails(failing_search):
    with pytest.raises(NotSeparableError, match="No line separates"):
        fit(**CROSS, C=math.inf)


def test_a_failure_of_both_methods_is_not_taken_for_a_proof(failing_search, monkeypatch):
    monkeypatch.setattr(high_precision, "MAX_WORK", 0)
    workspace = Workspace()
    for _ in range(2):  # the second refusal is a remembered one
        with pytest.raises(PrecisionError, match="cannot tell whether"):
            workspace.fit(**CROSS, model=Model(C=math.inf))


@pytest.mark.parametrize(
    ("X", "options"),
    [
        (np.arange(6) / 100, {"kernel": "rbf"}),
        (np.arange(1000, 1007), {"kernel": "poly", "degree": 6}),
    ],
)
def test_alternating_points_that_a_kernel_can_interpolate_are_not_called_inseparable(X, options):
    with pytest.raises(PrecisionError, match="A hard margin exists"):
        fit(X[:, None], np.arange(len(X)) % 2, math.inf, **options)


def test_eight_alternating_points_are_too_many_for_degree_six():
    with pytest.raises(NotSeparableError, match="degree-6"):
        fit(np.arange(1000, 1008)[:, None], np.arange(8) % 2, math.inf, "poly", degree=6)


def test_a_gap_of_one_part_in_a_million_million_is_a_margin():
    with contextlib.suppress(PrecisionError):
        assert fit([[0], [1], [1 + 1e-13], [2]], [0, 0, 1, 1], math.inf).margin < 2e-13


def test_typed_points_on_one_line_stay_on_it():
    with pytest.raises(NotSeparableError):
        fit([[0.1, 0.2], [0.3, 0.4], [0.2, 0.3]], [0, 0, 1], math.inf)


def test_a_precomputed_kernel_of_low_rank_is_proved_inseparable():
    X = np.array(CROSS["X"], float)
    with pytest.raises(NotSeparableError):
        fit(X @ X.T, CROSS["y"], math.inf, "precomputed")


DAYS = pd.to_datetime(["2024-01-01", None, "2024-03-01"])


@pytest.mark.parametrize(
    ("X", "y", "words"),
    [
        (pd.DataFrame({"day": DAYS}), [1, 2, 3], "column 'day' of X holds dates"),
        (pd.DataFrame({"a": [1, 2, 3], "t": DAYS.tz_localize("UTC")}), [1, 2, 3], "column 't'"),
        (DAYS.to_numpy()[:, None], [1, 2, 3], "X holds dates"),
        ([[1], [2], [3]], pd.Series(DAYS - DAYS[0], name="wait"), "'wait' of y holds durations"),
        ([[1], [2], [3]], list(DAYS.to_numpy()), "y holds dates"),
    ],
)
def test_dates_are_not_taken_for_numbers(X, y, words):
    with pytest.raises(ValueError, match=words):
        fit_regression(X, y)


def test_a_measured_y_is_sent_to_regression_and_fractional_labels_are_not():
    X = np.arange(40.0)[:, None]
    with pytest.raises(ValueError, match="fit_regression"):
        fit(X, X[:, 0] / 7)
    assert fit(X, X[:, 0] // 10 + 0.5).classes.tolist() == [0.5, 1.5, 2.5, 3.5]
