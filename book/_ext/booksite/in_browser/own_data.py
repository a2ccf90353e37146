"""`prlib report`, for a file that the reader has dropped on a page."""

import re
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields
from typing import Any

from prcli.errors import InputError
from prcli.report import columns
from prcli.report.columns import Options
from prcli.report.evaluation import Evaluation, evaluate_table
from prcli.report.page import page, sections
from prcli.report.table import FileTable, read_table
from prlib import explore

_FLAG = re.compile(rf"--({'|'.join(field.name for field in fields(Options))})\b")


def _without_flags(text: str) -> str:
    """The page's fields have the names of the command's options."""
    return _FLAG.sub(lambda flag: f"“{flag[1].capitalize()}”", text)


def run(
    data: bytes,
    tell: Callable[[float], None],
    name: str,
    options: dict[str, Any] | None = None,
    links: dict[str, str] | None = None,
) -> dict[str, Any]:
    """Without `options`, say only what is in the file."""
    try:
        table = read_table(data)
        if options is None:
            return _contents(table)
        chosen = Options(**options)
        found = evaluate_table(table, chosen, tell)
    except InputError as error:
        return {"state": "wrong", "message": _without_flags(str(error))}
    return {
        "state": "ran",
        "html": _without_flags(sections(found, links or {})),
        "page": page(found, f"Report on {name}"),
        "figures": _figures(found, 0.5 if chosen.threshold is None else chosen.threshold),
    }


def _contents(table: FileTable) -> dict[str, Any]:
    guesses: dict[str, str] = {}
    with suppress(InputError):
        guesses["label"] = label = columns.label_column(table, Options())
        guesses["score"] = columns.score_columns(table, Options(label))[0]
    values = {}
    for place, name in enumerate(table.names):
        if name:
            values[name] = list(dict.fromkeys(row[place] for row in table.rows[:2000]))[:30]
    listed = list(values.items())  # JavaScript would put names that are numbers first
    return {"state": "ran", "rows": len(table.rows), "columns": listed, "guesses": guesses}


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
