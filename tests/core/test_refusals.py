"""Bad input and impossible problems, by the wording of their errors."""

import math

import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import OptimizeResult

from svmviz.core import primal, qp
from svmviz.core.errors import NotSeparableError
from svmviz.core.fitting import MAX_POINTS, Workspace, fit
from svmviz.core.model import Model
from svmviz.data.generated import generate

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
        ({"X": np.zeros((MAX_POINTS + 1, 2))}, "5,000 points"),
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
    with pytest.raises(NotSeparableError, match="double precision"):
        fit(*generate("overlapping", 200), C=math.inf, kernel="rbf", gamma=0.01)


def test_new_points_are_checked_too():
    solution = fit(**PAIR)
    with pytest.raises(ValueError, match="2 features; got 3"):
        solution.predict([[1, 2, 3]])
    with pytest.raises(ValueError, match="two features"):
        fit([[0], [1]], [0, 1]).grid([0], [0])


def test_an_inseparable_subset_refuses_the_hard_margin_for_all(monkeypatch):
    sizes, minimise = [], qp.minimise

    def spy(**problem):
        sizes.append(len(problem["c"]))
        return minimise(**problem)

    monkeypatch.setattr(qp, "minimise", spy)
    with pytest.raises(NotSeparableError, match="double precision"):
        fit(*generate("overlapping", 1500), C=math.inf, kernel="rbf")
    assert max(sizes) <= 100


def test_numbers_among_text_labels_are_not_silently_made_text():
    with pytest.raises(ValueError, match="mixed types"):
        fit([[0], [1], [2], [3]], [1, "a", "a", 1])


@pytest.fixture(params=[(1, np.zeros(4)), (4, None)], ids=["iteration limit", "numerical trouble"])
def failing_linprog(request, monkeypatch):
    status, x = request.param
    result = OptimizeResult(status=status, success=False, x=x)
    monkeypatch.setattr(primal, "linprog", lambda *args, **options: result)


def test_separable_points_get_their_hard_margin_though_the_linear_program_fails(failing_linprog):
    solution = fit([[0, 0], [2, 0], [4, 1]], [0, 1, 1], math.inf)
    assert solution.certified
    assert (*solution.w, solution.b) == pytest.approx((1, 0, -1), abs=1e-9)


def test_a_failed_linear_program_is_not_taken_for_a_proof(failing_linprog):
    workspace = Workspace()
    for _ in range(2):  # the second refusal is a remembered one
        with pytest.raises(ValueError, match="not known whether any line separates") as caught:
            workspace.fit(**CROSS, model=Model(C=math.inf))
        assert not isinstance(caught.value, NotSeparableError)
