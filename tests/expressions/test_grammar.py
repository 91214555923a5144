"""Typed mathematics is read as it was meant, or refused with its cause. Python's own arithmetic
gives each expected value."""

import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from svmviz.core.analysis.classifiers import read_classifiers
from svmviz.core.errors import UserError
from svmviz.core.expressions.equations import read_equation
from svmviz.core.expressions.numbers import read_number, read_numbers, read_points
from svmviz.core.expressions.printing import latex_of, text_of, typable
from svmviz.core.expressions.values import source_of, value_of
from svmviz.core.kernels.formula import kernel_tree, map_tree
from svmviz.document.settings import Settings

ROOT = math.sqrt(2)
X, Z = np.array([1.5, -2.0]), np.array([0.25, 3.0])
DOT, DISTANCE = float(X @ Z), math.dist(X, Z)
PLANE = ("x₁", "x₂")
SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=400)


@pytest.mark.parametrize(
    ("value", "texts"),
    [
        (2.5, ["2.5", "2,5", "5/2", "2½", "2 ½", "2 1/2", "25e-1", "+2.5", r"\frac{5}{2}", "5÷2"]),
        (-2.5, ["−2½", "-2 1/2", "–2.5", "-(5/2)"]),
        (0.25, ["¼", "2^-2", "2⁻²", "2**-2", "1/2²", "min(1/4, 3)", "|-¼|"]),
        (0.89, ["≈0.89", "~ 0.89", "= .89"]),
        (ROOT, ["√2", "sqrt2", "SQRT(2)", r"\sqrt{2}", "2/√2", "2^½", "‖(1, 1)‖"]),
        (ROOT / 2, ["1/2√2", "1/√2", "½√2"]),
        (ROOT / 4, ["1/(2√2)"]),
        (-9, ["-3^2", "-3²"]),
        (512, ["2^3^2"]),
        (2 * math.e**3, ["2e^3", "2e^(1+2)", "2 exp(3)"]),
        (math.log(math.pi), ["ln(π)", "log(pi)"]),
    ],
)
def test_a_number_may_be_written_in_many_ways(value, texts):
    assert [read_number(text) for text in texts] == pytest.approx([value] * len(texts), rel=1e-15)


def test_a_fraction_is_rounded_only_once():
    assert read_number("1/10 + 2/10") == 3 / 10 != 1 / 10 + 2 / 10
    assert read_numbers("(1, 7)/49 * 49", 2).values.tolist() == [1, 7] != [1 / 49 * 49, 7]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1,414", "write 1.414 or 1414"),
        ("1 2", "needs one number, but has 2"),
        ("1.2.3", "“1.2▸.3”: a sign or a comma is missing"),
        ("1e", "the exponent is missing"),
        ("1e9999", "too large an exponent"),
        ("log2(8)", "put the value of log in brackets"),
        ("tan(1)", "“▸tan(1)”: the functions are"),
        ("wide", "no number"),
        ("1/0", "infinite, too large or undefined"),
        ("9^9^9^9", "infinite, too large or undefined"),
        ("inf", "infinite, too large or undefined"),
        ("(1", "“▸(1”: a bracket has no partner"),
        ("1)", "“1▸)”: a bracket has no partner"),
        ("1 = 2", "sides of “=” differ"),
        ("3'", "only a vector can be transposed"),
        ("(" * 30 + "1" + ")" * 30, "nested more than 20 deep"),
    ],
)
def test_what_is_no_number_is_refused_with_its_cause(text, words):
    with pytest.raises(UserError) as refusal:
        read_number(text)
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    "text",
    [
        "(1,-1)^T/2",
        "1/2(1,-1)",
        "(2,-2)/4",
        "[½ -½]",
        "0,5; -0,5",
        "0,5, -0,5",
        "0,5 -0,5",
        "[.5; -.5]'",
    ],
)
def test_a_vector(text):
    assert read_numbers(text, 2).values.tolist() == [0.5, -0.5]


@pytest.mark.parametrize(
    "text", ["1, 2; 0, 3/2", "(1, 2), (0, 1.5)", "(1,2) (0,1½)", "1 2; 0 1.5;", "sqrt(1),2;0,3/2"]
)
def test_several_points(text):
    assert [at.values.tolist() for at in read_points(text, 2)] == [[1, 2], [0, 1.5]]


