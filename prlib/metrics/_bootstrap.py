"""An interval for any metric, and for the difference between two models (chapters 9, 10, 13)."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from math import isnan, nan
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from prlib._inputs import (
    Array,
    aligned,
    as_array,
    as_labels,
    as_number,
    as_whole,
    encode,
    flags,
    scored,
)

from ._classification import accuracy
from ._comparisons import Comparison
from ._curves import average_precision, roc_auc
from ._intervals import Interval
from ._ranking import SortedOnce
from ._resampling import Sample, percentiles, sample_of
from ._weak_spots import weak_spot

Function = Callable[..., Any]


def interval(
    metric: Function,
    y_true: ArrayLike,
    y: ArrayLike,
    *,
    clusters: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    level: float = 0.95,
    resamples: int = 2000,
    seed: int = 0,
    **options: Any,
) -> Interval:
    """How much does a metric vary over test sets redrawn from this one? (chapters 9 and 13)

    The middle `level` of `metric(y_true, y, **options)` over `resamples` draws with replacement.
    `metric` may be prlib's, scikit-learn's or your own. Rows with the same value in `clusters`,
    such as one patient's visits, are drawn together, and a row keeps its `sample_weight`.
    Read the `note`: it says when the interval may cover the truth less often than it claims.

    >>> result = interval(accuracy, [1] * 100, [1] * 70 + [0] * 30)
    >>> result.estimate, round(result.low, 1), round(result.high, 1)
    (0.7, 0.6, 0.8)
    """
    as_number(level, "level", 0, 1, ends=False)
    estimates, values, too_few = _bootstrap(
        metric, y_true, {"y": y}, clusters, sample_weight, resamples, seed, options
    )
    low, high, note = percentiles(estimates[0], values[:, 0], level, too_few)
    return Interval(estimates[0], low, high, level, note)


def compare(
    metric: Function,
    y_true: ArrayLike,
    a: ArrayLike,
    b: ArrayLike,
    *,
    clusters: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    level: float = 0.95,
    resamples: int = 2000,
    seed: int = 0,
    **options: Any,
) -> Comparison:
    """By how much do two models differ in a metric, a - b? (chapters 10 and 13)

    As `interval`, with both models measured on each resample. The p-value is twice the share of
    resamples on the rarer side of zero, so it is never below about 2 / `resamples`.

    >>> compare(accuracy, [1] * 100, [1] * 70 + [0] * 30, [1] * 50 + [0] * 50).low > 0
    True
    """
    as_number(level, "level", 0, 1, ends=False)
    estimates, values, too_few = _bootstrap(
        metric, y_true, {"a": a, "b": b}, clusters, sample_weight, resamples, seed, options
    )
    if np.array_equal(as_array(a, "a"), as_array(b, "b")) and np.isfinite(estimates[0]):
        return Comparison(0.0, 0.0, 0.0, 1.0, level=level)
    return paired(estimates, values, level, too_few)


def paired(estimates: list[float], values: Array, level: float, too_few: str) -> Comparison:
    """From two models' estimates, and a column for each of its values on the same resamples."""
    with np.errstate(invalid="ignore"):
        difference, gaps = estimates[0] - estimates[1], values[:, 0] - values[:, 1]
    low, high, note = percentiles(difference, gaps, level, too_few)
    rarer_side = min(np.sum(gaps <= 1e-12), np.sum(gaps >= -1e-12))
    p_value = min(1.0, float(2 * (rarer_side + 1) / (np.sum(~np.isnan(gaps)) + 1)))
    return Comparison(difference, low, high, nan if isnan(low) else p_value, note, level)


