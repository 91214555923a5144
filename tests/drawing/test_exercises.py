"""Exact answers, a course's notation, and what a student adds to the picture."""

import math
from dataclasses import replace
from urllib.parse import urlencode

import numpy as np
import pytest
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.svm import SVC

from svmviz.core.analysis.pegasos import objective, updates
from svmviz.drawing.charts import mistakes
from svmviz.drawing.explore import details, explore
from svmviz.drawing.marks import Label, Panel
from svmviz.drawing.text.worked import Worked
from svmviz.export.script import script
from svmviz.lessons import LESSONS
from tests.drawing.building import named, own
from tests.lessons.reference import changed
from tests.protocol.test_opening import ask, opened

HARD = {"C": math.inf}
# The nearest points are (0, 0) and (1, 2): w = 2(1, 2)/5, α = 2/5, and the margin is √5.
THREE = [(0, 0), (1, -1)], [(1, 2)]
XOR = [(-1, -1), (1, 1)], [(-1, 1), (1, -1)]


def answers(*points, **settings):
    context = own(*points, **settings)
    return Worked.of(context.solution, context.notation).answers()


def readouts(context):
    return {readout.label: readout.value for readout in explore(context).readouts}


def test_three_points_in_fractions_and_surds():
    assert answers(*THREE, **HARD) == {
        "w": "(2/5, 4/5)",
        "b": "−1",
        "f(x)": "(2/5)x₁ + (4/5)x₂ − 1",
        "boundary": "2x₁ + 4x₂ − 5 = 0",
        "margin": "√5",
        "α": "(2/5, 0, 2/5)",
        "objective": "2/5",
    }


@pytest.mark.parametrize(
    "kernel",
    [
        {"kernel": "poly", "degree": 2},
        {"kernel": "phi"},
        {"kernel": "formula", "formula": "(1 + dot(x, z))^2"},
    ],
)
def test_xor_expands_to_one_product(kernel):
    assert answers(*XOR, **HARD, **kernel)["f(x)"] == "−x₁x₂"


def test_of_several_alphas_a_simple_one_is_shown_and_called_so():
    context = own([(0, 0), (0, 1)], [(2, 0), (2, 1)], **HARD)
    alpha = Worked.of(context.solution, context.notation).answers()["α"]
    assert alpha in ("(1/2, 0, 1/2, 0)", "(0, 1/2, 0, 1/2)")
    assert any("not unique" in note for note in details(context).notes)


def test_what_has_no_exact_form_gets_none():
    context = own(*THREE, kernel="rbf")
    assert Worked.of(context.solution, context.notation) is None
    # Nearly on the margin is not on it.
    assert answers([(0, 0)], [(2, 0), (2.0001, 1)], **HARD)["α"] == "(1/2, 1/2, 0)"


def test_a_coordinate_may_be_a_root():
    # φ is (1, 0, 0) and (1, 2, 2), so w = 2(0, 2, 2)/8.
    found = answers([(0,)], [(math.sqrt(2),)], kernel="phi", phi="(1, sqrt(2)*x, x^2)", **HARD)
    assert (found["w"], found["margin"]) == ("(0, 1/2, 1/2)", "2√2")
    # The nearest point of the other class's hull is (0, −√3/2), and w = (0, 4/√3).
    low = -math.sqrt(3) / 2
    assert answers([(-0.5, low), (0.5, low)], [(0, 0)], **HARD)["w"] == "(0, 4√3/3)"
    assert answers([(0,)], [(1.41421,)], **HARD)["margin"] == "141421/100000"


def test_on_a_line_the_default_phi_offers_one_that_fits():
    offer = explore(own([(0,)], [(1,)], kernel="phi")).offer
    assert answers([(0,)], [(1,)], kernel="phi", **offer.settings, **HARD)["w"] == "(1, 1)"


def test_the_script_states_the_courses_values():
    context = named(n=40, kernel="rbf", C=0.5, gamma=2, objective="mean", width="sigma")
    code = script(context, context.fit)
    assert "# C = 0.5 below is λ = 0.05 in mean" in code
    assert "# gamma = 2 below is σ = 0.5." in code


def test_the_gram_matrix_and_the_worked_solution():
    found = details(own(*XOR, kernel="poly", degree=2, **HARD))
    assert [row[1:] for row in found.tables[-1][1:]] == (1 + 8 * np.eye(4, dtype=int)).astype(
        str
    ).tolist()
    assert r"\tfrac{1}{8}" in found.latex
    assert found.latex.count(r"\begin{align*}") == found.latex.count(r"\end{align*}") == 3


