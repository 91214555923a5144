"""Compare: small pictures of the same points, each an exact fit under other settings."""

from dataclasses import replace
from itertools import product
from typing import Any

from svmviz.core.errors import NotSeparableError, PrecisionError
from svmviz.document import controls
from svmviz.document.notation import WIDTH, Notation
from svmviz.document.settings import Settings, settings_json
from svmviz.document.source import title_of
from svmviz.document.tasks import TASKS
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Frame, Tile, TileValue
from svmviz.drawing.tasks import drawing_of
from svmviz.drawing.tasks.machines import open_machine_name
from svmviz.drawing.text.narration import explain_failure
from svmviz.drawing.text.readouts import formulation_readouts, on_show, scores_text, shown_value

MOST_WARM = 2000  # points; past this the panels share one Gram matrix, and start cold
# The settings that can differ between panels, each with the setting that lists its values.
LISTS = {"C": "Cs", "nu": "nus", "gamma": "gammas", "kernel": "kernels"}
CONTROLS = {
    "C": controls.C,
    "nu": controls.NU,
    "gamma": replace(controls.GAMMA, when={}),
    "kernel": controls.KERNEL,
}
SENTENCES = {
    "C": "A {larger_C} makes slack dearer: the street narrows, and fewer points hold it.",
    "gamma": "A {larger_gamma} lets the boundary bend more, until it follows single points.",
    "grid": "A {larger_C} and a {larger_gamma} both make the model more flexible.",
    "kernel": "Each kernel draws its own kind of boundary through the same points.",
}
# Where a task's own words differ. For one class, ν stands in the place of C.
TASK_SENTENCES = {
    ("regress", "C"): "A {larger_C} makes slack dearer: f bends further to reach the points.",
    ("regress", "gamma"): "A {larger_gamma} lets f bend more, until it follows single points.",
    ("regress", "kernel"): "Each kernel draws its own kind of f through the same points.",
    ("outliers", "C"): "A larger ν leaves more points outside, and the region shrinks.",
    ("outliers", "grid"): "ν grows to the right and {gamma} {way}.",
}
NOTHING_YET = "There are no points to compare on. Choose a panel to open it, and add a point there."
Places = dict[str, int]  # for each setting that differs, the place of its value in its list


def _choices(settings: Settings) -> list[Places]:
    first = TASKS[settings.task].parameters[0]
    if settings.compare == "grid":
        rows = range(len(settings.gammas))[:3]
        columns = range(len(getattr(settings, LISTS[first])))[-3:]
        return [{first: column, "gamma": row} for row, column in product(rows, columns)]
    name = first if settings.compare == "C" else str(settings.compare)
    return [{name: k} for k in range(len(getattr(settings, LISTS[name])))]


def comparison(context: FrameContext) -> Frame:
    settings, choices = context.settings, _choices(context.settings)
    tiles = [_tile(context, choice, k, len(choices) > 4) for k, choice in enumerate(choices)]
    grid, first = settings.compare == "grid", context.task.parameters[0]
    across = (
        len({choice[first] for choice in choices}) if grid else 2 if len(tiles) in (2, 4) else 3
    )
    said = TASK_SENTENCES.get((settings.task, str(settings.compare)))
    terms = context.notation
    said = (said or SENTENCES[str(settings.compare)]).format(
        larger_C=terms.penalty.phrase("larger"),
        larger_gamma=terms.width.phrase("larger"),
        gamma=terms.width,
        way="upwards" if terms.width.reversed else "downwards",
    )
    sentence = f"{said} Choose a panel to open it."
    if settings.in_force() != settings:  # as a slide may have it
        sentence = f"These are under rbf, since {settings.kernel} has no {terms.width}. {sentence}"
    if named := [f"{each.label} {each.value}" for each in formulation_readouts(context)]:
        sentence = f"All have the {' and the '.join(named)}. {sentence}"
    if settings.machine and (name := open_machine_name(context)):
        sentence = f"The machine {name} alone. {sentence}"
    if not _both(context) and context.error:
        sentence = explain_failure(context, context.error)[0]
        if context.data.planar and not len(context.data.y) and settings.dataset != "own":
            sentence = NOTHING_YET
    own = terms.quantity(first) or CONTROLS[first].label
    names = {"grid": f"{own} and {terms.width}", "gamma": terms.width, "kernel": "kernels"}
    what = names.get(str(settings.compare), own)
    kernel = tiles[0].settings.get("kernel", settings.kernel)
    title = f"{title_of(context.data)}: {what} compared"
    if what != "kernels":
        title += f", under {kernel}"
    return Frame(
        tiles[0].panel,
        sentence=sentence,
        margin=tiles[0].margin,
        title=title,
        tiles=tiles,
        columns=across,
    )


def _both(context: FrameContext) -> bool:
    """Whether the points are enough for a fit: of two classes, if there are classes."""
    return len(set(context.data.y[context.rows].tolist())) >= min(2, len(context.data.labels))


def _tile(context: FrameContext, choice: Places, place: int, brief: bool) -> Tile:
    settings, data = context.settings, context.data
    lists = {name: getattr(settings, LISTS[name]) for name in choice}
    differing: dict[str, Any] = {name: lists[name][k] for name, k in choice.items()}
    name = ", ".join(
        value if isinstance(value, str) else shown_value(context.notation, key, value)
        for key, value in differing.items()
    )
    if (kernel := settings.in_force().kernel) != settings.kernel:
        differing["kernel"] = kernel
    # Arrows and labels would crowd so small a picture.
    settings = replace(settings, hide=(*settings.hide, "vectors"), view="auto", **differing)
    start = f"tile {place * (len(data.y) <= MOST_WARM)}"
    then = replace(context, settings=settings, given=context.refit(start, settings.model))
    solution = then.shown
    caption = scores_text(*on_show(then, solution), then.notation, brief) if solution else ""
    if not then.fit and _both(context):
        reasons: dict[type, str] = {
            NotSeparableError: "no hard margin",
            PrecisionError: "beyond double precision",
        }
        caption = reasons.get(type(then.error), "no fit")
    return Tile(
        drawing_of(then).main(then, solution),
        name,
        [_value(context.notation, key, k) for key, k in choice.items()],
        caption,
        settings_json(differing) | {"compare": None},
        then.solution.margin if solution and then.solution else None,
    )


def _value(terms: Notation, name: str, index: int) -> TileValue:
    values, quantity = getattr(terms.settings, LISTS[name]), terms.quantity(name)
    shown = quantity.shown(values[index]) if quantity else values[index]
    control = CONTROLS[name]
    if quantity is not WIDTH:  # which other kernels than rbf keep
        (control,) = controls.worded([control], terms)
    control = replace(control, name=LISTS[name], label=str(quantity or control.label))
    listed = settings_json({"values": values, "shown": shown})
    return TileValue(control, listed["values"], index, listed["shown"])
