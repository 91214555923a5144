"""`svmviz fit`: fit a file, and print a summary or JSON."""

import argparse
import json
import math
from typing import Any

import numpy as np

from svmviz.cli.options import add_model_options, add_table_options, model_from
from svmviz.core.fitting import fit
from svmviz.core.kernels import parameter_values
from svmviz.core.model import Model
from svmviz.core.scaling import Scaling
from svmviz.data.reader import Selection, Table, read_file, select

Report = dict[str, Any]


def add_command(commands: "argparse._SubParsersAction[Any]") -> None:
    about = "fit an SVM to a data file and print the result"
    parser = commands.add_parser("fit", help=about, description=about)
    parser.add_argument("file", metavar="FILE", help="a text table, xlsx, ARFF or LIBSVM file")
    add_table_options(parser)
    add_model_options(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    table = read_file(args.file)
    selection = select(table, args.features, args.label, args.classes)
    model = model_from(args)
    report = _report(selection, model, args.standardize)
    if args.json:
        print(json.dumps(report, allow_nan=False))
    else:
        lines = _about_data(table, selection) | _about_fit(report, model, args.standardize)
        for title, text in lines.items():
            print(f"{title:<19}{text}")
    return 0


def _report(selection: Selection, model: Model, standardize: bool) -> Report:
    scaling = Scaling.standard(selection.X) if standardize else None
    solution = fit(
        scaling.apply(selection.X) if scaling else selection.X,
        selection.y,
        C=model.C,
        kernel=model.kernel,
        gamma=model.gamma,
        degree=model.degree,
        coef0=model.coef0,
        class_weight="balanced" if model.balanced else None,
    )
    report = {
        "n": len(selection.y),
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
    return report


def _finite(value: float | None) -> float | None:
    return float(value) if value is not None and math.isfinite(value) else None


def _about_data(table: Table, selection: Selection) -> dict[str, str]:
    rows = f"{len(selection.y):,}"
    if selection.sampled_from:
        rows += f", a seeded, stratified sample of {selection.sampled_from:,}"
    if selection.dropped:
        rows += f" ({selection.dropped:,} dropped for a missing value)"
    used = {*selection.features, selection.label}
    unused = [column.name for column in table.columns if column.name not in used]
    sides = (
        f"{sign:+d} is {name!r} ({np.sum(selection.y == sign):,})"
        for sign, name in zip((-1, 1), selection.classes, strict=True)
    )
    return {
        "File": "; ".join(table.notes),
        "Rows": rows,
        "Features": ", ".join(selection.features),
        **({"Not used": ", ".join(unused)} if unused else {}),
        "Label": selection.label,
        "Classes": ", ".join(sides),
    }


def _about_fit(report: Report, model: Model, standardize: bool) -> dict[str, str]:
    numbers = {"C": model.C} | parameter_values(model)
    settings = [f"{model.kernel} kernel", *(f"{name} = {x:g}" for name, x in numbers.items())]
    settings += ["balanced classes"] * model.balanced + ["standardized features"] * standardize
    lines = {"Model": ", ".join(settings)}
    for title, key in (
        ("w", "w"),
        ("b", "b"),
        ("w, original units", "w_original"),
        ("b, original units", "b_original"),
    ):
        if report.get(key) is not None:
            lines[title] = _shown(report[key])
    return lines | {
        "Margin": _shown(report["margin"]),
        "Support vectors": f"{report['n_support']:,}",
        "Training accuracy": f"{report['accuracy']:.2%}",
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
