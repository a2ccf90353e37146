"""Accuracy, precision, recall and F1, straight from labels and predictions."""

from math import isnan, nan

import numpy as np
from numpy.typing import ArrayLike

from prlib._inputs import Label, as_number, as_whole, check_pair, class_scores, label_pair, weighted

from ._averages import check_average, class_average, if_defined
from ._confusion import confusion_counts


def accuracy(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """What share of the predictions is right? (chapter 1)

    The number right divided by N. A multilabel row is right only if all of it is.

    >>> accuracy([1, 0, 0, 1], [1, 0, 1, 1])
    0.75
    """
    pair = label_pair(y_true, y_pred, multilabel=True)
    actual, predicted, weights = weighted(sample_weight, y_true, *pair)
    check_pair(actual, predicted)
    right = actual == predicted
    if right.ndim == 2:
        right = right.all(axis=1)
    return float(np.average(right, weights=weights))


def top_k_accuracy(
    y_true: ArrayLike,
    y_scores: ArrayLike,
    k: int,
    *,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """How often is the actual class among the k with the highest scores? (chapter 17)

    Column j holds the scores of `labels[j]`; by default, of the classes in sorted order.
    Classes that tie share the places that are left, so the order of the columns does not matter.

    >>> top_k_accuracy([0, 1, 2], [[0.5, 0.3, 0.2]] * 3, 2)
    0.6666666666666666
    """
    _, is_own, scores = class_scores(y_true, y_scores, labels, "y_scores")
    is_own, scores, weights = weighted(sample_weight, y_true, is_own, scores)
    own = scores[is_own][:, None]
    places_left = as_whole(k, "k", 1, scores.shape[1]) - (scores > own).sum(axis=1)
    credit = np.clip(places_left / (scores == own).sum(axis=1), 0, 1)
    return float(np.average(credit, weights=weights))


def precision(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    positive: Label | None = None,
    average: str | None = None,
    labels: ArrayLike | None = None,
    zero_division: float = nan,
    sample_weight: ArrayLike | None = None,
) -> float:
    """Of the examples flagged, what share is positive? TP / (TP + FP). (chapter 3)

    It is about one `positive` class, unless `average` is "macro", "micro" or "weighted"
    (chapter 8). An average covers `labels`, or else every class that occurs, and reads 2-D
    indicators as multilabel. 0/0 gives `zero_division`; a class for which that is NaN is left
    out of an average, with a warning.

    >>> precision([1, 1, 1, 0], [1, 0, 0, 0])
    1.0
    """
    _check_options(positive, average, labels, zero_division)
    if average is None:
        counts = confusion_counts(y_true, y_pred, positive=positive, sample_weight=sample_weight)
        return if_defined(counts.precision, zero_division)
    return class_average("precision", y_true, y_pred, average, labels, zero_division, sample_weight)


def recall(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    positive: Label | None = None,
    average: str | None = None,
    labels: ArrayLike | None = None,
    zero_division: float = nan,
    sample_weight: ArrayLike | None = None,
) -> float:
    """Of the actual positives, what share is flagged? TP / (TP + FN). (chapter 3)

    The options are those of `precision`.

    >>> recall([1, 1, 1, 1, 0], [1, 0, 0, 0, 0])
    0.25
    """
    _check_options(positive, average, labels, zero_division)
    if average is None:
        counts = confusion_counts(y_true, y_pred, positive=positive, sample_weight=sample_weight)
        return if_defined(counts.recall, zero_division)
    return class_average("recall", y_true, y_pred, average, labels, zero_division, sample_weight)


def f1(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    positive: Label | None = None,
    average: str | None = None,
    labels: ArrayLike | None = None,
    zero_division: float = nan,
    sample_weight: ArrayLike | None = None,
) -> float:
    """Are precision and recall both high? 2 TP / (2 TP + FP + FN). (chapter 3)

    The options are those of `precision`. Macro-F1 is the mean of the classes' F1 values.

    >>> f1([1, 1, 1, 0], [1, 0, 0, 0])
    0.5
    """
    _check_options(positive, average, labels, zero_division)
    if average is None:
        counts = confusion_counts(y_true, y_pred, positive=positive, sample_weight=sample_weight)
        return if_defined(counts.f1, zero_division)
    return class_average("f1", y_true, y_pred, average, labels, zero_division, sample_weight)


def _check_options(
    positive: Label | None,
    average: str | None,
    labels: ArrayLike | None,
    zero_division: float,
) -> None:
    if not (isinstance(zero_division, float) and isnan(zero_division)):
        as_number(zero_division, "zero_division", 0, 1)
    check_average(average, ("macro", "micro", "weighted"), positive, labels)
