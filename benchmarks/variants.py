"""The time for 200 variants as a Moodle file, against that for one."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

HARD = "0,0,-\n4,0,-\n2,-2,-\n1,2,+\n4,3,+\n-1,4,+"
SOFT = "0,0,-\n0,3,-\n2,1,+\n4,2,+\n0,1,+\n-3,1,-\n5,0,+"
SLIDE = """## The widest street
```scene
C = {C}
ask = ["w", "b"]
vary = true
```
```points
x1,x2,class
{points}
```
"""


def seconds(deck: Path, count: int) -> float:
    options = ["--variants", str(count), "--seed", "1", "--moodle", str(deck.with_suffix(".xml"))]
    start = time.perf_counter()
    command = [sys.executable, "-m", "svmviz", "homework", str(deck), *options]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        deck = Path(folder, "week.md")
        for name, C, points in (("hard", "inf", HARD), ("soft", "1", SOFT)):
            deck.write_text(SLIDE.format(C=C, points=points))
            one, many = seconds(deck, 1), seconds(deck, 200)
            print(f"a {name} margin: {many / one:.1f}x ({many:.1f} against {one:.1f} s)")


if __name__ == "__main__":
    main()
