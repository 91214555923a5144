"""The sentence on a two-class fit: what is wrong with it, or else what holds it in place."""

import math

import numpy as np

from svmviz.core.models.solution import ROLES, Solution
from svmviz.document.notation import Notation
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Offer
from svmviz.drawing.text.narration import Saying, warning
from svmviz.drawing.text.numbers import count, percent

USE_LIFT = Offer("Use the lift", {"kernel": "lift"})
USE_RBF = Offer("Use rbf", {"kernel": "rbf"})
WINDING = ("xor", "spirals")  # the data sets that neither a line nor a circle separates


def narrate(context: FrameContext, solution: Solution, unseen: tuple[float, int] | None) -> Saying:
    """`unseen` is the accuracy on points that the fit has not seen, and their number."""
    terms = context.notation
    if solution.accuracy < 0.5 and solution.gap is None:
        cure = "Change"
        if "gamma" in solution.kernel.parameters:
            cure = f"{terms.width.phrase('Lower')}, or change"
        return (
            "This kernel is not positive semi-definite, so its fit has no certificate. It is worse "
            f"than chance: {percent(solution.accuracy)} right. {cure} the kernel."
        ), USE_RBF
    if text := warning(solution, terms):
        better = USE_LIFT if solution.kernel.linear else USE_RBF
        return text, better if solution.flat and solution.kernel.lifts else None
    return _trouble(context, solution, unseen) or (_state(solution, terms), None)


def _trouble(
    context: FrameContext, solution: Solution, unseen: tuple[float, int] | None
) -> Saying | None:
    kernel, dataset, terms = solution.kernel, context.settings.dataset, context.notation
    harder = terms.penalty.phrase("larger")
    too_simple = kernel.linear if dataset == "rings" else kernel.lifts and dataset in WINDING
    if too_simple and solution.accuracy < 0.8 and not context.separable(solution.model.kernel):
        if dataset == "rings":
            return "No line separates these rings: try the lift.", USE_LIFT
        shape = "line" if kernel.linear else "circle"
        return f"No {shape} separates these classes: try a more flexible kernel.", USE_RBF
    if context.has_both_classes and ((solution.f > 0).all() or (solution.f <= 0).all()):
        winner = context.data.classes[bool(solution.f[0] > 0)]
        cure = f"Try a {harder}, balanced classes or another kernel."
        return f"Every point is predicted as “{winner}”. {cure}", None
    if solution.accuracy < 0.5 and not solution.model.balanced:
        cure = f"Try a {harder}, or a more flexible kernel."
        return f"This fit is worse than chance, {percent(solution.accuracy)} right. {cure}", USE_RBF
    if unseen and "gamma" in kernel.parameters and _overfits(solution, *unseen):
        cure = terms.lowering("C", "gamma")
        return (
            f"It is overfitting: {percent(solution.accuracy)} right on these points, but "
            f"{percent(unseen[0])} on new ones. {cure[0].upper()}{cure[1:]}."
        ), None
    return None


def _overfits(solution: Solution, accuracy: float, size: int) -> bool:
    """Whether a model that bends to its points does worse on others than chance explains."""
    error = math.sqrt(accuracy * (1 - accuracy) * (1 / size + 1 / len(solution.y)))
    bends = np.mean(solution.alpha >= solution.bounds) < 0.5
    return bool(bends and solution.accuracy - accuracy > max(0.05, 2 * error))


def _state(solution: Solution, terms: Notation) -> str:
    n, held_by = len(solution.y), count(len(solution.support), "support vector")
    wrong = int((solution.role_codes == ROLES.index("misclassified")).sum())
    inside = int((solution.role_codes == ROLES.index("inside")).sum())
    if math.isinf(solution.model.C):
        hold = "holds" if len(solution.support) == 1 else "hold"
        return f"The hard margin: no point may enter the street, and {held_by} {hold} it in place."
    if not wrong and not inside:
        return f"No point needs slack, so this is the hard margin, held by {held_by}."
    if len(solution.support) > 0.6 * n and inside > n / 3:
        if solution.accuracy < 0.9:
            return (
                "Most points are inside the street or on the wrong side: the classes overlap "
                "under this kernel"
                + ("." if solution.model.C >= 100 else ", or slack is too cheap.")
            )
        free = f", and {terms.b} could slide" if np.ptp(solution.b_range) > 1e-6 else ""
        return (
            f"Slack is cheap at this {terms.penalty}: the street is wide, most points are inside "
            f"it{free}."
        )
    lifted = solution.kernel.lifts and not solution.kernel.linear
    if not wrong and lifted and solution.X.shape[1] == 2:
        return "Lifted, the classes are split by a plane. The shadow of its cut is the boundary."
    if not wrong:
        return f"All points are on the right side; slack for {inside} keeps the street wide."
    more = f", and lets {inside} more into the street" if inside else ""
    return f"The soft margin gives up on {count(wrong, 'point')}{more}."
