"""The report for many classes."""

from collections.abc import Callable
from functools import partial
from math import nan
from typing import Any

import numpy as np

from prlib._inputs import Array, class_scores, has_columns, label_pair, some, sum_to_one
from prlib._show.report import Advice, Row
from prlib.metrics._averages import class_mean
from prlib.metrics._calibration import brier_by_row, log_loss_by_row
from prlib.metrics._confusion import (
    ConfusionMatrix,
    coded,
    count_by_class,
    counted_matrix,
    kappa_of,
    mcc_of,
)
from prlib.metrics._counts import Counts, ratio
from prlib.metrics._intervals import Interval
from prlib.metrics._ranking import SortedOnce
from prlib.metrics._resampling import Sample, sample_of
from prlib.metrics._shares import rate_of, share_interval

from .parts import FEW, Details, Groups, Report, Resampled, against_baseline

_MAX_SCORES = 200_000  # beyond this, resampling every class's AUC would take minutes
_MAX_CLASSES_BY_GROUP = 10
_OF_COUNTS = ("macro_recall", "macro_f1", "kappa", "mcc")


def class_report(
    y_true: Any, y: Any, labels: Any, groups: Groups, sample_weight: Any, clusters: Any
) -> Report:
    scores = None
    if has_columns(y):
        classes, is_own, scores = class_scores(y_true, y, labels, "y_score")
        actual, scores, codes, sample = sample_of(
            y_true, sample_weight, clusters, is_own.argmax(axis=1), scores, groups.codes
        )
        predicted = scores.argmax(axis=1)
    else:
        *pair, codes, sample = sample_of(
            y_true, sample_weight, clusters, *label_pair(y_true, y, name="y_score"), groups.codes
        )
        classes, actual, predicted = coded(pair[0], pair[1], labels)
    matrix = counted_matrix(classes, actual, predicted, sample.weights)
    counts, right, everyone = matrix.per_class, actual == predicted, np.ones(sample.rows, bool)
    members = [actual == k for k in range(len(classes))]
    rankings = [] if scores is None else [SortedOnce(*pair) for pair in zip(members, scores.T)]

    measure = _measure(actual, predicted, scores, rankings, len(classes))
    resampled = Resampled(measure, sample, sample.too_few(members))
    metrics = {"accuracy": share_interval(right, sample, everyone)}
    rare = _too_few_misses(members, right, sample, resampled.values["macro_recall"])
    for name in [name for name in resampled.estimates if name not in metrics]:
        metrics[name] = resampled.interval(name, rare if name in _OF_COUNTS else "")
    aucs = np.array([ranking.roc_auc(sample.weigh(np.ones(sample.rows))) for ranking in rankings])
    if rankings and "macro_auc" not in metrics:
        note = "no interval for so many scores; prlib.interval gives one, slowly"
        metrics["macro_auc"] = Interval(class_mean(aucs, counts, False), nan, nan, note=note)
    baseline = _baseline(matrix)

    by_class = {}
    for k, (name, own) in enumerate(zip(classes, members)):
        rates = {
            r: rate_of(r, own, predicted == k, sample, everyone) for r in ("precision", "recall")
        }
        values = {"f1": counts.f1[k]} | ({"roc_auc": aucs[k]} if rankings else {})
        by_class[name] = Row(int(own.sum()), None, rates | values)
    is_largest = members[matrix.table.sum(axis=1).argmax()]
    warnings = list(
        against_baseline(metrics["accuracy"], baseline["accuracy"], right, is_largest, sample)
    )
    warnings += _about_classes(classes, members, counts, sample)
    if scores is not None and "log_loss" in metrics:
        warnings += _about_zeros(scores[np.arange(sample.rows), actual])

    by_group, rows = {}, {}
    groups = Groups(groups.names, codes)
    recalls = {
        f"recall of class {name}": partial(rate_of, "recall", own, predicted == k, sample)
        for k, (name, own) in enumerate(zip(classes, members))
        if own.any() and groups.names and len(classes) <= _MAX_CLASSES_BY_GROUP
    }
    for group, chosen in groups.members():
        weights = None if sample.weights is None else sample.weights[chosen]
        by_group[group] = count_by_class(actual[chosen], predicted[chosen], len(classes), weights)
        accuracy = partial(share_interval, right, sample)
        shown = {name: rate(chosen) for name, rate in recalls.items() if len(recalls) <= 3}
        rows[group] = Row(int(chosen.sum()), None, {"accuracy": accuracy(chosen)} | shown)
        warnings += groups.clearly_lower("accuracy", group, accuracy, chosen)
        for title, rate in recalls.items():  # equal accuracies can hide a gap in a small class
            warnings += groups.clearly_lower(title, group, rate, chosen, max(len(recalls) / 2, 1))
    baseline = {name: baseline[name] for name in metrics}
    result = Report(nan, counts, metrics, baseline, by_group, list(map(str, warnings)), classes)
    return result._with(Details(sample, resampled, rows, warnings, classes=by_class, matrix=matrix))


