"""A deck as the site publishes it: already read, with the replies for its first slide."""

import json
from dataclasses import replace

from svmviz.decks.formulas import Formulas
from svmviz.decks.macros import needed
from svmviz.decks.markup import rendered
from svmviz.decks.reader.deck import Deck
from svmviz.decks.slide import Slide
from svmviz.protocol.decks import slide_opening
from svmviz.site.page import SIZES, stored_replies


def published(deck: Deck) -> bytes:
    """Without the lecturer's notes, and the images and macros that only they use."""
    slides = [
        replace(slide, notes="", macros=needed(slide.macros, _texts(slide)))
        for slide in deck.slides
    ]
    shown = {name for slide in slides for name in _images(slide)}
    images = {name: address for name, address in deck.images.items() if name in shown}
    content = replace(deck, slides=slides, images=images).to_json()
    first = content["slides"][0]
    doc = slide_opening(first)["doc"]
    frame = {"ask": "frame", **doc}
    requests = {shape: frame | {"viewpoint": {"size": size}} for shape, size in SIZES.items()}
    replies = stored_replies({"opening": {"ask": "open", "slide": first}, **requests})
    return json.dumps({"deck": content, "first": replies}, separators=(",", ":")).encode()


def _texts(slide: Slide) -> tuple[str, ...]:
    return (slide.heading, slide.text, slide.solution, *slide.choices)


def _images(slide: Slide) -> list[str]:
    return [name for text in _texts(slide) for _, name in rendered(text, Formulas({})).images]
