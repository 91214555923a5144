"""The numbers under the pictures."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from svmviz.core.kernels.catalog import kernel_of, parameter_values
from svmviz.core.models.multiclass import Multiclass
from svmviz.core.models.one_class import OneClass
from svmviz.core.models.regression import Regression
from svmviz.core.models.solution import ROLES, Solution
from svmviz.data.catalog import DATASETS
from svmviz.data.catalog.entry import DataSettings
from svmviz.data.dataset import Dataset
from svmviz.document.notation import Notation
from svmviz.document.settings import SETTINGS
from svmviz.document.tasks import Fit, accuracy_on
from svmviz.drawing.context import FrameContext, once_per_frame
from svmviz.drawing.marks import Readout
from svmviz.drawing.text.numbers import color, count, number, percent, tex

FRESH = 1000


class Test(NamedTuple):
    """How a fit does on points that it has not seen."""

    accuracy: float  # for regression, R²
    size: int
    held_out: bool  # or else new from the data's generator


@lru_cache(maxsize=64)
def _fresh(dataset: str, chosen: DataSettings) -> Dataset | None:
    return DATASETS[dataset].test_points(chosen, FRESH)


def unseen(context: FrameContext) -> Dataset | None:
    """The points on which a fit is tested, as data whose rows are all held out."""
    settings, data = context.settings, context.data
    if not context.task.score:
        return None
    if len(data.held):
        X, y = data.X[data.held], data.y[data.held]
    elif (new := _fresh(settings.dataset, settings.data)) and new.X.shape[1] == data.X.shape[1]:
        X, y = new.X, new.y
    else:
        return None
    return Dataset(X, y, data.features, data.classes, held=np.arange(len(y)), scaling=data.scaling)


@once_per_frame
def tested(context: FrameContext, fit: Fit) -> Test | None:
    points, score = unseen(context), context.task.score
    if not points or not score:
        return None
    return Test(score.of(fit, points.Z, points.y), len(points.y), len(context.data.held) > 0)


def on_show(context: FrameContext, fit: Fit) -> tuple[Fit, Test | None]:
    """What the main view draws, with its test: the fit, or its one machine that is open."""
    if not isinstance(fit, Multiclass) or (index := context.open_machine) is None:
        return fit, tested(context, fit)
    machine, pair, points = fit.machines[index], fit.pairs[index], unseen(context)
    if not points:
        return machine, None
    positive = points.y == fit.classes[pair.positive]
    negative = ~positive if pair.negative is None else points.y == fit.classes[pair.negative]
    if not (rows := positive | negative).any():
        return machine, None
    accuracy = accuracy_on(machine, points.Z[rows], positive[rows])
    return machine, Test(accuracy, int(rows.sum()), len(context.data.held) > 0)


def trained(fit: Fit) -> float:
    """The score on the training points. For one class it is the share that is enclosed."""
    if isinstance(fit, Multiclass):
        return float(np.mean(fit.winners(fit.f) == fit.codes))
    if isinstance(fit, Regression):
        return fit.r_squared
    return fit.accuracy if isinstance(fit, Solution) else float(np.mean(fit.role_codes < 2))


def score_text(fit: Fit, score: float) -> str:
    return f"R² {number(round(score, 3))}" if isinstance(fit, Regression) else percent(score)


def margin_readout(solution: Solution, terms: Notation, standardized: bool = False) -> Readout:
    value = "none" if solution.margin is None else number(terms.margin_share * solution.margin)
    help = f"The full width between f = −1 and f = +1, which is {terms.margin_name}."
    if terms.half_margin:
        help = f"The distance from the boundary to f = ±1, which is {terms.margin_name}."
    if not solution.kernel.linear and solution.margin is not None:
        help += " It is measured between the mapped points φ(x), so it is no length in the picture."
        return Readout("margin in feature space", value, "margin", help)
    return Readout("margin, standardised" if standardized else "margin", value, "margin", help)


def formulation_readouts(context: FrameContext) -> list[Readout]:
    """What makes the fit another than the usual SVM, which no control on the main screen shows."""
    settings, parameters, found = context.settings, context.task.parameters, []
    help = "Change it under Menu → For exercises."
    if "hinge" in parameters and settings.hinge == "squared":
        found.append(Readout("squared hinge", "Σξ²", "own", help))
    if "bias" in parameters and settings.bias is not None:
        found.append(Readout(f"fixed {context.notation.b} =", number(settings.bias), "own", help))
    return found


def support_readout(solution: Solution) -> Readout:
    counts = np.bincount(solution.role_codes[solution.support], minlength=len(ROLES))
    by_role = dict(zip(ROLES, counts, strict=True))
    parts = {
        "on the margin": "margin",
        "inside": "inside",
        "wrong": "misclassified",
        "outside": "outside",
    }
    detail = ", ".join(f"{by_role[role]} {word}" for word, role in parts.items() if by_role[role])
    help = "The points with α > 0: on the margin, inside it, or on the wrong side."
    return Readout(
        "support vectors" if solution.flat else f"support vectors ({detail})",
        f"{len(solution.support):,}",
        help=help,
    )


def slack_readout(solution: Solution) -> Readout:
    total = float(solution.slack[solution.violating].sum())
    return Readout("Σξ", number(total), "slack", "The total slack: Σ max(0, 1 − y·f).")


def certificate_readout(solution: Fit) -> Readout:
    if solution.gap is None:
        return Readout("exact", "no", "alpha", "This kernel has no convex problem.", minor=True)
    help = f"The relative duality gap is {number(solution.gap, 1)}; at most 1e−6 counts as exact."
    mark, tint = ("✓", "w") if solution.certified else ("no", "alpha")
    return Readout("exact", mark, tint, help, minor=True)


def score_readouts(context: FrameContext, fit: Fit, test: Test | None) -> list[Readout]:
    if not (score := context.task.score):
        return []
    help = f"The {score.name} on the training points."
    found = [Readout("train", score_text(fit, trained(fit)), help=help, minor=bool(test))]
    if test:
        points = "held-out rows" if test.held_out else "new points from the same generator"
        help = f"The {score.name} on {test.size:,} {points}."
        found.append(Readout("test", score_text(fit, test.accuracy), help=help))
    return found


def scores_text(solution: Fit, test: Test | None, terms: Notation, brief: bool = False) -> str:
    """The read-outs that tell models apart, in a few words."""
    if isinstance(solution, OneClass) and solution.flat:
        return f"{terms.w} = 0: no region"
    parts = [count(len(solution.support), "SV" if brief else "support vector")]
    word = "enclosed" if isinstance(solution, OneClass) else "train"
    parts += [] if brief and test else [f"{word} {score_text(solution, trained(solution))}"]
    parts += [f"test {score_text(solution, test.accuracy)}"] if test else []
    return " · ".join(parts if solution.certified else [*parts, "not certified"])


def shown_value(notation: Notation, name: str, value: float) -> str:
    """Such as "C = 10", in the course's notation."""
    if quantity := notation.quantity(name):
        return f"{quantity} = {number(quantity.shown(value))}"
    return f"{SETTINGS[name].label} = {number(value)}"


