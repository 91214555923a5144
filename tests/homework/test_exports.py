import base64
import csv
import io
import re
import zipfile
from html import unescape
from xml.etree import ElementTree

import numpy as np
import pytest
from bs4 import BeautifulSoup

from svmviz.cli import main
from svmviz.homework.students import students_in
from tests.decks.writing import png
from tests.homework.solving import SOFT, THREE, solved, text_of

WORDS = "Solve {1:SA:=x} {#1} ]]> for $\\frac{a}{b} < 1$.\n\n![A street](a.png)"
PRIVATE = "\n\n::: notes\nMy own notes.\n:::\n::: solution\nThe hidden reason.\n:::"
DECK = (
    text_of(["line", "margin"], words=WORDS + PRIVATE, title="Lines / margins")
    + text_of(["support", "class"], THREE.replace("A,", "=<i>#},") + "Q,3,3,", title="Names")[8:]
    + text_of(["alpha", "slack"], SOFT, "C = 1", title="Soft")[8:]
)
STUDENTS = ["=1+1", "<b>Ng</b>, Zoë", "Ada"]


def run(folder, *options):
    (folder / "week.md").write_text(DECK, "utf-8")
    (folder / "a.png").write_bytes(png())
    return main(["homework", str(folder / "week.md"), *map(str, options)])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    out = tmp_path_factory.mktemp("homework")
    (out / "list.csv").write_text("Name\n" + "".join(f'"{x}"\n' for x in STUDENTS), "utf-8")
    files = ("--moodle", out / "m.xml", "--canvas", out / "c.zip", "--paper", out / "sheets")
    assert (
        run(out, "--variants", 4, "--seed", "s3cret", "--students", out / "list.csv", *files) == 0
    )
    return out


def answers_to(page):
    """By their labels, from nothing but what a student is shown."""
    rows = [[cell.text for cell in row("td")] for row in page("tr")][1:]
    at = {name: [float(x.replace("−", "-")) for x in place] for name, *place, _ in rows}
    names, y = zip(*((r[0], 1 if r[-1] == "+" else -1) for r in rows if r[-1] != "?"), strict=True)
    fit = solved([at[name] for name in names], y, 1 if "C = 1" in page.text else np.inf)
    found = {"w₁": fit.w[0], "w₂": fit.w[1], "b": fit.b[0], "The margin 2/‖w‖": fit.margin[0]}
    for symbol, values in (("α", fit.alpha), ("ξ", fit.slack)):
        found |= {f"{symbol} of {name}": x for name, x in zip(names, values, strict=True)}
    found["The support vectors"] = [name for name, x in zip(names, fit.support, strict=True) if x]
    if "Q" in at:
        found["Q belongs to"] = ["class +" if fit.f([at["Q"]])[0] > 0 else "class −"]
    return found


def test_moodle_grades_what_an_independent_solver_finds(folder):
    root = ElementTree.parse(folder / "m.xml").getroot()
    categories = [each.text for each in root.findall("question/category/text")]
    assert categories[0] == "$course$/top/week/1. Lines // margins" and len(categories) == 3
    questions = root.findall("question[@type='cloze']")
    assert len(questions) == 12
    for question, count in zip(questions, np.repeat([4, 2, 14], 4), strict=True):
        text = question.findtext("questiontext/text")
        right = answers_to(BeautifulSoup(text, "html.parser"))
        gaps = re.findall(r"<p>([^<>]*): \{1:(\w+):(.*?)(?<!\\)\}</p>", text)
        assert len(gaps) == count == text.count("{")
        for label, kind, options in gaps:
            chosen = [option[1:] for option in options.split("~") if option[0] == "="]
            if kind == "NUMERICAL":
                value, tolerance = map(float, chosen[0].split(":"))
                assert abs(value - right[label]) < 1e-5 and tolerance == 0.001
                assert len(chosen[0].split(":")[0]) < len(options.split("%")[-1].split(":")[0])
            else:
                markup = (unescape(x).replace("\\#", "#").replace("\\}", "}") for x in chosen)
                assert [BeautifulSoup(x, "html.parser").text for x in markup] == right[label]
        files = {file.get("name") for file in question.findall("questiontext/file")}
        assert files == set(re.findall(r'src="@@PLUGINFILE@@/([^"]+)', text))
        assert "KKT" in question.findtext("generalfeedback/text")


