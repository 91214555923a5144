"""A scene saved as a file or as a link. docs/scene-format.md describes both."""

import base64
import json
import zlib
from typing import Any, NamedTuple

from svmviz.core.errors import UserError
from svmviz.data.dataset import Dataset
from svmviz.document.fields import Number, read_object
from svmviz.document.migrations import MIGRATIONS
from svmviz.document.points import data_from_json, data_to_json
from svmviz.document.settings import Settings
from svmviz.document.source import dataset_for
from svmviz.document.tasks import check_points
from svmviz.document.viewpoint import Viewpoint

FORMAT, VERSION = "svmviz-scene", 4
MAX_FILE = 20_000_000  # bytes
MAX_LINK = 7_000  # characters; proxies commonly refuse a request line past 8 kB
MAX_UNPACKED = 6_000_000  # bytes; no link of MAX_LINK characters unpacks to more
MAX_LISTS = 700_000  # no scene has more rows and vertices, and each list costs memory to parse


class Scene(NamedTuple):
    settings: Settings
    data: Dataset
    viewpoint: Viewpoint


def _document(scene: Scene) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "settings": scene.settings.to_json(),
        "data": data_to_json(scene.data),
        "view": scene.viewpoint.to_json(),
    }


def scene_to_file(scene: Scene) -> bytes:
    content = json.dumps(_document(scene), separators=(",", ":"), allow_nan=False).encode()
    if len(content) > MAX_FILE:
        raise UserError("This scene would pass the 20 MB limit of a file. Choose fewer features.")
    return content


def scene_from_file(content: bytes) -> Scene:
    if len(content) > MAX_FILE:
        raise UserError("This file is past the limit of 20 MB for a scene.")
    if content.count(b"[") + content.count(b"{") > MAX_LISTS:
        raise UserError("This scene is damaged: it has more parts than a scene can have.")
    try:
        document = json.loads(content)
    except (ValueError, RecursionError):
        raise UserError("This scene is damaged: it is not complete JSON.") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise UserError(f'This is not an svmviz scene: it does not say "format": "{FORMAT}".')
    try:
        version = Number(1, 1e9, whole=True).read("version", document.get("version"))
        if version <= VERSION:
            for older in range(int(version), VERSION):
                document = MIGRATIONS[older](document)
            return _read(document)
    except UserError as error:
        raise UserError(f"This scene is damaged: {error}") from None
    raise UserError(
        f"This scene is from a newer svmviz: its format is version {version}, and this one reads "
        f"up to version {VERSION}. Upgrade svmviz to open it."
    )


def _read(document: dict[str, Any]) -> Scene:
    read_object("The scene", document, ("format", "version", "settings", "data", "view"))
    settings = Settings.from_json(document.get("settings"))
    dataset_for(settings)  # checks that the features and classes chosen belong together
    data = data_from_json(document.get("data"))
    check_points(settings.task, data)
    return Scene(settings, data, Viewpoint.from_json(document.get("view", {})))


def scene_to_link(scene: Scene) -> str:
    """The value of the address's `scene` parameter."""
    text = ""
    if scene.data.X.size <= 20 * MAX_LINK:  # more could not fit, so is not worth compressing
        text = base64.urlsafe_b64encode(zlib.compress(scene_to_file(scene), 9)).decode().rstrip("=")
    if not 0 < len(text) <= MAX_LINK:
        pinned = " and the pins" if scene.viewpoint.pins else ""
        raise UserError(
            f"These {len(scene.data.y):,} points{pinned} are too many for a link. "
            "Share the scene file instead."
        )
    return text


def scene_from_link(text: str) -> Scene:
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(base64.urlsafe_b64decode(text + "=="), MAX_UNPACKED + 1)
    except (ValueError, zlib.error):
        content = b""
    if len(content) > MAX_UNPACKED:
        raise UserError("This link unpacks to more than the limit of 6 MB. Use a scene file.")
    if not unpacker.eof:
        raise UserError("This link is damaged: part of it is missing or changed. Copy all of it.")
    return scene_from_file(content)