@pytest.mark.parametrize(
    ("coefficients", "texts"),
    [
        ((1, 0, -1), ["b=-1, w=(1,0)", "w0=-1, w1=1, w2=0", "β0=-1, β1=1, β2=0", "w=(1,0) b=-1"]),
        ((1, 0, -1), ["θ₀ = −1 and θ = [1 0]ᵀ", "w* = 1, 0, b* = -1", "(b, w) = (-1, 1, 0)"]),
        ((0, -1, 1), ["b=1, w=(0,-1)", "(0, -1) 1", "1 = y", "f(x) = 1 - x_2"]),
        (
            (1, 1, -3),
            ["x(1)+x(2)=3", "x + y = 3", "X_{1} + x₂ − 3", "(1,1)·x = 3", "(1,1)^T x = 3"],
        ),
        ((-0.5, 1, -1), ["x2 = 0,5x1 + 1", "x2 = 1/2x1 + 1", "x2 = (x1 + 2)/2"]),
        ((ROOT, 1, 0), ["sqrt(2), 1, 0", "√2x1 + x2 = 0"]),
        ((1, 0, -1e20), ["x1 = 1e20"]),
    ],
)
def test_names_count_in_a_line(coefficients, texts):
    for text in texts:
        assert_allclose(read_equation(text, PLANE).coefficients, coefficients, err_msg=text)


def test_an_equation_may_name_the_columns_and_may_be_a_curve():
    line = read_equation("petal length = 2 Sepal width", ("Sepal width", "Petal length"))
    assert line.coefficients.tolist() == [-2, 1, 0]
    curve = read_equation("(1+x1)^2 + (2-x2)^2 = 4", PLANE)
    assert curve.coefficients is None
    assert value_of(curve.f, x=X) == [2.5**2 + 4**2 - 4]


@pytest.mark.parametrize(
    ("text", "words"),
    [("w=(1,0), w1=2", "twice"), ("w=(1,0,-1)", "needs 2 numbers"), ("w=(1,0)", "needs 3 numbers")],
)
def test_a_line_whose_names_do_not_add_up_is_refused(text, words):
    with pytest.raises(UserError, match=words):
        read_equation(text, PLANE)


@pytest.mark.parametrize(
    ("f", "texts"),
    [
        (2.5 - 2, ["‖x‖ = 2", "|x| = 2", "norm(x) = 2", "‖(x, y)‖ = 2"]),
        (2.5**2 - 4, ["x·x = 4", "||x||^2 = 4", "x^2 + y^2 = 4"]),
        (0.5**2 + 3**2 - 4, ["‖x - (1, 1)‖² = 4"]),
        (1.5 + 2 - 1, ["|x| + |y| = 1"]),
        (1.5 - 1, ["x = 1", "f(x1, x2) = x1 - 1", "g(x) = x1 - 1", "w=(1,0); b=-1", "1; 0; -1"]),
    ],
)
def test_a_bare_x_is_the_whole_point_wherever_that_has_a_meaning(f, texts):
    for text in texts:
        (classifier,) = read_classifiers(text, PLANE)
        assert classifier.f(X[None]) == pytest.approx([f]), text


@pytest.mark.parametrize("text", ["x1 + x2 > 3", "x1 <= 3", "x1 ≥ 3"])
def test_an_inequality_is_refused_as_one(text):
    with pytest.raises(UserError, match="with “=”"):
        read_equation(text, PLANE)


KERNELS = [
    (DOT, ["K(x, z) = x·z", "k(x,y) = x @ y", r"$\left\langle x,\, z \right\rangle$"]),
    (DOT / 2, [r"\dfrac{x^\top z}{2}"]),
    (DOT, ["x·z", "x^T z", "x'*z", "xᵀz", "⟨x, z⟩", "<x,z>", "dot(x,y)", "x^T x'", "sum(x*z)"]),
    (DOT, ["x1 z1 + x_2z_2", "x₁z₁ + x(2)*z(2)", "xz"]),
    (math.exp(-DISTANCE), ["e^(-‖x-z‖)", "exp(-||x-z||)", "e^-|x-y|", "exp(-‖x − x'‖₂)"]),
    (math.exp(-(DISTANCE**2) / 2), ["exp(-||x-z||^2/2)", "e^{-½(x-z)^T(x-z)}"]),
    (math.exp(-6.25), ["exp(-‖x-z‖_1)"]),
    (math.tanh(DOT / 2 + 1), ["tanh(½x·z + 1)"]),
    (0.25 - 2, ["sum(min(x, z))", "min(x1,z1) + min(x)"]),
    (1.5 * 0.25 * 3, ["|x1||z1| max(z)"]),
]


