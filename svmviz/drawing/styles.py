"""The look of each named style, shared by every renderer."""

from dataclasses import dataclass

# Colour names double as the names of symbols in formulas: \textcolor{w}{w}.
PALETTES = {
    "light": {
        "paper": "#ffffff",
        "ink": "#16202c",
        "muted": "#5d6979",
        "grid": "#e4e8ee",
        "positive": "#2b9fe0",
        "negative": "#ef8a0c",
        "w": "#0b8457",
        "margin": "#4b5b8f",
        "slack": "#a23fc4",
        "alpha": "#d92638",
        "own": "#8a6500",
    },
    "dark": {
        "paper": "#0f141b",
        "ink": "#f1f4f8",
        "muted": "#a3afbf",
        "grid": "#27303c",
        "positive": "#56b9f5",
        "negative": "#ffa433",
        "w": "#3ddc9b",
        "margin": "#aebcf0",
        "slack": "#db8cf7",
        "alpha": "#ff6672",
        "own": "#f0d04c",
    },
}


@dataclass(frozen=True)
class Style:
    """Lengths are pixels at the ordinary text size."""

    color: str
    width: float = 2  # of a line, or of a marker's outline
    dash: tuple[float, ...] = ()
    opacity: float = 1
    symbol: str = "circle"  # or "diamond", "square", "cross" (a circle struck through)
    radius: float = 4.2
    hollow: bool = False
    below: str = ""  # a field's colour for values under zero
    smooth: bool = True  # whether a field is interpolated between its cells


STYLES = {
    # Points
    "positive": Style("positive", 0.8),
    "negative": Style("negative", 0.8, symbol="diamond"),
    "new-positive": Style("positive", 1.8, hollow=True, radius=3.8),
    "new-negative": Style("negative", 1.8, symbol="diamond", hollow=True, radius=3.8),
    "faint-positive": Style("positive", 0, opacity=0.3, radius=2.2),
    "faint-negative": Style("negative", 0, opacity=0.3, symbol="diamond", radius=2.2),
    "on-margin": Style("ink", 2.4, hollow=True, radius=8),
    "inside": Style("slack", 1.4, dash=(3.2, 2), hollow=True, radius=7.4),
    "misclassified": Style("alpha", 1.2, symbol="cross", hollow=True, radius=7.4),
    "dot": Style("ink", 1, radius=4.5),
    "handle": Style("own", 2, symbol="square", radius=8),
    "chosen": Style("own", 3, hollow=True, radius=12),
    "current": Style("own", 3.2, hollow=True, radius=17),
    "best": Style("ink", 2, symbol="square", hollow=True, radius=14),
    "own-error": Style("own", 1.3, hollow=True, radius=4.4),
    "weight": Style("alpha", 0, opacity=0.28, radius=8),
    # Paths, arrows and labels
    "boundary": Style("ink", 3.2),
    "margin-positive": Style("positive", 2.2, dash=(8, 6)),
    "margin-negative": Style("negative", 2.2, dash=(8, 6)),
    "ghost": Style("muted", 3, dash=(2, 5)),
    "w": Style("w", 3.2),
    "w-dashed": Style("w", 1.8, dash=(6, 5)),
    "width": Style("margin", 2.4),
    "slack": Style("slack", 1.5, opacity=0.8),
    "alpha": Style("alpha", 2.4),
    "own": Style("own", 3),
    "own-margin": Style("own", 1.6, dash=(6, 5)),
    "line-positive": Style("positive", 2.4),
    "line-negative": Style("negative", 2.4),
    "text": Style("ink", 2.4),
    "cell": Style("ink"),
    "name-positive": Style("positive"),
    "name-negative": Style("negative"),
    "guide": Style("muted", 1.4, dash=(4, 4)),
    "wire": Style("muted", 1, opacity=0.45),
    "edge-positive": Style("positive", 1),
    "edge-negative": Style("negative", 1),
    "bowl": Style("muted", 1, opacity=0.55),
    "shadow": Style("muted", 2.6),
    # Areas and meshes
    "area-positive": Style("positive", opacity=0.2),
    "area-negative": Style("negative", opacity=0.2),
    "area-own": Style("own", opacity=0.14),
    "area": Style("muted", opacity=0.14),
    "bar": Style("w", opacity=0.75),
    "bar-below": Style("alpha", opacity=0.75),
    "bar-positive": Style("positive", opacity=0.75),
    "bar-negative": Style("negative", opacity=0.75),
    "plane": Style("margin", opacity=0.22),
    "plane-positive": Style("positive", opacity=0.1),
    "plane-negative": Style("negative", opacity=0.1),
    "paraboloid": Style("muted", opacity=0.07),
    # Fields and shaded meshes
    "fill": Style("positive", opacity=0.2, below="negative"),
    "relief": Style("positive", opacity=0.4, below="negative"),
    "scores": Style("w", opacity=0.6, smooth=False),
    "matrix": Style("w", below="alpha", smooth=False),
    "image-positive": Style("positive", smooth=False),
    "image-negative": Style("negative", smooth=False),
    "image": Style("ink", smooth=False),
}
