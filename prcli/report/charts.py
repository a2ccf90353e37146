"""The report's charts, by their titles."""

import warnings
from collections.abc import Mapping

import numpy as np

from prlib._inputs import Array
from prlib.explore import Chart
from prlib.metrics import calibration_bins, predict_class, sweep

from .evaluation import Evaluation

Line = tuple[Array, Array]


def charts(found: Evaluation) -> dict[str, Chart]:
    with warnings.catch_warnings(action="ignore"):  # the reports have given them
        return _of_one_class(found) if found.labels is None else _of_every_class(found)


def _of_one_class(found: Evaluation) -> dict[str, Chart]:
    """With a line for each model. One model alone needs no name."""
    roc, pr, reliability = {}, {}, {}
    for column, scores in found.outputs.items():
        name = f"“{column}”" if len(found.outputs) > 1 else ""
        counts = sweep(found.actual, scores, sample_weight=found.weights).counts
        roc[name] = counts.fpr, counts.recall
        pr[name] = counts.recall.repeat(2)[1:-1], counts.precision[1:].repeat(2)  # in steps
        if scores.min() >= 0 and scores.max() <= 1:
            reliability[name] = _reliability(found.actual, scores, found.weights)
    diagonal, level = {"chance": ((0, 1), (0, 1))}, {"chance": ((0, 1), counts.prevalence[0])}
    shown = {
        "ROC curve": Chart("false positive rate", "recall", roc, guides=diagonal),
        "Precision–recall curve": Chart("recall", "precision", pr, guides=level),
    }
    if reliability:
        shown |= _reliability_chart(reliability, "mean probability", "share that is positive")
    return shown


def _of_every_class(found: Evaluation) -> dict[str, Chart]:
    result, scores = next(zip(found.reports.values(), found.outputs.values()))
    if "log_loss" not in result.metrics:
        return {}
    is_right = predict_class(scores, found.labels) == found.actual
    lines = {"": _reliability(is_right, scores.max(axis=1).clip(0, 1), found.weights)}
    return _reliability_chart(lines, "probability of the predicted class", "share that is right")


def _reliability(actual: Array, p: Array, weights: Array | None) -> Line:
    """Bins of equal numbers of rows, so that no dot rests on a handful."""
    shares = np.linspace(0, 1, min(max(len(p) // 50, 2), 10) + 1)[1:-1]
    edges = np.unique([0, *np.quantile(p, shares), 1])
    bins = calibration_bins(actual, p, bins=edges, sample_weight=weights)
    return bins.mean_probability, bins.observed


def _reliability_chart(lines: Mapping[str, Line], across: str, up: str) -> dict[str, Chart]:
    highest = max(np.nanmax(line) for line in lines.values())
    span = 0, next((top for top in (0.02, 0.1, 0.2, 0.4) if highest <= top), 1)
    lines = {name: (x[~np.isnan(y)], y[~np.isnan(y)]) for name, (x, y) in lines.items()}
    guides = {"calibrated": (span, span)}
    chart = Chart(across, up, lines, dots=lines, guides=guides, xlim=span, ylim=span)
    return {"Reliability diagram": chart}
