"""What may be private is hidden, or is a mistake and is hidden too."""

import base64
import random

import pytest

from svmviz.site.decks import published
from tests.decks.asking import about
from tests.decks.writing import POINTS, deck_of, png
from tests.unpacking import unpack

SCENE = f'```scene\nC = inf\nask = "line"\n```\n```points\n{POINTS}```\n'
NOTES = [
    "::: notes\nSay hello.\n\n## Timing\nSECRET\n:::",
    "::: notes\n# SECRET\n\n---\n\nSECRET\n:::",
    "::: {.notes}\n::: callout-tip\nSECRET\n:::\nSECRET\n:::",
    "::: notes\n```\n:::\n```\nSECRET\n:::",
    "::: notes\n$$ x\n\nSECRET $$\n:::",
    "::: Notes :::\nSECRET\n::::::",
    "- Item\n\n    ::: notes\n    SECRET\n    :::",
    "- Item\n  ::: notes\n  SECRET\n  :::",
    "> ::: notes\n> SECRET\n> :::",
    "Text\n      ::: notes\n      SECRET\n      :::",
    "| a |\n|---|\n| 1 |\n::: notes\nSECRET\n:::",
    "::: solution\nOpen\n\n::: notes\nSECRET\n:::\n:::",
    '<aside class="notes">\n\n## SECRET\n\nSECRET\n</aside>',
    '<aside class="notes">SECRET</aside>',
    "```{notes}\nSECRET\n```",
    "::: notes\nSee[^a]\n:::\n\n[^a]: SECRET",
    "::: notes\n```points\nSECRET,class\n1,+\n2,-\n```\n:::",
    "???\nSECRET",
]
HIDDEN = [
    "<!-- SECRET\n\n## SECRET\n-->",
    "Text <!-- SECRET --> goes on",
    "::: hidden\nSECRET\n:::",
    "::: {.hidden}\n$$\\newcommand{\\a}{SECRET}$$\n:::",
    "::: {.content-hidden}\n## SECRET\n:::",
    '::: {.content-visible when-format="pdf"}\nSECRET\n:::',
    '::: {.content-hidden when-format="revealjs"}\nSECRET\n:::',
    '<div style="display: none">\nSECRET\n</div>',
    "```{r, include=FALSE}\nSECRET\n```",
    "```{python}\n#| include: false\nSECRET\n```",
    '## SECRET {visibility="hidden"}\nSECRET\n![](a.png)',
    "## SECRET {.hidden}\nSECRET",
    "## SECRET {.speaker-notes}\nSECRET",
    '## SECRET\n<!-- .slide: data-visibility="hidden" -->\nSECRET',
    "[^unused]: SECRET",
]
REPORTED = [
    "::: nots\nSECRET\n\n## SECRET\n:::",
    "::: {.notes\nSECRET\n:::",
    ":::spoiler\nSECRET\n:::",
    "::: {.fragment .answer}\nSECRET\n:::",
    '::: {.content-visible when-profile="teacher"}\nSECRET\n:::',
    "Text ::: notes SECRET :::",
    ":: notes\nSECRET\n:::",
    "Text [SECRET\nSECRET]{.notes}",
    'Text <span class="answer">SECRET</span>',
    "Text <details>SECRET</details>",
    "\\note{SECRET\n\nSECRET}",
    "\\begin{solution}\nSECRET\n\\end{solution}",
    "> [!answer]- SECRET\n> SECRET",
    "??? solution\n    SECRET",
    "^ SECRET",
    '### SECRET {visibility="hidden"}\nSECRET',
    "### Timing {#timing .notes}\nSECRET",
    "SECRET\n{: .notes}",
    "<div class='notes'>\n<div>SECRET</div>\nSECRET</div>",
    '::: {.nots title="SECRET"}\nSECRET\n:::',
    "::: notes\n$SECRET^$ ![](SECRET.png) [@SECRET]\n:::",
    "%% SECRET %%",
    "```{r, echo=FALSE}\nSECRET\n```",
    "```{exercise-answer}\nSECRET\n```",
    "```python\nSECRET\n::: notes\n## SECRET\n:::\nSECRET",
]
SOLUTIONS = [
    '::: {.callout-tip collapse="True"}\nSECRET\n:::',
    "::: {.callout-tip collapse=true}\n## SECRET\n\n## SECRET\n:::",
    "```{solution} width\n:class: dropdown\nSECRET\n```",
    "```{admonition} Answer\n:class: dropdown\nSECRET\n```",
    "```{solution-start} a\n```\nSECRET\n```{solution-end}\n```",
    ":::{solution} width\nSECRET\n:::",
    ":::{admonition} Answer\n:class: dropdown\nSECRET\n:::",
    "<details><summary>Solution</summary>\n\nSECRET\n\n</details>",
    "<details>\n<summary>Solution</summary>\nSECRET</details>",
    "<details><summary>Solution</summary>SECRET</details>",
]


def around(block):
    return deck_of(f"## First\nOpen\n\n{block}\n\n## Last\nOpen", **{"a.png": png()})


def public(deck):
    return str([slide.to_json() | {"notes": ""} for slide in deck.slides]) + deck.title


@pytest.mark.parametrize("block", NOTES)
def test_notes_are_only_for_the_key(block):
    deck = around(block)
    assert (deck.mistakes, [slide.title for slide in deck.slides]) == ([], ["First", "Last"])
    assert "SECRET" in deck.slides[0].notes
    assert b"SECRET" not in published(deck, read_out)


