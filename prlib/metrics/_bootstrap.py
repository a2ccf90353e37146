"""An interval for any metric, and for the difference between two models (chapters 9, 10, 13)."""

from collections.abc import Callable
from functools import reduce
from math import nan
from operator import sub
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from prlib._inputs import (
    Array,
    aligned,
    already_checked,
    as_level,
    as_whole,
    caller,
    designed,
    one_of,
    with_titles,
)

from ._calibration import ECE_WAS_READ
from ._comparisons import Comparison, comparison_of
from ._intervals import METHODS, Interval, interval_of
from ._known_metrics import function_for, known_spreads
from ._sample import Sample
from ._spread import Resampled, Spread, middle
from ._spread_of_functions import function_spread, on_resamples

_BIASED = "no interval, because resampling shifts this metric: it is biased on data of this size"


def interval(
    metric: Callable[..., Any] | str,
    y_true: ArrayLike,
    y: ArrayLike,
    *,
    clusters: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    level: float = 0.95,
    resamples: int = 2000,
    seed: int = 0,
    method: str = "widened",
    **options: Any,
) -> Interval:
    """How far could `metric(y_true, y, **options)` be from its true value? (chapters 9 and 13)

    `metric` may be prlib's, scikit-learn's or your own, or a property of Counts such as "mcc".
    Rows with the same value in `clusters`, such as one patient's visits, are drawn together, and a
    row keeps its `sample_weight`.

    "percentile" is the plain bootstrap: the middle `level` of the metric's values over `resamples`
    draws with replacement. It is too narrow when mistakes are few. "widened" also allows for three
    more examples, or clusters, of whichever kind would move the metric most. For prlib's own
    metrics of scores it takes a standard error in place of the resamples. A metric that is
    plainly biased, as ECE is, gets no interval.

    >>> result = interval("accuracy", [1] * 100, [1] * 70 + [0] * 30)
    >>> result.estimate, round(result.low, 1), round(result.high, 1)
    (0.7, 0.6, 0.8)
    """
    drawing = clusters, sample_weight, level, resamples, seed, method
    return _interval(metric, y_true, {"y": y}, options, *drawing)[0]


def compare(
    metric: Callable[..., Any] | str,
    y_true: ArrayLike,
    a: ArrayLike,
    b: ArrayLike,
    *,
    clusters: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    level: float = 0.95,
    resamples: int = 2000,
    seed: int = 0,
    method: str = "widened",
    **options: Any,
) -> Comparison:
    """By how much do two models differ in a metric, a - b? (chapters 10 and 13)

    As `interval`, with both models measured on each resample. The p-value is one less the level
    at which the interval just reaches zero.

    >>> compare("accuracy", [1] * 100, [1] * 70 + [0] * 30, [1] * 50 + [0] * 50).low > 0
    True
    """
    drawing = clusters, sample_weight, level, resamples, seed, method
    gap, p_value = _interval(metric, y_true, {"a": a, "b": b}, options, *drawing)
    return comparison_of(gap, p_value())


def _interval(
    metric: Callable[..., Any] | str,
    y_true: Any,
    models: dict[str, Any],
    options: dict[str, Any],
    clusters: Any,
    sample_weight: Any,
    level: float,
    resamples: int,
    seed: int,
    method: str,
) -> tuple[Interval, Callable[[], float]]:
    """For one model, or for the first less the second; and how to get the p-value."""
    level, method = as_level(level), one_of(method, "method", METHODS)
    drawing = as_whole(resamples, "resamples", 2, 1_000_000), seed
    arrays = aligned(y_true=y_true, **models)
    labels, *outputs, weights, codes = designed(y_true, sample_weight, clusters, *arrays)
    outputs = list(map(with_titles, outputs, models.values()))
    sample = Sample(len(labels), weights, codes)
    call = caller(function_for(metric, options), options, weights is not None)
    ECE_WAS_READ.set(False)
    estimates = [call(labels, y, weights) for y in outputs]
    estimate = reduce(sub, estimates)

    with already_checked():
        known = method == "widened" and known_spreads(
            metric, labels, outputs, sample, options, *drawing
        )
        if known:
            spread = reduce(Spread.minus, known)
        else:
            values = [on_resamples(call, labels, y, sample, *drawing) for y in outputs]
            if method == "percentile":
                gaps = reduce(sub, values)
                return interval_of(estimate, middle(gaps, level), level), lambda: _rarer_side(gaps)
            each = zip(estimates, values, outputs)
            spreads = [
                function_spread(call, own, drawn, labels, y, sample) for own, drawn, y in each
            ]
            spread = reduce(Spread.minus, spreads)
            if ECE_WAS_READ.get() or _is_biased(spread):
                return Interval(estimate, nan, nan, level, _BIASED), lambda: nan
    return interval_of(estimate, spread.bounds(level), level), spread.p_value


def _rarer_side(gaps: Array) -> float:
    """Twice the share of resamples on the rarer side of zero."""
    rarer = min(np.sum(gaps <= 1e-12), np.sum(gaps >= -1e-12))
    return min(1.0, float(2 * (rarer + 1) / (np.sum(~np.isnan(gaps)) + 1)))


def _is_biased(spread: Spread) -> bool:
    """Do the resamples lie to one side by a good part of their scatter, and by more than luck?"""
    assert isinstance(spread.seen, Resampled)
    finite = spread.seen.gaps[np.isfinite(spread.seen.gaps)]
    if len(finite) < 2:
        return False
    scatter = np.hypot(finite.std(), spread.unseen.max())
    return bool(abs(spread.seen.bias) > max(0.4, 4 / len(finite) ** 0.5) * scatter > 1e-12)
