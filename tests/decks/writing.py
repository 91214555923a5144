"""A lecturer's deck with its files, and shorter ones of a single question."""

import io
import zipfile

from PIL import Image

from svmviz.decks.reader.deck import read_deck
from svmviz.decks.reader.files import dropped

# The hard margin has w = (1, 0), b = −1 and α = (1/2, 1/4, 1/4, 0).
POINTS = "name,x1,x2,class\nA,0,1,-\nB,2,0,+\nC,2,2,+\nD,7/2,1,+\n"
WEEK6 = rf"""---
title: Week 6
---

\newcommand{{\norm}}[1]{{\|#1\|}}

## Today

We minimise $\norm{{w}}$. \<script>document.title = "run"\</script>

![A street](figures/street.png)

::: notes
Say this slowly.
:::

## Four points

Where does the widest street run?

```scene
C = inf
controls = ["C"]
ask = "line"
axes = [[-1, 4], [-1, 3]]
reveal = ["model", "margins", "support", "alpha"]
```

```points
{POINTS}```

::: solution
It runs upright.
:::

## Who holds it? {{#support}}

```scene
ask = "support"
```

## How wide?

```scene
ask = "margin"
```

## Rings

What separates them?

- [ ] A line
- [x] A circle

```scene
dataset = "rings"
n = 60
kernel = "lift"
```

## Grades

```scene
file = "grades.csv"
features = ["maths", "physics"]
label = "passed"
controls = ["C"]
```

## The dual

```scene
lesson = "dual"
steps = [2, 3]
```
"""
GRADES = """pupil,maths,physics,salary,passed
Zoltan,40,50,71.125,no
Yara,35,45,72.125,no
Xu,70,90,73.125,yes
Wim,80,95,74.125,yes
"""


def png():
    content = io.BytesIO()
    Image.new("RGB", (120, 40), "teal").save(content, "png")
    return content.getvalue()


def week6_files():
    return {"week6.md": WEEK6.encode(), "figures/street.png": png(), "grades.csv": GRADES.encode()}


def write_week6(folder):
    (folder / "figures").mkdir(parents=True)
    for name, content in week6_files().items():
        (folder / name).write_bytes(content)
    return folder / "week6.md"


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, each in files.items():
            archive.writestr(name, each)
    return content.getvalue()


def deck_of(text, **files):
    return read_deck(dropped({"deck.md": text.encode(), **files}))


def asking(ask, points=POINTS, scene="C = inf", front=""):
    """The one slide of a deck that has no mistake."""
    blocks = f'```scene\nask = "{ask}"\n{scene}\n```\n```points\n{points}\n```\n'
    deck = deck_of(f"---\n{front}\n---\n## A question\n{blocks}")
    assert deck.mistakes == []
    return deck.slides[0]
