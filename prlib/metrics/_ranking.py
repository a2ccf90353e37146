"""Counting at thresholds, for `sweep`, `roc_auc` and `average_precision` alike.

Each class's scores are sorted once. In a sorted array, the position at which a value would be
inserted is the number of entries below it, and `searchsorted` finds that position.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from prlib._inputs import Array

from ._counts import Counts, counted


def _running(weights: Array) -> Array:
    """Entry k is the weight of the first k."""
    running = np.zeros(len(weights) + 1, float if weights.dtype.kind == "f" else np.int64)
    np.cumsum(weights, out=running[1:])
    return running


@dataclass(frozen=True)
class Ranked:
    """The scores of one class, ascending. With weights, "how many" means "how much weight"."""

    scores: Array
    weights: Array | None = None

    @cached_property
    def _running(self) -> Array:
        assert self.weights is not None
        return _running(self.weights)

    def lowest(self, k: Any) -> Any:
        """How many the lowest k count for."""
        return k if self.weights is None else self._running[k]

    @property
    def total(self) -> Any:
        return self.lowest(len(self.scores))

    @property
    def each(self) -> Array:
        return np.ones(len(self.scores)) if self.weights is None else self.weights

    def with_one(self, score: Any, weight: float) -> "Ranked":
        place = self.scores.searchsorted(score)
        return Ranked(np.insert(self.scores, place, score), np.insert(self.each, place, weight))

    def sum(self, values: Array) -> float:
        """Of a value for each score."""
        return float(values.sum(dtype=float) if self.weights is None else values @ self.weights)

    def below(self, thresholds: Array, side: Literal["left", "right"] = "left") -> Array:
        """How many lie below each threshold; with side="right", below it or on it."""
        return self.lowest(self.scores.searchsorted(thresholds, side))

    def beaten_by(self, scores: Array) -> Array:
        """How many each of `scores` beats, with a tie counting as half."""
        places = self.scores.searchsorted(scores)
        if not (self.scores.take(places, mode="clip") == scores).any():
            return self.lowest(places)  # there are no ties, so a second search would find the same
        return (self.lowest(places) + self.below(scores, side="right")) / 2


def ranked(scores: Array, chosen: Array, weights: Array | None = None) -> Ranked:
    picked = scores.compress(chosen)
    if weights is None:
        picked.sort()
        return Ranked(picked)
    order = picked.argsort()
    return Ranked(picked.take(order), weights.compress(chosen).take(order))


def ranked_classes(
    actual: Array, scores: Array, weights: Array | None = None
) -> tuple[Ranked, Ranked]:
    """The positives and the negatives."""
    return ranked(scores, actual, weights), ranked(scores, ~actual, weights)


def counts_at(thresholds: Array, positives: Ranked, negatives: Ranked) -> Counts:
    fn, tn = positives.below(thresholds), negatives.below(thresholds)
    return _from_unflagged(fn, tn, positives.total, negatives.total)


def _from_unflagged(fn: Array, tn: Array, positives: Any, negatives: Any) -> Counts:
    """Below a threshold lie the FN and the TN; the rest of each class is flagged."""
    return counted(tp=positives - fn, fp=negatives - tn, fn=fn, tn=tn)


# Two short cuts. Each gives what `counts_at` would, and saves a search, since the thresholds are
# the scores themselves and their positions are known.


def counts_at_each_positive(positives: Ranked, negatives: Ranked) -> tuple[Counts, Array]:
    """The counts at each distinct score of a positive, and how many positives have that score."""
    starts = _starts(positives.scores)
    fn, tn = positives.lowest(starts), negatives.below(positives.scores[starts])
    found = np.concatenate([fn[1:], [positives.total]]) - fn
    return _from_unflagged(fn, tn, positives.total, negatives.total), found


def counts_at_every_score(
    actual: Array, scores: Array, weights: Array | None
) -> tuple[Array, Counts]:
    """The thresholds, which are inf and then each distinct score, descending; and their counts."""
    everything = np.concatenate([scores, [np.inf]], dtype=scores.dtype)
    everything.sort()
    below = _starts(everything)
    thresholds = everything[below]
    del everything  # as large as the input, and no longer needed
    if weights is not None:
        counts = counts_at(thresholds, *ranked_classes(actual, scores, weights))
        return thresholds[::-1], counts[::-1]
    # A positive is missed by every threshold from the first one above its score.
    first_miss = thresholds.searchsorted(ranked(scores, actual).scores, side="right")
    fn = np.bincount(first_miss, minlength=len(thresholds)).cumsum()
    tn = below - fn
    return thresholds[::-1], _from_unflagged(fn[::-1], tn[::-1], fn[-1], tn[-1])


class Ranking:
    """Both classes, sorted once, with a way back to the order of the rows."""

    def __init__(self, actual: Array, scores: Array, weights: Array | None = None) -> None:
        self.actual, self.scores = actual, scores
        order = scores.argsort()
        is_positive = actual.take(order)
        self._rows = order.compress(is_positive), order.compress(~is_positive)
        positives, negatives = (
            Ranked(scores.take(rows), None if weights is None else weights.take(rows))
            for rows in self._rows
        )
        self.classes = positives, negatives

    def by_row(self, of_positives: Array, of_negatives: Array) -> Array:
        values = np.empty(len(self.actual))
        values[self._rows[0]], values[self._rows[1]] = of_positives, of_negatives
        return values


def _starts(ascending: Array) -> Array:
    """Where each distinct score first occurs, which is also the number of scores below it."""
    is_new = np.empty(len(ascending), bool)
    is_new[:1] = True
    is_new[1:] = ascending[1:] != ascending[:-1]
    return is_new.nonzero()[0]
