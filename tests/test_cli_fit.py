"""`svmviz fit`, on problems whose answers are known in closed form."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from svmviz.cli import main

# The nearest points are (1, 0) and (5, 0), so the widest street has w = (1/2, 0) and b = −3/2.
STREET = "x,y,label\n1,0,-1\n0,1,-1\n5,0,+1\n6,1,+1\n"
XOR = "x,y,label\n0,0,a\n1,1,a\n0,1,b\n1,0,b\n"


@pytest.fixture
def run(tmp_path, capsys):
    def command(text, *options):
        file = tmp_path / "data.csv"
        file.write_text(text, encoding="utf-8")
        return main(["fit", str(file), *options]), *capsys.readouterr()

    return command


@pytest.fixture
def report(run):
    def parsed(text, *options):
        status, out, err = run(text, "--json", *options)
        assert (status, err) == (0, "")
        return json.loads(out, parse_constant=pytest.fail)

    return parsed


def test_hard_margin(report):
    result = report(STREET, "--C", "inf")
    assert result.pop("gap") <= 1e-6
    assert {"w": "(1/2, 0)", "b": "−3/2", "margin": "4"}.items() <= result.pop("exact").items()
    assert r"b = -\tfrac{3}{2}" in result.pop("latex")
    assert result == {
        "task": "classify",
        "alpha_unique": True,
        "b_unique": True,
        "n": 4,
        "classes": ["-1", "+1"],
        "w": pytest.approx([0.5, 0], abs=1e-6),
        "b": pytest.approx(-1.5),
        "margin": pytest.approx(4),
        "n_support": 2,
        "accuracy": 1,
        "certified": True,
        "features": ["x", "y"],
        "label": "label",
        "dropped": 0,
        "sampled_from": None,
        "standardized": False,
    }


def test_chosen_columns_and_swapped_classes(report):
    result = report(STREET + "NA,1,+1\n", "--features", "1", "--classes", "+1", "-1")
    assert (result["features"], result["classes"], result["dropped"]) == (["x"], ["+1", "-1"], 1)
    assert (*result["w"], result["b"]) == pytest.approx((-0.5, 1.5))


def test_standardize_also_gives_the_original_units(report):
    result = report("salary,label\n1000,a\n5000,b\n", "--standardize")
    assert (*result["w"], result["b"]) == pytest.approx((1, 0), abs=1e-6)
    assert (*result["w_original"], result["b_original"]) == pytest.approx((1 / 2000, -1.5))


def test_balanced_weighs_the_small_class(report):
    # Each class's α sum to at most C times its weight: C alone, or n C / 2 when balanced.
    text = "x,label\n0,a\n0,a\n0,a\n1,b\n"
    assert report(text, "--C", "0.1")["w"] == pytest.approx([0.1])
    assert report(text, "--C", "0.1", "--balanced")["w"] == pytest.approx([0.2])


def test_what_is_infinite_or_undefined_is_null(report):
    assert report(XOR)["margin"] is None
    curved = report(XOR, "--kernel", "rbf", "--standardize")
    assert (curved["w"], curved["w_original"], curved["accuracy"]) == (None, None, 1)


def along_a_line(rows):
    """The classes' nearest points are 0 and 4, and they are the last two rows."""
    far = (f"{(k % 2 * 2 - 1) * (5 + k / rows)},{k % 2}\n" for k in range(rows - 2))
    return f"x,label\n{''.join(far)}0,0\n4,1\n"


def test_every_row_is_fitted_and_every_test_row_is_scored(report, tmp_path):
    (test := tmp_path / "test.csv").write_text(along_a_line(11_000))
    result = report(along_a_line(10_000), "--test", str(test))
    assert (result["n"], result["n_test"], result["sampled_from"]) == (10_000, 11_000, None)
    assert result["margin"] == pytest.approx(4)


def test_more_rows_are_refused_unless_a_sample_is_asked_for(run, report):
    status, _, said = run(text := along_a_line(10_001))
    assert status == 2
    assert "10,001 usable rows" in said
    assert "--sample 10000" in said
    result = report(text, "--sample", "300")
    assert (result["n"], result["sampled_from"]) == (300, 10_001)
    assert "--sample must be" in run(text, "--sample", "10001")[2]


def test_five_thousand_columns_are_fitted_but_not_drawn(report, tmp_path, capsys):
    names = ",".join(f"g{k}" for k in range(4999))
    text = f"{names},label\n{'0.5,' * 4999}a\n{'1.5,' * 4999}b\n"
    assert report(text)["margin"] == pytest.approx(4999**0.5)
    some = [f"g{k}" for k in range(1001)]
    file, out = str(tmp_path / "data.csv"), str(tmp_path / "out.svg")
    assert main(["export", out, "--file", file, "--features", *some]) == 2
    assert "a picture takes 1,000" in capsys.readouterr().err


def test_the_summary_says_what_was_taken(run):
    text = "id,x,label\n0,,a\n" + "".join(
        f"{i},{i % 2 * 9 + i / 6000},{'ab'[i % 2]}\n" for i in range(6000)
    )
    status, out, _ = run(text, "--sample", "5000")
    lines = {line[:19].strip(): line[19:] for line in out.splitlines()}
    assert status == 0
    assert "sample of 6,000 (1 dropped" in lines["Rows"]
    assert (lines["Features"], lines["Not used"]) == ("x", "id (an ID or a row number)")
    assert "certified optimal" in lines["Duality gap"]


