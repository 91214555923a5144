"""How the settings that are typed as formulas were understood, to show beside their boxes."""

from collections.abc import Callable

from svmviz.core.errors import UserError
from svmviz.core.expressions.printing import latex_of
from svmviz.core.kernels.formula import kernel_tree, map_tree
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Reading


def reading(latex: Callable[[], str]) -> Reading:
    try:
        return Reading(latex())
    except UserError as error:
        return Reading(mistake=str(error))


def readings_of(context: FrameContext) -> dict[str, Reading]:
    settings, found = context.settings, {}
    kernels = settings.kernels if settings.compare == "kernel" else (settings.kernel,)
    if "phi" in kernels:
        found["phi"] = reading(lambda: latex_of(map_tree(settings.phi)))
    if "formula" in kernels:
        found["formula"] = reading(lambda: latex_of(kernel_tree(settings.formula)))
    if settings.line or settings.queries:
        from svmviz.drawing.text.classifiers import reading_of

        typed, terms = context.typed_in, context.notation
        found["line"] = Reading(r";\quad ".join(reading_of(x, terms) for x in typed.classifiers))
        found["queries"] = Reading(r";\quad ".join(at.latex for at in typed.points))
        found |= {name: Reading(mistake=str(error)) for name, error in typed.mistakes.items()}
    return found
