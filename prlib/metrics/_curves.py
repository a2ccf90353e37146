"""Every threshold at once: the sweep, ROC AUC and average precision (chapters 5 to 7).

All of them sort the scores once and then look positions up with `searchsorted`:
in a sorted array, the position of a value is the number of entries below it.
"""

from dataclasses import dataclass
from math import nan

import numpy as np
from numpy.typing import ArrayLike

from ._counts import Counts, counted, ratio
from ._display import Table, Tabular, entries_table
from ._inputs import Array, Label, as_number, as_thresholds, read_only, scored
from ._measure import Metric, measure


@dataclass(frozen=True)
class OperatingPoint(Tabular):
    """A threshold, and the counts that it gives."""

    threshold: float
    counts: Counts

    def _table(self) -> Table:
        table = self.counts.layout()
        header = [f"threshold {self.threshold:.6g}", *table.header[1:]]
        return Table(header, table.rows, table.notes, outcomes=True)


@dataclass(frozen=True, eq=False, repr=False)
class Sweep(Tabular):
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
        return self._highest(-values if metric in ("error", "fpr") else values)

    def at_recall(self, r: float) -> OperatingPoint:
        """Which is the highest threshold that gives a recall of `r` or more?

        >>> sweep([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9]).at_recall(0.5).threshold
        0.9
        """
        return self._highest(np.where(self._reaches("recall", r), 1.0, nan))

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
        enough = values >= as_number(required, f"The required {metric}", 0, 1)
        if not enough.any():
            most = "undefined" if np.isnan(values).all() else f"at most {np.nanmax(values):.4g}"
            raise ValueError(f"No threshold gives a {metric} of {required}: here it is {most}.")
        return enough

    def _highest(self, values: Array) -> OperatingPoint:
        # Rounding must not break a tie: 3 × 0.1 and 1 × 0.3 are the same cost.
        tied = np.flatnonzero(np.isclose(values, np.nanmax(values), rtol=1e-14, atol=0))
        row = tied[np.argmax(self.thresholds[tied])]
        return OperatingPoint(self.thresholds.item(row), self.counts[row])

    def _table(self) -> Table:
        return entries_table("threshold", self.thresholds, self.counts)

    def __repr__(self) -> str:
        return str(self)


def sweep(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    positive: Label | None = None,
    thresholds: ArrayLike | None = None,
) -> Sweep:
    """What are the four counts at each threshold? (chapter 5)

    The default thresholds are inf, which flags nothing, then every distinct score, descending.

    >>> result = sweep([0, 1, 0, 1], [0.1, 0.4, 0.4, 0.9])
    >>> result.thresholds.tolist(), result.counts.tp.tolist(), result.counts.fp.tolist()
    ([inf, 0.9, 0.4, 0.1], [0, 1, 2, 2], [0, 0, 1, 2])
    """
    actual, scores = scored(y_true, y_score, positive)
    if thresholds is None:
        return _every_threshold(actual, scores)
    rounded = as_thresholds(thresholds, "thresholds", scores, y_score)
    if rounded.ndim != 1 or rounded.size == 0:
        raise ValueError("thresholds must be a flat list of one or more numbers.")
    positives, negatives = sorted_by_class(actual, scores)
    fn, tn = positives.searchsorted(rounded), negatives.searchsorted(rounded)
    return Sweep(read_only(rounded), _counts_below(fn, tn, len(positives), len(negatives)))


def _every_threshold(actual: Array, scores: Array) -> Sweep:
    ranked = np.concatenate([scores, [np.inf]], dtype=scores.dtype)
    ranked.sort()
    below = _starts(ranked)
    thresholds = ranked[below]
    del ranked  # as large as the input, and no longer needed
    # A positive is missed by every threshold from the first one above its score.
    first_miss = thresholds.searchsorted(_sorted(scores, actual), side="right")
    fn = np.bincount(first_miss, minlength=len(thresholds)).cumsum()
    tn = below - fn
    return Sweep(read_only(thresholds[::-1]), _counts_below(fn[::-1], tn[::-1], fn[-1], tn[-1]))


def _starts(ranked: Array) -> Array:
    """Where each distinct score first occurs, which is also the number of scores below it."""
    is_new = np.empty(len(ranked), bool)
    is_new[:1] = True
    is_new[1:] = ranked[1:] != ranked[:-1]
    return is_new.nonzero()[0]


def _counts_below(fn: Array, tn: Array, positives: int, negatives: int) -> Counts:
    """Below a threshold lie the FN and the TN; the rest of each class is flagged."""
    return counted(tp=positives - fn, fp=negatives - tn, fn=fn, tn=tn)


def _sorted(scores: Array, chosen: Array) -> Array:
    picked = scores.compress(chosen)
    picked.sort()
    return picked


def sorted_by_class(actual: Array, scores: Array) -> tuple[Array, Array]:
    """The positives' scores and the negatives' scores, each ascending."""
    return _sorted(scores, actual), _sorted(scores, ~actual)


def wins(scores: Array, rivals: Array) -> Array:
    """How many of the sorted `rivals` each score beats, with a tie counting as half."""
    beaten = rivals.searchsorted(scores, side="left")
    if not (rivals.take(beaten, mode="clip") == scores).any():  # no ties, so no second search
        return beaten
    return (beaten + rivals.searchsorted(scores, side="right")) / 2


def roc_auc(y_true: ArrayLike, y_score: ArrayLike, *, positive: Label | None = None) -> float:
    """How likely is a random positive to outscore a random negative? (chapter 6)

    Pairs won, with a tie as half, divided by all pairs. NaN if there is only one class.

    >>> roc_auc([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9])
    0.75
    """
    positives, negatives = sorted_by_class(*scored(y_true, y_score, positive))
    pairs = len(positives) * len(negatives)
    return float(wins(positives, negatives).sum(dtype=float)) / pairs if pairs else nan


def average_precision(
    y_true: ArrayLike, y_score: ArrayLike, *, positive: Label | None = None
) -> float:
    """How precise is the model, on average, at the point where it finds a positive? (chapter 7)

    The mean precision, with each positive's score in turn as the threshold.
    NaN if there are no positives.

    >>> average_precision([1, 0, 0, 1], [0.1, 0.4, 0.6, 0.9])
    0.75
    """
    positives, negatives = sorted_by_class(*scored(y_true, y_score, positive))
    fn = _starts(positives)  # equal scores are found together, at one threshold
    tn = negatives.searchsorted(positives[fn])
    counts = _counts_below(fn, tn, len(positives), len(negatives))
    sharing_the_score = np.concatenate([fn[1:], [len(positives)]]) - fn
    return ratio((sharing_the_score * counts.precision).sum(), len(positives))
