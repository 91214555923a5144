"""`svmviz fit`: fit a file, and print a summary or JSON."""

import argparse
import json
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from svmviz.cli.family import TITLES, family_report
from svmviz.cli.options import add_model_options, add_table_options, kernel_options, table_from
from svmviz.core.fitting import fit
from svmviz.core.kernels import parameter_values
from svmviz.core.model import Model
from svmviz.core.scaling import Scaling
from svmviz.core.solution import Solution
from svmviz.data.dataset import labels_of
from svmviz.data.reader import Selection, Table
from svmviz.data.reader.quoting import listed, quoted
from svmviz.drawing.narration import warning
from svmviz.state.tasks import TASKS, Fit

Report = dict[str, Any]


def add_command(commands: "argparse._SubParsersAction[Any]") -> None:
    about = "fit an SVM to a data file and print the result"
    parser = commands.add_parser("fit", help=about, description=about)
    parser.add_argument(
        "file", metavar="FILE", help="a text table, xlsx, ARFF, LIBSVM, Orange or MATLAB file"
    )
    add_table_options(parser)
    add_model_options(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    table, selection = table_from(args.file, args)
    if len(selection.classes) == 2:  # with --all-classes they are counted from 0
        selection = replace(selection, y=np.where(selection.y > 0, 1, -1))
    report, found = (_report if len(selection.classes) == 2 else family_report)(selection, args)
    caution = warning(found) if isinstance(found, Solution) and found.certified else ""
    notes = [*selection.notes, *_alternatives(table, selection, args), *filter(None, [caution])]
    if args.json:
        print(json.dumps(report | ({"notes": notes} if notes else {}), allow_nan=False))
    else:
        lines = _about_data(table, selection) | _about_fit(report, found.model, args)
        for title, text in [*lines.items(), *(("Note", note) for note in notes)]:
            print(f"{title:<19}{text}")
    return 0


def _report(selection: Selection, args: argparse.Namespace) -> tuple[Report, Fit]:
    """The JSON object of two classes, and their fit."""
    held = selection.held
    X, y = np.delete(selection.X, held, axis=0), np.delete(selection.y, held)
    scaling = Scaling.standard(X) if args.standardize else None
    solution = fit(
        scaling.apply(X) if scaling else X,
        y,
        C=args.C,
        class_weight="balanced" if args.balanced else None,
        sample_weight=None if selection.weights is None else np.delete(selection.weights, held),
        **kernel_options(args),
    )
    assert isinstance(solution, Solution)
    report = {
        "n": len(y),
        "classes": list(selection.classes),
        "w": None if solution.w is None else [_finite(x) for x in solution.w],
        "b": _finite(solution.b),
        "margin": _finite(solution.margin),
        "n_support": len(solution.support),
        "accuracy": _finite(solution.accuracy),
        "gap": _finite(solution.gap),
        "certified": bool(solution.certified),
        "features": list(selection.features),
        "label": selection.label,
        "dropped": selection.dropped,
        "sampled_from": selection.sampled_from,
    }
    if scaling:
        report |= {"w_original": None, "b_original": None}
        if solution.kernel.linear and solution.w is not None:
            w, b = scaling.original_plane(solution.w, solution.b)
            report |= {"w_original": [_finite(x) for x in w], "b_original": _finite(b)}
    if len(held):
        unseen = scaling.apply(selection.X[held]) if scaling else selection.X[held]
        right = solution.predict(unseen) == selection.y[held]
        report |= {"n_test": len(held), "test_accuracy": float(right.mean())}
    return report, solution


def _alternatives(table: Table, selection: Selection, args: argparse.Namespace) -> Iterator[str]:
    """Where the file could also be read in another way, and the option that does so."""
    for name, text in table.doubts.items():
        if name in selection.columns:
            yield (
                f"The dots in {quoted(name)}, as in {text}, are read as decimal points, but could "
                "mark thousands. If they do, give --decimal , (a comma)."
            )
    if not selection.classes:
        return
    label, likeliest = table.column(selection.label), table.likeliest_label
    if args.label is None and not args.classes and likeliest is not label:
        yield f"Another candidate for the label is {quoted(likeliest.name)}; see --label."
    merged = label.merged_classes
    if merged and not selection.merged:
        yield (
            f"Spellings such as {listed(map(quoted, merged.respelled), most=3)} count as "
            "classes of their own; --ignore-case merges them."
        )
    others = [name for name in label.classes if name not in selection.classes]
    if others and args.classes is None and args.split is None and not selection.merged:
        yield f"The rows of {listed(map(quoted, others))} are left out; see --classes."
    if args.features is None:
        for column in map(table.column, selection.columns):
            if column.is_numeric and column.drawback:
                yield (
                    f"{quoted(column.name)} is a doubtful feature ({column.drawback}); "
                    "name the others with --features to leave it out."
                )
        texts = [c.name for c in table.text_features(label) if c.name not in selection.columns]
        if texts:
            yield f"--text-features adds {listed(map(quoted, texts))} as 0/1 features."


def _finite(value: float | None) -> float | None:
    return float(value) if value is not None and math.isfinite(value) else None


def _about_data(table: Table, selection: Selection) -> dict[str, str]:
    y = np.delete(selection.y, selection.held)
    rows = f"{len(y):,}"
    if selection.sampled_from:
        rows += f", a seeded, stratified sample of {selection.sampled_from:,}"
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
        **({"Not used": ", ".join(unused)} if unused else {}),
        **({"Label": selection.label} if selection.label else {}),
        **({"Classes": ", ".join(sides)} if selection.classes else {}),
    }


def _about_fit(report: Report, model: Model, args: argparse.Namespace) -> dict[str, str]:
    own = [name for name in ("C", "epsilon", "nu") if name in TASKS[args.task].parameters]
    numbers = {name: getattr(model, name) for name in own} | parameter_values(model)
    settings = [f"{model.kernel} kernel", *(f"{name} = {x:g}" for name, x in numbers.items())]
    settings += ["balanced classes"] * model.balanced + ["standardized features"] * args.standardize
    lines = {"Model": ", ".join(settings)}
    if "task" in report:
        shown = {title: report[key] for key, title in TITLES.items() if report.get(key) is not None}
        for title, x in shown.items():
            share = title.endswith("accuracy")
            lines[title] = f"{x:.2%}" if share else x if isinstance(x, str) else _shown(x)
        return lines | {"Duality gap": _certificate(report)}
    for title, key in (
        ("w", "w"),
        ("b", "b"),
        ("w, original units", "w_original"),
        ("b, original units", "b_original"),
    ):
        if report.get(key) is not None:
            lines[title] = _shown(report[key])
    tested = {}
    if "n_test" in report:
        tested["Test accuracy"] = f"{report['test_accuracy']:.2%} of {report['n_test']:,} rows"
    return lines | {
        "Margin": _shown(report["margin"]),
        "Support vectors": f"{report['n_support']:,}",
        "Training accuracy": f"{report['accuracy']:.2%}",
        **tested,
        "Duality gap": _certificate(report),
    }


def _shown(value: float | list[float] | None) -> str:
    if isinstance(value, list):
        return f"({', '.join(map(_shown, value))})"
    return "infinite or undefined" if value is None else f"{value:.6g}"


def _certificate(report: Report) -> str:
    if report["gap"] is None:
        return "undefined, so not certified: the kernel is not positive semi-definite here"
    if report["certified"]:
        return f"{report['gap']:.1e}, certified optimal"
    return f"{report['gap']:.1e}, not certified: this is the best answer that was reached"
