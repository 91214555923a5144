"""A whole deck. A mistake in it is noted with its line, and spoils at most its own slide."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from svmviz.core.errors import UserError
from svmviz.core.variants.variant import variant_for
from svmviz.data.reader.formats.detection import decoded
from svmviz.decks import limits
from svmviz.decks.asking import question_of
from svmviz.decks.dialect.delimiters import without_comments
from svmviz.decks.formulas import Formulas
from svmviz.decks.limits import MAX_CHOICES, MAX_DECK_VALUES, MAX_SLIDES, MAX_TEXT
from svmviz.decks.macros import Macro, macros_in, needed
from svmviz.decks.markup import rendered
from svmviz.decks.reader.files import Files
from svmviz.decks.reader.front import source_of
from svmviz.decks.reader.parts import Mistake, Part, Section
from svmviz.decks.reader.scenes import Block, has_own_points, read_value, scene_of
from svmviz.decks.reader.sections import sections_of
from svmviz.decks.slide import TITLE, Slide
from svmviz.decks.values import Values
from svmviz.decks.varying import example_of
from svmviz.document.settings import NOTATION, Settings
from svmviz.katex.checking import checker
from svmviz.lessons import LESSONS

VERSION = 1  # of the format, and of the JSON that browsers store
# No later slide keeps these.
OF_THE_SLIDE = {"ask", "about", "vary", "reveal", "picture", "lesson", "steps"}
_OF_THE_SVM = ("model", "margins", "support", "alpha")  # the stages that show the fit
_LABEL = re.compile(r"\$\$ ?\{#(eq-[\w-]{1,80})")
_QUOTATION = re.compile("“.*”", re.DOTALL)
_PUBLIC = ("text", "solution")
_WORDS = (*_PUBLIC, "notes")


class _Hidden(Mistake):
    """The scene of a hidden slide, which no later one may show."""


@dataclass
class Deck:
    name: str  # in an address
    title: str = ""
    slides: list[Slide] = field(default_factory=list)
    images: dict[str, str] = field(default_factory=dict)  # as data addresses, by their files' names
    mistakes: list[str] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        slides = [slide.to_json() for slide in self.slides]
        slots = [slide.slot for slide in self.slides]
        return {"version": VERSION, **vars(self), "slides": slides, "slots": slots}


def slug(words: str) -> str:
    return "-".join(re.findall(r"\w+", unicodedata.normalize("NFC", words).lower()))[:80]


def read_deck(files: Files, prefix: str = "") -> Deck:
    """Raises a UserError only if there is no deck at all. Its name is `prefix` and the file's."""
    source = source_of(decoded(files.markdown(), None)[0], files.main)
    title, (head, *sections) = sections_of(source)
    count = sum(not section.hidden for section in sections)
    if not count:
        why = [*source.mistakes, *head.mistakes, "A line that starts with ## begins one."][0]
        raise UserError(f"“{files.main}” has no slide. {why}")
    if count > MAX_SLIDES:
        raise UserError(f"The deck has {count:,} slides; the limit is {MAX_SLIDES}.")
    stem = Path(files.main).stem
    reader = _Reader(Deck(prefix + (slug(stem) or "deck"), stem[:200]), files, [head, *sections])
    reader.read_front(source.front)
    reader.deck.title = title[:200] or reader.deck.title
    reader.deck.mistakes += map(str, source.mistakes)
    head.heading = reader.deck.title
    reader.deck.mistakes += map(str, reader.read_macros(head)[:20])
    if not head.is_empty:
        reader.add(head)
    for section in sections:
        section.mistakes += reader.read_macros(section)
        reader.add(section)
    return reader.deck


