"""What `fit`, `open` and `export` say of the table that they took."""

import argparse
from collections.abc import Iterable, Iterator

import numpy as np

from svmviz.cli.tables import encoding_hint, regression_hint
from svmviz.core.kernels.typed import TypedMap, typed_text
from svmviz.core.model import Model
from svmviz.data.dataset import labels_of
from svmviz.data.reader import Selection, Table
from svmviz.data.reader.quoting import listed, quoted


def print_summary(lines: dict[str, str], notes: Iterable[str]) -> None:
    for title, text in [*lines.items(), *(("Note", note) for note in notes)]:
        print(f"{title:<19}{text}", flush=True)


def about_table(table: Table, selection: Selection, standardised: str) -> dict[str, str]:
    """The lines of a summary, by their titles."""
    y = np.delete(selection.y, selection.held)
    rows = f"{len(y):,}"
    if selection.sampled_from:
        rows += f", a seeded sample of {selection.sampled_from:,}"
    if selection.dropped:
        rows += f" ({selection.dropped:,} dropped for a missing value)"
    if selection.weights is not None:
        rows += ", with the file's weights"
    used = {*selection.columns, selection.label}
    unused = [
        f"{column.name} ({column.drawback})" if column.drawback else column.name
        for column in table.columns
        if column.name not in used
    ]
    sides = (
        f"{sign:+d} is {name!r} ({np.sum(y == sign):,})"
        if len(selection.classes) == 2
        else f"{name!r} ({np.sum(y == sign):,})"
        for sign, name in zip(labels_of(len(selection.classes)), selection.classes, strict=False)
    )
    return {
        "File": "; ".join(table.notes),
        "Rows": rows,
        "Features": ", ".join(selection.features),
        **({"Not used": listed(unused, most=40)} if unused else {}),
        **({"Label": selection.label} if selection.label else {}),
        **({"Classes": ", ".join(sides)} if selection.classes else {}),
        "Standardised": standardised,
    }


def about_kernel(model: Model, features: int) -> dict[str, str]:
    """How a typed φ or kernel was read."""
    if model.kernel == "phi":
        count = int(TypedMap.dimension(model, features))
        return {"Read as": f"{typed_text(model)}, with {count} feature{'s' * (count > 1)}"}
    return {"Read as": typed_text(model)} if model.kernel == "formula" else {}


def notes_on(table: Table, selection: Selection, args: argparse.Namespace) -> Iterator[str]:
    """What was done to the data, and where an option would read the file in another way."""
    yield from selection.notes
    yield from encoding_hint(table)
    for name, text in table.doubts.items():
        if name in (*selection.columns, selection.label):
            yield (
                f"Every number in {quoted(name)} has three decimals, as {text} has. If those dots "
                "mark thousands, give --decimal , (a comma)."
            )
    label = table.column(selection.label) if selection.label else None
    if label and selection.classes:
        if args.label is None and args.split is None and not args.classes:
            yield from regression_hint(table)
        if selection.at_median and args.split is None:
            yield f"{quoted(label.name)} has no classes, so it is split at its median; see --split."
        if args.classes is None and selection.split is None:
            every = label.classes_by(bool(selection.merged)).counts
            if others := [name for name in every if name not in selection.classes]:
                left = listed(map(quoted, others))
                yield f"The rows of {left} are left out; see --classes and --all-classes."
    if args.features is None:
        texts = [c.name for c in table.text_features(label) if c.name not in selection.columns]
        if texts:
            yield f"--text-features adds {listed(map(quoted, texts))} as 0/1 features."
