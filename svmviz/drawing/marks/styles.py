"""The look of each named style, shared by every renderer."""

from dataclasses import dataclass, replace

from svmviz.drawing.marks.class_styles import (
    CLASS_COLORS,
    CLASS_STYLES,
    CLASS_SYMBOLS,
    CLASS_SYMBOLS_3D,
)

# Colour names double as the names of symbols in formulas: \textcolor{w}{w}.
PALETTES = {
    "light": {
        "paper": "#ffffff",
        "ink": "#16202c",
        "muted": "#5d6979",
        "grid": "#e4e8ee",
        "positive": "#2b9fe0",
        "negative": "#ef8a0c",
        "positive-edge": "#11608f",
        "negative-edge": "#96520a",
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
        "positive-edge": "#14486b",
        "negative-edge": "#6b3d08",
        "w": "#3ddc9b",
        "margin": "#aebcf0",
        "slack": "#db8cf7",
        "alpha": "#ff6672",
        "own": "#f0d04c",
    },
}
for _theme, _colors in CLASS_COLORS.items():
    PALETTES[_theme] |= dict(zip(CLASS_STYLES[2:], _colors, strict=True))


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
    below: str = ""  # a heatmap's or a mesh's colour for values under zero
    smooth: bool = True  # whether a heatmap is interpolated between its cells
    edge: str = "paper"  # the colour of a filled marker's outline
    text: float = 16  # the size of a label; from 16 on it is bold
    corners: tuple[tuple[float, float], ...] = ()  # of any other symbol, in radii, with y down


STYLES = {
    # Points
    "positive": Style("positive", 0.8),
    "negative": Style("negative", 0.8, symbol="diamond"),
    "new-positive": Style("positive", 1.8, hollow=True, radius=3.8),
    "new-negative": Style("negative", 1.8, symbol="diamond", hollow=True, radius=3.8),
    "faint-positive": Style("positive", 0, opacity=0.3, radius=2.2),
    "faint-negative": Style("negative", 0, opacity=0.3, symbol="diamond", radius=2.2),
    "on-margin": Style("ink", 2.8, hollow=True, radius=8.2),
    "inside": Style("slack", 2, dash=(4, 1.8), hollow=True, radius=7.6),
    "misclassified": Style("alpha", 1.6, symbol="cross", hollow=True, radius=7.6),
    # In a crowd a ring hugs its point, and so takes little more room than that does.
    "on-margin-thin": Style("ink", 1.3, hollow=True, radius=6.2),
    "inside-thin": Style("slack", 1.2, hollow=True, radius=6.2),
    "misclassified-thin": Style("alpha", 1.4, hollow=True, radius=6.2),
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
    "pin-1": Style("muted", 3, dash=(3, 4)),
    "pin-2": Style("w", 3, dash=(9, 4)),
    "pin-3": Style("alpha", 3, dash=(9, 3, 3, 3)),
    "pin-4": Style("own", 3, dash=(3, 4)),
    "pin-5": Style("slack", 3, dash=(9, 4)),
    "pin-6": Style("margin", 3, dash=(9, 3, 3, 3)),
    "rival-logistic": Style("own", 2.8, dash=(11, 4)),
    "rival-perceptron": Style("alpha", 2.4, dash=(10, 3, 2, 3)),
    "rival-least-squares": Style("slack", 2.8, dash=(5, 4)),
    "rival-neighbours": Style("margin", 1.6),
    "rival-bayes": Style("w", 3.4, dash=(3, 4)),
    "axis": Style("muted", 1.2),
    "tick": Style("muted", text=13),
    "error-train": Style("muted", 2.6, dash=(7, 5)),
    "error-folds": Style("w", 3.2),
    "error-test": Style("alpha", 2.6),
    "w": Style("w", 3.2),
    "w-dashed": Style("w", 1.8, dash=(6, 5)),
    "width": Style("margin", 2.4),
    "slack": Style("slack", 1.5, opacity=0.8),
    "alpha": Style("alpha", 2.4),
    "own": Style("own", 3),
    "crowd": Style("w", 1.6),
    "crowd-before": Style("muted", 1.2),
    "own-margin": Style("own", 1.6, dash=(6, 5)),
    "own-width": Style("own", 1.8),
    "line-positive": Style("positive", 2.4),
    "line-negative": Style("negative", 2.4),
    "text": Style("ink", 2.4),
    "cell": Style("ink"),
    "name-positive": Style("positive"),
    "name-negative": Style("negative"),
    "guide": Style("muted", 1.4, dash=(4, 4)),
    "leader": Style("muted", 1),  # from a label to its anchor
    "wire": Style("muted", 1, opacity=0.45),
    "edge-positive": Style("positive", 1),
    "edge-negative": Style("negative", 1),
    "bowl": Style("muted", 1, opacity=0.4),
    "floor-boundary": Style("ink", 2.4),
    "shadow": Style("muted", 2.6),
    # Areas and meshes
    "area-positive": Style("positive", opacity=0.2),
    "area-negative": Style("negative", opacity=0.2),
    "area-own": Style("own", opacity=0.14),
    "area": Style("muted", opacity=0.14),
    "bar": Style("w", opacity=0.75),
    "bar-wrong": Style("muted", opacity=0.4),
    "bar-below": Style("alpha", opacity=0.75),
    "bar-positive": Style("positive", opacity=0.75),
    "bar-negative": Style("negative", opacity=0.75),
    "plane": Style("margin", opacity=0.24),
    "plane-edge": Style("margin", 1.6),
    "plane-positive": Style("positive", opacity=0.1),
    "plane-negative": Style("negative", opacity=0.1),
    "paraboloid": Style("muted", opacity=0.06),
    # Heatmaps and shaded meshes
    "fill": Style("positive", opacity=0.2, below="negative"),
    "relief": Style("positive", opacity=0.28, below="negative"),
    "scores": Style("w", opacity=0.6, smooth=False),
    "matrix": Style("w", below="alpha", smooth=False),
    "image-positive": Style("positive", smooth=False),
    "image-negative": Style("negative", smooth=False),
    "image": Style("ink", smooth=False),
}

