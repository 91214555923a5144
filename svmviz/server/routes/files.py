"""The stage's files and Plotly: compressed once, and cached for good under a fingerprint."""

import gzip
from functools import cache
from pathlib import PurePosixPath

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from svmviz.web.files import PLOTLY, files, plotly_folder, plotly_version, stage_fingerprint

TYPES = {".js": "text/javascript", ".css": "text/css", ".woff2": "font/woff2"}
HEADERS = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}


def stage_address() -> str:
    """The folder of the stage's modules and styles, relative to the page."""
    return f"svmviz-files/{stage_fingerprint()}/"


def plotly_address() -> str:
    return f"svmviz-files/plotly-{plotly_version()}/{PLOTLY}"


def file_routes() -> list[Route]:
    """They lie beside the page, under whatever base path it has."""
    path = "/svmviz-files/{folder}/{name:path}"
    return [Route(base + path, _serve) for base in ("", "/{base:path}")]


@cache
def _files() -> dict[str, bytes]:
    own = {stage_address() + path: file for path, file in files().items()}
    return own | {plotly_address(): (plotly_folder() / PLOTLY).read_bytes()}


@cache
def _compressed(address: str) -> bytes:
    return gzip.compress(_files()[address], mtime=0)


def compress_files() -> None:
    """Do this at the start, or a class that arrives at once has Plotly compressed for each."""
    for address in _files():
        _compressed(address)


def _serve(request: Request) -> Response:
    address = "svmviz-files/{folder}/{name}".format_map(request.path_params)
    if address not in _files():
        return PlainTextResponse("This release of svmviz has no such file. Reload the page.", 404)
    kind = TYPES[PurePosixPath(address).suffix]
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(_files()[address], 200, HEADERS, kind)
    headers = HEADERS | {"Content-Encoding": "gzip"}
    return Response(_compressed(address), 200, headers, kind)
