"""The report for one positive class."""

from collections.abc import Iterator
from math import nan
from typing import Any

import numpy as np

from prlib._inputs import Array, Label, as_threshold, designed, scored
from prlib._show.report import Advice, Row
from prlib.metrics import Counts, Interval, brier_score
from prlib.metrics._confusion import count_outcomes
from prlib.metrics._counts import counted
from prlib.metrics._intervals import named_interval
from prlib.metrics._known_metrics import loss_spread, of_positives
from prlib.metrics._ranking import Ranking
from prlib.metrics._sample import Sample
from prlib.metrics._spread_of_counts import count_spreads
from prlib.metrics._spread_of_scores import auc_spread, average_precision_spread

from .parts import FEW, Details, Groups, Report, against_baseline, rates_of


def binary_report(
    y_true: Any,
    y_score: Any,
    threshold: float | None,
    positive: Label | None,
    groups: Groups,
    sample_weight: Any,
    clusters: Any,
) -> Report:
    actual, scores, codes, *design = designed(
        y_true, sample_weight, clusters, *scored(y_true, y_score, positive), groups.codes
    )
    flagged = scores >= as_threshold(threshold, scores, y_score)
    sample = Sample(len(actual), *design).beside(scores)
    counts = count_outcomes(actual, flagged, sample.weights)
    metrics = _metrics(actual, flagged, scores, sample)
    baseline = _baseline(counts, metrics)

    is_largest = actual if baseline["recall"] == 1 else ~actual
    warnings = list(
        against_baseline(
            metrics["accuracy"], baseline["accuracy"], actual == flagged, is_largest, sample
        )
    )
    warnings += _warnings(actual, sample, metrics, baseline)
    by_group, rows, about_groups = _by_group(actual, flagged, sample, Groups(groups.names, codes))
    warnings += about_groups
    cut = 0.5 if threshold is None else float(threshold)
    result = Report(cut, counts, metrics, baseline, by_group, list(map(str, warnings)))
    return result._with(Details(sample, rows, warnings, positives=int(actual.sum())))


def _metrics(actual: Array, flagged: Array, scores: Array, sample: Sample) -> dict[str, Interval]:
    rates = rates_of(actual, flagged, sample, np.ones_like(actual))
    blends = {name: of_positives(name) for name in ("f1", "balanced_accuracy", "mcc")}
    (spreads,) = count_spreads(blends, 1 * actual, [1 * flagged], [sample], 2)
    if not np.isin(scores, (0, 1)).all() and not np.isin(scores, (-1, 1)).all():  # or decisions
        ranking = Ranking(actual, scores, sample.weights)
        spreads["roc_auc"] = auc_spread(ranking, sample)
        spreads["average_precision"] = average_precision_spread(ranking, sample)
        if scores.min() >= 0 and scores.max() <= 1:
            spreads["brier_score"] = loss_spread(brier_score, actual, scores, sample)
    others = {name: named_interval(name, spread) for name, spread in spreads.items()}
    shown = ("accuracy", "precision", "recall", "specificity")
    return {name: rates[name](0.95) for name in shown} | others


def _baseline(counts: Counts, metrics: dict[str, Interval]) -> dict[str, float]:
    share = counts.prevalence
    of_scores = {
        "roc_auc": 0.5 if 0 < share < 1 else nan,
        "average_precision": share or nan,
        "brier_score": share * (1 - share),  # giving everyone the prevalence
    }
    nothing = _do_nothing(counts)
    return {n: of_scores[n] if n in of_scores else getattr(nothing, n) for n in metrics}


def _by_group(
    actual: Array, flagged: Array, sample: Sample, groups: Groups
) -> tuple[dict[Any, Counts], dict[Any, Row], list[Advice]]:
    counts, rows, few = {}, {}, []
    found: list[Advice] = []
    for group, chosen in groups.members():
        weights = None if sample.weights is None else sample.weights[chosen]
        counts[group] = count_outcomes(actual[chosen], flagged[chosen], weights)
        own, rest = (rates_of(actual, flagged, sample, among) for among in (chosen, ~chosen))
        shown = {name: own[name](0.95) for name in ("recall", "precision", "specificity")}
        rows[group] = Row(int(chosen.sum()), int((chosen & actual).sum()), shown)
        in_recall, in_specificity = (
            groups.clearly_lower(name, group, own[name], rest[name])
            for name in ("recall", "specificity")
        )
        found += in_recall + in_specificity
        if sample.size_of(chosen & actual) < FEW and not in_recall:
            few.append(str(group))
    if few:
        text = f"Too few positives to tell (fewer than {FEW}{_units(sample)}) in: {', '.join(few)}."
        found.insert(0, Advice(text, "few"))
    return counts, rows, found


def _do_nothing(counts: Counts) -> Counts:
    """The counts of always predicting the larger class."""
    positives, negatives = counts.tp + counts.fn, counts.fp + counts.tn
    if positives > negatives:
        return counted(tp=positives, fp=negatives, fn=0, tn=0)
    return counted(tp=0, fp=0, fn=positives, tn=negatives)


def _units(sample: Sample) -> str:
    units = "examples" if sample.clusters is None else "clusters"
    return "" if sample.is_plain else f" {units} in effect"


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
    if (auc := metrics.get("roc_auc")) and (auc.high < 0.5 or auc.estimate == 0):
        text = "Negatives tend to outscore positives. Are these the other class's scores?"
        yield Advice(text, "direction")
    elif "brier_score" in metrics and metrics["brier_score"].low > baseline["brier_score"] > 0:
        text = "Read as probabilities, the scores do worse than giving everyone the prevalence."
        yield Advice(text, "calibration")
