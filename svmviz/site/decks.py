"""A deck as the site publishes it: already read, with the first replies for each slide."""

import json
from collections.abc import Callable
from dataclasses import replace

from svmviz.decks.formulas import Formulas
from svmviz.decks.macros import needed
from svmviz.decks.markup import rendered
from svmviz.decks.reader.deck import Deck
from svmviz.decks.slide import Slide
from svmviz.site.page import page_replies


def published(deck: Deck, add_replies: Callable[[dict[str, str]], str]) -> bytes:
    """Without the lecturer's notes, and the images and macros that only they use."""
    slides = [
        replace(slide, notes="", macros=needed(slide.macros, _texts(slide)))
        for slide in deck.slides
    ]
    shown = {name for slide in slides for name in _images(slide)}
    images = {name: address for name, address in deck.images.items() if name in shown}
    return with_replies(replace(deck, slides=slides, images=images), add_replies)


def with_replies(deck: Deck, add_replies: Callable[[dict[str, str]], str]) -> bytes:
    """The whole deck. `add_replies` stores a slide's replies, and gives their address."""
    content = deck.to_json()
    replies = [add_replies(page_replies(slide=slide)) for slide in content["slides"]]
    return json.dumps({"deck": content, "replies": replies}, separators=(",", ":")).encode()


def _texts(slide: Slide) -> tuple[str, ...]:
    return (slide.heading, slide.text, slide.solution, *slide.choices)


def _images(slide: Slide) -> list[str]:
    return [name for text in _texts(slide) for _, name in rendered(text, Formulas({})).images]