@pytest.mark.parametrize("block", HIDDEN)
def test_what_is_hidden_is_nowhere(block):
    deck = around(block)
    assert (deck.mistakes, [slide.title for slide in deck.slides]) == ([], ["First", "Last"])
    assert "SECRET" not in str(deck.to_json())
    assert deck.images == {}


@pytest.mark.parametrize("block", REPORTED)
def test_what_is_not_understood_is_a_mistake_and_does_not_show(block):
    deck = around(block)
    assert deck.mistakes[0].startswith(("Line 4: ", "Line 5: "))
    assert [slide.text for slide in deck.slides] == ["Open", "Open"]
    assert "SECRET" not in public(deck)


@pytest.mark.parametrize("block", SOLUTIONS)
def test_other_tools_solutions_wait_for_the_reveal(block):
    deck = around(block)
    first, _ = deck.slides
    assert (deck.mistakes, first.text, first.reveal) == ([], "Open", ("solution",))
    assert "SECRET" in first.solution
    assert not {*"<`:"} & {*first.solution}


@pytest.mark.parametrize(
    "opening", ["::: notes", "::: nots", "<!--", "```{notes}", '<aside class="notes">']
)
def test_notes_that_are_left_open_hide_all_that_follows(opening):
    deck = around(f"{opening}\nSECRET\n\n## SECRET\nSECRET")
    assert deck.mistakes[0].startswith("Line 4: ")
    assert "SECRET" not in str(deck.to_json())


def test_no_mixture_of_blocks_shows_what_one_of_them_hides():
    chance = random.Random(26)
    others = ["## More", "- [x] a\n- [ ] b", "::: callout-tip\nOpen\n:::", ". . .", "$$\nx\n$$"]
    blocks = [*NOTES, *HIDDEN, *REPORTED[:-1], *others * 4]
    for _ in range(150):
        text = "\n\n".join(chance.choices(blocks, k=5))
        assert "SECRET" not in public(around(text)), text


@pytest.mark.parametrize(
    ("front", "notes"),
    [("output: xaringan::moon_reader", "???\n"), ("revealOptions: {}", "Note: ")],
)
def test_notes_run_to_the_next_rule_where_rules_cut_the_slides(front, notes):
    deck = deck_of(f"---\n{front}\n---\n## A\nOpen\n{notes}SECRET\n## SECRET\nSECRET\n---\n## B")
    assert (deck.mistakes, [slide.title for slide in deck.slides]) == ([], ["A", "B"])
    assert deck.slides[0].notes.count("SECRET") == 3


def test_xaringans_excluded_slide_is_left_out():
    deck = deck_of("---\noutput: xaringan\n---\n# A\n---\nexclude: true\n\n# SECRET\n---\n# B")
    assert [slide.title for slide in deck.slides] == ["A", "B"]


def test_a_paragraph_that_starts_with_note_stays_unless_the_deck_may_be_reveal_mds():
    assert deck_of("## A\nNote: it is convex.\n## B").slides[0].text == "Note: it is convex."
    ruled = "## A\nNote: SECRET\n\n---\n\n## B"
    assert "SECRET" not in public(deck_of(ruled))
    assert deck_of(ruled).mistakes[0].startswith("Line 2: In reveal-md")
    assert deck_of(f"---\nsvmviz-deck: 1\n---\n{ruled}").slides[0].text == "Note: SECRET"


@pytest.mark.parametrize(
    "scene",
    [
        '```scen\nask = "margin"\n```',
        '```\nask = "margin"\n```',
        '```toml\nask = "margin"\n```',
        '``scene\nask = "margin"\n``',
        'ask = "margin"',
        '::: scene\nask = "margin"\n:::',
        '```scene\nask = "margin"',
        '```scene\nC = 1\n```\n```scene\nask = "margin"\n```',
        '```scene\nask = "margin"\n```\n```point\nx,class\n1,+\n2,-\n```',
    ],
)
def test_a_broken_scene_does_not_show_the_fit(scene):
    deck = deck_of(f"## First\n{SCENE}## How wide?\n{scene}\n## Next")
    assert deck.slides[1].mistakes
    for slide in deck.slides[1:]:
        assert about(slide, "frame")["frame"]["main"]["marks"] == []


def test_no_slide_keeps_the_points_of_a_hidden_one():
    deck = deck_of(f'## Exam {{visibility="hidden"}}\n{SCENE}## Next')
    assert deck.slides[0].data is None
    assert "which is hidden" in deck.mistakes[0]


def test_the_site_has_no_macro_that_only_the_notes_use():
    deck = deck_of("\\def\\a{SECRET}\n\\def\\b{Open}\n## A\n$\\b$\n::: notes\n$\\a$\n:::")
    assert "SECRET" in deck.slides[0].macros
    assert b"Open" in published(deck, read_out)
    assert b"SECRET" not in published(deck, read_out)


def read_out(replies):
    """In the place of their address, so that what they say is searched too."""
    return str([unpack(base64.b64decode(reply)) for reply in replies.values()])


def test_a_comment_in_a_formula_is_not_kept():
    text = "## A\n$$\nx = 5\\% % on the exam\n+ 1\n$$\n\nIt is 5% of `a % b`, or $20%$."
    (slide,) = deck_of(text).slides
    assert slide.text == "$$\nx = 5\\% %\n+ 1\n$$\n\nIt is 5% of `a % b`, or $20%$."