class _Reader:
    def __init__(self, deck: Deck, files: Files, sections: list[Section]) -> None:
        self.deck, self.files = deck, files
        self.course = Settings()  # it has the deck's notation
        self.definitions, self.macros = "", dict[str, Macro]()
        self.scene: Slide | Mistake | None = None  # the latest, or what spoilt it
        self.values = 0
        # For the formulas of all slides. Macros must not make a small deck slow to read.
        self.room = min(
            2 * limits.MAX_SLIDE_FORMULAS + 3 * len(files.markdown()), limits.MAX_DECK_FORMULAS
        )
        shown = (section.parts for section in sections if not section.hidden)
        texts = (parts[name].text for parts in shown for name in parts if name in _PUBLIC)
        labels = dict.fromkeys(label for text in texts for label in _LABEL.findall(text))
        self.equations = tuple(labels)[: limits.MAX_EQUATIONS]

    @cached_property
    def objection(self) -> Callable[[str, bool], str]:
        return cache(checker())

    def read_front(self, front: dict[str, tuple[int, str]]) -> None:
        """Other programs' keys, such as the author, are passed over."""
        for name, (number, value) in front.items():
            try:
                if name == "title":
                    self.deck.title = TITLE.read(name, value)
                elif name == "svmviz-deck" and value != str(VERSION):
                    raise UserError(f"This svmviz reads decks of version {VERSION}. Update it.")
                elif name in NOTATION:
                    self.course = replace(self.course, **{name: read_value(name, value)})
            except UserError as error:
                self.deck.mistakes.append(str(Mistake(number, error)))

    def read_macros(self, section: Section) -> list[Mistake]:
        """They hold from this slide on."""
        mistakes = []
        for part in section.macros:
            text = " ".join(re.sub(r"(?<!\\)%.*", "", part.text).split())  # without its comments
            try:
                if len(self.definitions) + len(text) >= MAX_TEXT:
                    raise UserError(f"The macros pass the limit of {MAX_TEXT:,} characters.")
                self.macros |= macros_in(text)
                self.definitions += f"{text}\n"
            except UserError as error:
                mistakes.append(Mistake(part.start, error))
        return mistakes

    def add(self, section: Section) -> None:
        mistakes = section.mistakes
        if section.hidden:
            self.deck.mistakes += map(str, mistakes[:20])
            if section.parts.keys() & {"scene", "points"}:
                self.scene = _Hidden(section.line, "")
            return
        named: dict[str, Callable[[str], str]] = {}
        try:
            slide = self._shown(section)
        except Mistake as mistake:
            slide = Slide()
            named = dict.fromkeys(_WORDS, lambda name: "?")  # it may have been meant to vary
            mistakes += [] if mistake in mistakes else [mistake]
        heading = " ".join(section.heading.split())[:200]
        title = self._check(Part(section.line, {section.line: heading}), mistakes, True)[1]
        covert: list[Mistake] = []
        if slide.vary:
            values = Values(slide)
            named = dict.fromkeys(_WORDS, values.of_solution) | {"text": values.of_question}
        texts = {
            name: self._check(section.parts.get(name, Part(0)), found, values=named.get(name))[0]
            for name, found in (("text", mistakes), ("solution", covert), ("notes", covert))
        }
        # They are shown at once and to the room, so they quote nothing of these two parts.
        mistakes += [Mistake(each.line, _QUOTATION.sub("“…”", each.cause)) for each in covert]
        choices = [self._check(part, mistakes, True)[0] for part in section.choices[:MAX_CHOICES]]
        ordered = sorted(mistakes, key=lambda each: each.line)
        said = list(dict.fromkeys(str(each)[:1000] for each in ordered))[:20]
        self.deck.mistakes += said
        self.deck.slides.append(
            replace(
                slide,
                deck=self.deck.name,
                id=self._id(section),
                title=title.strip()[:200] or f"Slide {len(self.deck.slides) + 1}",
                heading=heading,
                text=texts["text"],
                solution=texts["solution"] if slide.reveal else "",
                notes=texts["notes"],
                choices=tuple(choices) if "choice" in slide.parts else (),
                macros=needed(self.definitions, (heading, *texts.values(), *choices)),
                equations=self.equations
                if any("eq-" in t for t in (*texts.values(), *choices))
                else (),
                incremental=section.incremental,
                mistakes=tuple(said),
            )
        )

    def _id(self, section: Section) -> str:
        """It is never a number, which in an address counts the slides."""
        name = re.sub(r"[^\w-]", "-", section.id[:80]) or slug(section.heading)
        name = name if name.strip("0123456789") else f"slide-{name}".rstrip("-")
        taken = {slide.id for slide in self.deck.slides}
        names = (f"{name}-{k}" if k > 1 else name for k in range(1, MAX_SLIDES + 3))
        return next(each for each in names if each not in taken)

    def _check(
        self,
        part: Part,
        mistakes: list[Mistake],
        inline: bool = False,
        values: Callable[[str], str] | None = None,
    ) -> tuple[str, str]:
        """Its Markdown, and its words alone. Its images go into the deck."""
        rows, text = part.rows, re.sub(r"\n{3,}", "\n\n", part.text)
        if len(text) > MAX_TEXT:
            cause = f"This text has {len(text):,} characters; the limit is {MAX_TEXT:,}."
            mistakes.append(Mistake(part.start, cause))
        if not text or len(text) > MAX_TEXT:
            return "", ""
        formulas = Formulas(self.macros, min(self.room, limits.MAX_SLIDE_FORMULAS), values)
        found = rendered(part.text, formulas, self.equations, inline)
        self.room = max(self.room - formulas.spent, 0)
        causes = found.mistakes
        for line, latex, display in found.formulas:
            if objection := self.objection(latex, display):
                causes.append((line, f"In the formula “{latex.strip()[:40]}”: {objection}"))
        for line, name in found.images:
            try:
                self.deck.images[name] = self.deck.images.get(name) or self.files.image(name)
            except UserError as error:
                causes.append((line, str(error)))
        mistakes += [Mistake(abs(rows[min(at, len(rows) - 1)][0]), cause) for at, cause in causes]
        return without_comments(text), found.plain

    def _shown(self, section: Section) -> Slide:
        """The slide without its words."""
        block = Block(section)
        section.mistakes += block.mistakes.values()
        if section.spoilt:
            self.scene = section.spoilt
            raise section.spoilt
        if "lesson" in block.values:
            return self._lesson(block)
        slide = self._scene(section, block)
        if block.mistakes:  # a misspelt question must not show its answer
            raise next(iter(block.mistakes.values()))
        slide = replace(_with_question(slide, section, block), right=tuple(section.right))
        self.values += slide.data.X.size if slide.data else 0
        if self.values > MAX_DECK_VALUES:
            cause = f"The deck's points pass the limit of {MAX_DECK_VALUES:,} values."
            raise Mistake(section.line, cause)
        return slide

    def _lesson(self, block: Block) -> Slide:
        name, steps = block.values["lesson"], block.values.get("steps", ())
        if others := sorted(block.values.keys() - {"lesson", "steps"}):
            raise block.mistake(others[0], f"A lesson has its own scene, so omit {others[0]}.")
        if not name or max(steps, default=0) > len(LESSONS[name].steps):
            count = len(LESSONS[name].steps) if name else 0
            raise block.mistake("steps", f"The lesson “{name}” has {count} steps.")
        return Slide(settings=self.course, lesson=name, steps=tuple(sorted(set(steps))))

    def _scene(self, section: Section, block: Block) -> Slide:
        if spoiling := [each for name, each in block.mistakes.items() if name not in OF_THE_SLIDE]:
            self.scene = spoiling[0]
            raise spoiling[0]
        own, before = has_own_points(section, block), self.scene
        changes = own or block.values.keys() - OF_THE_SLIDE
        if not changes and (before is None or not block.values.get("picture", not section.divider)):
            return Slide(settings=self.course)
        if isinstance(before, Mistake) and not own:
            why = "which is hidden, at" if isinstance(before, _Hidden) else "with the mistake in"
            cause = f"This slide keeps the scene before it, {why} line {before.line}."
            raise Mistake(section.line, cause)
        try:
            kept = before if isinstance(before, Slide) else None
            self.scene = scene_of(section, block, kept, self.course, self.files)
        except UserError as error:
            self.scene = error if isinstance(error, Mistake) else block.mistake("", error)
            raise self.scene from None
        return self.scene if block.values.get("picture", True) else Slide(settings=self.course)