# Given classifiers, of which the first is the visitor's own line
GIVEN_STYLES = ("own", *(f"given-{k}" for k in range(2, 7)))
STYLES |= {
    name.replace("own", style): replace(STYLES[name], color=tint)
    for style, tint in zip(
        GIVEN_STYLES[1:], ("w", "slack", "alpha", "margin", "muted"), strict=True
    )
    for name in ("own", "own-margin", "own-width", "area-own")
}

# Several classes, regression and one class
STYLES |= {
    "border": Style("ink", 2.8),
    "curve": Style("ink", 3.2),
    "tube": Style("margin", 2, dash=(8, 6)),
    "area-tube": Style("margin", opacity=0.16),
    "sheet": Style("margin", opacity=0.26, below="margin"),
    "tube-sheet": Style("margin", opacity=0.08),
    "tie": Style("ink", opacity=0.42),
    "support": Style("ink", 1.4, hollow=True, radius=7.6),
    "rest": Style("muted", 0, opacity=0.55),
    "faint-rest": replace(STYLES["faint-positive"], color="muted"),
    "margin-rest": replace(STYLES["margin-positive"], color="muted"),
}
STYLES |= {
    prefix + name: replace(STYLES[prefix + "positive"], color=name, symbol=symbol, corners=corners)
    for name, (symbol, corners) in zip(CLASS_STYLES[2:], CLASS_SYMBOLS.items(), strict=True)
    for prefix in ("", "new-", "faint-", "margin-", "area-")
}

# In 3D, markers are outlined so that near ones stand out from far ones. Nothing is dashed or struck
# through, since Plotly and the canvas would not draw it alike.
STYLES_3D = {name: replace(style, dash=()) for name, style in STYLES.items()} | {
    "positive": Style("positive", 0.7, edge="positive-edge"),
    "negative": Style("negative", 0.7, symbol="diamond", edge="negative-edge"),
    "on-margin": Style("ink", 2, hollow=True, radius=8),
    "inside": Style("slack", 2, hollow=True, radius=7.4),
    "misclassified": Style("alpha", 2, hollow=True, radius=7.4),
    "inside-thin": Style("slack", 1.2, opacity=0.7, hollow=True, radius=4.8),
    "misclassified-thin": Style("alpha", 1.2, hollow=True, radius=4.8),
    "margin-positive": Style("positive", 1.6),
    "margin-negative": Style("negative", 1.6),
    "tube": Style("margin", 1.2),
}
STYLES_3D |= {
    name: replace(style, symbol=symbol, corners=corners)
    for name, style in STYLES_3D.items()
    for flat, (symbol, _, corners) in CLASS_SYMBOLS_3D.items()
    if style.color in CLASS_STYLES[2:] and style.symbol == flat
}
STYLES_3D |= {
    name: replace(STYLES_3D[name], hollow=hollow, edge=name, width=1.6, radius=3.8)
    for name, (_, hollow, thin) in zip(CLASS_STYLES[2:], CLASS_SYMBOLS_3D.values(), strict=True)
    if hollow or thin
}
