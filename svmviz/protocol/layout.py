"""What a page of the stage has apart from its document: its controls, words, looks and limits."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from functools import cache
from itertools import product

from svmviz.core.kernels.catalog import KERNELS
from svmviz.core.kernels.typed import ON_A_LINE
from svmviz.data.catalog import DATASETS, datasets_of
from svmviz.data.dataset import MAX_POINTS
from svmviz.decks import SHIPPED
from svmviz.document import controls
from svmviz.document.controls import Control
from svmviz.document.notation import USUAL, Notation, choices_of
from svmviz.document.scenefile import Scene
from svmviz.document.settings import PREPARATION, SETTINGS, SOURCE, Settings
from svmviz.document.tasks import TASKS
from svmviz.document.viewpoint import MAX_PINS
from svmviz.drawing.marks import Offer
from svmviz.drawing.marks.class_styles import CLASS_STYLES
from svmviz.drawing.marks.styles import PALETTES, STYLES, STYLES_3D
from svmviz.lessons import LESSONS, TITLES, title_of
from svmviz.lessons.kit.lesson import MAX_LESSON_POINTS, Action, Lesson, Step
from svmviz.protocol.markup import html
from svmviz.protocol.search import shortcuts
from svmviz.protocol.wire import Json

WORDS = {
    "title": "Support vector machines",
    "about": {name: task.about for name, task in TASKS.items()},
    "invitation": "Drag a point, and the SVM follows",
    "start": "Start lesson 1",
}
USUAL_ROWS = 100  # for which Explore's slider of λ spans that of C
COMMON_KERNELS = ("linear", "lift", "rbf")
COMPARED = ("C", "gamma", "grid", "kernel", "rivals", None)
EXPORTS = (
    ("handout", "Handout", "One offline HTML file, with sliders or Compare."),
    ("script", "Python script", "This model, beside scikit-learn's refit."),
    ("table", "Table", "CSV of the points with f, α, ξ and role."),
    ("scene", "Scene file", "The points, the settings and the view."),
    ("link", "Link", "The same, as an address."),
)


def _rules() -> list[Json]:
    """Settings that come along when a value is `picked`, `when` others have certain values.

    An address sets each setting by itself, so these apply only to what is chosen on the page.
    """
    linear = [name for name, kernel in KERNELS.items() if kernel.linear]
    curved = [name for name in KERNELS if name not in linear]
    without_gamma = [name for name, kernel in KERNELS.items() if "gamma" not in kernel.parameters]
    own_defaults = dict.fromkeys(("noise", "x", "y", "neg", "pos", "standardize", "k", "machine"))
    # Another formulation belongs to an exercise, whose points are typed or brought.
    named = [name for name in DATASETS if name not in ("empty", "own")]
    rules: list[tuple[Json, Json, Json]] = [
        *(({"task": [name]}, {}, {**task.start, "view": "auto"}) for name, task in TASKS.items()),
        ({"task": ["regress"]}, {"C": ["inf"]}, {"C": 1}),
        ({"dataset": list(DATASETS)}, {}, own_defaults),
        ({"multiclass": ["ovo", "ovr"]}, {}, {"machine": None}),
        ({"dataset": ["empty"]}, {"task": ["classify", "regress"]}, {"kernel": linear[0]}),
        ({"compare": ["gamma", "grid"]}, {"kernel": without_gamma}, {"kernel": "rbf"}),
        ({"kernel": without_gamma}, {"compare": ["gamma"]}, {"compare": None}),
        ({"kernel": without_gamma}, {"compare": ["grid"]}, {"compare": "C"}),
        ({"task": ["regress", "outliers"]}, {"compare": ["rivals"]}, {"compare": None}),
        ({"dataset": named}, {}, {"hinge": Settings.hinge, "bias": Settings.bias}),
        ({"kernel": linear}, {"kernel": curved, "view": ["auto"]}, {"view": "surface"}),
        ({"kernel": curved}, {"kernel": linear, "view": ["surface"]}, {"view": "auto"}),
        *(
            ({"kernel": ["phi"]}, on_a_line | {"phi": [Settings.phi]}, {"phi": ON_A_LINE})
            for name, task in TASKS.items()
            for on_a_line in [{"task": [name], "columns": [1 + task.numeric]}]
        ),
        ({"holdout": [True]}, {"view": ["auto", "surface", "features", "chart"]}, {"view": "held"}),
        ({"holdout": [False]}, {"view": ["held"]}, {"view": "auto"}),
    ]
    return [dict(zip(("picked", "when", "settings"), rule, strict=True)) for rule in rules]


def _for_tasks(control: Control) -> Control:
    tasks = tuple(name for name, task in TASKS.items() if control.name in task.parameters)
    return replace(control, when={"task": tasks})


def _comparisons(terms: Notation) -> list[Json]:
    """The first group whose `when` holds is shown. A task may have ν in the place of C."""
    kernels: dict[str, list[str]] = {}
    for kernel in KERNELS:
        kernels.setdefault(terms.under(kernel=kernel).width.symbol, []).append(kernel)
    found = []
    for (name, task), width in product(TASKS.items(), kernels):
        penalty = terms.quantity(task.parameters[0]) or SETTINGS[task.parameters[0]].label
        labels = (f"Along {penalty}", f"Along {width}", f"{penalty} and {width}")
        offers = [
            vars(Offer(label, {"compare": mode}))
            for label, mode in zip(
                (*labels, "Kernels", "Rivals", "One model"), COMPARED, strict=True
            )
            if mode != "rivals" or name == "classify"
        ]
        found.append({"when": {"task": [name], "kernel": kernels[width]}, "offers": offers})
    return found


def _explore_controls() -> list[Control]:
    """What Compare varies has no control. Beside all kernels, each parameter has its widest one."""

    def unless(control: Control, *compared: str) -> Control:
        when = {**control.when, "compare": tuple(mode for mode in COMPARED if mode not in compared)}
        return replace(control, when=when)

    def users(parameter: str) -> tuple[str, ...]:
        return tuple(name for name, kernel in KERNELS.items() if parameter in kernel.parameters)

    widest = {slider.name: slider for slider in reversed(controls.KERNEL_PARAMETERS)}
    return [
        unless(replace(controls.KERNEL, common=COMMON_KERNELS), "kernel"),
        *(unless(control, "kernel") for control in controls.KERNEL_TEXTS),
        *(unless(_for_tasks(control), "C", "grid") for control in (controls.C, controls.NU)),
        unless(replace(controls.HARD, when={"classes": (2,)}, more=True), "C", "grid"),
        replace(controls.MULTICLASS, when={"classes": tuple(range(3, len(CLASS_STYLES) + 1))}),
        _for_tasks(controls.EPSILON),
        *(
            unless(slider, "kernel", *(("gamma", "grid") if slider.name == "gamma" else ()))
            for slider in controls.KERNEL_PARAMETERS
        ),
        *(
            replace(slider, when={"compare": ("kernel",), "kernels": users(name)})
            for name, slider in reversed(widest.items())
        ),
    ]


def layout(name: str | None, course: Settings = USUAL.settings) -> Json:
    """Of this lesson, with its text in the notation of `course`, or of Explore."""
    return _layout(name, Settings(**choices_of(course)))  # type: ignore[arg-type]


@cache
def _layout(name: str | None, course: Settings) -> Json:
    lesson = LESSONS[name] if name else None
    return layout_with(lesson, _lesson(lesson, course) if lesson else None, course)


def layout_with(lesson: Lesson | None, lesson_json: Json | None, course: Settings) -> Json:
    terms = Notation(Settings(**choices_of(course)), USUAL_ROWS)  # type: ignore[arg-type]
    groups = controls.EXERCISE_CONTROLS
    if lesson:  # a slide has the notation of its deck
        groups = {} if lesson_json and "slide" in lesson_json else {"Notation": groups["Notation"]}
    return {
        "palettes": PALETTES,
        "styles": {key: vars(style) for key, style in STYLES.items()},
        "styles3d": {key: vars(style) for key, style in STYLES_3D.items() if style != STYLES[key]},
        "lesson": lesson_json,
        "lessons": [{"name": key, "title": title_of(key, terms)} for key in TITLES],
        "decks": SHIPPED,
        "controls": [] if lesson else controls_json(_explore_controls(), terms),
        "exercise": [
            {"title": title, "controls": controls_json(group, terms)}
            for title, group in groups.items()
        ],
        "notation": choices_of(course),
        "rules": [] if lesson else _rules(),
        "words": WORDS,
        "tasks": [vars(Offer(task.title, {"task": key})) for key, task in TASKS.items()],
        "datasets": {
            task: [vars(Offer(DATASETS[key].title, {"dataset": key})) for key in datasets_of(task)]
            for task in TASKS
        },
        "comparisons": _comparisons(terms),
        "shortcuts": list(map(asdict, shortcuts(terms))),
        "classStyles": CLASS_STYLES,
        "exports": [
            dict(zip(("what", "label", "help"), entry, strict=True))
            for entry in EXPORTS
            if not lesson
        ],
        "defaults": Settings().to_json(),
        "source": SOURCE,
        "preparation": PREPARATION,
        "editable": lesson.editable if lesson else True,
        "maxPoints": MAX_LESSON_POINTS if lesson else MAX_POINTS,
        "maxPins": MAX_PINS,
        "shape": None,
    }


def _lesson(lesson: Lesson, course: Settings) -> Json:
    terms = lesson.notation(course)
    steps = [step_json(step, html(step.text_in(terms)), terms) for step in lesson.steps]
    title = title_of(lesson.name, terms)
    return {"name": lesson.name, "title": title, "steps": steps, "carries": lesson.carries}


def step_json(step: Step, markup: str, terms: Notation) -> Json:
    kept = {
        name: getattr(step, name) for name in ("kind", "story", "sweeps", "views", "tools", "typed")
    }
    return kept | {"html": markup, "controls": controls_json(step.controls, terms)}


def controls_json(items: Iterable[Control | Action], terms: Notation) -> list[Json]:
    return list(map(_item, controls.worded(items, terms)))


def _item(item: Control | Action) -> Json:
    return (
        item.to_json()
        if isinstance(item, Control)
        else {"kind": "Action", "name": item.label, "label": item.label}
    )


def document(
    scene: Scene, data: Json, lesson: str | None = None, knobs: Json | None = None
) -> Json:
    """A scene as the stage's store holds it. `data` is the JSON of its points."""
    viewpoint = scene.viewpoint.to_json()
    del viewpoint["size"]
    parts = {"settings": scene.settings.to_json(), "data": data, "viewpoint": viewpoint}
    return {"lesson": lesson, "knobs": knobs or {}} | parts
