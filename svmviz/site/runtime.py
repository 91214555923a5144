"""Pyodide and the compiled libraries for it: pinned, fetched with npm and pip, and cached."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from svmviz.core.errors import UserError

PLATFORM = "pyemscripten_2026_0_wasm32"
WHEEL = f"cp314-cp314-{PLATFORM}.whl"
PATIENCE = 600  # seconds for one download


@dataclass(frozen=True)
class Pinned:
    wanted: str  # as npm or pip is asked for it
    file: str
    sha256: str


PYODIDE = Pinned(
    "pyodide@314.0.8",
    "pyodide-314.0.8.tgz",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
)
WHEELS = (
    Pinned(
        "numpy==2.6.0",
        f"numpy-2.6.0-{WHEEL}",
        "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    ),
    Pinned(
        "contourpy==1.4.0",
        f"contourpy-1.4.0-{WHEEL}",
        "fa1b787362a3856e63dd2b89449f6c384d55ee1beb8f94f4bcc871b40f02462c",
    ),
    Pinned(
        "python-calamine==0.11.0",
        f"python_calamine-0.11.0-{WHEEL}",
        "8cb9411f6507e603e0591ee763bd2fc7450e3ebd4f679bec089d89cdefad7e59",
    ),
)


def program(name: str) -> str:
    if not (found := shutil.which(name)):
        raise UserError(f"Building the site needs Node.js 18 or later, but `{name}` was not found.")
    return found


def run(command: list[str], purpose: str) -> str:
    """A command's output. If it fails, the error has its last words."""
    try:
        # On Windows, pip writes in the system's code page.
        done = subprocess.run(
            command, capture_output=True, encoding="utf-8", errors="replace", timeout=PATIENCE
        )
    except subprocess.TimeoutExpired:
        raise UserError(f"Could not {purpose} within {PATIENCE} seconds.") from None
    if done.returncode:
        last = [line[:200] for line in done.stderr.strip().splitlines()[-3:]]
        raise UserError(f"Could not {purpose}: {' '.join(last)}")
    return done.stdout


def fetched(pinned: Pinned) -> Path:
    """The file in the user's cache folder, where it is downloaded if it is missing or damaged."""
    file = user_cache_path("svmviz", ensure_exists=True) / pinned.file
    if _is_sound(file, pinned):
        return file
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        if pinned is PYODIDE:
            command = [program("npm"), "pack", "--pack-destination", folder]
        else:
            command = [sys.executable, "-m", "pip", "download", "--dest", folder, "--no-deps"]
            command += ["--only-binary=:all:", "--python-version=3.14", f"--platform={PLATFORM}"]
        run([*command, pinned.wanted], f"download {pinned.wanted}")
        if not _is_sound(new := Path(folder, pinned.file), pinned):
            raise UserError(f"The download of {pinned.wanted} is not the file that svmviz pins.")
        new.replace(file)
    return file


def unpack(pinned: Pinned, folder: Path) -> None:
    """The files of a tar archive. Python 3.11.2 has no filter for `extractall`, and later ones warn
    without it."""
    with tarfile.open(fetched(pinned)) as archive:
        for member in archive:
            if content := member.isfile() and archive.extractfile(member):
                (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
                (folder / member.name).write_bytes(content.read())


def _is_sound(file: Path, pinned: Pinned) -> bool:
    return file.is_file() and hashlib.sha256(file.read_bytes()).hexdigest() == pinned.sha256
