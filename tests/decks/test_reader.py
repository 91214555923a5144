"""A deck as lecturers write and save it, with its mistakes."""

import math
import os
import random
import re
from pathlib import Path

import pytest

from svmviz.core.errors import UserError
from svmviz.decks.reader.deck import read_deck
from svmviz.decks.reader.files import dropped, on_disk
from svmviz.server.routes.deck import ServedDeck
from tests.decks.asking import about, ask
from tests.decks.writing import POINTS, WEEK6, deck_of, png, week6_files, write_week6, zipped

GOOD = f"## Good\n```scene\nC = inf\n```\n```points\n{POINTS}```\n"


@pytest.fixture
def clean(tmp_path):
    return read_deck(on_disk(write_week6(tmp_path)))


def html(text):
    deck = deck_of(text)
    assert deck.mistakes == []
    return ask("sheet", slide=deck.slides[0].to_json())["text"]


def test_slides_have_addresses_and_keep_the_scene_before_them(clean):
    assert (clean.name, clean.title, clean.mistakes) == ("week6", "Week 6", [])
    ids = ["today", "four-points", "support", "how-wide", "rings", "grades", "the-dual"]
    assert [slide.id for slide in clean.slides] == ids
    today, line, support, _, rings, grades, dual = clean.slides
    assert not today.picture
    assert line.reveal == ("model", "margins", "support", "alpha", "solution")
    assert support.data.X.tolist() == [[0, 1], [2, 0], [2, 2], [3.5, 1]]
    assert support.viewpoint.box.tolist() == [[-1, -1], [4, 3]]
    assert math.isinf(support.settings.C)
    assert (rings.ask, rings.right, rings.settings.C) == ("choice", (1,), 1)
    assert grades.data.X.tolist() == [[40, 50], [35, 45], [70, 90], [80, 95]]
    assert (dual.lesson, dual.steps) == ("dual", (2, 3))


