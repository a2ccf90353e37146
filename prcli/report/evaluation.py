"""From a table and the options to a report for each model."""

import warnings
from dataclasses import dataclass, field, replace
from textwrap import fill
from typing import Any

import numpy as np

from prcli.errors import InputError
from prlib import Report, report
from prlib._inputs import Array, already_checked
from prlib._report import FEW, MAX_GROUPS
from prlib._show.table import Table

from . import columns, values
from .columns import Options
from .comparison import comparison
from .models import Models, read_models
from .table import Column, FileTable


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


def evaluate_table(table: FileTable, options: Options) -> Evaluation:
    options = replace(options, label=columns.label_column(table, options))
    table.hold(columns.likely_columns(table, options))
    found = Evaluation(**vars(read_models(table, options)))
    options = replace(options, score=found.columns)
    given: dict[str, Any] = {"labels": found.labels}
    if found.labels is None:
        given["threshold"] = 0.5 if options.threshold is None else options.threshold
    elif options.threshold is not None:
        raise InputError(
            f"{options.called('threshold')} needs a column of scores for one positive class."
        )
    if options.group:
        given["groups"] = _groups(table.column(options.group), options)
        found.warnings += values.merged(table.column(options.group))
    if options.cluster:
        given["clusters"] = values.ids(table.column(options.cluster))
    if options.weight:
        given["sample_weight"] = found.weights = _weights(table, options.weight)
    for role in ("group", "cluster", "weight"):
        if name := getattr(options, role):
            found.choices.append(f'The {role}s are in column "{table.column(name).name}".')

    for name in found.outputs:
        _add_report(found, name, given)
    if len(found.reports) == 2:
        design = {name: own for name, own in given.items() if name in ("clusters", "sample_weight")}
        with already_checked():  # by the reports
            found.comparison = comparison(found, list(found.reports.values()), design)
    if len(found.actual) >= FEW and any(
        r.metrics["accuracy"].estimate == 1 for r in found.reports.values()
    ):
        found.warnings.append(
            f'Every row is right. Does "{options.label}" hold the model\'s own answers? '
            f"If so, name the actual class with {options.called('label')}."
        )
    found.warnings += columns.overlooked(table, options, len(found.actual))
    return found


def _add_report(found: Evaluation, name: str, given: dict[str, Any]) -> None:
    with warnings.catch_warnings(record=True, action="ignore") as caught:
        warnings.simplefilter("always", UserWarning)
        try:
            found.reports[name] = report(found.actual, found.outputs[name], **given)
        except ValueError as error:
            raise InputError(f'No report can be made of "{name}": {error}') from None
    texts = (f'Of the report on "{name}": {warning.message}' for warning in caught or [])
    found.warnings += dict.fromkeys(texts)


def _groups(column: Column, options: Options) -> Array:
    groups = values.classes(column, only_blank_is_missing=True)
    if len(groups.names) > MAX_GROUPS:
        raise InputError(
            f'Column "{column.name}" has {len(groups.names):,} values, and '
            f"{options.called('group')} takes up to {MAX_GROUPS}. For the ids of patients or "
            f"customers, use {options.called('cluster')}."
        )
    are_whole = all(key.isdecimal() and key == str(int(key)) for key in groups.names)
    return groups.labels.astype(np.int64) if are_whole else groups.labels


def _weights(table: FileTable, name: str) -> Array:
    column = table.column(name)
    weights = values.numbers(column)
    if weights.min() < 0:
        raise column.fault(column.cells[int(np.argmax(weights < 0))], "a weight cannot be negative")
    return weights