def test_each_objective_has_its_own_value_and_multipliers():
    # Ours, at C = ¼ on ±1: w = ½, Σξ = 1, and α = C.
    points = [(-1, 0)], [(1, 0)]
    expected = {"half": ("3/8", "1/4"), "plain": ("3/4", "1/2"), "mean": ("3/4", "1/2")}
    for name, (value, alpha) in expected.items():
        found = answers(*points, C=0.25, objective=name)
        assert (found["w"], found["objective"], found["α"]) == (
            "(1/2, 0)",
            value,
            f"({alpha}, {alpha})",
        )


def test_sliders_show_the_courses_quantity():
    notation = named(n=40, kernel="rbf", objective="mean", width="sigma").notation
    assert notation.penalty.shown(0.5) == pytest.approx(1 / (40 * 0.5))
    assert notation.width.shown(5000) == pytest.approx(0.01)


def test_the_half_margin_and_the_symbols_reach_the_frame():
    context = own(*THREE, **HARD, margin="half", symbols="theta")
    assert readouts(context)["margin"] == "1.12"
    assert details(context).formulas[0].startswith(r"{\theta} = ")


@pytest.mark.parametrize(
    ("notation", "advice"),
    [
        ({}, "Lower C or γ."),
        ({"objective": "mean"}, "Raise λ, or lower γ."),
        ({"width": "sigma"}, "Lower C, or raise σ."),
    ],
)
def test_advice_turns_with_the_slider(notation, advice):
    context = named(dataset="overlapping", n=40, kernel="rbf", C=100, gamma=30, **notation)
    assert explore(context).sentence.endswith(advice)


def test_buttons_name_the_courses_sliders():
    course = {"objective": "mean", "width": "tau"}
    views = explore(named(n=20, kernel="rbf", view="map", **course)).views
    assert {"λ and τ", "← λ", "Along τ"} <= {offer.label for offer in views[1]}
    assert explore(named(n=20, compare="C", **course)).sentence.startswith("A smaller λ makes")
    assert explore(own(*XOR, **HARD, **course)).offer.label == "Use a positive λ"


def test_a_distance_is_called_no_kernel_however_badly_it_fits():
    said = explore(named(dataset="moons", n=20, kernel="formula", formula="norm(x - z)")).sentence
    assert "not positive semi-definite" in said
    assert "γ" not in said


def test_a_confirmed_zero_is_listed_as_zero():
    tables = details(own(*XOR, kernel="phi", phi="(x1, x1*x2)", **HARD)).tables
    assert [row[1] for row in tables[0][1:]] == ["0", "−1", "0"]


def test_an_own_line_is_measured_beside_the_svm():
    # x₂ = ½ at this scale has y·f = ½, 1½, 1½.
    found = readouts(own(*THREE, C=10, line="0, 1, -1/2"))
    assert found["margin: yours / SVM"] == "1 / 2.24"
    assert found["Σ hinge: yours / SVM"] == "0.5 / 0"
    assert found["objective: yours / SVM"] == "5.5 / 0.4"


def test_an_own_line_needs_no_points():
    context = named(dataset="empty", kernel="linear", line="3, 4, -2", queries="2, 1")
    assert readouts(context) == {"‖w‖": "5", "2/‖w‖": "0.4"}
    assert details(context).tables[0][1] == ["(2, 1)", "8", "1.6", context.data.classes[1]]


def test_a_query_point_has_its_f_distance_and_class():
    context = own(*THREE, **HARD, queries="5, 0; 1/2, 1")
    said = [mark.text for mark in explore(context).main.marks if isinstance(mark, Label)]
    assert f"f = 1, distance 1.118: {context.data.classes[1]}" in said
    assert "f = 0, distance 0: on the boundary" in said


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"line": "1, 2"}, "needs 3 numbers"),
        ({"line": "0 0 1"}, "not 0"),
        ({"queries": "1, a"}, "“1, ▸a”: this is no number"),
        ({"queries": "1/0, 1"}, "no number"),
    ],
)
def test_a_typing_mistake_is_named_and_the_picture_stays(typed, words):
    frame = explore(own(*THREE, **typed))
    assert words in frame.sentence
    assert frame.margin


