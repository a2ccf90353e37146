"""Labels: booleans, whole numbers or text, with none missing."""

from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from .arrays import Array, aligned, as_rows, first, first_of_each_type, is_missing, missing

_SCORES_HINT = "If these are scores, turn them into labels with prlib.predict(scores, threshold)."


def as_labels(array: Array, name: str, *, hint: str = _SCORES_HINT) -> Array:
    """The same labels as booleans, integers or text."""
    kind = array.dtype.kind
    if kind in "biuU":
        return array
    if kind == "f":
        return _from_floats(array, name, hint)
    if kind in "OST":
        return _from_objects(array.astype(object, copy=False), name, hint)
    raise ValueError(
        f"{name} has dtype {array.dtype}. Convert it to booleans, whole numbers or text."
    )


def _from_floats(array: Array, name: str, hint: str) -> Array:
    with np.errstate(invalid="ignore"):
        whole = array.astype(np.int64)
    faults = (whole != array) | np.isinf(array)
    if faults.any():
        value = array[faults][0]
        if np.isnan(value):
            raise missing(name, first(faults))
        if np.isfinite(value) and 0 < abs(value - np.round(value)) < 1e-6:
            hint = "If it is a label that arithmetic has blurred, use np.round. " + hint
        raise ValueError(
            f"{name} has {value!s} at position {first(faults)}, which is not a label. {hint}"
        )
    return whole


def _all_text(values: Array) -> bool:
    """Joining takes only text, and is quicker than asking each value for its type."""
    try:
        for start in range(0, len(values), 10_000):
            "".join(values[start : start + 10_000].tolist())
    except TypeError:
        return False
    return True


def _from_objects(array: Array, name: str, hint: str) -> Array:
    if _all_text(array.ravel()):
        return array
    types = set(map(type, array.ravel().tolist()))
    if all(issubclass(kind, bytes) for kind in types):
        return np.char.decode(array.astype(bytes), "utf-8", "backslashreplace")
    if types <= {bool, np.bool_}:
        return array.astype(bool)
    if all(issubclass(kind, int | np.integer) for kind in types):
        try:
            return array.astype(np.int64)
        except OverflowError:
            return array
    for position, value in first_of_each_type(array):
        if not isinstance(value, list | np.ndarray) and is_missing(value):
            raise missing(name, position)
        if not isinstance(value, str | Real | Decimal | np.bool_):
            raise ValueError(
                f"{name} has a {type(value).__name__} at position {position}. "
                "Convert the labels to booleans, whole numbers or text."
            )
        if isinstance(value, str) != is_text(array):
            raise ValueError(
                f"{name} mixes text and numbers: {value!r} at position {position} follows "
                f"{array.flat[0]!r}. Convert them all to one or the other."
            )
    return _from_floats(array.astype(float), name, hint)


def is_text(labels: Array) -> bool:
    return labels.dtype.kind in "UO" and isinstance(labels.flat[0], str)


def one_column(array: Array, name: str) -> Array:
    if array.ndim != 1:
        raise ValueError(
            f"{name} has shape {array.shape}, but one label per example is needed. "
            "For one score per class, use prlib.predict_class. For multilabel data, pass one "
            "column at a time, or give precision, recall or f1 an average=."
        )
    return array


def label_pair(
    y_true: Any, y_pred: Any, *, name: str = "y_pred", multilabel: bool = False
) -> tuple[Array, Array]:
    """Actual and predicted labels that `==` compares rightly."""
    actual, predicted = aligned(**{"y_true": y_true, name: y_pred})
    if multilabel and actual.ndim == predicted.ndim == 2:
        if actual.shape != predicted.shape or actual.size == 0:
            raise ValueError(
                f"y_true has shape {actual.shape} and {name} has shape {predicted.shape}. "
                "Multilabel data needs one column per label, the same in both."
            )
        return indicators(actual, "y_true"), indicators(predicted, name)
    actual = as_labels(one_column(actual, "y_true"), "y_true")
    predicted = as_labels(one_column(predicted, name), name)
    same_kind(actual, predicted, name)
    if actual.dtype == bool or predicted.dtype == bool:
        return _beside_booleans(actual, "y_true"), _beside_booleans(predicted, name)
    return actual, predicted


def same_kind(actual: Array, other: Array, name: str) -> None:
    if is_text(actual) != is_text(other):
        text, numbers = ("y_true", name) if is_text(actual) else (name, "y_true")
        raise ValueError(
            f"{text} holds text and {numbers} holds numbers, so from position 0 on no label can "
            "match. Convert one of them, for example with .astype(int) or labels == 'yes'."
        )


def _beside_booleans(labels: Array, name: str) -> Array:
    """False means 0 beside 0/1 labels and -1 beside -1/1 labels; beside others it means nothing."""
    if labels.dtype == bool or ((labels == 0) | (labels == 1)).all():
        return labels
    faults = np.abs(labels) != 1
    if faults.any():
        at = first(faults & (labels != 0))
        raise ValueError(
            f"{name} has the label {labels[at]} at position {at}, but the other argument holds "
            f"booleans. Make both booleans, as in {name} == {labels[at]}."
        )
    return np.where(labels == 1, 1, 0)


def indicators(array: Array, name: str) -> Array:
    labels = as_labels(array, name)
    faults = np.ones(labels.shape, bool) if is_text(labels) else (labels != 0) & (labels != 1)
    if faults.any():
        raise ValueError(
            f"{name} has several columns, so it is read as multilabel, but the row at position "
            f"{first(faults)} holds something other than 0 and 1. Give one indicator per label."
        )
    return labels.astype(bool)


def label_list(labels: Any) -> Array:
    """A `labels=` argument: at least one label, and none twice."""
    array = as_rows(list(labels) if isinstance(labels, range) else labels, "labels")
    if array.ndim != 1 or array.size == 0:
        raise ValueError("labels must be a flat list of one or more classes.")
    array = as_labels(array, "labels", hint="List the classes themselves.")
    seen = set()
    for position, label in enumerate(array.tolist()):
        if label in seen:
            raise ValueError(f"labels repeats {label!r} at position {position}. List it once.")
        seen.add(label)
    return array
