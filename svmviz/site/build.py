"""The folder that a static host serves.

Every file but the pages, the figures' script and the service worker has a hash of its content in
its address. So a browser can keep it for good, and a new build changes only what has changed.
"""

import gzip
import hashlib
import json
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from importlib import metadata, resources
from pathlib import Path
from typing import Any

from svmviz.core.errors import UserError
from svmviz.decks import SHIPPED
from svmviz.decks.reader.deck import Deck, read_deck
from svmviz.decks.reader.files import shipped
from svmviz.document.settings import NOTATION
from svmviz.lessons import TITLES
from svmviz.site import packages, runtime
from svmviz.site.decks import published, with_replies
from svmviz.site.page import figure_script, first_replies, page, page_replies
from svmviz.web import files as web

RECORD = "svmviz-site.json"  # it lists the files of a build, and so marks the folder as ours
FIGURE_SCRIPT = "svmviz.js"  # it defines <svm-figure>
HOSTS = {"index.html": "hosts/site.js", "embed.html": "hosts/site-embed.js"}
NOTICE = """This site holds software of others. Each folder here has a library's licence.

- Pyodide ({pyodide}), unchanged but for compiled modules: Mozilla Public License 2.0,
  https://mozilla.org/MPL/2.0/. Its source is at https://github.com/pyodide/pyodide.
- CPython, inside Pyodide: Python Software Foundation License 2.0,
  https://docs.python.org/3.14/license.html. Copyright © 2001 Python Software Foundation.
- KaTeX and its fonts: MIT License, https://github.com/KaTeX/KaTeX/blob/main/LICENSE.
  Copyright © Khan Academy and other contributors.
- plotly.js: MIT License, in `plotly/`.
- The tables Iris, Wine, Breast cancer, Diabetes and Digits, as scikit-learn ships them. `tables/`
  has its description of each, with their authors.
"""

Files = dict[str, bytes]


def build(out: Path, decks: Sequence[Deck] = ()) -> int:
    """Write the site, and return its size in bytes."""
    earlier = _earlier_files(out)
    runtime.program("node")
    with tempfile.TemporaryDirectory() as folder:
        files = _files(Path(folder), decks)
    files[RECORD] = json.dumps(sorted(files)).encode()
    try:
        _replace(out, files, earlier)
    except OSError as error:
        raise UserError(f"cannot write {out}: {error.strerror}. It is as it was.") from None
    return sum(map(len, files.values()))


def _replace(out: Path, files: Files, earlier: list[str]) -> None:
    """All is written aside first, and then moved. If anything fails, each move is taken back."""
    folders = {out / folder for name in (*earlier, *files) for folder in Path(name).parents[:-1]}
    folders |= set() if out.exists() else {out}
    out.mkdir(parents=True, exist_ok=True)
    try:
        with tempfile.TemporaryDirectory(prefix=".svmviz-", dir=out) as aside, ExitStack() as undo:

            def move(source: Path, target: Path) -> None:
                target.parent.mkdir(parents=True, exist_ok=True)
                source.replace(target)
                undo.callback(target.replace, source)

            for k, content in enumerate(files.values()):
                Path(aside, f"new-{k}").write_bytes(content)
            places = {name: k for k, name in enumerate(dict.fromkeys([*files, *earlier]))}
            # A page comes after the files that it names, and those of the earlier one go last.
            for name in sorted(places, key=lambda name: (name not in files, "/" not in name)):
                if (out / name).is_file():
                    move(out / name, Path(aside, f"old-{places[name]}"))
                if name in files:
                    move(Path(aside, f"new-{places[name]}"), out / name)
            undo.pop_all()
    finally:
        for emptied in sorted(folders, reverse=True):
            if emptied.is_dir() and not any(emptied.iterdir()):
                emptied.rmdir()


def _earlier_files(out: Path) -> list[str]:
    """Those that an earlier build wrote there. No others are ever removed."""
    if not out.exists() or (out.is_dir() and {file.name for file in out.iterdir()} <= {".git"}):
        return []
    try:
        names = json.loads((out / RECORD).read_bytes())
        return [name for name in names if (out / name).resolve().is_relative_to(out.resolve())]
    except (OSError, ValueError, TypeError):
        raise UserError(
            f"{out} exists, and is no site that svmviz made. Give a new folder."
        ) from None


