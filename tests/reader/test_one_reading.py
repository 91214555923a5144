"""The form, `fit`, `open` and `export` take the same label, features and rows from a file."""

import json

import pytest

from svmviz.cli import build_parser, main
from svmviz.cli.scenes import scene_from
from tests.form import Form


def lines(header, row, count=12):
    return header + "".join(f"{row(i)}\n" for i in range(count))


# Each file, with its label, its two features, its rows and whether a picture standardises it.
FILES = {
    "a nameless ID": (
        lines("", lambda i: f"{730114 + 37 * i},{'PQ'[i % 2]},{i}.5,{i % 5}.25"),
        ("column 2", ["column 3", "column 4"], 12, False),
    ),
    "a first label before codes": (
        lines("Type,Oats,Spice,Soda\n", lambda i: f"{'BC'[i // 6]},{50 + 9 * i},{i % 2},0"),
        ("Type", ["Oats", "Spice"], 12, True),
    ),
    "a named label, and gaps in another": (
        lines(
            "species,a,b,sex\n", lambda i: f"{'pq'[i % 2]},{i}.5,{i}.1,{['f', 'm', 'NA'][i % 3]}"
        ),
        ("species", ["a", "b"], 12, False),
    ),
    "a column that is mostly empty, and letter case": (
        lines(
            "a,few,b,y\n", lambda i: f"{i}.5,{'7' * (i < 3)},{i}.1,{['no', 'yes', 'Yes'][i % 3]}"
        ),
        ("y", ["a", "b"], 12, False),
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_all_four_agree_and_say_so(name, tmp_path, capsys):
    text, (label, features, rows, standardised) = FILES[name]
    (path := tmp_path / "t.csv").write_text(text)
    file = str(path)

    form = Form().bring(text)
    chosen = form.use()
    taken = form.reply["choices"]["label"], chosen["features"], len(chosen["y"])
    assert taken == (label, features, rows)

    main(["fit", file, "--json"])
    found = json.loads(capsys.readouterr().out)
    assert (found["label"], found["features"][:2], found["n"]) == (label, features, rows)

    data = scene_from(file, build_parser().parse_args(["open", file])).scene.data
    assert (data.X.tolist(), data.y.tolist()) == (chosen["X"], chosen["y"])
    opened = capsys.readouterr().out
    said = {line[:19].strip(): line[19:] for line in opened.splitlines()}
    assert (said["Label"], said["Features"], said["Rows"]) == (label, ", ".join(features), "12")
    assert said["Standardised"].startswith("yes") == bool(data.scaling) == standardised

    assert main(["export", str(tmp_path / "out.svg"), "--file", file]) == 0
    assert capsys.readouterr().out.startswith(opened)


def test_with_a_test_file_only_a_picture_is_sampled(tmp_path, capsys):
    (path := tmp_path / "t.csv").write_text(
        lines("x,y\n", lambda i: f"{i % 2 * 9}.{i},{i % 2}", 4000)
    )
    main(["fit", str(path), "--test", str(path), "--json"])
    found = json.loads(capsys.readouterr().out)
    assert (found["n"], found["n_test"], found["sampled_from"]) == (4000, 4000, None)
    args = build_parser().parse_args(["open", str(path), "--test", str(path)])
    drawn = scene_from(str(path), args).scene.data
    assert (len(drawn.y), len(drawn.held)) == (5000, 1250)


def test_open_tells_a_table_from_a_scene_by_its_content(tmp_path):
    (path := tmp_path / "t.json").write_text('[{"x": 1, "y": "a"}, {"x": 2, "y": "b"}]')
    args = build_parser().parse_args(["open", str(path)])
    assert scene_from(str(path), args).scene.data.X.tolist() == [[1], [2]]
    path.write_text('{"format": "svmviz-scene", "vers')
    with pytest.raises(ValueError, match="scene is damaged"):
        scene_from(str(path), args)