def _too_few_misses(
    members: list[Array], right: Array, sample: Sample, macro_recalls: Array
) -> str:
    """No resample has an error that the sample lacks. Would one more of them matter?"""
    occurring = [own for own in members if own.any()]
    heaviest = 1 if sample.weights is None else sample.weights.max()
    for own in occurring:
        step = max(1 / sample.size_of(own), heaviest / sample.weigh(own).sum()) / len(occurring)
        if sample.size_of(own & ~right) < 5 and 3 * step > np.nanstd(macro_recalls):
            return f"may be too narrow, because a class is missed in under 5 {sample.units}"
    return ""


def _of_counts(counts: Counts, occurs: Array) -> dict[str, float]:
    """The macro averages cover the classes that actually occur."""
    return {
        "accuracy": ratio(counts.tp.sum(), counts.n[0]),
        "macro_recall": class_mean(counts.recall[occurs], counts[occurs], False),
        "macro_f1": class_mean(counts.f1[occurs], counts[occurs], False),
        "kappa": kappa_of(counts),
        "mcc": mcc_of(counts),
    }


def _measure(
    actual: Array, predicted: Array, scores: Array | None, rankings: list[SortedOnce], size: int
) -> Callable[[Array], dict[str, float]]:
    losses, occurs = {}, np.bincount(actual, minlength=size) > 0
    if scores is not None and scores.min() >= 0 and sum_to_one(scores).all():
        is_own = actual[:, None] == np.arange(size)
        losses = {
            "log_loss": log_loss_by_row(is_own, scores),
            "brier_score": brier_by_row(is_own, scores),
        }

    def measure(weights: Array) -> dict[str, float]:
        counts = count_by_class(actual, predicted, size, weights)
        values = _of_counts(counts, occurs)
        if rankings and size * len(actual) <= _MAX_SCORES:
            aucs = np.array([ranking.roc_auc(weights) for ranking in rankings])
            values["macro_auc"] = class_mean(aucs, counts, False)
        for name, loss in losses.items():
            with np.errstate(invalid="ignore"):  # an infinite loss in a row that was not drawn
                values[name] = ratio(np.nansum(loss * weights), weights.sum())
        return values

    return measure


def _baseline(matrix: ConfusionMatrix) -> dict[str, float]:
    """Always the largest class; as probabilities, always each class's share."""
    sizes = matrix.table.sum(axis=1)
    each, shares = np.arange(len(sizes)), sizes[sizes > 0] / sizes.sum()
    counts = count_by_class(each, np.full_like(each, sizes.argmax()), len(sizes), sizes)
    return _of_counts(counts, sizes > 0) | {
        "macro_auc": 0.5,
        "log_loss": float(0 - shares @ np.log(shares)),
        "brier_score": float(1 - shares @ shares) / (2 if len(sizes) == 2 else 1),
    }


def _about_classes(
    classes: list[Any], members: list[Array], counts: Counts, sample: Sample
) -> list[Advice]:
    sizes, found = [sample.size_of(rows) for rows in members], []
    if few := [name for name, size in zip(classes, sizes) if 0 < size < FEW]:
        found.append(Advice(f"Too few to tell (fewer than {FEW}) in class {some(few, 10)}.", "few"))
    if strays := [name for name, size, fp in zip(classes, sizes, counts.fp) if fp and not size]:
        text = (
            f"Predicted but never the actual class: {some(strays, 10)}. Such answers count as "
            "wrong, and are no class in the macro averages."
        )
        found.append(Advice(text, "answers"))
    return found


def _about_zeros(own: Array) -> list[Advice]:
    """`own` has the probability of each example's actual class."""
    text = (
        f"The actual class has a probability of 0 in {np.sum(own == 0):,} of the rows, so log loss "
        "is infinite. If the probabilities were rounded, save more digits."
    )
    return [] if own.all() else [Advice(text, "zeros")]
