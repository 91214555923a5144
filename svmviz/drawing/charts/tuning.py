"""Tune: the cross-validated map over C and γ or the degree, and the errors along C or γ.

A chart is computed in chunks, so that the stage stays live meanwhile.
"""

import math
from dataclasses import replace

import numpy as np

from svmviz.core.analysis.folds import fold_scores
from svmviz.core.arrays import Floats, Ints
from svmviz.core.errors import PrecisionError, UserError
from svmviz.core.kernels.catalog import KERNELS
from svmviz.core.model import Model
from svmviz.document.notation import Notation
from svmviz.document.settings import KINDS, TUNING, Settings
from svmviz.drawing.charts import mistakes
from svmviz.drawing.charts.folding import NO_FIT, cross_validation, fold_count, folds_name
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import (
    ClickTarget,
    Computation,
    Heatmap,
    Mark,
    Offer,
    Panel,
    Path,
    Points,
    label,
)
from svmviz.drawing.text.numbers import number, percent
from svmviz.drawing.text.readouts import score_text, shown_value, tested, trained, unseen

MOST_CHUNKS = 5  # of one row of a map, however many folds there are
HALF_DECADES = tuple(float(f"{m}e{k}") for k in range(-3, 5) for m in (1, 3))[:-1]
DECADES = list(enumerate(("0.001", "0.01", "0.1", "1", "10", "100", "1000", "10⁴"), -3))
SMALL_DECADES = [(-5, "10⁻⁵"), (-4, "10⁻⁴")]
# A map's columns, by `c_shift`: C's whole slider in decades, or one half of it in half decades.
COLUMNS = {-1: HALF_DECADES[:8], 0: HALF_DECADES[::2], 1: HALF_DECADES[-8:]}
ALONG = {"errors-c": "C", "errors-gamma": "gamma"}
UP = {"map": "gamma", "map-degree": "degree"}  # what a map varies beside C
CHARTS = {
    "map": "{C} and {gamma}",
    "map-degree": "{C} and degree",
    "errors-c": "Errors along {C}",
    "errors-gamma": "Along {gamma}",
}
CURVES = (("error-folds", ""), ("error-train", "training"), ("error-test", "test"))


def _values(settings: Settings, name: str) -> tuple[float, ...]:
    """Round values over a parameter's slider, those of γ shifted; none if the kernel lacks it."""
    if name == "C":
        return HALF_DECADES
    if not (parameter := KERNELS[settings.kernel].parameters.get(name)):
        return ()
    low, high = parameter.low, parameter.high
    if name == "degree":
        return tuple(range(int(low), int(high) + 1))
    return tuple(float(f"{v}e{settings.gamma_shift}") for v in HALF_DECADES if low <= v <= high)


def _charts(settings: Settings) -> list[str]:
    return [chart for chart in CHARTS if _values(settings, (ALONG | UP)[chart])]


def chart_name(settings: Settings) -> str | None:
    if settings.view not in TUNING:
        return None
    return settings.view if settings.view in _charts(settings) else _charts(settings)[0]


def _shifts(terms: Notation) -> list[Offer]:
    """The ways in which the chart's range of γ can move."""
    settings, width = terms.settings, terms.width
    if (ALONG | UP).get(chart := str(chart_name(settings))) != "gamma":
        return []
    down, up = (f"↓ {width}", f"{width} ↑") if chart in UP else (f"← {width}", f"{width} →")
    times = "about three" if width.unit else "ten"
    shift, kind = settings.gamma_shift, KINDS["gamma_shift"]
    return [
        Offer(
            text,
            {"gamma_shift": shift + by},
            f"Move the range to {times} times {width.phrase(word)}",
        )
        for text, by, word in ((down, -1, "smaller"), (up, 1, "larger"))
        if kind.low <= shift + by <= kind.high
    ]


def _column_shifts(terms: Notation) -> list[Offer]:
    """The ways in which a map's range of C can move."""
    settings, penalty = terms.settings, terms.penalty
    if chart_name(settings) not in UP:
        return []
    return [
        Offer(text, {"c_shift": to}, f"Move the range to {penalty.phrase(word)}")
        for text, by, word in ((f"← {penalty}", -1, "smaller"), (f"{penalty} →", 1, "larger"))
        if (to := settings.c_shift + by) in COLUMNS
    ]


def tuning_choices(terms: Notation) -> list[Offer]:
    settings, symbols = terms.settings, {"C": terms.penalty, "gamma": terms.width}
    charts, shown = _charts(settings), chart_name(settings)
    offers = [
        Offer(CHARTS[chart].format_map(symbols), {"view": chart}, shown=chart == shown)
        for chart in charts
    ]
    if settings.task == "classify":
        help = "The points that cross-validation gets wrong"
        offers.append(Offer("Mistakes", {"view": "mistakes"}, help, settings.view == "mistakes"))
    return [*offers, *_column_shifts(terms), *_shifts(terms)] if len(offers) > 1 else []


