"""What the controls and read-outs say is what is fitted."""

import numpy as np
import pytest

from svmviz.document.points import data_to_json
from svmviz.drawing.explore import explore
from svmviz.lessons import LESSONS
from tests.drawing.building import named
from tests.lessons.reference import at_step, changed
from tests.protocol.test_opening import ask, opened


@pytest.mark.parametrize(("start", "bias"), [("0, 0", 0), ("0, 0, 1", None)])
def test_pegasos_opens_its_typed_problem_in_explore(start, bias):
    context = changed(at_step(LESSONS["pegasos"], 3), {"lambda": "1/10", "start": start})
    document = {"settings": context.settings.to_json(), "data": data_to_json(context.data)}
    opening = ask("openInExplore", lesson="pegasos", knobs=context.knobs, **document)
    settings = opening["doc"]["settings"]
    assert (settings["C"], settings["bias"]) == (pytest.approx(10 / 6), bias)


@pytest.mark.parametrize("compare", ["gamma", "grid"])
def test_compare_along_gamma_opens_with_the_kernel_that_it_draws(compare):
    doc = opened(f"kernel=linear&compare={compare}&n=10")["doc"]
    assert doc["settings"]["kernel"] == "rbf"
    assert opened(f"kernel=poly&compare={compare}")["doc"]["settings"]["kernel"] == "poly"
    stored = doc | {"settings": doc["settings"] | {"kernel": "linear"}}
    assert ask("repair", **stored)["parts"]["settings"]["kernel"] == "rbf"
    on_a_slide = explore(named(n=10, kernel="linear", compare=compare))
    assert on_a_slide.sentence.startswith("These are under rbf, since linear has no γ.")


@pytest.mark.parametrize("dataset", ["overlapping", "blobs"])
def test_a_variant_is_named_on_the_main_screen(dataset):
    context = named(dataset=dataset, n=20, hinge="squared", bias=0.5, symbols="theta")
    shown = [f"{each.label} {each.value}" for each in explore(context).readouts]
    assert shown[:2] == ["squared hinge Σξ²", "fixed θ₀ = 0.5"]
    assert "the fixed θ₀ = 0.5" in explore(changed(context, compare="C")).sentence
    failed = explore(changed(context, kernel="linear", dataset="xor", C=np.inf, bias=1e6))
    assert "fixed θ₀ =" in [each.label for each in failed.readouts]


@pytest.mark.parametrize("line", ["x1 = 0", "x1 = 0; ‖x‖ = 1"])
def test_a_given_classifier_leaves_the_variant_in_sight(line):
    context = named(dataset="overlapping", n=20, hinge="squared", bias=0.5, line=line)
    assert {"squared hinge", "fixed b ="} <= {each.label for each in explore(context).readouts}


@pytest.mark.parametrize(("task", "dataset"), [("regress", "sine"), ("outliers", "islands")])
def test_a_task_without_rivals_or_variants_says_nothing_of_them(task, dataset):
    plain = named(task=task, dataset=dataset, n=20, kernel="rbf")
    frame = explore(changed(plain, rivals=("logistic",), hinge="squared", bias=1.0))
    assert (frame.sentence, frame.readouts) == (explore(plain).sentence, explore(plain).readouts)
