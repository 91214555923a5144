"""From SVG documents to PDF, PNG and GIF. Typst converts them, and Pillow joins a GIF's frames."""

import io
from collections.abc import Sequence
from typing import Any

from svmviz.core.errors import UserError

WIDTH = 720  # of a page, in points
_PAGES = f"""
#set page(width: auto, height: auto, margin: 0pt)
#for svg in sys.inputs.pages.split("\\u{{c}}") {{ page(image(bytes(svg), width: {WIDTH}pt)) }}
""".encode()


def _converted(pages: Sequence[str], **options: Any) -> Any:
    try:
        import typst
    except ModuleNotFoundError:
        raise UserError("PDF, PNG and GIF need one more library: pip install typst") from None
    return typst.compile(_PAGES, sys_inputs={"pages": "\f".join(pages)}, **options)


def pdf(pages: Sequence[str]) -> bytes:
    return bytes(_converted(pages))


def pngs(pages: Sequence[str], pixels: int = 1920) -> list[bytes]:
    found = _converted(pages, format="png", ppi=72 * pixels / WIDTH)
    return found if isinstance(found, list) else [found]


def gif(frames: Sequence[tuple[str, float]]) -> bytes:
    """Of documents, each with its seconds. All share one palette, so that no colour flickers."""
    from PIL import Image

    pages, seconds = zip(*frames, strict=True)
    images = [Image.open(io.BytesIO(each)).convert("RGB") for each in pngs(pages, 1120)]
    samples, (width, height) = images[:: max(len(images) // 6, 1)], images[0].size
    sheet = Image.new("RGB", (width, height * len(samples)))
    for k, sample in enumerate(samples):
        sheet.paste(sample, (0, k * height))
    # The first method serves the wide shadings, and the second the few pixels of a ring or a word.
    shades = sheet.quantize(176, Image.Quantize.MEDIANCUT).getpalette() or []
    inks = sheet.quantize(80, Image.Quantize.MAXCOVERAGE).getpalette() or []
    palette = Image.new("P", (1, 1))
    # A ground that is only nearly white would show as a box on a white slide.
    palette.putpalette([255 if x >= 250 else x for x in shades[: 3 * 176] + inks[: 3 * 80]])
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in images)
    file, durations = io.BytesIO(), [round(1000 * each) for each in seconds]
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return file.getvalue()