def model_text(context: FrameContext) -> str:
    model, parameters = context.settings.model, context.task.parameters
    own = {name: getattr(model, name) for name in ("C", "epsilon", "nu") if name in parameters}
    parts = [
        shown_value(context.notation, *each) for each in (own | parameter_values(model)).items()
    ]
    if "balanced" in parameters and model.balanced:
        parts.append("balanced")
    if "hinge" in parameters and model.hinge == "squared":
        parts.append("squared hinge")
    if "bias" in parameters and model.bias is not None:
        parts.append(f"{context.notation.b} = {number(model.bias)}")
    text = kernel_of(model).text
    kernel = f"{SETTINGS[text].label} {getattr(model, text)}"[:80] if text else model.kernel
    return ", ".join([kernel, *parts])


def settings_text(context: FrameContext) -> str:
    """The model, by the settings that its task reads."""
    text = model_text(context)
    if "multiclass" not in context.task.parameters:
        return text
    return f"{text}, {'one-vs-one' if context.settings.multiclass == 'ovo' else 'one-vs-rest'}"


def objective_formula(solution: Solution, notation: Notation) -> str:
    """The primal objective with this solution's numbers in it. Only for a kernel that has one."""
    assert solution.norm is not None and solution.primal is not None
    C, scale = solution.model.C, notation.scale
    mean = notation.mean and math.isfinite(C)
    weight = (r"\tfrac{\lambda}{2}", rf"\tfrac{{{tex(scale, 4)}}}{{2}} \cdot") if mean else ("", "")
    if not mean and scale == 1:
        weight = (r"\tfrac12", r"\tfrac12 \cdot")
    norm = color("w", rf"\| {notation.tex.w} \|")
    symbols, numbers = (
        f"{weight[0]} {norm}^2",
        f"{weight[1]} {color('w', _grouped(solution.norm))}^2",
    )
    if math.isfinite(C):
        over, power = solution.violating, 1 + solution.squared
        total = float(solution.bounds[over] @ solution.slack[over] ** power) / C
        term = r"\sum c_k \xi_k" if (solution.bounds != C).any() else r"\sum \xi_k"
        term += "^2" if solution.squared else ""
        penalty = (
            (r"\tfrac1n", rf"\tfrac{{1}}{{{len(over)}}}") if mean else ("C", tex(scale * C, 4))
        )
        symbols += f" + {penalty[0]} {color('slack', term)}"
        numbers += rf" + {penalty[1]} \cdot {color('slack', tex(total, 4))}"
    return f"{symbols} = {numbers} = {tex(scale * solution.primal, 4)}"


def _grouped(value: float) -> str:
    """A number that can take an exponent."""
    text = tex(value, 4)
    return f"({text})" if "times" in text else text
