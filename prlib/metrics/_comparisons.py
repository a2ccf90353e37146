"""Is one classifier better than another on the same examples? (chapter 10)"""

from dataclasses import dataclass
from math import erfc, isnan, nan, sqrt, ulp

import numpy as np
from numpy.typing import ArrayLike

from prlib._inputs import Array, Label, aligned, as_level, is_right, one_of, scored
from prlib._show.names import ONE_CLASS
from prlib._show.results import ComparisonView

from ._auc_intervals import TOO_FEW, delong_error
from ._binomial import at_most
from ._intervals import Interval, named_interval
from ._ranking import Ranking
from ._sample import Sample
from ._spread import z_value
from ._spread_of_scores import auc_spread, placements


@dataclass(frozen=True, repr=False)
class Comparison(ComparisonView):
    """The difference a - b, its interval and a two-sided p-value.

    The interval leaves out 0 when the p-value is below 1 - `level`. What the data cannot give is
    NaN, and `note` says why.
    """

    difference: float
    low: float
    high: float
    p_value: float
    note: str = ""
    level: float = 0.95


def comparison_of(gap: Interval, p_value: float) -> Comparison:
    p_value = nan if isnan(gap.low) else p_value
    return Comparison(gap.estimate, gap.low, gap.high, p_value, gap.note, gap.level)


def mcnemar(
    y_true: ArrayLike,
    pred_a: ArrayLike,
    pred_b: ArrayLike,
    *,
    positive: Label | None = None,
    level: float = 0.95,
    labels: ArrayLike | None = None,
) -> Comparison:
    """Do two classifiers differ in accuracy?

    Only the examples that exactly one of them gets right matter. The exact p-value is the chance
    that a fair coin splits those at least as unevenly. The interval is the normal one after
    each classifier is given one extra win, with an end moved to 0 where the test disagrees with it.
    With `positive`, a prediction need only be right about that class.

    >>> mcnemar([1] * 8, [1] * 7 + [0], [0] * 7 + [1])
    difference 0.7500 (95% interval 0.0000 to 1.0000), p = 0.0703
    """
    level = as_level(level)
    aligned(y_true=y_true, pred_a=pred_a, pred_b=pred_b)
    right_a = is_right(y_true, pred_a, positive, labels, "pred_a")
    right_b = is_right(y_true, pred_b, positive, labels, "pred_b")
    only_a = int(np.count_nonzero(right_a & ~right_b))
    only_b = int(np.count_nonzero(right_b & ~right_a))
    lead, split, n = abs(only_a - only_b), only_a + only_b, len(right_a)

    p_value = sign_test(only_a, only_b)
    centre = lead / (n + 2)
    half = z_value(level) * sqrt(split + 2 - lead**2 / (n + 2)) / (n + 2)
    near = max(centre - half, ulp(0)) if p_value < 1 - level else min(centre - half, 0.0)
    near, far = max(near, -1.0), min(max(centre + half, lead / n), 1.0)
    low, high = (near, far) if only_a >= only_b else (-far, 0 - near)
    return Comparison((only_a - only_b) / n, low, high, p_value, "", level)


def sign_test(wins: int, losses: int) -> float:
    """The chance that a fair coin splits them at least as unevenly."""
    if abs(wins - losses) <= 1:
        return 1.0
    return min(1.0, 2 * at_most(min(wins, losses), wins + losses, 0.5))


def compare_auc(
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike,
    *,
    positive: Label | None = None,
    level: float = 0.95,
    method: str = "widened",
) -> Comparison:
    """Do two models differ in ROC AUC?

    DeLong's test, on each example's difference between the models. "widened" also allows for
    examples that the test set may lack, as `interval` describes. "delong" is the test as published,
    which finds too many differences on small data. It gives no interval if a class has only one
    example, or if its standard error is zero.

    >>> compare_auc([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9], [1, 6, 4, 9]).p_value
    1.0
    """
    level, method = as_level(level), one_of(method, "method", ("widened", "delong"))
    aligned(y_true=y_true, score_a=score_a, score_b=score_b)
    a = Ranking(*scored(y_true, score_a, positive, "score_a"))
    b = Ranking(*scored(y_true, score_b, positive, "score_b"))
    if a.actual.all() or not a.actual.any():
        return Comparison(nan, nan, nan, nan, ONE_CLASS, level)
    if method == "delong":
        return _delong(a.actual, placements(a) - placements(b), level)
    sample = Sample(len(a.actual))
    gap = auc_spread(a, sample).minus(auc_spread(b, sample))
    return comparison_of(named_interval("roc_auc", gap, level), gap.p_value())


def _delong(actual: Array, gaps: Array, level: float) -> Comparison:
    difference, error = float(gaps[actual].mean()), delong_error(actual, gaps)
    if error == 0 and difference == 0:
        why = "no interval, because no example tells them apart"
        return Comparison(0.0, nan, nan, 1.0, why, level)
    if not error > 0:
        why = TOO_FEW if isnan(error) else "no interval, because every example differs alike"
        return Comparison(difference, nan, nan, nan, why, level)
    half = z_value(level) * error
    p_value = erfc(abs(difference) / error / sqrt(2))  # both tails of the normal curve
    low, high = max(difference - half, -1.0), min(difference + half, 1.0)
    return Comparison(difference, low, high, p_value, "", level)
