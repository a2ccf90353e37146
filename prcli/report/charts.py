"""The report's charts, by their titles."""

from collections.abc import Mapping

import numpy as np

from prlib._inputs import Array, already_checked
from prlib.explore import Chart
from prlib.metrics import calibration_bins, sweep

from .evaluation import Evaluation

Line = tuple[Array, Array]


def charts(found: Evaluation) -> dict[str, Chart]:
    with already_checked():
        return _of_one_class(found) if found.examples.classes is None else _of_every_class(found)


def _of_one_class(found: Evaluation) -> dict[str, Chart]:
    """With a line for each model, and a dot where it is cut."""
    actual, weights = found.examples.actual, found.examples.weights
    roc, pr, reliability, on_roc, on_pr = {}, {}, {}, {}, {}
    for result in found.results:
        if (scores := result.scores) is None:
            continue
        name = f"“{result.name}”" if found.differences else "the model"
        counts, used = sweep(actual, scores, sample_weight=weights).counts, result.report.counts
        roc[name] = counts.fpr, counts.recall
        pr[name] = counts.recall.repeat(2)[1:-1], counts.precision[1:].repeat(2)  # in steps
        on_roc[name], on_pr[name] = (used.fpr, used.recall), (used.recall, used.precision)
        if "brier_score" in result.metrics:
            reliability[name] = _reliability(actual, scores, weights)
    if not roc:
        return {}
    diagonal, level = {"chance": ((0, 1), (0, 1))}, {"chance": ((0, 1), used.prevalence)}
    shown = {
        "ROC curve (dot: in use)": Chart(
            "false positive rate", "recall", roc, on_roc, guides=diagonal
        ),
        "Precision–recall curve": Chart("recall", "precision", pr, on_pr, guides=level),
    }
    if reliability:
        shown |= _reliability_chart(reliability, "mean probability", "share that is positive")
    return shown


def _of_every_class(found: Evaluation) -> dict[str, Chart]:
    result = found.results[0]
    if result.scores is None or "log_loss" not in result.metrics:
        return {}
    is_right, confidence = result.decisions == found.examples.actual, result.scores.max(axis=1)
    lines = {"": _reliability(is_right, confidence.clip(0, 1), found.examples.weights)}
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
    return {"Calibration": chart}