def _files(work: Path, decks: Sequence[Deck]) -> Files:
    runtime.unpack(runtime.PYODIDE, work)
    app, pyodide = work / "app", work / "package"
    packages.gather(app)
    first = packages.compile_for_browser(work)
    standard, whole = packages.standard_library(pyodide / "python_stdlib.zip", work / "stdlib")
    rest = {"stdlib": {"stdlib.zip": packages.zipped(whole)}}
    parts = packages.archives(work, packages.parts(app, first, whole) | rest)
    files: Files = {}

    def add(name: str, content: bytes) -> dict[str, Any]:
        stem, _, suffix = name.partition(".")
        files[path := f"assets/{stem}-{hashlib.sha256(content).hexdigest()[:10]}.{suffix}"] = (
            content
        )
        return {"path": path, "bytes": len(content)}

    def add_compressed(name: str, content: bytes) -> dict[str, Any]:
        """Not every host compresses such files, so the worker inflates them itself."""
        return add(f"{name}.bin", gzip.compress(content, mtime=0))

    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    python = {  # the modules end in .js, since not every host knows the type of .mjs
        "loader": add("pyodide.js", (pyodide / "pyodide.mjs").read_bytes()),
        "module": add("pyodide-module.js", (pyodide / "pyodide.asm.mjs").read_bytes()),
        "wasm": add_compressed("wasm", (pyodide / "pyodide.asm.wasm").read_bytes()),
        "stdlib": add_compressed("first-stdlib", packages.zipped(standard)),
        "lock": lock | {"packages": {}},
        "parts": {name: add(f"{name}.bin", content) for name, content in parts.items()},
    }
    plotly = add(web.PLOTLY, (web.plotly_folder() / web.PLOTLY).read_bytes())
    stage = f"assets/stage-{web.stage_fingerprint()}/"
    files |= {stage + name: file for name, file in web.files().items()}
    content = {"python": python, "plotly": plotly["path"], "first": first_replies()}

    def add_replies(replies: dict[str, str]) -> str:
        return str(add("replies.json", json.dumps(replies).encode())["path"])

    content["notation"] = dict.fromkeys(NOTATION, "")
    content["lessons"] = {name: add_replies(page_replies(lesson=name)) for name in TITLES}
    content["decks"] = {
        deck.name: add("deck.json", published(deck, add_replies)) | {"title": deck.title}
        for deck in decks
    }
    content["shipped"] = {
        name: add("shipped.json", with_replies(read_deck(shipped(name)), add_replies))["path"]
        for name in SHIPPED
    }
    files |= {name: page(host, stage, content) for name, host in HOSTS.items()}
    style = web.style().encode() + (web.WEB / "styles/figure.css").read_bytes()
    figures = {name: content[name] for name in ("python", "decks", "shipped")}
    figures["katex"] = f"{stage}katex/"
    figures["styles"] = [add("figure.css", style)["path"], f"{stage}katex/katex.css"]
    files[FIGURE_SCRIPT] = figure_script(stage, figures)
    files["service-worker.js"] = _service_worker(files)
    return files | _licences(app) | {".nojekyll": b""}


def _service_worker(files: Files) -> bytes:
    """Its text changes with each build, which is how a browser learns of one."""
    version = hashlib.sha256(b"".join(files[name] for name in HOSTS)).hexdigest()[:10]
    # Plotly is kept only once a page has asked for it, and stored replies are of no use offline.
    kept = [
        name for name in sorted(files) if not name.startswith(("assets/plotly", "assets/replies"))
    ]
    build = json.dumps({"version": version, "files": kept})
    return f"const BUILD = {build};\n".encode() + (web.WEB / "site/service-worker.js").read_bytes()


def _licences(app: Path) -> Files:
    found = {
        file.relative_to(app).as_posix(): file.read_bytes() for file in packages.licence_files(app)
    }
    for path in metadata.files("plotly") or ():
        if path.name.startswith("LICENSE") and path.parts[0].endswith(".dist-info"):
            found[f"plotly/{path.name}"] = path.read_binary()
    descriptions = resources.files("sklearn.datasets.descr")
    for name in ("iris", "wine_data", "breast_cancer", "diabetes", "digits"):
        found[f"tables/{name}.txt"] = (descriptions / f"{name}.rst").read_bytes()
    found["README.txt"] = NOTICE.format(pyodide=runtime.PYODIDE.wanted).encode()
    return {f"licences/{name}": content for name, content in found.items()}
