"""What the filter asks for: each figure's still and slide, and the files that make them live."""

import base64
import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import platformdirs

from svmviz.core.errors import UserError
from svmviz.decks.reader.deck import Deck, read_deck
from svmviz.decks.reader.files import in_folder
from svmviz.decks.slide import Slide
from svmviz.export import converting
from svmviz.export.stills import Subject
from svmviz.site.build import FIGURE_SCRIPT, RECORD, build

TYPES = {"svg": "image/svg+xml", "pdf": "application/pdf", "png": "image/png"}
Figure = Mapping[str, str]  # its `id`, and the texts `scene`, `points`, `choices` and `solution`


def rendered(request: Mapping[str, Any]) -> dict[str, Any]:
    deck = _deck(request["figures"], request["notation"], Path(request["folder"]))
    reply = {"figures": [_figure(deck, slide, request["still"]) for slide in deck.slides]}
    return reply | (_files() if request["files"] else {})


def _deck(figures: Sequence[Figure], notation: Mapping[str, str], folder: Path) -> Deck:
    """The figures are read as the slides of one deck, so a scene can keep the one before it."""
    front = [f"{name}: {value}" for name, value in notation.items() if value]
    lines = ["---", "svmviz-deck: 1", *front, "---"]
    for k, figure in enumerate(figures, 1):
        lines += ["", f"## Figure {k}", "", *figure.get("choices", "").splitlines(), ""]
        for kind in ("scene", "points"):
            lines += [f"```{kind}", *figure[kind].splitlines(), "```"] if kind in figure else []
        if "solution" in figure:
            lines += ["", ":::::: solution", *figure["solution"].splitlines(), "::::::"]
    deck = read_deck(in_folder(folder, "figures.md", "\n".join(lines).encode()))
    for k, (figure, slide) in enumerate(zip(figures, deck.slides, strict=False), 1):
        if slide.mistakes or not (slide.picture or slide.lesson):
            where, _, cause = "".join(slide.mistakes[:1]).partition(": ")
            line = lines[int(where.split()[1]) - 1].strip() if where else ""
            start = (figure.get("scene") or figure.get("points", "")).strip().partition("\n")[0]
            name = f"#{figure['id']}" if figure["id"] else f"which starts with “{start[:60]}”"
            at = f", at “{line[:60]}”" if line and not line.startswith(("#", "`")) else ""
            raise UserError(f"In figure {k}, {name}{at}: {cause or 'It has no points.'}")
    if deck.mistakes or len(deck.slides) != len(figures):
        cause = "".join(deck.mistakes[:1]).partition(": ")[2] or "A solution has a heading."
        raise UserError(f"In the options or the figures: {cause}")
    return deck


def _figure(deck: Deck, slide: Slide, kind: str) -> dict[str, str]:
    subject = Subject.of_slide(slide)
    frame = subject.compose(subject.context)
    svg = subject.still("both" if slide.second and frame.side and not frame.tiles else "main")
    if kind == "svg":
        still = svg.encode()
    else:
        still = converting.pdf([svg]) if kind == "pdf" else converting.pngs([svg])[0]
    images = deck.images if slide.solution or slide.choices else {}
    alone = json.dumps(replace(deck, slides=[slide], images=images).to_json())
    escaped = alone.replace("<", "\\u003c")
    return {
        "name": f"svmviz-{hashlib.sha256(svg.encode()).hexdigest()[:12]}.{kind}",
        "type": TYPES[kind],
        "still": base64.b64encode(still).decode(),
        "alt": f"A picture of {len(subject.context.data.y)} points",
        "script": f'<script type="application/json">{escaped}</script>',
    }


def _files() -> dict[str, Any]:
    """A site takes half a minute to build, so one is kept for each version of the package."""
    package, version = Path(__file__).parents[1], hashlib.sha256()
    for file in sorted(package.rglob("*")):
        version.update(file.read_bytes() if file.suffix in (".py", ".js", ".css", ".md") else b"")
    site = platformdirs.user_cache_path("svmviz") / f"figures-{version.hexdigest()[:12]}"
    if not (site / RECORD).exists():
        build(site)
    names = (
        name
        for name in json.loads((site / RECORD).read_bytes())
        if "/" in name and not name.startswith(("assets/plotly", "assets/replies"))
    )
    resources = [{"name": name, "path": str(site / name)} for name in names]
    return {"script": str(site / FIGURE_SCRIPT), "resources": resources}
