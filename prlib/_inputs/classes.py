"""From labels to classes: which examples are positive, and a number for each class."""

from collections.abc import Iterator, Sequence
from itertools import chain
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

from .arrays import Array, aligned, as_array, some, warn
from .labels import as_labels, is_text, one_column, same_kind
from .suspicions import warn_of_mismatch, warn_of_odd_labels

Label: TypeAlias = str | int | float | bool | np.generic

_SMALL = 256  # integer labels within a range this wide can serve as their own codes


def flags(y_true: Any, y_pred: Any, positive: Label | None, name: str = "y_pred") -> list[Array]:
    """Two boolean arrays: actually positive, and predicted positive."""
    actual, predicted = aligned(**{"y_true": y_true, name: y_pred})
    actual = as_labels(one_column(actual, "y_true"), "y_true")
    predicted = as_labels(one_column(predicted, name), name)
    if predicted.dtype == bool and (positive is None or positive != 0):
        # What `predict` returns: True stands for the positive class, whatever it is called.
        return [*is_positive(positive, y_true=actual), predicted]
    same_kind(actual, predicted, name)
    if predicted.dtype == bool and actual.dtype != bool:
        warn(
            f"With positive=0, the booleans in {name} are read as the labels 0 and 1, so False "
            f"means flagged. If True does, pass y_true == 0 instead; if not, {name}.astype(int)."
        )
    return is_positive(positive, **{"y_true": actual, name: predicted})


def is_positive(positive: Label | None, **columns: Array) -> list[Array]:
    """For each column of labels, which of its examples belong to the positive class."""
    arrays = list(columns.values())
    names = " and ".join(columns)
    if positive is None:
        numbers = not is_text(arrays[0])
        if numbers and (all(map(_zeros_and_ones, arrays)) or all(map(_signs, arrays))):
            return [a if a.dtype == bool else a == 1 for a in arrays]
        found = _distinct(arrays)
        mend = "Name it with positive="
        if len(found) > 2:
            mend += ', or give precision, recall or f1 an average= such as "macro"'
        raise ValueError(
            f"The labels in {names} are {some(found)}, and the positive class is never guessed. "
            f"{mend}."
        )
    given = as_array(positive, "positive")
    label = given.item() if given.ndim == 0 else None
    label = label.decode() if isinstance(label, bytes) else label
    if isinstance(label, str if is_text(arrays[0]) else Real):
        matches, seen = zip(*(_find(label, array) for array in arrays))
        if any(label in own for own in seen) or len(set().union(*seen)) < 2:
            _warn_about(label, list(columns), seen, len(arrays[0]))
            return list(matches)
    raise ValueError(
        f"positive={positive!r} is not among the labels in {names}, which are "
        f"{some(_distinct(arrays))}. Name one of those."
    )


def _find(label: Any, array: Array) -> tuple[Array, set[Any]]:
    """Where the label is, and which labels there are. Mostly there is just one other."""
    match = array == label
    other = array.item(match.argmin())
    if array.dtype != object and np.count_nonzero(match | (array == other)) == len(array):
        return match, {other, array.item(match.argmax())}
    return match, distinct(array)


def _warn_about(positive: Any, names: list[str], seen: Sequence[set[Any]], rows: int) -> None:
    if len(seen) == 1:
        warn_of_odd_labels(seen[0] | {positive}, names[0])
    elif not warn_of_mismatch(seen[0], seen[1], rows, names[1]):
        strays = seen[1] - seen[0] - {positive}
        if strays and len(seen[0] | seen[1] | {positive}) > 2:
            warn(
                f"{names[1]} has {some(sorted(strays))}, which y_true never has. Each counts as "
                "negative, and so as right for an actual negative. If they are no answers, "
                "report how many there are, and decide whether they count as errors."
            )


def _zeros_and_ones(labels: Array) -> bool:
    """One quick pass: any other integer has a bit set besides the last."""
    return 0 <= int(np.bitwise_or.reduce(labels)) <= 1


def _signs(labels: Array) -> bool:
    return bool(labels.dtype == bool or (np.abs(labels) == 1).all())


def _values(array: Array) -> Iterator[Any]:
    """As Python objects, a slice at a time, since a million of them at once take much memory."""
    return chain.from_iterable(array[i : i + 10_000].tolist() for i in range(0, len(array), 10_000))


def distinct(array: Array) -> set[Any]:
    return set(_values(np.unique(array) if array.dtype.kind in "biu" else array))


def _distinct(arrays: list[Array]) -> list[Any]:
    return sorted(set().union(*map(distinct, arrays)))


def check_pair(actual: Array, predicted: Array, name: str = "y_pred") -> None:
    """Warn if the two do not seem to name the classes alike."""
    if actual.ndim == 1 and bool not in (actual.dtype, predicted.dtype):
        warn_of_mismatch(distinct(actual), distinct(predicted), len(actual), name)


def encode(*arrays: Array) -> tuple[list[Any], list[Array]]:
    """Sorted classes, and each array as positions among them. Some classes may never occur."""
    if all(array.dtype.kind in "biu" for array in arrays):
        low = min(int(array.min()) for array in arrays)
        high = max(int(array.max()) for array in arrays)
        if high - low < _SMALL and abs(high) < 2**30:
            codes = [array.astype(np.intp, copy=False) for array in arrays]
            kind = bool if all(array.dtype == bool for array in arrays) else int
            classes = [kind(label) for label in range(low, high + 1)]
            return classes, [code - low for code in codes] if low else codes
    classes = _distinct(list(arrays))
    position = {label: i for i, label in enumerate(classes)}.__getitem__
    return classes, [np.fromiter(map(position, _values(a)), np.intp, len(a)) for a in arrays]
