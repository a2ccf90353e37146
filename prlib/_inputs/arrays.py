"""Any container to a numpy array, without importing the library that it came from."""

import re
import sys
import warnings
from itertools import combinations
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]


def as_array(values: Any, name: str) -> Array:
    """An array of any shape that holds exactly the values given."""
    if type(values) is np.ndarray:
        return values
    if hasattr(values, "detach"):  # a PyTorch tensor; numpy has no bfloat16
        values = values.detach().cpu()
        return np.asarray(values.float() if "bfloat" in str(values.dtype) else values)
    if hasattr(values, "toarray"):
        raise ValueError(f"{name} is a sparse matrix. Pass {name}.toarray().")
    if hasattr(values, "mask") and np.ma.is_masked(values):
        raise missing(name, first(np.ma.getmaskarray(values)))
    if isinstance(values, list | tuple):
        return _from_sequence(values, name)
    return np.asarray(values)


def _from_sequence(values: list[Any] | tuple[Any, ...], name: str) -> Array:
    if values and isinstance(values[0], str):
        return np.array(values, dtype=object)
    if values and hasattr(values[0], "detach"):
        values = [as_array(value, name) for value in values]
    try:
        array = np.asarray(values)
    except ValueError:
        sizes = [np.shape(np.array(value, dtype=object)) for value in values]
        at = next((i for i, size in enumerate(sizes) if size != sizes[0]), 0)
        raise ValueError(
            f"{name} has rows of different lengths, first at position {at}. "
            "If these are batches, join them with np.concatenate."
        ) from None
    # numpy would turn the 1 and the nan of [1, "a", nan] into text, and round 2**63 + 1.
    rounded = array.dtype == float and array.size > 0 and np.abs(array).max() > 2**53
    return np.array(values, dtype=object) if array.dtype.kind in "US" or rounded else array


def as_rows(values: Any, name: str) -> Array:
    """An array with one entry, or one row of several columns, for each example."""
    array = as_array(values, name)
    if array.ndim == 0:
        raise ValueError(
            f"{name} must be a list or an array with one entry per example, "
            f"not a single {type(values).__name__}."
        )
    if array.ndim > 2:
        raise ValueError(f"{name} has shape {array.shape}. Give one entry or row per example.")
    return array[:, 0] if array.shape[1:] == (1,) else array


def aligned(**columns: Any) -> list[Array]:
    """The arguments as arrays, once it is clear that they describe the same examples."""
    arrays = [as_rows(values, name) for name, values in columns.items()]
    lengths = {len(array) for array in arrays}
    if len(lengths) > 1 or 0 in lengths:
        sizes = " and ".join(f"{name} has length {len(a)}" for name, a in zip(columns, arrays))
        mend = "They need one entry each for the same examples"
        raise ValueError(f"{sizes}. {mend if len(lengths) > 1 else 'Empty input has no metrics'}.")
    for (name_a, a), (name_b, b) in combinations(columns.items(), 2):
        if hasattr(a, "columns") and hasattr(b, "columns"):
            _check_columns(name_a, list(a.columns), name_b, list(b.columns))
        if hasattr(a, "iloc") and hasattr(b, "iloc"):
            _check_indexes(name_a, a.index, name_b, b.index)
    return arrays


def _check_columns(name_a: str, a: list[Any], name_b: str, b: list[Any]) -> None:
    said = f"{name_a} has the columns {some(a)}, and {name_b} has them in another order."
    if any(title != other and title in b for title, other in zip(a, b)):
        raise ValueError(f"{said} Pass {name_b}[{name_a}.columns].")
    ours, theirs = _own_parts(a), _own_parts(b)
    if ours != theirs and sorted(ours) == sorted(theirs):
        raise ValueError(f"{said} Put them in one order.")


def _own_parts(titles: list[Any]) -> list[str]:
    """Of p_cat and p_dog, cat and dog."""
    words = [re.split(r"[\W_]+", str(title).casefold()) for title in titles]
    shared = set(words[0]).intersection(*words) if words else set()
    return [" ".join(word for word in own if word not in shared) for own in words]


def _check_indexes(name_a: str, a: Any, name_b: str, b: Any) -> None:
    if a.equals(b) or a.nlevels != b.nlevels:
        return
    shared, differ = a.isin(b), np.asarray(a.to_numpy(object) != b.to_numpy(object))
    mend = f"Use {name_b}.loc[{name_a}.index] to pair by index, or .to_numpy() to pair by position."
    if shared.all() and b.isin(a).all():
        raise ValueError(
            f"{name_a} and {name_b} have the same index in different orders, from position "
            f"{first(differ)}. {mend}"
        )
    if (shared & differ).any() and not (_is_fresh(a, b) or _is_fresh(b, a)):
        raise ValueError(
            f"The indexes of {name_a} and {name_b} overlap, but not row for row. {mend}"
        )


def _is_fresh(index: Any, other: Any) -> bool:
    """Is it just 0, 1, 2 beside rows that were picked out, as after a train-test split?"""
    is_a_run = other.dtype.kind in "iu" and (np.diff(other) == 1).all()
    return np.array_equal(index, np.arange(len(index))) and not is_a_run


def first(faults: Array) -> int:
    """The first row in which `faults` is true."""
    return int(np.argmax(faults.reshape(len(faults), -1).any(axis=1))) if faults.ndim else 0


def is_missing(value: Any) -> bool:
    """True for None, NaN and pandas' NA and NaT."""
    differs = value != value  # of NA this is NA again
    return value is None or not isinstance(differs, bool | np.bool_) or bool(differs)


def missing(name: str, position: int) -> ValueError:
    return ValueError(
        f"{name} has a missing value at position {position}. "
        "Fill it in, or drop that example from every argument."
    )


def some(labels: list[Any], most: int = 6) -> str:
    """Labels for a message: all of a few, or the first of many."""
    shown = ", ".join(map(repr, labels[:most]))
    return f"{shown} and {len(labels) - most:,} more" if len(labels) > most else shown


def first_of_each_type(array: Array) -> list[tuple[int, Any]]:
    """With its row. Any fault of type shows in one of these, however long the array is."""
    values = array.ravel().tolist()
    kinds = list(map(type, values))
    places = sorted(map(kinds.index, set(kinds)))
    return [(place * len(array) // array.size, values[place]) for place in places]


def read_only(array: Array) -> Array:
    array.setflags(write=False)
    return array


def warn(message: str) -> None:
    """Describe the data, from the caller's own line. The value beside it is right."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("prlib."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
