"""From a table and the options to a report for each model."""

import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from textwrap import fill
from typing import Any

import numpy as np

from prlib._show.names import name_of
from prlib._show.report import notes_on, span
from prlib._show.table import Table, digits_to_part, number
from prlib.metrics import Comparison, Report, compare_auc, mcnemar, predict, report
from prlib.metrics._bootstrap import paired
from prlib.metrics._inputs import Array
from prlib.metrics._report import MAX_GROUPS
from prlib.metrics._report_parts import FEW
from prlib.metrics._resampling import progress
from prlib.metrics._weak_spots import weak_spot

from . import columns, values
from .columns import Options
from .models import Models, read_models
from .table import FileError, FileTable


@dataclass
class Evaluation(Models):
    weights: Array | None = None
    reports: dict[str, Report] = field(default_factory=dict)
    comparison: Table | None = None

    def __str__(self) -> str:
        parts = ["\n".join(fill(choice, 79) for choice in self.choices)]
        for name, result in self.reports.items():
            parts.append(f"== {name} ==\n{result}" if len(self.reports) > 1 else str(result))
        if self.comparison:
            parts.append(f"== {' minus '.join(self.reports)} ==\n{self.comparison}")
        parts += [fill(f"Warning: {text}", 72) for text in self.warnings]
        return "\n\n".join(parts)


def evaluate_table(
    table: FileTable, options: Options, tell: Callable[[float], None] = lambda share: None
) -> Evaluation:
    """`tell` is called with the share of the work that is done."""
    options = replace(options, label=columns.label_column(table, options))
    found = Evaluation(**vars(read_models(table, options)))
    options = replace(options, score=found.columns)
    given: dict[str, Any] = {"labels": found.labels}
    if found.labels is None:
        given["threshold"] = 0.5 if options.threshold is None else options.threshold
    elif options.threshold is not None:
        raise FileError("--threshold needs a column of scores for one positive class.")
    if options.group:
        given["groups"] = _groups(table, options.group)
        found.warnings += values.merged(table.column(options.group))
    if options.cluster:
        given["clusters"] = values.ids(table.column(options.cluster))
    if options.weight:
        given["sample_weight"] = found.weights = _weights(table, options.weight)
    for role in ("group", "cluster", "weight"):
        if name := getattr(options, role):
            found.choices.append(f'The {role}s are in column "{table.column(name).name}".')

    for done, name in enumerate(found.outputs):
        before = progress.set(lambda share: tell((done + share) / len(found.outputs)))  # noqa: B023
        try:
            _add_report(found, name, given)
        finally:
            progress.reset(before)
    if len(found.reports) == 2:
        with warnings.catch_warnings(action="ignore"):  # the reports have given them
            found.comparison = _comparison(found)
    if len(table.rows) >= FEW and any(
        r.metrics["accuracy"].estimate == 1 for r in found.reports.values()
    ):
        found.warnings.append(
            f'Every row is right. Does "{options.label}" hold the model\'s own answers? '
            "If so, name the actual class with --label."
        )
    found.warnings += columns.overlooked(table, options)
    return found


def _add_report(found: Evaluation, name: str, given: dict[str, Any]) -> None:
    with warnings.catch_warnings(record=True, action="ignore") as caught:
        warnings.simplefilter("always", UserWarning)
        try:
            found.reports[name] = report(found.actual, found.outputs[name], **given)
        except ValueError as error:
            raise FileError(f'No report can be made of "{name}": {error}') from None
    texts = (
        re.sub("y_score|y_pred", lambda _: f'"{name}"', str(warning.message))
        for warning in caught or []
    )
    found.warnings += dict.fromkeys(texts)


def _groups(table: FileTable, name: str) -> Array:
    groups = values.classes(table.column(name), only_blank_is_missing=True)
    if len(groups.names) > MAX_GROUPS:
        raise FileError(
            f'Column "{name}" has {len(groups.names):,} values, and --group takes up to '
            f"{MAX_GROUPS}. For the ids of patients or customers, use --cluster."
        )
    are_whole = all(key.isdecimal() and key == str(int(key)) for key in groups.names)
    return groups.labels.astype(np.int64) if are_whole else groups.labels


def _weights(table: FileTable, name: str) -> Array:
    column = table.column(name)
    weights = values.numbers(column)
    if weights.min() < 0:
        raise column.fault(column.cells[int(np.argmax(weights < 0))], "a weight cannot be negative")
    return weights


def _comparison(found: Evaluation) -> Table:
    """Both reports drew the same resamples, so their values can be subtracted in pairs."""
    first, second = (result._details for result in found.reports.values())
    a, b = first.resampled, second.resampled
    kept = slice(None) if found.weights is None else found.weights > 0
    actual, x, y = (rows[kept] for rows in (found.actual, *found.outputs.values()))
    if found.labels is None:
        x, y = (predict(s, own.threshold) for s, own in zip((x, y), found.reports.values()))
    elif len(found.labels) == 2:
        actual, x, y = (rows == found.labels[1] for rows in (actual, x, y))
    results: dict[str, Comparison] = {}
    for name in (name for name in a.estimates if name in b.estimates):
        estimates, too_few = [a.estimates[name], b.estimates[name]], a.too_few
        if actual.dtype == bool:
            too_few = too_few or weak_spot(name, estimates, actual, (x, y), first.sample)
        pairs = np.column_stack([a.values[name], b.values[name]])
        results[name] = paired(estimates, pairs, 0.95, too_few)
    if first.sample.is_plain:
        results["accuracy"] = mcnemar(actual, x, y)
        if found.labels is None:
            results["roc_auc"] = compare_auc(actual, *found.outputs.values())
    order = [name for name in next(iter(found.reports.values())).metrics if name in results]
    rows = []
    for name in order:
        result = results[name]
        p_value = "< 0.005" if result.p_value < 0.005 else number(result.p_value)
        digits = max(digits_to_part(0, bound) for bound in (result.low, result.high))
        shown = number(result.difference, digits), span(result, digits)
        rows.append([name_of(name), *shown, p_value])
    return Table(["metric", "difference", "95% interval", "p"], rows, list(notes_on(results)))
