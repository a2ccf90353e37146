"""How far could a metric be from its true value? (chapter 9)"""

from dataclasses import dataclass, replace
from math import isnan, nan, sqrt
from statistics import NormalDist

import numpy as np

from prlib._inputs import as_counts, as_number, as_whole, warn
from prlib._show.names import METRICS, OUTCOMES
from prlib._show.results import IntervalView

from ._counts import Counts
from ._measure import Metric, measure
from ._resampling import FEW_OF_A_CLASS, middle

_SMALL = "may be too narrow, because it rests on only"


@dataclass(frozen=True, repr=False)
class Interval(IntervalView):
    """An estimate with a confidence interval. What the data cannot give is NaN; `note` says why."""

    estimate: float
    low: float
    high: float
    level: float = 0.95
    note: str = ""


def z_value(level: float) -> float:
    """How many standard errors either side cover `level` of a normal curve: 1.96 for 0.95."""
    return -NormalDist().inv_cdf((1 - as_number(level, "level", 0, 1, ends=False)) / 2)


def wilson_interval(successes: int, trials: int, *, level: float = 0.95) -> Interval:
    """Which true rates are compatible with this many successes in this many trials?

    Every rate that lies within z of its own standard errors of the observed one.

    >>> wilson_interval(0, 20)
    0.000 (95% interval 0.000 to 0.161)
    """
    k, n = as_counts(successes, "successes"), as_counts(trials, "trials")
    z_value(level)
    if np.ndim(k) or np.ndim(n) or k > n:
        raise ValueError(
            f"successes is {k} and trials is {n}. Give two single counts, the smaller one first."
        )
    if n == 0:
        return Interval(nan, nan, nan, level, "no trials")
    return Interval(k / n, *wilson_bounds(k, n, level), level)


def wilson_bounds(k: float, n: float, level: float) -> tuple[float, float]:
    z = z_value(level)
    centre = (k + z**2 / 2) / (n + z**2)
    half = z * sqrt(k * (n - k) / n + z**2 / 4) / (n + z**2)
    return centre - half if k > 0 else 0.0, centre + half if k < n else 1.0


def bootstrap_interval(
    counts: Counts, metric: Metric, *, level: float = 0.95, resamples: int = 10_000, seed: int = 0
) -> Interval:
    """How much does a metric vary over test sets redrawn from this one?

    The middle `level` of its values over `resamples` (at most 10 million) draws with replacement.
    Resamples in which the metric is undefined are left out, with a warning. A count of 0 stays 0
    in every resample, so it also brings a warning if the metric depends on it. If all resamples
    agree, as for a recall of 20 in 20, the bootstrap can tell nothing and the bounds are NaN.
    Other small counts bring only a `note`.

    >>> interval = bootstrap_interval(Counts(tp=40, fp=10, fn=20, tn=30), "f1")
    >>> round(interval.low, 1), round(interval.high, 1)
    (0.6, 0.8)
    """
    interval = percentile_interval(counts, metric, level, resamples, seed)
    if interval.note and not isnan(interval.estimate) and not interval.note.startswith(_SMALL):
        warn(f"bootstrap_interval: {interval.note}.")
    return interval


def percentile_interval(
    counts: Counts, metric: Metric, level: float = 0.95, resamples: int = 10_000, seed: int = 0
) -> Interval:
    if not isinstance(counts, Counts) or np.ndim(counts.tp):
        raise ValueError("counts must be single Counts, such as confusion_counts(y_true, y_pred).")
    if isinstance(counts.n, float):
        raise ValueError(
            "counts holds sums of weights, which do not say how many examples there were. "
            "Use prlib.interval with sample_weight=."
        )
    as_number(level, "level", 0, 1, ends=False)
    resamples = as_whole(resamples, "resamples", 2, 10_000_000)
    estimate = measure(counts, metric)
    if isnan(estimate) or counts.n == 0:
        why = (
            METRICS[metric].why_undefined
            if isinstance(metric, str)
            else "the metric divides by zero"
        )
        return Interval(nan, nan, nan, level, why)

    # Drawing N rows with replacement only decides how many fall in each of the four outcomes.
    shares = np.array([counts.tp, counts.fp, counts.fn, counts.tn]) / counts.n
    tp, fp, fn, tn = np.random.default_rng(seed).multinomial(counts.n, shares, resamples).T
    values = measure(Counts(tp=tp, fp=fp, fn=fn, tn=tn), metric)

    low, high = middle(values, level)
    if isnan(low):
        return Interval(estimate, nan, nan, level, "no interval, because no two resamples differ")
    sizes = {name.upper(): getattr(counts, name) for name in _that_matter(counts, metric)}
    notes = [f"may be too narrow, because {name} is 0" for name in sizes if sizes[name] == 0]
    if lost := int(np.isnan(values).sum()):
        notes.append(f"undefined in {lost:,} of {resamples:,} resamples, which are left out")
    if not notes and sizes and (min(sizes.values()) < 5 or sum(sizes.values()) < FEW_OF_A_CLASS):
        notes.append(f"{_SMALL} {min(sizes.values())} {min(sizes, key=sizes.__getitem__)}")
    return Interval(estimate, low, high, level, "; ".join(notes))


def _that_matter(counts: Counts, metric: Metric) -> list[str]:
    """The outcomes of which one more would change the metric."""
    with_one_more = {
        name: replace(counts, **{name: getattr(counts, name) + 1}) for name in OUTCOMES
    }
    return [
        n for n, more in with_one_more.items() if measure(more, metric) != measure(counts, metric)
    ]
