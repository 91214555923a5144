"""The step of the build that runs in Pyodide, whose bytecode only Pyodide can make."""

import importlib.util
import json
import marshal
import sys
import zipfile
from pathlib import Path

from svmviz.lessons import LESSONS
from svmviz.site import worker

APP, STDLIB = Path("/work/app"), Path("/work/stdlib")
# The first part is what the replies to these addresses import.
FIRST = ("", "kernel=rbf&dataset=overlapping&n=40", "kernel=linear&dataset=linear&n=40")
OF_SLIDES = ("svmviz.protocol.decks", "svmviz.decks.values")
UNPACKING = ("tarfile", "gzip", "bz2", "lzma", "compression.zstd")  # tarfile tries each in turn


def main() -> None:
    """It prints the files of the first part, as JSON. Of the standard library it compiles what the
    first load is to have."""
    for address in FIRST:
        worker.rehearse(address)
    files = _imported() - {__file__}
    for name in LESSONS:
        worker.respond(json.dumps({"id": 0, "ask": "open", "lesson": name}))
    for name in (*OF_SLIDES, *UNPACKING):
        importlib.import_module(name)
    with zipfile.ZipFile(worker.STANDARD_LIBRARY) as archive:
        used = _imported()
        for name in archive.namelist():
            if f"{worker.STANDARD_LIBRARY}/{name}" in used:
                _compile(archive.read(name), name, STDLIB / f"{name}c")
    for source in sorted(APP.rglob("*.py")):
        _compile(source.read_bytes(), str(source.relative_to(APP)), source.with_suffix(".pyc"))
        source.unlink()
    ours = (file.removeprefix(f"{APP}/") for file in files if file.startswith(f"{APP}/"))
    print(json.dumps([f"{file}c" if file.endswith(".py") else file for file in ours]))


def _imported() -> set[str]:
    return {str(getattr(module, "__file__", "")) for module in sys.modules.values()}


def _compile(source: bytes, name: str, target: Path) -> None:
    """`py_compile` reads only files, and the standard library's sources are in a zip file.
    Docstrings and assertions are left out."""
    code = marshal.dumps(compile(source, name, "exec", dont_inherit=True, optimize=2))
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(importlib.util.MAGIC_NUMBER + bytes(12) + code)