@pytest.mark.parametrize(("value", "texts"), KERNELS)
def test_a_kernel_has_one_value_as_typed_as_shown_and_as_exported(value, texts):
    for text in texts:
        tree = kernel_tree(text)
        code = source_of(tree, "np.zeros(1)", x="X", z="Z")
        shown = kernel_tree(text_of(tree))
        found = [value_of(tree, x=X, z=Z), value_of(shown, x=X, z=Z), eval(code)]
        assert_allclose(found, [[value]] * 3, err_msg=text)


@pytest.mark.parametrize(
    ("text", "values", "shown"),
    [
        ("(2x1, x₁x₂, x_1²)", [3, -3, 2.25], "(2·x₁, x₁·x₂, x₁²)"),
        ("(x, y, x²+y²)", [1.5, -2, 6.25], "(x₁, x₂, x₁² + x₂²)"),
        ("φ(x) = (x1, 2x2)", [1.5, -4], "(x₁, 2·x₂)"),
        ("(1, √2x)", [1, 1.5 * ROOT, -2 * ROOT], "(1, √2·x)"),
        ("(x1, 0,5*x2)", [1.5, 0, -10], "(x₁, 0, 5·x₂)"),
        ("[x*x, ‖x‖]", [2.25, 4, 2.5], "(x * x, ‖x‖)"),
    ],
)
def test_a_feature_map_and_its_reading(text, values, shown):
    assert_allclose(value_of(map_tree(text), x=X), values)
    assert text_of(map_tree(text)) == shown


def test_an_ambiguous_text_shows_its_reading():
    assert read_numbers("1/2√2", 1).latex == r"\frac{1}{2}\,\sqrt{2}"
    assert read_numbers("1/(2√2)", 1).latex == r"\frac{1}{2\,\sqrt{2}}"


def test_an_address_takes_the_same_numbers():
    found, notices = Settings.from_query({"C": "1/4", "gamma": "√2", "Cs": "1/2,∞", "n": "10^2"})
    assert (found.C, found.gamma, found.Cs, found.n) == (0.25, ROOT, (0.5, math.inf), 100)
    assert not notices


@SEEDED
@given(st.floats(-1e90, 1e90) | st.fractions(-99, 99, max_denominator=999).map(float))
@example(1536682.2532450408)  # a few bits from 5800975506/3775
def test_a_written_number_is_read_back_to_the_last_bit(value):
    assert read_number(typable(value)) == value


ARITHMETIC = st.recursive(
    st.integers(1, 9).map(str),
    lambda inner: (
        st.tuples(inner, st.sampled_from("+-*/"), inner).map("".join)
        | inner.map("({})".format)
        | inner.map("-({})".format)
    ),
    max_leaves=8,
)


@SEEDED
@given(ARITHMETIC)
def test_arithmetic_agrees_with_pythons_fractions(text):
    code = "".join(f"F({sign})" if sign.isdigit() else sign for sign in text)
    try:
        expected = float(eval(code, {"F": Fraction}))
    except ZeroDivisionError:
        return
    assert read_number(text) == expected
    assert read_number(text_of(read_numbers(text, 1).entries[0].tree)) == expected


PIECES = [
    *"0129.,;+-*/^=|‖()[]{}<>·√'_ ²½₁⁻⅟\\xyzwbefİ٣",
    "min",
    "dot",
    "frac",
    "inf",
    "and",
    "^T",
    "f(x)",
]


@settings(SEEDED, max_examples=1500)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join) | st.text(max_size=9))
def test_any_text_is_read_or_refused(text):
    readers = [
        lambda: read_numbers(text, 2).latex,
        lambda: read_points(text, 1),
        lambda: latex_of(read_equation(text, PLANE).written),
        lambda: (latex_of(kernel_tree(text)), value_of(kernel_tree(text), x=X, z=Z)),
        lambda: (text_of(map_tree(text)), value_of(map_tree(text), x=X)),
    ]
    for read in readers:
        try:
            assert read() is not None
        except UserError as refusal:
            assert str(refusal).endswith(".")
