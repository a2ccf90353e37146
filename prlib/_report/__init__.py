"""A whole evaluation in one view (chapter 12)."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from prlib._inputs import Array, Label, aligned, as_labels, distinct, grouped, has_columns, is_text

from .binary import binary_report
from .classes import class_report
from .parts import FEW, Groups, Report

__all__ = ["FEW", "MAX_GROUPS", "Report", "report"]

MAX_GROUPS = 100


def report(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    threshold: float | None = None,
    positive: Label | None = None,
    groups: ArrayLike | None = None,
    clusters: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    labels: ArrayLike | None = None,
) -> Report:
    """How good is this classifier, how sure is that, and for whom does it work?

    The counts; the metrics with 95% intervals, beside always predicting the largest class; a row
    for each of up to 100 `groups`; and warnings. The `threshold` is 0.5 for probabilities; other
    scores need one. A rate gets Wilson's interval, or the exact one if it has under ten hits or
    misses. Other metrics, and all with `clusters` or `sample_weight`, get that of `interval`.

    Given predicted classes, or a column of scores for each of `labels`, it has a row for each
    class instead of a threshold. Predictions of 0 and 1 get no AUC, or other metric of scores.

    >>> report([0] * 95 + [1] * 5, [0.1] * 100).warnings[0]
    'Accuracy, 0.950, is no better than the baseline of 0.950 from always giving the same answer.'
    """
    given = {"groups": groups, "clusters": clusters, "sample_weight": sample_weight}
    aligned(
        y_true=y_true, y_score=y_score, **{k: v for k, v in given.items() if hasattr(v, "iloc")}
    )
    parts = _groups(groups, y_true), sample_weight, clusters
    if positive is None and (labels is not None or _has_many_classes(y_true, y_score)):
        if threshold is not None:
            raise ValueError(
                "threshold needs one score per example. Leave it out for many classes."
            )
        return class_report(y_true, y_score, labels, *parts)
    if labels is not None:
        raise ValueError("positive= picks one class and labels= lists all. Give only one.")
    if positive is not None and threshold is None:
        _refuse_classes(y_true, y_score, positive)
    return binary_report(y_true, y_score, threshold, positive, *parts)


def _groups(groups: Any, y_true: Any) -> Groups:
    if groups is None:
        return Groups([], np.zeros(len(aligned(y_true=y_true)[0]), np.int8))
    names, codes = grouped(groups, y_true, "groups")
    if (count := np.count_nonzero(np.bincount(codes))) > MAX_GROUPS:
        raise ValueError(
            f"groups has {count:,} values; the limit is {MAX_GROUPS}. Put a measurement such as "
            "age into bands, and pass the ids of patients or customers as clusters=."
        )
    return Groups(names, codes)


def _has_many_classes(y_true: Any, y_score: Any) -> bool:
    """Is `y_score` predicted classes, or scores for three or more?"""
    actual, output = aligned(y_true=y_true, y_score=y_score)
    if has_columns(output):
        return bool(output.shape[1] > 2)
    if actual.ndim != 1 or not (is_text(output) or _is_whole(output)):
        return False
    actual = as_labels(actual, "y_true")
    if is_text(output):
        return is_text(actual) and not set(output.tolist()).isdisjoint(actual.tolist())
    return not is_text(actual) and len(np.unique(actual)) > 2


def _refuse_classes(y_true: Any, y_score: Any, positive: Label) -> None:
    """Predicted classes cannot be cut at 0.5, unless that flags just the positive one."""
    actual, output = aligned(y_true=y_true, y_score=y_score)
    if actual.ndim != 1 or output.ndim != 1 or not (is_text(output) or _is_whole(output)):
        return
    found = distinct(output)
    if found <= distinct(as_labels(actual, "y_true")) and not (found <= {0, 1} and positive == 1):
        votes = "" if is_text(output) else " If they are scores after all, give a threshold=."
        raise ValueError(
            f"y_score holds predicted classes, and not scores: pass the scores of class "
            f"{positive!r}, or give labels= instead of positive=.{votes}"
        )


def _is_whole(values: Array) -> bool:
    return values.dtype.kind in "iu" or (values.dtype.kind == "f" and (values % 1 == 0).all())
