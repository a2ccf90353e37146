"""How far could the ROC AUC be from its true value? (chapter 9)"""

from math import isnan, nan, sqrt

from numpy.typing import ArrayLike

from prlib._inputs import Array, Label, as_level, one_of, scored

from ._intervals import Interval, named_interval
from ._ranking import Ranking
from ._sample import Sample
from ._spread import furthest, z_value
from ._spread_of_scores import auc_spread, placements

TOO_FEW = "an interval needs two or more examples of each class"


def auc_interval(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    positive: Label | None = None,
    level: float = 0.95,
    method: str = "widened",
) -> Interval:
    """How far could the ROC AUC be from its true value?

    "widened" is DeLong's interval, widened for examples that the test set may lack, as `interval`
    describes. The other methods are as published, and cover less than `level` on small data.

    "delong" is AUC ± z of DeLong's standard errors, cut off at 0 and 1. Its bounds are NaN if a
    class has one example, or if every pair comes out the same way. "newcombe" is every AUC within
    z of its own standard errors, by a formula that assumes a shape for the scores.

    >>> result = auc_interval([0, 0, 1, 0, 1, 1], [0.1, 0.2, 0.3, 0.4, 0.5, 0.6], method="delong")
    >>> round(result.estimate, 3), round(result.low, 3), result.high
    (0.889, 0.581, 1.0)
    """
    level, method = as_level(level), one_of(method, "method", ("widened", "delong", "newcombe"))
    actual, scores = scored(y_true, y_score, positive)
    ranking = Ranking(actual, scores)
    spread = auc_spread(ranking, Sample(len(actual)))
    if method == "widened" or isnan(auc := spread.estimate):
        return named_interval("roc_auc", spread, level)
    if method == "newcombe":
        return _newcombe(auc, int(actual.sum()), int((~actual).sum()), level)
    error = delong_error(actual, placements(ranking))
    if not error > 0:
        why = TOO_FEW if isnan(error) else "no interval, because every pair comes out the same way"
        return Interval(auc, nan, nan, level, why)
    half = z_value(level) * error
    return Interval(auc, max(auc - half, 0.0), min(auc + half, 1.0), level)


def delong_error(actual: Array, shares: Array) -> float:
    """From the examples' placements. Both classes are samples, so both add variance."""
    classes = shares[actual], shares[~actual]
    if min(map(len, classes)) < 2:
        return nan
    variance = sum(own.var(ddof=1) / len(own) for own in classes)
    return sqrt(variance) if variance > 1e-28 else 0.0  # anything less is rounding


def _newcombe(auc: float, positives: int, negatives: int, level: float) -> Interval:
    """Hanley and McNeil's formula, with the two classes' mean size (Newcombe 2006, method 5)."""

    def is_compatible(true: float) -> bool:
        shared = ((positives + negatives) / 2 - 1) * ((1 - true) / (2 - true) + true / (1 + true))
        error = sqrt(true * (1 - true) * (1 + shared) / (positives * negatives))
        return abs(auc - true) <= z_value(level) * error

    return Interval(auc, furthest(is_compatible, auc, 0), furthest(is_compatible, auc, 1), level)
