"""Pandoc's and Quarto's Markdown: where slides start, what shows, and what is a mistake."""

import pytest
from bs4 import BeautifulSoup

from svmviz.decks.reader.deck import read_deck
from svmviz.decks.reader.files import dropped
from tests.decks.asking import ask
from tests.decks.writing import deck_of, png


def page(text, slide=0):
    deck = deck_of(f"## A\n{text}", **{"my street.png": png()})
    assert deck.mistakes == []
    return BeautifulSoup(ask("sheet", slide=deck.slides[slide].to_json())["text"], "html.parser")


def formulas(text):
    return [each["data-latex"].strip() for each in page(text).find_all("sv-tex")]


@pytest.mark.parametrize(
    ("name", "text", "title", "slides"),
    [
        ("a.md", "# Week\n## A\n# Part\n## B", "Week", ["A", "Part", "B"]),
        ("a.md", "# Week\nHello\n## A", "Week", ["Week", "A"]),
        ("a.md", "# Week\n\n---\n\n## A\n\n---\n\nMore\n\nUnder\n---", "Week", ["Week", "A"]),
        ("a.md", "---\ntitle: Week 6: margins\n---\n# A\n# B", "Week 6: margins", ["A", "B"]),
        ("a.md", "A\n---\nText\n\nB\n---", "a", ["A", "B"]),
        ("a.md", "% Week\n% Me\n\n## A", "Week", ["A"]),
        ("a.md", "## A\n```python\n## comment\n# too\n```\n> ## quoted", "a", ["A"]),
        (
            "a.md",
            "---\nmarp: true\n---\n# A\n## Sub\n\n---\n\n# B\n\n---\nC",
            "a",
            ["A", "B", "Slide 3"],
        ),
        ("a.qmd", "---\ntitle: >\n  Week\n  four\n...\n# Part\n## A", "Week four", ["Part", "A"]),
        (
            "a.qmd",
            "## A {.smaller}\n\n---\n\nText\n\n---\n\n## {a, b}",
            "a",
            ["A", "Slide 2", "{a, b}"],
        ),
        ("a.Rmd", "```{r setup, include=FALSE}\nlibrary(x)\n```\n## A {-}", "a", ["A"]),
    ],
)
def test_where_slides_start(name, text, title, slides):
    deck = read_deck(dropped({name: text.encode()}))
    assert (deck.mistakes, deck.title, [s.title for s in deck.slides]) == ([], title, slides)


def test_a_heading_has_its_address_among_any_attributes():
    deck = deck_of('## A {.smaller #first background="a b"}\n## B {.smaller}')
    assert [slide.id for slide in deck.slides] == ["first", "b"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It costs $5 or $10, or $5–$10.", []),
        ("It costs 5$ or 10$, in \\$.", []),
        ("It costs $500, so $C$ is large.", ["C"]),
        ("A fine of $5 ($-C$) and $2x$.", ["-C", "2x"]),
        (r"Labels $\pm$1 in a 2$\times$2 table", [r"\pm", r"\times"]),
        ("With spaces: $ x + 1 $, and $2 + y $.", ["x + 1", "2 + y"]),
        (r"So $a \text{ for all $i$}$ holds", [r"a \text{ for all $i$}"]),
        ("`$HOME` and `$PATH`", []),
        ("We minimise\n$$\na\n+ b\n- c\n=\nd\n$$\nover all.", ["a + b - c = d"]),
        ("- Item\n  $$\n  a\n  + b\n  $$\n- Next", ["a + b"]),
        ("$$\na\n\nb\n$$", ["a b"]),
        ("```math\na\n```", ["a"]),
        ("Text\n\\begin{equation}\na\n- b\n\\end{equation}", ["a - b"]),
        ("| Cost ($) | Gain ($) |\n|--|--|\n| $5 | $|x|$ |\n| $\\|w\\|$ | $6 |", ["|x|", r"\|w\|"]),
    ],
)
def test_which_dollars_hold_a_formula(text, expected):
    assert formulas(text) == expected


def test_a_bar_in_a_formula_ends_no_cell():
    cells = page("| K | Use |\n|--|--|\n| $e^{-|x-z|}$ | `a|b` \\| c |").find_all("td")
    assert [cell.text for cell in cells] == ["", "a|b | c"]


