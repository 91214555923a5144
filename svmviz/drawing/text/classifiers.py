"""What is said of a given classifier: its read-outs, its sentence and its columns in the table."""

import numpy as np

from svmviz.core.analysis.classifiers import GivenClassifier
from svmviz.core.arrays import Floats
from svmviz.core.expressions.printing import latex_of
from svmviz.document.notation import Notation
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Readout
from svmviz.drawing.marks.styles import GIVEN_STYLES, STYLES
from svmviz.drawing.text.numbers import count, number, tex


def title_of(context: FrameContext, classifier: GivenClassifier) -> str:
    """Such as "your line" or "curve A". On a slide it is not the reader's own."""
    kind = "line" if classifier.line else "curve"
    if classifier.name:
        return f"{kind} {classifier.name}" if len(classifier.name) <= 2 else classifier.name
    return f"the given {kind}" if context.knobs else f"your {kind}"


def reading_of(classifier: GivenClassifier, terms: Notation) -> str:
    """As LaTeX."""
    if classifier.equation is None:
        assert classifier.ends is not None
        first, second = (rf"({tex(x, 4)},\ {tex(y, 4)})" for x, y in classifier.ends.tolist())
        return rf"\text{{through }} {first} \text{{ and }} {second}"
    if not (numbers := classifier.equation.numbers):
        return latex_of(classifier.equation.written)
    w, b = numbers.part(0, -1), numbers.part(-1, len(numbers.entries))
    return rf"{terms.tex.w} = {w.latex},\ {terms.tex.b} = {b.latex}"


def margin_of(context: FrameContext, line: GivenClassifier) -> float:
    """To the nearest point, in the space that is fitted and in the course's notation."""
    data, rows = context.data, context.rows
    return context.notation.margin_share * line.scaled(data.units).margin(
        data.Z[rows], data.y[rows]
    )


def distances(context: FrameContext, line: GivenClassifier, X: Floats) -> Floats:
    """In the space that is fitted."""
    return np.abs(line.f(X)) / line.scaled(context.data.units).norm


def objective_of(context: FrameContext, line: GivenClassifier) -> float:
    data, settings, rows = context.data, context.settings, context.rows
    slack = line.slack(data.X[rows], data.y[rows])
    prices = context.solution.bounds if context.solution else np.full(len(rows), settings.C)
    paying = (slack > 0) & (prices > 0)
    paid = prices[paying] @ slack[paying] ** (2 if settings.hinge == "squared" else 1)
    norm = line.scaled(data.units).norm
    return context.notation.scale * (norm * norm / 2 + float(paid))


def columns(context: FrameContext, classifier: GivenClassifier) -> dict[str, Floats]:
    data = context.data
    found = {"f": classifier.f(data.X)}
    if classifier.line:
        found["distance"] = distances(context, classifier, data.X)
        found["hinge loss"] = classifier.slack(data.X, data.y)
    if classifier.name:
        return {f"{name} by {classifier.name}": column for name, column in found.items()}
    owner = "given" if context.knobs else "your"
    return {f"{owner} {name}": column for name, column in found.items()}


def readouts(context: FrameContext) -> list[Readout]:
    """One line's numbers stand beside the SVM's. Of several, each has its margin or its errors."""
    classifiers, terms = context.typed_in.classifiers, context.notation
    first = classifiers[0]
    if len(classifiers) == 1 and first.line and len(context.rows):
        return _compared(context, first)
    if len(classifiers) == 1 and first.line:
        norm = first.scaled(context.data.units).norm
        sizes = {f"‖{terms.w}‖": norm, terms.margin_name: 2 * terms.margin_share / norm}
        return [Readout(name, number(size, 4), "own") for name, size in sizes.items()]
    found = []
    for style, each in zip(GIVEN_STYLES, classifiers if len(context.rows) else (), strict=False):
        wrong, title, tint = _wrong(context, each), title_of(context, each), STYLES[style].color
        if each.line and not wrong:
            found.append(Readout(f"margin of {title}", number(margin_of(context, each)), tint))
        else:
            found.append(Readout(f"errors of {title}", str(wrong), tint))
    return found


def _wrong(context: FrameContext, classifier: GivenClassifier) -> int:
    return int(classifier.wrong(context.data.X, context.data.y)[context.rows].sum())


def _compared(context: FrameContext, line: GivenClassifier) -> list[Readout]:
    terms, data, rows = context.notation, context.data, context.rows
    svm = context.shown_solution
    margin, owner = margin_of(context, line), "given" if context.knobs else "yours"
    pairs: dict[str, tuple[float | None, float | None, int]] = {
        "margin": (
            margin or None,
            terms.margin_share * svm.margin if svm and svm.margin else None,
            3,
        ),
        "Σ hinge": (
            float(line.slack(data.X[rows], data.y[rows]).sum()),
            float(svm.slack[svm.violating].sum()) if svm else None,
            3,
        ),
        "objective": (
            objective_of(context, line),
            terms.scale * svm.primal if svm and svm.primal else None,
            4,
        ),
    }
    help = f"The line's margin reaches to the nearest point, whatever the scale of its {terms.w}."
    found = []
    for name, (ours, theirs, digits) in pairs.items():
        title, value = f"{name}, {owner}", "none" if ours is None else number(ours, digits)
        if theirs is not None:
            title, value = f"{name}: {owner} / SVM", f"{value} / {number(theirs, digits)}"
        found.append(Readout(title, value, "own", help if name == "margin" else ""))
    return found


def sentence(context: FrameContext) -> str:
    classifiers, data, rows = context.typed_in.classifiers, context.data, context.rows
    if not len(rows):
        return ""
    if len(classifiers) > 1:
        lines = [each for each in classifiers if each.line and not _wrong(context, each)]
        if len(lines) < 2:
            return ""
        widest = max(margin_of(context, each) for each in lines)
        best = [each for each in lines if margin_of(context, each) >= (1 - 1e-9) * widest]
        titles = " and ".join(title_of(context, each) for each in best)
        return f"Of the given lines, {titles} {'have' if best[1:] else 'has'} the widest margin."
    (only,) = classifiers
    title, wrong = title_of(context, only), _wrong(context, only)
    deed = f"gets {wrong} wrong" if wrong else "separates the classes"
    if only.line:
        paying = int((only.slack(data.X[rows], data.y[rows]) > 0).sum())
        deed += f", with a hinge loss at {count(paying, 'point')}" if paying else ", with no loss"
    return f"{title[0].upper()}{title[1:]} {deed}."
