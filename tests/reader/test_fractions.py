"""Fractions and roots in a table's cells, and what only looks like them."""

import math

import pytest

from svmviz.core.errors import UserError
from svmviz.data.reader import read_table, select


def table(*cells, header="x1,x2,class\n"):
    rows = (f"{cell},{k * k},{'ab'[k % 2]}" for k, cell in enumerate(cells))
    return read_table((header + "\n".join(rows)).encode(), "t.csv")


@pytest.mark.parametrize("header", ["x1,x2,class\n", ""])
@pytest.mark.parametrize(
    "cells",
    [
        {"1/2": 0.5, "5/2": 2.5, "3": 3},
        {"1/2": 0.5, "-3/2": -1.5, "5/2": 2.5},
        {"3/sqrt(2)": 3 / math.sqrt(2), "1/3": 1 / 3, "2½": 2.5},
        {"2√2": math.sqrt(8), "3√2": math.sqrt(18), "√2": math.sqrt(2)},
        {"1/2": 0.5, "33/2": 16.5, "35/2": 17.5},
    ],
)
def test_fractions_are_numbers(cells, header):
    found = select(table(*cells, header=header))
    assert found.X[:, 0].tolist() == pytest.approx(list(cells.values()), rel=1e-15)


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (["1/2", "3/2", "5/2"], "could be a date"),
        (["1/2020", "12/2020", "3/2021"], "could be a date"),
        (["120/80", "131/85", "140/90"], "a pair of numbers"),
    ],
)
def test_a_column_that_could_be_something_else_is_not_guessed(cells, words):
    assert select(table(*cells)).features == ("x2",)
    with pytest.raises(UserError, match=words):
        select(table(*cells), ["x1", "x2"])


def test_a_class_as_numpy_saves_it_gets_its_plain_name():
    rows = (f"{k:.18e} {y:.18e}" for k, y in enumerate([-1, 1, -1, 1]))
    assert select(read_table("\n".join(rows).encode(), "t.txt")).classes == ("-1", "1")
