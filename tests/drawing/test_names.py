from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from svmviz.drawing.charts.held_out import held_out_chart
from svmviz.drawing.text.names import shortened
from tests.drawing.building import named


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["benign", "malignant"], ["benign", "malignant"]),
        (["Iris-versicolor", "Iris-virginica"], ["Iris-vers…", "Iris-virg…"]),
        (["treatment group A", "treatment group B"], ["treat…up A", "treat…up B"]),
        (["patients with a relapse", "patients with no relapse"], ["…a relapse", "…no relap…"]),
        ([], []),
    ],
)
def test_the_part_that_differs_is_kept(names, expected):
    assert shortened(names, 10) == expected


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.text("ab…#2", max_size=14), max_size=8), st.integers(4, 10))
def test_names_fit_and_stay_as_different_as_they_were(names, longest):
    short = shortened(names, longest)
    assert len(set(short)) == len(set(names)) == len(set(zip(names, short, strict=True)))
    for name, cut in zip(names, short, strict=True):
        assert len(cut) <= longest
        assert cut == name or len(name) > longest


def test_the_confusion_matrix_tells_long_names_apart():
    context = named(holdout=True)
    context = replace(
        context, data=replace(context.data, classes=("treatment group A", "treatment group B"))
    )
    texts = {getattr(mark, "text", "") for mark in held_out_chart(context, context.solution).marks}
    assert {"treat…up A", "treat…up B", "truly treat…up A", "truly treat…up B"} <= texts