def computation(context: FrameContext) -> Computation | None:
    if mistakes.is_shown(context):
        return mistakes.computation(context)
    settings, chart = context.settings, chart_name(context.settings)
    if not chart or not context.task.score:
        return None
    varied = [ALONG[chart]] if chart in ALONG else ["C", UP[chart]]
    fixed = [value for name, value in vars(settings.model).items() if name not in varied]
    values = _values(settings, varied[-1])
    if chart in UP:
        fixed.append(settings.c_shift)
    key = repr(
        (
            chart,
            values,
            *fixed,
            settings.dataset,
            settings.noise,
            settings.seed,
            settings.folds,
            context.data.digest,
        )
    )
    return Computation(key, len(values) * (1 if chart in ALONG else len(_groups(context))))


def width(context: FrameContext) -> int:
    """How many numbers a chunk has."""
    if mistakes.is_shown(context):
        return len(context.rows)
    if chart_name(context.settings) not in ALONG:
        return len(COLUMNS[0])
    return len(CURVES) - (not unseen(context))


def _groups(context: FrameContext) -> list[Ints]:
    """The folds of each chunk."""
    folds = fold_count(context)
    return np.array_split(np.arange(folds), min(folds, MOST_CHUNKS))


def _mean_score(context: FrameContext, model: Model, Cs: tuple[float, ...], folds: Ints) -> Floats:
    """At each C."""
    return np.mean(
        [fold_scores(cross_validation(context), model, Cs, fold) for fold in folds], axis=0
    )


def chunk(context: FrameContext, index: int) -> list[float]:
    """Scores: for the map, of one fold of one row; else those of `CURVES` at one value.

    A negative R² counts as 0, which leaves `NO_FIT` free to travel in the place of NaN.
    """
    if mistakes.is_shown(context):
        return mistakes.chunk(context, index)
    return list(np.nan_to_num(np.clip(_scores(context, index), 0, 1), nan=NO_FIT).tolist())


def _scores(context: FrameContext, index: int) -> list[float]:
    settings, name = context.settings, ALONG.get(str(chart_name(context.settings)))
    if not name:
        row, group = divmod(index, len(_groups(context)))
        up = UP[str(chart_name(settings))]
        model = replace(settings.model, **{up: _values(settings, up)[row]})  # type: ignore[arg-type]
        return list(
            _mean_score(context, model, COLUMNS[settings.c_shift], _groups(context)[group]).tolist()
        )
    if name != "C" and math.isinf(settings.C):
        cure = context.notation.penalty.phrase("finite")
        raise UserError(f"The errors along {context.notation.width} need a {cure}.")
    model = replace(settings.model, **{name: _values(settings, name)[index]})  # type: ignore[arg-type]
    folds = _mean_score(context, model, (model.C,), np.arange(fold_count(context)))[0]
    solution = context.refit("errors", model)
    if isinstance(solution, PrecisionError):
        return [math.nan] * width(context)
    if isinstance(solution, UserError):
        raise UserError(context.notation.explain(solution))
    test = tested(context, solution)
    return [float(folds), trained(solution), *([test.accuracy] if test else [])]


def tuning_chart(context: FrameContext) -> tuple[Panel, str]:
    """The chart of the chunks that are done, and a sentence on its best setting once all are."""
    if mistakes.is_shown(context):
        return mistakes.chart(context)
    name, work = ALONG.get(str(chart_name(context.settings))), computation(context)
    assert work
    done = np.zeros((0, width(context))) if context.scores is None else context.scores
    done = np.where(done == NO_FIT, np.nan, done)
    panel, scores = _errors(context, name, done) if name else _map(context, done)
    if len(done) < work.chunks:
        return panel, ""
    if np.isnan(scores).all():
        return panel, "Double precision gives no fit at any of these settings. Standardise."
    # Of equally good settings, the smoothest model: the smallest γ, then the smallest C.
    best = int(np.nanargmax(scores.round(9)))
    target, highest = panel.targets[best], float(np.nanmax(scores.round(9)))
    score = score_text(context.fit, highest) if context.fit else percent(highest)
    right = "" if context.task.numeric else " right"
    mark = Points("best", np.array([target.at]), name=f"best: {score}{right} (optimistic)")
    where = ", ".join(shown_value(context.notation, k, v) for k, v in target.settings.items())
    check = "the held-out rows" if len(context.data.held) else "rows that you hold out"
    sentence = (
        f"{where} scores best, {score}. That is optimistic, since it was picked for its score: "
        f"judge it on {check}."
    )
    gammas = _values(context.settings, "gamma")
    for offer in _shifts(context.notation):
        edge = gammas[0 if offer.settings["gamma_shift"] < context.settings.gamma_shift else -1]
        if target.settings["gamma"] == edge:
            sentence = (
                f"{where} scores best, {score}, which is optimistic. It is at the edge: "
                f"“{offer.label}” looks further."
            )
    return replace(panel, marks=[*panel.marks, mark]), sentence


