"""Wilson's interval for a share of rows that have weights, or that come in clusters."""

from dataclasses import replace
from math import nan

import numpy as np

from prlib._inputs import Array
from prlib._show.names import METRICS

from ._intervals import Interval, wilson_bounds, wilson_interval
from ._resampling import FEW_OF_A_CLASS, Sample

_MADE_OF = {
    "accuracy": ("fp", "fn"),
    "precision": ("tp", "fp"),
    "recall": ("tp", "fn"),
    "specificity": ("tn", "fp"),
}


def rate_of(
    rate: str, actual: Array, flagged: Array, sample: Sample, rows: Array, level: float = 0.95
) -> Interval:
    """Accuracy, precision, recall or specificity among some of the rows."""
    among = {"accuracy": True, "precision": flagged, "recall": actual, "specificity": ~actual}
    if not (rows & among[rate]).any():
        return Interval(nan, nan, nan, note=METRICS[rate].why_undefined)
    result = share_interval(actual == flagged, sample, rows & among[rate], level)
    note = sample.lacks_a_heavy_row(actual, flagged, _MADE_OF[rate], rows)
    return replace(result, note=note or result.note)


def share_interval(hits: Array, sample: Sample, among: Array, level: float = 0.95) -> Interval:
    """As if from the number of independent rows that would give the same standard error."""
    hits = hits & among
    if sample.is_plain or not among.any():
        return wilson_interval(int(hits.sum()), int(among.sum()), level=level)
    whole, units = float(sample.totals(among).sum()), sample.size_of(among)
    share = float(sample.totals(hits).sum()) / whole
    rarer = min(sample.size_of(hits), sample.size_of(among & ~hits))
    rows, trials = Sample(sample.rows, sample.weights), units
    # Clusters are never taken to help, and weights only if both hits and misses are plentiful.
    variance = max(_variance(hits, among, own, share) for own in (sample, rows))
    if variance > 1e-28 and units > 1:
        trials = share * (1 - share) / variance * (units - 1) / units
        trials = min(trials, rows.size_of(among)) if rarer < FEW_OF_A_CLASS else trials
    if rarer == 0 and sample.weights is not None:  # the first miss of an audit would be heavy
        trials = min(trials, whole / float(sample.weights.max()))
    note = ""
    if units < FEW_OF_A_CLASS or rarer < 5:
        note = f"may be too narrow, because a few {sample.units} decide it"
    return Interval(share, *wilson_bounds(share * trials, trials, level), level, note)


def _variance(hits: Array, among: Array, sample: Sample, share: float) -> float:
    part, whole = sample.totals(hits), sample.totals(among)
    return float(np.sum((part - share * whole) ** 2) / whole.sum() ** 2)
