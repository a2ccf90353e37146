"""Every threshold at once: the sweep, ROC AUC and average precision (chapters 5 to 7)."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import compress
from math import ceil, log, nan
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from prlib._inputs import (
    Array,
    Label,
    as_level,
    as_number,
    as_thresholds,
    check_average,
    class_scores,
    read_only,
    refuse_logits,
    scored,
    some,
    warn,
    weighted,
)
from prlib._show.names import METRICS
from prlib._show.results import OperatingPointView, SweepView

from ._averages import class_mean
from ._binomial import chances
from ._confusion import count_outcomes
from ._counts import Counts, ratio
from ._measure import Metric, measure
from ._ranking import (
    Ranked,
    counts_at,
    counts_at_each_positive,
    counts_at_every_score,
    ranked_classes,
)


@dataclass(frozen=True)
class OperatingPoint(OperatingPointView):
    """A threshold, and the counts that it gives."""

    threshold: float
    counts: Counts


@dataclass(frozen=True, eq=False, repr=False)
class Sweep(SweepView):
    """`counts[i]` is what `thresholds[i]` gives. Of equally good thresholds, the highest wins."""

    thresholds: Array
    counts: Counts

    def best(self, metric: Metric) -> OperatingPoint:
        """Where is the metric highest? For "error" and "fpr": where is it lowest?

        >>> sweep([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9]).best("f1").threshold
        0.4
        """
        values = measure(self.counts, metric)
        if np.isnan(values).all():
            raise ValueError("metric is undefined at every threshold. Are both classes present?")
        if isinstance(metric, str) and METRICS[metric].lower_is_better:
            values = -values
        return self._highest(values)

    def at_recall(self, r: float, *, level: float | None = None) -> OperatingPoint:
        """Which is the highest threshold that gives a recall of `r` or more?

        With a `level` such as 0.95, it is the true recall that is `r` or more, with that
        confidence. The examples must then be independent and unweighted.

        >>> sweep([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9]).at_recall(0.5).threshold
        0.9
        """
        r = r if level is None else self._recall_to_show(r, as_level(level))
        return self._highest(np.where(self._reaches("recall", r), 1.0, nan))

    def _recall_to_show(self, r: float, level: float) -> float:
        """The lowest that a threshold whose true recall is `r` would reach only by rare luck."""
        r = as_number(r, "The required recall, with a level,", 0, 1, ends=False)
        if self.counts.tp.dtype == float:
            raise ValueError("level= counts positives, so make the sweep without sample_weight=.")
        positives = int(self.counts.tp[0] + self.counts.fn[0])
        needed = int((chances(positives, positives, r).cumsum() < level).sum()) + 1
        if needed > positives:
            raise ValueError(
                f"To promise a recall of {r:g} with {100 * level:g}% confidence takes at least "
                f"{ceil(log(1 - level) / log(r)):,} positives, and there are {positives:,}."
            )
        return needed / positives

    def at_precision(self, p: float) -> OperatingPoint:
        """Of the thresholds with a precision of `p` or more, which finds the most positives?

        >>> sweep([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9]).at_precision(0.6).threshold
        0.4
        """
        return self._highest(np.where(self._reaches("precision", p), self.counts.tp, nan))

    def cheapest(self, *, fp_cost: float, fn_cost: float) -> OperatingPoint:
        """Where is the total cost, fp_cost × FP + fn_cost × FN, lowest?

        >>> sweep([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9]).cheapest(fp_cost=5, fn_cost=1).threshold
        0.9
        """
        fp_cost = as_number(fp_cost, "fp_cost", 0, np.inf)
        fn_cost = as_number(fn_cost, "fn_cost", 0, np.inf)
        return self._highest(-(fp_cost * self.counts.fp + fn_cost * self.counts.fn))

    def _reaches(self, metric: str, required: float) -> Array:
        values: Array = getattr(self.counts, metric)
        slack = 1e-12 if self.counts.tp.dtype == float else 0  # sums of weights are rounded
        enough = values >= as_number(required, f"The required {metric}", 0, 1) - slack
        if not enough.any():
            most = "undefined" if np.isnan(values).all() else f"at most {np.nanmax(values):.4g}"
            raise ValueError(f"No threshold gives a {metric} of {required}: here it is {most}.")
        return enough

    def _highest(self, values: Array) -> OperatingPoint:
        # Rounding must not break a tie: 3 × 0.1 and 1 × 0.3 are the same cost.
        tied = np.flatnonzero(np.isclose(values, np.nanmax(values), rtol=1e-14, atol=0))
        row = tied[np.argmax(self.thresholds[tied])]
        return OperatingPoint(self.thresholds.item(row), self.counts[row])


def sweep(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    positive: Label | None = None,
    thresholds: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
) -> Sweep:
    """What are the four counts at each threshold? (chapter 5)

    The default thresholds are inf, which flags nothing, then every distinct score, descending.

    >>> result = sweep([0, 1, 0, 1], [0.1, 0.4, 0.4, 0.9])
    >>> result.thresholds.tolist(), result.counts.tp.tolist(), result.counts.fp.tolist()
    ([inf, 0.9, 0.4, 0.1], [0, 1, 2, 2], [0, 0, 1, 2])
    """
    actual, scores, weights = weighted(sample_weight, y_true, *scored(y_true, y_score, positive))
    if thresholds is None:
        every, counts = counts_at_every_score(actual, scores, weights)
        return Sweep(read_only(every), counts)
    given = as_thresholds(thresholds, "thresholds", scores, y_score)
    if given.ndim != 1 or given.size == 0:
        raise ValueError("thresholds must be a flat list of one or more numbers.")
    return Sweep(read_only(given), counts_at(given, *ranked_classes(actual, scores, weights)))


def roc_auc(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    positive: Label | None = None,
    average: str | None = None,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """How likely is a random positive to outscore a random negative? (chapter 6)

    Pairs won, with a tie as half, divided by all pairs. NaN if there is only one class.

    With `average` as "macro" or "weighted", each actual class is set against the rest (chapter 17).
    Column k then holds the scores of `labels[k]`; by default, of the classes in sorted order.
    `y_true` may also be multilabel indicators.

    >>> roc_auc([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9])
    0.75
    """
    return _apply(share_of_pairs_won, y_true, y_score, positive, average, labels, sample_weight)


def share_of_pairs_won(positives: Ranked, negatives: Ranked) -> float:
    pairs = positives.total * negatives.total
    if pairs == 0:
        return nan
    won = positives.sum(negatives.beaten_by(positives.scores))
    return float(min(won / pairs, 1))  # sums of weights are rounded


def average_precision(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    positive: Label | None = None,
    average: str | None = None,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """How precise is the model, on average, at the point where it finds a positive? (chapter 7)

    The mean precision, with each positive's score in turn as the threshold.
    NaN if there are no positives. The options are those of `roc_auc`.

    >>> average_precision([1, 0, 0, 1], [0.1, 0.4, 0.6, 0.9])
    0.75
    """
    return _apply(mean_precision, y_true, y_score, positive, average, labels, sample_weight)


def mean_precision(positives: Ranked, negatives: Ranked) -> float:
    counts, found = counts_at_each_positive(positives, negatives)
    return float(min(ratio((found * counts.precision).sum(where=found > 0), positives.total), 1))


def _apply(
    metric: Callable[[Ranked, Ranked], float],
    y_true: Any,
    y_score: Any,
    positive: Label | None,
    average: str | None,
    labels: Any,
    sample_weight: Any,
) -> float:
    """To the one positive class, or to each class in turn."""
    check_average(average, ("macro", "weighted"), positive)
    if average is None:
        if labels is not None:
            raise ValueError("labels= names the columns to average. Add average= or use positive=.")
        rows = weighted(sample_weight, y_true, *scored(y_true, y_score, positive))
        return metric(*ranked_classes(*rows))
    classes, *columns = class_scores(y_true, y_score, labels, "y_score", multilabel=True)
    refuse_logits(*columns)
    actual, scores, weights = weighted(sample_weight, y_true, *columns)
    values = np.array([metric(*ranked_classes(*own, weights)) for own in zip(actual.T, scores.T)])
    sizes = count_outcomes(actual, actual, weights)
    if undefined := list(compress(classes, np.isnan(values) & (sizes.tp > 0))):
        warn(f"Class {some(undefined, 10)} has no negatives, so the average is undefined.")
    return float(min(class_mean(values, sizes, by_size=average == "weighted"), 1))
