"""Is one classifier better than another on the same examples? (chapter 10)"""

from dataclasses import dataclass
from math import erfc, exp, isnan, lgamma, log, nan, sqrt

import numpy as np
from numpy.typing import ArrayLike

from prlib._inputs import Array, Label, aligned, check_pair, flags, label_pair, scored
from prlib._show.names import ONE_CLASS
from prlib._show.results import ComparisonView

from ._auc_intervals import TOO_FEW, delong_error, placements, shakiness
from ._intervals import z_value


@dataclass(frozen=True, repr=False)
class Comparison(ComparisonView):
    """The difference a - b, its interval and a two-sided p-value. Read the `note`, if any."""

    difference: float
    low: float
    high: float
    p_value: float
    note: str = ""
    level: float = 0.95


def mcnemar(
    y_true: ArrayLike,
    pred_a: ArrayLike,
    pred_b: ArrayLike,
    *,
    positive: Label | None = None,
    level: float = 0.95,
) -> Comparison:
    """Do two classifiers differ in accuracy?

    Only the examples that exactly one of them gets right matter. The exact p-value is the chance
    that a fair coin splits those at least as unevenly. The interval is the normal one after
    each classifier is given one extra win, so that it never collapses. It is approximate and the
    exact test is cautious, so it can exclude 0 while the p-value is still above 0.05.
    With `positive`, a prediction need only be right about that class.

    >>> mcnemar([1] * 8, [1] * 7 + [0], [0] * 7 + [1])
    difference 0.7500 (95% interval 0.1042 to 1.0000), p = 0.0703
    """
    aligned(y_true=y_true, pred_a=pred_a, pred_b=pred_b)
    right_a = _right(y_true, pred_a, positive, "pred_a")
    right_b = _right(y_true, pred_b, positive, "pred_b")
    only_a = int(np.count_nonzero(right_a & ~right_b))
    only_b = int(np.count_nonzero(right_b & ~right_a))
    lead, split, n = only_a - only_b, only_a + only_b, len(right_a)

    p_value = min(1.0, 2 * _at_most(min(only_a, only_b), split)) if abs(lead) > 1 else 1.0
    centre = lead / (n + 2)
    half = z_value(level) * sqrt(split + 2 - lead**2 / (n + 2)) / (n + 2)
    return Comparison(
        lead / n, max(centre - half, -1.0), min(centre + half, 1.0), p_value, "", level
    )


def _right(y_true: ArrayLike, y_pred: ArrayLike, positive: Label | None, name: str) -> Array:
    if positive is not None:
        return np.equal(*flags(y_true, y_pred, positive, name))
    actual, predicted = label_pair(y_true, y_pred, name=name)
    check_pair(actual, predicted, name)
    return np.equal(actual, predicted)


def _at_most(k: int, n: int) -> float:
    """The chance of k or fewer heads in n fair tosses, in a form that a large n cannot overflow."""
    exactly_k = exp(lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1) - n * log(2))
    heads = np.arange(k, 0, -1)
    one_fewer = heads / (n - heads + 1)  # P(heads - 1) / P(heads)
    return exactly_k * (1 + float(np.cumprod(one_fewer).sum()))


def compare_auc(
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike,
    *,
    positive: Label | None = None,
    level: float = 0.95,
) -> Comparison:
    """Do two models differ in ROC AUC?

    DeLong's test, on each example's difference between the models. Models that order every pair
    alike give a difference of 0 and p = 1, with no interval unless their scores are identical.
    The p-value is NaN too if a class has only one example, or if the models differ but the
    standard error is zero.

    >>> compare_auc([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9], [1, 6, 4, 9]).p_value
    1.0
    """
    z = z_value(level)
    aligned(y_true=y_true, score_a=score_a, score_b=score_b)
    actual, a = scored(y_true, score_a, positive, "score_a")
    actual, b = scored(y_true, score_b, positive, "score_b")
    if actual.all() or not actual.any():
        return Comparison(nan, nan, nan, nan, ONE_CLASS, level)
    of_a, of_b = placements(actual, a), placements(actual, b)
    of_positives, of_negatives = map(np.subtract, of_a, of_b)
    difference, error = float(of_positives.mean()), delong_error(of_positives, of_negatives)
    if error == 0 and difference == 0:
        if np.array_equal(a, b):
            return Comparison(0.0, 0.0, 0.0, 1.0, "", level)
        return Comparison(
            0.0, nan, nan, 1.0, "no interval, because no example tells them apart", level
        )
    if not error > 0:
        why = TOO_FEW if isnan(error) else "no interval, because every example differs alike"
        return Comparison(difference, nan, nan, nan, why, level)
    half = z * error
    p_value = erfc(abs(difference) / error / sqrt(2))  # both tails of the normal curve
    note = shakiness(
        float(of_a[0].mean() + of_b[0].mean()) / 2, len(of_positives), len(of_negatives)
    )
    low, high = max(difference - half, -1.0), min(difference + half, 1.0)
    return Comparison(difference, low, high, p_value, note, level)