@pytest.mark.parametrize(
    ("text", "options", "note"),
    [
        (XOR, [], "The best w is 0"),
        ("rent,label\n1.200,a\n8.100,b\n", [], "--decimal ,"),
        ("x,label\n1,a\n2,A\n3,b\n", ["--classes", "a", "b"], "merged: 'A'"),
        ("x,zone,rent\n1,n,4.5\n2,s,5.5\n3,n,6.5\n", [], "--task regress"),
    ],
)
def test_a_note_names_the_alternative(run, report, text, options, note):
    assert note in run(text, *options)[1]
    assert note in " ".join(report(text, *options)["notes"])


def test_a_code_page_is_named_and_can_be_chosen(tmp_path, capsys):
    (file := tmp_path / "fruit.csv").write_text("x,вид\n1,айва\n2,груша\n", "cp1251")
    assert main(["fit", str(file)]) == 0
    assert re.search("read as cp1252.*--encoding", capsys.readouterr().out)
    assert main(["fit", str(file), "--label", "вид"]) == 2
    assert "--encoding" in capsys.readouterr().err
    main(["fit", str(file), "--encoding", "cp1251", "--json"])
    found = json.loads(capsys.readouterr().out)
    assert found["classes"] == ["айва", "груша"]
    assert all("is not unique" in note for note in found["notes"])


def test_test_rows_are_scored_and_not_fitted(report, tmp_path):
    (tmp_path / "test.csv").write_text("label,y,x\n-1,0,2\n1,0,4\n1,0,2.5\n1,5,9\n")
    result = report(STREET, "--C", "inf", "--test", str(tmp_path / "test.csv"))
    assert (result["n"], result["n_test"], result["test_accuracy"]) == (4, 4, 0.75)
    assert result["margin"] == pytest.approx(4)


def test_the_summary_says_when_the_fit_is_not_certified(run):
    assert "not certified" in run(STREET, "--kernel", "sigmoid")[1]


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (XOR, ["--C", "inf"], "separa"),
        (XOR, ["--C", "0"], "C must"),
        (XOR, ["--C", "much"], "--C"),
        (XOR, ["--kernel", "cubic"], "cubic"),
        (XOR, ["--colour"], "--colour"),
        (XOR, ["--label", "z"], "no column 'z'"),
        (XOR + "2,2,c\n", [], "'a' (2), 'b' (2), 'c' (1)"),
        (XOR + "2,two,a\n", [], "Row 6, column 'y'"),
        ("", [], "empty"),
        ("x,rent\n1,4.5\n2,5.5\n3,6.5\n", [], "--task regress"),
        ("kind,x,rent\n" + "".join(f"{'pqr'[i % 3]},1,{i}.5\n" for i in range(9)), [], "regress"),
        ("rent\tlabel\n1.200\ta\n800\tb\n", [], "--decimal"),
        ("1,2,y\n0,1,5.5\n2,3,6.5\n", ["--task", "regress"], "--header"),
        (XOR, ["--encoding", "klingon"], "no encoding 'klingon'"),
        (XOR + "2,2,é\n", ["--encoding", "ascii"], "not in the encoding ascii"),
        (XOR + "2,2,A\n", ["--no-ignore-case"], "3 classes"),
    ],
)
def test_bad_input_exits_2_with_one_line(run, text, options, cause):
    status, out, err = run(text, *options)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_a_windows_code_page_and_no_streamlit_or_plotly(tmp_path):
    file = tmp_path / "pets.csv"
    file.write_text("x,label\n1,猫\n2,犬\n", encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "svmviz", "fit", str(file)],
        cwd=Path(__file__).parents[1],
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        check=True,
    )
    assert "猫".encode("unicode_escape") in done.stdout
    imported = {line.rpartition(b"|")[2].strip() for line in done.stderr.splitlines()}
    assert b"numpy" in imported
    assert not imported & {b"streamlit", b"plotly", b"openpyxl", b"xlrd", b"python_calamine"}


def test_no_library_adds_a_line_to_the_refusal_of_an_empty_file(tmp_path):
    (tmp_path / "empty.csv").touch()
    done = subprocess.run(
        [sys.executable, "-m", "svmviz", "fit", str(tmp_path / "empty.csv")],
        cwd=Path(__file__).parents[1],
        capture_output=True,
        check=False,
    )
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)


def test_the_four_corners_of_a_square_are_said_to_have_no_unique_alpha(tmp_path, capsys):
    (tmp_path / "square.csv").write_text("x,y,label\n0,0,a\n0,2,a\n2,0,b\n2,2,b\n")
    assert main(["fit", str(tmp_path / "square.csv"), "--C", "inf"]) == 0
    assert "α is not unique" in capsys.readouterr().out


def test_a_reader_that_stops_early_causes_no_traceback(tmp_path):
    (file := tmp_path / "a.csv").write_text("x,label\n0,a\n1,a\n3,b\n4,b\n")
    read, write = os.pipe()
    os.close(read)
    command = [sys.executable, "-m", "svmviz", "fit", file]
    done = subprocess.run(command, stdout=write, stderr=subprocess.PIPE, check=False)
    os.close(write)
    assert (done.returncode, done.stderr) == (141, b"")