def test_labelled_equations_are_numbered_through_the_deck():
    text = "$$a$$ {#eq-a}\n\nSee @eq-b.\n\n$$b$$\n## B\n$$\nc\n$$ {#eq-b}"
    assert formulas(text) == [r"a\tag{1}", "b"]
    assert "See Equation\xa02." in page(text).text
    assert page(text, 1).find("sv-tex")["data-latex"] == r"c\tag{2}"


@pytest.mark.parametrize(
    ("text", "markup"),
    [
        ("[a *b*]{.alert}", '<span class="sv-span-alert">a <em>b</em></span>'),
        ('[a]{onclick="x" style="color: red"}', "<span>a</span>"),
        ("a<br>b <sub>2</sub> H~2~O 2^10^", "a<br/>b <sub>2</sub> H<sub>2</sub>O 2<sup>10</sup>"),
        (
            "x^2+y^2, <w, x> and {a, b} in C:\\Users",
            "x^2+y^2, &lt;w, x&gt; and {a, b} in C:\\Users",
        ),
        ("`a`{.python} `<!-- b -->`", "<code>a</code> <code>&lt;!-- b --&gt;</code>"),
        ("![b](my street.png){.r-stretch}", '<img alt="b" data-file="my street.png"/>'),
        ("(a) one\n(b) two", "(a) one<br/>\n(b) two"),
        ('::: {.content-visible when-format="revealjs"}\na\n:::', "a"),
        ("> [!NOTE]\n> a", "<strong>Note.</strong>\na"),
        ("| a |\n|---|\n\n: Kernels {#tbl-k}", "Kernels"),
    ],
)
def test_what_a_sentence_shows(text, markup):
    assert page(text).p.decode_contents() == markup


def test_footnotes_and_links_find_their_text_anywhere_in_the_deck():
    text = "One[^v] two^[Cortes] [here][s]\n## B\n[^v]: Vapnik\n\n    1995\n\n[s]: https://a.org"
    shown = page(text)
    assert [mark.text for mark in shown.find_all("sup")] == ["1", "2"]
    assert [note.text.split() for note in shown.find_all("li")] == [["Vapnik", "1995"], ["Cortes"]]
    assert shown.a["href"] == "https://a.org"
    assert page(text, 1).text == ""


@pytest.mark.parametrize(
    ("text", "clicks"),
    [
        ("a\n\n. . .\n\nb\n\nc\n\n. . .\n\nd", {"b": 1, "c": 1, "d": 2}),
        ("::: incremental\n- a\n- b\n:::\n\n- c", {"a": 1, "b": 2}),
        ("::: fragment\na\n:::\nb [c]{.fragment}", {"a": 1, "c": 2}),
        ("## B {.incremental}\n- a\n\n::: nonincremental\n- b\n:::", {"a": 1}),
    ],
)
def test_the_click_that_each_part_waits_for(text, clicks):
    waiting = page(text, -1).select("[data-pause]")
    assert {each.text.strip(): int(each["data-pause"]) for each in waiting} == clicks


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('<img src="a.png">', "no HTML"),
        ('<div align="center">', "no HTML"),
        ("a[^lost]", "footnote"),
        ("[@vapnik]", "bibliography"),
        ("@fig-a", "Only equations"),
        ("@eq-lost", "No equation"),
        ("{{< include a.qmd >}}", "shortcode"),
        ("\\textbf{a}", "between dollars"),
        ("$$ a", "not closed"),
        ("{.smaller}", "belong to nothing"),
        ("+---+---+\n| a | b |", "table"),
        ("---- ----", "table"),
        (": a definition", "definitions"),
        (".pull-left[", ":::"),
        ("```{python}\n1\n```", "does not run"),
        (":::", "closes nothing"),
    ],
)
def test_other_markup_is_a_mistake_with_its_line(text, words):
    first = deck_of(f"## A\n::: notes\nOne\nTwo\n:::\nText\n\n{text}").mistakes[0]
    assert first.startswith("Line 8: ")
    assert words in first


def test_a_cell_too_many_is_not_lost_in_silence():
    (mistake,) = deck_of("## A\n| a |\n|---|\n| 1 | 2 |").mistakes
    assert mistake.startswith("Line 4: This row has more cells")
