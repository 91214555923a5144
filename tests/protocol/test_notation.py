"""Seeded crossings of a notation with the tasks, kernels, variants, views and lessons' steps."""

import html
import math
import random
import re
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from svmviz.core.errors import PrecisionError
from svmviz.core.kernels.catalog import KERNELS
from svmviz.core.solver.solve import INACCURATE
from svmviz.data.catalog import datasets_of
from svmviz.document.notation import Notation
from svmviz.document.points import data_to_json
from svmviz.document.settings import KINDS, NOTATION, Settings
from svmviz.document.tasks import TASKS
from svmviz.drawing.explore import details, explore
from svmviz.drawing.text.worked import Worked
from svmviz.lessons import LESSONS
from svmviz.protocol.layout import layout
from tests.drawing.building import named, own
from tests.lessons.reference import at_step, changed
from tests.protocol.test_opening import ask

SHOWN = {"label", "help", "text", "note", "titles", "ticks", "title", "sentence", "caption"}
SHOWN |= {"formulas", "formula", "formula_at_infinity", "notes", "message", "name", "latex"}
VIEWS = ("auto", "surface", "features", "map", "errors-c", "errors-gamma", "held")
VARIANTS = ({}, {}, {"hinge": "squared"}, {"bias": 0.0}, {"balanced": True}, {"C": math.inf})
GREEK = {"theta": "θ", "beta": "β", "lambda": "λ", "gamma": "γ", "sigma": "σ", "tau": "τ"}


def course(draw):
    return {name: draw.choice(list(KINDS[name].options)) for name in NOTATION}


def words(value, shown=False):
    """Every text within a frame or a layout that a visitor can read."""
    if callable(value):
        return words(value()) if shown else []
    if isinstance(value, str):
        return [value] if shown else []
    if isinstance(value, list | tuple):
        return [text for each in value for text in words(each, shown)]
    fields = value if isinstance(value, dict) else getattr(value, "__dict__", {})
    named = "kind" in fields or "low" in fields  # a control's name is that of its setting
    return [
        text
        for key, each in fields.items()
        if key not in ("settings", "when") and not (named and key == "name")
        for text in words(each, key in SHOWN or (key == "side" and callable(each)))
    ]


def foreign(texts, settings, kept=""):
    """The symbols in these texts that the course does not have."""
    text = re.sub(
        r"\\textcolor\{[\w-]+\}|“.*?”|(?<=[ \\])class \w|\w+ vs \w+", "", "\n".join(texts)
    )
    text = re.sub(r"\\([a-zA-Z]+)", lambda found: GREEK.get(found[1], " "), html.unescape(text))
    own_gamma = settings.kernel != "rbf" and "gamma" in KERNELS[settings.kernel].parameters
    has = {"w": "wb", "w0": "w", "theta": "θ", "beta": "β"}[settings.symbols]
    has += {"half": "Cλ", "plain": "C", "mean": "λ"}[settings.objective]  # C is also called λ
    has += GREEK[settings.width] + ("γ" if own_gamma or settings.compare == "kernel" else "")
    found = set(re.findall(r"(?<![A-Za-z])[wbC](?![A-Za-z])|[θβλγστ]", text)) - {*has, *kept}
    if settings.margin == "half" and "2" not in kept:
        found |= set(re.findall(r"2 ?/ ?\{*(?:‖|\\\|)", text))
    return found


def visible(controls, settings):
    values = vars(settings) | {"classes": 2}
    return [
        control
        for control in controls
        if all(
            name not in values or {*np.atleast_1d(values[name]).tolist()} & {*among}
            for name, among in control.get("when", {}).items()
        )
    ]


