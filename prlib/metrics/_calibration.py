"""Can the scores be read as probabilities? (chapter 11)"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from prlib._inputs import (
    Array,
    Label,
    as_thresholds,
    as_whole,
    class_probabilities,
    has_columns,
    probabilities,
    weighted,
)
from prlib._show.results import CalibrationBinsView

from ._counts import ratio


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
    actual, p, weights = _read(y_true, y_prob, positive, labels, sample_weight)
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
    actual, p, weights = _read(y_true, y_prob, positive, labels, sample_weight)
    return float(np.average(log_loss_by_row(actual, p), weights=weights))


def log_loss_by_row(actual: Array, p: Array) -> Array:
    p = p.astype(float)
    with np.errstate(divide="ignore"):
        logs = np.log(p[actual]) if p.ndim == 2 else np.where(actual, np.log(p), np.log1p(-p))
    return 0 - logs


def _read(y_true: Any, y_prob: Any, positive: Any, labels: Any, sample_weight: Any) -> Any:
    if labels is not None and positive is not None:
        raise ValueError("positive= picks one class and labels= lists all. Give only one.")
    if positive is None and (labels is not None or has_columns(y_prob)):
        return weighted(sample_weight, y_true, *class_probabilities(y_true, y_prob, labels))
    return weighted(sample_weight, y_true, *probabilities(y_true, y_prob, positive))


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
    actual, p, weights = weighted(sample_weight, y_true, *probabilities(y_true, y_prob, positive))
    edges = _edges(bins)
    which = np.searchsorted(as_thresholds(edges[1:-1], "bins", p, y_prob), p, side="right")
    size = np.bincount(which, weights, len(edges) - 1)
    total, positives = (
        np.bincount(which, values if weights is None else values * weights, len(size))
        for values in (p.astype(float), actual)
    )
    return CalibrationBins(edges, size, ratio(total, size), ratio(positives, size))


def _edges(bins: int | ArrayLike) -> Array:
    if np.ndim(bins) == 0:
        count = as_whole(bins, "bins", 1, 100_000)
        return np.arange(count + 1) / count
    edges = as_thresholds(bins, "bins", np.empty(0))
    if edges.ndim == 1 and len(edges) > 1:  # np.linspace makes 0.3 into 0.30000000000000004
        for meant in (edges.round(6), np.arange(len(edges)) / (len(edges) - 1)):
            edges = np.where(np.isclose(edges, meant, rtol=1e-15, atol=0), meant, edges)
    if edges.ndim != 1 or len(edges) < 2 or (edges[0], edges[-1]) != (0, 1):
        raise ValueError("bins, as a list of edges, must start at 0 and end at 1.")
    if (np.diff(edges) <= 0).any():
        raise ValueError("bins, as a list of edges, must rise. np.unique sorts and drops repeats.")
    return edges
