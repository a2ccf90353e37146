"""How far could a metric of the counts be from its true value? (chapter 9)"""

from dataclasses import dataclass
from functools import lru_cache
from math import isinf, isnan, nan, sqrt

import numpy as np

from prlib._inputs import Array, as_counts, as_level, as_whole, one_of
from prlib._show.names import METRICS
from prlib._show.results import IntervalView

from ._binomial import at_most
from ._counts import Counts, counted
from ._measure import Metric, measure
from ._spread import PLENTY, Spread, furthest, middle, z_value
from ._spread_of_functions import spread_from

METHODS = ("widened", "percentile")
UNDEFINED = "the metric is undefined on these examples"


@dataclass(frozen=True, repr=False)
class Interval(IntervalView):
    """An estimate with a confidence interval. What the data cannot give is NaN; `note` says why."""

    estimate: float
    low: float
    high: float
    level: float = 0.95
    note: str = ""


def interval_of(
    estimate: float, bounds: tuple[float, float], level: float, why_undefined: str = UNDEFINED
) -> Interval:
    """With the reason, if the bounds make no interval."""
    if isnan(estimate):
        return Interval(nan, nan, nan, level, why_undefined)
    if isinf(estimate):
        return Interval(estimate, nan, nan, level, "no interval, because the metric is infinite")
    if isnan(bounds[0]) or np.isclose(*bounds, rtol=1e-12, atol=1e-15):
        return Interval(estimate, nan, nan, level, "no interval, because no two resamples differ")
    return Interval(estimate, float(bounds[0]), float(bounds[1]), level)


def named_interval(name: str, spread: Spread, level: float = 0.95) -> Interval:
    return interval_of(spread.estimate, spread.bounds(level), level, METRICS[name].why_undefined)


def wilson_interval(successes: int, trials: int, *, level: float = 0.95) -> Interval:
    """Which true rates are compatible with this many successes in this many trials?

    Every rate that lies within z of its own standard errors of the observed one.

    >>> wilson_interval(0, 20)
    0.000 (95% interval 0.000 to 0.161)
    """
    k, n = as_counts(successes, "successes"), as_counts(trials, "trials")
    z = z_value(as_level(level))
    if np.ndim(k) or np.ndim(n) or k > n:
        raise ValueError(
            f"successes is {k} and trials is {n}. Give two single counts, the smaller one first."
        )
    if n == 0:
        return Interval(nan, nan, nan, level, "no trials")
    centre = (k + z**2 / 2) / (n + z**2)
    half = z * sqrt(k * (n - k) / n + z**2 / 4) / (n + z**2)
    return Interval(k / n, centre - half if k > 0 else 0.0, centre + half if k < n else 1.0, level)


@lru_cache(maxsize=1000)
def rate_interval(k: int, n: int, level: float = 0.95) -> Interval:
    """Wilson's, or the exact one where few successes or failures make his cover too seldom."""
    few = min(k, n - k)
    if few >= 10 or n == 0:
        return wilson_interval(k, n, level=level)
    tail = (1 - level) / 2
    low = furthest(lambda rate: 1 - at_most(few - 1, n, rate) >= tail, few / n, 0) if few else 0.0
    high = furthest(lambda rate: at_most(few, n, rate) >= tail, few / n, 1)
    return Interval(k / n, *((low, high) if few == k else (1 - high, 1 - low)), level)


def bootstrap_interval(
    counts: Counts,
    metric: Metric,
    *,
    level: float = 0.95,
    resamples: int = 10_000,
    seed: int = 0,
    method: str = "widened",
) -> Interval:
    """How far could a metric of these counts be from its true value?

    As `interval`, from the counts alone, with at most 10 million `resamples`.

    >>> interval = bootstrap_interval(Counts(tp=40, fp=10, fn=20, tn=30), "f1")
    >>> round(interval.low, 1), round(interval.high, 1)
    (0.6, 0.8)
    """
    if not isinstance(counts, Counts) or np.ndim(counts.tp):
        raise ValueError("counts must be single Counts, such as confusion_counts(y_true, y_pred).")
    if isinstance(counts.n, float):
        raise ValueError(
            "counts holds sums of weights, which do not say how many examples there were. "
            "Use prlib.interval with sample_weight=."
        )
    level, method = as_level(level), one_of(method, "method", METHODS)
    resamples = as_whole(resamples, "resamples", 2, 10_000_000)
    estimate = measure(counts, metric)
    if isnan(estimate) or counts.n == 0:
        why = METRICS[metric].why_undefined if isinstance(metric, str) else UNDEFINED
        return Interval(nan, nan, nan, level, why)

    def on_each(rows: Array) -> Array:
        tp, fp, fn, tn = rows.T
        return np.asarray(measure(counted(tp=tp, fp=fp, fn=fn, tn=tn), metric))

    # Drawing N rows with replacement only decides how many fall in each of the four outcomes.
    four = np.array([counts.tp, counts.fp, counts.fn, counts.tn])
    drawn = np.random.default_rng(seed).multinomial(counts.n, four / counts.n, resamples)
    values = on_each(drawn)
    if method == "percentile":
        return interval_of(estimate, middle(values, level), level)
    one, plenty = (on_each(four + copies * np.eye(4, dtype=int))[None] for copies in (1, PLENTY))
    return interval_of(estimate, spread_from(estimate, values, one, plenty).bounds(level), level)
