"""One plain sentence on what is happening, and the step that it suggests."""

import math
import re
from dataclasses import replace

import numpy as np

from svmviz.core.errors import NoFitError, PrecisionError, UserError
from svmviz.core.kernels.catalog import KERNELS, gram
from svmviz.core.kernels.distances import squared_distances
from svmviz.core.kernels.typed import ON_A_LINE
from svmviz.core.models.machine import Machine
from svmviz.core.models.multiclass import Multiclass
from svmviz.core.models.solution import Solution
from svmviz.document.notation import USUAL, Notation
from svmviz.document.settings import PENALTY, Settings
from svmviz.document.tasks import Fit
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Frame, Offer
from svmviz.drawing.text.numbers import number

Saying = tuple[str, Offer | None]
NO_TABLE = "Open a table with “Your own data…”, or an earlier one from “My work”."


def explain_failure(context: FrameContext, error: UserError) -> Saying:
    if context.settings.dataset == "own" and not len(context.data.y):
        return NO_TABLE, None
    text = context.notation.explain(error)
    return text if error.template else text[:1].upper() + text[1:], _cure(context, error)


def _cure(context: FrameContext, error: UserError) -> Offer | None:
    settings, penalty = context.settings, context.notation.penalty
    on_a_line = len(context.data.features) - context.task.numeric == 1
    if on_a_line and (settings.kernel, settings.phi) == ("phi", Settings.phi):
        return Offer(f"Use {ON_A_LINE}", {"phi": ON_A_LINE})
    if math.isinf(settings.C) and (context.task.numeric or isinstance(error, NoFitError)):
        return Offer(f"Use a {penalty.phrase('finite')}", {"C": "finite"})
    if not isinstance(error, PrecisionError):
        return None
    if settings.source.measured and not context.data.scaling:
        return Offer("Standardise", {"standardize": True})
    if "degree" in KERNELS[settings.kernel].parameters and settings.degree > 2:
        return Offer("Lower the degree", {"degree": settings.degree - 1})
    return Offer(penalty.phrase("Lower"), {"C": max(settings.C / 100, PENALTY.low)})


def not_unique(fit: Machine | Multiclass, terms: Notation = USUAL) -> list[str]:
    """A sentence for each of α and b that could have had other values."""
    said, b = [], terms.b
    if fit.alpha_unique is False:
        said.append("α is not unique: other α give the same f.")
    if fit.b_unique is False:
        if isinstance(fit, Multiclass):
            optimal = f"some machines have a range of optimal {b}, and take its midpoint"
        elif fit.b_half_range:
            optimal = "every {} from {} to {} is optimal".format(b, *map(number, fit.b_range))
        else:
            optimal = f"every lower {b} is optimal too"
        said.append(f"{b} is not unique: {optimal}.")
    return said


def with_uniqueness(frame: Frame, fit: Fit, terms: Notation) -> Frame:
    """The frame, saying so if an α or a b in its formulas or its tooltips is not unique."""
    shown = " ".join([*frame.formulas, *frame.tooltips]).replace(r"\alpha", "α")
    names = ["α"] if "α" in shown and fit.alpha_unique is False else []
    if fit.b_unique is False and re.search(
        rf"(?<!\w){re.escape(terms.tex.b)}(?!\w)|f(\(x\))? =", shown
    ):
        names.append(terms.b)
    if not names or "unique" in frame.sentence:
        return frame
    verb = "is" if len(names) == 1 else "are"
    return replace(
        frame, sentence=f"{frame.sentence} Here {' and '.join(names)} {verb} not unique."
    )


def hidden(context: FrameContext) -> Saying:
    others = [layer for layer in context.settings.hide if layer != "model"]
    return "The model is hidden.", Offer("Show it", {"hide": others})


def warning(solution: Fit, terms: Notation) -> str:
    """What must be said before anything else: that this is no certified or useful optimum."""
    if solution.gap is None:
        return (
            "This kernel is not positive semi-definite, so the problem is not convex: "
            "this is the answer of SMO, with no certificate"
            + (" and no margin width." if isinstance(solution, Solution) else ".")
        )
    if not solution.certified:
        return "Rounding keeps this fit from a certificate, but its f is right to three decimals."
    if not isinstance(solution, Solution):
        return ""
    if solution.flat:
        return (
            f"The best {terms.w} is 0: f is constant, so there is no boundary and the margin is "
            "infinite."
        )
    if solution.kernel.bump_width and _isolated(solution):
        return (
            f"{terms.width} is far too {terms.width.word('large')} for these units: each "
            "point's bump reaches no other, so all new points get one class. "
            f"{terms.width.phrase('Lower')}, or standardise."
        )
    return ""


def _isolated(solution: Solution) -> bool:
    """Whether the Gram matrix is all but the identity."""
    if len(solution.support) < 0.75 * len(solution.y):
        return False
    X = np.unique(solution.X, axis=0)
    if len(X) < 3:
        return False
    sample = X[:: -(-len(X) // 100)]
    nearest = np.sqrt(np.partition(squared_distances(sample, X), 1, axis=1)[:, 1])
    pair = np.array([[0.0], [np.median(nearest)]]) * np.eye(1, X.shape[1])
    peak, at_neighbour = gram(solution.model, pair[:1], pair)[0]
    return bool(at_neighbour < 1e-3 * peak)
