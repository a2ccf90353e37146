"""Scores, probabilities and thresholds, kept in a type that merges no two of them."""

import re
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from .arrays import Array, aligned, as_array, first, first_of_each_type, is_missing, missing, warn
from .classes import Label, is_positive
from .labels import as_labels, one_column


def as_scores(array: Array, name: str, what: str = "scores") -> Array:
    """Finite floats of the type given, or exact Python numbers where floats would round."""
    if array.dtype.kind in "OUST":
        array = _from_objects(array.astype(object), name, what)
    kind = array.dtype.kind
    if kind in "biu":
        exact = array.size == 0 or max(int(array.max()), -int(array.min())) <= 2**53
        return array.astype(float if exact else object)
    if kind not in "fO":
        raise ValueError(f"{name} has dtype {array.dtype}. Convert it to real numbers.")
    if kind == "f" and not np.isfinite(array).all():
        faults = ~np.isfinite(array)
        raise ValueError(
            f"{name} has {array[faults][0]} at position {first(faults)}, and {what} must be "
            "finite. Mend it, or drop that example from every argument."
        )
    return array


def _from_objects(array: Array, name: str, what: str) -> Array:
    for position, value in first_of_each_type(np.atleast_1d(array)):
        if not isinstance(value, list | np.ndarray) and is_missing(value):
            raise missing(name, position)
        if not isinstance(value, Real | Decimal | np.bool_):
            raise ValueError(
                f"{name} has {value!r} at position {position}, which is not a number. "
                f"Pass the {what}, converted with .astype(float) if they were read as text."
            )
    floats = array.astype(float)
    merged = np.isfinite(floats).all() and len(np.unique(floats)) < len(set(array.flat))
    return array if merged else floats


def one_score_each(
    y_true: Any, values: Any, positive: Label | None, name: str
) -> tuple[Array, Array]:
    labels, scores = aligned(**{"y_true": y_true, name: values})
    if scores.ndim == 2:
        mend = f"Pass the positive class's column, such as {name}[:, 1] for predict_proba."
        if scores.shape[1] > 2 or labels.ndim == 2:
            mend = (
                'For all classes, give roc_auc or average_precision an average= such as "macro". '
                "For one class, pass its column and name it with positive=."
            )
        raise ValueError(
            f"{name} has shape {scores.shape}, but one score per example is needed. {mend}"
        )
    hint = "The labels come first and the scores second: are the arguments swapped?"
    labels = as_labels(one_column(labels, "y_true"), "y_true", hint=hint)
    actual, scores = is_positive(positive, labels), as_scores(scores, name)
    if isinstance(title := getattr(values, "name", None), str) and 0 < actual.mean() < 1:
        other = re.escape(str(labels[~actual][0]))
        whose = re.search(rf"(?i)(\b|_)(p|proba?|pred|score)[\W_]*{other}\W?$", title)
        if whose and scores[actual].mean() < scores[~actual].mean():
            raise ValueError(f"{name} is {title!r}: the other class's? If not, pass .to_numpy().")
    return actual, scores


def scored(
    y_true: Any, y_score: Any, positive: Label | None, name: str = "y_score"
) -> tuple[Array, Array]:
    """Which examples are actually positive, and their scores."""
    actual, scores = one_score_each(y_true, y_score, positive, name)
    if scores.item(0) in (0, 1) and ((scores == 0) | (scores == 1)).all():
        if positive is not None and positive == 0:
            raise ValueError(
                f"{name} holds only 0 and 1, and the positive class is {positive!r}, so either may "
                f"mean flagged. Pass y_true == {positive!r} with that class's scores, and "
                "no positive=."
            )
        warn(
            f"{name} holds only 0 and 1, so it looks like predicted labels. "
            "Pass the scores from before the threshold was applied."
        )
    return actual, scores


def as_probabilities(scores: Array, from_logits: str) -> Array:
    faults = (scores < 0) | (scores > 1)
    if faults.any():
        raise ValueError(
            f"y_prob has {scores[faults][0]} at position {first(faults)}, and a probability lies "
            f"between 0 and 1. If these are logits, apply {from_logits}."
        )
    return scores.astype(float) if scores.dtype == object else scores


def as_thresholds(values: Any, name: str, scores: Array, source: Any = None) -> Array:
    """Thresholds rounded as `scores` were, so that a float32 0.7 meets a threshold of 0.7.

    `source` is what the scores were made from: a bfloat16 tensor has to do its own rounding.
    """
    array = as_array(values, name)
    exact = array.astype(object)
    for position, value in enumerate(exact.flat):
        if not isinstance(value, Real | Decimal) or is_missing(value):
            where = f" at position {position}" if array.ndim else ""
            raise ValueError(f"{name} has {value!r}{where}. Give a number; inf flags nothing.")
    if "bfloat" in str(getattr(source, "dtype", "")):
        return as_array(source.new_tensor(array.astype(float)), name)
    with np.errstate(over="ignore"):
        return exact if scores.dtype == object else array.astype(scores.dtype)


def as_threshold(value: Any, scores: Array, source: Any = None) -> Array:
    """Only probabilities have a usual one."""
    is_outside = value is None and scores.size and (scores.min() < 0 or scores.max() > 1)
    if is_outside and not (np.abs(scores) == 1).all():  # -1 and 1 are decisions already
        raise ValueError(
            f"The scores run from {scores.min():.4g} to {scores.max():.4g}, so they are no "
            "probabilities, and 0.5 means nothing for them. Say where to cut with threshold=, such "
            "as 0 for logits or 50 for percentages."
        )
    threshold = as_thresholds(0.5 if value is None else value, "threshold", scores, source)
    if threshold.ndim:
        raise ValueError("threshold must be one number. To try several, use prlib.sweep.")
    return threshold


def scores_alone(y_score: Any) -> Array:
    """Without `y_true`. Multilabel scores keep their columns."""
    scores = as_scores(as_array(y_score, "y_score"), "y_score")
    if scores.shape[1:] == (1,):
        scores = scores[:, 0]
    if scores.shape[1:] == (2,) and np.allclose(scores.sum(axis=1, dtype=float), 1):
        raise ValueError(
            "y_score has two columns that sum to 1, as predict_proba returns. "
            "Pass the positive class's column, y_score[:, 1]."
        )
    return scores