def _label(context: FrameContext, name: str) -> str:
    return str(context.notation.quantity(name) or name)


def _tick(context: FrameContext, name: str, value: float) -> str:
    quantity = context.notation.quantity(name)
    shown = quantity.shown(value) if quantity else value
    return "10⁴" if shown == 1e4 else number(shown, 3 if shown == value else 2)


def _place(value: float) -> float:
    return math.log10(value) if math.isfinite(value) else 4.4


def _among(value: float, values: tuple[float, ...]) -> float:
    """Its place along a map's cells, or NaN if it is off the map."""
    if math.isinf(value) and values[-1] == HALF_DECADES[-1]:
        return len(values) - 0.6
    places = np.arange(len(values))
    return float(np.interp(np.log(value), np.log(values), places, math.nan, math.nan))


def _map(context: FrameContext, done: Floats) -> tuple[Panel, Floats]:
    up = UP[str(chart_name(context.settings))]
    Cs, rows = COLUMNS[context.settings.c_shift], _values(context.settings, up)
    sizes = np.array([len(group) for group in _groups(context)])
    whole = done[: len(done) // len(sizes) * len(sizes)].reshape(-1, len(sizes), len(Cs))
    scores = sizes @ whole / sizes.sum()
    at = np.stack(np.meshgrid(np.arange(len(Cs), dtype=float), np.arange(len(rows))), axis=-1)
    box = np.array([at[0, 0] - 0.5, at[-1, -1] + 0.5])
    marks: list[Mark] = []
    if len(scores):
        # Squared twice, the shade tells the good cells apart rather than the hopeless ones.
        known = np.nan_to_num(scores, nan=np.nanmin(scores, initial=1))
        shade = ((known - known.min()) / (np.ptp(known) or 1)) ** 4
        marks.append(Heatmap("scores", np.array([box[0], at[len(scores) - 1, -1] + 0.5]), shade))
    for cell, score in np.ndenumerate(scores):
        rounded = np.floor(100 * score + 0.5) - (0.995 <= score < 1 - 1e-9)
        marks.append(label("cell", at[cell], "–" if np.isnan(score) else f"{rounded:.0f}"))
    here = np.array([[_among(context.settings.C, Cs), _among(getattr(context.settings, up), rows)]])
    if np.isfinite(here).all():
        marks.append(Points("current", here, name="now"))
    targets = [
        ClickTarget(at[row, column].tolist(), {"C": C, up: value})
        for row, value in enumerate(rows)
        for column, C in enumerate(Cs)
    ]
    ticks = (
        [(float(column), _tick(context, "C", C)) for column, C in enumerate(Cs)],
        [(float(row), _tick(context, up, value)) for row, value in enumerate(rows)],
    )
    assert context.task.score
    title = f"{_label(context, 'C')} (cells: {folds_name(context)} {context.task.score.name} in %)"
    return Panel(marks, box, (title, _label(context, up)), None, ticks, targets=targets), scores


def _errors(context: FrameContext, name: str, done: Floats) -> tuple[Panel, Floats]:
    values, errors = _values(context.settings, name), 100 * (1 - done)
    places, top = np.log10(values), max(float(np.nanmax(errors, initial=0)), 5)
    box = np.array([[places[0] - 0.5, -0.05 * top], [places[-1] + 0.5, 1.08 * top]])
    here = box * [0, 1] + [_place(getattr(context.settings, name)), 0]
    marks: list[Mark] = [Path("own-margin", here, name="now")]
    for (style, title), curve in zip(CURVES, errors.T, strict=False):
        marks.append(
            Path(
                style,
                np.column_stack([places[: len(curve)] + 0 * curve, curve]),
                name=title or folds_name(context),
            )
        )
    targets = [
        ClickTarget([float(place), float(np.nan_to_num(error))], {name: value})
        for place, error, value in zip(places, errors[:, 0], values, strict=False)
    ]
    assert context.task.score
    titles = (_label(context, name), f"{context.task.score.error}, %")
    ticks = [tick for tick in (*SMALL_DECADES, *DECADES) if box[0, 0] < tick[0] < box[1, 0]]
    if (quantity := context.notation.quantity(name)) and quantity.unit:
        ticks = [(place, _tick(context, name, 10.0**place)) for place, _ in ticks]
    return Panel(marks, box, titles, None, (ticks, None), targets=targets), done[:, 0]
