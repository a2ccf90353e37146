"""Compare answers by value, whatever types they come in, and write them out for a message."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from math import inf, isclose, isnan
from numbers import Real
from typing import Any

import numpy as np

from prlib.metrics import Interval

THREE_DECIMALS = 0.00051  # the tolerance for an answer that was rounded to them


def plain(value: Any) -> Any:
    """The value in Python's own numbers, lists and dicts."""
    if isinstance(value, Mapping):
        return {plain(key): plain(item) for key, item in value.items()}
    if hasattr(value, "tolist") and not isinstance(value, type):
        value = value.tolist()
    if isinstance(value, list | tuple | range | Iterator | type({}.values())):
        items = [plain(item) for item in value]
        return tuple(items) if isinstance(value, tuple) else items
    if isinstance(value, int) and value.bit_length() > 1000:  # too large to compare or print
        return inf if value > 0 else -inf
    if isinstance(value, Real | Decimal) and not isinstance(value, int):
        return float(value)
    return value


def same(given: Any, expected: Any, tolerance: float) -> bool:
    """Are two plain values equal? NaN equals NaN, and a tuple equals a list."""
    if isinstance(expected, dict):
        return (
            isinstance(given, dict)
            and given.keys() == expected.keys()
            and all(same(given[key], expected[key], tolerance) for key in expected)
        )
    if isinstance(expected, list | tuple):
        return (
            isinstance(given, list | tuple)
            and len(given) == len(expected)
            and all(same(a, b, tolerance) for a, b in zip(given, expected))
        )
    if isinstance(expected, Real):
        if not isinstance(given, Real):
            return False
        return isclose(given, expected, abs_tol=tolerance) or (isnan(given) and isnan(expected))
    if isinstance(expected, str):
        return isinstance(given, str) and given.strip().lower() == expected.strip().lower()
    return bool(given == expected)


def has_nan(value: Any) -> bool:
    if isinstance(value, dict | list | tuple):
        return any(map(has_nan, value.values() if isinstance(value, dict) else value))
    return isinstance(value, float) and isnan(value)


def show(value: Any, digits: int | None = 3) -> str:
    """A plain value as one would type it, with floats rounded to `digits`."""
    if isinstance(value, dict):
        text = "{" + ", ".join(f"{k!r}: {show(v, digits)}" for k, v in value.items()) + "}"
    elif isinstance(value, list | tuple):
        items = ", ".join(show(item, digits) for item in value[:200])
        comma = "," if len(value) == 1 else ""
        text = f"({items}{comma})" if isinstance(value, tuple) else f"[{items}]"
    elif isinstance(value, Interval):  # it prints much like the pair that a task may ask for
        text = "a prlib.Interval"
    elif isinstance(value, float) and digits is not None:
        text = repr(round(value, digits) + 0.0)
    else:
        text = value.__name__ if callable(value) and hasattr(value, "__name__") else repr(value)
    text = " ".join(text.splitlines())
    return text if len(text) <= 600 else text[:600] + " …"


def as_arrays(value: Any) -> Any:
    """Lists of numbers or text as numpy arrays. Tuples, and lists of them, keep their form."""
    if isinstance(value, tuple):
        return tuple(map(as_arrays, value))
    if not isinstance(value, list):
        return value
    if any(isinstance(item, tuple | dict) for item in value):
        return [as_arrays(item) for item in value]
    try:
        return np.array(value)
    except ValueError:  # rows of different lengths
        return [as_arrays(item) for item in value]
