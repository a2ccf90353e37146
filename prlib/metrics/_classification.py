"""Accuracy, precision, recall and F1, straight from labels and predictions."""

from math import nan

import numpy as np
from numpy.typing import ArrayLike

from prlib._inputs import (
    Array,
    Label,
    as_whole,
    check_average,
    check_zero_division,
    class_scores,
    flags,
    is_right,
    weighted,
)

from ._averages import class_average, if_defined
from ._confusion import count_outcomes


def accuracy(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    sample_weight: ArrayLike | None = None,
    labels: ArrayLike | None = None,
) -> float:
    """What share of the predictions is right? (chapter 1)

    The number right divided by N. A multilabel row is right only if all of it is.
    `labels` is needed only to say that labels which look alike are different classes.

    >>> accuracy([1, 0, 0, 1], [1, 0, 1, 1])
    0.75
    """
    right, weights = weighted(sample_weight, y_true, is_right(y_true, y_pred, None, labels))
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
    k = as_whole(k, "k", 1, scores.shape[1])
    return float(np.average(top_k_by_row(is_own, scores, k), weights=weights))


def top_k_by_row(is_own: Array, scores: Array, k: int) -> Array:
    own = scores[is_own][:, None]
    places_left = k - (scores > own).sum(axis=1)
    return np.clip(places_left / (scores == own).sum(axis=1), 0, 1)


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
    (chapter 8). An average covers `labels`, or else the classes in `y_true`, and reads 2-D
    indicators as multilabel. 0/0 gives `zero_division`. If that is NaN, an average over such a
    class is NaN too.

    >>> precision([1, 1, 1, 0], [1, 0, 0, 0])
    1.0
    """
    return _rate(
        "precision", y_true, y_pred, positive, average, labels, zero_division, sample_weight
    )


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
    return _rate("recall", y_true, y_pred, positive, average, labels, zero_division, sample_weight)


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
    return _rate("f1", y_true, y_pred, positive, average, labels, zero_division, sample_weight)


def _rate(
    name: str,
    y_true: ArrayLike,
    y_pred: ArrayLike,
    positive: Label | None,
    average: str | None,
    labels: ArrayLike | None,
    zero_division: float,
    sample_weight: ArrayLike | None,
) -> float:
    """Check the input, count, and apply the formula that Counts has under this name."""
    check_zero_division(zero_division)
    check_average(average, ("macro", "micro", "weighted"), positive)
    if average is not None:
        return class_average(name, y_true, y_pred, average, labels, zero_division, sample_weight)
    pair = flags(y_true, y_pred, positive, labels, negatives_count=False)
    counts = count_outcomes(*weighted(sample_weight, y_true, *pair))
    return if_defined(getattr(counts, name), zero_division)
