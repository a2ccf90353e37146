"""Can the scores be read as probabilities? (chapter 11)"""

from contextvars import ContextVar
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from prlib._inputs import Array, Label, as_edges, as_thresholds, probabilities, weighted
from prlib._show.results import CalibrationBinsView

from ._counts import ratio

ECE_WAS_READ = ContextVar("ECE_WAS_READ", default=False)  # few rows hide its bias from `interval`


def brier_score(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    *,
    positive: Label | None = None,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """How far are the probabilities from what happened? The mean of (p - y)².

    With a column for each class, as for `log_loss`, a row's squares are added up (chapter 17).
    Two columns give the same as the positive class's column alone.

    >>> brier_score([1, 0], [0.5, 0.0])
    0.125
    """
    pair = probabilities(y_true, y_prob, positive, labels)
    actual, p, weights = weighted(sample_weight, y_true, *pair)
    return float(np.average(brier_by_row(actual, p), weights=weights))


def brier_by_row(actual: Array, p: Array) -> Array:
    squares: Array = (p.astype(float) - actual) ** 2
    if p.ndim == 1:
        return squares
    return squares.mean(axis=1) if p.shape[1] == 2 else squares.sum(axis=1)


def log_loss(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    *,
    positive: Label | None = None,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """How surprised is the model? The mean of -ln(the probability given to what happened).

    Nothing is clipped, so one prediction that is certain and wrong gives inf. For many classes,
    column k is the probability of `labels[k]`; by default, of the classes in sorted order.

    >>> round(log_loss([1, 0], [0.5, 0.5]), 3)
    0.693
    """
    pair = probabilities(y_true, y_prob, positive, labels)
    actual, p, weights = weighted(sample_weight, y_true, *pair)
    return float(np.average(log_loss_by_row(actual, p), weights=weights))


def log_loss_by_row(actual: Array, p: Array) -> Array:
    p = p.astype(float)
    with np.errstate(divide="ignore"):
        logs = np.log(p[actual]) if p.ndim == 2 else np.where(actual, np.log(p), np.log1p(-p))
    return 0 - logs


@dataclass(frozen=True, eq=False, repr=False)
class CalibrationBins(CalibrationBinsView):
    """For each bin between two `edges`: its `size`, `mean_probability` and `observed` share of
    positives. An empty bin is kept, with NaN for the last two."""

    edges: Array
    size: Array
    mean_probability: Array
    observed: Array

    @property
    def ece(self) -> float:
        """Expected calibration error: the mean gap between a bin's two shares, weighted by size."""
        ECE_WAS_READ.set(True)
        gaps = np.abs(self.observed - self.mean_probability)
        return float(np.nansum(self.size * gaps) / self.size.sum())


def calibration_bins(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    *,
    bins: int | ArrayLike = 10,
    positive: Label | None = None,
    sample_weight: ArrayLike | None = None,
) -> CalibrationBins:
    """Of the examples given about the same probability, what share is positive?

    `bins` is a number of equally wide bins (at most 100,000), or edges that rise from 0 to 1.
    A bin includes its lower edge, and the last one also includes 1.

    >>> calibration_bins([0, 1, 1, 1], [0.2, 0.4, 0.5, 1.0], bins=2).observed.tolist()
    [0.5, 1.0]
    """
    pair = probabilities(y_true, y_prob, positive, by_class=False)
    actual, p, weights = weighted(sample_weight, y_true, *pair)
    edges = as_edges(bins)
    which = np.searchsorted(as_thresholds(edges[1:-1], "bins", p, y_prob), p, side="right")
    size = np.bincount(which, weights, len(edges) - 1)
    total, positives = (
        np.bincount(which, values if weights is None else values * weights, len(size))
        for values in (p.astype(float), actual)
    )
    return CalibrationBins(edges, size, ratio(total, size), ratio(positives, size))
