"""The points under a typed φ of up to three entries, where the boundary is straight."""

from dataclasses import replace

from svmviz.core.expressions.printing import SUBSCRIPTS
from svmviz.core.kernels import typed
from svmviz.document.viewpoint import Viewpoint
from svmviz.drawing.context import FrameContext


def entries(context: FrameContext) -> int:
    """How many the typed φ has, if it has given a fit."""
    solution = context.solution
    return len(solution.w) if solution and solution.kernel.text and solution.w is not None else 0


def mapped(context: FrameContext) -> FrameContext:
    """The same problem, as the linear kernel on φ(x)."""
    phi = typed.phi(context.settings.model, context.data.Z)
    features = tuple(f"φ{k + 1}".translate(SUBSCRIPTS) for k in range(phi.shape[1]))
    data = replace(context.data, X=phi, features=features, scaling=None)
    settings = replace(context.settings, kernel="linear", dataset="empty")
    fit = context.refit("mapped", settings.model, data)
    viewpoint = Viewpoint(size=context.viewpoint.size)
    return replace(context, settings=settings, data=data, viewpoint=viewpoint, given=fit)