def _bootstrap(
    metric: Function,
    y_true: Any,
    models: dict[str, Any],
    clusters: Any,
    sample_weight: Any,
    resamples: int,
    seed: int,
    options: dict[str, Any],
) -> tuple[list[float], Array, str]:
    if not callable(metric):
        raise ValueError(f"metric must be a function such as prlib.roc_auc, not {metric!r}.")
    resamples = as_whole(resamples, "resamples", 2, 1_000_000)
    labels, *outputs, sample = sample_of(
        y_true, sample_weight, clusters, *aligned(y_true=y_true, **models)
    )
    # A table's column names may say which class is which, so tables stay tables.
    outputs = [_like(given, array) for given, array in zip(models.values(), outputs)]
    estimates = [_call(metric, labels, y, sample.weights, options) for y in outputs]
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        measures = [_on_a_resample(metric, labels, y, sample, options) for y in outputs]
        values = [[own(times) for own in measures] for times in sample.draws(resamples, seed)]
        positive = options.get("positive")
        too_few = sample.too_few(() if metric is accuracy else _classes(labels, positive))
        too_few = too_few or _note_on(metric, estimates, labels, outputs, options, sample)
    return estimates, np.array(values), too_few


def _note_on(
    metric: Function,
    estimates: list[float],
    labels: Array,
    outputs: list[Array],
    options: dict[str, Any],
    sample: Sample,
) -> str:
    """Any function may be the metric, so it is known by its name."""
    name = getattr(metric, "__name__", "").removesuffix("_score")  # as scikit-learn has it
    name, positive = (
        name if options.get("average") in (None, "binary") else "",
        options.get("positive"),
    )
    with suppress(ValueError):  # many classes, or no classes
        if name in ("average_precision", "roc_auc"):
            return weak_spot(name, estimates, scored(labels, outputs[0], positive)[0], (), sample)
        if positive is None and len(classes := encode(as_labels(labels, "y_true"))[0]) == 2:
            positive = None if set(classes) <= {0, 1} else classes[1]  # all four outcomes count
        (actual, *_), flagged = zip(*(flags(labels, y, positive) for y in outputs))
        return weak_spot(name, estimates, actual, flagged, sample)
    return ""


class _Table(np.ndarray):
    """An array that remembers its columns' names."""

    def __array_finalize__(self, source: Any) -> None:
        self.columns = getattr(source, "columns", [])


def _like(given: Any, array: Array) -> Array:
    if array.ndim == 2 and hasattr(given, "columns"):
        array = array.view(_Table)
        vars(array)["columns"] = list(given.columns)
    return array


def _call(metric: Function, labels: Array, y: Array, weights: Any, options: Any) -> float:
    if weights is not None:
        options = {**options, "sample_weight": weights}
    try:
        value = metric(labels, y, **options)
    except TypeError as error:
        if "sample_weight" not in str(error):
            raise
        raise ValueError("With weights, metric needs an argument called sample_weight.") from None
    if np.ndim(value) or not hasattr(value, "__float__"):
        raise ValueError(f"metric must return one number, not a {type(value).__name__}.")
    return float(value)


def _on_a_resample(
    metric: Function, labels: Array, y: Array, sample: Sample, options: dict[str, Any]
) -> Callable[[Array], float]:
    """The metric as a function of how many times each row was drawn."""
    if metric in (roc_auc, average_precision) and y.ndim == 1:
        ranking = SortedOnce(*scored(labels, y, options.get("positive")))
        quick = ranking.roc_auc if metric is roc_auc else ranking.average_precision
        return lambda times: quick(sample.weigh(times))

    def measure(times: Array) -> float:
        rows = np.arange(sample.rows).repeat(times)
        weights = None if sample.weights is None else sample.weights[rows]
        try:
            return _call(metric, labels[rows], y[rows], weights, options)
        except (ValueError, ZeroDivisionError):  # as when a resample lacks a class
            return nan

    return measure


def _classes(labels: Array, positive: Any) -> Iterator[Array]:
    """The rows of each class. None, if `y_true` holds something other than classes."""
    try:
        labels = as_labels(labels, "y_true")
    except ValueError:
        return
    if labels.ndim == 2:
        yield from (labels == 1).T
    elif positive is not None:
        yield from (labels == positive, labels != positive)
    else:
        codes = encode(labels)[1][0]
        sizes = np.bincount(codes)
        yield from (codes == code for code in sizes.argsort()[np.sum(sizes == 0) :][:100])
