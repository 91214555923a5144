"""What the build refuses, and what it leaves alone."""

import json
import shutil

import pytest

from svmviz.cli import main
from svmviz.site import build, runtime


@pytest.fixture
def files(monkeypatch):
    """The files of the next build, in place of those that take half a minute to make."""
    made = {"index.html": b"first", "assets/a/old.js": b""}
    monkeypatch.setattr(build, "_files", lambda *_: dict(made))
    monkeypatch.setattr(shutil, "which", str)
    return made


def test_a_folder_of_the_users_is_left_as_it_is(tmp_path, files, capsys):
    (tmp_path / "index.html").write_text("mine")
    assert main(["site", str(tmp_path)]) == 2
    assert "no site that svmviz made" in capsys.readouterr().err
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_a_readme_among_the_decks_is_passed_over(tmp_path, files, capsys):
    texts = {"README.md": "Our decks.", "Week 7.md": "## One"}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    assert main(["site", str(tmp_path / "out"), "--deck", *(str(tmp_path / n) for n in texts)]) == 0
    assert capsys.readouterr().out.startswith("The deck week-7 has 1 slide and no mistakes.\nWrote")


def test_a_later_build_removes_only_what_an_earlier_one_wrote(tmp_path, files):
    out = tmp_path / "site"
    build.build(out)
    (out / "CNAME").write_text("mine")
    (tmp_path / "beside").write_text("mine")
    record = out / build.RECORD
    record.write_text(json.dumps([*json.loads(record.read_text()), "../beside"]))
    files.clear()
    files["index.html"] = b"second"
    build.build(out)
    assert {file.name for file in out.rglob("*")} == {"index.html", "CNAME", build.RECORD}
    assert (out / "index.html").read_text() == "second"
    assert (tmp_path / "beside").exists()


def contents(folder):
    return {file: file.is_file() and file.read_bytes() for file in folder.rglob("*")}


def test_a_deck_with_a_mistake_fails_and_leaves_the_earlier_site(tmp_path, files, capsys):
    out, deck = tmp_path / "site", tmp_path / "a.md"
    build.build(out)
    before, files["index.html"] = contents(out), b"second"
    deck.write_text("## One\n::: nots\nPrivate\n:::")
    assert main(["site", str(out), "--deck", str(deck)]) == 2
    assert "a: Line 2: " in capsys.readouterr().err
    assert contents(out) == before


def test_a_build_that_cannot_be_put_in_place_is_taken_back(tmp_path, files):
    build.build(tmp_path)
    (tmp_path / "embed.html").mkdir()
    before = contents(tmp_path)
    files.clear()
    files |= {"assets/b/new.js": b"", "index.html": b"second", "embed.html": b""}
    assert main(["site", str(tmp_path)]) == 2
    assert contents(tmp_path) == before


def test_it_builds_into_a_clone_of_an_empty_repository(tmp_path, files):
    (tmp_path / ".git").mkdir()
    assert main(["site", str(tmp_path)]) == main(["site", str(tmp_path)]) == 0
    assert {file.name for file in tmp_path.iterdir()} == {
        ".git",
        "assets",
        "index.html",
        build.RECORD,
    }


def test_without_node_it_says_so(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", "")
    assert main(["site", str(tmp_path / "site")]) == 2
    assert "needs Node.js" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_a_download_that_is_not_the_pinned_file_is_refused(tmp_path, monkeypatch):
    def download(command, _):
        folder = command[command.index("--dest") + 1]
        (tmp_path / folder / runtime.WHEELS[0].file).write_text("another file")

    monkeypatch.setattr(runtime, "user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr(runtime, "run", download)
    with pytest.raises(ValueError, match="is not the file that svmviz pins"):
        runtime.fetched(runtime.WHEELS[0])
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("address", ["example.org/svm", "javascript:alert(1)", "https://["])
def test_a_sites_address_that_is_none_is_refused(address, capsys, monkeypatch):
    monkeypatch.setenv("SVMVIZ_SITE", "")
    assert main(["--site", address]) == 2
    assert "must be like https://" in capsys.readouterr().err
