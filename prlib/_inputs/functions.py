"""A caller's own metric, and the arrays that it is called with."""

from collections.abc import Callable
from contextlib import suppress
from inspect import signature
from typing import Any

import numpy as np

from .arrays import Array


def caller(
    metric: Callable[..., Any], options: dict[str, Any], is_weighted: bool
) -> Callable[[Array, Array, Array | None], float]:
    """The metric as a function of labels, outputs and weights that returns one number."""
    if is_weighted and not _takes_weights(metric):
        raise ValueError("With weights, metric needs an argument called sample_weight.")

    def call(labels: Array, y: Array, weights: Array | None) -> float:
        value = metric(labels, y, **options, **({"sample_weight": weights} if is_weighted else {}))
        if np.ndim(value) or not hasattr(value, "__float__"):
            raise ValueError(f"metric must return one number, not a {type(value).__name__}.")
        return float(value)

    return call


def _takes_weights(metric: Callable[..., Any]) -> bool:
    try:
        with suppress(ValueError):  # a compiled function need not say what it takes
            signature(metric).bind_partial(sample_weight=None)
    except TypeError:
        return False
    return True


class _Table(np.ndarray):
    """An array that remembers its columns' names."""

    def __array_finalize__(self, source: Any) -> None:
        self.columns = getattr(source, "columns", [])


def with_titles(array: Array, source: Any) -> Array:
    """A table's column names may say which class is which, so every choice of rows keeps them."""
    if array.ndim == 2 and hasattr(source, "columns"):
        array = array.view(_Table)
        vars(array)["columns"] = list(source.columns)
    return array
