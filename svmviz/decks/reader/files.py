"""The files that a deck may read: those in its own folder, or those that came with it."""

import base64
import io
import posixpath
import re
import zipfile
from collections.abc import Callable, Mapping
from importlib import resources
from pathlib import Path

from svmviz.core.errors import UserError
from svmviz.decks import SHIPPED, SUFFIXES
from svmviz.decks.limits import MAX_BYTES, MAX_FILES, MAX_IMAGE, MAX_MARKDOWN
from svmviz.decks.markup import file_name

IMAGES = {
    "png": rb"\x89PNG",
    "jpeg": rb"\xff\xd8\xff",
    "gif": rb"GIF8",
    "webp": rb"RIFF....WEBP",
    "svg+xml": rb"\W{0,9}<.{0,2000}?(?<=<)svg[\s>]",
}
# Given a name and a count, it returns at most that many of the file's bytes.
Read = Callable[[str, int], bytes]


class Files:
    def __init__(self, main: str, read: Read) -> None:
        self.main = main  # the name of the Markdown file
        self.asked: set[str] = set()  # every name within the folder, found or not
        self._read, self._found = read, dict[str, bytes]()

    def markdown(self) -> bytes:
        return self.content(self.main, MAX_MARKDOWN)

    def content(self, written: str, most: int = MAX_BYTES) -> bytes:
        name = file_name(written)
        if re.match(r"\w\w+:|//", name):
            raise UserError(f"A deck fetches nothing, so save “{name[:80]}” in its folder.")
        if re.match(r"\.\.(/|$)|/|\w:", name) or "\0" in name:
            raise UserError(f"“{written}” lies outside the deck's folder.")
        self.asked.add(name)
        room = MAX_BYTES - sum(map(len, self._found.values()))
        content = self._found.get(name) or self._read(name, min(most, room) + 1)
        if len(content) > most:
            raise UserError(f"“{name}” is larger than the limit of {most / 1e6:g} MB.")
        if name not in self._found and len(content) > room:
            raise UserError(f"With “{name}”, the deck passes the limit of {MAX_BYTES / 1e6:g} MB.")
        self._found[name] = content
        return content

    def image(self, name: str) -> str:
        """As a data address. Its content tells its type."""
        content = self.content(name, MAX_IMAGE)
        for kind, start in IMAGES.items():
            if re.match(start, content, re.DOTALL):
                return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"
        raise UserError(f"“{name}” is no PNG, JPEG, GIF, WebP or SVG image.")


def is_deck(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)


def _reader_of(folder: Path) -> Read:
    def read(name: str, most: int) -> bytes:
        try:
            file = (folder / name).resolve()
            if not file.is_relative_to(folder):
                raise UserError(f"“{name}” is a link to a file outside the deck's folder.")
            if not file.is_file():
                raise UserError(f"There is no file “{name}” in the deck's folder.")
            with file.open("rb") as stream:
                return stream.read(most)
        except (OSError, RuntimeError) as error:  # Python 3.11 has the latter for a loop of links
            raise UserError(f"“{name}” cannot be read: {getattr(error, 'strerror', '')}") from None

    return read


def in_folder(folder: Path, main: str, markdown: bytes) -> Files:
    """Of Markdown that is in no file, with the files of this folder."""
    read = _reader_of(folder.resolve())
    return Files(main, lambda name, most: markdown[:most] if name == main else read(name, most))


def on_disk(path: Path) -> Files:
    """Of a Markdown file in its folder, or of a zip file."""
    files = Files(path.resolve().name, _reader_of(path.resolve().parent))
    zipped = path.suffix.lower() == ".zip"
    return dropped({files.main: files.content(files.main)}) if zipped else files


def dropped(contents: Mapping[str, bytes]) -> Files:
    """Of one zip file, or of a Markdown file and any others, by their names."""
    if sum(map(len, contents.values())) > MAX_BYTES:
        raise UserError(f"The deck is larger than the limit of {MAX_BYTES / 1e6:g} MB.")
    first = next(iter(contents.values()), b"")
    if len(contents) == 1 and first.startswith(b"PK"):
        return _zipped(first)
    return _among(list(contents), lambda name, most: contents[name][:most], flat=True)


def _zipped(content: bytes) -> Files:
    """Nothing is unpacked but what the deck names, and that only up to its limit."""
    if content.count(b"PK\x01\x02") > MAX_FILES:  # each file's entry starts so
        raise UserError(f"The zip file has more than the limit of {MAX_FILES:,} files.")
    damaged = UserError("The zip file is damaged or has a password. Zip the folder again.")
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except Exception:  # zipfile has no one error for a damaged file
        raise damaged from None

    def read(name: str, most: int) -> bytes:
        # The other methods inflate a whole block at once, however large it is.
        if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UserError("The zip file has an unusual compression. Zip it in the usual way.")
        try:
            with archive.open(name) as stream:
                return stream.read(most)
        except Exception:
            raise damaged from None

    return _among(archive.namelist(), read)


def _among(names: list[str], read: Read, flat: bool = False) -> Files:
    """Letter case is ignored, as on Windows. `flat` files have come without their folders."""
    stored = {file_name(n): n for n in names if not re.search(r"(^|[/\\])(\._|__MACOSX)", n)}
    decks = [name for name in stored if is_deck(name)]
    decks = [name for name in decks if Path(name).stem.lower() != "readme"] or decks
    if len(decks) != 1:
        found = ", ".join(decks[:5]) or "none"
        raise UserError(
            f"A deck is one Markdown file (.md, .qmd or .Rmd), but here there are: {found}."
        )
    folder, main = posixpath.split(decks[0])
    folded = {name.casefold(): original for name, original in stored.items()}

    def beside(name: str, most: int) -> bytes:
        path = posixpath.basename(name) if flat else posixpath.join(folder, name)
        if not (original := stored.get(path) or folded.get(path.casefold())):
            raise UserError(f"“{name}” did not come with the deck. Zip the deck with its files.")
        return read(original, most)

    return Files(main, beside)


def shipped(name: str) -> Files:
    if name not in SHIPPED:
        raise UserError(f"There is no deck “{name}” here.")
    file = resources.files("svmviz.decks.shipped") / f"{name}.md"
    return dropped({file.name: file.read_bytes()})
