"""A metric as an argument: the name of a property of Counts, or a function of Counts."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from prlib._inputs import one_of
from prlib._show.names import OF_COUNTS

from ._counts import Counts, Rate

Metric: TypeAlias = str | Callable[[Counts], Rate]


def measure(counts: Counts, metric: Metric) -> Rate:
    """A metric, given as a name or as a function of Counts, for each entry of `counts`."""
    if not callable(metric):
        besides = "a function such as lambda counts: counts.f_beta(2)"
        return getattr(counts, one_of(metric, "metric", tuple(OF_COUNTS), besides))
    if np.ndim(counts.tp) == 0:
        try:
            return float(metric(counts))
        except ZeroDivisionError:
            return float("nan")
    try:
        with np.errstate(divide="ignore", invalid="ignore"):
            values = np.asarray(metric(counts), dtype=float)
        if values.shape == counts.tp.shape:
            return values
    except (TypeError, ValueError):
        pass  # written for single counts, with `if` or min(): call it on one entry at a time
    return np.array([measure(counts[i], metric) for i in range(len(counts.tp))])
