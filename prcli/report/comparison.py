"""By how much do two models differ, in each metric of their reports?"""

import numpy as np

from prlib import Comparison, Report, compare_auc, mcnemar, predict
from prlib._inputs import Array
from prlib._show.names import name_of
from prlib._show.report import notes_on, span
from prlib._show.table import Table, digits_to_part, number
from prlib.metrics._bootstrap import paired
from prlib.metrics._weak_spots import weak_spot

from .models import Models


def comparison(found: Models, reports: list[Report], weights: Array | None) -> Table:
    """Both reports drew the same resamples, so their values can be subtracted in pairs."""
    first, second = (result._details for result in reports)
    a, b = first.resampled, second.resampled
    kept = slice(None) if weights is None else weights > 0
    actual, x, y = (rows[kept] for rows in (found.actual, *found.outputs.values()))
    if found.labels is None:
        x, y = (predict(s, own.threshold) for s, own in zip((x, y), reports))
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
    order = [name for name in reports[0].metrics if name in results]
    rows = []
    for name in order:
        result = results[name]
        p_value = "< 0.005" if result.p_value < 0.005 else number(result.p_value)
        digits = max(digits_to_part(0, bound) for bound in (result.low, result.high))
        shown = number(result.difference, digits), span(result, digits)
        rows.append([name_of(name), *shown, p_value])
    return Table(["metric", "difference", "95% interval", "p"], rows, list(notes_on(results)))
