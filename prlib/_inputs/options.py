"""Options that must fit each other, or be one of a few."""

from collections.abc import Sequence
from math import isnan
from typing import Any

import numpy as np

from .arrays import Array
from .parameters import as_number, as_whole
from .scores import as_thresholds


def one_of(value: Any, name: str, known: Sequence[str], besides: str = "") -> str:
    if not isinstance(value, str) or value not in known:
        *first, last = filter(None, [*(f'"{word}"' for word in known), besides])
        raise ValueError(f"{name}={value!r} is not known. Use {', '.join(first)} or {last}.")
    return value


def as_level(level: Any) -> float:
    return as_number(level, "level", 0, 1, ends=False)


def check_average(average: str | None, known: Sequence[str], positive: Any) -> None:
    if average is not None:
        one_of(average, "average", known, "none, for one positive class")
    if average is not None and positive is not None:
        raise ValueError("positive= picks one class and average= covers all. Give only one.")


def check_zero_division(value: Any) -> None:
    if not (isinstance(value, float) and isnan(value)):
        as_number(value, "zero_division", 0, 1)


def as_edges(bins: Any) -> Array:
    """From a number of equally wide bins, or from their edges."""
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