def test_leave_one_out_names_the_points_that_scikit_learn_gets_wrong():
    context = named(
        dataset="overlapping", n=20, kernel="rbf", view="mistakes", folds=1000, noise=0.9
    )
    X, y = context.data.X, context.data.y
    wrong = np.flatnonzero(cross_val_predict(SVC(gamma=1, tol=1e-9), X, y, cv=LeaveOneOut()) != y)
    scores = np.array([mistakes.chunk(context, k) for k in range(mistakes.CHUNKS)])
    sentence = explore(replace(context, scores=scores)).sentence
    assert f"Leave-one-out cross-validation gets {len(wrong)} of 20 wrong" in sentence
    assert sentence.endswith(f": {', '.join(str(row + 1) for row in wrong)}.")


def test_a_map_with_two_entries_is_a_flat_plot():
    side = explore(own(*XOR, kernel="phi", phi="(x1, x1*x2)")).side
    assert isinstance(side, Panel)
    assert len(side.box[0]) == 2


@pytest.mark.parametrize(
    "task",
    [
        "dataset=moons",
        "dataset=blobs",
        "task=regress&dataset=sine",
        "task=outliers",
        "dataset=line",
    ],
)
@pytest.mark.parametrize(
    "typed",
    [
        {"kernel": "phi", "phi": "(x, sqrt(40 - dot(x, x)))"},
        {"kernel": "phi", "phi": "(1/x1, log(abs(x1)))"},
        {"kernel": "phi", "phi": "(0, 0)"},
        {"kernel": "phi", "phi": "exp(exp(exp(x1)))"},
        {"kernel": "formula", "formula": "sqrt(9 - x1^2) * sqrt(9 - z1^2)"},
        {"kernel": "formula", "formula": "-dot(x, z)"},
        {"kernel": "formula", "formula": "1"},
        {"kernel": "rbf", "hinge": "squared", "bias": 0},
    ],
)
def test_an_awkward_formula_gives_a_picture_or_its_cause(task, typed, caplog):
    opening = opened(f"{task}&n=30&{urlencode(typed)}")
    assert not opening["notices"]
    assert ask("frame", numbers=True, **opening["doc"])["frame"]["sentence"]
    assert not caplog.records


def test_two_updates_of_pegasos_by_hand():
    X, y = np.array([[1.0, 2], [-1, -1]]), np.array([1, -1])
    # η = 2 forgets the start and gives w = 2(1, 2). Then y·f = 6, so η = 1 only halves w.
    first, second = updates(X, y, 0.5, np.zeros(2), None, [0, 1], [2, 1])
    assert (*first.w, first.pulled, *second.w, second.pulled) == (2, 4, True, 1, 2, False)
    assert objective(X, y, 0.5, second.w, 0) == 1.25
    (biased,) = updates(X, y, 0.5, np.ones(2), 4, [1], [0.1])
    assert (*biased.w, biased.b) == pytest.approx((1.05, 1.05, 3.9))


@pytest.mark.parametrize(
    ("rate", "said"),
    [
        ("1/(λt)", "rate 0.5:"),
        ("3/(lambda * t)", "rate 1.5:"),
        ("1/t", "rate 0.25:"),
        ("0.2/sqrt(t)", "rate 0.1:"),
        ("1/8", "rate 0.125:"),
        ("1/(t + 1)", "at the rate 0.2:"),
        ("1/2t", "write 1/(2t)"),
        ("1/(2t)", "at the rate 0.125:"),
    ],
)
def test_the_fourth_update_has_the_typed_rate(rate, said):
    lesson = LESSONS["pegasos"]
    assert (
        said
        in lesson.compose(changed(lesson.start(), {"step": 2, "rate": rate, "updates": 4})).sentence
    )


def test_what_is_typed_into_pegasos_outlasts_every_other_step():
    lesson = LESSONS["pegasos"]
    typed = {"start": "1, 1, 0", "rate": "1/(2t)", "lambda": "2", "order": "F, B"}
    context = changed(lesson.start(), {"step": 3, **typed})
    for step in (*range(len(lesson.steps)), 3):
        context = lesson.turn(step, context).applied_to(context)
        assert {name: context.knobs[name] for name in typed} == typed
    assert "Update 2, at the rate 0.25: point “B”" in lesson.compose(context).sentence
