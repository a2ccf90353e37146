"""`prlib report`, for a file that the reader has dropped on a page."""

import warnings
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import Any

from prcli.errors import InputError
from prcli.report import columns
from prcli.report.columns import Options
from prcli.report.evaluation import Evaluation, evaluate_table
from prcli.report.page import page, sections
from prcli.report.table import FileTable
from prlib import explore


class _Fields(Options):
    def called(self, option: str) -> str:
        """The page's fields have the names of the command's options."""
        return f"“{option.capitalize()}”"


def run(
    data: bytes,
    tell: Callable[[float], None],
    name: str,
    options: dict[str, Any] | None = None,
    links: dict[str, str] | None = None,
) -> dict[str, Any]:
    """Without `options`, say only what is in the file."""
    try:
        table = FileTable(data)
        if options is None:
            return _contents(table)
        chosen = _Fields(**options)
        found = evaluate_table(table, chosen)
    except InputError as error:
        return {"state": "wrong", "message": str(error)}
    return {
        "state": "ran",
        "html": sections(found, links or {}),
        "page": page(found, f"Report on {name}"),
        "figures": _figures(found, 0.5 if chosen.threshold is None else chosen.threshold),
    }


def _contents(table: FileTable) -> dict[str, Any]:
    guesses: dict[str, str] = {}
    with suppress(InputError):
        guesses["label"] = label = columns.label_column(table, Options())
        guesses["score"] = columns.score_columns(table, Options(label))[0]
    values: list[dict[str, None]] = [{} for _ in table.names]
    for _, row in islice(table.rows(), 2000):
        for own, cell in zip(values, row):
            if len(own) < 30:
                own[cell] = None
    # As pairs, since JavaScript would put names that are numbers first.
    listed = [(name, list(own)) for name, own in zip(table.names, values) if name]
    rows = sum(1 for _ in table.rows())
    return {"state": "ran", "rows": rows, "columns": listed, "guesses": guesses}


def _figures(found: Evaluation, threshold: float) -> list[tuple[str, str]]:
    """A threshold to drag for each column of scores."""
    if found.labels is not None:
        return []
    options: dict[str, Any] = {"threshold": threshold, "sample_weight": found.weights}
    with warnings.catch_warnings(action="ignore"):  # the report has given them
        return [
            (name, explore.threshold(found.actual, scores, **options).markup)
            for name, scores in found.outputs.items()
        ]
