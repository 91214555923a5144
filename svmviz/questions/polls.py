"""A room's answers to a question, summed up on the projector. Two rounds stand side by side."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from svmviz.core.analysis.classifiers import GivenClassifier
from svmviz.core.errors import UserError
from svmviz.drawing.charts.answers import Bar, bar_chart, histogram
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import Frame, Judgement, Mark, Path, Readout, Tally, joined
from svmviz.drawing.plane.classifiers import Canvas
from svmviz.drawing.plane.points import faintness
from svmviz.drawing.text.numbers import number
from svmviz.questions.best_line import BestLinePart
from svmviz.questions.challenge import ChallengePart
from svmviz.questions.exercise import Exercise
from svmviz.questions.line import LinePart
from svmviz.questions.options import OptionPart
from svmviz.questions.question import Answer, Question

BARS = 6  # different answers that the chart lists
Round = Mapping[str, Answer]  # by seat


def asked_of_a_room(name: str, context: FrameContext) -> Question:
    """The "line" or the "challenge" that a lecturer can ask for without a slide."""
    return Question([(BestLinePart if name == "line" else ChallengePart)(Exercise(context), name)])


def lines_frame(context: FrameContext, revealed: bool) -> Frame:
    part = BestLinePart(Exercise(context), "line")
    return with_poll(Question([part]), context, part.picture(context, revealed), revealed)


def readable(question: Question, texts: Mapping[str, str]) -> Round:
    """Equal texts are read once, and share one object."""
    read = {}
    for text in set(texts.values()):
        with suppress(UserError):
            read[text] = question.read(text)
    return {seat: read[text] for seat, text in texts.items() if text in read}


def with_poll(question: Question, seen: FrameContext, frame: Frame, told: bool) -> Frame:
    """`told` is whether the reveal has come to the answer. A round counts from the first."""
    numbered = list(enumerate(seen.poll or (), 1))[-2:]
    rounds = [readable(question, texts) for _, texts in numbered]
    titles = [f"round {k}" for k, _ in numbered] if len(rounds) > 1 else [""]
    tally = list(_tally(question, rounds, told))
    frame = replace(frame, assessment=replace(frame.assessment, tally=tally))
    if not any(rounds):
        return frame
    for k, part in enumerate(question.parts):
        if isinstance(part, LinePart) and seen.data.planar:
            lines = [[answer[k] for answer in each.values()] for each in rounds]
            frame = frame.drawing(under=_crowds(Canvas(seen, frame.main), lines, titles))
    (first, *others) = question.parts
    if isinstance(first, LinePart) and not others and seen.data.planar:
        frame = _with_spread(first, frame, rounds, titles, told)
    elif bars := list(_bars(question, rounds, told)):
        frame = replace(frame, side=bar_chart(bars, titles, told), views=())
    return _with_verdicts(question, seen, frame, rounds) if told else frame


def _tally(question: Question, rounds: Sequence[Round], told: bool) -> Iterator[Tally]:
    for k, part in enumerate(question.parts):
        for group, (_, options) in enumerate(part.options):
            right = part.right()[group] if told and isinstance(part, OptionPart) else []
            chosen = [Counter(answer[k][group] for answer in each.values()) for each in rounds]
            for option in range(len(options)):
                yield Tally([each[option] for each in chosen], option in right)


def _bars(question: Question, rounds: Sequence[Round], told: bool) -> Iterator[Bar]:
    """Of each typed part, the commonest answers, and then all the others together."""
    typed = [(k, part) for k, part in enumerate(question.parts) if not part.options]
    for k, part in typed:
        distinct = {id(answer): answer[k] for each in rounds for answer in each.values()}
        kinds = {
            key: (question.labelled(part, answer), told and part.is_right(answer))
            for key, answer in distinct.items()
        }
        counts = [Counter(kinds[id(answer)] for answer in each.values()) for each in rounds]
        total = sum(counts, Counter[tuple[str, bool]]())
        ranked = sorted(total, key=lambda kind: (-total[kind], kind))
        most = max(1, BARS // len(typed))
        yield from (Bar(*kind, [each[kind] for each in counts]) for kind in ranked[:most])
        name = f"{part.symbol}: others" if len(question.parts) > 1 else "other answers"
        for right in (True, False):
            if rest := [kind for kind in ranked[most:] if kind[1] == right]:
                yield Bar(name, right, [sum(each[kind] for kind in rest) for each in counts])


def _crowds(canvas: Canvas, rounds: list[list[GivenClassifier]], titles: list[str]) -> list[Mark]:
    styles = ("crowd-before", "crowd")[-len(rounds) :]
    return [
        Path(
            style,
            joined(line.across(canvas.box) for line in lines),
            name=title or "the room's lines",
            alpha=faintness(len(lines)),
        )
        for style, lines, title in zip(styles, rounds, titles, strict=True)
    ]


def _with_spread(
    part: LinePart, frame: Frame, rounds: Sequence[Round], titles: list[str], told: bool
) -> Frame:
    """Where no line separates the points, all margins are 0, and the errors tell lines apart."""
    judge = part if isinstance(part, BestLinePart) else BestLinePart(part.exercise, part.name)
    scores = [np.array([judge.score(line) for (line,) in each.values()], float) for each in rounds]
    svm = judge.widest or judge.fewest
    # A slide's own SVM may be a soft one, which the widest margin says nothing of.
    marked = told and (
        judge is part or (judge.widest and not part.exercise.solution.violating.any())
    )
    axis = (
        "margin (0 if a point is on the wrong side)" if judge.widest else "points on the wrong side"
    )
    chart = histogram(scores, titles, axis, svm if marked else None, whole=not judge.widest)
    readouts = list(frame.readouts)
    if judge is part and len(latest := scores[-1]):
        best = ("widest margin", latest.max()) if judge.widest else ("fewest errors", latest.min())
        readouts = [
            Readout("lines", f"{len(latest):,}", "w"),
            Readout(best[0], number(best[1]), "w"),
        ]
        readouts += [Readout("the SVM's", number(svm), "margin")] if told else []
    return replace(frame, side=chart, views=(), readouts=readouts)


def _with_verdicts(
    question: Question, seen: FrameContext, frame: Frame, rounds: Sequence[Round]
) -> Frame:
    """A student who answered only the earlier round is told of that answer."""
    latest = {seat: answer for each in rounds for seat, answer in each.items()}
    distinct = {id(answer): answer for each in rounds for answer in each.values()}
    first = question.parts[0]
    if isinstance(first, BestLinePart):
        scores = {key: first.score(line) for key, (line,) in distinct.items()}
        others = np.array([scores[id(answer)] for answer in latest.values()])
        judged = {}
        for key, (line,) in distinct.items():
            place = f" That is place {1 + int((others > scores[key]).sum())} of {len(others)}."
            ranked = first.widest and scores[key]
            judged[key] = Judgement(first.result(line) + (place if ranked else ""))
    else:
        judged = {key: question.final(answer) for key, answer in distinct.items()}
        right = {key: question.judge(answer).right for key, answer in distinct.items()}
        now, *before = (
            f"{sum(right[id(answer)] for answer in each.values())} of {len(each)}"
            for each in reversed(rounds)
        )
        earlier = f", after {before[0]}" if before else ""
        frame = frame.saying(f"In the room, {now} are right{earlier}.")
    seats = {
        seat: replace(judged[id(answer)], path=_path(seen, frame, answer))
        for seat, answer in latest.items()
    }
    return replace(frame, assessment=replace(frame.assessment, seats=seats))


def _path(seen: FrameContext, frame: Frame, answer: Answer) -> list[float]:
    lines = [each for each in answer if isinstance(each, GivenClassifier) and seen.data.planar]
    ends = [line.across(Canvas(seen, frame.main).box).ravel().tolist() for line in lines]
    return [float(f"{x:.7g}") for each in ends for x in each]
