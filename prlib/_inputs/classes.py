"""From labels to classes: which examples are positive, and a number for each class."""

from collections.abc import Iterator, Sequence
from itertools import chain
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

from .ambiguities import refuse_mismatch, refuse_odd_labels, refuse_strays
from .arrays import Array, aligned, as_array, some
from .labels import as_labels, is_text, label_list, label_pair, one_column, same_kind

Label: TypeAlias = str | int | float | bool | np.generic

MAX_CLASSES = 5_000  # of a confusion matrix
_SMALL = 256  # integer labels within a range this wide can serve as their own codes


def flags(
    y_true: Any,
    y_pred: Any,
    positive: Label | None,
    labels: Any = None,
    name: str = "y_pred",
    *,
    negatives_count: bool = True,
) -> tuple[Array, Array]:
    """Two boolean arrays: actually positive, and predicted positive.

    Unless `negatives_count`, it does not matter whether an answer that is no class is a TN.
    """
    actual, predicted = aligned(**{"y_true": y_true, name: y_pred})
    actual = as_labels(one_column(actual, "y_true"), "y_true")
    predicted = as_labels(one_column(predicted, name), name)
    if labels is not None and positive is None and len(label_list(labels)) < 2:
        raise ValueError("labels= lists the classes. To pick one, use positive=.")
    if predicted.dtype == bool and (positive is None or positive != 0):
        # What `predict` returns: True stands for the positive class, whatever it is called.
        return is_positive(positive, actual, labels=labels), predicted
    same_kind(actual, predicted, name)
    if predicted.dtype == bool:
        raise ValueError(
            f"With positive={positive!r}, True in {name} may mean flagged, or the other class. "
            f"For the first, pass y_true == {positive!r} and no positive=. For the second, pass "
            f"{name}.astype(int)."
        )
    (is_actual, is_flagged), seen = _matches(positive, {"y_true": actual, name: predicted})
    if seen:
        refuse_mismatch(seen[0], seen[1], len(actual), name, labels)
        if (
            negatives_count
            and seen[1] - seen[0]
            and len(seen[0] | seen[1] | {_plain(positive)}) > 2
        ):
            refuse_strays(distinct(predicted[~is_actual & ~is_flagged]) - seen[0], name, labels)
    return is_actual, is_flagged


def is_positive(
    positive: Label | None, actual: Array, name: str = "y_true", labels: Any = None
) -> Array:
    (found,), seen = _matches(positive, {name: actual})
    if seen:
        refuse_odd_labels(seen[0] | {_plain(positive)}, labels, positive)
    return found


def is_right(
    y_true: Any, y_pred: Any, positive: Label | None, labels: Any, name: str = "y_pred"
) -> Array:
    """For each example. A multilabel row is right only if all of it is."""
    if positive is not None:
        return np.equal(*flags(y_true, y_pred, positive, labels, name))
    actual, predicted = label_pair(y_true, y_pred, name=name, multilabel=True)
    if actual.ndim == 2:
        return np.asarray((actual == predicted).all(axis=1))
    if bool not in (actual.dtype, predicted.dtype):
        refuse_mismatch(distinct(actual), distinct(predicted), len(actual), name, labels)
    return np.asarray(actual == predicted)


def _plain(positive: Any) -> Any:
    given = as_array(positive, "positive")
    label = given.item() if given.ndim == 0 else None
    return label.decode() if isinstance(label, bytes) else label


def _matches(
    positive: Label | None, columns: dict[str, Array]
) -> tuple[Sequence[Array], Sequence[set[Any]]]:
    """Where each column has the positive class. If that is named, also each column's labels."""
    arrays = list(columns.values())
    names = " and ".join(columns)
    if positive is None:
        numbers = not is_text(arrays[0])
        if numbers and (all(map(_zeros_and_ones, arrays)) or all(map(_signs, arrays))):
            return [a if a.dtype == bool else a == 1 for a in arrays], ()
        found = _distinct(arrays)
        mend = "Name it with positive="
        if len(found) > 2:
            mend += ', or give precision, recall or f1 an average= such as "macro"'
        raise ValueError(
            f"The labels in {names} are {some(found)}, and the positive class is never guessed. "
            f"{mend}."
        )
    label = _plain(positive)
    if isinstance(label, str if is_text(arrays[0]) else Real):
        matches, seen = zip(*(_find(label, array) for array in arrays))
        if any(label in own for own in seen) or len(set().union(*seen)) < 2:
            return matches, seen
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


def coded(actual: Array, predicted: Array, labels: Any) -> tuple[list[Any], Array, Array]:
    """The classes, and each actual and predicted label's position among them."""
    _refuse_too_many(len(set(actual[: 4 * MAX_CLASSES].tolist())))  # before the long work
    classes, (rows, columns) = encode(actual, predicted)
    seen = [{classes[k] for k in np.bincount(codes).nonzero()[0]} for codes in (rows, columns)]
    refuse_mismatch(seen[0], seen[1], len(rows), "y_pred", labels)
    found = sorted(seen[0] | seen[1])
    order = found if labels is None else label_list(labels).tolist()
    _refuse_too_many(max(len(found), len(order)))
    position = {label: i for i, label in enumerate(order)}
    if unlisted := [label for label in found if label not in position]:
        raise ValueError(
            f"labels leaves out {unlisted[0]!r}, so its examples would go uncounted. Add it."
        )
    move = np.array([position.get(label, 0) for label in classes])
    return order, move[rows], move[columns]


def _refuse_too_many(classes: int) -> None:
    if classes > MAX_CLASSES:
        raise ValueError(
            f"y_true and y_pred have more than {MAX_CLASSES:,} classes: these look like scores "
            "or ids. If they are classes, precision, recall and f1 can average them with no matrix."
        )
