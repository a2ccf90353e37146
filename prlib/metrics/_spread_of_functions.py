"""The spread of a metric of which nothing is known but how to call it."""

from collections.abc import Callable
from contextlib import suppress
from math import nan
from typing import Any

import numpy as np

from prlib._inputs import Array, as_labels, encode, is_text

from ._sample import Sample
from ._spread import PLENTY, Resampled, Spread, allowance
from ._spread_of_counts import telling_classes

Call = Callable[[Array, Array, Array | None], float]  # of labels, outputs and weights


def _tried(call: Call, labels: Array, y: Array, weights: Array | None) -> float:
    try:
        return call(labels, y, weights)
    except (ValueError, ZeroDivisionError):  # as when a resample lacks a class
        return nan


def on_resamples(
    call: Call, labels: Array, y: Array, sample: Sample, resamples: int, seed: int
) -> Array:
    weights, values = sample.weights, []
    for rows in sample.draws(resamples, seed):
        values.append(
            _tried(call, labels[rows], y[rows], None if weights is None else weights[rows])
        )
    return np.array(values)


def function_spread(
    call: Call, estimate: float, values: Array, labels: Array, y: Array, sample: Sample
) -> Spread:
    """`values` are the metric's on resamples. Unseen examples are tried by adding them."""
    if labels.dtype.kind == "f" and (labels % 1).any():  # measurements have no kinds of mistake
        return spread_from(estimate, values, *np.full((2, 1, 1), estimate))
    classes, sample = _likely_labels(labels), sample.beside(y)
    outputs = _likely_outputs(y, labels, classes)

    def with_more(label: Any, output: Any, copies: int) -> float:
        weight = sample.unseen_weight(_rows_of(label, labels), _rows_of(output, y))
        if sample.weights is None:
            count, weights = round(copies * weight), None
        else:
            count, weights = 1, np.append(sample.weights, copies * weight)
        return _tried(call, _plus(labels, label, count), _plus(y, output, count), weights)

    one, plenty = (
        np.array([[with_more(label, output, copies) for output in outputs] for label in classes])
        for copies in (1, PLENTY)
    )
    return spread_from(estimate, values, one, plenty)


def spread_from(estimate: float, values: Array, one: Array, plenty: Array) -> Spread:
    """The metric's range is not known, so the interval stays within the values that it took."""
    taken = np.concatenate([[estimate], values, plenty.ravel()])
    limits = float(np.fmin.reduce(taken)), float(np.fmax.reduce(taken))
    with np.errstate(invalid="ignore"):
        unseen = allowance(one - estimate, plenty - estimate)
        return Spread(estimate, Resampled(values - estimate), unseen, limits)


def _plus(array: Array, row: Any, count: int) -> Array:
    longer = array[np.r_[: len(array), [0] * count].astype(np.intp)]  # a table keeps its titles
    if longer.dtype.kind == "U":
        longer = longer.astype(object)  # the new word may be longer than any there
    longer[len(array) :] = row
    return longer


def _rows_of(value: Any, array: Array) -> Array:
    return np.asarray(np.reshape(array == value, (len(array), -1)).all(axis=1))


def _likely_labels(labels: Array) -> list[Any]:
    with suppress(ValueError):  # y_true need not hold classes
        if labels.ndim == 1:
            classes, (codes,) = encode(as_labels(labels, "y_true"))
            if set(classes) <= {0, 1}:
                return [0, 1]
            sizes = np.bincount(codes, minlength=len(classes))
            return [classes[k] for k in telling_classes(sizes) if sizes[k]]
    return [labels.min(axis=0), labels.max(axis=0)]


def _likely_outputs(y: Array, labels: Array, classes: list[Any]) -> list[Any]:
    if y.ndim == 2 and labels.ndim == 1:  # the most confident row of each class
        rows = (y[labels == label] for label in classes)
        return [own[np.asarray(own).max(axis=1).argmax()] for own in rows if len(own)]
    if y.dtype == bool:
        return [False, True]
    if is_text(y) or (
        y.ndim == 1 and not is_text(labels) and np.isin(y, [*labels, *classes]).all()
    ):
        return list(dict.fromkeys([*classes, *_likely_labels(y)]))
    low, high = np.asarray(y).min(axis=0), np.asarray(y).max(axis=0)
    if np.min(low) >= 0 and np.max(high) <= 1:  # a model that is this sure one way may be the other
        return [np.minimum(low, 1 - high), np.maximum(high, 1 - low)]
    return [low, high]
