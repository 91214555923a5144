"""The Python that the browser gets: gathered in a folder, compiled, and packed in parts."""

import io
import json
import re
import shutil
import tarfile
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from importlib import metadata
from pathlib import Path

import numpy as np

from svmviz.data.catalog import bundled
from svmviz.katex import checking
from svmviz.protocol import handout
from svmviz.site import runtime

HERE = Path(__file__).parent
# Libraries of pure Python. They are copied from this installation, with those that they require.
LIBRARIES = (
    "beautifulsoup4",
    "mdit-py-plugins",
    "openpyxl",
    "partialsmiles",
    "pypng",
    "segno",
    "xlrd",
)
UNUSED = re.compile(
    r"^svmviz/(cli|homework|notebook|quarto|server|ui)/|^numpy/(f2py|testing|_pyinstaller)/"
    r"|(^|/)(tests|include|__pycache__)/|\.(pyi|pxd|pyx|pyc|a|typed)$|^\.\./"
)
# What a first frame imports is the part "start". Of the rest, these paths have parts of their own.
PARTS = {
    "reader": r"svmviz/(\w+/reader|protocol/table|katex)|bs4|soupsieve|typing_extensions",
    "lessons": r"svmviz/(lessons|questions|core/(exact|variants)|(\w+/)?decks)"
    r"|markdown_it|mdurl|mdit_py_plugins|partialsmiles",
    "workbooks": r"openpyxl|et_xmlfile|xlrd|python_calamine",
    "more": r"",
}


def libraries() -> list[metadata.Distribution]:
    found: dict[str, metadata.Distribution] = {}
    wanted = list(LIBRARIES)
    for name in wanted:
        library = metadata.distribution(name)
        if found.setdefault(library.name, library) is library:
            always = (line for line in library.requires or () if ";" not in line)
            wanted += [re.split(r"[^\w.-]", line)[0] for line in always]
    return list(found.values())


def gather(folder: Path) -> None:
    """Put svmviz and its libraries where one entry of `sys.path` finds them."""
    for name, content in _files():
        if not UNUSED.search(name):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    checker = folder / checking.WRITTEN.relative_to(HERE.parents[1])
    checker.write_bytes(checking.program().encode())
    typesetter = folder / handout.WRITTEN.relative_to(HERE.parents[1])
    typesetter.write_bytes(json.dumps(handout.typesetter_texts()).encode())
    tables = folder / bundled.WRITTEN.relative_to(HERE.parents[1])
    tables.mkdir()
    for table in bundled.TABLES:
        with zipfile.ZipFile(tables / f"{table}.npz", "w") as file:  # with no time stamps
            for name, array in bundled.stored(table).items():
                with file.open(zipfile.ZipInfo(f"{name}.npy"), "w") as entry:
                    np.save(entry, array)


def _files() -> Iterator[tuple[str, bytes]]:
    for file in HERE.parent.rglob("*"):
        if file.suffix in (".py", ".js", ".css", ".md"):
            yield file.relative_to(HERE.parents[1]).as_posix(), file.read_bytes()
    for library in libraries():
        for path in library.files or ():
            installers = path.parts[0].endswith(".dist-info") and path.name in (
                "RECORD",
                "direct_url.json",
            )
            if (
                path.suffix not in (".so", ".pyd", ".pyc")
                and path.parts[0] != ".."
                and not installers
            ):
                yield path.as_posix(), path.read_binary()
    for wheel in runtime.WHEELS:
        with zipfile.ZipFile(runtime.fetched(wheel)) as archive:
            yield from (
                (name, archive.read(name)) for name in archive.namelist() if name[-1] != "/"
            )


def compile_for_browser(work: Path) -> set[str]:
    """Have Pyodide itself compile `work/app`, and the standard modules in use into `work/stdlib`.

    Returns the files in `work/app` that a first frame imports.
    """
    return set(json.loads(_in_pyodide(work, "svmviz.site.precompile").splitlines()[-1]))


def _in_pyodide(work: Path, module: str) -> str:
    shutil.copy(HERE / "run.mjs", work)
    command = [runtime.program("node"), str(work / "run.mjs"), module]
    return runtime.run(command, "run Pyodide under Node.js")


def archives(work: Path, contents: Mapping[str, Mapping[str, bytes]]) -> dict[str, bytes]:
    """Each part's files as a .tar.zst, which has no time stamps."""
    (folder := work / "parts").mkdir()
    for part, files in contents.items():
        with tarfile.open(folder / part, "w") as archive:
            for name, content in files.items():
                entry = tarfile.TarInfo(name)
                entry.size = len(content)
                archive.addfile(entry, io.BytesIO(content))
    _in_pyodide(work, "svmviz.site.compress")
    return {part: (folder / part).read_bytes() for part in contents}


def parts(app: Path, first: set[str], standard: Iterable[str]) -> dict[str, dict[str, bytes]]:
    """The files of each part. In "start", `parts.json` has the part of each other module, also of
    the `standard` ones that the first load lacks."""
    names = sorted(file.relative_to(app).as_posix() for file in app.rglob("*") if file.is_file())
    modules = [name for name in names if name.endswith((".pyc", ".so"))]
    homes = {
        name: "start" if name in first else next(k for k in PARTS if re.match(PARTS[k], name))
        for name in modules
    }
    index = {_module(name): part for name, part in homes.items() if part != "start"}
    index |= {_module(name): "stdlib" for name in standard if name.endswith(".py")}
    for name in {*names} - {*modules}:  # a data file goes with the package that it is in
        packages = (f"{folder.as_posix()}/__init__.pyc" for folder in Path(name).parents)
        if package := next((each for each in packages if each in homes), None):
            homes[name] = homes[package]
        elif name.endswith(".dist-info/METADATA"):  # a library may look up its own version
            homes[name] = "start"
    contents: dict[str, dict[str, bytes]] = {"start": {"parts.json": json.dumps(index).encode()}}
    for name in filter(homes.__contains__, names):
        contents.setdefault(homes[name], {})[name] = (app / name).read_bytes()
    return contents


def _module(file: str) -> str:
    return file.partition(".")[0].removesuffix("/__init__").replace("/", ".")


def standard_library(original: Path, compiled: Path) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """The files of Pyodide's zip file: the compiled modules alone, and those among all others."""
    with zipfile.ZipFile(original) as archive:
        whole = {name: archive.read(name) for name in archive.namelist()}
    files = sorted(compiled.rglob("*.pyc"))
    first = {file.relative_to(compiled).as_posix(): file.read_bytes() for file in files}
    return first, {name: file for name, file in whole.items() if f"{name}c" not in first} | first


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Uncompressed, since the whole compresses better. It has no time stamps, so that the same
    files keep their address from build to build."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data)
    return content.getvalue()


def licence_files(app: Path) -> Iterable[Path]:
    named = re.compile("licen[cs]e|copying|notice", re.IGNORECASE)
    files = (file for file in sorted(app.glob("*.dist-info/**/*")) if file.is_file())
    return [
        file
        for file in files
        if named.search(file.relative_to(app).as_posix()) or file.name == "METADATA"
    ]
