"""Whatever a deck holds, only a UserError comes out, and the markup has only our own elements."""

import random
from contextlib import suppress

import pytest
from bs4 import BeautifulSoup

from svmviz.core.errors import UserError
from svmviz.decks.formulas import Formulas
from svmviz.decks.macros import macros_in
from svmviz.protocol.decks import slide_opening
from tests.decks.writing import deck_of

MARKDOWN = [
    *"\n\n\n\n    \t`$|[]{}()<>#*_-=:^~\\\"'@!%&.,;0a\0\r\x0c\x85\u2028é",
    *("\n## ", "\n# ", "\n---\n", "\n:::\n", "\n::: notes\n", "\n::: solution\n", "\n::: {"),
    *("\n```\n", "\n```scene\n", "\n```points\n", "\n```{solution}\n", "\n~~~", "\n\n", "$$"),
    *("\n- ", "\n- [x] ", "\n- [ ] ", "\n> ", "\n1. ", "\n|-|-|\n", "\n. . .\n", "\n???\n"),
    *("[^a]", "\n[^a]: ", "^[", "![", "](a)", "\n[a]: b", "]{.a}", "{#eq-a}", "@eq-a", "Note:"),
    *("<!--", "-->", "\n<details>", "</details>", "<b>", "</b>", "<br>", '<a onclick="a">'),
    *(
        "\n\\def\\a{",
        "\n\\newcommand{\\a}[1][",
        "\\a",
        "\\(",
        "\\)",
        "\\[",
        "\\]",
        "\\begin{align}",
    ),
    *("\\end{align}", "\n::: incremental\n", '\n::: {.aside title="', "\n:class: dropdown\n"),
]
LATEX = [*"{{}}[]#%&^_ \n$1a*", "#1", "#2", "\\", "\\\\", "\\a", "\\b", "\\def", "\\newcommand"]
LATEX += ["\\begin", "\\end", "{align}", "\\mathbb", "\\tag", "\\frac", "\\DeclareMathOperator"]
KEYS = ["C", "label", "axes", "camera", "held", "scaling", "steps", "classes", "ask", "n", "task"]
KEYS += ["lesson", "view", "queries", "features", "reveal", "dataset", "hide", "Cs", "controls"]
VALUES = ["1", "-1", "1e999", "nan", f"0x{'f' * 400}", '""', '"1/0"', "[]", "[[1, 2], [1, 2]]"]
VALUES += ["true", "{}", "{center = 1}", "2020-01-01", '["a", 1]', "[0.5]", '"line"', '"xor"']
CELLS = ["1", "2", "-1", "1/0", "1e999", "nan", "", "+", "-", "a", '"', "name", "weight", "class"]
FRONTS = ["", "---\nformat: a\n---\n", "---\nmarp: true\n---\n", "---\noutput: xaringan\n---\n"]
ATTRIBUTES = {"class", "data-latex", "data-display", "data-pause", "data-file", "alt", "start"}


def opened(text):
    """Each slide's markup. A deck that has been read opens without any error."""
    try:
        slides = deck_of(text).slides
    except UserError:
        return []
    lessons = (slide_opening(slide.to_json())["layout"]["lesson"] for slide in slides)
    return [each["slide"]["heading"] + each["steps"][-1]["html"] for each in lessons]


@pytest.mark.parametrize("seed", range(3))
def test_markdown(seed):
    chance, count = random.Random(seed), 0
    for _ in range(200):
        soup = "".join(chance.choices(MARKDOWN, k=chance.randrange(1, 40)))
        for markup in opened(chance.choice(FRONTS) + chance.choice(["## A\n", ""]) + soup):
            count += 1
            for tag in BeautifulSoup(markup, "html.parser").find_all():
                assert tag.attrs.keys() <= ATTRIBUTES, soup
    assert count > 100


def test_no_markup_before_them_makes_notes_show():
    """But for a block of code that is closed after them, which nothing here is."""
    chance = random.Random(4)
    for _ in range(300):
        soup = "".join(chance.choices(MARKDOWN, k=chance.randrange(20)))
        text = f"{chance.choice(FRONTS)}## A\n{soup}\n::: notes\nSECRET\n## B\nSECRET\n:::"
        assert "SECRET" not in "".join(opened(text)), text


def test_macros_and_formulas():
    chance, count = random.Random(0), 0
    for _ in range(3000):
        body, latex = ("".join(chance.choices(LATEX, k=chance.randrange(8))) for _ in range(2))
        with suppress(UserError):
            macros_in(latex)
        with suppress(UserError):
            Formulas(macros_in(rf"\newcommand\a[2][b]{{{body}}}")).prepared(latex, True)
            count += 1
    assert count > 300


@pytest.mark.parametrize("seed", range(2))
def test_scenes_and_points(seed):
    chance = random.Random(seed)
    for _ in range(150):
        scene = "".join(f"{key} = {chance.choice(VALUES)}\n" for key in chance.sample(KEYS, 1))
        width = chance.randrange(1, 5)
        rows = "".join(",".join(chance.choices(CELLS, k=width)) + "\n" for _ in range(4))
        assert opened(f"## A\n```scene\n{scene}```\n## B\n```points\n{rows}```")
