"""A slide with `vary = true`, as the model for other slides."""

import unicodedata
from dataclasses import replace
from itertools import count

import numpy as np

from svmviz.core.errors import UserError
from svmviz.core.variants.example import Example
from svmviz.core.variants.variant import Variant, variant_for
from svmviz.decks.slide import Slide
from svmviz.drawing.marks.boxes import around


def example_of(slide: Slide) -> Example:
    """Raises a UserError that says why, if the slide cannot vary."""
    context = (exercise := slide.exercise).context
    if not slide.parts or "choice" in slide.parts:
        raise UserError('It needs an ask that the solver answers, such as "line" or "w".')
    if slide.settings.line.strip():
        raise UserError("Its given line would not suit other points.")
    if context.data.scaling or len(context.data.held):
        raise UserError("Its points must be fitted as they are: not standardised, none held out.")
    scales = (context.notation.scale, context.notation.margin_share)
    return Example.of(exercise.solution, context.typed_in.queries, slide.parts, scales)


def with_variant(slide: Slide, variant: Variant) -> Slide:
    """The lecturer's axes and labels are for the example's points, so they go."""
    assert slide.data
    queries = "; ".join(", ".join(f"{x:g}" for x in at) for at in variant.queries.tolist())
    box = around(np.vstack([variant.X, variant.queries]), 0.25) if slide.data.planar else None
    # A query point without a name would go by its place, which may be another point's number.
    given, several = (*slide.queries, *[""] * len(variant.queries)), len(variant.queries) > 1
    taken = {*slide.data.names, *slide.queries}
    free = (name for k in count(int(several)) if (name := f"Q{k or ''}") not in taken)
    return replace(
        slide,
        queries=tuple(name or next(free) for name in given[: len(variant.queries)]),
        data=replace(slide.data, X=variant.X),
        settings=replace(slide.settings, queries=queries),
        viewpoint=replace(slide.viewpoint, box=box, stretch=False),
        labels=(),
        example=slide.slot,
    )


def personal(slide: Slide) -> Slide:
    """The problem of the slide's `student`, whose name counts in any letter case and spacing."""
    name = " ".join(unicodedata.normalize("NFC", slide.student).casefold().split())
    if slide.example or not slide.vary or not (name or slide.another):
        return slide
    return with_variant(slide, variant_for(example_of(slide), f"{slide.another} {name}"))
