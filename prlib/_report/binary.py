"""The report for one positive class."""

from collections.abc import Iterator
from functools import partial
from math import isnan, nan
from typing import Any

import numpy as np

from prlib._inputs import Array, Label, as_threshold, scored
from prlib._show.names import OUTCOMES
from prlib._show.report import Advice, Row
from prlib.metrics._auc_intervals import cautious_interval, shakiness, widened
from prlib.metrics._calibration import brier_by_row
from prlib.metrics._confusion import count_outcomes
from prlib.metrics._counts import Counts, counted, ratio
from prlib.metrics._intervals import Interval, percentile_interval
from prlib.metrics._ranking import SortedOnce
from prlib.metrics._resampling import Sample, sample_of
from prlib.metrics._shares import rate_of

from .parts import FEW, Details, Groups, Report, Resampled, against_baseline

_RATES = ("accuracy", "precision", "recall", "specificity")
_BLENDS = ("f1", "balanced_accuracy", "mcc")


def binary_report(
    y_true: Any,
    y_score: Any,
    threshold: float,
    positive: Label | None,
    groups: Groups,
    sample_weight: Any,
    clusters: Any,
) -> Report:
    actual, scores = scored(y_true, y_score, positive)
    actual, scores, codes, sample = sample_of(
        y_true, sample_weight, clusters, actual, scores, groups.codes
    )
    flagged = scores >= as_threshold(threshold, scores, y_score)
    counts, everyone = count_outcomes(actual, flagged, sample.weights), np.ones_like(actual)

    resampled = _resampled(actual, flagged, scores, sample)
    metrics = {name: rate_of(name, actual, flagged, sample, everyone) for name in _RATES}
    rare = sample.too_few_of_an_outcome(actual, flagged)
    unseen = "" if sample.weights is None else rare  # a few heavy rows would change everything
    for name in _BLENDS:
        metrics[name] = (
            percentile_interval(counts, name) if sample.is_plain else resampled.interval(name, rare)
        )
    baseline = {name: getattr(_do_nothing(counts), name) for name in metrics}
    metrics["roc_auc"] = _auc(actual, scores, sample, resampled, unseen)
    metrics["average_precision"] = resampled.interval(
        "average_precision", sample.too_few_on_top(actual)
    )
    baseline["roc_auc"] = nan if isnan(metrics["roc_auc"].estimate) else 0.5
    baseline["average_precision"] = counts.prevalence or nan
    if "brier_score" in resampled.estimates:  # against giving everyone the prevalence
        metrics["brier_score"] = resampled.interval("brier_score", unseen)
        baseline["brier_score"] = counts.prevalence * (1 - counts.prevalence)

    by_group, rows, few = {}, {}, []
    gaps: list[Advice] = []
    groups = Groups(groups.names, codes)
    for group, chosen in groups.members():
        weights = None if sample.weights is None else sample.weights[chosen]
        by_group[group] = count_outcomes(actual[chosen], flagged[chosen], weights)
        shown = ("recall", "precision", "specificity")
        rates = {name: rate_of(name, actual, flagged, sample, chosen) for name in shown}
        rows[group] = Row(int(chosen.sum()), int((chosen & actual).sum()), rates)
        in_recall, in_specificity = (
            groups.clearly_lower(
                name, group, partial(rate_of, name, actual, flagged, sample), chosen
            )
            for name in ("recall", "specificity")
        )
        gaps += in_recall + in_specificity
        if sample.size_of(chosen & actual) < FEW and not in_recall:
            few.append(str(group))

    is_largest = actual if baseline["recall"] == 1 else ~actual
    warnings = list(
        against_baseline(
            metrics["accuracy"], baseline["accuracy"], actual == flagged, is_largest, sample
        )
    )
    warnings += _warnings(actual, sample, metrics, baseline)
    if few:
        text = f"Too few positives to tell (fewer than {FEW}{_units(sample)}) in: {', '.join(few)}."
        warnings.append(Advice(text, "few"))
    warnings += gaps
    result = Report(float(threshold), counts, metrics, baseline, by_group, list(map(str, warnings)))
    return result._with(Details(sample, resampled, rows, warnings, positives=int(actual.sum())))


def _resampled(actual: Array, flagged: Array, scores: Array, sample: Sample) -> Resampled:
    """Every metric, since a comparison of two reports needs even those with a quicker interval."""
    ranking, outcome = SortedOnce(actual, scores), 2 * actual.astype(np.intp) + flagged
    are_probabilities = scores.min() >= 0 and scores.max() <= 1
    squared_errors = brier_by_row(actual, scores) if are_probabilities else None

    def measure(weights: Array) -> dict[str, float]:
        values = dict(zip(("roc_auc", "average_precision"), ranking.both(weights)))
        if squared_errors is not None:
            values["brier_score"] = ratio(squared_errors @ weights, weights.sum())
        return values | dict(zip(("tn", "fp", "fn", "tp"), np.bincount(outcome, weights, 4)))

    resampled = Resampled(measure, sample, sample.too_few([actual, ~actual]))
    for found in (resampled.estimates, resampled.values):  # all resamples at once
        counts = counted(**{name: found.pop(name) for name in OUTCOMES})
        found |= {name: getattr(counts, name) for name in (*_RATES, *_BLENDS)}
    return resampled


def _auc(
    actual: Array, scores: Array, sample: Sample, resampled: Resampled, unseen: str
) -> Interval:
    if sample.is_plain:
        return cautious_interval(actual, scores)
    auc = resampled.interval("roc_auc", unseen)
    sizes = sample.size_of(actual), sample.size_of(~actual)
    if isnan(auc.estimate) or not (auc.note or shakiness(auc.estimate, *sizes)):
        return auc
    error = float(np.nanstd(resampled.values["roc_auc"]))
    return widened(auc.estimate, error, *sizes, note=unseen)


def _do_nothing(counts: Counts) -> Counts:
    """The counts of always predicting the larger class."""
    positives, negatives = counts.tp + counts.fn, counts.fp + counts.tn
    if positives > negatives:
        return counted(tp=positives, fp=negatives, fn=0, tn=0)
    return counted(tp=0, fp=0, fn=positives, tn=negatives)


def _units(sample: Sample) -> str:
    return "" if sample.is_plain else f" {sample.units} in effect"


def _warnings(
    actual: Array, sample: Sample, metrics: dict[str, Interval], baseline: dict[str, float]
) -> Iterator[Advice]:
    units = _units(sample)
    for name, rows, metric in (
        ("positives", actual, "recall"),
        ("negatives", ~actual, "specificity"),
    ):
        if (size := sample.size_of(rows)) < FEW:
            text = (
                f"Too few {name} to tell: {metric} rests on {int(size)}{units}, fewer than {FEW}."
            )
            yield Advice(text, "few")
    if metrics["roc_auc"].high < 0.5 or metrics["roc_auc"].estimate == 0:
        text = "Negatives tend to outscore positives. Are these the other class's scores?"
        yield Advice(text, "direction")
    elif "brier_score" in metrics and metrics["brier_score"].low > baseline["brier_score"] > 0:
        text = "Read as probabilities, the scores do worse than giving everyone the prevalence."
        yield Advice(text, "calibration")