def test_headings_that_repeat_or_are_numbers_have_addresses_of_their_own():
    ids = [slide.id for slide in deck_of("## Quiz\n## Quiz\n## 1\n##\n## Größe").slides]
    assert ids == ["quiz", "quiz-2", "slide-1", "slide", "größe"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_deck_that_was_saved_on_windows_reads_the_same(encoding):
    text = WEEK6.replace("Where does", "Größe – “where” does")
    saved = text.replace("\n", "\r\n").encode(encoding)
    files = {name.upper().replace("/", "\\"): each for name, each in week6_files().items()}
    del files["WEEK6.MD"]
    ours = dropped({"week6.zip": zipped(week6_files() | {"week6.md": text.encode()})})
    theirs = dropped({"week6.zip": zipped(files | {"week6.md": saved})})
    assert read_deck(theirs).to_json() == read_deck(ours).to_json()


def test_a_folder_that_a_mac_has_zipped_reads_the_same(clean):
    files = {f"Week 6/{name}": each for name, each in week6_files().items()}
    files |= {"__MACOSX/Week 6/._week6.md": b"\0\5", "Week 6/README.md": b"## Read me"}
    assert read_deck(dropped({"Archive.zip": zipped(files)})).to_json() == clean.to_json()


@pytest.mark.parametrize(
    ("slide", "line", "words"),
    [
        ('```scene\nC = 1\nkernal = "rbf"\n```', 4, "Is it kernel?"),
        ("```scene\nC = -1\n```", 3, "C must be"),
        ("```scene\nC = 1\nkernel = “rbf”\n```", 4, "straight quotation marks"),
        ("```scene\nC = 1", 2, "not closed"),
        ('```scene\nlesson = "dual"\nsteps = [90]\n```', 4, "steps"),
        ('```scene\ndataset = "moons"\nkernel = "rbf"\nask = "line"\n```', 5, "linear"),
        ('```scene\ndataset = "xor"\nask = "class"\n```', 4, "query points"),
        ('```scene\nfile = "lost.csv"\n```', 3, "did not come with the deck"),
        ("```scene\naxes = [1, 2]\n```", 3, "left, right"),
        ("```points\nx1,x2,class\n1,1,+\n2,two,-\n```", 5, "two"),
        ("```points\nx1,x2,class\n1,1,+\n2,2,+\n```", 3, "classes"),
        ('```scene\nask = "lien"\n```', 3, "must be one of line, support"),
        ('```scene\ndataset = "xor"\nview = "chart"\n```', 4, "regression and outliers"),
        (f'```scene\nask = "b"\n```\n```points\n{POINTS}E,0,0,=\n```', 11, "class “=”"),
        pytest.param(f"```scene\nlabel = 0x{'f' * 5000}\n```", 3, "too large", id="hex"),
        pytest.param(f"```scene\n{'a.' * 12000}a=1\n```", 2, "too many dots", id="dots"),
        ("one\ntwo $\\nrom{w}$", 3, "\\nrom is not known"),
        ("one\n\n$\\frac{1$", 4, "brace"),
        ("$x}$", 2, "brace"),
        ("$x^$", 2, "Expected group after '^'"),
        ("\n![lost](lost.png)", 3, "lost.png"),
        ("- [ ] one\n- [ ] two", 2, "mark the right one"),
        ("::: soluton\nSecret\n:::", 2, "solution or notes"),
        ("::: {#a .answer}\n::: callout-tip\nSecret\n:::\nSecret\n:::", 2, "solution or notes"),
        ('```scene\ndataset = "xor"\nn = 20\nheld = [21]\n```', 5, "rows 1 to 20"),
        ('```scene\ndataset = "xor"\nscaling = {center = [0], spread = [1]}\n```', 4, "center"),
    ],
)
def test_a_mistake_has_its_line_and_the_next_slide_works(slide, line, words):
    deck = deck_of(f"## Bad\n{slide}\n{GOOD}")
    (mistake,) = deck.mistakes
    assert mistake.startswith(f"Line {line}: ")
    assert words in mistake
    bad, good = deck.slides
    assert "Secret" not in bad.text
    assert (
        f"Line {line}: " in ask("open", slide=bad.to_json())["layout"]["lesson"]["steps"][0]["html"]
    )
    assert about(good, "frame")["frame"]["margin"] == pytest.approx(2)


def test_a_later_version_of_the_format_is_reported():
    first, later = (deck_of(f"---\nsvmviz-deck: {version}\n---\n{GOOD}") for version in (1, 2))
    assert first.mistakes == []
    assert later.mistakes == ["Line 2: This svmviz reads decks of version 1. Update it."]


def test_the_manuals_example_is_a_deck_with_the_answer_that_it_states():
    manual = (Path(__file__).parents[2] / "docs" / "decks.md").read_text()
    deck = deck_of(manual.split("````")[1].removeprefix("markdown\n"))
    assert deck.mistakes == []
    assert ask("sheet", slide=deck.slides[0].to_json())["key"] == "The boundary is x₁ − 1 = 0."


def test_a_misspelt_question_does_not_show_its_answer():
    deck = deck_of(GOOD.replace("C = inf", 'C = inf\naks = "line"'))
    assert about(deck.slides[0], "frame")["frame"]["main"]["marks"] == []


@pytest.mark.parametrize(
    "block",
    [
        "::: {.callout-tip}\n## Remember\nSeen\n:::",
        '::: {.callout-note title="Remember notes"}\nSeen\n:::',
        ':::: {.columns}\n::: {.column width="40%"}\nRemember\n:::\n::: column\nSeen\n:::\n::::',
    ],
)
def test_quartos_callouts_and_columns_show_their_text(block):
    shown = html(f"## A\n{block}\nAfter")
    assert re.search("Remember.*<p>Seen</p>.*<p>After</p>", shown, re.DOTALL)


@pytest.mark.parametrize(
    "block",
    [
        "::: solution\n## Secret\nSecret\n:::",
        "::: {#first .solution}\nSecret Secret\n:::",
        "::: {#sol-first}\nSecret Secret\n:::",
        '::: {.callout-tip collapse="true"}\n## Secret\nSecret\n:::',
        ":::: solution\n::: callout-tip\nSecret\n:::\nSecret\n::::",
    ],
)
def test_a_solution_stays_hidden_however_quarto_writes_it(block):
    deck = deck_of(f"{GOOD}{block}\nAfter")
    (slide,) = deck.slides
    assert (deck.mistakes, slide.text, slide.solution.count("Secret")) == ([], "After", 2)


def test_a_block_that_is_left_open_does_not_take_the_next_heading():
    deck = deck_of(f"## A\n::: solution\n{GOOD}::: solution\nSecret\n:::")
    assert [slide.title for slide in deck.slides] == ["A", "Good"]


def test_latexs_own_brackets_are_as_good_as_dollars():
    assert html("## A\nSo \\(w_1\\) is\n\\[\nx^2\n\\] too") == html(
        "## A\nSo $w_1$ is\n$$x^2$$ too"
    )


def test_an_image_takes_a_width_and_no_other_attribute():
    deck = deck_of('## A\n![b](a.png){width=50% onload="x"}', **{"a.png": png()})
    text = ask("sheet", slide=deck.slides[0].to_json())["text"]
    assert text == '<p><img data-file="a.png" alt="b" width="50%"></p>\n'


def test_a_part_has_a_slide_of_its_own_which_the_scene_outlasts():
    _, part, after = deck_of(f"# Week 6\n{GOOD}# Part two\n## After").slides
    assert (part.title, part.picture, after.picture) == ("Part two", False, True)


def test_prices_are_no_formula():
    assert html("## A\nIt costs $5 or $10.") == "<p>It costs $5 or $10.</p>\n"


def test_no_slip_of_the_keyboard_is_a_crash():
    chance = random.Random(6)
    for _ in range(60):
        lines = WEEK6.splitlines()
        for _ in range(4):
            row = chance.randrange(len(lines))
            at = chance.randrange(len(lines[row]) + 1)
            slip = chance.choice(["", *'$"`{[,-0#\\\n'])
            lines[row] = lines[row][:at] + slip + lines[row][at + chance.choice([0, 1, 99]) :]
        deck = read_deck(dropped(week6_files() | {"week6.md": "\n".join(lines).encode()}))
        for slide in deck.slides:
            assert ask("open", slide=slide.to_json())["name"].endswith(slide.title)


def test_work_on_a_slide_outlasts_new_words_but_not_new_points():
    texts = (GOOD, GOOD + "More words.", GOOD.replace("A,0,1", "A,0,2"))
    first, reworded, moved = (deck_of(text).slides[0].slot for text in texts)
    assert first == reworded != moved


def test_the_served_deck_follows_its_files_and_outlives_an_empty_one(tmp_path):
    file, reported = write_week6(tmp_path), []
    served = ServedDeck(file, reported.append)
    first = served.latest()["stamp"]
    os.utime(file, (1, 1))
    assert served.latest()["stamp"] == first
    (tmp_path / "grades.csv").write_text("maths,physics,passed\n1,2,no\n3,4,yes\n")
    assert served.latest()["deck"]["slides"][5]["data"]["X"] == [[1, 2], [3, 4]]
    file.write_text("")
    assert "has no slide" in served.latest()["error"]
    file.write_text("## Anew")
    assert served.latest()["deck"]["slides"][0]["title"] == "Anew"
    assert len(reported) == 3


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"a.md": b"No heading."}, "has no slide"),
        ({"a.md": b"## A", "b.md": b"## B"}, "a.md, b.md"),
        ({"a.zip": zipped({"a.csv": b""})}, "none"),
        ({"a.zip": zipped(week6_files())[:-30]}, "damaged"),
    ],
)
def test_what_is_no_deck_says_why(files, words):
    with pytest.raises(UserError, match=words):
        read_deck(dropped(files))


def test_a_no_break_space_in_markup_is_a_space():
    text = "##_One\n\n- [_]_No\n-_[x]_Yes\n\n##_Two\n\n```scene\nn_=_12\n```\n"
    deck = deck_of(text.replace("_", "\xa0"))
    one, two = deck.slides
    assert (deck.mistakes, one.text, one.choices, one.right) == ([], "", ("No", "Yes"), (1,))
    assert (two.title, len(two.data.y)) == ("Two", 12)
