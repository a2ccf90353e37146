"""The report for many classes."""

from functools import partial
from math import nan
from typing import Any

import numpy as np

from prlib._inputs import (
    Array,
    class_scores,
    coded,
    designed,
    has_columns,
    label_pair,
    refuse_logits,
    some,
    sum_to_one,
)
from prlib._show.report import Advice, Row
from prlib.metrics import ConfusionMatrix, Counts, brier_score, log_loss
from prlib.metrics._confusion import count_by_class, counted_matrix
from prlib.metrics._intervals import named_interval
from prlib.metrics._known_metrics import OF_ALL_CLASSES, averaged, class_auc_spreads, loss_spread
from prlib.metrics._sample import Sample
from prlib.metrics._spread import Spread
from prlib.metrics._spread_of_counts import count_spreads
from prlib.metrics._spread_of_scores import macro_auc_spread

from .parts import FEW, Details, Groups, Rate, Report, against_baseline, plain_rate, rates_of

_MAX_CLASSES_BY_GROUP = 10
_FORMULAS = {
    "macro_recall": averaged("recall", "macro"),
    "macro_f1": averaged("f1", "macro"),
    "kappa": OF_ALL_CLASSES["kappa"],
    "mcc": OF_ALL_CLASSES["mcc"],
}


def class_report(
    y_true: Any, y: Any, labels: Any, groups: Groups, sample_weight: Any, clusters: Any
) -> Report:
    scores = None
    if has_columns(y):
        classes, *columns = class_scores(y_true, y, labels, "y_score")
        refuse_logits(*columns)
        is_own, scores, codes, *design = designed(
            y_true, sample_weight, clusters, *columns, groups.codes
        )
        actual, predicted = is_own.argmax(axis=1), scores.argmax(axis=1)
    else:
        pair = label_pair(y_true, y, name="y_score")
        actual, predicted, codes, *design = designed(
            y_true, sample_weight, clusters, *pair, groups.codes
        )
        classes, actual, predicted = coded(actual, predicted, labels)
    sample, size = Sample(len(actual), *design).beside(predicted), max(len(classes), 2)
    matrix = counted_matrix(classes, actual, predicted, sample.weights)
    counts, everyone = matrix.per_class, np.ones(sample.rows, bool)

    (spreads,) = count_spreads(_FORMULAS, actual, [predicted], [sample], size)
    aucs = {}
    if scores is not None:
        aucs = class_auc_spreads(is_own, scores, sample)
        spreads |= _of_scores(is_own, scores, aucs, sample)
    metrics = {"accuracy": accuracy_among(actual, predicted, sample, size, everyone)(0.95)}
    metrics |= {name: named_interval(name, spread) for name, spread in spreads.items()}
    baseline = {name: value for name, value in _baseline(matrix).items() if name in metrics}

    by_class = {}
    for k, name in enumerate(classes):
        rates = rates_of(actual == k, predicted == k, sample, everyone)
        values: dict[str, Any] = {rate: rates[rate](0.95) for rate in ("precision", "recall")}
        values["f1"] = float(counts[k].f1)
        if aucs:
            values["roc_auc"] = aucs[k].estimate if k in aucs else nan
        by_class[name] = Row(int(np.count_nonzero(actual == k)), None, values)

    right, is_largest = actual == predicted, actual == matrix.table.sum(axis=1).argmax()
    warnings = list(
        against_baseline(metrics["accuracy"], baseline["accuracy"], right, is_largest, sample)
    )
    warnings += _about_classes(classes, actual, counts, sample)
    if scores is not None and "log_loss" in metrics:
        warnings += _about_zeros(scores[is_own])
    by_group, rows, gaps = _by_group(
        classes, actual, predicted, sample, Groups(groups.names, codes)
    )
    warnings += gaps
    result = Report(nan, counts, metrics, baseline, by_group, list(map(str, warnings)), classes)
    return result._with(Details(sample, rows, warnings, classes=by_class, matrix=matrix))


def _of_scores(
    is_own: Array, scores: Array, aucs: dict[int, Spread], sample: Sample
) -> dict[str, Spread]:
    spreads = {"macro_auc": macro_auc_spread(list(aucs.values()))}
    if scores.min() >= 0 and sum_to_one(scores).all():
        spreads["log_loss"] = loss_spread(log_loss, is_own, scores, sample)
        spreads["brier_score"] = loss_spread(brier_score, is_own, scores, sample)
    return spreads


def accuracy_among(
    actual: Array, predicted: Array, sample: Sample, size: int, among: Array
) -> Rate:
    if sample.is_plain:
        right = int(np.count_nonzero(among & (actual == predicted)))
        return partial(plain_rate, "accuracy", right, int(among.sum()) - right)
    formulas = {"accuracy": OF_ALL_CLASSES["accuracy"]}
    (spreads,) = count_spreads(formulas, actual, [predicted], [sample], size, among)
    return partial(named_interval, "accuracy", spreads["accuracy"])


def _by_group(
    classes: list[Any], actual: Array, predicted: Array, sample: Sample, groups: Groups
) -> tuple[dict[Any, Counts], dict[Any, Row], list[Advice]]:
    """Equal accuracies can hide a gap in a small class, so a few classes' recalls count too."""
    is_few = len(classes) <= _MAX_CLASSES_BY_GROUP
    compared = np.flatnonzero(np.bincount(actual)).tolist() if is_few else []

    def rates(among: Array) -> dict[str, Rate]:
        found = {"accuracy": accuracy_among(actual, predicted, sample, max(len(classes), 2), among)}
        for k in compared:
            of_class = rates_of(actual == k, predicted == k, sample, among)
            found[f"recall of class {classes[k]}"] = of_class["recall"]
        return found

    counts, rows, gaps = {}, {}, []
    for group, chosen in groups.members():
        weights = None if sample.weights is None else sample.weights[chosen]
        counts[group] = count_by_class(actual[chosen], predicted[chosen], len(classes), weights)
        own, rest = rates(chosen), rates(~chosen)
        shown = list(own) if len(compared) <= 3 else ["accuracy"]
        rows[group] = Row(int(chosen.sum()), None, {name: own[name](0.95) for name in shown})
        for place, name in enumerate(own):
            looks = max(len(compared) / 2, 1) if place else 1
            gaps += groups.clearly_lower(name, group, own[name], rest[name], looks)
    return counts, rows, gaps


def _baseline(matrix: ConfusionMatrix) -> dict[str, float]:
    """Always the largest class; as probabilities, always each class's share."""
    sizes = matrix.table.sum(axis=1)
    each, shares = np.arange(len(sizes)), sizes[sizes > 0] / sizes.sum()
    counts = count_by_class(each, np.full_like(each, sizes.argmax()), len(sizes), sizes)
    formulas = OF_ALL_CLASSES | _FORMULAS
    return {name: float(formula(counts)) for name, formula in formulas.items()} | {
        "macro_auc": 0.5,
        "log_loss": float(0 - shares @ np.log(shares)),
        "brier_score": float(1 - shares @ shares) / (2 if len(sizes) == 2 else 1),
    }


def _about_classes(
    classes: list[Any], actual: Array, counts: Counts, sample: Sample
) -> list[Advice]:
    sizes, found = [sample.size_of(actual == k) for k in range(len(classes))], []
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
