"""The replies about decks: a deck from its files, a slide's page, and its part of a printout."""

import base64
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from html import escape
from typing import cast

from svmviz.core.errors import UserError
from svmviz.decks.frames import MOST_COORDINATES, slide_picture
from svmviz.decks.slide import STAGES, Slide
from svmviz.decks.steps import lesson_of, start_of
from svmviz.decks.words import Words
from svmviz.document.points import data_to_json
from svmviz.document.scenefile import Scene
from svmviz.drawing.context import FrameContext
from svmviz.protocol.layout import document, layout, layout_with, step_json
from svmviz.protocol.messages import replies, requests, shapes
from svmviz.protocol.wire import Json
from svmviz.questions.question import Question
from svmviz.questions.writing import plain

OWN = "own-"  # starts the name of a deck that a visitor has dropped


def deck_reply(request: requests.DeckRequest) -> replies.DeckReply:
    from svmviz.decks.reader.deck import read_deck
    from svmviz.decks.reader.files import dropped, shipped

    if request.name is not None:
        deck = read_deck(shipped(request.name))
    else:
        try:
            contents = {name: base64.b64decode(text) for name, text in request.files.items()}
        except ValueError:
            raise UserError("A file's content must be in base64.") from None
        deck = read_deck(dropped(contents), OWN)
    return {"deck": cast(shapes.Deck, deck.to_json())}


def slide_opening(value: object) -> replies.Opening:
    slide = _slide(value)
    start = start_of(slide)
    scene = Scene(start.settings, start.data, start.viewpoint)
    doc = document(scene, data_to_json(start.data), slide.key, dict(start.knobs))
    return {
        "layout": cast(
            shapes.Layout, layout_with(lesson_of(slide), _lesson_json(slide, start), slide.settings)
        ),
        "doc": cast(shapes.Document, doc | {"slide": slide.to_json()}),
        "slot": slide.slot,
        "name": f"{slide.deck.removeprefix(OWN)}: {slide.title}",
        "origin": None,
    }


def _slide(value: object) -> Slide:
    slide = Slide.from_json(value)
    if not slide.vary:
        return slide
    from svmviz.decks.varying import personal

    return personal(slide)


def _form(slide: Slide, question: Question, paper: bool = False) -> shapes.AnswerForm:
    def options(name: str, texts: Sequence[str]) -> list[str]:
        return [Words(slide).html(x, inline=True) if name == "choice" else escape(x) for x in texts]

    parts: list[shapes.AnswerPart] = [
        {
            "knob": knob,
            "prompt": part.subject if paper else part.prompt,
            "example": part.example,
            "groups": [
                {"label": label, "options": options(part.name, texts)}
                for label, texts in part.options
            ],
        }
        for part, knob in zip(question.parts, question.knobs, strict=True)
    ]
    return {"parts": parts, "version": slide.version}


def _lesson_json(slide: Slide, start: FrameContext) -> Json:
    words = Words(slide)
    text, question = words.text, lesson_of(slide).question(start)
    if slide.lesson:
        ours = layout(slide.lesson, slide.settings)["lesson"]
        steps = [step | {"html": text + step["html"]} for step in ours["steps"]]
    else:
        solution = (written := words.solution) and f'<div class="sv-solution">{written}</div>'
        names = ("The question" if question else "The slide", *map(STAGES.get, slide.stages))
        steps = [
            step_json(
                step,
                text + solution * (name == STAGES["solution"]),
                start.notation,
            )
            | {"name": name}
            for step, name in zip(lesson_of(slide).steps, names, strict=True)
        ]
    shown = [k for k in range(len(steps)) if k + 1 in slide.steps]
    return {
        "name": slide.key,
        "title": slide.title,
        "steps": steps,
        "carries": lesson_of(slide).carries,
        "slide": {
            "heading": words.heading,
            "order": shown or list(range(len(steps))),
            "form": question and _form(slide, question),
        },
    }


def sheet_reply(request: requests.SheetRequest) -> replies.SheetReply:
    slide = _slide(request.slide)
    start = start_of(slide)
    lesson, question = _lesson_json(slide, start), lesson_of(slide).question(start)
    text = (words := Words(slide)).text
    if slide.lesson:
        steps = layout(slide.lesson, slide.settings)["lesson"]["steps"]
        text += "".join(steps[k]["html"] for k in lesson["slide"]["order"])
    return {
        "heading": lesson["slide"]["heading"],
        "text": text,
        "points": _points(start) if question and slide.picture else [],
        "form": _form(slide, question, paper=True) if question else None,
        "pictures": _pictures(slide, start, 0),
        "keyPictures": _pictures(slide, start, len(slide.reveal)) if slide.reveal else None,
        "key": question.key() if question else "",
        "solution": words.solution,
        "notes": words.html(slide.notes),
    }


def _pictures(slide: Slide, start: FrameContext, step: int) -> list[str]:
    from svmviz.export.picture import picture, second_picture

    if slide.lesson:
        return [picture(start, compose=lesson_of(slide).compose)]
    if not slide.picture:
        return []
    context = replace(start, knobs={**start.knobs, "step": step})
    compose = partial(slide_picture, slide, paper=True)
    found, frame = [picture(context, compose=compose)], compose(context)
    if frame.side and not frame.tiles and not frame.computation:
        found.append(second_picture(context, compose=compose))
    return found


def _points(start: FrameContext) -> list[list[str]]:
    """A few points that no picture labels with their coordinates, as a table."""
    data = start.data
    if len(data.y) > MOST_COORDINATES or (data.planar and data.weights is None):
        return []
    return [["point", *map(data.name_of, range(len(data.y)))], *data.columns(plain)]
