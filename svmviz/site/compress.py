"""The step of the build that compresses the parts. Pyodide has Zstandard, which 3.11 lacks."""

import importlib
from pathlib import Path

PARTS = Path("/work/parts")
FIRST, LATER = 19, 12  # the levels: the best is worth its seconds for what a visitor waits for


def main() -> None:
    zstd = importlib.import_module("compression.zstd")
    for part in PARTS.iterdir():
        part.write_bytes(zstd.compress(part.read_bytes(), FIRST if part.name == "start" else LATER))
