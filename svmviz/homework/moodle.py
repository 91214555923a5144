"""Moodle XML: a category for each slide, and a cloze question for each variant."""

import base64
from collections.abc import Iterator, Sequence
from html import escape
from xml.etree.ElementTree import Element

from svmviz.decks.reader.deck import Deck
from svmviz.homework.files import Images, node, xml
from svmviz.homework.problems import Assignment, Gap, Problem

# A box is as wide as its longest answer. This wrong one is longer than any right one.
WIDTH = "~%0%9999999999999:0"
# In a gap, ~ parts the options and has no escape, and a backslash would escape what follows.
_IN_A_GAP = str.maketrans({"}": r"\}", "#": r"\#", "~": "∼", "\\": "∖"})


def moodle_xml(deck: Deck, assignments: Sequence[Assignment]) -> bytes:
    return xml(node("quiz", *(q for each in assignments for q in _questions(deck, each))))


def _questions(deck: Deck, assignment: Assignment) -> Iterator[Element]:
    # Within a name, Moodle takes two slashes for one. A name must not start or end with one.
    names = (name.strip("/ ").replace("/", "//") for name in (deck.title, assignment.title))
    path = "/".join(["$course$", "top", *(escape(name, False) or "svmviz" for name in names)])
    yield node("question", node("category", node("text", path)), type="category")
    for number, problem in enumerate(assignment.problems, 1):
        yield _question(deck, assignment, problem, number)


def _question(deck: Deck, assignment: Assignment, problem: Problem, number: int) -> Element:
    shown, later = (Images("@@PLUGINFILE@@/", deck.images) for _ in range(2))
    statement = problem.statement(shown.medium, shown.add(problem.picture.encode()))
    gaps = (f"<p>{_inert(escape(g.label))}: {_gap(assignment, g)}</p>" for g in problem.gaps)
    text = _inert(statement + assignment.instructions) + "".join(gaps)
    return node(
        "question",
        node("name", node("text", escape(f"{assignment.title}, variant {number}", False))),
        _html("questiontext", text, shown),
        _html("generalfeedback", problem.solution(later.medium), later),
        type="cloze",
    )


def _inert(markup: str) -> str:
    """A brace in the lecturer's words could start a gap. A browser reads this as the same."""
    return markup.replace("{", "&#123;")


def _gap(assignment: Assignment, gap: Gap) -> str:
    if not gap.options:
        right = f"{assignment.decimal(gap.value)}:{assignment.tolerance:f}"
        return f"{{1:NUMERICAL:={right}{WIDTH}}}"
    # Moodle undoes one escaping of an option, and shows the rest as HTML.
    texts = (escape(escape(text, False), False).translate(_IN_A_GAP) for text in gap.options)
    options = "~".join(f"{'=' * (k in gap.right)}<span>{x}</span>" for k, x in enumerate(texts))
    return f"{{1:{'MULTIRESPONSE_H' if gap.several else 'MULTICHOICE_H'}:{options}}}"


def _html(tag: str, markup: str, images: Images) -> Element:
    files = (
        node("file", base64.b64encode(content).decode(), name=name, path="/", encoding="base64")
        for content, name in images.names.items()
    )
    return node(tag, node("text", markup), *files, format="html")