@pytest.mark.parametrize("seed", range(150))
def test_explore_has_only_the_courses_symbols_and_its_numbers(seed):
    draw = random.Random(seed)
    task = draw.choice(["classify", *TASKS])
    datasets = [name for name in datasets_of(task) if name not in ("own", "empty")]
    chosen = {
        "task": task,
        "dataset": draw.choice(datasets),
        "kernel": draw.choice(["rbf", "linear", *KERNELS]),
        "view": draw.choice(VIEWS),
        "compare": draw.choice([None] * 6 + ["C", "kernel"]),
        "C": draw.choice([0.01, 0.5, 30.0]),
        "gamma": draw.choice([0.5, 2.0, 5000.0]),
    } | draw.choice(VARIANTS)
    if "gamma" in KERNELS[chosen["kernel"]].parameters and draw.random() < 0.2:
        chosen["compare"] = draw.choice(["gamma", "grid"])
    usual = named(n=16, **chosen)
    context = replace(changed(usual, **course(draw)), given=usual.fit or usual.error)
    settings, frame = context.settings, explore(context)
    page = layout(None, settings)
    parts = [
        frame,
        vars(details(context)),
        visible(page["controls"], settings),
        page["exercise"][1:],
    ]
    parts += visible(page["comparisons"], replace(settings, compare=None))[:1]
    lettered = "C" if "C" in context.data.classes else ""
    assert not foreign(words(parts), settings, lettered + "σ τ" * (settings.compare == "kernel"))
    if settings.compare or not context.fit:
        return
    n, C, ours = len(context.rows), settings.C, explore(usual)
    times = {"half": 1, "plain": 2, "mean": 1 / (n * C) or 1}[settings.objective]
    expected = np.asarray(ours.tooltips["α"]) * (1 if task == "outliers" else times)
    assert frame.tooltips["α"] == pytest.approx(expected, nan_ok=True)
    stated = dict(re.findall(r"([Cλγστ]) = ([\d.e−]+)", frame.title))
    formulas = {"λ": 1 / (n * C), "C": times * C, "γ": settings.gamma}
    for symbol, text in stated.items():
        value = formulas.get(symbol, 1 / math.sqrt(2 * settings.gamma))
        assert float(text.replace("−", "-")) == pytest.approx(value, rel=0.005)
    for readout in frame.readouts:
        if readout.label.startswith("margin") and frame.margin and frame.margin < math.inf:
            share = 0.5 if settings.margin == "half" else 1
            assert float(readout.value.replace("−", "-")) == pytest.approx(
                share * ours.margin, 0.005
            )


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_has_only_the_courses_symbols_and_its_numbers(name, seed):
    lesson, notation = LESSONS[name], course(random.Random(f"{name} {seed}"))
    if not seed:
        notation = {"objective": "mean", "margin": "half", "width": "sigma", "symbols": "theta"}
    page = layout(name, Settings(**notation))["lesson"]
    terms, ours_said = lesson.notation(Settings(**notation)), False
    for k, (step, sent) in enumerate(zip(lesson.steps, page["steps"], strict=True)):
        text = step.text_in(terms)
        ours_said |= text.startswith("This derivation's objective is")
        kept = "Cλ" if ours_said or name == "pegasos" else ""
        # A class is called C, a polynomial kernel has γ, and a slab has its thickness.
        kept += {"many-classes": "C", "kernel": "γ", "plane": "2"}.get(name, "")
        settings = Settings(kernel="rbf", **notation)
        assert not foreign([re.sub("`.*?`", "", text), page["title"]], settings, kept), k
        if step.kind == "derivation":
            continue
        usual = at_step(lesson, k)
        context = changed(usual, **notation)
        frame, ours = lesson.compose(context), lesson.compose(usual)
        if name != "beyond-vectors":  # whose molecules have atoms C
            parts = [frame, visible(sent["controls"], context.settings)]
            assert not foreign(words(parts), settings, kept), k
        assert (frame.assessment.solved, frame.margin) == (ours.assessment.solved, ours.margin)
        if "α" in ours.tooltips and name != "one-class":
            C = 10 if name == "beyond-vectors" else context.settings.C
            by_mean = 1 / (len(ours.tooltips["α"]) * C) or 1
            times = {"half": 1, "plain": 2, "mean": by_mean}[notation["objective"]]
            assert frame.tooltips["α"] == pytest.approx(times * ours.tooltips["α"])


def test_the_search_for_foreign_symbols_finds_them():
    settings = Settings(objective="mean", margin="half", width="sigma", symbols="theta")
    usual = named(n=16, kernel="linear", view="surface", bias=0.0)
    assert foreign(words([explore(usual)]), settings) == {"w", "b", "C", "γ", "2/‖"}


def typed(text, **control):
    reply = ask("number", text=text, label="box", **control)
    return reply.get("value", reply.get("error"))


@pytest.mark.parametrize("lam", ["0.1", "1", "1/7", "0.00316", "1234.5"])
def test_a_typed_lambda_stays_exact(lam):
    C = typed(lam, unit="mean", rows=3)
    notation = Notation(Settings(objective="mean", C=C), 3)
    assert notation.exact_scale == Fraction(lam)
    assert notation.penalty.shown(C) == float(Fraction(lam))


@pytest.mark.parametrize("C", [10 / 3, 3.33333333333333])  # the second is in older links
def test_the_multipliers_under_the_mean_are_simple_fractions(C):
    context = own([(1, 1)], [(2.5, 3), (4, 0)], objective="mean", C=C)
    answers = Worked.of(context.solution, context.notation).answers()
    assert answers["α"] == "(1/25, 2/75, 1/75)"


def test_a_box_reads_what_people_type_and_names_its_rule():
    C = {"low": -1, "high": 1e4, "infinite": True}
    assert [typed(text, **C) for text in (" 0,5", "1e3", "−1", "∞")] == [0.5, 1000, -1, "inf"]
    assert "box must be a number from -1 to 10000, or inf" in typed("1e5", **C)
    assert "whole number" in typed("2.5", low=1, high=6, whole=True)
    assert all(typed(text, **C).startswith("box: ") for text in ("", "abc", "1,000"))
    lam = {"unit": "mean", "rows": 10, "infinite": True}
    assert typed("0", **lam) == "inf"
    assert "For a hard margin, type 0." in typed("inf", **lam)
    assert "must be" in typed("0", unit="mean", rows=10)
    assert typed("1/2", unit="sigma") == 2


def test_a_stated_lambda_holds_for_any_number_of_rows():
    for n in (4, 10):
        context = named(n=n, objective="mean")
        document = {"settings": context.settings.to_json(), "data": data_to_json(context.data)}
        frame = ask("frame", **document, stated={"C": {"unit": "mean", "shown": 0.5}})["frame"]
        assert frame["stated"] == {"C": {"value": 2 / n, "unit": "mean", "shown": 0.5}}
    for wrong in ({"unit": "other", "shown": 1}, {"unit": "mean", "shown": -1}):
        assert "No setting can be" in ask("frame", **document, stated={"C": wrong})["error"]


@pytest.mark.parametrize(
    ("kernel", "advice"),
    [
        ("rbf", "raise λ or σ."),
        ("poly", "raise λ, or lower γ or the degree."),
        ("lift", "raise λ."),
    ],
)
def test_the_solvers_advice_is_in_the_courses_terms(kernel, advice):
    error = PrecisionError.of_terms(INACCURATE).of_pair("{C}", "b", "Class ")
    said = Notation(Settings(kernel=kernel, objective="mean", width="sigma"), 5).explain(error)
    assert said.startswith("Class {C} against b: Double")
    assert said.endswith(f"features, or {advice}")
    assert str(error).endswith("lower C, γ or the degree.")
