r"""What `\val{…}` can name in the text of a slide that varies."""

from collections.abc import Mapping

from svmviz.core.errors import UserError
from svmviz.decks.slide import Slide
from svmviz.drawing.text.exact_numbers import vector, written
from svmviz.drawing.text.worked import Worked, text_mode
from svmviz.questions.exercise import Exercise
from svmviz.questions.writing import in_words, simple_fraction

_OF_THE_LINE = {"line", "w", "b", "f(x)"}


def _number(value: float) -> str:
    near = simple_fraction(value, 10_000)
    return f"{value:.4g}" if near is None else written(near, True)


def _listed(values: list[float]) -> str:
    texts = list(map(_number, values))
    return texts[0] if len(texts) == 1 else "(" + r",\ ".join(texts) + ")"


def _answers(exercise: Exercise, worked: Worked) -> dict[str, str]:
    names = {"boundary": "line", "α": "alpha", "φ(x)": "phi"}
    found = {names.get(name, name): text for name, text in worked.answers(True).items()}
    exact, rows = worked.exact, exercise.names
    found["slack"] = vector(exact.slack, True)
    found["support"] = text_mode(in_words([k for k, x in zip(rows, exact.alpha, strict=True) if x]))
    columns = {"alpha": exact.alpha * worked.scale, "slack": exact.slack, "f": exact.f}
    for kind, column in columns.items():
        found |= {f"{kind} {k}": written(x, True) for k, x in zip(rows, column, strict=True)}
    if len(exercise.context.typed_in.queries):
        for name, f in zip(exercise.query_names, exercise.f_of_queries().tolist(), strict=True):
            found[f"f {name}"] = _number(f)
            found[f"class {name}"] = text_mode(exercise.context.data.classes[f > 0])
    return found


class Values:
    """As LaTeX. Those of the question's own text must not be its answer."""

    def __init__(self, slide: Slide) -> None:
        self.slide, self.exercise = slide, slide.exercise
        worked, context = self.exercise.worked, self.exercise.context
        names = (*self.exercise.names, *self.exercise.query_names)
        places = (*context.data.X.tolist(), *context.typed_in.queries.tolist())
        self.points = {name: _listed(at) for name, at in zip(names, places, strict=True)}
        self.all: Mapping[str, str] = (_answers(self.exercise, worked) if worked else {}) | (
            self.points
        )

    def of_solution(self, name: str) -> str:
        if name not in self.all:
            known = ", ".join([each for each in self.all if " " not in each][:30])
            raise UserError(rf"\val has no “{name[:40]}”. It has {known}.")
        return self.all[name]

    def of_question(self, name: str) -> str:
        asked = {*self.slide.parts}
        asked |= _OF_THE_LINE if asked & _OF_THE_LINE else set()
        if name not in self.points and name.partition(" ")[0] in asked:
            raise UserError(rf"\val{{{name[:40]}}} gives the answer away. Put it in the solution.")
        return self.of_solution(name)
