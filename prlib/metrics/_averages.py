"""One number for many classes: macro, micro and weighted averages (chapter 8)."""

from itertools import compress
from math import isnan
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from prlib._inputs import (
    Array,
    encode,
    label_list,
    label_pair,
    some,
    warn,
    warn_of_mismatch,
    weighted,
)
from prlib._show.names import METRICS, OUTCOMES

from ._confusion import count_by_class, count_outcomes
from ._counts import Counts, counted, ratio


def class_counts(
    y_true: ArrayLike, y_pred: ArrayLike, labels: ArrayLike | None, sample_weight: ArrayLike | None
) -> tuple[list[Any], Counts, list[Any]]:
    """The classes; Counts with each in turn as the positive one; and those only ever predicted."""
    pair = label_pair(y_true, y_pred, multilabel=True)
    actual, predicted, weights = weighted(sample_weight, y_true, *pair)
    strays: list[Any] = []
    if actual.ndim == 2:
        classes = list(range(actual.shape[1]))
        counts = count_outcomes(actual, predicted, weights)
    else:
        classes, counts, strays = _single_label_counts(actual, predicted, weights)
    if labels is None:
        return classes, counts, strays

    wanted = label_list(labels).tolist()
    position = {label: i for i, label in enumerate(classes)}
    unknown = [label for label in wanted if label not in position]
    if len(unknown) == len(wanted) or (unknown and actual.ndim == 2):
        raise ValueError(
            f"labels has {unknown[0]!r}, but the data has classes such as {classes[0]!r}. "
            "List classes that occur, or column numbers for multilabel data."
        )
    # A class that never occurs takes an extra, last entry: nothing but true negatives.
    absent = {"tp": 0, "fp": 0, "fn": 0, "tn": counts.n[0]}
    padded = counted(**{name: np.append(getattr(counts, name), absent[name]) for name in OUTCOMES})
    return wanted, padded[[position.get(label, -1) for label in wanted]], []


def _single_label_counts(
    actual: Array, predicted: Array, weights: Array | None
) -> tuple[list[Any], Counts, list[Any]]:
    classes, (rows, columns) = encode(actual, predicted)
    counts = count_by_class(rows, columns, len(classes), weights)
    is_actual, is_predicted = counts.tp + counts.fn > 0, counts.tp + counts.fp > 0
    occurs, strays = is_actual | is_predicted, []
    if (is_actual != is_predicted).any() or isinstance(classes[0], str) or classes[0] < 0:
        seen = [set(compress(classes, chosen)) for chosen in (is_actual, is_predicted)]
        if not warn_of_mismatch(seen[0], seen[1], len(rows), "y_pred"):
            strays = sorted(seen[1] - seen[0])
    return list(compress(classes, occurs)), counts if occurs.all() else counts[occurs], strays


def pooled(counts: Counts) -> Counts:
    """Every class's counts added up, which is what the micro average is computed from."""
    return counted(**{name: getattr(counts, name).sum() for name in OUTCOMES})


def class_mean(values: Array, counts: Counts, by_size: bool) -> float:
    """The mean over the classes whose value is defined: plain, or weighted by their examples."""
    defined = ~np.isnan(values)
    values, support = values[defined], (counts.tp + counts.fn)[defined]
    if by_size and support.any():
        return float(values @ support / support.sum())
    return ratio(values.sum(), len(values))


def class_average(
    metric: str,
    y_true: ArrayLike,
    y_pred: ArrayLike,
    average: str,
    labels: ArrayLike | None,
    zero_division: float,
    sample_weight: ArrayLike | None,
) -> float:
    classes, counts, strays = class_counts(y_true, y_pred, labels, sample_weight)
    if average == "micro":
        return if_defined(getattr(pooled(counts), metric), zero_division)
    values = getattr(counts, metric)
    undefined = np.isnan(values)
    if undefined.any() and isnan(zero_division):
        names = some([classes[i] for i in np.flatnonzero(undefined)], 10)
        warn(
            f"{metric} is undefined for class {names} ({METRICS[metric].why_undefined}) and is "
            "left out of the average. Pass zero_division=0 to count it as 0."
        )
    elif strays and average == "macro" and (isnan(zero_division) or isinstance(strays[0], str)):
        warn(
            f"y_pred has {some(strays)}, which y_true never has, and each counts as a class in the "
            "average. If they are no classes, list the real ones with labels=."
        )
    values[undefined] = zero_division
    return class_mean(values, counts, by_size=average == "weighted")


def check_average(average: str | None, known: tuple[str, ...], positive: Any, labels: Any) -> None:
    if average is not None and average not in known:
        listed = ", ".join(f'"{name}"' for name in known[:-1])
        raise ValueError(
            f'average={average!r} is not known. Use {listed} or "{known[-1]}", '
            "or leave it out for one positive class."
        )
    if average is not None and positive is not None:
        raise ValueError("positive= picks one class and average= covers all. Give only one.")
    if average is None and labels is not None:
        raise ValueError("labels= lists the classes to average. Add average=, or use positive=.")


def if_defined(value: float, otherwise: float) -> float:
    return float(otherwise) if isnan(value) else value
