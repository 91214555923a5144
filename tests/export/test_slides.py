"""Files for Beamer and PowerPoint."""

from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from svmviz.cli import main
from tests.decks.writing import write_week6

SMALL = "dataset=moons&kernel=rbf&n=30"


def export(path, *options):
    assert main(["export", str(path), *map(str, options)]) == 0
    return path


def words(path):
    pages = pypdfium2.PdfDocument(path)
    return ["".join(page.get_textpage().get_text_range().split()) for page in pages]


def test_a_slide_has_a_page_for_each_stage_on_the_same_axes(tmp_path):
    deck = write_week6(tmp_path)
    path = export(tmp_path / "a.pdf", "--deck", deck, "--slide", "four-points", "--pages")
    pages = words(path)
    assert ["α=1/2" in page for page in pages] == [False] * 4 + [True]
    drawn = [page.render().to_numpy() for page in pypdfium2.PdfDocument(path)]
    axis = drawn[0].shape[0] * 31 // 36
    assert all((each[axis:] == drawn[0][axis:]).all() for each in drawn)
    assert words(export(tmp_path / "b.pdf", "--deck", deck, "--slide", 2)) == pages[:1]


def test_a_comparison_has_a_page_for_each_value_in_the_courses_notation(tmp_path):
    address = f"https://example.org/?{SMALL}&compare=C&objective=mean"
    pages = words(export(tmp_path / "a.pdf", "--address", address, "--pages"))
    assert len(set(pages)) == len(pages) > 2 and all("λ=" in page for page in pages)


def test_a_pdfs_shading_has_no_blocks(tmp_path):
    (page,) = pypdfium2.PdfDocument(export(tmp_path / "a.pdf", "--address", SMALL))
    (image,) = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE], max_depth=9)
    assert min(image.get_px_size()) >= 400


@pytest.mark.slow
@pytest.mark.parametrize("options", [("--sweep", "C"), ("--story",)])
def test_a_gifs_bar_fills_as_it_plays(tmp_path, options):
    filled = []
    with Image.open(export(tmp_path / "a.gif", "--n", 20, *options)) as gif:
        for k in range(0, gif.n_frames, 10):
            gif.seek(k)
            row = np.array(gif.convert("L"))[gif.height * 372 // 390, gif.width // 4 :]
            filled.append((row < 100).sum())
            assert gif.convert("RGB").getpixel((0, 0)) == (255, 255, 255)
    assert filled[0] == 0 and (np.diff(filled) > 0).all()


def test_both_views_fit_one_png(tmp_path):
    with Image.open(export(tmp_path / "a.png", "--n", 20, "--show", "both")) as image:
        assert image.width == 1920 and 2 < image.width / image.height < 2.2


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a.gif", (), "needs --sweep or --story"),
        ("a.gif", ("--sweep", "gamma", "--n", "10"), "changes nothing"),
        ("a.gif", ("--sweep", "colour"), "takes one of C"),
        ("a.pdf", ("--pages",), "needs a slide"),
        ("a.pdf", ("--address", "kernal=rbf"), "no “kernal”"),
        ("a.pdf", ("--address", "C=-1"), "C must be"),
        ("a.pdf", ("--address", "deck=exercises&slide=99"), "has no slide"),
    ],
)
def test_what_cannot_be_drawn_is_refused(tmp_path, capsys, name, options, cause):
    assert main(["export", str(tmp_path / name), *options]) == 2
    assert cause in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_an_address_that_names_another_problem_draws_that_one(tmp_path):
    first, other = (
        export(tmp_path / "a.svg", "--address", f"deck=exercises&slide=1{more}").read_bytes()
        for more in ("", "&another=7")
    )
    assert first != other


def test_a_value_may_be_a_negative_fraction(tmp_path):
    one, other = (
        export(tmp_path / "a.svg", "--n", 20, "--bias", b).read_bytes() for b in ("-1/2", "-0.5")
    )
    assert one == other


def test_no_label_is_cut_by_the_plots_edge(tmp_path):
    points = "x1,x2,class\n0,0,-\n4,0,-\n2,-2,-\n1,2,+\n4,3,+\n-1,4,+"
    (tmp_path / "a.md").write_text(f"## A\n```scene\nC = inf\n```\n```points\n{points}\n```\n")
    root = ElementTree.parse(export(tmp_path / "a.svg", "--deck", tmp_path / "a.md"))
    label = root.find(".//{*}g[@class='width']/{*}text")
    half = 0.3 * len(label.text) * float(label.get("font-size"))
    assert float(label.get("x")) - half >= float(root.find(".//{*}clipPath/{*}rect").get("x"))
