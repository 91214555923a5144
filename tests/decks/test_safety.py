"""A deck runs nothing, fetches nothing, reads only its own folder, and keeps to its limits."""

import pytest
from bs4 import BeautifulSoup

from svmviz.core.errors import UserError
from svmviz.decks import limits
from svmviz.decks.reader.deck import read_deck
from svmviz.decks.reader.files import dropped, on_disk
from tests.decks.asking import ask
from tests.decks.writing import GRADES, asking, deck_of, png, zipped


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        '<img src="x" onerror="alert(1)">',
        "<style>body { display: none }</style>",
        "[link](javascript:alert(1))",
        "![picture](https://example.org/a.png)",
        '![" onerror="alert(1)](a.png)',
        r"$\text{<script>alert(1)</script>}$",
        r"$\href{javascript:alert(1)}{x}$",
        r"$\style{background:url(//example.org)}{x}$",
        r'$\color{red" onclick="alert(1)}{x}$',
    ],
)
def test_text_stays_text_wherever_it_stands(text):
    written = f"## {text}\n{text}\n\n- [x] {text}\n- [ ] no\n\n::: solution\n{text}\n:::"
    sheet = ask("sheet", slide=deck_of(written).slides[0].to_json())
    (choice, _) = sheet["form"]["parts"][0]["groups"][0]["options"]
    for markup in (sheet["heading"], sheet["text"], sheet["solution"], choice):
        for tag in BeautifulSoup(markup, "html.parser").find_all():
            assert tag.name in ("p", "img", "code", "sv-tex")
            assert not [a for a in tag.attrs if a.startswith(("on", "src", "href", "style"))]


def test_names_of_points_and_classes_stay_text_on_paper():
    slide = asking("class", "name,x1,x2,class\n<b>,0,0,<i>\nB,2,0,<u>\n<q>,3,3,")
    sheet = ask("sheet", slide=slide.to_json())
    for markup in (*sheet["keyPictures"], *sheet["form"]["parts"][0]["groups"][0]["options"]):
        assert "&lt;" in markup
        assert not BeautifulSoup(markup, "html.parser").find(["b", "i", "u", "q"])


@pytest.mark.parametrize("way", ["../", "..\\\\", "a/../../", "link/", "{outside}/"])
def test_no_file_outside_the_folder_is_read(tmp_path, way):
    (tmp_path / "secret.png").write_bytes(png())
    (tmp_path / "secret.csv").write_text(GRADES)
    (folder := tmp_path / "deck").mkdir()
    (folder / "link").symlink_to(tmp_path)
    way = way.format(outside=tmp_path)
    text = f'## A\n![a]({way}secret.png)\n```scene\nfile = "{way}secret.csv"\n```'
    (folder / "a.md").write_text(text)
    deck = read_deck(on_disk(folder / "a.md"))
    assert ["outside the deck's folder" in said for said in deck.mistakes] == [True, True]
    assert (deck.images, deck.slides[0].data) == ({}, None)


def test_only_an_image_is_taken_as_one():
    deck = deck_of("## A\n![a](grades.csv)", **{"grades.csv": GRADES.encode()})
    assert deck.images == {}
    assert "is no PNG" in deck.mistakes[0]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"a.md": b"## A\n" + b"x" * limits.MAX_MARKDOWN}, "0.5 MB"),
        ({"a.zip": zipped({"a.md": b"## A\n" + b" " * 30_000_000})}, "0.5 MB"),
        ({"a.md": b"## A\n" * (limits.MAX_SLIDES + 1)}, "the limit is 200"),
        ({"a.zip": zipped({f"{k}.png": b"" for k in range(limits.MAX_FILES + 1)})}, "1,000 files"),
    ],
    ids=["text", "zipped text", "slides", "files"],
)
def test_a_deck_past_a_limit_is_refused(files, words):
    with pytest.raises(UserError, match=words):
        read_deck(dropped(files))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("## A\n" + "word " * 2001, "the limit is 10,000"),
        ("## A\n![a](large.png)", "2 MB"),
        ("\\newcommand{\\a}{\\a\\a}\n## A\n$\\a$", "Does a macro use itself?"),
        ("## A\n$" + "{" * 1900 + "}" * 1900 + "$", "nested too deeply"),
    ],
    ids=["text", "image", "macro", "depth"],
)
def test_a_slide_past_a_limit_is_a_mistake(text, words):
    (mistake,) = deck_of(text, **{"large.png": png() + bytes(limits.MAX_IMAGE)}).mistakes
    assert words in mistake


def test_macros_cannot_make_a_small_slide_large():
    deck = deck_of(f"\\def\\a{{{'x+' * 1900}}}\n## A\n" + "$\\a$ " * 1900)
    assert "pass their limit" in deck.mistakes[0]
    text = ask("sheet", slide=deck.slides[0].to_json())["text"]
    assert text.count("x+") * 2 <= limits.MAX_SLIDE_FORMULAS


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("> " * 30 + "a", "nested too deeply"),
        ("::: notes\n" * 300, "Too many blocks"),
        ("\n" * limits.MAX_LINES, "lines"),
    ],
    ids=["quotations", "blocks", "lines"],
)
def test_a_deck_that_is_too_deep_or_too_long_is_refused(text, words):
    with pytest.raises(UserError, match=words):
        deck_of(f"## A\n{text}")
