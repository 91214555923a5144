"""Runs every benchmark, or those that are named: `python -m benchmarks drag crowd`."""

import subprocess
import sys

NAMES = (
    "drag",
    "rates",
    "site",
    "figures",
    "variants",
    "solver",
    "release",
    "crowd",
    "room",
    "stall",
    "memory",
    "visit",
    "tuning",
    "reading",
    "limits",
    "exactness",
)

for name in sys.argv[1:] or NAMES:
    print(f"\n== {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