def test_canvas_grades_what_an_independent_solver_finds(folder):
    with zipfile.ZipFile(folder / "c.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    manifest = ElementTree.fromstring(files.pop("imsmanifest.xml"))
    assert {file.get("href") for file in manifest.findall(".//{*}file")} == set(files)
    path = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']").get("href")
    groups = ElementTree.fromstring(files[path]).findall(".//{*}section/{*}section")
    assert [len(group.findall("{*}item")) for group in groups] == [4] * 20
    for item in (item for group in groups for item in group.findall("{*}item")):
        page = BeautifulSoup(item.findtext("{*}presentation//{*}mattext"), "html.parser")
        assert all(image["src"].partition("/")[2] in files for image in page("img"))
        right = answers_to(page)[page("strong")[-1].text[:-1]]
        condition = item.find(".//{*}respcondition[@continue='No']/{*}conditionvar")
        if isinstance(right, list):
            labels = item.findall(".//{*}response_label")
            texts = {x.get("ident"): unescape(x.findtext(".//{*}mattext")) for x in labels}
            ticked = condition.findall("{*}varequal") + condition.findall("{*}and/{*}varequal")
            assert [texts[each.text] for each in ticked] == right
        else:
            ends = [float(each.text) for each in condition]
            assert ends == pytest.approx([right - 0.001, right + 0.001], abs=1e-5)


def test_each_student_has_a_sheet_and_the_marker_its_answers(folder):
    sheets, keys = (
        BeautifulSoup((folder / name).read_text("utf-8"), "html.parser")("article")
        for name in ("sheets.html", "sheets-key.html")
    )
    for pages in (sheets, keys):
        assert [page.p.text.partition("for ")[2] for page in pages] == STUDENTS
    rows = list(csv.DictReader(io.StringIO((folder / "sheets-answers.csv").read_text("utf-8-sig"))))
    assert len(rows) == 3 * 20 and rows[0]["student"] == "'=1+1"
    for row in rows:
        page = sheets[int(row["sheet"]) - 1]("section")[int(row["problem"][0]) - 1]
        right = answers_to(page)[row["part"]]
        if isinstance(right, list):
            assert row["answer"].removeprefix("'") == ", ".join(right)
        else:
            assert float(row["answer"]) == pytest.approx(right, abs=1e-5)


def test_no_question_holds_an_answer_a_note_or_the_seed(folder):
    root = ElementTree.parse(folder / "m.xml").getroot()
    asked = [each.text for each in root.findall(".//questiontext/text")]
    asked.append(str(BeautifulSoup((folder / "sheets.html").read_bytes(), "html.parser").article))
    assert not any(word in text for text in asked for word in ("hidden reason", "KKT"))
    assert "hidden reason" in root.findtext(".//generalfeedback/text")
    for file in root.findall(".//questiontext/file[@name='picture1.svg']"):
        words = " ".join(ElementTree.fromstring(base64.b64decode(file.text)).itertext())
        assert "B (" in words and not re.search("support|margin|boundary|α", words)
    for name in ("m.xml", "sheets.html", "sheets-key.html"):
        assert not re.search("My own notes|s3cret", (folder / name).read_text("utf-8"))


def test_the_printed_seed_repeats_a_run_and_no_other_does(tmp_path, capsys):
    def written(*options):
        assert run(tmp_path, "--variants", 1, "--moodle", tmp_path / "m.xml", *options) == 0
        return (tmp_path / "m.xml").read_bytes()

    first = written()
    assert written("--seed", re.search(r"--seed (\w+)", capsys.readouterr().out)[1]) == first
    assert written() != first


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ((), "Say what to write"),
        (("--paper", "x.pdf"), "ends in .html"),
        (("--moodle", "x.xml", "--variants", 10**6), "1 to 1,000"),
        (("--moodle", "x.xml", "--students", 3), "goes with --paper"),
        (("--paper", "x", "--students", "nobody.csv"), "Cannot read"),
        (("--moodle", "x.xml", "--seed", ""), "seed is empty"),
    ],
)
def test_bad_options_are_refused_with_their_cause(tmp_path, capsys, options, cause):
    assert run(tmp_path, *options) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    "content",
    [
        "Zoë Ng\nAda King\n".encode(),
        "Class of spring;;\r\n\r\nNAME;Group\r\nZoë Ng;1\r\n;\r\nAda King;2\r\n".encode("cp1252"),
        "First name,Last name,Email\nZoë,Ng,z@example.org\nAda,King,a@example.org".encode(),
        "Surname\tGiven name\rNg\tZoë\rKing\tAda".encode("utf-16"),
        "Name;Vorname\nNg;Zoë\nKing;Ada".encode("cp1252"),
        "Student,Section\n    Points Possible,\nZoë Ng,1\nAda King,1".encode("utf-8-sig"),
    ],
)
def test_a_class_list_reads_the_same_however_it_was_saved(content):
    assert students_in(content) == ["Zoë Ng", "Ada King"]


@pytest.mark.parametrize(
    ("content", "names"),
    [
        (b"Name\nNg, Zoe\nKing, Ada", ["Ng, Zoe", "King, Ada"]),
        (b"Name,Points\nAda King,7\nTotal Ng,5\nTOTAL:,12\nAverage,6", ["Ada King", "Total Ng"]),
        (b"ID,Name\n11,Ada King\n,Grand Total\nAverage,", ["Ada King (11)"]),
        (b"Group,Name\nAverage,Ada King\nTop,Zoe Ng", ["Ada King", "Zoe Ng"]),
        (b"Zoe Ng,Student\nAda King,Student", ["Zoe Ng, Student", "Ada King, Student"]),
    ],
)
def test_no_student_and_no_part_of_a_name_is_lost(content, names):
    assert students_in(content) == names


def test_a_row_of_signs_is_no_student():
    assert students_in(b"name\n-\nAda\n...\n17\n") == ["Ada", "17"]
