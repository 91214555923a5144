"""Reading a 19 MB CSV and choosing its rows, against `pandas.read_csv` of the same bytes."""

import gc
import io
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from svmviz.data.reader import read_table, select

SIZE = 19_000_000
ROUNDS = 5


def csv_of(features: int, gaps: bool = False, **options: Any) -> bytes:
    generator = np.random.default_rng(0)
    X = generator.normal(50, 20, (20_000, features)).round(4)
    if gaps:
        X[generator.random(X.shape) < 0.01] = np.nan
    frame = pd.DataFrame(X).add_prefix("x").assign(label=np.where(X[:, 0] > 50, "high", "low"))
    header, _, body = frame.to_csv(index=False, **options).partition("\n")
    text = f"{header}\n{body * (SIZE // len(body) + 1)}"
    return text[: text.rindex("\n", 0, SIZE) + 1].encode()


def ours(content: bytes) -> None:
    select(read_table(content, "large.csv"))


def theirs(content: bytes, dialect: dict[str, str]) -> None:
    pd.read_csv(io.BytesIO(content), **dialect)


def seconds(task: Callable[[], None]) -> float:
    began = time.process_time()
    task()
    return time.process_time() - began


def main() -> None:
    german = {"sep": ";", "decimal": ","}
    for name, content, dialect in (
        ("2 features", csv_of(2), {}),
        ("10 features", csv_of(10), {}),
        ("100 features", csv_of(100), {}),
        ("10 features, gaps, CRLF", csv_of(10, gaps=True, lineterminator="\r\n"), {}),
        ("10 features, decimal commas", csv_of(10, gaps=False, **german), german),
    ):
        tasks = partial(ours, content), partial(theirs, content, dialect)
        own, other = np.min([[seconds(task) for task in tasks] for _ in range(ROUNDS)], axis=0)
        gc.collect()
        gc.disable()
        ours(content)
        garbage = gc.collect()
        gc.enable()
        print(
            f"{name}: {own:.2f} s against {other:.2f} s, {own / other:.1f}× the time; "
            f"{garbage} objects of cyclic garbage"
        )


if __name__ == "__main__":
    main()
