"""Compare: small pictures of the same points, each an exact fit under other settings."""

import math
from dataclasses import replace
from itertools import product
from typing import Any

from svmviz.core.kernels import KERNELS
from svmviz.drawing.marks import Frame, Tile, TileValue
from svmviz.drawing.narration import explain_failure
from svmviz.drawing.notation import number
from svmviz.drawing.readouts import scores_text, tested
from svmviz.drawing.situation import Situation
from svmviz.drawing.views import pictures
from svmviz.state import controls
from svmviz.state.settings import Settings, settings_json
from svmviz.state.source import title_of

MOST_WARM = 2000  # points; past this the panels share one Gram matrix, and start cold
# The settings that can differ between panels, each with the control of its list of values.
LISTS = {
    "C": replace(controls.C, name="Cs", label="C"),
    "gamma": replace(controls.GAMMA, name="gammas"),
    "kernel": replace(controls.KERNEL, name="kernels"),
}
SENTENCES = {
    "C": "A larger C makes slack dearer: the street narrows, and fewer points hold it.",
    "gamma": "A larger γ lets the boundary bend more, until it follows single points.",
    "grid": "C grows to the right and γ downwards. Both make the model more flexible.",
    "kernel": "Each kernel draws its own kind of boundary through the same points.",
}
Choice = dict[str, int]  # for each setting that differs, the place of its value in its list


def _choices(settings: Settings) -> list[Choice]:
    if settings.compare == "grid":
        rows, columns = range(len(settings.gammas))[:3], range(len(settings.Cs))[-3:]
        return [{"C": column, "gamma": row} for row, column in product(rows, columns)]
    name = str(settings.compare)
    return [{name: k} for k in range(len(getattr(settings, LISTS[name].name)))]


def comparison(now: Situation) -> Frame:
    settings, choices = now.settings, _choices(now.settings)
    tiles = [_tile(now, choice, k, len(choices) > 4) for k, choice in enumerate(choices)]
    grid = settings.compare == "grid"
    across = len({choice["C"] for choice in choices}) if grid else 2 if len(tiles) in (2, 4) else 3
    sentence = f"{SENTENCES[str(settings.compare)]} Click a panel to open it."
    if not _both(now) and isinstance(now.outcome, ValueError):
        sentence = explain_failure(now.outcome)[0]
    what = {"grid": "C and γ", "gamma": "γ", "kernel": "kernels"}.get(str(settings.compare), "C")
    kernel = tiles[0].settings.get("kernel", settings.kernel)
    title = f"{title_of(now.data)}: {what} compared" + f", under {kernel}" * (what != "kernels")
    return Frame(
        tiles[0].panel,
        sentence=sentence,
        margin=tiles[0].margin,
        title=title,
        tiles=tiles,
        columns=across,
    )


def _both(now: Situation) -> bool:
    return len(set(now.data.y[now.rows].tolist())) == 2


def _tile(now: Situation, choice: Choice, place: int, brief: bool) -> Tile:
    settings, data = now.settings, now.data
    lists = {name: getattr(settings, LISTS[name].name) for name in choice}
    differing: dict[str, Any] = {name: lists[name][k] for name, k in choice.items()}
    name = ", ".join(
        value if isinstance(value, str) else f"{LISTS[key].label} = {number(value)}"
        for key, value in differing.items()
    )
    if "gamma" in choice and "gamma" not in KERNELS[settings.kernel].parameters:
        differing["kernel"] = "rbf"
    # Arrows and labels would crowd so small a picture.
    settings = replace(settings, hide=(*settings.hide, "vectors"), view="auto", **differing)
    start = f"tile {place * (len(data.y) <= MOST_WARM)}"
    outcome = now.attempt(start, data.Z[now.rows], data.y[now.rows], settings.model)
    then = replace(now, settings=settings, given=outcome)
    solution = then.solution if now.shows("model") else None
    caption = scores_text(solution, tested(then, solution), brief) if solution else ""
    if not then.solution and _both(now):
        caption = "no hard margin" if math.isinf(settings.C) else "no fit"
    shown = settings_json(lists)
    return Tile(
        pictures(then)[0],
        name,
        [TileValue(LISTS[key], shown[key], k) for key, k in choice.items()],
        caption,
        settings_json(differing) | {"compare": None},
        solution.margin if solution else None,
    )