def _with_question(slide: Slide, section: Section, block: Block) -> Slide:
    """Its `reveal` is made whole, and the solver is asked whether the question has an answer."""
    ask = block.values.get("ask", "choice" if section.choices else "")
    slide = replace(slide, ask=ask, about=block.values.get("about", ""))
    slide = replace(slide, vary=block.values.get("vary", False))
    computed = [part for part in slide.parts if part != "choice"]
    if section.choices and "choice" not in slide.parts:
        raise block.mistake("ask", 'A slide with choices needs "choice" in its ask, or no ask.')
    if "choice" in slide.parts and not (section.right and 2 <= len(section.choices) <= MAX_CHOICES):
        cause = f"Give 2 to {MAX_CHOICES} choices as - [ ], and mark the right one as - [x]."
        raise Mistake(section.choices[0].start if section.choices else section.line, cause)
    if computed and not slide.picture:
        raise block.mistake("ask", "This question needs points, and there are none before it.")
    if slide.about and not computed:
        raise block.mistake("about", "about names the line that a question is about, so give ask.")
    drawn = _stages(slide, block.values.get("reveal"))
    solved = "solution" in section.parts or slide.vary or (ask and not drawn)
    slide = replace(slide, reveal=(*drawn, *(["solution"] if solved else [])))
    if computed and slide.data:
        try:
            question_of(slide, slide.exercise.context).key()
        except UserError as error:
            raise block.mistake("ask", error) from None
    try:
        if slide.vary:
            variant_for(example_of(slide), "")
    except UserError as error:
        raise block.mistake("vary", f"This slide cannot vary. {error}") from None
    return slide


def _stages(slide: Slide, named: Sequence[str] | None) -> list[str]:
    """Those that add to the picture. A question about a given classifier starts with its answer."""
    parts = {*slide.parts}
    given = bool(slide.settings.line.strip() and parts - {"line", "alpha", "choice"})
    usual = ["model"] if parts else []
    if parts - {"choice", "class"}:
        usual += ["margins", "support", *(["alpha"] if "alpha" in parts else [])]
    if given and not parts & {"line", "alpha"}:
        usual = []
    stages = [stage for stage in (usual if named is None else named) if stage in _OF_THE_SVM]
    stages = ["answer", *stages] if given else stages or (["model"] if parts - {"choice"} else [])
    return list(dict.fromkeys(stages)) if slide.picture else []
