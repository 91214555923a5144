"""`svmviz fit`: fit a file, and print a summary or JSON."""

import argparse
import json
from dataclasses import replace
from typing import Any

import numpy as np

from svmviz.cli.options import add_model_options, table_kernel
from svmviz.cli.report import report_of, summary_of
from svmviz.cli.summary import about_kernel, about_table, notes_on, print_summary
from svmviz.cli.tables import add_table_options, table_from
from svmviz.core.checks import MAX_POINTS
from svmviz.core.errors import UserError
from svmviz.core.fitting import gamma_for
from svmviz.core.model import Model
from svmviz.core.models.solution import Solution
from svmviz.core.scaling import Scaling
from svmviz.core.workspace import Workspace
from svmviz.data.dataset import Dataset
from svmviz.data.reader import FORMATS, Sampling, Selection, content_of
from svmviz.document.fields import Number
from svmviz.document.notation import USUAL, Notation
from svmviz.document.settings import MODEL, Settings
from svmviz.document.source import points_of
from svmviz.document.tasks import task_of
from svmviz.drawing.text.narration import not_unique, warning
from svmviz.drawing.text.worked import Worked


def add_command(commands: "argparse._SubParsersAction[Any]") -> None:
    about = "fit an SVM to a data file and print the result"
    parser = commands.add_parser("fit", help=about, description=about)
    parser.add_argument("file", metavar="FILE", help=f"a {FORMATS} file")
    add_table_options(parser)
    add_model_options(parser)
    parser.add_argument(
        "--sample",
        type=int,
        metavar="ROWS",
        help="fit a seeded sample of so many rows, with the classes in proportion (default: all)",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    if args.sample is not None:
        Number(2, MAX_POINTS, whole=True).read("--sample", args.sample)
    table, selection = table_from(content_of(args.file), args, Sampling(args.sample))
    if (rows := len(selection.y) - len(selection.held)) > MAX_POINTS:
        raise UserError(
            f"The table has {rows:,} usable rows, and a fit takes {MAX_POINTS:,}. To fit a seeded "
            f"sample, give --sample {MAX_POINTS}."
        )
    data = _prepared(selection, args)
    task = task_of(args.task, data)
    model = _model(data, len(selection.features), args)
    fit = task.fit(Workspace(), data, model)
    report = {"task": args.task} | report_of(task, fit, data)
    cautions = [warning(fit, USUAL), *not_unique(fit)] if fit.certified else []
    notes = [*notes_on(table, selection, args), *filter(None, cautions)]
    notation = Notation(Settings(C=args.C), len(data.y))
    worked = Worked.of(fit, notation) if isinstance(fit, Solution) else None
    if args.json:
        if worked:
            report |= {"exact": worked.answers(), "latex": worked.latex([""] * len(worked.exact.X))}
        report |= {
            "features": list(selection.features),
            "label": selection.label or None,
            "dropped": selection.dropped,
            "sampled_from": selection.sampled_from,
            "standardized": args.standardize,
        }
        print(json.dumps(report | ({"notes": notes} if notes else {}), allow_nan=False))
    else:
        standardised = "yes, the features" if args.standardize else "no; see --standardize"
        lines = about_table(table, selection, standardised)
        lines |= about_kernel(model, len(selection.features)) | summary_of(report, task, fit)
        if worked:
            lines |= {f"Exact {name}": text for name, text in worked.answers().items()}
        print_summary(lines, notes)
    return 0


def _prepared(selection: Selection, args: argparse.Namespace) -> Dataset:
    """Only the features are standardised, and never a target."""
    data = points_of(args.task, selection)
    if not args.standardize:
        return data
    scaling = Scaling.standard(data.X[data.training])
    feature = np.arange(len(data.features)) < len(selection.features)
    return replace(
        data, scaling=Scaling(scaling.center * feature, np.where(feature, scaling.spread, 1))
    )


def _model(data: Dataset, features: int, args: argparse.Namespace) -> Model:
    kernel = table_kernel(args)
    gamma = gamma_for(data.Z[data.training, :features], kernel, args.gamma)
    return replace(Model(**{name: vars(args)[name] for name in MODEL}), kernel=kernel, gamma=gamma)
