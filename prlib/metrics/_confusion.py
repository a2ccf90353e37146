"""From labels and predictions to counts: for one positive class, or for every class."""

from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from prlib._inputs import (
    Array,
    Label,
    as_counts,
    coded,
    encode,
    flags,
    label_pair,
    left_out,
    read_only,
    refuse_mismatch,
    weighted,
)
from prlib._show.results import ConfusionMatrixView

from ._counts import Counts, Rate, counted, ratio


def confusion_counts(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    positive: Label | None = None,
    sample_weight: ArrayLike | None = None,
    labels: ArrayLike | None = None,
) -> Counts:
    """How often did each of the four outcomes happen? (chapter 2)

    Booleans, 0/1 and -1/1 need no `positive`. Every other class counts as negative.
    A prediction that `y_true` never has must be among `labels`, or else it may be a refusal.

    >>> confusion_counts([1, 1, 1, 0, 0], [1, 0, 0, 1, 0])
    Counts(tp=1, fp=1, fn=2, tn=1)
    """
    return count_outcomes(
        *weighted(sample_weight, y_true, *flags(y_true, y_pred, positive, labels))
    )


def count_outcomes(actual: Array, flagged: Array, weights: Array | None = None) -> Counts:
    """The counts of two boolean arrays; for each column, if they have columns."""
    if weights is not None:
        return counted(
            tp=weights @ (actual & flagged),
            fp=weights @ (~actual & flagged),
            fn=weights @ (actual & ~flagged),
            tn=weights @ (~actual & ~flagged),
        )
    axis = 0 if actual.ndim == 2 else None
    tp = np.count_nonzero(actual & flagged, axis=axis)
    fp = np.count_nonzero(flagged, axis=axis) - tp
    fn = np.count_nonzero(actual, axis=axis) - tp
    return counted(tp=tp, fp=fp, fn=fn, tn=len(actual) - tp - fp - fn)


def count_table(rows: Array, columns: Array, size: int, weights: Array | None) -> Array:
    """How often each pair of codes occurs, as a `size` by `size` table."""
    cell = rows * size
    cell += columns
    table = np.bincount(cell, weights, size * size).reshape(size, size)
    return table.astype(np.int64, copy=False) if weights is None else table


def count_by_class(rows: Array, columns: Array, size: int, weights: Array | None) -> Counts:
    """Counts of arrays, with each code in turn as the positive one."""
    if size * size <= len(rows):
        return one_against_rest(count_table(rows, columns, size, weights))
    right = rows == columns  # the table would be larger than the data
    tp, fp, fn = (
        np.bincount(codes[chosen], None if weights is None else weights[chosen], size)
        for codes, chosen in ((rows, right), (columns, ~right), (rows, ~right))
    )
    return with_true_negatives(tp, fp, fn)


def one_against_rest(table: Array) -> Counts:
    tp = table.diagonal()
    errors = table - np.diag(tp)
    return with_true_negatives(tp, errors.sum(axis=0), errors.sum(axis=1))


def with_true_negatives(tp: Array, fp: Array, fn: Array) -> Counts:
    """The classes lie along the last axis, here and in the functions below."""
    n = (tp + fn).sum(axis=-1, keepdims=True)
    tn = n - tp - fp - fn
    if tn.dtype.kind == "f":
        tn[tn < 1e-14 * n] = 0  # what rounding has left of nothing
    return counted(tp=tp, fp=fp, fn=fn, tn=tn)


def class_counts(
    y_true: ArrayLike, y_pred: ArrayLike, labels: ArrayLike | None, sample_weight: ArrayLike | None
) -> tuple[list[Any], Counts, bool]:
    """The classes that occur; Counts with each as the positive one; and is the data multilabel?"""
    pair = label_pair(y_true, y_pred, multilabel=True)
    actual, predicted, weights = weighted(sample_weight, y_true, *pair)
    if actual.ndim == 2:
        return list(range(actual.shape[1])), count_outcomes(actual, predicted, weights), True
    classes, (rows, columns) = encode(actual, predicted)
    counts = count_by_class(rows, columns, len(classes), weights)
    is_actual, is_predicted = counts.tp + counts.fn > 0, counts.tp + counts.fp > 0
    if (is_actual != is_predicted).any() or isinstance(classes[0], str) or classes[0] < 0:
        seen = [set(compress(classes, chosen)) for chosen in (is_actual, is_predicted)]
        refuse_mismatch(seen[0], seen[1], len(rows), "y_pred", left_out(labels, seen[0]))
    occurs = is_actual | is_predicted
    return list(compress(classes, occurs)), counts if occurs.all() else counts[occurs], False


