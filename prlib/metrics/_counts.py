"""The four outcomes, and every metric that can be computed from them (chapters 2 to 4)."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from prlib._inputs import as_counts, as_number, read_only
from prlib._show.names import OUTCOMES
from prlib._show.results import CountsView, layout_table
from prlib._show.table import Table

Count: TypeAlias = Any  # an int, or an array of them
Rate: TypeAlias = Any  # a float, or an array of them


def ratio(part: Any, whole: Any) -> Rate:
    """part / whole, where 0/0 is NaN and raises no warning."""
    if not isinstance(whole, np.ndarray):
        return float(part / whole) if whole else float("nan")
    with np.errstate(invalid="ignore"):
        return part / whole


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Counts(CountsView):
    """How often each of the four outcomes happened (chapter 2).

    The counts are integers, or arrays of one shape: an entry for each threshold, class or
    resample. Then every metric is an array too, and `counts[i]` picks one entry.
    `a + b` pools two batches. A metric whose denominator is zero is NaN. Counts that prlib has
    made with `sample_weight` are sums of weights, and keep their fractions.

    >>> Counts(tp=1, fp=0, fn=0, tn=4) + Counts(tp=1, fp=2, fn=8, tn=0)
    Counts(tp=2, fp=2, fn=8, tn=4)
    """

    tp: Count
    fp: Count
    fn: Count
    tn: Count

    @property
    def n(self) -> Count:
        """How many examples are there? TP + FP + FN + TN.

        >>> Counts(tp=40, fp=10, fn=20, tn=30).n
        100
        """
        return self.tp + self.fp + self.fn + self.tn

    @property
    def prevalence(self) -> Rate:
        """What share of the examples is actually positive? (TP + FN) / N.

        >>> Counts(tp=40, fp=10, fn=20, tn=30).prevalence
        0.6
        """
        return ratio(self.tp + self.fn, self.n)

    @property
    def accuracy(self) -> Rate:
        """What share of the predictions is right? (TP + TN) / N.

        >>> Counts(tp=40, fp=10, fn=20, tn=30).accuracy
        0.7
        """
        return ratio(self.tp + self.tn, self.n)

    @property
    def error(self) -> Rate:
        """What share of the predictions is wrong? (FP + FN) / N.

        >>> Counts(tp=40, fp=10, fn=20, tn=30).error
        0.3
        """
        return ratio(self.fp + self.fn, self.n)

    @property
    def precision(self) -> Rate:
        """Of the examples flagged, what share is positive? TP / (TP + FP).

        >>> Counts(tp=40, fp=10, fn=20, tn=30).precision
        0.8
        """
        return ratio(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> Rate:
        """Of the actual positives, what share is flagged? TP / (TP + FN).

        >>> round(Counts(tp=40, fp=10, fn=20, tn=30).recall, 3)
        0.667
        """
        return ratio(self.tp, self.tp + self.fn)

    @property
    def specificity(self) -> Rate:
        """Of the actual negatives, what share is left alone? TN / (TN + FP).

        >>> Counts(tp=40, fp=10, fn=20, tn=30).specificity
        0.75
        """
        return ratio(self.tn, self.tn + self.fp)

    @property
    def fpr(self) -> Rate:
        """Of the actual negatives, what share is flagged? FP / (FP + TN).

        >>> Counts(tp=40, fp=10, fn=20, tn=30).fpr
        0.25
        """
        return ratio(self.fp, self.fp + self.tn)

    @property
    def npv(self) -> Rate:
        """Of the examples left alone, what share is negative? TN / (TN + FN).

        >>> Counts(tp=40, fp=10, fn=20, tn=30).npv
        0.6
        """
        return ratio(self.tn, self.tn + self.fn)

    @property
    def f1(self) -> Rate:
        """Are precision and recall both high? 2 TP / (2 TP + FP + FN).

        >>> round(Counts(tp=40, fp=10, fn=20, tn=30).f1, 3)
        0.727
        """
        return ratio(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    def f_beta(self, beta: float) -> Rate:
        """F1, tilted towards recall (beta above 1) or precision (below 1).

        (1 + β²) TP / ((1 + β²) TP + β² FN + FP).

        >>> round(Counts(tp=40, fp=10, fn=20, tn=30).f_beta(2), 3)
        0.69
        """
        weight = as_number(beta, "beta", 0, 1e100) ** 2
        found = (1 + weight) * self.tp
        return ratio(found, found + weight * self.fn + self.fp)

    @property
    def balanced_accuracy(self) -> Rate:
        """What would accuracy be with classes of equal size? (recall + specificity) / 2.

        >>> Counts(tp=0, fp=0, fn=5, tn=95).balanced_accuracy
        0.5
        """
        return (self.recall + self.specificity) / 2

    @property
    def mcc(self) -> Rate:
        """How strongly do the predictions correlate with the labels, from -1 to 1?

        (TP TN - FP FN) / √((TP + FP)(TP + FN)(TN + FP)(TN + FN)).

        >>> Counts(tp=60, fp=20, fn=20, tn=60).mcc
        0.5
        """
        # In floats, because a product of four counts can overflow any integer array.
        tp, fp, fn, tn = (1.0 * count for count in (self.tp, self.fp, self.fn, self.tn))
        return ratio(tp * tn - fp * fn, ((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)) ** 0.5)

    @property
    def kappa(self) -> Rate:
        """How much of the way from chance agreement to full agreement is covered? (chapter 15)

        (accuracy - chance) / (1 - chance), where chance is the accuracy of flagging as many
        examples at random. With both parts multiplied by N², no rounding hides a 0/0.

        >>> Counts(tp=40, fp=10, fn=20, tn=30).kappa
        0.4
        """
        tp, fp, fn, tn = (1.0 * count for count in (self.tp, self.fp, self.fn, self.tn))
        return ratio(2 * (tp * tn - fp * fn), (tp + fp) * (fp + tn) + (tp + fn) * (fn + tn))

    def layout(self, *, rows: str = "actual", positive_first: bool = True) -> Table:
        """The confusion matrix for display, with "actual" or "predicted" classes in its rows.

        >>> Counts(tp=8, fp=1, fn=2, tn=5).layout(rows="predicted", positive_first=False)
                            actual negative  actual positive
        predicted negative             TN 5             FN 2
        predicted positive             FP 1             TP 8
        """
        return layout_table(self, rows, positive_first)

    def __post_init__(self) -> None:
        counts = {name: as_counts(getattr(self, name), name) for name in OUTCOMES}
        shapes = {name: getattr(count, "shape", ()) for name, count in counts.items()}
        if len(set(shapes.values())) > 1:
            raise ValueError(f"The four counts must have the same shape, not {shapes}.")
        vars(self).update(counts)

    def __add__(self, other: "Counts") -> "Counts":
        if not isinstance(other, Counts):
            return NotImplemented
        if np.shape(self.tp) != np.shape(other.tp):
            raise ValueError(
                f"Counts of shapes {np.shape(self.tp)} and {np.shape(other.tp)} cannot be pooled. "
                "Count both batches with the same thresholds= or labels=."
            )
        if self._details and other._details and self._details != other._details:
            raise ValueError(
                f"These Counts are of the classes {self._details} and {other._details}, and cannot "
                "be pooled. Count both batches with the same labels=."
            )
        total = counted(**{name: getattr(self, name) + getattr(other, name) for name in OUTCOMES})
        return total._with(self._details or other._details)

    def __radd__(self, other: int) -> "Counts":
        return self if other == 0 else NotImplemented  # sum() starts from 0

    def __getitem__(self, index: Any) -> "Counts":
        return counted(**{name: getattr(self, name)[index] for name in OUTCOMES})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Counts) and all(
            np.array_equal(getattr(self, name), getattr(other, name)) for name in OUTCOMES
        )

    def __hash__(self) -> int:
        return hash((self.tp, self.fp, self.fn, self.tn))


def counted(**four: Any) -> Counts:
    """Counts that prlib has just counted itself, and so need be neither checked nor copied."""
    counts = object.__new__(Counts)
    for name, count in four.items():
        if isinstance(count, np.ndarray):
            exact = float if count.dtype.kind == "f" else np.int64
            vars(counts)[name] = read_only(count.astype(exact, copy=False))
        else:
            vars(counts)[name] = float(count) if isinstance(count, float) else int(count)
    return counts
