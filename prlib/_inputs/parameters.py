"""Counts, levels, costs and other plain numbers."""

from numbers import Real
from typing import Any

import numpy as np

from .arrays import as_array, first, read_only


def as_number(value: Any, name: str, low: float, high: float, *, ends: bool = True) -> float:
    """A finite number from `low` to `high`, with or without the ends themselves."""
    array = as_array(value, name)
    number: Any = array.item() if array.ndim == 0 else None
    if isinstance(number, Real) and np.isfinite(float(number)):
        number = float(number)
        if low < number < high or (ends and number in (low, high)):
            return number
    span = f"of {low:g} or more" if high == np.inf else f"between {low:g} and {high:g}"
    span = "" if low == -np.inf else f" {span}"
    raise ValueError(f"{name} must be a finite number{span}, not {value!r}.")


def as_whole(value: Any, name: str, low: int, high: int) -> int:
    if not isinstance(value, int | np.integer) or not low <= value <= high:
        raise ValueError(f"{name} must be a whole number from {low:,} to {high:,}, not {value!r}.")
    return int(value)


def as_counts(value: Any, name: str) -> Any:
    """A Python integer, or a read-only int64 array: types in which counts cannot overflow."""
    if type(value) is int and value >= 0:
        return value
    array = as_array(value, name)
    if array.dtype.kind not in "biuf":
        raise ValueError(f"{name} must be a count or an array of counts, not {value!r}.")
    with np.errstate(invalid="ignore"):
        whole = array.astype(np.int64)
    if whole.size and (whole.min() < 0 or (array.dtype != np.int64 and (whole != array).any())):
        faults = (whole < 0) | (whole != array)
        where = f" at position {first(faults)}" if array.ndim else ""
        raise ValueError(
            f"{name} has {array[faults][0]}{where}. Give counts: whole numbers of 0 or more."
        )
    return read_only(whole) if whole.ndim else int(whole)