def _agreement(classes: Counts) -> tuple[Rate, Array, Array]:
    """Accuracy, and each class's share of the actual and of the predicted labels."""
    actual, predicted = classes.tp + classes.fn, classes.tp + classes.fp
    shares = (ratio(own, own.sum(axis=-1, keepdims=True)) for own in (actual, predicted))
    return ratio(classes.tp.sum(axis=-1), actual.sum(axis=-1)), *shares


def _chance(a: Array, b: Array) -> Rate:
    """That two classes are the same, if they are drawn at random with these shares."""
    return (a * b).sum(axis=-1)


def kappa_of(classes: Counts) -> Rate:
    accuracy, actual, predicted = _agreement(classes)
    return ratio(accuracy - _chance(actual, predicted), 1 - _chance(actual, predicted))


def mcc_of(classes: Counts) -> Rate:
    accuracy, actual, predicted = _agreement(classes)
    spread = (1 - _chance(actual, actual)) * (1 - _chance(predicted, predicted))
    return ratio(accuracy - _chance(actual, predicted), np.where(spread > 0, spread, np.nan) ** 0.5)


@dataclass(frozen=True, eq=False, repr=False)
class ConfusionMatrix(ConfusionMatrixView):
    """`table[i, j]` counts the examples of class `labels[i]` predicted as `labels[j]`."""

    labels: list[Any]
    table: Array

    def __post_init__(self) -> None:
        table = as_counts(self.table, "table")
        if np.shape(table) != (len(self.labels),) * 2:
            raise ValueError(
                f"table has shape {np.shape(table)}, and needs a row and a column for each of "
                f"the {len(self.labels)} labels."
            )
        vars(self).update(labels=list(self.labels), table=table)

    @property
    def per_class(self) -> Counts:
        """Counts of arrays, with each class in turn as the positive one (chapter 8)."""
        return one_against_rest(self.table)._with(self.labels)  # so that it shows their names

    @property
    def kappa(self) -> float:
        """How much of the way from chance agreement to full agreement is covered? (chapter 15)

        >>> round(confusion_matrix([0, 1, 2, 2], [0, 1, 2, 1]).kappa, 3)
        0.636
        """
        return float(kappa_of(self.per_class))

    @property
    def mcc(self) -> float:
        """How strongly do the predictions correlate with the labels, over all classes?

        >>> round(confusion_matrix([0, 1, 2, 2], [0, 1, 2, 1]).mcc, 3)
        0.7
        """
        return float(mcc_of(self.per_class))


def confusion_matrix(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
) -> ConfusionMatrix:
    """Which classes are taken for which? (chapters 2 and 8)

    Actual classes are in the rows and predicted ones in the columns: sorted, or in the order of
    `labels`, which must then list every class that occurs. At most 5,000 classes.

    >>> confusion_matrix(["cat", "cat", "dog"], ["cat", "dog", "dog"]).table.tolist()
    [[1, 1], [0, 1]]
    """
    actual, predicted, weights = weighted(sample_weight, y_true, *label_pair(y_true, y_pred))
    return counted_matrix(*coded(actual, predicted, labels), weights)


def counted_matrix(
    labels: list[Any], rows: Array, columns: Array, weights: Array | None
) -> ConfusionMatrix:
    """One that prlib has counted itself, and so may hold sums of weights."""
    matrix = object.__new__(ConfusionMatrix)
    vars(matrix).update(
        labels=labels, table=read_only(count_table(rows, columns, len(labels), weights))
    )
    return matrix
