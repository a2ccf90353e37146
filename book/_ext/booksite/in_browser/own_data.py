"""`prlib report`, for a file that the reader has dropped on a page."""

import re
from dataclasses import fields
from typing import Any

import numpy as np

from prcli.errors import InputError, Question
from prcli.report.actual import NO_ANSWER
from prcli.report.evaluation import Evaluation, evaluate
from prcli.report.options import Options, typed_number
from prcli.report.page import page, sections
from prcli.report.table import FileTable
from prlib import explore
from prlib._inputs import already_checked

Upload = tuple[bytes, str]  # and its name
Setting = tuple[str, str]  # an option, and its value as typed

_TITLES = {"fp_cost": "False alarm", "fn_cost": "Miss", "tune": "Choose on", "where": "Only rows"}
_MOST_ANSWERS = 1000
_NO_PARQUET = "This page cannot read Parquet. Save it as CSV, or use the command prlib report."


class _Fields(Options):
    def called(self, option: str) -> str:
        """As the page's form does. Spellings have no field: they come from questions."""
        title = _TITLES.get(option, option.capitalize())
        return "An answer" if option == "spelling" else f"“{title}”"


def run(
    settings: list[Setting],
    links: dict[str, str],
    predictions: Upload,
    **others: Upload,  # "second", "truth" and "tune"
) -> dict[str, Any]:
    names: list[str] = []
    outcome: dict[str, Any]
    try:
        sheet, second = dict(settings).get("sheet"), others.pop("second", None)
        tables = [FileTable(*own, sheet) for own in (predictions, second) if own]
        beside = {role: FileTable(*own) for role, own in others.items()}
        names += [name for table in (*tables, *beside.values()) for name in table.names]
        found = evaluate(tables, _options(settings), **beside)
        outcome = {"state": "ran", "html": sections(found, links), "page": page(found)}
        outcome |= {"figures": _figures(found)}
    except Question as question:
        answers = [(_spelled_out(*own), own[1]) for own in question.answers.items()]
        outcome = {"state": "blank", "message": str(question), "answers": answers[:_MOST_ANSWERS]}
    except InputError as error:
        outcome = {"state": "wrong", "message": str(error)}
    except ModuleNotFoundError as error:
        if error.name != "pyarrow":
            raise
        outcome = {"state": "wrong", "message": _NO_PARQUET}
    return outcome | {"columns": list(dict.fromkeys(filter(None, names)))}


def _options(settings: list[Setting]) -> Options:
    given: dict[str, Any] = {}
    for field in fields(Options):
        if texts := [text for option, text in settings if option == field.name]:
            is_number = field.type == float | None
            one = typed_number(texts[-1]) if is_number else texts[-1]
            given[field.name] = texts if field.default == () else one
    return _Fields(**given)


def _spelled_out(when: str, settings: list[Setting]) -> str:
    pairs = [text.rpartition("=")[::2] for option, text in settings if option == "spelling"]
    shown = [f"{typed} → {meant}" for typed, meant in pairs if typed != meant]
    is_plain = all(meant in (typed, NO_ANSWER) for typed, meant in pairs)
    when = re.sub("^If (.)", lambda found: found[1].upper(), when)
    return when if is_plain else f"{when}: {', '.join(shown)}"


def _figures(found: Evaluation) -> list[tuple[str, str]]:
    """A threshold to drag for each column of scores."""
    actual, weights, figures = found.examples.actual, found.examples.weights, []
    for result in found.results:
        if found.examples.classes is None and (scores := result.scores) is not None:
            start = result.threshold
            if start is None or np.isinf(start):
                start = float(scores[result.decisions].min(initial=scores.max()))
            with already_checked():
                figure = explore.threshold(actual, scores, threshold=start, sample_weight=weights)
            figures.append((result.name, figure.markup))
    return figures
