"""By how much do two models differ, in each metric of their reports?"""

from typing import Any

import prlib
from prlib import Comparison, Report
from prlib._show.names import name_of
from prlib._show.report import notes_on, span
from prlib._show.table import Table, digits_to_part, number

from .models import Models

_OF_SCORES: dict[str, Any] = {
    "roc_auc": prlib.roc_auc,
    "average_precision": prlib.average_precision,
    "brier_score": prlib.brier_score,
}
_MACRO = {"macro_recall": prlib.recall, "macro_f1": prlib.f1}


def comparison(found: Models, reports: list[Report], design: dict[str, Any]) -> Table:
    """`design` has the rows' `clusters` and `sample_weight`, if they have any."""
    outputs = predictions = list(found.outputs.values())
    if found.labels is None:
        predictions = [prlib.predict(y, own.threshold) for y, own in zip(outputs, reports)]

    def compared(name: str) -> Comparison:
        if name in _OF_SCORES:
            return prlib.compare(_OF_SCORES[name], found.actual, *outputs, **design)
        if name in _MACRO:
            options = {"average": "macro", **design}
            return prlib.compare(_MACRO[name], found.actual, *predictions, **options)
        if name == "accuracy" and not design:
            return prlib.mcnemar(found.actual, *predictions, labels=found.labels)
        return prlib.compare(name, found.actual, *predictions, labels=found.labels, **design)

    results = {name: compared(name) for name in reports[0].metrics if name in reports[1].metrics}
    rows = []
    for name, result in results.items():
        p_value = "< 0.005" if result.p_value < 0.005 else number(result.p_value)
        digits = max(digits_to_part(0, bound) for bound in (result.low, result.high))
        shown = number(result.difference, digits), span(result, digits)
        rows.append([name_of(name), *shown, p_value])
    return Table(["metric", "difference", "95% interval", "p"], rows, list(notes_on(results)))
